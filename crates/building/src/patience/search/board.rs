//! A position in a form that is quick to copy, and the words under which it is stored.

use itertools::Itertools;

use super::piles::{Pile, Piles};
use super::space::{Kind, MOST_PILES, SearchSpace, only};
use crate::patience::values::{DealTo, Goal};

#[derive(Clone)]
pub(super) struct Board {
    pub(super) columns: [Pile; MOST_PILES],
    /// In rising order, and then zeros.
    cells: [Kind; MOST_PILES],
    held: u8,
    /// The foundations' heights, suit by suit, and within a suit the highest first; or else by their numbers.
    foundations: [u8; MOST_PILES],
    /// Which of the cards of [`SearchSpace`]'s reserve and talon are still there.
    pub(super) reserve: u128,
    pub(super) talon: u128,
    /// How many of the talon's are in the waste.
    pub(super) drawn: u8,
    pub(super) redealt: u8,
    /// If the last move has brought a card of the reserve that the next must build on, its kind plus 1.
    pub(super) bridge: u8,
    /// These follow from the foundations: the set of cards that can go up, those of them that no card
    /// can need, and how many cards are up.
    pub(super) next: u128,
    pub(super) safe: u128,
    pub(super) up: u8,
    /// The set of cards that are blanks.
    pub(super) blanked: u128,
}

impl Board {
    const EMPTY: Self = Self {
        columns: [Pile::EMPTY; MOST_PILES],
        cells: [0; MOST_PILES],
        held: 0,
        foundations: [0; MOST_PILES],
        reserve: 0,
        talon: 0,
        drawn: 0,
        redealt: 0,
        bridge: 0,
        next: 0,
        safe: 0,
        up: 0,
        blanked: 0,
    };

    pub(super) fn start(space: &SearchSpace, columns: &[Pile]) -> Self {
        let (start, all) = (&space.start, |count: usize| (0..count).map(|place| 1 << place).sum());
        let mut board = Self {
            reserve: all(start.reserve.len()),
            talon: all(space.talon.len()),
            drawn: start.waste.len() as u8,
            ..Self::EMPTY
        };
        board.columns[..columns.len()].copy_from_slice(columns);
        space.kinds(&start.cells).into_iter().for_each(|kind| board.hold(space.facts(kind).blank));
        for (index, &count) in start.up.iter().enumerate().filter(|&(_, &count)| count > 0 && start.piles.is_empty()) {
            let first = index / usize::from(space.ranks) * space.copies;
            board.foundations[first..first + count].iter_mut().for_each(|height| *height += 1);
        }
        board.foundations.iter_mut().zip(&start.piles).for_each(|(height, cards)| *height = cards.len() as u8);
        board.survey_foundations(space);
        board
    }

    pub(super) fn columns(&self, space: &SearchSpace) -> &[Pile] {
        &self.columns[..space.columns]
    }

    pub(super) fn cells(&self) -> &[Kind] {
        &self.cells[..self.held.into()]
    }

    pub(super) fn foundations(&self, space: &SearchSpace) -> &[u8] {
        &self.foundations[..space.foundations]
    }

    /// The talon's places that are in the waste.
    pub(super) fn waste(&self) -> u128 {
        self.talon ^ (0..self.drawn).fold(self.talon, |stock, _| stock & stock.wrapping_sub(1))
    }

    /// Whether cards can still be dealt to the columns, whose order then matters.
    pub(super) fn awaits_a_deal(&self, space: &SearchSpace) -> bool {
        space.rules.deal_to == DealTo::Columns && self.talon != 0 || space.rules.gather > 0 && self.may_redeal(space)
    }

    pub(super) fn may_redeal(&self, space: &SearchSpace) -> bool {
        space.rules.redeals != Some(self.redealt.into())
    }

    pub(super) fn raise_on(&mut self, pile: usize, space: &SearchSpace) {
        self.foundations[pile] += 1;
        self.survey_foundations(space);
    }

    pub(super) fn is_won(&self, space: &SearchSpace, piles: &Piles) -> bool {
        let is_done = |&pile: &Pile| {
            let is_whole_suit = || piles.layers(pile).tuple_windows().all(|(a, b)| space.follows_in_suit(a.top, b.top));
            pile == Pile::EMPTY
                || space.rules.goal == Goal::Columns && piles[pile].len == space.ranks && is_whole_suit()
        };
        self.held == 0 && self.reserve | self.talon == 0 && self.columns(space).iter().all(is_done)
    }

