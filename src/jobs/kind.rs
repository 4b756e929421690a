//! What a piece of long work is for, which decides how it is shown and what calls it off.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Open,
    /// Opens one file among several, so it does not call off the one before.
    OpenInTab,
    /// Brings back a tab from the last visit.
    Resume,
    Identify,
    Census,
    Settle,
    Follow,
    Trace,
    PredictPlacement,
    RefinePrediction,
    Fit,
    /// Finds the ways in and out of the pattern in hand.
    StudyStamp,
    Plot,
    Duplicate,
    Shelve,
    Copy,
    /// The world holds still meanwhile, so that what is cleared is what was copied.
    Cut,
    Share,
    Save,
    Picture,
    Animation,
    Film,
    /// Finds out whether a pattern whose description is being read is a known object.
    NameOpened,
    Export,
    Import,
    /// Duplicates a tab, or a world in the gallery.
    CopyWorld,
    /// The picture for a row of a list.
    Thumbnail,
    ReadFinds,
    /// Finds out how a rule behaves.
    Character,
    Surprise,
    Judge,
    MakePuzzle,
    #[cfg(not(target_arch = "wasm32"))]
    ReadFile,
    #[cfg(not(target_arch = "wasm32"))]
    WriteFile,
    #[cfg(not(target_arch = "wasm32"))]
    ListFolder,
}

impl JobKind {
    /// `None` for one that is not shown, and cannot be called off.
    pub(crate) fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Open | Self::OpenInTab => "Opening",
            Self::Identify => "Identifying",
            Self::Census => "Counting",
            Self::Settle => "Waiting for it to settle",
            Self::Follow => "Looking for a spaceship",
            Self::Trace => "Tracing it back",
            Self::Fit => "Trying places nearby",
            Self::Plot => "Plotting",
            Self::Duplicate | Self::CopyWorld | Self::Shelve | Self::Copy | Self::Cut => "Copying",
            Self::Share => "Making the link",
            Self::Save => "Saving",
            Self::Picture => "Making the picture",
            Self::Animation => "Making the animation",
            Self::Film => "Making the film",
            Self::Export => "Exporting",
            Self::Import => "Importing",
            Self::Surprise => "Looking for a rule with a spaceship",
            Self::MakePuzzle => "Making the puzzle",
            Self::Judge => return None,
            Self::PredictPlacement | Self::RefinePrediction | Self::StudyStamp | Self::NameOpened => return None,
            Self::Resume | Self::Thumbnail | Self::ReadFinds | Self::Character => return None,
            #[cfg(not(target_arch = "wasm32"))]
            Self::ReadFile => "Opening",
            #[cfg(not(target_arch = "wasm32"))]
            Self::WriteFile => return None,
            #[cfg(not(target_arch = "wasm32"))]
            Self::ListFolder => "Looking through the folder",
        })
    }

    /// Whether asking for another of the kind calls this one off.
    pub(super) fn gives_way_to_a_later_one(self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::ReadFile => false,
            _ => !self.must_finish(),
        }
    }

    /// Whether it may end with a world opening in the tab that is shown.
    pub(super) fn opens_a_world(self) -> bool {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::ReadFile => true,
            _ => matches!(self, Self::Open | Self::Resume),
        }
    }

    /// Whether it goes on when another document takes the place of the one that it is of.
    pub(super) fn outlasts_its_document(self) -> bool {
        self.must_finish() || matches!(self, Self::Copy | Self::Cut | Self::Share)
    }

    /// Such a job outlasts its document and holds up quitting. Those of one kind are done in order.
    pub(super) fn must_finish(self) -> bool {
        match self {
            Self::Shelve | Self::Save | Self::Picture | Self::Animation | Self::Film | Self::Export => true,
            Self::OpenInTab | Self::Resume | Self::Import | Self::CopyWorld => true,
            #[cfg(not(target_arch = "wasm32"))]
            Self::WriteFile => true,
            _ => false,
        }
    }
}
