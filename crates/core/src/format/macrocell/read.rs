//! Reads macrocell.

use super::{OWN_FIRST_LINE, PICTURE_LEVEL, REACH};
use crate::count::counted;
use crate::engine::cells::leaf::{self, EMPTY_LEAF};
use crate::engine::cells::{Forest, LEAF_LEVEL, LEAF_SIDE, LeafPlane, NodeId};
use crate::engine::{Cells, LimitError};
use crate::format::context::{ReadContext, ScriptAnchor, WrittenRule, state_under};
use crate::format::error::{ReadCause, on_line};
use crate::format::lines::TextLine;
use crate::format::pages::TextChunks;
use crate::format::{Pattern, PatternDescription, ReadError, embedded, text};
use crate::geometry::Point;
use crate::rule::Rule;

#[derive(Clone, Copy)]
enum MacrocellNode {
    /// A byte for each row.
    Picture([u8; 8]),
    States([u8; 4]),
    /// Smaller than a leaf, and made of these earlier squares.
    Small([u32; 4]),
    InForest(NodeId),
}

#[derive(Clone, Copy)]
struct OldMacrocellNode {
    number: u32,
    level: u32,
    id: NodeId,
}

struct MacrocellNodes<'a> {
    rule: &'a Rule,
    forest: Forest,
    /// Each with its level. Squares are numbered from 1, since 0 is an empty one.
    recent: Vec<(u32, MacrocellNode)>,
    /// How many came before those. Only the ones in the forest are kept.
    old_count: usize,
    old: Vec<OldMacrocellNode>,
    usage: NodeUsage,
}

/// Which squares are part of a later one. In a whole file, all but the last are.
#[derive(Default)]
struct NodeUsage {
    defined: usize,
    /// A bit for each square's number.
    used: Vec<u64>,
}

impl NodeUsage {
    fn define(&mut self) {
        self.defined += 1;
        self.used.resize(self.defined / 64 + 1, 0);
    }

    /// The square has been defined.
    fn mark(&mut self, number: u32) {
        self.used[number as usize / 64] |= 1 << (number % 64);
    }

    /// Not counting the last.
    fn unused(&self) -> usize {
        let used: usize = self.used.iter().map(|bits| bits.count_ones() as usize).sum();
        self.defined.saturating_sub(used + 1)
    }
}

fn is_square(line: &[u8]) -> bool {
    matches!(line, [b'.' | b'*' | b'$' | b'0'..=b'9', ..])
}

/// The letter after a line's `#`, in capitals, and the rest.
fn field(line: TextLine<'_>) -> Option<(u8, &[u8])> {
    let (letter, value) = text::split_letter(line.text.strip_prefix(b"#")?);
    Some((letter.to_ascii_uppercase(), value))
}

