//! The primary button draws, or places a stamp.

use bevy::prelude::*;

use super::{Button, WorldInput};
use crate::app::action::Action;
use crate::app::camera::View;
use crate::app::hand::{Hand, Purpose};

pub(super) fn draw(
    mut inputs: MessageReader<WorldInput>,
    hand: Res<Hand>,
    view: Res<View>,
    mut actions: MessageWriter<Action>,
) {
    let mut is_drawing = hand.stroke.is_some();
    for input in inputs.read() {
        let action = match (input, hand.purpose(&view)) {
            (&WorldInput::Press { button: Button::Primary, at }, Purpose::Place) => {
                Action::PlaceStamp(view.cell_at(at))
            }
            (&WorldInput::Press { button: Button::Primary, at }, Purpose::Draw) => {
                Action::BeginStroke(view.cell_at(at))
            }
            (&WorldInput::Move { to }, Purpose::Draw) if is_drawing => Action::ContinueStroke(view.cell_at(to)),
            (WorldInput::Release { button: Button::Primary }, _) if is_drawing => Action::EndStroke,
            _ => continue,
        };
        is_drawing = matches!(action, Action::BeginStroke(_) | Action::ContinueStroke(_));
        actions.write(action);
    }
}
