//! 3SAT to Klondike with three suits and no stock: Theorem 2 of Longpré and McKenzie, "The Complexity of Solitaire".
//! `docs/theory/klondike-3suit.md` has the argument.

use base::Budget;
use base::input::Error;
use building::klondike::{Klondike, Move, Rules};
use engine::Problem;
use engine::cards::{Card, Column, Deck, Target};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::{Assignment, holds};
use super::literals::{formula_with, literal_label};
use super::three_cnf::{Construction, ThreeCnf};
use super::{Built, Reduction, SourceFormula};
use crate::Instance;

const SUITS: [u32; 3] = [Card::CLUBS, Card::HEARTS, Card::SPADES];
const RANKS_FOR_A_CLAUSE: usize = 7;

pub(super) struct ThreeSuits;

impl Reduction<SourceFormula> for ThreeSuits {
    fn build(&self, source: &SourceFormula, _: &Budget) -> Result<Built<Assignment>, Error> {
        let seats = Seats::new(source);
        Ok(Built { instance: Instance::built_in(Problem::new(seats.layout()?)), maps: Some(Box::new(seats)) })
    }
}

/// The layout in which each variable has a seat for only one of its two literals.
pub(super) struct Seats {
    formula: ThreeCnf,
}

fn heart(rank: u32) -> Card {
    Card::new(rank, Card::HEARTS)
}

fn literal_card(literal: i32) -> Card {
    Card::new(2 * literal.unsigned_abs(), if literal > 0 { Card::SPADES } else { Card::CLUBS })
}

impl Seats {
    pub(super) fn new(source: &SourceFormula) -> Self {
        Self { formula: ThreeCnf::new(source) }
    }

    /// What each of `columns` stands for, if this reduction makes them of some formula.
    pub(super) fn labels_for(columns: &[Vec<Card>]) -> Option<Vec<String>> {
        let (gadgets, ranks) = (columns.len() / 3, columns.iter().map(Vec::len).sum::<usize>() / SUITS.len());
        let clauses = ranks.checked_sub(2 * gadgets + RANKS_FOR_A_CLAUSE)? / (RANKS_FOR_A_CLAUSE - 2);
        let variables = gadgets.checked_sub(clauses)?;
        let mut occurrences = Vec::new();
        for literal in 0..2 * variables {
            for card in columns[literal / 2 * 3 + literal % 2].split_last()?.1 {
                let above = (card.rank as usize).checked_sub(2 * variables + RANKS_FOR_A_CLAUSE)?;
                occurrences.push((literal, above / RANKS_FOR_A_CLAUSE, above % RANKS_FOR_A_CLAUSE / 2));
            }
        }
        let of_variables = (0..variables).flat_map(|variable| {
            [literal_label(2 * variable), literal_label(2 * variable + 1), format!("seat of x{}", variable + 1)]
        });
        let of_clauses = iproduct!(1..=clauses, 1..=3).map(|(clause, place)| format!("literal {place} of C{clause}"));
        (Self::new(&formula_with(variables, clauses, occurrences)?).columns() == columns)
            .then(|| of_variables.chain(of_clauses).chain(["critical".into()]).collect())
    }

    /// The rank of a clause's critical card. Its other cards have the next six ranks.
    fn base(&self, clause: usize) -> u32 {
        (2 * self.formula.variables + RANKS_FOR_A_CLAUSE * (clause + 1)) as u32
    }

    fn king(&self) -> u32 {
        self.base(self.formula.clauses.len())
    }

    /// The columns of the literals x1, not x1, x2 and so on, each from its top.
    fn literal_columns(&self) -> Vec<Vec<Card>> {
        let literals = (1..=self.formula.variables as i32).flat_map(|variable| [variable, -variable]);
        let mut columns = literals.map(|literal| vec![literal_card(literal)]).collect_vec();
        for (clause, literals) in self.formula.clauses.iter().enumerate() {
            for (&literal, offset) in literals.iter().zip([1, 3, 5]) {
                let number = 2 * (literal.unsigned_abs() as usize - 1) + usize::from(literal < 0);
                columns[number].push(Card::new(self.base(clause) + offset, Card::SPADES));
            }
        }
        columns
    }

