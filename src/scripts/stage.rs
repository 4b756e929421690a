//! Shows a script's pictures in a scratch tab, so that the person's own world stays as it is until the end.

use bevy::prelude::*;
use lifescope_host::owner::{DocumentCommand, DocumentEdit, SelectionRequest};
use lifescope_script::{LayerCopy, ScriptCamera};

use crate::tab::{self, LockedTab, PreviewTab, ScratchTab, Tab};
use crate::view::{GridCamera, ViewAction};

pub(super) struct Stage {
    /// The tab that the script was started in.
    pub own_tab: Entity,
    /// Whether the person is looking at that or at the scratch tab, and has not gone to another.
    pub is_in_sight: bool,
    /// Whether the person has tried to change a picture, which the card then explains.
    pub has_refused_a_change: bool,
    /// It goes when another tab is shown.
    scratch: Option<Entity>,
    latest: Option<LayerCopy>,
    is_latest_shown: bool,
    /// The last that the script has set. Until it sets another, the person may move the view.
    camera: Option<ScriptCamera>,
}

impl Stage {
    pub(super) fn over(own_tab: Entity) -> Self {
        Self {
            own_tab,
            is_in_sight: true,
            has_refused_a_change: false,
            scratch: None,
            latest: None,
            is_latest_shown: false,
            camera: None,
        }
    }

    /// Call it in every frame.
    pub(super) fn show(&mut self, app: &mut World, picture: Option<LayerCopy>) {
        if picture.is_some() {
            self.latest = picture;
            self.is_latest_shown = false;
        }
        let active = tab::active(app);
        self.is_in_sight = active == self.own_tab || Some(active) == self.scratch;
        if !self.is_in_sight || self.latest.is_none() {
            return;
        }
        if active == self.own_tab {
            let scratch = keeping_the_view(app, |app| tab::add(app, (ScratchTab(active), PreviewTab, LockedTab)));
            app.get_mut::<Tab>(scratch).expect("it is a tab").divert_changes();
            self.scratch = Some(scratch);
            self.is_latest_shown = false;
        }
        let Some((mut tab, layer)) = self.scratch.and_then(|tab| app.get_mut::<Tab>(tab)).zip(self.latest.as_ref())
        else {
            return;
        };
        self.has_refused_a_change |= !tab.take_diverted().iter().all(is_selecting);
        if self.is_latest_shown || !tab.is_current() {
            return;
        }
        self.is_latest_shown = true;
        tab.send_undiverted(DocumentEdit::Restart(Box::new(layer.pattern.clone())).into());
        tab.send_undiverted(selecting(layer).into());
        if let Some(camera) = layer.camera.filter(|&camera| self.camera != Some(camera)) {
            self.camera = Some(camera);
            app.trigger(ViewAction::Frame(camera.visible_cells()));
        }
    }

    /// Goes back to the person's own tab, and its own view.
    pub(super) fn close(self, app: &mut World) {
        if Some(tab::active(app)) == self.scratch {
            tab::show(app, self.own_tab);
        }
    }
}

fn is_selecting(command: &DocumentCommand) -> bool {
    matches!(command, DocumentCommand::Edit(DocumentEdit::Select(_)))
}

/// For a change of tab that is to go unnoticed.
pub(super) fn keeping_the_view<T>(app: &mut World, change: impl FnOnce(&mut World) -> T) -> T {
    let before = app.resource::<GridCamera>().clone();
    let result = change(app);
    *app.resource_mut::<GridCamera>() = before;
    result
}

pub(super) fn selecting(layer: &LayerCopy) -> DocumentEdit {
    DocumentEdit::Select(layer.selection.map_or(SelectionRequest::Nothing, SelectionRequest::Rectangle))
}
