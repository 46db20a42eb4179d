//! `show --svg` and `show --tikz`, and the labels of piles.

use serde_json::json;

use crate::support::{Sandbox, bundled_instances};

/// What the figure says, in the order in which it is drawn.
fn words(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
}

#[test]
fn every_instance_is_drawn_at_its_start_and_after_its_win() {
    let sandbox = Sandbox::new();
    for (name, text) in bundled_instances() {
        sandbox.write("instance", &text);
        let (svg, tikz) = (sandbox.run("show instance --svg").output(), sandbox.run("show instance --tikz").output());
        assert_eq!(words(&svg).len(), tikz.matches("\\node").count(), "{name}");
        assert!(!words(&svg).is_empty() && !svg.contains("NaN") && tikz.ends_with("\\end{tikzpicture}\n"), "{name}");
        if text.contains("# Verdict: winnable") {
            let win = sandbox.run("solve instance --no-polish").output();
            assert_ne!(sandbox.pipe("show instance - --svg", win).output(), svg, "{name}");
        }
    }
}

#[test]
fn a_card_is_shaded_until_it_turns_up() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: scorpion\n<3H> AH\n2H");
    let shaded = |moves: &str| sandbox.pipe("show deal - --svg", moves).output().matches("#cccccc").count();
    assert_eq!((shaded("# none yet"), shaded("AH -> 2H")), (1, 0));
    sandbox.pipe("show deal - --svg", "2H -> 3H").fails(1, "move 1 (2H -> 3H) is illegal");
}

#[test]
fn ranks_are_numbers_only_in_a_large_deck() {
    let sandbox = Sandbox::new();
    for (ranks, queen) in [(13, "Q♠"), (14, "12♠")] {
        let deal = sandbox.run(&format!("deal scorpion --ranks {ranks} --seed 1")).output();
        assert!(words(&sandbox.pipe("show - --svg", deal).output()).contains(&queen));
    }
}

#[test]
fn a_reductions_columns_are_labelled() {
    let sandbox = Sandbox::new();
    let labels = |name: &str| {
        let layout = sandbox.pipe(&format!("reduce {name} -"), "p cnf 2 2\n1 -2 1 0\n-1 -1 2 0").output();
        sandbox.pipe("solve - --html page", &layout).exits(0);
        assert!(sandbox.read("page").contains(r#""label":"¬x2""#));
        let svg = sandbox.pipe("show - --svg", layout).output();
        words(&svg).into_iter().filter(|word| word.contains(['x', 'C'])).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(labels("scorpion-4suit"), "x1, ¬x1, x2, ¬x2, C1.1, C1.2, C1.3, C1, C2.1, C2.2, C2.3, C2");
    let chain = "x1 in C1, x1 in C1, x1, ¬x1 in C2, ¬x1 in C2, ¬x1, x2 in C2, x2, ¬x2 in C1, ¬x2";
    assert_eq!([labels("scorpion-1suit"), labels("klondike-2suit")], [chain; 2]);
}

#[test]
fn a_users_labels_stay_text_and_change_nothing_else() {
    let sandbox = Sandbox::new();
    let hostile = "</script><b>&\\input{x}%$#_^~\u{1b}";
    let labelled =
        json!({"game": "scorpion", "columns": [["2H"], ["AH"], []], "labels": [hostile, null, "last"]}).to_string();
    let svg = sandbox.pipe("show - --svg", &labelled).output();
    assert!(svg.contains("&lt;/script&gt;&lt;b&gt;&amp;") && !svg.contains('\u{1b}') && words(&svg).contains(&"last"));
    assert!(sandbox.pipe("show - --tikz", &labelled).output().contains(r"\&$\backslash$input\{x\}\%\$\#\_\^{}\~{}"));
    sandbox.pipe("solve - --html page", &labelled).exits(0);
    assert!(!sandbox.read("page").contains("<b>"));

    let text = "Game: scorpion\nLabels: first | | not x1\n2H\nAH\n:";
    assert_eq!(words(&sandbox.pipe("show - --svg", text).output()), ["c1", "2♡", "first", "c2", "A♡", "c3", "not x1"]);
    assert_eq!(sandbox.pipe("show - --json", text).output(), sandbox.pipe("show - --json", &labelled).output());
    sandbox.pipe("show -", "Game: scorpion\nLabels: a | b | c\n2H AH").fails(2, "3 labels");
}

#[test]
fn filler_is_left_out_and_gadgets_can_be_chosen_and_framed() {
    let sandbox = Sandbox::new();
    sandbox.write("layout", sandbox.pipe("reduce klondike-3suit -", "p cnf 3 2\n1 -2 3 0\n-1 2 2 0\n").output());
    let figure = |flags: &str| sandbox.run(&format!("show layout --svg {flags}")).exits(0).stdout;
    let has = |flags: &str, word: &str| words(&figure(flags)).contains(&word);
    assert!(has("", "42") && has("", "more") && has("", "1♣") && !has("", "10♣"));
    assert!(has("--elide 0", "10♣") && !has("--elide 0", "more") && has("--highlight 10C", "10♣"));
    assert!(has("--only x2,C1", "seat of x2") && has("--only x2,C1", "literal 3 of C1") && !has("--only x2,C1", "x1"));
    assert!(has("--only c1..c2", "¬x1") && !has("--only c1..c2", "c3"));
    let shapes = |flags: &str| figure(flags).matches("<rect").count();
    assert_eq!(shapes("--highlight 13H"), shapes("") + 1);
    sandbox.run("show layout --svg --only C3").fails(2, "`C3` is no pile");
    sandbox.run("show layout --only c1").fails(2, "--svg");
}
