//! Many lines of text, numbered and not wrapped. Tab indents, and Esc leaves it.

use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, WidgetInfo, WidgetType, pos2, text::LayoutJob};

const GUTTER: i8 = 34;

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
        let area = egui::ScrollArea::both().id_salt(self.name).max_height(self.height).min_scrolled_height(self.height);
        let shown = area.auto_shrink(false).show(ui, |ui| {
            let margin = egui::Margin { left: GUTTER, right: 8, top: 6, bottom: 6 };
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
                    let place = pos2(output.galley_pos.x - 8.0, rows.center());
                    ui.painter().text(place, Align2::RIGHT_CENTER, number, FontId::proportional(10.5), ink);
                }
            }
            output.response.response
        });
        shown.inner.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, self.name));
        shown.inner
    }
}
