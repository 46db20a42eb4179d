//! The exit codes.

use solsat::{Advice, Error, Hint, VerdictKind};

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Success = 0,
    CheckFailed = 1,
    BadInput = 2,
    Undecided = 3,
}

impl Exit {
    pub(super) fn of_error(error: &Error) -> Self {
        match error {
            Error::CheckFailed(_) => Self::CheckFailed,
            Error::Stopped(_) => Self::Undecided,
            _ => Self::BadInput,
        }
    }

    pub(super) fn of(verdict: VerdictKind) -> Self {
        Self::decided(verdict != VerdictKind::Unknown)
    }

    pub(super) fn of_hint(hint: &Hint) -> Self {
        match &hint.advice {
            Advice::Estimated(_) => Self::Success,
            advice => advice.verdict().map_or(Self::CheckFailed, Self::of),
        }
    }

    pub(super) fn decided(is_decided: bool) -> Self {
        if is_decided { Self::Success } else { Self::Undecided }
    }
}
