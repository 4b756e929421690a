//! Work that is taking a while.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui;
use lifescope_world::document::JumpProgress;

use crate::commands::Command;
use crate::jobs::Jobs;
use crate::model::UiModel;
use crate::widgets::{self, CardStack, IconButton};

/// Work that is over within this many seconds shows no progress bar.
const QUIET_SECONDS: f64 = 0.25;

struct ShownProgress {
    label: String,
    /// From 0 to 1, if that is known.
    share: Option<f32>,
    can_cancel: bool,
}

fn work_under_way(model: &UiModel, jobs: &Jobs) -> Option<ShownProgress> {
    if let Some(JumpProgress { goal, share }) = model.shown().jump {
        let label = format!("Going to generation {}", goal.abridged());
        return Some(ShownProgress { label, share: Some(share), can_cancel: true });
    }
    if let Some(job) = jobs.shown(model.tab.entity)
        && let Some(label) = job.kind.label()
    {
        return Some(ShownProgress { label: format!("{label}…"), share: job.progress, can_cancel: true });
    }
    None
}

/// A worker is a frame behind for as long as a slider is dragged, so this counts only from the owner's last answer.
fn stalled_owner(model: &UiModel) -> Option<ShownProgress> {
    // A stroke keeps the owner behind for as long as it lasts, and shows for itself.
    let is_behind = !model.tab.is_current() && !model.tab.is_held();
    is_behind.then(|| ShownProgress { label: "Working…".to_owned(), share: None, can_cancel: false })
}

pub(super) fn card(
    InMut(stack): InMut<CardStack>,
    model: UiModel,
    jobs: Res<Jobs>,
    mut busy_since: Local<Option<f64>>,
    mut requests_done: Local<u64>,
) {
    let has_answered = std::mem::replace(&mut *requests_done, model.tab.requests_done()) != *requests_done;
    let Some(ShownProgress { label, share, can_cancel }) =
        work_under_way(&model, &jobs).or_else(|| stalled_owner(&model).filter(|_| !has_answered))
    else {
        *busy_since = None;
        return;
    };
    let now = stack.context.input(|input| input.time);
    if now - *busy_since.get_or_insert(now) <= QUIET_SECONDS {
        return;
    }
    let add_lines = |ui: &mut egui::Ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.add(egui::Label::new(label).truncate());
        widgets::progress_bar(ui, share);
    };
    stack.work_card("progress", 380.0, add_lines, |ui| {
        ui.add_enabled_ui(can_cancel, |ui| IconButton::new(Command::Cancel).show(ui, &model.actions));
    });
}
