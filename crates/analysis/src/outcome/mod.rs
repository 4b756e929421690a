//! What comes of adding a piece to a world, and where nearby it does a job.
//!
//! The world, the piece and the two together are each run on the engine. Whatever the first two have and the third
//! lacks is lost, and whatever only the third has is left behind. A first look is quick and claims nothing of
//! later generations. Further looks go on until the outcome is proved.

mod effect;
mod experiment;
mod fit;
mod passage;
mod proof;
mod recovery;
mod snap;
mod traffic;
mod turning;

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::rule::Repetition;

use self::effect::OutcomeCertainty;
pub use self::effect::{PlacementEffect, PlacementOutcome};
use self::experiment::PlacementExperiment;
pub use self::fit::{UsefulPlacement, fits};
pub use self::proof::predict_outcome_thoroughly;
pub use self::turning::{Onward, Turning};
use super::AnalysisError;
use crate::common::input::plain_pattern;
use crate::common::list_stepper::ListStepper;

/// The generations to look ahead: the first for which the neighbourhood is not too crowded.
const HORIZONS: [u32; 3] = [512, 128, 32];

/// The first look. `piece` is in its place, and in the states of the world's rule.
pub async fn predict_outcome(world: Pattern, piece: Cells, memory: usize) -> Result<PlacementOutcome, AnalysisError> {
    let (world, piece) = plain(world, piece)?;
    for horizon in HORIZONS {
        let outcome = async { PlacementExperiment::new(&world, &piece, horizon, memory).await?.outcome(&piece).await };
        if let Ok(outcome) = outcome.await {
            // What is too crowded for the longest horizon is too crowded for any look further.
            let certainty = if horizon == HORIZONS[0] {
                OutcomeCertainty::Open { further_looks: 0 }
            } else {
                OutcomeCertainty::Unproved
            };
            return Ok(PlacementOutcome { certainty, ..outcome });
        }
    }
    Err(AnalysisError::Crowded)
}

fn plain(world: Pattern, piece: Cells) -> Result<(Pattern, Cells), AnalysisError> {
    let piece = plain_pattern(Pattern { cells: piece, rule: world.rule.clone(), ..Pattern::default() })?.cells;
    let world = plain_pattern(world)?;
    if ListStepper::new(&world.rule, 0).largest_object == 0 {
        return Err(AnalysisError::NoObjects);
    }
    if world.rule.repetition() != Repetition::EveryCell {
        return Err(AnalysisError::PlaceMatters);
    }
    Ok((world, piece))
}
