//! Outlines around objects: the one under the pointer, and a row of the census.

use bevy_egui::egui::StrokeKind;

use super::Sheet;
use crate::app::ui::{Model, Panel, style};
use crate::geometry::Rect;

const MOST_OUTLINES: usize = 20_000;

pub(super) fn show(sheet: &Sheet, model: &Model) {
    let outline = |area: Rect, colour| {
        let rect = sheet.rect(area).expand((0.3 * sheet.view.viewpoint.scale() as f32).clamp(2.5, 8.0));
        sheet.painter.rect_stroke(rect, 5, (1.5, colour), StrokeKind::Outside);
        rect
    };
    // The places are those of the generation that was counted.
    let census = model.study.census.as_ref().filter(|(_, revision)| *revision == model.document().revision());
    let row = census.zip(model.study.highlighted_row).and_then(|((census, _), row)| census.rows.get(row));
    let in_view = sheet.view.visible_cells();
    let places = row.into_iter().filter(|_| model.open.panel == Some(Panel::Census)).flat_map(|row| &row.places);
    for &place in places.filter(|place| place.intersection(in_view).is_some()).take(MOST_OUTLINES) {
        outline(place, style::colour(sheet.theme.mark));
    }
    if let Some(object) = &model.study.pointed_at {
        let (identity, rect) = (&object.identity, outline(object.bounds, sheet.visuals.weak_text_color()));
        let name = identity.name.or(identity.apgcode.as_deref()).unwrap_or("Unnamed");
        sheet.label(rect, format!("{name:.40}  ·  {}", identity.describe()));
    }
}
