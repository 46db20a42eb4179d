//! Work on many instances: batches, surveys, families of formulas, and tests of reductions.

pub(crate) mod batch;
pub(crate) mod family;
pub(crate) mod reductions;
pub(crate) mod survey;
