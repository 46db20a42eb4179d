//! What a game may be able to do besides being solved.

use base::input::Error;
use base::{Budget, Stop};
use console::Style;
use num_bigint::BigUint;

use crate::{Game, Options, Positions, Recipe, Table};

/// How to look for a cheapest win.
pub trait Optimise {
    /// No win costs less than this. A certificate of optimality trusts it.
    fn least_cost(&self) -> u64 {
        0
    }

    /// The cost within which to look for a win next, from `lower_bound` up to one below `best`; or
    /// `None` to settle for the best so far. `setbacks` counts the attempts that were undecided.
    fn next_cost(&self, _lower_bound: u64, best: u64, setbacks: u32) -> Option<u64> {
        (setbacks == 0).then_some(best - 1)
    }

    /// For a game whose cost is the whole question: a way to work the least cost out. Every win of
    /// such a game is then compared with the least.
    fn exact_method(&self) -> Option<ExactCost<'_>> {
        None
    }
}

type ExactCost<'a> = Box<dyn Fn(&Budget) -> Result<u64, Stop> + 'a>;

/// A game that can be decided from any position.
pub trait Resume: Game {
    /// The verdict on a position. [`Outlook::of`] gives it for an instance that starts there.
    ///
    /// # Errors
    /// Those of the solve.
    fn outlook(&self, state: &Self::State, options: &Options) -> Result<Outlook<Self::Move>, Error>;

    /// Whether no position before this move can come again after it. False is always safe.
    fn is_lasting(&self, _state: &Self::State, _chosen: &Self::Move) -> bool {
        false
    }

    /// Against an opponent, a lost game can be won again if he errs.
    fn has_opponent(&self) -> bool {
        false
    }
}

/// A verdict on a position. Its moves have not been replayed from the start of the game.
#[derive(Debug)]
pub enum Outlook<M> {
    /// These moves should win from there.
    Winnable(Vec<M>),
    /// No moves win from there. It has the reason in words, if there is one.
    Unwinnable(Option<String>),
    /// Neither was shown, for this reason.
    Unknown(String),
}

impl<M> Outlook<M> {
    /// The same verdict, with other moves.
    pub fn map<N>(self, translate: impl FnOnce(Vec<M>) -> Vec<N>) -> Outlook<N> {
        match self {
            Self::Winnable(moves) => Outlook::Winnable(translate(moves)),
            Self::Unwinnable(why) => Outlook::Unwinnable(why),
            Self::Unknown(reason) => Outlook::Unknown(reason),
        }
    }
}

/// A `G` as one that can be [resumed](Resume).
pub type Resumer<'a, G> = &'a dyn Resume<State = <G as Game>::State, Move = <G as Game>::Move>;

/// A `G` as one whose [positions](Positions) can be listed.
pub type Listing<'a, G> = &'a dyn Positions<State = <G as Game>::State, Move = <G as Game>::Move>;

/// A game that can be laid out on a [`Table`].
pub trait Depict: Game {
    fn table(&self) -> Table;

    /// Makes the transfers of a move that is legal in the position `at`.
    fn enact(&self, table: &mut Table, at: &Self::State, chosen: &Self::Move);

    /// How a terminal shows a word of a drawn position or a move, in as many characters.
    fn adorn(&self, _word: &str) -> Option<(String, Style)> {
        None
    }

    /// The table after `moves`, with a turn for each, and with these `choices` for the next. All must be legal.
    fn table_after(&self, moves: &[Self::Move], choices: &[Self::Move]) -> Table {
        let (mut table, mut at) = (self.table(), self.start());
        for chosen in moves {
            table.begin_turn(chosen.to_string());
            self.enact(&mut table, &at, chosen);
            self.apply(&mut at, chosen).expect("the moves are legal");
        }
        for chosen in choices {
            table.add_choice(chosen.to_string(), |table| self.enact(table, &at, chosen));
        }
        table
    }
}

/// A `G` as one that can be [depicted](Depict).
pub type Picture<'a, G> = &'a dyn Depict<State = <G as Game>::State, Move = <G as Game>::Move>;

/// A game whose wins can be counted, since it cannot repeat a position.
pub trait Count {
    fn count_wins(&self, budget: &Budget) -> Result<BigUint, Stop>;

    /// A formula that has a [projection](crate::Encoding::projection).
    fn countable_recipe(&self) -> Option<Recipe> {
        None
    }
}
