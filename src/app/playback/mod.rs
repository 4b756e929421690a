//! Running, stepping and jumping.

mod go_to;
mod speed;
mod stepping;
#[cfg(test)]
mod tests;
mod transport;

use bevy::prelude::*;

pub(super) use self::go_to::dialog;
pub(crate) use self::speed::{Speed, describe_rate};
pub(super) use self::stepping::Playback;
pub(super) use self::transport::bar;
use super::preferences::Preferences;
use super::world::{Locked, OfActive, OpenWorld, Scratch};
use crate::owner::WorldCommand;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<go_to::IsAsking>().add_observer(act).add_plugins(stepping::plugin);
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum PlaybackAction {
    Run,
    RunOrPause,
    /// Pauses a running world, and steps a paused one.
    Step,
    StepBack,
    /// Steps a paused world.
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Opens or closes the dialog.
    AskGeneration(bool),
    GoTo(u128),
    Reset,
}

fn act(
    action: On<PlaybackAction>,
    active: OfActive<(&mut OpenWorld, &mut Playback, Has<Locked>, Has<Scratch>)>,
    mut preferences: ResMut<Preferences>,
    mut is_asking: ResMut<go_to::IsAsking>,
) {
    let (mut world, mut playback, is_locked, is_scratch) = active.into_inner();
    let (is_jumping, stop) = (world.view().jump.is_some(), playback.speed.stop());
    let mut set_speed = |speed: Speed| {
        playback.set_speed(speed);
        if !is_scratch {
            preferences.speed = speed.per_second();
        }
    };
    match *action {
        PlaybackAction::Faster if world.is_running() => set_speed(Speed::at_stop(stop + 1)),
        PlaybackAction::Slower => set_speed(Speed::at_stop(stop.saturating_sub(1))),
        PlaybackAction::SetSpeed(speed) => set_speed(speed),
        PlaybackAction::AskGeneration(asks) => is_asking.0 = asks,
        PlaybackAction::GoTo(generation) => {
            is_asking.0 = false;
            world.send(WorldCommand::GoTo(generation));
        }
        PlaybackAction::StepBack => world.send(WorldCommand::StepBack),
        PlaybackAction::Reset => world.send(WorldCommand::Reset),
        _ if is_locked => {}
        PlaybackAction::Run => playback.start(&mut world),
        _ if is_jumping => world.send(WorldCommand::CancelJump),
        _ if world.is_running() => world.send(WorldCommand::Pause),
        PlaybackAction::RunOrPause => playback.start(&mut world),
        PlaybackAction::Step | PlaybackAction::Faster => world.send(WorldCommand::Step),
    }
}
