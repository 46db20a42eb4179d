//! `solsat solve`

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::files::{is_stream, named_path, write_output};
use super::flags::{InstanceArgs, ResultFlags, SolveFlags};
use super::{Exit, print, terminal};
use crate::budget::Budget;
use crate::games::{Form, Outcome};
use crate::pipeline::{Progress, Refutation, Style, Wanted};
use crate::system::{Within, create_folder_atomically, is_taken};
use crate::{Error, Instance, Options, Verdict, page};

/// Decide an instance, and print the verdict and the verified moves
#[derive(Args)]
#[command(after_help = "Example:\n  solsat deal scorpion --pysol 5 | solsat solve - --boards")]
pub(super) struct Solve {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Write the verdict's evidence to this new folder, for `solsat check`
    #[arg(long, value_name = "DIR", value_parser = named_path(), help_heading = "Evidence")]
    certificate: Option<PathBuf>,
    /// Write the formula that decided, as DIMACS that `decode` can read
    #[arg(long, value_name = "FILE", help_heading = "Evidence")]
    dump_cnf: Option<PathBuf>,
    /// Leave the comments out of --dump-cnf, for checkers that cannot read long lines
    #[arg(long, requires = "dump_cnf", help_heading = "Evidence")]
    no_header: bool,
    /// Write a DRAT proof that the formula of --dump-cnf is unsatisfiable
    #[arg(long, value_name = "FILE", help_heading = "Evidence")]
    proof: Option<PathBuf>,
    /// Write a page that replays the win, or draws the reason for the loss
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    #[command(flatten)]
    flags: SolveFlags,
    #[command(flatten)]
    output: ResultFlags,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let options = self.flags.options()?;
        if let Some(taken) = self.certificate.as_ref().filter(|folder| is_taken(folder)) {
            return Err(Error::Usage(format!("{} exists already; --certificate needs a new folder", taken.display())));
        }
        if self.proof.is_some() {
            options.solver.check_writes_proofs()?;
        }
        let outputs = [
            ("--html", self.html.as_deref()),
            ("--certificate", self.certificate.as_deref()),
            ("--dump-cnf", self.dump_cnf.as_deref()),
            ("--proof", self.proof.as_deref()),
        ];
        self.instance.file.check_survives(&outputs)?;
        let to_stdout = outputs.iter().filter(|(_, path)| path.is_some_and(is_stream)).count();
        if to_stdout > 1 {
            return Err(Error::Usage("only one file can be `-`, standard output".into()));
        }
        let (instance, options) = self.instance.read_on_the_clock(&options)?;
        let wanted = Wanted { certificate: self.certificate.is_some(), explanation: true, verdict_only: false };
        let outcome = instance.solve_in_full(&options, wanted, &mut tell_progress)?;
        // The verdict is printed even if a file cannot be written, and the files even if the reader has gone.
        let printed = match to_stdout == 1 {
            true => Ok(Exit::of(&outcome.report.verdict)),
            false => print::report(&instance, &outcome.report, self.output),
        };
        terminal::show_progress("writing files");
        if let Some(path) = &self.html {
            write_output(Some(path), |out| page::write(&instance, &outcome.report, out))?;
        }
        if let Some(folder) = &self.certificate {
            write_certificate(&outcome, folder)?;
        }
        if self.dump_cnf.is_some() || self.proof.is_some() {
            let budget = options.budget().with_grace();
            match self.write_formula_and_proof(&instance, &outcome, &options, &budget) {
                Err(Error::Stopped(stop)) => {
                    print::to_stderr(format_args!("note: the formula or the proof was not written: {stop}"));
                    return printed.and(Ok(Exit::Undecided));
                }
                written => written?,
            }
        }
        printed
    }

    fn write_formula_and_proof(
        &self,
        instance: &Instance,
        outcome: &Outcome,
        options: &Options,
        budget: &Budget,
    ) -> Result<(), Error> {
        let encoded;
        let cnf = match outcome.record.formula() {
            Some(cnf) => cnf,
            None => {
                print::to_stderr("note: no formula decided this, so the formula is the one that `encode` writes");
                encoded = instance.encode(options, Form::default(), budget)?;
                &encoded
            }
        };
        if let Some(path) = &self.dump_cnf {
            let style = Style { no_header: self.no_header, ..Style::default() };
            write_output(Some(path), |out| cnf.write(&instance.to_json(), style, &mut Within(out, budget)))?;
        }
        match (&self.proof, &outcome.record.refutation) {
            (None, _) => {}
            (Some(path), Some(Refutation::Formula { proof: Some(proof), .. })) if options.solver.records_proofs() => {
                write_output(Some(path), |out| proof.write_drat(&mut BufWriter::new(Within(out, budget))))?;
            }
            (Some(path), refutation)
                if matches!(refutation, Some(Refutation::Formula { .. }))
                    || outcome.report.verdict == Verdict::Unwinnable =>
            {
                let drat = options.solver.drat(&cnf.formula, budget)?;
                write_output(Some(path), |out| Within(out, budget).write_all(&drat))?;
                if options.solver.writes_frat() {
                    print::to_stderr("note: CryptoMiniSat writes its proof in FRAT, not DRAT");
                }
            }
            (Some(_), _) => print::to_stderr("note: no formula was refuted, so there is no proof to write"),
        }
        Ok(())
    }
}

fn tell_progress(progress: Progress) {
    match progress {
        Progress::Trying { method, max_cost: None } => terminal::show_progress(format!("trying {method}")),
        Progress::Trying { method, max_cost: Some(cost) } => {
            terminal::show_progress(format!("trying {method}, for a win that costs at most {cost}"));
        }
        Progress::Better(win) => {
            print::to_stderr(format_args!("found a win of cost {}: {}", win.cost(), win.moves().join(", ")));
        }
    }
}

fn write_certificate(outcome: &Outcome, folder: &Path) -> Result<(), Error> {
    let Some(files) = &outcome.certificate else {
        print::to_stderr("note: there is no verdict, so there is no certificate");
        return Ok(());
    };
    create_folder_atomically(folder, |draft| {
        files.iter().try_for_each(|(name, contents)| fs::write(draft.join(name), contents))
    })
    .map_err(Error::io(format!("write the certificate {}", folder.display())))
}
