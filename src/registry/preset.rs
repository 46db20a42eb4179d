//! Rules as an input: the rule files that ship in the program, and those of users.

use crate::base::quoted;
use crate::input::{Prose, is_nearly};

/// A rule file that comes with solsat. Its name may stand wherever a game's does.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, which may be written in any letter case and with any spaces or hyphens.
    pub name: &'static str,
    pub(crate) text: &'static str,
}

impl Preset {
    pub(crate) const fn new(name: &'static str, text: &'static str) -> Self {
        Self { name, text }
    }

    /// What it is, in a line.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub(crate) fn find(presets: &'static [Self], name: &str) -> Option<&'static Self> {
        let letters = Prose::letters(name);
        let letters = letters.strip_suffix("solitaire").unwrap_or(&letters);
        presets.iter().find(|preset| preset.name.chars().filter(|&c| c != '-').eq(letters.chars()))
    }

    /// The complaint about a `name` that is none of this `kind`.
    pub(crate) fn unknown<'a>(kind: &str, name: &str, presets: impl IntoIterator<Item = &'a Self>) -> String {
        let letters = Prose::letters(name);
        let is_near = |preset: &&Self| {
            let known = Prose::letters(preset.name);
            is_nearly(&letters, &known) || letters.len() > 4 && known.starts_with(&letters)
        };
        let near = presets.into_iter().find(is_near).map(|preset| format!(" (did you mean {}?)", preset.name));
        format!(
            "unknown {kind} {}{}; `solsat rules` lists the games and presets",
            quoted(name),
            near.unwrap_or_default()
        )
    }
}

/// The rules and layout of a building game, which have been checked. It is displayed as a rule file
/// that states every key.
///
/// ```
/// use solsat::{Dealer, Flags, RuleFile, Shuffle};
///
/// let rules = RuleFile::parse("Game: freecell\nCells: 2", "two-cells.txt")?;
/// let deal = Dealer::from_rules(rules, Flags::new())?.deal(Shuffle::Microsoft(1))?;
/// assert_eq!(deal.to_json()["cells"], 2);
/// # Ok::<(), solsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl RuleFile {
    /// The key under which its text reaches a game's reader and dealer. No file can spell it.
    pub(crate) const KEY: &str = "--rules";
}

impl std::fmt::Display for RuleFile {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.text)
    }
}
