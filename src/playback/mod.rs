//! Running, stepping and jumping.

mod go_to;
mod speed;
mod stepping;
mod stops;
#[cfg(test)]
mod tests;
mod transport;

use bevy::prelude::*;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::SignedGeneration;

pub(super) use self::go_to::dialog;
pub(crate) use self::speed::{PlaybackSpeed, describe_rate};
pub(super) use self::stepping::Playback;
pub(super) use self::transport::bar;
use super::notice::Notice;
use super::preferences::Preferences;
use super::tab::{DocumentOpened, LockedTab, OfActiveTab, ScratchTab, Tab};

const NOT_REVERSIBLE: &str =
    "This world forgets its past, so it cannot run backwards. Try Critters or the billiard-ball machine, in Rules.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<go_to::GoToGenerationDialog>()
        .add_observer(act)
        .add_observer(run_scene)
        .add_plugins((stepping::plugin, stops::plugin));
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum PlaybackAction {
    Run,
    /// Runs, and is sure to show this generation on the way.
    RunThrough(u128),
    Pause,
    RunOrPause,
    /// Pauses a world that runs backwards already.
    RunBackwards,
    /// Pauses a running world, and steps a paused one.
    Step,
    BigStep,
    SetBigStep(u64),
    StepBack,
    /// Steps a paused world.
    Faster,
    Slower,
    SetSpeed(PlaybackSpeed),
    /// In generations a second. The person's own speed comes back with the next thing that is opened.
    BorrowSpeed(f64),
    OpenGoToDialog,
    CloseGoToDialog,
    GoTo(SignedGeneration),
    Reset,
}

fn act(
    action: On<PlaybackAction>,
    active: OfActiveTab<(&mut Tab, &mut Playback, Has<LockedTab>, Has<ScratchTab>)>,
    mut preferences: ResMut<Preferences>,
    mut dialog: ResMut<go_to::GoToGenerationDialog>,
    mut commands: Commands,
) {
    let (mut tab, mut playback, is_locked, is_scratch) = active.into_inner();
    let is_jumping = tab.view().jump.is_some();
    let runs_backwards = tab.is_running() && playback.is_backwards;
    let runs_forwards = tab.is_running() && !playback.is_backwards;
    let stop = playback.speed.stop();
    let mut set_speed = |speed: PlaybackSpeed| {
        playback.set_speed(speed);
        if !is_scratch {
            preferences.speed = speed.per_second();
        }
    };
    match *action {
        PlaybackAction::Faster if tab.is_running() => set_speed(PlaybackSpeed::at_stop(stop + 1)),
        PlaybackAction::Slower => set_speed(PlaybackSpeed::at_stop(stop.saturating_sub(1))),
        PlaybackAction::SetSpeed(speed) => set_speed(speed),
        PlaybackAction::BorrowSpeed(per_second) => {
            playback.set_speed(PlaybackSpeed::nearest(per_second));
            playback.is_scene = true;
        }
        PlaybackAction::Pause => tab.send(DocumentCommand::Pause),
        PlaybackAction::OpenGoToDialog => dialog.is_open = true,
        PlaybackAction::CloseGoToDialog => dialog.is_open = false,
        PlaybackAction::GoTo(generation) => {
            dialog.is_open = false;
            tab.send(DocumentCommand::GoTo(generation));
        }
        PlaybackAction::SetBigStep(size) => playback.big_step = size,
        PlaybackAction::StepBack => tab.send(DocumentCommand::StepBack),
        PlaybackAction::Reset => tab.send(DocumentCommand::Reset),
        PlaybackAction::BigStep
        | PlaybackAction::Run
        | PlaybackAction::RunThrough(_)
        | PlaybackAction::RunOrPause
        | PlaybackAction::RunBackwards
        | PlaybackAction::Step
        | PlaybackAction::Faster
            if is_locked => {}
        PlaybackAction::BigStep => tab.send(DocumentCommand::StepBy(playback.big_step.into())),
        PlaybackAction::RunBackwards if !tab.view().rule.is_reversible() => {
            commands.trigger(Notice::done(NOT_REVERSIBLE));
        }
        PlaybackAction::RunBackwards if runs_backwards => tab.send(DocumentCommand::Pause),
        PlaybackAction::RunBackwards => playback.start_backwards(&mut tab),
        PlaybackAction::Run if runs_forwards => {}
        PlaybackAction::Run => playback.start(&mut tab),
        PlaybackAction::RunThrough(generation) => {
            if !runs_forwards {
                playback.start(&mut tab);
            }
            playback.runs_through = Some(generation);
        }
        PlaybackAction::RunOrPause | PlaybackAction::Step | PlaybackAction::Faster if is_jumping => {
            tab.send(DocumentCommand::CancelJump)
        }
        PlaybackAction::RunOrPause | PlaybackAction::Step if tab.is_running() => tab.send(DocumentCommand::Pause),
        PlaybackAction::RunOrPause => playback.start(&mut tab),
        PlaybackAction::Step | PlaybackAction::Faster => tab.send(DocumentCommand::Step),
    }
}

/// A scene runs at its own speed. The person's speed comes back with the next thing that is opened.
fn run_scene(opened: On<DocumentOpened>, mut tabs: Query<(&mut Tab, &mut Playback)>, preferences: Res<Preferences>) {
    let Ok((mut tab, mut playback)) = tabs.get_mut(opened.entity) else { return };
    let was_scene = playback.is_scene;
    playback.is_scene = opened.runs_at.is_some();
    if was_scene || playback.is_scene {
        playback.set_speed(PlaybackSpeed::nearest(opened.runs_at.unwrap_or(preferences.speed)));
    }
    if playback.is_scene && !preferences.reduces_flashing() {
        playback.start(&mut tab);
    }
}
