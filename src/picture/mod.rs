//! How a world looks, apart from any window: where the eye is, and what colour each cell has.

pub(crate) mod export;
mod far;
mod inks;
mod theme;
#[cfg(feature = "app")]
mod thumbnail;
mod tone;
mod tones;
#[cfg(any(test, fuzzing, feature = "app"))]
mod viewpoint;

pub(crate) use inks::Inks;
pub(crate) use theme::{Rgb, THEMES, Theme};
#[cfg(feature = "app")]
pub(crate) use thumbnail::Thumbnail;
pub(crate) use tone::Tone;
pub(crate) use tones::{Colouring, Tones};
#[cfg(any(test, fuzzing, feature = "app"))]
pub(crate) use viewpoint::{Offset, SavedView, Viewpoint};
