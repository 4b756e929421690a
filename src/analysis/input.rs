//! Brings a pattern into the form that analysis works on.

use super::AnalysisError;
use crate::engine::Cells;
use crate::format::Pattern;
use crate::geometry::Point;
use crate::rule::{Rule, States};
use crate::task::Pace;

/// History's state that kills its neighbours.
pub(super) const WALL: u8 = 6;

/// The rule that the live cells follow, as long as there are no walls.
pub(super) fn two_state_rule(rule: &Rule) -> Result<Rule, AnalysisError> {
    match rule.states() {
        States::Two | States::History => Ok(rule.with_two_states()),
        states => Err(AnalysisError::ManyStates(states.count())),
    }
}

/// The live cells that are inside the edges, under a rule of two states.
pub(super) fn two_state_pattern(pattern: Pattern) -> Result<Pattern, AnalysisError> {
    let (rule, states) = (two_state_rule(&pattern.rule)?, pattern.rule.states());
    if states == States::History && !pattern.cells.with_states(1, |state| (state == WALL).into()).is_empty() {
        return Err(AnalysisError::Walls);
    }
    let mut pattern = Pattern { cells: pattern.cells.converted(states, States::Two), rule, ..pattern };
    pattern.crop_to_edges()?;
    Ok(pattern)
}

pub(super) fn count(cells: &Cells) -> usize {
    cells.population().to_f64() as usize
}

pub(super) async fn list(cells: &Cells, limit: usize) -> Result<Vec<Point>, AnalysisError> {
    if count(cells) > limit {
        return Err(AnalysisError::TooManyCells { cells: cells.population(), limit });
    }
    let (mut points, mut pace) = (Vec::with_capacity(count(cells)), Pace::default());
    for (point, _) in cells.states() {
        points.push(point);
        pace.spend(50).await;
    }
    Ok(points)
}
