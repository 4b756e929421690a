//! The choice of edges and size.

use bevy_egui::egui::{Key, Ui};
use lifescope_core::rule::{EdgeTopology, Edges, JoinedEdges, MAX_SIDE};

use super::RuleAction;
use crate::model::UiModel;
use crate::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
enum GridEdgeKind {
    Endless,
    Dead,
    Torus,
    Tube,
    Shifted,
    Klein,
    Cross,
    Sphere,
    Mirror,
}

const KINDS: [(GridEdgeKind, &str, &str); 9] = [
    (GridEdgeKind::Endless, "None", "The world is endless."),
    (GridEdgeKind::Dead, "Dead edges", "Nothing can live outside. A side of 0 is endless."),
    (GridEdgeKind::Torus, "Wrap around", "A torus: what leaves one side comes back on the other."),
    (GridEdgeKind::Tube, "Wrap one way", "A tube: one pair of sides is joined, and the other way is endless."),
    (GridEdgeKind::Shifted, "Wrap with a shift", "A shifted torus: what crosses one join comes back further along it."),
    (GridEdgeKind::Klein, "Wrap with one twist", "A Klein bottle: what crosses one join comes back mirrored."),
    (GridEdgeKind::Cross, "Wrap with two twists", "A cross-surface: whatever crosses a join comes back mirrored."),
    (GridEdgeKind::Sphere, "Sphere", "The top is joined to the left side, and the bottom to the right."),
    (GridEdgeKind::Mirror, "Mirrors", "A cell at an edge sees itself beyond it."),
];

fn kind_of(edges: Edges) -> GridEdgeKind {
    match edges.surface() {
        _ if edges == Edges::NONE => GridEdgeKind::Endless,
        EdgeTopology::Plane => GridEdgeKind::Dead,
        EdgeTopology::Torus if edges.finite_area().is_none() => GridEdgeKind::Tube,
        EdgeTopology::Torus => GridEdgeKind::Torus,
        EdgeTopology::ShiftedTorus { .. } => GridEdgeKind::Shifted,
        EdgeTopology::Klein { .. } => GridEdgeKind::Klein,
        EdgeTopology::Cross => GridEdgeKind::Cross,
        EdgeTopology::Sphere => GridEdgeKind::Sphere,
        EdgeTopology::Mirror => GridEdgeKind::Mirror,
    }
}

#[derive(Default)]
pub(super) struct GridSizeDraft {
    size: (u32, u32),
    /// The size that `size` was last set from.
    shown: (u32, u32),
    /// Whether one of its fields has the keyboard.
    has_focus: bool,
}

pub(super) fn show(ui: &mut Ui, model: &UiModel, draft: &mut GridSizeDraft) {
    let edges = model.rule().edges();
    if draft.shown != edges.sides() {
        *draft = GridSizeDraft { size: edges.sides(), shown: edges.sides(), has_focus: false };
    }
    widgets::section(ui, "Edges");
    let (kind, label, meaning) = KINDS[kind_of(edges) as usize];
    // Some families have only some of them.
    let is_possible = |&(kind, ..): &(GridEdgeKind, &str, &str)| {
        kind_of(model.rule().with_edges(of_kind(kind, model)).edges()) == kind
    };
    let mut wanted = widgets::drop_down(ui, "Kind of edges", label, KINDS.into_iter().filter(is_possible))
        .filter(|&new| new != kind)
        .map(|new| of_kind(new, model));
    if kind != GridEdgeKind::Endless {
        if size_row(ui, draft, kind) {
            wanted = Some(Edges::new(edges.surface(), draft.size.0, draft.size.1));
        }
        widgets::note(ui, meaning);
    }
    let (width, height) = edges.sides();
    wanted = wanted.or(join_controls(ui, edges.surface()).map(|surface| Edges::new(surface, width, height)));
    if let Some(edges) = wanted {
        model.send(RuleAction::Set(model.rule().with_edges(edges)));
    }
}

