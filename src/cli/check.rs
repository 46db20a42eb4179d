//! `solsat check`

use std::fs;
use std::io;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::files::{named_path, write_output};
use super::{Exit, print, terminal};
use crate::budget::Budget;
use crate::input::past_size_limit;
use crate::pipeline::certificate::{Checked, Ground, Manifest, size_limit};
use crate::system::replaced_file;
use crate::{Error, Instance, games};

/// Check a certificate that `solve --certificate` wrote
#[derive(Args)]
#[command(after_help = "Example:\n  solsat solve deal.txt --certificate proof && solsat check proof")]
pub(super) struct Check {
    /// The certificate's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// If it is valid, write its formula without comments, for other LRAT checkers
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    dump_cnf: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit, Error> {
        fs::read_dir(&self.folder).map_err(Error::io(format!("read the folder {}", self.folder.display())))?;
        let folder = fs::canonicalize(&self.folder).ok();
        let replaced = self.dump_cnf.as_deref().and_then(replaced_file).filter(|file| file.exists());
        if replaced.is_some_and(|file| file.parent() == folder.as_deref()) {
            return Err(Error::Usage("--dump-cnf would replace a file of the certificate; choose another name".into()));
        }
        // A pipe or a device in a file's place could never end.
        let read = |name: &str| match fs::metadata(self.folder.join(name))? {
            file if !file.is_file() => Err(io::Error::other("it is not a plain file")),
            file if file.len() > size_limit(name) => Err(io::Error::other(past_size_limit(size_limit(name)))),
            _ => fs::read(self.folder.join(name)),
        };
        terminal::show_progress("checking");
        let (result, text, exit) = match games::check_certificate(&read, &Budget::default()) {
            Ok((instance, Checked { manifest, formula })) => {
                match (&self.dump_cnf, formula) {
                    (Some(path), Some(formula)) => write_output(Some(path), |out| formula.write_dimacs(&[], out))?,
                    (Some(_), None) => print::to_stderr("note: this certificate has no formula to write"),
                    (None, _) => {}
                }
                let mut result = json!({"valid": true, "game": instance.game(), "verdict": manifest.verdict, "rules": instance.summary()});
                if let Some(cost) = manifest.optimal_cost {
                    (result["cost"], result["optimal"]) = (json!(cost), json!(true));
                }
                (result, describe(&instance, &manifest), Exit::Success)
            }
            Err(Error::CheckFailed(why)) => {
                (json!({"valid": false, "reason": why}), format!("invalid: {why}"), Exit::CheckFailed)
            }
            Err(other) => return Err(other),
        };
        if self.json {
            print::json_line(&result)?
        } else {
            print::to_stdout(|out| writeln!(out, "{text}"))?
        }
        Ok(exit)
    }
}

fn describe(instance: &Instance, manifest: &Manifest) -> String {
    let grounds = match &manifest.refuted_by {
        None => "its moves replay",
        Some(Ground::Formula) => "its formula is the instance's, and the proof refutes it",
        Some(Ground::Evidence(evidence)) if evidence == "search" => "solsat's own search, run again, finds no win",
        Some(Ground::Evidence(_)) => "its reason holds",
        Some(Ground::Counting) => "no win can have fewer moves",
    };
    let optimal = manifest.optimal_cost.map(|cost| format!(" at a least cost of {cost}")).unwrap_or_default();
    format!("valid: {}{optimal}; {grounds}\n# {}: {}", manifest.verdict, instance.game(), instance.summary())
}
