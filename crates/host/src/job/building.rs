//! Jobs for a pattern in hand, or a selection that is being moved. Each `memory` is a limit in bytes.

use std::sync::Arc;

use lifescope_analysis::{
    Part, PlacementOutcome, UsefulPlacement, fits, predict_outcome, predict_outcome_thoroughly, study_part,
};
use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::notes::Notes;
use lifescope_core::rule::Rule;
use lifescope_puzzle::Puzzle;
use lifescope_world::document::{DocumentCopy, EditError, PasteMode};
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};
use crate::owner::{HeldStamp, StampChange};

/// What is about to be added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PieceToPlace {
    Stamp { stamp: HeldStamp, centre: Point, mode: PasteMode },
    Selection { offset: Point },
}

/// The cells that are there and those that are to be added, kept apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorldAndPiece {
    /// Without the piece.
    pub world: Pattern,
    pub piece: Cells,
}

impl PieceToPlace {
    fn apart_from(&self, copy: &DocumentCopy) -> Result<WorldAndPiece, EditError> {
        let (world, piece) = match self {
            Self::Stamp { stamp, centre, mode } => {
                copy.beside_stamp(&stamp.stamp(&copy.pattern.rule)?, *centre, *mode)?
            }
            Self::Selection { offset } => copy.beside_selection(*offset)?,
        };
        Ok(WorldAndPiece { world, piece })
    }
}

/// Quickly predicts what will come of adding a piece.
#[derive(Serialize, Deserialize)]
pub struct PredictPlacement {
    pub copy: DocumentCopy,
    pub piece: PieceToPlace,
    pub memory: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlacementPrediction {
    /// The piece adds no cell, or the world has none.
    NothingToMeet,
    Seen {
        sides: Box<WorldAndPiece>,
        outcome: Box<PlacementOutcome>,
    },
    Impossible(JobError),
}

impl RunnableJob for PredictPlacement {
    type Output = PlacementPrediction;

    async fn run(self, _: ProgressCallback<'_>) -> Result<PlacementPrediction, JobError> {
        let predict = async {
            let sides = self.piece.apart_from(&self.copy)?;
            if sides.piece.is_empty() || sides.world.cells.is_empty() {
                return Ok(PlacementPrediction::NothingToMeet);
            }
            let outcome = predict_outcome(sides.world.clone(), sides.piece.clone(), self.memory).await?;
            Ok(PlacementPrediction::Seen { sides: Box::new(sides), outcome: Box::new(outcome) })
        };
        // The cause goes on the piece's card, where a failed job would raise a notice at each move.
        Ok(predict.await.unwrap_or_else(PlacementPrediction::Impossible))
    }
}

/// Runs further ahead, after a prediction that proved nothing.
#[derive(Serialize, Deserialize)]
pub struct RefinePrediction {
    pub sides: WorldAndPiece,
    pub earlier: PlacementOutcome,
    pub memory: usize,
}

impl RunnableJob for RefinePrediction {
    type Output = PlacementOutcome;

    async fn run(self, _: ProgressCallback<'_>) -> Result<PlacementOutcome, JobError> {
        Ok(predict_outcome_thoroughly(self.sides.world, self.sides.piece, self.earlier, self.memory).await)
    }
}

/// Finds the nearby places where a piece has a tidy outcome, such as eating a glider.
#[derive(Serialize, Deserialize)]
pub struct FindUsefulPlacements {
    pub copy: DocumentCopy,
    pub piece: PieceToPlace,
    /// Only places that this puzzle allows are tried.
    pub puzzle: Option<Arc<Puzzle>>,
    pub memory: usize,
}

impl RunnableJob for FindUsefulPlacements {
    type Output = Vec<UsefulPlacement>;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Vec<UsefulPlacement>, JobError> {
        let WorldAndPiece { world, piece } = self.piece.apart_from(&self.copy)?;
        let is_allowed = |cells: &[(Point, u8)]| {
            self.puzzle.as_ref().is_none_or(|puzzle| puzzle.cost(&cells.iter().copied().collect()).is_ok())
        };
        Ok(fits(world, piece, &is_allowed, self.memory).await?)
    }
}

/// Finds the ways in and out of a pattern in hand, as they lie when it is aimed at the origin.
#[derive(Serialize, Deserialize)]
pub struct StudyStamp {
    pub held: HeldStamp,
    pub rule: Rule,
    /// An earlier answer, which saves the search if this is the same part.
    pub known: Option<Part>,
}

impl RunnableJob for StudyStamp {
    type Output = Option<Part>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Option<Part>, JobError> {
        let Self { held, rule, known } = self;
        // Turning a vast pattern would take long, and it is no part.
        if held.pattern.cells.population() > Part::MOST_CELLS.into() {
            return Ok(None);
        }
        // Nobody asked for this, so a stamp that cannot be made raises no notice here.
        let cells = held.stamp(&rule).ok().and_then(|stamp| stamp.brush(&rule, Point::default()).ok());
        let Some(cells) = cells else { return Ok(None) };
        Ok(study_part(Pattern { cells, rule, ..Pattern::default() }, known.as_ref()).await)
    }
}

/// Gives what is selected as a pattern.
#[derive(Serialize, Deserialize)]
pub struct CopySelection {
    pub copy: DocumentCopy,
}

impl RunnableJob for CopySelection {
    type Output = Pattern;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Pattern, JobError> {
        if self.copy.selection.is_none() {
            return Err(EditError::NothingSelected.into());
        }
        Ok(self.copy.selected_or_all()?)
    }
}

/// Gives a pattern in hand as it is shown over a world of this rule.
#[derive(Serialize, Deserialize)]
pub struct StampAsPattern {
    pub held: HeldStamp,
    pub rule: Rule,
}

impl RunnableJob for StampAsPattern {
    type Output = Pattern;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Pattern, JobError> {
        let Self { held, rule } = self;
        let mut pattern = Pattern::clone(&held.pattern);
        if held.changes.is_empty() {
            return Ok(pattern);
        }
        // Once it has been advanced, its states are those of the world's rule.
        if held.changes.contains(&StampChange::Advance) {
            pattern.rule = rule.with_edges(pattern.rule.edges());
        }
        let stamp = held.stamp(&rule)?;
        pattern.cells = stamp.brush(&pattern.rule, Point::default())?;
        // Only its annotations have been turned with it.
        let annotations = stamp.annotations(&pattern.rule, Point::default());
        if !pattern.description.notes.is_empty() {
            pattern.description.notes =
                Notes { generation: pattern.generation, annotations, ..Notes::default() }.into();
        }
        Ok(pattern)
    }
}
