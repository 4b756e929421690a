//! Lowers a count of the live cells around a cell to gates.

use super::optimiser::{GateCosts, InputCases, optimise};
use super::wiring::{CircuitBuilder, ShiftDirection, Wire};
use crate::engine::tile::HALO;
use crate::rule::{Parities, Rule, SumRule};

/// A decision on a larger count is a small part of its circuit, and slow to optimise.
const LARGEST_COUNT_TO_OPTIMISE: u32 = 31;

/// A number's bits, from the lowest.
type Count = Vec<Wire>;

/// Whether each cell counts once or not at all, and lies within a tile's halo.
pub(crate) fn can_lower(rule: &Rule, sums: &dyn SumRule) -> bool {
    let [across, down] = sums.reach();
    if across > if sums.is_triangular() { 2 } else { HALO as i32 } {
        return false;
    }
    let is_in_reach = |y: i32| y.abs() <= 1 || !sums.is_triangular();
    let is_plain = |x: i32, y: i32| sums.weight(x, y) == 0 || sums.weight(x, y) == 1 && is_in_reach(y);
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
    let [_, down] = rule.reach();
    let rows = Vec::from_iter((-down..=down).map(|y| counted_columns(rule, y)));
    let parts = if rule.is_triangular() {
        counts_among_triangles(wiring, alive, rule, corner)
    } else {
        counts_of_rows(wiring, alive, &rows)
    };
    let most = rows.iter().map(Vec::len).sum::<usize>() as u32;
    let total = added_up(wiring, &parts, most);

    let ranges = rule.stored_ranges(corner.is_odd_generation);
    let lives = |case: usize| ranges[case % 2].iter().any(|range| range.contains(&(case as i32 / 2)));
    let wires = [&[alive], &total[..]].concat();
    let decided = wiring.decide(&wires, |case| Wire::ZERO.inverted_if(lives(case)));
    if most > LARGEST_COUNT_TO_OPTIMISE {
        return decided;
    }
    // A bit of the total may be the cell's own wire, or the same as another.
    let is_possible = |case: &u32| {
        let value = |bit: usize| (case >> bit & 1 == 1) != wires[bit].is_inverted;
        (0..wires.len())
            .all(|bit| (0..bit).all(|other| wires[bit].gate != wires[other].gate || value(bit) == value(other)))
    };
    let values = Vec::from_iter((0..2 * (most + 1)).filter(is_possible));
    optimise(wiring, &InputCases { wires: &wires, values: &values }, &[decided], costs)[0]
}

/// The nearest come first, so that rows which differ only at their ends share adders.
fn counted_columns(rule: &dyn SumRule, y: i32) -> Vec<i32> {
    let [across, _] = rule.reach();
    let mut columns = Vec::from_iter((-across..=across).filter(|&x| rule.weight(x, y) == 1));
    columns.sort_by_key(|x| x.abs());
    columns
}

/// `rows` has the columns that count in each, from the top.
fn counts_of_rows(wiring: &mut CircuitBuilder, alive: Wire, mut rows: &[Vec<i32>]) -> Vec<Count> {
    let mut counts = Vec::new();
    let mut y = -(rows.len() as i32 / 2);
    while let Some(columns) = rows.first() {
        let cells = single_cells(wiring, alive, columns);
        let mut count = added_up(wiring, &cells, columns.len() as u32);
        // Three rows that are alike are added up once, wherever they stand.
        let height = if rows.iter().take_while(|&row| row == columns).count() >= 3 { 3 } else { 1 };
        if height == 3 {
            let three = [-1, 0, 1].map(|y| from_row(wiring, &count, y));
            count = added_up(wiring, &three, 3 * columns.len() as u32);
        }
        counts.push(from_row(wiring, &count, y + height / 2));
        rows = &rows[height as usize..];
        y += height;
    }
    counts
}

fn counts_among_triangles(
    wiring: &mut CircuitBuilder,
    alive: Wire,
    rule: &dyn SumRule,
    corner: Parities,
) -> Vec<Count> {
    let [above, level, below] = [-1, 0, 1].map(|y| counted_columns(rule, y));
    let mut counts = counts_by_threes(wiring, alive, &level);
    let on_both_sides = Vec::from_iter(above.iter().copied().filter(|x| below.contains(x)));
    for count in counts_by_threes(wiring, alive, &on_both_sides) {
        counts.extend([-1, 1].map(|y| from_row(wiring, &count, y)));
    }
    // What a triangle that points down has only above it, one that points up has only below.
    let corner_points_up = corner.is_odd_column != corner.is_odd_row;
    for (y, mut columns) in [(-1, above), (1, below)] {
        columns.retain(|x| !on_both_sides.contains(x));
        for count in counts_by_threes(wiring, alive, &columns) {
            let pointing_down = from_row(wiring, &count, y);
            let pointing_up = from_row(wiring, &count, -y);
            let bits = pointing_down.into_iter().zip(pointing_up).map(|(down, up)| {
                wiring.by_place(if corner_points_up { [[up, down], [down, up]] } else { [[down, up], [up, down]] })
            });
            counts.push(bits.collect());
        }
    }
    counts
}

/// Of the cells in some columns of a cell's own row.
fn counts_by_threes(wiring: &mut CircuitBuilder, alive: Wire, columns: &[i32]) -> Vec<Count> {
    let cells = single_cells(wiring, alive, columns);
    cells.chunks(3).map(|some| added_up(wiring, some, some.len() as u32)).collect()
}

/// Each cell in some columns of a cell's own row, as a count of one bit.
fn single_cells(wiring: &mut CircuitBuilder, alive: Wire, columns: &[i32]) -> Vec<Count> {
    let side = |x: i32| if x < 0 { ShiftDirection::West } else { ShiftDirection::East };
    columns.iter().map(|&x| vec![shifted(wiring, alive, side(x), x.abs())]).collect()
}

/// What the cell that is `y` rows down has for a count.
fn from_row(wiring: &mut CircuitBuilder, count: &[Wire], y: i32) -> Count {
    let side = if y < 0 { ShiftDirection::Above } else { ShiftDirection::Below };
    count.iter().map(|&bit| shifted(wiring, bit, side, y.abs())).collect()
}

fn shifted(wiring: &mut CircuitBuilder, wire: Wire, side: ShiftDirection, cells: i32) -> Wire {
    (0..cells).fold(wire, |wire, _| wiring.neighbour(Some(side), wire))
}

/// The total is at most `most`.
fn added_up(wiring: &mut CircuitBuilder, counts: &[Count], most: u32) -> Count {
    let mut total = Count::new();
    let mut carries = Vec::new();
    for place in 0..(u32::BITS - most.leading_zeros()) as usize {
        let mut bits = Vec::from_iter(counts.iter().filter_map(|count| count.get(place).copied()));
        bits.append(&mut carries);
        bits.retain(|&bit| bit != Wire::ZERO);
        while bits.len() > 1 {
            let mut taken = bits.drain(..bits.len().min(3));
            let three = [(); 3].map(|()| taken.next().unwrap_or(Wire::ZERO));
            drop(taken);
            let [low, high] = wiring.add(three);
            bits.push(low);
            carries.push(high);
        }
        total.push(bits.pop().unwrap_or(Wire::ZERO));
    }
    total
}
