//! What knows nothing of games or formulas: deadlines, randomness, files, processes, threads and words.

mod abandon;
mod bits;
mod budget;
mod cancel;
mod cleanup;
mod escape;
mod files;
mod memory;
mod parallel;
mod process;
mod random;
mod rotation;
mod table;
mod wording;

pub(crate) use abandon::run_abandonable;
pub(crate) use bits::{members, set_of};
#[cfg(test)]
pub(crate) use budget::counted_clock;
pub use budget::{Budget, Stop};
pub use cancel::Cancel;
pub use cleanup::clean_up_on_signals;
pub(crate) use escape::{EXCERPT, inert, one_line, printable, quoted};
pub(crate) use files::{DraftFolder, ScratchFolder, Within, create_folder_atomically};
pub use files::{is_taken, replaced_file, write_atomically};
pub use memory::release_memory_with;
pub(crate) use parallel::map_in_order;
pub(crate) use process::{Output, Program, RunError};
pub use random::Random;
pub(crate) use random::shuffle_by;
pub(crate) use rotation::Network;
pub(crate) use table::{Face, PITCH, Pile, Table};
pub(crate) use wording::{count, list};
