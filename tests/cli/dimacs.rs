//! `encode`, `decode` and `--dump-cnf`.

use itertools::Itertools;

use crate::support::{Sandbox, model_of};

fn encode(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("encode -o formula.cnf @instances/{arguments}")).exits(0);
    sandbox.read("formula.cnf")
}

#[test]
fn the_file_is_tidy_and_the_same_every_time() {
    let sandbox = Sandbox::new();
    let cnf = encode(&sandbox, "scorpion.txt --names");
    assert_eq!(cnf, sandbox.run("encode @instances/scorpion.txt --names").output());
    assert!(cnf.contains("\nc horizon: 59\n") && cnf.contains("\nc guarantee: exact\n"));
    let mut lines = cnf.lines().skip_while(|line| line.starts_with("c "));
    let counts = lines.next().unwrap();
    let clauses = lines
        .map(|line| {
            line.strip_suffix(" 0").unwrap().split(' ').map(|word| word.parse::<i32>().unwrap().abs()).collect_vec()
        })
        .collect_vec();
    assert!(clauses.iter().all(|clause| clause.iter().all_unique()));
    assert_eq!(counts, format!("p cnf {} {}", cnf.matches("c varname ").count(), clauses.len()));
}

#[test]
fn a_model_in_any_dialect_decodes_to_a_win() {
    let sandbox = Sandbox::new();
    let model = model_of(&encode(&sandbox, "scorpion-shift.txt")).unwrap();
    let (all, positive) = (model.iter().join(" "), model.iter().filter(|&&literal| literal > 0).join("\n"));
    for output in [format!("c hi\ns SATISFIABLE\nv {all}\nv 0\n"), format!("SAT\r\n{all} 0\r\n"), all, positive] {
        let moves = sandbox.pipe("decode formula.cnf -", output).output();
        sandbox.pipe("verify @instances/scorpion-shift.txt -", moves).exits(0);
    }
}

#[test]
fn unsatisfiable_means_what_the_guarantee_says() {
    let sandbox = Sandbox::new();
    for (arguments, code, verdict) in
        [("scorpion-deadlock.txt", 0, "unwinnable"), ("scorpion-shift.txt --horizon 2", 3, "unknown")]
    {
        assert_eq!(model_of(&encode(&sandbox, arguments)), None);
        assert_eq!(
            sandbox.pipe("decode formula.cnf - --json", "s UNSATISFIABLE").exits(code).json()["verdict"],
            verdict
        );
        sandbox.pipe("decode formula.cnf -", "s UNKNOWN").exits(3);
    }
}

#[test]
fn an_answer_for_another_formula_gives_no_verdict() {
    let sandbox = Sandbox::new();
    encode(&sandbox, "scorpion-shift.txt");
    for (output, code, expected) in [
        ("s SATISFIABLE\nv 1 2 -3 0", 1, "another formula"),
        ("1 99999999 0", 1, "it sets variable 99999999"),
        ("1 -1 0", 1, "both true and false"),
        ("s UNSATISFIABLE", 1, "the formula has a model"),
        ("", 2, "empty"),
        ("hello", 2, "expected a status line or a literal"),
    ] {
        sandbox.pipe("decode formula.cnf -", output).fails(code, expected);
    }
}

#[test]
fn a_truncated_or_edited_formula_gives_no_verdict() {
    let sandbox = Sandbox::new();
    let cnf = encode(&sandbox, "scorpion-shift.txt --horizon 9");
    let without_last_line = cnf.trim_end().rsplit_once('\n').unwrap().0;
    for (edited, expected) in [
        (without_last_line.to_owned(), "truncated"),
        (cnf[..cnf.len() - 3].to_owned(), "truncated"),
        (format!("{without_last_line}\n1 0\n"), "was it edited?"),
        (cnf.replace("guarantee: wins-only", "guarantee: exact"), "its guarantee is wins-only"),
        (cnf.replace("horizon: 9", "horizon: 12").replace("wins-only", "exact"), "differs"),
        (cnf.replace("horizon: 9", "horizon: 999999999"), "far too short"),
        (cnf.replace("encoding-version: 1", "encoding-version: 99"), "a later one"),
        (cnf.replace("solsat-format: 1", "solsat-format: 99"), "a later solsat"),
        ("p cnf 1 1\n1 0\n".to_owned(), "no solsat header"),
    ] {
        sandbox.write("edited.cnf", edited);
        sandbox.pipe("decode edited.cnf -", "s UNSATISFIABLE").says("edited.cnf").fails(2, expected);
    }
}

#[test]
fn the_dumped_formula_of_a_loss_is_unsatisfiable_and_decodes() {
    let sandbox = Sandbox::new();
    for instance in ["scorpion-lost.txt", "scorpion-deadlock.txt"] {
        sandbox.run(&format!("solve @instances/{instance} --dump-cnf dump.cnf")).exits(0);
        assert_eq!(model_of(&sandbox.read("dump.cnf")), None);
        assert_eq!(sandbox.pipe("decode dump.cnf - --json", "UNSAT").exits(0).json()["verdict"], "unwinnable");
    }
}

