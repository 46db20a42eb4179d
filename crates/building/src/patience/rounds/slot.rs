//! One piece's chance to move.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Lit, name};

use super::board::{Board, Spot, Spots, Turn, lit_of};
use crate::patience::pieces::Origin;
use crate::patience::values::{Build, DealTo, DealWhen, Goal, Lift, Refill, Spaces};

/// Where the pieces may go in one sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Anywhere,
    Foundations,
}

/// A piece's spots before and after its slot.
struct Change {
    piece: usize,
    moves: Lit,
    before: Spots,
    after: Spots,
}

impl Change {
    /// The piece is at `spot` afterwards unless one of these holds, or else was there already.
    fn unless_entering(&self, spot: Spot) -> [Lit; 2] {
        [!lit_of(&self.after, spot), lit_of(&self.before, spot)]
    }

    fn column_spots(&self) -> impl Iterator<Item = Spot> {
        self.after
            .iter()
            .map(|&(spot, _)| spot)
            .filter(|spot| matches!(spot, Spot::On(_) | Spot::Base | Spot::Floor(_)))
    }
}

impl Board<'_> {
    pub(super) fn is_king(&self, piece: usize) -> bool {
        self.pieces.game.is_king(self.pieces.all[piece].card)
    }

    /// Whether `spaces` lets the piece go to an empty column from anywhere.
    pub(super) fn may_take_a_space(&self, piece: usize) -> bool {
        self.rules.spaces == Spaces::Any || self.rules.spaces == Spaces::Kings && self.is_king(piece)
    }

    /// Whether it may go to an empty column from the pile where it was dealt, though not from others.
    fn may_fill_a_space(&self, piece: usize) -> bool {
        match self.pieces.all[piece].origin {
            Origin::Reserve => self.rules.refill == Refill::Reserve || self.rules.spaces == Spaces::Reserve,
            Origin::Talon if self.rules.deal_to == DealTo::Waste => {
                self.rules.refill == Refill::Waste || matches!(self.rules.spaces, Spaces::Waste | Spaces::Reserve)
            }
            _ => false,
        }
    }

    /// Whether a card that nothing can need as a host is best sent up at once.
    fn has_safe_cards(&self) -> bool {
        let rules = &self.rules;
        let changes_nothing_else =
            rules.refill != Refill::Waste && rules.deal_when == DealWhen::AnyTime && rules.gather == 0;
        changes_nothing_else && rules.builds_down() && rules.has_fixed_foundations()
    }

    /// Under `base: chosen`, sends up the card that chooses it.
    pub(super) fn open(&mut self) {
        for (piece, opens) in self.plan.seats.as_ref().map(|seats| seats.openers.clone()).unwrap_or_default() {
            self.slot(piece, Reach::Foundations);
            self.gates.formula.equal_if(Lit::TRUE, opens, lit_of(&self.at[piece], Spot::Up));
        }
    }

    fn targets(&self, piece: usize, reach: Reach) -> Vec<Spot> {
        let rules = &self.rules;
        let mut targets = Vec::new();
        if reach == Reach::Foundations || rules.goal == Goal::Cards {
            targets.push(Spot::Up);
        }
        // Nothing can lie on an ace, so it is of use elsewhere only where a column must be filled.
        let is_best_up = rules.goal == Goal::Cards && self.pieces.height(piece) == 1 && self.has_safe_cards();
        if reach == Reach::Foundations || is_best_up {
            return targets;
        }
        let is_in_play = |&&host: &&usize| !self.is_undealt(host) && !self.is_retired[host];
        targets.extend(self.hosts[piece].iter().filter(is_in_play).map(|&host| Spot::On(host)));
        targets.extend((rules.cells > 0).then_some(Spot::Cell));
        if rules.build == Build::Waste {
            targets.extend((self.pieces.all[piece].origin == Origin::Talon).then_some(Spot::Heap));
        } else if self.may_take_a_space(piece) || self.may_fill_a_space(piece) {
            targets.extend((0..self.floors).map(Spot::Floor).chain((self.floors == 0).then_some(Spot::Base)));
        }
        targets
    }

    /// Lets `piece` make one move or none. The caller sees to it that the cells and the columns have room.
    pub(super) fn slot(&mut self, piece: usize, reach: Reach) {
        let stays_up = !self.rules.worry_back || reach == Reach::Foundations || self.is_retired[piece];
        let targets = self.targets(piece, reach);
        if self.is_undealt(piece) || targets.is_empty() || stays_up && self.lit(piece, Spot::Up) == Lit::TRUE {
            return;
        }
        self.refresh_held(piece);
        if self.rules.lift != Lift::Any && self.first_cover(piece) == Lit::TRUE {
            return;
        }
        let change = self.choose(piece, &targets, stays_up);
        self.can_be_lifted(&change);
        self.can_be_put_down(&change);
        self.spaces_are_obeyed(&change);
        self.at[piece].clone_from(&change.after);
        if let Some(seats) = &self.plan.seats {
            seats.raise(self.gates.formula, &mut self.filled, piece, lit_of(&change.after, Spot::Up));
        } else if self.rules.goal == Goal::Cards {
            self.foundations_have_no_gaps(piece);
            self.safe_card_goes_up(&change);
        }
        self.plan.turns.push(Turn::Slot { piece, moves: change.moves, after: change.after });
    }

    fn choose(&mut self, piece: usize, targets: &[Spot], stays_up: bool) -> Change {
        let (before, card, sweep) = (self.at[piece].clone(), || self.pieces.name(piece), self.sweep);
        let is_new = |spot: &&Spot| lit_of(&before, **spot) == Lit::FALSE;
        let mut after = Spots::new();
        for &spot in before.iter().map(|(spot, _)| spot).chain(targets.iter().filter(is_new)) {
            let name = self.spot_name(spot);
            after.push((spot, self.gates.formula.variable(|| name!("at", card(), &name, sweep))));
        }
        // Solvers first try a variable as true, and most cards stay.
        let moves = !self.gates.formula.variable(|| name!("stays", card(), sweep));
        self.gates.formula.exactly_one(&after.iter().map(|&(_, lit)| lit).collect_vec());
        for &(spot, is) in &after {
            let was = lit_of(&before, spot);
            let is_for_good = match spot {
                Spot::Up => stays_up,
                Spot::On(host) => self.keeps_suits_together && self.follows_in_suit(piece, host),
                _ => false,
            };
            self.add([!was, is, if is_for_good { Lit::FALSE } else { moves }]);
            self.add([!was, !moves, if is_for_good { Lit::FALSE } else { !is }]);
            self.add([was, !is, if targets.contains(&spot) { moves } else { Lit::FALSE }]);
        }
        Change { piece, moves, before, after }
    }

    fn can_be_lifted(&mut self, change @ &Change { piece, moves, .. }: &Change) {
        let pieces = self.pieces;
        self.add([!moves, !self.gone[piece]]);
        if self.rules.lift != Lift::Any && !self.rules.has_rings() {
            for [first, second] in self.obstacles(piece, &mut FxHashMap::default()) {
                self.add([!moves, !first, !second]);
            }
        }
        if self.rules.lift != Lift::Any || pieces.all[piece].is_face_down {
            self.add([!self.first_cover(piece), !moves]);
            // This is implied, but only by way of every earlier slot. A piece's first spot is where it started.
            self.add([!self.first_cover(piece), change.after[0].1]);
        }
        let stays = [lit_of(&change.after, Spot::Home), !lit_of(&change.before, Spot::Home)];
        match pieces.all[piece].origin {
            Origin::Reserve => {
                // Unless a deal brings more, the nearest card has left after all the others.
                let count = if self.rules.deal_to == DealTo::Reserve { usize::MAX } else { 1 };
                for above in
                    pieces.above_in_reserve(piece).filter(|&above| !self.is_undealt(above)).take(count).collect_vec()
                {
                    self.add([!self.lit(above, Spot::Home), stays[0], stays[1]]);
                }
            }
            Origin::Talon if self.rules.deal_when == DealWhen::WasteEmpty => {
                let earlier = if piece > pieces.talon[0] { self.lit(piece - 1, Spot::Home) } else { Lit::FALSE };
                self.add([!earlier, stays[0], stays[1]]);
            }
            Origin::Talon if !self.is_laid_out[piece] => {
                let here = pieces.talon.iter().map(|&card| self.lit(card, Spot::Home)).collect_vec();
                let taken =
                    self.gates.formula.and(stays.map(|lit| !lit), || name!("taken", pieces.name(piece), self.sweep));
                self.draws.take(&mut self.gates, piece - pieces.talon[0], taken, &here);
            }
            _ => {}
        }
        self.sequences_are_parted_by_the_rules(change);
        if self.rules.build == Build::Waste {
            self.heaps_are_obeyed(change);
        }
    }

    /// A card enters its column from the waste, and leaves when no later card is there.
    fn heaps_are_obeyed(&mut self, change @ &Change { piece, moves, .. }: &Change) {
        self.add(change.unless_entering(Spot::Heap).into_iter().chain([lit_of(&change.before, Spot::Home)]));
        let [in_cell, is_up] = [Spot::Cell, Spot::Up].map(|spot| lit_of(&change.before, spot));
        for &(later, is_rival) in self.plan.heaps.rivals_of(piece) {
            self.gates.formula.add([!moves, in_cell, is_up, !is_rival, !lit_of(&self.at[later], Spot::Heap)]);
        }
    }

    /// One of these is true exactly if the lift rule keeps `piece` from going to another column by where it lies.
    /// Some lifts have an exception.
    pub(super) fn attachments(&self, piece: usize) -> Vec<(Spot, Lit)> {
        let is_attached = |&(spot, _): &(Spot, Lit)| match (self.rules.lift, spot) {
            (Lift::WholeColumn | Lift::TopOrColumn, Spot::Home) => self.is_laid_out[piece],
            (Lift::WholeColumn | Lift::TopOrColumn, Spot::On(_)) => true,
            (Lift::WholeSequence | Lift::RestrictedSequence, Spot::On(host)) => self.hosts[piece].contains(&host),
            _ => false,
        };
        self.at[piece].iter().copied().filter(is_attached).collect()
    }

    fn sequences_are_parted_by_the_rules(&mut self, change: &Change) {
        let leaves_the_columns = [Spot::Cell, Spot::Up].map(|spot| lit_of(&change.after, spot));
        for (spot, lies) in self.attachments(change.piece) {
            let is_excused = match (self.rules.lift, self.rules.goal, spot) {
                (Lift::RestrictedSequence, Goal::Cards, Spot::On(host)) => self.only_if_next(host, true),
                (Lift::TopOrColumn, ..) => {
                    let covers = self.covers(change.piece).into_iter().map(|cover| [cover, Lit::TRUE]);
                    !self.gates.either("covered", covers)
                }
                _ => Lit::FALSE,
            };
            self.add([!lies, !change.moves, is_excused].into_iter().chain(leaves_the_columns));
        }
    }

    fn can_be_put_down(&mut self, change @ &Change { piece, .. }: &Change) {
        let up = if self.rules.goal == Goal::Cards { lit_of(&change.after, Spot::Up) } else { Lit::FALSE };
        for (cover, alone) in self.covers(piece).into_iter().cartesian_product([lit_of(&change.after, Spot::Cell), up])
        {
            self.add([!cover, !alone]);
        }
        for &(spot, lies) in &change.after {
            let Spot::On(host) = spot else { continue };
            let was = lit_of(&change.before, spot);
            let others = self.guests[host].iter().filter(|&&guest| guest != piece).map(|&guest| self.lit(guest, spot));
            let [home, cell, up, _] = self.elsewhere(host);
            // A suit that has gone keeps its order, under a king that is up.
            let up = if self.rules.goal == Goal::Cards { up } else { Lit::FALSE };
            for rival in others.chain([self.first_cover(host), home, cell, up]).collect_vec() {
                self.add([!lies, !rival]);
            }
            self.add([!lies, was, !self.held[host]]);
            self.add([!lies, was, !self.lit(host, Spot::Up)]);
            if !self.rules.builds_down() {
                self.add([!lies, was, !self.gone[host]]);
            }
        }
        if self.rules.lift == Lift::Any || self.rules.has_rings() {
            self.host_is_not_carried(change);
        }
    }

    /// Marks all that lies on the piece, if it moves. Each of those cards must be able to travel.
    fn host_is_not_carried(&mut self, change @ &Change { piece, moves, .. }: &Change) {
        if !change.column_spots().any(|spot| matches!(spot, Spot::On(_))) && !self.rules.has_rings() {
            return;
        }
        let (mut carried, mut waiting) = (FxHashMap::from_iter([(piece, moves)]), vec![piece]);
        while let Some(lower) = waiting.pop() {
            for (upper, [first, second]) in self.upon(lower).into_iter().filter(|&(upper, _)| upper != piece) {
                if !self.pieces.travels_with(upper, lower) {
                    self.add([!carried[&lower], !first, !second]);
                    continue;
                }
                let mark = *carried.entry(upper).or_insert_with(|| {
                    waiting.push(upper);
                    self.gates.formula.variable(|| name!("carried", self.pieces.name(upper), self.pieces.name(piece)))
                });
                self.add([!carried[&lower], !first, !second, mark]);
            }
        }
        for host in self.hosts[piece].clone() {
            carried.get(&host).into_iter().for_each(|&mark| self.add([!mark, !lit_of(&change.after, Spot::On(host))]));
        }
    }

    /// A refill is made in the slot of the card that comes. Until then the column counts as empty, and nothing
    /// else may enter it.
    fn spaces_are_obeyed(&mut self, change @ &Change { piece, moves, .. }: &Change) {
        let pieces = self.pieces;
        let spaces = change.column_spots().filter(|spot| !matches!(spot, Spot::On(_))).collect_vec();
        let (origin, was_home) = (pieces.all[piece].origin, lit_of(&change.before, Spot::Home));
        let (refills, is_refill) = match self.rules.refill {
            Refill::None => (&[][..], false),
            Refill::Reserve => (&pieces.reserve[..], origin == Origin::Reserve),
            Refill::Waste => (&pieces.talon[..], origin == Origin::Talon),
        };
        if spaces.is_empty() && !is_refill {
            return;
        }
        let has_refills = self.has_cards(refills);
        let sooner = refills.iter().copied().filter(|&other| origin == Origin::Reserve && other > piece).collect_vec();
        let is_passed_over = self.has_cards(&sooner);
        let waits_for_the_reserve = self.rules.spaces == Spaces::Reserve && origin == Origin::Talon && !is_refill;
        let has_reserve = self.has_cards(if waits_for_the_reserve { &pieces.reserve } else { &[] });
        for &spot in &spaces {
            let unless = change.unless_entering(spot).into_iter();
            self.add(unless.clone().chain([!has_reserve]));
            self.add(unless.clone().chain([self.may_take_a_space(piece).into(), was_home]));
            self.add(unless.clone().chain([!has_refills, if is_refill { was_home } else { Lit::FALSE }]));
            self.add(unless.chain([!is_passed_over]));
        }
        // The talon's cards come in the order in which they are taken. A deal needs to know which column each has.
        let is_waste_refill = is_refill && self.rules.refill == Refill::Waste;
        if is_waste_refill || self.floors > 0 && self.rules.refill == Refill::Reserve && has_refills != Lit::FALSE {
            let has_no_space = self.has_no_space();
            let floors = |spots: &Spots| spaces.iter().map(|&spot| lit_of(spots, spot)).collect_vec();
            if is_waste_refill {
                self.add([!was_home, !moves, has_no_space].into_iter().chain(floors(&change.after)));
            } else {
                floors(&change.before).into_iter().for_each(|was| self.add([!was, !moves, !has_refills, has_no_space]));
            }
        }
    }

    /// No more copies of a card are up than of the card below it.
    fn foundations_have_no_gaps(&mut self, piece: usize) {
        let (height, suit) = (self.pieces.height(piece), self.pieces.all[piece].card.suit);
        for upper in (height..=height + 1).filter(|&upper| (2..=self.pieces.game.deck.ranks()).contains(&upper)) {
            self.outnumber(Lit::TRUE, &self.ups(upper - 1, suit), &self.ups(upper, suit), 0);
        }
    }

    /// A card that no other can need as a host goes up as soon as it can.
    fn safe_card_goes_up(&mut self, change @ &Change { piece, .. }: &Change) {
        if !self.has_safe_cards() {
            return;
        }
        let (height, suit) = (self.pieces.height(piece), self.pieces.all[piece].card.suit);
        let needed = self.guests[piece].iter().filter(|_| height > 2).map(|&guest| self.lit(guest, Spot::Up));
        let conditions = needed.chain(self.ups(height - 1, suit)).map(|up| !up).collect_vec();
        let is_loose =
            self.pieces.all[piece].origin == Origin::Reserve && self.pieces.above_in_reserve(piece).next().is_none();
        let in_pile = if self.is_laid_out[piece] || is_loose { Lit::FALSE } else { lit_of(&change.before, Spot::Home) };
        let covers = self.covers(piece).into_iter().skip(if height > 2 { self.guests[piece].len() } else { 0 });
        self.add(conditions.into_iter().chain(covers).chain([in_pile, lit_of(&change.after, Spot::Up)]));
    }
}
