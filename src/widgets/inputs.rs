//! Controls that hold a value. Each returns the new value when the person changes it.

use std::ops::RangeInclusive;

use bevy_egui::egui::accesskit::Action;
use bevy_egui::egui::{self, Align2, FontId, Key, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};

use super::style;
use super::{ButtonEmphasis, row, surface};
use crate::commands::icon;

const KNOB_RADIUS: f32 = 7.0;

pub(crate) fn slider_position(slider: Rect, value: usize, last: usize) -> f32 {
    egui::lerp(slider.x_range().shrink(KNOB_RADIUS), value as f32 / last as f32)
}

/// A slider over the whole numbers up to `last`. All of `size` takes the pointer; the rail lies `rail_at` down it.
pub(crate) fn slider(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    rail_at: f32,
    value: usize,
    last: usize,
) -> (Response, Option<usize>) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value as f64, name));
    let travel = rect.x_range().shrink(KNOB_RADIUS);
    // A finger that has only landed may be the first of a pinch.
    let is_meant = !super::DeviceTraits::of(ui.ctx()).is_touch || response.dragged() || response.clicked();
    let pointed = response
        .interact_pointer_pos()
        .filter(|_| is_meant)
        .map(|at| egui::remap_clamp(at.x, travel, 0.0..=last as f32).round());
    let mut new = pointed.map_or(value, |stop| stop as usize);
    if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |key: Key| ui.input(|input| input.num_presses(key));
        new = (new + presses(Key::ArrowRight)).saturating_sub(presses(Key::ArrowLeft)).min(last);
    }
    let requests = |action| ui.input(|input| input.num_accesskit_action_requests(response.id, action));
    new = (new + requests(Action::Increment)).saturating_sub(requests(Action::Decrement)).min(last);

    let knob = pos2(slider_position(rect, new, last), egui::lerp(rect.y_range(), rail_at));
    let rail = Rect::from_x_y_ranges(rect.x_range(), knob.y - 2.0..=knob.y + 2.0);
    let accent = if ui.is_enabled() { super::accent(ui) } else { super::buttons::disabled_ink(ui) };
    ui.painter().rect_filled(rail, 2, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2, accent);
    let is_lit = response.hovered() || response.dragged() || response.has_focus();
    ui.painter().circle_filled(knob, KNOB_RADIUS + f32::from(is_lit), accent);
    (response, (new != value).then_some(new))
}

/// A labelled number with buttons to lower and raise it. `None` shows a dash.
pub(crate) fn stepper(ui: &mut Ui, label: &str, value: Option<u8>, range: RangeInclusive<u8>) -> Option<u8> {
    let size = Vec2::splat(ui.spacing().interact_size.y);
    let button = |ui: &mut Ui, icon: &str, verb: &str, to: Option<u8>| {
        let to = to.filter(|to| range.contains(to));
        let show = |ui: &mut Ui| {
            let (response, ink) = surface(ui, size, &format!("{label}: {verb}"), ButtonEmphasis::Plain);
            ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(14.0), ink);
            to.filter(|_| response.clicked())
        };
        ui.add_enabled_ui(to.is_some(), show).inner
    };
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let raised = button(ui, icon::PLUS, "raise", value.map(|value| value + 1));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let text = value.map_or("–".to_owned(), |value| value.to_string());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, style::bold(14.0), ui.visuals().text_color());
        raised.or(button(ui, icon::MINUS, "lower", value.and_then(|value| value.checked_sub(1))))
    })
}

/// A number to type or drag.
pub(crate) fn number_field<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let field = egui::DragValue::new(value).range(range).update_while_editing(false);
    let response = ui.add_sized([84.0, ui.spacing().interact_size.y], field);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, name));
    response
}

/// Longer than any rule, so that one which is too long is refused and not cut short.
const LONGEST_TEXT: usize = 16_000;

/// One line of text that fills the width.
pub(crate) fn text_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let response = with_own_undo(text, |text| {
        let field = egui::TextEdit::singleline(text).hint_text(hint).char_limit(LONGEST_TEXT);
        let field = field.margin(vec2(10.0, 0.0)).vertical_align(egui::Align::Center);
        ui.add_sized(vec2(ui.available_width(), ui.spacing().interact_size.y), field)
    });
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, ui.is_enabled(), name));
    response
}

/// Several lines of text that fill the width. `configure` sets how many, and any limit.
pub(crate) fn text_area(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    configure: impl FnOnce(egui::TextEdit) -> egui::TextEdit,
) -> Response {
    let response = with_own_undo(text, |text| {
        let field = egui::TextEdit::multiline(text).hint_text(name).desired_width(f32::INFINITY);
        ui.add(configure(field.margin(vec2(10.0, 6.0))))
    });
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// One field shows many texts in turn, and Undo must not put an earlier one in the place of this one.
pub(super) fn with_own_undo(text: &mut String, add_field: impl FnOnce(&mut String) -> Response) -> Response {
    let given = egui::Id::new(&*text);
    let field = add_field(text);
    let left = egui::Id::new(&*text);
    let last_left =
        field.ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(field.id.with("text"), given), left));
    if last_left != given
        && let Some(mut state) = egui::TextEdit::load_state(&field.ctx, field.id)
    {
        state.clear_undoer();
        state.store(&field.ctx, field.id);
    }
    field
}

/// So that typing replaces what the field holds.
pub(crate) fn focus_with_all_selected(field: &Response, text: &str) {
    field.request_focus();
    let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(&field.ctx, field.id);
}

/// A labelled on and off switch. The whole row can be clicked.
pub(crate) fn switch(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), is_on, label));
    let visuals = ui.visuals();
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, label, FontId::proportional(14.0), visuals.text_color());
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(36.0, 20.0), rect);
    let track_colour = if is_on { visuals.selection.stroke.color } else { ui.style().interact(&response).bg_fill };
    let knob_colour = if is_on { visuals.panel_fill } else { visuals.weak_text_color() };
    ui.painter().rect_filled(track, 10, track_colour);
    let along = egui::lerp(track.x_range().shrink(10.0), ui.ctx().animate_bool_responsive(response.id, is_on));
    ui.painter().circle_filled(pos2(along, track.center().y), KNOB_RADIUS, knob_colour);
    response
}
