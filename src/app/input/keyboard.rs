//! Keys send their commands.

use bevy::prelude::*;

use super::WorldInput;
use crate::app::action::Actions;
use crate::app::commands::Command;
use crate::app::editing::ToolState;

pub(super) fn obey_keys(mut inputs: MessageReader<WorldInput>, tools: Res<ToolState>, actions: Res<Actions>) {
    for input in inputs.read() {
        if let WorldInput::Key { key, held, is_repeat } = input {
            match Command::for_key(key, *held, *is_repeat) {
                // The two share a key.
                Some(Command::Run) if tools.can_place() => actions.send(Command::Place),
                command => command.into_iter().for_each(|command| actions.send(command)),
            }
        }
    }
}
