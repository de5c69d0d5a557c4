//! The checks.

mod rotation;
mod runner;

use super::continuity::{THOROUGH, can_move, lines};
use super::energy::{QUADRATURE_ERROR, integrate};
use super::trial::{Fault, is_within};
use super::{row, shrink, unit_vector};
use crate::catalog::{Backend, Error, Function, Kind, Role, Scalar, Simd};
use crate::ir::random::Random;
use crate::verify::audit::{Audit, Verdict};
use core::fmt;
use core::ops::{Range, RangeInclusive};
use glam::{DVec3, Vec3};
use proptest::prelude::BoxedStrategy;
use std::format;
use std::vec::Vec;

/// An integral costs thousands of rows, so it counts as this many cases.
const CASES_PER_INTEGRAL: u32 = 16;

/// Checks the properties of one function, on rows from [`row`].
///
/// A check fails only on a difference that rounding cannot explain: the slack for each input is
/// the width of [`Function::bounds`] there. A result that is not finite, or that has no
/// bound, fails as that and not as a breach of the property. The error has the input, shrunk, as the command line takes it.
///
/// ```
/// use rimlight::{catalog::Function, kit::Property, math::*};
///
/// shader!(
///     fn fog<R: Real>(distance: R, density: R) -> R {
///         exp2(-density * distance)
///     }
/// );
///
/// let fog = Function::of::<fog>();
/// Property::of(&fog).falls_with("distance")?;
/// assert_eq!(
///     Property::of(&fog).range(0.75..=1.0).unwrap_err().to_string(),
///     "`fog` leaves 0.75..=1.0 on scalar: 0.5 at distance=1 density=1",
/// );
/// # Ok::<(), rimlight::catalog::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Property<'a> {
    function: &'a Function,
    backends: &'a [&'a dyn Backend],
    cases: u32,
    seed: u64,
    exact: bool,
}

impl fmt::Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Property").field("function", &self.function.name()).finish_non_exhaustive()
    }
}

/// Setting up.
impl<'a> Property<'a> {
    /// Checks of 1,024 cases each, on [`Scalar`] and [`Simd`], from seed 0.
    #[must_use]
    pub fn of(function: &'a Function) -> Self {
        Self { function, backends: &[&Scalar, &Simd], cases: 1024, seed: 0, exact: false }
    }

    /// Sets the back ends.
    #[must_use]
    pub fn on(self, backends: &'a [&'a dyn Backend]) -> Self {
        Self { backends, ..self }
    }

    /// Sets the number of cases.
    #[must_use]
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Sets the seed. The same seed gives the same cases.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Allows nothing for rounding, as suits a range that a clamp keeps.
    #[must_use]
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }
}

