//! Lowers a count of the live cells among 5 x 3, which is all that a triangle can see, to gates.

use super::optimiser::{GateCosts, InputCases, optimise};
use super::wiring::{CircuitBuilder, ShiftDirection, Wire};
use crate::rule::{Parities, Rule, SumRule};

/// The nearest come first, so that rows which differ only at their ends share an adder.
const COLUMNS: [i32; 5] = [0, -1, 1, -2, 2];

/// Bits to be added up, by their worth: 1, 2, 4 and 8.
type Addends = [Vec<Wire>; 4];

pub(crate) fn can_lower(rule: &Rule, sums: &dyn SumRule) -> bool {
    let [across, down] = sums.reach();
    if across > 2 || down > 2 {
        return false;
    }
    let is_plain = |x: i32, y: i32| sums.weight(x, y) == 0 || sums.weight(x, y) == 1 && y.abs() <= 1;
    let (width, height) = rule.edges().sides();
    // A window runs copies of the far side along, and across an odd torus those would point the wrong way.
    let has_odd_join = rule.edges().wraps() && (width | height) % 2 == 1;
    (-down..=down).all(|y| (-across..=across).all(|x| is_plain(x, y)))
        && (0..=rule.states().last()).all(|state| sums.state_weight(state) == i32::from(state == 1))
        && !(sums.is_triangular() && has_odd_join)
}

/// `alive` gives the cells that count.
pub(super) fn lower(
    wiring: &mut CircuitBuilder,
    alive: Wire,
    rule: &dyn SumRule,
    corner: Parities,
    costs: GateCosts,
) -> Wire {
    let counts = |x: i32, y: i32| x.abs() <= rule.reach()[0] && rule.weight(x, y) == 1;
    let mut addends = Addends::default();
    let mut add = |bits: [Wire; 2]| {
        for (addends, bit) in addends.iter_mut().zip(bits) {
            addends.extend((bit != Wire::ZERO).then_some(bit));
        }
    };
    for sum in row_sums(wiring, alive, &|x| counts(x, 0)) {
        add(sum);
    }
    for sum in row_sums(wiring, alive, &|x| counts(x, -1) && counts(x, 1)) {
        for side in [ShiftDirection::Above, ShiftDirection::Below] {
            add(sum.map(|bit| wiring.neighbour(Some(side), bit)));
        }
    }
    // What a triangle that points down has only above it, one that points up has only below.
    let corner_points_up = corner.is_odd_column != corner.is_odd_row;
    for (y, side, opposite) in
        [(-1, ShiftDirection::Above, ShiftDirection::Below), (1, ShiftDirection::Below, ShiftDirection::Above)]
    {
        for sum in row_sums(wiring, alive, &|x| counts(x, y) && !counts(x, -y)) {
            add(sum.map(|bit| {
                let down = wiring.neighbour(Some(side), bit);
                let up = if rule.is_triangular() { wiring.neighbour(Some(opposite), bit) } else { down };
                wiring.by_place(if corner_points_up { [[up, down], [down, up]] } else { [[down, up], [up, down]] })
            }));
        }
    }
    let total = added_up(wiring, addends);

    let ranges = rule.stored_ranges(corner.is_odd_generation);
    let lives = |case: usize| ranges[case % 2].iter().any(|range| range.contains(&(case as i32 / 2)));
    let wires = [&[alive], &total[..]].concat();
    let decided = wiring.decide(&wires, |case| Wire::ZERO.inverted_if(lives(case)));
    let most = (-1..=1).flat_map(|y| COLUMNS.map(|x| u32::from(counts(x, y)))).sum::<u32>();
    // A bit of the total may be the cell's own wire, or the same as another.
    let is_possible = |case: &u32| {
        let value = |bit: usize| (case >> bit & 1 == 1) != wires[bit].is_inverted;
        (0..wires.len())
            .all(|bit| (0..bit).all(|other| wires[bit].gate != wires[other].gate || value(bit) == value(other)))
    };
    let values = Vec::from_iter((0..2 * (most + 1)).filter(is_possible));
    optimise(wiring, &InputCases { wires: &wires, values: &values }, &[decided], costs)[0]
}

/// The low and high bits of the sums, three at a time, of the cells in some columns of a cell's own row.
fn row_sums(wiring: &mut CircuitBuilder, alive: Wire, is_counted: &dyn Fn(i32) -> bool) -> Vec<[Wire; 2]> {
    let mut cells = Vec::new();
    for x in COLUMNS.into_iter().filter(|&x| is_counted(x)) {
        let side = if x < 0 { ShiftDirection::West } else { ShiftDirection::East };
        cells.push((0..x.abs()).fold(alive, |cell, _| wiring.neighbour(Some(side), cell)));
    }
    cells.chunks(3).map(|some| wiring.add([0, 1, 2].map(|at| some.get(at).copied().unwrap_or(Wire::ZERO)))).collect()
}

/// The total's bits, from the lowest. It is below 16.
fn added_up(wiring: &mut CircuitBuilder, addends: Addends) -> [Wire; 4] {
    let mut carries = Vec::new();
    addends.map(|mut bits| {
        bits.append(&mut carries);
        while bits.len() > 1 {
            let mut taken = bits.drain(..bits.len().min(3));
            let three = [(); 3].map(|()| taken.next().unwrap_or(Wire::ZERO));
            drop(taken);
            let [low, high] = wiring.add(three);
            bits.push(low);
            carries.push(high);
        }
        bits.pop().unwrap_or(Wire::ZERO)
    })
}
