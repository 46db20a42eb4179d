//! `solsat crosscheck`

use std::convert::identity;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::json;
use solsat::files::{InputFile, is_taken};
use solsat::reductions::{
    Agreement, AnyReduction, Comparison, Counterexample, Decider, Graph, Reduction, Sample, SampleTally, Shrinking,
    Source, Strategy, TextSource, UnderRules, UserDecider, UserGenerator, UserProgram, UserStrategy, WithStrategy,
    crosscheck,
};
use solsat::render::escape_controls;
use solsat::{Error, Options};

use super::files::{self, named_path};
use super::flags::{MAX_SOURCE_SIZE, ReadingFlags, SolveFlags, parse_range};
use super::{Exit, print, terminal};

#[derive(Args)]
#[command(override_usage = "solsat crosscheck [OPTIONS] <NAME|--command <PROGRAM>> <SOURCE|--random <N>>")]
#[command(after_help = "Examples:\n  solsat crosscheck scorpion-4suit formula.cnf\n  \
    solsat crosscheck --command 'python3 mine.py' --random 200 --vars 3..8\n  \
    solsat crosscheck --command ./reduce --decider ./decide --generator ./generate --random 200")]
pub(super) struct Crosscheck {
    #[arg(value_name = "NAME", help = format!("The reduction: {}", AnyReduction::names().join(", ")))]
    first: Option<std::ffi::OsString>,
    /// A formula in DIMACS or a graph; with --decider, any text
    #[arg(value_name = "SOURCE")]
    second: Option<std::ffi::OsString>,
    /// Test your own reduction: a program that reads DIMACS and prints an instance
    #[arg(long, value_name = "PROGRAM")]
    command: Option<String>,
    /// Your proof's strategy: a program that reads a source and a line with its solution, and prints winning moves
    #[arg(long, value_name = "PROGRAM", requires = "command")]
    witness: Option<String>,
    /// For sources of any other problem: a program that reads one, and prints `yes` or `no`
    #[arg(long, value_name = "PROGRAM", requires = "command", conflicts_with_all = ["graphs", "vars"])]
    decider: Option<String>,
    /// Draw the random sources with a program that gets a seed as its last argument, and prints one
    #[arg(long, value_name = "PROGRAM", requires = "random", conflicts_with = "vars")]
    generator: Option<String>,
    /// Test N random sources. Without --generator, half have each verdict
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// The random sources' numbers of variables, or of vertices
    #[arg(long, value_name = "A..B", default_value = "3..8", requires = "random", value_parser = |text: &str| parse_range(text, 1..=MAX_SOURCE_SIZE))]
    vars: RangeInclusive<u64>,
    /// Give your program graphs, not formulas. A source file shows this by itself
    #[arg(long, requires = "command")]
    graphs: bool,
    /// The seed of the random sources, or the first that --generator gets
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    seed: u64,
    /// How far to shrink a counterexample
    #[arg(long, value_name = "HOW", default_value = "full")]
    shrink: Shrink,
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

impl Crosscheck {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let usage = |message: &str| Err(Error::Usage(message.into()));
        let options = self.flags.options()?;
        let file = if self.command.is_some() { &self.first } else { &self.second }.clone().map(InputFile::from);
        let source = file.map(|file| file.text().map(|text| (file, text))).transpose()?;
        files::check_is_new(self.save.as_deref(), "--save")?;
        let program;
        let reduction = match (&self.command, &self.first, &self.second) {
            (None, None, _) => return usage("name a reduction, or give your own with --command"),
            (None, Some(name), _) => AnyReduction::find(&name.to_string_lossy())?,
            (Some(_), _, Some(_)) => {
                return usage("--command takes the place of the reduction's name; give only a source");
            }
            (Some(command), _, None) => {
                program = UserProgram::new(command, self.reading.reader()?)?;
                if let Some(decider) = &self.decider {
                    let decider: Arc<dyn Decider> = Arc::new(UserDecider::new(decider)?);
                    return self.check(
                        &program,
                        source,
                        |text: TextSource| text.decided_by(Arc::clone(&decider)),
                        &options,
                    );
                }
                let takes_graphs = self.graphs || source.as_ref().is_some_and(|(_, text)| Graph::is_likely(text));
                if takes_graphs { AnyReduction::FromGraph(&program) } else { AnyReduction::FromFormula(&program) }
            }
        };
        match reduction {
            AnyReduction::FromFormula(reduction) => self.check(reduction, source, identity, &options),
            AnyReduction::FromGraph(reduction) => self.check(reduction, source, identity, &options),
        }
    }

