//! The choice of edges and size.

use bevy_egui::egui::{self, Ui};

use crate::app::action::Action;
use crate::app::ui::{Model, widgets};
use crate::rule::{Edges, MAX_SIDE};

#[derive(Default)]
pub(super) struct Draft {
    size: (u32, u32),
    /// The size that `size` was last set from.
    shown: (u32, u32),
}

pub(super) fn show(ui: &mut Ui, model: &mut Model, draft: &mut Draft) {
    let edges = model.rule().edges();
    if draft.shown != edges.sides() {
        *draft = Draft { size: edges.sides(), shown: edges.sides() };
    }
    widgets::section(ui, "Edges");
    let wraps = (edges != Edges::None).then(|| edges.wraps());
    let kinds = [(None, "None"), (Some(false), "Dead edges"), (Some(true), "Wrap around")];
    let mut wanted = widgets::choice(ui, wraps, &kinds).map(|kind| {
        let (width, height) = if edges == Edges::None { size_that_fits(model) } else { draft.size };
        kind.map_or(Edges::None, |wraps| Edges::bounded(wraps, width, height))
    });
    if wraps.is_some() && size_row(ui, draft) {
        wanted = Some(Edges::bounded(edges.wraps(), draft.size.0, draft.size.1));
    }
    widgets::note(
        ui,
        match wraps {
            None => "The world is endless.",
            Some(false) => "Nothing can live outside. A side of 0 is endless.",
            Some(true) => "What leaves one side comes back on the other.",
        },
    );
    if let Some(edges) = wanted {
        model.send(Action::SetRule(model.rule().with_edges(edges)));
    }
}

/// A first size that crops nothing, if there is one.
fn size_that_fits(model: &Model) -> (u32, u32) {
    let bounds = model.session.document.universe().bounds();
    let side = |length: i128, least: i128| ((length + 19) / 10 * 10).clamp(least, MAX_SIDE.into()) as u32;
    (side(bounds.map_or(0, |bounds| bounds.width), 60), side(bounds.map_or(0, |bounds| bounds.height), 40))
}

/// Returns whether the size is to be applied. That takes a click, so that both sides can be set first.
fn size_row(ui: &mut Ui, draft: &mut Draft) -> bool {
    let height = ui.spacing().interact_size.y;
    let field = |ui: &mut Ui, name: &str, side: &mut u32| {
        let response = ui.add_sized([84.0, height], egui::DragValue::new(side).range(0..=MAX_SIDE));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, name));
        response.on_hover_text(name);
    };
    ui.horizontal(|ui| {
        field(ui, "Width", &mut draft.size.0);
        ui.label("×");
        field(ui, "Height", &mut draft.size.1);
        let button = |ui: &mut Ui| widgets::primary_button(ui, ui.available_width(), "Resize");
        ui.add_enabled_ui(draft.size != draft.shown, button).inner.clicked()
    })
    .inner
}
