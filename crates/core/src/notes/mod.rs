//! What a world says about itself besides its description: labels, arrows, outlines, places, playback, colours and
//! timed pastes.
//!
//! A file holds them as LifeViewer's commands, among its comments.

mod annotation;
mod colours;
mod place;
mod position;
pub(crate) mod script;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use annotation::{Annotation, AnnotationKind, AnnotationStyle, Lifetime, TextAlignment, ZoomRange};
pub use colours::{ColourTarget, FileColours, ViewerTheme};
pub use place::{Arrival, CameraView, FilePlayback, Place, PlaybackRate};
pub use position::{Coordinate, Position, Velocity};
use serde::{Deserialize, Serialize};

use crate::engine::TimedPaste;
use crate::geometry::Point;

/// Labels, arrows and outlines together.
pub const MOST_ANNOTATIONS: usize = 10_000;
pub const MOST_PLACES: usize = 500;
/// Of one outline.
pub const MOST_CORNERS: usize = 1000;
pub const MOST_PASTES: usize = 10_000;
/// In all pastes together. One that covers its box counts every cell of it.
pub const MOST_PASTED_CELLS: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// Whatever moves is at its stated position in this generation.
    pub generation: u128,
    pub annotations: Vec<Annotation>,
    /// In the order of the tour.
    pub places: Vec<Place>,
    /// What is shown when the file is opened.
    pub opening_view: Option<CameraView>,
    pub playback: FilePlayback,
    pub colours: FileColours,
    pub pastes: Arc<[TimedPaste]>,
    /// Commands that are not understood, as they were written.
    pub other_commands: Vec<String>,
    /// The commands from the first note that is past a limit, as they were written.
    pub surplus_commands: Vec<String>,
}

/// No number in them is NaN.
impl Eq for Notes {}

impl Notes {
    pub fn is_empty(&self) -> bool {
        *self == Self { generation: self.generation, ..Self::default() }
    }

    /// Every command that is kept, and not obeyed.
    pub fn commands_not_understood(&self) -> impl Iterator<Item = &String> {
        let of_annotations = self.annotations.iter().flat_map(|annotation| &annotation.other_commands);
        let of_places = self.places.iter().flat_map(|place| &place.other_commands);
        self.other_commands.iter().chain(of_annotations).chain(of_places).chain(&self.surplus_commands)
    }

    /// Where an annotation's point is in some generation.
    pub fn position_at(&self, annotation: &Annotation, point: Position, generation: u128) -> Position {
        annotation.style.velocity.carry(point, self.generation, generation)
    }

    /// An annotation with its points where they are in some generation.
    pub fn seen_at(&self, annotation: &Annotation, generation: u128) -> Annotation {
        annotation.carried(self.generation, generation)
    }

    /// The reverse of [`Notes::seen_at`].
    pub fn as_kept(&self, seen: &Annotation, generation: u128) -> Annotation {
        seen.carried(generation, self.generation)
    }

    /// Follows cells that have all been moved.
    pub fn shift(&mut self, offset: Point) {
        let points = self.annotations.iter_mut().flat_map(|annotation| &mut annotation.points);
        let views = self.places.iter_mut().map(|place| &mut place.view).chain(&mut self.opening_view);
        for position in points.chain(views.map(|view| &mut view.centre)) {
            *position = position.moved(offset);
        }
        for paste in Arc::make_mut(&mut self.pastes) {
            paste.origin = paste.origin + offset;
        }
    }
}
