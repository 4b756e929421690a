//! The population at the generations that have been shown.

use std::collections::BTreeMap;

use crate::engine::Population;

const MOST_SAMPLES: usize = 4000;

#[derive(Default)]
pub(crate) struct PopulationLog {
    samples: BTreeMap<u128, Population>,
}

impl PopulationLog {
    pub(crate) fn record(&mut self, generation: u128, population: Population) {
        self.samples.insert(generation, population);
        if self.samples.len() > MOST_SAMPLES {
            self.thin();
        }
    }

    /// Keeps samples that are spread evenly over the run.
    fn thin(&mut self) {
        let (Some(&first), Some(&last)) = (self.samples.keys().next(), self.samples.keys().next_back()) else { return };
        let (gap, mut next) = (1 + (last - first) / (MOST_SAMPLES as u128 / 2), first);
        self.samples.retain(|&generation, _| {
            let is_kept = generation >= next || generation == last;
            next = if is_kept { generation.saturating_add(gap) } else { next };
            is_kept
        });
    }

    pub(super) fn forget_from(&mut self, generation: u128) {
        self.samples.split_off(&generation);
    }

    pub(crate) fn samples(&self) -> impl Iterator<Item = (u128, Population)> {
        self.samples.iter().map(|(&generation, &population)| (generation, population))
    }

    pub(crate) fn to_csv(&self) -> String {
        let rows = self.samples().map(|(generation, population)| format!("{generation},{population}\n"));
        std::iter::once("generation,population\n".to_owned()).chain(rows).collect()
    }
}
