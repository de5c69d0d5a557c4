//! Integers, loops and declared halves on every back end. The right values are from Python's integers.

use crate::files::in_folder;
use crate::run::{BACKENDS, Run, eval, rimlight};

const FILE: &str = "tests/data/integers.wgsl";
const TEXT: &str = include_str!("../data/integers.wgsl");

fn on_file(arguments: &str) -> Run {
    in_folder(&[("a.wgsl", TEXT)], arguments)
}

#[test]
fn integers_and_loops_are_exact_on_every_back_end() {
    for (arguments, expected) in [
        ("pcg seed=4294967295", "3861530882"),
        ("pcg seed=0xDEADbeef", "1730779506"),
        ("same seed=16777217", "16777217"),
        ("next seed=4294967295", "0"),
        ("divided a=-2147483647 b=10", "-214748364,-7,2147483647,-134217728"),
        ("divided a=-0x11 b=0", "-17,0,17,-2"),
        ("counted x=0x80f00010", "6,134221569,4,30"),
        ("packed x=-1.5", "3217031168,3221241344,3,4294967295"),
        ("collatz start=27", "111"),
        ("nested n=46", "1836311903,1035"),
    ] {
        for backend in BACKENDS {
            let run = rimlight(&format!("eval {FILE}:{arguments} --backend {backend}")).succeeds();
            assert_eq!(run.out.lines().nth(1), Some(expected), "{arguments} on {backend}");
        }
    }
}

#[test]
fn a_table_its_bounds_and_its_expected_values_are_exact() {
    for backend in BACKENDS {
        let run = |table: &str| eval(&format!("{FILE}:pcg --bounds --backend {backend}"), table);
        let right = run("seed,expected\n16777217,597095752\n0xfffffffe,0x807a86c7\n");
        assert_eq!(
            right.ends(0, "2 of 2 rows match").out,
            "result,result.low,result.high\n597095752,597095752,597095752\n\
             2155513543,2155513543,2155513543\n"
        );
        run("seed,expected\n16777217,597095753\n").ends(1, "is 597095752, expected 597095753");
        let near = "seed,expected,tolerance\n16777216,16777217,0\n";
        eval(&format!("{FILE}:same --backend {backend}"), near).ends(1, "mismatch in 1 of 1");
    }
}

#[test]
fn an_argument_that_is_no_such_integer_is_refused() {
    for (value, why) in [
        ("1.5", "1.5 is not a whole number"),
        ("nan", "nan is not a whole number"),
        ("-1", "-1 does not fit an unsigned integer, which is from 0 to 4294967295"),
        ("4294967296", "4294967296 does not fit"),
        ("0x100000000", "0x100000000 does not fit"),
        ("0xg", "\"0xg\" is not a number"),
    ] {
        rimlight(&format!("eval {FILE}:pcg seed={value}")).refuses(&format!("`seed`: {why}"));
        eval(&format!("{FILE}:pcg"), format!("seed\n{value}\n")).refuses(&format!("`seed`: {why}"));
    }
    rimlight(&format!("eval {FILE}:divided a=2147483648 b=1")).refuses("not fit a signed integer");
}

#[test]
fn a_warning_is_about_the_exact_row() {
    rimlight(&format!("eval {FILE}:inverse seed=16777216")).ends(0, "warning: undefined");
    let run = rimlight(&format!("eval {FILE}:inverse seed=16777217")).succeeds();
    assert_eq!((&*run.out, &*run.err), ("result\n1\n", ""));
}

#[test]
fn a_loop_past_the_limit_is_an_error_in_every_command() {
    let why = "this loop does not end within the limit of 65536 rounds";
    for backend in BACKENDS {
        on_file(&format!("eval a.wgsl:endless x=1 --backend {backend}")).refuses(why);
        on_file(&format!("plot a.wgsl:endless --backend {backend} --output a.svg")).refuses(why);
    }
    on_file("preview a.wgsl:endless --output a.png").ends(2, why);
    on_file("compare a.wgsl:endless a.wgsl:endless").refuses(why);
    on_file("verify a.wgsl:endless").ends(2, why);
}

#[test]
fn declared_halves_are_halves_on_the_gpu() {
    let text = "float f(float x) { half y = x; return y; } float g(float x) { return x * x; }";
    for (arguments, expected) in [
        // Halves are 2 apart from 2048 on.
        ("f x=2048.5 --precision declared", 2048.0),
        ("f x=2048.5", 2048.5),
        ("g x=1001 --precision declared", 1_002_001.0),
    ] {
        for backend in ["scalar", "gpu"] {
            let arguments = format!("eval a.hlsl:{arguments} --backend {backend}");
            let run = in_folder(&[("a.hlsl", text)], &arguments).succeeds();
            assert_eq!(run.numbers::<f64>(), [expected], "{arguments}");
        }
    }
}

#[test]
fn integer_results_must_be_equal_whatever_the_tolerance() {
    let run = on_file("compare a.wgsl:same a.wgsl:next --tolerance 5").ends(1, "");
    assert!(run.out.contains("integers must be equal"), "{}", run.out);
    let run = on_file("compare a.wgsl:same a.wgsl:next seed=4e9 --samples 5").ends(1, "");
    assert!(run.out.contains("a.wgsl:next seed=4000000000 gives 4000000001"), "{}", run.out);
    on_file("compare a.wgsl:pcg a.wgsl:pcg seed=0:4e9 --samples 100").succeeds();
}

#[test]
fn the_audit_says_what_the_gpu_ran_and_spares_it_a_long_loop() {
    let text = "float f(float x, int n) {
        float sum = 1.0 / x;
        for (int i = 0; i < n; i++) sum += x;
        return sum;
    }";
    let audit =
        |n: u32| in_folder(&[("a.glsl", text)], &format!("audit a.glsl:f n={n}")).ends(1, "").out;
    let (short, long) = (audit(3), audit(900));
    assert!(short.contains(" ran rimlight's translation, not your text, and gave inf"), "{short}");
    assert!(long.contains("GPU: not run, to save time"), "{long}");
}
