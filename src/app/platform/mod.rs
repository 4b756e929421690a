//! What differs between the desktop and the browser.

mod inbox;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{command_key_name, noise, run};
#[cfg(target_arch = "wasm32")]
pub use web::main;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{command_key_name, noise};
