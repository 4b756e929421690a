//! The primary button uses the tool, or places a stamp.

use std::time::Duration;

use bevy::prelude::*;

use super::{Button, WorldInput};
use crate::app::action::Actions;
use crate::app::editing::{PointerAction, Purpose, ToolState};
use crate::app::view::View;

/// The most time and the most points between the presses of a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(450), 8.0);

#[derive(Default)]
pub(super) struct Presses {
    is_down: bool,
    last: Option<(Duration, Vec2)>,
}

pub(super) fn draw(
    mut inputs: MessageReader<WorldInput>,
    (time, tools, view): (Res<Time<Real>>, Res<ToolState>, Res<View>),
    mut presses: Local<Presses>,
    actions: Res<Actions>,
) {
    for input in inputs.read() {
        let action = match (input, tools.purpose(&view)) {
            (&WorldInput::Press { button: Button::Primary, at }, purpose) if purpose != Purpose::Pan => {
                let is_near = |(when, there): (Duration, Vec2)| {
                    time.elapsed() - when <= DOUBLE_CLICK.0 && there.distance(at) <= DOUBLE_CLICK.1
                };
                let is_double = presses.last.take().is_some_and(is_near) && purpose == Purpose::Select;
                *presses = Presses { is_down: !is_double, last: (!is_double).then(|| (time.elapsed(), at)) };
                if is_double {
                    PointerAction::DoubleClick(view.cell_at(at))
                } else {
                    PointerAction::Press(view.cell_at(at))
                }
            }
            (&WorldInput::Move { to }, purpose) if presses.is_down && purpose != Purpose::Pan => {
                presses.last.take_if(|(_, there)| there.distance(to) > DOUBLE_CLICK.1);
                PointerAction::DragTo(view.cell_at(to))
            }
            (WorldInput::Release { button: Button::Primary }, _) if std::mem::take(&mut presses.is_down) => {
                PointerAction::Release
            }
            _ => continue,
        };
        actions.send(action);
    }
}
