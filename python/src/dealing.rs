//! The games, their flags, and dealing.

use std::num::NonZeroU64;

use pyo3::prelude::*;
use serde_json::json;
use solsat::deals::{self, Selection};
use solsat::games::ALL;
use solsat::{Error, Numbering, RuleFile, Shuffle, VerdictKind};

use crate::calls::interruptible;
use crate::errors::{Outcome, usage};
use crate::instance::Instance;
use crate::settings::{FlagList, Settings, flags_of};

/// Each game and preset: its name, its game, and what it is.
#[pyfunction]
pub(crate) fn games() -> Vec<(&'static str, &'static str, &'static str)> {
    let presets =
        ALL.iter().flat_map(|game| game.presets.iter().map(|preset| (preset.name, game.name, preset.about())));
    ALL.iter().map(|game| (game.name, game.name, game.about)).chain(presets).collect()
}

#[pyfunction]
pub(crate) fn is_game(name: &str) -> bool {
    solsat::games::named(name).is_some()
}

#[pyfunction]
pub(crate) fn preset(name: &str) -> Outcome<String> {
    Ok(RuleFile::of_preset(name)?.to_string())
}

/// The flags that take no value: those for rules and deals, and those for encodings.
#[pyfunction]
pub(crate) fn switches() -> (Vec<&'static str>, Vec<&'static str>) {
    let of_games = ALL.iter().flat_map(|game| game.rule_flags.iter().chain(game.deal_flags));
    let of_games = of_games.filter(|flag| flag.value_name.is_none()).map(|flag| flag.name);
    (of_games.collect(), ALL.iter().flat_map(|game| game.switches).map(|flag| flag.name).collect())
}

/// A rule file's text, and what messages call it.
pub(crate) fn rule_file((text, name): &(String, String)) -> Result<RuleFile, Error> {
    Ok(RuleFile::parse(text, name).map_err(|error| error.in_file(name))?)
}

fn shuffle(numbering: &str, number: u64) -> Result<Shuffle, Error> {
    let small = || u32::try_from(number).map_err(|_| usage(format!("{numbering} takes a number up to {}", u32::MAX)));
    Ok(match numbering {
        "seed" => Shuffle::Seed(number),
        "unstated" => Shuffle::Unstated(number),
        "microsoft" => Shuffle::Microsoft(number),
        "greenfelt" => Shuffle::Greenfelt(small()?),
        "klondike_solver" => Shuffle::KlondikeSolver(small()?),
        _ => return Err(usage(format!("there is no numbering {numbering}"))),
    })
}

fn verdict(is_winnable: bool) -> VerdictKind {
    if is_winnable { VerdictKind::Winnable } else { VerdictKind::Unwinnable }
}

/// A seed, with its deal and its grade as JSON, or else with the reason why it is undecided.
type Selected = (u64, Option<Instance>, String);

#[derive(FromPyObject)]
enum Rules {
    Named(String),
    Written((String, String)),
}

#[pyclass(frozen, module = "solsat._native")]
pub(crate) struct Dealer(pub(crate) solsat::Dealer);

#[pymethods]
impl Dealer {
    #[new]
    fn new(rules: Rules, flags: FlagList) -> Outcome<Self> {
        Ok(Self(match rules {
            Rules::Named(name) => solsat::Dealer::new(&name, flags_of(flags))?,
            Rules::Written(rules) => solsat::Dealer::from_rules(rule_file(&rules)?, flags_of(flags))?,
        }))
    }

    fn deal(&self, py: Python, numbering: &str, number: u64) -> Outcome<Instance> {
        Ok(Instance(py.detach(|| self.0.deal(shuffle(numbering, number)?))?))
    }

    fn numbered_by(&self, numbering: &str) -> Self {
        Self(self.0.clone().numbered_by(match numbering {
            "microsoft" => Numbering::Microsoft,
            "pysol" => Numbering::Pysol,
            _ => Numbering::Seeds,
        }))
    }

    /// PySolFC's numbers can be longer than 64 bits.
    fn deal_as_pysol(&self, number: &str) -> Outcome<Instance> {
        let number = number.parse().map_err(|why| usage(format!("pysol: {why}")))?;
        Ok(Instance(self.0.deal(Shuffle::Pysol(number))?))
    }

    fn find(&self, py: Python, seed: u64, is_winnable: bool, settings: Settings) -> Outcome<Option<Instance>> {
        let dealer = self.0.clone();
        let found = interruptible(py, settings.options()?, move |options, _| {
            dealer.find(seed, verdict(is_winnable), options, |_| {})
        });
        Ok(found?.map(|(_, instance)| Instance(instance)))
    }

    fn select(
        &self,
        py: Python,
        seeds: (u64, u64),
        is_winnable: Option<bool>,
        level: Option<u8>,
        count: Option<NonZeroU64>,
        settings: Settings,
    ) -> Outcome<Vec<Selected>> {
        let (dealer, mut selection) = (self.0.clone(), Selection::new(seeds.0..=seeds.1));
        (selection.verdict, selection.count, selection.jobs) =
            (is_winnable.map(verdict), count, settings.jobs_or_cores());
        selection.level = level;
        interruptible(py, settings.options()?, move |options, _| {
            let mut selected = Vec::new();
            let with_grade = |_, instance, report: Option<solsat::Report>| {
                Ok((Instance(instance), json!(report.and_then(|report| report.grade)).to_string()))
            };
            let keep = |seed, outcome| {
                selected.extend(match outcome {
                    deals::Outcome::Kept((instance, grade)) => Some((seed, Some(instance), grade)),
                    deals::Outcome::Undecided(reason) => Some((seed, None, reason)),
                    deals::Outcome::Rejected => None,
                });
                Ok(())
            };
            selection.run(&dealer, options, with_grade, keep).map(|()| selected)
        })
    }
}
