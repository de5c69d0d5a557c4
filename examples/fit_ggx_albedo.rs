//! Finds the coefficients of `ggx_albedo`: integrates `ggx` over the light, fits two ratios of
//! polynomials to the result, and prints their coefficients and their worst errors.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, PI};

use rimlight::glam::{DVec2, DVec3, dvec2, dvec3};
use rimlight::reference::{ggx, ggx_albedo};

/// The floor that `ggx` puts on the roughness.
const MIN_ROUGHNESS: f64 = 0.045;

/// Below this cosine a view is grazing: it covers a hundredth of a sphere's picture.
const GRAZING: f64 = 0.1;

/// How much an error at a grazing view counts, beside one elsewhere.
const GRAZING_WEIGHT: f64 = 0.12;

const COUNT: usize = 12;

type Coefficients = [f64; COUNT];

/// The scale and the bias. With positive coefficients both lie in [0, 1], and so does their sum.
fn model(coefficients: &Coefficients, n_dot_v: f64, roughness: f64) -> DVec2 {
    let [a, b, c, d, e, f, g, h, i, j, k, l] = *coefficients;
    let (v, u, r) = (n_dot_v, 1.0 - n_dot_v, roughness);
    let alpha = r * r;
    let alpha2 = alpha * alpha;
    let kept = v * v * v + alpha2 * (a * v + b * r);
    let lost = alpha * v * (c * v * v + alpha * (d + alpha2 * (e + f * v * v)));
    let edge = u * u * u * (1.0 + g * u * v + h * alpha);
    let face = v * (i + j * v) + alpha * (k + l * alpha);
    kept / (kept + lost) * dvec2(face, edge) / (face + edge)
}

/// The true scale and bias, by the midpoint rule over the facets that reflect the view upwards.
///
/// A facet's slope is α·tan(angle). Even steps of that angle crowd where GGX has its facets, which
/// is importance sampling, and still reach into its long tail.
fn integrate(n_dot_v: f64, roughness: f64) -> DVec2 {
    const AZIMUTHS: u32 = 24;
    const ANGLES: u32 = 96;
    let midpoints = |count: u32| (0..count).map(move |i| (f64::from(i) + 0.5) / f64::from(count));
    let alpha = roughness * roughness;
    let view = dvec3((1.0 - n_dot_v * n_dot_v).sqrt(), 0.0, n_dot_v);
    // A channel with an f0 of 0 reflects the bias, and one with 1 the scale as well.
    let f0 = DVec3::Y;
    let mut sum = DVec3::ZERO;
    // The lobe is symmetric about the plane of the view, so half a turn counts twice.
    for azimuth in midpoints(AZIMUTHS) {
        let (sin, cos) = (PI * azimuth).sin_cos();
        let horizon_slope = ((FRAC_PI_2 + (view.x * cos).atan2(view.z)) / 2.0).tan();
        let horizon_angle = (horizon_slope / alpha).atan();
        for share in midpoints(ANGLES) {
            let tangent = (share * horizon_angle).tan();
            let slope = alpha * tangent;
            let halfway = dvec3(slope * cos, slope * sin, 1.0).normalize();
            let light = (-view).reflect(halfway);

            let slope_step = alpha * (1.0 + tangent * tangent) * horizon_angle / f64::from(ANGLES);
            let slope_area = slope * slope_step * 2.0 * PI / f64::from(AZIMUTHS);
            let solid_angle = 4.0 * view.dot(halfway) * halfway.z.powi(3) * slope_area;
            sum += ggx(DVec3::Z, light, view, f0, roughness) * light.z * solid_angle;
        }
    }
    dvec2(sum.y - sum.x, sum.x)
}

struct Sample {
    n_dot_v: f64,
    roughness: f64,
    truth: DVec2,
}

impl Sample {
    /// The relative error of a white metal with its gain, then the scale's and the bias's.
    fn errors(&self, fitted: DVec2) -> DVec3 {
        let error = fitted - self.truth;
        dvec3(self.truth.element_sum() / fitted.element_sum() - 1.0, error.x, error.y)
    }
}

/// A grid with `steps` along each axis, closer towards the grazing views, and some rows of those.
fn samples(steps: u32) -> Vec<Sample> {
    let evenly = |steps: u32| (0..=steps).map(move |i| f64::from(i) / f64::from(steps));
    let grazing = evenly(steps / 4).map(|t| 0.002 + 0.09 * t);
    let facing = evenly(steps).map(|t| GRAZING + (1.0 - GRAZING) * t * t);
    let row = |n_dot_v| {
        evenly(steps).map(move |t| {
            let roughness = MIN_ROUGHNESS + (1.0 - MIN_ROUGHNESS) * t;
            Sample { n_dot_v, roughness, truth: integrate(n_dot_v, roughness) }
        })
    };
    grazing.chain(facing).flat_map(row).collect()
}

