//! Turns the mouse, fingers and the keyboard into actions.

mod double_click;
mod draw;
mod key_cursor;
mod keyboard;
#[cfg(test)]
mod keyboard_tests;
mod modifiers;
mod order;
mod pan;
mod route;
mod script_events;
mod script_start;
#[cfg(test)]
mod tests;
mod touch;
#[cfg(test)]
mod touch_tests;
mod zoom;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiInputSet};

pub(super) use self::key_cursor::ToggleKeyCursor;
use super::FrameStage;
use super::commands::{Command, HeldModifiers};

pub(super) fn plugin(app: &mut App) {
    let mut interface = app.world_mut().resource_mut::<EguiGlobalSettings>();
    interface.input_system_settings.run_write_modifiers_keys_state_system = false;
    app.init_resource::<order::InputQueue>()
        .init_resource::<modifiers::InterfaceModifiers>()
        .add_systems(PreUpdate, modifiers::follow_for_interface.in_set(EguiInputSet::InitReading))
        .init_resource::<modifiers::HeldModifierKeys>()
        .init_resource::<key_cursor::KeyCursor>()
        .add_observer(key_cursor::toggle)
        .add_message::<GridInput>()
        .add_message::<bevy::winit::RawWinitWindowEvent>()
        .add_systems(
            PreUpdate,
            (
                route::route_input,
                modifiers::correct_modifiers,
                script_start::hold,
                script_events::divert,
                order::hand_on,
            )
                .chain()
                .in_set(FrameStage::RouteInput),
        )
        .add_systems(
            PreUpdate,
            (keyboard::obey_keys, draw::draw, pan::pan, zoom::zoom).chain().in_set(FrameStage::ReadInput),
        );
}

/// Input that is meant for the world. Nothing meant for the interface becomes one of these.
#[derive(Message, Clone, Debug)]
enum GridInput {
    Press {
        button: PointerButton,
        at: Vec2,
    },
    Move {
        to: Vec2,
    },
    Release {
        button: PointerButton,
    },
    /// By a finger, while a stamp is in hand.
    Tap {
        at: Vec2,
    },
    /// Two fingers have moved the world by this much.
    Slide {
        by: Vec2,
    },
    /// Positive is away from the person.
    Wheel {
        notches: f32,
        at: Vec2,
    },
    Magnify {
        doublings: f32,
        at: Vec2,
    },
    Key(KeyPress),
    KeyLifted(Key),
    ShiftLifted,
}

#[derive(Clone, Debug)]
struct KeyPress {
    key: Key,
    held: HeldModifiers,
    is_repeat: bool,
}

impl KeyPress {
    fn command(&self) -> Option<Command> {
        Command::for_key(&self.key, self.held, self.is_repeat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PointerButton {
    /// Uses the tool.
    Primary,
    /// Right or middle: always pans.
    Secondary,
}
