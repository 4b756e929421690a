//! Changing the rule and the edges.

mod counts;
mod edges;
mod panel;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(super) use self::panel::panel;
use super::model::Model;
use super::widgets::{self, Screen};
use super::world::ActiveWorldMut;
use crate::count::{counted, grouped};
use crate::owner::WorldCommand;
use crate::rule::Rule;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

#[derive(Event, Clone, Debug)]
pub(crate) enum RuleAction {
    Set(Rule),
    /// Answers the question whether a new grid may crop cells.
    AllowCrop(bool),
}

fn act(action: On<RuleAction>, mut world: ActiveWorldMut) {
    world.send(match action.event().clone() {
        RuleAction::Set(rule) => WorldCommand::SetRule(rule),
        RuleAction::AllowCrop(is_allowed) => WorldCommand::AllowCrop(is_allowed),
    });
}

pub(super) fn crop_dialog(screen: InRef<Screen>, model: Model) {
    let Some(cropped) = model.shown().would_crop else { return };
    let answer = widgets::ask(&screen.context, "Crop the pattern?", "Crop", |ui| {
        let (lost, all) = (grouped(cropped), counted(model.shown().population, "cell"));
        ui.label(format!("The new grid is too small for {lost} of the {all}. They would be removed."));
        false
    });
    answer.into_iter().for_each(|is_allowed| model.send(RuleAction::AllowCrop(is_allowed)));
}
