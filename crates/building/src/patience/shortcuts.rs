//! The shortcuts that a closed set may take, in the rule book's terms. They share no code with the search's.
//! `encodings/patience-search.md` has each argument in full.

use std::borrow::Cow;
use std::cell::LazyCell;

use engine::cards::{Card, Column, Deck};
use engine::{Pruning, Shortcut, Shortcuts, any_win};

use super::moves::{Carry, Move, Place};
use super::position::Position;
use super::rules::Patience;
use super::values::{Build, CHOSEN, DealTo, DealWhen, Direction, Goal, Lift, Refill, Rules, Spaces, UpBy, UpOrder};

/// The positions of an easier game may hold this many cards together.
const MOST_CARDS_SEARCHED: usize = 30_000_000;

pub(super) fn sound_in(game: &Patience) -> Shortcuts<'_, Position, Move> {
    let (rules, mut sound) = (game.rules, Shortcuts::new());
    let has_talon = !game.layout.stock.is_empty() || !game.layout.waste.is_empty();
    if has_talon && rules.deal_to == DealTo::Waste && rules.refill != Refill::Waste {
        sound.push((Shortcut::DrawsOnDemand, draws_on_demand(game)));
    }
    let lifts_freely =
        matches!(rules.lift, Lift::One | Lift::Sequence | Lift::SuitSequence | Lift::Any | Lift::TopOrColumn);
    if rules.goal == Goal::Cards && lifts_freely {
        let forced = Pruning::Forced(Box::new(|at| safe_move(&*with_its_base(game, at)?, at)));
        sound.push((Shortcut::SafeFoundations, forced));
    }
    let hosts_are_alike = rules.builds_down() && rules.build != Build::OtherSuit;
    if rules.goal == Goal::Cards && rules.lift == Lift::Sequence && hosts_are_alike && !rules.numbers_foundations() {
        let needless = Pruning::Needless(Box::new(|at, chosen| splits_for_nothing(game, at, chosen)));
        sound.push((Shortcut::WholeSequences, needless));
    }
    let is_still = rules.goal == Goal::Cards
        && !has_talon
        && rules.refill == Refill::None
        && rules.gather == 0
        && rules.base != CHOSEN;
    if is_still && rules.cells > 0 && rules.lift == Lift::One && rules.spaces != Spaces::Reserve {
        sound.push((Shortcut::CellsOnDemand, Pruning::Runs(Box::new(|at| runs_through_cells(game, at)))));
    }
    let has_open_reserve = !game.layout.reserve.is_empty() && !rules.stacked_reserve && rules.spaces != Spaces::Reserve;
    if is_still && rules.cells == 0 && has_open_reserve && lifts_freely && rules.lift != Lift::TopOrColumn {
        sound.push((Shortcut::ReserveOnDemand, Pruning::Runs(Box::new(|at| runs_over_reserve(game, at, None)))));
    }
    let is_tight =
        game.deck.copies() == 1 && rules.cells == 0 && (rules.spaces != Spaces::Any || rules.lift == Lift::Any);
    if is_tight && rules.gather == 0 && !rules.numbers_foundations() {
        let is_lost = |at: &Position| with_its_base(game, at).is_some_and(|game| is_deadlocked(&game, at));
        sound.push((Shortcut::Deadlocks, Pruning::Lost(Box::new(is_lost))));
    }
    if game.allows_blanks() {
        sound.push((Shortcut::Blanks, game.blanks()));
    }
    if let Some(easier) = game.in_one_suit() {
        let most = MOST_CARDS_SEARCHED / (game.deck.len() + game.layout.columns.len());
        let is_lost = LazyCell::new(move || matches!(any_win(&easier, most), Ok(None)));
        sound.push((Shortcut::OneSuit, Pruning::Lost(Box::new(move |_| *is_lost))));
    }
    sound
}

