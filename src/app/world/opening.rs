//! Opens a world, in a tab that there is or in a new one.

use std::sync::Arc;

use bevy::prelude::*;

use super::OpenWorld;
use super::framing::Framing;
use super::origin::Origin;
use super::tabs::{self, Tabs};
use crate::app::commands::Command;
use crate::app::notice::Notice;
use crate::document::{History, WorldId};
use crate::format::Pattern;
use crate::library::{self, Preset};
use crate::owner::{Contents, WorldCommand};
use crate::quote::quoted;
use crate::store::Unpacked;

#[derive(Event, Clone)]
pub(crate) struct Open {
    pub contents: Contents,
    pub origin: Origin,
    pub place: Place,
    pub framing: Framing,
    /// In place of the usual one, which offers to undo.
    pub notice: Option<Notice>,
    /// In generations a second, for a scene.
    pub runs_at: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// In the tab that is shown, unless that holds the person's work.
    Spare,
    /// In the tab that is shown, as a step that can be undone.
    Here,
    NewTab,
}

impl Open {
    /// With a notice of whatever reading it warned of.
    pub(crate) fn pattern(mut pattern: Pattern, origin: Origin) -> Self {
        let cropped = pattern.crop_to_edges().unwrap_or_else(|limit| Some(limit.to_string()));
        let notice = Notice::warnings(&Vec::from_iter(pattern.warnings().iter().cloned().chain(cropped)));
        let is_it = |preset: &&Preset| preset.pattern.name() == pattern.name() && preset.pattern.cells == pattern.cells;
        let is_preset = matches!(origin, Origin::Preset | Origin::CommandLine);
        Self {
            runs_at: is_preset.then(|| library::presets().iter().find(is_it)?.scene_speed()).flatten(),
            contents: Contents::Pattern(Box::new(pattern)),
            origin,
            place: Place::Spare,
            framing: Framing::Fit,
            notice,
        }
    }

    pub(crate) fn made(contents: Contents, framing: Framing) -> Self {
        Self { contents, origin: Origin::Made, place: Place::Here, framing, notice: None, runs_at: None }
    }

    /// `view` is as in a link.
    pub(crate) fn history(history: History, origin: Origin, view: &str) -> Self {
        let framing = view.parse().map_or(Framing::Fit, Framing::Saved);
        Self {
            contents: Contents::History(Box::new(history)),
            origin,
            place: Place::Spare,
            framing,
            notice: None,
            runs_at: None,
        }
    }

    pub(crate) fn stored(world: &Unpacked, is_borrowed: bool, view: &str) -> Self {
        let origin =
            Origin::Stored { stored: Arc::new(world.stored.clone()), is_borrowed: is_borrowed || !world.is_whole };
        let notice = (!world.is_whole)
            .then(|| Notice::warning("the world's timeline is damaged, so only its latest state is back"));
        Self { notice, ..Self::history(world.history.clone(), origin, view) }
    }

    fn usual_notice(&self) -> Notice {
        let opened = |name: Option<&str>| format!("Opened {}.", name.map_or("the pattern".to_owned(), quoted));
        let done = match &self.contents {
            Contents::Pattern(pattern) => opened(pattern.name()),
            Contents::History(history) => opened(history.description.name.as_deref()),
            Contents::Empty => "Cleared.".to_owned(),
            Contents::Soup(..) => "Filled at random.".to_owned(),
        };
        Notice::done(done).offering("Undo", Command::Undo)
    }
}

impl OpenWorld {
    pub(crate) fn open(&mut self, mut open: Open) {
        open.notice = open.notice.take().or_else(|| self.view.bounds.map(|_| open.usual_notice()));
        let (id, contents) = (WorldId::new(), std::mem::replace(&mut open.contents, Contents::Empty));
        self.send(WorldCommand::Replace(id, contents));
        self.openings.push((id, open));
    }
}

pub(super) fn open(open: On<Open>, mut commands: Commands) {
    let open = open.event().clone();
    commands.queue(|app: &mut World| {
        let mut entity = tabs::persons_own(app);
        let is_taken = match open.place {
            Place::Spare => app.get::<OpenWorld>(entity).is_some_and(OpenWorld::holds_work),
            Place::Here => false,
            Place::NewTab => true,
        };
        // With no room for a tab, the world that makes way is still in the gallery.
        if is_taken && !app.resource::<Tabs>().is_full() {
            entity = tabs::add(app, ());
        }
        tabs::show(app, entity);
        app.get_mut::<OpenWorld>(entity).expect("it is a world").open(open);
    });
}
