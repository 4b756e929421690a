//! How a world looks, apart from any window: where the eye is, and what colour each cell has.

pub(crate) mod export;
mod theme;
#[cfg(feature = "app")]
mod thumbnail;
mod tones;
#[cfg(any(test, fuzzing, feature = "app"))]
mod viewpoint;

pub(crate) use theme::{Rgb, THEMES, Theme};
#[cfg(feature = "app")]
pub(crate) use thumbnail::Thumbnail;
pub(crate) use tones::{Colouring, Tone, Tones};
#[cfg(any(test, fuzzing, feature = "app"))]
pub(crate) use viewpoint::{Offset, SavedView, Viewpoint};
