//! Reads macrocell.

use super::PICTURE_LEVEL;
use crate::engine::cells::leaf::{self, EMPTY_LEAF};
use crate::engine::cells::{Forest, Id, LEAF_LEVEL, LEAF_SIDE, LeafPlane};
use crate::engine::{Cells, LimitError};
use crate::format::error::{Cause, on_line};
use crate::format::lines::Lines;
use crate::format::reader::state_under;
use crate::format::{Description, Pattern, ReadError, Reader, text};
use crate::geometry::Point;
use crate::rule::Rule;

#[derive(Clone, Copy)]
enum Square {
    /// A byte for each row.
    Picture([u8; 8]),
    States([u8; 4]),
    /// Smaller than a leaf, and made of these earlier squares.
    Small([u32; 4]),
    InForest(Id),
}

struct Squares<'a> {
    rule: &'a Rule,
    forest: Forest,
    /// Each with its level. They are numbered from 1, since 0 is an empty one.
    all: Vec<(u32, Square)>,
}

fn is_square(line: &[u8]) -> bool {
    matches!(line, [b'.' | b'*' | b'$' | b'0'..=b'9', ..])
}

pub(in crate::format) async fn read(mut lines: Lines<'_>, reader: &mut Reader) -> Result<Pattern, ReadError> {
    let (mut description, mut written_rule, mut generation) = (Description::default(), None, 0);
    for line in lines.clone() {
        reader.keep_pace(10, lines.bytes_left()).await;
        let [b'#', rest @ ..] = line.text else { continue };
        match text::split_letter(rest) {
            (b'R' | b'r', rule) => written_rule = Some((line.number, text::to_string(rule))),
            (b'G' | b'g', number) => {
                let bad = || Cause::BadField(text::quote(number), "generation below 2^128").on_line(line.number);
                generation = text::to_string(number).replace(',', "").trim().parse().map_err(|_| bad())?;
            }
            // A timeline's frames; the last square is the present one.
            _ if rest.starts_with(b"FRAME") => {}
            _ => description.read_lettered(rest),
        }
    }
    let rule = reader.rule(written_rule.as_ref())?;
    let mut squares =
        Squares { rule: &rule, forest: Forest::new(rule.states().planes(), reader.memory), all: Vec::new() };
    let mut last_line = 1;
    while let Some(line) = lines.next() {
        if line.text.is_empty()
            || line.is_comment()
            || text::strip_prefix_any_case(line.text, "[M2]").is_some() && squares.all.is_empty()
        {
            continue;
        }
        if !is_square(line.text) && lines.is_afterword(line, is_square) {
            break;
        }
        last_line = line.number;
        squares.read_line(line.text).map_err(on_line(line.number))?;
        reader.keep_pace(60, lines.bytes_left()).await;
    }
    let cells = squares.into_cells().map_err(on_line(last_line))?;
    Ok(Pattern { cells, rule, generation, description, has_position: true })
}

