//! Finds whether a pattern repeats.

use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::{LimitError, Pacing, Universe};
use lifescope_core::geometry::Point;
use lifescope_core::rule::Edges;
use lifescope_core::task::YieldTimer;

use super::ImageRequest;

/// The search gives up once the world's sizes at each generation add up to this, so that a huge soup is soon let go.
const MOST_BYTES_STEPPED: u64 = 16 << 30;

#[derive(Clone, Copy)]
pub(super) struct LoopPeriod {
    pub period: u32,
    /// How far the pattern moves in a period.
    pub shift: Point,
}

impl LoopPeriod {
    /// A world that leaves no room for the search counts as one that does not repeat.
    pub(super) async fn of(
        request: &ImageRequest,
        longest: u32,
        pace: &mut YieldTimer,
    ) -> Result<Option<Self>, LimitError> {
        match Self::search(request, longest, pace).await {
            Err(LimitError::TooLarge) => Ok(None),
            result => result,
        }
    }

    async fn search(request: &ImageRequest, longest: u32, pace: &mut YieldTimer) -> Result<Option<Self>, LimitError> {
        let pattern = &request.pattern;
        let Some(start) = pattern.cells.bounds() else { return Ok(None) };
        // The moved copy that the world is compared with takes about as much as the pattern.
        let mut universe = request.universe(pattern.cells.forest().bytes())?;
        let population = pattern.cells.population();
        let mut bytes_stepped = 0;
        for period in 1..=longest {
            advance_to(&mut universe, pattern.generation.saturating_add(period.into()), pace).await?;
            bytes_stepped += universe.bytes() as u64;
            let Some(bounds) = universe.bounds().filter(|_| bytes_stepped < MOST_BYTES_STEPPED) else { break };
            let shift = bounds.corner() - start.corner();
            // A ship in a world with edges will meet one, and some rules act otherwise on odd generations.
            let can_go_on = (shift == Point::default() || pattern.rule.edges() == Edges::NONE)
                && (period.is_multiple_of(2) || !pattern.rule.alternates());
            let is_likely = can_go_on
                && pattern.rule.is_alike_after(shift)
                && bounds == start.moved(shift)
                && universe.population() == population;
            if is_likely && universe.cells_sharing_memos() == pattern.cells.moved(shift)? {
                return Ok(Some(Self { period, shift }));
            }
        }
        Ok(None)
    }
}

/// In slices, if it is slow.
pub(super) async fn advance_to(universe: &mut Universe, goal: u128, pace: &mut YieldTimer) -> Result<(), LimitError> {
    while universe.generation() < goal {
        let began = Instant::now();
        universe.advance_until(goal - universe.generation(), Some(began + Duration::from_millis(2)), Pacing::Jump)?;
        pace.spend(began.elapsed().as_nanos().try_into().unwrap_or(usize::MAX)).await;
    }
    Ok(())
}
