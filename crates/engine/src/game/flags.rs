//! Flags belong to their game: each declares its own, so two games may share a name.

use std::ops::RangeInclusive;

use base::{inert, quoted};

/// A flag that a game declares, for a rule, a deal or an encoding.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Its name, without dashes in front.
    pub name: &'static str,
    /// What it sets. For a rule this is the instance's key. Flags with the same key exclude each other.
    pub key: &'static str,
    /// What the help calls its value, unless it takes none.
    pub value_name: Option<&'static str>,
    /// What it does.
    pub help: &'static str,
    /// The value that it stands for, if it takes none.
    pub implied: &'static str,
}

impl Flag {
    /// The one rule that every game has: a limit on the cost of a win.
    pub const MAX_COST: Self =
        Self::value("max-cost", "N", "Only a game that costs at most N is a win. In most games a move costs 1")
            .keyed("max_cost");

    /// How a board of cards is typed.
    pub const LINES: Self = Self::value("lines", "HOW", "Whether a board's lines are its `columns` or its `rows`");

    pub const fn value(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, key: name, value_name: Some(value_name), help, implied: "" }
    }

    /// For a flag whose key is not its name.
    pub const fn keyed(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub const fn switch(name: &'static str, key: &'static str, implied: &'static str, help: &'static str) -> Self {
        Self { name, key, value_name: None, help, implied }
    }
}

/// Flags as a user gives them, before it is known which game they are for.
///
/// ```
/// let flags = solsat::Flags::new().with("draw", 1).switch("no-worry-back");
/// assert_eq!(flags.words().collect::<Vec<_>>(), ["--draw", "1", "--no-worry-back"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags(Vec<(String, Option<String>)>);

impl Flags {
    /// No flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a flag that takes a value.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.push((name.into(), Some(value.to_string())));
        self
    }

    /// Adds a flag that takes none.
    #[must_use]
    pub fn switch(mut self, name: &str) -> Self {
        self.0.push((name.into(), None));
        self
    }

    /// The flags' names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Each flag that has a value, with it.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_deref()?)))
    }

    /// The flags as the arguments of a command.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(name, value)| [format!("--{name}")].into_iter().chain(value.clone()))
    }

    pub fn replace(&mut self, name: &str, value: u64) {
        self.0.iter_mut().filter(|(given, _)| given == name).for_each(|flag| flag.1 = Some(value.to_string()));
    }

    /// What the flags mean to `game`, which has `declared` its own.
    pub fn settings(&self, declared: &[&[Flag]], game: &str) -> Result<Settings, String> {
        let mut settings = Settings::default();
        for (name, value) in &self.0 {
            let flag = declared.iter().copied().flatten().find(|flag| flag.name == name);
            let flag = flag.ok_or_else(|| format!("--{} does not apply to {game}", inert(name)))?;
            match (flag.value_name, value) {
                _ if settings.text(flag.key).is_some() => {
                    return Err(format!("--{name} sets `{}` a second time", flag.key));
                }
                (Some(_), None) => return Err(format!("--{name} needs a value")),
                (None, Some(_)) => return Err(format!("--{name} takes no value")),
                _ => settings.0.push((flag.key, value.clone().unwrap_or(flag.implied.into()))),
            }
        }
        Ok(settings)
    }
}

/// One game's flags that were given: each key, with its value.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub Vec<(&'static str, String)>);

impl Settings {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| *given == key).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, key: &str, range: RangeInclusive<usize>) -> Result<Option<usize>, String> {
        let parse = |text: &str| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!("--{key} takes a number from {} to {}, not {}", range.start(), range.end(), quoted(text))
            })
        };
        self.text(key).map(parse).transpose()
    }

    pub fn of(values: &[(&'static str, &str)]) -> Self {
        Self(values.iter().map(|&(key, value)| (key, value.to_owned())).collect())
    }
}
