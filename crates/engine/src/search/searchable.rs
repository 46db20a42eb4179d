//! The attempt of a game whose losses a search can show: a beam if it is packed, and else the plain search.

use base::Budget;
use base::input::Error;
use sat::Tuning;

use super::beam::MOST_BYTES;
use crate::{Attempt, Compile, Finding, Played, Request, Schedule, SearchEnd, Searched, Shortcut, any_win_until};

const LAST_CONFLICTS: i32 = 20_000;

pub trait Searchable: Compile {
    /// The shortcuts that the beam takes, unless it is told to do without them.
    const SHORTCUTS: &[Shortcut] = &[];

    /// `None` if the game is too large to be packed, or its packed form needs one of the shortcuts `without`.
    fn beam(&self, _widths: &[usize], _without: &[Shortcut], _budget: &Budget) -> Option<SearchEnd<Self::Move>> {
        None
    }

    /// What the plain search may hold, for a game that is not packed.
    fn most_positions(&self) -> usize {
        20_000
    }

    fn searching<'a>(&'a self, widths: &'a [usize], without: &'a [Shortcut]) -> Attempt<'a, Self> {
        Attempt::direct("search", move |budget| match (self.beam(widths, without, budget), widths.last()) {
            (None, _) => Finding::of_plain_search(self, self.most_positions(), Searched::new(Vec::new()), budget),
            (Some(SearchEnd::Won(moves)), _) => Finding::Moves(moves),
            (Some(SearchEnd::Exhausted), _) => {
                let taken = Self::SHORTCUTS.iter().copied().filter(|shortcut| !without.contains(shortcut));
                Finding::Exhausted(Some(Searched::new(taken.collect())))
            }
            (_, Some(&width)) if width < usize::MAX => Finding::GaveUp(format!("{width} positions at each depth")),
            _ => Finding::GaveUp(format!("{} MB", MOST_BYTES >> 20)),
        })
    }

    /// The schedule of a game with one formula, which the search usually outruns.
    fn search_then_formula<'a>(
        &'a self,
        widths: &'a [usize],
        request: Request<'a>,
    ) -> Result<Schedule<'a, Self>, Error> {
        let recipe = self.recipe(request)?;
        // A formula that cannot show a loss could run for ever on a game that the search has not won.
        let is_last_chance = !self.encoding(&recipe)?.guarantee().proves_losses() && request.is_open();
        let tuning = Tuning { conflicts: is_last_chance.then_some(LAST_CONFLICTS), ..Tuning::default() };
        let search = request.is_open().then(|| self.searching(widths, &request.options.without));
        Ok(Box::new(search.into_iter().chain([Attempt::tuned(recipe, tuning)])))
    }
}

impl<G: Compile> Finding<G> {
    /// What a search for the wins within a cost has found, if there was one.
    #[doc(hidden)]
    pub fn within_a_cost(end: Option<SearchEnd<G::Move>>) -> Self {
        match end {
            Some(SearchEnd::Won(moves)) => Self::Moves(moves),
            Some(SearchEnd::Exhausted) => Self::Exhausted(None),
            Some(SearchEnd::CutShort) | None => Self::Nothing,
        }
    }

    /// The search through the rule book, which prunes only repeated positions.
    #[doc(hidden)]
    pub fn of_plain_search(game: &G, most_positions: usize, if_lost: Searched, budget: &Budget) -> Self {
        match any_win_until(game, most_positions, budget) {
            Ok(Some(win)) => Self::Moves(win.moves().to_vec()),
            Ok(None) => Self::Exhausted(Some(if_lost)),
            Err(_) => Self::GaveUp(format!("{most_positions} positions")),
        }
    }
}

impl Played {
    /// [`Player::play_on`](crate::Player::play_on) for a game of so many `pieces` that starts at the position.
    pub fn by_beam(game: &impl Searchable, pieces: usize, positions: usize, budget: &Budget) -> Self {
        game.beam(&[(positions / pieces.max(1)).max(1)], &[], budget).map_or_else(Self::default, Self::from)
    }
}

impl<S> From<SearchEnd<S>> for Played {
    fn from(end: SearchEnd<S>) -> Self {
        Self { is_won: matches!(end, SearchEnd::Won(_)), is_lost: matches!(end, SearchEnd::Exhausted), cards: 0 }
    }
}
