//! What a function reads from outside becomes its parameters.

use crate::support::{assert_gives, folder, parameter_names, read, refusal};
use rimlight::catalog::{Kind, Role};
use rimlight::read::Reader;

#[test]
fn only_the_members_that_are_read_are_parameters() {
    let text = "
        struct Lamp { vec3 color; float range; Missing other; };
        uniform Lamp sun, lamps[COUNT];
        layout(std140) uniform Frame { mat4 turn; float unused; } frame;
        layout(binding = 1) uniform Loose { float range; };
        float f(int i) { Lamp lamp = lamps[2]; return sun.range + lamp.range + lamps[i].range + lamps[i].range + frame.turn[3].x + range; }";
    let function = read("glsl", text);
    assert_eq!(
        parameter_names(&function),
        ["i", "range", "lamps_2_range", "lamps_range", "turn_3", "range_2"]
    );
    assert_gives(
        &function,
        "i=0 range=1 lamps_2_range=2 lamps_range=4 turn_3=16,0,0,0 range_2=32",
        &[59.0],
    );
}

#[test]
fn matrices_arrays_and_bools_cross_as_floats() {
    let function = read(
        "glsl",
        "mat2 f(mat2 m, float w[2], bool flip) { return flip ? transpose(m) : m * w[1]; }",
    );
    assert_eq!(parameter_names(&function), ["m_0", "m_1", "w_0", "w_1", "flip"]);
    assert_eq!(function.parameter("flip").unwrap().kind, Kind::Whole);
    assert_eq!(function.output_names()[1], "result.value_0.y");
    assert_gives(&function, "m_0=1,2 m_1=3,4 w_0=0 w_1=2 flip=1", &[1.0, 3.0, 2.0, 4.0]);
    assert_gives(&function, "m_0=1,2 m_1=3,4 w_0=0 w_1=2 flip=0", &[2.0, 4.0, 6.0, 8.0]);
}

