//! Which methods are tried for a peg problem, and in what order.

use base::Budget;
use base::input::Error;
use engine::cards::BestLine;
use engine::{
    Aim, Attempt, Compile, Count, Detail, Encoding, EncodingId, Evidence, Finding, Flag, Game, Listing, Optimise,
    Options, Outlook, Picture, Player, Playing, Recipe, Request, Resume, Schedule, SearchEnd, Searched, Shortcut,
    Table,
};
use sat::Tuning;

use super::fewest::MoveSearch;
use super::packed::Pegs;
use super::pagoda::{find_reason, find_reason_by_uses};
use super::pruning::SWITCHES;
use super::reason::Reason;
use super::rules::{Goal, Move, Peg, Position, count_pegs};
use super::steps::Steps;
use super::sweeps::{Caps, Sweeps};
use super::{meet, sparse};

pub(super) const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const SWEEPS: EncodingId = EncodingId { name: "sweeps", version: 1 };
const SEARCH: &str = "search";
const CAP_NAMES: [&str; 3] = ["uses", "fills", "sweeps"];
/// `steps` has every win. Solvers finish it at once for 19 jumps, and not in seconds for 31, as they do `sweeps`.
const MOST_JUMPS_BY_STEPS: usize = 18;
const LARGEST_CAP: u64 = 10_000;

/// Linear programs to spend before the first formula, and after the first few have failed.
pub(super) const QUICK_PROGRAMS: usize = 12;
const PROGRAMS_WITH_USES: usize = 1500;
const PATIENT_PROGRAMS: usize = 20_000;

/// How many jumps the search of a large board may try at first, and then if it is mostly empty.
const FEW_JUMPS: usize = 100_000;
const MANY_JUMPS: usize = 50_000_000;

const NARROW_BEAM: usize = 200;
const WIDE_BEAM: usize = 4000;
/// The search from both ends expands no wider level than this. After a wide one, the next may take 100 MB.
const TINY_LEVEL: usize = 1 << 9;
const NARROW_LEVEL: usize = 1 << 14;
const WIDE_LEVEL: usize = 1 << 20;

/// The search for fewest moves alternates between the two bounds, and gets four times the room
/// after each pair of undecided attempts.
const FIRST_WIDTH: usize = 1 << 10;
const WIDEST: usize = 1 << 22;
const FIRST_CONFLICTS: usize = 20_000;
const MOST_SETBACKS: u32 = 16;

fn sweeps(caps: [u64; 3]) -> Recipe {
    CAP_NAMES.into_iter().zip(caps).fold(Recipe::new(SWEEPS), |recipe, (name, cap)| recipe.with(name, cap))
}

fn limited<'a>(recipe: Recipe, conflicts: usize) -> Attempt<'a, Peg> {
    Attempt::tuned(recipe, Tuning { conflicts: i32::try_from(conflicts).ok(), ..Tuning::default() })
}

impl Peg {
    fn steps(&self, request: Request) -> Recipe {
        let needed = self.jumps_to_win().unwrap_or(0);
        let recipe = Recipe {
            horizon: Some(request.options.horizon.unwrap_or(needed).min(needed)),
            max_cost: request.max_cost,
            ..Recipe::new(STEPS)
        };
        SWITCHES
            .iter()
            .filter(|&switch| request.options.switches.iter().any(|given| given == switch))
            .fold(recipe, |recipe, switch| recipe.with(switch, 1))
    }

    fn reasons(&self, name: &'static str, programs: usize) -> Attempt<'_, Peg> {
        Attempt::direct(name, move |budget| {
            find_reason(self, programs, budget).map_or(Finding::Nothing, Finding::Refuted)
        })
    }

    fn search(&self, widest: usize, without: &[Shortcut]) -> Attempt<'_, Peg> {
        let pagodas = Some(Shortcut::Pagodas).filter(|shortcut| !without.contains(shortcut));
        Attempt::direct(SEARCH, move |budget| match meet::search(self, widest, pagodas.is_some(), budget) {
            SearchEnd::Won(moves) => Finding::Moves(moves),
            SearchEnd::Exhausted => Finding::Exhausted(Some(Searched::new(Vec::from_iter(pagodas)))),
            SearchEnd::CutShort => {
                Finding::GaveUp(format!("{widest} positions at each depth, and {} holes", Pegs::BITS))
            }
        })
    }

