//! Lifescope's errors as Python's exceptions.

use lifescope_core::count::grouped;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::work::memory_limit;

pyo3::create_exception!(
    lifescope,
    LimitError,
    PyRuntimeError,
    "The work would pass the limit of memory, space or time."
);

pub fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn past_limit(cause: impl ToString) -> PyErr {
    LimitError::new_err(cause.to_string())
}

/// Gives the bytes that so many items take, if the memory limit allows them.
pub fn check_room(items: u128, bytes_each: u128, what: &str) -> PyResult<usize> {
    let fitting = items.checked_mul(bytes_each).filter(|&bytes| bytes <= memory_limit() as u128);
    fitting.map(|bytes| bytes as usize).ok_or_else(|| {
        let limit = grouped(memory_limit() >> 20);
        past_limit(format!("{} {what} would pass the memory limit of {limit} MB; see set_memory_limit", grouped(items)))
    })
}
