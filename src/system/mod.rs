//! What touches the operating system: child processes, temporary files, threads and signals,
//! and memory.

mod abandon;
mod cleanup;
mod files;
pub(crate) mod memory;
mod parallel;
mod process;

pub(crate) use abandon::run_abandonable;
pub(crate) use cleanup::clean_up_on_signals;
pub(crate) use files::{
    DraftFolder, ScratchFolder, Within, create_folder_atomically, is_taken, replaced_file, write_atomically,
};
pub(crate) use parallel::map_in_order;
pub(crate) use process::{Output, Program, RunError, hide_from_this_process};
