//! Every column that a search has met, stored once. A column is its top card on a shorter column, so a
//! position needs only a number for each, and what is known about a column is worked out only once.

use rustc_hash::FxHashMap;

use super::space::{Kind, SearchSpace};

/// The number of a column's contents. Equal contents have equal numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pile(pub(super) u32);

/// Beyond this, a pile's number and a card would not fit in one key.
const MOST_PILES_STORED: usize = 1 << 23;

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// The set of its cards.
    pub(super) kinds: u128,
    pub(super) faults: Faults,
    pub(super) under: Pile,
    /// A hash of the cards that do not fit what they lie on. Moving sequences about leaves it the same.
    pub(super) outline: u32,
    pub(super) top: Kind,
    pub(super) len: u8,
    pub(super) face_down: u8,
    /// How many cards at the top can be picked up together, are built on each other, and are built in suit.
    pub(super) lifted: u8,
    pub(super) built: u8,
    pub(super) in_suit: u8,
}

pub(super) struct Piles {
    contents: Vec<Contents>,
    /// By the pile under the top card, that card, and whether it is face down.
    numbers: FxHashMap<u32, Pile>,
}

impl Pile {
    pub(super) const EMPTY: Self = Self(0);
}

impl std::ops::Index<Pile> for Piles {
    type Output = Contents;

    fn index(&self, pile: Pile) -> &Contents {
        &self.contents[pile.0 as usize]
    }
}

impl Piles {
    /// The store, and in it the columns as they were dealt.
    pub(super) fn new(space: &SearchSpace) -> (Self, Vec<Pile>) {
        const USUAL_NEED: usize = 1500;
        let numbers = FxHashMap::with_capacity_and_hasher(USUAL_NEED, Default::default());
        let mut piles = Self { contents: Vec::with_capacity(USUAL_NEED), numbers };
        piles.contents.push(Contents::default());
        let mut columns = Vec::new();
        for column in &space.start.columns {
            let cards = space.kinds(&column.cards).into_iter().enumerate();
            let dealt =
                cards.fold(Pile::EMPTY, |pile, (place, kind)| piles.with(pile, kind, place < column.face_down, space));
            columns.push(piles.blanked(dealt, space));
        }
        (piles, columns)
    }

    pub(super) fn bytes(&self) -> usize {
        self.contents.len() * size_of::<Contents>() + self.numbers.capacity() * size_of::<(u32, Pile)>()
    }

    /// It leaves room for the work between two checks.
    pub(super) fn is_full(&self) -> bool {
        self.contents.len() > MOST_PILES_STORED / 4 * 3
    }

    /// The pile, and what is left of it as each card but the last is taken off.
    pub(super) fn layers(&self, pile: Pile) -> impl Iterator<Item = &Contents> {
        std::iter::successors(Some(&self[pile]), |layer| Some(&self[layer.under])).take_while(|layer| layer.len > 0)
    }

    /// In the order of their numbers. Each comes after the pile under its top card.
    pub(super) fn all(&self) -> &[Contents] {
        &self.contents
    }

    pub(super) fn without(&self, pile: Pile, size: u8) -> Pile {
        (0..size).fold(pile, |pile, _| self[pile].under)
    }

    /// The pile once what lay on it has gone.
    pub(super) fn uncovered(&mut self, pile: Pile, space: &SearchSpace) -> Pile {
        let Contents { under, top, len, face_down, .. } = self[pile];
        let turned_up = if len > 0 && face_down == len { self.with(under, top, false, space) } else { pile };
        self.blanked(turned_up, space)
    }

    /// Where there are blanks, the cards at the top that lie where a move could have put them become blanks.
    fn blanked(&mut self, pile: Pile, space: &SearchSpace) -> Pile {
        let Contents { under, top, len, built, .. } = self[pile];
        let blank = space.facts(top).blank;
        if !space.has_blanks || blank == top || built == 0 || built == 1 && len > 1 {
            return pile;
        }
        let under = self.blanked(under, space);
        self.with(under, blank, false, space)
    }

    /// `onto`, with the top `size` cards of `from` on it.
    pub(super) fn joined(&mut self, onto: Pile, from: Pile, size: u8, space: &SearchSpace) -> Pile {
        let Contents { under, top, .. } = self[from];
        let lower = if size > 1 { self.joined(onto, under, size - 1, space) } else { onto };
        self.with(lower, space.facts(top).blank, false, space)
    }

    pub(super) fn with(&mut self, under: Pile, kind: Kind, is_face_down: bool, space: &SearchSpace) -> Pile {
        let key = under.0 << 9 | u32::from(kind) << 1 | u32::from(is_face_down);
        *self.numbers.entry(key).or_insert_with(|| {
            assert!(self.contents.len() < MOST_PILES_STORED, "the search stops before this");
            self.contents.push(self.contents[under.0 as usize].with(under, kind, is_face_down, space));
            Pile(self.contents.len() as u32 - 1)
        })
    }
}

impl Contents {
    pub(super) fn top(&self) -> Option<Kind> {
        (self.len > 0).then_some(self.top)
    }

    fn with(&self, own: Pile, kind: Kind, is_face_down: bool, space: &SearchSpace) -> Self {
        let grown = |run: u8, goes_on: bool| if is_face_down { 0 } else { 1 + run * u8::from(goes_on) };
        let is_break = self.top().is_some_and(|under| !space.fits(kind, under));
        let pair = (u32::from(kind) << 8 | u32::from(self.top)).wrapping_add(1).wrapping_mul(0x9E37_79B1);
        Self {
            kinds: self.kinds | 1 << kind,
            faults: self.faults.with(self, kind, is_face_down, space),
            under: own,
            outline: self.outline.wrapping_add(if is_break {
                (pair ^ pair >> 15).wrapping_mul(0x85EB_CA6B)
            } else {
                0
            }),
            top: kind,
            len: self.len + 1,
            face_down: self.face_down + u8::from(is_face_down),
            lifted: grown(self.lifted, space.travels_with(kind, self.top)),
            built: grown(self.built, !is_break),
            in_suit: grown(self.in_suit, space.follows_in_suit(kind, self.top)),
        }
    }
}

/// What stands in the way in one column. In order, it counts the cards that: lie over a lower card; lie
/// over a lower card of their suit; the pairs of a card over one that is due sooner; the cards that do not fit what
/// they lie on; do not follow it in suit; are face down; do not fit, and lie over a card that they fit
/// or that fits them; lie over a face-down card.
#[derive(Clone, Copy, Default)]
pub(super) struct Faults(pub(super) [i16; 8]);

impl Faults {
    fn with(self, under: &Contents, kind: Kind, is_face_down: bool, space: &SearchSpace) -> Self {
        let facts = space.facts(kind);
        let is_break = under.top().map_or(space.height(kind) != space.ranks, |top| !space.fits(kind, top));
        self.plus(Self([
            (under.kinds & facts.lower != 0).into(),
            (under.kinds & facts.lower_of_suit != 0).into(),
            (under.kinds & facts.sooner).count_ones() as i16,
            is_break.into(),
            under.top().is_none_or(|top| !space.follows_in_suit(kind, top)).into(),
            is_face_down.into(),
            (is_break && under.kinds & (facts.hosts | facts.guests) != 0).into(),
            (under.face_down > 0 && !is_face_down).into(),
        ]))
    }

    /// It is spelt out because a build for small size would keep a loop.
    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        let sum = |fault: usize| self.0[fault].wrapping_add(other.0[fault]);
        Self([sum(0), sum(1), sum(2), sum(3), sum(4), sum(5), sum(6), sum(7)])
    }
}
