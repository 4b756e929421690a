//! What the answers share: cells as lists, the objects among them, and the limits of the work.

pub(crate) mod budget;
pub(crate) mod cell_list;
pub(crate) mod clusters;
pub(crate) mod cycle;
pub(crate) mod error;
pub(crate) mod finder;
pub(crate) mod identity;
pub(crate) mod input;
pub(crate) mod limits;
pub(crate) mod list_stepper;
pub(crate) mod names;
pub(crate) mod periodic_shape;
pub(crate) mod phases;
pub(crate) mod runner;
pub(crate) mod seams;
pub(crate) mod symmetry;
pub(crate) mod tracer;
pub(crate) mod union_find;
