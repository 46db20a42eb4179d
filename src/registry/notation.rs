//! How a game is written and pictured.

use console::Style;
use serde_json::Value;

use super::{Flag, Resume};
use crate::base::Table;
use crate::input::{Document, InputError};
use crate::pipeline::{Compile, Game, Verdict};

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

    /// A position as data.
    fn position_json(&self, state: &Self::State) -> Value {
        self.draw(state).into()
    }

    /// Keys that only this game's results have.
    fn result_keys(&self, _verdict: &Verdict) -> Vec<(&'static str, Value)> {
        Vec::new()
    }
}

/// A game that can be laid out on a [`Table`].
pub(crate) trait Depict: Compile {
    fn table(&self) -> Table;

    /// Makes the transfers of a move that is legal in the position `at`.
    fn enact(&self, table: &mut Table, at: &Self::State, chosen: &Self::Move);

    /// Draws the evidence of a loss.
    fn mark(&self, _table: &mut Table, _evidence: &Self::Evidence) {}

    /// How a terminal shows a word of a drawn position or a move, in as many characters.
    fn adorn(_word: &str) -> Option<(String, Style)> {
        None
    }

    /// The table after `moves`, which must be legal, with a turn for each.
    fn table_after(&self, moves: &[Self::Move]) -> Table {
        let (mut table, mut at) = (self.table(), self.start());
        for chosen in moves {
            table.begin_turn(chosen.to_string());
            self.enact(&mut table, &at, chosen);
            self.apply(&mut at, chosen).expect("the moves are legal");
        }
        table
    }
}

/// A game that comes with solsat, and so works with every command.
pub(crate) trait BuiltIn:
    Resume<State: Send + Sync> + Notation + Depict + Clone + Send + Sync + 'static
{
    /// The flags that override an instance's keys.
    const RULES: &'static [Flag] = &[];
    /// The flags that switch parts of an encoding on.
    const SWITCHES: &'static [Flag] = &[];

    /// The same layout under the rules that `keys` change. They are among [`BuiltIn::RULES`].
    fn under(&self, _keys: &mut Document) -> Result<Self, InputError> {
        Ok(self.clone())
    }
}
