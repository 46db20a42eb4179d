//! The machine's words: sets of small numbers as their bits, and numbers that may not fit.

/// The members of a set, lowest first.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The set of these numbers, which must be below 128.
pub fn set_of(numbers: impl IntoIterator<Item = usize>) -> u128 {
    numbers.into_iter().fold(0, |set, number| set | 1 << number)
}

/// A limit as a size. On a 32-bit machine a cast would wrap it round to a small one.
pub fn saturated(limit: u64) -> usize {
    usize::try_from(limit).unwrap_or(usize::MAX)
}
