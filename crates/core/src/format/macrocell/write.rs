//! Writes macrocell as Golly does.

use rustc_hash::FxHashMap;

use super::{OWN_FIRST_LINE, PICTURE_LEVEL, REACH};
use crate::engine::cells::{LEAF_LEVEL, LeafPlane, NodeId, leaf};
use crate::format::description::LinePrefixes;
use crate::format::sink::LimitedWriter;
use crate::format::{Pattern, WriteError, embedded};
use crate::notes::script::ScriptOrigin;
use crate::task::YieldTimer;

pub(in crate::format) async fn write(pattern: &Pattern, sink: &mut LimitedWriter<'_>) -> Result<(), WriteError> {
    writeln!(sink, "{OWN_FIRST_LINE}\n#R {}", pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(sink, "#G {}", pattern.generation)?;
    }
    let origin = || ScriptOrigin::of_macrocell(pattern.cells.bounds(), pattern.generation);
    write!(sink, "{}", pattern.description.to_lines(LinePrefixes::LETTERED, origin))?;
    write!(sink, "{}", embedded::in_macrocell(&pattern.rule))?;
    // Golly runs a rule file in its engine of many states, which reads no pictures.
    let has_pictures = pattern.rule.states().last() == 1 && pattern.rule.file().is_none();
    let mut writer = MacrocellWriter {
        sink,
        has_pictures,
        lines: 0,
        of_pictures: FxHashMap::default(),
        of_small: FxHashMap::default(),
    };
    let forest = pattern.cells.forest();
    let mut pace = YieldTimer::default();
    let mut lines = FxHashMap::from_iter([(NodeId::EMPTY, 0)]);
    for (id, level) in pattern.cells.distinct_squares() {
        let line = if level == LEAF_LEVEL {
            pace.spend(40_000).await;
            writer.part_of_leaf(forest.leaf(id), level, 0, 0)?
        } else {
            pace.spend(1000).await;
            writer.numbers(level, forest.children(id).map(|child| lines[&child]))?
        };
        lines.insert(id, line);
    }
    Ok(())
}

/// Each method gives the number of a square's line, writing it first if need be.
struct MacrocellWriter<'a, 'b> {
    sink: &'a mut LimitedWriter<'b>,
    has_pictures: bool,
    lines: u32,
    of_pictures: FxHashMap<[u8; 8], u32>,
    of_small: FxHashMap<(u32, [u32; 4]), u32>,
}

/// Squares below the size of a leaf are many and seldom repeat in a soup. Forgetting them only repeats some lines.
const MOST_REMEMBERED: usize = 100_000;
const MOST_LINES_OF_A_LEAF: usize = 256 + 64 + 16 + 4 + 1;

impl MacrocellWriter<'_, '_> {
    /// The line that refers to the square may come as late as the end of its leaf.
    fn within_reach(&self, line: Option<&u32>) -> Option<u32> {
        line.copied().filter(|line| (self.lines - line) as usize + MOST_LINES_OF_A_LEAF < REACH)
    }

    fn part_of_leaf(&mut self, leaf: &[LeafPlane], level: u32, column: usize, row: usize) -> Result<u32, WriteError> {
        if level == 0 {
            return Ok(leaf::state(leaf, column, row).into());
        }
        if level == PICTURE_LEVEL && self.has_pictures {
            return self.picture(std::array::from_fn(|below| (leaf[0][row + below] >> column) as u8));
        }
        let half = 1 << (level - 1);
        let mut parts = [0; 4];
        for (quarter, part) in parts.iter_mut().enumerate() {
            *part = self.part_of_leaf(leaf, level - 1, column + quarter % 2 * half, row + quarter / 2 * half)?;
        }
        if let Some(line) = self.within_reach(self.of_small.get(&(level, parts))).or((parts == [0; 4]).then_some(0)) {
            return Ok(line);
        }
        if self.of_small.len() >= MOST_REMEMBERED {
            self.of_small.clear();
        }
        self.of_small.insert((level, parts), self.lines + 1);
        self.numbers(level, parts)
    }

    fn numbers(&mut self, level: u32, [a, b, c, d]: [u32; 4]) -> Result<u32, WriteError> {
        self.lines += 1;
        writeln!(self.sink, "{level} {a} {b} {c} {d}")?;
        Ok(self.lines)
    }

    fn picture(&mut self, rows: [u8; 8]) -> Result<u32, WriteError> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if let Some(line) = self.within_reach(self.of_pictures.get(&rows)) {
            return Ok(line);
        }
        if self.of_pictures.len() >= MOST_REMEMBERED {
            self.of_pictures.clear();
        }
        for row in &rows[..=last] {
            let cells = (0..8 - row.leading_zeros()).map(|column| if row >> column & 1 == 1 { b'*' } else { b'.' });
            self.sink.buffer.extend(cells.chain([b'$']));
        }
        self.lines += 1;
        self.of_pictures.insert(rows, self.lines);
        writeln!(self.sink)?;
        Ok(self.lines)
    }
}

#[cfg(test)]
mod tests {
    use crate::format::{Format, Pattern};

    fn squares(pattern: &Pattern) -> Vec<String> {
        let text = pattern.write(Format::Macrocell).unwrap();
        assert_eq!(Pattern::read(text.as_bytes()).unwrap().cells, pattern.cells);
        text.lines().skip(1).filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
    }

    #[test]
    fn a_table_of_two_states_has_numbers_for_leaves_where_life_has_pictures() {
        let table = "@RULE Cross\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";
        let cross = Pattern::read(format!("x = 2, y = 2, rule = Cross\n$2o!\n{table}").as_bytes()).unwrap();
        assert_eq!(squares(&cross), ["1 1 1 0 0", "2 1 0 0 0", "3 2 0 0 0", "4 3 0 0 0", "5 4 0 0 0", "6 0 0 0 5"]);
        assert_eq!(squares(&Pattern::read(b"x = 2, y = 2\n$2o!").unwrap())[0], "**$");
    }
}
