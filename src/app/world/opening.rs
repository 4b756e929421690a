//! Puts another world in the place of the person's own.

use bevy::prelude::*;

use super::OpenWorld;
use crate::app::commands::Command;
use crate::app::notice::Notice;
use crate::document::WorldId;
use crate::format::Pattern;
use crate::geometry::Rect;
use crate::owner::{Contents, WorldCommand};
use crate::picture::SavedView;
use crate::quote::quoted;
use crate::store::EntryId;

#[derive(Event, Clone)]
pub(crate) struct Open {
    pub contents: Contents,
    pub origin: Origin,
    pub framing: Framing,
    /// In place of the usual one, which offers to undo.
    pub notice: Option<Notice>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The scene that greets a newcomer, or a page of the tour.
    Welcome,
    /// Or a preset, a paste or a link. The browser knows no paths.
    File {
        path: Option<String>,
    },
    Stored(EntryId),
    /// Cleared, or filled at random.
    Made,
    /// Undo or redo has brought it back.
    Retraced,
}

/// Where the camera goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Framing {
    Stay,
    Fit,
    Saved(SavedView),
    /// All of this, however close that is.
    Area(Rect),
}

impl Open {
    /// With a notice of whatever reading it warned of.
    pub(crate) fn pattern(mut pattern: Pattern, origin: Origin) -> Self {
        let cropped = pattern.crop_to_edges().unwrap_or_else(|limit| Some(limit.to_string()));
        let notice = Notice::warnings(&Vec::from_iter(pattern.warnings().iter().cloned().chain(cropped)));
        Self { contents: Contents::Pattern(Box::new(pattern)), origin, framing: Framing::Fit, notice }
    }

    pub(crate) fn made(contents: Contents, framing: Framing) -> Self {
        Self { contents, origin: Origin::Made, framing, notice: None }
    }

    fn usual_notice(&self) -> Notice {
        let done = match &self.contents {
            Contents::Pattern(pattern) => {
                format!("Opened {}.", pattern.name().map_or("the pattern".to_owned(), quoted))
            }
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
        let entity = super::persons_own(app);
        super::show(app, entity);
        app.get_mut::<OpenWorld>(entity).expect("it is a world").open(open);
    });
}
