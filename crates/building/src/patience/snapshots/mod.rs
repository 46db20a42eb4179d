//! The `snapshots` encoding: an order in which the cards leave where they were dealt, and for each
//! leaving a position that counting allows. `encodings/patience-snapshots.md` has the argument.

mod heaps;
mod links;
mod milestones;
mod snapshot;
mod stacks;
mod suits;

use std::rc::Rc;

use base::{Budget, Stop};
use engine::{Decoded, Encoding, Guarantee, SearchEnd};
use itertools::Itertools;
use sat::{Dag, EventOrder, Formula, Lit, Model, name};

use super::heaps::Heaps;
use super::moves::Move;
use super::pieces::{Origin, Piece, Pieces};
use super::rules::Patience;
use super::search::{Guide, Search, SearchSpace};
use super::values::{Build, CHOSEN, Direction, Lift, Refill, Spaces, UpOrder};
use links::Link;
pub(crate) use milestones::{MILESTONES, Milestones};
use snapshot::Snapshot;
use stacks::{Landings, Room};

/// How many cards may leave early in each attempt to play a plan out, and how many positions it gets.
const DECODINGS: [(u32, usize); 2] = [(0, 20_000), (3, 80_000)];
/// Past this many cards, the cubic clauses that keep cards up cost more than they give.
const MOST_CARDS_KEPT_UP: usize = 60;

pub(super) struct Snapshots<'a> {
    pieces: Rc<Pieces<'a>>,
    /// A piece's event has its number. Those that start in cells or on foundations have none that matters.
    /// The deals to the columns come after them, and then the clearings.
    order: EventOrder<'a>,
    /// Version 2, in which a snapshot says which card lies on which.
    is_detailed: bool,
    /// The pieces that have an event for the last time that they are cleared before they leave.
    cleared: Vec<usize>,
    heaps: Heaps,
}

/// What all snapshots share.
#[derive(Default)]
struct Frame {
    /// Some hosts, and the pieces that fit on just those.
    classes: Vec<(Vec<usize>, Vec<usize>)>,
    by_course: Vec<Vec<Vec<usize>>>,
    landings: Landings,
}

impl Patience {
    /// The key of a rule whose value the formula's argument does not cover, if there is one.
    pub(crate) fn beyond_snapshots(&self) -> Option<&'static str> {
        let rules = &self.rules;
        let uncovered = [
            ("base", rules.base == CHOSEN),
            ("direction", rules.direction != Direction::Down),
            ("up_order", rules.up_order != UpOrder::Ascending),
            ("gather", rules.gather > 0),
        ];
        uncovered.into_iter().find(|&(_, is_uncovered)| is_uncovered).map(|(key, _)| key)
    }

    /// Whether counting the hosts says too little, or version 1 does not cover the game at all.
    pub(super) fn needs_detailed_snapshots(&self) -> bool {
        !self.is_built_only() && self.rules.build != Build::Waste || self.rules.lift == Lift::Any
    }

    /// Whether clearings repay their size. They do where a sequence can seldom change between its two hosts.
    pub(super) fn gains_by_clearings(&self) -> bool {
        let rules = &self.rules;
        let is_tight = rules.lift == Lift::One && rules.cells == 0 && rules.build == Build::Alternate;
        is_tight && self.is_built_only() && self.deck.len() <= MOST_CARDS_KEPT_UP
    }
}

fn is_waiting(piece: &Piece) -> bool {
    !matches!(piece.origin, Origin::Cell | Origin::Foundation)
}

impl<'a> Snapshots<'a> {
    pub(super) fn new(pieces: Pieces<'a>, is_detailed: bool) -> Self {
        let pieces = Rc::new(pieces);
        let (game, mut edges) = (&*pieces.game, Vec::new());
        for column in &pieces.columns {
            // The nearest card above that will not travel along must leave first.
            let mut obstacle = None;
            for (&upper, &lower) in column.iter().rev().tuple_windows() {
                if pieces.all[lower].is_face_down || !pieces.travels_with(upper, lower) {
                    obstacle = Some(upper);
                }
                edges.extend(obstacle.map(|obstacle| (obstacle, lower)));
            }
        }
        let stacked = pieces.reserve.iter().rev().filter(|_| game.rules.stacked_reserve);
        let cover_of = |piece| pieces.above_in_reserve(piece).next().filter(|&above| pieces.arrival(above) == 0);
        edges.extend(stacked.filter_map(|&piece| Some((cover_of(piece)?, piece))));
        let events = pieces.all.len() + pieces.deals();
        edges.extend((pieces.all.len()..events).tuple_windows::<(_, _)>());
        edges.extend(pieces.numbers().filter_map(|piece| Some((pieces.deal_of(piece)?, piece))));
        // The sequence on a lower card is too short to matter.
        let may_hold_a_sequence = |&piece: &usize| is_detailed && game.gains_by_clearings() && pieces.height(piece) > 3;
        let cleared = pieces.columns.iter().flatten().copied().filter(may_hold_a_sequence).collect_vec();
        for &host in &cleared {
            edges.push((pieces.clearing(host), host));
            edges.extend(pieces.all[host].cover.map(|cover| (cover, pieces.clearing(host))));
        }
        let fixed = Dag::new(events + pieces.all.len(), edges).expect("each edge goes down a pile");
        let named = Rc::clone(&pieces);
        Self {
            pieces,
            order: EventOrder::new(fixed, move |event| named.event_name(event)),
            is_detailed,
            cleared,
            heaps: Heaps::default(),
        }
    }