impl Squares<'_> {
    fn read_line(&mut self, line: &[u8]) -> Result<(), Cause> {
        let square = match line[0] {
            b'.' | b'*' | b'$' => (PICTURE_LEVEL, Square::Picture(picture(line)?)),
            _ => self.read_numbers(line)?,
        };
        self.all.push(square);
        let bytes = self.forest.bytes() + size_of_val(&self.all[..]);
        if bytes > self.forest.limit / 2 { Err(LimitError::TooLarge.into()) } else { Ok(()) }
    }

    fn read_numbers(&mut self, line: &[u8]) -> Result<(u32, Square), Cause> {
        let bad = || Cause::BadField(text::quote(line), "macrocell line: a level and four numbers");
        let (mut words, mut numbers) = (text::words(line), [0_u32; 5]);
        for number in &mut numbers {
            *number = words.next().and_then(text::number).ok_or_else(bad)?;
        }
        let [level, parts @ ..] = numbers;
        if level == 0 || words.next().is_some() {
            return Err(bad());
        }
        if level == 1 {
            let [a, b, c, d] = parts.map(|state| state_under(self.rule, state));
            return Ok((level, Square::States([a?, b?, c?, d?])));
        }
        let mut children = [Id::EMPTY; 4];
        for (child, part) in children.iter_mut().zip(parts).filter(|&(_, part)| part > 0) {
            match self.all.get(part as usize - 1) {
                None => return Err(Cause::Damaged(format!("square {part} is used before it is defined"))),
                Some(&(found, _)) if found != level - 1 => {
                    return Err(Cause::Damaged(format!("a square of level {level} cannot hold one of level {found}")));
                }
                Some(&(_, Square::InForest(id))) => *child = id,
                Some(_) => {}
            }
        }
        let square = match level {
            ..LEAF_LEVEL => Square::Small(parts),
            LEAF_LEVEL => Square::InForest(self.leaf_of(level, Square::Small(parts))),
            _ => Square::InForest(self.forest.join(children)),
        };
        Ok((level, square))
    }

    /// The leaf with this square in its top left corner.
    fn leaf_of(&mut self, level: u32, square: Square) -> Id {
        let mut leaf = EMPTY_LEAF;
        self.draw(level, square, 0, 0, &mut leaf[..self.forest.planes()]);
        self.forest.add_leaf(&leaf)
    }

    fn draw(&self, level: u32, square: Square, column: usize, row: usize, leaf: &mut [LeafPlane]) {
        let half = 1 << (level - 1);
        let corners = [(column, row), (column + half, row), (column, row + half), (column + half, row + half)];
        match square {
            Square::Picture(rows) => {
                leaf[0][row..].iter_mut().zip(rows).for_each(|(to, from)| *to |= u32::from(from) << column)
            }
            Square::States(states) => {
                corners
                    .into_iter()
                    .zip(states)
                    .for_each(|((column, row), state)| leaf::add(leaf, 1 << column, row, state));
            }
            Square::Small(parts) => {
                for ((column, row), part) in corners.into_iter().zip(parts).filter(|&(_, part)| part > 0) {
                    self.draw(level - 1, self.all[part as usize - 1].1, column, row, leaf);
                }
            }
            Square::InForest(_) => unreachable!("a leaf is made only of smaller squares"),
        }
    }

    fn into_cells(mut self) -> Result<Cells, LimitError> {
        let (level, square) = self.all.last().copied().unwrap_or((LEAF_LEVEL, Square::InForest(Id::EMPTY)));
        let id = match square {
            Square::InForest(root) if level > LEAF_LEVEL => {
                let level = if root.is_empty() { LEAF_LEVEL + 1 } else { level };
                return Cells::from_root(self.forest, root, level);
            }
            Square::InForest(leaf) => leaf,
            small => self.leaf_of(level, small),
        };
        let root = self.forest.join([Id::EMPTY, Id::EMPTY, Id::EMPTY, id]);
        let half = (LEAF_SIDE >> (LEAF_LEVEL + 1 - level)) as i128;
        Cells::from_root(self.forest, root, LEAF_LEVEL + 1)?.moved(Point::new(-half, -half))
    }
}

fn picture(line: &[u8]) -> Result<[u8; 8], Cause> {
    let (mut rows, mut column, mut row) = ([0; 8], 0, 0);
    for (at, symbol) in line.iter().enumerate() {
        match symbol {
            b'$' => (column, row) = (0, row + 1),
            b'.' => column += 1,
            b'*' if column < 8 && row < 8 => (rows[row], column) = (rows[row] | 1 << column, column + 1),
            b'*' => return Err(Cause::Damaged("a macrocell leaf is larger than 8 x 8".to_owned())),
            _ => return Err(Cause::NotACell(text::quote_first(&line[at..]), "a macrocell")),
        }
    }
    Ok(rows)
}
