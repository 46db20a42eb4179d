//! Results on standard output, and notes on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde_json::Value;

use super::Exit;
use super::flags::ResultFlags;
use super::terminal::{self, adorned, clear_of_progress};
use crate::game::Win;
use crate::input::inert;
use crate::wording::count;
use crate::{Error, Instance, Report, Verdict};

pub(super) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if cfg!(test) {
        return write(&mut io::sink()).map_err(Error::io("write"));
    }
    let print = || {
        let mut out = BufWriter::new(io::stdout().lock());
        write(&mut out).and_then(|()| out.flush())
    };
    clear_of_progress(print).map_err(Error::io("write to standard output"))
}

/// Unlike `eprintln!`, this does not panic when standard error is closed. Control characters
/// are shown, not obeyed.
pub(super) fn to_stderr(line: impl Display) {
    let _ = clear_of_progress(|| writeln!(io::stderr(), "{}", inert(&line.to_string())));
}

/// JSON may hold the control characters from DEL up as they are, but a terminal would obey them.
/// For an instance that came from no file.
pub(super) fn notes(instance: &Instance) {
    instance.notes().iter().for_each(|note| to_stderr(format_args!("note: {note}")));
}

pub(super) fn json_line(json: &impl Display) -> Result<(), Error> {
    let text = json.to_string();
    to_stdout(|out| {
        let mut start = 0;
        for (at, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
            // Lower ones can only be the space between tokens.
            let escaped = if control < ' ' { " ".into() } else { format!("\\u{:04x}", u32::from(control)) };
            write!(out, "{}{escaped}", &text[start..at])?;
            start = at + control.len_utf8();
        }
        writeln!(out, "{}", &text[start..])
    })
}

pub(super) fn instance(instance: &Instance, json: bool) -> Result<Exit, Error> {
    if json {
        json_line(&instance.to_json())?
    } else {
        to_stdout(|out| out.write_all(instance.to_text().as_bytes()))?
    }
    Ok(Exit::Success)
}

pub(super) fn report(instance: &Instance, report: &Report, flags: ResultFlags) -> Result<Exit, Error> {
    if flags.json {
        json_line(&report_json(instance, report, flags.boards))?;
    } else {
        to_stdout(|out| report_text(instance, report, flags.boards, out))?;
    }
    Ok(Exit::of(&report.verdict))
}

pub(super) fn report_json(instance: &Instance, report: &Report, boards: bool) -> Value {
    let mut object = report.to_json();
    if boards && let Verdict::Winnable(win) = &report.verdict {
        object["boards"] = boards_json(instance, win);
    }
    object
}

pub(super) fn boards_json(instance: &Instance, win: &Win<String>) -> Value {
    let mut boards = Vec::new();
    let collected = instance.boards(win, &mut |_, board| {
        boards.push(board.to_json());
        Ok(())
    });
    collected.expect("a win's moves read back and replay");
    boards.into()
}

/// All but the verdict and the moves is a comment, so `verify` can read the whole of it.
fn report_text(instance: &Instance, report: &Report, boards: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", terminal::verdict(report.verdict.name()))?;
    writeln!(out, "# {}: {}", report.game, report.rules)?;
    if let Some(method) = &report.decided_by {
        writeln!(out, "# decided by {method}")?;
    }
    if let Some(solver) = &report.rests_on {
        comment(&format!("this rests on the word of {solver}; `solve --certify` checks a proof"), out)?;
    }
    if report.certified {
        writeln!(out, "# its certificate checks")?;
    }
    report.explanation.iter().try_for_each(|why| comment(why, out))?;
    match &report.verdict {
        Verdict::Unknown(reason) => comment(reason, out),
        Verdict::Unwinnable => Ok(()),
        Verdict::Winnable(win) => {
            writeln!(out, "# {}, verified by replay", count(win.moves().len(), "move"))?;
            match report.lower_bound {
                Some(bound) if bound == win.cost() => writeln!(out, "# cost {bound}, which is optimal")?,
                Some(bound) => {
                    writeln!(out, "# cost {}, not proved optimal; no win costs less than {bound}", win.cost())?
                }
                None => {}
            }
            if boards {
                moves_with_boards(instance, win, out)
            } else {
                win.moves().iter().try_for_each(|text| writeln!(out, "{}", adorned(instance, text)))
            }
        }
    }
}

pub(super) fn moves_with_boards(instance: &Instance, win: &Win<String>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    comment(&adorned(instance, &instance.draw()), out)?;
    instance.boards(win, &mut |text, board| {
        writeln!(out, "\n{}", adorned(instance, text))?;
        comment(&adorned(instance, &board.draw()), out)
    })
}

fn comment(text: &str, out: &mut dyn Write) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "# {line}"))
}
