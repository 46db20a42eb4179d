//! With default flags the answer is to the user's question: the right game, the right rules, and a proof that proves it.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

fn answer(command: &str, file: &str) -> Ran {
    Sandbox::new().run(&format!("{command} @tests/data/answers/{file}"))
}

fn verdict_of(deal: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve - --json", sandbox.run(&format!("deal {deal}")).output()).exits(0).json()["verdict"].clone()
}

#[test]
fn a_screen_is_read_by_its_rows() {
    assert_eq!(answer("solve --game freecell --json", "rows-under-way.txt").json()["verdict"], "unwinnable");
    let columns = &answer("show --json", "rows-with-cells.txt").exits(0).json()["columns"];
    assert_eq!(columns[0], json!(["JD", "KD", "2S", "4C", "3S", "6D", "6S"]));
    assert_eq!(columns[5], json!(["7H", "QC", "2C", "3D"]));
}

#[test]
fn a_board_with_two_readings_is_refused_without_advice_that_would_misread_it() {
    for (command, file, cause) in [
        ("solve", "cells-as-last-line.txt", "the game is not named"),
        ("solve --game freecell", "cells-as-last-line.txt", "In-cells"),
        ("solve --game freecell", "numbers-above.txt", "line 1"),
        ("solve --game freecell", "deck-on-one-line.txt", "the game has 8"),
        ("solve --game freecell", "blank-column.txt", "an empty one as `:`"),
        ("solve", "rule-in-comment.txt", "states a rule that is not in force"),
    ] {
        let ran = answer(command, file);
        assert!(!ran.stderr.contains("`Columns: "), "{ran:?}");
        ran.fails(2, cause);
    }
    let spider = answer("show --json", "spider-rows.txt");
    assert!(spider.code == 2 && !spider.stderr.contains("`Columns: ") || spider.json()["columns"][9].is_array());
}

#[test]
fn a_rule_without_effect_is_refused_unless_play_has_used_its_pile_up() {
    answer("survey --seeds 1..3 --rules", "rule-without-effect.txt").fails(2, "`redeals` has no effect");
    let sandbox = Sandbox::new();
    for line in [
        "deal freecell --redeals 2",
        "deal freecell --draw 3",
        "survey freecell --redeals 1..2 --seeds 1..2",
        "family freecell --redeals 1..2 --seeds 1..2 --out set",
    ] {
        sandbox.run(line).fails(2, "has no effect");
    }
    sandbox.pipe("solve - --redeals 2", "Game: klondike\n<2H> AH\n:").exits(0);
    for preset in sandbox.run("rules --json").json().as_array().unwrap() {
        let rules = sandbox.run(&format!("rules {}", preset["name"].as_str().unwrap()));
        if rules.code == 0 {
            sandbox.pipe("deal --rules - --seed 1", rules.stdout).exits(0);
        }
    }
}

#[test]
fn another_programs_deal_is_played_by_its_rules() {
    for (deal, verdict) in [
        ("klondike --klondike-solver 5", "winnable"),
        ("klondike --pysol 7", "winnable"),
        ("klondike --pysol 7 --draw 3", "unwinnable"),
        ("scorpion --pysol 1333", "winnable"),
        ("scorpion --pysol 1333 --finished stay", "unwinnable"),
        ("pyramid --pysol 173", "unwinnable"),
        ("pyramid --pysol 173 --no-clear-stock", "winnable"),
    ] {
        assert_eq!(verdict_of(deal), verdict, "{deal}");
    }
    assert_eq!(answer("deal --seed 1 --json --rules", "no-build.json").json()["spaces"], "none");
    Sandbox::new().run("deal simple-simon --microsoft 24").exits(0).says("\n4C QH 3C 8C AD JH 8S KS\n");
}

#[test]
fn a_tsplib_graph_is_asked_for_a_cycle() {
    let sandbox = Sandbox::new();
    assert_eq!(answer("crosscheck uno-hampath --json", "no-cycle.hcp").json()["instance"], "unwinnable");
    let pairs = (1..=4).array_combinations::<2>().collect_vec();
    for edges in pairs.iter().powerset() {
        let is_edge = |(a, b): (&i32, &i32)| edges.contains(&&[*a.min(b), *a.max(b)]);
        let has_cycle = (1..=4).permutations(4).any(|tour| tour.iter().circular_tuple_windows().all(is_edge));
        let listed = edges.iter().map(|[a, b]| format!("{a} {b}\n")).join("");
        let text = format!("TYPE: HCP\nDIMENSION: 4\nEDGE_DATA_FORMAT: EDGE_LIST\nEDGE_DATA_SECTION\n{listed}-1\nEOF");
        let result = sandbox.pipe("crosscheck uno-hampath - --json", &text).exits(0).json();
        assert_eq!(result["instance"] == "winnable", has_cycle, "{text}");
    }
}

#[test]
fn a_published_win_is_valid() {
    let line = "verify @tests/data/answers/auto-home.txt --game freecell";
    answer(line, "auto-home.moves").exits(0).says("# read as catalogue notation");
    assert_eq!(answer(&format!("{line} --json"), "auto-home.moves").json()["notation"], "catalogue");
}

