//! The goals `suits` and `columns`. A suit that goes up whole is taken to go card by card, from its ace, with no other
//! move between. Suits that stay in their columns are taken to go up so once the game is won.

use itertools::Itertools;
use sat::{Formula, Lit};

use super::snapshot::Snapshot;
use super::stacks::{Landings, Seats};
use crate::patience::pieces::{Origin, Pieces};
use crate::patience::values::Goal;

impl Pieces<'_> {
    pub(super) fn suits_go_up_whole(
        &self,
        formula: &mut Formula,
        snapshot: &Snapshot,
        seats: &Seats,
        landings: &Landings,
    ) {
        let game = &*self.game;
        if game.rules.goal == Goal::Cards {
            return;
        }
        let ups = |height, suit| self.at(height, suit).iter().map(|&piece| snapshot.up[piece]).collect_vec();
        for &suit in game.deck.suits() {
            let is_its_own = self.all.get(snapshot.leaving).is_some_and(|piece| piece.card.suit == suit);
            let is_between_suits = if is_its_own { !snapshot.up[snapshot.leaving] } else { Lit::TRUE };
            let (aces, kings) = (ups(1, suit), ups(game.deck.ranks(), suit));
            let terms =
                aces.into_iter().chain(kings.into_iter().map(|up| !up)).map(|lit| [lit, Lit::TRUE]).collect_vec();
            formula.at_most_if(is_between_suits, game.deck.copies(), &terms);
        }
        // With several decks, an ace does not say which cards are of its run.
        let aces = self.numbers().filter(|&piece| self.height(piece) == 1 && game.deck.copies() == 1).collect_vec();
        for (ace, piece) in aces.into_iter().cartesian_product(self.numbers()) {
            if game.rules.goal == Goal::Columns || self.all[ace].card.suit == self.all[piece].card.suit {
                self.lies_in_its_suit_if(formula, snapshot.up[ace], piece, snapshot, &seats[piece], landings);
            }
        }
    }

    fn lies_in_its_suit_if(
        &self,
        formula: &mut Formula,
        condition: Lit,
        piece: usize,
        snapshot: &Snapshot,
        seats: &[(usize, Lit)],
        landings: &Landings,
    ) {
        let game = &*self.game;
        let (card, stays) = (self.all[piece].card, game.rules.goal == Goal::Columns);
        let is_king = game.is_king(card);
        if is_king && !stays {
            return;
        }
        let is_next = |below: usize| game.follows_in_suit(card, self.all[below].card);
        let is_dealt_there = match (self.all[piece].origin, landings.0.iter().find(|landing| landing.card == piece)) {
            (Origin::Column { place: 0, .. }, _) => is_king.into(),
            (Origin::Column { .. }, _) => (is_next(piece - 1) && (stays || !self.all[piece - 1].is_face_down)).into(),
            (_, Some(landing)) if is_king => landing.on_floor,
            (_, Some(landing)) => {
                (0..landing.on.len()).find(|&below| is_next(below)).map_or(Lit::FALSE, |below| landing.on[below])
            }
            _ => Lit::FALSE,
        };
        formula.add([!condition, is_dealt_there, snapshot.left_earlier[piece]]);
        let on_others = seats.iter().filter(|&&(host, _)| !is_next(host)).map(|&(_, lies)| lies);
        for astray in on_others.chain([snapshot.cell[piece], if is_king { Lit::FALSE } else { snapshot.base[piece] }]) {
            formula.add([!condition, !astray]);
        }
    }
}
