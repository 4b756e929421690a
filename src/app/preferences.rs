//! The person's settings, and what the platform says of them.

use bevy::prelude::*;

use crate::store::Settings;

#[derive(Resource, Deref, DerefMut)]
pub(super) struct Preferences {
    #[deref]
    pub settings: Settings,
    /// In the browser, the page's own address.
    pub site: Option<String>,
    pub system_reduces_motion: bool,
}

impl Preferences {
    pub(super) fn reduces_flashing(&self) -> bool {
        self.reduce_flashing.unwrap_or(self.system_reduces_motion)
    }

    /// The page that shared links lead to. It may be empty.
    pub(super) fn link_address(&self) -> &str {
        self.site.as_deref().unwrap_or(&self.settings.site_address)
    }
}
