//! What a game declares about itself, in one place.

use itertools::Itertools;

use super::{Flag, Instance, RuleWords, Settings, Shuffle};
use crate::base::quoted;
use crate::input::{Document, InputError, trim};
use crate::pipeline::EncodingId;

/// A game that solsat knows by name. One Rust type may serve several.
#[derive(Debug)]
#[non_exhaustive]
pub struct Registration {
    /// The name under which it is read and dealt.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// The flags that shape a deal.
    pub deal_flags: &'static [Flag],
    /// The flags that override an instance's rules.
    pub rule_flags: &'static [Flag],
    /// The names that [`Options::switches`](crate::Options::switches) takes.
    pub switches: &'static [Flag],
    /// The latest version of each of its encodings.
    pub encodings: &'static [EncodingId<'static>],
    pub(crate) clues: Clues,
    /// Reads every key but `game`.
    pub(crate) read: fn(&mut Document) -> Result<Instance, InputError>,
    pub(crate) deal: fn(Shuffle, &Settings) -> Result<Instance, String>,
}

/// How to tell a game, and its rules, in a text that does not spell them out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    /// Whether a document that names no game is plainly of this one.
    pub(crate) resembles: fn(&Document) -> bool,
    /// Whether it is played with playing cards, and so has boards like those of many other games.
    pub(crate) has_cards: bool,
    pub(crate) rules: &'static [RuleWords],
    /// The key of a rule that PySolFC plays otherwise, and the note that says so.
    pub(crate) pysol_difference: Option<(&'static str, &'static str)>,
}

impl Registration {
    /// The one of `games` that has this name.
    pub(crate) fn find(games: &'static [Self], name: &str) -> Result<&'static Self, String> {
        let lower = name.trim().to_lowercase();
        let found = games.iter().find(|game| game.name == trim(lower.strip_suffix("solitaire").unwrap_or(&lower)));
        found.ok_or_else(|| format!("unknown game {}; solsat knows {}", quoted(name), Self::names(games)))
    }

    pub(crate) fn names<'a>(games: impl IntoIterator<Item = &'a Self>) -> String {
        games.into_iter().map(|game| game.name).join(", ")
    }
}
