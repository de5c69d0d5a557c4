//! AVX-512, as every CPU since Skylake's servers has it.

use super::*;

/// log2(1 + t)/t as a quadratic in t, for each value of a mantissa's top four bits. Cells 0 to 7
/// cover [1, 1.5), and cells 8 to 15 cover [0.75, 1). Fitted like the portable polynomial.
#[rustfmt::skip]
const LOG2_SLOPE: [[f32; 16]; 3] = [
    [
        1.4426801, 1.4424617, 1.4417346, 1.4403642, 1.4383003, 1.4355452, 1.4321313, 1.4281068,
        1.451435, 1.447866, 1.4455501, 1.4441228, 1.4433084, 1.4428979, 1.4427333, 1.4426954,
    ],
    [
        -0.7198992, -0.71341944, -0.70191616, -0.6873585, -0.6708788, -0.65326524, -0.6350702,
        -0.6166811, -0.61641157, -0.6489866, -0.67363894, -0.69186157, -0.7048492, -0.7135635,
        -0.71878314, -0.7211411,
    ],
    [
        0.4402368, 0.39149553, 0.34577477, 0.30702427, 0.27408555, 0.2459104, 0.22165275,
        0.20063809, 0.87378156, 0.79942137, 0.7337777, 0.6755637, 0.62371916, 0.57736474,
        0.5357664, 0.4983193,
    ],
];

/// Round down, and raise no exception.
const DOWNWARDS: i32 = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC;

/// The first and second permute that gather each component from x y z x y z … in three vectors.
const UNPACK: [[[u32; 16]; 2]; 3] = permutes(false);

/// The same for the way back, to each of those three vectors.
const PACK: [[[u32; 16]; 2]; 3] = permutes(true);

/// A permute picks from two vectors. The first takes what the first two have, and the second adds
/// what the third has.
const fn permutes(packing: bool) -> [[[u32; 16]; 2]; 3] {
    let (mut all, mut at) = ([[[0; 16]; 2]; 3], 0);
    while at < 48 {
        let (vector, lane) = (at / 16, at % 16);
        let source = if packing { at % 3 * 16 + at / 3 } else { 3 * lane + vector };
        all[vector][0][lane] = source as u32 % 32;
        all[vector][1][lane] = if source < 32 { lane } else { source - 16 } as u32;
        at += 1;
    }
    all
}

#[arcane]
fn permute3(_token: X64V4Token, [a, b, c]: [__m512; 3], steps: [[u32; 16]; 2]) -> __m512 {
    _mm512_permutex2var_ps(_mm512_permutex2var_ps(a, cast(steps[0]), b), cast(steps[1]), c)
}

#[inline(always)]
fn shuffle(token: X64V4Token, from: [__m512; 3], all: &[[[u32; 16]; 2]; 3]) -> [__m512; 3] {
    [permute3(token, from, all[0]), permute3(token, from, all[1]), permute3(token, from, all[2])]
}

