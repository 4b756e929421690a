//! Work that is taking a while.

use bevy_egui::egui::{self, Sense, vec2};

use super::Stack;
use crate::app::commands;
use crate::app::ui::Model;
use crate::app::ui::layout::BAR_PADDING;
use crate::app::ui::widgets::{self, IconButton};
use crate::count::abridged;

pub(super) fn show(stack: &mut Stack, model: &mut Model) {
    let (label, share) = match (model.document().jump(), model.chores.current()) {
        (Some((goal, share)), _) => (format!("Going to generation {}", abridged(goal)), Some(share)),
        (_, Some(chore)) => (format!("{}…", chore.label), chore.progress.as_ref().map(|progress| progress.share())),
        _ => return,
    };
    let width = stack.width.min(380.0) - 2.0 * BAR_PADDING;
    stack.card("progress", BAR_PADDING, |ui| {
        ui.set_width(width);
        ui.horizontal(|ui| {
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                ui.set_width(width - IconButton::SIDE - 26.0);
                ui.add_space(4.0);
                ui.add(egui::Label::new(label).truncate());
                let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
                // With no telling how far it has come, a piece slides to and fro.
                let swing = 0.375 * (1.0 - (3.0 * ui.input(|input| input.time)).cos() as f32);
                let (from, to) = share.map_or((swing, swing + 0.25), |share| (0.0, share.clamp(0.02, 1.0)));
                let along = |share: f32| egui::lerp(rail.x_range(), share);
                ui.painter().rect_filled(rail, 2, ui.visuals().widgets.inactive.bg_fill);
                ui.painter().rect_filled(rail.with_min_x(along(from)).with_max_x(along(to)), 2, widgets::accent(ui));
            });
            IconButton::new(&commands::CANCEL).show(ui, model);
        });
    });
}
