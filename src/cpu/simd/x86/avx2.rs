//! AVX2 with FMA.

use super::*;

/// For each mask, the lanes where it holds.
static COMPRESS: [[u8; 8]; 256] = lane_orders(true);

/// For each mask and lane, the number of lanes before it where the mask holds.
static EXPAND: [[u8; 8]; 256] = lane_orders(false);

const fn lane_orders(compressing: bool) -> [[u8; 8]; 256] {
    let (mut orders, mut at) = ([[0; 8]; 256], 0_usize);
    while at < 256 * 8 {
        let (mask, lane) = (at / 8, at % 8);
        let before = (mask & ((1 << lane) - 1)).count_ones() as usize;
        if !compressing {
            orders[mask][lane] = before as u8;
        } else if mask >> lane & 1 == 1 {
            orders[mask][before] = lane as u8;
        }
        at += 1;
    }
    orders
}

#[target_feature(enable = "avx2")]
#[inline]
fn reorder(a: __m256, mask: __m256, orders: &[[u8; 8]; 256]) -> __m256 {
    let order = i64::from_le_bytes(orders[usize::from(_mm256_movemask_ps(mask) as u8)]);
    _mm256_permutevar8x32_ps(a, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order)))
}

/// Each half of the three vectors gets four whole elements, and is then shuffled within itself.
#[arcane]
fn unpack(_token: X64V3Token, from: [__m256; 3]) -> [__m256; 3] {
    let fours: [__m128; 6] = cast(from);
    let a = _mm256_set_m128(fours[3], fours[0]);
    let b = _mm256_set_m128(fours[4], fours[1]);
    let c = _mm256_set_m128(fours[5], fours[2]);
    let (xy, yz) = (_mm256_shuffle_ps::<0x9e>(b, c), _mm256_shuffle_ps::<0x49>(a, b));
    [
        _mm256_shuffle_ps::<0x8c>(a, xy),
        _mm256_shuffle_ps::<0xd8>(yz, xy),
        _mm256_shuffle_ps::<0xcd>(yz, c),
    ]
}

/// Each component stands at different lanes in the three results, so one permute puts it in their
/// order, and two blends make each.
#[arcane]
fn pack(_token: X64V3Token, [x, y, z]: [__m256; 3]) -> [__m256; 3] {
    let x = _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    let y = _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
    let z = _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
    [
        _mm256_blend_ps::<0x24>(_mm256_blend_ps::<0x92>(x, y), z),
        _mm256_blend_ps::<0x49>(_mm256_blend_ps::<0x24>(x, y), z),
        _mm256_blend_ps::<0x92>(_mm256_blend_ps::<0x49>(x, y), z),
    ]
}

vector! {
    Avx2(X64V3Token): __m256 = [f32; 8], mask __m256, splat _mm256_set1_ps, xor _mm256_xor_ps,
    unpack |token, from| unpack(token, from),
    pack |token, from| pack(token, from),
    has_pow false;

    add(a, b) = _mm256_add_ps(a, b);
    sub(a, b) = _mm256_sub_ps(a, b);
    mul(a, b) = _mm256_mul_ps(a, b);
    div(a, b) = _mm256_div_ps(a, b);
    neg(a) = _mm256_xor_ps(a, _mm256_set1_ps(-0.0));
    mul_add(a, b, c) = _mm256_fmadd_ps(a, b, c);
    min(a, b) = _mm256_min_ps(a, b);
    max(a, b) = _mm256_max_ps(a, b);
    abs(a) = _mm256_andnot_ps(_mm256_set1_ps(-0.0), a);
    floor(a) = _mm256_floor_ps(a);
    sqrt(a) = _mm256_sqrt_ps(a);
    inverse_sqrt(x) = _mm256_div_ps(_mm256_set1_ps(1.0), _mm256_sqrt_ps(x));
    exponent(a) = {
        let shifted = _mm256_sub_epi32(_mm256_castps_si256(a), _mm256_set1_epi32(MANTISSA_START));
        _mm256_cvtepi32_ps(_mm256_srai_epi32::<23>(shifted))
    };
    mantissa(a) = {
        let bits = _mm256_castps_si256(a);
        let shifted = _mm256_sub_epi32(bits, _mm256_set1_epi32(MANTISSA_START));
        let exponent = _mm256_and_si256(shifted, _mm256_set1_epi32(EXPONENT_BITS));
        _mm256_castsi256_ps(_mm256_sub_epi32(bits, exponent))
    };
    scale(a, factor) = {
        let whole = _mm256_castps_si256(_mm256_add_ps(a, _mm256_set1_ps(ROUNDER)));
        _mm256_mul_ps(factor, _mm256_castsi256_ps(_mm256_slli_epi32::<23>(whole)))
    };

    [integers a b: __m256i]
    Add => _mm256_add_epi32(a, b);
    Sub => _mm256_sub_epi32(a, b);
    BitAnd => _mm256_and_si256(a, b);
    BitOr => _mm256_or_si256(a, b);
    BitXor => _mm256_xor_si256(a, b);
    FromInteger => a;
    ToFloat, Int => _mm256_cvtepi32_ps(a);
    Mul => _mm256_mullo_epi32(a, b);
    Shl => _mm256_sllv_epi32(a, _mm256_and_si256(b, _mm256_set1_epi32(31)));
    Shr, Int => _mm256_srav_epi32(a, _mm256_and_si256(b, _mm256_set1_epi32(31)));
    Shr, Uint => _mm256_srlv_epi32(a, _mm256_and_si256(b, _mm256_set1_epi32(31)));
    FromFloat, Int => {
        let number = _mm256_and_ps(cast(a), _mm256_cmp_ps::<_CMP_ORD_Q>(cast(a), cast(a)));
        _mm256_cvttps_epi32(_mm256_min_ps(number, _mm256_set1_ps(LARGEST_INT)))
    };

    [comparisons]
    equal _mm256_cmpeq_epi32(a, b);
    less _mm256_cmpgt_epi32(b, a);

    [masks]
    less(a: Self, b: Self) -> Mask = _mm256_cmp_ps::<_CMP_LT_OQ>(a, b);
    at_most(a: Self, b: Self) -> Mask = _mm256_cmp_ps::<_CMP_LE_OQ>(a, b);
    equal(a: Self, b: Self) -> Mask = _mm256_cmp_ps::<_CMP_EQ_OQ>(a, b);
    and(a: Mask, b: Mask) -> Mask = _mm256_and_ps(a, b);
    or(a: Mask, b: Mask) -> Mask = _mm256_or_ps(a, b);
    not(a: Mask) -> Mask = _mm256_xor_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32(-1)));
    // Unlike a blend, this becomes one instruction where either choice is 0.
    select(mask: Mask, yes: Self, no: Self) -> Self =
        _mm256_or_ps(_mm256_and_ps(mask, yes), _mm256_andnot_ps(mask, no));

    [own]
    bits(mask: Mask) -> u32 = _mm256_movemask_ps(mask).cast_unsigned();
    compress(a: Self, mask: Mask) -> Self = reorder(a, mask, &COMPRESS);
    expand(a: Self, mask: Mask) -> Self = _mm256_and_ps(reorder(a, mask, &EXPAND), mask);

    [packing]
    packing_in_the_vector!();
}