/// The checks. Each returns an error if the property does not hold, or if the function lacks a
/// parameter that it needs.
impl Property<'_> {
    /// Every component of the result lies in `range`.
    pub fn range(self, range: RangeInclusive<f64>) -> Result<(), Error> {
        self.check_range(&range)?;
        self.run(row(self.function), |trial, row| trial.reading(row)?.within(&range))
    }

    /// No step is undefined in the usual ranges, by a proof and not by samples: see [`Audit`].
    /// The back ends, cases and seed play no part.
    pub fn proved_finite(self) -> Result<(), Error> {
        match Audit::new(self.function).tolerance(f64::INFINITY).run() {
            Verdict::Finite | Verdict::Assumed(_) => Ok(()),
            Verdict::Undefined(finding) | Verdict::Imprecise(finding) => {
                let row = self.function.format_row(&finding.witness);
                Err(self.error(&format!("is undefined at {row}: {finding}")))
            }
            Verdict::Undecided(finding) | Verdict::Accepted(finding) => {
                Err(self.error(&format!("is not proved finite: there may be {finding}")))
            }
        }
    }

    /// [`Self::proved_finite`], and a proof that every component of the result lies in `range` on
    /// any GPU. Nothing is allowed for rounding, so leave room for it unless a clamp keeps the
    /// range.
    pub fn proved_range(self, range: RangeInclusive<f64>) -> Result<(), Error> {
        self.check_range(&range)?;
        if Audit::new(self.function).proves_range(range.clone()) {
            return Ok(());
        }
        self.proved_finite()?;
        if self.cases == 0 || self.backends.is_empty() {
            return Err(self.error(&format!("is not proved to stay in {range:?}")));
        }
        self.run(row(self.function), |trial, row| trial.results(row)?.within(&range))?;
        Err(self.error(&format!("is not proved to stay in {range:?}, though no case left it")))
    }

    /// No component jumps as a number moves through its range, or as a direction turns. Whole numbers
    /// and integers are held still.
    ///
    /// A steep edge or a root at 0 is no jump, unless all of it lies between neighbouring floats. Nor
    /// is a step of less than 2e-6, relative to the results around it or to 1. It needs no bounds, and
    /// [`Self::exact`] plays no part.
    ///
    /// ```
    /// use rimlight::{catalog, kit::Property};
    ///
    /// Property::of(catalog::find("rim")?).continuous()?;
    /// let error = Property::of(catalog::find("rim_band")?).continuous().unwrap_err();
    /// assert!(error.to_string().starts_with("`rim_band` jumps at value=0.4 "));
    /// # Ok::<(), catalog::Error>(())
    /// ```
    pub fn continuous(self) -> Result<(), Error> {
        if !self.function.parameters().iter().any(can_move) {
            return Err(
                self.error("has no parameter that can move: each is whole or has one value")
            );
        }
        let cases =
            (proptest::bool::weighted(THOROUGH), row(self.function), unit_vector(), share());
        self.for_cases(cases, |(is_thorough, row, towards, share)| {
            self.on_each_backend(|trial| trial.evaluate(row).map(drop))?;
            lines(self.function, row, *towards).iter().try_for_each(|line| {
                match line.search(f64::from(*share), *is_thorough) {
                    Ok(None) => Ok(()),
                    Ok(Some(jump)) => self.on_each_backend(|trial| line.refute(trial, &jump)),
                    // Only what a back end cannot evaluate either is the function's fault.
                    Err(position) => self.on_each_backend(|trial| {
                        trial.evaluate(&line.rounded_row(position)).map(drop)
                    }),
                }
            })
        })
    }

    /// No component falls as `parameter` grows, or for a direction, as it turns towards `normal`.
    pub fn rises_with(self, parameter: &str) -> Result<(), Error> {
        self.monotone(parameter, true)
    }

    /// No component rises as `parameter` grows, or for a direction, as it turns towards `normal`.
    pub fn falls_with(self, parameter: &str) -> Result<(), Error> {
        self.monotone(parameter, false)
    }

    /// Turning all directions and positions together about the origin changes nothing.
    pub fn rotation_invariant(self) -> Result<(), Error> {
        self.rotation(false)
    }

    /// The same, but the result starts with a vector, which turns with them.
    pub fn rotation_equivariant(self) -> Result<(), Error> {
        if self.function.outputs() < 3 {
            return Err(self.error("gives no vector that could turn"));
        }
        self.rotation(true)
    }

    /// Swapping `light` and `view` changes nothing, where both are above any `normal`'s horizon.
    pub fn reciprocal(self) -> Result<(), Error> {
        let (light, view) = (self.direction(Role::Light)?, self.direction(Role::View)?);
        let normal = self.direction(Role::Normal).ok();
        self.run(row(self.function), |trial, row| {
            let mut row = row.clone();
            for columns in [&light, &view] {
                let own = read(&row, columns);
                let height = normal.as_ref().map_or(1.0, |normal| read(&row, normal).dot(own));
                if height == 0.0 {
                    return Ok(());
                }
                write(&mut row, columns, own * height.signum() + 0.0);
            }
            let before = trial.reading(&row)?;
            light.clone().zip(view.clone()).for_each(|(a, b)| row.swap(a, b));
            // v·h and l·h differ by the rounding of the two unit vectors, which `agrees` allows for.
            trial.agrees(&before, &row, "is not reciprocal")
        })
    }

    /// The integral of each component over all directions of `light` lies in `range`, give or take
    /// 0.2% for the quadrature. It runs a sixteenth of the cases.
    ///
    /// Give it a BRDF times its cosine: `0.0..=1.0` then says that it creates no energy.
    pub fn energy(self, range: RangeInclusive<f64>) -> Result<(), Error> {
        let (normal, light) = (self.direction(Role::Normal)?, self.direction(Role::Light)?);
        let view = self.direction(Role::View).unwrap_or(normal.clone());
        self.check_range(&range)?;
        let few = self.cases(self.cases.div_ceil(CASES_PER_INTEGRAL));
        few.run(row(self.function), |trial, row| {
            let [normal, view] = [&normal, &view].map(|columns| read(row, columns).normalize());
            let sums = integrate(trial, row, light.clone(), normal, view)?;
            match sums.iter().find(|&&sum| !is_within(&range, sum, QUADRATURE_ERROR * sum.abs())) {
                Some(sum) => Err(Fault::Refuted {
                    claim: format!("has an integral over `light` outside {range:?}"),
                    evidence: format!("{sum:.3} at {}", self.function.format_row(row)),
                }),
                None => Ok(()),
            }
        })
    }

    fn monotone(self, name: &str, rising: bool) -> Result<(), Error> {
        let parameter = self.function.parameter(name)?;
        let (columns, high) = (&parameter.columns, *parameter.range.end());
        let normal = (parameter.kind == Kind::Direction).then(|| self.direction(Role::Normal));
        let normal = normal.transpose()?;
        if normal.as_ref() == Some(columns) {
            return Err(self.error("cannot turn `normal` towards itself: name another direction"));
        }
        let claim = format!("does not {} with `{name}`", if rising { "rise" } else { "fall" });
        self.run((row(self.function), share()), |trial, (row, share)| {
            let mut moved = row.clone();
            let after = if let Some(normal) = &normal {
                let (own, normal) = (read(row, columns), read(row, normal));
                write(
                    &mut moved,
                    columns,
                    own.lerp(normal, f64::from(*share)).normalize_or(normal),
                );
                trial.turned_reading(&moved)?
            } else {
                for x in &mut moved[columns.clone()] {
                    let grown = *x + share * (high - *x).max(0.0);
                    *x = if parameter.kind == Kind::Whole { grown.ceil() } else { grown };
                }
                trial.reading(&moved)?
            };
            let before = trial.reading(row)?;
            if rising { before.at_most(&after, &claim) } else { after.at_most(&before, &claim) }
        })
    }

    fn check_range(self, range: &RangeInclusive<f64>) -> Result<(), Error> {
        if range.is_empty() {
            return Err(self.error(&format!("was not checked: the range {range:?} is empty")));
        }
        Ok(())
    }

    fn direction(self, role: Role) -> Result<Range<usize>, Error> {
        let why = || {
            format!("needs a direction whose role is `{role}` for this check: see `Function::role`")
        };
        crate::verify::check::samples::columns(self.function, role)
            .ok_or_else(|| self.error(&why()))
    }
}

/// A share of the way, in (0, 1]: small ones find a local dip, and large ones a slow drift.
fn share() -> BoxedStrategy<f32> {
    const SMALLEST: f32 = 1e-6;
    let draw = |random: &mut Random| match random.below(4) {
        0 => random.scale(SMALLEST, 0.1),
        _ => random.between(SMALLEST, 1.0),
    };
    shrink::strategy(draw, |&share| -> Vec<f32> { shrink::numbers(share, None, &(SMALLEST..=1.0)) })
}

fn read(row: &[f32], columns: &Range<usize>) -> DVec3 {
    Vec3::from_slice(&row[columns.clone()]).as_dvec3()
}

fn write(row: &mut [f32], columns: &Range<usize>, vector: DVec3) {
    vector.as_vec3().write_to_slice(&mut row[columns.clone()]);
}
