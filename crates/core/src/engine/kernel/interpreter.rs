//! Runs a circuit where it cannot be compiled.
//!
//! Each gate runs over the whole window before the next begins, so the cost of interpreting is shared by 4,096 cells.

use std::cell::Cell;

use super::automaton::CircuitStep;
use super::lanes::SimdVector;
use crate::engine::circuit::gate::{BinaryOperation, GateFormula, MAJORITY, ODD};
use crate::engine::circuit::{Circuit, Gate, ShiftDirection};
use crate::engine::tile::{HALO, ODD_COLUMNS, WINDOW_SIDE};

/// Of a window, at two words each.
const VECTORS: usize = WINDOW_SIDE / 2;
/// A register is a window with spare vectors at each end, so the rows above and below are the same, one vector off.
const REGISTER: usize = VECTORS + 2 * HALO;
/// A decision diagram of nine cells has at most 141 gates.
const REGISTERS: usize = 240;

/// The vector that a window starts at.
type RegisterOffset = usize;

#[derive(Clone, Default)]
#[repr(align(16))]
struct VectorSlot(Cell<[u64; 2]>);

impl VectorSlot {
    #[inline(always)]
    fn get<V: SimdVector>(&self) -> V {
        V::load(&self.0.get())
    }

    #[inline(always)]
    fn set<V: SimdVector>(&self, value: V) {
        let mut words = [0; 2];
        value.store(&mut words);
        self.0.set(words);
    }
}

type WindowRegister = [VectorSlot; VECTORS];

thread_local! {
    static MEMORY: Vec<VectorSlot> = vec![VectorSlot::default(); REGISTERS * REGISTER];
}

/// Four vectors a turn, since the site is built for size and its loops are not unrolled.
macro_rules! for_each_vector {
    (|$index:ident| $work:expr) => {
        for turn in 0..VECTORS / 4 {
            for_each_vector!(|$index| $work, turn: 0 1 2 3);
        }
    };
    (|$index:ident| $work:expr, $turn:ident: $($offset:literal)*) => {
        $(let $index = 4 * $turn + $offset; $work;)*
    };
}

#[derive(Debug)]
pub(super) struct InterpretedCircuit {
    /// Each gate with places for its inputs, and its own place.
    steps: Vec<(Gate, RegisterOffset)>,
    outputs: Vec<RegisterOffset>,
}

impl InterpretedCircuit {
    /// Registers are used again, which keeps them within the processor's first cache.
    pub(super) fn new(Circuit { gates, outputs }: &Circuit) -> Self {
        let holder = |mut number: usize| {
            while let Gate::Neighbour(ShiftDirection::Above | ShiftDirection::Below, source) = gates[number] {
                number = source;
            }
            number
        };
        let mut last_reader = vec![0; gates.len()];
        for (number, gate) in gates.iter().enumerate() {
            for &input in gate.inputs().iter() {
                last_reader[holder(input)] = number;
            }
        }
        for &output in outputs.iter() {
            last_reader[holder(output)] = 0;
        }
        // The first register stays 0.
        let mut free = Vec::from_iter((1..REGISTERS).rev().map(|register| register * REGISTER + HALO));
        let mut places = vec![HALO];
        let mut steps = Vec::new();
        for (number, &gate) in gates.iter().enumerate().skip(1) {
            places.push(match gate {
                Gate::Neighbour(ShiftDirection::Above, source) => places[source] - 1,
                Gate::Neighbour(ShiftDirection::Below, source) => places[source] + 1,
                _ => free.pop().expect("no circuit needs so many at once"),
            });
            steps.push((gate.with_inputs(|input| places[input]), places[number]));
            for source in gate.inputs().iter().map(|&input| holder(input)) {
                if source != 0 && last_reader[source] == number {
                    last_reader[source] = 0;
                    free.push(places[source]);
                }
            }
        }
        Self { steps, outputs: outputs.iter().map(|&output| places[output]).collect() }
    }

