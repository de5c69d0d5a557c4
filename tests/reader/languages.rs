//! Each language's own meaning holds.

use crate::support::{assert_gives, read, refusal};

/// Checks expressions of a float `x`, each as the result of a function of its own.
#[track_caller]
fn check(ending: &str, x: f32, cases: &[(&str, &[f32])]) {
    for (expression, expected) in cases {
        let len = expected.len();
        let text = match (ending, len) {
            ("wgsl", 1) => format!("fn f(x: f32) -> f32 {{ return {expression}; }}"),
            ("wgsl", _) => format!("fn f(x: f32) -> vec{len}f {{ return {expression}; }}"),
            (_, 1) => format!("float f(float x) {{ return {expression}; }}"),
            ("glsl" | "gdshader", _) => format!("vec{len} f(float x) {{ return {expression}; }}"),
            _ => format!("float{len} f(float x) {{ return {expression}; }}"),
        };
        println!("{text}");
        assert_gives(&read(ending, &text), &format!("x={x}"), expected);
    }
}

#[test]
fn remainders_floor_or_truncate() {
    check("glsl", -1.0, &[("mod(x, 3.0)", &[2.0])]);
    check("gdshader", -1.0, &[("mod(x, 3.0)", &[2.0])]);
    check("hlsl", -1.0, &[("fmod(x, 3)", &[-1.0]), ("x % 3", &[-1.0])]);
    check("metal", -1.0, &[("metal::fmod(x, 3.0f)", &[-1.0])]);
    check("wgsl", -1.0, &[("x % 3", &[-1.0])]);
}

#[test]
fn ties_round_as_the_language_says() {
    check("wgsl", 2.5, &[("round(x)", &[2.0])]);
    check(
        "metal",
        -2.5,
        &[("round(x)", &[-3.0]), ("rint(x)", &[-2.0]), ("round(0.49999997f)", &[0.0])],
    );
}

#[test]
fn selects_have_their_arms_in_each_languages_order() {
    check(
        "wgsl",
        1.0,
        &[
            ("select(2.0, 3.0, x > 0)", &[3.0]),
            ("select(vec2(2.), vec2(3.), vec2(x, -x) > vec2(0))", &[3.0, 2.0]),
        ],
    );
    check("metal", 1.0, &[("select(2.0, 3.0, x > 0)", &[3.0])]);
    check(
        "hlsl",
        1.0,
        &[
            ("select(x > 0, 2.0, 3.0)", &[2.0]),
            ("float2(x, -x) > 0 ? 2 : float2(3, 4)", &[2.0, 4.0]),
        ],
    );
    check(
        "glsl",
        1.0,
        &[
            ("mix(vec2(2), vec2(3), lessThan(vec2(x, -x), vec2(0)))", &[2.0, 3.0]),
            ("vec2(x) == vec2(1, 2) ? 5.0 : 6.0", &[6.0]),
        ],
    );
}

#[test]
fn matrices_fill_by_columns_but_in_hlsl_by_rows() {
    check(
        "glsl",
        1.0,
        &[
            ("mat2(1, 2, 3, 4) * vec2(x, 10)", &[31.0, 42.0]),
            ("vec2(x, 10) * mat2(1, 2, 3, 4)", &[21.0, 43.0]),
            ("(mat2(1, 2, 3, 4) * mat2(0, x, 2, 0))[1]", &[2.0, 4.0]),
            ("mat3x2(1, 2, 3, 4, 5, 6) * vec3(x, 10, 100)", &[531.0, 642.0]),
            ("mat3(mat2(x + 1.0))[2] + mat2(x + 1.0)[0].xyy", &[2.0, 0.0, 1.0]),
            ("inverse(mat3(2, 0, x, 1, 3, 0, 0, 1, 4)) * vec3(4, 9, 13)", &[1.0, 2.0, 3.0]),
            ("determinant(transpose(mat2(x, 2, 3, 4)))", &[-2.0]),
            ("outerProduct(vec2(x, 2), vec2(3, 4))[1]", &[4.0, 8.0]),
        ],
    );
    check("wgsl", 1.0, &[("mat2x2<f32>(1, 2, 3, 4) * vec2(x, 10)", &[31.0, 42.0])]);
    check("metal", 1.0, &[("float2x2(float2(1, 2), float2(3, 4)) * float2(x, 10)", &[31.0, 42.0])]);
    check(
        "hlsl",
        1.0,
        &[
            ("mul(float2x2(1, 2, 3, 4), float2(x, 10))", &[21.0, 43.0]),
            ("mul(float2(x, 10), float2x2(1, 2, 3, 4))", &[31.0, 42.0]),
            ("mul(float2x3(1, 2, 3, 4, 5, 6), float3(x, 10, 100))", &[321.0, 654.0]),
            ("mul(float2x2(1, 2, 3, 4), float2x2(0, x, 2, 0))[1]", &[8.0, 3.0]),
            ("(float2x2(1, 2, 3, 4) * float2x2(0, x, 2, 0))[1]", &[6.0, 0.0]),
            ("float2x2(x, 2, 3, 4)._m01_m10 + float2x2(x, 2, 3, 4)._22", &[6.0, 7.0]),
            ("((float2x2)float3x3(x, 2, 3, 4, 5, 6, 7, 8, 9))[1]", &[4.0, 5.0]),
        ],
    );
}

