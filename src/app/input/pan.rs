//! Dragging moves the world with the pointer.

use bevy::prelude::*;

use super::{Button, WorldInput};
use crate::app::action::{Action, ViewAction};
use crate::app::camera::View;
use crate::app::hand::{Hand, Purpose};

pub(super) fn pan(
    mut inputs: MessageReader<WorldInput>,
    hand: Res<Hand>,
    view: Res<View>,
    mut grip: Local<Option<(Button, Vec2)>>,
    mut actions: MessageWriter<Action>,
) {
    for input in inputs.read() {
        match (input, *grip) {
            (&WorldInput::Press { button, at }, _)
                if button == Button::Secondary || hand.purpose(&view) == Purpose::Pan =>
            {
                *grip = Some((button, at));
            }
            (&WorldInput::Move { to }, Some((button, from))) => {
                actions.write(ViewAction::Drag(to - from).into());
                *grip = Some((button, to));
            }
            (&WorldInput::Release { button }, Some((held, _))) if button == held => *grip = None,
            _ => {}
        }
    }
}
