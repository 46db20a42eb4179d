//! The searches of one solve: many short ones, since some heuristic may win at once, and one long one,
//! which goes on from where its last turn ended.

use std::ops::Range;
use std::rc::Rc;

use base::Budget;
use engine::{Game, SearchEnd, Shortcut};

use super::best_first::Search;
use super::quick::quick_win;
use super::space::{Greed, SearchSpace};
use super::weights::QUICK;
use crate::patience::moves::Move;

/// A win with blanks is followed for these eighths of its legal moves, and then a search takes over.
const EIGHTHS_FOLLOWED: [usize; 4] = [8, 7, 6, 4];
const POSITIONS_TO_FINISH: usize = 15_000;
/// A search with blanks that is larger than this is not kept for its next turn, since the long search needs the room.
const MOST_KEPT: usize = 1_000_000;

pub(crate) struct Searches<'a> {
    pub(crate) space: Rc<SearchSpace<'a>>,
    thorough: Option<Search<'a>>,
    with_blanks: Option<Search<'a>>,
    is_won_with_blanks: bool,
}

impl<'a> Searches<'a> {
    pub(crate) fn new(space: SearchSpace<'a>) -> Self {
        Self { space: Rc::new(space), thorough: None, with_blanks: None, is_won_with_blanks: false }
    }

    /// A win by the quick search, where games are mostly easy enough for it.
    pub(crate) fn quick_win(&self, positions: usize) -> Option<Vec<Move>> {
        let is_roomy =
            self.space.fills_cells_on_demand() && self.space.rules.cells > 2 && self.space.reserve.is_empty();
        QUICK.iter().filter(|_| is_roomy).find_map(|weights| quick_win(&self.space, weights, positions))
    }

    /// Makes the fresh searches with these numbers, each of so many positions.
    pub(crate) fn restart(&self, numbers: Range<u64>, positions: usize, budget: &Budget) -> SearchEnd<Move> {
        let mut ends =
            numbers.take_while(|_| budget.stopped().is_ok()).map(|number| self.restart_once(number, positions, budget));
        ends.find(|end| !matches!(end, SearchEnd::CutShort)).unwrap_or(SearchEnd::CutShort)
    }

    fn restart_once(&self, number: u64, positions: usize, budget: &Budget) -> SearchEnd<Move> {
        let greed = [Greed::None, Greed::Raises, Greed::KeepsUp, Greed::KeepsUp, Greed::KeepsUp][(number % 5) as usize];
        if greed == Greed::None || greed == Greed::KeepsUp && !self.space.rules.worry_back {
            return Search::restart(Rc::clone(&self.space), None, number).run(positions, budget);
        }
        let end = Search::restart(Rc::new(self.space.with_greed(greed)), None, number).run(positions, budget);
        end.won().map_or(SearchEnd::CutShort, SearchEnd::Won)
    }

    /// Lets the long search go on until it has met so many positions. Its last turn frees its memory.
    pub(crate) fn go_on(&mut self, positions: usize, budget: &Budget) -> SearchEnd<Move> {
        let mut search = self.thorough.take().unwrap_or_else(|| Search::thorough(Rc::clone(&self.space)));
        let end = search.run(positions, budget);
        self.thorough = (positions < usize::MAX).then_some(search);
        end
    }

    /// The same for the easier game with blanks, if there is one. It also gives the shortcuts that it takes.
    pub(crate) fn go_on_with_blanks(
        &mut self,
        positions: usize,
        budget: &Budget,
    ) -> Option<(SearchEnd<Move>, Vec<Shortcut>)> {
        if self.is_won_with_blanks {
            return None;
        }
        let easier = Rc::new(self.space.with_greed(Greed::None).with_blanks()?);
        let mut search = self.with_blanks.take().unwrap_or_else(|| Search::thorough(Rc::clone(&easier)));
        let end = match search.run(positions, budget) {
            SearchEnd::Won(opening) => {
                self.is_won_with_blanks = true;
                self.finish(&opening, budget).map_or(SearchEnd::CutShort, SearchEnd::Won)
            }
            end => {
                self.with_blanks = (positions <= MOST_KEPT).then_some(search);
                end
            }
        };
        Some((end, easier.shortcuts()))
    }

    /// A win that starts with much of `opening`.
    fn finish(&self, opening: &[Move], budget: &Budget) -> Option<Vec<Move>> {
        let game = self.space.game;
        EIGHTHS_FOLLOWED.iter().find_map(|eighths| {
            let (followed, mut at) = (&opening[..opening.len() * eighths / 8], game.start());
            followed.iter().try_for_each(|chosen| game.apply(&mut at, chosen)).ok()?;
            let rest = game.at(&at);
            let end = Search::restart(Rc::new(SearchSpace::new(&rest)?), None, 0).run(POSITIONS_TO_FINISH, budget);
            Some([followed, &end.won()?].concat())
        })
    }
}
