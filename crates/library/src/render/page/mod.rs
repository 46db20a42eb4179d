//! One self-contained HTML page that replays a win, or draws the reason for a loss.

use std::io::{self, Write};

use base::input::Error;
use engine::Report;
use serde_json::Value;

use super::Scene;
use crate::Instance;

const FRAME: &str = include_str!("frame.html");
const STYLE: &str = concat!(include_str!("style.css"), include_str!("board.css"), include_str!("replay.css"));
/// Each comes after those that it imports.
const SCRIPTS: [&str; 19] = [
    include_str!("elements.js"),
    include_str!("wording.js"),
    include_str!("rules.js"),
    include_str!("game.js"),
    include_str!("arrangement.js"),
    include_str!("layout.js"),
    include_str!("faces.js"),
    include_str!("arrows.js"),
    include_str!("pane.js"),
    include_str!("view.js"),
    include_str!("stage.js"),
    include_str!("moves.js"),
    include_str!("legend.js"),
    include_str!("heading.js"),
    include_str!("address.js"),
    include_str!("keys.js"),
    include_str!("player.js"),
    include_str!("controls.js"),
    include_str!("main.js"),
];

/// Writes the page for `report`, which must be this instance's.
///
/// # Errors
/// If writing fails, or the game is not one of solsat's own.
pub fn write_page(instance: &Instance, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_scene(Scene::of_report(instance, report), out)
}

/// Like [`write_page`], for a `result` that was stored as [JSON](Report::to_json). A loss is then explained
/// only in words.
///
/// # Errors
/// Also if the result's moves are not legal in this instance.
pub fn write_stored_page(instance: &Instance, result: &Value, out: &mut dyn Write) -> io::Result<()> {
    write_scene(Scene::of_stored(instance, result), out)
}

fn write_scene(scene: Result<Scene, Error>, out: &mut dyn Write) -> io::Result<()> {
    let scene = scene.map_err(|why| io::Error::other(why.to_string()))?;
    // In JSON a `<` can only be in a string, where its escape cannot end the element.
    let data = serde_json::to_string(&scene)?.replace('<', "\\u003c");
    let (head, tail) = FRAME.split_once("</body>").expect("the frame has a body");
    write!(out, "{}", head.replace("</head>", &format!("<style>\n{STYLE}</style>\n</head>")))?;
    writeln!(out, r#"<script id="data" type="application/json">{data}</script>"#)?;
    write!(out, "<script type=\"module\">\n{}</script>\n</body>{tail}", SCRIPTS.map(without_imports).concat())
}

/// The modules are joined into one, so each sees the others' names already.
fn without_imports(module: &str) -> String {
    module.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect()
}
