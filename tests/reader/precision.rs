//! A float's precision is part of its type.

use crate::support::{assert_exactly, finding, read, verdict};
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::{Backend, Precision, Scalar};

/// Whether the square of 300 overflows in a function `f` of `x`.
#[track_caller]
fn overflows(ending: &str, text: &str) -> bool {
    let f = read(ending, text);
    assert_eq!(verdict(&f.clone().with_precision(Precision::Single), "x=0:300"), Verdict::Finite);
    let declared = Scalar.evaluate(&f.clone().with_precision(Precision::Declared), &[300.0]);
    let overflows = declared.unwrap()[0].is_infinite();
    match overflows {
        true => assert_eq!(finding(&f, "x=0:300").precision, Precision::Declared),
        false => assert_eq!(verdict(&f, "x=0:300"), Verdict::Finite),
    }
    overflows
}

#[test]
fn each_language_has_its_halves() {
    for half in ["half", "min16float", "fixed", "real"] {
        assert!(overflows("hlsl", &format!("float f({half} x) {{ return x * x; }}")));
    }
    assert!(overflows("metal", "float f(half x) { return x * x; }"));
    assert!(overflows("wgsl", "enable f16; fn f(x: f16) -> f32 { return f32(x * x); }"));
    assert!(overflows("gdshader", "float f(mediump float x) { return x * x; }"));
    assert!(!overflows("gdshader", "float f(float x) { return x * x; }"));
}

#[test]
fn an_operation_has_the_highest_precision_of_its_operands() {
    assert!(!overflows("hlsl", "float f(half x) { float y = x; return x * y; }"));
    assert!(overflows("hlsl", "half f(float x) { return x * x; }"));
    // A literal has none, unless it says so or the language is C++.
    assert!(overflows("hlsl", "float f(half x) { return x * 300.0; }"));
    assert!(!overflows("hlsl", "float f(half x) { return x * 300.0f; }"));
    assert!(!overflows("metal", "float f(half x) { return x * 300.0; }"));
    assert!(overflows("metal", "float f(half x) { return x * 300.0h; }"));
    assert!(overflows(
        "glsl",
        "highp float f(mediump float x) { return (vec2(x, 1) * vec2(300)).x; }"
    ));
}

#[test]
fn a_precision_statement_holds_in_its_scope_and_only_in_glsl_es() {
    let square = "precision mediump float; float f(float x) { return x * x; }";
    assert!(overflows("glsl", square) && overflows("glsl", &format!("#version 300 es\n{square}")));
    assert!(!overflows("glsl", &format!("#version 330\n{square}")));
    let inner = "precision highp float; float f(float x) { { precision lowp float; float y = x; x = y * y; } return x; }";
    assert!(overflows("glsl", inner));
    let after = "precision highp float; float f(float x) { { precision lowp float; } float y = x; return y * y; }";
    assert!(!overflows("glsl", after));
}

#[test]
fn a_half_may_be_an_f32() {
    // 1 − 0.0001 is 1 as the nearest half, and less than 1 as an f32.
    let f = read("hlsl", "half f(half x) { half y = x - 0.0001; return y < 1 ? sqrt(-y) : 0; }");
    assert_eq!(
        Scalar.evaluate(&f.clone().with_precision(Precision::Declared), &[1.0]).unwrap(),
        [0.0]
    );
    assert_eq!(finding(&f, "x=1:1").precision, Precision::Single);
}

#[test]
fn some_halves_may_be_f32_while_others_are_not() {
    // The sum is at least `x` if both are rounded, and also if neither is.
    let text = "half f(half x, half y) { half sum = x + y; return sqrt(sum - x); }";
    let f = read("hlsl", text);
    for precision in [Precision::Single, Precision::Half] {
        assert_eq!(verdict(&f.clone().with_precision(precision), "x=0:1 y=0:1"), Verdict::Finite);
    }
    let found = finding(&f, "x=0:1 y=0:1");
    assert_eq!(
        found.cause,
        "sqrt of a negative number, where only some halves are computed as f32"
    );
    assert_eq!(Audit::new(&f).at(&found.witness).unwrap().cause, found.cause);
    assert_eq!(verdict(&f, "x=0:1 y=0.01:1"), Verdict::Finite);
    let floored = read("hlsl", &text.replace("sum - x", "max(sum - x, 0)"));
    assert_eq!(verdict(&floored, "x=0:1 y=0:1"), Verdict::Finite);
}

#[test]
fn a_length_that_a_half_cannot_hold_proves_nothing() {
    let tiny = read("hlsl", "float f(half3 v) { half3 w = v * 10000; return 1.0 / dot(w, w); }");
    assert_eq!(
        finding(&tiny, "v=length:1e-5:1e-5").cause,
        "a division by 0, where subnormals are flushed"
    );
    let unused = read("hlsl", "float f(half3 v, float x) { return 1.0 / x; }");
    for length in ["1e-20:1e-20", "1e6:1e6"] {
        assert_eq!(finding(&unused, &format!("v=length:{length} x=0:1")).cause, "a division by 0");
    }
}

#[test]
fn an_integer_is_never_a_half() {
    let f = read("glsl", "int f(int n) { return n + 1; }").with_precision(Precision::Half);
    assert_exactly(&f, "n=4098", &[4099.0]);
}

#[test]
fn the_choice_of_halves_finds_a_pole_that_only_a_later_round_reaches() {
    let text = "// rimlight: n=2:3 p=0:1 q=0:1
        float f(vec4 p, vec4 q, int n) {
            vec4 d = vec4(1.0), e = vec4(1.0);
            for (int i = 0; i < n; i++) { d = e; e = p - q; }
            return 1e-4 / (dot(d, d) + 1e-4);
        }";
    let mixed = rimlight::mixed::Mixed::of(&read("glsl", text)).unwrap();
    let row = [0.7529, 0.7529, 0.7529, 0.7529, 0.7502, 0.7502, 0.7502, 0.7502, 2.0];
    let result = Scalar.evaluate(&mixed.function, &row).unwrap()[0];
    assert!((result - 0.774_23).abs() < 1.0 / 255.0, "{result}");
}
