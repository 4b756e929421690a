//! Jobs that answer a question about a document. Each `memory` is a limit in bytes.

use std::sync::Arc;

use lifescope_analysis::{self as analysis, Activity, Ancestry, Census, Identity, TrackedShip};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::{Point, Rect};
use lifescope_world::document::{
    DocumentCopy, DocumentHistory, PopulationReplay, PopulationSamples, Revision, Selection,
};
use serde::{Deserialize, Serialize};

use super::nearest::{WantedObject, nearest_object};
use super::work::{JobError, ProgressCallback, RunnableJob};

/// Says what the selection is, or else the whole world.
#[derive(Serialize, Deserialize)]
pub struct IdentifyPattern {
    pub copy: DocumentCopy,
    /// The world at its last edit, which tells when it settled or died.
    pub past: Option<Pattern>,
    pub memory: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct IdentifiedPattern {
    pub identity: Identity,
    pub activity: Option<Activity>,
    pub pattern: Pattern,
    pub revision: Revision,
    pub is_of_selection: bool,
}

impl IdentifiedPattern {
    /// What is true of a whole world stays true as it runs. A part may be run into by the rest.
    pub fn holds_at(&self, now: Revision) -> bool {
        now == self.revision || !self.is_of_selection && now.follows_from(self.revision)
    }
}

impl RunnableJob for IdentifyPattern {
    type Output = IdentifiedPattern;

    async fn run(self, _: ProgressCallback<'_>) -> Result<IdentifiedPattern, JobError> {
        let pattern = self.copy.selected_or_all()?;
        let is_of_selection = self.copy.selection.is_some();
        // The past is that of the whole world, and not of a part.
        let identity = match self.past {
            Some(past) if !is_of_selection => analysis::identify_since(past, pattern.clone(), self.memory).await?,
            _ => analysis::identify(pattern.clone(), self.memory).await?,
        };
        let activity = analysis::activity(pattern.clone(), identity.kind, self.memory).await;
        Ok(IdentifiedPattern { identity, activity, pattern, revision: self.copy.revision, is_of_selection })
    }
}

/// Finds the spaceship that is pointed at, or the first of the selection or the world, or else a large one that was
/// identified.
#[derive(Serialize, Deserialize)]
pub struct FindShip {
    pub copy: DocumentCopy,
    pub pointed_at: Option<Point>,
    pub verdict: Option<Arc<IdentifiedPattern>>,
    pub memory: usize,
}

impl RunnableJob for FindShip {
    type Output = TrackedShip;

    async fn run(self, _: ProgressCallback<'_>) -> Result<TrackedShip, JobError> {
        let Self { copy, pointed_at, verdict, memory } = self;
        let first_cell = copy.selected_or_all()?.states().next().map(|(cell, _)| cell);
        for cell in [pointed_at, first_cell].into_iter().flatten() {
            if let Some(ship) = TrackedShip::at(&copy.pattern, cell, memory).await {
                return Ok(ship);
            }
        }
        if let Some(verdict) = verdict.filter(|verdict| copy.revision.follows_from(verdict.revision)) {
            let in_the_world = Pattern { rule: copy.pattern.rule.clone(), ..verdict.pattern.clone() };
            if let Some(ship) = TrackedShip::of(in_the_world, verdict.identity.kind, memory).await {
                return Ok(ship);
            }
        }
        Err(JobError::new("there is no spaceship to follow; point at one or select it"))
    }
}

/// Counts the objects of the selection, or else of the whole world.
#[derive(Serialize, Deserialize)]
pub struct TakeCensus {
    pub copy: DocumentCopy,
    pub memory: usize,
}

impl RunnableJob for TakeCensus {
    type Output = Census;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Census, JobError> {
        Ok(analysis::census(self.copy.selected_or_all()?, self.memory).await?)
    }
}

/// Finds a generation by which a pattern has settled.
#[derive(Serialize, Deserialize)]
pub struct FindSettlingTime {
    pub pattern: Pattern,
    pub memory: usize,
}

impl RunnableJob for FindSettlingTime {
    type Output = u128;

    async fn run(self, _: ProgressCallback<'_>) -> Result<u128, JobError> {
        let (end, ending) = analysis::run_until_settled(self.pattern, self.memory).await?;
        match ending.message_if_unsettled(end.generation) {
            None => Ok(end.generation),
            Some(trouble) => Err(JobError::new(format!("{trouble}; Count now takes it as it is"))),
        }
    }
}

/// Finds where the object at a cell came from.
#[derive(Serialize, Deserialize)]
pub struct TraceAncestry {
    pub history: DocumentHistory,
    /// The object is the one that is nearest to the middle of this, and has a cell in any selection.
    pub area: Rect,
    pub selection: Option<Selection>,
    pub memory: usize,
}

impl RunnableJob for TraceAncestry {
    type Output = Ancestry;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Ancestry, JobError> {
        let present = self.history.present.pattern(PatternDescription::default());
        let edits = self.history.edits.iter().filter(|edit| edit.generation <= present.generation);
        let edits = Vec::from_iter(edits.map(|edit| edit.pattern(PatternDescription::default())));
        let is_selected = |cell| self.selection.as_ref().is_none_or(|selection| selection.contains(cell));
        let found = match nearest_object(&present, self.area, is_selected, WantedObject::Any).await? {
            Some((cell, _)) => analysis::ancestry(&edits, &present, cell, self.memory).await?,
            None => None,
        };
        found.ok_or(JobError::new("there is no still life, oscillator or spaceship there; point at one or select it"))
    }
}

impl RunnableJob for PopulationReplay {
    type Output = PopulationSamples;

    async fn run(self, _: ProgressCallback<'_>) -> Result<PopulationSamples, JobError> {
        Ok(self.sample_populations().await)
    }
}
