//! SSE2, the baseline of x86-64.

use super::*;
use crate::cpu::simd::register::{load_lanes, store_lanes};

/// From x y z x y z … to one vector for each component. The compiler finds the shuffles.
#[inline(always)]
fn unpack(from: [__m128; 3]) -> [__m128; 3] {
    let [x0, y0, z0, x1, y1, z1, x2, y2, z2, x3, y3, z3]: [f32; 12] = cast(from);
    cast([x0, x1, x2, x3, y0, y1, y2, y3, z0, z1, z2, z3])
}

#[inline(always)]
fn pack(from: [__m128; 3]) -> [__m128; 3] {
    let [x0, x1, x2, x3, y0, y1, y2, y3, z0, z1, z2, z3]: [f32; 12] = cast(from);
    cast([x0, y0, z0, x1, y1, z1, x2, y2, z2, x3, y3, z3])
}

#[target_feature(enable = "sse2")]
#[inline]
fn blend(mask: __m128, yes: __m128, no: __m128) -> __m128 {
    _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no))
}

/// SSE2 shifts all lanes by one count. Where the counts are the same constant, one shift remains.
#[target_feature(enable = "sse2")]
#[inline]
fn shifted(a: __m128i, counts: __m128i, shift: impl Fn(__m128i, __m128i) -> __m128i) -> [i32; 4] {
    let counts: [i32; 4] = cast(counts);
    let lane = |at: usize| cast::<_, [i32; 4]>(shift(a, _mm_cvtsi32_si128(counts[at] & 31)))[at];
    [lane(0), lane(1), lane(2), lane(3)]
}

vector! {
    Sse2(X64V1Token): __m128 = [f32; 4], mask __m128, splat _mm_set1_ps, xor _mm_xor_ps,
    unpack |_token, from| unpack(from),
    pack |_token, from| pack(from),
    has_pow false;

    add(a, b) = _mm_add_ps(a, b);
    sub(a, b) = _mm_sub_ps(a, b);
    mul(a, b) = _mm_mul_ps(a, b);
    div(a, b) = _mm_div_ps(a, b);
    neg(a) = _mm_xor_ps(a, _mm_set1_ps(-0.0));
    mul_add(a, b, c) = _mm_add_ps(_mm_mul_ps(a, b), c);
    min(a, b) = _mm_min_ps(a, b);
    max(a, b) = _mm_max_ps(a, b);
    abs(a) = _mm_andnot_ps(_mm_set1_ps(-0.0), a);
    floor(a) = {
        // The steps of the scalar `floor`: from 2²³ on every float is whole.
        let (sign, all_whole) = (_mm_set1_ps(-0.0), _mm_set1_ps(8_388_608.0));
        let rounder = _mm_or_ps(all_whole, _mm_and_ps(sign, a));
        let nearest = _mm_sub_ps(_mm_add_ps(a, rounder), rounder);
        let below = _mm_sub_ps(nearest, _mm_and_ps(_mm_cmpgt_ps(nearest, a), _mm_set1_ps(1.0)));
        blend(_mm_cmplt_ps(_mm_andnot_ps(sign, a), all_whole), below, a)
    };
    sqrt(a) = _mm_sqrt_ps(a);
    inverse_sqrt(x) = _mm_div_ps(_mm_set1_ps(1.0), _mm_sqrt_ps(x));
    exponent(a) = {
        let shifted = _mm_sub_epi32(_mm_castps_si128(a), _mm_set1_epi32(MANTISSA_START));
        _mm_cvtepi32_ps(_mm_srai_epi32::<23>(shifted))
    };
    mantissa(a) = {
        let bits = _mm_castps_si128(a);
        let shifted = _mm_sub_epi32(bits, _mm_set1_epi32(MANTISSA_START));
        _mm_castsi128_ps(_mm_sub_epi32(bits, _mm_and_si128(shifted, _mm_set1_epi32(EXPONENT_BITS))))
    };
    scale(a, factor) = {
        let whole = _mm_castps_si128(_mm_add_ps(a, _mm_set1_ps(ROUNDER)));
        _mm_mul_ps(factor, _mm_castsi128_ps(_mm_slli_epi32::<23>(whole)))
    };

    [integers a b: __m128i]
    Add => _mm_add_epi32(a, b);
    Sub => _mm_sub_epi32(a, b);
    BitAnd => _mm_and_si128(a, b);
    BitOr => _mm_or_si128(a, b);
    BitXor => _mm_xor_si128(a, b);
    Shl => shifted(a, b, |a, count| _mm_sll_epi32(a, count));
    Shr, Int => shifted(a, b, |a, count| _mm_sra_epi32(a, count));
    Shr, Uint => shifted(a, b, |a, count| _mm_srl_epi32(a, count));
    FromInteger => a;
    ToFloat, Int => _mm_cvtepi32_ps(a);
    FromFloat, Int => {
        let number = _mm_and_ps(cast(a), _mm_cmpord_ps(cast(a), cast(a)));
        _mm_cvttps_epi32(_mm_min_ps(number, _mm_set1_ps(LARGEST_INT)))
    };

    [comparisons]
    equal _mm_cmpeq_epi32(a, b);
    less _mm_cmpgt_epi32(b, a);

    [masks]
    less(a: Self, b: Self) -> Mask = _mm_cmplt_ps(a, b);
    at_most(a: Self, b: Self) -> Mask = _mm_cmple_ps(a, b);
    equal(a: Self, b: Self) -> Mask = _mm_cmpeq_ps(a, b);
    and(a: Mask, b: Mask) -> Mask = _mm_and_ps(a, b);
    or(a: Mask, b: Mask) -> Mask = _mm_or_ps(a, b);
    not(a: Mask) -> Mask = _mm_xor_ps(a, _mm_castsi128_ps(_mm_set1_epi32(-1)));
    select(mask: Mask, yes: Self, no: Self) -> Self = blend(mask, yes, no);

    [own]
    bits(mask: Mask) -> u32 = _mm_movemask_ps(mask).cast_unsigned();

    [packing]
    #[inline(always)]
    fn store_where(self, mask: Self::Mask, to: &mut [f32]) -> usize {
        store_lanes(self, Self::bits(mask), to)
    }

    #[inline(always)]
    fn load_where(token: X64V1Token, mask: Self::Mask, from: &[f32]) -> (Self, usize) {
        load_lanes(token, Self::bits(mask), from)
    }
}
