//! The `steps` encoding: one move a step, for every rule. `encodings/patience-steps.md` describes it.

mod encoding;
mod spots;
mod state;
mod step;

pub(super) use encoding::Steps;
