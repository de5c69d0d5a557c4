//! What an audit takes for a fact, and what it says of a guess.

use crate::audit::verdicts;
use crate::faults::on_faults;
use crate::files::in_folder;

/// The line of a report that has this label, for the function `f` of some text.
fn line(ending: &str, text: &str, label: &str) -> String {
    let name = format!("a.{ending}");
    let out = in_folder(&[(&name, text)], &format!("audit {name}:f")).out;
    let found =
        out.lines().find_map(|line| line.trim_start().strip_prefix(&format!("= {label}: ")));
    found.unwrap_or_else(|| panic!("no {label} in {out}")).trim().into()
}

fn verdict(ending: &str, text: &str) -> String {
    let name = format!("a.{ending}");
    verdicts(&in_folder(&[(&name, text)], &format!("audit {name}:f --format csv"))).remove(0)
}

#[test]
fn a_proof_that_needs_a_guess_says_which_and_fails_only_if_denied() {
    let out = on_faults("audit cosine_past_one.glsl").succeeds().out;
    assert!(
        out.starts_with("warning[assumed]: ") && out.contains("= finite if: cosAngle ≤ 1\n"),
        "{out}"
    );
    on_faults("audit cosine_past_one.glsl --deny assumed").ends(1, "");
    on_faults("audit cosine_past_one.glsl --deny assumed cosAngle=-1:1").succeeds();
    on_faults("audit cosine_past_one.glsl --format csv").ends(0, "edge_glow: if cosAngle ≤ 1\n");
}

#[test]
fn only_the_limits_that_the_proof_needs_are_listed() {
    let start = "uniform mat3 m; float f(float a, float b, float radius, vec3 normal, int count)";
    for (expression, limits) in [
        ("sqrt(a) + b", "a ≥ 0"),
        ("acos(a) + sqrt(1.0 - b)", "0 ≤ a ≤ 1 and b ≤ 1"),
        ("a / radius + b / float(count)", "radius ≥ 0.01 and count ≥ 1"),
        ("sqrt(1024.0 - a)", "a ≤ 1"),
        ("normalize(normal).x", "length(normal) ≥ 1"),
        ("sqrt(2.0 - normal.x)", "length(normal) ≤ 1"),
        ("sqrt(2.0 + (m * vec3(1.0, 0.0, 0.0)).x)", "m is the identity"),
    ] {
        assert_eq!(
            line("glsl", &format!("{start} {{ return {expression}; }}"), "finite if"),
            limits
        );
    }
}

#[test]
fn a_matrix_may_turn_and_a_lamp_may_be_on_any_side() {
    for expression in ["m[0][0]", "m[1][1]", "m[2][2]", "-m[0][1]", "lightPos.x", "-toLight.y"] {
        let text = format!(
            "float f(mat3 m, vec3 lightPos, vec3 toLight) {{ return sqrt({expression}); }}"
        );
        assert_eq!(verdict("glsl", &text), "undefined", "{expression}");
    }
}

#[test]
fn each_range_has_its_source_and_the_domain_can_be_given_back() {
    let text = "shader_type spatial;
        uniform float a : hint_range(1.0, 2.0);
        uniform float b; // rimlight: b=2:3
        uniform bool on;
        // rimlight: c=3:4
        float f(float c, float d, vec3 lightPos) { return a + b + c + d + FRAGCOORD.x + VIEW.x + float(on); }";
    assert_eq!(
        line("gdshader", text, "from"),
        "a comment: c b; the file: a; the engine: VIEW depth; the engine's other values: FRAGCOORD; \
         the engine's usual values: SCREEN_UV VIEWPORT_SIZE inverse_w; the type: on; a guess: d lightPos"
    );
    let domain = line("gdshader", text, "for");
    let out =
        in_folder(&[("a.gdshader", text)], &format!("audit a.gdshader:f {domain}")).succeeds().out;
    assert!(
        out.contains(&format!("{domain}\n  = from: given: c d lightPos a b VIEW on ")),
        "{out}"
    );
}

