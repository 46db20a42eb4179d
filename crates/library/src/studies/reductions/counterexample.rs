//! A mismatch, shrunk and saved with its evidence.

use std::fs;
use std::path::Path;

use base::input::Error;
use base::{Stop, create_folder_atomically};
use engine::{Options, Verdict};
use serde_json::{Value, json};

use super::crosscheck::NOT_SOLVED;
use super::shrink::shrink;
use super::{Comparison, Reduction, Shrinking, Source, SourceAnswer};

/// The version of the folder's layout.
const FORMAT: u32 = 1;

/// A source on which a reduction is wrong, made as small as it will go.
#[non_exhaustive]
pub struct Counterexample<S: Source> {
    /// The source on which the mismatch was first seen.
    pub original: S,
    /// The smallest mismatch that was reached from it.
    pub smallest: Comparison<S>,
    /// The limit that ended the shrinking early, if one did.
    pub stop: Option<Stop>,
}

impl<S: Source> Counterexample<S> {
    /// Shrinks the mismatch `found`, within one deadline.
    pub fn new(reduction: &dyn Reduction<S>, found: Comparison<S>, how: Shrinking, options: &Options) -> Self {
        let (original, options) = (found.source.clone(), &options.started());
        let mut smallest = shrink(reduction, found, how, options);
        let stop = options.budget().stopped().err();
        // The verdict tells a wrong strategy from a wrong layout.
        if smallest.report.verdict == Verdict::Unknown(NOT_SOLVED.into())
            && let Ok(report) = smallest.instance.solve_among_many(&options.unpolished())
        {
            smallest.report = report;
        }
        Self { original, smallest, stop }
    }

    /// Writes a new folder with the sources, the instance and the evidence.
    ///
    /// # Errors
    /// If the folder exists and is not empty, or writing fails.
    pub fn save(&self, folder: &Path, options: &Options) -> Result<(), Error> {
        let Comparison { source, answer, instance, report, .. } = &self.smallest;
        let mut evidence = json!({"format": FORMAT, "comparison": self.smallest.to_json(), "result": report.to_json()});
        if let SourceAnswer::Yes(witness) = answer
            && let witness @ (Value::Array(_) | Value::Object(_)) = S::witness_json(witness)
        {
            evidence[format!("source_{}", S::WITNESS)] = witness;
        }
        // The folder is a certificate too, where one can be made.
        let solution = instance.solve_in_full(&Options { certificate: true, ..options.clone() }, |_| {});
        let certificate = solution.ok().and_then(|solution| solution.certificate);
        create_folder_atomically(folder, |draft| {
            fs::write(draft.join("source").with_extension(S::EXTENSION), source.to_text())?;
            fs::write(draft.join("original").with_extension(S::EXTENSION), self.original.to_text())?;
            fs::write(draft.join("instance.json"), format!("{}\n", instance.to_json()))?;
            fs::write(draft.join("evidence.json"), format!("{evidence:#}\n"))?;
            certificate.iter().try_for_each(|certificate| certificate.write_into(draft))
        })
        .map_err(Error::io(format!("save the counterexample in {}", folder.display())))
    }
}
