//! Which script the panel shows.

use bevy::prelude::Resource;
use lifescope_world::store::{EntryId, KeptScript};

#[derive(Resource, Default)]
pub(crate) struct ScriptEditor {
    /// With none, the list shows.
    pub(super) edited: Option<EditedScript>,
    /// The line with an error that has been scrolled to.
    pub(super) line_in_sight: Option<usize>,
}

pub(super) enum EditedScript {
    Kept(EntryId),
    /// An example, or a file. It is kept once it is changed.
    Unkept(KeptScript),
}

impl ScriptEditor {
    pub(super) fn is_editing(&self) -> bool {
        self.edited.is_some()
    }

    pub(super) fn open(&mut self, script: EditedScript) {
        *self = Self { edited: Some(script), line_in_sight: None };
    }
}
