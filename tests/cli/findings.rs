//! Every independent finding in one run, as text and as SARIF.

use crate::audit::{rows, verdicts};
use crate::files::{Folder, in_folder};
use serde_json::Value;

/// The results of an audit in SARIF.
pub fn results(folder: &Folder, arguments: &str) -> Vec<Value> {
    let run = folder.run(&format!("audit {arguments} --format sarif"));
    let log: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(log["version"], "2.1.0");
    log["runs"][0]["results"].as_array().unwrap().clone()
}

/// Each result as `FILE:LINE RULE`.
pub fn found(folder: &Folder, arguments: &str) -> Vec<String> {
    let each =
        results(folder, arguments).into_iter().filter(|own| own["level"] == "error").map(|own| {
            let place = &own["locations"][0]["physicalLocation"];
            let (file, line) = (&place["artifactLocation"]["uri"], &place["region"]["startLine"]);
            format!("{}:{line} {}", file.as_str().unwrap(), own["ruleId"].as_str().unwrap())
        });
    each.collect()
}

/// The lines of a function's findings. Its body starts on line 1.
fn lines(body: &str) -> Vec<u64> {
    let text = format!("float f(float x, float y, vec3 v) {{ {body} }}");
    let all = results(&Folder::with(&[("a.glsl", &text)]), "a.glsl x=0:1 y=-1:1 v=-1:1");
    assert!(all.iter().all(|own| own["properties"]["verdict"] == "undefined"), "{all:?}");
    let line =
        |own: &Value| own["locations"][0]["physicalLocation"]["region"]["startLine"].as_u64();
    all.iter().map(|own| line(own).unwrap()).collect()
}

#[test]
fn each_independent_fault_is_listed_with_a_witness_that_shows_it() {
    let text = "float f(float x, float y, vec3 v) {
        float a = 1.0 / x;
        float b = sqrt(y);
        return a + b + log(x) + normalize(v).x;
    }";
    let folder = Folder::with(&[("a.glsl", text)]);
    let wanted = ["2 division-by-zero", "3 negative-root", "4 logarithm", "4 normalize-zero"];
    assert_eq!(found(&folder, "a.glsl y=-1:1 v=-1:1"), wanted.map(|own| format!("a.glsl:{own}")));
    for result in results(&folder, "a.glsl y=-1:1 v=-1:1") {
        let witness = result["properties"]["witness"].as_str().unwrap();
        folder.run(witness.strip_prefix("rimlight ").unwrap()).ends(0, "warning: undefined: ");
    }
    assert_eq!(
        folder
            .run("audit a.glsl y=-1:1 v=-1:1")
            .ends(1, "")
            .out
            .matches("error[undefined]")
            .count(),
        4
    );
    let [row] = rows(&folder.run("audit a.glsl y=0:1 v=1 x=0:1 --format csv")).try_into().unwrap();
    assert_eq!([&row[1], &row[4]], ["undefined", "a.glsl"]);
    assert!(["division-by-zero", "logarithm"].contains(&&*row[5]), "{row:?}");
}

#[test]
fn what_only_follows_from_a_fault_is_no_second_one() {
    for body in [
        "float a = 1.0 / x;\n float b = a * 2.0;\n return b * b + a;",
        "float a = 1.0 / x;\n return a * 1e30;",
        "float a = sqrt(y);\n return 1.0 / (a + 1.0);",
        "float a = floor(y / x) * x;\n return (y - a) / x;",
        "float a = pow(x, -2.0);\n return a * a;",
        "vec3 n = normalize(v);\n return pow(max(dot(n, n), 0.0), 64.0);",
        "float a = log(x);\n return a > 1.0 ? 1.0 / (x - x) : 0.0;",
    ] {
        assert_eq!(lines(body), [1], "{body}");
        let accepted = body.replacen('\n', " // rimlight: accept\n", 1);
        let text = format!("float f(float x, float y, vec3 v) {{ {accepted} }}");
        let run = in_folder(&[("a.glsl", &text)], "audit a.glsl x=0:1 y=-1:1 v=-1:1 --format csv");
        assert_eq!(verdicts(&run), ["accepted"], "{body}");
    }
}

#[test]
fn a_fault_that_the_first_ones_cure_would_leave_is_a_second_one() {
    for body in [
        "float a = 1.0 / x;\n return sqrt(a - 2.0);",
        "float a = 1.0 / x;\n return exp(a);",
        "float a = sqrt(y);\n return 1.0 / a;",
    ] {
        assert_eq!(lines(body), [1, 2], "{body}");
        assert_eq!(lines(&body.replacen('\n', " // rimlight: accept\n", 1)), [2], "{body}");
    }
}

#[test]
fn a_fault_before_a_loop_that_is_too_long_to_unroll_has_a_witness() {
    let long = "for (int i = 0; i < 5000 + int(x); i++)";
    assert_eq!(
        lines(&format!("float a = 1.0 / x, sum = 0.0;\n {long} sum += min(a, 1.0); return sum;")),
        [1]
    );
    // Only the last round's value is used, and no row is followed so far.
    let text = format!(
        "float f(float x) {{ float last; {long} last = 1.0 / float(i - 1024); return last; }}"
    );
    assert_ne!(
        verdicts(&in_folder(&[("a.glsl", &text)], "audit a.glsl --format csv")),
        ["undefined"]
    );
}

