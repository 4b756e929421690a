//! The editor for Life-like rules: their birth and survival counts, the classic four numbers, neighbours and states.

use bevy_egui::egui::Ui;
use lifescope_core::rule::life_like::{ClassicNumbers, LifeLike, NeighbourCounts};
use lifescope_core::rule::{CellStates, Neighbourhood, Rule};

use super::counts::{self, BirthOrSurvival};
use crate::widgets;

#[derive(Default)]
pub(super) struct LifeLikeEditor {
    shows_shapes: bool,
}

/// `show_edges` goes after the counts, being wanted more often than the rest.
pub(super) fn show(
    ui: &mut Ui,
    states: CellStates,
    own: &LifeLike,
    LifeLikeEditor { shows_shapes }: &mut LifeLikeEditor,
    show_edges: &mut dyn FnMut(&mut Ui),
) -> Option<Rule> {
    let neighbourhood = own.neighbourhood();
    let parts = own.counts().map(|(birth, survival)| LifeLikeParts { birth, survival, neighbourhood, states });
    let mut changed = parts;
    widgets::growing_upward(ui, "counts", |ui| match &mut changed {
        Some(parts) => sides(ui, parts, *shows_shapes),
        None => {
            widgets::note(ui, "This rule is not a count of neighbours. Change it by its string, or choose another.")
        }
    });
    show_edges(ui);
    if let Some(parts) = &mut changed {
        neighbours_and_states(ui, parts, shows_shapes);
    }
    let edited = changed.filter(|_| changed != parts);
    edited.map(|new| LifeLike::from_parts(new.birth, new.survival, new.neighbourhood, new.states)).map(Rule::from)
}

#[derive(Clone, Copy, PartialEq)]
struct LifeLikeParts {
    birth: NeighbourCounts,
    survival: NeighbourCounts,
    neighbourhood: Neighbourhood,
    states: CellStates,
}

fn sides(ui: &mut Ui, parts: &mut LifeLikeParts, shows_shapes: bool) {
    let most = parts.neighbourhood.size();
    let least_for_birth = u8::from(parts.states != CellStates::Two);
    let has_shapes = parts.neighbourhood != Neighbourhood::VonNeumann
        && (shows_shapes || parts.birth.has_letters() || parts.survival.has_letters());
    let fills_space = parts.birth.contains(0);
    let sides = [
        ("A dead cell is born with", BirthOrSurvival::Birth, &mut parts.birth, least_for_birth),
        ("A live cell survives with", BirthOrSurvival::Survival, &mut parts.survival, 0),
    ];
    for (title, side, counts, least) in sides {
        widgets::section(ui, title);
        *counts = counts::toggles(ui, side, *counts, least..=most).unwrap_or(*counts);
        if has_shapes {
            *counts = counts::shapes(ui, side, *counts).unwrap_or(*counts);
        }
    }
    widgets::note(ui, format!("Numbers of live neighbours, out of the {most} around it."));
    if fills_space {
        widgets::note(
            ui,
            "Empty space comes alive under this rule, so what is shown is the cells that differ from it.",
        );
    }
}

fn neighbours_and_states(ui: &mut Ui, parts: &mut LifeLikeParts, shows_shapes: &mut bool) {
    widgets::section(ui, "Neighbours");
    let neighbourhoods = [
        (Neighbourhood::Moore, "All 8"),
        (Neighbourhood::Hexagonal, "6, hexagonal"),
        (Neighbourhood::VonNeumann, "4 sides"),
    ];
    parts.neighbourhood = widgets::choice(ui, parts.neighbourhood, &neighbourhoods).unwrap_or(parts.neighbourhood);
    if parts.neighbourhood != Neighbourhood::VonNeumann && !parts.birth.has_letters() && !parts.survival.has_letters() {
        let switch = widgets::switch(ui, "Choose by shape too", *shows_shapes);
        *shows_shapes ^= switch.on_hover_text("Shows a picture of each way that the neighbours can lie.").clicked();
    }
    widgets::section(ui, "States");
    let kinds = [
        (CellStates::Two, "Plain", "Cells are dead or alive, or take some generations to fade."),
        (CellStates::History, "With a history", "Marks every place where a cell has lived."),
        (CellStates::Super, "Super", "A history, with more colours for marking and labelling."),
        (CellStates::Investigator, "Investigator", "Fixed cells that kill, seed and catalyse."),
    ];
    let (kind, label, _) = kinds.into_iter().find(|&(states, ..)| states == parts.states).unwrap_or(kinds[0]);
    let chosen = widgets::drop_down(ui, "Kind of states", label, kinds).filter(|&new| new != kind);
    let mut count = parts.states.count();
    ui.add_enabled_ui(kind == CellStates::Two, |ui| {
        let field =
            widgets::row(ui, "Number of states", |ui| widgets::number_field(ui, "State count", &mut count, 2..=256));
        field.on_hover_text("With more than two, a cell that fails to survive takes some generations to fade.");
    });
    parts.states =
        chosen.unwrap_or(if kind == CellStates::Two { CellStates::generations(count) } else { parts.states });
}

pub(super) fn four_numbers(ui: &mut Ui, rule: &Rule) -> Option<LifeLike> {
    let numbers = ClassicNumbers::of(rule);
    let shown = numbers.as_ref().ok().copied();
    let steppers = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let below = widgets::stepper(ui, "Die below", shown.map(|now| now.die_below), 0..=8);
        let fewest = widgets::stepper(ui, "Fewest for a birth", shown.map(|now| now.fewest_for_birth), 0..=8);
        let most = widgets::stepper(ui, "Most for a birth", shown.map(|now| now.most_for_birth), 0..=8);
        let above = widgets::stepper(ui, "Die above", shown.map(|now| now.die_above), 0..=8);
        let now = shown.filter(|_| below.or(fewest).or(most).or(above).is_some())?;
        let (die_below, die_above) = moved_range((now.die_below, now.die_above), below, above);
        let (fewest_for_birth, most_for_birth) = moved_range((now.fewest_for_birth, now.most_for_birth), fewest, most);
        Some(ClassicNumbers { die_below, fewest_for_birth, most_for_birth, die_above }.rule())
    };
    let changed = ui.add_enabled_ui(shown.is_some(), steppers).inner;
    if let Err(reason) = numbers {
        widgets::note(ui, format!("Four numbers cannot describe this rule: {reason}."));
    }
    changed
}

/// An end that is moved past the other pushes it along.
fn moved_range((low, high): (u8, u8), new_low: Option<u8>, new_high: Option<u8>) -> (u8, u8) {
    match (new_low, new_high) {
        (Some(low), _) => (low, high.max(low)),
        (_, Some(high)) => (low.min(high), high),
        _ => (low, high),
    }
}
