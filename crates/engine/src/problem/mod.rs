//! An instance of any game, and all that can be asked of it.

mod count;
mod encoded;
mod hint;
mod instance;
mod position;
mod race;
mod report;
mod solution;
mod solve;

pub use count::Wins;
pub use encoded::Encoded;
pub use hint::Unseen;
pub use instance::Problem;
pub use position::Position;
pub use report::Report;
pub use solution::Solution;
