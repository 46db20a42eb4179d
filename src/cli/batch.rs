//! `solsat batch`

use std::io;

use clap::Args;
use serde_json::Value;

use super::files::InputFile;
use super::flags::{ReadingFlags, ResultFlags, SolveFlags};
use super::{Exit, print, terminal};
use crate::input::{Note, Record, Records};
use crate::system::map_in_order;
use crate::{Error, Options};

/// Notes past this many different ones are not shown.
const MOST_NOTES: usize = 20;

/// Solve a file of instances, one a line, and print one JSON result a line in the same order
#[derive(Args)]
#[command(after_help = "Example:\n  solsat batch deals.jsonl --timeout 10 > results.jsonl")]
pub(super) struct Batch {
    /// Each line is an instance as JSON or as Klondike-Solver's digits, or an object with `id` and `instance`
    #[arg(value_name = "FILE.jsonl")]
    file: InputFile,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    flags: SolveFlags,
    #[command(flatten)]
    output: ResultFlags,
}

impl Batch {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let options = self.flags.options()?;
        let records = Records::new(self.file.open()?);
        let (mut exit, mut answered) = (Exit::Success, 0u64);
        terminal::show_progress("solving");
        let mut noted = Vec::new();
        let answer = |record: io::Result<Record>| record.map(|record| self.answer(record, &options));
        map_in_order(records, self.flags.jobs(), answer, |answer| {
            let (result, ending, notes) = answer.map_err(self.file.read_error())?;
            notes.into_iter().for_each(|note| self.print_once(note, &mut noted));
            answered += 1;
            terminal::show_progress(format!("{answered} answered"));
            exit = [Exit::BadInput, Exit::CheckFailed, Exit::Undecided]
                .into_iter()
                .find(|worse| [exit, ending].contains(worse))
                .unwrap_or(Exit::Success);
            print::json_line(&result)
        })?;
        Ok(exit)
    }

    /// Prints a note unless its message is among those `noted` for earlier records.
    fn print_once(&self, note: Note, noted: &mut Vec<String>) {
        if noted.len() > MOST_NOTES || noted.iter().any(|earlier| earlier == note.message()) {
            return;
        }
        noted.push(note.message().into());
        self.file.print_notes(&[if noted.len() > MOST_NOTES {
            Note::new("further notes are not shown")
        } else {
            note
        }]);
    }

    /// The line to print for a record, and its notes. Its line's number is its `id` if it has no other.
    fn answer(&self, Record { line: number, text }: Record, options: &Options) -> (String, Exit, Vec<Note>) {
        let (mut id, mut notes) = (number.to_string(), Vec::new());
        let read = text.and_then(|text| self.reading.reading().record(&text, &mut id));
        let solved = read.map_err(Error::from).and_then(|instance| {
            notes.extend(instance.notes().iter().map(|note| note.clone().moved_to_line(number)));
            let report = instance.solve(options)?;
            Ok((print::report_json(&instance, &report, self.output.boards), Exit::of(&report.verdict)))
        });
        let (result, exit) = solved.unwrap_or_else(|error| {
            let exit = Exit::of_error(&error);
            let message = match error {
                Error::Input(error) => {
                    let line = number + error.line().map_or(0, |within| within - 1);
                    error.moved_to_line(line).in_file(&self.file.name()).summary()
                }
                other => other.to_string(),
            };
            (serde_json::json!({"error": message}), exit)
        });
        // The id goes in as it was written, so that no digit of a long number is lost.
        (format!("{{\"id\":{},{}", without_controls(&id), &Value::to_string(&result)[1..]), exit, notes)
    }
}

/// The same JSON on one line, with escapes for the control characters that its strings may hold raw.
fn without_controls(json: &str) -> String {
    let written = |character: char| match character {
        '\n' | '\r' | '\t' => " ".into(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    json.chars().map(written).collect()
}
