//! The open worlds. Each is an entity, with the way to its owner and the latest view from there.
//!
//! A feature keeps what it knows of a world in a component on that entity, and learns what happens from the events.

mod events;
mod exchange;
mod opening;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

pub(crate) use self::events::{ObjectNamed, WorldChanged, WorldClosed, WorldOpened, WorldShown};
pub(crate) use self::exchange::exchange;
pub(crate) use self::opening::{Framing, Open, Origin};
use super::Stage;
use super::budget::Budget;
use crate::document::{EngineSettings, WorldId};
use crate::owner::{Handle, Look, WorldCommand, WorldView};
use crate::quote::printable;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wanted>()
        .add_observer(opening::open)
        .add_systems(Update, (exchange.in_set(Stage::Exchange), name_the_window.in_set(Stage::React)));
}

/// On the world that is on the screen. There is always exactly one.
#[derive(Component)]
pub(crate) struct Active;

/// On a world that is only on loan, and is never saved. It names the one to go back to.
#[derive(Component)]
pub(crate) struct Scratch(pub Entity);

/// On a world that the person's tools and Run leave alone.
#[derive(Component)]
pub(crate) struct Locked;

/// A feature's component of the active world.
pub(crate) type OfActive<'w, 's, T> = Single<'w, 's, T, With<Active>>;
pub(crate) type ActiveWorld<'w, 's> = OfActive<'w, 's, &'static OpenWorld>;
pub(crate) type ActiveWorldMut<'w, 's> = OfActive<'w, 's, &'static mut OpenWorld>;

/// What the features want to see of the active world. Each sets its own fields, in [`Stage::Ask`].
#[derive(Resource, Default, Deref)]
pub(crate) struct Wanted(Look);

pub(crate) fn want<T: PartialEq>(wanted: &mut ResMut<Wanted>, field: impl FnOnce(&mut Look) -> &mut T, value: T) {
    wanted.reborrow().map_unchanged(|wanted| field(&mut wanted.0)).set_if_neq(value);
}

#[derive(Component)]
pub(crate) struct OpenWorld {
    pub entity: Entity,
    handle: Handle,
    view: WorldView,
    is_running: bool,
    /// Counts the commands that take the world elsewhere, such as undo or a jump. A drag ends at one.
    pub interruptions: u64,
    /// For the next request.
    commands: Vec<WorldCommand>,
    is_held: bool,
    openings: Vec<(WorldId, Open)>,
    /// As the owner last heard.
    sent: (Look, bool, Option<EngineSettings>),
    is_awaiting_view: bool,
    /// Requests are numbered from 1: the last that held an urgent command, and the last that the view takes in.
    last_urgent_request: u64,
    requests_done: u64,
}

impl OpenWorld {
    pub(crate) fn view(&self) -> &WorldView {
        &self.view
    }

    pub(crate) fn send(&mut self, command: WorldCommand) {
        self.is_running &= !command.ends_the_run();
        self.interruptions += u64::from(command.ends_the_run() || matches!(command, WorldCommand::Replace(..)));
        if command.is_urgent() {
            self.last_urgent_request = self.next_request();
        }
        self.commands.push(command);
    }

    /// The number of the request that this frame's commands go in.
    pub(crate) fn next_request(&self) -> u64 {
        self.handle.requests_sent() + 1
    }

    /// Whether the view takes in a request.
    pub(crate) fn shows(&self, request: u64) -> bool {
        request <= self.requests_done
    }

    /// Whether the view takes in all that the person has done.
    pub(crate) fn is_current(&self) -> bool {
        self.shows(self.last_urgent_request)
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.commands.is_empty() || !self.shows(self.handle.requests_sent()) || self.view.has_work
    }

    /// A command that ends the run does so at once, so no steps are asked for behind it.
    pub(crate) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(crate) fn start_running(&mut self) {
        self.is_running = true;
    }

    /// Keeps the world from stepping. Call it in [`Stage::Ask`], for as long as there is a reason.
    pub(crate) fn hold_for_a_frame(&mut self) {
        self.is_held = true;
    }

    pub(crate) fn is_held(&self) -> bool {
        self.sent.1 || self.view.would_crop.is_some()
    }

    #[cfg(test)]
    pub(crate) fn document(&self) -> &crate::document::Document {
        self.handle.document()
    }
}

/// Adds an empty world, and shows it.
pub(crate) fn add(app: &mut World, components: impl Bundle) -> Entity {
    let ((handle, view), entity) = (Handle::new(app.resource::<Budget>().threading), app.spawn_empty().id());
    let world = OpenWorld {
        entity,
        handle,
        view,
        is_running: false,
        interruptions: 0,
        commands: Vec::new(),
        is_held: false,
        openings: Vec::new(),
        sent: default(),
        is_awaiting_view: false,
        last_urgent_request: 0,
        requests_done: 0,
    };
    app.entity_mut(entity).insert((world, components));
    show(app, entity);
    entity
}

/// The world that was shown stops, or closes if it was on loan.
pub(crate) fn show(app: &mut World, entity: Entity) {
    let hidden = app.query_filtered::<Entity, With<Active>>().single(app).ok();
    if hidden == Some(entity) {
        return;
    }
    if let Some(mut hidden) = hidden.map(|hidden| app.entity_mut(hidden)) {
        hidden.remove::<Active>();
        hidden.get_mut::<OpenWorld>().expect("only a world is active").send(WorldCommand::Pause);
    }
    app.entity_mut(entity).insert(Active);
    app.trigger(WorldShown { entity, hidden });
    hidden.filter(|&hidden| app.entity(hidden).contains::<Scratch>()).map(|scratch| app.despawn(scratch));
    app.flush();
}

/// The active world, or the one that it stands in for.
pub(crate) fn persons_own(app: &mut World) -> Entity {
    let mut active = app.query_filtered::<(Entity, Option<&Scratch>), With<Active>>();
    let (entity, scratch) = active.single(app).expect("one world is active");
    scratch.map_or(entity, |scratch| scratch.0)
}

fn name_the_window(world: ActiveWorld, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let name = world.view.description.name.as_ref();
    let title = name.map_or("Lifescope".to_owned(), |name| format!("{name:.80} - Lifescope"));
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(printable(&title));
}
