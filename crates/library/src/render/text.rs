//! Verdicts, moves and boards as text. All but verdicts and moves is a comment, so that the whole of it
//! can be read back as a list of moves.

use std::io::{self, Write};

use base::{count, inert};
use console::Style;
use engine::{Advice, Blame, Estimate, Hint, Position, Report, Verdict, VerdictKind, Win};

use crate::Instance;

const MOVES_A_LINE: usize = 8;

/// `text` with nothing in it that a terminal would obey, apart from line breaks.
pub fn escape_controls(text: &str) -> String {
    inert(text)
}

/// What a terminal can show. The default is plain text.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Terminal {
    /// Suit symbols in place of letters.
    pub symbols: bool,
    /// Colour, bold and dim text.
    pub colour: bool,
}

impl Terminal {
    /// A drawn position or a move of `instance`, with its symbols and colours.
    pub fn adorned(self, instance: &Instance, text: &str) -> String {
        let adorn = |spaced: &str| {
            let (word, space) = spaced.split_at(spaced.trim_end().len());
            instance.problem.adorn(word).map_or(spaced.into(), |(word, style)| self.styled(style, word) + space)
        };
        if self.symbols { text.split_inclusive([' ', '\n']).map(adorn).collect() } else { text.into() }
    }

    /// What `solsat solve` prints, with the position after each move if `boards` is set.
    ///
    /// # Errors
    /// If writing fails, or the report is not this instance's.
    pub fn write_report(
        self,
        instance: &Instance,
        report: &Report,
        boards: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_verdict(report, out)?;
        match report.verdict.win() {
            Some(win) if boards => self.write_boards(instance, win, out),
            Some(win) => win.moves().iter().try_for_each(|text| writeln!(out, "{}", self.adorned(instance, text))),
            None => {
                let moves = report.best.as_ref().map_or(&report.best_line, |best| &best.moves);
                self.write_best_line(instance, moves, out)
            }
        }
    }

    /// The moves are a comment, so that nothing takes them for a win.
    fn write_best_line(self, instance: &Instance, moves: &[String], out: &mut dyn Write) -> io::Result<()> {
        if moves.is_empty() {
            return Ok(());
        }
        let end = moves.iter().try_fold(instance.start(), |at, text| at.play(text)).map_err(io::Error::other)?;
        writeln!(out, "#")?;
        for part in moves.chunks(MOVES_A_LINE) {
            comment(&self.adorned(instance, &part.join(", ")), out)?;
        }
        writeln!(out, "#\n# after {}, it ends here:", count(moves.len(), "move"))?;
        comment(&self.adorned(instance, &end.to_string()), out)
    }

