//! Integers have 32 bits, and each language's own rules.

use crate::support::{assert_exactly, finding, read, verdict};
use rimlight::audit::Verdict;

#[test]
fn a_hash_has_all_of_its_bits() {
    let pcg = |seed: u32| {
        let state = seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let word = ((state >> ((state >> 28) + 4)) ^ state).wrapping_mul(277_803_737);
        (word >> 22) ^ word
    };
    let body = "state = seed * 747796405u + 2891336453u; \
        WORD word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u; return (word >> 22u) ^ word; }";
    let in_c = format!("uint f(uint seed) {{ uint {}", body.replace("WORD", "uint"));
    let in_wgsl = format!("fn f(seed: u32) -> u32 {{ let {}", body.replace("WORD", "let"));
    for ending in ["glsl", "hlsl", "metal", "gdshader", "wgsl"] {
        let f = read(ending, if ending == "wgsl" { &in_wgsl } else { &in_c });
        for seed in [0, 1, 12_345, 1 << 31] {
            assert_exactly(&f, &format!("seed={seed}"), &[pcg(seed).into()]);
        }
        assert_eq!(verdict(&f, "seed=0:4000000000"), Verdict::Finite);
    }
}

#[test]
fn signed_integers_wrap_and_round_towards_zero() {
    let f = read("hlsl", "int4 f(int a, int b) { return int4(a * a, a / b, a % b, a >> b); }");
    assert_exactly(&f, "a=-7 b=2", &[49.0, -3.0, -1.0, -2.0]);
    assert_exactly(&f, "a=65537 b=33", &[131_073.0, 1985.0, 32.0, 32_768.0]);
    let f = read("glsl", "uvec3 f(int a) { return uvec3(uint(a), ~uint(a), -uint(a)); }");
    assert_exactly(&f, "a=-2", &[4_294_967_294.0, 1.0, 2.0]);
}

#[test]
fn wgsl_defines_what_glsl_does_not() {
    let cases = [
        ("a / b", "a / b", "a=7 b=0", 7.0, "a division by 0"),
        ("a % b", "a % b", "a=7 b=0", 0.0, "a remainder by 0"),
        ("a % b", "a % b", "a=-7 b=3", -1.0, "`%` of a negative integer"),
        ("a << u32(b)", "a << b", "a=3 b=33", 6.0, "a shift by less than 0 or by more than 31"),
        (
            "i32(u32(f32(a))) + b",
            "int(uint(float(a))) + b",
            "a=-3 b=1",
            1.0,
            "a conversion to uint",
        ),
        (
            "i32(f32(a) * 1e10) + b",
            "int(float(a) * 1e10) + b",
            "a=-1 b=0",
            -2_147_483_648.0,
            "a conversion to int",
        ),
    ];
    for (wgsl, glsl, arguments, value, cause) in cases {
        let f = read("wgsl", &format!("fn f(a: i32, b: i32) -> i32 {{ return {wgsl}; }}"));
        assert_exactly(&f, arguments, &[value]);
        assert_eq!(verdict(&f, "a=-40:40 b=-40:40"), Verdict::Finite, "{wgsl}");
        let f = read("glsl", &format!("int f(int a, int b) {{ return {glsl}; }}"));
        let found = finding(&f, arguments).cause;
        assert!(found.starts_with(cause), "{glsl}: {found}");
    }
}

#[test]
fn bits_are_counted_searched_and_moved() {
    let text = "fn f(x: u32, y: i32) -> array<u32, 9> { return array(countOneBits(x), reverseBits(x), \
        firstLeadingBit(x), firstTrailingBit(x), countLeadingZeros(x), countTrailingZeros(x), \
        u32(firstLeadingBit(y)), u32(extractBits(y, 2, 4)), insertBits(x, 5u, 30, 9)); }";
    let (f, ones) = (read("wgsl", text), f64::from(u32::MAX));
    let moved = [2.0, 0x1400_0000.into(), 5.0, 3.0, 26.0, 3.0, 2.0, ones - 1.0, 0x4000_0028.into()];
    assert_exactly(&f, "x=40 y=-6", &moved);
    assert_exactly(
        &f,
        "x=0 y=-1",
        &[0.0, 0.0, ones, ones, 32.0, 32.0, ones, ones, 0x4000_0000.into()],
    );
}

#[test]
fn floats_are_cast_and_packed() {
    let text = "uvec4 f(vec4 c) { return uvec4(floatBitsToUint(c.x), packUnorm4x8(c), \
        packSnorm2x16(c.zw), packHalf2x16(c.xz)); }";
    let words = [0x3f80_0000_u32, 0xff00_40ff, 0x7fff_8001, 0xc000_3c00];
    assert_exactly(&read("glsl", text), "c=1,0.25,-2,3", &words.map(f64::from));
    let text = "vec4 f(uint w) { return vec4(unpackHalf2x16(w), unpackSnorm4x8(w).w, unpackUnorm2x16(w).x); }";
    assert_exactly(&read("glsl", text), &format!("w={}", 0x8000_0000_u32), &[0.0, -0.0, -1.0, 0.0]);
    assert_exactly(
        &read("hlsl", "float f(uint w) { return f16tof32(w); }"),
        "w=1",
        &[0.5_f64.powi(24)],
    );
    let text = "fn f(x: f32) -> vec2f { let parts = frexp(x); return vec2f(parts.fract, f32(parts.exp)); }";
    assert_exactly(&read("wgsl", text), "x=-12", &[-0.75, 4.0]);
    assert_exactly(
        &read("metal", "float f(float x) { return copysign(2.0, x); }"),
        "x=-0",
        &[-2.0],
    );
}

#[test]
fn a_float_from_bits_is_proved_only_if_its_exponent_is_fixed() {
    let fixed = "float f(uint h) { return sqrt(uintBitsToFloat((h * 747796405u >> 9) | 0x3f800000u) - 1.0); }";
    assert_eq!(verdict(&read("glsl", fixed), "h=0:1000000"), Verdict::Finite);
    let loose = read("glsl", "float f(uint h) { return uintBitsToFloat(h * 747796405u); }");
    assert!(finding(&loose, "h=0:1000000").cause.contains("an infinity or a NaN"));
}

#[test]
fn wgsls_constants_are_computed_in_64_bits() {
    let text = "const BIG = 1 << 40; const ALL = 4294967295;
        fn f(x: u32) -> vec3f { return vec3f(BIG / 1024, f32(x & ALL), (1.0f + 1e-9) - 1.0); }";
    let results = rimlight::catalog::Backend::evaluate(
        &rimlight::catalog::Scalar,
        &read("wgsl", text),
        &[7.0],
    );
    assert_eq!(results.unwrap(), [f64::from(1 << 30), 7.0, 0.0]);
}
