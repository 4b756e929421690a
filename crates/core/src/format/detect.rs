//! Tells formats apart by their content: file names often lie.

use super::error::ReadCause;
use super::lines::{TextLine, TextLines};
use super::pages::TextChunks;
use super::text::strip_prefix_any_case;
use super::{ReadError, apgcode, grid, life, plaintext, rle, script, ship_list, text};
use crate::rule::starts_as_rule_file;

/// The lines, comments and empty ones aside, that may stand above a pattern.
const MOST_TITLES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileSyntax {
    Rle,
    Macrocell,
    MCell,
    /// 1.05, 1.06 or XLife, which may be mixed.
    Life,
    Plaintext,
    Apgcode,
    ShipList,
    /// Or a list of coordinates, CSV or JSON: whatever is in no published format.
    Grid,
}

#[derive(Clone, Copy)]
pub(super) struct DetectedSyntax {
    pub syntax: FileSyntax,
    /// The number of the line on which the pattern begins.
    pub first_line: usize,
}

impl FileSyntax {
    fn starting_on(self, first_line: usize) -> DetectedSyntax {
        DetectedSyntax { syntax: self, first_line }
    }
}

/// Goes by the page that has been read so far. `None` if more of the file is needed.
pub(super) fn detect(pages: &TextChunks<'_>) -> Result<Option<DetectedSyntax>, ReadError> {
    let text = pages.text();
    let is_whole_file = pages.is_last();
    if text.starts_with(b"PK\x03\x04") {
        return Err(ReadCause::InnerZip.in_file());
    }
    // Damage may put a stray zero in a pattern, but not many.
    if memchr::memchr_iter(0, &text[..text.len().min(4096)]).nth(3).is_some() {
        return Err(ReadCause::NotText.in_file());
    }
    let start = text::as_str(&text[..text.len().min(200)]).trim_start_matches('\u{feff}');
    if starts_as_rule_file(start) && !TextLines::new(text).any(|line| rle::is_header(line.text)) {
        return Err(ReadCause::RuleFile.in_file());
    }
    // A header or a signature is unmistakable, so whatever stands above it can be passed over.
    let mut life_signature = None;
    let mut first_xlife_command = None;
    let mut last_comment = None;
    let mut grid_start = None;
    let mut is_empty = true;
    let mut has_rows = false;
    // The lines that are neither comments nor empty.
    let mut searched = Vec::new();
    let mut lines = TextLines::new(text).filter(|line| !line.text.is_empty());
    while let Some(line) = lines.next() {
        is_empty = false;
        grid_start = grid_start.or_else(|| grid::may_start_on(line.text).then_some(line.number));
        let starts = |mark| strip_prefix_any_case(line.text, mark).is_some();
        if rle::is_header(line.text) && !is_in_list(searched.last(), lines.clone()) {
            return Ok(Some(FileSyntax::Rle.starting_on(first_header_line(line, &searched))));
        } else if starts("[M2]") {
            return Ok(Some(FileSyntax::Macrocell.starting_on(line.number)));
        } else if starts("#MCell") {
            return Ok(Some(FileSyntax::MCell.starting_on(line.number)));
        } else if life::is_signature(line.text) {
            life_signature = life_signature.or(Some(FileSyntax::Life.starting_on(line.number)));
        } else if line.is_comment() {
            first_xlife_command = first_xlife_command.or(life::is_command(line.text).then_some(line.number));
            if !has_rows {
                last_comment = Some(line);
            }
        } else if life_signature.is_some() {
            return Ok(life_signature);
        } else if ship_list::is_ship(line.text) {
            return Ok(Some(FileSyntax::ShipList.starting_on(line.number)));
        } else if script::is_script(line.text) {
            return Err(ReadCause::Script.on_line(line.number));
        } else {
            has_rows = has_rows || !grid::is_words(line.text) || grid::may_start_table(line.text);
            searched.push(line);
            if searched.len() > MOST_TITLES {
                break;
            }
        }
    }
    if is_empty && is_whole_file {
        return Err(ReadCause::Empty.in_file());
    }
    if searched.is_empty() && !is_whole_file {
        return Ok(None);
    }
    if let Some(at) = first_coded_line(&searched) {
        let is_code = apgcode::is_code(searched[at].text);
        return Ok(Some(if is_code {
            FileSyntax::Apgcode.starting_on(searched[at].number)
        } else {
            FileSyntax::Rle.starting_on(rle_start(&searched[..=at]))
        }));
    }
    let first_row = searched.iter().position(|line| !grid::is_words(line.text));
    if !has_rows && searched.len() > MOST_TITLES {
        return Err(ReadCause::TooManyTitles(MOST_TITLES).in_file());
    }
    if let Some(command) = first_xlife_command {
        let first =
            first_row.map(|at| searched[at].number).filter(|&row| row < command && life::is_pair(searched[0].text));
        return Ok(Some(FileSyntax::Life.starting_on(first.unwrap_or(command))));
    }
    // Empty lines after plaintext's last comment are dead rows.
    let comment = last_comment.filter(|line| line.text[0] == b'!');
    let rows = &searched[first_row.unwrap_or(searched.len())..];
    let start = comment.iter().chain(rows.first()).map(|line| line.number).min();
    let plain = start.filter(|_| plaintext::is_plaintext(rows, comment) && (!rows.is_empty() || searched.is_empty()));
    Ok(life_signature
        .or(plain.map(|start| FileSyntax::Plaintext.starting_on(start)))
        .or(Some(FileSyntax::Grid.starting_on(grid_start.unwrap_or(1)))))
}

/// The place of the first apgcode or line of headerless RLE, unless a picture begins above it.
fn first_coded_line(lines: &[TextLine<'_>]) -> Option<usize> {
    let at = lines.iter().position(|line| apgcode::is_code(line.text) || rle::is_headerless_body(line.text))?;
    let is_dotted = |line: &TextLine| plaintext::is_dotted_row(text::sample(line.text));
    // With no `$`, a line such as `3O` may as well be a row of dblife.
    let is_sure = apgcode::is_code(lines[at].text) || lines[at].text.contains(&b'$');
    (!lines[..if is_sure { at } else { lines.len() }].iter().any(is_dotted)).then_some(at)
}

/// Whether a line such as `x = 1, y = 2` is one of a list of coordinates, and so no header.
fn is_in_list<'a>(above: Option<&TextLine<'_>>, below: impl Iterator<Item = TextLine<'a>>) -> bool {
    let is_pair = |line: &TextLine| rle::is_header(line.text) && !grid::is_words(line.text);
    above.is_some_and(is_pair) || below.take(2).filter(is_pair).count() == 2
}

/// The rule may stand on a line of its own above the size.
fn first_header_line(header: TextLine<'_>, above: &[TextLine<'_>]) -> usize {
    let rule = above.last().filter(|line| line.number + 1 == header.number && rle::starts_with_rule(line.text));
    rule.unwrap_or(&header).number
}

/// With no header to mark the start, a damaged first row would pass for a title, and the pattern would open without it.
/// The last of `lines` is sound.
fn rle_start(lines: &[TextLine<'_>]) -> usize {
    let sound = lines[lines.len() - 1].number;
    let above = lines.iter().rev().skip(1).zip((1..sound).rev());
    let rows = above.take_while(|&(line, number)| line.number == number && rle::is_nearly_body(line.text));
    rows.last().map_or(sound, |(_, number)| number)
}
