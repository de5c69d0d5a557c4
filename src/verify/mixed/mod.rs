//! Chooses a half for each operation where that is safe, and an f32 elsewhere.
//!
//! ```
//! use rimlight::shaders::{Language, Printer};
//! use rimlight::{catalog, mixed::Mixed};
//!
//! let mixed = Mixed::of(catalog::find("lambert")?)?;
//! assert!(mixed.is_proved && mixed.halves == mixed.operations);
//! let text = Printer::new(Language::Hlsl).print([&mixed.function])?;
//! assert!(text.contains("half rl_lambert(half3 normal, half3 light) {"));
//! # Ok::<(), catalog::Error>(())
//! ```

mod reasons;
mod runs;
mod samples;
mod search;
mod work;

use crate::audit::Audit;
use crate::catalog::comment::MARK;
use crate::catalog::{Error, Function, Mixture, Precision, Target};
use crate::ir::module::{Module, Scalar};
use crate::ir::retype::{Typing, retyped};
use crate::ir::{Op, Step, Steps, prose};
use crate::languages::stack::on_large_stack;
use core::fmt;
use std::format;
use std::string::String;

pub(crate) use reasons::rounded;
pub(crate) use work::{Task, Work};

/// A function that takes more steps for one row, with each round of its loops, is too slow to sample.
const MOST_STEPS: usize = 20_000;

/// What to do about a function that is too large.
const ADVICE: &str = "mix the functions that it calls, one at a time";

/// A function with as much of its arithmetic in halves as is safe over a domain.
///
/// It is *proved* that no step is undefined, with subnormals kept and flushed. It is *sampled* that each
/// result is within the tolerance of that in f32, absolutely up to 1 and relatively above. On an edge, the
/// result may be that for inputs one rounding of a half away.
///
/// The choice is the same on every machine. It displays as two sentences on what it is safe for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mixed {
    /// The function to print, evaluate, check or draw. Its reference is the original's.
    pub function: Function,
    /// How many of its scalar operations are in halves, and how many are on floats at all.
    pub halves: usize,
    /// See [`Self::halves`]. A conversion is none of them.
    pub operations: usize,
    /// How many scalars are converted, either way.
    pub conversions: usize,
    /// Whether it is proved finite. If it is not, neither is the original, and all that leads to a step
    /// in doubt is f32.
    pub is_proved: bool,
    /// The domain, as [`Audit::domain`] has it.
    pub domain: String,
    tolerance: f64,
}

impl Mixed {
    /// The choice for the function's usual values and those that its comment states, to within 1/255.
    ///
    /// # Errors
    ///
    /// As [`Audit::as_commented`] and [`Self::over`].
    pub fn of(function: &Function) -> Result<Self, Error> {
        Self::over(&Audit::new(function).as_commented()?)
    }

    /// The choice for an audit's function, over its domain and within its [tolerance](Audit::tolerance).
    ///
    /// # Errors
    ///
    /// If the tolerance is not above 0, the function is mixed already, it takes over 20,000 steps, or
    /// the search passes its limit on work. That limit counts steps, and is the same on every machine.
    pub fn over(audit: &Audit<'_>) -> Result<Self, Error> {
        let (audit, tolerance) = (audit.widened(), audit.tolerance);
        let original = audit.described().with_precision(Precision::Single);
        let refusal =
            |why: &str| Error::new(format!("`{}` cannot be mixed: {why}", original.name()));
        if !(tolerance > 0.0 && tolerance.is_finite()) {
            return Err(refusal(&format!("the tolerance must be above 0, not {tolerance}")));
        } else if original.mixture.is_some() {
            return Err(refusal("it is mixed already"));
        }
        let audit = audit.of_mixed(&original);
        let steps = audit.steps_of_a_row();
        if steps > MOST_STEPS {
            return Err(refusal(&format!(
                "it takes about {steps} steps, and the limit is {MOST_STEPS}; {ADVICE}"
            )));
        }
        on_large_stack(|| {
            let work = Work::default();
            let unusable = || match work.is_over_limit() {
                true => {
                    refusal(&format!("the search for halves passes its limit on work; {ADVICE}"))
                }
                false => refusal("what it reads depends on the halves that it declares"),
            };
            let choice =
                search::choose(&original, &audit, tolerance, &work).ok_or_else(unusable)?;
            let typing = Typing {
                formats: &choice.formats,
                is_chosen: true,
                is_numbered: false,
                remarks: &choice.remarks,
            };
            let module = || retyped(original.module(), typing).0;
            let function = original.retyped(module(), false).ok_or_else(unusable)?;
            let (halves, operations, conversions) = counts(function.steps(Target::Gpu));
            let (is_proved, domain) = (choice.is_proved, audit.domain());
            let mixed =
                Self { function, halves, operations, conversions, is_proved, domain, tolerance };
            let function = original.retyped(documented(module(), &mixed), false);
            let mut function = function.ok_or_else(unusable)?.budget(tolerance);
            function.mixture = Some(Mixture { original: original.clone(), tolerance }.into());
            Ok(Self { function, ..mixed })
        })
    }

