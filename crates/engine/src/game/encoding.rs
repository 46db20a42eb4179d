//! One formula for one instance, and the recipe from which it can be built again.

use std::fmt;

use base::input::Error;
use base::{Budget, Stop, quoted};
use sat::{Formula, Lit, Model};

use crate::Guarantee;

const BEST: &str = "best";

/// One version of one encoding. A change to its clauses takes a new version, beside the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodingId<'a> {
    /// The name that [`Options::encoding`](crate::Options::encoding) takes.
    pub name: &'a str,
    /// It counts from 1.
    pub version: u32,
}

impl fmt::Display for EncodingId<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

/// Everything besides the instance that fixes a formula's bytes. It is stored in the formula's header,
/// so a recipe that was ever released must go on building the same formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The encoding's name.
    pub encoding: String,
    /// The encoding's version.
    pub version: u32,
    /// How many steps the formula looks ahead, if it has steps.
    pub horizon: Option<usize>,
    /// The formula has only wins that cost at most this.
    pub max_cost: Option<u64>,
    /// The encoding's own parameters.
    pub parameters: Vec<(String, u64)>,
}

impl Recipe {
    /// A recipe with no horizon, no limit on the cost and no parameters.
    pub fn new(EncodingId { name, version }: EncodingId) -> Self {
        Self { encoding: name.into(), version, horizon: None, max_cost: None, parameters: Vec::new() }
    }

    /// The encoding and its version.
    pub fn id(&self) -> EncodingId<'_> {
        EncodingId { name: &self.encoding, version: self.version }
    }

    /// Adds a parameter, whose name must be one word.
    #[must_use]
    pub fn with(mut self, name: &str, value: u64) -> Self {
        self.parameters.push((name.into(), value));
        self
    }

    /// A parameter's value.
    pub fn parameter(&self, name: &str) -> Option<u64> {
        self.parameters.iter().find(|(given, _)| given == name).map(|&(_, value)| value)
    }

    /// The same formula without its goal, in which each card that is left has a cost.
    #[doc(hidden)]
    #[must_use]
    pub fn for_the_best(self) -> Self {
        self.with(BEST, 1)
    }

    #[doc(hidden)]
    pub fn is_for_the_best(&self) -> bool {
        self.parameter(BEST).is_some()
    }

    /// Fails unless this is for `encoding`, which takes no horizon.
    pub fn only(&self, encoding: EncodingId) -> Result<(), Error> {
        match self.horizon {
            _ if self.id() != encoding => Err(self.unsupported()),
            Some(_) => {
                Err(Error::Usage(format!("this game's encoding `{encoding}` takes no horizon; leave out --horizon")))
            }
            None => Ok(()),
        }
    }

    /// The error for a recipe that this release cannot build.
    pub fn unsupported(&self) -> Error {
        Error::Usage(format!(
            "this solsat does not know version {} of the encoding {}; was it written by a later one?",
            self.version,
            quoted(&self.encoding)
        ))
    }
}

/// The witness for clauses that every win satisfies, in numbers that the encoding gives meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lemma(pub Vec<usize>);

/// What an encoding makes of a model.
#[derive(Debug)]
pub enum Decoded<M> {
    /// These should win. The driver replays them to make sure.
    Moves(Vec<M>),
    /// The model is no win, and these lemmas exclude it. With none, the encoding gives up.
    Refine(Vec<Lemma>),
}

/// One formula for one instance, whose moves are of type `M`.
pub trait Encoding<M> {
    /// What the formula's answers mean. A loss is only as true as this claim.
    fn guarantee(&self) -> Guarantee;

    /// About how many clauses [`Encoding::build`] would add, found without adding any. It should not
    /// be too low, since it keeps formulas past the user's limit from being built.
    fn estimated_clauses(&self) -> u64;

    /// Adds the clauses. It is called once, on an empty formula.
    ///
    /// # Errors
    /// If the budget is spent. A long loop should ask it.
    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop>;

    /// Reads a model that satisfies every clause.
    ///
    /// # Errors
    /// If the budget is spent.
    fn decode(&mut self, model: &Model, budget: &Budget) -> Result<Decoded<M>, Stop>;

    /// Whether a model may be no win until lemmas have been added. If the formula is `wins-only`, that
    /// guarantee then holds only for the formula with all of its lemmas.
    fn needs_lemmas(&self) -> bool {
        self.guarantee() == Guarantee::LossesOnly
    }

    /// Whether variables that no clause mentions are dropped, and the rest numbered anew. That changes the
    /// formula's bytes, and rules out lemmas. [`Encoding::decode`] still gets the encoding's own numbers.
    fn drops_unused_variables(&self) -> bool {
        false
    }

    /// Checks a lemma against the instance, and adds its clauses.
    ///
    /// # Errors
    /// If the lemma is false. Lemmas also come from files, so the check must not trust them.
    fn add_lemma(&mut self, _lemma: &Lemma, _formula: &mut Formula) -> Result<(), String> {
        Err("this encoding has no lemmas".into())
    }

    /// Weights that add up, over the true literals, to the cost of a model's win. They are the soft
    /// clauses of the MaxSAT form, if there is one.
    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        None
    }

    /// Like [`Encoding::costs`], for an encoding that has to add clauses to the built formula first.
    fn add_costs(&mut self, _formula: &mut Formula) -> Option<Vec<(u64, Lit)>> {
        self.costs()
    }

    /// The variables that choose the moves, if their values in the models are one to one with the wins.
    fn projection(&self) -> Option<Vec<Lit>> {
        None
    }

    /// A number of moves such that every win of no more has a model, if the formula is `wins-only`.
    fn has_wins_up_to(&self) -> Option<usize> {
        None
    }

    /// What a reader of the formula should know, such as what a `wins-only` formula leaves out.
    fn note(&self) -> Option<String> {
        None
    }
}

/// Costs of one for each of `lits`.
pub fn unit_costs(lits: impl IntoIterator<Item = Lit>) -> Option<Vec<(u64, Lit)>> {
    Some(lits.into_iter().map(|lit| (1, lit)).collect())
}

/// An encoding whose moves are made into those of another type.
pub struct Translated<'a, M, N>(pub Box<dyn Encoding<M> + 'a>, pub fn(M) -> N);

impl<M, N> Encoding<N> for Translated<'_, M, N> {
    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }

    fn estimated_clauses(&self) -> u64 {
        self.0.estimated_clauses()
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        self.0.build(formula, budget)
    }

    fn needs_lemmas(&self) -> bool {
        self.0.needs_lemmas()
    }

    fn drops_unused_variables(&self) -> bool {
        self.0.drops_unused_variables()
    }

    fn add_lemma(&mut self, lemma: &Lemma, formula: &mut Formula) -> Result<(), String> {
        self.0.add_lemma(lemma, formula)
    }

    fn add_costs(&mut self, formula: &mut Formula) -> Option<Vec<(u64, Lit)>> {
        self.0.add_costs(formula)
    }

    fn projection(&self) -> Option<Vec<Lit>> {
        self.0.projection()
    }

    fn has_wins_up_to(&self) -> Option<usize> {
        self.0.has_wins_up_to()
    }

    fn note(&self) -> Option<String> {
        self.0.note()
    }

    fn decode(&mut self, model: &Model, budget: &Budget) -> Result<Decoded<N>, Stop> {
        Ok(match self.0.decode(model, budget)? {
            Decoded::Moves(moves) => Decoded::Moves(moves.into_iter().map(self.1).collect()),
            Decoded::Refine(lemmas) => Decoded::Refine(lemmas),
        })
    }
}
