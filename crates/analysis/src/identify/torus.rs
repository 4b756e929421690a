//! The true period and speed of what travels round a torus.

use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::task::YieldTimer;

use crate::common::cycle::PeriodAndShift;
use crate::common::input::count;
use crate::common::runner::EngineRunner;
use crate::common::seams::fold;

/// A return was seen, but not perhaps the first: while cells lie across a join, their bounds hide their shape. And the
/// shift that was seen is true only up to whole laps.
pub(crate) async fn shortest_cycle(
    pattern: &Pattern,
    seen: PeriodAndShift,
    runner: &mut EngineRunner,
) -> Option<PeriodAndShift> {
    let edges = pattern.rule.edges();
    let cells = runner.list(&pattern.cells).await?;
    let mut pace = YieldTimer::default();
    let (width, height) = edges.sides();
    let alternates = pattern.rule.alternates();
    for period in
        (1..=seen.period).filter(|&period| seen.period.is_multiple_of(period) && !(alternates && period % 2 == 1))
    {
        let later = runner.later(&pattern.cells, pattern.generation, period).await.ok()?;
        let repeats = seen.period / period;
        let [across, down] = [(seen.shift.x, width), (seen.shift.y, height)]
            .map(|(all, side)| steps(all, repeats, period * pattern.rule.range() as u32, side));
        let mut shifts: Vec<Point> = across.iter().flat_map(|&x| down.iter().map(move |&y| Point::new(x, y))).collect();
        shifts.retain(|&shift| pattern.rule.is_alike_after(shift));
        shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        for shift in shifts.into_iter().filter(|_| count(&later) == cells.len()) {
            let is_there = |&&(cell, state): &&(Point, u8)| {
                fold(edges, cell + shift).is_some_and(|cell| later.state(cell) == state)
            };
            let matched = cells.iter().take_while(is_there).count();
            if matched == cells.len() {
                return Some(PeriodAndShift { period, shift });
            }
            pace.spend(100 + 100 * matched).await;
        }
    }
    None
}

/// The steps that, repeated, come to `all` on a side that wraps, or is 0 and endless. None is past `furthest`.
fn steps(all: i128, repeats: u32, furthest: u32, side: u32) -> Vec<i128> {
    let repeats = i128::from(repeats);
    let side = i128::from(side);
    let longest = if side == 0 { furthest.into() } else { (side / 2).min(furthest.into()) };
    let comes_to_all = |step: &i128| (step * repeats - all).checked_rem(side).unwrap_or(step * repeats - all) == 0;
    (-longest..=longest).filter(comes_to_all).collect()
}