#[test]
fn hlsl_widens_scalars_and_cuts_vectors() {
    check(
        "hlsl",
        2.0,
        &[
            ("x", &[2.0, 2.0]),
            ("float4(x, 3, 4, 5)", &[2.0]),
            ("float4(1, 2, 3, 4) * float2(x, 3)", &[2.0, 6.0]),
            ("x.xx + 0.5.xx + (half2)-1", &[1.5, 1.5]),
            ("(x > 1) * 3 + (x ? 10 : 20)", &[13.0]),
        ],
    );
}

#[test]
fn hlsls_signs_are_integers_and_so_are_the_elements_of_some_matrices() {
    check("hlsl", 3.0, &[("sign(x) / 2", &[0.0]), ("sign(float2(x, -x)) * 3 / 2", &[1.0, -1.0])]);
    check("glsl", 3.0, &[("sign(vec2(x, -x)) * 3 / 2", &[1.5, -1.5])]);
    let text = |matrix: &str| format!("float f(float x) {{ {matrix}; return m[1][0] / 2; }}");
    for matrix in ["int2x2 m = { 1, 2, 3, 4 }", "matrix<uint, 2, 2> m = { 1, 2, 3, 4 }"] {
        assert_gives(&read("hlsl", &text(matrix)), "x=0", &[1.0]);
    }
    let error = refusal("hlsl", &text("float2x2 m = bool2x2(1, 2, 3, 4)"));
    assert!(error.contains("cannot be made from 4 values"), "{error}");
}

#[test]
fn integers_truncate_and_have_flags() {
    check(
        "glsl",
        -7.9,
        &[
            ("float(int(x) / 2)", &[-3.0]),
            ("float(7 / 2) + float(010 + 0x10)", &[27.0]),
            ("vec2(ivec2(-x, 9) % 4)", &[3.0, 1.0]),
            ("float(int(x) >> 1)", &[-4.0]),
            ("float(int(x) & 0xF)", &[9.0]),
            ("float((0xFFFFFFFFu + 3u) ^ 1u)", &[3.0]),
            ("float(max(int(x), -3) / abs(-2))", &[-1.0]),
        ],
    );
    check(
        "wgsl",
        45.0,
        &[
            (
                "vec4f(vec4(u32(x) & 0x2Cu, u32(x) | 6u, u32(x) ^ 5u, u32(x) & ~4u))",
                &[44.0, 47.0, 40.0, 41.0],
            ),
            ("f32(1u << (u32(x) - 40u)) + f32(extractBits(u32(x), 2u, 3u))", &[35.0]),
            ("f32((u32(x) & (1u << 31u)) != 0u)", &[0.0]),
            ("0x1.8p1 * 1e1f + 2h", &[32.0]),
        ],
    );
}

#[test]
fn composed_built_ins_match_the_standard_library() {
    let x: f32 = -0.6;
    check(
        "glsl",
        x,
        &[
            (
                "vec4(sinh(x), cosh(x), tanh(x), tanh(x * 1e3))",
                &[x.sinh(), x.cosh(), x.tanh(), -1.0],
            ),
            (
                "vec3(asinh(x), acosh(1.0 - x), atanh(x))",
                &[x.asinh(), (1.0 - x).acosh(), x.atanh()],
            ),
            (
                "vec3(radians(x), degrees(x), atan(x, -1.0))",
                &[x.to_radians(), x.to_degrees(), x.atan2(-1.0)],
            ),
            ("faceforward(vec2(1, 2), vec2(-x, 0), vec2(1, 0))", &[-1.0, -2.0]),
            ("vec3(length(x), distance(x, 1.0), normalize(x))", &[0.6, 1.6, -1.0]),
        ],
    );
    check(
        "hlsl",
        x,
        &[(
            "float4(rcp(x), mad(x, 2, 3), log10(-x), ldexp(x, 3))",
            &[x.recip(), 1.8, (-x).log10(), -4.8],
        )],
    );
    check(
        "metal",
        x,
        &[(
            "float4(exp10(x), copysign(2.0, x), max3(x, 1.0, 2.0), length_squared(float2(x, 1)))",
            &[10f32.powf(x), -2.0, 2.0, 1.36],
        )],
    );
    check(
        "wgsl",
        x,
        &[
            ("vec2(modf(x - 1).fract, modf(x - 1).whole)", &[-0.6, -1.0]),
            (
                "bitcast<f32>((bitcast<u32>(2.0) & 0x7FFFFFFF) | (bitcast<u32>(x) & 0x80000000))",
                &[-2.0],
            ),
        ],
    );
}

