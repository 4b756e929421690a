//! Share links. The whole world travels in the address's fragment, which browsers never send to a server.
//!
//! A fragment is a preset's name, or `v1.` and then, compressed with zlib and in URL-safe base64, a line that gives
//! the view followed by a pattern file. zlib's checksum catches a link that has been cut or altered.
//! Either kind may follow `show/`, which asks for it to be played with the interface hidden.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use lifescope_core::format::{Format, Pattern, ReadError};
use lifescope_core::library;
use lifescope_core::quote::quoted;
use lifescope_picture::SavedView;
use serde::{Deserialize, Serialize};

const VERSION: &str = "v1";
const SHOW_PREFIX: &str = "show/";
pub(crate) const PUZZLE_PREFIX: &str = "puzzle/";
/// Well inside what every browser accepts, and what mail and chat mostly let through.
const LONGEST_FRAGMENT: usize = 32_000;
const LARGEST_CONTENT: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged, perhaps cut short")]
    Damaged,
    #[error("the link was made by a newer Lifescope")]
    Newer,
    #[error("the link asks for {0}, and there is no built-in pattern of that name")]
    NoSuchPreset(String),
    #[error("the link asks for the puzzle {0}, and this Lifescope has none of that name")]
    NoSuchPuzzle(String),
    #[error("the link's pattern cannot be opened: {0}")]
    Pattern(#[from] ReadError),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("this pattern is too large for a link; share it as a file")]
pub struct TooLargeForLink;

/// `site` is the address of a page that runs Lifescope. If it is empty, the link is the bare fragment.
pub fn write(site: &str, pattern: &Pattern, view: SavedView) -> Result<String, TooLargeForLink> {
    let content = format!("{view}\n{}", shortest_text(pattern).ok_or(TooLargeForLink)?);
    with_site(site, &packed(&content)?)
}

/// The version, and then the content in a form that suits an address.
pub(crate) fn packed(content: &str) -> Result<String, TooLargeForLink> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    // In pieces, so that a huge pattern is given up on early.
    for piece in content.as_bytes().chunks(1 << 16) {
        if encoder.get_ref().len() > LONGEST_FRAGMENT {
            return Err(TooLargeForLink);
        }
        encoder.write_all(piece).map_err(|_| TooLargeForLink)?;
    }
    Ok(format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().map_err(|_| TooLargeForLink)?)))
}

pub(crate) fn with_site(site: &str, fragment: &str) -> Result<String, TooLargeForLink> {
    let site = site.split('#').next().unwrap_or_default().trim();
    if fragment.len() > LONGEST_FRAGMENT { Err(TooLargeForLink) } else { Ok(format!("{site}#{fragment}")) }
}

/// RLE, unless the pattern is so large or so regular that macrocell does better.
pub(crate) fn shortest_text(pattern: &Pattern) -> Option<String> {
    let text = |format, limit| pattern.write_within(format, limit).ok();
    text(Format::Rle, LONGEST_FRAGMENT).or_else(|| {
        let both = [Format::Rle, Format::Macrocell].map(|format| text(format, LARGEST_CONTENT / 8));
        both.into_iter().flatten().min_by_key(String::len)
    })
}

/// The fragment, if pasted text is a link and not a pattern: a whole address, or a fragment with or without `#`.
pub fn fragment_in(text: &str) -> Option<&str> {
    let text = text.trim();
    let (address, fragment) = text.split_once('#').unwrap_or(("", text));
    let is_one_word = |text: &str| !text.contains(char::is_whitespace);
    let names_preset = text.contains('#') && is_one_word(fragment) && (address.is_empty() || address.contains("://"));
    (is_one_word(address) && (version_of(without_prefix(fragment)).is_some() || names_preset)).then_some(fragment)
}

/// The same link, asking to be played with the interface hidden.
pub fn as_show(link: &str) -> String {
    link.replacen('#', &format!("#{SHOW_PREFIX}"), 1)
}

pub fn is_show(fragment: &str) -> bool {
    fragment.starts_with(SHOW_PREFIX)
}

fn without_prefix(fragment: &str) -> &str {
    fragment.strip_prefix(SHOW_PREFIX).or(fragment.strip_prefix(PUZZLE_PREFIX)).unwrap_or(fragment)
}

fn version_of(fragment: &str) -> Option<(&str, &str)> {
    let (version, data) = fragment.split_once('.')?;
    let number = version.strip_prefix('v')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some((version, data))
}

pub fn read(fragment: &str) -> Result<(Pattern, Option<SavedView>), LinkError> {
    let fragment = without_prefix(fragment);
    let Some(content) = unpacked(fragment)? else {
        let preset =
            library::find(&fragment.replace("%20", " ")).ok_or_else(|| LinkError::NoSuchPreset(quoted(fragment)))?;
        return Ok((preset.pattern.clone(), None));
    };
    let (view, pattern) = content.split_once('\n').ok_or(LinkError::Damaged)?;
    Ok((Pattern::read_usual(pattern)?, Some(view.parse().map_err(|()| LinkError::Damaged)?)))
}

