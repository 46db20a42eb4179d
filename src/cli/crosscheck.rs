//! `solsat crosscheck`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::files::{InputFile, named_path};
use super::flags::{MAX_SOURCE_SIZE, ReadingFlags, SolveFlags, parse_range};
use super::{Exit, print, terminal};
use crate::input::one_line;
use crate::random::Random;
use crate::reductions::{
    Answer, AnyReduction, Comparison, Counterexample, Graph, Outcome, Reduction, Shrinking, Source, UnderRules,
    UserProgram, crosscheck,
};
use crate::system::{Program, is_taken, map_in_order};
use crate::wording::count;
use crate::{Error, Options};

/// Test a reduction: solve a source and the instance built from it, and compare
#[derive(Args)]
#[command(override_usage = "solsat crosscheck [OPTIONS] <NAME|--command <PROGRAM>> <SOURCE|--random <N>>")]
#[command(after_help = "Examples:\n  solsat crosscheck scorpion-4suit formula.cnf\n  \
    solsat crosscheck --command 'python3 mine.py' --random 200 --vars 3..8")]
pub(super) struct Crosscheck {
    #[arg(value_name = "NAME", help = format!("The reduction: {}", AnyReduction::names().join(", ")))]
    first: Option<std::ffi::OsString>,
    /// A formula in DIMACS, or a graph
    #[arg(value_name = "SOURCE")]
    second: Option<std::ffi::OsString>,
    /// Test your own reduction: a program that reads DIMACS and prints an instance
    #[arg(long, value_name = "PROGRAM")]
    command: Option<String>,
    /// Test N random sources, half of each verdict
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// The random sources' numbers of variables, or of vertices
    #[arg(long, value_name = "A..B", default_value = "3..8", requires = "random", value_parser = |text: &str| parse_range(text, 1..=MAX_SOURCE_SIZE))]
    vars: RangeInclusive<u64>,
    /// Give your program graphs, not formulas. A source file shows this by itself
    #[arg(long, requires = "command")]
    graphs: bool,
    /// The seed of the random sources
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    seed: u64,
    /// How far to shrink a counterexample
    #[arg(long, value_name = "HOW", default_value = "full")]
    shrink: Shrinking,
    /// The new folder for a counterexample [default: counterexample, or counterexample-2 and so on]
    #[arg(long, value_name = "DIR", value_parser = named_path())]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    flags: SolveFlags,
}

/// How many random sources came to what.
#[derive(Default, serde::Serialize)]
struct Tally {
    sources: u64,
    satisfiable: u64,
    unsatisfiable: u64,
    undecided: u64,
    mismatches: u64,
}

/// What ends a run over random sources early.
enum Stop<S: Source> {
    Mismatch(Box<Comparison<S>>),
    Failed(Error),
}

