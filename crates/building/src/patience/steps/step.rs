//! The clauses that lead from one position to the next.

use base::{Budget, Stop};
use engine::cards::{TalonCard, turn_talon};
use itertools::Itertools;
use sat::{Formula, Lit, name};

use super::spots::{Spot, Spots};
use super::state::State;
use crate::patience::gathering::gather;
use crate::patience::pieces::Origin;
use crate::patience::values::{Build, DealWhen, Goal, Lift, Refill, Spaces};

/// Exactly one of these holds.
pub(super) struct Step {
    /// For each piece: it is the lowest that the player moves, or it comes as a refill.
    pub(super) moves: Vec<Lit>,
    pub(super) refills: Vec<Lit>,
    pub(super) draw: Lit,
    pub(super) redeal: Lit,
    pub(super) deal: Lit,
    pub(super) idle: Lit,
}

struct Builder<'a> {
    spots: &'a Spots<'a>,
    formula: &'a mut Formula,
    before: &'a State,
    after: &'a State,
}

impl Step {
    pub(super) fn between(
        spots: &Spots,
        formula: &mut Formula,
        before: &State,
        after: &State,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (pieces, mut builder) = (&spots.pieces, Builder { spots, formula, before, after });
        let (free, is_tied) =
            (builder.free_pieces(), pieces.numbers().map(|piece| builder.is_tied(piece)).collect_vec());
        let (formula, talon) = (&mut *builder.formula, pieces.drawn_talon());
        let mut action = |what, piece, needs: Lit| formula.implying_fresh([needs], after.named(what, spots, piece));
        let moves = pieces.numbers().map(|piece| action("moves", piece, free[piece])).collect_vec();
        let is_next =
            |piece| if spots.refills().contains(&piece) { before.at(piece, Spot::Undealt) } else { Lit::FALSE };
        let refills = pieces.numbers().map(|piece| action("refills", piece, is_next(piece))).collect_vec();
        let has_stock = spots.dealt().last().map_or(Lit::FALSE, |&last| before.at(last, Spot::Undealt));
        let has_stock = after.dealt.get(1).map_or(has_stock, |_| !before.dealt[pieces.deals_to_reserve()]);
        let gathers = pieces.game.rules.gather > 0;
        let turns = [
            ("draw", (talon.cards > 0).into()),
            ("redeal", ((talon.cards > 0 || gathers) && pieces.game.rules.redeals != Some(0)).into()),
            ("deal", has_stock),
        ];
        let [draw, redeal, deal] =
            turns.map(|(what, needs)| formula.implying_fresh([needs], || name!(what, after.time)));
        let step = Self { moves, refills, draw, redeal, deal, idle: before.is_won(spots, formula) };
        formula.exactly_one(&[&step.moves[..], &step.refills, &[draw, redeal, deal, step.idle]].concat());

        let card = |(place, &piece): (usize, &usize)| TalonCard {
            name: pieces.all[piece].card,
            remains: before.at(piece, Spot::Undealt),
            moves: step.moves[piece],
            turned: [before.turned[place], after.turned[place]],
        };
        turn_talon(
            formula,
            &pieces.talon[..talon.cards].iter().enumerate().map(card).collect_vec(),
            talon.draw,
            [draw, if gathers { Lit::FALSE } else { redeal }],
            after.time,
        );
        let gathering = if gathers { redeal } else { Lit::FALSE };
        if gathering != Lit::FALSE {
            gather(pieces, formula, gathering, [&before.lying(spots), &after.lying(spots)], budget)?;
        }
        let is_dealt = builder.deal(deal);
        for piece in pieces.numbers() {
            builder.keep_still(piece, [step.moves[piece], step.refills[piece], is_dealt[piece]], gathering);
            builder.land(piece, step.moves[piece], is_tied[piece]);
        }
        builder.refill(&step.refills);
        builder.time_the_deal(deal, &free, &is_tied);
        builder.time_the_draw(draw);
        builder.deal_to_reserve(deal);
        builder.open(&step.moves);
        Ok(step)
    }
}

