//! The interval interpreter, on functions whose bounds are known.

use rimlight::catalog::{self, Backend, Bound, Function, Scalar, Simd, Target};
use rimlight::check::Check;
use rimlight::math::*;

macro_rules! function {
    (|$($parameter:ident),*| $body:expr) => {{
        shader!(
            fn probe<R: Real>($($parameter: R),*) -> R {
                $body
            }
        );
        Function::of::<probe>()
    }};
}

fn bound(function: &Function, target: Target, row: &[f32]) -> Bound {
    function.bounds(target, row).unwrap()[0]
}

fn ends(bound: Bound) -> (f32, f32) {
    (bound.low, bound.high)
}

#[test]
fn an_operation_may_round_either_way_unless_it_is_exact() {
    let sum = function!(|a, b| a + b);
    for target in [Target::Cpu, Target::Gpu] {
        assert_eq!(ends(bound(&sum, target, &[1.0, 2.0])), (3.0, 3.0));
        assert_eq!(ends(bound(&sum, target, &[1.0, 1e-30])), (1.0, 1f32.next_up()));
        assert_eq!(ends(bound(&sum, target, &[1.0, -1e-30])), (1f32.next_down(), 1.0));
    }
}

#[test]
fn only_a_gpu_divides_inexactly() {
    let quotient = function!(|a, b| a / b);
    assert_eq!(ends(bound(&quotient, Target::Cpu, &[3.0, 2.0])), (1.5, 1.5));
    let three_ulps = 3.0 * f32::EPSILON;
    assert_eq!(
        ends(bound(&quotient, Target::Gpu, &[3.0, 2.0])),
        (1.5 - three_ulps, 1.5 + three_ulps)
    );
}

#[test]
fn only_a_gpu_may_reorder_a_sum_or_flush_a_subnormal() {
    let sum = function!(|a, b, c| a + b + c);
    let row = [1e6, -1e6, 0.01];
    assert_eq!(ends(bound(&sum, Target::Cpu, &row)), (0.01, 0.01));
    assert!(bound(&sum, Target::Gpu, &row).contains((row[0] + (row[1] + row[2])).into()));

    let row = [1e-40, 0.0, 0.0];
    assert!(!bound(&sum, Target::Cpu, &row).contains(0.0));
    assert_eq!(ends(bound(&sum, Target::Gpu, &row)), (0.0, 1e-40));
}

/// An H100 gives 1e-40 for the library's functions here, where their arguments are constants.
#[test]
fn a_gpu_may_fold_zero_times_a_subnormal_to_that_subnormal() {
    let [rim_band, pulse] = ["rim_band", "pulse"].map(|name| catalog::find(name).unwrap());
    let (product, blend) = (function!(|a, b| a * b), function!(|a, b, t| mix(a, b, t)));
    let cases: [(&Function, &[f32]); 6] = [
        (rim_band, &[0.0, 1e-40]),
        (rim_band, &[1e-40; 2]),
        (pulse, &[1e-40; 3]),
        (&product, &[0.0, 1e-40]),
        (&product, &[1e-40, 0.0]),
        (&blend, &[0.0, 1e-40, 0.0]),
    ];
    for (function, row) in cases {
        let gpu = bound(function, Target::Gpu, row);
        assert!(gpu.contains(1e-40_f32.into()) && gpu.width() < 2e-40, "{gpu} at {row:?}");
        assert!(!bound(function, Target::Cpu, row).contains(1e-40_f32.into()));
    }
    assert_eq!(ends(bound(&product, Target::Gpu, &[0.0, -1e-40])), (-1e-40, 0.0));
    assert_eq!(ends(bound(&product, Target::Gpu, &[0.0, f32::MIN_POSITIVE])), (0.0, 0.0));
    assert_eq!(ends(bound(&blend, Target::Gpu, &[1.0, 1e-40, 0.0])), (1.0, 1.0));
}

/// An H100 gives this result on OpenGL ES, from dividing the distance by the range as a half.
#[test]
fn a_gpu_may_divide_in_halves_in_place_of_multiplying_by_a_reciprocal() {
    let light = rimlight::mixed::Mixed::of(catalog::find("point_light").unwrap()).unwrap().function;
    let (surface, position) =
        ([-3.896_620_5, -9.235_654, -3.418_391_2], [3.907_638_3, -3.427_066_6, -3.364_917]);
    let row = [&surface[..], &position, &[1.0; 3], &[2.0, 11.692_793, 2.0], &[0.5; 3]].concat();
    let attenuation = light.bounds(Target::Gpu, &row).unwrap()[6];
    assert!(attenuation.contains(0.002_895_437_4) && attenuation.width() < 3e-4, "{attenuation}");
}

