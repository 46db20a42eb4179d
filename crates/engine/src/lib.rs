//! What a game implements, and all that is done with any game. Only the searches are generic. The rest takes a
//! game behind `dyn`, and so is compiled once.
//!
//! ```text
//! game -> schedule of attempts -> formula -> solver -> model -> moves -> replay -> verdict
//! ```

// Each module uses only those before it.
mod table;

mod claim;

pub mod cards;

mod game;

mod search;

mod erased;

mod driver;

mod certificate;

mod moves;

mod hints;

mod problem;

mod registry;

pub use certificate::*;
pub use claim::{Claim, Undone};
pub use driver::*;
pub use erased::*;
pub use game::*;
pub use hints::*;
pub use moves::*;
pub use problem::*;
pub use registry::*;
pub use search::*;
pub use table::{Face, PITCH, Pile, Table};
