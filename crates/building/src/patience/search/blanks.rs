//! An easier game, in which a card forgets its suit once it has moved, as far as building allows. It has far fewer
//! positions, and its loss is a loss of the real game. `encodings/patience-search.md` has the argument.

use base::members;

use super::board::Board;
use super::piles::Piles;
use super::space::{Kind, MOST_KINDS, SearchSpace, has};
use crate::patience::values::{Build, DealTo, DealWhen, Goal, Lift};

impl SearchSpace<'_> {
    /// The easier game, if there is one. A blank's kind is that of the first card that it can be, plus the deck's size.
    pub(super) fn with_blanks(mut self) -> Option<Self> {
        let (kinds, rules) = (self.game.deck.kinds(), self.rules);
        let hides_suits = matches!(rules.build, Build::Any | Build::Alternate | Build::Colour)
            && !matches!(rules.lift, Lift::SuitSequence | Lift::Any)
            && self.copies == 1
            && self.takes.is_empty();
        let is_dealt_on = rules.gather > 0 || rules.deal_to == DealTo::Columns && !self.talon.is_empty();
        let is_argued = hides_suits && !is_dealt_on && rules.goal == Goal::Cards && rules.deal_when != DealWhen::Stuck;
        if !is_argued || !self.switches.blanks || 2 * kinds > MOST_KINDS {
            return None;
        }
        for kind in 0..kinds {
            let own = self.facts[kind];
            let is_alike = |&other: &usize| {
                let [own, other] = [kind, other].map(|kind| self.card(kind as Kind));
                own.rank == other.rank && (rules.build == Build::Any || own.is_red() == other.is_red())
            };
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
        // A blank that was safe is no longer so once another card has joined its kind.
        self.safe &= (1 << space.game.deck.kinds()) - 1;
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
}
