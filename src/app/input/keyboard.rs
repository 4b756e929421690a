//! Keys send their commands.

use bevy::prelude::*;

use super::WorldInput;
use crate::app::action::Actions;
use crate::app::commands::Command;

pub(super) fn obey_keys(mut inputs: MessageReader<WorldInput>, actions: Res<Actions>) {
    for input in inputs.read() {
        if let WorldInput::Key { key, held, is_repeat } = input {
            Command::for_key(key, *held, *is_repeat).into_iter().for_each(|command| actions.send(command));
        }
    }
}
