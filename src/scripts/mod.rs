//! Scripts in Lua: keeping and editing them, and running one beside the world.

mod card;
mod dialogs;
mod editor;
mod ending;
mod panel;
mod running;
mod stage;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use lifescope_core::quote::quoted;
use lifescope_script::FileRights;
use lifescope_world::store::{EntryId, KeptScript, StoreMerge};

pub(super) use self::card::{NOT_FOR_CHANGES, card};
use self::dialogs::OfferedScript;
pub(super) use self::dialogs::dialog;
use self::editor::{EditedScript, ScriptEditor};
pub(super) use self::panel::panel;
pub(crate) use self::running::ScriptRunner;
use super::FrameStage;
use super::commands::Command;
use super::files::ScriptOpened;
use super::notice::Notice;
use super::panel::{Panel, PanelAction};
use super::storage::{Storage, StoreMerged};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScriptRunner>()
        .init_resource::<ScriptEditor>()
        .init_resource::<OfferedScript>()
        .add_observer(|opened: On<ScriptOpened>, mut offered: ResMut<OfferedScript>| offered.0 = Some(opened.0.clone()))
        .add_observer(|action: On<ScriptAction>, mut commands: Commands| {
            let action = action.event().clone();
            commands.queue(|app: &mut World| act(app, action));
        })
        .add_observer(follow_copy)
        .add_observer(running::note_press)
        .add_systems(Update, running::attend.in_set(FrameStage::RunJobs));
}

/// What the platform lets a script reach.
#[derive(Resource)]
pub(crate) struct ScriptRights(pub FileRights);

#[derive(Event, Clone, Debug)]
pub(crate) enum ScriptAction {
    Run(KeptScript),
    /// The script that has the function key of this number, if any has.
    RunByKey(u8),
    Stop,
    /// Of a script that was stopped while it took keys and clicks.
    KeepResult,
    /// To a prompt or a message. `None` is Cancel.
    Answer(Option<String>),
    /// From a file dialog.
    #[cfg(not(target_arch = "wasm32"))]
    Picked(Option<String>),
    /// A key or a click, in Golly's words, with what it would otherwise have done.
    Event(String, Option<Command>),
    /// Shows it in the editor. If it is not kept yet, it is once it is changed.
    Edit(KeptScript),
    EditLastRun,
    Keep(EntryId, KeptScript),
    Delete(EntryId),
}

fn act(app: &mut World, action: ScriptAction) {
    match action {
        ScriptAction::Run(script) => running::start(app, script),
        ScriptAction::RunByKey(key) => {
            let store = &app.resource::<Storage>().store;
            let found = store.scripts().map(|(_, script)| script).find(|script| script.key == Some(key)).cloned();
            if let Some(script) = found {
                running::start(app, script);
            }
        }
        ScriptAction::Stop => running::stop(app),
        ScriptAction::KeepResult => running::keep_what_was_stopped(app),
        ScriptAction::Answer(answer) => app.resource_mut::<ScriptRunner>().answer(answer),
        #[cfg(not(target_arch = "wasm32"))]
        ScriptAction::Picked(path) => app.resource_mut::<ScriptRunner>().take_picked(path),
        ScriptAction::Event(event, command) => app.resource_mut::<ScriptRunner>().pass_on(event, command),
        ScriptAction::Edit(script) => edit(app, app.resource::<Storage>().store.id_of_script(&script), script),
        ScriptAction::EditLastRun => {
            let last = &app.resource::<ScriptRunner>().output;
            edit(app, last.id.clone(), last.script.clone());
        }
        ScriptAction::Keep(id, script) => {
            app.resource_mut::<Storage>().store.keep_script(id, script);
        }
        ScriptAction::Delete(id) => {
            if let Some(script) = app.resource_mut::<Storage>().store.forget_script(&id) {
                let notice = Notice::done(format!("Deleted {}.", quoted(&script.name)));
                app.trigger(notice.offering("Undo", ScriptAction::Keep(id, script)));
            }
        }
    }
}

fn edit(app: &mut World, id: Option<EntryId>, script: KeptScript) {
    let kept = id.filter(|id| app.resource::<Storage>().store.script(id).is_some());
    app.resource_mut::<ScriptEditor>().open(kept.map_or(EditedScript::Unkept(script), EditedScript::Kept));
    app.trigger(PanelAction::Open(Panel::Scripts));
}

/// The editor stays with the text that was typed in this window.
fn follow_copy(
    merged: On<StoreMerged>,
    storage: Res<Storage>,
    mut editor: ResMut<ScriptEditor>,
    mut commands: Commands,
) {
    let StoreMerge::ScriptCopied { original, copy } = &merged.0 else { return };
    if let Some(EditedScript::Kept(edited)) = &mut editor.edited
        && edited == original
    {
        *edited = copy.clone();
    }
    if let Some(script) = storage.store.script(copy) {
        let name = quoted(&script.name);
        commands
            .trigger(Notice::warning(format!("another window has changed this script too, so yours is now {name}")));
    }
}
