//! The reductions on every kind of source, and the cross-checker on reductions broken on purpose.

use base::input::Error;
use base::{Budget, Random};
use building::scorpion::Scorpion;
use engine::cards::{Card, Column};
use engine::{Advice, Flags, Options, Problem};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::Strategy;
use testkit::check_with_both_verdicts;

use super::formula::Assignment;
use super::one_suit::Chain;
use super::scorpion_four_suits::{FourSuits, Gadgets};
use super::*;
use crate::Instance;

fn source(text: &str) -> SourceFormula {
    SourceFormula::parse(&text.replace('/', "\n")).unwrap().0
}

fn formula_reductions() -> impl Iterator<Item = &'static dyn Reduction<SourceFormula>> {
    let all = AnyReduction::names().flat_map(AnyReduction::find);
    all.filter_map(|any| if let AnyReduction::FromFormula(reduction) = any { Some(reduction) } else { None })
}

fn is_satisfiable_by_truth_table(source: &SourceFormula) -> bool {
    (0..1u32 << source.variables)
        .any(|bits| source.check(&(0..source.variables).map(|at| bits >> at & 1 == 1).collect()).is_ok())
}

/// Clauses of any width, with repeats, tautologies and unused variables.
fn untidy_sources() -> impl Strategy<Value = SourceFormula> {
    let literal = (1..=4i32, any::<bool>()).prop_map(|(variable, sign)| if sign { variable } else { -variable });
    let clause =
        prop_oneof![3 => prop::collection::vec(literal.clone(), 1..3), 2 => prop::collection::vec(literal, 3..8)];
    (prop::collection::vec(clause, 0..14), 4..7usize)
        .prop_map(|(clauses, variables)| SourceFormula { variables, clauses })
}

#[test]
fn every_reduction_and_both_its_maps_agree_with_the_truth_table() {
    for reduction in formula_reductions() {
        check_with_both_verdicts(150, untidy_sources(), |source| {
            let satisfiable = is_satisfiable_by_truth_table(&source);
            let comparison = crosscheck(reduction, source, &Options::default()).unwrap();
            assert_eq!(comparison.agreement, Agreement::Agree);
            assert_eq!(comparison.report.verdict.name(), if satisfiable { "winnable" } else { "unwinnable" });
            assert_eq!(
                comparison.read_back.map(|assignment| assignment.len()),
                satisfiable.then_some(comparison.source.variables)
            );
            satisfiable
        });
    }
}

#[test]
fn degenerate_sources_get_the_right_answer() {
    let cases = [
        ("p cnf 6 5/-4 0/1 0/2 0/-3 -2 4 0/-2 0", "unwinnable"),
        ("p cnf 0 0", "winnable"),
        ("p cnf 3 0", "winnable"),
        ("p cnf 0 1/0", "unwinnable"),
        ("p cnf 2 2/1 2 0/0", "unwinnable"),
        ("p cnf 9 1/4 -4 0", "winnable"),
    ];
    for (reduction, (text, verdict)) in formula_reductions().collect_vec().into_iter().cartesian_product(cases) {
        let comparison = crosscheck(reduction, source(text), &Options::default()).unwrap();
        assert_eq!((comparison.agreement, comparison.report.verdict.name()), (Agreement::Agree, verdict), "{text}");
    }
}

#[test]
fn random_sources_have_the_verdict_asked_for() {
    let random = &mut Random::new(3);
    for (variables, wanted) in (1..=8).cartesian_product([true, false]) {
        let source = SourceFormula::random(variables, wanted, random, &Options::default()).unwrap();
        assert_eq!(is_satisfiable_by_truth_table(&source), wanted);
    }
}

#[test]
fn the_one_suit_layout_is_the_documented_one() {
    let expected: [&[u32]; 10] =
        [&[14, 2], &[15], &[1, 3], &[5], &[17, 4, 6], &[18], &[20, 8], &[11], &[7, 9], &[10, 12, 19, 16, 13]];
    assert_eq!(Chain::new(&source("p cnf 3 1/1 -2 3 0")).columns(), expected);
}

