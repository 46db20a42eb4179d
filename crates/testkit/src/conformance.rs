//! The tests that every game gets, for each of its encodings. A game's tests implement [`Specimen`],
//! and call [`conformance!`].

use std::cell::RefCell;
use std::fmt::Debug;
use std::time::Duration;

use engine::Methods;
use itertools::{Itertools, iproduct};
use proptest::prelude::{Strategy, any};
use rustc_hash::FxHashSet;
use serde_json::json;

pub use super::costs::*;
pub use super::players::*;
use base::input::{Document, Error};
use base::{Budget, Random, counted_clock};
use engine::{
    Advice, AnyMove, Blame, Certificate, Compile, Depict, EncodingId, Game, Guarantee, Notation, Options, Player,
    Problem, Registration, Table, Verdict, VerdictKind, advise,
};

use super::oracle::*;

pub trait Specimen:
    Compile<State: Send + Sync> + Notation + Player + Depict + Clone + Debug + Send + Sync + 'static
{
    /// The games that read and deal this type.
    const GAMES: &[Registration];
    /// How many instances each test takes.
    const CASES: u32;
    const MOVES_BEFORE_A_HINT: usize = 5;

    /// Instances that search decides at once, under every rule. Each encoding must fit some.
    fn small() -> impl Strategy<Value = Self>;

    /// Instances of the size that people play.
    fn usual(seed: u64) -> Vec<Self>;

    fn is_winnable_from(&self, state: &Self::State) -> bool {
        is_winnable_from(self, state)
    }

    /// The same instance, in which only a game that costs at most `limit` is a win.
    fn within(&self, limit: u64) -> Problem {
        Problem::new(self.clone()).within(limit).unwrap()
    }

    /// The instance that starts at a position, if the table of a game under way can be compared with one.
    fn starting_at(&self, _state: &Self::State) -> Option<Self> {
        None
    }
}

