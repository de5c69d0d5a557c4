//! `rimlight audit`.

mod entry;
mod report;

use crate::Outcome;
use crate::arguments::{self, split_pair};
use crate::lookup::{self, Lookup, PrecisionName};
use crate::streams::Persistent;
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
        for pair in &pairs {
            let functions = entries.iter().filter_map(|entry| entry.function.as_ref().ok());
            lookup::with_parameter(split_pair(pair).0, functions)?;
        }
        // Every domain is checked before the first verdict is printed.
        let mut audits = Vec::new();
        for Entry { name, is_ours, function } in &entries {
            let audit = match function {
                Ok(function) => {
                    let audit = prepared(function, *is_ours, &pairs);
                    Ok((function, audit.map_err(|why| format!("{name}: {why}"))?))
                }
                Err(unreadable) => Err(unreadable),
            };
            audits.push((name, audit));
        }

        let mut report = Verdicts::new(Persistent::new(out), self.format, lookup.options())?;
        for (name, audit) in audits {
            match audit {
                Ok((function, audit)) => report.verdict(name, function, &audit)?,
                Err(why) => report.unread(name, why)?,
            }
        }
        Ok(report.finish()?)
    }
}

/// An audit whose domains come from the pairs, else from comments, hints and roles.
fn prepared<'a>(
    function: &'a Function,
    is_ours: bool,
    pairs: &[String],
) -> Result<Audit<'a>, Error> {
    let mut audit = match (is_ours, function.precision()) {
        // rimlight's functions are promised to be finite up to their limits, but only in f32.
        (true, Precision::Single) => Audit::new(function).up_to_limits(),
        _ => Audit::new(function).as_commented()?,
    };
    for pair in pairs {
        let (name, text) = split_pair(pair);
        if let Ok(parameter) = function.parameter(name) {
            let domain: Domain = arguments::domain(parameter, text)?;
            audit = audit.given(name, domain)?;
        }
    }
    Ok(audit)
}