    fn events(&self) -> Vec<usize> {
        let pieces = &self.pieces.all;
        let deals = pieces.len()..pieces.len() + self.pieces.deals();
        let clearings = self.cleared.iter().map(|&host| self.pieces.clearing(host));
        pieces.iter().positions(is_waiting).chain(deals).chain(clearings).collect()
    }

    fn keeps_cards_up(&self) -> bool {
        let rules = &self.pieces.game.rules;
        !rules.worry_back && rules.build != Build::Waste && self.pieces.all.len() <= MOST_CARDS_KEPT_UP
    }

    /// Nothing can lie on an ace unless the columns wrap, so it is up once it has left.
    fn is_best_up(&self, piece: usize) -> bool {
        self.pieces.height(piece) == 1 && !self.is_detailed && !self.pieces.game.rules.wrap
    }

    /// A card that leaves the reserve before one that is dealt on it, leaves before all of that deal and of later ones.
    fn deals_cover_the_reserve(&mut self, formula: &mut Formula) {
        let pieces = Rc::clone(&self.pieces);
        for &piece in &pieces.reserve {
            for above in pieces.above_in_reserve(piece).filter(|&above| pieces.arrival(above) > 0) {
                let is_early = self.order.before(formula, piece, above);
                for &later in pieces.reserve.iter().filter(|&&later| pieces.arrival(later) >= pieces.arrival(above)) {
                    let is_before = self.order.before(formula, piece, later);
                    formula.add([!is_early, is_before]);
                }
            }
        }
    }

    fn snapshot(&mut self, formula: &mut Formula, leaving: usize) -> Snapshot {
        let (pieces, rules) = (&*self.pieces, &self.pieces.game.rules);
        let before = |event| match pieces.all.get(event).is_none_or(is_waiting) {
            true => self.order.before(formula, event, leaving),
            false => Lit::TRUE,
        };
        let left_earlier = (0..pieces.all.len() + pieces.deals()).map(before).collect_vec();
        let mut snapshot = Snapshot { leaving, left_earlier, up: Vec::new(), cell: Vec::new(), base: Vec::new() };
        let is_reserve_used = match rules.refill {
            Refill::Reserve => formula.implying(pieces.reserve.iter().map(|&piece| snapshot.has_left(piece)), || {
                name!("refills_over", pieces.event_name(leaving))
            }),
            _ => Lit::TRUE,
        };
        for (number, piece) in pieces.all.iter().enumerate() {
            let (left, is_bare) =
                (snapshot.has_left(number), piece.cover.map_or(Lit::TRUE, |cover| snapshot.left_earlier[cover]));
            let mut place = |what, needs: [Lit; 3]| {
                formula.implying_fresh(needs, || name!(what, pieces.name(number), pieces.event_name(leaving)))
            };
            let may_be_base = match (piece.origin, rules.refill, rules.spaces) {
                _ if rules.build == Build::Waste => Lit::FALSE,
                (Origin::Reserve, Refill::Reserve, _) | (Origin::Talon, Refill::Waste, _) => Lit::TRUE,
                (_, _, Spaces::Any) | (Origin::Talon, _, Spaces::Waste) => is_reserve_used,
                (Origin::Reserve | Origin::Talon, _, Spaces::Reserve) => Lit::TRUE,
                (_, _, Spaces::Kings) if pieces.game.is_king(piece.card) => is_reserve_used,
                _ => Lit::FALSE,
            };
            let (up, is_free) = match piece.origin {
                Origin::Foundation if !rules.worry_back => (Lit::TRUE, Lit::FALSE),
                _ if self.is_best_up(number) || rules.build == Build::Waste && rules.cells == 0 => (left, Lit::FALSE),
                _ => (place("up", [left, is_bare, Lit::TRUE]), left),
            };
            snapshot.cell.push(place("cell", [is_free, is_bare, (rules.cells > 0).into()]));
            snapshot.base.push(place("base", [is_free, may_be_base, Lit::TRUE]));
            snapshot.up.push(up);
        }
        snapshot
    }

