//! A small map of the whole pattern, for when it is not all in view.

use std::sync::Arc;

use bevy::prelude::{App, InRef, IntoScheduleConfigs, Local, ResMut, Update};
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Vec2, vec2,
};

use crate::app::Stage;
use crate::app::model::Model;
use crate::app::view::ViewAction;
use crate::app::widgets::{self, Screen, style};
use crate::app::world::{Wanted, want};
use crate::engine::Raster;
use crate::geometry::{self, Point};
use crate::owner::Overview;
use crate::picture::{Theme, Tone};

/// A pattern that is little larger than the view needs no map.
const LEAST_TIMES_THE_VIEW: i128 = 2;

type Drawn = (Arc<Overview>, &'static Theme, TextureHandle);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_overview.in_set(Stage::Ask));
}

fn size(model: &Model) -> Vec2 {
    if model.view.size.x < widgets::layout::NARROW_BELOW { vec2(104.0, 78.0) } else { vec2(168.0, 116.0) }
}

fn ask_for_overview(model: Model, mut wanted: ResMut<Wanted>) {
    let in_view = model.view.visible_cells();
    let is_lost = |bounds: geometry::Rect| {
        bounds.intersection(in_view).is_none()
            || bounds.width / LEAST_TIMES_THE_VIEW > in_view.width
            || bounds.height / LEAST_TIMES_THE_VIEW > in_view.height
    };
    let (is_needed, size) = (model.preferences.overview && model.shown().bounds.is_some_and(is_lost), size(&model));
    want(&mut wanted, |look| &mut look.overview_size, is_needed.then_some((size.x as usize, size.y as usize)));
}

pub(super) fn card(InRef(Screen { context, layout }): InRef<Screen>, model: Model, mut drawn: Local<Option<Drawn>>) {
    let (Some(overview), theme) = (&model.shown().overview, model.preferences.theme()) else { return };
    drawn.take_if(|(known, known_theme, _)| !Arc::ptr_eq(known, overview) || *known_theme != theme);
    let (.., texture) = drawn.get_or_insert_with(|| (overview.clone(), theme, draw(context, &overview.blocks, theme)));
    let (covered, bounds, in_view, size) =
        (overview.blocks.frame().area(), overview.bounds, model.view.visible_cells(), size(&model));
    widgets::card(context, "overview", (Align2::RIGHT_TOP, layout.free.right_top()), 5.0, |ui| {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Overview"));
        let scale = (f64::from(size.x - 12.0) / bounds.width as f64)
            .min(f64::from(size.y - 12.0) / bounds.height as f64)
            .min(6.0);
        let along = |cells: i128| (cells as f64 * scale).clamp(-1e4, 1e4) as f32;
        let position =
            |cell: Point| rect.center() + vec2(along(cell.x - bounds.centre().x), along(cell.y - bounds.centre().y));
        let place = |area: geometry::Rect| Rect::from_min_max(position(area.corner()), position(area.end()));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 9, style::colour(theme.background));
        painter.image(
            texture.id(),
            place(covered),
            Rect::from_min_max([0.0; 2].into(), [1.0; 2].into()),
            Color32::WHITE,
        );
        // From outside, the view's mark stays at the edge, on the side where it lies.
        let seen = place(in_view);
        let dot = Rect::from_center_size(rect.shrink(4.0).clamp(seen.center()), Vec2::splat(5.0));
        let mark = if seen.intersects(rect) && seen.size().min_elem() >= 5.0 { seen } else { dot };
        painter.rect_stroke(mark, 1, (1.5, ui.visuals().text_color()), StrokeKind::Middle);
        if let Some(pointer) = response.interact_pointer_pos() {
            let cells = |points: f32| (f64::from(points) / scale) as i128;
            let offset = rect.clamp(pointer) - rect.center();
            model.send(ViewAction::CentreOn(bounds.centre() + Point::new(cells(offset.x), cells(offset.y))));
        }
        response.on_hover_text("The whole pattern. Click to go there.");
    });
}

fn draw(context: &egui::Context, raster: &Raster, theme: &Theme) -> TextureHandle {
    let frame = raster.frame();
    let colours: [Color32; 256] = std::array::from_fn(|value| match (value, frame.shift) {
        (0, _) => Color32::TRANSPARENT,
        (_, 0) => style::colour(theme.colour(Tone::ALIVE)),
        _ => style::colour(theme.colour(Tone::SPARSEST + value as u8 / 2)),
    });
    let image = ColorImage::new(
        [frame.width, frame.height],
        raster.values().iter().map(|&value| colours[usize::from(value)]).collect(),
    );
    context.load_texture("overview", image, TextureOptions::NEAREST)
}