impl Builder<'_> {
    fn floors(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.spots.pieces.columns.len()).map(Spot::Floor)
    }

    /// Which pieces can be picked up. For the talon, the draws say more.
    fn free_pieces(&mut self) -> Vec<Lit> {
        let Self { spots, before, .. } = *self;
        let (pieces, rules, formula) = (&spots.pieces, &spots.pieces.game.rules, &mut *self.formula);
        // All that lies on the piece would travel with it.
        let mut holds = vec![Lit::TRUE; pieces.all.len()];
        // Where hosts form rings, no order has each card after those on it. The columns have none, so this is exact.
        let has_rings = rules.has_rings();
        if has_rings {
            holds = pieces.numbers().map(|piece| formula.variable(before.named("holds", spots, piece))).collect();
        }
        for piece in pieces.numbers().sorted_by_key(|&piece| pieces.height(piece)).filter(|_| rules.lift != Lift::Any) {
            let (name, spot) = (before.named("holds", spots, piece), Spot::On(piece));
            let carried = pieces.beside(piece).into_iter().filter(|&upper| pieces.travels_with(upper, piece));
            let ways = carried.map(|upper| formula.and([before.at(upper, spot), holds[upper]], name)).collect_vec();
            let does_hold = formula.or(ways.into_iter().chain([!before.is_taken(spot)]), name);
            if has_rings {
                formula.equal_if(Lit::TRUE, holds[piece], does_hold);
            } else {
                holds[piece] = does_hold;
            }
        }
        let is_free = |piece: usize| {
            let (name, card) = (before.named("free", spots, piece), pieces.all[piece].card);
            let undealt = match pieces.all[piece].origin {
                Origin::Reserve => {
                    let above =
                        pieces.above_in_reserve(piece).map(|other| !before.is_in_reserve(spots, formula, other));
                    let needs = above.collect_vec().into_iter().chain([before.is_in_reserve(spots, formula, piece)]);
                    formula.and(needs, name)
                }
                _ if spots.dealt().contains(&piece) => Lit::FALSE,
                _ => before.at(piece, Spot::Undealt),
            };
            let is_top = if rules.worry_back {
                before.has_pile(spots, formula, card.suit, pieces.height(piece))
            } else {
                Lit::FALSE
            };
            let up = formula.and([before.at(piece, Spot::Up), is_top], name);
            let on_tableau = formula.and([before.on_tableau[piece], !before.face_down[piece], holds[piece]], name);
            formula.or([on_tableau, before.at(piece, Spot::Cell), undealt, up], name)
        };
        pieces.numbers().map(is_free).collect()
    }

    fn can_go_up(&mut self, piece: usize) -> Lit {
        let pieces = &self.spots.pieces;
        match &self.spots.seats {
            Some(seats) => seats.can_go_up(self.formula, &self.before.filled, piece),
            None => {
                self.before.has_pile(self.spots, self.formula, pieces.all[piece].card.suit, pieces.height(piece) - 1)
            }
        }
    }

    /// Whether the lift rule keeps the piece from going to another column.
    fn is_tied(&mut self, piece: usize) -> Lit {
        let Self { spots, before, .. } = *self;
        let (lift, name) = (spots.pieces.game.rules.lift, before.named("tied", spots, piece));
        match lift {
            Lift::WholeColumn | Lift::TopOrColumn => {
                let is_lowest = before.is_on_a_floor(spots, self.formula, piece);
                let is_covered = if lift == Lift::TopOrColumn { before.is_taken(Spot::On(piece)) } else { Lit::TRUE };
                self.formula.and([before.on_tableau[piece], !is_lowest, is_covered], name)
            }
            Lift::WholeSequence | Lift::RestrictedSequence => {
                let splits_from = |host| {
                    let is_excused = if lift == Lift::RestrictedSequence { self.can_go_up(host) } else { Lit::FALSE };
                    self.formula.and([before.at(piece, Spot::On(host)), !before.face_down[host], !is_excused], name)
                };
                let ways = spots.pieces.hosts(piece).into_iter().map(splits_from).collect_vec();
                self.formula.or(ways, name)
            }
            _ => Lit::FALSE,
        }
    }

    /// A piece changes its spot exactly when one of `causes` holds. A `gathering` may change it within the columns.
    fn keep_still(&mut self, piece: usize, causes: [Lit; 3], gathering: Lit) {
        for &spot in &self.spots.of[piece] {
            let (was, is) = (self.before.at(piece, spot), self.after.at(piece, spot));
            let gathering = if matches!(spot, Spot::On(_) | Spot::Floor(_)) { gathering } else { Lit::FALSE };
            self.formula.add(causes.into_iter().chain([!was, is, gathering]));
            self.formula.add(causes.into_iter().chain([was, !is, gathering]));
            causes.into_iter().for_each(|cause| self.formula.add([!cause, !was, !is]));
        }
    }

    /// The position after the move must be a possible one, which is most of the rules. This is the rest.
    fn land(&mut self, piece: usize, moves: Lit, is_tied: Lit) {
        let Self { spots, before, after, .. } = *self;
        let rules = &spots.pieces.game.rules;
        self.formula.add(spots.targets[piece].iter().map(|&spot| after.at(piece, spot)).chain([!moves]));
        let waits_for_the_reserve = rules.spaces == Spaces::Reserve && spots.pieces.all[piece].origin == Origin::Talon;
        let reserve = spots.pieces.reserve.iter().filter(|_| waits_for_the_reserve);
        let in_reserve = reserve.map(|&other| before.at(other, Spot::Undealt)).collect_vec();
        for &spot in &spots.targets[piece] {
            let mut require = |condition: &[Lit]| {
                self.formula.add([!moves, !after.at(piece, spot)].into_iter().chain(condition.iter().copied()))
            };
            match spot {
                Spot::On(host) => {
                    require(&[!is_tied]);
                    require(&[before.on_tableau[host]]);
                    if rules.build == Build::Waste {
                        require(&[before.at(piece, Spot::Undealt)]);
                    }
                    if spots.may_close_a_ring() {
                        before.columns[piece]
                            .iter()
                            .zip(&before.columns[host])
                            .for_each(|(&own, &of_host)| require(&[!own, !of_host]));
                    }
                }
                Spot::Floor(_) if matches!(rules.spaces, Spaces::Waste | Spaces::Reserve) => {
                    require(&[before.at(piece, Spot::Undealt)]);
                    in_reserve.iter().for_each(|&is_there| require(&[!is_there]));
                }
                Spot::Floor(_) => require(&[!is_tied]),
                Spot::Up if rules.goal == Goal::Suits => require(&[before.heads_a_suit[piece]]),
                _ => {}
            }
        }
    }

    /// Lays the next packet on the columns' tops. Returns whether each piece is in that packet.
    fn deal(&mut self, deal: Lit) -> Vec<Lit> {
        let Self { spots, before, after, .. } = *self;
        let (mut is_dealt, mut is_next) = (vec![Lit::FALSE; spots.pieces.all.len()], Lit::TRUE);
        for packet in spots.dealt().chunks(spots.pieces.columns.len()) {
            let waits = before.at(packet[0], Spot::Undealt);
            let comes_now = self.formula.and([deal, waits, is_next], after.named("dealt", spots, packet[0]));
            for (column, &piece) in packet.iter().enumerate() {
                is_dealt[piece] = comes_now;
                for &spot in &spots.of[piece] {
                    let is_there = if let Spot::On(host) = spot {
                        before.columns[host][column]
                    } else {
                        (spot == Spot::Floor(column)).into()
                    };
                    self.formula.add([!comes_now, !after.at(piece, spot), is_there]);
                }
            }
            is_next = !waits;
        }
        is_dealt
    }

    /// An empty column is refilled in a step of its own, before anything else happens.
    fn refill(&mut self, refills: &[Lit]) {
        let Self { spots, before, after, .. } = *self;
        let (pile, from_waste) = (spots.refills(), spots.pieces.game.rules.refill == Refill::Waste);
        let remains = pile.iter().map(|&piece| before.at(piece, Spot::Undealt)).collect_vec();
        let has_cards = self.formula.or(remains.iter().copied(), || name!("can_refill", after.time));
        for floor in self.floors() {
            self.formula.add([before.is_taken(floor), !has_cards].into_iter().chain(refills.iter().copied()));
        }
        for (place, &piece) in pile.iter().enumerate() {
            self.formula.add(self.floors().map(|floor| after.at(piece, floor)).chain([!refills[piece]]));
            let is_turned = |place: usize| if from_waste { before.turned[place] } else { Lit::TRUE };
            for other in (0..pile.len()).filter(|&other| other != place) {
                // The top of the waste or the reserve is its last card, and the stock's is its first.
                let is_in_the_way = if other > place { is_turned(other) } else { !is_turned(place) };
                self.formula.add([!refills[piece], !remains[other], !is_in_the_way]);
            }
        }
    }

    fn deal_to_reserve(&mut self, deal: Lit) {
        for (deals, &is_made) in self.after.dealt.iter().enumerate().skip(1) {
            self.formula.equal_if(deal, is_made, self.before.dealt[deals - 1]);
            self.formula.equal_if(!deal, is_made, self.before.dealt[deals]);
        }
    }

    /// Under `base: chosen`, the first step sends up the card that chooses it.
    fn open(&mut self, moves: &[Lit]) {
        let seats = self.spots.seats.iter().filter(|_| self.before.time == 0);
        for &(piece, opens) in seats.flat_map(|seats| &seats.openers) {
            self.formula.add([!opens, moves[piece]]);
            self.formula.add([!opens, self.after.at(piece, Spot::Up)]);
        }
    }

    fn time_the_draw(&mut self, draw: Lit) {
        let pieces = &self.spots.pieces;
        if pieces.game.rules.deal_when == DealWhen::WasteEmpty {
            for (&piece, &is_turned) in pieces.talon.iter().zip(&self.before.turned) {
                self.formula.add([!draw, !is_turned, !self.before.at(piece, Spot::Undealt)]);
            }
        }
    }

    fn time_the_deal(&mut self, deal: Lit, free: &[Lit], is_tied: &[Lit]) {
        match self.spots.pieces.game.rules.deal_when {
            _ if deal == Lit::FALSE => {}
            DealWhen::AnyTime | DealWhen::WasteEmpty => {}
            DealWhen::NoSpace => self.floors().for_each(|floor| self.formula.add([!deal, self.before.is_taken(floor)])),
            DealWhen::Stuck => self
                .spots
                .pieces
                .numbers()
                .for_each(|piece| self.has_no_move(piece, [!deal, !free[piece]], is_tied[piece])),
        }
    }

    /// Unless one of `excuses` holds, every target of the piece is closed to it.
    fn has_no_move(&mut self, piece: usize, excuses: [Lit; 2], is_tied: Lit) {
        let Self { spots, before, .. } = *self;
        let (is_covered, is_lowest) =
            (before.is_taken(Spot::On(piece)), before.is_on_a_floor(spots, self.formula, piece));
        for &spot in &spots.targets[piece] {
            let obstacles = match spot {
                Spot::On(host) => {
                    let name = before.named("together", spots, piece);
                    let both = before.columns[piece].iter().zip(&before.columns[host]);
                    let together = both.map(|(&own, &of_host)| self.formula.implying([own, of_host], name));
                    together.chain([is_tied, before.is_taken(spot), !before.on_tableau[host]]).collect()
                }
                Spot::Floor(_) if spots.pieces.game.rules.spaces == Spaces::Reserve => {
                    vec![before.is_taken(spot), !before.at(piece, Spot::Undealt)]
                }
                Spot::Floor(_) => vec![is_tied, before.is_taken(spot), is_lowest],
                Spot::Cell => vec![is_covered, !before.has_free_cell(spots)],
                _ if spots.pieces.game.rules.goal == Goal::Suits => vec![!before.heads_a_suit[piece]],
                _ => vec![is_covered, !self.can_go_up(piece)],
            };
            self.formula.add(obstacles.into_iter().chain(excuses).chain([before.at(piece, spot)]));
        }
    }
}
