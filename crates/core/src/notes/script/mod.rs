//! Notes as LifeViewer's commands, such as `[[ LABEL 3 4 8 "Gun" ]]`.
//!
//! A command whose numbers LifeViewer would refuse stands between `{lifescope` and `}` instead, as do our own.

mod arguments;
mod blocks;
mod read;
mod read_pastes;
mod read_style;
mod snippet;
mod spelling;
mod write;
mod write_pastes;
mod write_style;

pub(crate) use read::take_script;
pub(crate) use write::to_lines;

use super::{AnnotationKind, AnnotationStyle, ColourTarget};
use crate::engine::PasteTable;
use crate::geometry::{Point, Rect};

/// What a file's commands count from.
#[derive(Clone, Copy)]
pub(crate) struct ScriptOrigin {
    /// For labels, arrows and outlines.
    top_left: Point,
    /// For the camera.
    middle: Point,
    /// From there to the end of the cells.
    size: Point,
    generation: u128,
    /// For pastes.
    paste_origin: Point,
    /// Whether the file holds a part of a timeline, as macrocell does in the store. Then it keeps the pastes that have
    /// landed, and LifeViewer's commands for pastes are not obeyed, since the timeline may have been run without them.
    is_of_timeline: bool,
}

impl ScriptOrigin {
    /// For a file that begins at its first row and column of cells.
    pub(crate) fn at_corner(bounds: Option<Rect>, generation: u128) -> Self {
        Self::new(bounds.map_or(Point::default(), Rect::corner), bounds, generation)
    }

    pub(crate) fn new(top_left: Point, bounds: Option<Rect>, generation: u128) -> Self {
        let size = bounds.map_or(Point::default(), |bounds| bounds.end() - top_left);
        Self {
            top_left,
            middle: top_left + (size >> 1),
            size,
            generation,
            paste_origin: top_left,
            is_of_timeline: false,
        }
    }

    /// A stated position moves an RLE file's cells, and not its pastes.
    pub(crate) fn with_stated_position(self) -> Self {
        Self { paste_origin: Point::default(), ..self }
    }

    pub(crate) fn of_macrocell(bounds: Option<Rect>, generation: u128) -> Self {
        Self { is_of_timeline: true, ..Self::new(Point::default(), bounds, generation) }
    }
}

/// The kinds of annotation that each have a style of their own in a script.
#[derive(Clone, Copy)]
enum StyleGroup {
    Labels,
    Arrows,
    Outlines,
}

impl StyleGroup {
    const ALL: [Self; 3] = [Self::Labels, Self::Arrows, Self::Outlines];
    /// In the order of `ALL`.
    const FIRST_STYLES: [AnnotationStyle; 3] =
        [AnnotationStyle::OF_LABELS, AnnotationStyle::OF_LINES, AnnotationStyle::OF_LINES];

    fn of(kind: &AnnotationKind) -> Self {
        match kind {
            AnnotationKind::Label(_) => Self::Labels,
            AnnotationKind::Arrow => Self::Arrows,
            AnnotationKind::Outline | AnnotationKind::FilledOutline => Self::Outlines,
        }
    }

    /// What its commands start with.
    fn prefix(self) -> &'static str {
        match self {
            Self::Labels => "LABEL",
            Self::Arrows => "ARROW",
            Self::Outlines => "POLY",
        }
    }
}

/// LifeViewer's for annotations. A script has no other way back to it than to name it.
const USUAL_COLOUR: [u8; 3] = [240; 3];

const COLOUR_TARGETS: [(&str, ColourTarget); 5] = [
    ("BACKGROUND", ColourTarget::Background),
    ("ALIVE", ColourTarget::Alive),
    ("ALIVERAMP", ColourTarget::LongAlive),
    ("DEAD", ColourTarget::JustDied),
    ("GRID", ColourTarget::GridLines),
];

const PASTE_MODES: [(&str, PasteTable); 4] =
    [("OR", PasteTable::OR), ("COPY", PasteTable(3)), ("XOR", PasteTable(6)), ("AND", PasteTable(1))];

/// Our own command for a paste: `TIMEDPASTE cells x y mode first last period dx dy`. It never lands on opening.
const OWN_PASTE: &str = "TIMEDPASTE";
