//! The result of a solve, the same for every game.

use base::Stop;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{Best, Grade, Grounds, Problem, ReplayError, Solved, Stats, Table, Trust, Verdict, Win};

/// A verdict with its circumstances.
#[derive(Clone, Debug)]
pub struct Report {
    /// The game's name.
    pub game: &'static str,
    /// The verdict, with the moves of a win in the game's notation.
    pub verdict: Verdict,
    /// The size of the instance and the rules under which the verdict holds.
    pub rules: String,
    /// The encoding or analysis that gave the verdict.
    pub decided_by: Option<String>,
    /// Why the verdict holds, where that can be put in words.
    pub explanation: Option<String>,
    /// The moves with which the explanation of a loss shows how far the game can be played. There may be none.
    pub best_line: Vec<String>,
    /// The most cards that can go up or be cleared, if that was asked for.
    pub best: Option<Best>,
    /// Present if a cheapest win was asked for and some win found: no win costs less.
    pub lower_bound: Option<u64>,
    /// How hard a win is to find, if that was asked for.
    pub grade: Option<Grade>,
    /// The external solver on whose unchecked word a loss rests, if there is one.
    pub rests_on: Option<String>,
    /// Whether the verdict's certificate was built and checked.
    pub certified: bool,
    /// What that certificate rests on.
    pub trust: Option<Trust>,
    /// The limit that ended the work early, if one did.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
    /// The pieces that the explanation of a loss names, apart from those in its evidence.
    core: Vec<String>,
    grounds: Option<Grounds>,
    /// Keys that only this game's results have.
    own_keys: Vec<(&'static str, Value)>,
}

impl Report {
    pub(super) fn new(problem: &Problem, solved: Solved) -> Self {
        let Solved {
            verdict,
            decided_by,
            explanation,
            grounds,
            core,
            best_line,
            best,
            rests_on,
            lower_bound,
            stop,
            stats,
        } = solved;
        let verdict = match verdict {
            Verdict::Winnable(win) => Verdict::Winnable(win.written()),
            Verdict::Unwinnable => Verdict::Unwinnable,
            Verdict::Unknown(reason) => Verdict::Unknown(reason),
        };
        Self {
            game: problem.name(),
            certified: false,
            trust: None,
            grade: None,
            core,
            best,
            rests_on,
            own_keys: problem.game.result_keys(&verdict),
            verdict,
            rules: problem.summary(),
            decided_by,
            explanation,
            best_line: best_line.iter().map(ToString::to_string).collect(),
            grounds,
            lower_bound,
            stop,
            stats,
        }
    }

    /// The evidence, if there is some and it has this type. Each module of [`games`](crate::games) has
    /// the type for its game, and a loss by search has [`Searched`](crate::Searched).
    pub fn evidence_as<E: 'static>(&self) -> Option<&E> {
        self.grounds.as_ref()?.get()
    }

    /// The object that `solve --json` prints.
    pub fn to_json(&self) -> Value {
        let mut object = Map::new();
        let mut put = |key: &str, value: Value| value.is_null() || object.insert(key.into(), value).is_none();
        put("game", json!(self.game));
        put("verdict", json!(self.verdict.name()));
        match &self.verdict {
            Verdict::Winnable(win) => {
                put("moves", json!(win.moves()));
                if let Some(lower_bound) = self.lower_bound {
                    put("cost", json!(win.cost()));
                    put("optimal", json!(lower_bound == win.cost()));
                    put("lower_bound", json!(lower_bound));
                }
            }
            Verdict::Unwinnable => {}
            Verdict::Unknown(reason) => _ = put("reason", json!(reason)),
        }
        for (key, value) in &self.own_keys {
            put(key, value.clone());
        }
        put("grade", json!(self.grade));
        put("best", json!(self.best));
        put("explanation", json!(self.explanation));
        put("best_line", json!(Some(&self.best_line).filter(|moves| !moves.is_empty())));
        put("evidence", json!(self.grounds.as_ref().map(Grounds::to_json)));
        put("rests_on", json!(self.rests_on));
        put("certified", json!(self.certified.then_some(true)));
        put("certificate", json!(self.trust));
        put("decided_by", json!(self.decided_by));
        put("rules", json!(self.rules));
        put("stats", json!(self.stats));
        object.into()
    }
}

impl Problem {
    /// The table with the moves of `report`'s win, or the reason for its loss and its best line. There is none for another
    /// instance's report.
    pub fn table(&self, report: &Report) -> Option<Table> {
        let moves = report.verdict.win().map_or(&report.best_line[..], Win::moves).iter();
        let moves = moves.map(|text| self.game.parse_move(text).ok()).collect::<Option<Vec<_>>>()?;
        if matches!(self.game.replay(&moves), Err(ReplayError::Illegal { .. })) {
            return None;
        }
        let mut table = self.game.table_after(&moves, &[])?;
        if report.verdict.win().is_none() {
            table.ending = "The best line ends here, and no moves lead on to a win.".into();
        }
        table.marks = report.core.iter().map(|name| (name.clone(), String::new())).collect();
        if let (Verdict::Unwinnable, Some(grounds)) = (&report.verdict, &report.grounds) {
            self.game.mark(grounds, &mut table);
        }
        Some(table)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
