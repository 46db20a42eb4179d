//! What the commands say when time or memory runs out.

use crate::support::Sandbox;

/// No solver decides this soon, and its formula alone takes over 100 MB.
const HUGE: &str = "solve @instances/klondike.txt --encoding steps --horizon 2000 --formula-only";

#[test]
fn work_that_would_pass_the_memory_limit_is_unknown() {
    let sandbox = Sandbox::new();
    for solver in ["", "--solver splr"] {
        let result = sandbox.run(&format!("{HUGE} {solver} --max-memory 60M --json")).exits(3).json();
        assert!(result["reason"].as_str().unwrap().contains("memory limit"), "{result}");
    }
    sandbox.run("solve @tests/data/faults/searched-twice.txt --max-memory 20").exits(3).says("memory limit");
    sandbox.run("solve @instances/scorpion.txt --max-memory 1G").exits(0);
    sandbox.run("solve @instances/scorpion.txt --max-memory lots").fails(2, "such as 500M");
}

#[test]
fn deal_fails_rather_than_pass_over_a_deal_for_memory() {
    Sandbox::new().run("deal klondike --seed 1 --unwinnable --max-memory 1").fails(3, "memory limit");
}

#[test]
fn a_formula_that_is_not_written_in_time_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{HUGE} --timeout 0 --dump-cnf dump.cnf")).exits(3).says("was not written: timeout");
    assert!(!sandbox.path("dump.cnf").exists());
}

#[test]
fn splr_answers_through_a_process_that_ends_with_its_deadline() {
    let sandbox = Sandbox::new();
    sandbox.run("solve @instances/klondike-vegas.txt --solver splr --proof proof.drat").exits(0).says("unwinnable");
    assert!(sandbox.read("proof.drat").ends_with("0\n"));
    let ran =
        sandbox.run("batch @tests/data/faults/splr-pile-up.jsonl --solver splr --no-presolve --jobs 1 --timeout 0.05");
    assert!(ran.exits(3).json_lines().iter().any(|result| result["reason"] == "timeout after 0.05 s"));
}
