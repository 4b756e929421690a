//! The cards that stack up above the transport bar while there is something to say.

mod bars;
mod notice;
mod progress;
mod tour;

use bevy_egui::egui::{self, Align2, Pos2, Ui, pos2};

use super::layout::Layout;
use super::{Model, widgets};

/// Work that is over within this many seconds shows no progress bar.
const QUIET_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct Timing {
    busy_since: Option<f64>,
}

/// Where the next card goes.
struct Stack<'a> {
    context: &'a egui::Context,
    bottom: Pos2,
    width: f32,
    gap: f32,
}

impl Stack<'_> {
    fn card(&mut self, name: &str, padding: f32, add: impl FnOnce(&mut Ui)) {
        self.bottom.y -=
            widgets::card(self.context, name, (Align2::CENTER_BOTTOM, self.bottom), padding, add).height() + self.gap;
    }
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model, timing: &mut Timing) {
    // Over the transport bar if there is room, and otherwise clear of the panel.
    let across = if layout.is_narrow { layout.inner.x_range() } else { layout.free.x_range() };
    let over_transport = 2.0 * (across.max - layout.transport.center().x).min(layout.transport.center().x - across.min);
    let (centre, width) = if over_transport >= 540.0 {
        (layout.transport.center().x, over_transport)
    } else {
        (across.center(), across.span())
    };
    let mut stack = Stack {
        context,
        bottom: pos2(centre, layout.free.bottom()),
        width: width.clamp(240.0, 640.0),
        gap: layout.gap,
    };
    if !layout.has_sheet {
        tour::show(&mut stack, model);
        bars::show(&mut stack, model);
    }
    let (now, is_busy) =
        (context.input(|input| input.time), model.chores.current().is_some() || model.document().jump().is_some());
    timing.busy_since = is_busy.then(|| timing.busy_since.unwrap_or(now));
    if timing.busy_since.is_some_and(|since| now - since > QUIET_SECONDS) {
        progress::show(&mut stack, model);
    }
    notice::show(&mut stack, layout.is_narrow, model);
}
