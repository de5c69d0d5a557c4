//! Neither the reader nor the audit panics on random text, and no verdict is false.
//!
//! `RIMLIGHT_PROGRAMS` sets how many functions are tried.

use crate::support::path;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::{Function, Precision};
use rimlight::read::Reader;
use std::fs;

const NUMBERS: &[&str] =
    &["0.0", "1.0", "1.0", "2.0", "0.5", "-1.0", "0.1", "1e-4", "1e-30", "1e19", "3e38", "200.0"];

/// `S` stands for a scalar, and `V` for a vector of three.
const SCALARS: &[&str] = &[
    "(S + S)",
    "(S - S)",
    "(S * S)",
    "(S / S)",
    "(S / S)",
    "sqrt(S)",
    "inversesqrt(S)",
    "pow(S, S)",
    "exp(S)",
    "log(S)",
    "tan(S)",
    "acos(S)",
    "atan(S, S)",
    "tanh(S)",
    "sinh(S)",
    "acosh(S)",
    "atanh(S)",
    "mod(S, S)",
    "fract(S)",
    "abs(S)",
    "max(S, S)",
    "clamp(S, S, S)",
    "mix(S, S, S)",
    "smoothstep(S, S, S)",
    "(S < S ? S : S)",
    "dot(V, V)",
    "dot(V, V)",
    "length(V)",
    "length(V.xy)",
    "distance(V, V)",
    "V.y",
    "determinant(mat3(V, V, V))",
    "float(int(S) / int(S))",
];
const VECTORS: &[&str] = &[
    "(V + V)",
    "(V - V)",
    "(V * S)",
    "(V / S)",
    "(V / S)",
    "(V * V)",
    "normalize(V)",
    "normalize(V)",
    "cross(V, V)",
    "reflect(V, V)",
    "refract(V, V, S)",
    "vec3(S, S, S)",
    "V.zyx",
    "(m * V)",
    "(S > S ? V : V)",
    "abs(V)",
];
const STATEMENTS: &[&str] = &[
    "s = S;",
    "v = V;",
    "v.x += S;",
    "if (S < S) { s = S; } else { v = V; }",
    "if (S == S) return V;",
    "for (int i = 0; i < 3; i++) { v = V; if (S > S) break; }",
];

fn count(usual: usize) -> usize {
    std::env::var("RIMLIGHT_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

fn pick<T: Copy>(random: &mut TestRng, all: &[T]) -> T {
    all[random.random_range(0..all.len())]
}

fn filled(random: &mut TestRng, form: &str, depth: usize) -> String {
    let part = |letter: char| {
        let is_leaf = depth == 0 || random.random_ratio(1, 3);
        let forms: &[&str] = match (letter, is_leaf) {
            ('S', true) if random.random_ratio(1, 3) => NUMBERS,
            ('S', true) => &["s", "s", "a", "radius", "iTime", "gl_FragCoord.w", "iMouse.x"],
            ('V', true) => &["v", "v", "normal", "lightPos", "worldPos", "iResolution"],
            ('S', false) => SCALARS,
            ('V', false) => VECTORS,
            _ => return letter.to_string(),
        };
        let form = pick(random, forms);
        if is_leaf { format!("({form})") } else { filled(random, form, depth - 1) }
    };
    form.chars().map(part).collect()
}

/// A witness shows its fault, and a function that is proved finite is so for its example.
fn judge(function: &Function, text: &str) -> Verdict {
    let audit = Audit::new(function);
    let verdict = std::panic::catch_unwind(|| Audit::new(function).run()).expect(text);
    match &verdict {
        Verdict::Undefined(finding) => {
            assert!(audit.at(&finding.witness).is_some(), "{finding:?}\n{text}")
        }
        Verdict::Finite
            if audit.admits(&function.example_row())
                && !audit.sources().contains("other values") =>
        {
            assert_eq!(audit.at(&function.example_row()), None, "{text}");
        }
        _ => {}
    }
    verdict
}

#[test]
fn unguarded_functions_get_a_verdict() {
    let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[24; 32]);
    let (programs, mut proved, mut undefined) = (count(150), 0, 0);
    for number in 0..programs {
        let mut body = String::new();
        for _ in 0..1 + number % 3 {
            let form = pick(random, STATEMENTS);
            body += &filled(random, form, 1 + number % 4);
        }
        let text = format!(
            "uniform mat3 m; vec3 f(float a, float radius, vec3 normal, vec3 lightPos, vec3 worldPos) {{
                float s = a; vec3 v = normal; {body} return v * s; }}"
        );
        let function = Reader::new().parse("a.glsl", &text).unwrap().function("f");
        // Only an integer that is too large for a float is refused.
        let Ok(function) =
            function.map_err(|why| assert!(why.to_string().contains("bits"), "{why}"))
        else {
            continue;
        };
        match judge(
            &function.with_precision(pick(random, &[Precision::Single, Precision::Half])),
            &text,
        ) {
            Verdict::Finite | Verdict::Assumed(_) => proved += 1,
            Verdict::Undefined(_) => undefined += 1,
            _ => {}
        }
    }
    assert!(proved > programs / 8 && undefined > programs / 4, "{proved} and {undefined}");
}

#[test]
fn garbled_files_get_a_verdict_or_an_error() {
    let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[25; 32]);
    let folders =
        ["tests/data/faults", "tests/data/shaders"].map(|own| fs::read_dir(path(own)).unwrap());
    let mut files: Vec<_> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| {
        Reader::new().open(file).is_ok() && !file.to_string_lossy().contains("slow")
    });
    files.sort();
    let (programs, mut read) = (count(600), 0);
    for _ in 0..programs {
        let [file, other] = [(); 2].map(|()| &files[random.random_range(0..files.len())]);
        let [text, spare] = [file, other].map(|own| fs::read_to_string(own).unwrap());
        let [mut words, spare]: [Vec<&str>; 2] = [&text, &spare]
            .map(|own| own.split_inclusive(|c: char| !c.is_alphanumeric()).collect());
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..words.len());
            match random.random_range(0..4) {
                0 => words[at] = "",
                1 => words[at] = pick(random, &spare),
                2 => words.insert(at, pick(random, &spare)),
                _ => words.insert(
                    at,
                    pick(random, &["::", "<", ">", "namespace ", "{", "}", "\\\n", "#", "é"]),
                ),
            }
        }
        let text = words.concat();
        let functions = std::panic::catch_unwind(|| {
            let Ok(file) = Reader::new().parse(file, &text) else { return Vec::new() };
            file.names().iter().filter_map(|name| file.function(name).ok()).take(2).collect()
        });
        for function in functions.expect(&text) {
            judge(&function, &text);
            read += 1;
        }
    }
    assert!(read > programs / 4, "{read}");
}

/// Each root needs a proof of its own, over all the rounds before it. Their work is limited too.
#[test]
fn a_long_loop_of_guarded_steps_gets_a_verdict() {
    let text = "float f(float x) {
        for (int i = 0; i < 4000; i++) { x = sin(7.0 * x); x = x > 0.0 ? sqrt(x) : x; }
        return x; }";
    let function = Reader::new().parse("a.glsl", text).unwrap().function("f").unwrap();
    assert!(matches!(judge(&function, text), Verdict::Finite | Verdict::Undecided(_)));
}
