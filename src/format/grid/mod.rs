//! Patterns as people's own programs save them: a grid in any two symbols, or a list of coordinates. Either may be
//! written as lines or as an array.

mod arrays;
mod layout;
mod pairs;
mod picture;
mod rows;
mod size;
mod symbols;

pub(super) use rows::is_words;

use self::rows::Row;
use super::error::in_file;
use super::lines::Line;
use super::pages::Page;
use super::reading::Reading;
use super::{Description, Pattern, ReadError, text};
use crate::geometry::Point;
use crate::rule::States;

/// Whether a line may be a row, or the start of an array.
pub(super) fn may_start_on(line: &[u8]) -> bool {
    let cells = rows::without_remark(text::as_str(line));
    !is_words(cells.as_bytes()) || text::sample(line).iter().any(|byte| b"[{=".contains(byte)) || line.ends_with(b");")
}

pub(super) async fn read(mut page: Page<'_>, reading: &mut Reading) -> Result<Pattern, ReadError> {
    reading.hold(page.text.len());
    let mut rows = rows::of_lines(page.lines.clone(), reading).await?;
    let array = arrays::largest(&page, reading).await?;
    let length = |row: &Row| row.text.len();
    let bare_length: usize = rows.iter().filter(|row| !row.text.contains(arrays::BRACKETS)).map(length).sum();
    let mut declaration = None;
    if array.iter().any(|row| row.text.len() > 1) && array.iter().map(length).sum::<usize>() >= bare_length {
        page.allow_punctuation(arrays::PUNCTUATION.as_bytes());
        declaration = arrays::declaration(page.text, array[0]);
        rows = array;
    }
    reading.hold(size_of_val(&rows[..]));

    let mut drawing = reading.drawing(States::Two, Point::default());
    pairs::drop_states(&mut rows);
    let is_list = pairs::is_list(&rows, reading).await;
    let used = if is_list {
        pairs::draw(&rows, &mut drawing, reading).await?
    } else {
        picture::draw(&rows, page.text, &mut drawing, reading).await?
    };
    let mut pieces: Vec<&[u8]> = used.iter().map(|row| row.written.as_bytes()).chain(declaration).collect();
    pieces.sort_by_key(|piece| piece.as_ptr());

    // Only now is it known whether a line that starts with `#` is a comment or a row.
    let draws_in = |mark| !is_list && used.iter().any(|row| row.text.as_bytes().contains(&mark));
    let marks: Vec<u8> = b"#!".iter().copied().filter(|&mark| draws_in(mark)).collect();
    let is_row = |line: Line<'_>| marks.contains(&line.text[0]) && !rows::is_surely_comment(line.text);
    let (mut description, mut pieces) = (Description::default(), pieces.into_iter().peekable());
    while let Some(line) = page.lines.next() {
        let mut is_read = false;
        while let Some(piece) = pieces.next_if(|piece| piece.as_ptr() < line.text.as_ptr_range().end) {
            page.account_for(piece);
            is_read = true;
        }
        if line.is_comment() && !is_read && !is_row(line) {
            match line.text {
                [b'#', b'N' | b'O' | b'C', ..] => description.read_lettered(&line.text[1..]),
                _ => description.read_labelled(text::trim_start(&line.text[1..])),
            }
            page.account_for(line.text);
        }
        reading.passed(line).await;
    }
    let cells = drawing.finish().await.map_err(in_file)?;
    Ok(Pattern { cells, description, has_position: is_list, ..Pattern::default() })
}
