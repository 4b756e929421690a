//! Keeps a command that reads the world, such as Copy, until the world that is opening in an empty tab is there.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_world::store::Ownership;

use super::commands::Command;
use super::jobs::Jobs;
use super::notice::{LatestNotice, Notice, NoticeKind};
use super::tab::{ActiveTab, Tab};
use super::view::GridCamera;
use super::{FrameStage, StayAwake};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaitingCommands>().add_systems(Update, carry_out_when_open.in_set(FrameStage::React));
}

#[derive(Resource, Default)]
struct WaitingCommands(Vec<WaitingCommand>);

struct WaitingCommand {
    command: Command,
    tab: Entity,
}

#[derive(SystemParam)]
pub(super) struct CommandGate<'w> {
    waiting: ResMut<'w, WaitingCommands>,
    jobs: Res<'w, Jobs>,
}

impl CommandGate<'_> {
    /// Returns whether the command has to wait. While the tab still shows a world, it is for that one.
    pub(super) fn keep_if_early(&mut self, command: Command, tab: &Tab) -> bool {
        let waiting = &mut self.waiting.0;
        // A file opens beside a world that is the person's own.
        let is_spare = tab.ownership(tab.view().edit_status) != Ownership::Own;
        let is_opening_here = tab.is_opening() || is_spare && self.jobs.is_opening_a_world();
        let awaits_world = tab.view().bounds.is_none() && is_opening_here;
        let is_behind_another = waiting.iter().any(|earlier| earlier.tab == tab.entity);
        let must_wait = reads_the_world(command) && (awaits_world || is_behind_another);
        let is_repeat = waiting.last().is_some_and(|last| last.command == command && last.tab == tab.entity);
        if must_wait && !is_repeat {
            waiting.push(WaitingCommand { command, tab: tab.entity });
        }
        must_wait
    }
}

fn reads_the_world(command: Command) -> bool {
    use Command::*;

    matches!(
        command,
        SelectAll
            | Copy
            | Cut
            | Shelve
            | Share
            | Save
            | SaveAs
            | ExportPng
            | ExportGif
            | ExportFilm
            | DuplicateTab
            | Identify
            | Census
            | Follow
            | PlayTour
    )
}

fn carry_out_when_open(
    mut waiting: ResMut<WaitingCommands>,
    tab: ActiveTab,
    jobs: Res<Jobs>,
    camera: Res<GridCamera>,
    latest: Res<LatestNotice>,
    mut commands: Commands,
) {
    if waiting.0.is_empty() {
        return;
    }
    commands.write_message(StayAwake);
    // A link or a picture holds the view too.
    if jobs.is_opening_a_world() || tab.is_opening() || camera.is_moving() {
        return;
    }
    // Nothing has opened, and word of an empty copy must not take the place of the reason.
    let has_warning = Option::as_ref(&latest).is_some_and(|notice| notice.kind == NoticeKind::Warning);
    if has_warning && tab.view().bounds.is_none() {
        waiting.0.clear();
    }
    for WaitingCommand { command, tab: meant_for } in waiting.0.drain(..) {
        if meant_for == tab.entity {
            commands.trigger(command);
        } else {
            let label = command.label();
            commands.trigger(Notice::warning(format!("\"{label}\" was called off, since another tab is shown now")));
        }
    }
}
