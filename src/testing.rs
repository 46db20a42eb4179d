//! Helpers for the unit tests of every module.

use itertools::Itertools;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::budget::Budget;
use crate::cnf::Formula;
use crate::game::{Game, replay};
use crate::games::hint::{Blame, Hint, Resume, advise};
use crate::pipeline::{Compile, Compiled, Decoded, Guarantee, Request, Solved, Wanted, solve};
use crate::random::Random;
use crate::search::{any_win, cheapest_win};
use crate::solver::{Answer, Tuning};
use crate::table::{Depict, Table};
use crate::{Options, Solver, Verdict};

const SEARCH_LIMIT: usize = 2_000_000;

/// `cases`, times the environment's `SOLSAT_EFFORT` for a longer hunt.
pub(crate) fn effort(cases: u32) -> u32 {
    cases * std::env::var("SOLSAT_EFFORT").map_or(1, |factor| factor.parse().unwrap())
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases: effort(cases), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The files in `instances/`, in order of name.
pub(crate) fn bundled_texts() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/instances")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).sorted();
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

pub(crate) fn embedded_solvers() -> [Solver; 2] {
    [Solver::default(), Solver::named("splr")]
}

pub(crate) fn satisfiable(formula: &Formula) -> bool {
    match Solver::default().start(Tuning::default()).solve(formula, &Budget::default()).unwrap() {
        Answer::Satisfiable(_) => true,
        Answer::Unsatisfiable => false,
        Answer::Undecided => panic!("the solver gave up"),
    }
}

pub(crate) fn is_winnable_by_search(game: &impl Game) -> bool {
    any_win(game, SEARCH_LIMIT).unwrap().is_some()
}

pub(crate) fn least_cost_by_search(game: &impl Game) -> Option<u64> {
    cheapest_win(game, SEARCH_LIMIT).unwrap().map(|win| win.cost())
}

pub(crate) fn solved<G: Compile>(game: &G, options: &Options) -> Solved<G::Move> {
    solve(game, options, Wanted::default(), &mut |_| {}).unwrap().0
}

/// The cost of the win that the pipeline finds, or `None` for a loss. It must decide.
pub(crate) fn cost_by_solving(game: &impl Compile, options: &Options) -> Option<u64> {
    let solved = solved(game, options);
    match solved.verdict {
        Verdict::Winnable(win) => {
            assert_eq!(solved.lower_bound, options.optimal.then_some(win.cost()));
            Some(win.cost())
        }
        Verdict::Unwinnable => None,
        Verdict::Unknown(reason) => panic!("undecided: {reason}"),
    }
}

/// Whether the very formula that `encode` writes is satisfiable. Any model must replay.
pub(crate) fn solve_encoded<G: Compile>(game: &G, request: Request) -> (bool, Guarantee) {
    let mut compiled = Compiled::new(game, game.recipe(request).unwrap(), u64::MAX, true).unwrap();
    compiled.build(&Budget::default()).unwrap();
    assert_eq!(compiled.formula.names().len(), compiled.formula.variable_count());
    let answer = Solver::default().start(Tuning::default()).solve(&compiled.formula, &Budget::default()).unwrap();
    if let Answer::Satisfiable(model) = &answer {
        let Ok(Decoded::Moves(moves)) = compiled.encoding.decode(model, &Budget::default()) else { panic!("no moves") };
        replay(game, moves).unwrap();
    }
    (matches!(answer, Answer::Satisfiable(_)), compiled.encoding.guarantee())
}

/// Solves each game by an encoding and for an optimum that are drawn at random. Every verdict must
/// come with a certificate that checks, and agree with search.
#[cfg(feature = "cadical")]
pub(crate) fn check_certificates<G>(cases: u32, games: impl Strategy<Value = G>, is_winnable: impl Fn(&G) -> bool)
where
    G: Resume + Depict + crate::games::Notation + Clone + Send + Sync + std::fmt::Debug + 'static,
{
    let decided = std::cell::Cell::new(0);
    check_with_both_verdicts(
        cases,
        (games, 0..=G::ENCODINGS.len(), proptest::bool::ANY),
        |(game, encoding, optimal)| {
            let (winnable, instance) = (is_winnable(&game), crate::Instance::new(game));
            let encoding = G::ENCODINGS.get(encoding).map(ToString::to_string);
            let plain = Options { certify: true, ..Options::default() };
            let report = match instance.solve(&Options { encoding, optimal, ..plain.clone() }) {
                // Not every encoding fits every rule.
                Err(crate::Error::Usage(_)) => instance.solve(&plain).unwrap(),
                report => report.unwrap(),
            };
            if !matches!(report.verdict, Verdict::Unknown(_)) {
                assert!(report.certified && winnable == matches!(report.verdict, Verdict::Winnable(_)));
                decided.set(decided.get() + 1);
            }
            winnable
        },
    );
    assert!(decided.get() >= effort(cases) * 3 / 4, "{decided:?}");
}

pub(crate) fn request_for<G: Compile>(name: &str) -> Request<'static> {
    Request { encoding: Some(*G::ENCODINGS.iter().find(|known| known.name == name).unwrap()), ..Request::default() }
}