    /// For each way in which a foundation is built, the pieces that it takes at each height.
    fn pieces_by_course(&self) -> Vec<Vec<Vec<usize>>> {
        let (pieces, game) = (&self.pieces, &*self.pieces.game);
        let on_course = |course| {
            let at_height = |height: u32| {
                let all = game.deck.suits().iter().flat_map(|&suit| pieces.at(height + 1, suit)).copied();
                all.filter(|&piece| game.takes(course, height as usize, game.rules.base, pieces.all[piece].card))
                    .collect()
            };
            (0..game.deck.ranks()).map(at_height).collect()
        };
        (0..game.foundation_count()).map(|pile| game.course(pile)).unique().map(on_course).collect()
    }

    fn frame(&self, formula: &mut Formula) -> Frame {
        let pieces = &self.pieces;
        let classes = pieces.numbers().into_group_map_by(|&piece| pieces.hosts(piece)).into_iter().sorted().collect();
        Frame { classes, by_course: self.pieces_by_course(), landings: Landings::new(pieces, formula) }
    }

    /// The snapshot of an event, with all the clauses that speak of it alone.
    fn possible_snapshot(&mut self, formula: &mut Formula, leaving: usize, frame: &Frame) -> Link {
        let snapshot = self.snapshot(formula, leaving);
        Self::foundations_have_no_gaps(formula, &snapshot, &frame.by_course);
        let on_floors = frame.landings.on_floors(&self.pieces, formula, &snapshot);
        let room = self.everything_has_room(formula, &snapshot, &frame.classes, &on_floors);
        if !self.is_detailed {
            return Link { snapshot, seats: Vec::new(), under: Vec::new() };
        }
        let (seats, under) = self.pieces.cards_form_columns(formula, &snapshot, &room, &frame.landings);
        self.pieces.suits_go_up_whole(formula, &snapshot, &seats, &frame.landings);
        Link { snapshot, seats, under }
    }

    /// No more foundations have reached a height than the one below it, both before the move and after it.
    fn foundations_have_no_gaps(formula: &mut Formula, snapshot: &Snapshot, by_course: &[Vec<Vec<usize>>]) {
        for (below, above) in by_course.iter().flat_map(|heights| heights.iter().tuple_windows()) {
            let earlier_below = below.iter().filter(|&&piece| piece != snapshot.leaving);
            let lacking = earlier_below.map(|&piece| !snapshot.up[piece]).collect_vec();
            let up = above.iter().map(|&piece| snapshot.up[piece]);
            formula.at_most_if(
                Lit::TRUE,
                lacking.len(),
                &up.chain(lacking.iter().copied()).map(|lit| [lit, Lit::TRUE]).collect_vec(),
            );
        }
    }

    /// Cells, empty columns and hosts each have room for the cards that they get.
    fn everything_has_room(
        &self,
        formula: &mut Formula,
        snapshot: &Snapshot,
        classes: &[(Vec<usize>, Vec<usize>)],
        on_floors: &[Lit],
    ) -> Room {
        let (pieces, Snapshot { leaving, left_earlier, up, cell, base }) = (&self.pieces, snapshot);
        let name = |what, piece| name!(what, pieces.name(piece), pieces.event_name(*leaving));
        formula.at_most(pieces.game.rules.cells, cell);
        let taken = pieces.columns.iter().filter_map(|column| Some(!left_earlier[*column.first()?]));
        formula.at_most(pieces.columns.len(), &taken.chain(base.iter().chain(on_floors).copied()).collect_vec());
        let mut room = Room { needs_a_host: vec![Lit::FALSE; up.len()], can_host: vec![Lit::FALSE; up.len()] };
        for (hosts, guests) in classes {
            let mut terms = Vec::new();
            for &host in hosts {
                room.can_host[host] = formula.implying(pieces.needs_to_host(snapshot, host), || name("hosts", host));
                terms.push([!room.can_host[host], Lit::TRUE]);
            }
            for &guest in guests {
                let ways = [!snapshot.has_left(guest), up[guest], cell[guest], base[guest]];
                let is_open = !ways.contains(&Lit::TRUE) && up[guest] != snapshot.has_left(guest);
                let needs_a_host =
                    if is_open && !hosts.is_empty() { formula.variable(|| name("needs", guest)) } else { Lit::FALSE };
                formula.add(ways.into_iter().chain([needs_a_host]));
                terms.push([needs_a_host, Lit::TRUE]);
                room.needs_a_host[guest] = needs_a_host;
            }
            formula.at_most_if(Lit::TRUE, hosts.len(), &terms);
        }
        room
    }
}

