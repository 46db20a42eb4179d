//! Erases a game's types, so that one [`Instance`](super::Instance) serves every game.

use std::io;

use console::Style;
use serde_json::Value;

use super::hint::{Hint, Resume, advise};
use super::instance::{Board, OnBoard, check_certificate};
use super::moves::{read_moves, read_noted_moves};
use super::{Form, Notation, Outcome, Report};
use crate::Error;
use crate::budget::Budget;
use crate::cnf::Dimacs;
use crate::game::{ReplayError, Win, replay};
use crate::input::{InputError, Note};
use crate::pipeline::certificate::{self, Checked};
use crate::pipeline::{self, Cnf, Compiled, Header, Options, Progress, Record, Solved, Verdict, Wanted};
use crate::solver::SolverOutput;
use crate::table::{Depict, Table};

pub(super) trait AnyGame: Send + Sync {
    fn name(&self) -> &'static str;
    fn to_json(&self) -> Value;
    fn to_text(&self) -> String;
    fn summary(&self) -> String;
    fn draw_start(&self) -> String;
    fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError>;
    fn check(&self, read: certificate::Read, budget: &Budget) -> Result<Checked, Error>;
    fn solve(&self, options: &Options, wanted: Wanted, on_progress: &mut dyn FnMut(Progress))
    -> Result<Outcome, Error>;
    fn encode(&self, options: &Options, form: Form, budget: &Budget) -> Result<Cnf, Error>;
    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error>;
    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError>;
    fn boards(&self, win: &Win<String>, on_board: OnBoard) -> io::Result<()>;
    fn hint(&self, played: &str, options: &Options) -> Result<(usize, Hint), Error>;
    fn table(&self, report: &Report) -> Table;
    fn adorn(&self, word: &str) -> Option<(String, Style)>;
}

impl<G: Notation> Board for (&G, &G::State) {
    fn to_json(&self) -> Value {
        self.0.position_json(self.1)
    }

    fn draw(&self) -> String {
        self.0.draw(self.1)
    }
}

impl<G: Resume + Notation + Depict + Send + Sync> AnyGame for G {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn to_json(&self) -> Value {
        Notation::to_json(self)
    }

    fn to_text(&self) -> String {
        Notation::to_text(self)
    }

    fn summary(&self) -> String {
        Notation::summary(self)
    }

    fn draw_start(&self) -> String {
        self.draw(&self.start())
    }

    fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError> {
        read_noted_moves(self, moves).map(|(_, notes)| notes)
    }

    fn solve(
        &self,
        options: &Options,
        wanted: Wanted,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, Error> {
        let (mut solved, record) = pipeline::solve(self, options, wanted, on_progress)?;
        let mut certificate = None;
        // What was found just before the deadline still gets a moment to be certified.
        let mut budget = options.budget();
        while wanted.certificate && certificate.is_none() && !matches!(solved.verdict, Verdict::Unknown(_)) {
            let is_optimal = |bound| matches!(&solved.verdict, Verdict::Winnable(win) if win.cost() == bound);
            let needs_proof = solved.lower_bound.is_some_and(|bound| is_optimal(bound) && bound > self.least_cost());
            budget = if needs_proof { budget } else { budget.with_grace() };
            match certify(Notation::to_json(self), &solved, &record, options.certify, &budget) {
                Ok(files) => certificate = Some(files),
                // The moves are quick to check, even if their optimality is not.
                Err(Error::Stopped(stop)) if needs_proof => {
                    (solved.lower_bound, solved.stop) = (Some(self.least_cost()), Some(stop));
                }
                Err(Error::Stopped(stop)) => solved = Solved { stats: solved.stats, ..Solved::stopped(stop) },
                Err(error) => return Err(error),
            }
        }
        let mut report = Report::new(self, solved);
        report.certified = options.certify && certificate.is_some();
        Ok(Outcome { report, record, certificate })
    }

    fn check(&self, read: certificate::Read, budget: &Budget) -> Result<Checked, Error> {
        let moves = |text: &str| read_moves(self, text).map_err(|error| error.summary());
        certificate::check(self, &Notation::to_json(self), read, moves, budget)
    }

    fn encode(&self, options: &Options, form: Form, budget: &Budget) -> Result<Cnf, Error> {
        let mut compiled = Compiled::new(self, self.recipe(options.request::<G>()?)?, options.max_clauses, form.names)?;
        compiled.build(budget)?;
        if form.weighted {
            compiled.add_costs()?;
        }
        Ok(compiled.into())
    }

    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error> {
        Ok(Report::new(self, pipeline::decode(self, header, file, output)?))
    }

    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        Ok(replay(self, read_moves(self, moves)?).map(|win| win.written()))
    }

    fn boards(&self, win: &Win<String>, on_board: OnBoard) -> io::Result<()> {
        let mut state = self.start();
        for text in win.moves() {
            self.parse_move(text).and_then(|chosen| self.apply(&mut state, &chosen)).map_err(io::Error::other)?;
            on_board(text, &(self, &state))?;
        }
        Ok(())
    }

    fn hint(&self, played: &str, options: &Options) -> Result<(usize, Hint), Error> {
        let played = read_moves(self, played)?;
        Ok((played.len(), advise(self, &played, options)?))
    }

    fn table(&self, report: &Report) -> Table {
        let moves = if let Verdict::Winnable(win) = &report.verdict { win.moves() } else { &[] };
        let moves: Vec<_> = moves.iter().map(|text| self.parse_move(text).expect("a win's moves read back")).collect();
        let mut table = Table::of(self, &moves);
        table.marks = report.core.iter().map(|name| (name.clone(), String::new())).collect();
        if let (Verdict::Unwinnable, Some(evidence)) = (&report.verdict, &report.evidence) {
            self.mark(&mut table, evidence);
        }
        table
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        G::adorn(word)
    }
}

/// The verdict's certificate. With `is_checked`, it is read back and checked as `solsat check` would.
fn certify<M: ToString>(
    instance: Value,
    solved: &Solved<M>,
    record: &Record,
    is_checked: bool,
    budget: &Budget,
) -> Result<certificate::Files, Error> {
    let files = certificate::assemble(instance, solved, record.refutation.as_ref(), budget)?;
    let read = |name: &str| {
        files.iter().find(|file| file.0 == name).map(|file| file.1.clone()).ok_or(io::ErrorKind::NotFound.into())
    };
    match is_checked.then(|| check_certificate(&read, budget)) {
        Some(Err(Error::CheckFailed(why))) => {
            Err(Error::CheckFailed(format!("the verdict's certificate does not check: {why}")))
        }
        Some(Err(error)) => Err(error),
        _ => Ok(files),
    }
}
