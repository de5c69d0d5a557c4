//! Finds an input for which a function is undefined, or proves that there is none.
//!
//! ```
//! use rimlight::audit::{Audit, Domain, Verdict};
//! use rimlight::{catalog::Function, math::*};
//!
//! shader!(
//!     fn ramp<R: Real>(x: R, width: R) -> R {
//!         saturate(x / width)
//!     }
//! );
//!
//! let ramp = Function::of::<ramp>();
//! let Verdict::Undefined(finding) = Audit::new(&ramp).run() else { panic!("0 is a usual width") };
//! assert_eq!(ramp.format_row(&finding.witness), "x=0.5 width=0");
//!
//! let wide = Audit::new(&ramp).given("width", Domain::Range(0.01..=1.0))?;
//! assert_eq!(wide.run(), Verdict::Finite);
//! # Ok::<(), rimlight::catalog::Error>(())
//! ```

mod directives;
mod domain;
mod finding;
mod hunt;
mod simplest;
#[cfg(test)]
mod soundness;

use crate::bounds::Machine;
use crate::bounds::proof::{Prover, guards};
use crate::catalog::{Error, Function, Target};
use crate::program::{Fault, Interval, Origin, Rounding, Slot, Steps};
use core::ops::RangeInclusive;
use hunt::Hunter;
use std::format;
use std::string::String;
use std::sync::OnceLock;
use std::vec::Vec;

pub use domain::Domain;
pub use finding::Finding;

/// How many steps a proof may evaluate over intervals, for each way of treating subnormals.
const PROOF_WORK: usize = 2_000_000;

/// What an audit found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved that no step is undefined for any input in the domain.
    Finite,
    /// The finding's witness reaches an undefined step.
    Undefined(Finding),
    /// There is neither a proof nor a witness. The finding is the first step in doubt, and its
    /// witness is empty.
    Undecided(Finding),
    /// It is proved finite but for steps, such as this one, on lines that a comment accepts.
    /// The finding's witness is empty.
    Accepted(Finding),
}

/// An audit of one function, in the function's [precision](Function::with_precision).
///
/// Undefined are a division by 0, an overflow, a root or a power of a negative number, 0 to a power
/// of 0 or less, a logarithm of 0 or less, `normalize` of zero, `asin` or `acos` past ±1, and a
/// `smoothstep` whose edges are equal, or reversed where the language forbids that. In a function
/// from a shader file only the path taken counts; in a formula both arms of a select do.
///
/// The effort is limited by work and not by the clock, so a verdict is the same on every machine.
#[derive(Debug)]
pub struct Audit<'a> {
    function: &'a Function,
    /// The domain of each parameter.
    domains: Vec<Domain>,
    /// The function's steps with each line's kept apart, so that each has its true place.
    by_line: OnceLock<Steps>,
}

impl<'a> Audit<'a> {
    /// An audit over the usual ranges: what the file's hints or the roles give, with directions as
    /// unit vectors.
    #[must_use]
    pub fn new(function: &'a Function) -> Self {
        let domains = function.parameters().iter().map(Domain::usual).collect();
        Self { function, domains, by_line: OnceLock::new() }
    }

    /// Takes the domains that the function's comment states, as in `// rimlight: x=0:1 n=unit`.
    ///
    /// # Errors
    ///
    /// If one is malformed, or as [`Self::given`].
    pub fn as_commented(self) -> Result<Self, Error> {
        let mut stated = directives::domains(&self.function.program().doc);
        stated.try_fold(self, |audit, word| {
            let (name, domain) = word.split_once('=').ok_or_else(|| {
                Error::new(format!(
                    "a comment has `{word}` after `rimlight:`; write NAME=DOMAIN or `accept` there"
                ))
            })?;
            audit.given(name, domain.parse()?)
        })
    }

    /// Widens every parameter to its [limit](crate::catalog::Parameter::limit), as rimlight's own
    /// functions promise. Directions then need not be unit vectors.
    #[must_use]
    pub fn up_to_limits(self) -> Self {
        let limits =
            self.function.parameters().iter().map(|own| Domain::Range(-own.limit()..=own.limit()));
        Self { domains: limits.collect(), ..self }
    }

    /// Sets one parameter's domain.
    ///
    /// # Errors
    ///
    /// If there is no such parameter, or the domain is empty, not finite or of another size.
    pub fn given(mut self, name: &str, domain: Domain) -> Result<Self, Error> {
        let index = self.function.position(name)?;
        self.domains[index] = domain.fitted(&self.function.parameters()[index])?;
        Ok(self)
    }

