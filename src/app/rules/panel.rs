//! Three views of one rule: its string, its birth and survival counts, and the classic four numbers.

use bevy::prelude::{InMut, Local};
use bevy_egui::egui::{self, Ui};

use super::{RuleAction, counts, edges};
use crate::app::model::Model;
use crate::app::notice::sentence;
use crate::app::random::RandomAction;
use crate::app::widgets;
use crate::rule::{ClassicNumbers, Counts, Neighbourhood, Rule, States, named_rules};

#[derive(Default)]
pub(crate) struct RuleDraft {
    text: String,
    /// The rule that `text` was last set from.
    shown: Option<Rule>,
    error: Option<String>,
    shows_shapes: bool,
    size: edges::SizeDraft,
}

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: Model, mut draft: Local<RuleDraft>) {
    let (model, draft) = (&model, &mut *draft);
    let rule = model.rule().clone();
    let choices = named_rules().iter().map(|named| (named.rule.clone(), named.name, named.summary));
    let named = widgets::drop_down(ui, "Named rules", rule.name().unwrap_or("Custom"), choices);
    let typed = widgets::row(ui, "Rule string", |ui| rule_string(ui, &rule, draft));
    match (&draft.error, named_rules().iter().find(|named| Some(named.name) == rule.name())) {
        (Some(error), _) => widgets::warning(ui, error),
        (None, named) => widgets::note(ui, named.map_or("A rule of your own.", |named| named.summary)),
    }
    if widgets::button(ui, ui.available_width(), "Try it on a fresh soup").clicked() {
        model.send(RandomAction::TryRule);
    }
    let parts = rule.counts().map(|(birth, survival)| Parts {
        birth,
        survival,
        neighbourhood: rule.neighbourhood(),
        states: rule.states(),
    });
    let mut changed = parts;
    match &mut changed {
        Some(parts) => sides(ui, parts, draft.shows_shapes),
        None => widgets::note(
            ui,
            "This rule is a table and not a count of neighbours. Change it by its string, or choose another.",
        ),
    }
    edges::show(ui, model, &mut draft.size);
    widgets::section(ui, "As four numbers");
    let classic = four_numbers(ui, &rule);
    changed.iter_mut().for_each(|parts| family(ui, parts, &mut draft.shows_shapes));

    let edited = changed
        .filter(|_| changed != parts)
        .map(|new| Rule::from_parts(new.birth, new.survival, new.neighbourhood, new.states));
    let same_edges = named.or(edited).or(classic).map(|new| new.with_edges(rule.edges()));
    if let Some(new) = same_edges.or(typed).filter(|new| *new != rule) {
        model.send(RuleAction::Set(new));
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Parts {
    birth: Counts,
    survival: Counts,
    neighbourhood: Neighbourhood,
    states: States,
}

fn sides(ui: &mut Ui, parts: &mut Parts, shows_shapes: bool) {
    let (most, least_for_birth) = (parts.neighbourhood.size(), u8::from(parts.states != States::Two));
    let has_shapes = parts.neighbourhood == Neighbourhood::Moore
        && (shows_shapes || parts.birth.has_letters() || parts.survival.has_letters());
    let fills_space = parts.birth.contains(0);
    let sides = [
        ("A dead cell is born with", "Birth", &mut parts.birth, least_for_birth),
        ("A live cell survives with", "Survival", &mut parts.survival, 0),
    ];
    for (title, side, counts, least) in sides {
        widgets::section(ui, title);
        *counts = counts::toggles(ui, side, *counts, least..=most).unwrap_or(*counts);
        if has_shapes {
            *counts = counts::shapes(ui, side, *counts, side == "Survival").unwrap_or(*counts);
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

fn family(ui: &mut Ui, parts: &mut Parts, shows_shapes: &mut bool) {
    widgets::section(ui, "Neighbours");
    let neighbourhoods = [
        (Neighbourhood::Moore, "All 8"),
        (Neighbourhood::Hexagonal, "6, hexagonal"),
        (Neighbourhood::VonNeumann, "4 sides"),
    ];
    parts.neighbourhood = widgets::choice(ui, parts.neighbourhood, &neighbourhoods).unwrap_or(parts.neighbourhood);
    if parts.neighbourhood == Neighbourhood::Moore && !parts.birth.has_letters() && !parts.survival.has_letters() {
        let switch = widgets::switch(ui, "Choose by shape too", *shows_shapes);
        *shows_shapes ^= switch
            .on_hover_text("Shows a picture of each way that the neighbours can lie (Hensel notation).")
            .clicked();
    }
    widgets::section(ui, "States");
    let has_history = parts.states == States::History;
    if !has_history {
        let mut count = parts.states.count();
        let field =
            widgets::row(ui, "Number of states", |ui| widgets::number_field(ui, "State count", &mut count, 2..=256));
        field.on_hover_text("With more than two, a cell that fails to survive takes some generations to fade.");
        parts.states = States::generations(count);
    }
    if widgets::switch(ui, "Keep a history", has_history)
        .on_hover_text("Marks every place where a cell has lived.")
        .clicked()
    {
        parts.states = if has_history { States::Two } else { States::History };
    }
}

/// Applies when the field is left, since the rules passed through while typing would wreck a running world.
fn rule_string(ui: &mut Ui, rule: &Rule, draft: &mut RuleDraft) -> Option<Rule> {
    if draft.shown.as_ref() != Some(rule) {
        (draft.text, draft.shown, draft.error) = (rule.to_string(), Some(rule.clone()), None);
    }
    let response = widgets::text_field(ui, "Rule", &mut draft.text, "B3/S23");
    if !response.on_hover_text("Type a rule, such as B36/S23, and press Enter.").lost_focus() {
        return None;
    }
    let parsed =
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) { Ok(rule.clone()) } else { draft.text.parse() };
    match &parsed {
        // Shows the canonical spelling next, or the old rule if the change is called off.
        Ok(_) => draft.shown = None,
        Err(error) => draft.error = Some(sentence(error)),
    }
    parsed.ok()
}

fn four_numbers(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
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