#[test]
fn an_undecided_instance_is_no_agreement() {
    let options = Options { horizon: Some(2), ..Options::default() };
    let comparison = crosscheck(&FourSuits, source("p cnf 1 2/1 0/-1 0"), &options).unwrap();
    assert!(matches!(comparison.agreement, Agreement::Undecided(_)));
    assert_eq!(comparison.to_json()["agree"], false);
}

/// A true layout with one fault put in. It has no maps, so only the verdicts can give it away.
struct Broken {
    layout: fn(&SourceFormula) -> Scorpion,
    fault: fn(&mut Vec<Column>, &SourceFormula),
}

impl Reduction<SourceFormula> for Broken {
    fn build(&self, source: &SourceFormula, _: &Budget) -> Result<Built<Assignment>, Error> {
        let mut layout = (self.layout)(source);
        (self.fault)(&mut layout.columns, source);
        Ok(Built { instance: Instance::parse(&engine::Notation::to_text(&layout), None)?, maps: None })
    }
}

/// Moves the first card that `is_chosen` picks to a column of its own.
fn set_free(columns: &mut Vec<Column>, is_chosen: impl Fn(Card) -> bool) {
    let column = columns.iter_mut().find(|column| column.cards.iter().copied().any(&is_chosen)).unwrap();
    let height = column.cards.iter().copied().position(is_chosen).unwrap();
    let cards = vec![column.cards.remove(height)];
    column.face_down =
        (column.face_down - usize::from(height < column.face_down)).min(column.cards.len().saturating_sub(1));
    columns.push(Column { cards, face_down: 0 });
}

fn assert_caught_and_shrunk(name: &str, reduction: &dyn Reduction<SourceFormula>) {
    let (options, random) = (
        Options { encoding: name.contains("vault").then(|| "chains".into()), ..Options::default() },
        &mut Random::new(1),
    );
    let mut comparisons = (0..60).map(|index| {
        let source = SourceFormula::random(4, index % 2 == 0, random, &options).unwrap();
        crosscheck(reduction, source, &options).unwrap()
    });
    let found = comparisons.find(Comparison::is_mismatch).unwrap_or_else(|| panic!("{name} went unnoticed"));
    let smallest = Counterexample::new(reduction, found, Shrinking::Full, &options).smallest;
    assert!(
        smallest.is_mismatch() && smallest.source.parts() <= 4,
        "{name} shrank only to\n{}",
        smallest.source.to_text()
    );
    for part in (0..smallest.source.parts()).filter(|_| smallest.source.parts() > 1) {
        assert!(
            !crosscheck(reduction, smallest.source.without_parts(part..part + 1), &options).unwrap().is_mismatch(),
            "{name}"
        );
    }
}