    pub(super) fn hold(&mut self, kind: Kind) {
        let mut place = usize::from(self.held);
        while place > 0 && self.cells[place - 1] > kind {
            self.cells[place] = self.cells[place - 1];
            place -= 1;
        }
        (self.cells[place], self.held) = (kind, self.held + 1);
    }

    pub(super) fn release(&mut self, kind: Kind) {
        let place = self.cells().iter().position(|&held| held == kind).expect("it is in a cell");
        self.held -= 1;
        self.cells[place] = 0;
        (place..self.held.into()).for_each(|place| self.cells.swap(place, place + 1));
    }

    /// `kind` is a single card, or the king of a whole suit.
    pub(super) fn raise(&mut self, kind: Kind, space: &SearchSpace) {
        let height = space.height(kind);
        let below = if space.rules.goal == Goal::Cards { height - 1 } else { 0 };
        let piles = &mut self.foundations[space.suit(kind) * space.copies..];
        *piles.iter_mut().find(|pile| **pile == below).expect("it can go up") = height;
        self.survey_foundations(space);
    }

    pub(super) fn lower(&mut self, foundation: usize, space: &SearchSpace) {
        self.foundations[foundation] -= 1;
        self.survey_foundations(space);
    }

    fn survey_foundations(&mut self, space: &SearchSpace) {
        (self.next, self.up) = (0, self.foundations(space).iter().sum());
        if space.rules.goal == Goal::Cards {
            for (&height, &ace) in self.foundations.iter().zip(&space.aces) {
                self.next |= only(ace + height, height < space.ranks);
            }
        }
        for (&height, takes) in self.foundations.iter().zip(&space.takes) {
            self.next |= takes[usize::from(height)];
        }
        self.safe = space.safe_cards(self.foundations(space), self.next);
    }

    /// How many words a position takes.
    pub(super) fn words(space: &SearchSpace) -> usize {
        let sets = space.reserve.len().div_ceil(32) + space.talon.len().div_ceil(32);
        space.columns + sets + space.rules.cells.div_ceil(4) + space.foundations.div_ceil(4) + 1
    }

    /// The numbers of the columns, in the order in which they are packed.
    pub(super) fn packed_order(&self, space: &SearchSpace) -> Vec<u8> {
        let mut order = (0..space.columns as u8).collect_vec();
        if !self.awaits_a_deal(space) {
            order.sort_by_key(|&column| self.columns[usize::from(column)]);
        }
        order
    }

    /// Appends the position's words, with the columns sorted unless their order matters.
    pub(super) fn pack(&self, space: &SearchSpace, words: &mut Vec<u32>) {
        let first = words.len();
        words.extend(self.columns(space).iter().map(|pile| pile.0));
        if !self.awaits_a_deal(space) {
            words[first..].sort_unstable();
        }
        for (bytes, count) in [(&self.cells, space.rules.cells), (&self.foundations, space.foundations)] {
            bytes.as_chunks().0[..count.div_ceil(4)].iter().for_each(|&word| words.push(u32::from_le_bytes(word)));
        }
        for (set, count) in [(self.reserve, space.reserve.len()), (self.talon, space.talon.len())] {
            (0..count.div_ceil(32)).for_each(|word| words.push((set >> (32 * word)) as u32));
        }
        words.push(u32::from_le_bytes([self.drawn, self.redealt, self.held, self.bridge]));
    }

    pub(super) fn unpack(words: &[u32], space: &SearchSpace) -> Self {
        let (mut board, mut words) = (Self::EMPTY, words.iter().copied());
        let mut take = || words.next().expect("it was packed");
        board.columns[..space.columns].fill_with(|| Pile(take()));
        for (bytes, count) in [(&mut board.cells, space.rules.cells), (&mut board.foundations, space.foundations)] {
            bytes.as_chunks_mut().0[..count.div_ceil(4)].fill_with(|| take().to_le_bytes());
        }
        [board.reserve, board.talon] = [space.reserve.len(), space.talon.len()]
            .map(|count| (0..count.div_ceil(32)).map(|word| u128::from(take()) << (32 * word)).sum());
        [board.drawn, board.redealt, board.held, board.bridge] = take().to_le_bytes();
        board.survey_foundations(space);
        board
    }
}
