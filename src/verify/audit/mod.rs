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

mod accept;
mod case;
mod cure;
mod finding;
mod fuzz;
mod guesses;
mod halves;
mod imprecision;
mod inputs;
#[cfg(all(test, feature = "read"))]
mod random_loops;
mod rows;
#[cfg(test)]
mod soundness;
mod stages;
mod survey;

use crate::catalog::{Error, Function, Known, Parameter, Precision, Source, comment, nearest};
use crate::ir::{Flattening, Form, Interval, Steps};
use crate::languages::stack::on_large_stack;
use crate::verify::tolerance::TOLERANCE;
use case::{Case, PROOF_WORK, ROUNDINGS, Reached, interval, mixtures};
use core::ops::RangeInclusive;
use inputs::Inputs;
use stages::StageResults;
use std::string::String;
use std::sync::OnceLock;
use std::vec::Vec;
use survey::Survey;

pub use crate::catalog::Domain;
pub use crate::ir::Location;
pub use finding::Finding;
pub(crate) use fuzz::confine;
pub use guesses::Assumption;
pub(crate) use halves::{Proofs, nearest_halves};

/// What an audit found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved that no step is undefined for any input in the domain, nor far outside the parts
    /// of it that are guessed.
    Finite,
    /// The finding's witness reaches an undefined step.
    Undefined(Finding),
    /// There is neither a proof nor a witness. The finding is the first step in doubt, and its
    /// witness is empty.
    Undecided(Finding),
    /// It is proved finite but for steps, such as this one, on lines that a comment accepts.
    /// The finding's witness is empty.
    Accepted(Finding),
    /// It is proved finite, but for any accepted lines, only within limits that are guessed.
    Assumed(Assumption),
    /// The halves that it declares take the result at the finding's witness further from that of f32 than the
    /// [tolerance](Audit::tolerance), and not on an edge.
    Imprecise(Finding),
}

impl Verdict {
    /// How far it is from a plain proof.
    fn severity(&self) -> u8 {
        match self {
            Self::Finite => 0,
            Self::Accepted(_) => 1,
            Self::Assumed(_) => 2,
            Self::Undecided(_) => 3,
            Self::Imprecise(_) => 4,
            Self::Undefined(_) => 5,
        }
    }
}

/// An audit of one function. Its floats are taken [as declared](Precision::Declared), unless it was
/// [given a precision](Function::with_precision).
///
/// Undefined are a division by 0, an overflow, a root or a power of a negative number, 0 to a power
/// of 0 or less, a logarithm of 0 or less, `normalize` of zero, the angle of (0, 0), an inverse
/// function outside its domain, a `smoothstep` whose edges are equal, and reversed edges or limits
/// where the language forbids them. So are an index out of bounds, a value that was never set, and
/// what a language forbids of integers. In a function from a shader file only the path taken counts; in
/// a formula both arms of a select do. A proof covers every round of a loop, and does not say that the
/// loop ends.
///
/// The effort is limited by work and not by the clock, so a verdict is the same on every machine.
#[derive(Debug)]
pub struct Audit<'a> {
    function: &'a Function,
    inputs: Inputs,
    /// The function's steps in each of its [precisions](Self::precisions), unless it has loops.
    steps: OnceLock<Vec<Steps>>,
    /// Whether an [`Assumption`] gets its limits.
    has_limits: bool,
    pub(crate) tolerance: f64,
}

/// How many faults of one function are listed.
const MOST_FINDINGS: usize = 64;

impl<'a> Audit<'a> {
    /// An audit over the usual values. Those that the file, the engine or [`Function::range`] states
    /// are facts, and those that only a name suggests are guesses.
    #[must_use]
    pub fn new(function: &'a Function) -> Self {
        let tolerance = function.mixture.as_ref().map_or(TOLERANCE, |own| own.tolerance);
        Self {
            function,
            inputs: Inputs::of(function),
            steps: OnceLock::new(),
            has_limits: true,
            tolerance,
        }
    }

    /// Sets how far halves may take a result from that of f32: absolutely up to 1, and relatively above.
    /// It is 1/255 at first.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Takes the domains that the function's comment states, as in `// rimlight: x=0:1 n=unit`.
    ///
    /// # Errors
    ///
    /// If one is malformed, or as [`Self::given`].
    pub fn as_commented(self) -> Result<Self, Error> {
        let stated = comment::domains(&self.function.module().root().doc)?;
        stated
            .into_iter()
            .try_fold(self, |audit, (name, domain)| audit.stated(name, domain, Source::Comment))
    }

    /// Widens every parameter to its [limit](crate::catalog::Parameter::limit), as rimlight's own
    /// functions promise. Directions then need not be unit vectors, and an integer may be any.
    #[must_use]
    pub fn up_to_limits(mut self) -> Self {
        for (index, own) in self.function.parameters().iter().enumerate() {
            let integers = own.integers().map(|all| *all.start() as f32..=*all.end() as f32);
            let range = integers.unwrap_or(-own.limit()..=own.limit());
            self.inputs.state(index, Domain::Range(range), Source::Library);
        }
        self
    }

