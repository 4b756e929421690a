//! Which modifiers are held, and which key is meant on any layout.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::winit::RawWinitWindowEvent;
use bevy_egui::input::ModifierKeysState;

use super::{GridInput, KeyPress};
use crate::commands::HeldModifiers;

/// What the keys in these places type on a US keyboard, apart from letters and digits.
const MARKS: [(KeyCode, &str); 7] = [
    (KeyCode::BracketLeft, "["),
    (KeyCode::BracketRight, "]"),
    (KeyCode::Comma, ","),
    (KeyCode::Period, "."),
    (KeyCode::Slash, "/"),
    (KeyCode::Minus, "-"),
    (KeyCode::Equal, "="),
];

#[derive(Resource, Default, PartialEq)]
pub(super) struct HeldModifierKeys {
    command: bool,
    alt: bool,
    shift: bool,
}

impl HeldModifierKeys {
    pub(super) fn follow(&mut self, input: &KeyboardInput) -> GridInput {
        let is_pressed = input.state.is_pressed();
        match input.logical_key {
            Key::Control | Key::Super | Key::Meta => self.command = is_pressed,
            Key::Shift => self.shift = is_pressed,
            Key::Alt | Key::AltGraph => self.alt = is_pressed,
            _ => {}
        }
        if is_pressed {
            GridInput::Key(KeyPress { key: meant_key(input), held: self.now(), is_repeat: input.repeat })
        } else if input.logical_key == Key::Shift {
            GridInput::ShiftLifted
        } else {
            GridInput::KeyLifted(meant_key(input))
        }
    }

    pub(super) fn now(&self) -> HeldModifiers {
        // Windows reports AltGr, which types brackets on many keyboards, as Ctrl with Alt.
        HeldModifiers { command: self.command && !self.alt, shift: self.shift }
    }
}

/// A layout with no Latin letters goes by the key's place.
fn meant_key(input: &KeyboardInput) -> Key {
    let place = format!("{:?}", input.key_code);
    let mark = MARKS.iter().find(|(code, _)| *code == input.key_code).map(|&(_, mark)| mark);
    match (&input.logical_key, place.strip_prefix("Key").or(place.strip_prefix("Digit")).or(mark)) {
        (Key::Character(typed), Some(latin)) if !typed.is_ascii() => Key::Character(latin.into()),
        (key, _) => key.clone(),
    }
}

/// Those that were down at the end of the last frame, for the interface.
#[derive(Resource, Default)]
pub(super) struct InterfaceModifiers(ModifierKeysState);

/// In place of bevy_egui's own, which gives a frame's keys the modifiers of its end, and so misses a quick chord.
pub(super) fn follow_for_interface(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut latest: ResMut<InterfaceModifiers>,
    mut for_this_frame: ResMut<ModifierKeysState>,
) {
    let held = &mut latest.0;
    if focus_losses.read().count() > 0 {
        *held = ModifierKeysState::default();
    }
    let mut at_last_press = None;
    for input in inputs.read() {
        let is_pressed = input.state.is_pressed();
        match input.logical_key {
            Key::Control => held.ctrl = is_pressed,
            Key::Super | Key::Meta => held.win = is_pressed,
            Key::Shift => held.shift = is_pressed,
            Key::Alt => held.alt = is_pressed,
            _ if is_pressed => at_last_press = Some(*held),
            _ => {}
        }
    }
    let held = at_last_press.unwrap_or(*held);
    for_this_frame.ctrl = held.ctrl;
    for_this_frame.win = held.win;
    for_this_frame.shift = held.shift;
    for_this_frame.alt = held.alt;
}

/// The system has the last word. A chord that changes the layout makes a modifier come up as another key, or not at all.
pub(super) fn correct_modifiers(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut own: ResMut<HeldModifierKeys>,
    mut of_interface: ResMut<InterfaceModifiers>,
) {
    for event in events.read() {
        if let winit::event::WindowEvent::ModifiersChanged(modifiers) = event.event {
            let held = modifiers.state();
            *own = HeldModifierKeys {
                command: held.control_key() || held.super_key(),
                alt: held.alt_key(),
                shift: held.shift_key(),
            };
            of_interface.0.ctrl = held.control_key();
            of_interface.0.win = held.super_key();
            of_interface.0.alt = held.alt_key();
            of_interface.0.shift = held.shift_key();
        }
    }
}
