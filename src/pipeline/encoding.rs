//! What a game and its encodings provide to the driver.

use serde_json::Value;

use super::Guarantee;
use crate::Error;
use crate::budget::{Budget, Stop};
use crate::cnf::{Formula, Lit, MAX_VARIABLES, Model};
use crate::game::Game;
use crate::solver::Tuning;

/// What the user, or the search for a cheapest win, asks of a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request<'a> {
    /// One of [`Compile::ENCODINGS`].
    pub(crate) encoding: Option<EncodingId<'static>>,
    pub(crate) horizon: Option<usize>,
    pub(crate) presolve: bool,
    /// Some of [`Compile::SWITCHES`].
    pub(crate) switches: &'a [String],
    /// A loss counts only if it comes with evidence or from a formula.
    pub(crate) needs_evidence: bool,
    /// The reason for a loss will not be shown, so the quickest method is best.
    pub(crate) verdict_only: bool,
    /// How many attempts at a cheaper win have been undecided. A ladder may try harder each time.
    pub(crate) setbacks: u32,
    /// Only wins that cost at most this count, and guarantees are about those wins.
    pub(crate) max_cost: Option<u64>,
}

/// One version of one encoding. A change to its clauses takes a new version, beside the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EncodingId<'a> {
    pub(crate) name: &'a str,
    pub(crate) version: u32,
}

impl std::fmt::Display for EncodingId<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

/// Everything besides the instance that fixes a formula's bytes. It is stored in the CNF header,
/// so a recipe that was ever released must go on building the same formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) encoding: String,
    pub(crate) version: u32,
    pub(crate) horizon: Option<usize>,
    pub(crate) max_cost: Option<u64>,
    /// The encoding's own parameters.
    pub(crate) parameters: Vec<(String, u64)>,
}

impl Recipe {
    pub(crate) fn new(EncodingId { name, version }: EncodingId) -> Self {
        Self { encoding: name.into(), version, horizon: None, max_cost: None, parameters: Vec::new() }
    }

    pub(crate) fn id(&self) -> EncodingId<'_> {
        EncodingId { name: &self.encoding, version: self.version }
    }

    pub(crate) fn with(mut self, name: &str, value: u64) -> Self {
        self.parameters.push((name.into(), value));
        self
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<u64> {
        self.parameters.iter().find(|(given, _)| given == name).map(|&(_, value)| value)
    }

    /// The error for a recipe that this release cannot build.
    pub(crate) fn unsupported(&self) -> Error {
        let encoding = crate::input::quoted(&self.encoding);
        Error::Usage(format!(
            "this solsat does not know version {} of the encoding {encoding}; was it written by a later one?",
            self.version
        ))
    }
}

/// The witness for clauses that every win satisfies, in numbers that the encoding gives meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lemma(pub(crate) Vec<usize>);

/// What an encoding makes of a model.
pub(crate) enum Decoded<M> {
    /// These should win. The driver replays them to make sure.
    Moves(Vec<M>),
    /// The model is no win, and these lemmas exclude it. With none, the encoding gives up.
    Refine(Vec<Lemma>),
}

/// One formula for one instance.
pub(crate) trait Encoding<M> {
    fn guarantee(&self) -> Guarantee;

    /// About how many clauses [`Encoding::build`] would add, found without adding any.
    fn estimated_clauses(&self) -> u64;

    /// Adds the clauses. It is called once, on an empty formula.
    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop>;

    /// Reads a model that satisfies every clause.
    fn decode(&mut self, model: &Model, budget: &Budget) -> Result<Decoded<M>, Stop>;

    /// Checks a lemma against the instance and adds its clauses. Lemmas also come from files,
    /// so the check must not trust them.
    fn add_lemma(&mut self, _lemma: &Lemma, _formula: &mut Formula) -> Result<(), String> {
        Err("this encoding has no lemmas".into())
    }

    /// Weights that add up, over the true literals, to the cost of a model's win. They are the
    /// soft clauses of the MaxSAT form, if there is one.
    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        None
    }

    /// What a reader of the CNF file should know, such as what a `wins-only` formula leaves out.
    fn note(&self) -> Option<String> {
        None
    }
}

/// Why a verdict holds.
pub(crate) struct Grounds {
    pub(crate) explanation: String,
    /// What [`Compile::check_evidence`] can verify without searching, if there is such a thing.
    pub(crate) evidence: Option<Value>,
}

/// What an attempt without a solver found.
pub(crate) enum Finding<M> {
    /// These moves should win. The driver replays them to make sure.
    Moves(Vec<M>),
    Refuted(Grounds),
    /// A complete search found no win. Checking its evidence would only repeat it.
    Exhausted(Grounds),
    Nothing,
}

type Run<'a, M> = Box<dyn FnOnce(&Budget) -> Finding<M> + 'a>;

