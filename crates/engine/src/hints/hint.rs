//! After some moves, can the game still be won? If so by which move, and if not, which move lost it?

use base::count;
use base::input::Error;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    AnyGame, AnyMove, Compile, Detail, Job, Options, Outlook, ReplayError, Verdict, VerdictKind, add_present, solve,
};

impl<M: Clone + 'static> Outlook<M> {
    /// Decides `rest`, an instance that stands for a position.
    ///
    /// # Errors
    /// Those of [`Instance::solve`](crate::Instance::solve).
    pub fn of(rest: &impl Compile<Move = M>, options: &Options) -> Result<Self, Error> {
        let detail = if options.detail == Detail::Core { Detail::Core } else { Detail::Verdict };
        let (solved, _) = solve(rest, &Options { detail, ..options.clone() }, Job::default(), &mut |_| {})?;
        Ok(match solved.verdict {
            Verdict::Winnable(win) => Self::Winnable(AnyMove::typed(win.moves())),
            Verdict::Unwinnable => Self::Unwinnable(solved.explanation),
            Verdict::Unknown(reason) => Self::Unknown(reason),
        })
    }
}

/// The verdict on a position, after some moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The game's name.
    pub game: &'static str,
    /// The size of the instance, and its rules.
    pub rules: String,
    /// How many moves have been played.
    pub played: usize,
    /// What can be said of the position after them.
    pub advice: Advice,
    /// Why that position is lost, as a solve of it would say.
    pub explanation: Option<String>,
}

/// What can be said of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// These moves win after the played ones: the whole game has been replayed.
    Winnable(Vec<String>),
    /// It cannot be won.
    Unwinnable(Blame),
    /// Neither was shown, for this reason.
    Unknown(String),
    /// A played move breaks a rule, so there is no such position.
    Illegal(ReplayError),
    /// Some cards have not been seen, so there is no verdict. These are the most promising moves, best
    /// first. There are none if no moves lead to a new card or a win.
    Estimated(Vec<Estimate>),
}

/// How promising a move is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The move.
    pub chosen: String,
    /// How many of the samples a simple player won after it.
    pub wins: u32,
    /// How many orders of the unseen cards were sampled.
    pub samples: u32,
    /// Whether those are all of their orders.
    pub is_every_order: bool,
}

impl Estimate {
    /// The share of the samples that were won. It is not the true chance, since a simple player made the moves.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.samples.max(1))
    }

    pub fn caveat(estimates: &[Self]) -> String {
        let Some(best) = estimates.first() else {
            return "some cards are unseen, and no moves were found that lead to one of them or to a win".into();
        };
        let deals = match (best.samples, best.is_every_order) {
            (0, _) => {
                return "some cards are unseen, and this move is on a shortest way to one of them or to a win".into();
            }
            (orders, true) => format!("all {orders} orders"),
            (samples, false) => count(samples as usize, "random order"),
        };
        format!(
            "some cards are unseen, so these are only estimates: how often a simple player won after each move, \
             in {deals} of those cards"
        )
    }
}

/// Which move lost a game. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The game was lost before any move.
    Start,
    /// It could be won until this move.
    Move {
        /// The move's place in the list.
        number: usize,
        /// The move.
        played: String,
        /// A move that would have kept the win.
        instead: Option<String>,
    },
    /// An earlier position is undecided.
    Undecided {
        /// It was lost by this move or earlier.
        lost_by: usize,
    },
}

impl Blame {
    /// For a position that is lost after so many moves, where earlier ones have not been looked at.
    pub(super) fn unsought(played: usize) -> Self {
        if played == 0 { Self::Start } else { Self::Undecided { lost_by: played } }
    }
}

impl Advice {
    /// The verdict, unless a move was illegal.
    pub fn verdict(&self) -> Option<VerdictKind> {
        match self {
            Self::Winnable(_) => Some(VerdictKind::Winnable),
            Self::Unwinnable(_) => Some(VerdictKind::Unwinnable),
            Self::Unknown(_) | Self::Estimated(_) => Some(VerdictKind::Unknown),
            Self::Illegal(_) => None,
        }
    }
}

