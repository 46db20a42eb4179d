//! Instances that are easy for one method and out of reach of the others, and one solve on several threads.

use crate::support::Sandbox;

#[test]
fn each_is_decided_by_the_method_that_suits_it() {
    let sandbox = Sandbox::new();
    for (file, method) in [
        ("hexagon.txt", "beam"),
        ("few-columns.json", "playout"),
        ("peg-wire.txt", "search"),
        ("free-cell-152-cards.txt", "milestones"),
    ] {
        let result = sandbox.run(&format!("solve @tests/data/faults/{file} --json")).exits(0).json();
        assert_eq!([&result["verdict"], &result["decided_by"]], ["winnable", method]);
    }
    sandbox.run("crosscheck uno-hampath @tests/data/faults/easy-path.col").exits(0).says("source: satisfiable");
}

#[test]
fn a_loss_with_millions_of_positions_has_few_with_blanks() {
    let sandbox = Sandbox::new();
    let deal = sandbox.run("deal freecell --microsoft 4762440594").exits(0).stdout;
    let result = sandbox.pipe("solve - --json --no-polish", &deal).exits(0).json();
    assert_eq!(result["verdict"], "unwinnable");
    assert!(result["evidence"].to_string().contains("blanks"), "{result}");
}

#[test]
fn the_diamonds_last_problem_is_refuted_by_counting_jumps() {
    let sandbox = Sandbox::new();
    let deal = sandbox.run("deal peg --board diamond --vacate d2 --finish f8").exits(0).stdout;
    sandbox.pipe("solve - --certificate proof", &deal).exits(0).says("however often each jump is made");
    sandbox.run("check proof").exits(0).says("unwinnable");
}

#[test]
fn more_threads_give_the_same_verdict_and_a_certificate() {
    let sandbox = Sandbox::new();
    let verdicts =
        ["chameleon --seed 3", "chameleon --seed 4", "klondike --seed 13", "scotch-patience --seed 1"].map(|game| {
            let deal = sandbox.run(&format!("deal {game}")).exits(0).stdout;
            let [alone, together] = ["", "--jobs 3 --certify"]
                .map(|flags| sandbox.pipe(&format!("solve - --json {flags}"), &deal).exits(0).json());
            assert_eq!((&together["verdict"], &together["certified"]), (&alone["verdict"], &true.into()));
            alone["verdict"] == "winnable"
        });
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn threads_that_all_fail_say_why() {
    let sandbox = Sandbox::new();
    let deal = sandbox.run("deal peg --board wiegleb --vacate e1").exits(0).stdout;
    sandbox.pipe("solve - --jobs 3 --timeout 0.2", &deal).exits(3).says("timeout after 0.2 s");
    sandbox.run("solve @instances/freecell.txt --jobs 3 --horizon 3").exits(3).says("wins-only");
}
