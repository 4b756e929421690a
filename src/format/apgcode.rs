//! apgcodes, such as `xq4_153`: a kind, a number, and the cells in strips five rows high, a character to a column.

use super::error::{Cause, in_file, on_line};
use super::pages::Page;
use super::reading::Reading;
use super::{Description, Pattern, ReadError, text};
use crate::engine::Canvas;
use crate::geometry::Point;
use crate::rule::States;

const STRIP: i128 = 5;

/// The kind's letter, the number, and the cells.
fn parts(code: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let [b'x' | b'X', kind, rest @ ..] = code else { return None };
    let (number, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let kind = Some(kind.to_ascii_lowercase()).filter(|kind| b"spq".contains(kind) && !number.is_empty())?;
    Some((kind, number, rest.strip_prefix(b"_")?))
}

/// Such as `yl144_1_16_…` for linear growth, `zz_EXPLOSIVE` and `ov_p15`, which only name what a census has met.
fn is_code_without_cells(line: &[u8]) -> bool {
    let is_one_word = line.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') && line.contains(&b'_');
    is_one_word && matches!(line, [b'y', b'l', b'0'..=b'9', ..] | [b'z', b'z', b'_', ..] | [b'o', b'v', b'_', ..])
}

pub(crate) fn is_code(line: &[u8]) -> bool {
    parts(line).is_some_and(|(_, _, body)| !body.contains(&b' ')) || is_code_without_cells(line)
}

pub(super) async fn read(mut page: Page<'_>, reading: &mut Reading) -> Result<Pattern, ReadError> {
    let line = page.lines.clone().find(|line| is_code(line.text)).ok_or(Cause::NoPattern.in_file())?;
    for taken in page.lines.clone().filter(|other| other.is_comment() || other.number == line.number) {
        page.account_for(taken.text);
        reading.passed(taken).await;
    }
    let (kind, number, body) =
        parts(line.text).ok_or_else(|| Cause::CodeWithoutCells(text::quote(line.text)).on_line(line.number))?;
    let mut canvas = Canvas::new(States::Two.planes(), reading.memory);
    draw(body, &mut canvas).map_err(on_line(line.number))?;
    let cells = canvas.into_cells().await.map_err(in_file)?;
    if kind == b's' && text::number(number) != cells.population().to_u128() {
        let counts =
            format!("{} cells but holds {}", text::to_string(&number[..number.len().min(20)]), cells.population());
        return Err(
            Cause::Damaged(format!("the apgcode promises {counts}; it may have been cut short")).on_line(line.number)
        );
    }
    let name = (line.text.len() <= 100).then(|| text::to_string(line.text).to_lowercase());
    Ok(Pattern { cells, description: Description { name, ..Description::default() }, ..Pattern::default() })
}

fn draw(body: &[u8], canvas: &mut Canvas) -> Result<(), Cause> {
    let digit = |at: usize| {
        char::from(body[at]).to_digit(36).ok_or_else(|| Cause::NotACell(text::quote_first(&body[at..]), "an apgcode"))
    };
    let (mut column, mut places) = (Point::default(), 0..body.len());
    let cut_short = || Cause::Damaged("the apgcode is cut short".to_owned());
    if body.is_empty() {
        return Err(cut_short());
    }
    while let Some(at) = places.next() {
        match digit(at)? {
            35 => column = Point::new(0, column.y + STRIP),
            34 => column.x += 4 + i128::from(digit(places.next().ok_or_else(cut_short)?)?),
            gap @ 32.. => column.x += i128::from(gap) - 30,
            bits => {
                (0..STRIP)
                    .filter(|row| bits >> row & 1 == 1)
                    .try_for_each(|row| canvas.set(column + Point::new(0, row), 1))?;
                column.x += 1;
            }
        }
    }
    Ok(())
}

/// What follows the underscore, for cells as they lie. They lie close, since every gap is spelled out. With states past
/// 1 there is a layer for each bit of the state, and an underscore between layers.
pub(crate) fn body(cells: impl Iterator<Item = (Point, u8)> + Clone) -> String {
    let lowest = |(one, bits): (Point, u8), (other, more): (Point, u8)| {
        (Point::new(one.x.min(other.x), one.y.min(other.y)), bits | more)
    };
    let (corner, bits) = cells.clone().reduce(lowest).unwrap_or((Point::default(), 1));
    let with_bit =
        |bit: u32| cells.clone().filter(move |(_, state)| state >> bit & 1 == 1).map(|(cell, _)| cell - corner);
    Vec::from_iter((0..=bits.ilog2()).map(|bit| layer(with_bit(bit)))).join("_")
}

fn layer(cells: impl Iterator<Item = Point>) -> String {
    let in_strips = |Point { x, y }: Point| (y as u32 / STRIP as u32, x as u32, y as u32 % STRIP as u32);
    let mut cells: Vec<_> = cells.map(in_strips).collect();
    cells.sort_unstable();
    let digit = |value: u32| char::from_digit(value, 36).expect("a column is below 32, and a gap's digit below 36");
    let (mut text, mut strip, mut x) = (String::new(), 0, 0);
    for column in cells.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
        while strip < column[0].0 {
            text.push('z');
            (strip, x) = (strip + 1, 0);
        }
        while x < column[0].1 {
            let gap = (column[0].1 - x).min(39);
            match gap {
                1 => text.push('0'),
                2 | 3 => text.push(digit(30 + gap)),
                _ => text.extend(['y', digit(gap - 4)]),
            }
            x += gap;
        }
        text.push(digit(column.iter().map(|&(_, _, row)| 1 << row).sum()));
        x += 1;
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// Of the bodies of an object's phases and orientations, the one that its apgcode has.
pub(crate) fn canonical(bodies: impl IntoIterator<Item = String>) -> Option<String> {
    bodies.into_iter().min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}
