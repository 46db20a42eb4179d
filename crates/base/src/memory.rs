//! How much memory this process and its children hold, and how much they may.

use std::iter::successors;
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Work that holds less than this cannot be what exhausts a machine.
const HARMLESS: u64 = 128 << 20;

/// `None` where the system cannot be asked.
fn system() -> MutexGuard<'static, Option<System>> {
    static SYSTEM: LazyLock<Mutex<Option<System>>> = LazyLock::new(|| Mutex::new(System::new().ok()));
    SYSTEM.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refresh(system: &mut System, which: ProcessesToUpdate) {
    let _ =
        system.refresh_processes_specifics(which, true, ProcessRefreshKind::nothing().without_tasks().with_memory());
}

static RELEASE: OnceLock<fn()> = OnceLock::new();

/// Names the function with which the program's allocator gives its free pages back to the system. Memory is
/// measured from outside, so such pages would count against a limit. The C library's allocator needs none.
pub fn release_memory_with(release: fn()) {
    let _ = RELEASE.set(release);
}

static MEASURE: OnceLock<fn() -> u64> = OnceLock::new();

/// Names a function that gives the bytes which the program holds, where there is no system to ask.
pub fn measure_memory_with(measure: fn() -> u64) {
    let _ = MEASURE.set(measure);
}

#[allow(unsafe_code)]
fn release_free_pages() {
    RELEASE.get().into_iter().for_each(|release| release());
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes a plain number, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The limit, if this process would come too close to it with `more` bytes than it holds. Without
/// a `limit`, it is all that the machine or the process's control group can give.
pub fn limit_passed(more: u64, limit: Option<u64>) -> Option<u64> {
    limit_passed_now(more, limit)?;
    release_free_pages();
    limit_passed_now(more, limit)
}

fn limit_passed_now(more: u64, limit: Option<u64>) -> Option<u64> {
    let (held, limit) = match MEASURE.get() {
        Some(measure) => (measure(), limit?),
        None => ask_the_system(more, limit)?,
    };
    // The last eighth is for what is allocated before the next measurement.
    (held.saturating_add(more) > limit - limit / 8).then_some(limit)
}

/// What this process holds, and its limit.
fn ask_the_system(more: u64, limit: Option<u64>) -> Option<(u64, u64)> {
    let (mut system, own) = (system(), Pid::from_u32(std::process::id()));
    let system = system.as_mut()?;
    refresh(system, ProcessesToUpdate::Some(&[own]));
    let held = system.process(own)?.memory();
    let needed = held.saturating_add(more);
    Some((held, limit.or_else(|| (needed > HARMLESS).then(|| most_available(system, own, held))?)?))
}

fn most_available(system: &mut System, own: Pid, held: u64) -> Option<u64> {
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // Slurm and systemd limit the process's own group. A container may show only its root.
    let groups = [system.process(own)?.cgroup_limits(), system.cgroup_limits()];
    let allowed = groups.into_iter().flatten().map(|limits| limits.total_memory);
    (system.total_memory() > 0).then(|| allowed.fold(held + system.available_memory(), u64::min))
}

/// The bytes held by the process `child` and all that it has started.
pub(super) fn held_by(child: u32) -> u64 {
    let mut system = system();
    let Some(system) = system.as_mut() else { return 0 };
    refresh(system, ProcessesToUpdate::All);
    let system = &*system;
    let is_descendant = |process: &&Process| {
        successors(Some(*process), |below| system.process(below.parent()?)).any(|up| up.pid().as_u32() == child)
    };
    system.processes().values().filter(is_descendant).map(Process::memory).sum()
}