/// One rung of a game's ladder.
pub(crate) enum Attempt<'a, M> {
    Direct { name: &'static str, run: Run<'a, M> },
    Formula { recipe: Recipe, tuning: Tuning },
}

impl<'a, M> Attempt<'a, M> {
    pub(crate) fn direct(name: &'static str, run: impl FnOnce(&Budget) -> Finding<M> + 'a) -> Self {
        Self::Direct { name, run: Box::new(run) }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Direct { name, .. } => name,
            Self::Formula { recipe, .. } => &recipe.encoding,
        }
    }
}

/// A game's attempts, cheapest first. They are made one at a time, as needed.
pub(crate) type Ladder<'a, M> = Box<dyn Iterator<Item = Attempt<'a, M>> + 'a>;

/// A game that can be compiled to CNF.
pub(crate) trait Compile: Game {
    /// The latest version of each encoding that `--encoding` accepts.
    const ENCODINGS: &'static [EncodingId<'static>];

    /// The switches that its encodings have.
    const SWITCHES: &'static [&'static str] = &[];

    /// Whether the cost is the whole question, so that a cheapest win is always sought.
    const ALWAYS_OPTIMAL: bool = false;

    /// The attempts that `solve` makes.
    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Self::Move>, Error>;

    /// The formula that `encode` writes.
    fn recipe(&self, request: Request) -> Result<Recipe, Error>;

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Self::Move> + 'a>, Error>;

    /// Verifies that `evidence` rules out every win, or every win within `max_cost`. Evidence also
    /// comes from files, so the check must not trust it. It fails if the budget is spent.
    fn check_evidence(&self, _evidence: &Value, _max_cost: Option<u64>, _budget: &Budget) -> Result<(), String> {
        Err("this game has no such evidence".into())
    }

    /// Against an opponent, one game that replays is not enough: this is why the win can be forced.
    fn strategy(&self, _budget: &Budget) -> Result<Option<Grounds>, Stop> {
        Ok(None)
    }

    /// Verifies the evidence of a [`Compile::strategy`], or that none is needed.
    fn check_strategy(&self, evidence: Option<&Value>) -> Result<(), String> {
        evidence.map_or(Ok(()), |_| Err("this game has no opponent".into()))
    }

    /// The least cost of a win, if it can be had without search.
    fn optimum(&self, _budget: &Budget) -> Option<u64> {
        None
    }

    /// The cost within which to look for a win next, from `lower_bound` up to one below `best`;
    /// or `None` to settle for the best so far.
    fn next_cost(&self, _lower_bound: u64, best: u64, setbacks: u32) -> Option<u64> {
        (setbacks == 0).then_some(best - 1)
    }

    /// No win costs less than this. The search for a cheapest win stops on reaching it.
    fn least_cost(&self) -> u64 {
        0
    }
}

/// A formula, with the encoding that can read its models.
pub(crate) struct Compiled<'a, M> {
    pub(crate) recipe: Recipe,
    pub(crate) encoding: Box<dyn Encoding<M> + 'a>,
    pub(crate) formula: Formula,
    pub(crate) lemmas: Vec<Lemma>,
}

impl<'a, M> Compiled<'a, M> {
    /// Readies `recipe`, unless its formula would be too large. Nothing is built yet.
    pub(crate) fn new<G: Compile<Move = M>>(
        game: &'a G,
        recipe: Recipe,
        max_clauses: u64,
        keep_names: bool,
    ) -> Result<Self, Error> {
        let encoding = game.encoding(&recipe)?;
        // No encoding has more variables than clauses, so this bounds both.
        let (estimate, limit) = (encoding.estimated_clauses(), max_clauses.min(MAX_VARIABLES as u64));
        if estimate > limit {
            return Err(Error::TooLarge { encoding: recipe.encoding, estimate, limit });
        }
        Ok(Self { recipe, encoding, formula: Formula::new(keep_names), lemmas: Vec::new() })
    }

    pub(crate) fn build(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.formula.budget = Some(budget.clone());
        let built = self.encoding.build(&mut self.formula, budget);
        self.formula.budget = None;
        built.and_then(|()| budget.stopped())
    }

    /// Makes the built formula a weighted MaxSAT problem.
    pub(crate) fn add_costs(&mut self) -> Result<(), Error> {
        let costs =
            self.encoding.costs().ok_or_else(|| Error::Usage("only stacking has a weighted MaxSAT form".into()))?;
        self.formula.soft = Some(costs.into_iter().map(|(weight, lit)| (weight, (!lit).dimacs())).collect());
        Ok(())
    }

    pub(crate) fn add_lemma(&mut self, lemma: Lemma) -> Result<(), String> {
        self.encoding.add_lemma(&lemma, &mut self.formula)?;
        self.lemmas.push(lemma);
        Ok(())
    }
}