/// Every error that the fit should make small.
fn residuals(samples: &[Sample], coefficients: &Coefficients) -> Vec<f64> {
    let weighted = |sample: &Sample| {
        let weight = if sample.n_dot_v < GRAZING { GRAZING_WEIGHT } else { 1.0 };
        (weight * sample.errors(model(coefficients, sample.n_dot_v, sample.roughness))).to_array()
    };
    samples.iter().flat_map(weighted).collect()
}

/// One damped Gauss-Newton step on the sum of the residuals to an even `power`. It moves the
/// logarithms of the coefficients, which therefore stay positive.
fn improve(samples: &[Sample], power: i32, coefficients: Coefficients) -> Coefficients {
    const NUDGE: f64 = 1e-6;
    const DAMPING: f64 = 1e-5;
    const MAX_STEP: f64 = 0.2;
    let errors = residuals(samples, &coefficients);
    let worst = errors.iter().fold(0.0, |worst, error| error.abs().max(worst));
    let weights: Vec<f64> = errors.iter().map(|error| (error / worst).powi(power - 2)).collect();
    let jacobian: [Vec<f64>; COUNT] = from_fn(|column| {
        let mut nudged = coefficients;
        nudged[column] *= NUDGE.exp();
        residuals(samples, &nudged)
            .iter()
            .zip(&errors)
            .map(|(new, old)| (new - old) / NUDGE)
            .collect()
    });
    let dot = |a: &[f64], b: &[f64]| -> f64 {
        a.iter().zip(b).zip(&weights).map(|((a, b), weight)| a * b * weight).sum()
    };
    let mut matrix = from_fn(|row| from_fn(|column| dot(&jacobian[row], &jacobian[column])));
    for (i, row) in matrix.iter_mut().enumerate() {
        row[i] += DAMPING;
    }
    let step = solve(matrix, from_fn(|row| -dot(&jacobian[row], &errors) / f64::from(power - 1)));
    from_fn(|i| coefficients[i] * step[i].clamp(-MAX_STEP, MAX_STEP).exp())
}

/// Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn solve(mut matrix: [[f64; COUNT]; COUNT], mut right: [f64; COUNT]) -> [f64; COUNT] {
    for pivot in 0..COUNT {
        for row in (0..COUNT).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            right[row] -= factor * right[pivot];
        }
    }
    from_fn(|i| right[i] / matrix[i][i])
}

/// Least squares first, then ever higher powers, in whose sum only the worst errors count.
fn fit(samples: &[Sample]) -> Coefficients {
    const STEPS: u32 = 100;
    let mut coefficients = [1.0; COUNT];
    for power in [2, 4, 8, 16, 32] {
        for _ in 0..STEPS {
            coefficients = improve(samples, power, coefficients);
        }
    }
    coefficients
}

/// `x` to four significant digits.
fn rounded(x: f64) -> f64 {
    format!("{x:.3e}").parse().expect("a printed number can be read")
}

fn report(name: &str, samples: &[Sample], function: impl Fn(f64, f64) -> DVec2) {
    println!("worst errors of {name}:");
    for (views, grazing) in [("≥", false), ("<", true)] {
        let [albedo, scale, bias] = samples
            .iter()
            .filter(|sample| (sample.n_dot_v < GRAZING) == grazing)
            .map(|sample| sample.errors(function(sample.n_dot_v, sample.roughness)).abs())
            .fold(DVec3::ZERO, DVec3::max)
            .to_array();
        let percent = 100.0 * albedo;
        println!("  n·v {views} {GRAZING}: albedo {percent:.2}%, scale {scale:.4}, bias {bias:.4}");
    }
}

fn main() {
    let coefficients = fit(&samples(24)).map(rounded);
    for (name, coefficient) in ('a'..).zip(coefficients) {
        println!("{name} = {coefficient}");
    }
    // A finer grid, nearly all of which the fit has not seen.
    let unseen = samples(59);
    report("this fit", &unseen, |n_dot_v, roughness| model(&coefficients, n_dot_v, roughness));
    report("ggx_albedo", &unseen, ggx_albedo);
}
