//! What one sample must satisfy.

use super::{Report, samples};
use crate::catalog::{Bound, Function, Role, Target};
use glam::Vec3;
use std::format;
use std::vec::Vec;

/// Below this length, the sum of the light and the view has no reliable direction.
const NEARLY_OPPOSITE: f32 = 0.05;

/// Below this length, the cross product of the normal and a tangent has no reliable direction.
const NEARLY_PARALLEL: f32 = 0.05;

/// Below this length, the light's projection on some axes has no reliable direction.
const NEARLY_OVERHEAD: f32 = 0.05;

/// With a z below this, a normal in tangent space faces straight into the surface.
const INWARDS: f32 = -0.99;

/// With the cosines of both the light and the view below this, a BRDF that clamps them and divides
/// by them is at its pole.
const ON_THE_HORIZON: f32 = 1e-3;

/// One row of arguments that is being judged.
pub(super) struct Sample<'a> {
    pub function: &'a Function,
    pub row: &'a [f32],
    /// What the reference gives, if that counts.
    pub exact: Option<&'a [f64]>,
    /// Whether it is in the usual ranges, where the budget applies.
    pub usual: bool,
    /// Whether it has been excused from the budget.
    pub exempt: bool,
}

impl Sample<'_> {
    /// Derives the bounds, and checks them against the reference and the budget.
    pub fn judge_bounds(&mut self, target: Target, report: &mut Report) -> Option<Vec<Bound>> {
        let Self { function, row, .. } = *self;
        let backend = if target == Target::Gpu { "gpu" } else { "scalar" };
        let bounds = function.bounds(target, row);
        let advice = if self.usual {
            ""
        } else {
            "; the sample is an extreme one, which needs a clamp or `extremes(0)`"
        };
        let no_bound =
            |why| report.fail(function, row, backend, format!("it has no bound: {why}{advice}"));
        let bounds = bounds.map_err(no_bound).ok()?;

        // A blend with such a normal can be shorter than any vector that is normalised exactly.
        let exact = self.exact.filter(|_| !faces_inwards(function, row)).unwrap_or_default();
        if let Some((value, bound)) = outside(exact, &bounds, Bound::contains_reference) {
            let why = format!("the reference gave {value:?}, outside {bound}");
            report.fail(function, row, backend, why);
        }
        let width = bounds.iter().map(relative_width).fold(0.0, f64::max);
        let budget = function.max_width();
        if self.usual && self.is_singular(&bounds) {
            self.exempt |= width > budget;
        } else if self.usual {
            report.widest = report.widest.max(width);
            if width > budget {
                let why = format!(
                    "its bound is {width:.1e} wide, over its budget of {budget:e}; avoid a difference \
                     of nearly equal terms, narrow a range, or raise the budget"
                );
                report.fail(function, row, backend, why);
            }
        }
        Some(bounds)
    }

    /// Checks the result of the back end with this number and name.
    pub fn judge_result(
        &self,
        (number, backend): (usize, &str),
        result: &[f64],
        bounds: &[Bound],
        report: &mut Report,
    ) {
        if let Some((value, bound)) = outside(result, bounds, Bound::contains) {
            let is_single = f64::from(value as f32) == value;
            let value = if is_single { format!("{:?}", value as f32) } else { format!("{value}") };
            let why = format!("{backend} gave {value}, outside {bound}");
            report.fail(self.function, self.row, backend, why);
        }
        if let Some(exact) = self.exact.filter(|_| !self.is_singular(bounds)) {
            let errors = result.iter().zip(exact).map(|(x, y)| (x - y).abs() / y.abs().max(1.0));
            report.worst_errors[number] = errors.fold(report.worst_errors[number], f64::max);
        }
    }

    /// Whether the sample is on a jump or at a pole, where no bound can be narrow.
    fn is_singular(&self, bounds: &[Bound]) -> bool {
        bounds.iter().any(|bound| bound.on_edge) || is_degenerate(self.function, self.row)
    }
}

