//! The searches that serve more than one game.

mod beam;
mod closure;
mod count;
mod end;
mod exhaustive;
mod searchable;
mod shorten;

pub use beam::{FOR_A_LINE, FOR_THE_BEST, Packed, beam, furthest_by_beam, undone_by_beam};
pub use closure::Closure;
pub use count::{Paths, count_by_rules, count_paths};
pub use end::SearchEnd;
pub use exhaustive::{TooManyPositions, any_win, any_win_until, cheapest_win, furthest_by_rules};
pub use searchable::Searchable;
pub use shorten::{shorten_by_rules, work_for};
