//! Loops whose rounds are counted at run time.

use crate::support::{assert_exactly, finding, parameter_names, read, refusal, verdict};
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::{Backend, Reference, Scalar, Simd, Target};

const COLLATZ: &str = "int f(int n) { int steps = 0;
    while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; steps++; }
    return steps; }";

#[test]
fn each_row_has_its_own_rounds() {
    let collatz = |n: u32| {
        let next = |&n: &u32| (n != 1).then_some(if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
        std::iter::successors(Some(n), next).count() as f64 - 1.0
    };
    let (f, rows): (_, Vec<f32>) = (read("glsl", COLLATZ), (1..300).map(|n| n as f32).collect());
    let expected: Vec<f64> = (1..300).map(collatz).collect();
    for backend in [&Reference as &dyn Backend, &Scalar, &Simd] {
        assert_eq!(backend.evaluate(&f, &rows).unwrap(), expected, "{}", backend.name());
    }
    let bound = f.bounds(Target::Gpu, &[27.0]).unwrap()[0];
    assert_eq!((bound.low, bound.high), (111.0, 111.0));
}

#[test]
fn every_jump_leaves_as_it_should() {
    let text = "out vec4 color;
        float g(int n, inout float seen) {
            float sum = 0.0;
            for (int i = 0; i < n; i++) {
                if (i == 1) continue;
                for (int j = 0; j <= i; j++) { if (j == 3) break; sum += 1.0; }
                seen += 1.0;
                if (i == 5 && n == 7) return -sum;
                if (i == 8) discard;
            }
            return sum;
        }
        void f(int n) { float seen = 0.5; float sum = g(n, seen); color = vec4(sum, seen, 1, 1); }";
    let f = read("glsl", text);
    assert_exactly(&f, "n=0", &[0.0, 0.5, 1.0, 1.0]);
    assert_exactly(&f, "n=5", &[10.0, 4.5, 1.0, 1.0]);
    assert_exactly(&f, "n=7", &[-13.0, 5.5, 1.0, 1.0]);
    assert_exactly(&f, "n=100", &[0.0; 4]);
}

#[test]
fn a_loop_writes_through_pointers_and_calls() {
    let text = "var<private> calls = 0u;
        fn bump(p: ptr<function, array<i32, 3>>, at: u32) { (*p)[at % 3] += 1; calls++; }
        fn count(p: ptr<function, array<i32, 3>>, n: u32) {
            var i = 0u;
            loop { let next = i + 1; bump(p, i); continuing { i = next; break if next >= n; } }
        }
        fn f(n: u32) -> vec3i { var a: array<i32, 3>; count(&a, n); return vec3(a[0], a[1], a[2]); }";
    assert_exactly(&read("wgsl", text), "n=7 calls=10", &[3.0, 2.0, 2.0, 17.0]);
}

#[test]
fn only_a_loop_that_is_reached_counts_against_the_limit() {
    let text =
        "float f(float x) {\n if (x < 0.0) return 0.0;\n while (x != 1.0) x -= 1.0;\n return x; }";
    let f = read("glsl", text);
    assert_exactly(&f, "x=-3", &[0.0]);
    assert_exactly(&f, "x=60000", &[1.0]);
    for backend in [&Reference as &dyn Backend, &Scalar, &Simd] {
        let error = backend.evaluate(&f, &[2.0, 0.5]).unwrap_err().to_string();
        assert_eq!(error, "test.glsl:3: this loop does not end within the limit of 65536 rounds");
    }
    let endless = "float f(float x) { for (;;) x += 1.0; return x; }";
    assert!(refusal("glsl", endless).contains("this loop never ends"));
}

#[test]
fn a_proof_covers_every_round_that_the_domain_has() {
    let text = "float f(int n) { float sum = 0.0; for (int i = 0; i < n; i++) sum += 1.0 / float(40 - i); return sum; }";
    let f = read("glsl", text);
    assert_eq!(verdict(&f, "n=0:40"), Verdict::Finite);
    assert!(finding(&f, "n=0:41").witness == [41.0]);
    assert!(Audit::new(&f).at(&[40.0]).is_none() && Audit::new(&f).at(&[500.0]).is_some());
    let Verdict::Assumed(assumption) = verdict(&f, "") else { panic!("`n` is only guessed") };
    assert_eq!(assumption.to_string(), "n ≤ 16");
}

#[test]
fn rounds_that_were_not_followed_are_never_proved() {
    let text = "float f(int n) { float x = 1.0; for (int i = 0; i < n; i++) x = 1.0 / float(5000 - i); return x; }";
    let Verdict::Undecided(doubt) = verdict(&read("glsl", text), "n=0:6000") else { panic!() };
    assert_eq!(doubt.cause, "a division by 0");
    assert!(matches!(verdict(&read("glsl", COLLATZ), "n=1:1000"), Verdict::Undecided(_)));
}

#[test]
fn the_samples_of_different_rounds_may_differ() {
    let text = "uniform sampler2D t;
        float f(int n) {
            float before = 0.0, rise = 0.0;
            for (int i = 0; i < n; i++) { float own = texture(t, vec2(i)).r; rise = own - before; before = own; }
            return sqrt(rise);
        }";
    let f = read("glsl", text);
    assert_eq!(parameter_names(&f), ["n", "t"]);
    assert_eq!(verdict(&f, "n=0:1 t=0:1"), Verdict::Finite);
    assert_ne!(verdict(&f, "n=0:2 t=0:1"), Verdict::Finite);
}

#[test]
fn a_small_uniform_array_keeps_its_elements() {
    let text = "uniform float w[3]; float f(int n) { float s = 0.0; for (int i = 0; i < n; i++) s += w[i]; return s; }";
    let f = read("glsl", text);
    assert_exactly(&f, "n=2 w_0=1 w_1=2 w_2=4", &[3.0]);
    assert_eq!(verdict(&f, "n=0:3"), Verdict::Finite);
    assert_eq!(finding(&f, "n=0:4").cause, "an index out of bounds");
}

#[test]
fn a_constant_loop_that_is_too_long_to_unroll_is_counted_at_run_time() {
    let text = "int f(int n) { for (int i = 0; i < 200; i++) for (int j = 0; j < 200; j++) n = n * 3 + i - j; return n; }";
    let pairs = (0..200).flat_map(|i| (0..200).map(move |j| i - j));
    let expected = pairs.fold(5_i32, |n, step| n.wrapping_mul(3).wrapping_add(step));
    assert_exactly(&read("glsl", text), "n=5", &[expected.into()]);
    let text = "uniform sampler2D t; uniform float k;
        float f(float x) { for (int i = 0; i < 2000; i++) x += k * texture(t, vec2(i)).r; return x; }";
    let f = read("glsl", text);
    assert_eq!(parameter_names(&f), ["x", "k", "t"]);
    assert!(f.operations() < 100);
    assert_exactly(&f, "x=1 k=2 t=0.5,0,0,0", &[2001.0]);
}

#[test]
fn a_loop_of_one_round_is_no_loop() {
    let text = "float f(float x) { do { if (x > 0.5) break; x += 1.0; } while (false); return x; }";
    let f = read("glsl", text);
    assert_exactly(&f, "x=0.25", &[1.25]);
    assert!(rimlight::shaders::rust([&f]).is_ok());
}