    /// Makes one input's domain a fact.
    ///
    /// # Errors
    ///
    /// If there is no such input, or the domain is empty, not finite or of another size.
    pub fn given(self, name: &str, domain: Domain) -> Result<Self, Error> {
        self.stated(name, domain, Source::Given)
    }

    fn stated(mut self, name: &str, domain: Domain, source: Source) -> Result<Self, Error> {
        let names = || self.inputs().iter().map(|input| &input.name);
        let by_path = || self.function.paths().iter().position(|own| own == name);
        let index = names().position(|own| own == name).or_else(by_path);
        let index = index.ok_or_else(|| nearest("parameter", name, names()))?;
        self.inputs.state(index, domain.fitted(&self.inputs.all[index])?, source);
        Ok(self)
    }

    /// Takes what earlier stages write as the domain of what this one reads from them, unless a comment
    /// or [`Self::given`] states another. Where several stages write a value, it may be that of any.
    /// A varying of GLSL or Godot that none of them writes is not set.
    #[must_use]
    pub fn after(mut self, earlier: &[Audit<'_>]) -> Self {
        let written: Vec<OnceLock<StageResults>> =
            earlier.iter().map(|_| OnceLock::new()).collect();
        for (index, parameter) in self.function.parameters().iter().enumerate() {
            let known = self.inputs.all[index].known();
            if known.source < Source::File || earlier.is_empty() {
                continue;
            }
            let writers = |link: &String| -> Vec<_> {
                let each = earlier.iter().zip(&written).filter_map(|(audit, written)| {
                    let columns = audit.function.output_linked(link)?;
                    let fits = columns.len() >= parameter.columns.len();
                    fits.then(|| (written.get_or_init(|| StageResults::of(audit)), columns))
                });
                each.collect()
            };
            match (known.links.iter().map(writers).find(|all| !all.is_empty()), &parameter.default)
            {
                (Some(writers), _) => {
                    stages::passed(parameter, &writers)
                        .into_iter()
                        .for_each(|own| self.inputs.set(index, own));
                }
                // An engine's output that no stage writes keeps its default.
                (None, Some(default)) if known.built_in.is_some() && !known.links.is_empty() => {
                    self.inputs.state(index, Domain::Value(default.clone()), Source::Stage);
                }
                (None, _) if parameter.is_varying() && !known.links.is_empty() => {
                    self.inputs.unset.push(index);
                }
                _ => {}
            }
        }
        self
    }

    /// Saves the search for the limits that an [`Assumption`] needs, which takes longer than its proof.
    #[doc(hidden)]
    #[must_use]
    pub fn without_limits(self) -> Self {
        Self { has_limits: false, ..self }
    }

    /// What can be [given](Self::given) a domain: the function's parameters, and then the values of
    /// the engine that some of those follow from.
    #[must_use]
    pub fn inputs(&self) -> &[Parameter] {
        &self.inputs.all
    }

    /// The domain as the command line takes it: `normal=unit power=1:16`. A built-in that follows from
    /// other values of the engine is left out, and those values are listed.
    #[must_use]
    pub fn domain(&self) -> String {
        self.inputs.domain(&|_| true)
    }

    /// Where each part of the domain comes from: `the file: power; a guess: normal view`.
    #[doc(hidden)]
    #[must_use]
    pub fn sources(&self) -> String {
        self.inputs.sources(&|_| true)
    }

    /// [`Self::domain`] and [`Self::sources`] for the inputs that a finding depends on.
    #[doc(hidden)]
    #[must_use]
    pub fn grounds(&self, finding: &Finding) -> [String; 2] {
        let is_used = |input: &Parameter| finding.inputs.contains(&input.name);
        [self.inputs.domain(&is_used), self.inputs.sources(&is_used)]
    }

    /// Looks for a proof and for a witness, and gives the verdict.
    #[must_use]
    pub fn run(&self) -> Verdict {
        self.survey(1).swap_remove(0)
    }

    /// A verdict for each operation that is undefined by itself, and then for each that stays in doubt. One
    /// that fails only because another does, or nearly does, is left out.
    ///
    /// The last verdict is a proof of all the rest, unless the audit gave up: it does after 64 faults, after
    /// three doubts, and at a loop that it cannot follow.
    #[must_use]
    pub fn run_all(&self) -> Vec<Verdict> {
        self.survey(MOST_FINDINGS)
    }

    /// The verdicts from the worst to the best, with this many witnesses or fewer.
    fn survey(&self, most: usize) -> Vec<Verdict> {
        let (excused, verdicts) = Default::default();
        let mut survey =
            Survey { most, has_limits: self.has_limits, excused, verdicts, is_complete: true };
        let case = |&precision: &Precision| Case::new(self.function, &self.inputs, precision);
        let cases: Vec<Case<'_>> = self.precisions().iter().map(case).collect();
        let declared = cases[cases.len() - 1].unrolled.clone();
        for case in cases {
            survey.add(case.declared_as(declared.clone()));
        }
        let Survey { mut verdicts, is_complete, .. } = survey;
        let is_full = most == 1 && verdicts.iter().any(|own| matches!(own, Verdict::Undefined(_)));
        if self.precisions().contains(&Precision::Declared)
            && !is_full
            && self.tolerance.is_finite()
        {
            verdicts.extend(on_large_stack(|| self.imprecision()));
        }
        verdicts.sort_by_key(|own| core::cmp::Reverse(own.severity()));
        let findings = verdicts.iter().filter(|own| {
            matches!(own, Verdict::Undefined(_) | Verdict::Imprecise(_) | Verdict::Undecided(_))
        });
        verdicts.truncate(findings.count() + usize::from(is_complete));
        verdicts
    }

    /// The precisions that a GPU may compute the function in.
    fn precisions(&self) -> &'static [Precision] {
        match self.function.audited_precision() {
            Precision::Declared if self.function.program().declares_halves => {
                &[Precision::Single, Precision::Declared]
            }
            Precision::Half => &[Precision::Half],
            _ => &[Precision::Single],
        }
    }

