//! The latest notice.

use bevy_egui::egui::{self, Align2, FontId};

use super::Stack;
use crate::app::action::Action;
use crate::app::notice::{Kind, Notice};
use crate::app::ui::widgets::{self, Emphasis};
use crate::app::ui::{Model, icon};

const OFFER_WIDTH: f32 = 72.0;

pub(super) fn show(stack: &mut Stack, is_narrow: bool, model: &mut Model) {
    let Some(Notice { kind, text, offer }) = model.notices.current.clone() else { return };
    let text = match kind {
        Kind::Welcome if is_narrow => "Drag to draw. Two fingers zoom.".to_owned(),
        Kind::Welcome => "Drag to draw, scroll to zoom, right-drag to move.".to_owned(),
        Kind::Done => text,
        Kind::Warning => format!("{}  {text}", icon::WARNING),
    };
    let room = stack.width - if offer.is_some() { OFFER_WIDTH + 8.0 } else { 0.0 };
    stack.card("notice", 4.0, |ui| {
        let side = ui.spacing().interact_size.y;
        let ink = if kind == Kind::Warning { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
        let galley = ui.painter().layout(text, FontId::proportional(14.0), ink, room - side - 32.0);
        ui.horizontal(|ui| {
            ui.set_height(side.max(galley.size().y + 12.0));
            ui.add_space(12.0);
            ui.label(galley);
            if let Some((label, action)) = offer
                && widgets::primary_button(ui, OFFER_WIDTH, label).clicked()
            {
                model.send(Action::DismissNotice);
                model.send(*action);
            }
            let (response, ink) = widgets::surface(ui, egui::Vec2::splat(side), "Dismiss", Emphasis::Quiet);
            ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, icon::X, FontId::proportional(14.0), ink);
            if response.on_hover_text("Dismiss").clicked() {
                model.send(Action::DismissNotice);
            }
        });
    });
}