/// What [`packed`] was given. `None` if the text has no version, and so is a name.
pub(crate) fn unpacked(text: &str) -> Result<Option<String>, LinkError> {
    let data = match version_of(text) {
        Some((VERSION, data)) => data,
        Some(_) => return Err(LinkError::Newer),
        None => return Ok(None),
    };
    let compressed = BASE64_URL_SAFE_NO_PAD.decode(as_written(data)).map_err(|_| LinkError::Damaged)?;
    let mut decoder = ZlibDecoder::new(&compressed[..]).take(LARGEST_CONTENT as u64 + 1);
    let mut content = String::new();
    if decoder.read_to_string(&mut content).is_err() || decoder.limit() == 0 {
        return Err(LinkError::Damaged);
    }
    Ok(Some(content))
}

/// Mail wraps long lines, and sentences put punctuation after links.
pub(crate) fn as_written(text: &str) -> String {
    text.trim_end_matches(['.', ',', ')', '>', '!']).split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use lifescope_core::geometry::{Point, Rect};
    use lifescope_core::soup::Soup;
    use lifescope_picture::{ScreenOffset, Viewpoint};

    use super::*;

    const FAR_GLIDER: &str =
        "#CXRLE Pos=1267650600228229401496703205376,-7 Gen=99\n#N <b>x</b>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

    fn sample() -> (Pattern, SavedView) {
        let viewpoint = Viewpoint::from_parts(Point::new(1 << 100, -5), ScreenOffset::new(0.25, 0.5), 3.5).unwrap();
        (Pattern::read(FAR_GLIDER.as_bytes()).unwrap(), SavedView { viewpoint, size: ScreenOffset::new(800.0, 600.0) })
    }

    #[test]
    fn a_link_comes_back_whole_however_it_is_pasted() {
        let (pattern, view) = sample();
        let link = write("https://example.org/life/#old", &pattern, view).unwrap();
        let bare = write("", &pattern, view).unwrap();
        assert_eq!(link, format!("https://example.org/life/{bare}"));
        for text in [&link, &bare, &bare[1..], &format!(" {}\n{}.\n", &link[..70], &link[70..])] {
            assert_eq!(read(fragment_in(text).unwrap()), Ok((pattern.clone(), Some(view))));
        }
    }

    /// Links that people have shared must open for ever: add fixtures, and never change one.
    #[test]
    fn a_version_1_link_opens() {
        let (pattern, view) = sample();
        let link =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/link-v1.txt")).unwrap();
        assert_eq!(read(fragment_in(&link).unwrap()), Ok((pattern, Some(view))));
    }

    #[test]
    fn a_version_1_link_with_notes_opens_as_a_show() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/link-v1-show.txt");
        let link = std::fs::read_to_string(path).unwrap();
        let fragment = fragment_in(&link).unwrap();
        let notes = read(fragment).unwrap().0.description.notes;
        assert!(is_show(fragment) && notes.annotations.len() == 3);
        assert_eq!(Vec::from_iter(notes.places.iter().map(|place| &place.name)), ["The gun", "Its stream", "Afar"]);
    }

    #[test]
    fn a_link_to_a_show_opens_the_same_world() {
        let (pattern, view) = sample();
        let link = as_show(&write("https://example.org/", &pattern, view).unwrap());
        let fragment = fragment_in(&link).unwrap();
        assert!(is_show(fragment) && fragment_in(fragment) == Some(fragment));
        assert_eq!(read(fragment), Ok((pattern, Some(view))));
        assert_eq!(read("show/glider").unwrap().0.name(), Some("Glider"));
    }

    #[test]
    fn a_cut_or_altered_link_never_opens_as_another_world() {
        let (pattern, view) = sample();
        let link = write("", &pattern, view).unwrap();
        for at in 4..link.len() {
            assert_eq!(read(&link[1..at]), Err(LinkError::Damaged), "cut at {at}");
            let altered = format!("{}A{}", &link[1..at], &link[at + 1..]);
            assert!(read(&altered).ok().is_none_or(|opened| opened == (pattern.clone(), Some(view))));
        }
        assert_eq!(read("v2.AAAA"), Err(LinkError::Newer));
    }

    #[test]
    fn presets_have_links_and_patterns_are_not_links() {
        assert_eq!(read(fragment_in("http://localhost/#glider").unwrap()).unwrap().0.name(), Some("Glider"));
        assert!(matches!(read(fragment_in("#nothing").unwrap()), Err(LinkError::NoSuchPreset(_))));
        for text in [FAR_GLIDER, "bo$2bo$3o!", "#C see http://example.org/#v1.x\n3o!", "!http://example.org/#a\nOO", ""]
        {
            assert_eq!(fragment_in(text), None, "{text}");
        }
    }

    #[test]
    fn a_large_soup_is_too_large() {
        let cells = Soup { percent: 50, seed: 1 }.cells(Rect::centred(600, 600)).unwrap();
        assert_eq!(write("", &Pattern { cells, ..Pattern::default() }, sample().1), Err(TooLargeForLink));
    }
}
