//! Solves the records of a stream on several threads, and hands the results on in order.

use std::io;
use std::num::NonZeroUsize;

use crate::base::map_in_order;
use crate::input::{Error, InputFile, Note, RawRecord, Records};
use crate::pipeline::Options;
use crate::registry::{Instance, Reader, Report};

/// What became of one record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// Its `id` as the JSON text that it was written in, or else its line's number.
    pub id: String,
    /// What was passed over or assumed in it.
    pub notes: Vec<Note>,
    /// Its instance and verdict, or why it has none.
    pub result: Result<(Instance, Report), Error>,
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
    mut deliver: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let name = file.name();
    let answer = |record: io::Result<RawRecord>| record.map(|record| prepare(answer(record, &name, reader, options)));
    map_in_order(Records::new(file.open()?), jobs, answer, |answer| deliver(answer.map_err(file.read_error())?))
}

fn answer(RawRecord { line, text }: RawRecord, file: &str, reader: &Reader, options: &Options) -> Item {
    let (mut id, options) = (line.to_string(), &options.started());
    let read = text.and_then(|text| reader.record(&text, &mut id)).map_err(|error| {
        let line = line + error.line().map_or(0, |within| within - 1);
        error.without_excerpt().moved_to_line(line).in_file(file).into()
    });
    let notes =
        read.iter().flat_map(Instance::notes).map(|note| note.clone().moved_to_line(line).in_file(file)).collect();
    Item { id, notes, result: read.and_then(|instance| instance.solve(options).map(|report| (instance, report))) }
}