/// Keeps the present size. Where there is none, takes one that crops nothing, if there is one.
fn of_kind(kind: GridEdgeKind, model: &UiModel) -> Edges {
    let bounds = model.shown().bounds;
    let (width, height) = model.rule().edges().sides();
    let side = |present: u32, length: Option<i128>, least: i128| match present {
        0 => ((length.unwrap_or(0) + 19) / 10 * 10).clamp(least, MAX_SIDE.into()) as u32,
        _ => present,
    };
    let width = side(width, bounds.map(|bounds| bounds.width), 60);
    let height = side(height, bounds.map(|bounds| bounds.height), 40);
    match kind {
        GridEdgeKind::Endless => Edges::NONE,
        GridEdgeKind::Dead => Edges::new(EdgeTopology::Plane, width, height),
        GridEdgeKind::Torus => Edges::new(EdgeTopology::Torus, width, height),
        GridEdgeKind::Tube => Edges::new(EdgeTopology::Torus, 0, height),
        GridEdgeKind::Shifted => {
            Edges::new(EdgeTopology::ShiftedTorus { join: JoinedEdges::TopToBottom, shift: 1 }, width.max(2), height)
        }
        GridEdgeKind::Klein => {
            Edges::new(EdgeTopology::Klein { twisted: JoinedEdges::TopToBottom, is_shifted: false }, width, height)
        }
        GridEdgeKind::Cross => Edges::new(EdgeTopology::Cross, width, height),
        GridEdgeKind::Sphere => Edges::new(EdgeTopology::Sphere, width.max(height), 0),
        GridEdgeKind::Mirror => Edges::new(EdgeTopology::Mirror, width, height),
    }
}

/// Returns whether the size is to be applied. That takes a click or Enter, so that both sides can be set first.
fn size_row(ui: &mut Ui, draft: &mut GridSizeDraft, kind: GridEdgeKind) -> bool {
    let had_focus = draft.has_focus;
    let row = |ui: &mut Ui| {
        let width = widgets::number_field(ui, "Width", &mut draft.size.0, 0..=MAX_SIDE).on_hover_text("Width");
        draft.has_focus = width.has_focus();
        if kind != GridEdgeKind::Sphere {
            ui.label("×");
            draft.has_focus |= widgets::number_field(ui, "Height", &mut draft.size.1, 0..=MAX_SIDE)
                .on_hover_text("Height")
                .has_focus();
        }
        let is_entered = had_focus && !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Enter));
        let button = |ui: &mut Ui| widgets::primary_button(ui, ui.available_width(), "Resize");
        // A number that is still being typed only counts once the click has ended the typing.
        ui.add_enabled_ui(draft.size != draft.shown || ui.ctx().text_edit_focused(), button).inner.clicked()
            || is_entered
    };
    ui.horizontal(row).inner
}

fn join_controls(ui: &mut Ui, surface: EdgeTopology) -> Option<EdgeTopology> {
    let joins = [(JoinedEdges::TopToBottom, "Top and bottom"), (JoinedEdges::LeftToRight, "Left and right")];
    let changed = match surface {
        EdgeTopology::ShiftedTorus { join, mut shift } => {
            let join = widgets::choice(ui, join, &joins).unwrap_or(join);
            let most = MAX_SIDE as i32;
            widgets::row(ui, "Shifted by", |ui| widgets::number_field(ui, "Shift", &mut shift, -most..=most));
            EdgeTopology::ShiftedTorus { join, shift }
        }
        EdgeTopology::Klein { twisted, is_shifted } => EdgeTopology::Klein {
            twisted: widgets::choice(ui, twisted, &joins).unwrap_or(twisted),
            is_shifted: is_shifted ^ widgets::switch(ui, "Shift by one (on an even side)", is_shifted).clicked(),
        },
        other => other,
    };
    (changed != surface).then_some(changed)
}
