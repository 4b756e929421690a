//! The row of tabs, which shows once there are two, and the dialog that renames a world.

use bevy::prelude::{Entity, InRef, Local, Query, Res, ResMut};
use bevy_egui::egui::{self, Align2, Key, RectAlign, Sense, Ui, Vec2, vec2};
use lifescope_core::quote::printable;

use super::{TabAction, TabRenameDraft};
use crate::action::Actions;
use crate::commands::{Command, icon};
use crate::model::UiModel;
use crate::tab::{Tab, Tabs};
use crate::widgets::DialogAnswer;
use crate::widgets::{self, ButtonEmphasis, LaidOutScreen};

const PADDING: f32 = 4.0;
const GAP: f32 = 2.0;
/// The row scrolls once the tabs are this narrow.
const LEAST_TAB_WIDTH: f32 = 104.0;
const MOST_TAB_WIDTH: f32 = 168.0;
const MENU: [Command; 5] =
    [Command::RenameTab, Command::DuplicateTab, Command::MoveTabLeft, Command::MoveTabRight, Command::CloseTab];

/// The row scrolls to the shown tab whenever this changes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShownTabPosition {
    tab: Entity,
    index: usize,
    row_width: f32,
}

pub(crate) fn bar(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    model: UiModel,
    tabs: Res<Tabs>,
    all_tabs: Query<&Tab>,
    mut scrolled_to: Local<Option<ShownTabPosition>>,
) {
    let Some(room) = layout.tab_bar else { return };
    let height = room.height() - 2.0 * PADDING;
    let for_tabs = room.width() - 2.0 * (PADDING + height + GAP);
    let size = vec2((for_tabs / tabs.len() as f32 - GAP).clamp(LEAST_TAB_WIDTH, MOST_TAB_WIDTH).floor(), height);
    widgets::card(context, "worlds", (Align2::LEFT_TOP, room.min), PADDING, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().interact_size.y = height;
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.horizontal(|ui| {
            let width = for_tabs.min(tabs.len() as f32 * (size.x + GAP) - GAP).max(1.0);
            let area = egui::ScrollArea::horizontal().max_width(width).min_scrolled_width(width);
            area.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
                for (index, tab) in all_tabs.iter_many(tabs.iter()).enumerate() {
                    let rect = tab_button(ui, &model, tab, index, size);
                    let place = ShownTabPosition { tab: tab.entity, index, row_width: width };
                    if tab.entity == model.chosen_tab() && scrolled_to.replace(place) != Some(place) {
                        ui.scroll_to_rect(rect, None);
                    }
                }
                widgets::reveal_focus(ui);
            });
            let new = widgets::small_icon_button(ui, Vec2::splat(height), Command::NewTab.label(), icon::PLUS);
            if widgets::describe(new, Command::NewTab).clicked() {
                model.send(Command::NewTab);
            }
            let more = widgets::small_icon_button(ui, Vec2::splat(height), "More about this tab", icon::DOTS_THREE);
            widgets::menu_of(&more, RectAlign::BOTTOM_START, |ui| {
                for command in MENU {
                    widgets::menu_item(ui, &model.actions, command);
                }
            });
        });
    });
}

/// For a small screen, while there are no tabs to name the world.
pub(crate) fn name(InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>, model: UiModel) {
    let Some((room, name)) = layout.name.zip(model.shown().description.name.as_deref()) else { return };
    widgets::card(context, "name", (Align2::LEFT_CENTER, room.left_center()), PADDING, |ui| {
        let words = widgets::fitted(ui, &printable(name), 13.0, ui.visuals().text_color(), room.width() - 24.0);
        egui::Frame::NONE.inner_margin(vec2(8.0, 1.0)).show(ui, |ui| ui.label(words));
    });
}

fn tab_button(ui: &mut Ui, model: &UiModel, tab: &Tab, index: usize, size: Vec2) -> egui::Rect {
    let name = printable(tab.view().description.name.as_deref().unwrap_or("Untitled"));
    let is_shown = tab.entity == model.chosen_tab();
    let scope = egui::UiBuilder::new().id(egui::Id::new(("tab", tab.entity)));
    let add = |ui: &mut Ui| {
        let (response, ink) =
            widgets::surface(ui, size, &format!("Tab: {name}"), ButtonEmphasis::Quiet.selected_if(is_shown));
        // By touch a drag scrolls the row, so it does not move the tab.
        let response = if model.pointer.is_finger { response } else { response.interact(Sense::drag()) };
        let rect = response.rect;
        let has_cross = is_shown || ui.rect_contains_pointer(response.rect);
        let words = widgets::fitted(ui, &name, 13.0, ink, size.x - 10.0 - if has_cross { size.y } else { 6.0 });
        ui.painter().galley(rect.left_center() + vec2(10.0, -words.size().y / 2.0), words, ink);
        if has_cross {
            let corner =
                &mut ui.new_child(egui::UiBuilder::new().max_rect(rect.with_min_x(rect.right() - size.y).shrink(2.0)));
            let cross =
                widgets::small_icon_button(corner, Vec2::splat(size.y - 4.0), &format!("Close {name}"), icon::X);
            // The next tab's cross slides under the pointer.
            if widgets::is_first_click(&cross) {
                model.send(TabAction::Close(tab.entity));
            }
        }
        if response.middle_clicked() {
            model.send(TabAction::Close(tab.entity));
        } else if response.double_clicked() && is_shown {
            model.send(Command::RenameTab);
        } else if response.clicked() || response.drag_started() {
            model.send(TabAction::Show(tab.entity));
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let places = ((pointer.x - rect.left()) / (size.x + GAP)).floor() as isize;
            model.send(TabAction::MoveTo(tab.entity, index.saturating_add_signed(places)));
        }
        response.on_hover_text(format!("{name} · {:.60}", tab.view().rule.to_string())).rect
    };
    ui.scope_builder(scope, add).inner
}

pub(crate) fn dialog(screen: InRef<LaidOutScreen>, renaming: Option<ResMut<TabRenameDraft>>, actions: Res<Actions>) {
    let Some(mut renaming) = renaming else { return };
    let answer = widgets::ask(&screen.context, "Rename the world", "Rename", |ui| {
        let field = widgets::text_field(ui, "World's name", &mut renaming.name, "Untitled");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
            field.request_focus();
        }
        is_entered.then_some(DialogAnswer::Yes)
    });
    match answer {
        Some(DialogAnswer::Yes) => actions.send(TabAction::Rename(renaming.name.clone())),
        Some(DialogAnswer::Cancel) => actions.send(TabAction::CancelRename),
        None => {}
    }
}
