//! Which text makes up a program: passes, keywords, namespaces and predefined macros.

use crate::support::{assert_gives, parameter_names, read, refusal};
use rimlight::read::Reader;

#[test]
fn unity_defines_the_first_keyword_of_a_set_that_cannot_be_off() {
    let shader = |pragma: &str| {
        format!(
            "Shader \"A\" {{ CGINCLUDE\n#if A\n#define K 1\n#elif B\n#define K 2\n#else\n#define K 0\n#endif\nENDCG
            SubShader {{ Pass {{ CGPROGRAM\n#pragma {pragma}\nfloat f() {{ return K; }}\nENDCG }} }} }}"
        )
    };
    for (pragma, expected) in [
        ("multi_compile A B", 1.0),
        ("multi_compile_local_fragment B A", 2.0),
        ("multi_compile A", 1.0),
        ("multi_compile _ A B", 0.0),
        ("multi_compile __ A", 0.0),
        ("shader_feature A", 0.0),
        ("shader_feature_local A B", 1.0),
    ] {
        assert_gives(&read("shader", &shader(pragma)), "", &[expected]);
    }
    let chosen = Reader::new().define("B", "").parse("a.shader", &shader("multi_compile A B"));
    assert_gives(&chosen.unwrap().function("f").unwrap(), "", &[2.0]);
}

#[test]
fn a_function_is_listed_once_if_the_passes_agree_on_it() {
    let text = "Shader \"A\" { CGINCLUDE float same() { return 1; } float own() { return K; }\nENDCG
        // CGPROGRAM
        Pass { Name \"CGPROGRAM\" CGPROGRAM\n#define K 1\n/* ENDCG */ float f() { return 1; }\nENDCG }
        Pass { CGPROGRAM\nfloat f() { return 2; }\nENDCG } }";
    assert_eq!(
        Reader::new().parse("a.shader", text).unwrap().names(),
        ["same", "own", "f@6", "f@9"]
    );
    let many = format!("Shader {{ {} }}", "CGPROGRAM ENDCG ".repeat(65));
    assert!(refusal("shader", &many).contains("more programs than the limit of 64"));
}

#[test]
fn overloads_on_one_line_are_each_listed() {
    let file = Reader::new()
        .parse("a.glsl", "float f(float x) { return x; } float f(vec2 v) { return v.y; }");
    let file = file.unwrap();
    assert_eq!(file.names(), ["f", "f@overload2"]);
    assert_gives(&file.function("f@overload2").unwrap(), "v=1,2", &[2.0]);
}

#[test]
fn a_name_is_looked_up_from_its_namespace_outwards() {
    let declared = "constant float k = 1; float g() { return 1; }
        namespace a { constant float k = 2; float g() { return k; } struct S { float x; };
            namespace b { float g() { return 3; } float h() { return g() + k; } }
            float late(); }
        float a::late() { return k; }
        namespace fast { float cos(float x) { return 7; } }
        namespace { float hidden() { return 8; } }
        inline namespace v2 { float newest() { return 9; } }
        namespace c { struct S { float y; }; float only() { return 10; } float other() { return 11; } }
        namespace d = a::b; using c::only;
        namespace e { struct T { float v; }; float of(T t) { return t.v; }
            float early() { return g(); } float g() { return 12; } float outer() { return ::g(); }
            float sqrt(float x) { return x; } float root() { return metal::sqrt(4.0); } }
        float inside() { using a::g; return g(); }";
    for (expression, expected) in [
        ("g()", 1.0),
        ("a::g()", 2.0),
        ("a::b::h()", 5.0),
        ("a::late()", 2.0),
        ("fast::cos(0.0) + metal::precise::cos(0.0)", 8.0),
        ("e::early() + e::outer()", 2.0),
        ("e::root()", 2.0),
        ("of(e::T{6})", 6.0),
        ("inside() + g()", 3.0),
        ("hidden() + newest()", 17.0),
        ("only() + d::g()", 13.0),
        ("a::S{4}.x + c::S{5}.y", 9.0),
    ] {
        assert_gives(
            &read("metal", &format!("{declared} float f() {{ return {expression}; }}")),
            "",
            &[expected],
        );
    }
    assert!(
        refusal("metal", &format!("{declared} float f() {{ return other(); }}"))
            .contains("`other` is not defined")
    );
    assert!(
        refusal("metal", &format!("{declared} float f() {{ return z::g(); }}"))
            .contains("`z::g` is not defined")
    );
    assert_gives(
        &read(
            "hlsl",
            "namespace n { float g() { return 2; } } using namespace n; float f() { return g(); }",
        ),
        "",
        &[2.0],
    );
}

#[test]
fn each_language_has_its_predefined_macros() {
    for (ending, start, condition) in [
        ("glsl", "", "__VERSION__ == 110 && !defined(GL_ES) && __LINE__ == 2 && __FILE__ == 0"),
        ("glsl", "#version 100", "GL_ES && !defined(GL_FRAGMENT_PRECISION_HIGH)"),
        (
            "glsl",
            "#version 310 es",
            "GL_es_profile && GL_FRAGMENT_PRECISION_HIGH && !defined(GL_core_profile)",
        ),
        ("glsl", "#version 330", "GL_core_profile && GL_FRAGMENT_PRECISION_HIGH"),
        ("glsl", "#extension GL_OES_standard_derivatives : enable", "GL_OES_standard_derivatives"),
        (
            "gdshader",
            "",
            "CURRENT_RENDERER == RENDERER_FORWARD_PLUS && CURRENT_RENDERER != RENDERER_MOBILE",
        ),
        ("metal", "", "defined(__METAL_VERSION__)"),
    ] {
        let text = format!("{start}\n#if {condition}\nfloat f() {{ return 1.0; }}\n#endif");
        assert_gives(&read(ending, &text), "", &[1.0]);
    }
}

#[test]
fn a_backslash_carries_a_comment_on_where_there_is_a_c_preprocessor() {
    for (ending, expected) in [("glsl", 1.0), ("hlsl", 1.0), ("metal", 1.0), ("gdshader", 2.0)] {
        let text = "float f(float x) { // /\\\n x *= 2.0;\n return x; }";
        assert_gives(&read(ending, text), "x=1", &[expected]);
    }
}

#[test]
fn a_backslash_carries_a_token_on() {
    for ending in ["glsl", "hlsl", "metal"] {
        let text = "float f(float x) { flo\\\n\\\na\\\nt y = 1\\\n.5e\\\n+1; x *\\\n= +\\\n+y;
            return x\\\n + __LINE__; }";
        assert_gives(&read(ending, text), "x=2", &[2.0 * 16.0 + 10.0]);
    }
}

#[test]
fn each_sampler_gives_its_own_sample() {
    for (ending, text) in [
        ("hlsl", "float f(float2 uv) { return t.Sample(a, uv).x + t.Sample(b, uv).x + t.Sample(a, uv).x; }"),
        ("wgsl", "var a: sampler; var b: sampler;
            fn f(uv: vec2f) -> f32 { return textureSample(t, a, uv).x + textureSample(t, b, uv).x; }"),
        ("glsl", "uniform texture2D t; uniform sampler a, b;
            float f(vec2 uv) { return texture(sampler2D(t, a), uv).x + texture(sampler2D(t, b), uv).x; }"),
        ("metal", "float f(float2 uv, texture2d<float> t) {
            constexpr sampler a(filter::linear); constexpr sampler b;
            return t.sample(a, uv).x + t.sample(b, uv).x; }"),
    ] {
        assert_eq!(parameter_names(&read(ending, text)), ["uv", "t", "t_2"], "{ending}");
    }
}

#[test]
fn a_level_and_a_bias_give_two_samples() {
    let text = "float f(float2 uv, texture2d<float> t, sampler s) {
        return t.sample(s, uv, level(1)).x - t.sample(s, uv, bias(1)).x; }";
    assert_eq!(parameter_names(&read("metal", text)), ["uv", "t", "t_2"]);
}

#[test]
fn the_rarer_built_ins_have_their_values() {
    let hlsl = read("hlsl", "float4 f(float l, float h) { return lit(l, h, 2); }");
    assert_gives(&hlsl, "l=0.25 h=0.5", &[1.0, 0.25, 0.25, 1.0]);
    assert_gives(&hlsl, "l=-0.25 h=0.5", &[1.0, 0.0, 0.0, 1.0]);
    assert_gives(&hlsl, "l=0.25 h=-0.5", &[1.0, 0.25, 0.0, 1.0]);
    let dst = read("hlsl", "float4 f(float4 a, float4 b) { return dst(a, b); }");
    assert_gives(&dst, "a=2,3,4,5 b=6,7,8,9", &[1.0, 21.0, 4.0, 9.0]);
    let metal = "float4 f(float x) { return float4(fdim(x, 1.0), fdim(1.0, x), cospi(x), median3(x, 9.0, 1.0)); }";
    assert_gives(&read("metal", metal), "x=3", &[2.0, 0.0, -1.0, 3.0]);
    let wgsl = read("wgsl", "fn f(v: vec2f) -> vec2f { return quantizeToF16(v); }");
    assert_gives(&wgsl, "v=0.1,2049", &[0.099_975_586, 2048.0]);
    let near_zero =
        read("glsl", "vec4 f(float x) { return vec4(sinh(x), tanh(x), asinh(x), atanh(x)) / x; }");
    assert_gives(&near_zero, "x=1e-8", &[1.0; 4]);
}
