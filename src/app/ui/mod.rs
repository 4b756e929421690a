//! The egui overlay: cards that float over the world. It reads the app's state and only ever sends actions.

mod crop_dialog;
mod layout;
mod messages;
mod panels;
mod status;
mod style;
mod tools;
mod transport;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub(super) use self::panels::{OpenPanel, Panel};
pub(super) use self::style::icon;

use self::layout::Layout;
use super::action::Action;
use super::camera::View;
use super::exchange::Site;
use super::grid::Grid;
use super::hand::{Hand, Purpose};
use super::input::Pointer;
use super::look::Look;
use super::notice::Notices;
use super::session::Session;
use super::simulation::Playback;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPanel>().add_systems(EguiPrimaryContextPass, show_interface);
}

/// What the interface shows, and its way to ask for changes.
#[derive(SystemParam)]
struct Model<'w> {
    session: Res<'w, Session>,
    playback: Res<'w, Playback>,
    hand: Res<'w, Hand>,
    view: ResMut<'w, View>,
    look: Res<'w, Look>,
    grid: Res<'w, Grid>,
    pointer: Res<'w, Pointer>,
    notices: Res<'w, Notices>,
    panel: Res<'w, OpenPanel>,
    site: Res<'w, Site>,
    actions: MessageWriter<'w, Action>,
}

impl Model<'_> {
    fn send(&mut self, action: Action) {
        self.actions.write(action);
    }

    fn rule(&self) -> &crate::rule::Rule {
        self.session.document.universe().rule()
    }
}

fn show_interface(
    mut contexts: EguiContexts,
    mut model: Model,
    mut styler: Local<style::Styler>,
    mut drafts: Local<panels::Drafts>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let layout = Layout::new(context.content_rect(), model.panel.0.is_some());
    if !styler.apply(context, model.look.theme, layout.is_narrow) {
        return;
    }
    let egui::Rect { min, max } = layout.free;
    model.view.free_area = Some(Rect::new(min.x, min.y, max.x, max.y));

    status::show(context, &layout, &model);
    transport::show(context, &layout, &mut model);
    panels::show(context, &layout, &mut model, &mut drafts);
    if !layout.has_sheet {
        tools::show(context, &layout, &mut model);
    }
    messages::show(context, &layout, &mut model);
    crop_dialog::show(context, &mut model);

    if model.pointer.over_world.is_some() {
        context.set_cursor_icon(match model.hand.purpose(&model.view) {
            Purpose::Draw | Purpose::Place => egui::CursorIcon::Crosshair,
            Purpose::Pan => egui::CursorIcon::Grab,
        });
    }
}
