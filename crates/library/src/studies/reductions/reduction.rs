//! What a reduction is, and what it starts from.

use std::ops::Range;

use base::input::{Error, Note};
use base::{Budget, Random};
use engine::{Flags, Options};
use serde_json::Value;

use crate::Instance;

/// The answer to a source's own question.
#[derive(Clone, Debug)]
pub enum SourceAnswer<W> {
    /// Yes, as this witness shows.
    Yes(W),
    /// No.
    No,
    /// It was not decided.
    Unknown,
}

impl<W> SourceAnswer<W> {
    /// `satisfiable`, `unsatisfiable` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Yes(_) => "satisfiable",
            Self::No => "unsatisfiable",
            Self::Unknown => "unknown",
        }
    }
}

/// An instance of the problem that a reduction starts from: a [formula](super::SourceFormula), a
/// [graph](super::Graph), or a [text](super::TextSource) for any other problem. Other crates cannot implement it.
pub trait Source: Clone + PartialEq + Send + Sync {
    /// What shows that the answer is yes.
    type Witness: Send;
    /// The witness's key in JSON.
    const WITNESS: &'static str;
    /// The extension of a file that holds a source.
    const EXTENSION: &'static str;

    /// The source, and notes on what was passed over or assumed.
    ///
    /// # Errors
    /// Says what is wrong with the text, and where.
    fn parse(text: &str) -> Result<(Self, Vec<Note>), Error>;

    /// The source as DIMACS, or a text as it is.
    fn to_text(&self) -> String;

    /// Its size, in words.
    fn describe(&self) -> String;

    /// Answers the question directly, without any game.
    ///
    /// # Errors
    /// If its formula is too large, or the solver fails.
    fn decide(&self, options: &Options) -> Result<SourceAnswer<Self::Witness>, Error>;

    /// Verifies a witness.
    ///
    /// # Errors
    /// Says what is wrong with it.
    fn check(&self, witness: &Self::Witness) -> Result<(), String>;

    #[doc(hidden)]
    fn witness_json(witness: &Self::Witness) -> Value;

    /// The source as a user's reduction gets it, and the witness as numbers that fit that.
    #[doc(hidden)]
    fn with_solution(&self, witness: &Self::Witness) -> (Self, Vec<i64>);

    /// A source of this size near the border between yes and no, on the side asked for if it can.
    /// A draw that is cut short would give another source for the same seed, so it fails.
    #[doc(hidden)]
    fn random(size: usize, wanted: bool, random: &mut Random, options: &Options) -> Result<Self, Error>;

    /// The number of parts, such as clauses, that can be left out.
    #[doc(hidden)]
    fn parts(&self) -> usize;

    #[doc(hidden)]
    fn without_parts(&self, parts: Range<usize>) -> Self;

    /// Sources that are simpler in other ways. Repeating this must end.
    #[doc(hidden)]
    fn simplifications(&self) -> impl Iterator<Item = Self>;
}

/// A way to turn a source into an instance that can be won exactly when the source's answer is yes. Any
/// function from a source to an instance is one.
pub trait Reduction<S: Source>: Sync {
    /// The instance for `source`.
    ///
    /// # Errors
    /// If the source is too large, or the budget is spent.
    fn build(&self, source: &S, budget: &Budget) -> Result<Built<S::Witness>, Error>;

    /// The moves with which the reduction's proof wins, given a witness of `source`; if it has such a strategy. They
    /// are listed as for [`Instance::verify`], and are replayed in place of solving the instance.
    ///
    /// # Errors
    /// If they cannot be had.
    fn strategy(&self, _source: &S, _witness: &S::Witness, _budget: &Budget) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

impl<S: Source, F: Fn(&S) -> Result<Instance, Error> + Sync> Reduction<S> for F {
    fn build(&self, source: &S, _: &Budget) -> Result<Built<S::Witness>, Error> {
        Ok(Built { instance: self(source)?, maps: None })
    }
}

/// A reduction whose instances are played under other rules, to see whether it survives them.
pub struct UnderRules<'a, S>(pub &'a dyn Reduction<S>, pub Flags);

impl<S: Source> Reduction<S> for UnderRules<'_, S> {
    fn build(&self, source: &S, budget: &Budget) -> Result<Built<S::Witness>, Error> {
        let built = self.0.build(source, budget)?;
        // The maps prove the reduction under its own rules only.
        let maps = built.maps.filter(|_| self.1 == Flags::new());
        Ok(Built { instance: built.instance.under(&self.1)?, maps })
    }

    fn strategy(&self, source: &S, witness: &S::Witness, budget: &Budget) -> Result<Option<String>, Error> {
        self.0.strategy(source, witness, budget)
    }
}

/// A reduction with the strategy of its proof.
pub struct WithStrategy<'a, S>(pub &'a dyn Reduction<S>, pub &'a dyn Strategy<S>);

impl<S: Source> Reduction<S> for WithStrategy<'_, S> {
    fn build(&self, source: &S, budget: &Budget) -> Result<Built<S::Witness>, Error> {
        self.0.build(source, budget)
    }

    fn strategy(&self, source: &S, witness: &S::Witness, budget: &Budget) -> Result<Option<String>, Error> {
        let (source, solution) = source.with_solution(witness);
        self.1.moves(&source, &solution, budget).map(Some)
    }
}

/// The half of a proof that turns a source's solution into a win. Any function from those two to moves is one.
pub trait Strategy<S>: Sync {
    /// The winning moves, one on each line. A formula comes with three literals in each clause, and its `solution` has
    /// a true literal for each variable. That of a graph has the vertices of a path, and that of a text is empty.
    ///
    /// # Errors
    /// If it fails, or the budget is spent.
    fn moves(&self, source: &S, solution: &[i64], budget: &Budget) -> Result<String, Error>;
}

impl<S, F: Fn(&S, &[i64]) -> Result<String, Error> + Sync> Strategy<S> for F {
    fn moves(&self, source: &S, solution: &[i64], _: &Budget) -> Result<String, Error> {
        self(source, solution)
    }
}

/// The instance that a reduction makes of a source.
pub struct Built<W> {
    /// The instance.
    pub instance: Instance,
    /// The two halves of the reduction's proof. Without them, only the answers are compared.
    pub maps: Option<Box<dyn Maps<W>>>,
}

/// Carries solutions across a reduction, in both directions.
pub trait Maps<W> {
    /// The winning game that a witness of the source gives.
    fn win(&self, witness: &W) -> Vec<String>;

    /// The witness that a winning game gives.
    fn witness(&self, moves: &[String]) -> W;
}
