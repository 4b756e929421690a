//! A small map of the whole pattern, for when it is not all in view.

use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Vec2, vec2,
};

use super::layout::Layout;
use super::{Model, style, widgets};
use crate::app::action::ViewAction;
use crate::document::Lineage;
use crate::engine::{Frame, Raster};
use crate::geometry::{self, Point};
use crate::picture::{Theme, Tone};

const REFRESH_SECONDS: f64 = 0.3;
/// A pattern that is little larger than the view needs no map.
const LEAST_TIMES_THE_VIEW: i128 = 2;

#[derive(Default)]
pub(super) struct Map {
    /// What `bounds` was found from, and when.
    looked_at: Option<((Lineage, u64, &'static Theme), f64)>,
    bounds: Option<geometry::Rect>,
    picture: Option<(TextureHandle, geometry::Rect)>,
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model, map: &mut Map) {
    if !model.preferences.overview {
        return;
    }
    let (document, now) = (model.document(), context.input(|input| input.time));
    let source = (document.lineage(), document.revision(), model.preferences.theme());
    let may_wait =
        |when: f64| (model.playback.is_running || model.hand.gesture.is_some()) && now - when < REFRESH_SECONDS;
    if map.looked_at.is_none_or(|(seen, when)| seen != source && !may_wait(when)) {
        *map = Map { looked_at: Some((source, now)), bounds: document.universe().bounds(), picture: None };
    }
    let in_view = model.view.visible_cells();
    let is_lost = |bounds: &geometry::Rect| {
        bounds.intersection(in_view).is_none()
            || bounds.width / LEAST_TIMES_THE_VIEW > in_view.width
            || bounds.height / LEAST_TIMES_THE_VIEW > in_view.height
    };
    let Some(bounds) = map.bounds.filter(is_lost) else { return };
    let size = if layout.is_narrow { vec2(104.0, 78.0) } else { vec2(168.0, 116.0) };
    let (texture, covered) = map.picture.get_or_insert_with(|| draw(context, model, bounds, size)).clone();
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
        painter.rect_filled(rect, 9, style::colour(model.preferences.theme().background));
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

fn draw(context: &egui::Context, model: &Model, bounds: geometry::Rect, size: Vec2) -> (TextureHandle, geometry::Rect) {
    let (frame, mut raster) = (Frame::fitting(bounds, size.x as usize, size.y as usize), Raster::default());
    model.document().universe().sample(frame, &mut raster);
    let colours: [Color32; 256] = std::array::from_fn(|value| match (value, frame.shift) {
        (0, _) => Color32::TRANSPARENT,
        (_, 0) => style::colour(model.preferences.theme().colour(Tone::ALIVE)),
        _ => style::colour(model.preferences.theme().colour(Tone::SPARSEST + value as u8 / 2)),
    });
    let image = ColorImage::new(
        [frame.width, frame.height],
        raster.values().iter().map(|&value| colours[usize::from(value)]).collect(),
    );
    (context.load_texture("overview", image, TextureOptions::NEAREST), frame.area())
}
