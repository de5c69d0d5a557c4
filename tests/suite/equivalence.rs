//! Every function on the CPU, against the reference and the bounds.

use crate::batch::{at_every_level, directions};
use rimlight::batch::{self, Level};
use rimlight::catalog::{self, Backend, Error, Function, Scalar, Simd, Target};
use rimlight::check::Check;

struct At(Level);

impl Backend for At {
    fn name(&self) -> &str {
        "simd"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        self.0.limit(|| Simd.evaluate(function, rows))
    }
}

#[test]
fn every_function_passes_as_a_scalar_and_at_every_level() {
    let levels: Vec<At> = Level::available().map(At).collect();
    let mut backends: Vec<&dyn Backend> = vec![&Scalar];
    backends.extend(levels.iter().map(|level| level as &dyn Backend));
    for function in catalog::all() {
        let report = Check::new(function).samples(8000).extremes(8000).run(&backends).unwrap();
        assert!(report.passed(), "{report}");
        // A million samples find wider bounds than these few, by a factor that is largest where
        // the widest lie beside a pole.
        let (budget, widest) = (function.max_width(), report.widest);
        assert!(
            budget <= 40.0 * widest,
            "the budget {budget:e} is stale beside {widest:e}: {report}"
        );
    }
}

#[test]
fn an_argument_that_is_not_finite_never_panics_or_disturbs_another_row() {
    for function in catalog::all() {
        let clean = function.example_row();
        for backend in [&Scalar as &dyn Backend, &Simd] {
            let expected = backend.evaluate(function, &clean).unwrap();
            for column in 0..function.inputs() {
                for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
                    let mut rows = clean.repeat(2);
                    rows[column] = bad;
                    let results = backend.evaluate(function, &rows).unwrap();
                    assert_eq!(results[function.outputs()..], expected, "{}", function.name());
                }
            }
        }
    }
}

#[test]
fn uniform_exponents_stay_within_the_bounds() {
    let (pow, mut bases) = (catalog::find("pow").unwrap(), vec![0.0, -0.0, -0.5, 1e-40, 1.0, 1e6]);
    bases.extend(directions(0.4).iter().map(|v| 1.5 * v.x.abs()));
    at_every_level(|| {
        for exponent in (-20..=20).map(|halves| halves as f32 / 2.0) {
            let mut out = vec![f32::NAN; bases.len()];
            batch::pow(&bases, exponent, &mut out).unwrap();
            for (&base, &result) in bases.iter().zip(&out) {
                let bound = pow.bounds(Target::Cpu, &[base, exponent]).unwrap()[0];
                assert!(bound.contains(result.into()), "{base}^{exponent} = {result}, not {bound}");
            }
        }
    });
}

#[test]
fn a_negative_exponent_gives_the_true_power_at_every_level() {
    let ceiling = 2f32.powi(120);
    let cases = [
        (2.0, -1.0, 0.5),
        (2.0, -125.0, 0.5f32.powi(125)),
        (2.0, -200.0, 0.0),
        (0.25, -1.5, 8.0),
        (0.5, -200.0, ceiling),
        (1.0, -7.0, 1.0),
        (0.0, -0.01, ceiling),
        (-0.0, -3.0, ceiling),
        (-2.0, -3.0, ceiling),
    ];
    at_every_level(|| {
        for (base, exponent, wanted) in cases {
            let (mut uniform, mut varying) = ([f32::NAN; 70], [f32::NAN; 70]);
            batch::pow(&[base; 70], exponent, &mut uniform).unwrap();
            batch::pow(&[base; 70], &[exponent; 70], &mut varying).unwrap();
            assert_eq!([uniform, varying], [[wanted; 70]; 2], "{base}^{exponent}");
            assert_eq!(rimlight::pow(base, exponent), wanted);
            assert_eq!(rimlight::math::powf(base, exponent), wanted);
        }
    });
}