#[test]
fn a_sample_is_one_parameter_for_each_coordinate() {
    let cases = [
        ("glsl", "uniform sampler2D ramp; float at(sampler2D t, vec2 p) { return texture2D(t, p).r; }
            float f(vec2 uv) { vec2 same = uv * 2.0; return at(ramp, same) + at(ramp, uv * 2.0) + at(ramp, uv); }"),
        ("hlsl", "TEXTURE2D(ramp); float at(UnityTexture2D t, float2 p) { return SAMPLE_TEXTURE2D(t.tex, sampler_ramp, p).r; }
            float f(float2 uv) { return at(ramp, uv * 2) + ramp.Sample(sampler_ramp, uv * 2).r + tex2D(ramp, uv).r; }"),
        ("wgsl", "fn at(p: vec2f) -> f32 { return textureSample(bindings::ramp, bindings::linear, p).r; }
            fn f(uv: vec2f) -> f32 { return at(uv * 2) + at(uv * 2) + at(uv); }"),
        ("metal", "float f(float2 uv, texture2d<half, access::sample> ramp [[texture(0)]]) { constexpr sampler s(filter::linear);
            return ramp.sample(s, uv * 2).r * 2 + ramp.sample(s, uv, level(0)).r; }"),
    ];
    for (ending, text) in cases {
        let function = read(ending, text);
        assert_eq!(parameter_names(&function), ["uv", "ramp", "ramp_2"], "{ending}");
        assert_eq!(function.parameter("ramp_2").unwrap().range, 0.0..=1.0);
        assert_gives(&function, "uv=0,0 ramp=0.25,0,0,0 ramp_2=0.125,0,0,0", &[0.625]);
    }
}

#[test]
fn derivatives_sizes_and_depths_are_parameters() {
    let text = "uniform sampler2DShadow map;
        float f(vec3 p) { return fwidth(p.x) + dFdx(p).y + fwidth(p.y) + texture(map, p) / float(textureSize(map, 0).x); }";
    let function = read("glsl", text);
    assert_eq!(parameter_names(&function), ["p", "fwidth", "dFdx", "fwidth_2", "map", "map_size"]);
    assert_gives(&function, "p=0,0,0 fwidth=1 dFdx=0,2,0 fwidth_2=4 map=1 map_size=8,8", &[7.125]);
}

#[test]
fn a_global_is_a_constant_unless_something_can_change_it() {
    let text = "
        float SCALE = 2.0;
        float total = 1.0;
        void add(inout float to) { to += 1.0; }
        float f(float x) { return x * SCALE + total; }
        void main() { add(total); gl_FragColor = vec4(f(PI)); }";
    let function = read("glsl", text);
    assert_eq!(parameter_names(&function), ["x", "total"]);
    assert_gives(&function, "x=3", &[7.0]);
    let main = Reader::new().parse("test.frag", text).unwrap().function("main").unwrap();
    assert_gives(&main, "", &[2.0 + std::f32::consts::TAU; 4]);

    let text =
        "float _Gain = 2; static float FIXED = 3; float f(float x) { return x * _Gain * FIXED; }";
    assert_eq!(parameter_names(&read("hlsl", text)), ["x", "_Gain"]);
    assert_gives(&read("hlsl", text), "x=1", &[6.0]);
    let text = "@id(0) override gain = 2.5; fn f(x: f32) -> f32 { return x * gain; }";
    assert_gives(&read("wgsl", text), "x=2", &[5.0]);
    assert_gives(&read("wgsl", text), "x=2 gain=1", &[2.0]);
}

#[test]
fn godots_built_ins_follow_the_shader_type() {
    let text = "shader_type canvas_item;
        group_uniforms look;
        instance uniform vec3 tint : source_color, instance_index(1) = vec3(0.5);
        uniform int mode : hint_enum(\"a\", \"b\", \"c\") = 1;
        void f() { LIGHT = vec4(tint * float(mode), 1.0) * LIGHT_COLOR * texture(TEXTURE, UV); }";
    let function = read("gdshader", text);
    assert_eq!(function.parameter("mode").unwrap().range, 0.0..=2.0);
    assert_eq!(function.parameter("UV").unwrap().role, Role::Uv);
    assert_gives(&function, "LIGHT_COLOR=1,1,0,1 UV=0,0 TEXTURE=1,0.5,1,1", &[0.5, 0.25, 0.0, 1.0]);
}

#[test]
fn a_unity_shader_has_properties_and_passes() {
    let text = r#"Shader "Toon/Rim" {
        Properties {
            _MainTex ("Texture", 2D) = "white" {}
            [HDR] _Tint ("Tint (RGB)", Color) = (1, 0.5, .25, 1)
            _Power ("Power", Range(-1, 8)) = -0.5
        }
        SubShader {
            Pass {
                CGPROGRAM
                #pragma fragment frag
                #include "UnityCG.cginc"
                struct v2f { float rim : TEXCOORD0; };
                fixed3 _Tint; half _Power;
                fixed3 frag(v2f i) : SV_Target { UNITY_SETUP_INSTANCE_ID(i); return _Tint * i.rim * _Power; }
                ENDCG
            }
            Pass {
                CGPROGRAM
                struct v2f { float depth : TEXCOORD0; };
                real frag(v2f i) : SV_Target { return i.depth * UNITY_INV_PI; }
                ENDCG
            }
        }
    }"#;
    let file = Reader::new().parse("Rim.shader", text).unwrap();
    assert_eq!(file.names(), ["frag@14", "frag@20"]);
    let first = file.function("frag@14").unwrap();
    assert_eq!(first.parameter("_Power").unwrap().range, -1.0..=8.0);
    assert_gives(&first, "rim=2", &[-1.0, -0.5, -0.25]);
    assert_gives(&file.function("frag@20").unwrap(), "depth=3.1415927", &[1.0]);
}

#[test]
fn a_unity_shaders_entry_points_are_its_own_though_it_includes_them() {
    let pass = "float half_of(float x) { return x / 2; }
        float frag(float x, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) {
            return IS_FRONT_VFACE(face, half_of(x), 0);
        }";
    let shader = "Shader \"Toon\" { SubShader { Pass {
        HLSLPROGRAM
        #pragma vertex InAMissingFile
        #pragma fragment frag
        #include \"Pass.hlsl\"
        float own(float x) { return x; }
        ENDHLSL
    } } }";
    let folder = folder(&[("Pass.hlsl", pass), ("Toon.shader", shader)]);
    let file = Reader::new().open(folder.path().join("Toon.shader")).unwrap();
    assert_eq!(file.names(), ["frag", "own", "InAMissingFile"]);
    assert_gives(&file.function("frag").unwrap(), "x=3 face=1", &[1.5]);
}

#[test]
fn only_main_sees_three_js_attributes() {
    let main = "void main() { gl_Position = vec4(position + normal, 1.0); }";
    let main = Reader::new().parse("test.vert", main).unwrap().function("main").unwrap();
    assert_eq!(main.parameter("normal").unwrap().role, Role::Normal);
    assert_eq!(
        refusal("glsl", "vec3 f() { return normal; }"),
        "test.glsl:1: `normal` is not defined"
    );
}

