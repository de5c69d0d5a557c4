//! `rimlight audit`.
//!
//! The words become [targets], whose functions are [read](reading) in every variant. Those that nothing
//! calls are [judged](judging), and what is found becomes a [`Report`](report::Report).

mod baseline;
mod diagnostic;
mod judging;
mod progress;
mod reading;
mod report;
mod sarif;
mod table;
mod targets;
mod text;

use crate::Outcome;
use crate::arguments::split_pair;
use crate::lookup::{self, Lookup, Named};
use crate::precision::PrecisionName;
use crate::streams::{IgnoreBrokenPipe, say};
use crate::values;
use baseline::Baseline;
use clap::ValueEnum;
use judging::Judge;
use rimlight::catalog::Error;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

pub use diagnostic::Kind;

/// Find the inputs for which shaders are undefined, or prove that there are none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight audit .
  rimlight audit . --write-baseline rimlight-baseline.json
  rimlight audit lighting.wgsl:ggx alpha=0.05:1 normal=unit --precision half

Beside a function or a uniform, the comment `rimlight: alpha=0.05:1` states a domain. On a line or
above it, `rimlight: accept` accepts what is found there. A rimlight.toml in a shader's folder or above it
holds the same without an edit, and paths, defines, variants and stand-ins.

The verdicts undefined, imprecise, undecided and unread fail the audit.")]
pub struct Args {
    /// Folders, files or functions [default: all of rimlight's functions], then the values that parameters
    /// may have: NAME=LOW:HIGH for each component, NAME=unit, NAME=length:LOW:HIGH, or NAME=VALUE
    #[arg(value_name = "FOLDER|FILE[:NAME]|NAME=DOMAIN")]
    words: Vec<String>,
    /// The format that floats are computed in [default: declared]
    #[arg(long, value_enum)]
    precision: Option<PrecisionName>,
    /// How far halves may take a result from f32's; relative above 1 [default: 1/255]
    #[arg(long, value_parser = values::tolerance, allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Verdicts to print and not only to count, such as finite,assumed
    #[arg(long, value_enum, value_delimiter = ',', value_name = "VERDICTS")]
    show: Vec<Kind>,
    /// Verdicts that do not fail the audit, such as unread,undecided
    #[arg(long, value_enum, value_delimiter = ',', value_name = "VERDICTS")]
    allow: Vec<Kind>,
    /// Verdicts that fail the audit, such as assumed; this wins over --allow
    #[arg(long, value_enum, value_delimiter = ',', value_name = "VERDICTS")]
    deny: Vec<Kind>,
    /// Fail only on what this file does not list
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List in this file all that fails the audit now, as a baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    #[command(flatten)]
    lookup: Lookup,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each finding as a compiler prints it
    Text,
    /// A row for each function, with the columns function,verdict,line,witness,file,kind
    Csv,
    /// SARIF 2.1.0, for code scanning and editors; what fails is also named on standard error
    Sarif,
}

/// What becomes of each verdict.
struct Policy {
    show: Vec<Kind>,
    failing: Vec<Kind>,
}

impl Policy {
    fn fails(&self, kind: Kind) -> bool {
        self.failing.contains(&kind)
    }

    /// The first of `[error, warning, note]` for a verdict that fails, and the last for one that is proved.
    fn level<T>(&self, kind: Kind, [error, warning, note]: [T; 3]) -> T {
        match kind {
            _ if self.fails(kind) => error,
            Kind::Finite | Kind::Accepted => note,
            _ => warning,
        }
    }

    /// Whether a verdict is printed, for a function that was asked for in this way.
    fn shows(&self, kind: Kind, asked: targets::Asked) -> bool {
        let is_news = match asked {
            targets::Asked::Function => true,
            targets::Asked::File => kind >= Kind::Assumed,
            targets::Asked::Folder => kind > Kind::Assumed,
        };
        is_news || self.fails(kind) || self.show.contains(&kind)
    }
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        /// An audit recurses over expressions as deep as the reader's limits allow.
        const STACK: usize = 32 << 20;

        let (pairs, names): (Vec<&String>, Vec<&String>) =
            self.words.iter().partition(|word| lookup::is_pair(word));
        let pairs = pairs
            .iter()
            .map(|pair| split_pair(pair))
            .map(|(name, text)| (name.into(), text.into()))
            .collect();
        if self.write_baseline.is_some()
            && let Some(word) = names.iter().find(|own| !matches!(Named::of(own), Named::File(_)))
        {
            return Err(
                format!("a baseline is about whole files, and `{word}` names a function").into()
            );
        }
        let config = targets::config(&self.lookup, &names)?;
        let targets = targets::named(&self.lookup, &names)?;
        let has_baseline = self.baseline.is_some() || self.write_baseline.is_some();
        targets::check_configs(&self.lookup, &targets.all, config.as_deref(), has_baseline)?;
        let (allowed, denied) = config
            .as_ref()
            .map_or((&[][..], &[][..]), |own| (&own.top_level().allow, &own.top_level().deny));
        let fails = |kind: &Kind| {
            let is_failure =
                denied.contains(kind) || *kind > Kind::Assumed && !allowed.contains(kind);
            self.deny.contains(kind) || is_failure && !self.allow.contains(kind)
        };
        let policy = Policy {
            show: self.show,
            failing: Kind::value_variants().iter().copied().filter(fails).collect(),
        };
        let known =
            self.baseline.or_else(|| config?.baseline()).filter(|_| self.write_baseline.is_none());
        let mut baseline = known.map(Baseline::load).transpose()?;

        let judge = Judge {
            lookup: &self.lookup,
            pairs,
            precision: self.precision,
            tolerance: self.tolerance,
            policy: &policy,
        };
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK).build()?;
        let mut report = pool.install(|| judge.run(&targets.all, &names))?;
        report.notes.extend(targets.notes());
        if let Some(path) = self.write_baseline {
            baseline = Some(Baseline::write(path, &report, &policy)?);
        }
        baseline.iter().for_each(|own| own.excuse(&mut report, &policy));

        let mut out = IgnoreBrokenPipe::new(out);
        match self.format {
            _ if report.rows.is_empty() && !report.mistakes.is_empty() => {}
            Format::Text => text::print(&mut out, &report, &policy)?,
            Format::Csv => table::print(&mut out, &report)?,
            Format::Sarif => sarif::print(&mut out, &report, &policy)?,
        }
        out.flush()?;
        if self.format != Format::Text && !report.rows.is_empty() {
            say(report.summary());
        }
        let messages: Vec<String> = report.mistakes.iter().map(Error::to_string).collect();
        let passed = report.diagnostics.iter().all(|own| own.is_known || !policy.fails(own.kind));
        if messages.is_empty() { Ok(passed) } else { Err(messages.join("\nerror: ").into()) }
    }
}

/// Turns a panic into an error, so that a bug which one function meets does not lose the others' verdicts.
fn catch_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let crashed = |_| Err(Error::new("rimlight crashed on it, which is a bug: please report it"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(crashed)
}