#[test]
fn a_win_reads_back_in_either_notation_and_so_does_each_hint_on_the_way() {
    let sandbox = Sandbox::new();
    let deals =
        ["freecell", "bakers-game", "freecell --cells 3", "streets-and-alleys"].into_iter().cartesian_product(1..=3);
    for ((game, seed), notation) in deals.cartesian_product(["standard", "catalogue"]) {
        sandbox.write("deal", sandbox.run(&format!("deal {game} --seed {seed}")).output());
        let solved = sandbox.run(&format!("solve deal --json --notation {notation}")).exits(0).json();
        let Some(words) = solved["standard_moves"].as_array() else { continue };
        let words = words.iter().map(|word| word.as_str().unwrap()).collect_vec();
        sandbox.pipe("verify deal -", words.join("\n")).exits(0);
        let played = words[..words.len() / 2].join("\n");
        let hint = sandbox.pipe(&format!("hint deal - --json --notation {notation}"), &played).exits(0).json();
        let rest = hint["standard_moves"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).join("\n");
        sandbox.pipe("verify deal -", format!("{played}\n{rest}")).exits(0);
    }
}

#[test]
fn freecell_solvers_output_is_read_as_it_prints_it() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: freecell\nColumns: 3\nCells: 2\nAH 3S 2H\nAS 3H 2S\n:");
    let sentences = [
        "Move 2 cards from stack 0 to stack 2",
        "Move a card from stack 0 to the foundations",
        "Move a card from stack 1 to freecell 0",
        "Move a card from stack 2 to the foundations",
        "Move a card from stack 1 to the foundations",
        "Move a card from stack 1 to the foundations",
        "Move a card from freecell 0 to the foundations",
        "Move a card from stack 2 to the foundations",
    ];
    let sentences = sentences.join("\n\n====================\n\n");
    for moves in ["13 1h 2a 3h 2h 2h ah 3h", "13v2 1h 2a 3h 2h 2h ah 3h", &sentences] {
        let log =
            format!("-=-=-=-=-=-=-=-=-=-=-=-\n\n{moves}\n\nThis game is solveable.\nThis scan generated 9 states.");
        sandbox.pipe("verify deal -", log).exits(0);
    }
}

#[test]
fn the_formula_of_a_loss_is_never_one_whose_refutation_proves_nothing() {
    let sandbox = Sandbox::new();
    let mut outcomes = Vec::new();
    for deal in [
        "yukon --seed 37",
        "freecell --ranks 4 --columns 3 --cells 0 --seed 1 --unwinnable",
        "gaps-basic-variant --ranks 4 --seed 1 --unwinnable",
        "gaps --ranks 4 --seed 1 --unwinnable",
        "golf --ranks 5 --seed 1 --unwinnable",
    ] {
        sandbox.write("deal", sandbox.run(&format!("deal {deal}")).output());
        let ran = sandbox.run("solve deal --proof p.drat --dump-cnf f.cnf").says("unwinnable");
        let files = ["p.drat", "f.cnf"].map(|name| sandbox.path(name));
        outcomes.push(ran.code);
        if ran.code == 0 {
            let cnf = sandbox.read("f.cnf");
            assert!(!cnf.contains("wins-only") && crate::support::model_of(&cnf).is_none(), "{deal}");
            files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
        } else {
            ran.exits(2).says("no formula or proof to write");
            assert!(!files.iter().any(|file| file.exists()), "{deal}");
        }
    }
    assert!(outcomes.contains(&0) && outcomes.contains(&2), "{outcomes:?}");
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = Sandbox::new();
    let (rules, board) = ("Ranks: 3\nSuits: 1\nColumns: 1\nCells: 2", "AH 2H 3H");
    sandbox.write("mine.txt", rules);
    sandbox.write("board", board);
    for line in [
        "solve board --rules mine.txt --html mine.txt",
        "solve board --rules mine.txt --dump-cnf ./mine.txt",
        "solve board --game freecell --solver-cmd 'sh mine.txt' --html mine.txt",
        "encode board --rules mine.txt -o mine.txt",
        "survey --rules mine.txt --seeds 1..2 --cells 1..2 --plot mine.txt",
        "survey --rules mine.txt --seeds 1..2 --out mine.txt",
    ] {
        sandbox.run(line).fails(2, "are both");
    }
    if cfg!(target_os = "linux") {
        let redirected = std::fs::File::open(sandbox.path("board")).unwrap();
        let ended = sandbox.command("encode - --rules mine.txt -o board").stdin(redirected).output().unwrap();
        assert_eq!(ended.status.code(), Some(2));
    }
    assert_eq!([sandbox.read("mine.txt"), sandbox.read("board")], [rules, board]);
}

#[test]
fn a_zstd_file_may_start_with_a_skippable_frame() {
    assert!(answer("batch", "skippable-frame.jsonl.zst").exits(0).json_lines()[0]["verdict"].is_string());
}

#[test]
fn no_help_says_a_sentence_twice() {
    for command in ["solve", "encode", "hint", "batch", "reduce", "survey", "deal patience"] {
        for entry in Sandbox::new().run(&format!("{command} --help")).output().split("\n      --") {
            let words = entry.split_whitespace().join(" ");
            let sentences = words.split(". ").collect_vec();
            assert!(sentences.iter().array_combinations().all(|[first, later]| !first.ends_with(later)), "{entry}");
        }
    }
}
