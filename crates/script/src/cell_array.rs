//! Golly's flat arrays of cells: x and y for each, or if their length is odd, x, y and a state.

use lifescope_core::count::grouped;
use lifescope_core::geometry::Point;

use crate::error::{Result, refused};
use crate::value::{Arguments, Value, narrowed};

/// What a cell takes on its way to a script, in a list here and in the language's own array.
const BYTES_A_CELL: usize = 128;

#[derive(Clone, Default)]
pub(crate) struct CellArray {
    /// In any order, and with any repeats.
    pub cells: Vec<(Point, i64)>,
    pub has_states: bool,
}

impl CellArray {
    pub(crate) fn take(arguments: &mut Arguments) -> Result<Self> {
        let numbers = arguments.integers()?;
        let has_states = numbers.len() % 2 == 1;
        let cell = |cell: &[i64]| (Point::new(cell[0].into(), cell[1].into()), cell.get(2).copied().unwrap_or(1));
        Ok(Self { cells: numbers.chunks_exact(2 + usize::from(has_states)).map(cell).collect(), has_states })
    }

    /// In reading order.
    pub(crate) fn of_states(states: impl Iterator<Item = (Point, u8)>, has_states: bool) -> Self {
        let mut cells = Vec::from_iter(states.map(|(cell, state)| (cell, state.into())));
        cells.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
        Self { cells, has_states }
    }

    pub(crate) fn into_value(self) -> Result<Value> {
        let mut numbers = Vec::with_capacity((2 + usize::from(self.has_states)) * self.cells.len() + 1);
        for (cell, state) in self.cells {
            numbers.extend([narrowed(cell.x)?, narrowed(cell.y)?]);
            numbers.extend(self.has_states.then_some(state));
        }
        if self.has_states && !numbers.is_empty() && numbers.len().is_multiple_of(2) {
            numbers.push(0);
        }
        Ok(Value::Integers(numbers))
    }

    /// By the next six arguments: a shift, and a matrix. Those that are left out change nothing.
    pub(crate) fn transformed_by(mut self, arguments: &mut Arguments) -> Result<Self> {
        let mut next = |usual: i64| arguments.optional_integer().map(|given| i128::from(given.unwrap_or(usual)));
        let shift = Point::new(next(0)?, next(0)?);
        let for_x = [next(1)?, next(0)?];
        let for_y = [next(0)?, next(1)?];
        for (cell, _) in &mut self.cells {
            let image = |from: i128, [of_x, of_y]: [i128; 2]| {
                narrowed(from.saturating_add(cell.x.saturating_mul(of_x)).saturating_add(cell.y.saturating_mul(of_y)))
            };
            *cell = Point::new(image(shift.x, for_x)?.into(), image(shift.y, for_y)?.into());
        }
        Ok(self)
    }

    /// As Golly's `parse` does, which is far more lenient than a file's reader.
    pub(crate) fn parse(text: &str, memory: usize) -> Result<Self> {
        if text.contains('*') {
            check_room(text.matches('*').count() as u128, memory)?;
            return Ok(Self::of_picture(text));
        }
        let has_states = text.contains(|sign| matches!(sign, '.' | 'A'..='X' | 'p'..='y'));
        let mut cells = Vec::new();
        let mut next = Point::default();
        let mut count: u32 = 0;
        let mut signs = text.bytes().take_while(|&sign| sign != b'!').peekable();
        while let Some(sign) = signs.next() {
            if sign.is_ascii_digit() {
                count = count.saturating_mul(10).saturating_add((sign - b'0').into());
                continue;
            }
            let length = i128::from(std::mem::take(&mut count).max(1));
            let letter = |letter: u8| i64::from(letter - b'A') + 1;
            let state = match sign {
                b'$' => {
                    next = Point::new(0, next.y + length);
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                b'A'..=b'X' => letter(sign),
                b'p'..=b'y' => {
                    let second = signs.next_if(|next| (b'A'..=b'X').contains(next));
                    second.map_or(1, |second| 24 * i64::from(sign - b'o') + letter(second))
                }
                _ => continue,
            };
            if state != 0 {
                check_room(cells.len() as u128 + length as u128, memory)?;
                cells.extend((0..length).map(|along| (next + Point::new(along, 0), state)));
            }
            next.x += length;
        }
        Ok(Self { cells, has_states })
    }

    fn of_picture(text: &str) -> Self {
        let rows = text.lines().filter(|row| row.contains(['.', '*']));
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            let signs = (0..).zip(row.matches(['.', '*']));
            signs.filter(|&(_, sign)| sign == "*").map(move |(x, _)| (Point::new(x, y), 1))
        });
        Self { cells: cells.collect(), has_states: false }
    }
}

/// Refuses an array that would take more than half of the memory limit.
pub(crate) fn check_room(cells: u128, memory: usize) -> Result<()> {
    let most = memory / 2 / BYTES_A_CELL;
    if cells > most as u128 {
        return Err(refused(format!("under the memory limit an array can hold {} cells", grouped(most))));
    }
    Ok(())
}
