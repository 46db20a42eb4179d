//! How a game is written and pictured.

use serde_json::Value;

use crate::{Game, Verdict};

/// How a game's instances, moves and positions are written.
pub trait Notation: Game {
    /// The game's name. One type may serve many games.
    fn name(&self) -> &'static str;

    /// The canonical JSON form. Certificates tell instances apart by it, so it must hold everything
    /// that the rules depend on.
    fn to_json(&self) -> Value;

    /// Reads one move, as it is displayed. Whether it is legal is for the rules to say.
    ///
    /// # Errors
    /// Says how a move is written.
    fn parse_move(&self, text: &str) -> Result<Self::Move, String>;

    /// A position as lines of text.
    fn draw(&self, state: &Self::State) -> String;

    /// The text form, which reads back as the same instance.
    fn to_text(&self) -> String {
        format!("{}\n", self.to_json())
    }

    /// One line with the size and the rules, so that users can see what was understood.
    fn summary(&self) -> String {
        self.name().into()
    }

    /// Reads one move, or several that are written as one.
    ///
    /// # Errors
    /// Says how a move is written.
    fn parse_chain(&self, text: &str) -> Result<Vec<Self::Move>, String> {
        self.parse_move(text).map(|chosen| vec![chosen])
    }

    /// The legal moves for which people write `chosen`, which is not itself legal in `state`. In
    /// FreeCell, the move of a sequence stands for those of its cards.
    fn stands_for(&self, _state: &Self::State, _chosen: &Self::Move) -> Option<Vec<Self::Move>> {
        None
    }

    /// The game's second notation, at the start of the game.
    ///
    /// # Errors
    /// Says why this instance has none.
    fn standard_notation(&self) -> Result<Box<dyn StandardNotation<Self::Move> + '_>, String> {
        Err(format!("{} has no standard notation", self.name()))
    }

    /// A position as data.
    fn position_json(&self, state: &Self::State) -> Value {
        self.draw(state).into()
    }

    /// Keys that only this game's results have.
    fn result_keys(&self, _verdict: &Verdict) -> Vec<(&'static str, Value)> {
        Vec::new()
    }
}

/// The two ways in which FreeCell's standard notation is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Every move is written, and one card goes to an empty column unless a count follows.
    Standard,
    /// As people publish wins: safe cards go up unasked, and the longest sequence goes to an empty column.
    Catalogue,
}

impl Dialect {
    /// `standard` or `catalogue`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Catalogue => "catalogue",
        }
    }

    /// The dialect with this name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Standard, Self::Catalogue].into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }
}

/// What some words of a [`StandardNotation`] stand for.
#[derive(Debug)]
pub struct StandardMoves<M> {
    /// The last may be illegal.
    pub moves: Vec<M>,
    /// The dialect in which the words were read.
    pub dialect: Dialect,
    /// They are legal in the other dialect too, and lead to another position there.
    pub is_doubtful: bool,
}

/// A notation in which each move is one word, whose meaning depends on the moves before it. It follows
/// one game from its start, and plays each move that it reads or writes.
pub trait StandardNotation<M> {
    /// Whether `word` has the form of a move.
    fn is_move(&self, word: &str) -> bool;

    /// Reads a game's first moves. Words that win in some dialect are read in that. Others are read in the
    /// `wanted` one, or else in the one that gets further.
    ///
    /// # Errors
    /// The index of a word that means nothing in its position, and why.
    fn read(&mut self, words: &[&str], wanted: Option<Dialect>) -> Result<StandardMoves<M>, (usize, String)>;

    /// The words for legal moves.
    ///
    /// # Errors
    /// If the dialect has none.
    fn write(&mut self, moves: &[M], dialect: Dialect) -> Result<Vec<String>, String>;
}

/// Adds those of the keys that have a value.
pub fn add_present(object: &mut Value, keys: impl IntoIterator<Item = (&'static str, Option<Value>)>) {
    for (key, value) in keys {
        value.into_iter().for_each(|value| object[key] = value);
    }
}