#[macro_export]
macro_rules! conformance {
    ($game:ty) => {
        $crate::conformance!($game: solving_agrees_with_search, each_formula_keeps_its_guarantee, size_estimates_are_close,
            cheapest_wins_agree_with_search, written_forms_read_back, hints_lead_to_the_win, tables_follow_the_moves,
            stopped_work_is_never_wrong, limits_on_the_cost_agree_with_search, weighted_optima_agree_with_search,
            new_formulas_use_every_variable, certificates_check_and_forgeries_do_not);
    };
    ($game:ty: $($test:ident),+) => {
        $(#[test] fn $test() { $crate::conformance::$test::<$game>(); })+
    };
}

/// Runs `check` on small instances, each with whether it can be won and a seed.
pub(super) fn on_small<G: Specimen>(check: impl Fn(&G, bool, u64)) {
    check_with_both_verdicts(G::CASES, (G::small(), any::<u64>()), |(game, seed)| {
        let winnable = game.is_winnable_from(&game.start());
        check(&game, winnable, seed);
        winnable
    });
}

/// The options for each encoding that fits `game`, with nothing else to help it.
pub(super) fn each_encoding<G: Specimen>(game: &G) -> impl Iterator<Item = Options> {
    let alone = |id: &EncodingId| Options { methods: Methods::Formulas, ..with_encoding(id.name) };
    G::ENCODINGS.iter().map(alone).filter(|options| compiled(game, options).is_ok())
}

pub fn read<G: Specimen>(text: &str) -> Problem {
    let mut document = Document::parse(text).unwrap();
    let named = Registration::find(G::GAMES, &document.take("game").unwrap().word().unwrap().text).unwrap();
    named.preset.iter().for_each(|preset| document.set("preset", preset.name));
    (named.game.read)(&mut document).unwrap()
}

/// Checks a certificate against the instance in it.
fn check<G: Specimen>(certificate: &Certificate) -> Result<engine::Checked, Error> {
    certificate.instance(|text| Ok(read::<G>(text)))?.check(certificate, &Budget::default())
}

fn agrees<M>(verdict: &Verdict<M>, winnable: bool) -> bool {
    verdict.kind() == if winnable { VerdictKind::Winnable } else { VerdictKind::Unwinnable }
}

pub fn solving_agrees_with_search<G: Specimen>() {
    on_small(|game: &G, winnable, _| {
        for (solver, methods) in iproduct!(embedded_solvers(), [Methods::All, Methods::FormulasFirst]) {
            assert!(agrees(&solved(game, &Options { solver, methods, ..Options::default() }).verdict, winnable));
        }
    });
}

pub fn each_formula_keeps_its_guarantee<G: Specimen>() {
    let seen = RefCell::new(Vec::new());
    on_small(|game: &G, winnable, _| {
        for options in each_encoding(game) {
            let (satisfiable, guarantee) = solve_encoded(game, &options);
            let needs_lemmas = compiled(game, &options).unwrap().encoding.needs_lemmas();
            let holds = match guarantee {
                Guarantee::Exact => satisfiable == winnable,
                Guarantee::WinsOnly => !satisfiable || winnable || needs_lemmas,
                Guarantee::LossesOnly => satisfiable || !winnable,
            };
            assert!(holds, "{:?} is not {guarantee}", options.encoding);
            let refined = needs_lemmas.then(|| solved(game, &options).verdict);
            assert!(refined.is_none_or(|verdict| !agrees(&verdict, !winnable)), "{:?}", options.encoding);
            seen.borrow_mut().push((options.encoding, (winnable, satisfiable)));
        }
    });
    let by_encoding = seen.into_inner().into_iter().into_group_map();
    assert_eq!(by_encoding.len(), G::ENCODINGS.len());
    for (encoding, answers) in by_encoding {
        let count = |answer| answers.iter().filter(|&&seen| seen == answer).count();
        // A wins-only formula would keep its guarantee even if it had no models.
        assert!(count((true, true)) > 3 * count((true, false)), "{encoding:?} misses too many wins");
        assert!(count((false, false)) > 0, "{encoding:?} refutes nothing");
    }
}

/// An estimate is never more than a fifth too low. On some usual instance it is at most three times too high.
pub fn size_estimates_are_close<G: Specimen>() {
    let sizes = |game: &G| {
        let size = |options: Options| {
            let compiled = compiled(game, &options).unwrap();
            assert_eq!(compiled.formula.names().len(), compiled.formula.variable_count());
            let (estimate, actual) = (compiled.encoding.estimated_clauses(), compiled.formula.clause_count() as u64);
            assert!(actual * 4 <= estimate * 5, "{:?}: {estimate} for {actual}", options.encoding);
            (options.encoding, estimate as f64 / actual.max(1) as f64)
        };
        each_encoding(game).map(size).collect_vec()
    };
    on_small(|game: &G, _, _| drop(sizes(game)));
    let excess =
        (0..8).flat_map(G::usual).flat_map(|game| sizes(&game)).into_grouping_map().min_by(|_, a, b| a.total_cmp(b));
    assert!(excess.len() == G::ENCODINGS.len() && excess.values().all(|&factor| factor <= 3.0), "{excess:?}");
}

/// A padded encoding drops the others only when it is written, to keep its bytes or to leave room for lemmas.
pub fn new_formulas_use_every_variable<G: Specimen>() {
    let check = |game: &G| {
        let is_padded = |options: &Options| G::PADDED.iter().any(|id| options.encoding.as_deref() == Some(id.name));
        for options in each_encoding(game).filter(|options| !is_padded(options)) {
            let formula = compiled(game, &options).unwrap().formula;
            let used: FxHashSet<_> = formula.tokens().iter().map(|token| token.unsigned_abs() as usize).collect();
            let unused = formula.names().iter().zip(1..).filter(|(_, variable)| !used.contains(variable));
            assert_eq!(unused.map(|(name, _)| name).join(" "), "", "{:?}", options.encoding);
        }
    };
    on_small(|game: &G, _, _| check(game));
    G::usual(0).iter().for_each(check);
}

pub fn cheapest_wins_agree_with_search<G: Specimen>() {
    on_small(|game: &G, winnable, _| {
        if game.has_opponent() {
            return;
        }
        let least = winnable.then(|| least_cost_by_search(game).unwrap());
        assert_eq!(cost_by_solving(game, &Options { optimal: true, ..Options::default() }), least);
        assert!(least.is_none_or(|least| game.optimiser().unwrap().least_cost() <= least));
    });
}

pub fn written_forms_read_back<G: Specimen>() {
    let check = |game: &G| {
        for text in [game.to_text(), game.to_json().to_string()] {
            assert_eq!(read::<G>(&text).to_json(), game.to_json());
        }
        let start = Problem::new(game.clone()).start();
        assert!(start.legal_moves().iter().all(|chosen| start.play(chosen).is_ok()));
    };
    on_small(|game: &G, _, _| check(game));
    (0..20).flat_map(G::usual).for_each(|game| check(&game));
}

pub fn hints_lead_to_the_win<G: Specimen>() {
    check_with_both_verdicts(G::CASES, (G::small(), any::<u64>()), |(game, seed)| check_hints(&game, seed));
}

/// After random moves, a table holds what it would if it were laid out from that position. Each of
/// its choices is the turn which that move would make.
pub fn tables_follow_the_moves<G: Specimen>() {
    on_small(|game: &G, _, seed| {
        let (played, states) = random_line(game, 40, seed);
        let legal = game.legal_moves(&states[played.len()]);
        let (table, at_start) = (game.table_after(&played, &legal), game.table());
        let choices = json!(table)["choices"].take();
        for (index, chosen) in legal.into_iter().enumerate() {
            let after = game.table_after(&[&played[..], &[chosen]].concat(), &[]);
            assert_eq!(choices[index], json!(after)["turns"][played.len()]);
        }
        // Cells have no order.
        let sorted =
            |table: &Table| table.contents().into_iter().sorted().map(|pile| format!("{pile:?}")).collect_vec();
        let pieces = |table: &Table| table.contents().iter().map(|(_, pieces)| pieces.len()).sum::<usize>();
        match game.starting_at(&states[played.len()]) {
            Some(resumed) => assert_eq!(sorted(&table), sorted(&resumed.table())),
            None => assert_eq!(pieces(&table), pieces(&at_start)),
        }
    });
}

/// The deadline falls after a random number of looks at the clock.
pub fn stopped_work_is_never_wrong<G: Specimen>() {
    let stopped = std::cell::Cell::new(0);
    on_small(|game: &G, winnable, seed| {
        for options in each_encoding(game).chain([Options::default()]) {
            let timeout = Duration::from_millis(seed % 40);
            let (solved, taken) = counted_clock::time(|| solved(game, &Options { timeout: Some(timeout), ..options }));
            assert!(!agrees(&solved.verdict, !winnable) && taken <= timeout + Duration::from_millis(10), "{taken:?}");
            stopped.set(stopped.get() + u32::from(solved.stop.is_some()));
        }
    });
    assert!(stopped.get() > 0);
}

/// Each instance is solved by an encoding and for an optimum that are drawn at random. Its certificate
/// is then passed off as that of the last instance with the other verdict.
pub fn certificates_check_and_forgeries_do_not<G: Specimen>() {
    let (last_with_verdict, decided) = (RefCell::new([None, None]), std::cell::Cell::new(0));
    on_small(|game: &G, winnable, seed| {
        let (instance, random) = (Problem::new(game.clone()), &mut Random::new(seed));
        let mut choices = each_encoding(game).chain([Options::default()]).collect_vec();
        let options = choices.swap_remove(random.below(choices.len()));
        let optimal = random.below(2) == 0 && !game.has_opponent();
        let options = Options { certify: true, optimal, methods: Methods::All, ..options };
        let solution = instance.solve_in_full(&options, &mut |_| {}).unwrap();
        let Some(certificate) = solution.certificate else { return };
        assert!(solution.report.certified && agrees(&solution.report.verdict, winnable));
        assert_eq!(check::<G>(&certificate).unwrap().verdict, solution.report.verdict.kind());
        decided.set(decided.get() + 1);

        last_with_verdict.borrow_mut()[usize::from(winnable)] = Some(game.to_json().to_string());
        let Some(other) = &last_with_verdict.borrow()[usize::from(!winnable)] else { return };
        let forge = |(name, contents): (&str, std::borrow::Cow<[u8]>)| {
            (name.into(), String::from_utf8_lossy(&contents).replace(&game.to_json().to_string(), other).into_bytes())
        };
        let forged = Certificate::from_files(certificate.files().flatten().map(forge));
        assert!(matches!(check::<G>(&forged), Err(Error::CheckFailed(_))), "it also checks for {other}");
    });
    assert!(decided.get() >= effort(G::CASES) * 3 / 4, "{decided:?}");
}

/// Up to `most` random moves, and the positions before, between and after them.
fn random_line<G: Game>(game: &G, most: usize, seed: u64) -> (Vec<G::Move>, Vec<G::State>) {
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

/// Checks the hint after random moves, and then follows hints to the end.
/// Returns whether the game could still be won.
fn check_hints<G: Specimen>(game: &G, seed: u64) -> bool {
    let (mut played, mut states) = random_line(game, G::MOVES_BEFORE_A_HINT, seed);
    let play = |state: &mut G::State, text: &str| {
        let chosen = game.legal_moves(state).into_iter().find(|chosen| chosen.to_string() == text).unwrap();
        game.apply(state, &chosen).map(|()| chosen).unwrap()
    };
    let last_winnable = states.iter().rposition(|state| game.is_winnable_from(state));
    match advise(game, &AnyMove::list(played.clone()), &Options::default(), true).unwrap().0 {
        Advice::Unwinnable(Blame::Start) => assert_eq!(last_winnable, None),
        Advice::Unwinnable(Blame::Move { number, instead, .. }) => {
            assert_eq!(last_winnable, Some(number - 1));
            play(&mut states[number - 1], &instead.unwrap());
            assert!(game.is_winnable_from(&states[number - 1]));
        }
        Advice::Winnable(_) => {
            let mut state = states.pop().unwrap();
            while !game.is_won(&state) {
                assert!(game.is_winnable_from(&state) && played.len() < 1000);
                let Ok((Advice::Winnable(plan), _)) =
                    advise(game, &AnyMove::list(played.clone()), &Options::default(), true)
                else {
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
