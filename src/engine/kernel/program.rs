//! Any function of the nine cells, as a list of bitwise selections.
//!
//! The list is the function's binary decision diagram. Each selection runs over the whole window before the next
//! begins, so the cost of interpreting is shared by 4,096 cells.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::lanes::Lanes;
use super::live_cells::LiveCells;
use super::window::{row_above, row_below};
use crate::engine::tile::{WINDOW_SIDE, Window};
use crate::rule::Patch;

/// Registers 0 to 8 hold the cell at that bit of a patch. A diagram of nine inputs has at most 141 selections.
type Register = u8;
const DEAD: Register = 9;
const ALIVE: Register = 10;
const FIRST_FREE: Register = 11;

/// The order in which the cells are asked about decides the diagram's size. The best of these is used.
const ORDERS: [[Register; 9]; 4] = [
    [4, 0, 1, 2, 5, 8, 7, 6, 3],
    [0, 1, 2, 5, 8, 7, 6, 3, 4],
    [4, 1, 3, 5, 7, 0, 2, 6, 8],
    [4, 0, 8, 2, 6, 1, 7, 3, 5],
];

#[derive(Clone, Copy, Debug)]
struct BitSelect {
    to: Register,
    by: Register,
    /// If clear, and if set.
    from: [Register; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    selections: Vec<BitSelect>,
    result: Register,
}

impl Program {
    pub(super) fn of(is_alive_next: impl Fn(Patch) -> bool) -> Self {
        let [first, others @ ..] = ORDERS.map(|order| {
            let mut program = Self { selections: Vec::new(), result: DEAD };
            program.result = program.decide(&is_alive_next, &order, 0, &mut FxHashMap::default());
            program
        });
        let shorter = |a: Self, b: Self| if b.selections.len() < a.selections.len() { b } else { a };
        others.into_iter().fold(first, shorter).with_registers_reused()
    }

    /// In loads and stores for each vector.
    pub(super) fn cost(&self) -> usize {
        10 + 4 * self.selections.len()
    }

    /// The register that has the answer when the cells not in `unknown` are as in `known`.
    fn decide(
        &mut self,
        is_alive_next: &impl Fn(Patch) -> bool,
        unknown: &[Register],
        known: Patch,
        made: &mut FxHashMap<(Register, [Register; 2]), Register>,
    ) -> Register {
        let Some((&by, rest)) = unknown.split_first() else { return if is_alive_next(known) { ALIVE } else { DEAD } };
        match [known, known | 1 << by].map(|known| self.decide(is_alive_next, rest, known, made)) {
            [if_clear, if_set] if if_clear == if_set => if_clear,
            [DEAD, ALIVE] => by,
            from => *made.entry((by, from)).or_insert_with(|| {
                let to = FIRST_FREE + self.selections.len() as Register;
                self.selections.push(BitSelect { to, by, from });
                to
            }),
        }
    }

    /// Keeps the registers within the processor's first cache.
    fn with_registers_reused(mut self) -> Self {
        let mut last_reader = [usize::MAX; 256];
        for (index, selection) in self.selections.iter().enumerate() {
            selection.from.iter().for_each(|&from| last_reader[usize::from(from)] = index);
        }
        let mut renamed: [Register; 256] = std::array::from_fn(|register| register as Register);
        let mut free: Vec<Register> = (FIRST_FREE..=Register::MAX).rev().collect();
        for (index, selection) in self.selections.iter_mut().enumerate() {
            for from in &mut selection.from {
                let is_spent = *from >= FIRST_FREE && last_reader[usize::from(*from)] == index;
                *from = renamed[usize::from(*from)];
                free.extend(is_spent.then_some(*from));
            }
            renamed[usize::from(selection.to)] = free.pop().expect("there are more registers than selections");
            selection.to = renamed[usize::from(selection.to)];
        }
        Self { result: renamed[usize::from(self.result)], ..self }
    }
}

#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Window);

type Registers = Box<[Aligned; 256]>;

thread_local! {
    static REGISTERS: Cell<Option<Registers>> = const { Cell::new(None) };
}

#[cold]
fn new_registers() -> Registers {
    let mut registers = vec![Aligned([0; WINDOW_SIDE]); 256];
    registers[usize::from(ALIVE)].0.fill(u64::MAX);
    registers.try_into().unwrap_or_else(|_| unreachable!("the length is right"))
}

impl LiveCells for [Program; 2] {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize) {
        let mut registers = REGISTERS.take().unwrap_or_else(new_registers);
        for index in 0..N {
            let at = index * V::COUNT;
            for (east, row) in [(0, row_below(cells, index)), (3, cells[index]), (6, row_above(cells, index))] {
                row.east_neighbours().store(&mut registers[east].0[at..]);
                row.store(&mut registers[east + 1].0[at..]);
                row.west_neighbours().store(&mut registers[east + 2].0[at..]);
            }
        }
        let program = &self[parity];
        for &BitSelect { to, by, from: [if_clear, if_set] } in &program.selections {
            for index in 0..N {
                let at = index * V::COUNT;
                let by = V::load(&registers[usize::from(by)].0[at..]);
                let if_set = V::load(&registers[usize::from(if_set)].0[at..]);
                let if_clear = V::load(&registers[usize::from(if_clear)].0[at..]);
                by.select(if_set, if_clear).store(&mut registers[usize::from(to)].0[at..]);
            }
        }
        for (index, row) in cells.iter_mut().enumerate() {
            *row = V::load(&registers[usize::from(program.result)].0[index * V::COUNT..]);
        }
        REGISTERS.set(Some(registers));
    }
}
