//! Literals, the two constants among them.

use std::ops::Not;

/// The most variables that a formula may declare or a model may name.
pub const MAX_VARIABLES: usize = 500_000_000;

/// A variable, its negation (`!lit`) or a constant (`Lit::from(true)`). Encoders pass constants like any other literal, and
/// [`Formula::add`](super::Formula::add) folds them away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(i32);

impl Lit {
    pub const TRUE: Self = Self(i32::MAX);
    pub const FALSE: Self = Self(-i32::MAX);

    #[inline]
    pub fn from_dimacs(number: i32) -> Self {
        debug_assert!(number != 0 && number.unsigned_abs() < i32::MAX as u32);
        Self(number)
    }

    #[inline]
    pub fn dimacs(self) -> i32 {
        debug_assert!(!self.is_constant());
        self.0
    }

    pub fn is_constant(self) -> bool {
        self.0.abs() == i32::MAX
    }

    /// The literal `offset` variables after this positive one.
    #[inline]
    pub fn offset(self, offset: usize) -> Self {
        Self(self.0 + offset as i32)
    }
}

impl From<bool> for Lit {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}