pub(in crate::format) async fn read(
    pages: &mut TextChunks<'_>,
    context: &mut ReadContext,
) -> Result<Pattern, ReadError> {
    let mut description = PatternDescription::default();
    let mut written_rule = None;
    let mut generation = 0;
    // The rule and its file stand above the squares, however long the comments are.
    while !pages.is_last() && !pages.current().lines.any(|line| is_square(line.text)) {
        pages.lengthen().await?;
    }
    let mut lines_searched = 0;
    for line in pages.current().lines {
        if let Some((b'R', rule)) = field(line) {
            written_rule = Some(WrittenRule { line: line.number, text: text::to_string(rule) });
        }
        if line.text == OWN_FIRST_LINE.as_bytes() {
            context.script_anchor = ScriptAnchor::Macrocell;
        }
        lines_searched = line.number;
        context.keep_pace(10).await;
    }
    if embedded::may_be_needed(written_rule.as_ref()) {
        embedded::find_in_macrocell(pages, context).await?;
    }
    let rule = context.rule(written_rule.as_ref())?;
    let forest = Forest::new(rule.states().planes(), context.memory);
    let mut squares = MacrocellNodes {
        rule: &rule,
        forest,
        recent: Vec::new(),
        old_count: 0,
        old: Vec::new(),
        usage: NodeUsage::default(),
    };
    let mut last_line = 1;
    let mut has_timeline = false;
    'pages: loop {
        let mut page = pages.current();
        while let Some(line) = page.lines.next() {
            context.keep_pace(60).await;
            match field(line) {
                Some((b'R', _)) if written_rule.as_ref().is_some_and(|used| used.line == line.number) => {}
                Some((b'R', _)) => continue,
                Some((b'G', number)) => {
                    let bad =
                        || ReadCause::BadField(text::quote(number), "generation below 2^128").on_line(line.number);
                    generation = text::to_string(number).replace(',', "").trim().parse().map_err(|_| bad())?;
                }
                // A timeline's frames; the last square is the present one.
                Some(_) if line.text.starts_with(b"#FRAME") => has_timeline = true,
                Some(_) if embedded::is_macrocell_line(line.text) && line.number > lines_searched => continue,
                Some(_) if embedded::is_macrocell_line(line.text) => {}
                Some(_) if line.is_setting() => continue,
                Some(_) => description.read_lettered(&line.text[1..]),
                None if line.text.is_empty() || line.is_comment() => {}
                None if squares.recent.is_empty() && text::strip_prefix_any_case(line.text, "[M2]").is_some() => {}
                None if !is_square(line.text) && page.lines.is_afterword(line, is_square) => break 'pages,
                None => {
                    last_line = line.number;
                    squares.read_line(line.text).map_err(on_line(line.number))?;
                }
            }
            page.account_for(line.text);
        }
        if !pages.turn().await? {
            break;
        }
    }
    let unused = squares.usage.unused();
    if unused > 0 && !has_timeline {
        let unused = counted(unused, "square");
        context.warn(last_line, format!("the pattern ends here and leaves out {unused}; it may have been cut short"));
    }
    let cells = squares.into_cells().map_err(on_line(last_line))?;
    Ok(Pattern { cells, rule, generation, description, has_position: true, ..Pattern::default() })
}

