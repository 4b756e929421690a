//! Keys send the actions of their commands.

use bevy::prelude::*;

use super::{Pointer, WorldInput};
use crate::app::action::Action;
use crate::app::commands;
use crate::app::simulation::Playback;

pub(super) fn obey_keys(
    mut inputs: MessageReader<WorldInput>,
    playback: Res<Playback>,
    pointer: Res<Pointer>,
    mut actions: MessageWriter<Action>,
) {
    let mut is_running = playback.is_running;
    for input in inputs.read() {
        let WorldInput::Key { key, is_chord, is_repeat } = input else { continue };
        let Some(command) = commands::for_key(key, *is_chord).filter(|command| command.repeats || !is_repeat) else {
            continue;
        };
        is_running ^= command.action == Action::RunOrPause;
        actions.write(match command.action {
            Action::Faster if !is_running => Action::Step,
            Action::Zoom { doublings, .. } => Action::Zoom { doublings, about: pointer.over_world },
            ref action => action.clone(),
        });
    }
}