impl Patience {
    /// The same game with every card a spade, if that allows all the same moves and more. Each of our wins is one there.
    pub(super) fn in_one_suit(&self) -> Option<Self> {
        let Rules { build, lift, goal, deal_when, .. } = self.rules;
        let only_gains = goal != Goal::Cards && matches!(lift, Lift::Sequence | Lift::SuitSequence | Lift::Any);
        if !only_gains
            || build != Build::Any
            || deal_when == DealWhen::Stuck
            || self.deck.suits().len() == 1
            || !self.layout.reserve.is_empty()
        {
            return None;
        }
        let (mut easier, ranks) = (self.clone(), self.deck.ranks() as usize);
        easier.deck = Deck::new(self.deck.ranks(), [Card::SPADES]).ok()?.times(self.deck.len() / ranks).ok()?;
        easier.deck = easier.deck.skipping(self.deck.after_ace().map_or(0, |rank| rank - 2));
        let Position { columns, cells, waste, stock, up, .. } = &mut easier.layout;
        let piles = columns.iter_mut().map(|column| &mut column.cards).chain([&mut *cells, waste, stock]);
        piles.flatten().for_each(|card| card.suit = Card::SPADES);
        cells.sort();
        *up = (0..ranks).map(|rank| up.iter().skip(rank).step_by(ranks).sum()).collect();
        Some(easier)
    }
}

/// The same game, with heights that count from the base rank; unless that is still to be chosen.
fn with_its_base<'a>(game: &'a Patience, at: &Position) -> Option<Cow<'a, Patience>> {
    let mut known = Cow::Borrowed(game);
    if game.rules.base == CHOSEN {
        known.to_mut().rules.base = game.base_in(at)?;
    }
    Some(known)
}

/// A draw changes nothing but the waste's top card, so it can wait until that card is taken. One redeal shows all
/// that any number can, and to take a card before it leaves the same position with a redeal more.
fn draws_on_demand(game: &Patience) -> Pruning<'_, Position, Move> {
    let pass = |cards: usize| vec![Move::Draw; cards.div_ceil(game.rules.draw)];
    let is_from_waste = |at: &Position, chosen: &Move| {
        matches!(chosen, Move::Cards { card, .. } if at.waste.last() == Some(card))
            && game.meanings(at, chosen)[0].source == Place::Waste
    };
    Pruning::OnDemand {
        is_turn: |chosen| matches!(chosen, Move::Draw | Move::Redeal),
        turns: Box::new(move |at| {
            [pass(at.stock.len()), vec![Move::Redeal], pass(at.stock.len() + at.waste.len())].concat()
        }),
        takes: Box::new(move |at, chosen| is_from_waste(at, chosen).then_some(at.waste.len())),
    }
}

/// A card that no other can need to lie on does nothing for a win by staying down. But taking it away must change
/// nothing else: not where a deal falls, nor what refills a column, nor what a draw turns up.
fn safe_move(game: &Patience, at: &Position) -> Option<Move> {
    let may_refill = match game.rules.refill {
        Refill::None => false,
        Refill::Reserve => !at.reserve.is_empty(),
        Refill::Waste => !at.waste.is_empty() || !at.stock.is_empty(),
    };
    let changes_nothing_else = |carry: &&Carry| match carry.source {
        _ if !carry.target.is_foundation() || game.awaits_a_deal(at) => false,
        Place::Column(index) => !may_refill || at.columns[index].cards.len() > 1,
        Place::Cell => true,
        Place::Reserve | Place::ReservePile(_) => !may_refill,
        Place::Waste => !may_refill && game.rules.draw == 1,
        Place::Foundation | Place::FoundationPile(_) => false,
    };
    let carries = game.carries(at, |card| game.can_go_up(at, card) && is_needed_by_none(game, at, card));
    carries.iter().find(changes_nothing_else).map(|carry| game.spell(at, carry))
}

