//! Work on many instances: batches, surveys and families.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use solsat::batch::{self, Answer, Reply};
use solsat::family::{BROAD, COMPETITION, Family, Flaw, Origin, Series};
use solsat::survey::{self, Cell, Grid, Survey};
use solsat::{Error, Options, Stop};

use crate::calls::interruptible;
use crate::dealing::Dealer;
use crate::errors::{Outcome, usage};
use crate::instance::{Instance, Report};
use crate::reader::Reader;
use crate::settings::Settings;

/// Each cell as JSON, and their plot if they are a sweep's.
type Cells = (Vec<String>, Option<String>);

/// The manifest's lines, and how many of the formulas made were trivial, and duplicates.
type Manifest = (Vec<String>, usize, usize);

#[pyfunction]
pub(crate) fn solve_each(py: Python, instances: Vec<Instance>, settings: Settings) -> Outcome<Vec<Report>> {
    let (instances, jobs): (Vec<_>, _) = (instances.into_iter().map(|held| held.0).collect(), settings.jobs_or_cores());
    interruptible(py, settings.options()?, move |options, _| {
        let mut reports = Vec::new();
        batch::solve_each(&instances, options, jobs, |report| reports.push(Report(report))).map(|()| reports)
    })
}

/// For each record: its id and its answer as JSON, and its notes.
#[pyfunction]
pub(crate) fn answer_file(
    py: Python,
    path: PathBuf,
    reader: &Reader,
    settings: Settings,
) -> Outcome<Vec<(String, String, Vec<String>)>> {
    let (reader, jobs) = (reader.0.clone(), settings.jobs_or_cores());
    interruptible(py, settings.options()?, move |options, _| {
        let line_for = |Reply { id, notes, result, .. }| {
            let answer = result.as_ref().map_or_else(|error| json!({"error": error.to_string()}), Answer::to_json);
            (id, answer.to_string(), notes.iter().map(ToString::to_string).collect())
        };
        let mut lines = Vec::new();
        let keep = |line| {
            lines.push(line);
            if options.cancel.as_ref().is_some_and(solsat::Cancel::is_cancelled) {
                Err(Stop::Cancelled.into())
            } else {
                Ok(())
            }
        };
        batch::answer(&path.into(), &reader, options, jobs, line_for, keep).map(|()| lines)
    })
}

fn written_cells(cells: &[Cell]) -> Cells {
    (cells.iter().map(|cell| cell.to_json().to_string()).collect(), survey::plot(cells).ok())
}

/// Where a survey's deals come from and go to.
#[derive(FromPyObject)]
pub(crate) struct Plan {
    seeds: (u64, u64),
    shard: String,
    horizons: Option<String>,
    out: Option<PathBuf>,
    times: bool,
}

#[pyfunction]
pub(crate) fn sweep(py: Python, dealer: &Dealer, plan: Plan, settings: Settings) -> Outcome<Cells> {
    let horizons =
        plan.horizons.map(|span| span.parse()).transpose().map_err(|why| usage(format!("horizon: {why}")))?;
    let (grid, mut survey) = (Grid::new(dealer.0.clone(), horizons)?, Survey::new(plan.seeds.0..=plan.seeds.1));
    survey.shard = plan.shard.parse().map_err(|why| usage(format!("shard: {why}")))?;
    (survey.file, survey.times, survey.jobs) = (plan.out, plan.times, settings.jobs_or_cores());
    interruptible(py, settings.options()?, move |options, _| {
        Ok(written_cells(&survey.sweep(&grid, options, |_, _| {})?))
    })
}

#[pyfunction]
pub(crate) fn merge(py: Python, paths: Vec<PathBuf>, out: Option<PathBuf>) -> Outcome<Cells> {
    interruptible(py, Options::default(), move |_, _| Ok(written_cells(&survey::merge_cells(&paths, out.as_deref())?)))
}

/// Where and how a family is written.
#[derive(FromPyObject)]
pub(crate) struct Folder {
    out: PathBuf,
    xz: bool,
    distinct: bool,
}

#[derive(FromPyObject)]
pub(crate) enum Maker<'py> {
    Dealer(PyRef<'py, Dealer>),
    /// A reduction's name, and the size of its sources.
    Reduction((String, usize)),
}

fn write_family(
    py: Python,
    folder: Folder,
    settings: &Settings,
    series: impl FnOnce(&Options) -> Result<Vec<Series>, Error> + Send + 'static,
) -> Outcome<Manifest> {
    let mut family = Family::new(folder.out);
    (family.compress, family.distinct, family.jobs) = (folder.xz, folder.distinct, settings.jobs_or_cores());
    interruptible(py, settings.options()?, move |options, _| {
        let mut flaws = Vec::new();
        let entries = family.write(&series(options)?, |entry, _| flaws.extend(entry.flaw))?;
        let trivial = flaws.iter().filter(|&&flaw| flaw == Flaw::Trivial).count();
        Ok((entries.iter().map(|entry| json!(entry).to_string()).collect(), trivial, flaws.len() - trivial))
    })
}

#[pyfunction]
pub(crate) fn family(
    py: Python,
    maker: Maker,
    seeds: (u64, u64),
    folder: Folder,
    settings: Settings,
) -> Outcome<Manifest> {
    let origin = match maker {
        Maker::Dealer(dealer) => Origin::Deals(dealer.0.clone()),
        Maker::Reduction((name, size)) => Origin::Reduction { name, size },
    };
    write_family(py, folder, &settings, move |options| {
        Ok(vec![Series::new(origin, seeds.0..=seeds.1, options.clone())])
    })
}

#[pyfunction]
pub(crate) fn family_by_recipe(py: Python, recipe: String, folder: Folder, settings: Settings) -> Outcome<Manifest> {
    write_family(py, folder, &settings, move |options| Ok(cli::series_in(&recipe, options)?))
}

#[pyfunction]
pub(crate) fn set_recipe(broad: bool) -> &'static str {
    if broad { BROAD } else { COMPETITION }
}
