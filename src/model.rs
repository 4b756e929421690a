//! What any part of the interface may read, and its way to ask for changes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_core::rule::Rule;
use lifescope_host::owner::DocumentView;
use lifescope_world::store::Settings;

use super::action::{Action, Actions};
use super::panel::OpenPanel;
use super::preferences::{ChangeSettings, Preferences};
use super::tab::{ActiveTab, PreviewTab, ScratchTab};
use super::view::{GridCamera, Pointer};

#[derive(SystemParam)]
pub(crate) struct UiModel<'w, 's> {
    pub tab: ActiveTab<'w, 's>,
    pub camera: Res<'w, GridCamera>,
    pub pointer: Res<'w, Pointer>,
    pub preferences: Res<'w, Preferences>,
    pub panel: Res<'w, OpenPanel>,
    pub actions: Res<'w, Actions>,
    preview: Query<'w, 's, &'static ScratchTab, With<PreviewTab>>,
}

impl UiModel<'_, '_> {
    pub(crate) fn send(&self, action: impl Into<Action>) {
        self.actions.send(action);
    }

    /// Asks for these settings, if they differ.
    pub(crate) fn set(&self, settings: Settings) {
        if settings != self.preferences.settings {
            self.send(ChangeSettings(Box::new(settings)));
        }
    }

    /// The tab that is on the screen, or that a preview stands for.
    pub(crate) fn chosen_tab(&self) -> Entity {
        self.preview.get(self.tab.entity).map_or(self.tab.entity, |scratch| scratch.0)
    }

    /// The world as it is on the screen.
    pub(crate) fn shown(&self) -> &DocumentView {
        self.tab.view()
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.shown().rule
    }
}
