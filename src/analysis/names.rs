//! The library's name for a pattern.

use std::sync::{LazyLock, OnceLock};

use super::cycle::Cycle;
use super::effort::Effort;
use super::input::count;
use super::phases::{Phases, body};
use super::physics::{Coordinate, Physics, Tables, coordinates};
use crate::geometry::Point;
use crate::library::{self, Preset};
use crate::rule::{Edges, States};

struct KnownPattern {
    preset: &'static Preset,
    population: usize,
    /// The rule, and the apgcode or else the canonical body of the one phase. Worked out only when the rest matches.
    key: OnceLock<(Tables, String)>,
}

static ENTRIES: LazyLock<Vec<KnownPattern>> = LazyLock::new(|| {
    let is_plain = |preset: &&Preset| {
        preset.pattern.rule.states() == States::Two
            && preset.pattern.rule.edges() == Edges::NONE
            && !preset.pattern.cells.is_empty()
    };
    let entry = |preset: &'static Preset| KnownPattern {
        preset,
        population: count(&preset.pattern.cells),
        key: OnceLock::new(),
    };
    library::presets().iter().filter(is_plain).map(entry).collect()
});

impl KnownPattern {
    async fn key(&self) -> &(Tables, String) {
        if let Some(key) = self.key.get() {
            return key;
        }
        let (pattern, effort) = (&self.preset.pattern, &mut Effort::unlimited());
        let physics = Physics::new(&pattern.rule, pattern.generation);
        let (_, cells) = coordinates(&pattern.live_cells().collect::<Vec<Point>>());
        // A gun or a puffer has a period too, but never comes back as a whole.
        let code = match Cycle::of(&cells, &physics, self.preset.period.unwrap_or(0), effort).await {
            Some(cycle) => Phases::of(&cells, cycle, &physics, effort).await.apgcode,
            None => body(&cells, &physics, effort).await,
        };
        self.key.get_or_init(|| (physics.tables, code))
    }
}

/// In any phase, and turned any way that the rule allows.
pub(super) async fn of_periodic(phases: &Phases, cycle: Cycle, physics: &Physics) -> Option<&'static str> {
    let could_be = |entry: &KnownPattern| {
        entry.preset.period == Some(cycle.period) && phases.populations.contains(&entry.population)
    };
    look_up(&phases.apgcode, physics, could_be).await
}

/// For what has no apgcode, such as a gun. Only the phase that the library holds is known.
pub(super) async fn of_phase(cells: &[Coordinate], physics: &Physics) -> Option<&'static str> {
    let code = body(cells, physics, &mut Effort::unlimited()).await;
    look_up(&code, physics, |entry| entry.population == cells.len()).await
}

async fn look_up(code: &str, physics: &Physics, could_be: impl Fn(&KnownPattern) -> bool) -> Option<&'static str> {
    for entry in ENTRIES.iter() {
        if could_be(entry) {
            let (tables, own_code) = entry.key().await;
            if own_code == code && *tables == physics.tables {
                return entry.preset.pattern.name();
            }
        }
    }
    None
}
