//! What the languages have beyond plain functions: methods, templates, enums, effects and narrow integers.

use crate::support::{assert_exactly, parameter_names, read, refusal};
use rimlight::read::Reader;

#[test]
fn methods_see_and_change_their_struct() {
    for ending in ["hlsl", "metal"] {
        let text = "struct Sum {
                float total;
                static float half_of(float x) { return x / 2; }
                void add(float x) { total += half_of(x); }
                float twice(float total);
            };
            float Sum::twice(float x) { add(x); add(x); return total; }
            float f(float x) { Sum sum = { 1 }; sum.add(x); return sum.twice(2) + Sum::half_of(x); }";
        assert_exactly(&read(ending, text), "x=4", &[7.0]);
    }
}

#[test]
fn a_constructor_is_called_however_its_struct_is_made() {
    let text = "struct Span {
            float low, high;
            Span() : low(1), high(2) {}
            Span(float low, float width) : low(low) { high = low + width; }
        };
        float4 f(float x) { Span a, b(x, 1), c = {x, 2}; return float4(a.high, b.high, c.high, Span(x, 3).high); }";
    assert_exactly(&read("metal", text), "x=10", &[2.0, 11.0, 12.0, 13.0]);
}

#[test]
fn a_template_is_read_for_the_types_of_each_call() {
    let text = "template <typename T, typename E = typename enable_if<is_ok<T>::value>::type>
        T halved(T x) { return x / T(2); }
        template <typename T> vec<T, 2> pair(vec<T, 2> x) { return x.yx; }
        float4 f(float x) { return float4(halved(x), halved(int(x)), halved<int>(x), pair(float2(1, x)).x); }";
    assert_exactly(&read("metal", text), "x=3", &[1.5, 1.0, 1.0, 3.0]);
    let tie = "template <class T, class A = a> T g(T x) { return x; }
        template <class T, class B = b> T g(T x) { return -x; }
        float f(float x) { return g(x); }";
    assert!(refusal("metal", tie).contains("two templates suit this call"));
}

#[test]
fn enums_and_local_types_are_read() {
    let text = "enum class Mode : uint { Off, On = 4, More };
        typedef enum { Sun = 1, Spot } Kind;
        struct Pair { float a; };
        float g() { Pair p = { 1 }; return p.a; }
        float f(float x) {
            struct Pair { float b, a; };
            using Real = float;
            Pair p = { .a = x };
            Kind kind = (Kind) 2;
            return Real(Mode::More) + (kind == Spot ? p.a + p.b : 0) + g();
        }";
    assert_exactly(&read("metal", text), "x=10", &[16.0]);
}

#[test]
fn narrow_integers_wrap_as_in_metal() {
    let text = "struct S { uchar byte; };
        short low(int x) { return x; }
        int4 f(ushort2 at) {
            S s; s.byte = 250; s.byte += at.y;
            return int4((at - 1).x, at.x - 1, s.byte, low(40000 + at.x));
        }";
    assert_exactly(&read("metal", text), "at=0,10", &[65535.0, -1.0, 4.0, -25536.0]);
    assert!(refusal("metal", "int f(ushort x) { return clz(x); }").contains("32 bits"));
}

#[test]
fn metals_own_types_and_pointers_are_read() {
    let text = "struct U { matrix_float2x2 m; vector_float2 shift; };
        constant float2 scale(2, 3);
        float2 f(constant U *u) { return u->m.columns[1] * scale + (*u).shift; }";
    assert_exactly(&read("metal", text), "u_0_m_1=1,1 u_0_shift=1,0", &[3.0, 3.0]);
    let layer =
        "[[stitchable]] half4 f(float2 at, SwiftUI::Layer layer) { return layer.sample(at); }";
    assert_eq!(parameter_names(&read("metal", layer)), ["at", "layer"]);
}

#[test]
fn an_effect_has_states_and_techniques() {
    let text = "texture picture;
        sampler old = sampler_state { Texture = <picture>; };
        SamplerState state { Filter = MIN_MAG_MIP_LINEAR; };
        Texture2D map;
        float gain < UNKNOWN_MACRO > = 2;
        float4 read(SamplerState s, float2 uv) { return map.Sample(s, uv / map.Length); }
        float4 f(float2 uv) {
            float4 sum = 0;
            for (int i = 0; i < 2; i++) sum += tex2D(old, uv);
            for (i = 0; i < 1; i++) sum += read(state, uv) * gain;
            return sum;
        }
        technique11 T { pass P { SetVertexShader(CompileShader(vs_5_0, gone())); SetGeometryShader(NULL); } }";
    assert_exactly(
        &read("fx", text),
        "uv=0,0 old=1,1,1,1 map_size=1,1 map=0,1,2,3",
        &[2.0, 4.0, 6.0, 8.0],
    );
    assert_eq!(Reader::new().parse("a.fx", text).unwrap().names(), ["read", "f", "gone"]);
}

