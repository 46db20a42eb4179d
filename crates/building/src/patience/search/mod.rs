//! One search for every building game, over packed positions. `encodings/patience-search.md` describes it.

mod actions;
mod best_first;
mod board;
mod deadlock;
mod dominance;
mod guide;
mod heuristics;
mod known_win;
mod piles;
mod schedule;
mod scribe;
mod setup;
mod shorten;
mod stuck;
mod table;
mod weights;

pub(super) use best_first::{MOST_BYTES, Search, Searched};
pub use dominance::Dominance;
pub(super) use guide::Guide;
pub(super) use schedule::Searches;
pub(super) use setup::{MOST_PILES, Setup};
pub(super) use shorten::shorten;
pub(super) use stuck::undone_pairs;
