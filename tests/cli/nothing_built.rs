//! Golf, TriPeaks, Pyramid, Accordion and Gaps, as users write them.

use itertools::Itertools;
use serde_json::{Value, json};
use solsat::{Dealer, Flags, Instance, Options, RuleFile, Shuffle};

use crate::support::Sandbox;

const NAMES: [&str; 9] = [
    "golf",
    "black-hole",
    "all-in-a-row",
    "tripeaks",
    "pyramid",
    "strict-pyramid",
    "accordion",
    "late-binding-solitaire",
    "gaps-basic-variant",
];

fn dealt(name: &str) -> Instance {
    Dealer::new(name, Flags::new()).unwrap().deal(Shuffle::Seed(1)).unwrap()
}

/// A deal's text without the lines that start with any of `keys`.
fn without(name: &str, keys: &[&str]) -> String {
    dealt(name).to_text().lines().filter(|line| !keys.iter().any(|key| line.starts_with(key))).join("\n")
}

fn cards_of(instance: &Value, keys: &[&str]) -> Vec<String> {
    let listed = keys.iter().map(|&key| instance[key].to_string()).join(",");
    listed.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map_into().collect()
}

fn complaint(text: &str, game: Option<&str>) -> String {
    Instance::parse(text, game).unwrap_err().to_string()
}

#[test]
fn every_size_deals_and_reads_back_without_remark() {
    for (name, (flag, value)) in NAMES.into_iter().cartesian_product([
        ("ranks", 2),
        ("ranks", 5),
        ("ranks", 12),
        ("ranks", 40),
        ("suits", 1),
        ("suits", 6),
    ]) {
        let instance = Dealer::new(name, Flags::new().with(flag, value)).unwrap().deal(Shuffle::Seed(2)).unwrap();
        for text in [instance.to_text(), instance.to_json().to_string()] {
            let read = Instance::parse(&text, None).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!((&read, read.notes()), (&instance, &[][..]), "{text}");
        }
    }
}

#[test]
fn a_missing_or_doubled_card_is_named() {
    for name in ["golf", "black-hole", "tripeaks", "pyramid", "accordion", "gaps"] {
        for text in [dealt(name).to_text(), dealt(name).to_json().to_string()] {
            assert!(complaint(&text.replace("9C", "7D"), None).contains("doubled cards: 7D"), "{text}");
        }
    }
    for (name, card) in
        [("golf", " 6H"), ("tripeaks", " 6H"), ("pyramid", " 6H"), ("accordion", " 6H"), ("gaps", " 6H")]
    {
        assert!(complaint(&without(name, &["Cards"]).replace(card, ""), None).contains("missing 6H"), "{name}");
    }
    let no_kings = ["KC", "KD", "KH", "KS"]
        .iter()
        .fold(without("golf", &["Ranks", "Columns"]), |text, king| text.replace(king, ""));
    assert!(complaint(&no_kings, None).contains("state `ranks`"));
}

#[test]
fn a_card_on_the_wrong_line_is_named() {
    for (name, moved, expected) in [
        ("golf", ("QC\n9C", "\nQC 9C"), "column 1 has 4 cards, but is dealt 5"),
        ("tripeaks", ("9S\n  JC", "\n9S JC"), "row 2 has 5 places, but should have 6"),
        ("pyramid", ("5S\n      JD", "\n5S JD"), "row 3 has 2 places, but should have 3"),
        ("gaps", ("3C\n2D", "\n3C 2D"), "row 1 has 12 places, but should have 13"),
    ] {
        let said = complaint(&without(name, &["Columns"]).replace(moved.0, moved.1), None);
        assert!(said.contains(expected) && said.contains("line "), "{said}");
    }
}

#[test]
fn other_programs_boards_are_read() {
    let same = |text: &str, name: &str| assert_eq!(Instance::parse(text, Some(name)).unwrap(), dealt(name), "{text}");
    let keys = ["Game", "Ranks", "Wrap", "Dead", "Cells", "Columns"];
    for name in ["golf", "black-hole", "all-in-a-row"] {
        let board = without(name, &keys).replace("Hole", "Foundations").replace("none", "-").replace("Stock", "Talon");
        same(&format!("{}{board}", if name == "golf" { "Dead-kings: no\n" } else { "" }), name);
    }
    for (name, keys) in [("pyramid", &["rows", "stock"][..]), ("tripeaks", &["rows", "hole", "stock"])] {
        let cards = cards_of(&dealt(name).to_json(), keys)
            .iter()
            .map(|card| card[..1].to_owned() + &card[1..].to_lowercase())
            .collect_vec();
        for per_line in [1, 13, 28, 52] {
            same(&cards.chunks(per_line).map(|line| line.join(" ")).join("\n"), name);
        }
        assert!(complaint(&cards.join(" "), None).contains("tripeaks, pyramid, strict-pyramid, accordion"));
    }
    let golf = dealt("golf").to_json();
    let stock = cards_of(&golf, &["stock"]).into_iter().rev().collect_vec();
    same(&json!({"tableau piles": golf["columns"], "hole": golf["hole"], "stock": stock}).to_string(), "golf");
    same(&json!({"accordion": dealt("accordion").to_json()["row"]}).to_string(), "accordion");
    same(&json!({"sequences": dealt("gaps").to_json()["rows"]}).to_string().replace("null", "\"\""), "gaps");
    same(&dealt("gaps").to_text().replace("--", "AS"), "gaps");
}

