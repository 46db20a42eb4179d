//! One search for every building game, over packed positions. `encodings/patience-search.md` describes it.

mod actions;
mod best_first;
mod blanks;
mod board;
mod deadlock;
mod dominance;
mod guide;
mod heuristics;
mod known_win;
mod on_demand;
mod piles;
mod plan;
mod quick;
mod restarts;
mod shorten;
mod space;
mod stuck;
mod table;
mod to_moves;
mod unpacked;
mod weights;

pub(super) use best_first::{MOST_BYTES, Search};
pub(super) use guide::Guide;
pub(super) use plan::Plan;
pub(super) use restarts::Searches;
pub(super) use shorten::shorten;
#[cfg(test)]
pub(super) use space::Greed;
pub(super) use space::SearchSpace;
pub(super) use stuck::undone_pairs;
pub(super) use unpacked::{follow_plan, unpacked_win};
