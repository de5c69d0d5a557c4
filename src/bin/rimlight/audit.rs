//! `rimlight audit`.

mod entry;
mod report;

use crate::lookup::{self, Lookup, PrecisionName};
use crate::streams::Persistent;
use crate::{Outcome, arguments};
use entry::Entry;
use report::{Format, Verdicts};
use rimlight::audit::{Audit, Domain};
use rimlight::catalog::{Error, Function, Precision};
use std::io::Write;

/// Find an input for which a shader is undefined, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight audit toon.gdshader
  rimlight audit lighting.wgsl:ggx alpha=0.05:1 normal=unit --precision half

In a function's comment, `rimlight: alpha=0.05:1` states a domain. On a line or above it,
`rimlight: accept` accepts what is found there.")]
pub struct Args {
    /// Files or functions [default: all of rimlight's], then the values that parameters may have:
    /// NAME=LOW:HIGH for each component, NAME=unit, or NAME=VALUE
    #[arg(value_name = "FILE[:NAME]|NAME=DOMAIN")]
    words: Vec<String>,
    /// The format that every float has
    #[arg(long, value_enum, default_value_t = PrecisionName::Single)]
    precision: PrecisionName,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let mut lookup = self.lookup;
        lookup.set_precision(self.precision);
        let (pairs, names): (Vec<String>, Vec<String>) =
            self.words.into_iter().partition(|word| lookup::is_pair(word));
        let entries = entry::read(&lookup, &names)?;
        let functions = || entries.iter().filter_map(|entry| entry.function.as_ref().ok().copied());
        for pair in &pairs {
            lookup::having(pair.split('=').next().unwrap_or_default(), functions(), |function| {
                function
            })?;
        }
        // Every domain is checked before the first verdict.
        let mut audits: Vec<Audit<'static>> = Vec::new();
        for Entry { name, is_ours, function } in &entries {
            let audit = function.iter().map(|function| prepared(function, *is_ours, &pairs)).next();
            audits.extend(audit.transpose().map_err(|why| format!("{name}: {why}"))?);
        }

        let mut report = Verdicts::new(Persistent::new(out), self.format, lookup.options())?;
        let mut audits = audits.iter();
        for Entry { name, function, .. } in &entries {
            match function {
                Ok(function) => {
                    report.verdict(name, function, audits.next().expect("it has one"))?
                }
                Err(why) => report.unread(name, why)?,
            }
        }
        Ok(report.finish()?)
    }
}

/// An audit whose domains come from the pairs, else from comments, hints and roles.
fn prepared(
    function: &'static Function,
    is_ours: bool,
    pairs: &[String],
) -> Result<Audit<'static>, Error> {
    let mut audit = match (is_ours, function.precision()) {
        // A half cannot hold the limits, and nothing is promised of it.
        (true, Precision::Single) => Audit::new(function).up_to_limits(),
        _ => Audit::new(function).as_commented()?,
    };
    for pair in pairs {
        let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
        if let Ok(parameter) = function.parameter(name) {
            let domain: Domain = arguments::domain(parameter, text)?;
            audit = audit.given(name, domain)?;
        }
    }
    Ok(audit)
}
