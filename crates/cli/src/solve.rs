//! `solsat solve`

use std::path::PathBuf;

use clap::Args;
use solsat::reductions::labelled;
use solsat::render::write_page;
use solsat::{Detail, Error, Instance, Options, Progress, Report, Solution, VerdictKind};

use super::files::{self, is_stream, named_path, write_output};
use super::flags::{InstanceArgs, MoveNotation, SolveFlags};
use super::print::ResultFlags;
use super::{Exit, print, terminal};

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
    /// Write a DRAT proof that the formula of --dump-cnf is unsatisfiable, which proves the loss
    #[arg(long, value_name = "FILE", help_heading = "Evidence")]
    proof: Option<PathBuf>,
    /// Write a page that replays the win, or draws the reason for the loss
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Grade a win from 1, easy, to 5
    #[arg(long, help_heading = "Output")]
    grade: bool,
    /// Also find the most cards that can go up or be cleared, and the moves that do it
    #[arg(long, help_heading = "Output")]
    best: bool,
    /// How to write moves
    #[arg(long, value_name = "NAME", default_value = "cards", conflicts_with = "boards", help_heading = "Output")]
    notation: MoveNotation,
    #[command(flatten)]
    flags: SolveFlags,
    #[command(flatten)]
    output: ResultFlags,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut options = self.flags.options()?;
        (options.certificate, options.detail) = (self.certificate.is_some(), Detail::Core);
        (options.threads, options.grade, options.best) = (self.flags.threads(), self.grade, self.best);
        files::check_is_new(self.certificate.as_deref(), "--certificate")?;
        if self.proof.is_some() {
            options.solver.check_writes_proofs()?;
        }
        let outputs = [
            ("--html", self.html.as_deref()),
            ("--certificate", self.certificate.as_deref()),
            ("--dump-cnf", self.dump_cnf.as_deref()),
            ("--proof", self.proof.as_deref()),
        ];
        files::check_survive(self.instance.inputs().chain(files::of_solver(&options.solver)), &outputs)?;
        let to_stdout = outputs.iter().filter(|(_, path)| path.is_some_and(is_stream)).count();
        if to_stdout > 1 {
            return Err(Error::Usage("only one file can be `-`, standard output".into()));
        }
        let (instance, options) = self.instance.read_on_the_clock(&options)?;
        if self.notation.dialect().is_some() {
            // A game that has no such notation is refused before the work is done.
            instance.in_dialect(solsat::Dialect::Standard, "", &[])?;
        }
        // Without files of evidence, a search may take the place of a formula.
        if self.certificate.is_none() && self.dump_cnf.is_none() && self.proof.is_none() {
            return self.show(&instance, &instance.solve_with_progress(&options, tell_progress)?, to_stdout == 1)?;
        }
        let solution = instance.solve_in_full(&options, tell_progress)?;
        let printed = self.show(&instance, &solution.report, to_stdout == 1)?;
        match (&self.certificate, &solution.certificate) {
            (Some(folder), Some(certificate)) => certificate.save(folder)?,
            (Some(_), None) => print::to_stderr("note: there is no verdict, so there is no certificate"),
            (None, _) => {}
        }
        let written = self.write_formula(&solution);
        let is_formula_written = written.is_ok();
        match written.and_then(|()| self.write_proof(&solution, &options)) {
            Err(Error::Stopped(stop)) => {
                let file = if is_formula_written { "proof" } else { "formula" };
                print::to_stderr(format_args!("note: the {file} was not written: {stop}"));
                printed.and(Ok(Exit::Undecided))
            }
            written => written.and(printed),
        }
    }

    /// The verdict is printed even if the page cannot be written, and files are written even if the reader has
    /// gone. So the inner result is that of printing.
    fn show(&self, instance: &Instance, report: &Report, is_silent: bool) -> Result<Result<Exit, Error>, Error> {
        let printed = match self.notation.dialect() {
            _ if is_silent => Ok(Exit::of(report.verdict.kind())),
            Some(dialect) => print::standard_report(instance, dialect, report, self.output.json),
            None => print::report(instance, report, self.output),
        };
        terminal::show_progress("writing files");
        if let Some(stop) =
            report.stop.filter(|_| self.grade && report.verdict.win().is_some() && report.grade.is_none())
        {
            print::to_stderr(format_args!("note: the win has no grade: {stop}"));
        }
        if let Some(path) = &self.html {
            write_output(Some(path), |out| write_page(&labelled(instance), report, out))?;
        }
        Ok(printed)
    }

    fn write_formula(&self, solution: &Solution) -> Result<(), Error> {
        let has_proof = self.proof.is_some() && solution.report.verdict.kind() == VerdictKind::Unwinnable;
        if self.dump_cnf.is_none() && !has_proof {
            return Ok(());
        }
        let encoded = solution.formula()?.with_header(!self.no_header);
        if !solution.used_a_formula() {
            print::to_stderr("note: no formula decided this, so the formula is the one that `encode` writes");
        }
        self.dump_cnf.iter().try_for_each(|path| write_output(Some(path), |out| encoded.write(out)))
    }

    fn write_proof(&self, solution: &Solution, options: &Options) -> Result<(), Error> {
        let Some(path) = &self.proof else { return Ok(()) };
        let Some(drat) = solution.drat()? else {
            print::to_stderr("note: no formula was refuted, so there is no proof to write");
            return Ok(());
        };
        if options.solver.writes_frat() {
            print::to_stderr("note: CryptoMiniSat writes its proof in FRAT, not DRAT");
        }
        write_output(Some(path), |out| out.write_all(&drat))
    }
}

fn tell_progress(progress: Progress) {
    match progress {
        Progress::Trying { method, max_cost: None, .. } => terminal::show_progress(format!("trying {method}")),
        Progress::Trying { method, max_cost: Some(cost), .. } => {
            terminal::show_progress(format!("trying {method}, for a win that costs at most {cost}"));
        }
        Progress::Better(win) => {
            print::to_stderr(format_args!("found a win of cost {}: {}", win.cost(), win.moves().join(", ")));
        }
        #[allow(unreachable_patterns, reason = "the list is complete only inside the library")]
        _ => {}
    }
}
