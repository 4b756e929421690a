//! Writes a circuit out for each vector of a window in turn. The rows above and below are then just other values.

use rustc_hash::FxHashMap;

use crate::engine::circuit::gate::{self, BinaryOperation, GateFormula};
use crate::engine::circuit::{Circuit, Gate, ShiftDirection};
use crate::engine::tile::WINDOW_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum VectorOperation {
    /// The window's vector with this step's number. These come first.
    Given,
    Zero,
    OddColumns,
    /// By a bit, or else by a lane.
    Shift(ShiftDirection),
    Binary(BinaryOperation),
    Ternary(u8),
    /// Over the window's vector with this number.
    Store(usize),
}

/// Its inputs are the numbers of earlier steps.
pub(super) type VectorInstruction = (VectorOperation, Vec<usize>);

/// Which gates of three inputs a processor has an instruction for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "no one build has processors of all three kinds")]
pub(super) enum TernaryGates {
    None,
    /// Only [`gate::SELECT`].
    Select,
    Any,
}

/// For vectors of 2, 4 or 8 words.
pub(super) fn unroll(circuit: &Circuit, lanes: usize, ternary_gates: TernaryGates) -> Vec<VectorInstruction> {
    let vectors = WINDOW_SIDE / lanes;
    let steps = vec![(VectorOperation::Given, Vec::new()); circuit.outputs.len() * vectors];
    let values = vec![None; circuit.gates.len() * vectors];
    let mut unroller =
        CircuitUnroller { gates: &circuit.gates, vectors, ternary_gates, steps, values, made: FxHashMap::default() };
    for row in 0..vectors {
        for (plane, &output) in circuit.outputs.iter().enumerate() {
            let value = unroller.value(output, row);
            unroller.steps.push((VectorOperation::Store(plane * vectors + row), vec![value]));
        }
    }
    unroller.steps
}

struct CircuitUnroller<'a> {
    gates: &'a [Gate],
    vectors: usize,
    ternary_gates: TernaryGates,
    steps: Vec<VectorInstruction>,
    /// For each gate and vector.
    values: Vec<Option<usize>>,
    made: FxHashMap<VectorInstruction, usize>,
}

impl CircuitUnroller<'_> {
    fn step(&mut self, action: VectorOperation, inputs: &[usize]) -> usize {
        let mut inputs = inputs.to_vec();
        if matches!(action, VectorOperation::Binary(operation) if operation != BinaryOperation::Without) {
            inputs.sort_unstable();
        }
        *self.made.entry((action, inputs)).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }

    fn value(&mut self, number: usize, row: usize) -> usize {
        let last = self.vectors - 1;
        let value = self.values[number * self.vectors + row].unwrap_or_else(|| match self.gates[number] {
            Gate::Zero => self.step(VectorOperation::Zero, &[]),
            Gate::OddColumns => self.step(VectorOperation::OddColumns, &[]),
            // A vector's rows are an even number apart.
            Gate::ByRow(inputs) => self.value(inputs[row % 2], row),
            Gate::Plane(plane) => plane * self.vectors + row,
            Gate::Neighbour(ShiftDirection::Above, source) if row > 0 => self.value(source, row - 1),
            Gate::Neighbour(ShiftDirection::Below, source) if row < last => self.value(source, row + 1),
            Gate::Neighbour(side, source) => {
                let value = self.value(
                    source,
                    if matches!(side, ShiftDirection::West | ShiftDirection::East) { row } else { last - row },
                );
                self.step(VectorOperation::Shift(side), &[value])
            }
            Gate::Logic(table, inputs) => self.logic(table, inputs, row),
        });
        *self.values[number * self.vectors + row].insert(value)
    }

    fn logic(&mut self, table: u8, mut inputs: [usize; 3], row: usize) -> usize {
        // Rows go in pairs, and an adder's first steps are then the same for both.
        let outside = if row.is_multiple_of(2) { ShiftDirection::Above } else { ShiftDirection::Below };
        if [gate::ODD, gate::MAJORITY].contains(&table) {
            inputs.sort_by_key(|&input| matches!(self.gates[input], Gate::Neighbour(side, _) if side == outside));
        }
        let used = Gate::Logic(table, inputs);
        let mut operands = Vec::from_iter(used.inputs().iter().map(|&input| self.value(input, row)));
        let GateFormula { steps, len } = GateFormula::of(table);
        if self.ternary_gates == TernaryGates::Any && len > 1 {
            return self.step(VectorOperation::Ternary(table), &operands);
        }
        operands.resize(3, 0);
        if self.ternary_gates == TernaryGates::Select
            && let Some(value) = self.by_selecting(table, [operands[0], operands[1], operands[2]])
        {
            return value;
        }
        for &(operation, first, second) in &steps[..len] {
            operands.push(self.step(VectorOperation::Binary(operation), &[operands[first], operands[second]]));
        }
        operands[2 + len]
    }

    /// `None` unless the gate is the carry of an adder, or selects between two of its inputs.
    fn by_selecting(&mut self, table: u8, operands: [usize; 3]) -> Option<usize> {
        let select = VectorOperation::Ternary(gate::SELECT);
        if table == gate::MAJORITY {
            let [a, b, c] = operands;
            let differ = self.step(VectorOperation::Binary(BinaryOperation::Xor), &[a, b]);
            return Some(self.step(select, &[differ, c, a]));
        }
        let mut orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter();
        let order =
            orders.find(|order| gate::compose(gate::SELECT, order.map(|input| gate::INPUTS[input])) == table)?;
        Some(self.step(select, &order.map(|input| operands[input])))
    }
}
