//! Proofs for loops that have too many rounds to unroll.

use crate::support::{finding, read, verdict};
use rimlight::audit::{Audit, Domain, Verdict};
use rimlight::catalog::Function;

const LONG: &str = "n=0:100000 x=0:1";

/// A function that runs `body` `n` times, and returns `result`.
fn repeating(body: &str, result: &str) -> Function {
    let head = "float f(int n, float x) { float s = 0.0; for (int i = 0; i < n; i++)";
    read("glsl", &format!("{head} {{ {body} }} return {result}; }}"))
}

#[test]
fn a_variable_that_keeps_to_a_range_is_proved() {
    for (body, result) in [
        ("x = fract(x * 1.7 + 0.1);", "sqrt(x)"),
        ("s = min(s + x, 10.0);", "sqrt(10.0 - s)"),
        ("s = 0.5 * s + x;", "sqrt(s)"),
        ("if (x > 0.5) s = float(i); x = fract(x * 1.7);", "sqrt(1e5 - s)"),
        ("s = s * s + x; if (abs(s) > 2.0) break;", "s"),
    ] {
        assert_eq!(verdict(&repeating(body, result), LONG), Verdict::Finite, "{body}");
    }
}

#[test]
fn the_test_after_the_first_round_limits_the_second() {
    let f = repeating("x = x * x; if (abs(x) > 2.0) break;", "x");
    assert_eq!(verdict(&f, "n=0:100000 x=0:1e15"), Verdict::Finite);
}

#[test]
fn a_counter_limits_a_sum() {
    for body in ["s += x;", "if (x > 0.5) s += 0.5 / x;", "s += 1.0 / float(n + 1); s -= 0.0 * x;"]
    {
        assert_eq!(verdict(&repeating(body, "log(2e5 - s)"), LONG), Verdict::Finite, "{body}");
        assert_ne!(
            verdict(&repeating(body, "log(9e4 - s * 1e5)"), LONG),
            Verdict::Finite,
            "{body}"
        );
    }
    assert_ne!(verdict(&repeating("s += x;", "log(99999.0 - s)"), LONG), Verdict::Finite);
    let nested = repeating("for (int j = 0; j < n; j++) s += x;", "sqrt(s)");
    assert_eq!(verdict(&nested, "n=0:1500 x=0:1"), Verdict::Finite);
}

#[test]
fn a_fault_in_a_late_round_is_never_proved_away() {
    for body in [
        "x *= 1.001;",
        "s += 1.0; x += sqrt(99990.0 - s);",
        "if (i == 99999) x = 1.0 / s;",
        "s -= 1.0; if (s < -70000.0) x = log(s);",
        "s = max(s, float(i)); x = log(50000.0 - s);",
    ] {
        let verdict = verdict(&repeating(body, "x"), LONG);
        assert!(matches!(verdict, Verdict::Undecided(_)), "{body}: {verdict:?}");
    }
}

#[test]
fn a_test_after_a_loop_says_nothing_of_its_earlier_rounds() {
    let text = "int f(int n) { int i = 0, s, least = 0;
        do { s = i - 5000; least = min(least, 7 / s); i++; } while (i < n);
        return s > 1 ? RESULT : 0; }";
    let f = |result: &str| read("glsl", &text.replace("RESULT", result));
    assert_ne!(verdict(&f("least"), "n=0:100000"), Verdict::Finite);
    assert_eq!(verdict(&f("7 / s"), "n=0:100000"), Verdict::Finite);
}

#[test]
fn a_variable_that_stops_rising_counts_nothing() {
    let f = repeating("x = min(x + 1.0, 5.0); s += 1.0;", "x + log(50000.0 - s)");
    assert_ne!(verdict(&f, LONG), Verdict::Finite);
}

#[test]
fn a_counter_that_nothing_reads_counts_nothing() {
    let text = "float f(int n) { float s = 0.0, unread = 0.0;
        for (int i = 0; i != n; i = (i + 1) & 65535) { unread += 1e36; s += 1.0; }
        return log(5000.0 - s); }";
    assert_ne!(verdict(&read("glsl", text), "n=0:6000"), Verdict::Finite);
}

#[test]
fn a_long_ray_march_is_proved_once_it_is_guarded() {
    let text = "float scene(vec3 p) { return min(length(p) - 1.0, p.y + 1.0 + 0.1 * sin(p.x)); }
        float f(vec3 origin, vec3 ray) {
            float t = 0.0, glow = 0.0, seen = 1.0, d;
            for (int i = 0; i < 5000; i++) {
                d = scene(origin + t * ray);
                glow += seen * 0.01 / max(abs(d), 0.001);
                seen *= exp(-0.1 * abs(d));
                if (d < 0.001 || t > 100.0) break;
                t += d;
            }
            return sqrt(glow) + log(1.0 + t) + d;
        }";
    let domains = "origin=-10:10 ray=unit";
    assert_eq!(verdict(&read("glsl", text), domains), Verdict::Finite);
    let unguarded = read("glsl", &text.replace("max(abs(d), 0.001)", "abs(d)"));
    assert_eq!(finding(&unguarded, domains).cause, "a division by 0");
}

#[test]
fn an_orbit_that_stops_when_it_escapes_is_proved() {
    let text = "float f(vec2 c, int n) { vec2 z = c;
        for (int i = 0; i < n && dot(z, z) < 4.0; i++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        return length(z); }";
    assert_eq!(verdict(&read("glsl", text), "c=-2:2 n=0:100000"), Verdict::Finite);
}

#[test]
fn a_short_loop_beside_a_long_one_is_still_unrolled() {
    let text = "float f(int n, int m, float x) {
        for (int i = 0; i < n; i++) x = fract(x * 1.7 + 0.1);
        for (int j = 0; j < m; j++) x = x * x + 1.0;
        return x; }";
    assert_eq!(verdict(&read("glsl", text), "n=0:100000 m=0:4 x=0:1"), Verdict::Finite);
}

#[test]
fn a_guess_at_the_rounds_is_not_assumed_where_any_number_is_proved() {
    let f = repeating("x = fract(x * 1.7 + 0.1);", "x");
    assert_eq!(verdict(&f, "x=0:1"), Verdict::Finite);
    let audit = Audit::new(&f).given("n", Domain::Range(0.0..=1e5)).unwrap();
    assert!(audit.proves_range(0.0..=1.0) && !audit.proves_range(0.0..=0.9));
}
