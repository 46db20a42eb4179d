//! Positions under the counting rule, in a few words each.

use super::bits::{ACES, Cards, classes, each, next_in_suit, other_colour, previous_in_suit, suit_of, whole_classes};

/// A layout whose cards are known by their bits.
#[derive(Clone, Debug)]
pub(super) struct Dealt {
    pub(super) all: Cards,
    pub(super) kings: Cards,
    /// The waiting cards of each column, from the bottom.
    pub(super) columns: Vec<Vec<usize>>,
    pub(super) placed: Cards,
    /// The waste from the bottom, then the stock as it is drawn.
    pub(super) talon: Vec<usize>,
    pub(super) waste: usize,
    pub(super) draw: usize,
    pub(super) redeals: Option<usize>,
    pub(super) worry_back: bool,
}

/// What does not change during a game.
#[derive(Clone)]
pub(super) struct BitGame {
    pub(super) all: Cards,
    pub(super) kings: Cards,
    pub(super) talon: Cards,
    /// The cards that have others under them.
    pub(super) covering: Cards,
    pub(super) worry_back: bool,
    pub(super) limits_redeals: bool,
    /// Whether the talon's order is of no account.
    pub(super) has_open_talon: bool,
    /// Whether different positions have different keys. Otherwise a key is only a hash.
    pub(super) has_exact_keys: bool,
    pub(super) start: State,
    /// For a card in a column, the one under it. For a card of the talon, those up to it.
    before: [Cards; 64],
    /// The cards of the talon as they are drawn.
    in_order: Vec<Cards>,
    /// How many cards were dealt under each.
    pub(super) depth: [u8; 64],
    draw: u8,
    /// A bit for each multiple of the draw.
    whole_draws: u64,
    /// A key is a number in mixed radix. These are the values of its digits.
    leaving_value: [u64; 64],
    raising_value: [u64; 4],
    waste_value: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub(super) waiting: Cards,
    /// The waiting card on top of each column.
    pub(super) tops: Cards,
    pub(super) placed: Cards,
    /// The next card for each foundation.
    pub(super) next: Cards,
    key: u64,
    pub(super) empty_columns: u8,
    pub(super) talon_size: u8,
    /// How many cards are in the waste; or 0, if redeals are free and one would change nothing.
    pub(super) waste: u8,
    redeals: u8,
}

/// A card goes up, or else to the tableau.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) card: u8,
    pub(super) is_raise: bool,
}

/// The cards that can move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steps {
    pub(super) raised: Cards,
    pub(super) placed: Cards,
}

impl Step {
    pub(super) fn bit(self) -> Cards {
        1 << self.card
    }
}

impl Steps {
    pub(super) fn each(self) -> impl Iterator<Item = Step> {
        let steps = |cards, is_raise| each(cards).map(move |card| Step { card: card as u8, is_raise });
        steps(self.raised, true).chain(steps(self.placed, false))
    }
}

impl State {
    /// The same position for a player who has yet to look at these cards.
    pub(super) fn hiding(&self, cards: Cards) -> Self {
        Self { tops: self.tops & !cards, placed: self.placed & !cards, waiting: self.waiting | cards, ..*self }
    }

    pub(super) fn showing(&self) -> Cards {
        self.tops | self.placed
    }
}

/// Hands out the values of the digits of a key.
struct Digits {
    value: u64,
    has_overflowed: bool,
}

impl Digits {
    fn next(&mut self, highest: usize) -> u64 {
        // An odd radix loses no bits if the key wraps round.
        let radix = if self.has_overflowed { (highest as u64 + 1) | 0x9E37_79B9_7F4A_7C15 } else { highest as u64 + 1 };
        let (product, overflows) = self.value.overflowing_mul(radix);
        self.has_overflowed |= overflows;
        std::mem::replace(&mut self.value, product | u64::from(self.has_overflowed))
    }
}