    /// The share of its arithmetic that is in halves, from 0 to 1.
    #[must_use]
    pub fn share(&self) -> f64 {
        self.halves as f64 / self.operations.max(1) as f64
    }

    /// What it is safe for, given the words for its domain.
    fn guarantee(&self, domain: &str) -> String {
        if self.halves == 0 {
            return "None of its arithmetic is in halves.".into();
        }
        let levels = self.tolerance.recip();
        let is_level = levels > 1.0 && (levels - 255.0).abs() < 1e-9;
        let tolerance = if is_level { "1/255".into() } else { format!("{}", self.tolerance) };
        let proof = match self.is_proved {
            true => "it is proved finite",
            false => "it is not proved finite, even in f32, but its halves are",
        };
        format!(
            "{:.0}% of its arithmetic is in halves. For {domain} {proof}, and its samples are within \
             {tolerance} of f32.",
            100.0 * self.share()
        )
    }
}

impl fmt::Display for Mixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.guarantee(&self.domain))
    }
}

/// The operations in halves, those on any floats, and the conversions.
fn counts(steps: &Steps) -> (usize, usize, usize) {
    let (mut halves, mut operations, mut conversions) = (0, 0, 0);
    for (slot, step) in steps.list.iter().enumerate() {
        let Step::Op(op, [first, ..]) = *step else { continue };
        let format = steps.formats[if op.compares() { first } else { slot }];
        match op {
            _ if !format.is_float() => {}
            Op::Convert => conversions += usize::from(steps.formats[first].is_float()),
            Op::After | Op::Sample | Op::Unset => {}
            _ => {
                (halves, operations) = (halves + usize::from(format == Scalar::F16), operations + 1)
            }
        }
    }
    (halves, operations, conversions)
}

/// The module with comments that say what its functions are safe for.
fn documented(mut module: Module, mixed: &Mixed) -> Module {
    let (is_formula, root) = (module.is_formula, module.functions.len() - 1);
    for (number, routine) in module.functions.iter_mut().enumerate() {
        let (name, doc) = (&routine.name, &routine.doc);
        let text = match (number == root, is_formula) {
            (true, true) if mixed.halves == 0 => format!("{}\n\n{mixed}", prose(doc).join("\n")),
            // An audit of the printed text reads the domain, where it would otherwise guess another.
            (true, true) => {
                let (prose, guarantee) = (prose(doc).join("\n"), mixed.guarantee("these values"));
                format!("{prose}\n\n{guarantee}\n{MARK} {}", mixed.domain)
            }
            (true, false) => format!("{}\n{mixed}", doc.trim_end()),
            _ if doc.trim_start().starts_with("Internal") => continue,
            (false, true) => format!("Internal: `{name}`, in the precision that its callers need."),
            (false, false) => {
                format!("{}\nIts precision suits only its callers here.", doc.trim_end())
            }
        };
        routine.doc = text.trim_start().into();
    }
    module
}
