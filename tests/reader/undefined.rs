//! Unset values, indices and coordinates are audited, and a finding says where it was reached from.

use crate::support::{assert_exactly, finding, read, verdict};
use rimlight::audit::Verdict;

const UNSET: &str = "a value that is used but never set";

#[test]
fn what_nothing_sets_is_undefined_where_it_is_used() {
    let unset = [
        "float f(float x) { float y; if (x > 0.5) y = 1.0; return y; }",
        "float f(float x) { if (x > 0.5) return 1.0; }",
        "void f(float x, out float y) { if (x > 0.5) y = 1.0; }",
        "void g(float x, out float y) { if (x > 0.5) y = 1.0; } float f(float x) { float y = 2.0; g(x, y); return y; }",
        "float f(float x) { float y[2]; y[0] = 1.0; return y[x > 0.5 ? 0 : 1]; }",
    ];
    for (ending, text) in
        ["glsl", "hlsl"].into_iter().flat_map(|ending| unset.map(|text| (ending, text)))
    {
        assert_eq!(finding(&read(ending, text), "x=0:1").cause, UNSET, "{text}");
        assert_eq!(verdict(&read(ending, text), "x=0.6:1"), Verdict::Finite, "{text}");
    }
    let set = [
        "float f(float x) { vec4 y; y.xy = vec2(x); vec4 z = y * 2.0; return z.x; }",
        "float f(float x) { float y; if (x < 0.5) y = 1.0; else if (x >= 0.5) y = 2.0; return y; }",
        "float f(float x) { float y; bool b = x > 0.5; if (b) y = 1.0; return b ? y : 0.0; }",
    ];
    set.iter().for_each(|text| {
        assert_eq!(verdict(&read("glsl", text), "x=0:1"), Verdict::Finite, "{text}")
    });
    let zeroed = read("wgsl", "fn f(x: f32) -> f32 { var y: f32; return x + y; }");
    assert_eq!(verdict(&zeroed, "x=0:1"), Verdict::Finite);
}

#[test]
fn an_index_must_be_in_bounds() {
    let texts = [
        "float f(int i) { float a[3] = float[](1.0, 1.0, 1.0); return a[i]; }",
        "float f(int i) { vec3 a = vec3(0); a[i] = 1.0; return a.x; }",
        "uniform vec4 a[3]; float f(int i) { return a[i].x; }",
        "uniform mat3 a; float f(int i) { return a[i].x; }",
    ];
    for text in texts {
        let f = read("glsl", text);
        assert_eq!(verdict(&f, "i=0:2"), Verdict::Finite, "{text}");
        for domain in ["i=0:3", "i=-1:2"] {
            assert_eq!(finding(&f, domain).cause, "an index out of bounds", "{text}");
        }
    }
    let unrolled =
        "float f(vec3 v) { float s = 0.0; for (int i = 0; i < 3; i++) s += v[i + 1]; return s; }";
    assert_eq!(finding(&read("glsl", unrolled), "").cause, "an index out of bounds");
}

#[test]
fn what_goes_into_a_look_up_is_audited() {
    for look_up in
        ["texture(t, vec2(1.0 / x)).r", "textureLod(t, vec2(0), 1.0 / x).r", "fwidth(1.0 / x)"]
    {
        let f =
            read("glsl", &format!("uniform sampler2D t; float f(float x) {{ return {look_up}; }}"));
        assert_eq!(finding(&f, "x=0:1").cause, "a division by 0", "{look_up}");
        assert_eq!(verdict(&f, "x=0.1:1"), Verdict::Finite, "{look_up}");
    }
}

#[test]
fn a_finding_has_its_column_and_its_calls() {
    // The first is a program of its own, and the second is inlined, since it reads a uniform.
    for divisor in ["x", "x * k"] {
        let text = format!(
            "uniform float k;\nfloat inverse(float x) {{ return 1.0 / ({divisor}); }}\n\
             float twice(float x) {{ return 2.0 * inverse(x); }}\n\
             float f(float x) {{\n float safe = twice(x + 1.0);\n return safe + twice(x); }}"
        );
        let found =
            finding(&read("hlsl", &text), if divisor == "x" { "x=0:1" } else { "x=0:1 k=1:2" });
        let lines: Vec<u32> = found.locations.iter().map(|own| own.line).collect();
        assert_eq!((found.locations[0].column, lines), (37, vec![2, 3, 6]));
    }
}

#[test]
fn side_effects_keep_their_order() {
    let text = "vec4 f(int i) { int a[3] = int[](0, 0, 0); int before = i + (i = 0) + i++;
        a[i++] += 5; bool b = i > 5 && (a[0] = 9) > 0; return vec4(before, a[0], a[1], b ? i-- : ++i); }";
    assert_exactly(&read("glsl", text), "i=7", &[7.0, 0.0, 5.0, 3.0]);
}

#[test]
fn an_index_that_is_only_guessed_is_guessed_to_fit_its_array() {
    let text = "@vertex fn f(@builtin(vertex_index) corner: u32) -> f32 { return array(1.0, 2.0, 3.0)[corner]; }";
    let Verdict::Assumed(assumption) = verdict(&read("wgsl", text), "") else { panic!() };
    assert_eq!(assumption.to_string(), "corner ≤ 2");
    let listed = r#"uniform int mode < ui_items = "Left\0" "Right\0"; >;
        float f() { float side; if (mode == 0) side = -1; if (mode == 1) side = 1; return side; }"#;
    assert_eq!(verdict(&read("fx", listed), ""), Verdict::Finite);
}
