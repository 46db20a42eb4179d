//! The games. Adding one takes a folder and a line in [`GAMES`].

mod any_game;
mod deal;
mod foreign;
pub(crate) mod hint;
mod instance;
pub(crate) mod klondike;
mod moves;
mod peg;
mod reading;
mod report;
mod rule_words;
pub(crate) mod scorpion;
mod settings;
mod stacking;
mod titles;
pub(crate) mod uno;

use console::Style;
use itertools::Itertools;
use serde_json::Value;

pub(crate) use deal::Shuffle;
pub use instance::Instance;
pub(crate) use instance::{Form, Outcome, check_certificate, decode};
pub(crate) use moves::split_arrow;
pub(crate) use reading::Reading;
pub use report::Report;
use rule_words::RuleWords;
pub(crate) use settings::{Setting, Settings, Takes};

use crate::Verdict;
use crate::game::Game;
use crate::input::{Document, InputError, quoted, trim};

pub(crate) const GAMES: &[Registration] =
    &[scorpion::REGISTRATION, klondike::REGISTRATION, peg::REGISTRATION, uno::REGISTRATION, stacking::REGISTRATION];

/// How instances of one game come to be.
#[derive(Debug)]
pub(crate) struct Registration {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// Reads every key but `game`.
    read: fn(&mut Document) -> Result<Instance, InputError>,
    clues: Clues,
    /// Flags that override an instance's keys.
    pub(crate) rule_settings: &'static [Setting],
    /// Flags that switch parts of an encoding on.
    pub(crate) encoding_settings: &'static [Setting],
    /// The flags of `solsat deal NAME`.
    pub(crate) deal_settings: &'static [Setting],
    deal: fn(Shuffle, &Settings) -> Result<Instance, String>,
}

/// How to tell a game, and its rules, in a text that does not spell them out.
#[derive(Debug)]
struct Clues {
    /// Whether a document that names no game is plainly of this one.
    resembles: fn(&Document) -> bool,
    /// Whether it is played with playing cards, and so has boards like those of many other games.
    has_cards: bool,
    rules: &'static [RuleWords],
    /// The key of a rule that PySolFC plays otherwise, and the note that says so.
    pysol_difference: Option<(&'static str, &'static str)>,
}

impl Registration {
    pub(crate) fn find(name: &str) -> Result<&'static Self, String> {
        let lower = name.trim().to_lowercase();
        let found = GAMES.iter().find(|game| game.name == trim(lower.strip_suffix("solitaire").unwrap_or(&lower)));
        found.ok_or_else(|| {
            format!("unknown game {}; solsat knows {}", quoted(name), GAMES.iter().map(|game| game.name).join(", "))
        })
    }
}

/// How a game's instances, moves and positions are written.
pub(crate) trait Notation: Game {
    const NAME: &'static str;

    /// The canonical JSON form.
    fn to_json(&self) -> Value;

    /// The text form, which reads back as the same instance.
    fn to_text(&self) -> String;

    /// One line with the size and the rules, so that users can see what was understood.
    fn summary(&self) -> String;

    /// Reads one move. Whether it is legal is for the rules to say.
    fn parse_move(&self, text: &str) -> Result<Self::Move, String>;

    /// Reads one move, or several that are written as one.
    fn parse_chain(&self, text: &str) -> Result<Vec<Self::Move>, String> {
        self.parse_move(text).map(|chosen| vec![chosen])
    }

    fn position_json(&self, state: &Self::State) -> Value;

    /// The position as lines of text.
    fn draw(&self, state: &Self::State) -> String;

    /// How a terminal shows a word of a drawn position or a move, in as many characters.
    fn adorn(_word: &str) -> Option<(String, Style)> {
        None
    }

    /// Keys that only this game's results have.
    fn result_keys(&self, _verdict: &Verdict) -> Vec<(&'static str, Value)> {
        Vec::new()
    }
}
