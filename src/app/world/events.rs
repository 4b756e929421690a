//! How features learn what has happened to a world. `entity` is the one that holds it.

use bevy::prelude::*;

use super::framing::Framing;
use super::origin::Origin;
use crate::analysis::Object;
use crate::document::{History, Revision, Standing};
use crate::geometry::Point;
use crate::owner::Change;

/// An entity holds another world than before. Whatever was known of the old one is void.
#[derive(Event)]
pub(crate) struct WorldOpened {
    pub entity: Entity,
    pub revision: Revision,
    pub origin: Origin,
    pub framing: Framing,
    /// In generations a second.
    pub runs_at: Option<f64>,
}

/// By an edit, and not just by running.
#[derive(Event)]
pub(crate) struct WorldChanged {
    pub entity: Entity,
    pub change: Change,
}

/// Comes just before [`WorldOpened`], or before its tab goes.
#[derive(Event)]
pub(crate) struct WorldClosed {
    pub entity: Entity,
    pub last: History,
    pub standing: Standing,
}

/// Another entity has become the active one.
#[derive(Event)]
pub(crate) struct WorldShown {
    pub entity: Entity,
    pub hidden: Option<Entity>,
}

/// The answer to [`crate::owner::WorldCommand::NameObject`].
#[derive(Event)]
pub(crate) struct ObjectNamed {
    pub cell: Point,
    pub revision: Revision,
    pub object: Option<Object>,
}
