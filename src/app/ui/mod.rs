//! The egui overlay: cards that float over the world. It reads the app's state and only ever sends actions.

mod dialogs;
mod layout;
mod marks;
mod messages;
mod overview;
mod panels;
mod status;
mod style;
mod tools;
mod transport;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

pub(super) use self::panels::Panel;
pub(super) use self::style::icon;

use self::layout::Layout;
use super::action::Action;
use super::camera::View;
use super::chores::Chores;
use super::grid::Grid;
use super::hand::{Hand, Purpose};
use super::input::Pointer;
use super::keeper::Keeper;
use super::notice::Notices;
use super::preferences::Preferences;
use super::session::Session;
use super::simulation::Playback;
use super::study::Study;
use super::tour::Tour;
use crate::document::Document;
use crate::rule::Rule;
use crate::store::Settings;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Open>()
        .add_systems(EguiPrimaryContextPass, show_interface)
        // Otherwise a new glyph or picture may reach the graphics card a frame late, and flicker.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// The parts of the interface that open on demand.
#[derive(Resource, Default)]
pub(super) struct Open {
    pub panel: Option<Panel>,
    pub asks_generation: bool,
    /// Until the search field has taken the focus.
    pub wants_search: bool,
}

/// What the interface shows, and its way to ask for changes.
#[derive(SystemParam)]
struct Model<'w> {
    session: Res<'w, Session>,
    playback: Res<'w, Playback>,
    hand: Res<'w, Hand>,
    view: ResMut<'w, View>,
    preferences: Res<'w, Preferences>,
    grid: Res<'w, Grid>,
    pointer: Res<'w, Pointer>,
    notices: Res<'w, Notices>,
    open: ResMut<'w, Open>,
    chores: Res<'w, Chores>,
    keeper: Res<'w, Keeper>,
    study: Res<'w, Study>,
    tour: Res<'w, Tour>,
    actions: MessageWriter<'w, Action>,
}

impl Model<'_> {
    fn send(&mut self, action: impl Into<Action>) {
        self.actions.write(action.into());
    }

    /// Asks for these settings, if they differ.
    fn set(&mut self, settings: Settings) {
        if settings != self.preferences.settings {
            self.send(Action::Set(Box::new(settings)));
        }
    }

    fn document(&self) -> &Document {
        &self.session.document
    }

    fn rule(&self) -> &Rule {
        self.document().rule()
    }
}

/// What the interface keeps from frame to frame.
#[derive(Default)]
struct Memory {
    styler: style::Styler,
    drafts: panels::Drafts,
    overview: overview::Map,
    outline: marks::Outline,
    generation: dialogs::GenerationDraft,
    messages: messages::Timing,
}

fn show_interface(mut contexts: EguiContexts, mut model: Model, mut memory: Local<Memory>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    context.set_zoom_factor(model.preferences.interface_scale());
    let layout = Layout::new(context.content_rect(), model.open.panel.is_some(), model.tour.page().is_some());
    if !memory.styler.apply(context, model.preferences.theme(), layout.is_narrow) {
        return;
    }
    let egui::Rect { min, max } = layout.stage;
    model.view.set_free_area(Rect::new(min.x, min.y, max.x, max.y), layout.is_narrow);

    marks::show(context, &layout, &model, &mut memory.outline);
    status::show(context, &layout, &model);
    transport::show(context, &layout, &mut model);
    panels::show(context, &layout, &mut model, &mut memory.drafts);
    if !layout.has_sheet && model.tour.page().is_none() {
        tools::show(context, &layout, &mut model);
        overview::show(context, &layout, &mut model, &mut memory.overview);
    }
    messages::show(context, &layout, &mut model, &mut memory.messages);
    dialogs::show(context, &mut model, &mut memory.generation);

    if let Some(position) = model.pointer.over_world {
        let is_on_selection =
            || model.document().selection().is_some_and(|selection| selection.contains(model.view.cell_at(position)));
        context.set_cursor_icon(match model.hand.purpose(&model.view) {
            Purpose::Select if is_on_selection() => egui::CursorIcon::Move,
            Purpose::Draw | Purpose::Place | Purpose::Select => egui::CursorIcon::Crosshair,
            Purpose::Pan => egui::CursorIcon::Grab,
        });
    }
}