    /// What [`Terminal::write_report`] prints above the moves.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_verdict(self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n# {}: {}", self.verdict(report.verdict.kind()), report.game, report.rules)?;
        if let Some(method) = &report.decided_by {
            writeln!(out, "# decided by {method}")?;
        }
        if let Some(solver) = &report.rests_on {
            comment(&format!("this rests on the word of {solver}; `solve --certify` checks a proof"), out)?;
        }
        if let Some(trust) = &report.trust {
            writeln!(out, "# its certificate checks, and rests on {trust}")?;
        }
        report.explanation.iter().try_for_each(|why| comment(why, out))?;
        report.best.iter().try_for_each(|best| writeln!(out, "# {best}"))?;
        let win = match &report.verdict {
            Verdict::Unknown(reason) => return comment(reason, out),
            Verdict::Unwinnable => return Ok(()),
            Verdict::Winnable(win) => win,
        };
        writeln!(out, "# {}, verified by replay", count(win.moves().len(), "move"))?;
        match report.lower_bound {
            Some(bound) if bound == win.cost() => writeln!(out, "# cost {bound}, which is optimal")?,
            Some(bound) => writeln!(out, "# cost {}, not proved optimal; no win costs less than {bound}", win.cost())?,
            None => {}
        }
        report.grade.iter().try_for_each(|grade| writeln!(out, "# {grade}"))
    }

    /// What `solsat verify` prints for a win.
    ///
    /// # Errors
    /// If writing fails, or the win is not this instance's.
    pub fn write_valid(
        self,
        instance: &Instance,
        win: &Win<String>,
        boards: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, "valid: the game is won in {}", count(win.moves().len(), "move"))?;
        if boards { self.write_boards(instance, win, out) } else { Ok(()) }
    }

    /// What `solsat hint` prints.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_hint(self, instance: &Instance, hint: &Hint, out: &mut dyn Write) -> io::Result<()> {
        let shown = |text: &str| self.adorned(instance, text);
        hint.advice.verdict().iter().try_for_each(|&verdict| writeln!(out, "{}", self.verdict(verdict)))?;
        match &hint.advice {
            Advice::Winnable(moves) if moves.is_empty() => writeln!(out, "# the game is won"),
            Advice::Winnable(moves) => {
                let (played, left) = (count(hint.played, "move"), count(moves.len(), "move"));
                writeln!(out, "# after {played}, this starts a win in {left}, verified by replay\n{}", shown(&moves[0]))
            }
            Advice::Unwinnable(Blame::Start) => writeln!(out, "# it was lost from the start"),
            Advice::Unwinnable(Blame::Move { number, played, instead }) => {
                writeln!(out, "# move {number} lost it: {}", shown(played))?;
                instead
                    .iter()
                    .try_for_each(|better| writeln!(out, "# in its place, this would have won: {}", shown(better)))
            }
            Advice::Unwinnable(Blame::Undecided { lost_by }) => {
                writeln!(out, "# it was lost by move {lost_by} or earlier; the position before that is undecided")
            }
            Advice::Unknown(reason) => writeln!(out, "# {reason}"),
            Advice::Estimated(estimates) => {
                writeln!(out, "# {}", Estimate::caveat(estimates))?;
                for estimate in estimates.iter().filter(|estimate| estimate.samples > 0) {
                    writeln!(out, "# {:3.0}%  {}", 100.0 * estimate.win_rate(), shown(&estimate.chosen))?;
                }
                estimates.first().iter().try_for_each(|best| writeln!(out, "{}", shown(&best.chosen)))
            }
            Advice::Illegal(why) => writeln!(out, "invalid: {why}"),
        }?;
        hint.explanation.iter().try_for_each(|why| comment(why, out))
    }

    /// What `solsat play` prints: the position as a comment, and each legal move on a line.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_position(self, instance: &Instance, position: &Position, out: &mut dyn Write) -> io::Result<()> {
        comment(&self.adorned(instance, &position.to_string()), out)?;
        if position.is_won() {
            return writeln!(out, "\n# the game is won");
        }
        let moves = position.legal_moves();
        writeln!(out, "\n# {}", count(moves.len(), "legal move"))?;
        moves.iter().try_for_each(|text| writeln!(out, "{}", self.adorned(instance, text)))
    }

    fn write_boards(self, instance: &Instance, win: &Win<String>, out: &mut dyn Write) -> io::Result<()> {
        let mut position = instance.start();
        writeln!(out)?;
        comment(&self.adorned(instance, &position.to_string()), out)?;
        for text in win.moves() {
            position = position.play(text).map_err(io::Error::other)?;
            writeln!(out, "\n{}", self.adorned(instance, text))?;
            comment(&self.adorned(instance, &position.to_string()), out)?;
        }
        Ok(())
    }

    fn verdict(self, verdict: VerdictKind) -> String {
        let style = match verdict {
            VerdictKind::Winnable => Style::new().green(),
            VerdictKind::Unwinnable => Style::new().red(),
            VerdictKind::Unknown => Style::new().yellow(),
        };
        self.styled(style.bold(), verdict)
    }

    fn styled(self, style: Style, text: impl std::fmt::Display) -> String {
        style.force_styling(self.colour).apply_to(text).to_string()
    }
}

fn comment(text: &str, out: &mut dyn Write) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "# {line}"))
}
