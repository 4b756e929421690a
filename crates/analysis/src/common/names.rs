//! The library's name for a pattern.

use std::sync::{LazyLock, OnceLock};

use lifescope_core::library::{self, Preset};
use lifescope_core::rule::Edges;

use super::budget::WorkBudget;
use super::cell_list::PackedCell;
use super::cycle::PeriodAndShift;
use super::input::{count, has_marks};
use super::list_stepper::ListStepper;
use super::phases::{PhaseSummary, body};

struct KnownPattern {
    preset: &'static Preset,
    population: usize,
    /// Worked out only when the population and the period match.
    key: OnceLock<RecognitionKey>,
}

/// What a pattern is recognised by.
struct RecognitionKey {
    stepper: ListStepper,
    /// The signature of its phases if it has a cycle, or else the spelling of its one phase.
    code: String,
}

static KNOWN_PATTERNS: LazyLock<Vec<KnownPattern>> = LazyLock::new(|| {
    let is_plain = |preset: &&Preset| {
        !has_marks(preset.pattern.rule.states())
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
    async fn key(&self) -> &RecognitionKey {
        if let Some(key) = self.key.get() {
            return key;
        }
        let pattern = &self.preset.pattern;
        let budget = &mut WorkBudget::unlimited();
        let stepper = ListStepper::new(&pattern.rule, pattern.generation);
        let (_, cells) = stepper.pack_all(&Vec::from_iter(pattern.states()));
        // A gun or a puffer has a period too, but never comes back as a whole.
        let code = match PeriodAndShift::of(&cells, &stepper, self.preset.period.unwrap_or(0), budget).await {
            Some(cycle) => PhaseSummary::of(&cells, cycle, &stepper, budget).await.signature,
            None => body(&cells, &stepper, budget).await,
        };
        self.key.get_or_init(|| RecognitionKey { stepper, code })
    }
}

/// In any phase, turned any way that the rule allows, and under any rule in which it goes through the same phases.
pub(crate) async fn of_periodic(
    phases: &PhaseSummary,
    cycle: PeriodAndShift,
    stepper: &ListStepper,
) -> Option<&'static str> {
    let could_be = |entry: &KnownPattern| {
        entry.preset.period == Some(cycle.period) && phases.populations.contains(&entry.population)
    };
    let has_same_grid = |own: &ListStepper| {
        own.rule.lattice() == stepper.rule.lattice() && own.rule.repetition() == stepper.rule.repetition()
    };
    look_up(&phases.signature, could_be, has_same_grid).await
}

/// For what has no apgcode, such as a gun. Only the phase that the library holds is known, under its own rule.
pub(crate) async fn of_phase(cells: &[PackedCell], stepper: &ListStepper) -> Option<&'static str> {
    let code = body(cells, stepper, &mut WorkBudget::unlimited()).await;
    look_up(&code, |entry| entry.population == cells.len(), |own| own.is_same(stepper)).await
}

async fn look_up(
    code: &str,
    could_be: impl Fn(&KnownPattern) -> bool,
    suits: impl Fn(&ListStepper) -> bool,
) -> Option<&'static str> {
    for entry in KNOWN_PATTERNS.iter() {
        if could_be(entry) {
            let key = entry.key().await;
            if key.code == code && suits(&key.stepper) {
                return entry.preset.pattern.name();
            }
        }
    }
    None
}
