//! Under `build: waste`, a card's event is its move off the column on which it was laid. A card that goes straight up
//! could be laid on a column first, so each has one.

use base::{Budget, Stop};
use engine::Game;
use sat::{EventOrder, Formula, Lit, Model, name};

use crate::patience::heaps::Heaps;
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::pieces::{Origin, Pieces};

impl Pieces<'_> {
    /// A card that leaves before a later one of its column does so before that is drawn.
    pub(super) fn heaps_are_stacks(
        &self,
        formula: &mut Formula,
        order: &mut EventOrder,
        heaps: &Heaps,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for piece in
            self.numbers().filter(|&piece| matches!(self.all[piece].origin, Origin::Column { .. } | Origin::Talon))
        {
            budget.check()?;
            let mut is_early = Lit::TRUE;
            for &(later, is_rival) in heaps.rivals_of(piece).iter().rev() {
                let is_first = order.before(formula, piece, later);
                is_early =
                    formula.implying([is_first, is_early], || name!("early", self.name(piece), self.name(later)));
                formula.add([!is_rival, !is_first, is_early]);
            }
        }
        Ok(())
    }

    /// The moves that send the cards up in the order of `plan`, and draw each as late as they can; if those are legal.
    pub(super) fn play_heaps(&self, plan: &[usize], heaps: &Heaps, model: &Model) -> Option<Vec<Move>> {
        let (game, mut undrawn) = (&*self.game, self.talon.iter().copied().peekable());
        let (mut at, mut moves) = (game.start(), Vec::new());
        for &piece in plan {
            let mut source = match self.all[piece].origin {
                Origin::Reserve => self.place_in_reserve(piece),
                Origin::Foundation => continue,
                Origin::Cell => Place::Cell,
                _ => Place::Column(heaps.column_of(piece, model)),
            };
            while let Some(drawn) = undrawn.next_if(|&drawn| drawn <= piece) {
                if at.waste.is_empty() {
                    game.apply(&mut at, &Move::Draw).ok()?;
                    moves.push(Move::Draw);
                }
                if drawn == piece {
                    source = Place::Waste;
                    break;
                }
                let target = Place::Column(heaps.column_of(drawn, model));
                let carry = Carry { card: self.all[drawn].card, source: Place::Waste, size: 1, target };
                moves.push(game.spell(&at, &carry));
                game.make(&mut at, &carry);
            }
            let carries = game.carries(&at, |card| card == self.all[piece].card);
            let carry = carries.iter().find(|carry| carry.source == source && carry.target.is_foundation())?;
            moves.push(game.spell(&at, carry));
            game.make(&mut at, carry);
        }
        game.is_won(&at).then_some(moves)
    }
}
