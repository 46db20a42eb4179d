//! What can be said of a position in a game under way.

mod estimate;
mod hint;

pub use estimate::Alike;
pub use hint::{Advice, Blame, Estimate, Hint, advise};