    /// The domain as the command line takes it: `normal=unit power=1:16`.
    #[must_use]
    pub fn domain(&self) -> String {
        let pairs = self.function.parameters().iter().zip(&self.domains);
        pairs
            .map(|(own, domain)| format!("{}={domain}", own.name))
            .collect::<Vec<String>>()
            .join(" ")
    }

    /// Looks for a proof and for a witness, and gives the verdict.
    #[must_use]
    pub fn run(&self) -> Verdict {
        let steps = self.steps();
        let (guards, region) = (guards(steps), domain::region(self.function, &self.domains));
        let doubts = |work: usize, is_accepted: &dyn Fn(Slot) -> bool| -> Vec<(Slot, Fault)> {
            let prover =
                |flushes| Prover::new(steps, &guards, &region, self.machine(), flushes, work);
            [false, true]
                .into_iter()
                .flat_map(|flushes| prover(flushes).doubts(is_accepted))
                .collect()
        };
        // A pass with no splitting proves most functions, and samples find most faults of the rest.
        if doubts(0, &|_| false).is_empty() {
            return Verdict::Finite;
        }
        let accepted = directives::accepted(steps, self.by_line());
        let is_accepted = |slot: Slot| accepted[slot];
        let mut hunter = Hunter::new(self, &guards, &accepted);
        if let Some(witness) = hunter.sample() {
            return Verdict::Undefined(self.explain(&hunter.simplest(witness)));
        }
        let (excused, open): (Vec<_>, Vec<_>) =
            doubts(PROOF_WORK, &is_accepted).into_iter().partition(|doubt| is_accepted(doubt.0));
        if let Some(witness) = hunter.pursue(&open) {
            return Verdict::Undefined(self.explain(&hunter.simplest(witness)));
        }
        let doubt = |&(slot, fault): &(Slot, Fault)| {
            Finding::new(&steps.origins[slot], fault, Vec::new(), false)
        };
        match (open.iter().min_by_key(|doubt| doubt.0), excused.first()) {
            (Some(first), _) => Verdict::Undecided(doubt(first)),
            (None, Some(first)) => Verdict::Accepted(doubt(first)),
            (None, None) => Verdict::Finite,
        }
    }

    /// Whether it is proved that the function is finite, with every component in `range`.
    #[must_use]
    pub fn proves_range(&self, range: RangeInclusive<f64>) -> bool {
        let (steps, range) = (self.steps(), Interval::new(*range.start(), *range.end()));
        let (guards, region) = (guards(steps), domain::region(self.function, &self.domains));
        range.low <= range.high
            && [false, true].into_iter().all(|flushes| {
                let mut prover =
                    Prover::new(steps, &guards, &region, self.machine(), flushes, PROOF_WORK);
                prover.doubts(|_| false).is_empty()
                    && steps.outputs.iter().all(|&slot| prover.stays_within(slot, range))
            })
    }

    /// The first undefined step that one row of arguments reaches, with subnormals kept or flushed.
    /// The domains and `rimlight: accept` play no part.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[must_use]
    pub fn at(&self, row: &[f32]) -> Option<Finding> {
        self.first_fault(row, |_| true)
    }

    /// The first undefined step that a row reaches on a line that no comment accepts.
    fn reported(&self, row: &[f32]) -> Option<Finding> {
        self.first_fault(row, |origin| !directives::accepts(origin.place.as_ref()))
    }

    fn explain(&self, witness: &[f32]) -> Finding {
        self.reported(witness).expect("`Hunter::faults` passes only rows that have a finding")
    }

    fn first_fault(&self, row: &[f32], counts: impl Fn(&Origin) -> bool) -> Option<Finding> {
        let steps = self.by_line();
        self.roundings().into_iter().find_map(|rounding| {
            let mut evaluator = steps.evaluator(rounding);
            evaluator.compute(row);
            let (slot, fault) =
                evaluator.faults().into_iter().find(|&(slot, _)| counts(&steps.origins[slot]))?;
            Some(Finding::new(
                &steps.origins[slot],
                fault,
                row.to_vec(),
                matches!(rounding, Rounding::Flushing(_)),
            ))
        })
    }

    fn steps(&self) -> &'a Steps {
        self.function.steps(Target::Gpu)
    }

    fn by_line(&self) -> &Steps {
        self.by_line.get_or_init(|| Steps::by_line(self.function.program()))
    }

    fn machine(&self) -> Machine {
        Machine { target: Target::Gpu, precision: self.function.precision() }
    }

    /// With subnormals kept, and flushed.
    fn roundings(&self) -> [Rounding; 2] {
        [Rounding::Nearest, Rounding::Flushing].map(|rounding| rounding(self.function.precision()))
    }
}
