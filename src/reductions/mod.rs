//! Hardness reductions, and their test: build the instance, solve it and its source separately,
//! and compare.

mod command;
mod counterexample;
mod crosscheck;
mod formula;
mod graph;
mod graph_file;
mod klondike_two_suits;
mod one_suit;
mod scorpion_four_suits;
mod shrink;
#[cfg(test)]
mod tests;
mod three_cnf;
mod tsplib;
mod uno_hampath;

use itertools::Itertools;
use serde_json::Value;

pub(crate) use command::UserProgram;
pub(crate) use counterexample::Counterexample;
pub(crate) use crosscheck::{Answer, Comparison, Outcome, crosscheck};
pub(crate) use formula::SourceFormula;
pub(crate) use graph::Graph;
pub(crate) use shrink::Shrinking;

use crate::budget::Budget;
use crate::games::Settings;
use crate::input::{Note, quoted};
use crate::random::Random;
use crate::{Error, Instance, Options};

/// The reductions that come with solsat.
const REDUCTIONS: &[(&str, AnyReduction)] = &[
    ("scorpion-4suit", AnyReduction::FromFormula(&scorpion_four_suits::FourSuits)),
    ("scorpion-1suit", AnyReduction::FromFormula(&one_suit::ScorpionOneSuit)),
    ("klondike-2suit", AnyReduction::FromFormula(&klondike_two_suits::TwoSuits)),
    ("uno-hampath", AnyReduction::FromGraph(&uno_hampath::UnoHampath)),
];

#[derive(Clone, Copy)]
pub(crate) enum AnyReduction<'a> {
    FromFormula(&'a dyn Reduction<SourceFormula>),
    FromGraph(&'a dyn Reduction<Graph>),
}

impl AnyReduction<'static> {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        REDUCTIONS.iter().map(|&(name, _)| name)
    }

    pub(crate) fn find(name: &str) -> Result<Self, String> {
        let found = REDUCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|&(_, reduction)| reduction)
            .ok_or_else(|| format!("unknown reduction {}; solsat has {}", quoted(name), Self::names().join(", ")))
    }

    /// The instance for a random source of this size, whose answer is yes if `seed` is even.
    pub(crate) fn random_instance(self, size: usize, seed: u64, limits: &Options) -> Result<Instance, Error> {
        // The source of a seed does not depend on the user's solver.
        let options = &Options { running: Some(limits.budget()), ..Options::default() };
        let budget = &options.budget();
        Ok(match self {
            Self::FromFormula(reduction) => reduction.build(&source_of_seed(size, seed, options)?, budget)?.instance,
            Self::FromGraph(reduction) => reduction.build(&source_of_seed(size, seed, options)?, budget)?.instance,
        })
    }
}

fn source_of_seed<S: Source>(size: usize, seed: u64, options: &Options) -> Result<S, Error> {
    S::random(size, seed.is_multiple_of(2), &mut Random::new(seed), options).map_err(|error| match error {
        Error::Stopped(stop) => Error::Usage(format!(
            "the source of seed {seed} was not drawn in time ({stop}); raise --timeout, or lower --vars"
        )),
        other => other,
    })
}

/// An instance of the problem that a reduction starts from.
pub(crate) trait Source: Clone + PartialEq + Send + Sync {
    /// What shows that the answer is yes.
    type Witness: Send;
    /// The witness's key in JSON.
    const WITNESS: &'static str;
    /// The extension of a file that holds a source.
    const EXTENSION: &'static str;

    /// The source, and notes on what was passed over or assumed.
    fn parse(text: &str) -> Result<(Self, Vec<Note>), Error>;

    fn to_text(&self) -> String;

    /// Its size, in words.
    fn describe(&self) -> String;

    /// Answers the question directly, without any game.
    fn decide(&self, options: &Options) -> Result<Answer<Self::Witness>, Error>;

    fn check(&self, witness: &Self::Witness) -> Result<(), String>;

    fn witness_json(witness: &Self::Witness) -> Value;

    /// A source of this size near the border between yes and no, on the side asked for if it can.
    /// A draw that is cut short would give another source for the same seed, so it fails.
    fn random(size: usize, wanted: bool, random: &mut Random, options: &Options) -> Result<Self, Error>;

    /// The number of parts, such as clauses, that can be left out.
    fn parts(&self) -> usize;

    fn without_parts(&self, parts: std::ops::Range<usize>) -> Self;

    /// Sources that are simpler in other ways. Repeating this must end.
    fn simplifications(&self) -> impl Iterator<Item = Self>;
}

pub(crate) trait Reduction<S: Source>: Sync {
    fn build(&self, source: &S, budget: &Budget) -> Result<Built<S::Witness>, Error>;
}

/// A reduction whose instances are played under other rules, to see whether it survives them.
pub(crate) struct UnderRules<'a, S>(pub(crate) &'a dyn Reduction<S>, pub(crate) Settings);

impl<S: Source> Reduction<S> for UnderRules<'_, S> {
    fn build(&self, source: &S, budget: &Budget) -> Result<Built<S::Witness>, Error> {
        let built = self.0.build(source, budget)?;
        // The maps prove the reduction under its own rules only.
        let maps = built.maps.filter(|_| self.1.0.is_empty());
        Ok(Built { instance: built.instance.under(&self.1).map_err(Error::Usage)?, maps })
    }
}

/// The instance that a reduction makes of a source.
pub(crate) struct Built<W> {
    pub(crate) instance: Instance,
    /// The two halves of the reduction's proof. A user's program gives none.
    pub(crate) maps: Option<Box<dyn Maps<W>>>,
}

pub(crate) trait Maps<W> {
    /// The winning game that a witness of the source gives.
    fn win(&self, witness: &W) -> Vec<String>;

    /// The witness that a winning game gives.
    fn witness(&self, moves: &[String]) -> W;
}