impl Crosscheck {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let usage = |message: &str| Err(Error::Usage(message.into()));
        let options = self.flags.options()?;
        let file = if self.command.is_some() { &self.first } else { &self.second }.clone().map(InputFile::from);
        let source = file.map(|file| file.text().map(|text| (file, text))).transpose()?;
        let user_program;
        let reduction = match (&self.command, &self.first, &self.second) {
            (None, None, _) => return usage("name a reduction, or give your own with --command"),
            (None, Some(name), _) => AnyReduction::find(&name.to_string_lossy()).map_err(Error::Usage)?,
            (Some(_), _, Some(_)) => {
                return usage("--command takes the place of the reduction's name; give only a source");
            }
            (Some(command), _, None) => {
                let program = Program::parse(command).map_err(Error::Usage)?;
                user_program = UserProgram { program, reading: self.reading.reading() };
                let takes_graphs = self.graphs || source.as_ref().is_some_and(|(_, text)| Graph::is_likely(text));
                if takes_graphs {
                    AnyReduction::FromGraph(&user_program)
                } else {
                    AnyReduction::FromFormula(&user_program)
                }
            }
        };
        if let Some(taken) = self.save.as_ref().filter(|folder| is_taken(folder)) {
            return usage(&format!("{} exists already; --save needs a new folder", taken.display()));
        }
        match reduction {
            AnyReduction::FromFormula(reduction) => self.check(reduction, source, &options),
            AnyReduction::FromGraph(reduction) => self.check(reduction, source, &options),
        }
    }

    fn check<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        source: Option<(InputFile, String)>,
        options: &Options,
    ) -> Result<Exit, Error> {
        let reduction = &UnderRules(reduction, self.reading.reading().rules);
        // One source has one deadline, which covers shrinking too. Among random ones, shrinking has its own.
        let options = &if source.is_some() { options.started() } else { options.clone() };
        let (mut json, mut text, exit, mismatch) = match (source, self.random) {
            (Some((file, text)), None) => {
                terminal::show_progress("solving both sides");
                let comparison = crosscheck(reduction, file.source(&text)?, options)?;
                print::notes(&comparison.instance);
                let exit = if comparison.outcome == Outcome::Agree { Exit::Success } else { Exit::Undecided };
                (comparison.to_json(), describe(&comparison), exit, Some(comparison).filter(Comparison::is_mismatch))
            }
            (None, Some(sources)) => {
                let (tally, mismatch) = self.check_random(reduction, sources, options)?;
                (
                    tally.to_json(),
                    tally.describe(),
                    if tally.undecided == 0 { Exit::Success } else { Exit::Undecided },
                    mismatch,
                )
            }
            _ => return Err(Error::Usage("give either a source or --random N".into())),
        };
        let exit = if mismatch.is_some() { Exit::CheckFailed } else { exit };
        if let Some(found) = mismatch {
            print::to_stderr(format_args!("mismatch on a source of {}; shrinking it", found.source.describe()));
            let options = &options.started();
            let counterexample = Counterexample::new(reduction, found, self.shrink, options);
            if let Err(stop) = options.budget().stopped() {
                print::to_stderr(format_args!("note: shrinking ended early: {stop}"));
            }
            let folder = self.save.clone().unwrap_or_else(free_folder);
            counterexample.save(&folder, options)?;
            let smallest = &counterexample.smallest;
            text += &format!(
                "\nsmallest counterexample, saved in {}:\n{}{}",
                one_line(&folder.to_string_lossy()),
                smallest.source.to_text(),
                describe(smallest)
            );
            json["counterexample"] = smallest.to_json();
            json["counterexample"]["text"] = json!(smallest.source.to_text());
            json["counterexample"]["folder"] = json!(folder.to_string_lossy());
        }
        if self.json {
            print::json_line(&json)?
        } else {
            print::to_stdout(|out| out.write_all(text.as_bytes()))?
        }
        Ok(exit)
    }

    /// Stops at the first mismatch. Each source has its own seed, so jobs change nothing.
    fn check_random<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        sources: u64,
        options: &Options,
    ) -> Result<(Tally, Option<Comparison<S>>), Error> {
        let mut seeds = Random::new(self.seed);
        let cases = (0..sources).map(|index| (index % 2 == 0, Random::new(seeds.next_u64())));
        let check = |(wanted, mut random): (bool, Random)| {
            let size = *self.vars.start() as usize + random.below(self.vars.clone().count());
            let options = &options.started();
            crosscheck(reduction, S::random(size, wanted, &mut random, options)?, options)
        };
        let (mut tally, count_one) = (Tally::default(), terminal::count_progress("sources", 0, sources));
        let ended = map_in_order(cases, self.flags.jobs(), check, |checked| {
            tally.sources += 1;
            count_one();
            if let Err(Error::Stopped(_)) = checked {
                tally.undecided += 1;
                return Ok(());
            }
            let comparison = checked.map_err(Stop::Failed)?;
            if tally.sources == 1 {
                print::notes(&comparison.instance);
            }
            *match (&comparison.outcome, &comparison.answer) {
                (Outcome::Mismatch(_), _) => &mut tally.mismatches,
                (Outcome::Undecided(_), _) => &mut tally.undecided,
                (Outcome::Agree, Answer::Yes(_)) => &mut tally.satisfiable,
                (Outcome::Agree, _) => &mut tally.unsatisfiable,
            } += 1;
            if comparison.is_mismatch() { Err(Stop::Mismatch(comparison.into())) } else { Ok(()) }
        });
        match ended {
            Ok(()) => Ok((tally, None)),
            Err(Stop::Mismatch(comparison)) => Ok((tally, Some(*comparison))),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

impl Tally {
    fn to_json(&self) -> Value {
        let mut object = json!(self);
        object["agree"] = json!(self.undecided + self.mismatches == 0);
        object
    }

    fn describe(&self) -> String {
        let Self { sources, satisfiable, unsatisfiable, undecided, mismatches } = *self;
        let headline = if mismatches > 0 {
            "mismatch"
        } else if undecided > 0 {
            "undecided"
        } else {
            "agree"
        };
        let sources = count(sources as usize, "source");
        format!(
            "{headline}\n{sources}: {satisfiable} satisfiable and winnable, {unsatisfiable} unsatisfiable and unwinnable, {undecided} undecided, {mismatches} mismatched\n"
        )
    }
}

fn describe<S: Source>(comparison: &Comparison<S>) -> String {
    let Comparison { source, answer, report, read_back, outcome, .. } = comparison;
    let headline = match outcome {
        Outcome::Agree => "agree".into(),
        Outcome::Mismatch(why) => format!("mismatch: {why}"),
        Outcome::Undecided(why) => format!("undecided: {why}"),
    };
    let witness = read_back
        .iter()
        .map(|witness| format!("{} read off the win: {}\n", S::WITNESS, S::witness_json(witness)))
        .join("");
    format!(
        "{headline}\nsource: {} ({})\ninstance: {} ({}: {})\n{witness}",
        answer.name(),
        source.describe(),
        report.verdict.name(),
        report.game,
        report.rules
    )
}

fn free_folder() -> PathBuf {
    let names =
        ["counterexample".to_owned()].into_iter().chain((2u64..).map(|number| format!("counterexample-{number}")));
    names.map(PathBuf::from).find(|folder| !is_taken(folder)).expect("the names never run out")
}
