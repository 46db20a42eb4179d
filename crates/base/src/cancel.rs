//! Ending work from outside it.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

type Condition = dyn Fn() -> bool + Send + Sync + RefUnwindSafe;

/// Stops work from another thread. Put a copy in [`Options::cancel`](crate::Options::cancel).
#[derive(Clone, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    condition: Option<Arc<Condition>>,
}

impl Cancel {
    /// A handle that also cancels itself once `condition` holds. The work asks it very often, and from any of
    /// its threads, so it must be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { condition: Some(Arc::new(condition)), ..Self::default() }
    }

    /// Ends all work that has a copy of this, now and later. Its verdict is `unknown`.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work is to end.
    pub fn is_cancelled(&self) -> bool {
        if self.condition.as_ref().is_some_and(|holds| !self.is_cancelled.load(Ordering::Relaxed) && holds()) {
            self.cancel();
        }
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Cancel").field(&self.is_cancelled).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use super::*;

    #[test]
    fn a_condition_that_has_held_once_cancels_for_good() {
        let asked = AtomicU32::new(0);
        let cancel = Cancel::when(move || asked.fetch_add(1, Ordering::Relaxed) == 1);
        assert_eq!([(); 3].map(|()| cancel.clone().is_cancelled()), [false, true, true]);
    }
}