impl BitGame {
    pub(super) fn new(dealt: &Dealt) -> Self {
        let (mut before, mut depth, mut leaving_value) = ([0; 64], [0; 64], [0; 64]);
        let mut digits = Digits { value: 1, has_overflowed: false };
        let (mut in_columns, mut tops, mut covering, mut talon) = (0, 0, 0, 0);
        for column in &dealt.columns {
            let (value, mut below) = (digits.next(column.len()), 0);
            for (height, &card) in column.iter().enumerate() {
                (before[card], depth[card], leaving_value[card]) = (below, height as u8, value);
                below = 1 << card;
                in_columns |= below;
                covering |= if height > 0 { below } else { 0 };
            }
            tops |= below;
        }
        for &card in &dealt.talon {
            talon |= 1 << card;
            (before[card], leaving_value[card]) = (talon, digits.next(1));
        }
        let ranks = (dealt.all.count_ones() / dealt.kings.count_ones()) as usize;
        let raising_value = [(); 4].map(|()| digits.next(ranks));
        let waste_value = digits.next((dealt.talon.len() + 1) * (dealt.redeals.unwrap_or(0) + 1) - 1);
        let up = dealt.all & !(in_columns | talon | dealt.placed);
        let unused = dealt.columns.iter().filter(|column| column.is_empty()).count();
        let start = State {
            waiting: in_columns | talon,
            tops: 0,
            placed: dealt.placed,
            next: (dealt.all & ACES | next_in_suit(up)) & !up,
            key: 0,
            empty_columns: unused.min(4) as u8,
            talon_size: dealt.talon.len() as u8,
            waste: 0,
            redeals: dealt.redeals.unwrap_or(0) as u8,
        };
        let mut table = Self {
            all: dealt.all,
            kings: dealt.kings,
            talon,
            covering,
            worry_back: dealt.worry_back,
            limits_redeals: dealt.redeals.is_some(),
            has_open_talon: dealt.draw == 1 && dealt.redeals.is_none(),
            has_exact_keys: !digits.has_overflowed,
            start,
            before,
            in_order: dealt.talon.iter().map(|card| 1 << card).collect(),
            depth,
            draw: dealt.draw.min(64) as u8,
            whole_draws: (0..64).step_by(dealt.draw).map(|cards| 1 << cards).sum(),
            leaving_value,
            raising_value,
            waste_value,
        };
        let mut start = State { waste: table.normal_waste(dealt.waste as u8, start.talon_size), ..start };
        each(tops).for_each(|top| table.turn_up(&mut start, 1 << top));
        table.start = start;
        table
    }

    pub(super) fn key(&self, state: &State) -> u64 {
        let talon = u64::from(state.redeals) * u64::from(self.start.talon_size + 1) + u64::from(state.waste);
        state.key.wrapping_add(talon.wrapping_mul(self.waste_value))
    }

    /// The card that was dealt under one of a column.
    pub(super) fn below(&self, card: usize) -> Cards {
        self.before[card]
    }

    pub(super) fn up(&self, state: &State) -> Cards {
        self.all & !(state.waiting | state.placed)
    }

    pub(super) fn face_down(&self, state: &State) -> Cards {
        state.waiting & !(state.tops | self.talon)
    }

    /// The classes that have a free host. No class has more placed cards than showing hosts, so it
    /// is enough to see where the two counts differ.
    pub(super) fn room(&self, state: &State) -> Cards {
        let (hosts, placed) = (state.showing() >> 4, state.placed & !self.kings);
        let differs = (classes(hosts) ^ classes(placed)) | (whole_classes(hosts) ^ whole_classes(placed));
        differs | if state.empty_columns > 0 { self.kings } else { 0 }
    }

    /// Those of `wanted` that are in the talon, and that draws can bring to the top of the waste.
    pub(super) fn reachable(&self, state: &State, wanted: Cards) -> Cards {
        let wanted = wanted & self.talon & state.waiting;
        if self.has_open_talon {
            return wanted;
        }
        let next_pass = if self.limits_redeals && state.redeals == 0 { 0 } else { self.whole_draws };
        let turns = self.this_pass(state) | next_pass;
        each(wanted).map(|card| (turns >> self.turn_of(state, card) & 1) << card).sum()
    }

    /// The cards of the waste from the bottom, if it will never be turned over again.
    pub(super) fn last_waste(&self, state: &State) -> impl DoubleEndedIterator<Item = Cards> + Clone {
        let is_last = self.limits_redeals && state.redeals == 0 && state.waste > 0;
        let is_top = |&card: &Cards| {
            state.waiting & card != 0 && self.turn_of(state, card.trailing_zeros() as usize) == u32::from(state.waste)
        };
        let drawn = if is_last { self.in_order.iter().position(is_top).map_or(0, |top| top + 1) } else { 0 };
        self.in_order[..drawn].iter().copied().filter(|card| state.waiting & card != 0)
    }

    /// A bit for each size that the waste can reach without a redeal.
    fn this_pass(&self, state: &State) -> u64 {
        self.whole_draws << state.waste | 1 << state.talon_size
    }

