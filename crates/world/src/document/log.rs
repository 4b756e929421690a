//! The population over a run: at the generations that have been shown, and at others on request.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::{LimitError, Pacing, Population, TimedPaste, Universe};
use lifescope_core::task::YieldTimer;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Document, Snapshot};

const MOST_SAMPLES: usize = 4000;
/// How many samples a replay takes of a long run.
const REPLAYED_SAMPLES: u128 = 1024;
/// A run of up to so many generations gets them all.
const LONGEST_WHOLE_REPLAY: u128 = 3000;
const MOST_JITTER: u128 = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PopulationLog {
    samples: BTreeMap<u128, Population>,
    /// Rises when samples are forgotten, which outdates a replay.
    edition: u64,
    /// The last generation that a replay of this edition was asked for, so that it is not asked for again.
    replayed_to: u128,
}

/// A run that is to be replayed on the side, to fill the gaps in its log.
#[derive(Debug, Serialize, Deserialize)]
pub struct PopulationReplay {
    /// The start and the edits. Each is run up to the next.
    starts: Vec<Snapshot>,
    pastes: Arc<[TimedPaste]>,
    last_generation: u128,
    /// The least number of generations between samples.
    stride: u128,
    edition: u64,
    /// A limit in bytes.
    memory: usize,
}

/// Populations at generations that are spread over the run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PopulationSamples {
    edition: u64,
    samples: Vec<(u128, Population)>,
}

impl Document {
    /// Whether the log has gaps that no replay has been asked for.
    pub fn log_has_gaps(&self) -> bool {
        let PopulationLog { samples, replayed_to, .. } = &self.log;
        let (first, last) = self.span().into_inner();
        // The log of a run that was reloaded, or brought back by undo, holds only the present.
        let lacks_an_end = [first.max(*replayed_to), last].iter().any(|end| !samples.contains_key(end));
        if lacks_an_end && *replayed_to < last {
            return true;
        }
        let known = || samples.range(replayed_to..).map(|(generation, _)| generation);
        known().zip(known().skip(1)).any(|(earlier, later)| later - earlier > 1)
    }

    pub fn replay(&mut self) -> PopulationReplay {
        let (first, last) = self.span().into_inner();
        self.log.replayed_to = last;
        let starts = self.timeline.source_of(first).into_iter().chain(self.timeline.edits_after(first));
        let length = last - first;
        PopulationReplay {
            starts: starts.map(|start| Snapshot::clone(start)).collect(),
            pastes: self.description.notes.pastes.clone(),
            last_generation: last,
            stride: if length <= LONGEST_WHOLE_REPLAY {
                1
            } else {
                length.div_ceil(REPLAYED_SAMPLES).next_power_of_two()
            },
            edition: self.log.edition,
            memory: self.settings.memory / 8,
        }
    }
}

impl PopulationReplay {
    /// It ends early at a limit.
    pub async fn sample_populations(self) -> PopulationSamples {
        let mut samples = Vec::new();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for (index, start) in self.starts.iter().enumerate() {
            let next_start = self.starts.get(index + 1);
            let end = next_start.map_or(self.last_generation.saturating_add(1), |next| next.generation);
            if self.sample_stretch(start, end, &mut random, &mut samples).await.is_err() {
                break;
            }
        }
        PopulationSamples { edition: self.edition, samples }
    }

    /// Stops short of `end`.
    async fn sample_stretch(
        &self,
        start: &Snapshot,
        end: u128,
        random: &mut Xoshiro256PlusPlus,
        samples: &mut Vec<(u128, Population)>,
    ) -> Result<(), LimitError> {
        let mut universe = Universe::with_cells(start.rule.clone(), start.generation, &start.cells)?;
        universe.set_memory_limit(self.memory);
        universe.pastes = self.pastes.clone();
        samples.push((start.generation, universe.population()));
        let mut pace = YieldTimer::default();
        // Even steps would see only some phases of an oscillator.
        let mut step = || self.stride + random.random_range(0..self.stride.min(MOST_JITTER));
        while let Some(goal) = universe.generation().checked_add(step()).filter(|&goal| goal < end) {
            while universe.generation() < goal {
                let slice = Some(Instant::now() + Duration::from_millis(1));
                universe.advance_until(goal - universe.generation(), slice, Pacing::Jump)?;
                pace.spend(1_000_000).await;
            }
            samples.push((goal, universe.population()));
        }
        Ok(())
    }
}

impl PopulationLog {
    pub fn record(&mut self, generation: u128, population: Population) {
        self.samples.insert(generation, population);
        if self.samples.len() > MOST_SAMPLES {
            self.thin();
        }
    }

    pub fn add(&mut self, replayed: PopulationSamples) {
        if replayed.edition == self.edition {
            for (generation, population) in replayed.samples {
                self.record(generation, population);
            }
        }
    }

    /// Keeps samples that are spread evenly over the run.
    fn thin(&mut self) {
        let (Some(&first), Some(&last)) = (self.samples.keys().next(), self.samples.keys().next_back()) else { return };
        let gap = 1 + (last - first) / (MOST_SAMPLES as u128 / 2);
        let mut next = first;
        self.samples.retain(|&generation, _| {
            let is_kept = generation >= next || generation == last;
            if is_kept {
                next = generation.saturating_add(gap);
            }
            is_kept
        });
    }

    pub(super) fn forget_from(&mut self, generation: u128) {
        self.samples.split_off(&generation);
        self.edition += 1;
        self.replayed_to = 0;
    }

    pub fn samples(&self) -> impl Iterator<Item = (u128, Population)> {
        self.samples.iter().map(|(&generation, &population)| (generation, population))
    }

    pub fn to_csv(&self) -> String {
        let rows = self.samples().map(|(generation, population)| format!("{generation},{population}\n"));
        std::iter::once("generation,population\n".to_owned()).chain(rows).collect()
    }
}
