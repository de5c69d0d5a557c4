//! Which floats a command computes as halves.

use crate::arguments::{self, split_pair};
use crate::lookup::with_parameter;
use crate::streams::say;
use crate::values;
use clap::ValueEnum;
use rayon::prelude::*;
use rimlight::audit::Audit;
use rimlight::catalog::{Error, Function, Precision};
use rimlight::mixed::Mixed;

/// The format that floats are computed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PrecisionName {
    /// f32, whatever a file declares
    #[default]
    Single,
    /// f16, whatever a file declares
    Half,
    /// f16 for half, min16float, f16 and mediump, as on a phone; an audit tries f32 for them too
    Declared,
    /// f16 for each operation where that is safe, and f32 elsewhere
    Mixed,
}

/// A function is mixed from its version in f32.
impl From<PrecisionName> for Precision {
    fn from(name: PrecisionName) -> Self {
        match name {
            PrecisionName::Single | PrecisionName::Mixed => Self::Single,
            PrecisionName::Half => Self::Half,
            PrecisionName::Declared => Self::Declared,
        }
    }
}

/// The option `--domain`.
#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct Domains {
    /// In mixed precision, the values that a parameter may have: NAME=LOW:HIGH, NAME=unit or NAME=VALUE; may
    /// be repeated [default: its usual values]
    #[arg(long = "domain", value_name = "NAME=DOMAIN")]
    pub pairs: Vec<String>,
}

/// What mixed precision is to be safe for.
#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct Safety {
    #[command(flatten)]
    pub domains: Domains,
    /// In mixed precision, how far a result may be from f32's; relative above 1 [default: 1/255]
    #[arg(long, value_parser = values::tolerance, allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
}

/// A precision, with all that decides it.
#[derive(Clone, Default)]
pub struct Choice {
    pub name: PrecisionName,
    pub safety: Safety,
}

impl Choice {
    /// Refuses `--domain` and `--tolerance` unless the precision is mixed.
    pub fn new(name: PrecisionName, safety: Safety) -> Result<Self, Error> {
        let option = match (safety.domains.pairs.is_empty(), safety.tolerance) {
            (false, _) => Some("--domain"),
            (_, tolerance) => tolerance.map(|_| "--tolerance"),
        };
        match option.filter(|_| name != PrecisionName::Mixed) {
            Some(option) => Err(Error::new(format!("{option} needs --precision mixed"))),
            None => Ok(Self { name, safety }),
        }
    }

    /// The functions in this precision. If it is mixed, the share of halves goes to standard error.
    pub fn apply(&self, functions: Vec<Function>) -> Result<Vec<Function>, Error> {
        let functions: Vec<Function> =
            functions.into_iter().map(|own| own.with_precision(self.name.into())).collect();
        if self.name != PrecisionName::Mixed {
            return Ok(functions);
        }
        for pair in &self.safety.domains.pairs {
            with_parameter(split_pair(pair).0, functions.iter())?;
        }
        let each = functions.par_iter().with_max_len(1).map(|function| self.mixed(function));
        let all: Vec<Mixed> = each.collect::<Result<_, _>>()?;
        for mixed in &all {
            let Mixed { function, halves, operations, conversions, .. } = mixed;
            let proof = if mixed.is_proved { "" } else { "; not proved finite, even in f32" };
            say(format_args!(
                "{}: {halves} of {operations} operations in halves ({:.0}%), {conversions} conversions{proof}",
                function.name(),
                100.0 * mixed.share()
            ));
        }
        if all.len() > 1 {
            let sum = |count: fn(&Mixed) -> usize| all.iter().map(count).sum::<usize>() as f64;
            let share = sum(|own| own.halves) / sum(|own| own.operations).max(1.0);
            say(format_args!("together: {:.0}% of the operations in halves", 100.0 * share));
        }
        Ok(all.into_iter().map(|own| own.function).collect())
    }

    fn mixed(&self, function: &Function) -> Result<Mixed, Error> {
        let mut audit = Audit::new(function).as_commented()?;
        if let Some(tolerance) = self.safety.tolerance {
            audit = audit.tolerance(tolerance);
        }
        for (name, text) in self.safety.domains.pairs.iter().map(|pair| split_pair(pair)) {
            if let Ok(parameter) = function.parameter(name) {
                audit = audit.given(name, arguments::domain(parameter, text)?)?;
            }
        }
        Mixed::over(&audit)
    }
}
