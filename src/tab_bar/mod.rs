//! Several worlds at once, each in its tab.

mod bar;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_host::owner::DocumentEdit;
use lifescope_world::document::DocumentHistory;

pub(super) use self::bar::{bar, dialog, name};
use super::jobs::{JobKind, JobStep, Jobs};
use super::notice::Notice;
use super::panel::PanelAction;
use super::tab::{self, CameraFraming, DocumentOrigin, MOST_TABS, OpenDocument, Tab, Tabs, TargetTab};
use super::view::GridCamera;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|action: On<TabAction>, mut commands: Commands| {
        let action = action.event().clone();
        commands.queue(|app: &mut World| act(app, action));
    });
}

#[derive(Event, Clone, Debug)]
pub(crate) enum TabAction {
    /// Empty, under the rule of the one that is shown.
    New,
    Duplicate,
    Show(Entity),
    /// So many places to the right, and round the ends.
    ShowNext(isize),
    MoveShown(isize),
    MoveTo(Entity, usize),
    Close(Entity),
    CloseShown,
    AskName,
    Rename(String),
    CancelRename,
}

/// A resource while the dialog is open.
#[derive(Resource)]
pub(crate) struct TabRenameDraft {
    tab: Entity,
    name: String,
}

fn act(app: &mut World, action: TabAction) {
    let shown = tab::shown_tab(app);
    let active = tab::active(app);
    let is_in_tour = active != shown && app.get::<tab::PreviewTab>(active).is_none();
    let tabs = app.resource::<Tabs>();
    let view = app.get::<Tab>(shown).expect("it is a tab").view();
    let index = tabs.index_of(shown).unwrap_or_default();
    match action {
        // These would act on a tab that is out of sight.
        TabAction::CloseShown if is_in_tour => tab::show(app, shown),
        TabAction::AskName | TabAction::MoveShown(_) if is_in_tour => {}
        TabAction::New | TabAction::Duplicate if tabs.is_full() => {
            app.trigger(Notice::warning(format!(
                "there is room for {MOST_TABS} tabs; a closed one stays in the gallery"
            )));
        }
        TabAction::New => {
            let empty = OpenDocument::pattern(Pattern { rule: view.rule.clone(), ..default() }, DocumentOrigin::Empty);
            app.trigger(OpenDocument { place: TargetTab::NewTab, ..empty });
            app.trigger(PanelAction::Close);
        }
        TabAction::Duplicate => {
            tab::show(app, shown);
            app.run_system_cached(duplicate).expect("one tab is active");
        }
        TabAction::Show(tab) if tabs.contains(&tab) => tab::show(app, tab),
        TabAction::Show(_) => {}
        TabAction::ShowNext(by) => tab::show(app, tabs[(index as isize + by).rem_euclid(tabs.len() as isize) as usize]),
        TabAction::MoveShown(by) => app.resource_mut::<Tabs>().move_to(shown, index.saturating_add_signed(by)),
        TabAction::MoveTo(tab, index) => app.resource_mut::<Tabs>().move_to(tab, index),
        TabAction::Close(tab) => tab::close(app, tab),
        TabAction::CloseShown => tab::close(app, shown),
        TabAction::AskName => {
            app.insert_resource(TabRenameDraft { tab: shown, name: view.description.name.clone().unwrap_or_default() })
        }
        TabAction::CancelRename => {
            app.remove_resource::<TabRenameDraft>();
        }
        TabAction::Rename(name) => {
            if let Some(draft) = app.remove_resource::<TabRenameDraft>()
                && let Some(mut tab) = app.get_mut::<Tab>(draft.tab)
            {
                let name = PatternDescription::typed(&name, "", "").name;
                let description = PatternDescription { name, ..PatternDescription::clone(&tab.view().description) };
                tab.send(DocumentEdit::Describe(description));
            }
        }
    }
}

fn duplicate(mut tab: tab::ActiveTabMut, camera: Res<GridCamera>, mut jobs: ResMut<Jobs>) {
    let framing = CameraFraming::Saved(camera.lasting_view());
    let drafts = tab.drafts(tab.view().revision.document).cloned().unwrap_or_default();
    jobs.start_on(&mut tab, JobKind::CopyWorld, move |history: DocumentHistory| {
        JobStep::end(OpenDocument {
            place: TargetTab::NewTab,
            framing,
            ..OpenDocument::history(history.named_as_copy(), DocumentOrigin::Duplicate(drafts), "")
        })
    });
}
