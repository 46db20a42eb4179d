//! `deal --seeds`, other programs' numbers for Klondike, and its layouts.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::Sandbox;

const SMALL: &str = "scorpion --ranks 5";

fn values(lines: &[Value], key: &str) -> Vec<Value> {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[test]
fn each_seed_gets_a_line_with_its_own_deal() {
    let sandbox = Sandbox::new();
    let seeds = [u64::MAX - 1, u64::MAX];
    for game in ["klondike --draw 1", "freecell --cells 2", "golf", "peg", "uno", "stacking"] {
        let line = |seed: u64| {
            let instance = sandbox.run(&format!("deal {game} --seed {seed} --json")).exits(0).json();
            json!({"id": seed.to_string(), "seed": seed.to_string(), "instance": instance})
        };
        let lines = sandbox.run(&format!("deal {game} --seeds {}..{}", seeds[0], seeds[1])).exits(0).json_lines();
        assert_eq!(lines, seeds.map(line), "{game}");
    }
}

#[test]
fn the_filters_keep_what_batch_finds_in_order_however_many_jobs() {
    let sandbox = Sandbox::new();
    let all = sandbox.run(&format!("deal {SMALL} --seeds 1..60")).output();
    let results = sandbox.pipe("batch -", all).exits(0).json_lines();
    for (verdict, jobs) in ["winnable", "unwinnable"].into_iter().cartesian_product([1, 3]) {
        let wanted = results.iter().filter(|result| result["verdict"] == verdict).cloned().collect_vec();
        assert!(wanted.len() > 3);
        let deal = |more| sandbox.run(&format!("deal {SMALL} --seeds 1..60 --{verdict} --jobs {jobs} {more}")).exits(0);
        assert_eq!(values(&deal("").json_lines(), "id"), values(&wanted, "id"));
        assert_eq!(values(&deal("--count 3").json_lines(), "id"), values(&wanted[..3], "id"));
        deal("--count 61").says(&format!("these seeds gave only {}", wanted.len()));
    }
}

#[test]
fn count_ends_an_endless_range() {
    let ran = Sandbox::new().run(&format!("deal {SMALL} --seeds 0..{} --count 2 --jobs 3", u64::MAX)).exits(0);
    assert_eq!(values(&ran.json_lines(), "seed"), ["0", "1"]);
}

#[test]
fn undecided_deals_are_named() {
    let ran = Sandbox::new().run("deal spider --seeds 4..5 --winnable --timeout 0");
    ran.says("seed 4 is undecided").fails(3, "seed 5 is undecided, so it is left out: timeout");
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    for (line, cause) in [
        ("--seed 1 klondike --seeds 1..2", "give --seed or --seeds, not both"),
        ("klondike --greenfelt 1 --klondike-solver 1", "not both"),
        ("--winnable klondike --greenfelt 1", "--winnable"),
        ("--winnable klondike --seeds 1..2 --unwinnable", "--unwinnable"),
        ("klondike --count 2", "go with --seeds"),
        ("klondike --seeds 1..2 --count 0", "--count"),
        ("klondike --seeds 2..1", "expected A..B"),
        ("klondike --greenfelt 4294967296", "4294967295"),
        ("klondike --greenfelt 1 --ranks 12", "the usual 52 cards"),
        ("klondike --klondike-solver 1 --heights 4", "the usual 7 columns"),
        ("klondike --klondike-solver 1 --stock 0", "the usual 7 columns"),
        ("freecell --greenfelt 1", "only the game `klondike`"),
        ("peg --klondike-solver 1", "only the game `klondike`"),
        ("klondike --heights 8", "the columns take 56 cards"),
        ("klondike --heights 1,2 --columns 3", "`heights` lists 2"),
        ("klondike --heights tall", "expected even, rising"),
        ("klondike --face-down 1", "a top card is face up"),
    ] {
        Sandbox::new().run(&format!("deal {line}")).fails(2, cause);
    }
}

/// The file has what lonelybot's `print` gives, in Solvitaire's JSON.
#[test]
fn other_programs_numbers_give_their_deals() {
    let sandbox = Sandbox::new();
    let recorded = include_str!("../data/klondike-numbers.jsonl").lines().collect_vec();
    assert!(recorded.len() >= 8);
    for line in recorded {
        let case: Value = serde_json::from_str(line).unwrap();
        let expected = sandbox.pipe("show - --game klondike --draw 1 --json", case["deal"].to_string()).exits(0).json();
        let dealt = sandbox.run(&format!("deal klondike {} --json", case["flags"].as_str().unwrap()));
        assert_eq!(dealt.exits(0).json(), expected, "{}", case["flags"]);
    }
}

#[test]
fn klondike_has_the_layouts_of_a_rule_file() {
    let sandbox = Sandbox::new();
    for (layout, is_open) in [
        ("--heights falling", false),
        ("--heights 2 --columns 14", false),
        ("--heights 3,0,1,5 --stock rest", false),
        ("--heights even --stock 3", false),
        ("--heights 3,3,3 --face-down 2,1", true),
        ("--heights 4 --face-down none", true),
    ] {
        let deal = |game: &str| sandbox.run(&format!("deal {game} --seed 5 {layout} --json")).exits(0);
        let (ours, by_rules) = (deal("klondike"), deal("klondike-deal-3").json());
        let dealt = ours.json();
        assert_eq!((&dealt["columns"], &dealt["stock"]), (&by_rules["columns"], &by_rules["stock"]), "{layout}");
        assert_eq!(dealt["open_columns"] == true, is_open, "{layout}");
        assert_eq!(sandbox.pipe("show - --json", &ours.stdout).exits(0).json(), dealt);
    }
}

#[test]
fn spelling_out_the_usual_layout_changes_no_deal() {
    let deal = |flags: &str| Sandbox::new().run(&format!("deal klondike {flags}")).output();
    for number in ["--seed 1", "--pysol 24", "--greenfelt 7"] {
        assert_eq!(deal(&format!("{number} --heights rising --face-down under-top --stock rest")), deal(number));
        assert_eq!(deal(&format!("{number} --heights 1,2,3,4,5,6,7 --stock 24")), deal(number));
    }
}
