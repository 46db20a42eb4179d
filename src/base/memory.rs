//! How much memory this process and its children hold, and how much they may.

use std::iter::successors;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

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

/// The limit, if this process would come too close to it with `more` bytes than it holds. Without
/// a `limit`, it is all that the machine or the container can give.
pub(crate) fn limit_passed(more: u64, limit: Option<u64>) -> Option<u64> {
    let (mut system, own) = (system(), Pid::from_u32(std::process::id()));
    let system = system.as_mut()?;
    refresh(system, ProcessesToUpdate::Some(&[own]));
    let held = system.process(own)?.memory();
    let needed = held.saturating_add(more);
    let limit = limit.or_else(|| (needed > HARMLESS).then(|| most_available(system, held))?)?;
    // The last eighth is for what is allocated before the next measurement.
    (needed > limit - limit / 8).then_some(limit)
}

fn most_available(system: &mut System, held: u64) -> Option<u64> {
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    (system.total_memory() > 0).then(|| container.min(held + system.available_memory()))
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
