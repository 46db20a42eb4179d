//! An easier game, in which a card forgets its suit once it has moved, as far as building allows. It has far fewer
//! positions, and its loss is a loss of the real game. `encodings/patience-search.md` has the argument.

use base::members;

use super::actions::Target;
use super::board::Board;
use super::piles::Piles;
use super::space::{Kind, MOST_KINDS, SearchSpace, has};

impl SearchSpace<'_> {
    /// The easier game, if there is one. A blank's kind is that of the first card that it can be, plus the deck's size.
    pub(super) fn with_blanks(mut self) -> Option<Self> {
        let kinds = self.game.deck.kinds();
        if !self.game.allows_blanks() || !self.switches.blanks || 2 * kinds > MOST_KINDS {
            return None;
        }
        for kind in 0..kinds {
            let own = self.facts[kind];
            let likeness = |kind: usize| self.game.likeness(self.card(kind as Kind));
            let is_alike = |&other: &usize| likeness(other) == likeness(kind);
            let first = (0..kind).find(is_alike).unwrap_or(kind);
            let facts = &mut self.facts[kind];
            facts.blank = (kinds + first) as Kind;
            (facts.hosts, facts.guests) = (own.hosts | own.hosts << kinds, own.guests | own.guests << kinds);
            facts.carriers = own.carriers | own.carriers << kinds;
            self.facts[kinds + kind] = self.facts[kind];
            (self.facts[kinds + kind].in_reserve, self.facts[kinds + kind].in_talon) = (0, 0);
        }
        (self.has_blanks, self.switches.deadlocks) = (true, false);
        Some(self)
    }
}

impl Board {
    /// Lets a blank go up if it can be a next card. It is safe only if it can be no other.
    pub(super) fn survey_blanks(&mut self, space: &SearchSpace, piles: &Piles) {
        if !space.has_blanks {
            return;
        }
        let in_columns = self.columns(space).iter().fold(0, |set, &pile| set | piles[pile].kinds);
        let in_reserve = members(self.reserve).map(|place| space.reserve[place]);
        let elsewhere =
            in_reserve.chain(members(self.talon).map(|place| space.talon[place])).chain(self.cells().iter().copied());
        let named = elsewhere.fold(in_columns, |set, kind| set | 1 << kind);
        let down = |(&ace, &height): (&Kind, &u8)| ((1u128 << space.ranks) - (1 << height)) << ace;
        self.blanked = space.aces.iter().zip(self.foundations(space)).map(down).sum::<u128>() & !named;
        for kind in members(self.next & self.blanked) {
            let blank = space.facts(kind as Kind).blank;
            self.next |= 1 << blank;
            let is_alone =
                || members(self.blanked).all(|other| other == kind || space.facts(other as Kind).blank != blank);
            if has(self.safe, kind as Kind) && is_alone() {
                self.safe |= 1 << blank;
            }
        }
    }

    /// The foundations that a blank can go to.
    pub(super) fn piles_for_blank(&self, blank: Kind, space: &SearchSpace) -> impl Iterator<Item = Target> {
        let next = members(self.next & self.blanked).map(|kind| kind as Kind);
        next.filter(move |&kind| space.facts(kind).blank == blank)
            .map(|kind| Target::FoundationPile(space.suit(kind) as u8))
    }
}
