//! The cells of a paste, which a script spells as the body of an RLE file.

use super::arguments::Arguments;
use crate::geometry::Point;

/// The cells that are not in state 0.
pub(super) type Snippet = Vec<(Point, u8)>;

const LETTERS: u8 = 24;
const LONGEST_WORD: usize = 60;

/// Reads one word or several. `None` if they are not cells, or if there are more than `most`.
pub(super) fn read(arguments: &mut Arguments<'_>, most: usize) -> Option<Snippet> {
    let mut body = arguments.word()?.to_owned();
    while !body.ends_with('!')
        && !arguments.has_number()
        && arguments.peek().is_some_and(|next| !next.is_in_capitals() && !next.is_text())
    {
        body += arguments.word()?;
    }
    let mut cells = Snippet::new();
    let mut next = Point::default();
    let mut rest = body.strip_suffix('!').unwrap_or(&body);
    while !rest.is_empty() {
        let (digits, symbols) = rest.split_at(rest.find(|sign: char| !sign.is_ascii_digit())?);
        let count: u32 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        let (state, length) = match *symbols.as_bytes() {
            [b'$', ..] => (None, 1),
            [b'b' | b'.', ..] => (Some(0), 1),
            [b'o', ..] => (Some(1), 1),
            [letter @ b'A'..=b'X', ..] => (Some(letter - b'A' + 1), 1),
            [page @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                (Some(((page - b'o') * LETTERS).checked_add(letter - b'A' + 1)?), 2)
            }
            _ => return None,
        };
        rest = &symbols[length..];
        let Some(state) = state else {
            next = Point::new(0, next.y + i128::from(count));
            continue;
        };
        if state != 0 {
            if count as usize > most - cells.len() {
                return None;
            }
            cells.extend((0..count).map(|along| (next + Point::new(along.into(), 0), state)));
        }
        next.x += i128::from(count);
    }
    Some(cells)
}

/// `cells` are in reading order, and none is above or to the left of `corner`.
pub(super) fn spelled(cells: &[(Point, u8)], corner: Point) -> String {
    let has_two_states = cells.iter().all(|&(_, state)| state == 1);
    let symbol = |state: u8| match state {
        0 | 1 if has_two_states => ["b", "o"][usize::from(state)].to_owned(),
        0 => ".".to_owned(),
        _ => {
            let page = (state > LETTERS).then(|| char::from(b'o' + (state - 1) / LETTERS));
            page.into_iter().chain([char::from(b'A' + (state - 1) % LETTERS)]).collect()
        }
    };
    let mut words = vec![String::new()];
    let mut add = |count: i128, symbol: &str| match words.last_mut().filter(|word| word.len() < LONGEST_WORD) {
        _ if count == 0 => {}
        Some(word) if count == 1 => *word += symbol,
        Some(word) => *word += &format!("{count}{symbol}"),
        // With its count, a word cannot pass for a command.
        None => words.push(format!("{count}{symbol}")),
    };
    let mut next = corner;
    for run in cells.chunk_by(|one, other| (one.0 + Point::new(1, 0), one.1) == *other) {
        let (start, state) = run[0];
        add(start.y - next.y, "$");
        add(start.x - if start.y == next.y { next.x } else { corner.x }, &symbol(0));
        add(run.len() as i128, &symbol(state));
        next = start + Point::new(run.len() as i128, 0);
    }
    words.join(" ") + "!"
}
