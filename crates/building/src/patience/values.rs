//! The rules of a building game, as data.

use engine::cards::{Card, Deck};

/// The value of `base` while the player has yet to choose it.
pub(crate) const CHOSEN: u32 = 0;

/// Which card of a neighbouring rank may be laid on a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    Alternate,
    Suit,
    Colour,
    OtherSuit,
    Any,
    None,
    /// The waste's card, whatever its rank and suit, and no other.
    Waste,
}

/// Whether a card goes only on the next higher rank, or on the next lower one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Down,
    UpOrDown,
}

/// What moves together from one column to another. A top card may always go to a cell or a foundation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lift {
    One,
    /// Cards that are built by [`Build`].
    Sequence,
    SuitSequence,
    /// Any face-up card, with all that lies on it.
    Any,
    /// Only a sequence that is a whole column.
    WholeColumn,
    /// One card, or a sequence that is a whole column.
    TopOrColumn,
    /// Only a whole sequence, never its upper part.
    WholeSequence,
    /// A whole sequence, or a part that uncovers a card which can go up.
    RestrictedSequence,
}

/// What may be moved to an empty column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spaces {
    Any,
    Kings,
    None,
    /// Only the waste's top card.
    Waste,
    /// Only a card of the reserve, or the waste's top card while the reserve is empty.
    Reserve,
}

/// What fills an empty column at once, without a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refill {
    None,
    Reserve,
    /// The waste's top card, or else the stock's.
    Waste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Cards go up one by one.
    Cards,
    /// A whole suit in sequence goes up at once.
    Suits,
    /// Nothing goes up. Each column must end empty, or as one whole suit in sequence.
    Columns,
}

/// Which suits may follow each other on a foundation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpBy {
    Suit,
    Any,
    Colour,
    Alternate,
}

/// Which ranks follow each other on a foundation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpOrder {
    Ascending,
    /// Half of the foundations are built down from the king.
    BothEnds,
    /// The first goes up by one rank, the second by two, and so on.
    Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DealTo {
    Waste,
    Columns,
    /// One card goes on each of the reserve's piles.
    Reserve,
}

/// When the stock may be dealt to the columns, or drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DealWhen {
    AnyTime,
    NoSpace,
    /// When no move does more than change the order of the columns.
    Stuck,
    /// A card that has been drawn must be played before the next is drawn.
    WasteEmpty,
}

/// The ranks, suits and copies are the deck's. `clashes.rs` says which values exclude each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// The rank at which foundations start. The rank below it plays the king.
    pub(crate) base: u32,
    pub(crate) build: Build,
    pub(crate) lift: Lift,
    pub(crate) spaces: Spaces,
    pub(crate) refill: Refill,
    pub(crate) cells: usize,
    pub(crate) goal: Goal,
    pub(crate) worry_back: bool,
    pub(crate) deal_to: DealTo,
    pub(crate) deal_when: DealWhen,
    pub(crate) draw: usize,
    /// `None` is unlimited.
    pub(crate) redeals: Option<usize>,
    pub(crate) stacked_reserve: bool,
    pub(crate) direction: Direction,
    /// In the columns, the rank that plays the king is the next below the base rank.
    pub(crate) wrap: bool,
    pub(crate) up_by: UpBy,
    pub(crate) up_order: UpOrder,
    pub(crate) reserve_piles: usize,
    /// Unless it is 0, a redeal gathers the columns and lays them out again with so many cards in each.
    pub(crate) gather: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            base: 1,
            build: Build::Alternate,
            lift: Lift::One,
            spaces: Spaces::Any,
            refill: Refill::None,
            cells: 0,
            goal: Goal::Cards,
            worry_back: false,
            deal_to: DealTo::Waste,
            deal_when: DealWhen::AnyTime,
            draw: 1,
            redeals: Some(0),
            stacked_reserve: false,
            direction: Direction::Down,
            wrap: false,
            up_by: UpBy::Suit,
            up_order: UpOrder::Ascending,
            reserve_piles: 1,
            gather: 0,
        }
    }
}

impl Build {
    /// Whether the suits let `upper` lie on `lower`, whatever their ranks.
    pub(super) fn joins(self, upper: Card, lower: Card) -> bool {
        match self {
            Self::Alternate => upper.is_red() != lower.is_red(),
            Self::Suit => upper.suit == lower.suit,
            Self::Colour => upper.is_red() == lower.is_red(),
            Self::OtherSuit => upper.suit != lower.suit,
            Self::Any => true,
            Self::None | Self::Waste => false,
        }
    }
}

impl Rules {
    /// How cards must be built in order to move together, or `None` if they need not be.
    pub(super) fn lifted_as(&self) -> Option<Build> {
        match self.lift {
            Lift::One => Some(Build::None),
            Lift::SuitSequence => Some(Build::Suit),
            Lift::Any => None,
            Lift::Sequence | Lift::WholeColumn | Lift::TopOrColumn | Lift::WholeSequence | Lift::RestrictedSequence => {
                Some(self.build)
            }
        }
    }

    /// Whether the stock is drawn to a waste that cannot be turned over at will.
    pub(super) fn has_few_passes(&self) -> bool {
        self.deal_to == DealTo::Waste && self.redeals.is_some()
    }

    /// Whether a card is built only on higher ones. Otherwise hosts form rings, and low cards can be needed as hosts.
    pub(super) fn builds_down(&self) -> bool {
        self.direction == Direction::Down && !self.wrap
    }

    /// Whether a sequence can fit on one of its own cards.
    pub(super) fn has_rings(&self) -> bool {
        !matches!(self.lift, Lift::One | Lift::Any) && !self.builds_down()
    }

    /// Whether a card's suit and rank do not say which foundation takes it, so that the foundations have numbers.
    pub(super) fn numbers_foundations(&self) -> bool {
        self.up_by != UpBy::Suit || self.up_order != UpOrder::Ascending
    }

    /// With one deck, a suit's two foundations under `both-ends` meet. With two decks each takes a whole suit.
    pub(super) fn foundation_count(&self, deck: &Deck) -> usize {
        let copies = deck.copies();
        deck.suits().len() * if self.up_order == UpOrder::BothEnds { copies.next_multiple_of(2) } else { copies }
    }

    /// Whether it is known from the start which card each card follows on its foundation.
    pub(super) fn has_fixed_foundations(&self) -> bool {
        !self.numbers_foundations() && self.base != CHOSEN
    }
}