impl Encoding<Move> for Snapshots<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::LossesOnly
    }

    fn note(&self) -> Option<String> {
        Some("a model is a plan, which a search may or may not play out".into())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let (cards, rules) = (self.pieces.all.len() as u64, &self.pieces.game.rules);
        let counted = (self.pieces.columns.len()
            + rules.cells
            + 2 * self.pieces.game.deck.len() / self.pieces.game.deck.ranks() as usize) as u64;
        let for_a_pair = 12 + 2 * counted + cards / 3 + if self.keeps_cards_up() { cards } else { 0 };
        let links = (self.pieces.game.deck.len() / self.pieces.game.deck.ranks() as usize
            + self.pieces.stock_for_columns().len()) as u64;
        let for_a_pair = for_a_pair + if self.is_detailed { 4 * links + 4 } else { 0 };
        let for_the_deals = (self.pieces.deals() * (self.pieces.columns.len() + 8)) as u64 * (links + 4) * cards;
        let for_a_pair = for_a_pair + self.pieces.deals() as u64 * (self.pieces.columns.len() as u64 + 4);
        let for_a_pair = for_a_pair + if self.cleared.is_empty() { 0 } else { 5 * cards / 2 };
        (cards * cards)
            .saturating_mul(for_a_pair)
            .saturating_add(for_the_deals)
            .saturating_add(self.pieces.drawn_talon().estimated_clauses())
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let pieces = Rc::clone(&self.pieces);
        let (frame, mut links) = (self.frame(formula), Vec::new());
        for leaving in self.events() {
            budget.check()?;
            links.push(self.possible_snapshot(formula, leaving, &frame));
        }
        let snapshots = links.iter().map(|link| &link.snapshot);
        let snapshots = snapshots.filter(|snapshot| snapshot.leaving < pieces.clearing(0)).collect_vec();
        pieces.buried_cards_stay(formula, &links, budget)?;
        for &host in &self.cleared {
            pieces.last_guest_leaves_bare(formula, &mut self.order, host, &links);
        }
        for later in snapshots.iter().filter(|_| self.keeps_cards_up()) {
            budget.check()?;
            for (earlier, piece) in
                snapshots.iter().cartesian_product(pieces.numbers()).filter(|&(_, piece)| !self.is_best_up(piece))
            {
                formula.add([!later.left_earlier[earlier.leaving], !earlier.up[piece], later.up[piece]]);
            }
        }
        self.deals_cover_the_reserve(formula);
        if pieces.game.rules.build == Build::Waste {
            self.heaps = Heaps::new(&pieces, formula);
            pieces.heaps_are_stacks(formula, &mut self.order, &self.heaps, budget)?;
        } else if pieces.game.rules.refill != Refill::Waste {
            // A refill would take cards from the talon out of turn.
            let before = |formula: &mut Formula, a: usize, b: usize| {
                self.order.before(formula, pieces.talon[a], pieces.talon[b])
            };
            pieces.drawn_talon().constrain(formula, before, |place| pieces.name(pieces.talon[place]), budget)?;
        }
        self.order.forbid_all_cycles(formula, budget)
    }

    fn decode(&mut self, model: &Model, budget: &Budget) -> Result<Decoded<Move>, Stop> {
        let plan = self.order.sequence(model).into_iter().filter(|&event| event < self.pieces.all.len()).collect_vec();
        if self.pieces.game.rules.build == Build::Waste {
            let moves = self.pieces.play_heaps(&plan, &self.heaps, model);
            return Ok(moves.map_or(Decoded::Refine(Vec::new()), Decoded::Moves));
        }
        for (space, (slack, positions)) in
            SearchSpace::new(&self.pieces.game).map(Rc::new).iter().cartesian_product(DECODINGS)
        {
            let guide = Guide::new(space, &self.pieces, &plan, slack);
            if let SearchEnd::Won(moves) = Search::restart(Rc::clone(space), Some(guide), 0).run(positions, budget) {
                return Ok(Decoded::Moves(moves));
            }
        }
        budget.stopped().map(|()| Decoded::Refine(Vec::new()))
    }
}
