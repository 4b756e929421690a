//! Unpacks gzip.

use std::io::Read;

use flate2::bufread::GzDecoder;

use super::Reader;
use super::error::Cause;

const PIECE: usize = 1 << 18;

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// Joins the members of a file that has several, and ignores padding after the last, as gzip itself does.
pub(super) async fn unpack(mut packed: &[u8], limit: usize, reader: &mut Reader) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    reader.begin(packed.len());
    while is_gzip(packed) {
        let mut member = GzDecoder::new(packed);
        loop {
            let length = member.by_ref().take(PIECE as u64).read_to_end(&mut bytes).map_err(|_| Cause::BadGzip)?;
            if bytes.len() > limit {
                return Err(Cause::UnpackedTooLarge(limit));
            }
            reader.keep_pace(length + 1000, member.get_ref().len()).await;
            if length < PIECE {
                break;
            }
        }
        packed = member.into_inner();
    }
    Ok(bytes)
}