    /// Whether it is proved that over the [domain](Self::domain) the function is finite, with every
    /// component in `range`.
    #[must_use]
    pub fn proves_range(&self, range: RangeInclusive<f64>) -> bool {
        let range = Interval::new(*range.start(), *range.end());
        let holds_in = |&precision: &Precision| -> bool {
            let case = Case::new(self.function, &self.inputs, precision);
            case.proves_range(&usual(&case), range, PROOF_WORK)
        };
        range.low <= range.high && self.precisions().iter().all(holds_in)
    }

    /// Whether a row of arguments agrees with the facts, give or take a rounding. A built-in that
    /// follows from other values of the engine only has to lie in the range of each component.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[doc(hidden)]
    #[must_use]
    pub fn admits(&self, row: &[f32]) -> bool {
        let case = Case::new(self.function, &self.inputs, Precision::Single);
        let rounded = |range: Interval| range.widen(|x| 1e-5 * x.max(1.0));
        let possible = |own: &Parameter| -> Domain {
            own.known().possible.unwrap_or(Domain::Range(f32::NEG_INFINITY..=f32::INFINITY))
        };
        let inputs = case.variables.iter().flat_map(|own| possible(own).ranges(own.columns.len()));
        let inputs: Vec<Interval> = inputs.map(|range| interval(&range)).collect();
        let ranges = case.steps().ranges(|index| inputs[index]);
        let has_length = |own: &Parameter| -> bool {
            possible(own).length(own.columns.len()).is_none_or(|(count, length)| {
                let vector = fuzz::padded(&row[own.columns.start..][..count]);
                rounded(interval(&length)).contains(vector.as_dvec4().length())
            })
        };
        let mut arguments = case.steps().arguments.iter().enumerate();
        arguments.all(|(column, &slot)| rounded(ranges[slot]).contains(row[column].into()))
            && self.inputs()[..self.function.parameters().len()].iter().all(has_length)
    }

    /// The first undefined step that one row of arguments reaches, with subnormals kept or flushed,
    /// and with a few mixtures of halves and f32 where a GPU may choose. The domains and
    /// `rimlight: accept` play no part.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[must_use]
    pub fn at(&self, row: &[f32]) -> Option<Finding> {
        self.at_exact(&row.iter().map(|&x| x.into()).collect::<Vec<f64>>())
    }

    /// [`Self::at`] for a row that may have any 32-bit integer. The finding's witness is rounded to f32.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[must_use]
    pub fn at_exact(&self, row: &[f64]) -> Option<Finding> {
        let witness = || row.iter().map(|&x| x as f32).collect();
        let program = self.function.program();
        let points: Vec<Interval> = row.iter().map(|&x| Interval::point(x)).collect();
        let steps = |&precision: &Precision| -> Steps {
            let unrolled_for = Some(&points[..]);
            Steps::new(program, Flattening { precision, unrolled_for, ..Flattening::default() })
        };
        let all = || -> Vec<Steps> { self.precisions().iter().map(steps).collect() };
        let unrolled = program.nodes.iter().any(|node| node.form == Form::Loop).then(all);
        let each = unrolled.as_ref().unwrap_or_else(|| self.steps.get_or_init(all));
        each.iter().find_map(|steps| {
            ROUNDINGS.into_iter().chain(mixtures(steps).flatten()).find_map(|rounding| {
                let mut evaluator = steps.evaluator(rounding);
                evaluator.compute(row);
                let &(obligation, fault) = evaluator.faults().first()?;
                let reached = Reached { obligation, fault, rounding };
                Some(Finding::new(steps, each.last()?, reached, witness(), &[]))
            })
        })
    }
}

fn usual(case: &Case<'_>) -> Vec<Domain> {
    case.variables.iter().map(|variable| variable.known().usual).collect()
}
