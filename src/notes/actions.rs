//! What can be done to annotations and to places.

use bevy::prelude::{Event, IVec2};
use lifescope_core::notes::{Annotation, Place, Velocity};

/// All but the first two are done to the annotation that is chosen.
#[derive(Event, Clone, Debug)]
pub(crate) enum AnnotationAction {
    /// Adds one, or puts it in the place of an old one, and chooses it.
    Set {
        old: Option<Box<Annotation>>,
        new: Box<Annotation>,
    },
    LetGo,
    AskText,
    SetColour(Option<[u8; 3]>),
    /// By a cell, or from afar by a few points.
    Nudge(IVec2),
    /// Has it follow the nearest spaceship, or else stop following.
    Follow,
    SetVelocity(Velocity),
    Delete,
}

#[derive(Event, Clone, Debug)]
pub(crate) enum PlaceAction {
    /// Asks about a new place, which is what is on the screen.
    Add,
    Ask(Box<Place>),
    /// With no `old` it adds one, and with no `new` it deletes one.
    Set {
        old: Option<Box<Place>>,
        new: Option<Box<Place>>,
    },
    Move(Box<Place>, usize),
    /// Those that a file adds to its run.
    DropLaterPastes,
}
