//! Opening, saving, the clipboard and links.

use bevy_egui::egui::{self, Align2, FontId, Ui, vec2};

use crate::app::action::Action;
use crate::app::commands::{self, Command};
use crate::app::ui::Model;
use crate::app::ui::widgets::{self, Emphasis};

/// `typed_address` is what the site's address field holds while it is being edited.
pub(super) fn show(ui: &mut Ui, model: &mut Model, typed_address: &mut Option<String>) {
    let groups: [&[&Command]; 3] = [
        &[&commands::OPEN, &commands::SAVE, &commands::SAVE_PLAINTEXT],
        &[&commands::COPY, &commands::PASTE],
        &[&commands::SHARE],
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|command| menu_item(ui, model, command));
        }
    });
    widgets::note(ui, "A link holds the pattern, rule, generation and view. Nothing is uploaded.");
    if !model.site.is_setting {
        return;
    }
    widgets::section(ui, "Links lead to");
    let mut address = typed_address.take().unwrap_or_else(|| model.site.address.clone());
    let field = widgets::text_field(ui, "Site address", &mut address, "https://example.org/lifescope/");
    if field.lost_focus() && address != model.site.address {
        model.send(Action::SetSiteAddress(address.clone()));
    }
    *typed_address = (field.has_focus() || field.lost_focus()).then_some(address);
    widgets::note(ui, "A site that hosts Lifescope. Without one, a link is opened by pasting it.");
}

fn menu_item(ui: &mut Ui, model: &mut Model, command: &Command) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y.max(36.0));
    let (response, ink) = widgets::surface(ui, size, command.label, Emphasis::Quiet);
    let (rect, painter) = (response.rect.shrink2(vec2(8.0, 0.0)), ui.painter());
    painter.text(rect.left_center(), Align2::LEFT_CENTER, command.icon, FontId::proportional(19.0), ink);
    painter.text(
        rect.left_center() + egui::Vec2::X * 30.0,
        Align2::LEFT_CENTER,
        command.label,
        FontId::proportional(14.0),
        ink,
    );
    if let Some(shortcut) = command.shortcuts.first() {
        let weak = ui.visuals().weak_text_color();
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, shortcut.label(), FontId::proportional(12.0), weak);
    }
    if response.clicked() {
        model.send(command.action.clone());
    }
}
