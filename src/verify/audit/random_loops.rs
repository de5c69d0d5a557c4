//! Widening never proves anything false of a random loop.

use super::case::{Case, PROOF_WORK};
use super::{Audit, Domain};
use crate::catalog::{Function, Precision};
use crate::ir::random::Random;
use crate::ir::random_programs::programs;
use crate::ir::{Interval, Rounding};
use crate::languages::read::Reader;
use std::format;
use std::string::String;
use std::vec::Vec;

/// In these, `X` is a variable that is written, and each `V` is any value.
const STATEMENTS: &[&str] = &[
    "X += V;",
    "X -= 0.001 * V;",
    "X += sin(V);",
    "X += abs(a) * 0.1;",
    "X *= 0.9;",
    "X *= 1.0 + 0.0005 * a;",
    "X = V;",
    "X = fract(V * 1.7 + 0.1);",
    "X = clamp(V + V, -3.0, 5.0);",
    "X = min(V + 0.01, V);",
    "X = max(V, V);",
    "X = 0.5 * V + b;",
    "X = V * V + a;",
    "X = mix(V, V, 0.25);",
    "X += 1.0 / max(V, 0.01);",
    "X = sqrt(V);",
    "X = log(V + 2.0);",
    "if (V > 0.01) X += 1.0 / V;",
    "k += 1;",
    "k = k * 3 + i;",
    "k -= int(clamp(V, 0.0, 3.0));",
    "if (V > 20.0) break;",
    "if (length(vec2(x, y)) > 4.0) break;",
    "if (abs(V) > 2.0) return V;",
    "if (V < V) continue;",
];

const VALUES: &[&str] = &["x", "x", "y", "y", "z", "z", "a", "b", "0.3", "float(i)", "float(k)"];

/// Each gives the rounds their number `i`, and has at most `n` of them.
const HEADS: &[&str] = &[
    "for (int i = 0; i < n; i++) {",
    "for (int i = n; i > 0; i -= 2) {",
    "for (int i = 1; float(i) <= float(n); i++) {",
    "for (float t = 0.0; t < float(n); t += 1.5) { int i = int(t);",
    "for (int i = 0; i != n; i++) {",
];

fn filled(random: &mut Random, template: &str) -> String {
    let fill = |letter: char| -> String {
        match letter {
            'X' => random.pick(&["x", "y", "z"]).into(),
            'V' => random.pick(VALUES).into(),
            _ => letter.into(),
        }
    };
    template.chars().map(fill).collect()
}

fn statement(random: &mut Random) -> String {
    let around = ["S", "S", "S", "S", "if (V < V) { S }", "for (int j = 0; j < m; j++) { S }"];
    let template = random.pick(&around).replace('S', random.pick(STATEMENTS));
    filled(random, &template)
}

fn text(random: &mut Random) -> String {
    let body: Vec<String> = (0..=random.below(4)).map(|_| statement(random)).collect();
    let format = random.pick(&["highp", "highp", "highp", "mediump"]);
    let result = random.pick(&["x", "y", "z", "x + y + z", "float(k)", "x < y ? z : 0.0"]);
    format!(
        "float f(int n, int m, float a, float b) {{\n{format} float x = a, y = 1.0; float z = b; \
         int k = 0;\n{}\n{}\n}}\nreturn {result} + 0.0 * (a + b + float(n + m)); }}",
        random.pick(HEADS),
        body.join("\n")
    )
}

#[test]
fn a_proof_holds_for_any_number_of_rounds() {
    let (mut random, mut proofs) = (Random::new(7), 0);
    let programs = programs(150);
    for _ in 0..programs {
        let text = text(&mut random);
        let file = Reader::new().parse("random.glsl", &text).unwrap();
        let function: Function = file.function("f").unwrap().with_precision(Precision::Declared);
        let low = random.pick(&[0.0, -1.0, 0.5]);
        let ends = [(0.0, random.pick(&[5.0, 300.0, 3000.0])), (0.0, 4.0), (low, 1.0), (low, 2.0)];
        let domains = ends.map(|(low, high)| Domain::Range(low..=high));
        // Loops are unrolled for these values, so that the proof has to widen them.
        let none = || Domain::Range(0.0..=0.0);
        let audit = Audit::new(&function).given("n", none()).unwrap().given("m", none()).unwrap();
        let case = Case::new(&function, &audit.inputs, Precision::Declared);
        if !case.doubts(&domains, PROOF_WORK / 100).is_empty() {
            continue;
        }
        proofs += 1;
        let mut rows: Vec<f32> = Vec::new();
        for (low, high) in ends.into_iter().cycle().take(4 * 24) {
            let anywhere = random.between(low, high);
            rows.push(random.pick(&[low, high, high, anywhere]));
        }
        let context = format!("{text}\nover {ends:?}");
        for row in rows.chunks(4) {
            assert_eq!(audit.at(&[row[0].min(12.0), row[1], row[2], row[3]]), None, "{context}");
        }
        let results = function.interpret(Rounding::Nearest, &rows).unwrap();
        assert!(results.iter().all(|x| x.is_finite()), "{context}");
        let seen = results.into_iter().map(Interval::point).reduce(Interval::hull).unwrap();
        let (low, high) = (seen.low.next_up(), seen.high.next_down());
        for range in [Interval::new(low, 1e39), Interval::new(-1e39, high)] {
            assert!(
                !case.proves_range(&domains, range, PROOF_WORK / 100),
                "{range:?} for {context}"
            );
        }
    }
    assert!(proofs > programs / 3, "{proofs}");
}