#[test]
fn overloads_are_chosen_by_their_types() {
    let text = "
        float pick(float x) { return 1.0; }
        float pick(int x) { return 2.0; }
        float pick(vec2 x) { return 3.0; }
        vec2 pow(vec2 x, float y) { return pow(x, vec2(y)) + 1.0; }
        vec4 f(float x) { return vec4(pick(x), pick(1), pick(vec2(x)), pow(vec2(x), 2.0).x + pow(x, 2.0)); }";
    assert_gives(&read("glsl", text), "x=3", &[1.0, 2.0, 3.0, 19.0]);
    let text = "
        float twice(float x, float by = 2) { return x * by; }
        half twice(half x, half by) { return twice((float)x, (float)by); }
        float f(float x) { return twice(x) + twice(x, 10); }";
    assert_gives(&read("hlsl", text), "x=3", &[36.0]);
}

#[test]
fn structs_and_arrays_are_built_in_every_spelling() {
    let glsl = "
        struct Key { float at; vec2 value[2]; };
        const float[3] WEIGHTS = float[](1., 2., 4.);
        const Key KEY = Key(0.5, vec2[2](vec2(1, 2), vec2(3, 4)));
        float f(int i) { Key key = KEY; key.value[1].yx = vec2(7, 8); return WEIGHTS[i] * key.value[1].x + float(WEIGHTS.length()); }";
    assert_gives(&read("glsl", glsl), "i=1", &[19.0]);
    let hlsl = "
        typedef vector<float, 2> Pair;
        struct Key { float at; Pair value : TEXCOORD0; UNITY_FOG_COORDS(1) float Get() { return at; } };
        static const Pair PAIRS[] = { 1, 2, float2(3, 4) };
        float f(int i) { Key zero = (Key)0; Key key = { 1, { 2, 3 } }; return PAIRS[i].y + zero.at + key.value.y; }";
    assert_gives(&read("hlsl", hlsl), "i=1", &[7.0]);
    let metal = "
        namespace toon { struct Key { float at; half2 value; }; using Pair = float2;
            constant array<float, 2> WEIGHTS = {1.0, 2.0};
            static inline void grow(thread Key &key, const float by) { key.at += by; } }
        float f(int i) { toon::Key key = toon::Key{0.5}; toon::Pair p(1, 2); toon::grow(key, toon::WEIGHTS[i]); return static_cast<float>(key.at + key.value.x + p.y); }";
    assert_gives(&read("metal", metal), "i=1", &[4.5]);
    let wgsl = "
        alias Pairs = array<vec2<f32>, COUNT>;
        const COUNT = 1 + 1;
        struct Key { @size(16) at: f32, value: Pairs }
        fn f(i: u32) -> f32 { /* a /* nested */ comment */
            var key = Key(0.5, array(vec2(1, 2), vec2(3.0, 4)));
            var other: array<vec2<f32>,2>= key.value;
            other[i].x = 9;
            return other[0].x + other[1].x + key.value[1].x;
        }";
    assert_gives(&read("wgsl", wgsl), "i=1", &[13.0]);
}

#[test]
fn numbers_of_64_bits_are_refused() {
    for (ending, text) in [
        ("glsl", "float f(float x) { double y = x; return float(y + 1.0 - y); }"),
        ("glsl", "float f(float x) { return float(dvec2(x).x); }"),
        ("glsl", "float f(float x) { return float(x + 1.0lf - x); }"),
        ("hlsl", "float f(double2 x) { return x.x; }"),
        ("wgsl", "fn f(x: f32) -> f32 { return f32(vec2<f64>(1.0).x); }"),
        ("metal", "float f(uint n) { return (1ul << 40) >> n; }"),
    ] {
        assert!(refusal(ending, text).contains("has 64 bits"), "{text}");
    }
    let text = "#if 1L << 32 > 1\nuniform double unused; float f() { return 2L; }\n#endif";
    assert_gives(&read("hlsl", text), "", &[2.0]);
}

#[test]
fn only_bevy_has_a_condition_after_else() {
    let lines = "\n#ifdef A\n#else ifdef B\nreturn 2.0;\n#endif\nreturn 1.0; }";
    assert_gives(&read("hlsl", &format!("float f() {{{lines}")), "", &[2.0]);
    assert_gives(&read("wgsl", &format!("fn f() -> f32 {{{lines}")), "", &[1.0]);
}

#[test]
fn a_comment_does_not_decide_the_language() {
    let text = "/* It was\nfloat4 main() : SV_Target\n*/ float f(float x) { return mod(x, 3.0); }";
    assert_gives(&read("frag", text), "x=-1", &[2.0]);
    let text = "/*\nshader_type spatial;\n*/ float f(float x) { return frac(x); }";
    assert_gives(&read("shader", text), "x=1.5", &[0.5]);
}