/// The first value that its bound does not admit, with that bound.
fn outside(
    values: &[f64],
    bounds: &[Bound],
    admits: fn(&Bound, f64) -> bool,
) -> Option<(f64, Bound)> {
    values.iter().copied().zip(bounds.iter().copied()).find(|(value, bound)| !admits(bound, *value))
}

/// The width, relative to the result where that exceeds 1.
pub(super) fn relative_width(bound: &Bound) -> f64 {
    bound.width() / f64::from(bound.low.abs().min(bound.high.abs()).max(1.0))
}

/// Whether the directions lie so that rounding decides what a formula derives from them.
fn is_degenerate(function: &Function, row: &[f32]) -> bool {
    let direction = |role| samples::columns(function, role).map(|at| Vec3::from_slice(&row[at]));
    let [normal, light, view, tangent] =
        [Role::Normal, Role::Light, Role::View, Role::Tangent].map(direction);
    let higher = normal.zip(light.zip(view)).map(|(n, (l, v))| n.dot(l).max(n.dot(v)));
    light.zip(view).is_some_and(|(l, v)| (l + v).length() < NEARLY_OPPOSITE)
        || normal.zip(tangent).is_some_and(|(n, t)| n.cross(t).length() < NEARLY_PARALLEL)
        || higher.is_some_and(|cosine| cosine < ON_THE_HORIZON)
        || light.is_some_and(|light| is_overhead(function, row, light))
        || faces_inwards(function, row)
}

/// Whether a function has several axes of its own, such as a head's, and the light is nearly
/// perpendicular to them all. Its bearing among them is then lost.
fn is_overhead(function: &Function, row: &[f32], light: Vec3) -> bool {
    let axes = function
        .parameters()
        .iter()
        .filter(|own| own.role == Role::Direction && own.columns.len() == 3);
    let cosines = axes.map(|own| Vec3::from_slice(&row[own.columns.clone()]).dot(light));
    cosines.clone().count() > 1 && cosines.map(|x| x * x).sum::<f32>().sqrt() < NEARLY_OVERHEAD
}

/// Whether a normal in tangent space points straight into the surface, as no map's does.
fn faces_inwards(function: &Function, row: &[f32]) -> bool {
    samples::columns(function, Role::Mapped).is_some_and(|at| row[at.end - 1] < INWARDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random samples come this near the pole about once in a million.
    #[test]
    fn a_light_that_nears_the_top_of_a_head_never_fails_the_budget() {
        let function = crate::catalog::find("face_shadow").unwrap();
        let (forward, right) = (Vec3::new(0.6, 0.48, 0.64), Vec3::new(0.8, -0.36, -0.48));
        let (mut report, mut exempt) = (Report::new(function, 0, 0), Vec::new());
        for tilt in (0..100).map(|step| 1e-4 * 1.1_f32.powi(step)) {
            let light = (forward.cross(right) + tilt * (0.6 * forward + 0.8 * right)).normalize();
            // The samples lie in the middle of the narrowest edge, which is at (1 - 0.6) / 2.
            let directions = [forward, right, light].map(|own| own.to_array());
            let row = [&[0.2; 2], directions.as_flattened(), &[0.01]].concat();
            let mut sample =
                Sample { function, row: &row, exact: None, usual: true, exempt: false };
            sample.judge_bounds(Target::Gpu, &mut report);
            exempt.extend(sample.exempt.then_some(tilt));
        }
        assert!(report.passed(), "{report}");
        assert!(!exempt.is_empty() && exempt.iter().all(|&tilt| tilt < 0.051), "{exempt:?}");
    }

    #[test]
    fn a_black_metal_keeps_its_digits_at_the_peak_of_a_highlight() {
        let function = crate::catalog::find("shade_gltf").unwrap();
        let directions = [[0.0, 0.0, 1.0], [0.6, 0.0, 0.8], [-0.6, 0.0, 0.8]];
        let (light, black, roughness) = ([2.0, 2.0, 2.0, 1.0], [0.0; 3], 0.045);
        let row = [directions.as_flattened(), &light, &black, &[0.999_975, roughness]].concat();
        let bounds = function.bounds(Target::Gpu, &row).unwrap();
        assert!(relative_width(&bounds[0]) < 1e-4, "{}", bounds[0]);
    }
}
