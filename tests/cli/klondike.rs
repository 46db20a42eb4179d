//! Klondike's rule flags, other programs' formats, and its bad input.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Sandbox, model_of};

fn words(cards: &Value) -> Vec<&str> {
    cards.as_array().unwrap().iter().map(|card| card.as_str().unwrap()).collect()
}

#[test]
fn other_solvers_formats_are_known_by_their_content() {
    let sandbox = Sandbox::new();
    let deal = sandbox.run("deal klondike --seed 1 --json").exits(0).json();
    let (columns, stock) = (deal["columns"].as_array().unwrap().iter().map(words).collect_vec(), words(&deal["stock"]));

    let board = columns.iter().map(|column| format!(": {}\n", column.join(" "))).join("");
    let freecell_solver = format!("Founds: H-0 C-0 D-0 S-0\nTalon: {}\n{board}", stock.join(" "));
    let with_arrows = format!("Talon: ==> {} <==\n{board}", stock.join(" ").replace('T', "10").replace('A', "1"));

    let cased = |card: &&str| match card.replace('T', "10").strip_prefix('<') {
        Some(hidden) => hidden.replace('>', "").to_lowercase(),
        None => card.replace('T', "10"),
    };
    let piles = columns.iter().map(|column| column.iter().map(cased).collect_vec()).collect_vec();
    let solvitaire = json!({"tableau piles": piles, "stock": stock.iter().rev().map(cased).collect_vec(), "foundation": [[], [], [], []]});

    let code = |card: &&str| {
        let (rank, suit) = card.trim_matches(['<', '>']).split_at(1);
        format!("{:02}{}", "A23456789TJQK".find(rank).unwrap() + 1, "CDHS".find(suit).unwrap() + 1)
    };
    let digits = (0..7)
        .flat_map(|row| columns.iter().filter_map(move |column| column.get(row)))
        .chain(&stock)
        .map(code)
        .join("");

    let at_draw_one = sandbox.run("deal klondike --seed 1 --draw 1 --json").json();
    for (flags, text, expected) in [
        ("--game klondike", &freecell_solver, &at_draw_one),
        ("--game klondike --draw 3", &with_arrows, &deal),
        ("", &solvitaire.to_string(), &deal),
        ("", &digits, &at_draw_one),
        ("--draw 3", &format!("Deal: {digits}"), &deal),
    ] {
        assert_eq!(&sandbox.pipe(&format!("show --json - {flags}"), text).exits(0).json(), expected, "{text}");
    }
    sandbox.pipe("show -", freecell_solver).fails(2, "the shape of klondike");
    sandbox.pipe("show -", &digits[3..]).fails(2, "156 digits, and this has 153");
    sandbox.pipe("show -", format!("141{}", &digits[3..])).fails(2, "`141` is not a card");
}

#[test]
fn flags_override_the_rules_and_the_result_states_them() {
    let sandbox = Sandbox::new();
    let result = sandbox
        .run("solve @instances/klondike-worry-back.txt --no-worry-back --draw 3 --redeals 7 --json")
        .exits(0)
        .json();
    assert_eq!(result["verdict"], "unwinnable");
    assert!(result["rules"].as_str().unwrap().starts_with("draw 3, 7 redeals, no worry-back"));

    let win = sandbox.run("solve @instances/klondike.txt").output();
    sandbox.pipe("verify @instances/klondike.txt - --redeals 0", win).exits(1).says("no redeal is left");
    let dealt = sandbox.run("deal klondike --seed 1 --draw 1 --redeals 2 --no-worry-back --json").exits(0).json();
    assert_eq!((&dealt["draw"], &dealt["redeals"], &dealt["worry_back"]), (&json!(1), &json!(2), &json!(false)));
    sandbox.run("solve @instances/scorpion.txt --draw 1").fails(2, "--draw does not apply to scorpion");
}

#[test]
fn deal_makes_decks_of_any_colours() {
    let sandbox = Sandbox::new();
    let flat =
        sandbox.run("deal klondike --seed 1 --red-suits 3 --black-suits 1 --ranks 6 --columns 4 --stock 0").output();
    sandbox.pipe("solve -", flat).exits(0).says("6 ranks, 4 suits, 4 columns, 20 face down, 0 in the stock");
}

#[test]
fn each_formula_states_its_true_guarantee() {
    let sandbox = Sandbox::new();
    for (flags, guarantee) in [
        ("", "wins-only"),
        ("--no-worry-back", "exact"),
        ("--encoding order-worry-back", "losses-only"),
        ("--horizon 30", "wins-only"),
    ] {
        sandbox.run(&format!("encode @instances/klondike-under-way.txt -o formula.cnf {flags}")).exits(0);
        let cnf = sandbox.read("formula.cnf");
        assert!(cnf.contains(&format!("\nc guarantee: {guarantee}\n")), "{flags}");
        let moves = sandbox.pipe("decode formula.cnf -", model_of(&cnf).unwrap().iter().join(" ")).output();
        sandbox.pipe("verify @instances/klondike-under-way.txt -", moves).exits(0);
    }
    sandbox.run("encode @instances/klondike-worry-back.txt -o formula.cnf").exits(0).says("order-worry-back");
    sandbox.pipe("decode formula.cnf -", "s UNSATISFIABLE").exits(3);
}

#[test]
fn a_bad_layout_is_refused_with_its_cause_and_fix() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("<XX> AH", "every card must be known"),
        ("Stock: AH\n2H 2S", "is missing AS"),
        ("Foundations: H-2\nAH\n3H", "line 3: AH is listed here, but its foundation is up to 2H"),
        ("Foundations: H-1 H-2\n3H", "given twice"),
        ("Foundations: H-99999999999\n:", "the limit"),
        ("AH 2H", "if AH is face down, write it as <AH>"),
        ("Draw: 0\nAH", "a whole number from 1"),
        ("Redeals: many\nAH", "a number, or unlimited"),
        ("Worry-back: maybe\nAH", "true or false"),
    ] {
        sandbox.pipe("solve -", format!("Game: klondike\n{text}")).fails(2, expected);
    }
}
