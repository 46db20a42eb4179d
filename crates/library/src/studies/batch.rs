//! Answers the records of a stream on several threads, and hands the results on in order.

use std::io;
use std::num::NonZeroUsize;

use base::input::{Error, InputFile, Note, RawRecord, Records};
use base::{Stop, map_in_order};
use engine::{Hint, Options, Position, ReplayError, Report};
use serde_json::Value;

use super::crowd::Crowd;
use crate::{Instance, Question, Reader};

/// What became of one record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// Its `id` as the JSON text that it was written in, or else its line's number.
    pub id: String,
    /// What was passed over in it.
    pub notes: Vec<Note>,
    /// Its instance and verdict, or why it has none.
    pub result: Result<(Instance, Report), Error>,
}

/// What became of one record, which may ask any question.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// Its `id` as the JSON text that it was written in, or else its line's number.
    pub id: String,
    /// What was passed over in it.
    pub notes: Vec<Note>,
    /// Its answer, or why it has none.
    pub result: Result<Answer, Error>,
}

/// The answer to a record's question.
#[derive(Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Its instance and verdict.
    Solved(Instance, Box<Report>),
    /// The hint that it asked for.
    Hint(Hint),
    /// The position after its moves, or the first of them that is illegal.
    Played(Result<Position, ReplayError>),
}

impl Answer {
    /// The object that `solve`, `hint` or `play` prints with `--json`.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Solved(_, report) => report.to_json(),
            Self::Hint(hint) => hint.to_json(),
            Self::Played(Ok(position)) => position.to_play_json(),
            Self::Played(Err(why)) => why.to_json(),
        }
    }
}

/// Solves each record of `file`. As soon as it is solved, `prepare` gets it on the same thread. Then
/// `deliver` gets what that returns, in the order of the file.
///
/// # Errors
/// If the file cannot be read, or `deliver` fails. A bad record is only an error in its [`Item`].
pub fn solve<T: Send>(
    file: &InputFile,
    reader: &Reader,
    options: &Options,
    jobs: NonZeroUsize,
    prepare: impl Fn(Item) -> T + Sync,
    deliver: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let solve = |instance: Instance, question, options: &Options| match question {
        Question::Solve => instance.solve(options).map(|report| (instance, report)),
        _ => Err(Error::Usage("this record asks for `hint` or `play`, which only `batch::answer` gives".into())),
    };
    let prepare = |id, notes, result| prepare(Item { id, notes, result });
    Batch { file, reader, options, jobs }.run(solve, prepare, deliver)
}

/// Like [`solve`], where a record may also ask for a hint, or for the position after some moves.
///
/// # Errors
/// If the file cannot be read, or `deliver` fails. A bad record is only an error in its [`Reply`].
pub fn answer<T: Send>(
    file: &InputFile,
    reader: &Reader,
    options: &Options,
    jobs: NonZeroUsize,
    prepare: impl Fn(Reply) -> T + Sync,
    deliver: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let answer = |instance: Instance, question, options: &Options| {
        Ok(match question {
            Question::Solve => {
                let report = Box::new(instance.solve(options)?);
                Answer::Solved(instance, report)
            }
            Question::Hint { played, is_blind, view } => {
                let options = &Options { blind: is_blind || options.blind, ..for_hints(options) };
                Answer::Hint(view.map_or_else(|| instance.hint(&played, options), |view| view.hint(&played, options))?)
            }
            Question::Play(played) => Answer::Played(instance.play(&played)?),
        })
    };
    let prepare = |id, notes, result| prepare(Reply { id, notes, result });
    Batch { file, reader, options, jobs }.run(answer, prepare, deliver)
}

/// Solves instances that are in memory already. `deliver` gets their reports in order.
///
/// # Errors
/// The first error of a solve, in that order.
pub fn solve_each(
    instances: &[Instance],
    options: &Options,
    jobs: NonZeroUsize,
    mut deliver: impl FnMut(Report) + Send,
) -> Result<(), Error> {
    let crowd = Crowd::default();
    map_in_order(
        instances.iter(),
        jobs,
        |instance| crowd.run(options, |options| instance.solve_among_many(options)),
        |report| match report? {
            report if report.stop == Some(Stop::Cancelled) => Err(Stop::Cancelled.into()),
            report => {
                deliver(report);
                Ok(())
            }
        },
    )
}

/// `options` less those that are about a whole game's formula, optimum or certificate.
fn for_hints(options: &Options) -> Options {
    let (encoding, horizon, switches) = (None, None, Vec::new());
    Options {
        encoding,
        horizon,
        switches,
        optimal: false,
        best: false,
        certify: false,
        certificate: false,
        ..options.clone()
    }
}

struct Batch<'a> {
    file: &'a InputFile,
    reader: &'a Reader,
    options: &'a Options,
    jobs: NonZeroUsize,
}

impl Batch<'_> {
    /// `prepare` gets a record's id, its notes, and what `work` has made of it.
    fn run<R, T: Send>(
        &self,
        work: impl Fn(Instance, Question, &Options) -> Result<R, Error> + Sync,
        prepare: impl Fn(String, Vec<Note>, Result<R, Error>) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let (name, crowd) = (self.file.name(), Crowd::default());
        let answer = |RawRecord { line, text }: &RawRecord, options: &Options| {
            let mut id = line.to_string();
            let read = text.as_ref().map_err(Clone::clone).and_then(|text| self.reader.record(text, &mut id));
            let read = read.map_err(|error| {
                let line = line + error.line().map_or(0, |within| within - 1);
                error.without_excerpt().moved_to_line(line).in_file(&name).into()
            });
            let notes = read.iter().flat_map(|(instance, _)| instance.notes());
            let notes = notes.map(|note| note.clone().moved_to_line(*line).in_file(&name)).collect();
            (id, notes, read.and_then(|(instance, question)| work(instance, question, options)))
        };
        let handle = |record: io::Result<RawRecord>| {
            let record = record?;
            let (id, notes, result) = crowd.run(self.options, |options| answer(&record, options));
            Ok(prepare(id, notes, result))
        };
        let deliver = |prepared: io::Result<T>| deliver(prepared.map_err(self.file.read_error())?);
        map_in_order(Records::new(self.file.open()?), self.jobs, handle, deliver)
    }
}
