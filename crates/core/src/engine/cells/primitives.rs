//! All that the threads of a shared forest use to meet. `loom_model.rs` replaces this module with loom's types.

pub(super) use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicUsize};
pub(super) use std::thread::yield_now;

pub(super) use super::raw_items::RawItems;
pub(super) use crate::engine::memory::prefetch;
