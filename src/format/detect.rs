//! Tells formats apart by their content: file names often lie.

use super::error::Cause;
use super::text::{Lines, strip_prefix_any_case};
use super::{Format, plaintext, rle};

const OTHER_FORMATS: [(&str, &str); 4] =
    [("[M2]", "macrocell"), ("#Life 1.05", "Life 1.05"), ("#Life 1.06", "Life 1.06"), ("#MCell", "MCell")];

pub(super) fn detect(text: &[u8]) -> Result<Format, Cause> {
    if text.starts_with(b"\x1f\x8b") {
        return Err(Cause::UnsupportedFormat("gzip"));
    }
    let lines = || Lines::new(text).map(|line| line.text).filter(|line| !line.is_empty());
    let first = lines().next().ok_or(Cause::Empty)?;
    if first.starts_with(b"!") {
        return Ok(Format::Plaintext);
    }
    // A header is unmistakable, so whatever stands above it can be passed over.
    if lines().any(rle::is_header) {
        return Ok(Format::Rle);
    }
    if let Some((_, name)) = OTHER_FORMATS.iter().find(|(mark, _)| strip_prefix_any_case(first, mark).is_some()) {
        return Err(Cause::UnsupportedFormat(name));
    }
    let body = lines().find(|line| !line.starts_with(b"#")).ok_or(Cause::NoPattern)?;
    if rle::is_headerless_body(body) {
        Ok(Format::Rle)
    } else if !plaintext::is_row(body) {
        Err(Cause::NoPattern)
    } else if lines().any(|line| line.starts_with(b"#P")) {
        Err(Cause::UnsupportedFormat("Life 1.05"))
    } else {
        Ok(Format::Plaintext)
    }
}