    fn sparse_search(&self, jumps: usize, request: Request) -> Option<Attempt<'_, Peg>> {
        let may_split = !request.options.without.contains(&Shortcut::Parts);
        let run = move |budget: &Budget| match sparse::search(self, jumps, may_split, budget) {
            (SearchEnd::Won(moves), _) => Finding::Moves(moves),
            (SearchEnd::Exhausted, is_split) => {
                Finding::Exhausted(Some(Searched::new(Vec::from_iter(is_split.then_some(Shortcut::Parts)))))
            }
            (SearchEnd::CutShort, _) => Finding::Nothing,
        };
        (request.options.may_search() && self.start.len() > Pegs::BITS as usize).then(|| Attempt::direct(SEARCH, run))
    }

    /// Larger boards need more sweeps: about one for each hole across.
    fn sweep_count(&self) -> u64 {
        (self.start.len() as f64).sqrt().ceil() as u64 + 2
    }

    /// Tight caps are quickest when they leave a win, and looser ones get more time.
    fn sweeps_schedule(&self) -> impl Iterator<Item = Attempt<'_, Peg>> {
        let usual = self.sweep_count();
        let rungs = [
            ([1, 3, usual], 10),
            ([2, 3, usual], 20),
            ([2, 4, usual + 2], 40),
            ([1, 3, usual + 2], 200),
            ([2, 4, usual + 4], 400),
            ([4, 6, 2 * usual], 1000),
        ];
        rungs.into_iter().map(|(caps, thousands)| limited(sweeps(caps), 1000 * thousands))
    }

    /// A tree of pagodas is a better reason than a search, but far slower to find.
    fn usual_schedule(&self, request: Request) -> impl Iterator<Item = Attempt<'_, Peg>> {
        let search = |widest, is_its_turn: bool| {
            (request.options.may_search() && is_its_turn).then(|| self.search(widest, &request.options.without))
        };
        let beam = |width| {
            let run = move |budget: &Budget| self.beam(width, budget).map_or(Finding::Nothing, Finding::Moves);
            request.options.may_search().then(|| Attempt::direct("beam", run))
        };
        let (mut sweeps, verdict_only) = (self.sweeps_schedule(), request.options.detail == Detail::Verdict);
        let mut attempts = vec![self.reasons("position-class", 0)];
        attempts.extend(self.sparse_search(FEW_JUMPS + 20 * self.start.len(), request));
        // On a board that is mostly empty, even one linear program or formula takes longer than a long search.
        let is_sparse = 3 * count_pegs(&self.start) < self.start.len();
        attempts.extend(self.sparse_search(MANY_JUMPS, request).filter(|_| is_sparse));
        attempts.push(self.reasons("pagoda", QUICK_PROGRAMS));
        attempts.extend(beam(NARROW_BEAM));
        attempts.extend(search(if verdict_only { NARROW_LEVEL } else { TINY_LEVEL }, true));
        attempts.extend(sweeps.by_ref().take(1));
        attempts.extend(beam(WIDE_BEAM));
        attempts.extend(sweeps.by_ref().take(2));
        attempts.push(Attempt::direct("pagoda", |budget| {
            find_reason_by_uses(self, PROGRAMS_WITH_USES, budget).map_or(Finding::Nothing, Finding::Refuted)
        }));
        attempts.extend(search(WIDE_LEVEL, verdict_only));
        attempts.push(self.reasons("pagoda", PATIENT_PROGRAMS));
        attempts.extend(search(WIDE_LEVEL, !verdict_only));
        attempts.into_iter().chain(sweeps)
    }

    /// Any game ends in a dead end.
    fn play_to_a_dead_end(&self) -> Finding<Self> {
        let (mut position, mut moves) = (self.start(), Vec::new());
        while !self.is_won(&position) {
            for jump in &self.board.jumps {
                if jump.is_open(&position.pegs) && self.apply(&mut position, &self.spell(*jump)).is_ok() {
                    moves.push(self.spell(*jump));
                }
            }
        }
        Finding::Moves(moves)
    }

    fn fewest_moves(&self, most: u64, request: Request) -> Vec<Attempt<'_, Peg>> {
        let growth = 4usize.pow(request.setbacks / 2);
        let formula = limited(self.steps(request), FIRST_CONFLICTS.saturating_mul(growth));
        let search = MoveSearch::new(self).filter(|_| request.options.may_search() && FIRST_WIDTH * growth <= WIDEST);
        let Some(search) = search else { return vec![formula] };
        let search = Attempt::direct(SEARCH, move |budget| match search.run(most, FIRST_WIDTH * growth, budget) {
            SearchEnd::Won(moves) => Finding::Moves(moves),
            SearchEnd::Exhausted => Finding::Exhausted(None),
            SearchEnd::CutShort => Finding::Nothing,
        });
        if request.options.needs_certificate() { vec![search, formula] } else { vec![search] }
    }

    fn check_fit(request: Request) -> Result<(), Error> {
        match request.encoding == Some(SWEEPS)
            && (request.options.horizon.is_some() || !request.options.switches.is_empty())
        {
            true => Err(Error::Usage("--horizon and the switches belong to the steps encoding, not to sweeps".into())),
            false => Ok(()),
        }
    }
}

