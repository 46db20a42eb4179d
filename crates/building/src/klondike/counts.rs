//! A position as counts: which cards are placed or up, but not which lies on which.

use super::layout::{KINGS, Layout, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Waiting,
    Placed,
    Up,
}

/// A card goes to the tableau or to its foundation. Slides and draws are left to the speller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Action {
    pub(super) card: usize,
    pub(super) to: Status,
}

#[derive(Clone)]
pub(super) struct Counts<'a> {
    layout: &'a Layout,
    pub(super) status: Vec<Status>,
    pub(super) heights: Vec<usize>,
    /// For each class, its showing hosts (or empty columns) less its placed members.
    pub(super) room: Vec<i32>,
}

impl<'a> Counts<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let status = layout.origins.iter().map(|origin| match origin {
            Origin::Placed => Status::Placed,
            Origin::Up => Status::Up,
            Origin::Dealt { .. } | Origin::Talon => Status::Waiting,
        });
        let mut counts =
            Self { layout, status: status.collect(), heights: layout.heights(), room: vec![0; layout.classes.len()] };
        counts.room[KINGS] = layout.bottoms.iter().filter(|bottom| bottom.is_none()).count() as i32;
        for card in layout.cards().filter(|&card| layout.cover(card).is_none()) {
            counts.count(card, counts.status[card], 1);
        }
        counts
    }

    /// Adds `sign` times what an uncovered card with this status does to the room.
    fn count(&mut self, card: usize, status: Status, sign: i32) {
        if let Some(guests) = self.layout.guests(card).filter(|_| self.shows(card, status)) {
            self.room[guests] += sign;
        }
        if status == Status::Placed {
            self.room[self.layout.class(card)] -= sign;
        }
    }

    fn shows(&self, card: usize, status: Status) -> bool {
        status == Status::Placed || status == Status::Waiting && self.layout.origins[card] != Origin::Talon
    }

    /// Whether the tableau and the foundations allow it. The talon's order is not looked at.
    pub(super) fn allows(&self, Action { card, to }: Action) -> bool {
        let (from, layout) = (self.status[card], self.layout);
        let height = self.heights[layout.suit(card)];
        let is_free = match from {
            Status::Waiting => layout.cover(card).is_none_or(|cover| self.status[cover] != Status::Waiting),
            Status::Placed => true,
            Status::Up => height == layout.rank(card),
        };
        is_free
            && match to {
                Status::Placed => from != to && self.room[layout.class(card)] > 0,
                Status::Up => {
                    height + 1 == layout.rank(card)
                        && layout.guests(card).is_none_or(|guests| !self.shows(card, from) || self.room[guests] > 0)
                }
                Status::Waiting => false,
            }
    }

    /// Makes an allowed action, or undoes one. Returns the action that undoes it.
    pub(super) fn apply(&mut self, Action { card, to }: Action) -> Action {
        let from = std::mem::replace(&mut self.status[card], to);
        self.count(card, from, -1);
        self.count(card, to, 1);
        if let Origin::Dealt { below, .. } = self.layout.origins[card] {
            let uncovered = i32::from(from == Status::Waiting) - i32::from(to == Status::Waiting);
            match below {
                Some(below) => self.count(below, Status::Waiting, uncovered),
                None => self.room[KINGS] += uncovered,
            }
        }
        if from == Status::Up || to == Status::Up {
            self.heights[self.layout.suit(card)] = self.layout.rank(card) - usize::from(from == Status::Up);
        }
        Action { card, to: from }
    }
}
