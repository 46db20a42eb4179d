//! The `solsat` program, as its users run it.

mod bad_input;
mod batch;
mod budgets;
#[cfg(feature = "cadical")]
mod certificates;
mod closed_sets;
mod commands;
mod costs;
mod crosscheck;
mod deals;
mod dimacs;
mod documentation;
#[cfg(unix)]
mod everyday_boards;
mod external_solvers;
mod family;
mod figures;
mod flags;
mod hard_instances;
mod hint;
mod house_rules;
mod input_forms;
mod klondike;
#[cfg(target_os = "linux")]
mod limits;
mod misreads;
mod mutated_rules;
mod nothing_built;
mod one_bad_case;
#[cfg(unix)]
mod own_problems;
mod patience_boards;
mod patience_moves;
mod peg;
mod play;
mod players;
mod presentation;
mod presets;
mod right_answers;
mod rule_files;
mod stored_formats;
mod support;
mod survey;
mod sweeps;
mod typed_boards;
mod uno_and_stacking;
mod unseen_cards;
mod usual_games;
