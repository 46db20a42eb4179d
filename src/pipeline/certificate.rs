//! Certificates: the files that hold a verdict's evidence, and their check.
//! `docs/certificates.md` gives the format, and says what the check still trusts.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::decode::rebuild;
use super::{Compile, Header, Refutation, Solved, Style, Verdict};
use crate::Error;
use crate::budget::Budget;
use crate::cnf::{Dimacs, Formula};
use crate::game::replay;
use crate::input::{MAX_FILE_BYTES, check_json_size, inert};
use crate::solver::check_lrat;
use crate::system::Within;

const FORMAT: u32 = 1;
pub(crate) const INSTANCE: &str = "instance.json";
const MANIFEST: &str = "certificate.json";
const MOVES: &str = "moves.txt";
const FORMULA: &str = "formula.cnf";
const PROOF: &str = "proof.lrat";

/// What a certificate claims, and on what grounds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) verdict: String,
    /// The cost of the win, if it is claimed to be least.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) optimal_cost: Option<u64>,
    /// Why there is no win, or no cheaper one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) refuted_by: Option<Ground>,
    /// Why the win can be forced, against an opponent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    strategy: Option<Value>,
    /// A copy of the instance, so that the evidence cannot be paired with another.
    instance: Value,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ground {
    /// The formula and the proof beside the manifest.
    Formula,
    Evidence(Value),
    /// The game's own count of the moves that any win needs.
    Counting,
}

/// What a certificate was found to prove.
pub(crate) struct Checked {
    pub(crate) manifest: Manifest,
    /// The formula that its proof refutes, if it has one.
    pub(crate) formula: Option<Formula>,
}

