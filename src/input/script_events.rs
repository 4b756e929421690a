//! Gives keys and clicks to a script that asks for them, in Golly's words. Esc, closing and the view stay the person's.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::modifiers::HeldModifierKeys;
use super::order::InputQueue;
use super::{GridInput, KeyPress, PointerButton};
use crate::action::Actions;
use crate::commands::{Command, HeldModifiers};
use crate::scripts::{ScriptAction, ScriptRunner};
use crate::view::GridCamera;

pub(super) fn divert(
    mut waiting: ResMut<InputQueue>,
    runner: Res<ScriptRunner>,
    held: Res<HeldModifierKeys>,
    camera: Res<GridCamera>,
    actions: Res<Actions>,
) {
    if !runner.is_listening() {
        return;
    }
    let click = |at: Vec2| {
        let cell = camera.cell_at(at);
        format!("click {} {} left {}", cell.x, cell.y, modifier_names(held.now()))
    };
    waiting.retain(|input| {
        let (event, command) = match input {
            _ if is_never_for_a_script(input) => return true,
            GridInput::Key(press @ KeyPress { key, held, .. }) => match key_name(key) {
                Some(name) => (format!("key {name} {}", modifier_names(held_for(key, *held))), press.command()),
                None => return true,
            },
            GridInput::KeyLifted(key) if let Some(name) = key_name(key) => (format!("kup {name}"), None),
            GridInput::Press { button: PointerButton::Primary, at } | GridInput::Tap { at } => (click(*at), None),
            GridInput::Release { button: PointerButton::Primary } => ("mup left".to_owned(), None),
            _ => return true,
        };
        actions.send(ScriptAction::Event(event, command));
        // A drag that began before the script listened must still end.
        matches!(input, GridInput::Release { .. })
    });
}

pub(super) fn is_never_for_a_script(input: &GridInput) -> bool {
    let GridInput::Key(press) = input else { return false };
    matches!(press.command(), Some(Command::Cancel | Command::Quit | Command::CloseTab))
}

/// Shift is part of a sign such as `?`, and so is not named with it.
fn held_for(key: &Key, held: HeldModifiers) -> HeldModifiers {
    let is_sign = matches!(key, Key::Character(typed) if !typed.chars().all(char::is_alphabetic));
    HeldModifiers { shift: held.shift && !is_sign, ..held }
}

fn modifier_names(HeldModifiers { command, shift }: HeldModifiers) -> String {
    let command = if !command {
        ""
    } else if cfg!(target_os = "macos") {
        "cmd"
    } else {
        "ctrl"
    };
    let names = format!("{command}{}", if shift { "shift" } else { "" });
    if names.is_empty() { "none".to_owned() } else { names }
}

fn key_name(key: &Key) -> Option<String> {
    Some(match key {
        Key::Character(typed) => typed.to_lowercase(),
        Key::Enter => "return".to_owned(),
        Key::Backspace => "delete".to_owned(),
        Key::Space | Key::Tab | Key::Delete | Key::Insert | Key::Home | Key::End | Key::PageUp | Key::PageDown => {
            format!("{key:?}").to_lowercase()
        }
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
            format!("{key:?}").to_lowercase().replace("arrow", "")
        }
        _ => format!("f{}", function_key_number(key)?),
    })
}

pub(super) fn function_key_number(key: &Key) -> Option<u8> {
    format!("{key:?}").strip_prefix('F')?.parse().ok()
}
