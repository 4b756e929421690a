//! Changing the rule and the edges.

mod blocks;
mod character;
mod controls;
mod counts;
mod edges;
mod families;
mod gallery;
mod larger;
mod life_like;
mod mcell;
mod panel;
mod showcase;
mod table;
#[cfg(test)]
mod tests;
mod triangular;
mod von_neumann;

use bevy::prelude::*;
use lifescope_core::count::{counted, grouped};
use lifescope_core::format::Pattern;
use lifescope_core::rule::Rule;
use lifescope_host::job::PickSurpriseRule;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::DocumentId;
use lifescope_world::store::{EntryId, ImportedRule, RuleDraft};

pub(super) use self::panel::panel;
use super::commands::Command;
use super::jobs::{JobKind, JobStep, Jobs};
use super::model::UiModel;
use super::notice::{Notice, sentence};
use super::rng::RandomSource;
use super::storage::{RuleImported, Storage, new_id};
use super::tab::{ActiveTabMut, DocumentOrigin, OpenDocument};
use super::widgets::{self, LaidOutScreen};
use crate::widgets::DialogAnswer;

/// In generations a second.
const SCENE_SPEED: f64 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_plugins(character::plugin);
}

#[derive(Event, Clone, Debug)]
pub(crate) enum RuleAction {
    Set(Rule),
    /// These two answer the question whether a new grid may crop cells.
    AllowCrop,
    RefuseCrop,
    /// Keeps its file among the person's own.
    Import(Rule),
    /// Brings back one that was replaced or forgotten.
    Restore(ImportedRule),
    Forget(EntryId),
    /// What the editor holds of this world's rule file that is not its rule yet.
    KeepDraft(DocumentId, Option<RuleDraft>),
    /// Opens a scene of what a rule picked by chance has.
    Surprise,
}

fn act(
    action: On<RuleAction>,
    mut tab: ActiveTabMut,
    mut jobs: ResMut<Jobs>,
    mut storage: ResMut<Storage>,
    mut random: ResMut<RandomSource>,
    mut commands: Commands,
) {
    let undo = |words: String, old: ImportedRule| Notice::done(words).offering("Undo", RuleAction::Restore(old));
    match action.event().clone() {
        RuleAction::Set(rule) => tab.send(DocumentCommand::SetRule(rule)),
        RuleAction::AllowCrop => tab.send(DocumentCommand::AllowCrop),
        RuleAction::RefuseCrop => tab.send(DocumentCommand::RefuseCrop),
        RuleAction::Import(rule) => {
            let Some(imported) = ImportedRule::of(&rule) else { return };
            let name = imported.name.clone();
            let rule = rule.with_edges(tab.view().rule.edges());
            let doubts = String::from_iter(rule.warnings().iter().map(|doubt| format!(" {}", sentence(doubt))));
            let added = Notice::done(format!("Added {name:.40} to your rules.{doubts}"));
            let replaced = storage.store.rule_named(&name).filter(|old| **old != imported).cloned();
            storage.store.keep_rule(new_id(&mut random), imported);
            commands.trigger(match replaced {
                Some(old) => undo(format!("Replaced {name:.40} among your rules.{doubts}"), old),
                None if rule == tab.view().rule => added,
                None => added.offering("Use it", RuleAction::Set(rule)),
            });
            commands.trigger(RuleImported(name));
        }
        RuleAction::KeepDraft(id, draft) => tab.drafts_mut(id).rule = draft,
        RuleAction::Surprise => jobs
            .start(JobKind::Surprise, JobStep::job(PickSurpriseRule { seed: random.number().into() }, open_surprise)),
        RuleAction::Restore(rule) => {
            storage.store.keep_rule(new_id(&mut random), rule);
        }
        RuleAction::Forget(id) => {
            if let Some(old) = storage.store.forget_rule(&id) {
                commands.trigger(undo(format!("Removed {:.40} from your rules.", old.name), old));
            }
        }
    }
}

fn open_surprise(scene: Pattern) -> OpenDocument {
    let words = format!("This is {}, with what its first soups left.", scene.rule);
    let notice = Some(Notice::done(words).offering("Another", Command::Surprise));
    OpenDocument { notice, runs_at: Some(SCENE_SPEED), ..OpenDocument::pattern(scene, DocumentOrigin::Found) }
}

pub(super) fn crop_dialog(screen: InRef<LaidOutScreen>, model: UiModel) {
    let Some(cropped) = model.shown().would_crop else { return };
    let answer = widgets::ask(&screen.context, "Crop the pattern?", "Crop", |ui| {
        let lost = grouped(cropped);
        let all = counted(model.shown().population, "cell");
        ui.label(format!("The new grid is too small for {lost} of the {all}. They would be removed."));
        None
    });
    match answer {
        Some(DialogAnswer::Yes) => model.send(RuleAction::AllowCrop),
        Some(DialogAnswer::Cancel) => model.send(RuleAction::RefuseCrop),
        None => {}
    }
}
