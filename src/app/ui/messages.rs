//! What appears above the transport bar: the held stamp's controls, and notices.

use bevy_egui::egui::{self, Align2, Pos2, RichText, pos2};

use super::layout::{BAR_HEIGHT, BAR_PADDING, Layout};
use super::widgets::{self, Emphasis, IconButton};
use super::{Model, icon, style};
use crate::app::action::Action;
use crate::app::commands;
use crate::app::notice::Notice;

const OFFER_WIDTH: f32 = 64.0;

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model) {
    // Over the transport bar if there is room, and otherwise clear of the panel.
    let (left, right) = if layout.is_narrow {
        (layout.inner.left(), layout.inner.right())
    } else {
        (layout.free.left(), layout.free.right())
    };
    let over_transport = 2.0 * (right - layout.transport.center().x);
    let (centre, width) = if over_transport >= 480.0 {
        (layout.transport.center().x, over_transport)
    } else {
        ((left + right) / 2.0, right - left)
    };
    let mut bottom = pos2(centre, layout.free.bottom());
    if let Some(name) = model.hand.stamp.as_ref().map(|stamp| stamp.name.clone()).filter(|_| !layout.has_sheet) {
        stamp_bar(context, bottom, width, &name, model);
        bottom.y -= BAR_HEIGHT + layout.gap;
    }
    if let Some(notice) = model.notices.current.clone() {
        notice_card(context, bottom, width.min(640.0), &notice, layout.is_narrow, model);
    }
}

fn stamp_bar(context: &egui::Context, bottom: Pos2, room: f32, name: &str, model: &mut Model) {
    let buttons =
        [&commands::TURN_LEFT, &commands::TURN_RIGHT, &commands::FLIP_ACROSS, &commands::FLIP_DOWN, &commands::CANCEL];
    widgets::card(context, "stamp", (Align2::CENTER_BOTTOM, bottom), BAR_PADDING, |ui| {
        ui.set_width(room.min(440.0) - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        ui.horizontal(|ui| {
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() - buttons.len() as f32 * (IconButton::SIDE + 2.0)).max(20.0));
                ui.add_space(4.0);
                ui.add(egui::Label::new(RichText::new(name).font(style::bold(14.0))).truncate());
                ui.add(egui::Label::new(RichText::new("Click to place").small().weak()).truncate());
            });
            buttons.into_iter().for_each(|command| IconButton::new(command).show(ui, model));
        });
    });
}

fn notice_card(context: &egui::Context, bottom: Pos2, room: f32, notice: &Notice, is_narrow: bool, model: &mut Model) {
    let (text, offer) = match notice {
        Notice::Welcome if is_narrow => ("Drag to draw. Two fingers zoom.", None),
        Notice::Welcome => ("Drag to draw, scroll to zoom, right-drag to move. Enter pauses.", None),
        Notice::Done(text) | Notice::Warning(text) => (text.as_str(), None),
        Notice::Replaced(text) => (text.as_str(), Some(("Undo", &commands::UNDO))),
        Notice::TooLargeToShare(text) => (text.as_str(), Some(("Save", &commands::SAVE))),
    };
    let is_warning = matches!(notice, Notice::Warning(_) | Notice::TooLargeToShare(_));
    let text = if is_warning { format!("{}  {text}", icon::WARNING) } else { text.to_owned() };
    let room = room - if offer.is_some() { OFFER_WIDTH + 8.0 } else { 0.0 };
    widgets::card(context, "notice", (Align2::CENTER_BOTTOM, bottom), 4.0, |ui| {
        let side = ui.spacing().interact_size.y;
        let ink = if is_warning { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
        let galley = ui.painter().layout(text, egui::FontId::proportional(14.0), ink, room - side - 32.0);
        ui.horizontal(|ui| {
            ui.set_height(side.max(galley.size().y + 12.0));
            ui.add_space(12.0);
            ui.label(galley);
            if let Some((label, command)) = offer
                && widgets::describe(widgets::primary_button(ui, OFFER_WIDTH, label), command).clicked()
            {
                model.send(command.action.clone());
            }
            let (response, ink) = widgets::surface(ui, egui::Vec2::splat(side), "Dismiss", Emphasis::Quiet);
            ui.painter().text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                icon::X,
                egui::FontId::proportional(14.0),
                ink,
            );
            if response.clicked() {
                model.send(Action::DismissNotice);
            }
        });
    });
}