#[test]
fn hints_of_every_kind_are_facts_and_a_sample_is_a_guess() {
    for (ending, declaration, value, expected) in [
        ("fx", "uniform float k < ui_min = 0.0; ui_max = 1.0; >= 0.5;", "k", "finite"),
        (
            "fx",
            "uniform float k < float UIMin = 0; float UIMax = 2; string n = \"a\" \"b\"; >;",
            "k",
            "undefined",
        ),
        ("fx", "uniform float k < ui_max = 1.0; >;", "k", "finite"),
        ("fx", "uniform float k < ui_min = 0.0; >;", "k", "assumed"),
        ("glsl", "#pragma parameter k \"K 2\" 0.5 0.0 1.0 0.1\nuniform float k;", "k", "finite"),
        (
            "glsl",
            "#pragma parameter k \"K\" 1 0.5 1 0.1\n#ifdef PARAMETER_UNIFORM\nuniform float k;\n#endif",
            "k",
            "finite",
        ),
        ("glsl", "uniform float j, k; // rimlight: k=0:1", "k", "finite"),
        ("glsl", "uniform float j; uniform float k; // rimlight: j=0:2 k=0:1", "k", "finite"),
        ("glsl", "uniform Block {\n// rimlight: k=0:1\nfloat k; } block;", "block.k", "finite"),
        ("glsl", "uniform sampler2D t; // rimlight: t=0:1", "texture(t, vec2(0.5)).x", "finite"),
        ("glsl", "uniform sampler2D t;", "texture(t, vec2(0.5)).x", "assumed"),
        ("glsl", "uniform sampler2DShadow t;", "texture(t, vec3(0.5))", "finite"),
        (
            "glsl",
            "#pragma parameter k \"K\" 0 0 1 1\nstruct S { float k; }; uniform S s;",
            "s.k",
            "assumed",
        ),
        ("glsl", "uniform uint n;", "-float(n)", "finite"),
        (
            "gdshader",
            "uniform sampler2D t : hint_depth_texture;",
            "texture(t, vec2(0.5)).x",
            "finite",
        ),
    ] {
        let text = format!("{declaration}\nfloat f() {{ return sqrt(1.0 - {value}); }}");
        assert_eq!(verdict(ending, &text), expected, "{declaration}");
    }
    let wgsl = "// rimlight: k=0:1\n@group(0) @binding(0)\nvar<uniform> k: f32;\nfn f() -> f32 { return sqrt(k); }";
    assert_eq!(verdict("wgsl", wgsl), "finite");
    let unity = "Shader \"A\" { Properties {\n_K (\"K\", Float) = 1 // rimlight: _K=1:2\n} SubShader { Pass {
        CGPROGRAM\nfloat _K; float f() { return 1 / _K; }\nENDCG } } }";
    assert_eq!(verdict("shader", unity), "finite");
}

#[test]
fn a_comment_that_applies_to_nothing_is_an_error() {
    for (text, line) in [
        ("// rimlight: x=0:1\n\nfloat f(float x) { return x; }", 1),
        ("float f(float x) {\n  // rimlight: x=0:1\n  return x; }", 2),
        ("float f(float x) {\n  float y = x; // rimlight: y=0:1\n  return y; }", 2),
        ("uniform float k; // rimlight: kk=0:1\nfloat f() { return k; }", 1),
        ("const float k = 1.0; // rimlight: k=0:1\nfloat f() { return k; }", 1),
        ("// rimlight: x=0:1\n#define A\nfloat f(float x) { return x; }", 1),
        ("uniform float k; // rimlight: k = 0.5:1\nfloat f() { return k; }", 1),
        ("uniform float k; // rimlight: 0.5:1\nfloat f() { return k; }", 1),
        ("float f(float x) {\n  return x; // rimlight: acept\n}", 2),
        ("float f(float x) {\n  // rimlight: accept\n\n  return x; }", 2),
        ("float f(float x) { return x; }\n// rimlight: accept", 2),
    ] {
        let run = in_folder(&[("a.glsl", text)], "audit a.glsl --format csv");
        assert_eq!(verdicts(&run), ["finite"], "{text}");
        run.ends(2, &format!("error: a.glsl:{line}: this `rimlight:` comment applies to nothing"));
    }
    let reversed = "uniform float k; // rimlight: k=1:0\nfloat f() { return k; }";
    in_folder(&[("a.glsl", reversed)], "audit a.glsl --allow unread")
        .ends(2, "`k` cannot range over 1:0");
    let prose = "// rimlight: a bright edge.\n\n#if 0\n// rimlight: x=0:1\nfloat g(float x);\n#endif\nfloat f() { return 1.0; }";
    in_folder(&[("a.glsl", prose)], "audit a.glsl").succeeds();
}

#[test]
fn a_built_in_follows_what_it_is_derived_from() {
    let text = "void mainImage(out vec4 c, vec2 at) { c = vec4(sqrt(100.0 - at.x)); }";
    let audit = |more: &str| {
        verdicts(&in_folder(&[("a.glsl", text)], &format!("audit a.glsl --format csv {more}")))
    };
    assert_eq!(audit(""), ["undefined"]);
    assert_eq!(audit("iResolution=100,100,1"), ["finite"]);
    assert_eq!(audit("at=0:100"), ["finite"]);
}

