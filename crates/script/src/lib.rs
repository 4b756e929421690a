//! Golly's scripting interface, written once. A language calls [`call`] with a function's number and plain values.
//!
//! A [`Session`] holds the script's own copies of its worlds, so nothing else changes until the script has ended well.

mod api;
mod cell_array;
mod error;
mod folders;
mod host;
#[cfg(all(feature = "lua", not(target_arch = "wasm32")))]
pub mod lua;
pub mod page;
mod session;
pub mod sources;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
#[cfg(all(test, feature = "lua"))]
mod tests;
mod value;
mod world;

pub use api::{call, function_names};
pub use error::ScriptError;
pub use folders::FileRights;
pub use host::{LayerCopy, Question, QuestionKind, Remark, ScriptCamera, ScriptHost};
pub use session::{ScriptOutcome, ScriptStart, Session};
#[cfg(not(target_arch = "wasm32"))]
pub use terminal::Terminal;
pub use value::Value;