#[test]
fn a_subroutine_uniform_picks_a_function() {
    let text = "subroutine float Shade(float x);
        subroutine uniform Shade shade;
        subroutine(Shade) float flat_(float x) { return 1.0; }
        subroutine(Shade) float twice(float x) { return 2.0 * x; }
        float f(float x) { return shade(x); }";
    assert_exactly(&read("glsl", text), "x=3 shade=0", &[1.0]);
    assert_exactly(&read("glsl", text), "x=3 shade=1", &[6.0]);
}

#[test]
fn vulkans_inputs_are_parameters() {
    let text = "layout(input_attachment_index = 0) uniform subpassInput under;
        layout(buffer_reference) buffer Weights { float all[]; };
        layout(push_constant) uniform Push { Weights weights; int at; } push;
        uniform sampler2D maps[];
        vec4 f() {
            debugPrintfEXT(\"%d\", push.at);
            return subpassLoad(under) * push.weights.all[push.at] * texture(maps[nonuniformEXT(push.at)], vec2(0));
        }";
    assert_eq!(parameter_names(&read("glsl", text)), ["under", "at", "weights_0_all", "maps"]);
}

#[test]
fn a_storage_texture_has_the_scalar_of_its_format() {
    let text = "var t: texture_storage_2d<r32uint, read>;
        fn f() -> u32 { return textureLoad(t, vec2i(0)).x >> 1u; }";
    assert_exactly(&read("wgsl", text), "t=7,0,0,0", &[3.0]);
}

#[test]
fn a_specialization_constant_is_a_parameter_unless_it_is_a_length() {
    let text =
        "layout(constant_id = 0) const int MODE = 1; layout(constant_id = 1) const int N = 2;
        float f() { float all[N]; return float(MODE * all.length()); }";
    assert_eq!(parameter_names(&read("glsl", text)), ["MODE"]);
    assert_exactly(&read("glsl", text), "MODE=3", &[6.0]);
}

#[test]
fn a_buffer_may_be_found_by_its_address() {
    let text = "layout(buffer_reference) buffer Row { float all[]; }; uniform uint64_t address;
        float f() { Row row = Row(address); row.all[1] = 2.0; return Row(address).all[1]; }";
    let f = read("glsl", text);
    assert_exactly(&f, "low=0 high=0", &[2.0, 2.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_matrix_may_hold_integers_or_be_made_of_lists() {
    let integers = "int f(int x) { int2x3 m = { 1, 2, 3, 4, 5, 6 }; m[1].x += x; return m[1][0]; }";
    assert_exactly(&read("hlsl", integers), "x=10", &[14.0]);
    let lists = "float2 f(float x) { return float2x2({1, 2}, {3, x})[1]; }";
    assert_exactly(&read("metal", lists), "x=4", &[3.0, 4.0]);
}

#[test]
fn older_built_ins_are_known() {
    let godot = "shader_type spatial; float f() { return (WORLD_MATRIX * vec4(VERTEX, 1.0)).y; }";
    assert!(parameter_names(&read("shader", godot)).contains(&"WORLD_MATRIX_3"));
    assert_eq!(parameter_names(&read("vert", "vec4 f() { return ftransform(); }")), ["ftransform"]);
}

#[test]
fn hlsls_functions_take_matrices_element_by_element() {
    let text = "float2 f(float t) { return abs(lerp(float2x2(0, 0, 0, 0), float2x2(1, 2, -4, 8), t))[1]; }";
    assert_exactly(&read("hlsl", text), "t=0.5", &[2.0, 4.0]);
}

#[test]
fn an_array_of_arrays_has_a_constructor() {
    let text = "float f(float x) { return float[2][1](float[1](1.0), float[1](x))[1][0]; }";
    assert_exactly(&read("glsl", text), "x=3", &[3.0]);
}

#[test]
fn members_start_at_their_declared_values() {
    let text = "struct Hit { float at, far = 9; }; struct Both { Hit hit; };
        float4 f(float x) {
            Both a; Hit b = { x }, c = { .at = x }; Both d = {};
            return float4(a.hit.far, b.far, c.far, d.hit.far + Hit().far);
        }";
    assert_exactly(&read("metal", text), "x=1", &[9.0, 9.0, 9.0, 18.0]);
}