#[test]
fn a_model_of_a_losses_only_formula_is_not_taken_for_a_win() {
    let sandbox = Sandbox::new();
    let cnf = encode(&sandbox, "scorpion-lost.txt --encoding order");
    assert!(cnf.contains("\nc guarantee: losses-only\n"));
    sandbox.pipe("decode formula.cnf -", model_of(&cnf).unwrap().iter().join(" ")).exits(3).says("not a win");
}

/// What `decode` makes of the embedded solver's answer to a formula.
fn round_trip(sandbox: &Sandbox, cnf: &str) -> crate::support::Ran {
    sandbox.write("f.cnf", cnf);
    let answer = crate::support::model_of(cnf).map_or("s UNSATISFIABLE".into(), |model| {
        format!("s SATISFIABLE\nv {} 0", model.iter().map(i32::to_string).collect::<Vec<_>>().join(" "))
    });
    sandbox.pipe("decode f.cnf - --json", answer)
}

#[test]
fn each_game_has_a_formula_for_a_win_and_one_for_a_loss() {
    let sandbox = Sandbox::new();
    for deal in [
        "freecell --ranks 5 --columns 4 --cells 1",
        "yukon --ranks 4 --columns 3",
        "east-haven --ranks 4 --columns 3",
        "scorpion --ranks 4 --columns 4",
        "scorpion --ranks 4 --columns 4 --finished leave",
        "klondike --ranks 4 --columns 4",
        "golf --ranks 5",
        "black-hole --ranks 6",
        "pyramid --ranks 7",
        "accordion --cards 10",
        "gaps-basic-variant --ranks 4",
        "uno --cards 6",
    ] {
        for (verdict, aim) in [("winnable", "win"), ("unwinnable", "loss")] {
            let instance = sandbox.run(&format!("deal {deal} --seed 1 --{verdict}")).output();
            let cnf = sandbox.pipe(&format!("encode - --for {aim}"), instance).output();
            assert_eq!(round_trip(&sandbox, &cnf).json()["verdict"], verdict, "{deal}");
        }
    }
    let gaps = sandbox.run("deal gaps --seed 1").output();
    sandbox.pipe("encode - --for loss", gaps).fails(2, "no formula whose refutation proves a loss");
    sandbox.run("encode @instances/freecell.txt --for loss --encoding rounds").fails(2, "leave out --encoding");
}

#[test]
fn a_formula_that_decides_nothing_is_followed_by_the_command_to_try() {
    let sandbox = Sandbox::new();
    let cnf = sandbox.run("encode @instances/freecell.txt --encoding rounds --horizon 1").output();
    round_trip(&sandbox, &cnf).exits(3).says("--for loss").says("--encoding rounds --horizon 2");
}

#[test]
fn a_formula_with_added_clauses_still_shows_a_win_and_never_a_loss() {
    let sandbox = Sandbox::new();
    let cnf = sandbox.run("encode @instances/scorpion-shift.txt").output();
    let size = cnf.lines().find(|line| line.starts_with("p cnf")).unwrap();
    let [variables, clauses] = [2, 3].map(|word| size.split(' ').nth(word).unwrap().parse::<usize>().unwrap());
    let with = |added: String| cnf.replace(size, &format!("p cnf {} {}", variables + 1, clauses + 2)) + &added;
    let new = variables + 1;
    assert_eq!(round_trip(&sandbox, &with(format!("{new} 0\n{new} 1 0\n"))).json()["verdict"], "winnable");
    round_trip(&sandbox, &with(format!("{new} 0\n-{new} 0\n"))).exits(3).says("clauses have been added");
}

#[test]
fn no_formula_that_is_written_declares_an_unused_variable() {
    for (name, text) in crate::support::bundled_instances() {
        let cnf = Sandbox::new().pipe("encode -", text).output();
        let mut lines = cnf.lines().skip_while(|line| line.starts_with('c'));
        let declared: usize = lines.next().unwrap().split(' ').nth(2).unwrap().parse().unwrap();
        let used: std::collections::HashSet<_> = lines
            .flat_map(|line| line.split(' '))
            .map(|word| word.trim_start_matches('-'))
            .filter(|&word| word != "0")
            .collect();
        assert_eq!(used.len(), declared, "{name}");
    }
}

#[test]
fn a_long_game_of_peg_gets_the_formula_that_solvers_finish() {
    let sandbox = Sandbox::new();
    let cnf = sandbox.pipe("encode - --for win", sandbox.run("deal peg").output()).output();
    assert!(cnf.contains("c encoding: sweeps\n"));
    assert_eq!(round_trip(&sandbox, &cnf).json()["verdict"], "winnable");
}
