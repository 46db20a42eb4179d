//! Hardness reductions, and their test: build the instance, solve it and its source separately,
//! and compare.

mod catalogue;
mod command;
mod counterexample;
mod crosscheck;
mod formula;
mod graph;
mod graph_file;
mod hamiltonian;
mod klondike_three_suits;
mod klondike_two_suits;
mod labels;
mod literals;
mod one_suit;
mod reduction;
mod sample;
mod scorpion_four_suits;
mod shrink;
#[cfg(test)]
mod tests;
mod text;
mod three_cnf;
mod tsplib;
mod uno_hampath;

pub use catalogue::AnyReduction;
pub use command::{UserDecider, UserGenerator, UserProgram, UserStrategy};
pub use counterexample::Counterexample;
pub use crosscheck::{Agreement, Check, Comparison, crosscheck};
pub use formula::SourceFormula;
pub use graph::Graph;
pub use labels::labelled;
pub use reduction::{Built, Maps, Reduction, Source, SourceAnswer, Strategy, UnderRules, WithStrategy};
pub use sample::{Sample, SampleTally};
pub use shrink::Shrinking;
pub use text::{Decider, TextSource};
