//! What must happen before what in every game, read straight off the layout.

use base::{Budget, count, list};
use engine::{Evidence, Table};
use itertools::Itertools;
use sat::Dag;
use serde::{Deserialize, Serialize};

use super::rules::Scorpion;
use super::runs::{Event, Runs};

/// The events that `event` waits for.
pub(super) fn waits_for(runs: &Runs, event: Event) -> impl Iterator<Item = Event> {
    let mut waits = [None; 3];
    match runs.runs.get(event) {
        Some(run) if run.is_home() => {}
        Some(run) => {
            let target = run.target.map(|target| &runs.runs[target]);
            waits[0] = target.and_then(|target| target.cover);
            waits[1] = if run.is_locked_for_good() { Some(event) } else { run.cover.filter(|_| run.locked) };
            waits[2] = runs.deal().filter(|_| run.in_stock() || target.is_some_and(|target| target.in_stock()));
        }
        None => waits[0] = runs.shift_events().contains(&(event - 1)).then(|| event - 1),
    }
    waits.into_iter().flatten()
}

/// Why a layout is lost before any move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Deadlock {
    /// There are more suits than columns.
    TooFewColumns,
    /// Each of these runs waits for the next, and the last for the first.
    Cycle(Vec<usize>),
}

fn suits(runs: &Runs) -> usize {
    runs.runs.iter().filter(|run| run.is_king()).count()
}

/// The static order of events, or why the game cannot be won.
pub(super) fn analyse(runs: &Runs) -> Result<Dag, Deadlock> {
    if suits(runs) > runs.bases.len() {
        return Err(Deadlock::TooFewColumns);
    }
    let edges = runs.events().flat_map(|event| waits_for(runs, event).map(move |earlier| (earlier, event)));
    Dag::new(runs.events().len(), edges.collect()).map_err(Deadlock::Cycle)
}

/// The same, with the reason in words. They go into the headers of formulas, so they must not change.
pub(super) fn precedences(runs: &Runs) -> Result<Dag, String> {
    analyse(runs).map_err(|deadlock| deadlock.describe(runs))
}

impl Evidence<Scorpion> for Deadlock {
    fn refutes(&self, game: &Scorpion, _: Option<u64>, _: &Budget) -> Result<(), String> {
        if self.holds(&Runs::new(game, 0)) { Ok(()) } else { Err("this layout has no such deadlock".into()) }
    }

    fn explain(&self, game: &Scorpion) -> String {
        let so = match self {
            Self::TooFewColumns => "",
            Self::Cycle(cycle) if cycle.len() == 1 => "\nso it can never move, as it must in a win",
            Self::Cycle(_) => "\nso none of these cards can be the first to move, and a win must move them all",
        };
        self.describe(&Runs::new(game, 0)) + so
    }

    /// An arrow from each card to the one that it waits for.
    fn mark(&self, game: &Scorpion, table: &mut Table) {
        let runs = Runs::new(game, 0);
        if let Deadlock::Cycle(cycle) = self
            && self.holds(&runs)
        {
            let names: Vec<_> = cycle.iter().map(|&event| runs.runs[event].head.to_string()).collect();
            table.arrows = names.iter().cloned().zip(names.iter().cycle().skip(1).cloned()).collect();
            table.marks = names.into_iter().map(|name| (name, String::new())).collect();
        }
    }
}

impl Deadlock {
    pub(super) fn holds(&self, runs: &Runs) -> bool {
        let waits = |(&event, &awaited): (&Event, &Event)| {
            runs.is_mandatory(event) && waits_for(runs, event).contains(&awaited)
        };
        match self {
            Self::TooFewColumns => suits(runs) > runs.bases.len(),
            Self::Cycle(cycle) => !cycle.is_empty() && cycle.iter().circular_tuple_windows().all(waits),
        }
    }

    fn describe(&self, runs: &Runs) -> String {
        match self {
            Self::TooFewColumns => format!(
                "each of {} suits needs its own column, and the layout has {}",
                suits(runs),
                count(runs.bases.len(), "column")
            ),
            Self::Cycle(cycle) => explain(runs, cycle),
        }
    }
}

/// Each event in `cycle` waits for the next, and the last for the first.
fn explain(runs: &Runs, cycle: &[Event]) -> String {
    let reason = |(&event, &awaited): (&Event, &Event)| {
        let (run, blocker) = (&runs.runs[event], runs.name(awaited));
        match run.target.map(|target| &runs.runs[target]) {
            _ if event == awaited && run.is_locked_for_good() => {
                format!("{} is face down under a card that can never leave it", run.head)
            }
            Some(target) if target.cover == Some(awaited) => {
                format!("{} waits for {blocker} to leave {}", run.head, target.tail)
            }
            _ => format!("{} is face down and waits for {blocker}", run.head),
        }
    };
    list(cycle.iter().circular_tuple_windows().map(reason))
}
