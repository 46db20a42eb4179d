//! An instance, and all that can be done with one.

use pyo3::prelude::*;
use serde_json::{Value, json};
use solsat::dimacs::{Aim, Form, WcnfFormat};
use solsat::game::ReplayError;
use solsat::reductions::labelled;
use solsat::render::Focus;
use solsat::render::{Figure, write_page, write_stored_page};
use solsat::{Dialect, Options};

use crate::calls::{in_place, interruptible};
use crate::errors::{Outcome, usage};
use crate::files::{Files, files_of, written};
use crate::formula::Formula;
use crate::settings::{FlagList, Settings, flags_of};

pyo3::import_exception!(solsat._errors, IllegalMove);

/// A report, with the certificate, the formula and the proof if they were asked for and exist.
type Solved = (Report, Option<Files>, Option<Formula>, Option<Vec<u8>>);

fn illegal(why: ReplayError) -> PyErr {
    IllegalMove::new_err(why.to_string())
}

#[pyclass(frozen, from_py_object, module = "solsat._native")]
#[derive(Clone)]
pub(crate) struct Instance(pub(crate) solsat::Instance);

#[pymethods]
impl Instance {
    fn game(&self) -> &'static str {
        self.0.game()
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(ToString::to_string).collect()
    }

    fn labels(&self) -> Vec<String> {
        self.0.labels().to_vec()
    }

    fn to_json(&self) -> String {
        self.0.to_json().to_string()
    }

    fn to_text(&self) -> String {
        self.0.to_text()
    }

    fn under(&self, flags: FlagList) -> Outcome<Self> {
        Ok(Self(self.0.under(&flags_of(flags))?))
    }

    fn with_labels(&self, labels: Vec<String>) -> Outcome<Self> {
        Ok(Self(self.0.clone().with_labels(labels)?))
    }

    fn with_gadget_labels(&self) -> Self {
        Self(labelled(&self.0))
    }

    fn play(&self, py: Python, moves: &str) -> Outcome<(Position, Vec<String>)> {
        Ok((
            Position(py.detach(|| self.0.play(moves))?.map_err(illegal)?),
            self.0.read_move_list(moves, None).map(|list| list.moves)?,
        ))
    }

    fn notes_on_moves(&self, moves: &str, dialect: Option<&str>) -> Outcome<Vec<String>> {
        let list = self.0.read_move_list(moves, dialect.and_then(Dialect::named))?;
        Ok(list.notes.iter().map(ToString::to_string).collect())
    }

    /// The single moves of a game under way.
    fn moves_played(&self, moves: &str, dialect: Option<&str>) -> Outcome<Vec<String>> {
        Ok(self.0.read_move_list(moves, dialect.and_then(Dialect::named))?.certain()?)
    }

    fn verify(&self, py: Python, moves: &str, dialect: Option<&str>) -> Outcome<String> {
        let list = py.detach(|| self.0.read_move_list(moves, dialect.and_then(Dialect::named)))?;
        let result = match py.detach(|| self.0.verify(&json!(list.moves).to_string()))? {
            Ok(win) => {
                let mut valid = json!({"valid": true, "moves": win.moves(), "cost": win.cost()});
                list.dialect.iter().for_each(|dialect| valid["notation"] = dialect.name().into());
                valid
            }
            Err(why) => why.to_json(),
        };
        Ok(result.to_string())
    }

    fn in_dialect(&self, dialect: &str, played: &str, moves: Vec<String>) -> Outcome<Vec<String>> {
        let dialect = Dialect::named(dialect).ok_or_else(|| usage("there is no such notation"))?;
        Ok(self.0.in_dialect(dialect, played, &moves)?)
    }

    fn figure(
        &self,
        py: Python,
        played: &str,
        as_tikz: bool,
        chosen: (Vec<String>, Vec<String>, Option<usize>),
    ) -> Outcome<String> {
        let mut focus = Focus::default();
        (focus.only, focus.highlight, focus.elide) = chosen;
        let figure = py.detach(|| Figure::with_focus(&labelled(&self.0), played, &focus))?.map_err(illegal)?;
        Ok(if as_tikz { figure.to_tikz() } else { figure.to_svg() })
    }

    fn stored_page(&self, result: &str) -> Outcome<String> {
        let result: Value = serde_json::from_str(result).map_err(|why| usage(why.to_string()))?;
        Ok(written(|out| write_stored_page(&labelled(&self.0), &result, out))?)
    }

    fn solve(&self, py: Python, settings: Settings, certificate: bool, formula: bool, proof: bool) -> Outcome<Solved> {
        let (instance, mut options) = (self.0.clone(), settings.options()?);
        (options.threads, options.certificate) = (settings.jobs.unwrap_or(1), certificate);
        if proof {
            options.solver.check_writes_proofs()?;
        }
        let solve = move |options: &Options| {
            // Without files of evidence, a search may take the place of a formula.
            if !(certificate || formula || proof) {
                return Ok((Report(instance.solve(options)?), None, None, None));
            }
            let solution = instance.solve_in_full(options, |_| {})?;
            let files = solution.certificate.as_ref().filter(|_| certificate).map(files_of).transpose()?;
            let formula = formula.then(|| solution.formula()).transpose()?.map(Formula);
            let proof = proof.then(|| solution.drat()).transpose()?.flatten();
            Ok((Report(solution.report), files, formula, proof))
        };
        match options.threads {
            1 => in_place(py, options, solve),
            _ => interruptible(py, options, move |options, _| solve(options)),
        }
    }

    fn hint(&self, py: Python, played: String, settings: Settings) -> Outcome<String> {
        let instance = self.0.clone();
        let hint =
            interruptible(py, settings.options()?, move |options, _| instance.hint(&played, &options.started()))?;
        Ok(hint.to_json().to_string())
    }

    fn count(&self, py: Python, settings: Settings) -> Outcome<Vec<u8>> {
        let instance = self.0.clone();
        Ok(interruptible(py, settings.options()?, move |options, _| instance.count(options))?.to_be_bytes())
    }

    fn encode(
        &self,
        py: Python,
        settings: Settings,
        names: bool,
        wcnf: Option<&str>,
        countable: bool,
        aim: Option<&str>,
    ) -> Outcome<Formula> {
        let (instance, mut form) = (self.0.clone(), Form::default());
        (form.names, form.countable, form.best) = (names, countable, settings.best);
        form.aim = match aim {
            None => None,
            Some("win") => Some(Aim::Win),
            Some("loss") => Some(Aim::Loss),
            Some(_) => return Err(usage("for_ is `win` or `loss`").into()),
        };
        form.wcnf = match wcnf {
            None => None,
            Some("old") => Some(WcnfFormat::Old),
            Some("2022" | "new") => Some(WcnfFormat::Of2022),
            Some(_) => return Err(usage("wcnf_format is `old` or `2022`").into()),
        };
        interruptible(py, settings.options()?, move |options, _| instance.encode(options, form)).map(Formula)
    }
}

#[pyclass(frozen, module = "solsat._native")]
pub(crate) struct Position(solsat::Position);

#[pymethods]
impl Position {
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn play(&self, chosen: &str) -> PyResult<Self> {
        self.0.play(chosen).map(Self).map_err(illegal)
    }

    fn to_json(&self) -> String {
        self.0.to_json().to_string()
    }

    fn to_text(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(frozen, module = "solsat._native")]
pub(crate) struct Report(pub(crate) solsat::Report);

#[pymethods]
impl Report {
    fn to_json(&self) -> String {
        self.0.to_json().to_string()
    }

    fn cost(&self) -> Option<u64> {
        self.0.verdict.win().map(solsat::game::Win::cost)
    }

    fn page(&self, instance: &Instance) -> Outcome<String> {
        Ok(written(|out| write_page(&labelled(&instance.0), &self.0, out))?)
    }
}
