//! What differs between the desktop and the browser.

mod graphics;
mod native;

pub(crate) use native::run;
