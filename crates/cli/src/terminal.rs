//! What only a terminal gets: suit symbols, colour, and a line that shows progress.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use solsat::render::Terminal;

/// Work that ends sooner shows no progress.
const QUIET_FOR: Duration = Duration::from_secs(1);

static STDOUT: OnceLock<Terminal> = OnceLock::new();
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub(super) fn choose_colour(choice: ColorChoice) {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut terminal = Terminal::default();
    terminal.symbols = choice == ColorChoice::Always || choice == ColorChoice::Auto && is_capable(&io::stdout());
    terminal.colour = choice == ColorChoice::Always || terminal.symbols && !is_refused;
    STDOUT.get_or_init(|| terminal);
    console::set_colors_enabled_stderr(false);
}

/// What standard output can show.
pub(super) fn stdout() -> Terminal {
    STDOUT.get().copied().unwrap_or_default()
}

/// Says what is being done. Nothing shows until the work has taken a while, and only on a terminal.
pub(super) fn show_progress(message: impl Into<String>) {
    if is_capable(&io::stderr()) {
        progress_line().set_message(message.into());
    }
}

/// The same for work whose length is known. What is done at the first call came from earlier runs.
pub(super) fn count_progress(things: &str, done: u64, total: u64) {
    let Some(line) = is_capable(&io::stderr()).then(progress_line) else { return };
    line.set_position(done);
    if line.length().is_none() {
        line.set_style(style(&format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left")));
        line.set_length(total);
        line.reset_eta();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

fn progress_line() -> &'static ProgressBar {
    PROGRESS.get_or_init(|| {
        let line = ProgressBar::hidden().with_style(style("{spinner} {elapsed} {wide_msg}"));
        let shown = line.clone();
        // Without a thread to spare there is no progress, which is no reason to stop.
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(QUIET_FOR);
            if !shown.is_finished() {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                shown.enable_steady_tick(Duration::from_millis(150));
            }
        });
        line
    })
}

/// Runs `print` with the line of progress out of its way.
pub(super) fn clear_of_progress<T>(print: impl FnOnce() -> T) -> T {
    match PROGRESS.get() {
        Some(line) => line.suspend(print),
        None => print(),
    }
}

pub(super) fn end_progress() {
    PROGRESS.get().iter().for_each(|line| line.finish_and_clear());
}
