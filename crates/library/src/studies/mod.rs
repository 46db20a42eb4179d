//! Work on many instances: batches, deals in bulk, surveys, families of formulas, and tests of reductions.

pub(crate) mod batch;
mod crowd;
pub(crate) mod deals;
pub(crate) mod family;
pub(crate) mod reductions;
pub(crate) mod survey;
