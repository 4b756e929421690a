//! Plaintext: `!` comments, then a picture in `.` and `O`.

use std::fmt::Write;

use super::error::Cause;
use super::text::{self, Lines};
use super::{Description, MAX_FILE_BYTES, Pattern, ReadError, WriteError};
use crate::engine::{Pen, Run};
use crate::geometry::Point;

fn cell(byte: u8) -> Option<bool> {
    match byte {
        b'.' => Some(false),
        b'O' | b'o' | b'*' => Some(true),
        _ => None,
    }
}

pub(super) fn is_row(line: &[u8]) -> bool {
    line.iter().all(|&byte| cell(byte).is_some())
}

pub(super) fn read(text: &[u8]) -> Result<Pattern, ReadError> {
    let mut description = Description::default();
    let mut pen = Pen::new(Point::default());
    // After the first line, an empty one is a dead row.
    for line in Lines::new(text).skip_while(|line| line.text.is_empty()) {
        match line.text {
            [b'!' | b'#', comment @ ..] => read_comment(comment, &mut description),
            row => read_row(row, &mut pen).map_err(|cause| cause.on_line(line.number))?,
        }
    }
    let cells = pen.finish().map_err(|limit| Cause::from(limit).in_file())?;
    Ok(Pattern { cells, description, ..Pattern::default() })
}

fn read_comment(comment: &[u8], description: &mut Description) {
    let comment = text::trim_start(comment);
    let field =
        |label| text::strip_prefix_any_case(comment, label).map(|value| text::to_string(text::trim_start(value)));
    match (field("Name:"), field("Author:")) {
        (name @ Some(_), _) if description.name.is_none() => description.name = name,
        (_, author @ Some(_)) if description.author.is_none() => description.author = author,
        _ if comment.is_empty() && description.comments.is_empty() => {}
        _ => description.comments.push(text::to_string(comment)),
    }
}

fn read_row(row: &[u8], pen: &mut Pen) -> Result<(), Cause> {
    for (index, &byte) in row.iter().enumerate() {
        match cell(byte) {
            Some(alive) => pen.write(1, alive)?,
            None if text::trim_start(&row[index..]).is_empty() => break,
            None => return Err(Cause::NotACell(text::quote_first(&row[index..]), "a plaintext")),
        }
    }
    Ok(pen.next_row(1)?)
}

pub(super) fn write(pattern: &Pattern) -> Result<String, WriteError> {
    let Description { name, author, comments } = &pattern.description;
    let mut text = String::new();
    let labelled = [("Name: ", name), ("Author: ", author)]
        .into_iter()
        .filter_map(|(label, value)| Some((label, value.as_ref()?)));
    for (label, value) in labelled.chain(comments.iter().map(|comment| ("", comment))) {
        let _ = writeln!(text, "!{label}{value}");
    }
    // Other programs know the format by its first `!`.
    if text.is_empty() {
        text.push_str("!\n");
    }
    let Some(bounds) = pattern.cells.bounds() else { return Ok(text) };
    let mut repeat = |symbol: char, count: i128| {
        if count > MAX_FILE_BYTES as i128 - text.len() as i128 {
            return Err(WriteError::TooLargeForPlaintext);
        }
        text.extend(std::iter::repeat_n(symbol, count as usize));
        Ok(())
    };
    let mut next = bounds.corner();
    for Run { start, length } in pattern.cells.runs() {
        if start.y > next.y {
            repeat('\n', start.y - next.y)?;
            next.x = bounds.x;
        }
        repeat('.', start.x - next.x)?;
        repeat('O', length)?;
        next = start + Point::new(length, 0);
    }
    repeat('\n', 1)?;
    Ok(text)
}
