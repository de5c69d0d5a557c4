//! A stage reads what the one before it writes.

use crate::audit::rows;
use crate::files::in_folder;

/// Shaders whose last stage takes the root of what the first sets to `VALUE`, and the function of that stage.
const PIPELINES: &[(&[(&str, &str)], &str)] = &[
    (
        &[("a.gdshader", "shader_type spatial; varying float h;
            void vertex() { h = VALUE; } void fragment() { ALPHA = sqrt(h); }")],
        "a.gdshader:fragment",
    ),
    (
        &[("a.gdshader", "shader_type spatial; varying float h;
            void vertex() { UV.x = VALUE; } void fragment() { h = UV.x; } void light() { DIFFUSE_LIGHT += sqrt(h); }")],
        "a.gdshader:light",
    ),
    (
        &[("a.vs", "out float h; void main() { h = VALUE; }"), ("a.fs", "in float h; out float c; void main() { c = sqrt(h); }")],
        "a.fs:main",
    ),
    (
        &[
            ("a.vert.glsl", "layout(location = 1) out float given; layout(location = 0) out float h;
                void main() { given = VALUE; h = 1.0; }"),
            ("a.frag.glsl", "layout(location = 1) in float h; out float c; void main() { c = sqrt(h); }"),
        ],
        "a.frag.glsl:main",
    ),
    (
        &[
            ("a.vert", "out Data { float h; } to; void main() { to.h = VALUE; }"),
            ("a.frag", "in Data { float h; } from; out float c; void main() { c = sqrt(from.h); }"),
        ],
        "a.frag:main",
    ),
    (
        &[("a.glsl", "varying float h;\n#if defined(VERTEX)\nvoid main() { h = VALUE; }
            #elif defined(FRAGMENT)\nvoid main() { gl_FragColor = vec4(sqrt(h)); }\n#endif")],
        "a.glsl:main@5",
    ),
    (
        &[("a.wgsl", "struct Out { @builtin(position) at: vec4f, @location(3) h: f32 }
            @vertex fn vs() -> Out { return Out(vec4f(1.0), VALUE); }
            @fragment fn fs(@location(3) height: f32) -> @location(0) f32 { return sqrt(height); }")],
        "a.wgsl:fs",
    ),
    (
        &[("a.shader", "Shader \"A\" { SubShader { Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag
            float4 vert(out float h : TEXCOORD) : SV_POSITION { h = VALUE; return 1; }
            float4 frag(float height : TEXCOORD0) : SV_Target { return sqrt(height); }\nENDCG } } }")],
        "a.shader:frag",
    ),
    (
        &[("a.metal", "struct Out { float4 at [[position]]; float h; };
            vertex Out vs() { Out out; out.at = float4(1.0); out.h = VALUE; return out; }
            fragment float fs(Out in [[stage_in]]) { return sqrt(in.h); }")],
        "a.metal:fs",
    ),
];

fn verdict(files: &[(&str, &str)], value: &str, function: &str, more: &str) -> String {
    let texts: Vec<String> = files.iter().map(|own| own.1.replace("VALUE", value)).collect();
    let files: Vec<(&str, &str)> =
        files.iter().zip(&texts).map(|(own, text)| (own.0, &**text)).collect();
    let run = in_folder(&files, &format!("audit . --format csv {more}"));
    rows(&run).into_iter().find(|row| row[0] == function).unwrap_or_else(|| panic!("{run:?}"))[1]
        .clone()
}

#[test]
fn a_varying_has_the_values_that_are_written_in_every_language() {
    for &(files, function) in PIPELINES {
        // A guess from its name would give `assumed` for both.
        assert_eq!(verdict(files, "2.0", function, ""), "finite", "{function}");
        assert_eq!(verdict(files, "-2.0", function, ""), "undefined", "{function}");
    }
}

#[test]
fn a_stated_range_wins_and_a_stage_between_the_two_ends_the_link() {
    let (files, function) = PIPELINES[2];
    assert_eq!(verdict(files, "-2.0", function, "h=0:1"), "finite");
    let with_geometry = [files, &[("a.gs", "")]].concat();
    assert_eq!(verdict(&with_geometry, "-2.0", function, ""), "assumed");
}

#[test]
fn what_lies_between_two_vertices_is_read_too() {
    let text = "shader_type spatial; varying float side;
        void vertex() { side = VALUE; } void fragment() { ALPHA = 1.0 / side; }";
    let audit = |value: &str| verdict(&[("a.gdshader", text)], value, "a.gdshader:fragment", "");
    assert_eq!(audit("VERTEX.x > 0.0 ? 1.0 : -1.0"), "undefined");
    assert_eq!(audit("VERTEX.x > 0.0 ? 1.0 : 2.0"), "finite");
    // The proof rests on the guess at the mesh's size.
    assert_eq!(audit("VERTEX.x + 11.0"), "assumed");
}

#[test]
fn a_material_value_that_fragment_leaves_alone_has_its_default() {
    let text = "shader_type spatial; void fragment() { VALUE = 0.0; } void light() { DIFFUSE_LIGHT += 1.0 / ROUGHNESS; }";
    let audit = |value: &str| verdict(&[("a.gdshader", text)], value, "a.gdshader:light", "");
    assert_eq!([audit("METALLIC"), audit("ROUGHNESS")], ["finite", "undefined"]);
}

#[test]
fn a_meshs_tangent_is_not_taken_for_its_normal() {
    let text = "in vec3 aNormal, aTangent; out vec3 b; void main() { b = normalize(VALUE); }";
    let audit = |value: &str| verdict(&[("a.vert", text)], value, "a.vert:main", "");
    assert_eq!(audit("cross(aNormal, aTangent)"), "assumed");
    assert_eq!(audit("aNormal + aTangent + vec3(1.0, 0.0, -1.0)"), "undefined");
}

#[test]
fn a_varying_that_no_stage_sets_is_undefined() {
    let is_unset = |files: &[(&str, &str)]| in_folder(files, "audit .").out.contains("never set");
    for (vertex, expected) in [
        ("", true),
        ("void vertex() {}", true),
        ("void vertex() { if (UV.x > 0.5) w = 1.0; }", true),
        ("void vertex() { w = 1.0; }", false),
        ("void set(out float x) { x = 1.0; } void vertex() { set(w); }", false),
    ] {
        let text = format!(
            "shader_type spatial; varying float w; {vertex} void fragment() {{ ALPHA = w; }}"
        );
        assert_eq!(is_unset(&[("a.gdshader", &text)]), expected, "{vertex}");
    }
    let vertex = "in float t; out float w, idle; void main() { gl_Position = vec4(t); w = t; }";
    let fragment = "in float w, idle; out float c; void main() { c = w; }";
    assert!(!is_unset(&[("a.vert", vertex), ("a.frag", fragment)]));
    assert!(is_unset(&[("a.vert", &vertex.replace("w = t;", "")), ("a.frag", fragment)]));

    let vertex = "in float t; out float w[300]; out Data { vec2 uv; } o;
        void main() { gl_Position = vec4(t); o.uv = vec2(t); for (int i = 0; i < 300; i++) w[i] = t; }";
    let fragment = "in float w[300]; in Data { vec2 uv; } d; uniform int k; out float c;
        void main() { c = w[clamp(k, 0, 299)] + w[1] + d.uv.x; }";
    assert!(!is_unset(&[("a.vert", vertex), ("a.frag", fragment)]));
}
