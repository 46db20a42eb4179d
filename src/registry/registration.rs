//! What a game declares about itself, in one place.

use itertools::Itertools;

use super::{Flag, Instance, Preset, RuleWords, Settings, Shuffle};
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
    /// The rule files that come with it, if its rules are an input.
    pub presets: &'static [Preset],
    pub(crate) rule_files: Option<RuleFiles>,
    pub(crate) clues: Clues,
    /// Reads every key but `game`.
    pub(crate) read: fn(&mut Document) -> Result<Instance, InputError>,
    pub(crate) deal: fn(Shuffle, &Settings) -> Result<Instance, String>,
}

/// How a game reads rule files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleFiles {
    /// Its name stands for many games, and says nothing of the rules. A rule file that names no game is for it.
    pub(crate) is_umbrella: bool,
    /// Whether a rule file of Solvitaire's is for this game.
    pub(crate) claims: fn(&Document) -> bool,
    /// The same rules as a file that states every key. The key `game` has been taken out.
    pub(crate) in_full: fn(Document) -> Result<String, InputError>,
}

/// How to tell a game, and its rules, in a text that does not spell them out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    /// Whether a document has keys or a format that only this game has.
    pub(crate) is_certain: fn(&Document) -> bool,
    /// Those of its presets that deal a board like a document's. `None` stands for the game itself.
    pub(crate) presets_for: fn(&Document) -> Vec<Option<&'static Preset>>,
    /// Keys of its boards that most card games do not have.
    pub(crate) own_keys: &'static [&'static str],
    /// Whether it is played with playing cards, and so has boards like those of many other games.
    pub(crate) has_cards: bool,
    pub(crate) rules: &'static [RuleWords],
}

/// What a name stands for: a game, or one of its presets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named {
    pub(crate) game: &'static Registration,
    pub(crate) preset: Option<&'static Preset>,
}

impl Named {
    pub(crate) fn name(self) -> &'static str {
        self.preset.map_or(self.game.name, |preset| preset.name)
    }

    /// The more exact of two names, unless they disagree.
    pub(super) fn and(self, other: Self) -> Option<Self> {
        let presets_agree = self.preset.zip(other.preset).is_none_or(|(ours, theirs)| ours.name == theirs.name);
        (self.game.name == other.game.name && presets_agree)
            .then(|| Self { preset: self.preset.or(other.preset), ..self })
    }
}

impl Registration {
    /// The one of `games`, or of their presets, that has this name.
    pub(crate) fn find(games: &'static [Self], name: &str) -> Result<Named, String> {
        let lower = name.trim().to_lowercase();
        let game = games
            .iter()
            .find(|game| game.name == trim(lower.strip_suffix("solitaire").unwrap_or(&lower)).replace([' ', '-'], ""));
        let with_preset =
            |game: &'static Self| Preset::find(game.presets, name).map(|preset| Named { game, preset: Some(preset) });
        game.map(|game| Named { game, preset: None }).or_else(|| games.iter().find_map(with_preset)).ok_or_else(|| {
            let unknown = Preset::unknown("game", name, games.iter().flat_map(|game| game.presets));
            format!("{unknown}, and the games are {}", Self::names(games))
        })
    }

    pub(crate) fn is_umbrella(&self) -> bool {
        self.rule_files.is_some_and(|files| files.is_umbrella)
    }

    pub(crate) fn names<'a>(games: impl IntoIterator<Item = &'a Self>) -> String {
        games.into_iter().map(|game| game.name).join(", ")
    }
}
