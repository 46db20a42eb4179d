//! A position in a form that is quick to copy, and the bytes under which it is stored.

use std::ops::Range;

use super::setup::{Kind, MOST_CARDS, MOST_PILES, Setup};
use crate::games::patience::values::{DealTo, Goal};

#[derive(Clone)]
pub(super) struct Board {
    /// The columns one after another. Column c is from `starts[c]` up to `starts[c + 1]`.
    cards: [Kind; MOST_CARDS + 1],
    starts: [u8; MOST_PILES + 1],
    pub(super) face_down: [u8; MOST_PILES],
    /// In rising order.
    cells: [Kind; MOST_PILES],
    held: u8,
    /// The foundations' heights, suit by suit, and within a suit the highest first.
    pub(super) foundations: [u8; MOST_PILES],
    /// Which of the cards of [`Setup`]'s reserve and talon are still there.
    pub(super) reserve: u128,
    pub(super) talon: u128,
    /// How many of the talon's are in the waste.
    pub(super) drawn: u8,
    pub(super) redealt: u8,
}

/// For each place in a packed position, the column that was put there.
pub(super) type Order = [u8; MOST_PILES];

impl Board {
    const EMPTY: Self = Self {
        cards: [0; MOST_CARDS + 1],
        starts: [0; MOST_PILES + 1],
        face_down: [0; MOST_PILES],
        cells: [0; MOST_PILES],
        held: 0,
        foundations: [0; MOST_PILES],
        reserve: 0,
        talon: 0,
        drawn: 0,
        redealt: 0,
    };

    pub(super) fn start(setup: &Setup) -> Self {
        let (start, all) = (&setup.start, |count: usize| (0..count).map(|place| 1 << place).sum());
        let mut board = Self {
            reserve: all(setup.reserve.len()),
            talon: all(setup.talon.len()),
            drawn: start.waste.len() as u8,
            ..Self::EMPTY
        };
        for (index, column) in start.columns.iter().enumerate() {
            setup.kinds(&column.cards).into_iter().for_each(|kind| board.push(index, kind));
            board.face_down[index] = column.face_down as u8;
        }
        setup.kinds(&start.cells).into_iter().for_each(|kind| board.hold(kind));
        for (card, &count) in setup.game.deck.cards().zip(&start.up) {
            let first = setup.suit(setup.kinds(&[card])[0]) * setup.copies;
            board.foundations[first..first + count].iter_mut().for_each(|height| *height += 1);
        }
        board
    }

    fn span(&self, column: usize) -> Range<usize> {
        self.starts[column].into()..self.starts[column + 1].into()
    }

    pub(super) fn column(&self, column: usize) -> &[Kind] {
        &self.cards[self.span(column)]
    }

    pub(super) fn cells(&self) -> &[Kind] {
        &self.cells[..self.held.into()]
    }

    pub(super) fn foundations_of(&self, suit: usize, setup: &Setup) -> &[u8] {
        &self.foundations[suit * setup.copies..][..setup.copies]
    }

    /// Whether some stock is still to be dealt to the columns, whose order then matters.
    pub(super) fn awaits_a_deal(&self, setup: &Setup) -> bool {
        setup.rules.deal_to == DealTo::Columns && self.talon != 0
    }

    pub(super) fn is_won(&self, setup: &Setup) -> bool {
        let is_done =
            |cards: &[Kind]| cards.is_empty() || setup.rules.goal == Goal::Columns && is_whole_suit(cards, setup);
        self.held == 0
            && self.reserve | self.talon == 0
            && (0..setup.columns).all(|column| is_done(self.column(column)))
    }

    pub(super) fn push(&mut self, column: usize, kind: Kind) {
        let (end, total) = (self.span(column).end, self.starts[MOST_PILES].into());
        self.cards.copy_within(end..total, end + 1);
        self.cards[end] = kind;
        self.shift(column + 1..MOST_PILES + 1, 1);
    }

    pub(super) fn remove(&mut self, column: usize, size: u8) {
        let (end, total) = (self.span(column).end, self.starts[MOST_PILES].into());
        self.cards.copy_within(end..total, end - usize::from(size));
        self.shift(column + 1..MOST_PILES + 1, size.wrapping_neg());
        self.turn_up(column);
    }

