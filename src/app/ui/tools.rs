//! The strip of tools and view controls.

use bevy_egui::egui::{self, Align2, pos2};

use super::Model;
use super::layout::{BAR_PADDING, Layout};
use super::widgets::{self, IconButton};
use crate::app::commands;
use crate::app::hand::Tool;

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model) {
    let tool = model.hand.stamp.is_none().then_some(model.hand.tool);
    let groups = [
        vec![
            IconButton::new(&commands::DRAW).selected(tool == Some(Tool::Draw)),
            IconButton::new(&commands::PAN).selected(tool == Some(Tool::Pan)),
        ],
        vec![
            IconButton::new(&commands::ZOOM_IN),
            IconButton::new(&commands::ZOOM_OUT),
            IconButton::new(&commands::FIT),
            IconButton::new(&commands::KEEP_FITTING).selected(model.view.keeps_fitting),
        ],
        vec![IconButton::new(&commands::CLEAR)],
    ];
    let corner = pos2(layout.inner.left(), layout.free.top());
    widgets::card(context, "tools", (Align2::LEFT_TOP, corner), BAR_PADDING, |ui| {
        ui.set_width(IconButton::SIDE);
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = layout.free.height() - 2.0 * BAR_PADDING;
        ui.set_max_height(height);
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for (index, group) in groups.into_iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                group.into_iter().for_each(|button| button.show(ui, model));
            }
        });
    });
}
