//! Text as cells, for `make_text` in both languages.

use lifescope_core::geometry::Point;

use super::reply::{Function, Reply};
use crate::cell_array::{CellArray, check_room};
use crate::session::Session;
use crate::value::Arguments;

/// A line for each sign: the sign, and then its five rows of dots.
const LETTERS: &str = include_str!("letters.txt");
/// In dots.
const SPACE_WIDTH: i128 = 2;
const LINE_HEIGHT: i128 = 7;
/// In cells. Blocks that are so far apart leave each other alone.
const BLOCK_PITCH: i128 = 4;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[("_text", text_as_cells)];

/// In the font `mono` a dot is a cell. In any other it is a block, so that the text is a still life.
fn text_as_cells(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let text = arguments.text()?.to_uppercase();
    let is_mono = arguments.text_or("")?.eq_ignore_ascii_case("mono");
    check_room(64 * text.len() as u128, session.memory)?;
    let rows_of = |sign: char| LETTERS.lines().find_map(|line| line.strip_prefix(sign)).map(str::split_whitespace);
    let mut dots = Vec::new();
    for (line, words) in (0..).zip(text.lines()) {
        let mut left = 0;
        for sign in words.chars() {
            let rows = if sign.is_whitespace() { None } else { rows_of(sign).or_else(|| rows_of('?')) };
            let mut width = SPACE_WIDTH;
            for (y, row) in (LINE_HEIGHT * line..).zip(rows.into_iter().flatten()) {
                dots.extend(row.match_indices('o').map(|(x, _)| Point::new(left + x as i128, y)));
                width = row.len() as i128;
            }
            left += width + 1;
        }
    }
    let block =
        |dot: Point| (0..4).map(move |at| Point::new(BLOCK_PITCH * dot.x + at % 2, BLOCK_PITCH * dot.y + at / 2));
    let cells = if is_mono { dots } else { dots.into_iter().flat_map(block).collect() };
    Ok(vec![CellArray::of_states(cells.into_iter().map(|cell| (cell, 1)), false).into_value()?])
}
