//! A function that reads a uniform array is compared with a port, which takes the whole array.

use crate::support::read;
use rimlight::catalog::{Domain, Function};
use rimlight::check::Compare;
use rimlight::shaders::{Language, Printer};

#[track_caller]
fn port(ending: &str, text: &str, language: Language) -> Function {
    let port = Printer::new(language).prefix("").print([&read(ending, text)]).unwrap();
    read(language.extension(), &port)
}

/// Requires that a function is the same as its ports, and differs from those of each changed text.
#[track_caller]
fn assert_told_apart(ending: &str, text: &str, targets: &[Language], changes: &[[&str; 2]]) {
    let original = read(ending, text);
    for &language in targets {
        let changed = changes.iter().map(|[old, new]| text.replace(old, new));
        for other in changed.chain([text.into()]) {
            let port = port(ending, &other, language);
            for [first, second] in [[&original, &port], [&port, &original]] {
                let difference = Compare::new(first, second).samples(200).run().unwrap();
                assert_eq!(difference.same, other == text, "{language}: {other}\n{difference:?}");
                assert!(difference.compared >= 20, "{language}: {other}\n{difference:?}");
            }
        }
    }
}

#[test]
fn an_element_is_the_one_at_its_index() {
    let text = "uniform vec3 cols[4]; vec3 f(int i, float x) { return cols[i] * x; }";
    assert_told_apart("glsl", text, Language::ALL, &[["[i]", "[3 - i]"], ["[i]", "[1]"]]);
}

#[test]
fn constant_indices_and_varying_ones_see_one_array() {
    let text = "uniform float w[12]; uniform int order[4];
        float f(int i, int j) { return w[i] - 2.0 * w[j] + 4.0 * w[2] + w[order[i & 3] & 7]; }";
    let changes = [["w[2]", "w[11]"], ["w[j]", "w[i]"], ["i & 3", "j & 3"]];
    assert_told_apart("glsl", text, &[Language::Wgsl, Language::Godot], &changes);
    let text = "uniform float w[3]; float f(float x) { return w[1] * x; }";
    assert_told_apart("glsl", text, &[Language::Hlsl], &[["w[1]", "w[2]"]]);
}

#[test]
fn structs_and_matrices_are_elements_too() {
    let text = "struct Lamp { vec3 color; float power; float spare; }; uniform Lamp lamps[3];
        vec3 f(int i) { Lamp lamp = lamps[i]; return lamp.color * lamp.power + lamps[0].color; }";
    let changes = [["[i]", "[2 - i]"], [".power", ".spare"], ["[0]", "[1]"]];
    assert_told_apart("glsl", text, Language::ALL, &changes);
    let text =
        "uniform mat3 bones[3]; vec3 f(int i, vec3 p) { return bones[i] * p + bones[i][1]; }";
    assert_told_apart("glsl", text, Language::ALL, &[["[i] *", "[2 - i] *"], ["[i][1]", "[1][i]"]]);
}

#[test]
fn an_array_may_lie_in_a_struct_or_in_an_array() {
    let text = "struct Scene { gain: f32, spare: f32, grid: array<array<f32, 3>, 3> }
        @group(0) @binding(0) var<uniform> scene: Scene;
        fn f(i: i32, j: i32) -> f32 { return scene.gain * scene.grid[i][j] + f32(i + j); }";
    let targets = [Language::Hlsl, Language::Metal];
    assert_told_apart("wgsl", text, &targets, &[["[i][j]", "[j][i]"], [".gain", ".spare"]]);
    let partly = text.replace("[i][j]", "[1][clamp(i, 0, 2)]");
    assert_told_apart("wgsl", &partly, &targets, &[["[1][clamp(i, 0, 2)]", "[clamp(i, 0, 2)][1]"]]);
}

#[test]
fn what_cannot_be_told_is_refused_and_not_guessed() {
    let refusal = |ending: &str, text: &str| {
        let (original, port) = (read(ending, text), port(ending, text, Language::Hlsl));
        Compare::new(&original, &port).samples(50).run().unwrap_err().to_string()
    };
    let error = refusal("hlsl", "float g[2][2]; float f(int i) { return g[i][1] - g[1][i]; }");
    assert!(error.contains("test.hlsl:1: cannot tell which index"), "{error}");
    let twins = "struct Set { float w[2]; float gain; }; uniform Set a, b;
        float f() { return b.gain * a.w[1]; }";
    let error = refusal("glsl", twins);
    assert!(error.contains("nothing is paired with `gain` of `f`, `w_1` of `f`"), "{error}");
    let (original, port) = (read("glsl", twins), port("glsl", twins, Language::Hlsl));
    let mapped = Compare::new(&original, &port).map("gain", "gain").unwrap().map("w_1", "a_w_1");
    assert!(mapped.unwrap().samples(50).run().unwrap().same);
}

#[test]
fn a_loop_reads_the_elements_of_a_short_array() {
    let text = "struct Lamp { float power; }; uniform Lamp lamps[4];
        float f(int n) { float sum = 0.0; for (int i = 0; i < (n & 3); i++) sum += lamps[i].power; return sum; }";
    assert_told_apart("glsl", text, &[Language::Wgsl], &[["lamps[i]", "lamps[i + 1]"]]);
    let long = text.replace("[4]", "[300]");
    let (original, port) = (read("glsl", &long), port("glsl", &long, Language::Wgsl));
    let error = Compare::new(&original, &port).samples(50).run().unwrap_err().to_string();
    assert!(error.contains("test.glsl:2: `lamps_power` is too long for a loop"), "{error}");
}

#[test]
fn what_is_said_of_an_element_holds_for_the_whole_array() {
    let text = "uniform float w[4];\nfloat f(int i) { return w[i]; }";
    let clamped = port("glsl", &text.replace("w[i]", "min(w[i], 1.0)"), Language::Wgsl);
    let original = read("glsl", text);
    let compare = Compare::new(&original, &clamped).samples(200);
    assert!(compare.clone().run().unwrap().same);
    assert!(!compare.given("w", Domain::Range(0.0..=2.0)).run().unwrap().same);
    let stated = read("glsl", &format!("// rimlight: w=0:2\n{text}"));
    assert!(!Compare::new(&stated, &clamped).samples(200).run().unwrap().same);
}
