//! Many lines of text, numbered and not wrapped. Tab indents, and Esc leaves it.

use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, WidgetInfo, WidgetType, pos2, text::LayoutJob};

use super::inputs::with_own_undo;

const GUTTER: i8 = 28;

pub(crate) struct CodeEditor<'a> {
    pub name: &'a str,
    pub height: f32,
    /// Counted from 1.
    pub bad_line: Option<usize>,
    pub scrolls_to_bad_line: bool,
}

impl CodeEditor<'_> {
    /// In bytes. All of it is laid out at each keystroke.
    pub(crate) const LONGEST_TEXT: usize = 100_000;

    pub(crate) fn show(self, ui: &mut Ui, text: &mut String) -> egui::Response {
        let font = FontId::proportional(12.5);
        let visuals = ui.visuals().clone();
        let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _width: f32| {
            let job = LayoutJob::simple(text.as_str().to_owned(), font.clone(), visuals.text_color(), f32::INFINITY);
            ui.painter().layout_job(job)
        };
        // The numbers lie beside the part that scrolls, so that they stay when it goes sideways.
        let gutter = Rect::from_min_size(ui.cursor().min, egui::vec2(GUTTER.into(), self.height));
        let numbers = ui.painter_at(gutter);
        let mut add_text = |ui: &mut Ui, text: &mut String| {
            let margin = egui::Margin::symmetric(8, 6);
            let field = egui::TextEdit::multiline(text).char_limit(2 * Self::LONGEST_TEXT).layouter(&mut unwrapped);
            let output =
                field.lock_focus(true).margin(margin).min_size(egui::vec2(ui.available_width(), self.height)).show(ui);
            for (number, row) in (1..).zip(&output.galley.rows) {
                let rows = row.rect().translate(output.galley_pos.to_vec2()).y_range();
                let line = Rect::from_x_y_ranges(output.response.rect.x_range(), rows);
                let is_bad = self.bad_line == Some(number);
                if is_bad {
                    ui.painter().rect_filled(line, 0, visuals.warn_fg_color.gamma_multiply(0.2));
                    if self.scrolls_to_bad_line {
                        ui.scroll_to_rect(line.with_max_x(line.left() + 1.0), Some(egui::Align::Center));
                    }
                }
                if ui.is_rect_visible(line) {
                    let ink = if is_bad { visuals.warn_fg_color } else { visuals.weak_text_color() };
                    let place = pos2(gutter.right() - 3.0, rows.center());
                    numbers.text(place, Align2::RIGHT_CENTER, number, FontId::proportional(10.5), ink);
                }
            }
            output.response.response
        };
        let area = egui::ScrollArea::both().id_salt(self.name).max_height(self.height).min_scrolled_height(self.height);
        let beside_gutter = egui::Frame::NONE.inner_margin(egui::Margin { left: GUTTER, ..egui::Margin::ZERO });
        let add_field = |ui: &mut Ui| with_own_undo(text, |text| add_text(ui, text));
        let response = beside_gutter.show(ui, |ui| area.auto_shrink(false).show(ui, add_field).inner).inner;
        response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, self.name));
        response
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::widgets::style::InterfaceStyler;

    #[test]
    fn the_numbers_stay_when_the_text_is_scrolled_sideways() {
        let context = egui::Context::default();
        InterfaceStyler::default().apply(&context, &lifescope_picture::THEMES[0], false);
        let mut text = "a long line ".repeat(100);
        // Where the line's number and the line are drawn.
        let mut left_edges_after = |scroll: f32| {
            let input = egui::RawInput {
                screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(400.0, 300.0))),
                events: vec![egui::Event::PointerMoved(pos2(200.0, 50.0))],
                ..Default::default()
            };
            let mut output = context.run_ui(input, |ui| {
                ui.input_mut(|input| input.smooth_scroll_delta.x = scroll);
                CodeEditor { name: "Code", height: 200.0, bad_line: None, scrolls_to_bad_line: false }
                    .show(ui, &mut text);
            });
            output.textures_delta.clear();
            ["1", "a long line"].map(|start| {
                output.shapes.iter().find_map(|clipped| match &clipped.shape {
                    egui::Shape::Text(drawn) if drawn.galley.text().starts_with(start) => Some(drawn.pos.x),
                    _ => None,
                })
            })
        };
        let [_, [number, line], _, [number_after, line_after]] = [0.0, 0.0, -300.0, 0.0].map(&mut left_edges_after);
        assert!(line_after.unwrap() < line.unwrap() - 100.0);
        assert_eq!(number_after, Some(number.unwrap()));
    }
}