/// The cards that fit on `card` are up and have no reason to come back, or could go up in place of lying on it.
fn is_needed_by_none(game: &Patience, at: &Position, card: Card) -> bool {
    let (rules, deck) = (game.rules, &game.deck);
    let is_up = |card: Card| at.up[deck.known(card)] == deck.copies();
    let of_height =
        |height: u32| deck.suits().iter().filter(move |_| height > 0).map(move |&suit| game.card_at(height, suit));
    // Only its two neighbours in the suit can lie on it. One is up, and the other can follow it.
    let is_a_single_file = rules.build == Build::Suit && rules.lift == Lift::One && deck.copies() == 1 && !rules.wrap;
    if is_a_single_file && rules.up_by == UpBy::Suit && rules.up_order != UpOrder::Steps && !rules.worry_back {
        return true;
    }
    if rules.direction == Direction::UpOrDown || rules.up_order != UpOrder::Ascending {
        return false;
    }
    // Every foundation has come this far, so the card takes no other's place.
    if rules.numbers_foundations() {
        return !rules.wrap && of_height(game.height(card) - 1).all(is_up);
    }
    let is_due = |card: Card| game.height(card) == 1 || is_up(game.before_in_suit(card));
    let guests = |host: Card| {
        of_height(game.height(game.before_in_suit(host))).filter(move |&guest| game.fits(guest, host, rules.build))
    };
    let are_up = guests(card).all(is_up) && (!rules.worry_back || guests(card).flat_map(guests).all(is_up));
    // Where the columns wrap, an ace that is down may carry a king.
    let can_follow = rules.lift != Lift::Any
        && (!rules.wrap || of_height(1).all(is_up))
        && guests(card).chain(guests(card).flat_map(guests)).all(|guest| is_due(guest) || game.is_king(guest));
    is_due(card) && (are_up || can_follow) && !(rules.wrap && rules.worry_back)
}

/// A move to a cell can wait until the next move that takes from its column or lays on it, since until then it only uses
/// up a cell. So each other move is tried after clearing cards off its source and its target, and no others.
fn runs_through_cells(game: &Patience, at: &Position) -> Vec<Vec<Move>> {
    let mut runs = Vec::new();
    let mut waiting = vec![(at.clone(), Vec::new(), Vec::<Place>::new())];
    while let Some((at, run, cleared)) = waiting.pop() {
        for carry in game.carries(&at, |_| true) {
            let longer = || [&run[..], &[game.spell(&at, &carry)]].concat();
            if carry.target != Place::Cell {
                runs.extend(cleared.iter().all(|column| [carry.source, carry.target].contains(column)).then(longer));
                continue;
            }
            let Place::Column(_) = carry.source else {
                // From a foundation or a stacked reserve, it uncovers a card that may be needed anywhere.
                runs.extend(cleared.is_empty().then(longer));
                continue;
            };
            // One column is cleared, and then at most one more.
            if cleared.last() == Some(&carry.source) {
                waiting.push((game.after(&at, &carry), longer(), cleared.clone()));
            } else if cleared.is_empty() || cleared.len() == 1 && cleared[0] < carry.source {
                waiting.push((game.after(&at, &carry), longer(), [&cleared[..], &[carry.source]].concat()));
            }
        }
    }
    runs
}

/// A card of an open reserve is as free there as on a column, so it can stay until a card is to be laid on it.
/// `bridge` is the column to which the last move has brought such a card.
fn runs_over_reserve(game: &Patience, at: &Position, bridge: Option<Place>) -> Vec<Vec<Move>> {
    let runs_from = |carry: Carry| {
        let chosen = game.spell(at, &carry);
        match (carry.source, carry.target) {
            (Place::Reserve, Place::Column(_)) => {
                let later = runs_over_reserve(game, &game.after(at, &carry), Some(carry.target));
                later.into_iter().map(|run| [vec![chosen], run].concat()).collect()
            }
            _ => vec![vec![chosen]],
        }
    };
    let carries = game.carries(at, |_| true).into_iter();
    carries.filter(|carry| bridge.is_none_or(|bridge| carry.target == bridge)).flat_map(runs_from).collect()
}

