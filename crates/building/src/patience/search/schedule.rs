//! The searches of one solve: many short ones, since some heuristic may win at once, and one long one,
//! which goes on from where its last turn ended.

use std::ops::Range;
use std::rc::Rc;

use base::Budget;

use super::best_first::{Search, Searched};
use super::setup::Setup;

pub(crate) struct Searches<'a> {
    pub(crate) setup: Rc<Setup<'a>>,
    thorough: Option<Search<'a>>,
}

impl<'a> Searches<'a> {
    pub(crate) fn new(setup: Setup<'a>) -> Self {
        Self { setup: Rc::new(setup), thorough: None }
    }

    /// Makes the fresh searches with these numbers, each of so many positions.
    pub(crate) fn sprint(&self, numbers: Range<u64>, positions: usize, budget: &Budget) -> Searched {
        let sprint = |number| Search::sprint(Rc::clone(&self.setup), None, number).run(positions, budget);
        let mut ends = numbers.take_while(|_| budget.stopped().is_ok()).map(sprint);
        ends.find(|end| !matches!(end, Searched::CutShort)).unwrap_or(Searched::CutShort)
    }

    /// Lets the long search go on until it has met so many positions. Its last turn frees its memory.
    pub(crate) fn go_on(&mut self, positions: usize, budget: &Budget) -> Searched {
        let mut search = self.thorough.take().unwrap_or_else(|| Search::thorough(Rc::clone(&self.setup)));
        let end = search.run(positions, budget);
        self.thorough = (positions < usize::MAX).then_some(search);
        end
    }
}
