//! Steps an area under a wide rule, given the states around it.

use crate::geometry::{Point, Rect};
use crate::rule::{Rule, SurroundedRun, WideRule};

/// An area's states, with all that lie within a rule's reach of it.
pub struct WideWindow<'a> {
    rule: &'a Rule,
    wide: &'a dyn WideRule,
    area: Rect,
    /// Row by row.
    states: Vec<u8>,
}

impl<'a> WideWindow<'a> {
    /// `states` gives those of a larger area, as they are seen from inside.
    pub fn new(rule: &'a Rule, wide: &'a dyn WideRule, area: Rect, states: impl FnOnce(Rect) -> Vec<u8>) -> Self {
        let [across, down] = wide.reach();
        let reach = Point::new(across.into(), down.into());
        let window = Rect::between(area.corner() - reach, area.end() + reach);
        let mut states = states(window);
        let world = rule.edges().area();
        if !rule.edges().wraps() && !world.encloses(window) {
            let inside = |side: i128| (side - window.x).clamp(0, window.width) as usize;
            for (y, row) in (window.y..).zip(states.chunks_exact_mut(window.width as usize)) {
                let end = if (world.y..world.end().y).contains(&y) { inside(world.end().x) } else { 0 };
                row[..inside(world.x)].fill(wide.state_beyond_edges());
                row[end..].fill(wide.state_beyond_edges());
            }
        }
        Self { rule, wide, area, states }
    }

    /// A row of the area, counted from its first.
    pub fn row(&self, row: usize, is_odd_generation: bool) -> SurroundedRun<'_> {
        let reach = self.wide.reach();
        let length = self.area.width as usize;
        let stride = length + 2 * reach[0] as usize;
        let parities =
            self.rule.alignment().parities(self.area.corner() + Point::new(0, row as i128), is_odd_generation);
        SurroundedRun { states: &self.states[row * stride..], stride, reach, length, parities }
    }

    /// The next states of a row of the area. If `only_row` is given, no other changes.
    pub fn step_row(&self, row: usize, is_odd_generation: bool, only_row: Option<i128>, next: &mut [u8]) {
        let run = self.row(row, is_odd_generation);
        if only_row.is_none_or(|y| y == self.area.y + row as i128) {
            self.wide.step(run, next);
        } else {
            next.copy_from_slice(&run.states[run.index_of(0, 0)..][..run.length]);
        }
    }
}

/// The row that a rule which [fills whole rows](WideRule::fills_whole_rows) writes next, in a world of finite width
/// whose cells lie within `bounds`.
///
/// That is the one under the last. But if that comes out empty, no cell shows whether it has been written. So then it is
/// taken that odd rows are written from even generations, as they are when an even row is the first.
pub fn row_to_fill(
    rule: &Rule,
    wide: &dyn WideRule,
    bounds: Rect,
    is_odd_generation: bool,
    states: impl FnOnce(Rect) -> Vec<u8>,
) -> i128 {
    let row = Rect { y: bounds.end().y, height: 1, ..rule.edges().area() };
    let window = WideWindow::new(rule, wide, row, states);
    let mut next = vec![0; row.width as usize];
    window.step_row(0, is_odd_generation, None, &mut next);
    let has_had_its_turn = window.row(0, is_odd_generation).parities.is_odd_row == is_odd_generation;
    row.y + i128::from(has_had_its_turn && next.iter().all(|&state| state == 0))
}
