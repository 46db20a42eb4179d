//! `solsat family`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, FromArgMatches};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::files::{InputFile, named_path};
use super::flags::{FormulaFlags, MAX_SOURCE_SIZE, SolverFlags, WorkFlags, parse_range};
use super::settings::GameChoice;
use super::{Exit, print, terminal};
use crate::family::{MANIFEST, Member};
use crate::games::Shuffle;
use crate::input::{InputError, content_lines};
use crate::reductions::AnyReduction;
use crate::system::{DraftFolder, is_taken, map_in_order};
use crate::{Error, Options};

const COMPETITION: &str = include_str!("../../families/competition.txt");
const MAX_FORMULAS: u64 = 100_000;
/// File systems allow 255 bytes, and the seed and extension need some.
const LONGEST_STEM: usize = 180;

/// Write a reproducible set of CNF benchmarks with known answers, and its manifest
#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games", disable_help_subcommand = true)]
#[command(mut_args(allowed_after_the_game))]
#[command(after_help = "Examples:\n  solsat family klondike --ranks 20 --no-worry-back --seeds 1..10 --out set\n  \
    solsat family --reduction scorpion-4suit --vars 4 --seeds 1..6 --out set\n  \
    solsat family --competition --xz --out set")]
pub(super) struct Family {
    /// The new folder for the formulas and their manifest
    #[arg(long, short, value_name = "DIR", value_parser = named_path())]
    out: Option<PathBuf>,
    /// Compress each formula with xz
    #[arg(long)]
    xz: bool,
    /// Take the formulas from a file, in which each line has the arguments for some of them
    #[arg(long, value_name = "FILE")]
    recipe: Option<InputFile>,
    /// Write the 20 formulas that were chosen by the SAT Competition's rule
    #[arg(long, conflicts_with = "recipe")]
    competition: bool,
    /// Print the manifest
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    work: WorkFlags,
}

/// Formulas that differ only in their seed. It is also a line of a recipe.
#[derive(Args)]
struct Series {
    #[command(subcommand)]
    game: Option<GameChoice>,
    /// A formula for each of these seeds, both ends included
    #[arg(long, visible_alias = "seed", value_name = "A..B")]
    #[arg(value_parser = |text: &str| parse_range(text, 0..=u64::MAX))]
    seeds: Option<RangeInclusive<u64>>,
    /// In place of a game: reduce random sources, which are satisfiable for even seeds
    #[arg(long, value_name = "NAME", requires = "vars", value_parser = PossibleValuesParser::new(AnyReduction::names()))]
    reduction: Option<String>,
    /// The sources' number of variables, or of vertices
    #[arg(long, value_name = "N", requires = "reduction", value_parser = clap::value_parser!(u64).range(1..=MAX_SOURCE_SIZE))]
    vars: Option<u64>,
    #[command(flatten)]
    formula: FormulaFlags,
}

fn allowed_after_the_game(flag: Arg) -> Arg {
    let replaces_the_game = ["recipe", "competition", "reduction", "vars"].contains(&flag.get_id().as_str());
    flag.global(!replaces_the_game)
}

impl Family {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let folder = self.out.as_ref().ok_or_else(|| Error::Usage("give the new folder with --out DIR".into()))?;
        if is_taken(folder) {
            return Err(Error::Usage(format!("{} exists already; --out needs a new folder", folder.display())));
        }
        let recipe = match &self.recipe {
            Some(file) => Some(file.parse(read_recipe)?),
            None => self.competition.then(|| read_recipe(COMPETITION)).transpose()?,
        };
        let series = match &recipe {
            Some(_) if self.series.is_given() => {
                return Err(Error::Usage("a recipe has the games, seeds and encodings; give none beside it".into()));
            }
            Some(recipe) => &recipe[..],
            None => std::slice::from_ref(&self.series),
        };
        let options = self.series.formula.applied_to(Options { certify: self.work.certify, ..self.solver.options()? });
        let jobs = list_jobs(series)?;
        let failed = || Error::io(format!("write {}", folder.display()));
        let draft = DraftFolder::new(folder).map_err(failed())?;
        let (mut manifest, mut exit) = (String::new(), Exit::Success);
        let write =
            |(series, seed): (&Series, u64)| series.member(seed, &options.started())?.write(draft.path(), self.xz);
        let count_one = terminal::count_progress("formulas", 0, jobs.len() as u64);
        map_in_order(jobs.into_iter(), self.work.jobs(), write, |entry| {
            let entry = entry?;
            count_one();
            let answer = entry.satisfiable.map_or("unknown", |yes| if yes { "satisfiable" } else { "unsatisfiable" });
            exit = if entry.satisfiable.is_some() { exit } else { Exit::Undecided };
            manifest += &format!("{}\n", serde_json::json!(entry));
            print::to_stderr(format_args!("{}: {answer}", entry.file));
            Ok::<_, Error>(())
        })?;
        std::fs::write(draft.path().join(MANIFEST), &manifest).and_then(|()| draft.finish()).map_err(failed())?;
        if self.json {
            print::to_stdout(|out| out.write_all(manifest.as_bytes()))?;
        }
        Ok(exit)
    }
}

