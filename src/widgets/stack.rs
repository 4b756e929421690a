//! The cards that stack up above the transport bar while there is something to say.

use bevy_egui::egui::{self, Align2, Pos2, Rect, Ui, pos2};

use super::IconButton;
use super::layout::{BAR_PADDING, LaidOutScreen};

/// Where the next card goes.
pub(crate) struct CardStack {
    pub context: egui::Context,
    pub width: f32,
    /// False while the interface is hidden, and only words are to show.
    pub has_controls: bool,
    ceiling: f32,
    /// What the cards cover.
    covered: Rect,
    bottom: Pos2,
    gap: f32,
}

impl CardStack {
    /// Over the transport bar if there is room, and otherwise clear of the panel.
    pub(crate) fn new(LaidOutScreen { context, layout }: &LaidOutScreen) -> Self {
        let across = layout.stack.x_range();
        let middle = layout.transport.center().x;
        let over_transport = 2.0 * (across.max - middle).min(middle - across.min);
        let (centre, width) =
            if over_transport >= 540.0 { (middle, over_transport) } else { (across.center(), across.span()) };
        let bottom = pos2(centre, layout.stack.bottom());
        Self {
            context: context.clone(),
            width: width.clamp(240.0, 640.0),
            bottom,
            gap: layout.gap,
            has_controls: true,
            ceiling: layout.stack.top(),
            covered: Rect::NOTHING,
        }
    }

    /// At the bottom of the window, for when no bars show.
    pub(crate) fn without_controls(screen: &LaidOutScreen) -> Self {
        let inner = screen.layout.inner;
        let bottom = inner.center_bottom() - egui::vec2(0.0, screen.layout.gap);
        Self { bottom, width: inner.width().min(640.0), has_controls: false, ..Self::new(screen) }
    }

    /// Where the next card's bottom would be.
    pub(crate) fn top(&self) -> f32 {
        self.bottom.y
    }

    /// Whether the cards so far cover any of this column.
    pub(crate) fn lies_over(&self, x: f32) -> bool {
        self.covered.x_range().contains(x)
    }

    pub(crate) fn room_above(&self) -> f32 {
        self.bottom.y - self.ceiling
    }

    /// Whether a card had this size in the last frame too.
    pub(crate) fn has_laid_out(&self, id: &str) -> bool {
        let key = egui::Id::new((id, "top"));
        self.context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, f32::NAN), self.bottom.y))
            == self.bottom.y
    }

    /// Call after the last card.
    pub(crate) fn finish(self) {
        self.context.data_mut(|data| data.insert_temp(egui::Id::new("stack"), self.covered.expand(self.gap / 2.0)));
    }

    /// How far up the cards reached in the last frame, if they lay across these columns.
    pub(crate) fn last_top_over(context: &egui::Context, columns: egui::Rangef) -> f32 {
        let covered = context.data(|data| data.get_temp::<Rect>(egui::Id::new("stack")));
        covered
            .filter(|covered| covered.is_positive() && covered.x_range().intersects(columns))
            .map_or(f32::INFINITY, |covered| covered.top())
    }

    pub(crate) fn card(&mut self, id: &str, padding: f32, add: impl FnOnce(&mut Ui)) {
        let card = super::card(&self.context, id, (Align2::CENTER_BOTTOM, self.bottom), padding, add);
        self.covered |= card;
        self.bottom.y -= card.height() + self.gap;
    }

    /// A card for work under way: lines about it, and beside them the button that stops it.
    pub(crate) fn work_card(
        &mut self,
        id: &str,
        max_width: f32,
        add_lines: impl FnOnce(&mut Ui),
        add_button: impl FnOnce(&mut Ui),
    ) {
        let width = self.width.min(max_width) - 2.0 * BAR_PADDING;
        self.card(id, BAR_PADDING, |ui| {
            ui.set_width(width);
            ui.horizontal(|ui| {
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    ui.set_width(width - IconButton::SIDE - 26.0);
                    ui.add_space(4.0);
                    add_lines(ui);
                });
                add_button(ui);
            });
        });
    }
}