impl Resume for Peg {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&Self { start: position.pegs.clone(), ..self.clone() }, options)
    }

    fn is_lasting(&self, _: &Position, _: &Move) -> bool {
        true
    }
}

impl Compile for Peg {
    type Evidence = Reason;
    const SWITCHES: &'static [Flag] = super::pruning::FLAGS;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, SWEEPS];
    const PADDED: &'static [EncodingId<'static>] = Self::ENCODINGS;

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Peg>, Error> {
        Self::check_fit(request)?;
        let steps = Attempt::formula(self.steps(request));
        let is_short =
            request.options.horizon.zip(self.jumps_to_win()).is_some_and(|(horizon, needed)| horizon < needed);
        let attempts = match (request.max_cost, &self.goal) {
            _ if request.encoding == Some(STEPS) || is_short || !request.options.switches.is_empty() => vec![steps],
            (Some(_), Goal::DeadEnd) => vec![steps],
            (Some(most), _) => self.fewest_moves(most, request),
            (None, _) if request.encoding == Some(SWEEPS) => self.sweeps_schedule().collect(),
            (None, Goal::DeadEnd) if request.options.may_search() => {
                vec![Attempt::direct("playout", |_| self.play_to_a_dead_end())]
            }
            (None, _) => self.usual_schedule(request).chain([steps]).collect(),
        };
        Ok(Box::new(attempts.into_iter()))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        Self::check_fit(request)?;
        let is_free =
            request.encoding.is_none() && request.options.horizon.is_none() && request.options.switches.is_empty();
        let wants_a_long_win = request.aim == Some(Aim::Win)
            && !request.needs_costs()
            && self.jumps_to_win().is_some_and(|jumps| jumps > MOST_JUMPS_BY_STEPS)
            && self.goal != Goal::DeadEnd;
        Ok(if request.encoding == Some(SWEEPS) || is_free && wants_a_long_win {
            sweeps([2, 3, self.sweep_count()])
        } else {
            self.steps(request)
        })
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        let caps =
            CAP_NAMES.map(|name| recipe.parameter(name).filter(|&cap| cap <= LARGEST_CAP).map(|cap| cap as usize));
        match (recipe.id(), caps, recipe.max_cost) {
            (STEPS, ..) => Ok(Box::new(Steps::new(self, recipe))),
            (SWEEPS, [Some(uses), Some(fills), Some(sweeps)], None) => {
                Ok(Box::new(Sweeps::new(self, Caps { uses, fills, sweeps })))
            }
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        self.furthest_line(budget)
    }

    fn player(&self) -> Option<Playing<'_, Self>> {
        Some(self)
    }

    fn positions(&self) -> Option<Listing<'_, Self>> {
        Some(self)
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }

    fn counter(&self) -> Result<&dyn Count, &'static str> {
        Ok(self)
    }
}

impl Optimise for Peg {
    fn least_cost(&self) -> u64 {
        MoveSearch::new(self).map_or(u64::from(!self.is_won(&self.start())), |search| search.least_moves())
    }

    fn next_cost(&self, lower_bound: u64, best: u64, setbacks: u32) -> Option<u64> {
        match self.goal {
            Goal::DeadEnd => (setbacks == 0).then_some(lower_bound),
            _ => (setbacks < MOST_SETBACKS).then_some(if setbacks.is_multiple_of(2) { best - 1 } else { lower_bound }),
        }
    }
}

impl Evidence<Peg> for Reason {
    fn refutes(&self, game: &Peg, _: Option<u64>, _: &Budget) -> Result<(), String> {
        self.check(game)
    }

    fn explain(&self, game: &Peg) -> String {
        self.describe(game)
    }

    fn mark(&self, game: &Peg, table: &mut Table) {
        if self.check(game).is_err() {
            return;
        }
        let (words, labels) = self.illustrate(game);
        table.marks =
            labels.into_iter().enumerate().filter_map(|(hole, label)| Some((game.board.name(hole), label?))).collect();
        table.caption = Some(words);
    }
}

impl Player for Peg {
    fn pieces(&self) -> usize {
        self.start.len()
    }
}