#[test]
fn a_nameless_board_is_refused_with_the_games_of_its_shape() {
    let sandbox = Sandbox::new();
    let keys = ["Game", "Ranks", "Wrap", "Dead", "Cells", "Columns", "Redeals", "Clear", "Row-suits"];
    for name in ["golf", "tripeaks"] {
        sandbox.pipe("show -", without(name, &keys)).says("is not named").fails(2, name);
    }
    sandbox.pipe("show -", without("pyramid", &keys)).fails(2, "pyramid");
    sandbox.pipe("show -", without("black-hole", &keys)).fails(2, "black-hole, worm-hole");
    sandbox.pipe("show -", without("gaps", &keys)).fails(2, "gaps-basic-variant, gaps-one-deal");
    sandbox.pipe("show -", format!("Relaxed Golf\n{}", without("golf", &keys))).exits(0).says("golf: wrap");
    sandbox.pipe("show - --game golf", without("golf", &keys).replace("Hole", "Foundations")).fails(2, "--dead-kings");
    sandbox
        .pipe("show -", without("golf", &["Hole"]).replace("Stock:", "Stock: KS"))
        .fails(2, "the key `hole` is missing");
}

#[test]
fn each_rule_changes_a_verdict() {
    let sandbox = Sandbox::new();
    for (board, flag) in [
        ("Game: golf\nRanks: 3\nHole: AH\n2H 3H", "--wrap"),
        ("Game: golf\nRanks: 3\nHole: AH\n2H 3H", "--cells 1"),
        ("Game: dead-king-golf\nRanks: 3\nHole: 3H\nAH 2H", "--no-dead-kings"),
        ("Game: strict-pyramid\nRanks: 4\nStock: AH 2H 3H\n4H", "--no-clear-stock"),
        ("Game: accordion\nLeaps: 2\nAH 2S AS", "--leaps 1,3"),
    ] {
        let verdict =
            |flag| sandbox.pipe(&format!("solve - --json --certify {flag}"), board).exits(0).json()["verdict"].clone();
        assert_eq!([verdict(""), verdict(flag)], ["unwinnable", "winnable"], "{flag}");
    }
}

#[test]
fn every_position_of_a_win_is_an_instance() {
    for name in ["worm-hole", "tripeaks", "pyramid", "accordion"] {
        let instance = Dealer::new(name, Flags::new())
            .unwrap()
            .find(1, solsat::VerdictKind::Winnable, &Options::default(), |_| {})
            .unwrap()
            .unwrap()
            .1;
        let result = Sandbox::new().pipe("solve - --json --boards", instance.to_text()).json();
        for board in result["boards"].as_array().unwrap() {
            let read = Instance::parse(&board.to_string(), None).unwrap();
            assert_eq!(Instance::parse(&read.to_text(), None).unwrap().to_json(), *board);
        }
    }
    assert!(complaint("Game: pyramid\n6H\n-- 7S", None).contains("`under_way: yes`"));
    assert!(complaint("Game: pyramid\nUnder-way: yes\n--\n6H 7S", None).contains("6H still lies on it"));
}

#[test]
fn a_file_may_say_which_cards_cover_which() {
    let board = |covers| {
        Instance::parse(&format!("Game: tripeaks\nRanks: 4\nWrap: no\nHole: AH\n{covers}\n2H\n3H 4H"), None).unwrap()
    };
    let wins = |covers| board(covers).verify("2H, 3H, 4H").unwrap().is_ok();
    assert!(wins("Covers: -") && !wins("Covers: 3") && !wins(""));
    let rules = RuleFile::parse("Game: tripeaks\nLengths: 2 1\nCovers: 3 3", "mine").unwrap();
    let deal = Dealer::from_rules(rules, Flags::new()).unwrap().deal(Shuffle::Seed(1)).unwrap();
    assert_eq!(deal.to_json()["covers"], json!([[3], [3], []]));
}

#[test]
fn solvitaires_rules_give_the_same_games() {
    let nothing_built = |piles: Value, group: &str, keys: Value| json!({"tableau piles": piles, "foundations": {"present": false}, group: keys});
    for (rules, name) in [
        (
            nothing_built(json!({"count": 17, "build policy": "no-build"}), "hole", json!({"present": true})),
            "black-hole",
        ),
        (
            nothing_built(json!({"count": 0}), "accordion", json!({"size": 18, "moves": ["L1", "L3"]})),
            "accordion-knuth",
        ),
        (
            nothing_built(json!({"count": 0}), "sequences", json!({"count": 4, "fixed suit": true})),
            "gaps-basic-variant",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("rules.json", rules.to_string());
        let mut deal = sandbox.run("deal --rules rules.json --seed 1 --json").exits(0).json();
        deal["preset"] = json!(name);
        assert_eq!(deal, dealt(name).to_json());
    }
}
