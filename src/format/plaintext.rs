//! Plaintext: `!` comments, then a picture in `.` and `O`. In dblife's form of it, a count may come before either.

use super::error::{Cause, in_file, on_line};
use super::lines::Lines;
use super::sink::Sink;
use super::{Description, Pattern, ReadError, Reader, WriteError, text};
use crate::engine::{Pen, Run};
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::rule::States;

/// The rows that are looked at to see how the picture is drawn.
const ROWS_SAMPLED: usize = 500;

pub(super) fn cell(byte: u8) -> Option<u8> {
    match byte {
        b'.' => Some(0),
        b'O' | b'o' | b'*' | b'X' | b'x' => Some(1),
        _ => None,
    }
}

pub(super) fn is_picture_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|&byte| byte == b' ' || cell(byte).is_some())
}

/// Such as `1k28h@!`, which moves dblife's cursor. Golly takes it for a dead row.
fn is_dblife_command(line: &[u8]) -> bool {
    line.strip_suffix(b"@!").is_some_and(|moves| moves.iter().all(|byte| b"0123456789hjkl".contains(byte)))
}

pub(super) async fn read(mut lines: Lines<'_>, reader: &mut Reader) -> Result<Pattern, ReadError> {
    let mut description = Description::default();
    let mut pen = Pen::new(reader.canvas(States::Two), Point::default());
    // A picture with no dots draws its dead cells as spaces, from the margin that its rows share.
    let rows = || lines.clone().filter(|line| !line.is_comment() && is_picture_row(line.text)).take(ROWS_SAMPLED);
    let has_dots = lines
        .clone()
        .take(ROWS_SAMPLED)
        .any(|line| !line.is_comment() && !line.is_prose() && line.text.contains(&b'.'));
    let margin =
        if has_dots || rows().any(|row| row.text.contains(&b'.')) { None } else { rows().map(|row| row.indent).min() };
    while let Some(line) = lines.next() {
        if line.is_comment() {
            description.read_labelled(&line.text[1..]);
        } else if !is_picture_row(line.text) && lines.is_afterword(line, is_picture_row) {
            break;
        } else {
            let row = if is_dblife_command(line.text) { b"" } else { line.text };
            let indent = margin.map_or(0, |margin| line.indent.saturating_sub(margin));
            let drawn = pen
                .write(indent as i128, 0)
                .map_err(Cause::from)
                .and_then(|()| read_row(row, margin.is_some(), &mut pen));
            drawn.map_err(on_line(line.number))?;
        }
        reader.passed(line, &lines).await;
    }
    Ok(Pattern { cells: pen.finish().await.map_err(in_file)?, description, ..Pattern::default() })
}

/// Reads a row and moves to the next.
pub(super) fn read_row(mut row: &[u8], spaces_are_dead: bool, pen: &mut Pen) -> Result<(), Cause> {
    let mut count = None;
    while let Some(&byte) = row.first() {
        let mut length = 1;
        match (cell(byte).or((spaces_are_dead && byte == b' ').then_some(0)), count) {
            (Some(state), None) => pen.write_bits(state.into(), 1)?,
            (Some(_), Some(0)) => return Err(Cause::ZeroCount),
            (Some(state), Some(_)) => pen.write(count.take().unwrap_or(1), state)?,
            (None, _) if byte.is_ascii_digit() => count = Some(more_digits(count, byte)?),
            (None, _) => {
                length =
                    text::leading_blank(row).ok_or_else(|| Cause::NotACell(text::quote_first(row), "a plaintext"))?;
            }
        }
        row = &row[length..];
    }
    if count.is_some() { Err(Cause::DanglingCount) } else { Ok(pen.next_row(1)?) }
}

/// A count with another digit at its end.
pub(super) fn more_digits(count: Option<i128>, digit: u8) -> Result<i128, Cause> {
    Some(10 * count.unwrap_or(0) + i128::from(digit - b'0'))
        .filter(|&count| count <= COORDINATE_LIMIT)
        .ok_or(Cause::CountTooLarge)
}

pub(super) fn write(pattern: &Pattern, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let comments = pattern.description.to_lines(["!Name: ", "!Author: ", "!"]);
    // Other programs know the format by its first `!`.
    write!(sink, "{}", if comments.is_empty() { "!\n" } else { &comments })?;
    let cells = pattern.two_state_cells();
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    sink.expect(cells.population().to_f64())?;
    let mut next = bounds.corner();
    cells.try_for_each_run(|Run { start, length, .. }| {
        if start.y > next.y {
            sink.repeat(b'\n', start.y - next.y)?;
            next.x = bounds.x;
        }
        sink.repeat(b'.', start.x - next.x)?;
        next = start + Point::new(length, 0);
        sink.repeat(b'O', length)
    })?;
    writeln!(sink)
}