#[test]
fn a_global_starts_from_what_the_others_held_before_the_shader_ran() {
    let text = "float t = 1.0; float u = t; void main() { t = 2.0; gl_FragDepth = 10.0 * t + u; }";
    let main = Reader::new().parse("a.glsl", text).unwrap().function("main").unwrap();
    assert_gives(&main, "", &[21.0]);
}

#[test]
fn an_arm_that_a_constant_rules_out_writes_no_global() {
    let f = read("glsl", "float g; float f(float x) { return false ? (g = x) : x; }");
    assert_gives(&f, "x=3", &[3.0]);
}

#[test]
fn a_write_that_outlives_its_call_is_seen_or_refused() {
    let text = "void put(device float &o, float x) { o = x; }
        float f(device float &o, float x) { put(o, x); return 2.0 * o; }";
    assert_gives(&read("metal", text), "o=0 x=3", &[6.0, 3.0]);

    let text = "float get(device float &o) { return o; }
        float f(device float *all) { return get(all[1]); }";
    assert_gives(&read("metal", text), "all_1=3", &[3.0]);

    let text = "float f(float x) { static float sum = 0; sum += x; return sum; }";
    assert!(refusal("hlsl", text).contains("`sum` is written and outlives the call"));
    let text = "float f(float x) { static float scale = 2; return scale * x; }";
    assert_gives(&read("hlsl", text), "x=3", &[6.0]);
}

#[test]
fn a_global_that_a_built_in_or_an_importer_writes_is_no_constant() {
    for call in ["sincos(angle, s, c)", "modf(angle, c)", "map.GetDimensions(s, c)"] {
        let text = format!(
            "Texture2D map; static float angle = 1, s = 0, c = 1;
            void set() {{ {call}; }}
            float f() {{ return angle / c; }}"
        );
        assert_eq!(parameter_names(&read("hlsl", &text)), ["c"], "{call}");
    }
    let folder = folder(&[
        ("m.wgsl", "var<private> g = 1.0;"),
        (
            "a.wgsl",
            "import package::m::g; fn clear() { g = 0.0; } fn f() -> f32 { return 1.0 / g; }",
        ),
    ]);
    let file = Reader::new().open(folder.path().join("a.wgsl")).unwrap();
    assert_eq!(parameter_names(&file.function("f").unwrap()), ["g"]);
}

#[test]
fn private_globals_have_their_first_values_in_an_entry_point_of_any_name() {
    let text = "var<private> seed = 2.0;
        @fragment fn f() -> @location(0) f32 { seed *= 2.0; return 1.0 / seed; }";
    assert_gives(&read("wgsl", text), "", &[0.25]);
    assert_eq!(parameter_names(&read("wgsl", text)), ["unused"]);
}

#[test]
fn the_labels_of_an_enum_may_have_their_own_values() {
    let text = r#"uniform int speed : hint_enum("Slow:30", "Fast:60", "Faster") = 30;
        float f() { return float(speed); }"#;
    assert_eq!(read("gdshader", text).parameter("speed").unwrap().range, 30.0..=61.0);
}

#[test]
fn a_global_that_only_a_stand_in_writes_is_no_constant() {
    let text = "#include \"UnityCG.cginc\"
        static float4 texel = 2; static float depth = 1; static float3 normal;
        void decode() { DecodeDepthNormal(texel, depth, normal); }
        float f() { return texel.x / depth; }";
    let f = read("hlsl", text);
    assert_gives(&f, "depth=4", &[0.5]);
    assert_eq!(f.parameters().len(), 1);
}

#[test]
fn a_global_that_only_another_module_writes_is_no_constant() {
    let state = "var<private> gain = 1.0; var<private> bias = 2.0;
        fn f() -> f32 { return bias / gain; }";
    let main = "import package::state::f; import package::a::b::writer::mute;
        fn g() -> f32 { return f(); }";
    let other = "var<private> bias = 0.0; fn lift() { bias = 1.0; }";
    for (path, writer) in [
        ("writer.wesl", "import package::state::gain; fn mute() { gain = 0.0; }"),
        ("writer.wesl", "fn mute() { package::state::gain = 0.0; }"),
        ("a/b/writer.wesl", "import package::state::gain as g; fn mute() { g = 0.0; }"),
    ] {
        let files =
            [("state.wesl", state), ("main.wesl", main), ("other.wesl", other), (path, writer)];
        let folder = folder(&files);
        let g = Reader::new().open(folder.path().join("main.wesl")).unwrap().function("g").unwrap();
        assert_gives(&g, "gain=4", &[0.5]);
        assert_eq!(g.parameters().len(), 1);
    }
}
