//! A call's keywords, which are those of the Python package. Those that no call takes are the game's flags.

use std::time::Duration;

use serde_json::{Map, Value};
use solsat::dimacs::{Aim, Form, WcnfFormat};
use solsat::games::ALL;
use solsat::{Detail, Dialect, Flags, Methods, Options, Shortcut, Shuffle};

use crate::failure::Failure;

/// What a call may hold unless it says otherwise. WebAssembly cannot address more than 4 GB.
const USUAL_MEMORY: u64 = 2_000_000_000;

pub(crate) struct Keywords(Map<String, Value>);

fn wrong(name: &str, expected: &str, value: &Value) -> Failure {
    let shown: String = value.to_string().chars().take(60).collect();
    Failure::input(format!("{name} takes {expected}, not {shown}"))
}

/// A value as it would be typed after its flag.
fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

impl Keywords {
    pub(crate) fn new(keywords: &Map<String, Value>) -> Self {
        let given = keywords.iter().filter(|(_, value)| !value.is_null());
        Self(given.map(|(name, value)| (name.replace('-', "_"), value.clone())).collect())
    }

    fn take<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let value = self.0.shift_remove(name);
        value.map(|value| read(&value).ok_or_else(|| wrong(name, expected, &value))).transpose()
    }

    pub(crate) fn truth(&mut self, name: &str, usual: bool) -> Result<bool, Failure> {
        Ok(self.take(name, "true or false", Value::as_bool)?.unwrap_or(usual))
    }

    /// A large number comes as a string.
    fn whole<T: std::str::FromStr>(&mut self, name: &str) -> Result<Option<T>, Failure> {
        self.take(name, "a whole number in its range", |value| typed(value).parse().ok())
    }

    fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Failure> {
        let expected = choices.iter().map(|(word, _)| format!("`{word}`")).collect::<Vec<_>>().join(" or ");
        self.take(name, &expected, |value| {
            choices.iter().find(|(word, _)| *word == typed(value)).map(|choice| choice.1)
        })
    }

    /// The limits on time and memory.
    pub(crate) fn limits(&mut self) -> Result<Options, Failure> {
        let seconds = self.take("timeout", "a number of seconds, such as 10 or 0.5", |value| {
            value.as_f64().filter(|&seconds| seconds >= 0.0)
        })?;
        let memory =
            self.take("max_memory", "a size, such as 500M", |value| Options::parse_memory(&typed(value)).ok())?;
        let timeout = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        Ok(Options { timeout, max_memory: memory.or(Some(USUAL_MEMORY)), ..Options::default() })
    }

    /// The limits, and the choice of a formula.
    pub(crate) fn for_encoding(&mut self) -> Result<Options, Failure> {
        let mut options = self.limits()?;
        options.encoding = self.take("encoding", "a name", |value| value.as_str().map(String::from))?;
        options.horizon = self.whole("horizon")?;
        options.max_clauses = self.whole("max_clauses")?.unwrap_or(options.max_clauses);
        for switch in ALL.iter().flat_map(|game| game.switches) {
            if self.truth(&switch.name.replace('-', "_"), false)? {
                options.switches.push(switch.name.into());
            }
        }
        Ok(options)
    }

    pub(crate) fn for_solving(&mut self) -> Result<Options, Failure> {
        let mut options = self.for_encoding()?;
        self.choice("solver", &[("splr", ())])?;
        options.optimal = self.truth("optimal", false)?;
        options.certify = self.truth("certify", false)?;
        options.grade = self.truth("grade", false)?;
        options.best = self.truth("best", false)?;
        options.blind = self.truth("blind", false)?;
        options.polish = self.truth("polish", true)?;
        options.methods = Methods::of_flags(!self.truth("presolve", true)?, self.truth("formula_only", false)?);
        options.detail = if self.truth("explain", false)? { Detail::Core } else { Detail::Reason };
        let without = self.0.shift_remove("without").as_ref().map(typed).unwrap_or_default();
        for name in without.split(',').filter(|name| !name.is_empty()) {
            options.without.extend(Shortcut::named(name).map_err(|why| Failure::input(format!("without: {why}")))?);
        }
        Ok(options)
    }

    pub(crate) fn form(&mut self) -> Result<Form, Failure> {
        let aims = [("win", Aim::Win), ("loss", Aim::Loss)];
        let formats = [("old", WcnfFormat::Old), ("2022", WcnfFormat::Of2022), ("new", WcnfFormat::Of2022)];
        Ok(Form {
            names: self.truth("names", false)?,
            countable: self.truth("countable", false)?,
            best: self.truth("best", false)?,
            aim: self.choice("for_", &aims)?.or(self.choice("for", &aims)?),
            wcnf: self.choice("wcnf_format", &formats)?.or(self.truth("wcnf", false)?.then_some(WcnfFormat::Old)),
        })
    }

    pub(crate) fn dialect(&mut self) -> Result<Option<Dialect>, Failure> {
        let notations = ["cards", "standard", "catalogue"].map(|name| (name, Dialect::named(name)));
        Ok(self.choice("notation", &notations)?.flatten())
    }

    /// The package always gives `unstated`, a random number for a deal that has no other.
    pub(crate) fn shuffle(&mut self) -> Result<Shuffle, Failure> {
        let unstated = Shuffle::Unstated(self.whole("unstated")?.unwrap_or(0));
        let numbers = [
            self.whole("seed")?.map(Shuffle::Seed),
            self.whole("pysol")?.map(Shuffle::Pysol),
            self.whole("microsoft")?.map(Shuffle::Microsoft),
            self.whole("greenfelt")?.map(Shuffle::Greenfelt),
            self.whole("klondike_solver")?.map(Shuffle::KlondikeSolver),
        ];
        match numbers.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => Ok(unstated),
            [shuffle] => Ok(shuffle),
            _ => Err(Failure::input("give only one of seed, pysol, microsoft, greenfelt and klondike_solver")),
        }
    }

    /// All that are left, for the game to accept or refuse.
    pub(crate) fn into_flags(self) -> Result<Flags, Failure> {
        let declared = || ALL.iter().flat_map(|game| game.rule_flags.iter().chain(game.deal_flags));
        let is_switch = |name: &str| declared().any(|flag| flag.name == name && flag.value_name.is_none());
        let mut flags = Flags::new();
        for (keyword, value) in &self.0 {
            let name = keyword.replace('_', "-");
            let opposite = name.strip_prefix("no-").map_or(format!("no-{name}"), String::from);
            flags = match value.as_bool() {
                _ if !is_switch(&name) => flags.with(&name, typed(value)),
                Some(true) => flags.switch(&name),
                Some(false) if is_switch(&opposite) => flags.switch(&opposite),
                Some(false) => return Err(Failure::input(format!("{keyword} cannot be switched off; leave it out"))),
                None => return Err(wrong(keyword, "true or false", value)),
            };
        }
        Ok(flags)
    }
}
