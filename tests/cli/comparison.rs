//! `eval` with `expected` columns.

use crate::run::{BACKENDS, eval, rimlight};
use rimlight::catalog::{self, Target};

const RAMP: &str = "linearstep edge0=0 edge1=1";

#[test]
fn a_mismatch_names_its_line_and_every_result_is_still_printed() {
    let table = "x,expected,tolerance\n0.5,0.75,0.25\n\n0.5,0.75,0.24\n1,1,0\n";
    for backend in BACKENDS {
        let run = eval(&format!("{RAMP} --backend {backend}"), table)
            .ends(1, "line 4: result is 0.5, expected 0.75 within 0.24\n")
            .ends(
                1,
                &format!("mismatch in 1 of 3 rows on {backend}; the largest difference is 2.5e-1"),
            );
        assert_eq!(run.out, "result\n0.5\n0.5\n1\n");
    }
}

#[test]
fn each_component_meets_its_own_column() {
    let table = "expected.b,expected.r,expected.g,tolerance\n0,0,1,0\n1,0,1,0\n";
    eval("safe_normalize vector=0,2,0", table)
        .ends(1, "line 3: result.z is 0, expected 1 within 0")
        .ends(1, "mismatch in 1 of 2 rows");
    let light = "point_light surface=0,0,2";
    eval(light, "expected.attenuation\n0.25\n").ends(0, "1 of 1 rows match");
    eval(light, "expected.attenuation\n0.5\n").ends(1, "result.attenuation is 0.25, expected 0.5");
}

#[test]
fn nan_never_matches() {
    eval(RAMP, "x,expected,tolerance\n0.5,nan,inf\n").ends(1, "result is 0.5, expected NaN");
    eval(RAMP, "x,expected\n0.5,nan\n").ends(1, "result is 0.5, expected NaN");
    let identity = "ramp_constant color=nan,0,0 next=0,0,0 end=1 x=0 --backend scalar";
    let table = "expected.x,expected.y,expected.z,tolerance\nnan,0,0,inf\n0,0,0,inf\n";
    eval(identity, table).ends(1, "mismatch in 2 of 2 rows");
    eval(RAMP, "x,expected\nnan,0\n").ends(1, "line 2: there is no bound to compare within");
}

#[test]
fn an_f32_result_equals_its_own_digits() {
    eval(&format!("{RAMP} --backend scalar"), "x,expected,tolerance\n0.1,0.1,0\n").succeeds();
}

#[test]
fn without_a_tolerance_exactly_the_gpu_s_bound_matches() {
    let bound = catalog::find("pow").unwrap().bounds(Target::Gpu, &[0.3, 2.2]).unwrap()[0];
    let (low, high) = (bound.low, bound.high);
    let table = format!("expected\n{}\n{low}\n{high}\n{}\n", low.next_down(), high.next_up());
    for backend in BACKENDS {
        eval(&format!("pow base=0.3 exponent=2.2 --backend {backend}"), &table)
            .ends(1, &format!("which is outside a GPU's bound {bound}"))
            .ends(1, "line 2: ")
            .ends(1, "line 5: ")
            .ends(1, "mismatch in 2 of 4 rows");
    }
}

#[test]
fn a_dump_from_the_gpu_matches_on_every_back_end() {
    let path = "tests/data/vectors/shade_cel.csv";
    let dump = rimlight(&format!("eval shade_cel --input {path} --backend gpu")).succeeds().out;
    let inputs = include_str!("../data/vectors/shade_cel.csv").replace("expected", "theirs");
    let rows = inputs.lines().zip(dump.lines()).map(|(row, result)| format!("{row},{result}\n"));
    let table = rows.collect::<String>().replace("result", "expected");
    for backend in BACKENDS {
        let arguments = format!("shade_cel --ignore theirs --ignore tolerance --backend {backend}");
        eval(&arguments, &table).ends(0, "24 of 24 rows match");
    }
}

#[test]
fn many_mismatches_are_counted_but_not_all_shown() {
    let run = eval(RAMP, format!("x,expected\n{}", "0,1\n".repeat(500)));
    assert_eq!(run.ends(1, "mismatch in 500 of 500 rows").err.lines().count(), 12);
}
