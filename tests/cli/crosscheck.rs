//! `reduce` and `crosscheck`.

use serde_json::json;

use crate::support::Sandbox;

const FROM_FORMULAS: [&str; 4] = ["scorpion-4suit", "scorpion-1suit", "klondike-2suit", "klondike-3suit"];

#[test]
fn both_sides_agree_and_the_assignment_is_in_the_sources_variables() {
    let sandbox = Sandbox::new();
    for name in FROM_FORMULAS {
        let yes = sandbox.run(&format!("crosscheck {name} @instances/sources/satisfiable.cnf --json")).exits(0).json();
        assert_eq!(
            (&yes["agree"], &yes["instance"], &yes["assignment"]),
            (&json!(true), &json!("winnable"), &json!([1, -2, 3, 4]))
        );
        let no = sandbox.run(&format!("crosscheck {name} @instances/sources/unsatisfiable.cnf --json")).exits(0).json();
        assert_eq!(
            (&no["agree"], &no["source"], &no["instance"]),
            (&json!(true), &json!("unsatisfiable"), &json!("unwinnable"))
        );
    }
}

#[test]
fn a_reduced_instance_is_solved_like_any_other() {
    let sandbox = Sandbox::new();
    for name in FROM_FORMULAS {
        let instance = sandbox.pipe(&format!("reduce {name} -"), "p cnf 2 2\r\n1\r\n2 0 -1 0\r\n%\r\n0\r\n").output();
        assert_eq!(sandbox.pipe("solve - --json", instance).exits(0).json()["verdict"], "winnable");
    }
}

#[test]
fn random_sources_are_counted_by_verdict() {
    let tally = Sandbox::new().run("crosscheck scorpion-1suit --random 20 --vars 2..5 --json").exits(0).json();
    assert_eq!(
        tally,
        json!({"sources": 20, "satisfiable": 10, "unsatisfiable": 10, "undecided": 0, "mismatches": 0, "agree": true})
    );
}

#[test]
fn undecided_is_not_agreement() {
    let sandbox = Sandbox::new();
    for source in ["@instances/sources/unsatisfiable.cnf", "--random 2"] {
        assert_eq!(
            sandbox.run(&format!("crosscheck scorpion-4suit {source} --horizon 1 --json")).exits(3).json()["agree"],
            false
        );
    }
}

#[test]
fn a_bad_source_is_refused() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("p cnf 2 2\n1 0", "declares 2 clauses, but the file has 1"),
        ("p cnf 1 1\n2 0", "line 2"),
        ("p cnf 900000 1\n1 0", "too large"),
    ] {
        sandbox.pipe("reduce scorpion-4suit -", text).fails(2, expected);
    }
}

#[cfg(unix)]
#[test]
fn a_users_wrong_reduction_is_shrunk_and_saved_without_overwriting() {
    let sandbox = Sandbox::new();
    sandbox.script("right.sh", "exec \"$solsat\" reduce scorpion-1suit -");
    sandbox.run("crosscheck --command 'sh right.sh' --random 6 --vars 3").exits(0);

    sandbox.script("wrong.sh", "\"$solsat\" reduce scorpion-4suit - | tr -d '<>'");
    let check = "crosscheck --command 'sh wrong.sh' @instances/sources/unsatisfiable.cnf --json";
    assert_eq!(sandbox.run(check).exits(1).json()["counterexample"]["folder"], "counterexample");
    assert_eq!(sandbox.read("counterexample/source.cnf"), "p cnf 1 2\n1 1 1 0\n-1 -1 -1 0\n");
    sandbox.run("verify counterexample/instance.json counterexample/moves.txt").exits(0);

    sandbox.run(&format!("{check} --shrink subset")).exits(1);
    assert!(sandbox.read("counterexample-2/source.cnf").starts_with("p cnf 3 8\n"));
    sandbox.run(&format!("{check} --save counterexample")).fails(2, "exists already");
}

#[cfg(unix)]
#[test]
fn a_users_program_that_fails_hangs_or_babbles_gets_an_error() {
    let sandbox = Sandbox::new();
    for (script, expected) in [
        ("echo oops >&2; exit 7", "oops"),
        ("sleep 600", "timed out"),
        ("echo nonsense", "did not print an instance, but `nonsense`"),
        ("true", "it is empty"),
    ] {
        sandbox.script("mine.sh", script);
        sandbox
            .run("crosscheck --command 'sh mine.sh' @instances/sources/satisfiable.cnf --timeout 2")
            .fails(2, expected);
    }
    sandbox.run("crosscheck --command no-such-program --random 3").fails(2, "was not found");
}

#[cfg(unix)]
#[test]
fn a_witness_gets_the_source_and_its_solution_and_the_summary_says_what_it_showed() {
    let sandbox = Sandbox::new();
    sandbox.script("layout.sh", "exec \"$solsat\" reduce scorpion-1suit -");
    sandbox.script("win.sh", "tee given | sed '$d' | \"$solsat\" reduce scorpion-1suit - | \"$solsat\" solve -");
    // No solver decides anything within one move.
    let check = "crosscheck --command 'sh layout.sh' --witness 'sh win.sh' --horizon 1 --no-presolve";
    sandbox.write("long.cnf", "p cnf 4 4\n1 2 3 4 0\n-1 0\n-2 0\n-3 0\n");
    assert_eq!(sandbox.run(&format!("{check} long.cnf --json")).exits(0).json()["checked_by"], "witness");
    assert!(sandbox.read("given").starts_with("p cnf 5 5\n") && sandbox.read("given").ends_with("0\n-1 -2 -3 4 5 0\n"));
    sandbox
        .run("crosscheck --command 'sh layout.sh' --witness 'sh win.sh' --random 4 --vars 3")
        .exits(0)
        .says("satisfiable => winnable: checked on 2 sources, by replaying")
        .says("unsatisfiable => unwinnable: checked on 2 sources, by solving");

    sandbox.script("win.sh", "echo '1S -> 2S'");
    let wrong = "crosscheck --command 'sh layout.sh' --witness 'sh win.sh' long.cnf";
    sandbox.run(wrong).exits(1).says("the witness's moves do not win").says("instance: winnable");
    sandbox.script("win.sh", "echo nonsense");
    sandbox.run(wrong).fails(2, "the witness gave no list of moves");
}

#[test]
fn a_rule_file_that_states_no_columns_takes_any_number() {
    let sandbox = Sandbox::new();
    let board = "2C AC\n2D AD\n2H AH 2S AS\n";
    sandbox.write("free.txt", "Build: none\nRanks: 2\nCells: 1");
    sandbox.pipe("solve - --rules free.txt", board).exits(0).says("3 columns");
    sandbox.write("in-full.txt", solsat::RuleFile::parse(&sandbox.read("free.txt"), "free.txt").unwrap().to_string());
    sandbox.pipe("solve - --rules in-full.txt", board).exits(0).says("3 columns");
    sandbox.write("five.txt", "Ranks: 5\nCells: 1");
    let rows = "2C 5H AH 4C 5S 5C 2D 2S\nAS 4H 3C AC 2H\n3S 3H 4D AD\n3D 4S 5D\n";
    sandbox.pipe("solve - --rules five.txt", rows).fails(2, "could be columns, or a board typed row by row");
    sandbox.write("eight.txt", "Build: none\nRanks: 2\nCells: 1\nColumns: 8");
    sandbox.pipe("solve - --rules eight.txt", board).fails(2, "the board has 3 columns, but the game has 8");
}
