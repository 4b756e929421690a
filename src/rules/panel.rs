//! The panel's pages: the gallery, or the rule by name and as a string, with an editor below.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, Ui, vec2};
use lifescope_core::rule::{Rule, RuleResolver, named_rules};
use lifescope_world::store::ImportedRule;

use super::character::{self, RuleCharacter};
use super::families::{self, FamilyDrafts};
use super::gallery::RuleGallery;
use super::{RuleAction, edges, life_like};
use crate::commands::Command;
use crate::model::UiModel;
use crate::notice::sentence;
use crate::random::RandomAction;
use crate::storage::Storage;
use crate::widgets;

/// For two lines, so that the controls below hold still as the rule changes.
const SUMMARY_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(crate) struct RulesPanelDraft {
    text: String,
    /// The rule that `text` was last set from.
    shown: Option<Rule>,
    error: Option<String>,
    families: FamilyDrafts,
    gallery: RuleGallery,
    page: RulesPage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum RulesPage {
    #[default]
    Gallery,
    Editor,
    FourNumbers,
}

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    storage: Res<Storage>,
    character: Res<RuleCharacter>,
    mut draft: Local<RulesPanelDraft>,
) {
    let model = &model;
    let draft = &mut *draft;
    let pages =
        [(RulesPage::Gallery, "Gallery"), (RulesPage::Editor, "Editor"), (RulesPage::FourNumbers, "Four numbers")];
    draft.page = widgets::choice(ui, draft.page, &pages).unwrap_or(draft.page);
    if draft.page == RulesPage::Gallery {
        return draft.gallery.show(ui, model);
    }
    let rule = model.rule().clone();
    let named = named_rule(ui, &rule, &storage, &mut draft.error);
    let typed =
        widgets::row(ui, "Rule string", |ui| rule_string(ui, &rule, draft, || storage.resolver(&model.preferences)));
    ui.allocate_ui(vec2(ui.available_width(), SUMMARY_HEIGHT), |ui| {
        ui.set_min_height(SUMMARY_HEIGHT);
        let trouble = draft.error.clone().or_else(|| rule.warnings().first().map(sentence));
        match (&trouble, named_rules().iter().find(|named| Some(named.name) == rule.name())) {
            (Some(trouble), _) => widgets::warning(ui, trouble),
            (None, None) if rule.file().is_some() => {
                widgets::note(ui, "A rule from a file, which is saved with the world.")
            }
            (None, None) if rule.name().is_some() => widgets::note(ui, "A rule that the Life community has named."),
            (None, named) => widgets::note(ui, named.map_or("A rule of your own.", |named| named.summary)),
        }
    });
    character::show(ui, &character);
    ui.horizontal(|ui| {
        if widgets::button(ui, 0.58 * ui.available_width(), "Try it on a fresh soup").clicked() {
            model.send(RandomAction::TryRule);
        }
        let surprise = widgets::button(ui, ui.available_width(), Command::Surprise.label());
        if surprise.on_hover_text("Finds a rule like Life that settles and has a spaceship.").clicked() {
            model.send(Command::Surprise);
        }
    });
    if widgets::button(ui, ui.available_width(), "Search its soups for objects").clicked() {
        model.send(Command::Patterns);
    }
    let edited = if draft.page == RulesPage::FourNumbers {
        let edited = life_like::four_numbers(ui, &rule).map(|edited| Ok(edited.into()));
        edges::show(ui, model, &mut draft.families.size);
        edited
    } else {
        families::show(ui, model, &storage, &mut draft.families)
    };
    let edited = edited.and_then(|edited| edited.map_err(|cause| draft.error = Some(cause)).ok());
    let same_edges = named.or(edited).map(|new| new.with_edges(rule.edges()));
    if let Some(new) = same_edges.or(typed).filter(|new| *new != rule) {
        model.send(RuleAction::Set(new));
    }
}

enum NamedRuleChoice<'a> {
    BuiltIn(&'a Rule),
    Imported(&'a ImportedRule),
}

/// A list of the built-in rules, and then those that were imported. Returns a newly chosen one.
fn named_rule(ui: &mut Ui, rule: &Rule, storage: &Storage, error: &mut Option<String>) -> Option<Rule> {
    let imported = storage.store.rules();
    let own_name = imported.iter().find(|(_, own)| Some(&own.text[..]) == rule.file()).map(|(_, own)| &own.name[..]);
    let built_in = named_rules().iter().map(|named| (NamedRuleChoice::BuiltIn(&named.rule), named.name, named.summary));
    let choices = built_in.chain(
        imported.iter().map(|(_, own)| (NamedRuleChoice::Imported(own), &own.name[..], "A rule that you imported.")),
    );
    match widgets::drop_down(ui, "Named rules", rule.name().or(own_name).unwrap_or("Custom"), choices)? {
        NamedRuleChoice::BuiltIn(rule) => Some(rule.clone()),
        NamedRuleChoice::Imported(own) => {
            RuleResolver::read_text(&own.text).inspect_err(|cause| *error = Some(sentence(cause))).ok()
        }
    }
}

/// Applies when the field is left, since the rules passed through while typing would wreck a running world.
fn rule_string(
    ui: &mut Ui,
    rule: &Rule,
    draft: &mut RulesPanelDraft,
    resolver: impl FnOnce() -> RuleResolver,
) -> Option<Rule> {
    if draft.shown.as_ref() != Some(rule) {
        draft.text = rule.to_string();
        draft.shown = Some(rule.clone());
        draft.error = None;
    }
    let response = widgets::text_field(ui, "Rule", &mut draft.text, "B3/S23");
    // A tooltip would cover the error.
    let response = match draft.error {
        Some(_) => response,
        None => response.on_hover_text("Type a rule, such as B36/S23, or a rule file's name, and press Enter."),
    };
    if !response.lost_focus() {
        return None;
    }
    let parsed = if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        Ok(rule.clone())
    } else if let Some(text) = rule.file() {
        // The world's own rule may be nowhere else.
        resolver().with_text(text).resolve(&draft.text)
    } else {
        resolver().resolve(&draft.text)
    };
    match &parsed {
        // Shows the canonical spelling next, or the old rule if the change is called off.
        Ok(_) => draft.shown = None,
        Err(error) => draft.error = Some(sentence(error)),
    }
    parsed.ok()
}
