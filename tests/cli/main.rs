//! The `solsat` program, as its users run it.

mod bad_input;
mod batch;
mod budgets;
#[cfg(feature = "cadical")]
mod certificates;
mod commands;
mod crosscheck;
mod dimacs;
mod documentation;
#[cfg(unix)]
mod external_solvers;
mod family;
mod flags;
mod hint;
mod input_forms;
mod klondike;
#[cfg(target_os = "linux")]
mod limits;
mod misreads;
mod mutated_rules;
mod peg;
mod presentation;
mod stored_formats;
mod support;
mod survey;
mod uno_and_stacking;