    /// The size of the waste when this card is on top of it.
    pub(super) fn turn_of(&self, state: &State, card: usize) -> u32 {
        (self.before[card] & state.waiting).count_ones()
    }

    pub(super) fn needs_redeal(&self, state: &State, card: usize) -> bool {
        self.this_pass(state) >> self.turn_of(state, card) & 1 == 0
    }

    fn normal_waste(&self, waste: u8, talon_size: u8) -> u8 {
        let is_as_new = waste == talon_size || self.whole_draws >> waste & 1 == 1;
        if is_as_new && !self.limits_redeals { 0 } else { waste }
    }

    /// Every step that the rules allow.
    pub(super) fn steps(&self, state: &State) -> Steps {
        let room = self.room(state);
        let from_talon = self.reachable(state, room | state.next);
        let taken_back = if self.worry_back { previous_in_suit(state.next) } else { 0 };
        Steps {
            raised: state.next & (state.showing() & (room << 4 | ACES) | from_talon),
            placed: room & (state.tops | from_talon | taken_back),
        }
    }

    /// The cards that no win needs as hosts. `encodings/klondike-search.md` has the argument.
    pub(super) fn safe(&self, state: &State) -> Cards {
        let not_up = state.waiting | state.placed;
        let others = other_colour(classes(not_up));
        let has_guests = if self.worry_back { Cards::MAX } else { classes(not_up) << 4 };
        !((others << 8 | others << 12) & has_guests)
    }

    /// The steps that a complete search must try: a safe card goes up at once, and never comes back.
    pub(super) fn needed_steps(&self, state: &State) -> Steps {
        let (steps, safe) = (self.steps(state), self.safe(state));
        let forced = steps.raised & safe & if self.has_open_talon { Cards::MAX } else { !self.talon | state.placed };
        if forced != 0 {
            return Steps { raised: 1 << forced.trailing_zeros(), placed: 0 };
        }
        Steps { placed: steps.placed & !(safe & self.up(state)), ..steps }
    }

    /// The steps that a complete search must try, but for those that take a card back.
    pub(super) fn forward_steps(&self, state: &State) -> Steps {
        let steps = self.needed_steps(state);
        Steps { placed: steps.placed & state.waiting, ..steps }
    }

    /// The position after one draw, which only matters while the stock has cards that have not been seen.
    pub(super) fn drawn_on(&self, state: &State) -> State {
        let waste = (state.waste + self.draw).min(state.talon_size);
        State { waste: self.normal_waste(waste, state.talon_size), ..*state }
    }

    pub(super) fn after(&self, state: &State, step: Step) -> State {
        let (mut state, card, bit) = (*state, usize::from(step.card), step.bit());
        let raising_value = self.raising_value[suit_of(card)];
        if state.waiting & bit != 0 {
            self.leave(&mut state, card);
        } else if step.is_raise {
            state.placed ^= bit;
            state.empty_columns += u8::from(self.kings & bit != 0);
        } else {
            state.next ^= bit | next_in_suit(bit);
            state.key = state.key.wrapping_sub(raising_value);
        }
        if step.is_raise {
            state.next ^= bit | next_in_suit(bit);
            state.key = state.key.wrapping_add(raising_value);
        } else {
            state.placed |= bit;
            state.empty_columns -= u8::from(self.kings & bit != 0);
        }
        state
    }

    fn leave(&self, state: &mut State, card: usize) {
        if self.talon >> card & 1 == 1 {
            state.redeals -= u8::from(self.limits_redeals && self.needs_redeal(state, card));
            state.talon_size -= 1;
            state.waste = self.normal_waste(self.turn_of(state, card) as u8 - 1, state.talon_size);
        } else {
            state.tops ^= 1 << card;
            self.turn_up(state, self.before[card]);
        }
        state.waiting ^= 1 << card;
        state.key = state.key.wrapping_add(self.leaving_value[card]);
    }

    /// A king at the bottom of a column lies just as if it had been placed there.
    fn turn_up(&self, state: &mut State, card: Cards) {
        if card == 0 {
            state.empty_columns += 1;
        } else if card & self.kings & !self.covering != 0 {
            state.waiting ^= card;
            state.placed |= card;
            state.key = state.key.wrapping_add(self.leaving_value[card.trailing_zeros() as usize]);
        } else {
            state.tops |= card;
        }
    }
}
