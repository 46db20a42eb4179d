//! Lists of moves, as people and other programs write them.

mod read;
mod solver_log;

pub use read::{MoveList, in_dialect, play_written, read_moves, split_arrow, split_chain, split_sides};
