//! A `mediump int` or a `min16int` may have only 16 bits.

use crate::support::{assert_exactly, finding, read, verdict};
use rimlight::audit::Verdict;
use rimlight::catalog::Precision;
use rimlight::shaders::{Language, Printer};

/// Whether a function `f` of `n` overflows an integer at 256, but not up to 100.
#[track_caller]
fn overflows(ending: &str, text: &str) -> bool {
    let f = read(ending, text);
    assert_eq!(verdict(&f, "n=1:100"), Verdict::Finite, "{text}");
    let overflows = verdict(&f, "n=1:256") != Verdict::Finite;
    if overflows {
        let cause = finding(&f, "n=1:256").cause;
        assert_eq!(cause, "an overflow in an integer that may have only 16 bits", "{text}");
    }
    overflows
}

#[test]
fn each_language_has_its_short_integers() {
    let with = |ty: &str| format!("float f({ty} n) {{ return 1.0 / float(n * 256); }}");
    for (ending, start, ty, is_short) in [
        ("gdshader", "", "mediump int", true),
        ("gdshader", "", "int", false),
        ("hlsl", "", "min16int", true),
        ("hlsl", "typedef min16uint Small;", "Small", true),
        ("hlsl", "", "int", false),
        ("frag", "", "lowp int", true),
        ("frag", "", "int", false),
        ("frag", "#version 330\n", "mediump int", false),
        ("frag", "#version 300 es\n", "int", true),
        ("frag", "precision highp float;", "int", true),
        ("frag", "#version 300 es\nprecision highp int;", "int", false),
        ("vert", "#version 300 es\n", "int", false),
        ("vert", "#version 300 es\nprecision mediump int;", "int", true),
    ] {
        assert_eq!(overflows(ending, &format!("{start}{}", with(ty))), is_short, "{start} {ty}");
    }
}

#[test]
fn whatever_becomes_short_must_fit() {
    let start = "struct S { mediump int m; };
        mediump int same(int x) { return x; }
        int wide(mediump int x) { return x; }
        void set(int x, out int y) { y = x; }";
    for (body, is_short) in [
        ("mediump int k = n * 256; return k;", true),
        ("mediump int k = n; k *= 256; return k;", true),
        ("mediump int k = 32600; k += n; return k;", true),
        ("mediump int k; set(n * 256, k); return k;", true),
        ("mediump int k[2] = int[2](n * 256, 0); return k[0];", true),
        ("mediump int k = n; return (ivec2(k, 1) * 256).x;", true),
        ("mediump int k = n; return (n > 0 ? abs(k) : 0) * 256;", true),
        ("mediump int k = n; return n > 100 ? k / 65536 : 0;", true),
        ("mediump uint k = uint(n); return int(k * 256u);", true),
        ("return S(n * 256).m;", true),
        ("return same(n) * 256;", true),
        ("return wide(n * 256);", true),
        ("mediump uint k = uint(n); return int(k * 255u / 2u);", false),
        ("mediump int k = n; return k * n * 256;", false),
        ("mediump int k = n; return wide(k) * 256;", false),
        ("mediump int k = n * 256; return n < 128 ? k : 0;", false),
    ] {
        let text = format!("{start} int f(int n) {{ {body} }}");
        assert_eq!(overflows("glsl", &text), is_short, "{body}");
    }
}

#[test]
fn a_short_integer_wraps_only_as_declared_and_not_in_a_port() {
    let f = read("glsl", "int f(mediump int n) { n *= 256; return n + 1; }");
    assert_exactly(&f, "n=255", &[65_281.0]);
    assert_exactly(&f.clone().with_precision(Precision::Declared), "n=255", &[-255.0]);
    let port = Printer::new(Language::Glsl).print([&f]).unwrap();
    assert!(port.contains("highp int n") && port.contains("n *= 256;"), "{port}");
}

#[test]
fn counters_and_guessed_integers_are_no_findings() {
    let es = |text: &str| read("frag", &format!("#version 300 es\nprecision highp float;{text}"));
    let sum = es(
        "float f(int n) { float sum = 0.0; for (int i = 0; i < n; i++) sum += 1.0; return sum; }",
    );
    for domain in ["", "n=0:32767"] {
        assert_eq!(verdict(&sum, domain), Verdict::Finite);
    }
    let Verdict::Assumed(assumed) = verdict(&es("int f(int n) { return n * 256; }"), "") else {
        panic!("only a guess keeps the product small");
    };
    assert_eq!(assumed.to_string(), "0 ≤ n ≤ 16");
}
