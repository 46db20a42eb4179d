//! The complete search. `encodings/klondike-search.md` argues for its shortcuts.

use engine::SearchEnd;
use rustc_hash::FxHashSet;

use super::bits::{Cards, hosts};
use super::game::{BitGame, State, Step, Steps};

pub(super) trait Meet: FnMut(&State, &dyn Fn() -> Vec<Step>) -> bool {}

impl<F: FnMut(&State, &dyn Fn() -> Vec<Step>) -> bool> Meet for F {}

/// A position on the way down.
struct Frame {
    state: State,
    untried: Steps,
    /// The step that is being tried.
    step: Step,
}

pub(super) struct Search<'a> {
    table: &'a BitGame,
    seen: FxHashSet<u64>,
    frames: Vec<Frame>,
}

impl Frame {
    fn new(table: &BitGame, state: State) -> Self {
        Self { state, untried: table.needed_steps(&state), step: Step { card: 0, is_raise: false } }
    }

    /// Steps that turn a card up come first, and those that could be undone come last.
    fn take_step(&mut self) -> Option<Step> {
        let (Steps { raised, placed }, State { tops, waiting, .. }) = (self.untried, self.state);
        let kinds: [(Cards, bool); 7] = [
            (placed & tops, false),
            (raised & tops, true),
            (placed & waiting & hosts(tops), false),
            (raised & waiting, true),
            (placed & waiting, false),
            (raised, true),
            (placed, false),
        ];
        let (cards, is_raise) = kinds.into_iter().find(|&(cards, _)| cards != 0)?;
        self.step = Step { card: cards.trailing_zeros() as u8, is_raise };
        *(if is_raise { &mut self.untried.raised } else { &mut self.untried.placed }) ^= self.step.bit();
        Some(self.step)
    }
}

impl<'a> Search<'a> {
    /// `None` if two positions of this table could have one key.
    pub(super) fn new(table: &'a BitGame) -> Option<Self> {
        let seen = FxHashSet::from_iter([table.key(&table.start)]);
        table.has_exact_keys.then(|| Self { table, seen, frames: vec![Frame::new(table, table.start)] })
    }

    /// Goes on for at most this many positions. `meet` gets each new one, can ask for the steps to it, and says whether
    /// to search on from there.
    pub(super) fn run(&mut self, mut positions: usize, mut meet: impl Meet) -> SearchEnd<Step> {
        while let Some((frame, above)) = self.frames.split_last_mut() {
            if frame.state.waiting == 0 {
                return SearchEnd::Won(above.iter().map(|frame| frame.step).collect());
            }
            if positions == 0 {
                return SearchEnd::CutShort;
            }
            match frame.take_step().map(|step| self.table.after(&frame.state, step)) {
                None => _ = self.frames.pop(),
                Some(next) if self.seen.insert(self.table.key(&next)) => {
                    positions -= 1;
                    if meet(&next, &|| self.frames.iter().map(|frame| frame.step).collect()) {
                        self.frames.push(Frame::new(self.table, next));
                    }
                }
                Some(_) => {}
            }
        }
        SearchEnd::Exhausted
    }
}
