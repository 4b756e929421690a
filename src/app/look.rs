//! The person's choice of colours.

use bevy::prelude::*;

use crate::picture::{Colouring, THEMES, Theme};

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    pub theme: &'static Theme,
    pub colouring: Colouring,
    pub grid_lines: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: &THEMES[0], colouring: Colouring { by_age: true, trails: true }, grid_lines: true }
    }
}