    /// Each from its bottom.
    fn columns(&self) -> Vec<Vec<Card>> {
        let mut columns = Vec::new();
        for (positive, negative) in self.literal_columns().into_iter().tuples() {
            let seat = vec![heart(positive[0].rank + 1)];
            columns.extend([positive, negative, seat]);
        }
        let bases = (0..self.formula.clauses.len()).map(|clause| self.base(clause));
        let ranks = iproduct!(bases.clone(), [2, 4, 6]).map(|(base, offset)| base + offset);
        columns.extend(ranks.map(|rank| vec![heart(rank), Card::new(rank - 1, Card::CLUBS)]));
        let mut critical = bases.map(heart).collect_vec();
        let used: FxHashSet<_> = columns.iter().flatten().chain(&critical).copied().collect();
        let deck = iproduct!(1..=self.king(), SUITS).map(|(rank, suit)| Card::new(rank, suit));
        critical.extend(deck.filter(|card| !used.contains(card)));
        columns.push(critical);
        columns.iter_mut().for_each(|column| column.reverse());
        columns
    }

    pub(super) fn layout(&self) -> Result<Klondike, Error> {
        let deck =
            Deck::new(self.king(), SUITS).map_err(|why| Error::Usage(format!("the source is too large: {why}")))?;
        let columns = self.columns().into_iter().map(|cards| Column { face_down: cards.len() - 1, cards }).collect();
        let (stock, waste, foundations) = (Vec::new(), Vec::new(), vec![0; SUITS.len()]);
        Ok(Klondike { deck, rules: Rules::default(), columns, stock, waste, foundations })
    }

    /// Each card that moves before the aces are free, with the card that it goes on.
    fn opening(&self, assignment: &[bool]) -> Vec<(Card, Card)> {
        let pairs = self.literal_columns().into_iter().tuples().zip(assignment);
        let chosen = pairs.flat_map(|((positive, negative), &value)| if value { positive } else { negative });
        let mut moves = chosen.map(|card| (card, heart(card.rank + 1))).collect_vec();
        for (clause, literals) in self.formula.clauses.iter().enumerate() {
            let first = literals.iter().position(|&literal| holds(assignment, literal)).unwrap_or(0);
            for place in (0..=first).rev() {
                let rank = self.base(clause) + 2 * place as u32;
                moves.push((heart(rank), Card::new(rank + 1, if place == first { Card::SPADES } else { Card::CLUBS })));
            }
        }
        moves
    }
}

impl Construction for Seats {
    fn formula(&self) -> &ThreeCnf {
        &self.formula
    }

    /// After the opening, each card goes up as soon as nothing lies on it.
    fn play(&self, assignment: &[bool]) -> Vec<String> {
        let (columns, opening) = (self.columns(), self.opening(assignment));
        let dealt = columns.iter().flat_map(|column| column.iter().rev().copied().tuple_windows());
        let under: FxHashMap<Card, Card> = dealt.chain(opening.iter().copied()).collect();
        let mut covered: FxHashSet<Card> = under.values().copied().collect();
        let mut moves = opening.into_iter().map(|(card, host)| Move::Carry(card, Target::Card(host))).collect_vec();
        let mut wanted = SUITS.map(|suit| Card::new(1, suit));
        while let Some(card) = wanted.iter_mut().find(|card| card.rank <= self.king() && !covered.contains(card)) {
            moves.push(Move::Raise(*card));
            under.get(card).into_iter().for_each(|under| _ = covered.remove(under));
            card.rank += 1;
        }
        moves.iter().map(Move::to_string).collect()
    }

    fn race(&self, variable: usize) -> (Card, Card) {
        (literal_card(variable as i32 + 1), literal_card(-(variable as i32 + 1)))
    }
}
