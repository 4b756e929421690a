//! Plaintext: `!` comments, then a picture in `.` and `O`. In dblife's form of it, a count may come before either.

use super::context::{ReadContext, ScriptAnchor};
use super::description::LinePrefixes;
use super::error::{ReadCause, in_file, on_line};
use super::lines::TextLine;
use super::pages::TextChunks;
use super::sink::LimitedWriter;
use super::{Pattern, PatternDescription, ReadError, WriteError, text};
use crate::engine::{CellRun, RowWriter};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::notes::script::ScriptOrigin;
use crate::rule::CellStates;

/// From one end of the coordinates to the other.
const LARGEST_COUNT: i128 = 2 * COORDINATE_LIMIT;

fn cell(byte: u8) -> Option<u8> {
    match byte {
        b'.' => Some(0),
        b'O' | b'o' | b'*' | b'X' | b'x' => Some(1),
        _ => None,
    }
}

pub(super) fn is_picture_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|&byte| byte == b' ' || cell(byte).is_some())
}

/// Whether a line has both dots and live cells, and nothing else but counts.
pub(super) fn is_dotted_row(line: &[u8]) -> bool {
    line.contains(&b'.')
        && line.iter().any(|&byte| cell(byte) == Some(1))
        && line.iter().all(|&byte| byte.is_ascii_digit() || cell(byte).is_some())
}

/// Such as `1k28h@!`, which moves dblife's cursor. Golly takes it for a dead row.
fn is_dblife_command(line: &[u8]) -> bool {
    line.strip_suffix(b"@!").is_some_and(|moves| moves.iter().all(|byte| b"0123456789hjkl".contains(byte)))
}

/// Whether a file's first rows are in this format. Other pictures, and those with no comment, are read as grids.
pub(super) fn is_plaintext(rows: &[TextLine<'_>], comment: Option<TextLine<'_>>) -> bool {
    let has_comment = comment.is_some();
    let samples = || rows.iter().filter(|row| !row.is_prose()).map(|row| text::sample(row.text));
    let symbols = || samples().filter(|row| !is_dblife_command(row)).flatten().copied();
    let has_dots = symbols().any(|byte| byte == b'.');
    let live = symbols().find(|&byte| cell(byte) == Some(1));
    let is_counted = |row: &[u8]| row.windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'.' | b'O']));
    if samples().any(is_counted) {
        return has_comment || has_dots && symbols().all(|byte| byte.is_ascii_digit() || b".O".contains(&byte));
    }
    let is_dotted = has_dots && live.is_some() && !symbols().any(|byte| b",;\t|".contains(&byte));
    let is_of_one_symbol = symbols().all(|byte| byte == live.unwrap_or(b'.'))
        && rows.windows(2).all(|pair| pair[0].indent() == pair[1].indent());
    has_comment && (is_dotted || is_of_one_symbol)
}

pub(super) async fn read(pages: &mut TextChunks<'_>, context: &mut ReadContext) -> Result<Pattern, ReadError> {
    let mut description = PatternDescription::default();
    let mut drawing = context.drawing(CellStates::Two, Point::default());
    context.script_anchor = ScriptAnchor::FirstCell(Point::default());
    'pages: loop {
        let mut page = pages.current();
        while let Some(line) = page.lines.next() {
            context.keep_pace_after(line).await;
            if line.is_setting() {
                continue;
            } else if is_dblife_command(line.text) {
                context.warn_sparingly(line.number, "dblife's command to move the cursor was read as an empty row");
                drawing.pen.next_row(1).map_err(on_line(line.number))?;
            } else if line.is_comment() && !is_row_of_marks(line.text) {
                description.read_labelled(&line.text[1..]);
            } else if !is_picture_row(line.text) && page.lines.is_afterword(line, is_picture_row) {
                break 'pages;
            } else {
                read_row(line.text, MeaningOfSpaces::Skipped, &mut drawing.pen).map_err(on_line(line.number))?;
                drawing.make_room().await.map_err(on_line(line.number))?;
            }
            page.account_for(line.text);
        }
        if !pages.turn().await? {
            break;
        }
    }
    Ok(Pattern { cells: drawing.finish().await.map_err(in_file)?, description, ..Pattern::default() })
}

/// Such as `#..#`, which starts as a comment does but is surely meant as cells.
pub(super) fn is_row_of_marks(line: &[u8]) -> bool {
    line.starts_with(b"#") && line.contains(&b'.') && line.iter().all(|byte| b"#.".contains(byte))
}

/// What the spaces in a row stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MeaningOfSpaces {
    Skipped,
    DeadCells,
}

/// Reads a row and moves to the next.
pub(super) fn read_row(mut row: &[u8], spaces: MeaningOfSpaces, pen: &mut RowWriter) -> Result<(), ReadCause> {
    let mut count = None;
    while let Some(&byte) = row.first() {
        let mut length = 1;
        match (cell(byte).or((spaces == MeaningOfSpaces::DeadCells && byte == b' ').then_some(0)), count) {
            (Some(state), None) => pen.write_bits(state.into(), 1)?,
            (Some(_), Some(0)) => return Err(ReadCause::ZeroCount),
            (Some(state), Some(_)) => pen.write(count.take().unwrap_or(1), state)?,
            (None, _) if byte.is_ascii_digit() => count = Some(more_digits(count, byte)?),
            // Markdown's escape.
            (None, _) if row.starts_with(b"\\*") => {}
            (None, _) => {
                length = text::leading_blank(row)
                    .ok_or_else(|| ReadCause::NotACell(text::quote_first(row), "a plaintext"))?;
            }
        }
        row = &row[length..];
    }
    if count.is_some() { Err(ReadCause::DanglingCount) } else { Ok(pen.next_row(1)?) }
}

/// A count with another digit at its end.
pub(super) fn more_digits(count: Option<i128>, digit: u8) -> Result<i128, ReadCause> {
    Some(10 * count.unwrap_or(0) + i128::from(digit - b'0'))
        .filter(|&count| count <= LARGEST_COUNT)
        .ok_or(ReadCause::CountTooLarge)
}

pub(super) fn write(pattern: &Pattern, sink: &mut LimitedWriter<'_>) -> Result<(), WriteError> {
    let cells = pattern.two_state_cells();
    let bounds = cells.bounds();
    let corner = bounds.map_or(Point::default(), Rect::corner);
    // The first cell is read as an even one, so an empty column or row may have to come first.
    let mut next = pattern.rule.aligned(corner);
    let left = next.x;

    let prefixes = LinePrefixes { name: "!Name: ", author: "!Author: ", comment: "!" };
    let comments = pattern.description.to_lines(prefixes, || ScriptOrigin::new(next, bounds, pattern.generation));
    // Other programs know the format by its first `!`.
    write!(sink, "{}", if comments.is_empty() { "!\n" } else { &comments })?;
    if bounds.is_none() {
        return Ok(());
    }
    sink.expect(cells.population().to_f64())?;
    cells.try_for_each_run(|CellRun { start, length, .. }| {
        if start.y > next.y {
            sink.repeat(b'\n', start.y - next.y)?;
            next.x = left;
        }
        sink.repeat(b'.', start.x - next.x)?;
        next = start + Point::new(length, 0);
        sink.repeat(b'O', length)
    })?;
    writeln!(sink)
}
