//! Maps a stream on several threads and delivers the results in order, in bounded memory.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How far workers may run ahead of a slow item. It bounds the results held back.
const WINDOW: usize = 1 << 14;

struct Delivery<R, D, E> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    deliver: D,
    failure: Option<E>,
    stopped: bool,
}

struct Shared<R, D, E> {
    delivery: Mutex<Delivery<R, D, E>>,
    advanced: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Releases the other workers if one panics, since they may be waiting for its result.
impl<R, D, E> Drop for StopOnPanic<'_, R, D, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.delivery).stopped = true;
            self.0.advanced.notify_all();
        }
    }
}

struct StopOnPanic<'a, R, D, E>(&'a Shared<R, D, E>);

/// Calls `work` on each item, on `jobs` threads, and `deliver` on each result in the items'
/// order as soon as it can. Stops at the first error from `deliver`.
pub fn map_in_order<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZeroUsize,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let delivery = Delivery { next: 0, waiting: BTreeMap::new(), deliver, failure: None, stopped: false };
    let shared = Shared { delivery: Mutex::new(delivery), advanced: Condvar::new() };
    let worker = || {
        let _stop_on_panic = StopOnPanic(&shared);
        loop {
            let Some((index, item)) = lock(&items).next() else { return };
            if !shared.finish(index, work(item)) {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.get() {
            // If the system has no more threads to give, fewer do the same work.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&shared.delivery).failure.take().map_or(Ok(()), Err)
}

impl<R, D: FnMut(R) -> Result<(), E>, E> Shared<R, D, E> {
    /// Hands in a result, and says whether to take another item.
    fn finish(&self, index: usize, result: R) -> bool {
        let mut guard = lock(&self.delivery);
        let delivery = &mut *guard;
        delivery.waiting.insert(index, result);
        while !delivery.stopped
            && let Some(result) = delivery.waiting.remove(&delivery.next)
        {
            delivery.failure = (delivery.deliver)(result).err();
            delivery.stopped = delivery.failure.is_some();
            delivery.next += 1;
        }
        self.advanced.notify_all();
        let crowded = |delivery: &mut Delivery<R, D, E>| !delivery.stopped && delivery.waiting.len() >= WINDOW;
        !self.advanced.wait_while(guard, crowded).unwrap_or_else(PoisonError::into_inner).stopped
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    const JOBS: NonZeroUsize = NonZeroUsize::new(3).unwrap();

    #[test]
    fn results_come_in_order_though_the_first_is_ready_last() {
        let overtaken = Barrier::new(2);
        let work = |item| {
            if item == 0 || item == 50 {
                overtaken.wait();
            }
            item * 2
        };
        let mut results = Vec::new();
        let deliver = |result| {
            results.push(result);
            Ok::<_, ()>(())
        };
        assert_eq!(map_in_order(0..100, JOBS, work, deliver), Ok(()));
        assert_eq!(results, (0..100).map(|item| item * 2).collect::<Vec<_>>());
    }

    #[test]
    fn a_failed_delivery_ends_an_endless_stream() {
        assert_eq!(map_in_order(0u64.., JOBS, |item| item, |item| if item < 9 { Ok(()) } else { Err(item) }), Err(9));
    }
}
