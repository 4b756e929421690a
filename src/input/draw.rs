//! The primary button uses the tool, or places a stamp.

use bevy::prelude::*;

use super::double_click::{DOUBLE_CLICK, DOUBLE_TAP, TimedPress};
use super::{GridInput, PointerButton};
use crate::action::Actions;
use crate::editing::{PointerAction, PointerPurpose, ToolState};
use crate::view::{GridCamera, Pointer};

#[derive(Default)]
pub(super) struct PrimaryButtonState {
    is_down: bool,
    /// When and where it was last pressed, if that may yet become a double click.
    last: Option<TimedPress>,
}

pub(super) fn draw(
    mut inputs: MessageReader<GridInput>,
    time: Res<Time<Real>>,
    tools: Res<ToolState>,
    camera: Res<GridCamera>,
    pointer: Res<Pointer>,
    mut presses: Local<PrimaryButtonState>,
    actions: Res<Actions>,
) {
    let double = if pointer.is_finger { DOUBLE_TAP } else { DOUBLE_CLICK };
    for input in inputs.read() {
        let action = match (input, tools.purpose(&camera)) {
            (&GridInput::Press { button: PointerButton::Primary, at }, purpose) if purpose != PointerPurpose::Pan => {
                let press = TimedPress { time: time.elapsed(), at };
                let is_second = presses.last.take().is_some_and(|first| double.joins(first, press));
                let is_double = is_second && purpose == PointerPurpose::Select;
                if is_double {
                    presses.is_down = false;
                    PointerAction::DoubleClick(camera.cell_at(at))
                } else {
                    *presses = PrimaryButtonState { is_down: true, last: Some(press) };
                    PointerAction::Press(camera.cell_at(at))
                }
            }
            (&GridInput::Move { to }, purpose) if presses.is_down && purpose != PointerPurpose::Pan => {
                presses.last.take_if(|first| first.at.distance(to) > double.points);
                PointerAction::DragTo(camera.cell_at(to))
            }
            (GridInput::Release { button: PointerButton::Primary }, _) if presses.is_down => {
                presses.is_down = false;
                PointerAction::Release
            }
            (&GridInput::Tap { at }, _) => PointerAction::Tap(camera.cell_at(at)),
            _ => continue,
        };
        actions.send(action);
    }
}
