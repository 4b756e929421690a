//! All that runs away from the interface: the owner of each document, long jobs, and scripts.
//!
//! Whatever goes to either or comes back is plain data that serde can carry. A page sends it to Web Workers as bytes,
//! and the desktop passes the same values between threads without encoding them.

pub mod job;
mod link;
#[cfg(any(test, feature = "testing"))]
pub mod mock_worker;
pub mod owner;
#[cfg(target_arch = "wasm32")]
mod page_link;
pub mod script;
#[cfg(test)]
mod tests;
mod threading;
mod worker_state;

pub use link::WorkKind;
pub use threading::Threading;
pub use worker_state::WorkerState;