#[test]
fn the_caret_stands_under_the_operation_and_only_its_inputs_are_given() {
    let text = "float f(float x, float y) {\n    /* größer */ return y + sqrt(x - 0.5);\n}";
    let out = in_folder(&[("a.glsl", text)], "audit a.glsl").ends(1, "").out;
    let wanted =
        "2 |     /* größer */ return y + sqrt(x - 0.5);\n  |                             ^^^^\n";
    assert!(out.contains(wanted) && out.contains("= for: x=0:1\n"), "{out}");
}

#[test]
fn what_is_finite_is_only_counted_unless_it_is_asked_for() {
    let folder = Folder::with(&[("a.glsl", "float f(float x) { return x; }")]);
    assert_eq!(
        folder.run("audit a.glsl").succeeds().out,
        "1 finite, 0 undefined, 0 undecided, 0 unread\n"
    );
    for arguments in ["a.glsl:f", "a.glsl --show finite", ". --show finite"] {
        let out = folder.run(&format!("audit {arguments}")).succeeds().out;
        assert!(out.starts_with("a.glsl:f: finite\n  = for: x=0:1\n"), "{out}");
    }
    folder.run("audit . --deny finite").ends(1, "");
}

#[test]
fn a_users_text_stays_text() {
    let name = "my shaders/[a](b) 100%.glsl";
    let folder = Folder::with(&[(name, "float f(float x) { return 1.0 / x; } // \u{1b}[31m")]);
    assert!(!folder.run("audit .").ends(1, "").out.contains('\u{1b}'));
    assert_eq!(
        found(&folder, "."),
        ["my%20shaders/%5Ba%5D%28b%29%20100%25.glsl:1 division-by-zero"]
    );
    assert!(results(&folder, ".")[0]["message"]["text"].as_str().unwrap().contains(r"\[a\](b)"));
}

#[test]
fn a_pole_that_only_one_pixel_meets_has_a_witness() {
    for pole in [
        "0.016 / length(p - 0.4 * vec2(cos(iTime), sin(iTime)))",
        "atan(p.y + 0.1 * sin(iTime), p.x - 0.3)",
        "1.0 / (200.0 * (p.y + 0.07 * sin(p.x + iTime) + 0.31))",
    ] {
        let text = format!(
            "void mainImage(out vec4 c, vec2 at) {{
                vec2 p = (2.0 * at - iResolution.xy) / iResolution.y; c = vec4({pole}); }}"
        );
        assert_eq!(
            verdicts(&in_folder(&[("a.glsl", &text)], "audit a.glsl --format csv")),
            ["undefined"],
            "{pole}"
        );
    }
}

const FADE: &str = "shader_type spatial;
    uniform float k : hint_range(0.0, 1.0) = 0.5;
    float twice(float x) { return 2.0 * x; }
    void fragment() {
        ROUGHNESS = twice(UV.x) / k;
        ALBEDO = vec3(sqrt(1.0 - length(VERTEX) / 50.0));
    }";

#[test]
fn what_is_assumed_is_shown_on_request_beside_a_finding() {
    let folder = Folder::with(&[("a.gdshader", FADE)]);
    assert!(!folder.run("audit .").ends(1, "").out.contains("warning[assumed]"));
    let out = folder.run("audit . --show assumed").ends(1, "").out;
    assert!(out.contains("warning[assumed]") && out.contains("a.gdshader:6"), "{out}");
}

#[test]
fn a_helper_is_not_given_a_finding_that_lies_in_its_caller() {
    let folder = Folder::with(&[("a.gdshader", FADE)]);
    let all = rows(&folder.run("audit . --show assumed --format csv"));
    assert_eq!(all[0][..3], ["a.gdshader:twice", "assumed", ""]);

    // The audit gives up before the last of so many faults.
    let roots: String = (1..=200).map(|at| format!("sum += sqrt(x[{at}]);\n")).collect();
    let text = format!(
        "float twice(float y) {{ return 2.0 * y; }}
        float f(float x[201]) {{ float sum = twice(x[0]);\n{roots}return sum; }}"
    );
    let ranges: String = (1..=200).map(|at| format!(" x_{at}=-1:1")).collect();
    let all = rows(&in_folder(&[("a.glsl", &text)], &format!("audit a.glsl{ranges} --format csv")));
    assert_eq!([&all[0][1], &all[1][1]], ["undecided", "undefined"]);
}

#[test]
fn beside_sarif_the_log_names_what_is_new() {
    let folder = Folder::with(&[("a.gdshader", FADE)]);
    folder.run("audit . --format sarif").ends(1, "a.gdshader:5: undefined: a division by");
    let log = folder.run("audit . --write-baseline b.json --format sarif").ends(0, "1 known").err;
    assert!(!log.contains("a.gdshader:5"), "{log}");
}

#[test]
fn the_cure_for_a_written_infinity_is_a_large_number() {
    let text = "float nearest(float a) { return min(1.#INF, a); }";
    let out = in_folder(&[("a.hlsl", text)], "audit a.hlsl").ends(1, "").out;
    assert!(out.contains("such as `1e30`"), "{out}");
    in_folder(&[("a.hlsl", &text.replace("1.#INF", "1e30"))], "audit a.hlsl").ends(0, "");
}
