//! `rimlight audit`.

mod entry;
mod report;

use crate::Outcome;
use crate::arguments::{self, split_pair};
use crate::lookup::{self, Lookup, PrecisionName};
use crate::streams::IgnoreBrokenPipe;
use entry::{Entry, Target};
use report::{Format, Kind, Verdicts};
use rimlight::audit::Audit;
use rimlight::catalog::{self, Error, Function, Precision};
use std::collections::BTreeSet;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Find an input for which a shader is undefined, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight audit toon.gdshader
  rimlight audit lighting.wgsl:ggx alpha=0.05:1 normal=unit --precision half

Beside a function or a uniform, the comment `rimlight: alpha=0.05:1` states a domain. On a line or
above it, `rimlight: accept` accepts what is found there.

The verdicts undefined, undecided and unread fail the audit.")]
pub struct Args {
    /// Files or functions [default: all of rimlight's], then the values that parameters may have:
    /// NAME=LOW:HIGH for each component, NAME=unit, NAME=length:LOW:HIGH, or NAME=VALUE
    #[arg(value_name = "FILE[:NAME]|NAME=DOMAIN")]
    words: Vec<String>,
    /// The format that floats are computed in
    #[arg(long, value_enum, default_value_t = PrecisionName::Declared)]
    precision: PrecisionName,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Verdicts that do not fail the audit, such as unread,undecided
    #[arg(long, value_enum, value_delimiter = ',', value_name = "VERDICTS")]
    allow: Vec<Kind>,
    /// Verdicts that fail the audit, such as assumed; this wins over --allow
    #[arg(long, value_enum, value_delimiter = ',', value_name = "VERDICTS")]
    deny: Vec<Kind>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let mut lookup = self.lookup;
        lookup.set_precision(self.precision);
        let (pairs, names): (Vec<String>, Vec<String>) =
            self.words.into_iter().partition(|word| lookup::is_pair(word));
        let targets = entry::read(&lookup, &names)?;
        // The arguments are checked before the first verdict is printed. A mistake in one file only
        // costs that file's or that function's verdict.
        let mut mistakes: Vec<Error> =
            targets.iter().filter_map(|own| own.mistake.clone()).collect();
        let mut audits: Vec<Vec<_>> = Vec::new();
        for target in &targets {
            let prepared = |entry| prepared(entry, &pairs, &mut mistakes).transpose();
            audits.push(target.entries.iter().filter_map(prepared).collect::<Result<_, _>>()?);
        }
        check_names(&pairs, audits.iter().flatten().filter_map(|(_, audit)| audit.as_ref().ok()))?;

        let has_verdicts = audits.iter().any(|own| !own.is_empty());
        let mut passed = false;
        if has_verdicts {
            let mut report =
                Verdicts::new(IgnoreBrokenPipe::new(out), self.format, lookup.options())?;
            for (Target { path, undefined_macros, .. }, audits) in targets.iter().zip(audits) {
                for (name, audit) in audits {
                    match audit {
                        Ok((function, audit)) => {
                            let verdict = catch_panic(|| Ok(audit.run()));
                            report.verdict(name, function, &audit, verdict)?;
                        }
                        Err(why) => report.unread(name, why)?,
                    }
                }
                report.unread_code(path, undefined_macros)?;
            }
            let fails = |kind: Kind| {
                self.deny.contains(&kind) || kind.fails() && !self.allow.contains(&kind)
            };
            passed = report.finish(fails)?;
        }
        let messages: Vec<String> = mistakes.iter().map(Error::to_string).collect();
        if messages.is_empty() { Ok(passed) } else { Err(messages.join("\nerror: ").into()) }
    }
}

/// A function with its audit, or why it cannot be read.
type Prepared<'a> = Result<(&'a Function, Audit<'a>), &'a Error>;

/// An entry's name and its audit, whose domains come from the pairs, else from comments, hints and
/// roles. There is none if its comment has a mistake.
fn prepared<'a>(
    Entry { name, is_ours, function }: &'a Entry,
    pairs: &[String],
    mistakes: &mut Vec<Error>,
) -> Result<Option<(&'a str, Prepared<'a>)>, Error> {
    let function = match function {
        Ok(function) => function,
        Err(why) => return Ok(Some((name, Err(why)))),
    };
    let named = |why: Error| Error::new(format!("{name}: {why}"));
    let audit = match (is_ours, function.precision()) {
        // rimlight's functions are promised to be finite up to their limits, but only in f32.
        (true, Precision::Single | Precision::Declared) => Ok(Audit::new(function).up_to_limits()),
        _ => Audit::new(function).as_commented(),
    };
    let Ok(mut audit) = audit.map_err(|why| mistakes.push(named(why))) else { return Ok(None) };
    for (name, text) in pairs.iter().map(|pair| split_pair(pair)) {
        if let Some(input) = audit.inputs().iter().find(|input| input.name == name) {
            let domain = arguments::domain(input, text).map_err(named)?;
            audit = audit.given(name, domain).map_err(named)?;
        }
    }
    Ok(Some((name, Ok((function, audit)))))
}

/// Refuses a pair that names nothing, unless no function could be read.
fn check_names<'a>(
    pairs: &[String],
    audits: impl Iterator<Item = &'a (&'a Function, Audit<'a>)>,
) -> Result<(), Error> {
    let known: BTreeSet<&str> =
        audits.flat_map(|(_, audit)| audit.inputs()).map(|own| &*own.name).collect();
    let mut names = pairs.iter().map(|pair| split_pair(pair).0);
    let unknown = names.find(|name| !known.is_empty() && !known.contains(name));
    unknown.map_or(Ok(()), |name| Err(catalog::nearest("parameter", name, known)))
}

/// Does one function's work, so that a bug which it meets does not lose the others' verdicts.
fn catch_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let crashed = |_| Err(Error::new("rimlight crashed on it, which is a bug: please report it"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(crashed)
}
