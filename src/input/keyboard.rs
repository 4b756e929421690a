//! Keys send their commands.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::key_cursor::{KeyCursor, ToggleKeyCursor};
use super::script_events::function_key_number;
use super::{GridInput, KeyPress};
use crate::commands::Command;
use crate::editing::ToolState;
use crate::model::UiModel;
use crate::notes::AnnotationEditor;
use crate::scripts::ScriptAction;

pub(super) fn obey_keys(
    mut inputs: MessageReader<GridInput>,
    model: UiModel,
    tools: Res<ToolState>,
    editor: Res<AnnotationEditor>,
    mut cursor: ResMut<KeyCursor>,
) {
    for input in inputs.read() {
        match input {
            GridInput::ShiftLifted => cursor.end_drag(&model.actions),
            GridInput::Key(press) => {
                let is_taken = cursor.take(press, &model.camera, &model.actions);
                if !is_taken {
                    send_command(press, &model, &tools, &editor);
                }
            }
            _ => {}
        }
    }
}

fn send_command(press: &KeyPress, model: &UiModel, tools: &ToolState, editor: &AnnotationEditor) {
    if let Some(number) = function_key_number(&press.key).filter(|_| press.held.shift && !press.is_repeat) {
        model.send(ScriptAction::RunByKey(number));
    }
    let Some(command) = press.command() else { return };
    let has_selection = model.shown().selection.is_some() || editor.is_in_use();
    if command == Command::Run && tools.can_place() {
        // The two share a key.
        model.send(Command::Place);
    } else if command == Command::StepBack && press.key == Key::Backspace && model.preferences.is_apple && has_selection
    {
        // On a Mac it is the key that is marked Delete.
        if !press.is_repeat {
            model.send(Command::ClearInside);
        }
    } else if command == Command::Cancel && model.pointer.is_key_cursor && !tools.is_in_use() && !has_selection {
        model.send(ToggleKeyCursor);
    } else {
        model.send(command);
    }
}
