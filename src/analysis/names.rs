//! The library's name for a pattern.

use std::sync::{LazyLock, OnceLock};

use super::effort::Effort;
use super::input::count;
use super::physics::{Physics, Spot, Tables, spots};
use super::shape::{Cycle, Survey, body};
use crate::geometry::Point;
use crate::library::{self, Category, Preset};
use crate::rule::{Edges, States};
use crate::task;

const LONGEST_PERIOD: u32 = 4096;

struct Entry {
    preset: &'static Preset,
    population: usize,
    /// The rule, and the apgcode or else the canonical body of the one phase. Worked out only when the rest matches.
    key: OnceLock<Option<(Tables, String)>>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let is_plain = |preset: &&Preset| {
        preset.pattern.rule.states() == States::Two
            && preset.pattern.rule.edges() == Edges::NONE
            && !preset.pattern.cells.is_empty()
    };
    let entry =
        |preset: &'static Preset| Entry { preset, population: count(&preset.pattern.cells), key: OnceLock::new() };
    library::presets().iter().filter(is_plain).map(entry).collect()
});

impl Entry {
    fn is_periodic(&self) -> bool {
        matches!(self.preset.category, Category::StillLife | Category::Oscillator | Category::Spaceship)
    }

    fn name_if(&self, code: &str, physics: &Physics) -> Option<&'static str> {
        let (tables, own_code) = self.key.get_or_init(|| task::finish(self.work_out_key())).as_ref()?;
        self.preset.pattern.name().filter(|_| own_code == code && *tables == physics.tables)
    }

    async fn work_out_key(&self) -> Option<(Tables, String)> {
        let (pattern, effort) = (&self.preset.pattern, &mut Effort::unlimited());
        let physics = Physics::new(&pattern.rule, pattern.generation);
        let (_, cells) = spots(&pattern.live_cells().collect::<Vec<Point>>());
        if !self.is_periodic() {
            return Some((physics.tables, body(&cells, &physics, effort).await));
        }
        let cycle = Cycle::of(&cells, &physics, LONGEST_PERIOD, effort).await?;
        Some((physics.tables, Survey::of(&cells, cycle, &physics, effort).await.apgcode))
    }
}

/// In any phase, and turned any way that the rule allows.
pub(super) fn of_periodic(survey: &Survey, cycle: Cycle, physics: &Physics) -> Option<&'static str> {
    let could_be = |entry: &&Entry| {
        entry.is_periodic()
            && (entry.preset.category == Category::Spaceship) == cycle.moves()
            && survey.populations.contains(&entry.population)
    };
    ENTRIES.iter().filter(could_be).find_map(|entry| entry.name_if(&survey.apgcode, physics))
}

/// For what has no apgcode, such as a gun. Only the phase that the library holds is known.
pub(super) async fn of_phase(cells: &[Spot], physics: &Physics) -> Option<&'static str> {
    let code = body(cells, physics, &mut Effort::unlimited()).await;
    let mut candidates = ENTRIES.iter().filter(|entry| entry.population == cells.len() && !entry.is_periodic());
    candidates.find_map(|entry| entry.name_if(&code, physics))
}
