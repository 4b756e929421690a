//! The wheel and pinching zoom about the pointer. Two fingers also slide the world, in step with their zooming.

use bevy::prelude::*;

use super::WorldInput;
use crate::app::action::{Action, ViewAction};

const DOUBLINGS_PER_NOTCH: f32 = 0.5;

pub(super) fn zoom(mut inputs: MessageReader<WorldInput>, mut actions: MessageWriter<Action>) {
    actions.write_batch(
        inputs
            .read()
            .filter_map(|input| match *input {
                WorldInput::Wheel { notches, at } if notches != 0.0 && notches.is_finite() => {
                    Some(ViewAction::Zoom { doublings: notches * DOUBLINGS_PER_NOTCH, about: Some(at) })
                }
                WorldInput::Magnify { doublings, at } => Some(ViewAction::Pinch { doublings, about: at }),
                WorldInput::Slide { by } => Some(ViewAction::Drag(by)),
                _ => None,
            })
            .map(Action::View),
    );
}
