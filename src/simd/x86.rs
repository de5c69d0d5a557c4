//! The instructions of AVX-512 and AVX2 that fearless_simd has no portable name for.

use core::arch::x86_64::*;
use fearless_simd::prelude::*;
use fearless_simd::x86::{Avx2, Avx512};
use fearless_simd::{f32x8, f32x16, kernel};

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

#[inline(always)]
fn zmm(simd: Avx512, lanes: &[f32]) -> __m512 {
    f32x16::from_slice(simd, lanes).into()
}

#[inline(always)]
fn from_zmm(simd: Avx512, lanes: __m512) -> [f32; 16] {
    f32x16::simd_from(simd, lanes).to_array()
}

#[inline(always)]
fn ymm(simd: Avx2, lanes: &[f32]) -> __m256 {
    f32x8::from_slice(simd, lanes).into()
}

#[inline(always)]
fn from_ymm(simd: Avx2, lanes: __m256) -> [f32; 8] {
    f32x8::simd_from(simd, lanes).to_array()
}

kernel!(
    /// A 14-bit estimate and one step of Newton's method, which leaves the divider free.
    #[inline(always)]
    pub fn inverse_sqrt(simd: Avx512, x: &[f32]) -> [f32; 16] {
        let x = zmm(simd, x);
        let y = _mm512_rsqrt14_ps(x);
        let error = _mm512_fnmadd_ps(_mm512_mul_ps(x, y), y, _mm512_set1_ps(1.0));
        from_zmm(simd, _mm512_fmadd_ps(_mm512_mul_ps(y, _mm512_set1_ps(0.5)), error, y))
    }
);

kernel!(
    #[inline(always)]
    pub fn pow_log2(simd: Avx512, x: &[f32]) -> [f32; 16] {
        let x = zmm(simd, x);
        // The factor moves the start of each octave from 1 to 0.75, and overflows in the last.
        let whole = _mm512_getexp_ps(_mm512_mul_ps(x, _mm512_set1_ps(4.0 / 3.0)));
        let whole = _mm512_min_ps(_mm512_set1_ps(128.0), whole);
        let mantissa = _mm512_getmant_ps::<_MM_MANT_NORM_P75_1P5, _MM_MANT_SIGN_NAN>(x);
        let t = _mm512_sub_ps(mantissa, _mm512_set1_ps(1.0));
        let cell = _mm512_srli_epi32::<19>(_mm512_castps_si512(mantissa));
        let c0 = _mm512_permutexvar_ps(cell, zmm(simd, &LOG2_SLOPE[0]));
        let c1 = _mm512_permutexvar_ps(cell, zmm(simd, &LOG2_SLOPE[1]));
        let c2 = _mm512_permutexvar_ps(cell, zmm(simd, &LOG2_SLOPE[2]));
        let slope = _mm512_fmadd_ps(_mm512_fmadd_ps(c2, t, c1), t, c0);
        from_zmm(simd, _mm512_fmadd_ps(slope, t, whole))
    }
);

kernel!(
    #[inline(always)]
    pub fn pow_fract(simd: Avx512, x: &[f32]) -> [f32; 16] {
        from_zmm(simd, _mm512_reduce_ps::<DOWNWARDS>(zmm(simd, x)))
    }
);

kernel!(
    #[inline(always)]
    pub fn pow_scale(simd: Avx512, x: &[f32], factor: &[f32]) -> [f32; 16] {
        let x = zmm(simd, x);
        let normal = _mm512_cmp_ps_mask::<_CMP_GE_OQ>(x, _mm512_set1_ps(-126.0));
        from_zmm(simd, _mm512_maskz_scalef_ps(normal, zmm(simd, factor), x))
    }
);

kernel!(
    /// Each component stands at different lanes in the three vectors, so two blends gather it
    /// and one permute sorts it.
    #[inline(always)]
    pub fn unpack16(simd: Avx512, a: &[f32], b: &[f32], c: &[f32]) -> [[f32; 16]; 3] {
        const EVERY_THIRD: [__mmask16; 3] = [0x9249, 0x2492, 0x4924];
        let (a, b, c) = (zmm(simd, a), zmm(simd, b), zmm(simd, c));
        let thirds = _mm512_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45);
        let component = |k: usize| -> [f32; 16] {
            let ab = _mm512_mask_blend_ps(EVERY_THIRD[(k + 2) % 3], a, b);
            let abc = _mm512_mask_blend_ps(EVERY_THIRD[(k + 1) % 3], ab, c);
            let order = _mm512_add_epi32(thirds, _mm512_set1_epi32(k as i32));
            from_zmm(simd, _mm512_permutexvar_ps(order, abc))
        };
        [component(0), component(1), component(2)]
    }
);

kernel!(
    /// The same for AVX2.
    #[inline(always)]
    pub fn unpack8(simd: Avx2, a: &[f32], b: &[f32], c: &[f32]) -> [[f32; 8]; 3] {
        let (a, b, c) = (ymm(simd, a), ymm(simd, b), ymm(simd, c));
        let x = _mm256_blend_ps::<0x24>(_mm256_blend_ps::<0x92>(a, b), c);
        let y = _mm256_blend_ps::<0x49>(_mm256_blend_ps::<0x24>(a, b), c);
        let z = _mm256_blend_ps::<0x92>(_mm256_blend_ps::<0x49>(a, b), c);
        [
            from_ymm(simd, _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5))),
            from_ymm(simd, _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6))),
            from_ymm(simd, _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7))),
        ]
    }
);
