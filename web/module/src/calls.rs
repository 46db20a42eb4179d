//! Each call of the package, as calls of the library.

use std::io::{self, Write};

use serde_json::{Value, json};
use solsat::dimacs::{self, Dimacs, Encoded};
use solsat::games::{ALL, Flag, Registration};
use solsat::reductions::labelled;
use solsat::render::Scene;
use solsat::{Advice, Dialect, Error, Instance, Note, Options, Progress, Report, RuleFile, Shuffle, VerdictKind};

use crate::failure::Failure;
use crate::keywords::Keywords;
use crate::request::{Call, Request};
use crate::{Host, limit_memory};

type Outcome = Result<Value, Failure>;

pub(crate) fn answer(request: &Request, host: &Host) -> Outcome {
    let keywords = Keywords::new(&request.keywords);
    match request.call {
        Call::Presets => Ok(ALL.iter().map(game_json).collect()),
        Call::RuleFile => Ok(RuleFile::of_preset(request.game.as_deref().unwrap_or_default())?.to_string().into()),
        Call::Deal => deal(request, keywords),
        Call::Read => Ok(instance_json(&request.instance(keywords.into_flags()?, host)?)),
        Call::UnderKeywords => Ok(instance_json(&Question::new(request, keywords, host)?.instance)),
        Call::Play => play(&request.instance(keywords.into_flags()?, host)?, &request.moves),
        Call::Scene => scene(request, keywords, host),
        Call::Solve => solve(request, keywords, host),
        Call::Hint => hint(request, keywords, host),
        Call::Verify => verify(request, keywords, host),
        Call::Encode => encode(request, keywords, host),
        Call::Dimacs => write_dimacs(request, keywords, host),
        Call::Decode => decode(request, keywords, host),
    }
}

fn game_json(game: &Registration) -> Value {
    let keys = |flags: &[Flag]| flags.iter().map(|flag| flag.name.replace('-', "_")).collect::<Value>();
    let presets: Value =
        game.presets.iter().map(|preset| json!({"name": preset.name, "about": preset.about()})).collect();
    json!({
        "name": game.name,
        "about": game.about,
        "presets": presets,
        "rule_flags": keys(game.rule_flags),
        "deal_flags": keys(game.deal_flags),
    })
}

fn notes_json(notes: &[Note]) -> Value {
    notes.iter().map(ToString::to_string).collect()
}

/// The canonical form stays a text, since JavaScript would round a large number in it.
fn instance_json(instance: &Instance) -> Value {
    json!({
        "game": instance.game(),
        "summary": instance.summary(),
        "notes": notes_json(instance.notes()),
        "labels": instance.labels(),
        "json": instance.to_json().to_string(),
        "text": instance.to_text(),
    })
}

fn report_json(instance: &Instance, report: &Report, with_scene: bool) -> Outcome {
    let scene = with_scene.then(|| Scene::of_report(&labelled(instance), report)).transpose()?;
    let cost = report.verdict.win().map(|win| win.cost());
    Ok(json!({"instance": instance_json(instance), "data": report.to_json(), "cost": cost, "scene": scene}))
}

fn deal(request: &Request, mut keywords: Keywords) -> Outcome {
    let (options, shuffle) = (keywords.limits()?, keywords.shuffle()?);
    let wanted = match (keywords.truth("winnable", false)?, keywords.truth("unwinnable", false)?) {
        (true, true) => return Err(Failure::input("give winnable or unwinnable, not both")),
        (true, false) => VerdictKind::Winnable,
        (false, true) => VerdictKind::Unwinnable,
        (false, false) => return Ok(instance_json(&request.dealer(keywords.into_flags()?)?.deal(shuffle)?)),
    };
    let (Shuffle::Seed(seed) | Shuffle::Unstated(seed)) = shuffle else {
        return Err(Failure::input(
            "another program's number names one deal, so it cannot go with winnable or unwinnable",
        ));
    };
    let dealer = request.dealer(keywords.into_flags()?)?;
    limit_memory(&options);
    let found = dealer.find(seed, wanted, &options, |_| {})?;
    let (_, instance) = found.ok_or_else(|| Failure::limit("no deal was shown to have that verdict"))?;
    Ok(instance_json(&instance))
}

fn play(instance: &Instance, moves: &str) -> Outcome {
    let (position, list) = (instance.play(moves)??, instance.read_move_list(moves, None)?);
    let mut answer = position.to_play_json();
    (answer["moves"], answer["text"]) = (list.moves.into(), position.to_string().into());
    Ok(answer)
}

fn scene(request: &Request, keywords: Keywords, host: &Host) -> Outcome {
    let view = request.view(keywords.into_flags()?, host)?;
    let scene = Scene::of_view(&view, &request.moves)??;
    let instance = view.unseen_places()?.is_empty().then(|| instance_json(view.sample()));
    Ok(
        json!({"scene": scene, "board": view.to_json()?, "instance": instance, "notes": notes_json(view.sample().notes())}),
    )
}

/// What a solve is asked.
struct Question {
    instance: Instance,
    options: Options,
    dialect: Option<Dialect>,
    with_scene: bool,
}