#[test]
fn a_cure_knows_the_guards_that_are_there_and_the_precision() {
    for (expression, cure) in [
        ("a / b", "floor the divisor, as in `a / max(b, 1e-4)`"),
        ("a / max(b, 0.0)", "raise the divisor's floor, to 1e-4 for instance"),
        ("1e9 / max(b, 1e-35)", "raise the divisor's floor, or scale down what is divided"),
        ("log(max(a, 0.0))", "raise the argument's floor, to 1e-12 for instance"),
        ("pow(max(a, 0.0), b)", "floor the exponent, by writing `max(y, 1e-4)` for it"),
        ("pow(max(a, 0.0), max(b, 0.0))", "raise the exponent's floor, to 1e-4 for instance"),
        ("pow(abs(a), -2.0)", "keep the base above 0, as in `pow(max(x, 1e-4), y)`"),
        ("exp(200.0 * a)", "clamp or scale down what goes in"),
        ("normalize(vec2(a, b)).x", "write `v / sqrt(max(dot(v, v), 1e-12))`"),
    ] {
        let text = format!("float f(float a, float b) {{ return {expression}; }}");
        assert_eq!(line("glsl", &text, "cure"), cure);
    }
    for (precision, floor) in [("mediump", "1e-4"), ("highp", "1e-12")] {
        let text = format!(
            "#version 300 es\nprecision mediump float;
            float f({precision} vec2 a, float b) {{ return b * normalize(a).x; }}"
        );
        let out = in_folder(&[("a.glsl", &text)], "audit a.glsl:f").out;
        assert!(out.contains(&format!("cure: write `v / sqrt(max(dot(v, v), {floor}))`")), "{out}");
    }
}

#[test]
fn a_cure_names_no_floor_that_would_change_usual_values() {
    for (uniform, expression, cure) in [
        ("hint_range(0.0, 1.0) = 0.5", "1.0 / b", "`a / max(b, 1e-4)`"),
        ("hint_range(0.0, 1.0) = 0.005", "1.0 / (b * b)", "`tiny` must be less"),
        ("hint_range(-1.0, 1.0) = -0.5", "1.0 / b", "sign(b) / max(abs(b), 1e-4)"),
        ("hint_range(0.0, 1.0) = 0.5", "1.0 / (UV.x - b)", "sign(b) / max(abs(b), 1e-4)"),
        ("hint_range(0.0, 1.0) = 0.5", "smoothstep(0.0, b, UV.x)", "max(b - a, 1e-4)"),
        ("hint_range(0.0, 1.0) = 0.5", "smoothstep(UV.y, b, UV.x)", "in either order"),
        ("hint_range(0.0, 1.0) = 0.00001", "smoothstep(0.0, b, UV.x)", "max(b - a, tiny)"),
    ] {
        let text = format!(
            "shader_type canvas_item; uniform float b : {uniform}; float f() {{ return {expression}; }}"
        );
        let found = line("gdshader", &text, "cure");
        assert!(found.contains(cure), "{expression} with {uniform}: {found}");
    }
}

#[test]
fn what_a_mesh_a_camera_or_a_default_rules_out_is_no_finding() {
    let depth = "shader_type spatial; float f() {
        return 1.0 / (texture(DEPTH_TEXTURE, SCREEN_UV).x * 2.0 - 1.0 + PROJECTION_MATRIX[2][2]); }";
    for (ending, text) in [
        ("glsl", "float f(vec4 boneWeights) { return 1.0 / dot(boneWeights, vec4(1.0)); }"),
        (
            "glsl",
            "uniform sampler2D normalMap; vec3 f(vec2 uv) { return normalize(texture(normalMap, uv).xyz * 2.0 - 1.0); }",
        ),
        (
            "glsl",
            "struct Light { vec3 position; }; uniform Light it; vec3 f(vec3 worldPos) { return normalize(it.position - worldPos); }",
        ),
        ("glsl", "vec3 f(vec3 viewPos, vec3 fragPos) { return normalize(viewPos - fragPos); }"),
        ("glsl", "vec3 f(vec3 model_matrix_0) { return normalize(model_matrix_0); }"),
        (
            "glsl",
            "uniform mat3 m; vec3 f(vec3 normal) { return normalize(m * normalize(normal)); }",
        ),
        ("glsl", "uniform float fps = 12.0; float f() { return 1.0 / fps; }"),
        ("shader", depth),
        (
            "glsl",
            "uniform float screenWidth, zoom; float f() { return zoom / screenWidth / zoom; }",
        ),
        ("glsl", "uniform int num_rings; float f() { return 1.0 / float(num_rings); }"),
        ("glsl", "in vec2 fragTexCoord; float f() { return sqrt(1.0 - fragTexCoord.x); }"),
        ("hlsl", "float f(float4 vertex : POSITION) { return 1 / vertex.w; }"),
        (
            "hlsl",
            "float4x3 Bones[72]; float3 f(float3 normal, int2 i) {
                return normalize(mul(normal, (float3x3)(Bones[i.x] + Bones[i.y]))); }",
        ),
    ] {
        assert_eq!(verdict(ending, text), "assumed", "{text}");
    }
    // Godot 4's depth starts at 0.
    assert_eq!(verdict("gdshader", depth), "undefined");
}
