//! Three views of one rule: its string, its birth and survival counts, and the classic four numbers.

use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};

use crate::app::action::Action;
use crate::app::notice::sentence;
use crate::app::ui::widgets::{self, Emphasis};
use crate::app::ui::{Model, style};
use crate::rule::{ClassicNumbers, Counts, NAMED_RULES, Rule};

#[derive(Default)]
pub(super) struct Draft {
    text: String,
    /// The rule that `text` was last set from.
    shown: Option<Rule>,
    error: Option<String>,
}

pub(super) fn show(ui: &mut Ui, model: &mut Model, draft: &mut Draft) {
    let rule = model.rule().clone();
    let named = named_rules(ui, &rule);
    let typed = widgets::row(ui, "Rule string", |ui| rule_string(ui, &rule, draft));
    match (&draft.error, NAMED_RULES.iter().find(|named| Some(named.name) == rule.name())) {
        (Some(error), _) => drop(ui.label(RichText::new(error).small().color(ui.visuals().warn_fg_color))),
        (None, named) => widgets::note(ui, named.map_or("A rule of your own.", |named| named.summary)),
    }

    widgets::section(ui, "A dead cell is born with");
    let birth = count_toggles(ui, "Birth", rule.birth(), 1).map(|birth| Rule::new(birth, rule.survival()));
    widgets::section(ui, "A live cell survives with");
    let survival = count_toggles(ui, "Survival", rule.survival(), 0).map(|survival| Rule::new(rule.birth(), survival));
    widgets::note(ui, "Numbers of live neighbours, out of the 8 around it.");
    widgets::section(ui, "As four numbers");
    let classic = four_numbers(ui, &rule);

    let same_edges = named.or(birth).or(survival).or(classic).map(|new| new.with_edges(rule.edges()));
    if let Some(new) = same_edges.or(typed).filter(|new| *new != rule) {
        model.send(Action::SetRule(new));
    }
}

fn named_rules(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
    let mut chosen = None;
    let list = egui::ComboBox::from_id_salt("named rules").selected_text(rule.name().unwrap_or("Custom"));
    let list = list.width(ui.available_width()).height(480.0).truncate().show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for named in &NAMED_RULES {
            if ui.selectable_label(rule.name() == Some(named.name), named.name).on_hover_text(named.summary).clicked() {
                chosen = Some(named.rule.clone());
            }
        }
    });
    list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Named rules"));
    chosen
}

/// Applies when the field is left, since the rules passed through while typing would wreck a running world.
fn rule_string(ui: &mut Ui, rule: &Rule, draft: &mut Draft) -> Option<Rule> {
    if draft.shown.as_ref() != Some(rule) {
        *draft = Draft { text: rule.to_string(), shown: Some(rule.clone()), error: None };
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

fn count_toggles(ui: &mut Ui, side: &str, counts: Counts, least: u8) -> Option<Counts> {
    const GAP: f32 = 3.0;
    // Fingers need wider targets than nine in a row can be.
    let height = ui.spacing().interact_size.y;
    let per_row = if ui.available_width() / 9.0 < height { 5.0 } else { 9.0 };
    let size = vec2(((ui.available_width() + GAP) / per_row - GAP).floor(), height);
    let mut changed = None;
    let mut toggle = |ui: &mut Ui, count: u8| {
        let is_on = counts.contains(count);
        let emphasis = if is_on { Emphasis::Primary } else { Emphasis::Plain };
        let (response, ink) = widgets::surface(ui, size, &format!("{side} with {count}"), emphasis);
        ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, count.to_string(), style::bold(14.0), ink);
        if response.on_disabled_hover_text("Not supported: all of empty space would come alive.").clicked() {
            changed = Some(counts.with(count, !is_on));
        }
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in [0, 1, 2, 3, 4, 5, 6, 7, 8].chunks(per_row as usize) {
            ui.horizontal(|ui| {
                row.iter().for_each(|&count| drop(ui.add_enabled_ui(count >= least, |ui| toggle(ui, count))))
            });
        }
    });
    changed
}

fn four_numbers(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
    let numbers = ClassicNumbers::of(rule);
    let shown = numbers.as_ref().ok().copied();
    let steppers = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let below = widgets::stepper(ui, "Die below", shown.map(|now| now.die_below), 0..=8);
        let fewest = widgets::stepper(ui, "Fewest for a birth", shown.map(|now| now.fewest_for_birth), 1..=8);
        let most = widgets::stepper(ui, "Most for a birth", shown.map(|now| now.most_for_birth), 1..=8);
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