/// An H100 gives this result, from grouping `quadratic * d * d` the other way.
#[test]
fn a_gpu_may_regroup_a_product() {
    let polynomial = catalog::find("attenuation_polynomial").unwrap();
    assert!(bound(polynomial, Target::Gpu, &[11.6326, 0.0, -1.0, 0.0859804]).contains(489.4929));

    let product = function!(|a, b, c| a * b * c);
    assert_eq!(ends(bound(&product, Target::Gpu, &[3.0, 5.0, 0.25])), (3.75, 3.75));
    for (a, b, c) in (1..2000).map(|i| (1.0 + i as f32 / 977.0, i as f32 / 7.0, 0.3)) {
        let bound = bound(&product, Target::Gpu, &[a, b, c]);
        assert!(bound.contains((a * (b * c)).into()) && bound.contains((a * c * b).into()));
    }
}

#[test]
fn an_undecided_comparison_covers_both_arms() {
    let edge = function!(|x| step(1.0, x * (1.0 / x)));
    let undecided = bound(&edge, Target::Gpu, &[41.0]);
    assert_eq!((ends(undecided), undecided.on_edge), ((0.0, 1.0), true));
    let decided = bound(&edge, Target::Cpu, &[4.0]);
    assert_eq!((ends(decided), decided.on_edge), ((1.0, 1.0), false));
}

#[test]
fn what_a_gpu_leaves_undefined_is_flagged_even_on_the_unused_side() {
    let cases = [
        (function!(|x| select(greater(x, 0.0), 1.0 / x, 0.0)), 0.0, "a divisor may be 0"),
        (function!(|x| 1.0 / x), 1e-40, "a divisor may be 0"),
        (function!(|x| 1.0 / x), 2e38, "a divisor may exceed"),
        (function!(|x| sqrt(x)), 0.0, "the argument of sqrt"),
        (function!(|x| inverse_sqrt(x)), -1.0, "the argument of inverse_sqrt"),
        (function!(|x| log2(x)), 0.0, "the argument of log2"),
        (function!(|x| exp2(x)), 128.0, "exp2 may overflow"),
        (function!(|x| tan(x)), 3.2, "the argument of tan"),
        (function!(|x| min(x * x, 1.0)), 1e20, "a result may overflow"),
    ];
    for (function, x, cause) in cases {
        let error = function.bounds(Target::Gpu, &[x]).unwrap_err().to_string();
        assert!(error.starts_with(cause) && error.ends_with("in `probe`"), "{error}");
        assert!(function.bounds(Target::Gpu, &[0.5]).is_ok());
    }
}

#[test]
fn what_overflows_inside_a_step_or_when_regrouped_has_no_bound() {
    let blend = function!(|a, b, t| mix(a, b, t));
    for target in [Target::Cpu, Target::Gpu] {
        assert!(blend.bounds(target, &[1e30, 1e30, 1e9]).is_err());
    }
    let (sum, product) = (function!(|a, b, c| a + b + c), function!(|a, b, c| a * b * c));
    // An H100 computes this as a * c / b.
    let quotient = function!(|a, b, c| a / (b / c));
    for (function, row) in
        [(sum, [3e38, -3e38, 3e38]), (product, [1e-20, 1e30, 1e20]), (quotient, [1e20; 3])]
    {
        let error = function.bounds(Target::Gpu, &row).unwrap_err().to_string();
        assert!(error.contains("may overflow if a compiler regroups it"), "{error}");
        assert!(function.bounds(Target::Cpu, &row).is_ok());
    }
}

#[test]
fn a_regrouped_product_may_be_flushed() {
    let (product, row) = (function!(|a, b, c| a * b * c), [1e6, 1e-23, 1e-19]);
    assert!(bound(&product, Target::Gpu, &row).contains(0.0));
    assert!(!bound(&product, Target::Cpu, &row).contains(0.0));
    assert!(!bound(&product, Target::Gpu, &[1e6, 1e-13, 1e-19]).contains(0.0));
}

#[test]
fn a_gpu_may_take_a_common_factor_out() {
    let difference = function!(|x, a, b| x * a - x * b);
    assert_eq!(ends(bound(&difference, Target::Gpu, &[3.0, 5.0, 1.0])), (12.0, 12.0));
    for (x, a, b) in (1..2000).map(|i| (1.0 + i as f32 / 977.0, i as f32 / 7.0, -0.3)) {
        assert!(bound(&difference, Target::Gpu, &[x, a, b]).contains((x * (a - b)).into()));
    }
    // What is left in the bracket is subnormal, and may be flushed.
    let row = [1e10, 3e-38, 2.5e-38];
    assert!(bound(&difference, Target::Gpu, &row).contains(0.0));
    assert!(!bound(&difference, Target::Cpu, &row).contains(0.0));
    // An H100 doubles the bracket first, which overflows.
    let doubled = function!(|x, a, b| (x * a + x * b) * 2.0);
    assert!(doubled.bounds(Target::Gpu, &[0.09, -1.8e38, 1.0]).is_err());
    assert!(doubled.bounds(Target::Gpu, &[0.09, -1.6e38, 1.0]).is_ok());
    let unshared = function!(|x, y, a, b| x * a - y * b);
    assert!(!bound(&unshared, Target::Gpu, &[1e10, 1e10, 3e-38, 2.5e-38]).contains(0.0));
}