/// Each formula's series and seed, once.
fn list_jobs(series: &[Series]) -> Result<Vec<(&Series, u64)>, Error> {
    let (mut jobs, mut names) = (Vec::new(), FxHashSet::default());
    for series in series {
        for seed in series.checked_seeds().map_err(Error::Usage)? {
            if jobs.len() as u64 == MAX_FORMULAS {
                return Err(Error::Usage(format!("the limit for a set is {MAX_FORMULAS} formulas")));
            }
            if !names.insert(series.name(seed)) {
                return Err(Error::Usage(format!("the recipe has {} twice", series.name(seed))));
            }
            jobs.push((series, seed));
        }
    }
    Ok(jobs)
}

fn read_recipe(text: &str) -> Result<Vec<Series>, InputError> {
    let read = |line: &str| {
        let words = shlex::split(line).ok_or("a quote is not closed")?;
        let command = Series::augment_args(Command::new("a line")).no_binary_name(true).disable_help_flag(true);
        let command = command.disable_help_subcommand(true).mut_args(allowed_after_the_game);
        let series = command.try_get_matches_from(words).and_then(|given| Series::from_arg_matches(&given));
        let series = series.map_err(|error| first_sentence(&error))?;
        series.checked_seeds().map(|_| series)
    };
    let lines =
        content_lines(text).map(|line| read(line).map_err(|why: String| InputError::at(line, why).located_in(text)));
    match lines.try_collect::<_, Vec<_>, _>()? {
        series if series.is_empty() => Err(InputError::new("it is empty")),
        series => Ok(series),
    }
}

fn first_sentence(error: &clap::Error) -> String {
    let message = error.to_string().lines().take_while(|line| !line.is_empty()).map(str::trim).join(" ");
    message.trim_start_matches("error: ").replace(char::is_control, " ")
}

impl Series {
    fn is_given(&self) -> bool {
        self.seeds.is_some() || !self.words().is_empty()
    }

    fn checked_seeds(&self) -> Result<RangeInclusive<u64>, String> {
        match (&self.seeds, self.game.is_some() != self.reduction.is_some()) {
            (Some(seeds), true) => Ok(seeds.clone()),
            _ => Err("give a game or --reduction, and --seeds A..B; or else --recipe or --competition".into()),
        }
    }

    /// The arguments that make the series, but for its seeds.
    fn words(&self) -> Vec<String> {
        let reduction = self.reduction.iter().zip(self.vars);
        let reduction =
            reduction.flat_map(|(name, vars)| ["--reduction", name, "--vars", &vars.to_string()].map(String::from));
        self.game.iter().flat_map(GameChoice::words).chain(reduction).chain(self.formula.words()).collect()
    }

    fn name(&self, seed: u64) -> String {
        let words = self.words().into_iter().filter(|word| word != "--reduction").join(" ");
        let stem = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).join("-");
        format!("{}-seed-{seed}", &stem[..stem.len().min(LONGEST_STEM)])
    }

    fn member(&self, seed: u64, solving: &Options) -> Result<Member, Error> {
        let instance = match (&self.game, &self.reduction, self.vars) {
            (Some(game), ..) => game.deal(Shuffle::Seed(seed))?,
            (_, name, vars) => AnyReduction::find(name.as_deref().unwrap_or_default())
                .map_err(Error::Usage)?
                .random_instance(vars.unwrap_or_default() as usize, seed, solving)?,
        };
        let words = [self.words(), vec!["--seeds".into(), seed.to_string()]].concat();
        let parameters =
            shlex::try_join(words.iter().map(String::as_str)).map_err(|why| Error::Usage(why.to_string()))?;
        let mut options = self.formula.applied_to(solving.clone());
        // A limit on the command line holds for every line of a recipe.
        if solving.max_clauses != Options::DEFAULT_MAX_CLAUSES {
            options.max_clauses = solving.max_clauses;
        }
        Ok(Member { name: self.name(seed), parameters, instance, options })
    }
}