    pub(super) fn carry(&mut self, from: usize, size: u8, to: usize) {
        let (source_end, target_end, length) = (self.span(from).end, self.span(to).end, usize::from(size));
        if from < to {
            self.cards[source_end - length..target_end].rotate_left(length);
            self.shift(from + 1..to + 1, size.wrapping_neg());
        } else {
            self.cards[target_end..source_end].rotate_right(length);
            self.shift(to + 1..from + 1, size);
        }
        self.turn_up(from);
    }

    fn shift(&mut self, columns: Range<usize>, by: u8) {
        self.starts[columns].iter_mut().for_each(|start| *start = start.wrapping_add(by));
    }

    fn turn_up(&mut self, column: usize) {
        self.face_down[column] = self.face_down[column].min(self.span(column).len().saturating_sub(1) as u8);
    }

    pub(super) fn hold(&mut self, kind: Kind) {
        let place = self.cells().partition_point(|&held| held < kind);
        self.cells.copy_within(place..self.held.into(), place + 1);
        (self.cells[place], self.held) = (kind, self.held + 1);
    }

    pub(super) fn release(&mut self, place: usize) {
        self.cells.copy_within(place + 1..self.held.into(), place);
        self.held -= 1;
    }

    /// Writes the position's bytes, with the columns sorted unless their order matters.
    pub(super) fn pack(&self, setup: &Setup, bytes: &mut Vec<u8>) -> Order {
        let mut keys = [0; MOST_PILES];
        for (column, key) in keys[..setup.columns].iter_mut().enumerate() {
            let cards = self.column(column);
            let card = |place: usize| cards.get(place).copied().unwrap_or(u8::MAX);
            *key = u32::from_be_bytes([card(0), card(1), cards.len() as u8, column as u8]);
        }
        if !self.awaits_a_deal(setup) {
            keys[..setup.columns].sort_unstable();
        }
        let order = keys.map(|key| key as u8);
        bytes.clear();
        bytes.extend_from_slice(&self.foundations[..setup.suits * setup.copies]);
        bytes.extend_from_slice(&self.reserve.to_le_bytes()[..setup.reserve.len().div_ceil(8)]);
        bytes.extend_from_slice(&self.talon.to_le_bytes()[..setup.talon.len().div_ceil(8)]);
        bytes.extend_from_slice(&[self.drawn, self.redealt, self.held]);
        bytes.extend_from_slice(self.cells());
        for column in order[..setup.columns].iter().map(|&column| usize::from(column)) {
            bytes.extend_from_slice(&[self.span(column).len() as u8, self.face_down[column]]);
            bytes.extend_from_slice(self.column(column));
        }
        order
    }

    pub(super) fn unpack(mut bytes: &[u8], setup: &Setup) -> Self {
        let mut take = |count: usize| bytes.split_off(..count).expect("it was packed");
        let set = |bytes: &[u8]| bytes.iter().rfold(0, |set, &byte| set << 8 | u128::from(byte));
        let mut board = Self::EMPTY;
        board.foundations[..setup.suits * setup.copies].copy_from_slice(take(setup.suits * setup.copies));
        board.reserve = set(take(setup.reserve.len().div_ceil(8)));
        board.talon = set(take(setup.talon.len().div_ceil(8)));
        (board.drawn, board.redealt, board.held) = (take(1)[0], take(1)[0], take(1)[0]);
        board.cells[..board.held.into()].copy_from_slice(take(board.held.into()));
        for column in 0..MOST_PILES {
            let header = if column < setup.columns { take(2) } else { &[0, 0] };
            (board.starts[column + 1], board.face_down[column]) = (board.starts[column] + header[0], header[1]);
            let span = board.span(column);
            board.cards[span].copy_from_slice(take(header[0].into()));
        }
        board
    }
}

pub(super) fn is_whole_suit(cards: &[Kind], setup: &Setup) -> bool {
    cards.len() == usize::from(setup.ranks) && cards.windows(2).all(|pair| setup.follows_in_suit(pair[1], pair[0]))
}
