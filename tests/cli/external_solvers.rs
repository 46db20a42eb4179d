//! External solvers, played by shell scripts.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use itertools::Itertools;

use crate::support::{Sandbox, model_of};

const SOLVE: &str = "solve @instances/scorpion-shift.txt --solver-cmd 'sh solver.sh'";
/// Starts a grandchild, records its id, and waits.
const HANG: &str = "sleep 600 & echo $! > pid.new; mv pid.new pid; wait";

fn wait_until(condition: impl Fn() -> bool) {
    let came_true = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(came_true);
}

fn is_gone(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[test]
fn a_solver_that_misbehaves_gives_an_error_and_no_verdict() {
    let sandbox = Sandbox::new();
    // The last two are decided before any formula.
    for instance in ["scorpion", "scorpion-deadlock", "klondike"] {
        for solver in ["no-such-solver", "./no/such/solver"] {
            let command = format!("solve @instances/{instance}.txt --solver {solver}");
            sandbox.run(&command).fails(2, &format!("`{solver}` was not found"));
        }
    }
    for (script, code, expected) in [
        ("kill -SEGV $$", 2, "crashed"),
        ("echo s UNSATISFIABLE; kill -KILL $$", 2, "crashed"),
        ("echo out of memory >&2; exit 1", 2, "out of memory"),
        ("echo lorem ipsum", 2, "no usable answer"),
        ("exit 20", 2, "without an answer"),
        ("echo s UNSATISFIABLE; exit 10", 2, "does not fit"),
        ("echo s SATISFIABLE; exit 10", 2, "gives no model"),
        ("echo s SATISFIABLE; echo v 1 0; exit 10", 1, "false model"),
        ("echo s SATISFIABLE; echo v 99999999 0; exit 10", 1, "false model"),
    ] {
        sandbox.script("solver.sh", script);
        sandbox.run(SOLVE).fails(code, expected);
    }
}

#[test]
fn a_solver_that_gives_up_is_unknown() {
    let sandbox = Sandbox::new();
    for script in [
        "echo c out of time",
        "echo s UNKNOWN",
        "echo s INDETERMINATE; exit 15",
        "echo timeout",
        "exit 124",
        "echo c solving; kill -ALRM $$",
        "echo s UNKNOWN; echo v 1 -2",
    ] {
        sandbox.script("solver.sh", script);
        sandbox.run(SOLVE).exits(3).says("gave up");
    }
}

#[test]
fn a_model_is_read_from_standard_output_or_from_a_result_file() {
    let sandbox = Sandbox::new();
    let solve = "solve - --encoding steps --horizon 1 --solver-cmd";
    let instance = "Game: scorpion\nAH\n2H\nAS\n2S";
    sandbox.script("record.sh", "cp \"$1\" given.cnf");
    sandbox.pipe(&format!("{solve} 'sh record.sh'"), instance).exits(3);
    let model = model_of(&sandbox.read("given.cnf")).unwrap().iter().join(" ");
    sandbox.script("print.sh", &format!("echo s SATISFIABLE; echo v {model} 0; exit 10"));
    sandbox.script("minisat.sh", &format!("echo SATISFIABLE; printf 'SAT\\n{model} 0\\n' > \"$2\"; exit 10"));
    sandbox.script("other.sh", "exec sh minisat.sh \"$2\" \"${1#--out=}\"");
    sandbox.script("clasp.sh", &format!("echo v -1 0; echo v {model} 0; echo s OPTIMUM FOUND; exit 30"));
    sandbox.script("interrupted.sh", &format!("echo v {model} 0; echo s UNKNOWN"));
    sandbox.script("glucose-syrup", ": > \"$3\"; [ \"$1\" = -model ] && exec sh print.sh");
    for command in [
        "sh print.sh",
        "sh minisat.sh",
        "sh other.sh --out={model} {cnf}",
        "sh clasp.sh",
        "sh interrupted.sh",
        "sh glucose-syrup",
    ] {
        sandbox.pipe(&format!("{solve} '{command}'"), instance).exits(0).says("AH -> 2H");
    }
}

#[test]
fn the_deadline_ends_the_solver_and_all_that_it_started() {
    let sandbox = Sandbox::new();
    sandbox.script("solver.sh", HANG);
    sandbox.run(&format!("{SOLVE} --timeout 2")).exits(3).says("timeout");
    wait_until(|| is_gone(&sandbox.read("pid")));
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    // Tests that run in the background would pass on an ignored Ctrl-C. A handler is not passed on.
    signal_hook::flag::register_conditional_default(2, std::sync::Arc::new(true.into())).unwrap();
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let sandbox = Sandbox::new();
        sandbox.script("solver.sh", HANG);
        let child = sandbox.command(SOLVE).stdout(Stdio::piped()).spawn().unwrap();
        wait_until(|| sandbox.path("pid").exists());
        assert!(Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), output.stdout.len()), (Some(number), 0));
        wait_until(|| is_gone(&sandbox.read("pid")));
        sandbox.assert_no_temporary_files();
    }
}

#[test]
fn a_result_file_is_held_to_the_size_limit() {
    let sandbox = Sandbox::new();
    sandbox.script("solver.sh", "dd if=/dev/null of=\"$1\" bs=1048576 seek=300; exit 10");
    sandbox.run(&SOLVE.replace("solver.sh", "solver.sh {model} {cnf}")).fails(2, "256 MiB");
}

#[test]
fn the_users_settings_for_cadical_reach_only_his_own() {
    let sandbox = Sandbox::new();
    sandbox.script("solver.sh", "echo \"$CADICAL_LUCKY\" > seen");
    let run = |line: &str| {
        let variables = [("CADICAL_LUCKY", "0"), ("CADICAL_API_TRACE", "trace"), ("CADICAL_REPORT", "1")];
        sandbox.command(line).envs(variables).output().unwrap().stdout
    };
    let solve = "solve @instances/klondike.txt --no-presolve";
    assert_eq!(run(solve), sandbox.run(solve).output().as_bytes());
    assert!(!sandbox.path("trace").exists());
    run(SOLVE);
    assert_eq!(sandbox.read("seen"), "0\n");
}

#[test]
fn a_solver_that_hangs_on_one_formula_of_a_building_game_gets_the_next() {
    let sandbox = Sandbox::new();
    sandbox.script("solver.sh", &format!("[ -e pid ] || {{ {HANG}; }}; echo s UNSATISFIABLE; exit 20"));
    let lost = sandbox.run("deal free-cell-0-cell --seed 1").output();
    sandbox.pipe("solve - --formula-only --solver-cmd 'sh solver.sh'", lost).exits(0).says("unwinnable\n");
    wait_until(|| is_gone(&sandbox.read("pid")));
}
