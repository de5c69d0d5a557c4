// Falloff × cone in hand-written intrinsics, with the guards of `attenuation_urp` and `spot_gltf`.
// It shows how fast those guards allow that work to be. `speed/work.rs` has the layout of its numbers.
// VECTORS is how many vectors are interleaved, and the length must be a multiple of them.

#include <immintrin.h>
#include <math.h>

#ifdef __AVX512F__
using Floats = __m512;
#define X86(name) _mm512_##name##_ps

static Floats inverse_sqrt(Floats x) {
    Floats y = X86(rsqrt14)(x), half = (Floats)_mm512_sub_epi32((__m512i)y, _mm512_set1_epi32(1 << 23));
    return X86(fmadd)(half, X86(fnmadd)(x * y, y, X86(set1)(1)), y);
}

static Floats quotient_if_less(Floats a, Floats b, Floats dividend, Floats divisor) {
    return X86(maskz_div)(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), dividend, divisor);
}
#else
using Floats = __m256;
#define X86(name) _mm256_##name##_ps

static Floats inverse_sqrt(Floats x) { return 1.f / X86(sqrt)(x); }

static Floats quotient_if_less(Floats a, Floats b, Floats dividend, Floats divisor) {
    return X86(and)(X86(cmp)(a, b, _CMP_LT_OQ), dividend / divisor);
}
#endif

constexpr int LANES = sizeof(Floats) / sizeof(float);

// One statement for each of the interleaved vectors.
#define EACH _Pragma("unroll") for (int j = 0; j < VECTORS; j++)

static Floats at_least(Floats x, float low) { return X86(max)(x, X86(set1)(low)); }
static Floats at_most(Floats x, float high) { return X86(min)(x, X86(set1)(high)); }

extern "C" void spot(const float *planes[], const float given[], float *results[], int len) {
    const float *p[3] = {planes[0], planes[1], planes[2]};
    const float position[3] = {given[0], given[1], given[2]}, axis[3] = {given[3], given[4], given[5]};
    const float range = fmaxf(given[6], 0), inverse_range2 = 1 / fmaxf(range * range, 1e-4f);
    const float cos_outer = given[8], slope = 1 / fmaxf(given[7] - cos_outer, 1e-3f);
    float *out = results[0];
#pragma nounroll
    for (int i = 0; i < len; i += VECTORS * LANES) {
        Floats x[VECTORS], y[VECTORS], z[VECTORS], along[VECTORS], squared[VECTORS], scale[VECTORS];
        Floats distance[VECTORS], d2[VECTORS], window[VECTORS], cone[VECTORS];
        EACH x[j] = X86(loadu)(p[0] + i + j * LANES) - position[0];
        EACH y[j] = X86(loadu)(p[1] + i + j * LANES) - position[1];
        EACH z[j] = X86(loadu)(p[2] + i + j * LANES) - position[2];
        EACH along[j] = z[j] * axis[2] + (y[j] * axis[1] + x[j] * axis[0]);
        EACH squared[j] = at_least(z[j] * z[j] + (y[j] * y[j] + x[j] * x[j]), 1e-8f);
        EACH scale[j] = inverse_sqrt(squared[j]);
        EACH distance[j] = squared[j] * scale[j];
        EACH d2[j] = at_least(distance[j], 1.f / 128);
        EACH d2[j] *= d2[j];
        EACH window[j] = at_most(d2[j] * inverse_range2, 1);
        EACH window[j] = 1.f - window[j] * window[j];
        EACH cone[j] = at_most(at_least((along[j] * scale[j] - cos_outer) * slope, 0), 1);
        EACH window[j] = quotient_if_less(distance[j], X86(set1)(range), window[j] * window[j], d2[j]);
        EACH X86(storeu)(out + i + j * LANES, window[j] * (cone[j] * cone[j]));
    }
}
