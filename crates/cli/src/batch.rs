//! `solsat batch`

use clap::Args;
use serde_json::json;
use solsat::batch::{self, Answer, Reply};
use solsat::files::InputFile;
use solsat::{Error, Note};

use super::flags::{ReadingFlags, SolveFlags};
use super::print::ResultFlags;
use super::{Exit, print, terminal};

/// Notes past this many different ones are not shown.
const MOST_NOTES: usize = 20;

#[derive(Args)]
#[command(after_help = "Examples:\n  solsat batch deals.jsonl --timeout 10 > results.jsonl\n  \
    echo '{\"play\": {\"slots\": [1, 4]}, \"moves\": []}' | solsat batch -")]
pub(super) struct Batch {
    /// Each line is an instance as JSON or as Klondike-Solver's digits, or an object with `id` and `instance`.
    /// With `hint` or `play` in place of `instance`, and `moves`, it gets what those commands print. A hint may have `blind`
    #[arg(value_name = "FILE.jsonl")]
    file: InputFile,
    /// Grade each win from 1, easy, to 5
    #[arg(long)]
    grade: bool,
    /// Also find the most cards that can go up or be cleared, and the moves that do it
    #[arg(long)]
    best: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    flags: SolveFlags,
    #[command(flatten)]
    output: ResultFlags,
}

impl Batch {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let (mut options, reader) = (self.flags.options()?, self.reading.reader()?);
        (options.grade, options.best) = (self.grade, self.best);
        let (mut exit, mut answered, mut noted) = (Exit::Success, 0u64, Vec::new());
        terminal::show_progress("solving");
        let deliver = |(line, ending, notes): (String, Exit, Vec<Note>)| {
            notes.into_iter().for_each(|note| print_once(note, &mut noted));
            answered += 1;
            terminal::show_progress(format!("{answered} answered"));
            let worst_first = [Exit::BadInput, Exit::CheckFailed, Exit::Undecided];
            exit = worst_first.into_iter().find(|worse| [exit, ending].contains(worse)).unwrap_or(Exit::Success);
            print::json_line(&line)
        };
        batch::answer(&self.file, &reader, &options, self.flags.jobs(), |reply| self.line_for(reply), deliver)?;
        Ok(exit)
    }

    fn line_for(&self, Reply { id, notes, result, .. }: Reply) -> (String, Exit, Vec<Note>) {
        let (object, exit) = match result {
            Ok(Answer::Solved(instance, report)) => {
                (print::report_json(&instance, &report, self.output.boards), Exit::of(report.verdict.kind()))
            }
            Ok(Answer::Hint(hint)) => (hint.to_json(), Exit::of_hint(&hint)),
            Ok(Answer::Played(Err(why))) => (why.to_json(), Exit::CheckFailed),
            Ok(answer) => (answer.to_json(), Exit::Success),
            Err(error) => (json!({"error": error.to_string()}), Exit::of_error(&error)),
        };
        // The id goes in as it was written, so that no digit of a long number is lost.
        (format!("{{\"id\":{id},{}", &object.to_string()[1..]), exit, notes)
    }
}

/// Prints a note unless its message is among those `noted` for earlier records.
fn print_once(note: Note, noted: &mut Vec<String>) {
    if noted.len() > MOST_NOTES || noted.iter().any(|earlier| earlier == note.message()) {
        return;
    }
    noted.push(note.message().into());
    if noted.len() > MOST_NOTES {
        print::to_stderr("note: further notes are not shown")
    } else {
        print::notes(&[note], None)
    }
}