type Fault = (&'static str, fn(&mut Vec<Column>, &SourceFormula));

#[test]
fn each_broken_four_suit_gadget_is_caught_and_shrunk() {
    let faults: [Fault; 5] = [
        ("a variable that can be both true and false", |columns, _| {
            set_free(columns, |card| card == Card::new(4, Card::HEARTS))
        }),
        ("literal cards that are not locked", |columns, source| {
            columns[..2 * source.variables].iter_mut().for_each(|column| column.face_down = 0)
        }),
        ("a clause that opens by itself", |columns, _| set_free(columns, |card| card == Card::new(2, Card::SPADES))),
        ("a critical column that is not locked", |columns, _| columns.iter_mut().rev().nth(4).unwrap().face_down = 0),
        ("a suit column with its king locked on its queen", |columns, _| {
            let hearts = columns.iter_mut().rev().nth(3).unwrap();
            hearts.cards.swap(0, 1);
            hearts.face_down = 2;
        }),
    ];
    for (name, fault) in faults {
        assert_caught_and_shrunk(name, &Broken { layout: |source| Gadgets::new(source).layout().unwrap(), fault });
    }
}

#[test]
fn each_broken_one_suit_gadget_is_caught_and_shrunk() {
    fn first_clause(source: &SourceFormula, offset: u32) -> impl Fn(Card) -> bool {
        move |card| card.rank == 3 * source.variables as u32 + 1 + offset
    }
    let faults: [Fault; 5] = [
        ("a variable with no latch", |columns, _| set_free(columns, |card| card.rank == 3)),
        ("a port with no cover", |columns, source| set_free(columns, first_clause(source, 4))),
        ("a gate outside the critical column", |columns, source| set_free(columns, first_clause(source, 2))),
        ("a release port that is always open", |columns, source| set_free(columns, first_clause(source, 0))),
        ("a critical column upside down", |columns, _| columns.last_mut().unwrap().cards.reverse()),
    ];
    for (name, fault) in faults {
        assert_caught_and_shrunk(name, &Broken { layout: |source| Chain::new(source).layout().unwrap(), fault });
    }
}

/// The two-suit Klondike layout without its first latch, so that the vault's lid can leave at once.
struct OpenVault;

impl Reduction<SourceFormula> for OpenVault {
    fn build(&self, source: &SourceFormula, _: &Budget) -> Result<Built<Assignment>, Error> {
        let mut layout = klondike_two_suits::Vaulted(Chain::new(source)).layout()?;
        set_free(&mut layout.columns, |card| card.rank == 5 && card.suit == Card::HEARTS);
        Ok(Built { instance: Instance::built_in(Problem::new(layout)), maps: None })
    }
}

#[test]
fn a_broken_klondike_layout_is_caught_and_shrunk() {
    assert_caught_and_shrunk("a vault whose lid is not held by the latches", &OpenVault);
}

struct BrokenSeats(fn(&mut Vec<Column>, &SourceFormula));

impl Reduction<SourceFormula> for BrokenSeats {
    fn build(&self, source: &SourceFormula, _: &Budget) -> Result<Built<Assignment>, Error> {
        let mut layout = klondike_three_suits::Seats::new(source).layout()?;
        self.0(&mut layout.columns, source);
        Ok(Built { instance: Instance::built_in(Problem::new(layout)), maps: None })
    }
}

#[test]
fn each_broken_three_suit_gadget_is_caught_and_shrunk() {
    let faults: [Fault; 2] = [
        ("a literal that needs no seat", |columns, _| set_free(columns, |card| card == Card::new(2, Card::CLUBS))),
        ("a clause that is open from the start", |columns, source| {
            set_free(columns, |card| card == Card::new(2 * source.variables as u32 + 8, Card::CLUBS))
        }),
    ];
    faults.into_iter().for_each(|(name, fault)| assert_caught_and_shrunk(name, &BrokenSeats(fault)));
}

#[test]
fn the_three_suit_layout_survives_the_papers_own_lift_and_its_losses_certify() {
    let reduction = &UnderRules(&klondike_three_suits::ThreeSuits, Flags::new().with("lift", "whole-sequence"));
    let options = Options { certify: true, ..Options::default() };
    let certified = |found: Option<&Comparison<SourceFormula>>| assert!(found.unwrap().report.certified);
    let (tally, _) = Sample::new(6).check(reduction, &options, certified).unwrap();
    assert_eq!((tally.satisfiable, tally.unsatisfiable), (3, 3));
}

#[test]
fn a_strategy_is_replayed_in_place_of_solving_and_a_wrong_one_is_caught() {
    let strategy = |is_right: bool| {
        move |source: &SourceFormula, literals: &[i64]| {
            let assignment = literals.iter().map(|&literal| (literal > 0) == is_right).collect();
            Ok(Gadgets::new(source).win(&assignment).join("\n"))
        }
    };
    let layout = |source: &SourceFormula| Ok(FourSuits.build(&source.in_threes(), &Budget::default())?.instance);
    // No solver wins within two moves, and the long clause needs a further variable.
    let (options, long) = (Options { horizon: Some(2), ..Options::default() }, "p cnf 4 4/1 2 3 4 0/-1 0/-2 0/-3 0");
    let found = crosscheck(&WithStrategy(&layout, &strategy(true)), source(long), &options).unwrap();
    assert_eq!((found.agreement, found.checked_by), (Agreement::Agree, Some(Check::Witness)));
    assert_caught_and_shrunk("a strategy that plays the false literals", &WithStrategy(&layout, &strategy(false)));
}

/// The true four-suit reduction with one of its maps spoilt.
#[derive(Clone, Copy)]
enum SpoiltMap {
    Forward,
    Backward,
}

impl Maps<Assignment> for (SpoiltMap, Gadgets) {
    fn win(&self, assignment: &Assignment) -> Vec<String> {
        self.1.win(&assignment.iter().map(|&value| value && matches!(self.0, SpoiltMap::Backward)).collect())
    }

    fn witness(&self, moves: &[String]) -> Assignment {
        self.1.witness(moves).into_iter().map(|value| value && matches!(self.0, SpoiltMap::Forward)).collect()
    }
}

impl Reduction<SourceFormula> for SpoiltMap {
    fn build(&self, source: &SourceFormula, _: &Budget) -> Result<Built<Assignment>, Error> {
        Ok(Built {
            maps: Some(Box::new((*self, Gadgets::new(source)))),
            ..FourSuits.build(source, &Budget::default())?
        })
    }
}

#[test]
fn a_wrong_map_is_caught_though_the_verdicts_agree() {
    assert_caught_and_shrunk("the map to a game", &SpoiltMap::Forward);
    assert_caught_and_shrunk("the map to an assignment", &SpoiltMap::Backward);
}

#[test]
fn uno_hampath_agrees_with_trying_every_order_on_any_small_graph() {
    check_with_both_verdicts(300, (1..=6u32, prop::collection::vec((0..6u32, 0..6u32), 0..12)), |(order, edges)| {
        let graph = Graph::new(0..order, edges.into_iter().map(|(a, b)| (a % order, b % order)));
        let has_path = (0..order).permutations(order as usize).any(|path| graph.check(&path).is_ok());
        let comparison = crosscheck(&uno_hampath::UnoHampath, graph, &Options::default()).unwrap();
        assert_eq!((comparison.agreement, comparison.read_back.is_some()), (Agreement::Agree, has_path));
        has_path
    });
}

#[test]
fn graphs_read_in_both_forms_and_faults_are_named() {
    let read = |text: &str| {
        Graph::parse(&text.replace('/', "\n")).map(|(graph, _)| graph.to_text()).map_err(|error| error.to_string())
    };
    for text in [
        "c a path/p edge 4 2/e 1 2/e 3 2",
        "p edge 4 2/e 1 2/e 2 1/e 2 3/e 3 2",
        "# from 0/0 1/1,2/2 2/3",
        "10 -- 20/20\t30/40",
    ] {
        assert_eq!(read(text).unwrap(), "p edge 4 2\ne 1 2\ne 2 3\n", "{text}");
    }
    for (text, expected) in [
        ("p edge 2 1/e 1 3", "line 2: vertex 3 is out of range"),
        ("p edge 2 1/e 0 1", "vertex 0 is out of range"),
        ("p edge 3 2/e 1 2", "declares 2 edges, but the file has 1"),
        ("p edge 4000000000 0", "the limit"),
        ("1 2 3", "expected an edge"),
        ("a b", "a vertex's number"),
        ("", "no graph"),
    ] {
        assert!(read(text).unwrap_err().contains(expected), "{text}: {:?}", read(text));
    }
}

/// Once the critical column is open, a player may make a literal true that was false.
#[test]
fn every_win_gives_an_assignment_however_it_is_played() {
    let source = source("p cnf 1 1/-1 -1 -1 0");
    for reduction in formula_reductions() {
        let Built { instance, maps } = reduction.build(&source, &Budget::default()).unwrap();
        let (random, maps) = (&mut Random::new(1), maps.unwrap());
        for _ in 0..40 {
            let (mut position, mut played, mut win) = (instance.start(), Vec::new(), Vec::new());
            for _ in 0..20 {
                let legal = position.legal_moves();
                let Some(chosen) = legal.get(random.below(legal.len().max(1))) else { break };
                let tried = [&played[..], std::slice::from_ref(chosen)].concat();
                if let Advice::Winnable(rest) = instance.hint(&tried.join("\n"), &Options::default()).unwrap().advice {
                    (position, win, played) = (position.play(chosen).unwrap(), [&tried[..], &rest].concat(), tried);
                }
            }
            assert_eq!(source.check(&maps.witness(&win)), Ok(()), "{win:?}");
        }
    }
}