    /// `complete` gives a source that has been read what its text cannot hold.
    fn check<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        source: Option<(InputFile, String)>,
        complete: impl Fn(S) -> S + Sync,
        options: &Options,
    ) -> Result<Exit, Error>
    where
        UserStrategy: Strategy<S>,
    {
        let strategy = self.witness.as_deref().map(UserStrategy::new).transpose()?;
        let with_strategy = strategy.as_ref().map(|strategy| WithStrategy(reduction, strategy));
        let reduction =
            &UnderRules(with_strategy.as_ref().map_or(reduction, |with_strategy| with_strategy), self.reading.rules());
        // One source has one deadline, which covers shrinking too. Among random ones, shrinking has its own.
        let options = &if source.is_some() { options.started() } else { options.clone() };
        let (mut json, mut text, agrees, mismatch) = match (source, self.random) {
            (Some((file, text)), None) => {
                terminal::show_progress("solving both sides");
                let found = crosscheck(reduction, complete(files::read_source(&text, &file)?), options)?;
                print::notes(found.instance.notes(), None);
                let agrees = found.agreement == Agreement::Agree;
                (found.to_json(), found.to_string(), agrees, Some(found).filter(Comparison::is_mismatch))
            }
            (None, Some(sources)) => {
                let (tally, mismatch) = self.check_random(reduction, sources, complete, options)?;
                tally.warning().iter().for_each(|warning| print::to_stderr(format_args!("warning: {warning}")));
                (tally.to_json(), tally.to_string(), tally.agrees(), mismatch)
            }
            _ => return Err(Error::Usage("give either a source or --random N".into())),
        };
        let Some(found) = mismatch else {
            return print::result(self.json, &json, text).map(|()| Exit::decided(agrees));
        };
        let (smallest, folder) = self.shrink_and_save(reduction, found, &options.started())?;
        let source = smallest.source.to_text();
        let shown = escape_controls(source.trim_end());
        text += &format!("\nsmallest counterexample, saved in {}:\n{shown}\n{smallest}", escape_controls(&folder));
        json["counterexample"] = smallest.to_json();
        (json["counterexample"]["text"], json["counterexample"]["folder"]) = (json!(source), json!(folder));
        print::result(self.json, &json, text).map(|()| Exit::CheckFailed)
    }

    fn check_random<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        sources: u64,
        complete: impl Fn(S) -> S + Sync,
        options: &Options,
    ) -> Result<(SampleTally, Option<Comparison<S>>), Error> {
        let (mut sample, mut done) = (Sample::new(sources), 0);
        sample.sizes = *self.vars.start() as usize..=*self.vars.end() as usize;
        (sample.seed, sample.jobs) = (self.seed, self.flags.jobs());
        terminal::count_progress("sources", 0, sources);
        let on_source = |comparison: Option<&Comparison<S>>| {
            done += 1;
            terminal::count_progress("sources", done, sources);
            comparison.iter().filter(|_| done == 1).for_each(|first| print::notes(first.instance.notes(), None));
        };
        let Some(command) = &self.generator else { return sample.check(reduction, options, on_source) };
        let generator = UserGenerator::new(command)?;
        sample.check_generated(
            reduction,
            |seed, budget| generator.generate(seed, budget).map(&complete),
            options,
            on_source,
        )
    }

    /// Returns the smallest mismatch, and the folder's name.
    fn shrink_and_save<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        found: Comparison<S>,
        options: &Options,
    ) -> Result<(Comparison<S>, String), Error> {
        print::to_stderr(format_args!("mismatch on a source of {}; shrinking it", found.source.describe()));
        let how = match self.shrink {
            Shrink::Full => Shrinking::Full,
            Shrink::Subset => Shrinking::Subset,
            Shrink::None => Shrinking::None,
        };
        let counterexample = Counterexample::new(reduction, found, how, options);
        if let Some(stop) = counterexample.stop {
            print::to_stderr(format_args!("note: shrinking ended early: {stop}"));
        }
        let folder = self.save.clone().unwrap_or_else(free_folder);
        counterexample.save(&folder, options)?;
        Ok((counterexample.smallest, folder.to_string_lossy().into()))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Shrink {
    /// Drop clauses, variables and literals. A clause keeps its width by repeating a literal
    Full,
    /// Only drop whole clauses, edges or lines, for a reduction that assumes distinct variables in each
    Subset,
    /// Keep the source as it is
    None,
}

fn free_folder() -> PathBuf {
    let names =
        ["counterexample".to_owned()].into_iter().chain((2u64..).map(|number| format!("counterexample-{number}")));
    names.map(PathBuf::from).find(|folder| !is_taken(folder)).expect("the names never run out")
}
