//! Tells formats apart by their content: file names often lie.

use super::error::Cause;
use super::lines::{Line, Lines};
use super::text::strip_prefix_any_case;
use super::{apgcode, life, plaintext, rle, text};

/// The lines, comments and empty ones aside, within which a pattern must begin.
const LINES_SEARCHED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Rle,
    Macrocell,
    MCell,
    /// 1.05 or 1.06, which may be mixed.
    Life,
    Plaintext,
    Apgcode,
}

/// The format, and the number of the line on which the pattern begins.
pub(super) fn detect(text: &[u8]) -> Result<(Kind, usize), Cause> {
    if text.starts_with(b"PK\x03\x04") {
        return Err(Cause::ZipArchive);
    }
    // Damage may put a stray zero in a pattern, but not many.
    if memchr::memchr_iter(0, &text[..text.len().min(4096)]).nth(3).is_some() {
        return Err(Cause::NoPattern);
    }
    let mut searched = 0;
    let lines = Lines::new(text).filter(|line| !line.text.is_empty()).take_while(|line| {
        searched += usize::from(!line.is_comment());
        searched <= LINES_SEARCHED
    });
    // What the lines look like, and what they say they are. A header or a signature is unmistakable, so whatever
    // stands above it can be passed over.
    let (mut guess, mut signed, mut is_empty) = (None, None, true);
    let (mut comment_mark, mut has_blocks) = (None, false);
    let mut passed_over = Vec::new();
    for line in lines {
        is_empty = false;
        let starts = |mark| strip_prefix_any_case(line.text, mark).is_some();
        if rle::is_header(line.text) {
            return Ok((Kind::Rle, line.number));
        } else if starts("[M2]") {
            return Ok((Kind::Macrocell, line.number));
        } else if starts("#MCell") {
            return Ok((Kind::MCell, line.number));
        } else if life::is_signature(line.text) {
            signed = Some((Kind::Life, line.number));
        } else if line.is_comment() {
            has_blocks |= life::is_block_start(line.text);
            comment_mark = (line.text[0] == b'!').then_some(line.number);
        } else if let Some(signed) = signed {
            return Ok(signed);
        } else if guess.is_none() {
            guess = match (look_of(line), comment_mark.take()) {
                (Some(Kind::Plaintext), _) if has_blocks => Some((Kind::Life, line.number)),
                // Empty lines after the last comment are dead rows.
                (Some(Kind::Plaintext), Some(comment)) => Some((Kind::Plaintext, comment)),
                (None, Some(comment)) if !line.is_prose() => Some((Kind::Plaintext, comment)),
                (kind, _) => kind.map(|kind| (kind, true_start(kind, line, &passed_over))),
            };
            passed_over.push(line);
        }
    }
    let only_comments = comment_mark.filter(|_| searched == 0).map(|comment| (Kind::Plaintext, comment));
    guess.or(signed).or(only_comments).ok_or(if is_empty { Cause::Empty } else { Cause::NoPattern })
}

fn look_of(line: Line<'_>) -> Option<Kind> {
    type Test = fn(&[u8]) -> bool;
    let looks: [(Test, Kind); 4] = [
        (apgcode::is_code, Kind::Apgcode),
        (plaintext::is_picture_row, Kind::Plaintext),
        (rle::is_headerless_body, Kind::Rle),
        (life::is_pair, Kind::Life),
    ];
    looks.into_iter().find(|(has_look, _)| has_look(line.text)).map(|(_, kind)| kind)
}

/// With no header to mark the start, a damaged first row would pass for a title, and the pattern would open without it.
fn true_start(kind: Kind, first_sound: Line<'_>, passed_over: &[Line<'_>]) -> usize {
    let above = passed_over.iter().rev().zip((1..first_sound.number).rev());
    let rows = above.take_while(|&(line, number)| line.number == number && nearly_has_look(kind, line.text));
    rows.last().map_or(first_sound.number, |(_, number)| number)
}

fn nearly_has_look(kind: Kind, line: &[u8]) -> bool {
    let line = &line[..line.len().min(1000)];
    let symbols = match kind {
        Kind::Rle if rle::gives_rule(line) => return true,
        Kind::Rle if line.iter().any(|byte| b"bo$".contains(byte)) => "0123456789bo$",
        Kind::Life if text::words(line).count() == 2 => "0123456789+-,",
        Kind::Plaintext => ".Oo*Xx",
        _ => return false,
    };
    let line = text::to_string(line).replace(char::is_whitespace, "");
    let is_stray = |symbol: char| !symbols.contains(symbol);
    let (length, strays) = (line.chars().count(), line.matches(is_stray).count());
    let starts_as_word = line.starts_with(|first: char| first.is_alphabetic() && is_stray(first));
    !starts_as_word && strays < length && strays <= (length / 8).max(1)
}
