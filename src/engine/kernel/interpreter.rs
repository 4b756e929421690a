//! Runs a circuit where it cannot be compiled, as in the browser.
//!
//! Each gate runs over the whole window before the next begins, so the cost of interpreting is shared by 4,096 cells.

use std::cell::Cell;

use super::automaton::Generation;
use super::lanes::Lanes;
use crate::engine::circuit::gate::{Formula, Operation};
use crate::engine::circuit::{Circuit, Gate, Side};
use crate::engine::tile::WINDOW_SIDE;

/// The words in a vector.
const LANES: usize = 2;
/// A register is a window with a spare vector at each end, so the rows above and below are the same words, one vector off.
const REGISTER: usize = WINDOW_SIDE + 2 * LANES;
/// Where a window starts among the words. A diagram of nine cells has 141 gates at the most, and these are 240 registers.
type Place = usize;
const PLACES: usize = 1 << 14;

#[repr(align(64))]
struct Words([u64; PLACES + REGISTER]);

impl Words {
    #[inline(always)]
    fn get<V: Lanes>(&self, place: Place, index: usize) -> V {
        V::load(&self.0[place % PLACES + index * LANES..])
    }

    #[inline(always)]
    fn set<V: Lanes>(&mut self, place: Place, index: usize, vector: V) {
        vector.store(&mut self.0[place % PLACES + index * LANES..]);
    }
}

thread_local! {
    static WORDS: Cell<Option<Box<Words>>> = const { Cell::new(None) };
}

#[derive(Debug)]
pub(super) struct Program {
    /// Each gate with places for its inputs, and its own place.
    steps: Vec<(Gate, Place)>,
    outputs: Vec<Place>,
}

impl Program {
    /// Registers are used again, which keeps them within the processor's first cache.
    pub(super) fn new(Circuit { gates, outputs }: &Circuit) -> Self {
        let holder = |number: usize| match gates[number] {
            Gate::Neighbour(Side::Above | Side::Below, source) => source,
            _ => number,
        };
        let mut last_reader = vec![0; gates.len()];
        for (number, gate) in gates.iter().enumerate() {
            gate.inputs().iter().for_each(|&input| last_reader[holder(input)] = number);
        }
        outputs.iter().for_each(|&output| last_reader[holder(output)] = 0);
        // The first register stays 0.
        let mut free = Vec::from_iter((1..PLACES / REGISTER).rev().map(|register| register * REGISTER + LANES));
        let (mut places, mut steps) = (vec![LANES], Vec::new());
        for (number, &gate) in gates.iter().enumerate().skip(1) {
            places.push(match gate {
                Gate::Neighbour(Side::Above, source) => places[source] - LANES,
                Gate::Neighbour(Side::Below, source) => places[source] + LANES,
                _ => free.pop().expect("no circuit needs so many at once"),
            });
            steps.push((gate.with_inputs(|input| places[input]), places[number]));
            for source in gate.inputs().iter().map(|&input| holder(input)) {
                if last_reader[source] == number {
                    last_reader[source] = 0;
                    free.push(places[source]);
                }
            }
        }
        Self { steps, outputs: outputs.iter().map(|&output| places[output]).collect() }
    }
}

impl Generation for Program {
    #[inline(never)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [[V; N]]) {
        const { assert!(V::COUNT == LANES) };
        let mut words = WORDS.take().unwrap_or_else(no_words);
        for &(gate, to) in &self.steps {
            match gate {
                Gate::Zero => {}
                Gate::Plane(plane) => fill(&mut words, to, |_, index| cells[plane][index]),
                Gate::Neighbour(Side::West, from) => {
                    fill(&mut words, to, |words, index| words.get::<V>(from, index).west_neighbours());
                }
                Gate::Neighbour(Side::East, from) => {
                    fill(&mut words, to, |words, index| words.get::<V>(from, index).east_neighbours());
                }
                Gate::Neighbour(Side::Above, from) => words.set(to, 0, words.get::<V>(from, N - 1).earlier_lanes()),
                Gate::Neighbour(Side::Below, from) => words.set(to, N - 1, words.get::<V>(from, 0).later_lanes()),
                Gate::Logic(table, inputs) => logic_of::<V>(table)(&mut words, to, inputs),
            }
        }
        for (plane, &output) in cells.iter_mut().zip(&self.outputs) {
            plane.iter_mut().enumerate().for_each(|(index, vector)| *vector = words.get(output, index));
        }
        WORDS.set(Some(words));
    }
}

#[cold]
fn no_words() -> Box<Words> {
    Box::new(Words([0; _]))
}

/// Four vectors a turn, since the site is built for size and its loops are not unrolled.
#[inline(always)]
fn fill<V: Lanes>(words: &mut Words, to: Place, vector: impl Fn(&Words, usize) -> V) {
    for first in (0..WINDOW_SIDE / LANES / 4).map(|turn| 4 * turn) {
        words.set(to, first, vector(words, first));
        words.set(to, first + 1, vector(words, first + 1));
        words.set(to, first + 2, vector(words, first + 2));
        words.set(to, first + 3, vector(words, first + 3));
    }
}

type Logic = fn(&mut Words, Place, [Place; 3]);

/// There is a function for each table.
#[inline(always)]
fn logic_of<V: Lanes>(table: u8) -> Logic {
    macro_rules! functions {
        ($($high:literal)*) => { [$(functions!($high: 0 2 4 6 8 10 12 14)),*] };
        ($high:literal: $($low:literal)*) => { [$(logic::<V, { $high << 4 | $low }> as Logic),*] };
    }
    let all = &const { functions!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    all.as_flattened()[usize::from(table / 2)]
}

fn logic<V: Lanes, const TABLE: u8>(words: &mut Words, to: Place, [a, b, c]: [Place; 3]) {
    fill(
        words,
        to,
        #[inline(always)]
        |words, index| {
            let Formula { steps, len } = const { Formula::of(TABLE) };
            let mut operands = [words.get::<V>(a, index); 7];
            (operands[1], operands[2]) = (words.get(b, index), words.get(c, index));
            operands[3] = operate(steps[0], &operands);
            operands[4] = operate(steps[1], &operands);
            operands[5] = operate(steps[2], &operands);
            operands[6] = operate(steps[3], &operands);
            operands[2 + len]
        },
    );
}

#[inline(always)]
fn operate<V: Lanes>((operation, first, second): (Operation, usize, usize), operands: &[V; 7]) -> V {
    let (first, second) = (operands[first], operands[second]);
    match operation {
        Operation::And => first.and(second),
        Operation::Or => first.or(second),
        Operation::Xor => first.xor(second),
        Operation::Without => first.without(second),
    }
}
