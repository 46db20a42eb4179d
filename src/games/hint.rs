//! After some moves, can the game still be won? If so by which move, and if not, which move lost it?

use crate::game::{ReplayError, replay};
use crate::pipeline::{self, Compile, Wanted};
use crate::{Error, Options, Verdict};

/// A game that can be decided from any position.
pub(crate) trait Resume: Compile {
    fn outlook(&self, state: &Self::State, options: &Options) -> Result<Outlook<Self::Move>, Error>;

    /// Whether no position before this move can come again after it. False is always safe.
    fn is_lasting(&self, _state: &Self::State, _chosen: &Self::Move) -> bool {
        true
    }

    /// Against an opponent, a lost game can be won again if he errs.
    fn has_opponent(&self) -> bool {
        false
    }
}

/// A verdict on a position. Its moves have not been replayed from the start of the game.
pub(crate) enum Outlook<M> {
    Winnable(Vec<M>),
    Unwinnable,
    Unknown(String),
}

impl<M: Clone> Outlook<M> {
    /// Decides `rest`, an instance that stands for a position.
    pub(crate) fn of(rest: &impl Compile<Move = M>, options: &Options) -> Result<Self, Error> {
        Ok(
            match pipeline::solve(rest, options, Wanted { verdict_only: true, ..Wanted::default() }, &mut |_| {})?
                .0
                .verdict
            {
                Verdict::Winnable(win) => Self::Winnable(win.moves().to_vec()),
                Verdict::Unwinnable => Self::Unwinnable,
                Verdict::Unknown(reason) => Self::Unknown(reason),
            },
        )
    }

    pub(crate) fn map(self, translate: impl FnOnce(Vec<M>) -> Vec<M>) -> Self {
        if let Self::Winnable(moves) = self { Self::Winnable(translate(moves)) } else { self }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// These moves win after the played ones: the whole game has been replayed.
    Winnable(Vec<String>),
    Unwinnable(Blame),
    Unknown(String),
    /// A played move breaks a rule.
    Illegal(ReplayError),
}

/// Moves count from 1.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// The game was lost before any move.
    Start,
    /// It could be won until this move, and `instead` would have kept it so.
    Move { number: usize, played: String, instead: Option<String> },
    /// It was lost by this move or earlier, but the position before is undecided.
    Undecided { lost_by: usize },
}

pub(crate) fn advise<G: Resume>(game: &G, played: &[G::Move], options: &Options) -> Result<Hint, Error> {
    if let Err(illegal @ ReplayError::Illegal { .. }) = replay(game, played.to_vec()) {
        return Ok(Hint::Illegal(illegal));
    }
    let line = Line { game, played, options: &options.started() };
    let outlook = match line.outlook(played.len()) {
        Err(Error::Stopped(stop)) => Outlook::Unknown(stop.to_string()),
        outlook => outlook?,
    };
    Ok(match outlook {
        Outlook::Winnable(plan) => {
            Hint::Winnable(line.steady_plan()?.unwrap_or(plan).iter().map(G::Move::to_string).collect())
        }
        Outlook::Unwinnable => Hint::Unwinnable(line.blame()?),
        Outlook::Unknown(reason) => Hint::Unknown(reason),
    })
}

/// A game and the legal moves played in it.
struct Line<'a, G: Resume> {
    game: &'a G,
    played: &'a [G::Move],
    options: &'a Options,
}

impl<G: Resume> Line<'_, G> {
    /// The verdict after the first `count` moves.
    fn outlook(&self, count: usize) -> Result<Outlook<G::Move>, Error> {
        let mut state = self.game.start();
        self.played[..count].iter().for_each(|chosen| self.game.apply(&mut state, chosen).expect("it was replayed"));
        if self.game.is_won(&state) {
            return Ok(Outlook::Winnable(Vec::new()));
        }
        let outlook = self.game.outlook(&state, self.options)?;
        match &outlook {
            Outlook::Winnable(plan) => match replay(self.game, [&self.played[..count], plan].concat()) {
                Ok(_) => Ok(outlook),
                Err(why) => Err(Error::CheckFailed(format!("the hint does not win: {why}; this is a bug in solsat"))),
            },
            _ => Ok(outlook),
        }
    }

    /// An earlier position may need too large a formula, which must not cost the verdict on the last.
    fn earlier_outlook(&self, count: usize) -> Result<Outlook<G::Move>, Error> {
        match self.options.budget().check().map_err(Error::from).and_then(|()| self.outlook(count)) {
            Err(error @ (Error::TooLarge { .. } | Error::Stopped(_))) => Ok(Outlook::Unknown(error.to_string())),
            outlook => outlook,
        }
    }

    /// Fresh plans from each position could lead a player in circles. So the plan that was made
    /// after the last lasting move is kept for as long as he follows it.
    fn steady_plan(&self) -> Result<Option<Vec<G::Move>>, Error> {
        let (mut state, mut from) = (self.game.start(), 0);
        for (chosen, number) in self.played.iter().zip(1..) {
            from = if self.game.is_lasting(&state, chosen) { number } else { from };
            self.game.apply(&mut state, chosen).expect("it was replayed");
        }
        while from < self.played.len() && !self.game.is_won(&state) {
            let Outlook::Winnable(plan) = self.earlier_outlook(from)? else { break };
            let same = |(planned, played): &(&G::Move, &G::Move)| planned.to_string() == played.to_string();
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
        let (mut earliest, mut lost) = (0, self.played.len());
        let mut before = Blame::Start;
        while earliest < lost {
            let probe = if self.game.has_opponent() { lost - 1 } else { earliest.midpoint(lost) };
            let (number, played) = (probe + 1, self.played[probe].to_string());
            (earliest, before) = match self.earlier_outlook(probe)? {
                Outlook::Winnable(plan) => {
                    (number, Blame::Move { number, played, instead: plan.first().map(G::Move::to_string) })
                }
                Outlook::Unknown(_) => (number, Blame::Undecided { lost_by: number }),
                Outlook::Unwinnable => {
                    lost = probe;
                    continue;
                }
            };
        }
        Ok(before)
    }
}
