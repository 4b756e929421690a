//! A list of gates on whole bit planes, and the means to build one.

use std::ops::Not;

use rustc_hash::FxHashMap;

use super::gate::{self, A, B, C, INPUTS, MAJORITY, ODD};

/// A gate's result, or its opposite. Opposites cost nothing, since they go into the tables of the gates that read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wire {
    pub gate: usize,
    pub is_inverted: bool,
}

impl Wire {
    pub(super) const ZERO: Self = Self::of(0);

    pub(super) const fn of(gate: usize) -> Self {
        Self { gate, is_inverted: false }
    }

    pub(super) fn inverted_if(self, is_so: bool) -> Self {
        Self { is_inverted: self.is_inverted != is_so, ..self }
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShiftDirection {
    West,
    East,
    Above,
    Below,
}

/// Each reads only earlier ones, and gives 0 in the even columns of empty space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    /// The first gate.
    Zero,
    /// A bit of each cell's state.
    Plane(usize),
    /// What a gate gives for the cell on that side. A gate is moved at most eight rows, and all one way.
    Neighbour(ShiftDirection, usize),
    /// A truth table and its inputs. Those that it does not use come last, and are 0.
    Logic(u8, [usize; 3]),
    /// 1 in the window's odd columns.
    OddColumns,
    /// What the first gives in the window's even rows, and the second in its odd ones.
    ByRow([usize; 2]),
}

impl Gate {
    pub(crate) fn inputs(&self) -> &[usize] {
        match self {
            Self::Zero | Self::Plane(_) | Self::OddColumns => &[],
            Self::ByRow(inputs) => inputs,
            Self::Neighbour(_, gate) => std::slice::from_ref(gate),
            Self::Logic(_, inputs) => &inputs[..2 + usize::from(inputs[2] != 0)],
        }
    }

    pub(crate) fn with_inputs(self, new: impl Fn(usize) -> usize) -> Self {
        match self {
            Self::Neighbour(side, gate) => Self::Neighbour(side, new(gate)),
            Self::Logic(table, inputs) => Self::Logic(table, inputs.map(new)),
            Self::ByRow(inputs) => Self::ByRow(inputs.map(new)),
            other => other,
        }
    }
}

/// One generation of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Circuit {
    pub gates: Vec<Gate>,
    /// The gate that gives each plane.
    pub outputs: Vec<usize>,
}

/// Makes each distinct gate once, and none that does nothing.
pub(super) struct CircuitBuilder {
    pub gates: Vec<Gate>,
    numbers: FxHashMap<Gate, usize>,
}

impl CircuitBuilder {
    pub(super) fn new() -> Self {
        Self { gates: vec![Gate::Zero], numbers: FxHashMap::default() }
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        Wire::of(*self.numbers.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        }))
    }

    pub(super) fn plane(&mut self, number: usize) -> Wire {
        self.gate(Gate::Plane(number))
    }

    /// `None` is the cell itself.
    pub(super) fn neighbour(&mut self, side: Option<ShiftDirection>, wire: Wire) -> Wire {
        match side {
            Some(side) if wire.gate != 0 => self.gate(Gate::Neighbour(side, wire.gate)).inverted_if(wire.is_inverted),
            _ => wire,
        }
    }

    pub(super) fn logic(&mut self, table: u8, inputs: [Wire; 3]) -> Wire {
        let mut gates = inputs.map(|wire| wire.gate);
        gates.sort_unstable_by_key(|gate| gate.wrapping_sub(1));
        let table_of = |wire: Wire| {
            let place = gates.iter().position(|&gate| gate == wire.gate && gate != 0);
            place.map_or(0, |place| INPUTS[place]) ^ if wire.is_inverted { u8::MAX } else { 0 }
        };
        let table = gate::compose(table, inputs.map(table_of));
        if let Some(unused) = (0..3).find(|&place| gates[place] != 0 && !gate::depends_on(table, place)) {
            gates[unused] = 0;
            return self.logic(table, gates.map(Wire::of));
        }
        let is_inverted = table & 1 == 1;
        let wire = match gates {
            [only, 0, 0] => Wire::of(only),
            _ => self.gate(Gate::Logic(if is_inverted { !table } else { table }, gates)),
        };
        wire.inverted_if(is_inverted)
    }

    pub(super) fn select(&mut self, by: Wire, if_set: Wire, if_clear: Wire) -> Wire {
        self.logic(A & B | !A & C, [by, if_set, if_clear])
    }

    /// Gives each cell the wire for its row and its column, of which the even ones come first. None is inverted.
    pub(super) fn by_place(&mut self, wires: [[Wire; 2]; 2]) -> Wire {
        let odd_columns = self.gate(Gate::OddColumns);
        let [even, odd] = wires.map(|[even, odd]| self.select(odd_columns, odd, even));
        assert!(!even.is_inverted && !odd.is_inverted);
        if even == odd { even } else { self.gate(Gate::ByRow([even.gate, odd.gate])) }
    }

    /// The low and high bits of the sum.
    pub(super) fn add(&mut self, bits: [Wire; 3]) -> [Wire; 2] {
        [self.logic(ODD, bits), self.logic(MAJORITY, bits)]
    }

    pub(super) fn any(&mut self, wires: &[Wire]) -> Wire {
        let Some((&first, rest)) = wires.split_first() else { return Wire::ZERO };
        rest.chunks(2).fold(first, |any, pair| self.logic(A | B | C, [any, pair[0], pair[pair.len() - 1]]))
    }

    pub(super) fn all(&mut self, wires: &[Wire]) -> Wire {
        !self.any(&Vec::from_iter(wires.iter().map(|&wire| !wire)))
    }

    /// A decision diagram, which asks about the last wire first. The bits of a case are the wires' values.
    pub(super) fn decide(&mut self, wires: &[Wire], answer: impl Fn(usize) -> Wire) -> Wire {
        let mut answers = Vec::from_iter((0..1 << wires.len()).map(answer));
        for &wire in wires {
            answers = answers.chunks(2).map(|pair| self.select(wire, pair[1], pair[0])).collect();
        }
        answers[0]
    }

    /// The gates that these wires need, in order, short of those that are `given`.
    pub(super) fn cone(&self, wires: &[Wire], given: &[Wire]) -> Vec<usize> {
        let mut is_needed = vec![false; self.gates.len()];
        let mut cone = Vec::new();
        for wire in wires.iter() {
            is_needed[wire.gate] = true;
        }
        for number in (1..self.gates.len()).rev() {
            if is_needed[number] && given.iter().all(|wire| wire.gate != number) {
                for &input in self.gates[number].inputs().iter() {
                    is_needed[input] = true;
                }
                cone.push(number);
            }
        }
        cone.reverse();
        cone
    }

    /// The outputs must leave empty space empty.
    pub(super) fn finish(&self, outputs: &[Wire]) -> Circuit {
        assert!(outputs.iter().all(|wire| !wire.is_inverted));
        let cone = self.cone(outputs, &[]);
        let new = |old: usize| cone.binary_search(&old).map_or(0, |place| place + 1);
        let gates = cone.iter().map(|&number| self.gates[number].with_inputs(new));
        Circuit {
            gates: [Gate::Zero].into_iter().chain(gates).collect(),
            outputs: outputs.iter().map(|wire| new(wire.gate)).collect(),
        }
    }
}