impl MacrocellNodes<'_> {
    fn read_line(&mut self, line: &[u8]) -> Result<(), ReadCause> {
        let square = match line[0] {
            b'.' | b'*' | b'$' => (PICTURE_LEVEL, MacrocellNode::Picture(picture(line)?)),
            _ => self.read_numbers(line)?,
        };
        self.recent.push(square);
        self.usage.define();
        if self.bytes() > self.forest.limit / 4 * 3 && self.recent.len() > REACH + REACH / 4 {
            self.forget_small_squares();
        }
        if self.bytes() > self.forest.limit { Err(LimitError::TooLarge.into()) } else { Ok(()) }
    }

    fn bytes(&self) -> usize {
        self.forest.bytes() + size_of_val(&self.recent[..]) + size_of_val(&self.old[..])
    }

    fn forget_small_squares(&mut self) {
        for (level, square) in self.recent.drain(..self.recent.len() - REACH) {
            self.old_count += 1;
            if let MacrocellNode::InForest(id) = square {
                self.old.push(OldMacrocellNode { number: self.old_count as u32, level, id });
            }
        }
        self.recent.shrink_to(2 * REACH);
    }

    /// With its level. `number` is not 0.
    fn square(&self, number: u32) -> Result<(u32, MacrocellNode), ReadCause> {
        let Some(place) = (number as usize).checked_sub(self.old_count + 1) else {
            let place = self.old.binary_search_by_key(&number, |old| old.number);
            let OldMacrocellNode { level, id, .. } = self.old[place.map_err(|_| LimitError::TooLarge)?];
            return Ok((level, MacrocellNode::InForest(id)));
        };
        let undefined = || ReadCause::Damaged(format!("square {number} is used before it is defined"));
        self.recent.get(place).copied().ok_or_else(undefined)
    }

    fn read_numbers(&mut self, line: &[u8]) -> Result<(u32, MacrocellNode), ReadCause> {
        let bad = || ReadCause::BadField(text::quote(line), "macrocell line: a level and four numbers");
        let mut words = text::words(line);
        let mut numbers = [0_u32; 5];
        for number in &mut numbers {
            *number = words.next().and_then(text::number).ok_or_else(bad)?;
        }
        let [level, parts @ ..] = numbers;
        if level == 0 || words.next().is_some() {
            return Err(bad());
        }
        if level == 1 {
            let [a, b, c, d] = parts.map(|state| state_under(self.rule, state));
            return Ok((level, MacrocellNode::States([a?, b?, c?, d?])));
        }
        let mut children = [NodeId::EMPTY; 4];
        for (child, part) in children.iter_mut().zip(parts).filter(|&(_, part)| part > 0) {
            match self.square(part)? {
                (found, _) if found != level - 1 => {
                    return Err(ReadCause::Damaged(format!(
                        "a square of level {level} cannot hold one of level {found}"
                    )));
                }
                (_, MacrocellNode::InForest(id)) => *child = id,
                _ => {}
            }
            self.usage.mark(part);
        }
        let square = match level {
            ..LEAF_LEVEL => MacrocellNode::Small(parts),
            LEAF_LEVEL => MacrocellNode::InForest(self.leaf_of(level, MacrocellNode::Small(parts))?),
            _ => MacrocellNode::InForest(self.forest.join(children)),
        };
        Ok((level, square))
    }

    /// The leaf with this square in its top left corner.
    fn leaf_of(&mut self, level: u32, square: MacrocellNode) -> Result<NodeId, ReadCause> {
        let mut leaf = EMPTY_LEAF;
        self.draw(level, square, 0, 0, &mut leaf[..self.forest.planes()])?;
        Ok(self.forest.add_leaf(&leaf))
    }

    fn draw(
        &self,
        level: u32,
        square: MacrocellNode,
        column: usize,
        row: usize,
        leaf: &mut [LeafPlane],
    ) -> Result<(), ReadCause> {
        let half = 1 << (level - 1);
        let corners = [(column, row), (column + half, row), (column, row + half), (column + half, row + half)];
        match square {
            MacrocellNode::Picture(rows) => {
                for (to, from) in leaf[0][row..].iter_mut().zip(rows) {
                    *to |= u32::from(from) << column;
                }
            }
            MacrocellNode::States(states) => {
                for ((column, row), state) in corners.into_iter().zip(states) {
                    leaf::add(leaf, 1 << column, row, state);
                }
            }
            MacrocellNode::Small(parts) => {
                for ((column, row), part) in corners.into_iter().zip(parts).filter(|&(_, part)| part > 0) {
                    self.draw(level - 1, self.square(part)?.1, column, row, leaf)?;
                }
            }
            MacrocellNode::InForest(_) => unreachable!("a leaf is made only of smaller squares"),
        }
        Ok(())
    }

    fn into_cells(mut self) -> Result<Cells, ReadCause> {
        let (level, square) =
            self.recent.last().copied().unwrap_or((LEAF_LEVEL, MacrocellNode::InForest(NodeId::EMPTY)));
        let id = match square {
            MacrocellNode::InForest(root) if level > LEAF_LEVEL => {
                let level = if root.is_empty() { LEAF_LEVEL + 1 } else { level };
                return Ok(Cells::from_root(self.forest, root, level)?);
            }
            MacrocellNode::InForest(leaf) => leaf,
            small => self.leaf_of(level, small)?,
        };
        let root = self.forest.join([NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY, id]);
        let half = (LEAF_SIDE >> (LEAF_LEVEL + 1 - level)) as i128;
        Ok(Cells::from_root(self.forest, root, LEAF_LEVEL + 1)?.moved(Point::new(-half, -half))?)
    }
}

fn picture(line: &[u8]) -> Result<[u8; 8], ReadCause> {
    let mut rows = [0; 8];
    let (mut column, mut row) = (0, 0);
    for (at, symbol) in line.iter().enumerate() {
        match symbol {
            b'$' => {
                column = 0;
                row += 1;
            }
            b'.' => column += 1,
            b'*' if column < 8 && row < 8 => {
                rows[row] |= 1 << column;
                column += 1;
            }
            b'*' => return Err(ReadCause::Damaged("a macrocell leaf is larger than 8 x 8".to_owned())),
            _ => return Err(ReadCause::NotACell(text::quote_first(&line[at..]), "a macrocell")),
        }
    }
    Ok(rows)
}
