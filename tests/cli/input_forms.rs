//! Files as people type and save them read the same as clean ones.

use itertools::Itertools;

use crate::support::{Sandbox, bundled_instances, project_file};

/// Ways to save any text.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let lines = |each: &dyn Fn(&str) -> String| text.lines().map(each).join("\n");
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        text.replace(' ', "\u{A0}"),
        format!("\u{FEFF}{text}"),
        format!("```text\n{text}\n```\n"),
        format!("// saved on a phone\n{text}"),
        lines(&|line| format!("{line} \t")),
        lines(&|line| format!("\x1B[32m{line}\x1B[0m")),
    ];
    let wide = [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([wide]).collect()
}

/// Ways to type a text that is not JSON.
fn typings(text: &str) -> Vec<Vec<u8>> {
    let titled = format!("Something from last Tuesday\n{text}");
    [text.to_uppercase(), text.to_lowercase(), titled].map(String::into_bytes).into()
}

fn separated(text: &str) -> Vec<Vec<u8>> {
    [",", ", ", ";", "\t", "  "].map(|separator| text.replace(' ', separator).into_bytes()).into()
}

#[track_caller]
fn assert_same(line: &str, clean: &str, forms: impl IntoIterator<Item = Vec<u8>>) {
    let sandbox = Sandbox::new();
    let expected = sandbox.pipe(line, clean).output();
    for form in forms {
        let ran = sandbox.pipe(line, &form);
        assert_eq!(ran.stdout, expected, "{}\n{}", ran.stderr, String::from_utf8_lossy(&form));
    }
}

#[test]
fn every_bundled_instance_reads_in_every_form() {
    for (_, text) in bundled_instances() {
        let text = text.lines().filter(|line| !line.starts_with('#')).join("\n");
        let spaces_matter = text.contains("Game: peg");
        assert_same("show - --json", &text, [savings(&text), typings(&text)].concat());
        assert_same("show - --json", &text, separated(&text).into_iter().filter(|_| !spaces_matter));
        let json = format!("{:#}", Sandbox::new().pipe("show - --json", &text).json());
        let typed = [
            json.replace('"', "'"),
            json.replace("\n}", ",\n}"),
            json.replace("\"game\"", "“Game”"),
            format!("My deal:\n{json}"),
        ];
        assert_same("show - --json", &json, savings(&json).into_iter().chain(typed.map(String::into_bytes)));
    }
}

#[test]
fn cards_and_boards_read_as_people_draw_them() {
    let forms = [
        "Game: scorpion\nTalon: a♥️\n<2♥︎><３h> 4❤",
        "ＧＡＭＥ：Scorpion\n“Stock:”,“AH”,,\n<2H>,<3H>,4H",
        "Game: Scorpion Solitaire\nStock: A ♥\nColumns:\nc1: <2 H> <3:3> 4 ♥",
        "Game: scorpion\nStock: AH\n1: <2H> <3H> 4H",
    ];
    assert_same("show - --json", "Game: scorpion\nStock: AH\n<2H> <3H> 4H", forms.map(Vec::from));
    let forms = [",o,o,\no,.,.,.", "\to\to\no\t.\t.\t.", "\" oo\",,\no…,,", "\t oo\n\to...", "  o o\no . . ."];
    assert_same("show - --json --game peg", " oo\no...", forms.map(Vec::from));
}

#[test]
fn move_lists_read_in_every_form_but_a_typo_is_no_title() {
    let (line, moves) = ("hint @instances/klondike-under-way.txt - --json", "draw\nTH -> f\nJH -> f\n");
    let typed = [
        "Moves:\n1. draw\n2) 10♥ → F\n3: j♥ to foundation",
        "draw, TH –> f; JH f",
        "- draw\n- TH->f\tJH->f",
        "['draw', 'TH -> f', 'JH -> f',]",
    ];
    assert_same(line, moves, [savings(moves), typings(moves), separated(moves), typed.map(Vec::from).into()].concat());
    for typo in ["drwa", "TH - f", "TX -> f", "TH into foundation"] {
        Sandbox::new().pipe(line, format!("{typo}\n{moves}")).fails(2, "line 1");
    }
}

#[test]
fn sources_models_and_batches_read_in_every_form() {
    for (reduction, file) in [("scorpion-1suit", "satisfiable.cnf"), ("uno-hampath", "no-path.col")] {
        let text = std::fs::read_to_string(project_file(&format!("instances/sources/{file}"))).unwrap();
        assert_same(
            &format!("reduce {reduction} -"),
            &text,
            [savings(&text), typings(&text), separated(&text)].concat(),
        );
    }
    let sandbox = Sandbox::new();
    let cnf = sandbox.run("encode @instances/uno-solo.txt").output();
    let model = format!("s SATISFIABLE\nv {} 0\n", crate::support::model_of(&cnf).unwrap().iter().join(" "));
    sandbox.write("solo.cnf", cnf);
    let line = format!("decode '{}' -", sandbox.path("solo.cnf").display());
    assert_same(&line, &model, [savings(&model), typings(&model), separated(&model)].concat());

    let records = [r#"{"id": "a", "slots": [1, 4]}"#, r#"{"id": "b", "slots": [7, 4]}"#];
    let listed = [format!("[\n{}\n]", records.join(",\n")), records.join("\n").replace('{', "{\n")];
    for form in savings(&records.join("\n")).into_iter().chain(listed.map(String::into_bytes)) {
        let results = sandbox.pipe("batch -", form).exits(0).json_lines();
        assert_eq!(results.iter().map(|result| format!("{}{}", result["id"], result["cost"])).join(""), r#""a"3"b"3"#);
    }
}

#[test]
fn compressed_files_are_read_to_their_last_member_unless_they_are_cut_short() {
    let sandbox = Sandbox::new();
    for extension in ["gz", "xz", "bz2", "zst"] {
        let packed = std::fs::read(project_file(&format!("tests/data/packed/batch.jsonl.{extension}"))).unwrap();
        let results = sandbox.pipe("batch -", packed.repeat(2)).exits(0).json_lines();
        assert_eq!(results.iter().map(|result| &result["cost"]).collect_vec(), [3, 3], "{extension}");
        for length in [8, packed.len() / 2, packed.len() - 1] {
            sandbox.pipe("show -", &packed[..length]).fails(2, "is cut short or damaged");
        }
    }
}
