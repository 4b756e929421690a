//! Pictures of patterns, which play while they are pointed at and can be picked up.

use std::sync::{Arc, Weak};
use std::time::Duration;

use bevy_egui::egui::{self, FontId, Response, RichText, Ui, vec2};
use lifescope_core::clock::Instant;
use lifescope_core::engine::{Pacing, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;

use crate::editing::EditAction;
use crate::model::UiModel;
use crate::panel::PanelAction;
use crate::widgets::{self, ButtonEmphasis, DeviceTraits, style};

const SECONDS_PER_GENERATION: f64 = 0.1;
/// Then the animation starts again.
const MOST_GENERATIONS: u128 = 300;

#[derive(Default)]
pub(super) struct PatternTiles {
    /// The tile that was last picked from, and its pattern for as long as that is in hand.
    picked: Option<(egui::Id, Weak<Pattern>)>,
    playing: Option<TileAnimation>,
}

/// The running pattern of the tile that is pointed at.
struct TileAnimation {
    tile: egui::Id,
    universe: Universe,
    /// In egui's seconds.
    stepped_at: f64,
}

#[derive(Clone, Copy)]
pub(super) struct PatternPicture<'a> {
    pub id: egui::Id,
    pub pattern: &'a Pattern,
    /// Whether to keep it in the middle as it plays.
    pub travels: bool,
}

impl PatternTiles {
    pub(super) fn pick_up(&mut self, ui: &Ui, model: &UiModel, tile: egui::Id, pattern: Pattern) {
        let pattern = Arc::new(pattern);
        self.picked = Some((tile, Arc::downgrade(&pattern)));
        model.send(EditAction::PickUp(pattern));
        // The arrows are for the pattern now.
        ui.memory_mut(egui::Memory::stop_text_input);
        // A sheet hides the world.
        if DeviceTraits::of(ui.ctx()).is_small {
            model.send(PanelAction::Close);
        }
    }

    pub(super) fn is_in_hand(&self, id: egui::Id) -> bool {
        self.picked.as_ref().is_some_and(|(tile, pattern)| *tile == id && pattern.strong_count() > 0)
    }

    /// A picture above a name.
    pub(super) fn tile(&mut self, ui: &mut Ui, model: &UiModel, picture: PatternPicture) -> Response {
        let name = picture.pattern.name().unwrap_or_default();
        let (response, room) = widgets::named_tile(ui, name, self.is_in_hand(picture.id));
        if ui.is_rect_visible(response.rect) {
            self.picture(ui, model, picture, room, &response);
        }
        response
    }

    /// It plays while `tile` is pointed at.
    pub(super) fn picture(
        &mut self,
        ui: &Ui,
        model: &UiModel,
        picture: PatternPicture,
        room: egui::Rect,
        tile: &Response,
    ) {
        let PatternPicture { id, pattern, travels } = picture;
        let area = pattern.cells.bounds().unwrap_or(Rect::centred(1, 1)).grown(1);
        let rule = &pattern.rule;
        let theme = model.preferences.theme();
        let plays = tile.hovered() && !model.preferences.reduces_flashing();
        self.playing.take_if(|playing| playing.tile == id && !tile.hovered());
        if plays && let Some(universe) = self.play(ui, id, pattern) {
            let flown = universe.bounds().filter(|_| travels).map(|bounds| bounds.centre() - area.centre());
            let area = area.moved(flown.unwrap_or_default());
            widgets::thumbnail(ui, room, area, rule, theme, |frame, raster| universe.sample(frame, raster));
        } else {
            widgets::thumbnail(ui, room, area, rule, theme, |frame, raster| raster.of_cells(frame, &pattern.cells));
        }
    }

    fn play(&mut self, ui: &Ui, tile: egui::Id, pattern: &Pattern) -> Option<&Universe> {
        let now = ui.input(|input| input.time);
        let end = pattern.generation + MOST_GENERATIONS;
        if self.playing.as_ref().is_none_or(|playing| playing.tile != tile || playing.universe.generation() >= end) {
            self.playing = Some(TileAnimation { tile, universe: pattern.to_universe().ok()?, stepped_at: now });
        }
        let TileAnimation { universe, stepped_at, .. } = self.playing.as_mut()?;
        if now - *stepped_at >= SECONDS_PER_GENERATION {
            *stepped_at = now;
            universe.advance_until(1, Some(Instant::now() + Duration::from_millis(2)), Pacing::Watched).ok()?;
        }
        ui.ctx().request_repaint();
        Some(universe)
    }
}

/// Returns whether its button was clicked.
pub(super) fn heading(ui: &mut Ui, title: &str, meaning: &str, button: Option<String>) -> bool {
    let row = |ui: &mut Ui| {
        let text_button = |ui: &mut Ui, label: String| {
            let (response, _) = widgets::surface(
                ui,
                vec2(64.0, ui.spacing().interact_size.y),
                &format!("{title}: {label}"),
                ButtonEmphasis::Quiet,
            );
            ui.painter().text(
                response.rect.center(),
                egui::Align2::CENTER_CENTER,
                label,
                FontId::proportional(13.0),
                widgets::accent(ui),
            );
            response.clicked()
        };
        let is_clicked = button.is_some_and(|label| text_button(ui, label));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.label(RichText::new(title).font(style::bold(13.0)));
            ui.add(egui::Label::new(RichText::new(meaning).size(12.0).weak()).truncate());
        });
        is_clicked
    };
    ui.horizontal(|ui| ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), row).inner).inner
}
