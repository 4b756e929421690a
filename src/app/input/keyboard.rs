//! Keys send the actions of their commands.

use bevy::prelude::*;

use super::{Pointer, WorldInput};
use crate::app::action::{Action, HandAction, TimeAction, ViewAction};
use crate::app::camera::View;
use crate::app::commands;
use crate::app::session::Session;
use crate::app::simulation::Playback;
use crate::document::SelectionEdit;
use crate::geometry::Point;

pub(super) fn obey_keys(
    mut inputs: MessageReader<WorldInput>,
    (playback, session): (Res<Playback>, Res<Session>),
    (pointer, view): (Res<Pointer>, Res<View>),
    mut actions: MessageWriter<Action>,
) {
    let mut is_running = playback.is_running;
    for input in inputs.read() {
        let WorldInput::Key { key, held, is_repeat } = input else { continue };
        let Some(command) = commands::for_key(key, *held).filter(|command| command.repeats || !is_repeat) else {
            continue;
        };
        is_running ^= command.action == TimeAction::RunOrPause.into();
        actions.write(match command.action {
            Action::Time(TimeAction::Faster) if !is_running => TimeAction::Step.into(),
            Action::View(ViewAction::Zoom { doublings, .. }) => {
                ViewAction::Zoom { doublings, about: pointer.over_world }.into()
            }
            // By a cell, or from afar by a point.
            Action::View(ViewAction::Scroll(by)) if session.document.selection().is_some() => {
                let step = by.normalize().as_dvec2() * (1.0 / view.viewpoint.scale()).max(1.0);
                HandAction::Edit(SelectionEdit::Move(Point::new(step.x.round() as i128, step.y.round() as i128))).into()
            }
            ref action => action.clone(),
        });
    }
}
