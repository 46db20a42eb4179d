//! The time and memory that the work on one instance may take. Every long loop asks its budget
//! whether to go on.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytesize::ByteSize;
use web_time::Instant;

use super::{Cancel, memory};

/// Memory is measured this often under a limit that the user has set. A measurement takes about a
/// fiftieth as long. The machine's own limit leaves more room, so it needs fewer.
const MEASURE_EVERY: Duration = Duration::from_millis(4);
const MEASURE_MACHINE_EVERY: Duration = Duration::from_millis(40);

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// This much time was allowed, and it has passed.
    Timeout(Duration),
    /// The work would have needed more than this many bytes.
    Memory(u64),
    /// [`Cancel::cancel`] was called.
    Cancelled,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Timeout(timeout) => write!(out, "timeout after {} s", timeout.as_secs_f64()),
            Self::Cancelled => out.write_str("cancelled"),
            Self::Memory(limit) => {
                write!(out, "the work would pass the memory limit of {}", ByteSize(limit).display().si())
            }
        }
    }
}

impl std::error::Error for Stop {}

/// The time and memory that some work may take. Copies share one clock, and stop together. The default has no time limit, and stops only what
/// would exhaust the machine's memory.
#[derive(Clone, Debug)]
pub struct Budget(Arc<Account>);

#[derive(Debug)]
struct Account {
    limits: Limits,
    /// When to measure the memory next, in microseconds from the start.
    next_measurement: AtomicU64,
    stop: OnceLock<Stop>,
}

#[derive(Clone, Debug)]
struct Limits {
    started: Instant,
    timeout: Option<Duration>,
    /// Time that is allowed past the timeout.
    grace: Duration,
    max_memory: Option<u64>,
    /// Any of these ends the work.
    cancels: Vec<Cancel>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(None, None, None)
    }
}

impl Budget {
    /// The clock starts now.
    pub fn new(timeout: Option<Duration>, max_memory: Option<u64>, cancel: Option<Cancel>) -> Self {
        Self::within(Limits {
            started: now(),
            timeout,
            grace: Duration::ZERO,
            max_memory,
            cancels: Vec::from_iter(cancel),
        })
    }

    fn within(limits: Limits) -> Self {
        let first_measurement = if limits.max_memory.is_some() { 0 } else { MEASURE_MACHINE_EVERY.as_micros() as u64 };
        Self(Arc::new(Account { limits, next_measurement: first_measurement.into(), stop: OnceLock::new() }))
    }

    /// A moment longer, in which to write down what was found by the deadline.
    pub fn with_grace(&self) -> Self {
        let grace = Duration::from_millis(100).max(self.0.limits.timeout.unwrap_or_default() / 20);
        Self::within(Limits { grace, ..self.0.limits.clone() })
    }

    /// This budget if it has a time limit, or else one of `timeout` from now.
    pub fn or_timeout(&self, timeout: Duration) -> Self {
        match &self.0.limits {
            limits @ Limits { timeout: None, .. } => {
                Self::within(Limits { started: now(), timeout: Some(timeout), grace: Duration::ZERO, ..limits.clone() })
            }
            _ => self.clone(),
        }
    }

    /// The same limits, for work that may take no more than `time` from now. Its end does not stop this budget.
    pub fn at_most(&self, time: Duration) -> Self {
        let timeout = Some(self.remaining().map_or(time, |remaining| remaining.min(time)));
        Self::within(Limits { started: now(), timeout, grace: Duration::ZERO, ..self.0.limits.clone() })
    }

    /// The same limits and clock, for work whose lack of memory does not stop this budget.
    pub fn apart(&self) -> Self {
        Self::within(self.0.limits.clone())
    }

    /// The same limits, for work that `cancel` also ends. That does not stop this budget.
    pub fn until(&self, cancel: &Cancel) -> Self {
        let mut limits = self.0.limits.clone();
        limits.cancels.push(cancel.clone());
        Self::within(limits)
    }

    pub fn elapsed(&self) -> Duration {
        now().saturating_duration_since(self.0.limits.started)
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.0.limits.timeout.map(|timeout| timeout.saturating_add(self.0.limits.grace).saturating_sub(self.elapsed()))
    }

    /// Whether the work may go on. It takes some tens of nanoseconds.
    ///
    /// # Errors
    /// Says which limit has been reached. Once this has failed, it always does.
    pub fn check(&self) -> Result<(), Stop> {
        counted_clock::tick();
        self.stopped()?;
        let (account, elapsed) = (&*self.0, self.elapsed());
        self.check_time_at(elapsed)?;
        if elapsed.as_micros() as u64 >= account.next_measurement.load(Ordering::Relaxed) {
            let pause = if account.limits.max_memory.is_some() { MEASURE_EVERY } else { MEASURE_MACHINE_EVERY };
            account.next_measurement.store((elapsed + pause).as_micros() as u64, Ordering::Relaxed);
            self.measure(0)?;
        }
        Ok(())
    }

    /// Whether a deadline or a caller may want the work to end at any moment.
    pub fn is_urgent(&self) -> bool {
        self.0.limits.timeout.is_some() || !self.0.limits.cancels.is_empty()
    }

    /// Like [`Budget::check`], but memory does not count.
    pub fn check_time(&self) -> Result<(), Stop> {
        self.check_time_at(self.elapsed())
    }

    fn check_time_at(&self, elapsed: Duration) -> Result<(), Stop> {
        let Limits { timeout, grace, cancels, .. } = &self.0.limits;
        if cancels.iter().any(Cancel::is_cancelled) {
            return self.stop(Stop::Cancelled);
        }
        let passed = timeout.filter(|&timeout| elapsed >= timeout.saturating_add(*grace));
        passed.map_or(Ok(()), |timeout| self.stop(Stop::Timeout(timeout)))
    }

    /// Like [`Budget::check`], before a step that takes this many more bytes all at once.
    pub fn check_room(&self, bytes: usize) -> Result<(), Stop> {
        const NOT_WORTH_MEASURING: usize = 1 << 20;
        self.check()?;
        if bytes > NOT_WORTH_MEASURING { self.measure(bytes as u64) } else { Ok(()) }
    }

    /// Fails if a check has failed. A search that found nothing may have been stopped.
    pub fn stopped(&self) -> Result<(), Stop> {
        self.0.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    fn measure(&self, more: u64) -> Result<(), Stop> {
        memory::limit_passed(more, self.0.limits.max_memory).map_or(Ok(()), |limit| self.stop(Stop::Memory(limit)))
    }

    fn stop(&self, stop: Stop) -> Result<(), Stop> {
        Err(*self.0.stop.get_or_init(|| stop))
    }
}

fn now() -> Instant {
    if let Some(counted) = counted_clock::now() {
        return counted;
    }
    Instant::now()
}

/// A clock for tests, on which each check of any budget takes a millisecond and nothing else takes
/// any time. So work that starts a second budget, or ignores the first, is seen to run late.
pub mod counted_clock {
    use std::cell::Cell;
    use std::time::Duration;

    use web_time::Instant;

    thread_local!(static NOW: Cell<Option<Instant>> = const { Cell::new(None) });

    /// Runs `work` by this clock, and also returns how long it took.
    pub fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
        let start = Instant::now();
        NOW.set(Some(start));
        (work(), NOW.take().unwrap() - start)
    }

    pub(super) fn now() -> Option<Instant> {
        NOW.get()
    }

    pub(super) fn tick() {
        if let Some(now) = NOW.get() {
            NOW.set(Some(now + Duration::from_millis(1)));
        }
    }
}
