//! How far results in halves are from those in full precision.
//!
//! On an edge, one rounding of an input changes the result by more than the tolerance. There the result
//! may be any that the reference has for inputs so near.

use crate::catalog::{Function, Kind, Parameter, Precision::Half};
use crate::ir::Interval;
use crate::ir::random::Random;
use std::boxed::Box;
use std::vec::Vec;

/// One level of a picture with eight bits.
pub const TOLERANCE: f64 = 1.0 / 255.0;

/// So many of a sample's neighbours are a whole rounding away, which finds most edges. The rest lie between.
const CORNERS: usize = 256;

/// The results for a row of arguments, if they are finite.
type Reference<'a> = Box<dyn FnMut(&[f32]) -> Option<Vec<f64>> + 'a>;

/// Measures the errors of results against a reference, and allows for edges.
pub struct ErrorMeter<'a> {
    function: &'a Function,
    is_integer: Vec<bool>,
    reference: Reference<'a>,
    pub tolerance: f64,
    /// How many rows around a sample are tried.
    neighbours: usize,
}

/// A row of arguments, and what the reference gives there and near it.
#[derive(Clone)]
pub struct Sample {
    pub row: Vec<f32>,
    pub exact: Vec<f64>,
    /// The range of each result over the neighbours that have been tried.
    around: Vec<Interval>,
    tried: usize,
}

impl Sample {
    /// Whether a result was so far off that an edge was looked for.
    pub fn was_widened(&self) -> bool {
        self.tried > 0
    }
}

impl<'a> ErrorMeter<'a> {
    pub fn new(
        function: &'a Function,
        tolerance: f64,
        neighbours: usize,
        reference: impl FnMut(&[f32]) -> Option<Vec<f64>> + 'a,
    ) -> Self {
        let (is_integer, reference) = (function.integer_outputs(), Box::new(reference));
        Self { function, is_integer, reference, tolerance, neighbours }
    }

    /// The sample for a row, unless the reference is not finite there.
    pub fn sample(&mut self, row: Vec<f32>) -> Option<Sample> {
        let exact = (self.reference)(&row)?;
        let around = exact.iter().copied().map(Interval::point).collect();
        Some(Sample { row, exact, around, tried: 0 })
    }

    /// The largest error of these results, which is relative above 1. It looks for an edge only until the
    /// error is small `enough`.
    pub fn error(&mut self, sample: &mut Sample, results: &[f64], enough: f64) -> f64 {
        loop {
            let each = results.iter().enumerate().map(|(at, &own)| self.error_of(sample, at, own));
            let error = each.fold(0.0, f64::max);
            if error <= enough || error.is_infinite() || sample.tried == self.neighbours {
                return error;
            }
            let (mut row, mut random) = (sample.row.clone(), Random::new(sample.tried as u64));
            let is_corner = sample.tried < CORNERS;
            let mut share =
                || if is_corner { random.pick(&[1.0, -1.0]) } else { random.between(-1.0, 1.0) };
            for parameter in self.function.parameters() {
                nudge(parameter, &mut row[parameter.columns.clone()], &mut share);
            }
            for (range, result) in
                sample.around.iter_mut().zip((self.reference)(&row).unwrap_or_default())
            {
                *range = range.hull(Interval::point(result));
            }
            sample.tried += 1;
        }
    }

    fn error_of(&self, Sample { exact, around, .. }: &Sample, at: usize, result: f64) -> f64 {
        if !result.is_finite() {
            return f64::INFINITY;
        }
        let scale = if self.is_integer[at] { 1.0 } else { exact[at].abs().max(1.0) };
        let is_on_edge = around[at].width() > self.tolerance * scale;
        let nearest =
            if is_on_edge { result.clamp(around[at].low, around[at].high) } else { exact[at] };
        (result - nearest).abs() / scale
    }
}

/// Moves each component by a `share` of one rounding of a half.
///
/// A unit vector only turns, or a highlight would count as an edge. A coordinate moves no further than
/// one below 1 does, or a late time would excuse anything.
fn nudge(parameter: &Parameter, value: &mut [f32], share: &mut impl FnMut() -> f32) {
    if parameter.kind == Kind::Whole || parameter.format.is_integer() {
        return;
    }
    let is_unit = parameter.kind == Kind::Direction;
    let length = |value: &[f32]| value.iter().map(|x| x * x).sum::<f32>().sqrt();
    let before = length(value);
    for x in value.iter_mut() {
        let size = match x.abs() {
            _ if is_unit => 0.5 * before,
            size if parameter.is_coordinate() => size.min(0.5),
            size => size,
        };
        // A subnormal half may become 0, but no rounding changes a sign.
        let moved = *x + Half.ulp(size.into()).max(Half.tiny()) as f32 * share();
        *x = if is_unit || (moved < 0.0) == (*x < 0.0) { moved } else { 0.0 };
    }
    if is_unit && before > 0.0 {
        let scale = before / length(value);
        value.iter_mut().for_each(|x| *x *= scale);
    }
}
