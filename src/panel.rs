//! Which panel is open. `shell/panels.rs` gives each its contents.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPanel>().add_observer(act);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Panel {
    /// These two share the Play tab.
    Puzzles,
    MakePuzzle,
    Patterns,
    Rules,
    Random,
    /// These three share the Explore tab.
    Identify,
    Census,
    Graph,
    /// And these the File tab.
    File,
    Gallery,
    Trash,
    Scripts,
    #[cfg(not(target_arch = "wasm32"))]
    Folder,
    /// It has a button among the tools, and one that closes it, but no tab.
    Notes,
    Settings,
    Help,
}

impl Panel {
    /// Whether it stays open when a document is opened.
    pub(crate) fn stays_open(self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Folder => true,
            Self::Scripts => true,
            _ => false,
        }
    }
}

#[derive(Resource, Default, PartialEq, Deref)]
pub(crate) struct OpenPanel(Option<Panel>);

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum PanelAction {
    Open(Panel),
    Toggle(Panel),
    Close,
}

fn act(action: On<PanelAction>, mut open: ResMut<OpenPanel>) {
    let panel = match *action {
        PanelAction::Toggle(panel) if open.0 == Some(panel) => None,
        PanelAction::Open(panel) | PanelAction::Toggle(panel) => Some(panel),
        PanelAction::Close => None,
    };
    open.set_if_neq(OpenPanel(panel));
}