/// Each file's name and contents.
pub(crate) type Files = Vec<(&'static str, Vec<u8>)>;

/// Gives the contents of a certificate's file.
pub(crate) type Read<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// The certificate for a decided verdict.
pub(crate) fn assemble<M: ToString>(
    instance: Value,
    solved: &Solved<M>,
    refutation: Option<&Refutation>,
    budget: &Budget,
) -> Result<Files, Error> {
    let mut files = vec![(INSTANCE, format!("{instance}\n").into_bytes())];
    let verdict = solved.verdict.name().into();
    let mut manifest =
        Manifest { format: FORMAT, verdict, optimal_cost: None, refuted_by: None, strategy: None, instance };
    if let Verdict::Winnable(win) = &solved.verdict {
        files
            .push((MOVES, win.moves().iter().map(|chosen| chosen.to_string() + "\n").collect::<String>().into_bytes()));
        manifest.optimal_cost = solved.lower_bound.filter(|&bound| bound == win.cost());
        manifest.strategy.clone_from(&solved.evidence);
    }
    let missing = || {
        Error::Usage("there is no proof to put in a certificate; proofs need a build with the embedded CaDiCaL".into())
    };
    manifest.refuted_by = match refutation {
        _ if matches!(solved.verdict, Verdict::Winnable(_)) && manifest.optimal_cost.is_none() => None,
        None if manifest.optimal_cost.is_some() => Some(Ground::Counting),
        Some(Refutation::Evidence(evidence)) => Some(Ground::Evidence(evidence.clone())),
        Some(Refutation::Formula { cnf, proof: Some(proof) }) => {
            let (mut formula, mut lrat) = (Vec::new(), Vec::new());
            cnf.write(&manifest.instance, Style::default(), &mut Within(&mut formula, budget))
                .and_then(|()| proof.write_lrat(&mut io::BufWriter::new(Within(&mut lrat, budget))))
                .map_err(Error::io("write the certificate"))?;
            files.extend([(FORMULA, formula), (PROOF, lrat)]);
            Some(Ground::Formula)
        }
        None | Some(Refutation::Formula { proof: None, .. }) => return Err(missing()),
    };
    files.push((MANIFEST, format!("{}\n", serde_json::json!(manifest)).into_bytes()));
    Ok(files)
}

/// The most that a certificate's file may hold. A formula and a proof are as long as they need to be.
pub(crate) fn size_limit(part: &str) -> u64 {
    if [FORMULA, PROOF].contains(&part) { u64::MAX } else { MAX_FILE_BYTES }
}

/// A fault in one of a certificate's files.
pub(crate) fn fault(part: &str, why: impl std::fmt::Display) -> Error {
    Error::CheckFailed(format!("{part}: {}", inert(&why.to_string())))
}

pub(crate) fn read_text(read: Read, part: &str) -> Result<String, Error> {
    let unmarked = |text: String| text.strip_prefix('\u{FEFF}').map(String::from).unwrap_or(text);
    read(part)
        .map(crate::input::decode_text)
        .map(unmarked)
        .map_err(|error| fault(part, format_args!("cannot be read: {error}")))
}

/// Verifies a certificate for `game`, whose JSON is `instance`, and returns what it proves.
pub(crate) fn check<G: Compile>(
    game: &G,
    instance: &Value,
    read: Read,
    read_moves: impl FnOnce(&str) -> Result<Vec<G::Move>, String>,
    budget: &Budget,
) -> Result<Checked, Error> {
    let checked = read_manifest(read, instance).and_then(|manifest| {
        let formula = check_claims(game, &manifest, read, read_moves, budget)?;
        Ok(Checked { manifest, formula })
    });
    // A check that was cut short has found no fault.
    checked.map_err(|error| budget.stopped().map_or_else(Error::Stopped, |()| error))
}

fn read_manifest(read: Read, instance: &Value) -> Result<Manifest, Error> {
    let manifest = read_text(read, MANIFEST)?;
    check_json_size(&manifest).map_err(|error| fault(MANIFEST, error.summary()))?;
    let manifest: Value = serde_json::from_str(&manifest).map_err(|error| fault(MANIFEST, error))?;
    if manifest["format"] != FORMAT {
        return Err(fault(MANIFEST, format_args!("its format is not {FORMAT}; was it written by a later solsat?")));
    }
    let manifest = Manifest::deserialize(manifest).map_err(|error| fault(MANIFEST, error))?;
    if manifest.instance != *instance {
        return Err(fault(INSTANCE, "it is not the instance that the certificate was made for"));
    }
    Ok(manifest)
}

/// Every claim must hold, and all that the manifest states must serve one.
fn check_claims<G: Compile>(
    game: &G,
    manifest: &Manifest,
    read: Read,
    read_moves: impl FnOnce(&str) -> Result<Vec<G::Move>, String>,
    budget: &Budget,
) -> Result<Option<Formula>, Error> {
    let max_cost = match (manifest.verdict.as_str(), manifest.optimal_cost) {
        ("unwinnable", None) if manifest.strategy.is_some() => {
            return Err(fault(MANIFEST, "it claims a loss, yet gives a `strategy` for a win"));
        }
        ("unwinnable", None) => None,
        ("winnable", optimal_cost) => {
            let moves = read_moves(&read_text(read, MOVES)?).map_err(|why| fault(MOVES, why))?;
            let cost = replay(game, moves).map_err(|why| fault(MOVES, why))?.cost();
            game.check_strategy(manifest.strategy.as_ref())
                .map_err(|why| fault(MANIFEST, format_args!("the strategy is false: {why}")))?;
            match (optimal_cost, &manifest.refuted_by) {
                (Some(claimed), _) if claimed != cost => {
                    return Err(fault(MOVES, format_args!("the moves cost {cost}, not {claimed}")));
                }
                (Some(1..), _) => Some(cost - 1),
                (_, None) | (Some(0), Some(Ground::Counting)) => return Ok(None),
                _ => return Err(fault(MANIFEST, "it has a `refuted_by`, but its claim leaves nothing to refute")),
            }
        }
        _ => return Err(fault(MANIFEST, "it claims neither a win nor a loss")),
    };
    match &manifest.refuted_by {
        Some(Ground::Formula) => check_formula(game, &manifest.instance, read, max_cost, budget).map(Some),
        Some(Ground::Evidence(evidence)) => match game.check_evidence(evidence, max_cost, budget) {
            Ok(()) => Ok(None),
            Err(why) => Err(fault(MANIFEST, format_args!("the evidence is false: {why}"))),
        },
        Some(Ground::Counting) if max_cost.is_some_and(|cost| cost < game.least_cost()) => Ok(None),
        _ => Err(fault(MANIFEST, "it gives no grounds for its claim")),
    }
}

/// The formula must be one that every win within `max_cost` satisfies, and the proof must refute it.
fn check_formula<G: Compile>(
    game: &G,
    instance: &Value,
    read: Read,
    max_cost: Option<u64>,
    budget: &Budget,
) -> Result<Formula, Error> {
    let in_formula = |error: Error| fault(FORMULA, error);
    let file = Dimacs::read(&mut io::BufReader::new(Within(read_text(read, FORMULA)?.as_bytes(), budget)))
        .map_err(in_formula)?;
    let (header, stated) = Header::read(&file.comments).map_err(|error| fault(FORMULA, error))?;
    if check_json_size(&stated).is_err() || serde_json::from_str::<Value>(&stated).ok().as_ref() != Some(instance) {
        return Err(fault(FORMULA, "it is for another instance"));
    }
    let compiled = rebuild(game, &header, &file, budget).map_err(in_formula)?;
    if !compiled.encoding.guarantee().proves_losses() {
        return Err(fault(FORMULA, "it is wins-only, so refuting it proves no loss"));
    }
    if header.recipe.max_cost.is_some_and(|limit| max_cost.is_none_or(|claimed| limit < claimed)) {
        return Err(fault(FORMULA, "it covers only cheaper wins than the claim is about"));
    }
    check_lrat(&compiled.formula, &read_text(read, PROOF)?, budget)
        .map_err(|error| fault(PROOF, format_args!("the proof is wrong or cut short: {error}")))?;
    Ok(compiled.formula)
}
