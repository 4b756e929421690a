//! Where a world came from, and so whether it would be missed.

use std::sync::Arc;

use crate::document::Standing;
use crate::store::Stored;

#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    /// The scene that greets a newcomer, or a page of the tour.
    #[default]
    Welcome,
    /// Or a link: it can be had again.
    Preset,
    CommandLine,
    /// Or a paste. The browser knows no paths.
    File {
        path: Option<String>,
    },
    /// If it `is_borrowed`, the entry is left as it is and any change goes to a new one.
    Stored {
        stored: Arc<Stored>,
        is_borrowed: bool,
    },
    /// Of another of the person's worlds.
    Copy,
    /// Cleared, or filled at random.
    Made,
    /// Undo or redo has brought it back.
    Retraced,
}

impl Origin {
    /// Whether watching it run makes nothing of the person's own.
    pub(crate) fn is_preset(&self) -> bool {
        match self {
            Self::Stored { stored, .. } => stored.card.card.is_preset,
            other => matches!(other, Self::Welcome | Self::Preset),
        }
    }

    /// Whether the next world to be opened leaves it its tab.
    pub(crate) fn is_work(&self, standing: Standing) -> bool {
        let was_work = match self {
            Self::Stored { stored, .. } => !stored.card.card.is_untouched,
            other => matches!(other, Self::Copy),
        };
        was_work || standing.is_edited || (standing.has_run && !self.is_preset())
    }

    /// Whether it stays in the gallery once it has no tab.
    pub(crate) fn is_kept(&self, standing: Standing) -> bool {
        self.is_work(standing) || matches!(self, Self::File { path: None })
    }
}
