//! Where the camera goes when a world opens.

use crate::geometry::Rect;
use crate::picture::SavedView;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Framing {
    Stay,
    Fit,
    Saved(SavedView),
    /// All of this, however close that is.
    Area(Rect),
}
