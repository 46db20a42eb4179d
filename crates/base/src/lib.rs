//! What knows nothing of games or formulas: deadlines, randomness, files, processes, threads and words.

mod abandon;
mod bits;
mod budget;
mod cancel;
mod cleanup;
mod escape;
mod files;
pub mod input;
mod memory;
mod parallel;
mod process;
mod random;
mod wording;

pub use abandon::run_abandonable;
pub use bits::{members, saturated, set_of};
pub use budget::counted_clock;
pub use budget::{Budget, Stop};
pub use cancel::Cancel;
pub use cleanup::clean_up_on_signals;
pub use escape::{EXCERPT, inert, one_line, printable, quoted};
pub use files::{DraftFolder, ScratchFolder, Within, create_folder_atomically};
pub use files::{is_taken, replaced_file, write_atomically};
pub use memory::{measure_memory_with, release_memory_with};
pub use parallel::map_in_order;
pub use process::{Output, Program, RunError};
pub use random::Random;
pub use random::shuffle_by;
pub use wording::{count, list};
