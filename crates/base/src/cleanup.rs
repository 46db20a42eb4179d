//! The list of what must not outlive this process, and the signal handler that clears it.
//!
//! Not every solver can be interrupted, so Ctrl-C does not ask: it removes what is listed here
//! and then lets the signal end the process.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Leftover {
    /// A child and everything that it started.
    ProcessGroup(u32),
    /// A temporary folder.
    Path(PathBuf),
}

const MOST_REMOVALS: usize = 100;

static LEFTOVERS: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

fn leftovers() -> MutexGuard<'static, Vec<Leftover>> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftover {
    /// Failures are ignored: they mean that it is gone already.
    fn remove(&self) {
        match self {
            Self::ProcessGroup(leader) => kill_group(*leader),
            // After a signal, other threads may still be adding files to the folder.
            Self::Path(path) => _ = (0..MOST_REMOVALS).find(|_| fs::remove_dir_all(path).is_ok() || !path.exists()),
        }
    }
}

/// Renames a draft into place, unless a signal has begun to remove it: that removal holds the lock
/// until the process ends.
pub(super) fn publish(draft: &Path, destination: &Path) -> io::Result<()> {
    let _no_removal = leftovers();
    fs::rename(draft, destination)
}

/// Removes its leftover when dropped, or when a signal ends the process.
pub(super) struct Guard(Leftover);

impl Guard {
    /// Creates and lists something in one step, so that no signal can fall between the two.
    pub(super) fn create<T>(create: impl FnOnce() -> io::Result<(T, Leftover)>) -> io::Result<(T, Self)> {
        let mut listed = leftovers();
        let (created, leftover) = create()?;
        listed.push(leftover.clone());
        Ok((created, Self(leftover)))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut listed = leftovers();
        self.0.remove();
        listed.retain(|leftover| *leftover != self.0);
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn kill_group(leader: u32) {
    // SAFETY: the call takes plain numbers, and `leader` is the id of a child that leads a group.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

/// Without process groups, the console passes Ctrl-C to children itself.
#[cfg(not(unix))]
fn kill_group(_leader: u32) {}

/// From now on, Ctrl-C and the other signals that end a process first remove every leftover.
///
/// # Errors
/// If the signals cannot be caught.
#[cfg(unix)]
pub fn clean_up_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    // What is ignored must stay so: a hang-up under `nohup`, and Ctrl-C in a script's background job.
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is kept to the end: no thread can start anything, or report its child's death.
            let listed = leftovers();
            listed.iter().rev().for_each(Leftover::remove);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

///
/// # Errors
/// If the signals cannot be caught.
#[cfg(not(unix))]
pub fn clean_up_on_signals() -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_not_published_while_it_is_being_removed() {
        let folder = tempfile::tempdir().unwrap();
        let (draft, destination) = (folder.path().join("draft"), folder.path().join("certificate"));
        fs::create_dir(&draft).unwrap();
        std::thread::scope(|scope| {
            let removal = leftovers();
            let publisher = scope.spawn(|| publish(&draft, &destination));
            (0..1000).for_each(|_| std::thread::yield_now());
            Leftover::Path(draft.clone()).remove();
            drop(removal);
            assert!(publisher.join().unwrap().is_err());
        });
        assert!(!destination.exists());
    }
}
