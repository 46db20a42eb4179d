//! Flags do what their help says, and users' text stays text.

use crate::support::{Sandbox, model_of};

#[test]
fn formula_only_leaves_everything_to_the_chosen_formula() {
    let sandbox = Sandbox::new();
    for (arguments, otherwise, formula) in [
        ("scorpion-deadlock.txt --no-presolve", "precedences", "order"),
        ("scorpion-deadlock.txt --encoding steps", "precedences", "steps"),
        ("uno-competitive.txt", "matching", "hall"),
        ("stacking.txt", "intervals", "arcs"),
        ("klondike.txt --encoding order", "order-worry-back", "order"),
    ] {
        let solve = |flag| sandbox.run(&format!("solve @instances/{arguments} --json {flag}")).exits(0).json();
        let (usual, by_formula) = (solve(""), solve("--formula-only"));
        assert_eq!([&usual["decided_by"], &by_formula["decided_by"]], [otherwise, formula], "{arguments}");
        assert_eq!(usual["verdict"], by_formula["verdict"]);
    }
}

#[test]
fn a_survey_for_cheapest_wins_keeps_their_costs() {
    let sandbox = Sandbox::new();
    let survey = "survey scorpion --ranks 4 --columns 5 --seeds 1..30 --optimal --json --out costs.jsonl";
    let tally = sandbox.run(survey).exits(0).json();
    let lines = sandbox.read("costs.jsonl");
    let cost = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_u64();
    let costs: Vec<u64> = lines.lines().filter_map(cost).collect();
    assert_eq!([&tally["winnable"], &tally["costs"]["optimal"]], [costs.len(); 2]);
    assert_eq!(tally["costs"]["most"], *costs.iter().max().unwrap());
    assert_eq!(sandbox.run("survey --merge costs.jsonl --json").exits(0).json(), tally);
}

#[test]
fn the_wcnf_of_2022_has_the_same_clauses_and_decodes() {
    let sandbox = Sandbox::new();
    let old = sandbox.run("encode @instances/stacking.txt --wcnf").output();
    let new = sandbox.run("encode @instances/stacking.txt --wcnf-format 2022").output();
    let clauses = |text: &str| text.lines().filter(|line| !line.starts_with(['c', 'p'])).collect::<Vec<_>>().join("\n");
    let top = old.lines().find(|line| line.starts_with('p')).unwrap().split(' ').next_back().unwrap();
    assert_eq!(clauses(&new.replace("\nh ", &format!("\n{top} "))), clauses(&old));
    assert!(!new.contains("\np "));

    sandbox.write("new.wcnf", &new);
    let hard: String = new.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("h ")?))).collect();
    let digits: String = model_of(&hard).unwrap().iter().map(|&literal| if literal > 0 { '1' } else { '0' }).collect();
    sandbox.pipe("decode new.wcnf -", format!("o 99\ns UNKNOWN\nv {digits}\n")).exits(0).says("winnable");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\u{1b}[2J\u{9b}b";
    sandbox.write(name, "Game: nonesuch");
    sandbox.write("batch", "{\"id\": \"\u{9b}2J\u{7f}\", \"instance\": {\"slots\": [1, 2]}}");
    for line in [
        "solve NAME",
        "solve NAME-missing",
        "solve @instances/scorpion.txt --certificate NAME",
        "solve @instances/scorpion.txt --solver NAME",
        "solve @instances/scorpion.txt --timeout NAME",
        "survey --merge NAME",
        "check NAME",
        "batch NAME",
        "batch batch",
        "NAME",
    ] {
        let ran = sandbox.run(&line.replace("NAME", name));
        let printed = ran.stdout + &ran.stderr;
        assert!(!printed.is_empty() && !printed.contains(|c: char| c.is_control() && c != '\n'), "{line}: {printed:?}");
    }
    assert_eq!(sandbox.run("batch batch").json()["id"], "\u{9b}2J\u{7f}");
}