pub(crate) fn with_encoding(name: &str) -> Options {
    Options { encoding: Some(name.into()), ..Options::default() }
}

/// Runs `check` on seeded cases. It returns whether the case was winnable, and each verdict must
/// come up in at least a tenth of them, so that a lopsided generator cannot pass unnoticed.
pub(crate) fn check_with_both_verdicts<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value) -> bool) {
    let config = seeded(cases);
    let (cases, wins) = (config.cases, std::cell::Cell::new(0));
    let outcome = proptest::test_runner::TestRunner::new(config).run(&strategy, |case| {
        wins.set(wins.get() + u32::from(check(case)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(wins.get().min(cases - wins.get()) >= cases / 10, "{} of {cases} cases were winnable", wins.get());
}

/// A game that starts from one of its positions.
struct Resumed<'a, G: Game>(&'a G, &'a G::State);

impl<G: Game> Game for Resumed<'_, G> {
    type State = G::State;
    type Move = G::Move;

    fn start(&self) -> G::State {
        self.1.clone()
    }
    fn legal_moves(&self, state: &G::State) -> Vec<G::Move> {
        self.0.legal_moves(state)
    }
    fn apply(&self, state: &mut G::State, chosen: &G::Move) -> Result<(), String> {
        self.0.apply(state, chosen)
    }
    fn is_won(&self, state: &G::State) -> bool {
        self.0.is_won(state)
    }
}

pub(crate) fn is_winnable_from<G: Game>(game: &G, state: &G::State) -> bool {
    is_winnable_by_search(&Resumed(game, state))
}

/// Up to `most` random moves, and the positions before, between and after them.
pub(crate) fn random_line<G: Game>(game: &G, most: usize, seed: u64) -> (Vec<G::Move>, Vec<G::State>) {
    let (mut random, mut played, mut states) = (Random::new(seed), Vec::new(), vec![game.start()]);
    for _ in 0..random.below(most + 1) {
        let mut state = states[played.len()].clone();
        let moves = game.legal_moves(&state);
        let Some(chosen) = moves.get(random.below(moves.len().max(1))).filter(|_| !game.is_won(&state)) else { break };
        game.apply(&mut state, chosen).unwrap();
        played.push(chosen.clone());
        states.push(state);
    }
    (played, states)
}

/// Checks the hint after random moves against `is_winnable`, and then follows hints to the end.
/// Returns whether the game could still be won.
pub(crate) fn check_hints<G: Resume>(
    game: &G,
    most: usize,
    seed: u64,
    is_winnable: impl Fn(&G, &G::State) -> bool,
) -> bool {
    let (mut played, mut states) = random_line(game, most, seed);
    let play = |state: &mut G::State, text: &str| {
        let chosen = game.legal_moves(state).into_iter().find(|chosen| chosen.to_string() == text).unwrap();
        game.apply(state, &chosen).map(|()| chosen).unwrap()
    };
    let last_winnable = states.iter().rposition(|state| is_winnable(game, state));
    match advise(game, &played, &Options::default()).unwrap() {
        Hint::Unwinnable(Blame::Start) => assert_eq!(last_winnable, None),
        Hint::Unwinnable(Blame::Move { number, instead, .. }) => {
            assert_eq!(last_winnable, Some(number - 1));
            play(&mut states[number - 1], &instead.unwrap());
            assert!(is_winnable(game, &states[number - 1]));
        }
        Hint::Winnable(_) => {
            let mut state = states.pop().unwrap();
            while !game.is_won(&state) {
                assert!(is_winnable(game, &state) && played.len() < 1000);
                let Ok(Hint::Winnable(plan)) = advise(game, &played, &Options::default()) else {
                    panic!("a hint lost the game")
                };
                played.push(play(&mut state, &plan[0]));
            }
            return true;
        }
        other => panic!("{other:?}"),
    }
    false
}

/// After random moves, a table must hold what it would if it were laid out from that position.
pub(crate) fn check_table<G: Depict>(game: &G, seed: u64, at: impl Fn(&G, &G::State) -> G) {
    let (played, states) = random_line(game, 40, seed);
    assert_eq!(Table::of(game, &played).contents(), at(game, &states[played.len()]).table().contents());
}
