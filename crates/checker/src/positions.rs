//! What a game adds to its rule book, so that its losses can be shown by closed sets.

use crate::{Game, Shortcut};

/// A game whose positions can be written as lines of text.
pub trait Positions: Game {
    /// Appends the line of a position. Two may share one only if they differ by a renaming that no rule can see.
    fn write(&self, at: &Self::State, line: &mut String);

    /// A position that has this line. The line comes from a file, so it may be anything.
    fn read(&self, line: &str) -> Option<Self::State>;

    /// The shortcuts that are sound under this game's rules. They share no code with those of its search.
    fn shortcuts(&self) -> Shortcuts<'_, Self::State, Self::Move> {
        Vec::new()
    }
}

pub type Shortcuts<'a, S, M> = Vec<(Shortcut, Pruning<'a, S, M>)>;

type OfPosition<'a, S, T> = Box<dyn Fn(&S) -> T + 'a>;
type OfMove<'a, S, M, T> = Box<dyn Fn(&S, &M) -> T + 'a>;

/// What a shortcut lets a set leave out. Every move goes through the rule book.
pub enum Pruning<'a, S, M> {
    /// A position for which this holds is lost, and need not be listed.
    Lost(OfPosition<'a, S, bool>),
    /// This move is made at once, and only the position after it is listed. Such moves must come to an end.
    Forced(OfPosition<'a, S, Option<M>>),
    /// A move for which this holds need not be tried.
    Needless(OfMove<'a, S, M, bool>),
    /// Only these runs of moves need be tried, and the positions within a run are not listed.
    Runs(OfPosition<'a, S, Vec<Vec<M>>>),
    /// A line stands for a whole class of positions. That makes the game easier, so a win shows nothing. Shortcuts that
    /// force a move or call a position lost are not taken beside it, since they would not hold for the whole class.
    Classes {
        /// The position that is listed for this one's class.
        representative: OfPosition<'a, S, S>,
        /// Other positions of its class. Their moves and its own lead to every class that any member's do.
        stand_ins: OfPosition<'a, S, Vec<S>>,
    },
    /// The stock is turned only for a move that waits for it, and the positions on the way are not listed.
    OnDemand {
        /// Whether a move is a draw or a redeal.
        is_turn: fn(&M) -> bool,
        /// The draws and redeals that show all that can be shown. They are made for as long as they are legal.
        turns: OfPosition<'a, S, Vec<M>>,
        /// If a move can wait for turns, a number for what it takes. Only the first chance to take that is tried.
        takes: OfMove<'a, S, M, Option<usize>>,
    },
}