/// The card that a split uncovers takes the same cards as the one that it covers. So the split can wait until that
/// card is to go up or into a cell.
fn splits_for_nothing(game: &Patience, at: &Position, chosen: &Move) -> bool {
    let [Carry { card, source: Place::Column(from), size, target: Place::Column(_) }] = game.meanings(at, chosen)[..]
    else {
        return false;
    };
    let Column { cards, face_down } = &at.columns[from];
    let Some(&under) = cards[*face_down..cards.len() - size].last() else { return false };
    let may_leave = game.can_go_up(at, under) || at.cells.len() < game.rules.cells;
    game.fits(card, under, game.rules.build) && !may_leave && !game.awaits_a_deal(at)
}

/// Marks all that could come about if nothing were ever used up. Every real game stays within the marks, so the
/// position is lost if they do not let each card go where it must. There is one deck, and no cell.
fn is_deadlocked(game: &Patience, at: &Position) -> bool {
    let mut marks = Marks::at_first(game, at);
    loop {
        let before = marks.clone();
        at.columns.iter().for_each(|column| marks.go_down(game, column));
        if game.rules.goal == Goal::Cards {
            marks.raise(game);
        }
        if marks == before {
            break;
        }
    }
    if game.rules.goal == Goal::Cards {
        return marks.is_up.contains(&false);
    }
    // A card must leave one that it does not follow in suit, whether suits go up or stay.
    let mut pairs = at.columns.iter().flat_map(|column| column.cards.windows(2));
    pairs.any(|pair| !game.follows_in_suit(pair[1], pair[0]) && !marks.has_left[game.deck.known(pair[1])])
}

/// What may come about for each card, by its index in the deck.
#[derive(Clone, PartialEq, Eq)]
struct Marks {
    is_bare: Vec<bool>,
    has_left: Vec<bool>,
    is_up: Vec<bool>,
    has_space: bool,
}

impl Marks {
    fn at_first(game: &Patience, at: &Position) -> Self {
        let is_up: Vec<_> = at.up.iter().map(|&copies| copies > 0).collect();
        let mut is_bare: Vec<_> = is_up.iter().map(|&is_up| !is_up || game.rules.worry_back).collect();
        at.columns.iter().flat_map(|column| &column.cards).for_each(|&card| is_bare[game.deck.known(card)] = false);
        Self { is_bare, has_left: vec![false; is_up.len()], is_up, has_space: false }
    }

    fn go_down(&mut self, game: &Patience, Column { cards, face_down }: &Column) {
        // The cards from this one up to `end` cannot be parted, and `can_lift` says whether they can be picked up.
        let (mut end, mut can_lift) = (cards.len(), true);
        for (place, &card) in cards.iter().enumerate().rev() {
            let (index, load) = (game.deck.known(card), &cards[place + 1..end]);
            let travels = |&upper: &Card| game.rules.lifted_as().is_none_or(|build| game.fits(upper, card, build));
            can_lift = load.first().is_none_or(|upper| can_lift && place >= *face_down && travels(upper));
            self.is_bare[index] |= load.is_empty();
            self.has_left[index] = self.has_left[index] || can_lift && self.has_a_place(game, card, load);
            if self.has_left[index] {
                end = place;
            }
        }
        self.has_space |= end == 0;
    }

    fn has_a_place(&self, game: &Patience, card: Card, load: &[Card]) -> bool {
        let fills = game.rules.spaces == Spaces::Any || game.rules.spaces == Spaces::Kings && game.is_king(card);
        let is_host = |host: Card| {
            game.fits(card, host, game.rules.build) && self.is_bare[game.deck.known(host)] && !load.contains(&host)
        };
        let beside = game.heights_beside(game.height(card));
        beside.flat_map(|height| game.deck.suits().iter().map(move |&suit| game.card_at(height, suit))).any(is_host)
            || fills && self.has_space
            || game.rules.goal == Goal::Suits && game.is_king(card)
    }

    fn raise(&mut self, game: &Patience) {
        for &suit in game.deck.suits() {
            for index in (1..=game.deck.ranks()).map(|height| game.deck.known(game.card_at(height, suit))) {
                if !self.is_up[index] && !self.is_bare[index] {
                    break;
                }
                (self.is_up[index], self.has_left[index]) = (true, true);
            }
        }
    }
}
