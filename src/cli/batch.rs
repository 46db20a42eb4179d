//! `solsat batch`

use std::io;

use clap::Args;
use serde_json::Value;

use super::files::InputFile;
use super::flags::{ReadingFlags, ResultFlags, SolveFlags};
use super::{Exit, print, terminal};
use crate::input::Records;
use crate::system::map_in_order;
use crate::{Error, Options};

/// Solve a file of instances, one a line, and print one JSON result a line in the same order
#[derive(Args)]
#[command(after_help = "Example:\n  solsat batch deals.jsonl --timeout 10 > results.jsonl")]
pub(super) struct Batch {
    /// Each line is an instance, or an object with `id` and `instance`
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
        let answer =
            |record: io::Result<(String, usize)>| record.map(|(text, line)| self.answer(&text, line, &options));
        map_in_order(records, self.flags.jobs(), answer, |answer| {
            let (result, ending) = answer.map_err(self.file.read_error())?;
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

    /// The line to print for line `number`, which is also its `id` if it has no other.
    fn answer(&self, line: &str, number: usize, options: &Options) -> (String, Exit) {
        let mut id = number.to_string();
        let solved = self.reading.reading().record(line, &mut id).map_err(Error::from).and_then(|instance| {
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
        (format!("{{\"id\":{id},{}", &Value::to_string(&result)[1..]), exit)
    }
}