vector! {
    Avx512(X64V4Token): __m512 = [f32; 16], mask __mmask16, splat _mm512_set1_ps, xor _mm512_xor_ps,
    unpack |token, from| shuffle(token, from, &UNPACK),
    pack |token, from| shuffle(token, from, &PACK),
    has_pow true;

    add(a, b) = _mm512_add_ps(a, b);
    sub(a, b) = _mm512_sub_ps(a, b);
    mul(a, b) = _mm512_mul_ps(a, b);
    div(a, b) = _mm512_div_ps(a, b);
    neg(a) = _mm512_xor_ps(a, _mm512_set1_ps(-0.0));
    mul_add(a, b, c) = _mm512_fmadd_ps(a, b, c);
    min(a, b) = _mm512_min_ps(a, b);
    max(a, b) = _mm512_max_ps(a, b);
    abs(a) = _mm512_abs_ps(a);
    floor(a) = _mm512_roundscale_ps::<DOWNWARDS>(a);
    sqrt(a) = _mm512_sqrt_ps(a);
    inverse_sqrt(x) = {
        // A 14-bit estimate and one step of Newton's method, which leaves the divider free.
        let y = _mm512_rsqrt14_ps(x);
        let error = _mm512_fnmadd_ps(_mm512_mul_ps(x, y), y, _mm512_set1_ps(1.0));
        // Halving by the exponent's bits spares the multipliers, which are the busiest.
        let half = _mm512_sub_epi32(cast(y), _mm512_set1_epi32(1 << 23));
        _mm512_fmadd_ps(cast(half), error, y)
    };
    exponent(a) = {
        let shifted = _mm512_sub_epi32(_mm512_castps_si512(a), _mm512_set1_epi32(MANTISSA_START));
        _mm512_cvtepi32_ps(_mm512_srai_epi32::<23>(shifted))
    };
    mantissa(a) = {
        let bits = _mm512_castps_si512(a);
        let shifted = _mm512_sub_epi32(bits, _mm512_set1_epi32(MANTISSA_START));
        let exponent = _mm512_and_si512(shifted, _mm512_set1_epi32(EXPONENT_BITS));
        _mm512_castsi512_ps(_mm512_sub_epi32(bits, exponent))
    };
    scale(a, factor) = {
        let whole = _mm512_castps_si512(_mm512_add_ps(a, _mm512_set1_ps(ROUNDER)));
        _mm512_mul_ps(factor, _mm512_castsi512_ps(_mm512_slli_epi32::<23>(whole)))
    };
    pow_log2(x) = {
        // The factor moves the start of each octave from 1 to 0.75, and overflows in the last.
        let whole = _mm512_getexp_ps(_mm512_mul_ps(x, _mm512_set1_ps(4.0 / 3.0)));
        let whole = _mm512_min_ps(_mm512_set1_ps(128.0), whole);
        let mantissa = _mm512_getmant_ps::<_MM_MANT_NORM_P75_1P5, _MM_MANT_SIGN_NAN>(x);
        let t = _mm512_sub_ps(mantissa, _mm512_set1_ps(1.0));
        let cell = _mm512_srli_epi32::<19>(_mm512_castps_si512(mantissa));
        let c0 = _mm512_permutexvar_ps(cell, cast(LOG2_SLOPE[0]));
        let c1 = _mm512_permutexvar_ps(cell, cast(LOG2_SLOPE[1]));
        let c2 = _mm512_permutexvar_ps(cell, cast(LOG2_SLOPE[2]));
        let slope = _mm512_fmadd_ps(_mm512_fmadd_ps(c2, t, c1), t, c0);
        _mm512_fmadd_ps(slope, t, whole)
    };
    pow_fract(x) = _mm512_reduce_ps::<DOWNWARDS>(x);
    pow_scale(x, factor) = {
        let normal = _mm512_cmp_ps_mask::<_CMP_GE_OQ>(x, _mm512_set1_ps(-126.0));
        _mm512_maskz_scalef_ps(normal, factor, x)
    };

    [integers a b: __m512i]
    Add => _mm512_add_epi32(a, b);
    Sub => _mm512_sub_epi32(a, b);
    BitAnd => _mm512_and_si512(a, b);
    BitOr => _mm512_or_si512(a, b);
    BitXor => _mm512_xor_si512(a, b);
    FromInteger => a;
    ToFloat, Int => _mm512_cvtepi32_ps(a);
    Mul => _mm512_mullo_epi32(a, b);
    Shl => _mm512_sllv_epi32(a, _mm512_and_si512(b, _mm512_set1_epi32(31)));
    Shr, Int => _mm512_srav_epi32(a, _mm512_and_si512(b, _mm512_set1_epi32(31)));
    Shr, Uint => _mm512_srlv_epi32(a, _mm512_and_si512(b, _mm512_set1_epi32(31)));
    ToFloat, Uint => _mm512_cvtepu32_ps(a);
    FromFloat, Int => {
        let is_number = _mm512_cmp_ps_mask::<_CMP_ORD_Q>(cast(a), cast(a));
        _mm512_maskz_cvttps_epi32(is_number, _mm512_min_ps(cast(a), _mm512_set1_ps(LARGEST_INT)))
    };

    [comparisons]
    equal _mm512_cmpeq_epi32_mask(a, b);
    less _mm512_cmpgt_epi32_mask(b, a);

    [masks]
    less(a: Self, b: Self) -> Mask = _mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b);
    at_most(a: Self, b: Self) -> Mask = _mm512_cmp_ps_mask::<_CMP_LE_OQ>(a, b);
    equal(a: Self, b: Self) -> Mask = _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(a, b);
    and(a: Mask, b: Mask) -> Mask = _kand_mask16(a, b);
    or(a: Mask, b: Mask) -> Mask = _kor_mask16(a, b);
    not(a: Mask) -> Mask = _knot_mask16(a);
    select(mask: Mask, yes: Self, no: Self) -> Self = _mm512_mask_blend_ps(mask, no, yes);

    [own]
    bits(mask: Mask) -> u32 = u32::from(mask);
    compress(a: Self, mask: Mask) -> Self = _mm512_mask_compress_ps(a, mask, a);
    expand(a: Self, mask: Mask) -> Self = _mm512_maskz_expand_ps(mask, a);

    [packing]
    packing_in_the_vector!();
}
