//! The interval interpreter, on functions whose bounds are known.

use rimlight::catalog::{self, Bound, Function, Target};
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
        (function!(|x| sin(x)), 3.2, "the argument of sin"),
        (function!(|x| min(x * x, 1.0)), 1e20, "a result may overflow"),
    ];
    for (function, x, cause) in cases {
        let error = function.bounds(Target::Gpu, &[x]).unwrap_err().to_string();
        assert!(error.starts_with(cause) && error.ends_with("in `probe`"), "{error}");
        assert!(function.bounds(Target::Gpu, &[0.5]).is_ok());
    }
}

#[test]
fn a_bad_row_is_an_error() {
    let rim = catalog::find("rim").unwrap();
    let error = |row: &[f32]| rim.bounds(Target::Cpu, row).unwrap_err().to_string();
    assert_eq!(error(&[0.0; 6]), "`rim` takes 7 numbers a row, but got 6");
    assert_eq!(error(&[f32::NAN; 7]), "an argument is not finite");
}