impl Question {
    fn new(request: &Request, mut keywords: Keywords, host: &Host) -> Result<Self, Failure> {
        let (options, dialect) = (keywords.for_solving()?, keywords.dialect()?);
        let with_scene = keywords.truth("scene", false)?;
        Ok(Self { instance: request.instance(keywords.into_flags()?, host)?, options, dialect, with_scene })
    }
}

fn solve(request: &Request, keywords: Keywords, host: &Host) -> Outcome {
    let Question { instance, options, dialect, with_scene } = Question::new(request, keywords, host)?;
    limit_memory(&options);
    // A game that has no such notation is refused before the work is done.
    dialect.map(|dialect| instance.in_dialect(dialect, "", &[])).transpose()?;
    let report = instance.solve_with_progress(&options, |progress| {
        let step = match progress {
            Progress::Trying { method, .. } => json!({"method": method}),
            Progress::Better(win) => json!({"cost": win.cost(), "moves": win.moves()}),
            _ => return,
        };
        host.progress(&step.to_string());
    })?;
    let mut answer = report_json(&instance, &report, with_scene)?;
    if let Some(win) = report.verdict.win() {
        add_standard_moves(&mut answer["data"], &instance, dialect, "", win.moves());
    }
    Ok(answer)
}

/// They are left out if the notation cannot write one of the moves.
fn add_standard_moves(data: &mut Value, instance: &Instance, dialect: Option<Dialect>, played: &str, moves: &[String]) {
    if let Some(Ok(words)) = dialect.map(|dialect| instance.in_dialect(dialect, played, moves)) {
        data["standard_moves"] = words.into();
    }
}

fn hint(request: &Request, mut keywords: Keywords, host: &Host) -> Outcome {
    let (options, dialect) = (keywords.for_solving()?.started(), keywords.dialect()?);
    let view = request.view(keywords.into_flags()?, host)?;
    let played = match dialect {
        Some(_) => json!(view.sample().read_move_list(&request.moves, dialect)?.certain()?).to_string(),
        None => request.moves.clone(),
    };
    limit_memory(&options);
    let hint = view.hint(&played, &options)?;
    let mut data = hint.to_json();
    match hint.advice {
        Advice::Illegal(why) => return Err(why.into()),
        Advice::Winnable(moves) => add_standard_moves(&mut data, view.sample(), dialect, &request.moves, &moves),
        _ => {}
    }
    Ok(data)
}

fn verify(request: &Request, mut keywords: Keywords, host: &Host) -> Outcome {
    let dialect = keywords.dialect()?;
    let instance = request.instance(keywords.into_flags()?, host)?;
    let list = instance.read_move_list(&request.moves, dialect)?;
    Ok(match instance.verify(&json!(list.moves).to_string())? {
        Ok(win) => {
            let mut valid = json!({"valid": true, "moves": win.moves(), "cost": win.cost()});
            list.dialect.iter().for_each(|dialect| valid["notation"] = dialect.name().into());
            valid
        }
        Err(why) => why.to_json(),
    })
}

/// A formula is built afresh for each call about it, which gives the same clauses.
fn formula(request: &Request, mut keywords: Keywords, host: &Host) -> Result<(Instance, Encoded), Failure> {
    let (options, form) = (keywords.for_encoding()?, keywords.form()?);
    let instance = request.instance(keywords.into_flags()?, host)?;
    limit_memory(&options);
    let encoded = instance.encode(&options, form)?;
    Ok((instance, encoded))
}

fn encode(request: &Request, keywords: Keywords, host: &Host) -> Outcome {
    let (instance, encoded) = formula(request, keywords, host)?;
    let formula = encoded.formula();
    host.literals(formula.tokens());
    Ok(json!({
        "instance": instance_json(&instance),
        "variables": formula.variable_count(),
        "soft_clauses": formula.soft_clauses(),
        "projection": formula.projection(),
        "names": formula.variable_names().collect::<Vec<_>>(),
        "encoding": encoded.recipe().encoding,
        "guarantee": encoded.guarantee().to_string(),
        "note": encoded.note(),
        "needs_lemmas": encoded.needs_lemmas(),
    }))
}

struct ToHost<'a>(&'a Host);

impl Write for ToHost<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_dimacs(request: &Request, mut keywords: Keywords, host: &Host) -> Outcome {
    let header = keywords.truth("header", true)?;
    let (_, encoded) = formula(request, keywords, host)?;
    let encoded = encoded.with_header(header);
    encoded.write(&mut ToHost(host)).map_err(Error::io("write the formula"))?;
    let (variables, clauses) = (encoded.formula().variable_count(), encoded.formula().clause_count());
    Ok(json!({"variables": variables, "clauses": clauses, "guarantee": encoded.guarantee().to_string()}))
}

fn decode(request: &Request, mut keywords: Keywords, host: &Host) -> Outcome {
    let with_scene = keywords.truth("scene", false)?;
    let output = request.answer.as_ref().ok_or_else(|| Failure::input("give a solver's answer"))?.read(host)?;
    let (instance, report) = match &request.cnf {
        Some(cnf) => {
            limit_memory(&keywords.limits()?);
            let file = cnf.open(host);
            dimacs::decode(&Dimacs::open(&file)?, &output).map_err(|error| error.in_file(&file.name()))?
        }
        None => {
            let (instance, encoded) = formula(request, keywords, host)?;
            (instance, encoded.decode(&output)?)
        }
    };
    report_json(&instance, &report, with_scene)
}