impl Hint {
    /// The object that `hint --json` prints.
    pub fn to_json(&self) -> Value {
        let mut object = json!({"game": self.game, "verdict": self.advice.verdict(), "played": self.played});
        match &self.advice {
            Advice::Winnable(moves) => (object["next_move"], object["moves"]) = (json!(moves.first()), json!(moves)),
            Advice::Unwinnable(Blame::Start) => object["lost_at"] = json!(0),
            Advice::Unwinnable(Blame::Move { number, played, instead }) => {
                (object["lost_at"], object["losing_move"], object["instead"]) =
                    (json!(number), json!(played), json!(instead));
            }
            Advice::Unwinnable(Blame::Undecided { lost_by }) => object["lost_by"] = json!(lost_by),
            Advice::Unknown(reason) => object["reason"] = json!(reason),
            Advice::Estimated(estimates) => {
                let entry = |estimate: &Estimate| json!({"move": estimate.chosen, "win_rate": estimate.win_rate()});
                object["reason"] = json!(Estimate::caveat(estimates));
                object["next_move"] = json!(estimates.first().map(|best| &best.chosen));
                object["samples"] = json!(estimates.first().map_or(0, |best| best.samples));
                object["estimates"] = estimates.iter().map(entry).collect();
            }
            Advice::Illegal(why) => return why.to_json(),
        }
        add_present(&mut object, [("explanation", self.explanation.as_deref().map(Value::from))]);
        object["rules"] = json!(self.rules);
        object
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

/// The advice, and the reason for a loss. If it `blames`, it looks for the move that lost.
pub fn advise(
    game: &dyn AnyGame,
    played: &[AnyMove],
    options: &Options,
    blames: bool,
) -> Result<(Advice, Option<String>), Error> {
    if let Err(illegal @ ReplayError::Illegal { .. }) = game.replay(played) {
        return Ok((Advice::Illegal(illegal), None));
    }
    let line = Line { game, played, options: &options.started() };
    let outlook = match line.outlook(played.len()) {
        Err(Error::Stopped(stop)) => Outlook::Unknown(stop.to_string()),
        outlook => outlook?,
    };
    Ok(match outlook {
        Outlook::Winnable(plan) => {
            (Advice::Winnable(line.steady_plan()?.unwrap_or(plan).iter().map(AnyMove::to_string).collect()), None)
        }
        Outlook::Unwinnable(why) if blames => (Advice::Unwinnable(line.blame()?), why),
        Outlook::Unwinnable(why) => (Advice::Unwinnable(Blame::unsought(played.len())), why),
        Outlook::Unknown(reason) => (Advice::Unknown(reason), None),
    })
}

/// A game and the legal moves played in it.
struct Line<'a> {
    game: &'a dyn AnyGame,
    played: &'a [AnyMove],
    options: &'a Options,
}

impl Line<'_> {
    /// The verdict after the first `count` moves.
    fn outlook(&self, count: usize) -> Result<Outlook<AnyMove>, Error> {
        let mut state = self.game.start();
        self.played[..count].iter().for_each(|chosen| self.game.apply(&mut state, chosen).expect("it was replayed"));
        if self.game.is_won(&state) {
            return Ok(Outlook::Winnable(Vec::new()));
        }
        let outlook = self.game.outlook(&state, self.options)?;
        match &outlook {
            Outlook::Winnable(plan) => match self.game.replay(&[&self.played[..count], plan].concat()) {
                Ok(_) => Ok(outlook),
                Err(why) => Err(Error::bug("hint", format!("gave moves that do not win: {why}"))),
            },
            _ => Ok(outlook),
        }
    }

    /// An earlier position may need too large a formula, which must not cost the verdict on the last.
    fn earlier_outlook(&self, count: usize) -> Result<Outlook<AnyMove>, Error> {
        match self.options.budget().check().map_err(Error::from).and_then(|()| self.outlook(count)) {
            Err(error @ (Error::TooLarge { .. } | Error::Stopped(_))) => Ok(Outlook::Unknown(error.to_string())),
            outlook => outlook,
        }
    }

    /// Fresh plans from each position could lead a player in circles. So the plan that was made
    /// after the last lasting move is kept for as long as he follows it.
    fn steady_plan(&self) -> Result<Option<Vec<AnyMove>>, Error> {
        let (mut state, mut from) = (self.game.start(), 0);
        for (chosen, number) in self.played.iter().zip(1..) {
            from = if self.game.is_lasting(&state, chosen) { number } else { from };
            self.game.apply(&mut state, chosen).expect("it was replayed");
        }
        while from < self.played.len() && !self.game.is_won(&state) {
            let Outlook::Winnable(plan) = self.earlier_outlook(from)? else { break };
            let same = |(planned, played): &(&AnyMove, &AnyMove)| planned.to_string() == played.to_string();
            let followed = plan.iter().zip(&self.played[from..]).take_while(same).count();
            if from + followed == self.played.len() {
                return Ok(Some(plan[followed..].to_vec()));
            }
            from += followed + 1;
        }
        Ok(None)
    }

    /// A lost game stays lost, so bisection finds the move, unless there is an opponent.
    fn blame(&self) -> Result<Blame, Error> {
        let options = &Options { detail: Detail::Verdict, ..self.options.unpolished() };
        let quick = Line { options, game: self.game, played: self.played };
        let (mut earliest, mut lost) = (0, self.played.len());
        let mut before = Blame::Start;
        while earliest < lost {
            let probe = if self.game.has_opponent() { lost - 1 } else { earliest.midpoint(lost) };
            let (number, played) = (probe + 1, self.played[probe].to_string());
            (earliest, before) = match quick.earlier_outlook(probe)? {
                Outlook::Winnable(plan) => {
                    (number, Blame::Move { number, played, instead: plan.first().map(AnyMove::to_string) })
                }
                Outlook::Unknown(_) => (number, Blame::Undecided { lost_by: number }),
                Outlook::Unwinnable(_) => {
                    lost = probe;
                    continue;
                }
            };
        }
        Ok(before)
    }
}