/// Few samples fall inside an edge this narrow.
#[test]
fn the_budget_of_uts_covers_its_narrowest_edge_under_the_brightest_light() {
    let uts = catalog::find("shade_uts").unwrap();
    let mut row = uts.example_row();
    for (name, value) in [
        ("normal", &[0.57735026; 3][..]),
        ("light", &[0.6, 0.48, 0.64]),
        ("light_color", &[2.0; 3]),
        ("shadow", &[0.99]),
        ("shadow_level", &[0.004]),
        ("base_color", &[1.0; 3]),
        ("first_shade_color", &[0.0; 3]),
        ("base_step", &[0.995575]),
        ("base_feather", &[1e-4]),
    ] {
        row[uts.parameter(name).unwrap().columns.clone()].copy_from_slice(value);
    }
    let width = bound(uts, Target::Gpu, &row).width();
    assert!((uts.max_width() / 3.0..=uts.max_width()).contains(&width), "{width}");
}

#[test]
fn what_optimising_compilers_gave_is_within_the_bounds() {
    // DXC multiplies the mask by the lighting's share first.
    let rim = [
        [0., 0., 1.],
        [0., 0., 1.],
        [1e6, 0., 0.],
        [0.; 3],
        [0.; 3],
        [5., 0., 2e-38],
        [1., 1., 0.5],
    ];
    assert!(
        bound(catalog::find("mtoon_rim").unwrap(), Target::Gpu, rim.as_flattened()).contains(0.0)
    );
    // Fast math takes the steepness out of two terms, and reorders what is left.
    let bands =
        bound(catalog::find("bands").unwrap(), Target::Gpu, &[0.24998263, 4.0, 0.022119604]);
    assert!(bands.contains(0.16509478), "{bands}");
    // It also takes a mix's first end from one term of the second, which then cancels.
    let row = [1.0, -1.0, 0.0, 0.0, 0.0, 1.0, -1e-19, 0.0, 1.0];
    let ring = catalog::find("angel_ring_uv").unwrap().bounds(Target::Gpu, &row).unwrap()[1];
    assert!(ring.contains(-1e-19), "{ring}");
}

#[test]
fn direct3ds_sine_and_logarithm_are_covered() {
    let sine = bound(&function!(|x| sin(x)), Target::Gpu, &[1.0]);
    assert!(sine.contains(1f64.sin() + 0.00079) && !sine.contains(1f64.sin() + 0.00081));
    let (x, slip) = (2f32.powf(63.9), 1.0 + 0.99 * 2f64.powi(-21));
    assert!(bound(&function!(|x| log2(x)), Target::Gpu, &[x]).contains(f64::from(x).log2() * slip));
}

#[test]
fn a_literal_is_exact_only_if_its_digits_are() {
    let scaled = function!(|x| x * 0.1243).reference(|row| vec![f64::from(row[0]) * 0.1243]);
    Check::new(&scaled).assert(&[&Scalar, &Simd]);
    assert_eq!(ends(bound(&function!(|x| x * 0.375), Target::Gpu, &[2.0])), (0.75, 0.75));
    assert_eq!(ends(bound(&function!(|x| min(x, f32::MAX)), Target::Gpu, &[2.0])), (2.0, 2.0));
}

#[test]
fn the_power_of_the_largest_bases_is_within_its_bound_at_every_level() {
    let pow = catalog::find("pow").unwrap();
    crate::batch::at_every_level(|| {
        for row in [[2.5e38, 0.1], [3e38, 0.1], [f32::MAX, 0.9]] {
            let result = Simd.evaluate(pow, &row).unwrap()[0];
            assert!(bound(pow, Target::Cpu, &row).contains(result), "{row:?} gave {result}");
        }
    });
}

#[test]
fn a_bad_row_is_an_error() {
    let rim = catalog::find("rim").unwrap();
    let error = |row: &[f32]| rim.bounds(Target::Cpu, row).unwrap_err().to_string();
    assert_eq!(error(&[0.0; 6]), "`rim` takes 7 numbers a row, but got 6");
    assert_eq!(error(&[f32::NAN; 7]), "an argument is not finite");
}
