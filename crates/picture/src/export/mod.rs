//! Pictures as files: a PNG of one generation, and a GIF or a film of many. They look as the window does.

mod animation;
mod backdrop;
mod canvas;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod ffmpeg;
mod footage;
mod frames;
mod layout;
mod overlay;
mod repeat;
mod screen;
mod sprites;
mod stage;
mod still;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use animation::write_gif;
pub use error::ExportError;
#[cfg(not(target_arch = "wasm32"))]
pub use ffmpeg::write_mp4;
pub use frames::FrameRenderer;
use lifescope_core::engine::{LimitError, SamplingFrame, Universe, memory};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;
use lifescope_core::notes::Velocity;
pub use screen::{Screen, ScreenPainter};
use serde::{Deserialize, Serialize};
pub use still::write_png;

use super::{Colouring, SavedView, THEMES, Theme, WorldColours};

/// What to draw, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ImageRequest {
    pub pattern: Pattern,
    /// Exactly these cells. `None` is the whole pattern with a margin.
    pub area: Option<Rect>,
    /// Pixels a cell, rounded to a whole number or to a half, a quarter and so on. `None` suits the area.
    pub scale: Option<f64>,
    /// The area is fitted in it, or at a given scale is centred in it. `None` suits the area.
    pub size: Option<ImageSize>,
    /// Takes the place of the area and the scale.
    pub screen: Option<ScreenCopy>,
    pub theme: &'static Theme,
    pub colouring: Colouring,
    pub has_grid_lines: bool,
    pub has_notes: bool,
    pub has_file_colours: bool,
    pub footage: Footage,
    pub frame_time: Duration,
    /// In bytes: for the pattern, the world that runs from it, and one frame.
    pub memory: usize,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageSize {
    pub width: u32,
    pub height: u32,
}

/// What a window shows. An image of another shape shows the middle of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScreenCopy {
    pub view: SavedView,
    /// With them a PNG has the ages, trails and motion that the window has seen.
    pub tones: Option<(SamplingFrame, bytes::Bytes)>,
}

/// What a GIF or a film shows. Each `speed` is in generations a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Footage {
    /// A frame for each. `None` is one period, or [`footage::USUAL_FRAMES`] if the pattern does not repeat.
    Generations(Option<u32>),
    /// The view moves with `drift`. With none, it follows a lone spaceship that would leave it.
    Run { seconds: f64, speed: f64, drift: Velocity },
    /// The pattern's places in order. Where they do not say otherwise, the world runs at this speed.
    Tour { speed: f64 },
}

impl ImageRequest {
    /// Of the whole pattern, with the window's first settings.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            area: None,
            scale: None,
            size: None,
            screen: None,
            theme: &THEMES[0],
            colouring: Colouring { by_age: true, trails: true },
            has_grid_lines: true,
            has_notes: true,
            has_file_colours: true,
            footage: Footage::Generations(None),
            frame_time: Duration::from_millis(100),
            memory: memory::DEFAULT_LIMIT,
        }
    }

    /// A world that starts from the pattern, and leaves room for that and for `other_bytes`.
    fn universe(&self, other_bytes: usize) -> Result<Universe, LimitError> {
        let room = self.memory.checked_sub(self.pattern.cells.forest().bytes() + other_bytes);
        let mut universe = self.pattern.to_universe()?;
        universe.set_memory_share(room.ok_or(LimitError::TooLarge)?);
        Ok(universe)
    }

    fn colours(&self) -> WorldColours {
        let of_file = self.has_file_colours.then_some(&self.pattern.description.notes.colours);
        WorldColours::new(self.theme, &self.pattern.rule, of_file)
    }
}

pub async fn png(request: ImageRequest) -> Result<Vec<u8>, ExportError> {
    let mut bytes = Vec::new();
    write_png(request, &mut bytes).await?;
    Ok(bytes)
}

pub async fn gif(request: ImageRequest, report: impl ProgressReport) -> Result<Vec<u8>, ExportError> {
    let mut bytes = Vec::new();
    write_gif(request, &mut bytes, report).await?;
    Ok(bytes)
}

/// It is told after each frame how far the work has come, from 0 to 1, and returns whether to go on.
pub trait ProgressReport: FnMut(f32) -> bool {}

impl<F: FnMut(f32) -> bool> ProgressReport for F {}