    fn run<V: SimdVector, const N: usize>(&self, memory: &[VectorSlot], cells: &mut [[V; N]]) {
        let mut steps = &self.steps[..];
        while let [(gate, to), later @ ..] = steps {
            let to = window(memory, *to);
            steps = later;
            match *gate {
                Gate::Zero => {}
                Gate::OddColumns => for_each_vector!(|index| to[index].set(V::splat(ODD_COLUMNS))),
                Gate::ByRow(inputs) => {
                    let inputs = inputs.map(|input| window(memory, input));
                    for_each_vector!(|index| to[index].set(inputs[index % 2][index].get::<V>()));
                }
                Gate::Plane(plane) => {
                    let plane = &cells[plane];
                    for_each_vector!(|index| to[index].set(plane[index]));
                }
                Gate::Neighbour(side, from) => match (side, window(memory, from)) {
                    (ShiftDirection::West, from) => {
                        for_each_vector!(|at| to[at].set(from[at].get::<V>().west_neighbours()))
                    }
                    (ShiftDirection::East, from) => {
                        for_each_vector!(|at| to[at].set(from[at].get::<V>().east_neighbours()))
                    }
                    (ShiftDirection::Above, from) => to[0].set(from[N - 1].get::<V>().earlier_lanes()),
                    (ShiftDirection::Below, from) => to[N - 1].set(from[0].get::<V>().later_lanes()),
                },
                Gate::Logic(table, inputs @ [a, b, c]) => {
                    let (a, b, c) = (window(memory, a), window(memory, b), window(memory, c));
                    match later {
                        [(next, carry), later @ ..] if table == ODD && *next == Gate::Logic(MAJORITY, inputs) => {
                            add::<V>([to, window(memory, *carry)], a, b, c);
                            steps = later;
                        }
                        _ => logic_of::<V>(table)(to, a, b, c),
                    }
                }
            }
        }
        for (plane, &output) in cells.iter_mut().zip(&self.outputs) {
            let output = window(memory, output);
            for_each_vector!(|index| plane[index] = output[index].get());
        }
    }
}

impl CircuitStep for InterpretedCircuit {
    #[inline(never)]
    fn step<V: SimdVector, const N: usize>(&self, cells: &mut [[V; N]]) {
        const { assert!(N == VECTORS) };
        MEMORY.with(|memory| self.run(memory, cells));
    }
}

#[inline(always)]
fn window(memory: &[VectorSlot], place: RegisterOffset) -> &WindowRegister {
    memory[place..].first_chunk().expect("it lies in a register")
}

/// Half of most circuits is adders, whose two gates share their loads.
fn add<V: SimdVector>([low, high]: [&WindowRegister; 2], a: &WindowRegister, b: &WindowRegister, c: &WindowRegister) {
    for_each_vector!(|index| {
        let sum = V::add(a[index].get(), b[index].get(), c[index].get());
        low[index].set(sum.0);
        high[index].set(sum.1);
    });
}

type GateFunction = fn(&WindowRegister, &WindowRegister, &WindowRegister, &WindowRegister);

/// There is a function for each table.
#[inline(always)]
fn logic_of<V: SimdVector>(table: u8) -> GateFunction {
    macro_rules! functions {
        ($($high:literal)*) => { [$(functions!($high: 0 2 4 6 8 10 12 14)),*] };
        ($high:literal: $($low:literal)*) => { [$(logic::<V, { $high << 4 | $low }> as GateFunction),*] };
    }
    let all = &const { functions!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    all.as_flattened()[usize::from(table / 2)]
}

fn logic<V: SimdVector, const TABLE: u8>(
    to: &WindowRegister,
    a: &WindowRegister,
    b: &WindowRegister,
    c: &WindowRegister,
) {
    for_each_vector!(|index| to[index].set(evaluate::<V, TABLE>(a[index].get(), b[index].get(), c[index].get())));
}

#[inline(always)]
fn evaluate<V: SimdVector, const TABLE: u8>(a: V, b: V, c: V) -> V {
    let GateFormula { steps, len } = const { GateFormula::of(TABLE) };
    let mut operands = [a, b, c, a, a, a, a];
    operands[3] = operate(steps[0], &operands);
    operands[4] = operate(steps[1], &operands);
    operands[5] = operate(steps[2], &operands);
    operands[6] = operate(steps[3], &operands);
    operands[2 + len]
}

#[inline(always)]
fn operate<V: SimdVector>((operation, first, second): (BinaryOperation, usize, usize), operands: &[V; 7]) -> V {
    let (first, second) = (operands[first], operands[second]);
    match operation {
        BinaryOperation::And => first.and(second),
        BinaryOperation::Or => first.or(second),
        BinaryOperation::Xor => first.xor(second),
        BinaryOperation::Without => first.without(second),
    }
}
