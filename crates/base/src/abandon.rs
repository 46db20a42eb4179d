//! Keeps a deadline with work that cannot be interrupted, by leaving it behind on a thread.

use std::cell::Cell;
use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::Stop;

const POLL: Duration = Duration::from_millis(2);

thread_local! {
    /// Closes when the work that this thread last left behind has ended.
    static LEFT_BEHIND: Cell<Option<Receiver<()>>> = const { Cell::new(None) };
}

/// Runs `work` on another thread, and waits for it for as long as `may_wait` allows. It starts only
/// when the work that was left behind before has ended, so such work never piles up. If it
/// gives up, the error's cause is the [`Stop`].
pub fn run_abandonable<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    may_wait: impl Fn() -> Result<(), Stop>,
) -> io::Result<T> {
    // WebAssembly has no threads. Its host keeps the deadline, by ending the whole worker.
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    let wait_for = |running: Receiver<()>| {
        while running.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if let Err(stop) = may_wait() {
                LEFT_BEHIND.set(Some(running));
                return Err(io::Error::other(stop));
            }
        }
        Ok(())
    };
    LEFT_BEHIND.take().map(wait_for).transpose()?;
    let (alive, running) = mpsc::channel();
    let worker = thread::Builder::new().spawn(move || {
        let _alive = alive;
        work()
    });
    let worker = worker?;
    wait_for(running)?;
    worker.join().map_err(|_| io::Error::other("it crashed"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_starts_while_abandoned_work_runs() {
        let (release, blocked) = mpsc::channel::<()>();
        let give_up = || Err(Stop::Timeout(Duration::ZERO));
        assert!(run_abandonable(move || blocked.recv(), give_up).unwrap_err().downcast::<Stop>().is_ok());
        let (start, started) = mpsc::channel();
        assert!(run_abandonable(move || start.send(()), give_up).is_err() && started.recv().is_err());
        drop(release);
        assert_eq!(run_abandonable(|| 7, || Ok(())).unwrap(), 7);
    }
}
