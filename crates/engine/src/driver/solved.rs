//! A verdict, and how it came about.

use base::input::Error;
use base::{Budget, Stop};

use crate::{AnyCompile, AnyMove, Best, Grounds, Searched, Stats, Verdict, VerdictKind};

#[derive(Clone, Debug)]
pub struct Solved {
    pub verdict: Verdict<AnyMove>,
    /// The encoding or analysis that gave the verdict.
    pub decided_by: Option<String>,
    /// Why the verdict holds, in words and as data, where moves or a formula do not show it.
    pub explanation: Option<String>,
    pub grounds: Option<Grounds>,
    /// The pieces that the explanation of a loss names, apart from those in its evidence.
    pub core: Vec<String>,
    /// The moves with which the explanation of a loss shows how far the game can go.
    pub best_line: Vec<AnyMove>,
    pub best: Option<Best>,
    /// The solver on whose word a loss rests, if it is not one of solsat's own.
    pub rests_on: Option<String>,
    /// When a cheapest win was asked for: no win costs less than this.
    pub lower_bound: Option<u64>,
    /// The limit that ended the work, if one did.
    pub stop: Option<Stop>,
    pub stats: Stats,
}

impl Solved {
    pub(crate) fn by(method: &str, verdict: Verdict<AnyMove>) -> Self {
        Self {
            decided_by: (verdict.kind() != VerdictKind::Unknown).then(|| method.to_owned()),
            verdict,
            explanation: None,
            grounds: None,
            core: Vec::new(),
            best_line: Vec::new(),
            best: None,
            rests_on: None,
            lower_bound: None,
            stop: None,
            stats: Stats::default(),
        }
    }

    pub fn unknown(reason: impl Into<String>) -> Self {
        Self::by("", Verdict::Unknown(reason.into()))
    }

    pub fn stopped(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::unknown(stop.to_string()) }
    }

    pub(crate) fn exhausted(method: &str, search: Option<Searched>) -> Self {
        let explanation = search.is_some().then(|| "no position that can be reached is won".into());
        Self { explanation, grounds: search.map(Grounds::new), ..Self::by(method, Verdict::Unwinnable) }
    }

    /// Replays the moves that `method` has found.
    pub fn won(
        game: &dyn AnyCompile,
        method: &str,
        moves: &[AnyMove],
        max_cost: Option<u64>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let win = game.replay(moves).map_err(|why| Error::bug(method, format!("gave moves that do not win: {why}")))?;
        if max_cost.is_some_and(|max_cost| win.cost() > max_cost) {
            return Err(Error::bug(method, "gave a win that costs more than it allows"));
        }
        let strategy = game.strategy(budget)?;
        game.check_strategy(strategy.as_ref())
            .map_err(|why| Error::bug(method, format!("claimed a win, but {why}")))?;
        Ok(Self::by(method, Verdict::Winnable(win)).because(game, strategy))
    }

    pub(crate) fn because(self, game: &dyn AnyCompile, grounds: Option<Grounds>) -> Self {
        let explanation = grounds.as_ref().map(|grounds| game.explain(grounds));
        Self { explanation, grounds, ..self }
    }

    /// The win's cost, if no win costs less.
    pub fn optimal_cost(&self) -> Option<u64> {
        self.lower_bound.filter(|&bound| self.verdict.win().is_some_and(|win| win.cost() == bound))
    }
}
