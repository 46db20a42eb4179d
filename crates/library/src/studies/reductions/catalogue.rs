//! The reductions that come with solsat, by name.

use base::input::Error;
use base::{Random, quoted};
use engine::Options;
use itertools::Itertools;

use super::{
    Graph, Reduction, Source, SourceFormula, klondike_three_suits, klondike_two_suits, one_suit, scorpion_four_suits,
    uno_hampath,
};
use crate::Instance;

const REDUCTIONS: &[(&str, AnyReduction)] = &[
    ("scorpion-4suit", AnyReduction::FromFormula(&scorpion_four_suits::FourSuits)),
    ("scorpion-1suit", AnyReduction::FromFormula(&one_suit::ScorpionOneSuit)),
    ("klondike-2suit", AnyReduction::FromFormula(&klondike_two_suits::TwoSuits)),
    ("klondike-3suit", AnyReduction::FromFormula(&klondike_three_suits::ThreeSuits)),
    ("uno-hampath", AnyReduction::FromGraph(&uno_hampath::UnoHampath)),
];

/// A reduction from either kind of source.
#[derive(Clone, Copy)]
pub enum AnyReduction<'a> {
    /// From satisfiability.
    FromFormula(&'a dyn Reduction<SourceFormula>),
    /// From Hamiltonian path.
    FromGraph(&'a dyn Reduction<Graph>),
}

impl AnyReduction<'static> {
    /// The names of the reductions that come with solsat.
    pub fn names() -> impl Iterator<Item = &'static str> {
        REDUCTIONS.iter().map(|&(name, _)| name)
    }

    /// The reduction with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(name: &str) -> Result<Self, Error> {
        let found = REDUCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, reduction)| reduction).ok_or_else(|| {
            Error::Usage(format!("unknown reduction {}; solsat has {}", quoted(name), Self::names().join(", ")))
        })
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
