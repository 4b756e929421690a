//! How a world looks, apart from any window: where the eye is, what colour each cell has, and where its notes lie.

mod contrast;
pub mod export;
mod far;
mod file_colours;
mod flight;
pub mod fonts;
pub mod guide;
mod icons;
mod inks;
pub mod notes;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnail;
mod tone;
mod tones;
pub mod tour;
mod viewpoint;

pub use file_colours::WorldColours;
pub use icons::IconAtlas;
pub use inks::StateColours;
pub use theme::{Rgb, THEMES, Theme};
pub use thumbnail::Thumbnail;
pub use tone::Tone;
pub use tones::{Colouring, ToneBuffer, grid_strength, has_icons, has_sprites};
pub use viewpoint::{SavedView, ScreenOffset, Viewpoint};
