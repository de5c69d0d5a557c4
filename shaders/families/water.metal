#include <metal_stdlib>
using namespace metal;

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
constant float RL_TINY_SQUARE = 1e-36f;

// The floor under a wavelength, which divides.
constant float RL_MIN_WAVELENGTH = 1e-4f;

// Internal: a wave's direction at a length of 1, or zero for zero.
inline float2 rl_gerstner_heading(float2 direction) {
    // The clamp keeps a short direction's huge scale out of the products that follow.
    return min(
        max(direction * rsqrt(dot(direction, direction) + RL_TINY_SQUARE), float2(-1.0f)),
        float2(1.0f)
    );
}

// Internal: the angle of a point of the water on its circle, in radians.
inline float rl_gerstner_phase(
    float2 uv,
    float time,
    float2 heading,
    float wavelength,
    float speed
) {
    float wavenumber = 6.2831855f / max(wavelength, RL_MIN_WAVELENGTH);
    return wavenumber * (dot(heading, uv) - speed * time);
}

// Internal: a cosine, without the whole turns that GPUs promise nothing for.
inline float rl_any_cos_float(float angle) {
    return cos(6.2831855f * (fract(angle * 0.15915494f + 0.5f) - 0.5f));
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
inline float rl_any_sin_float(float angle) {
    return sin(6.2831855f * (fract(angle * 0.15915494f + 0.5f) - 0.5f));
}

// How far one wave moves the water that rests at uv. Add it to (uv.x, 0, uv.y).
//
// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round an
// upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the whole
// plane.
inline float3 rl_gerstner_offset(
    float2 uv,
    float time,
    float2 direction,
    float wavelength,
    float steepness,
    float speed
) {
    float2 heading = rl_gerstner_heading(direction);
    float phase = rl_gerstner_phase(uv, time, heading, wavelength, speed);
    float radius = saturate(steepness) * max(wavelength, RL_MIN_WAVELENGTH) * 0.15915494f;
    float2 along = heading * rl_any_cos_float(phase);
    return radius * float3(along.x, rl_any_sin_float(phase), along.y);
}

// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded one.
constant float RL_MIN_WATER_NORMAL_Y = 1e-4f;

// Internal: a vector raised above the horizon, and normalised.
inline float3 rl_water_normal(float3 vector) {
    // No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
    float3 raised = max(vector, float3(-1000.0f, RL_MIN_WATER_NORMAL_Y, -1000.0f));
    return raised * rsqrt(dot(raised, raised) + RL_TINY_SQUARE);
}

// The normal of one wave, at the point that gerstner_offset has moved from uv.
inline float3 rl_gerstner_normal(
    float2 uv,
    float time,
    float2 direction,
    float wavelength,
    float steepness,
    float speed
) {
    float2 heading = rl_gerstner_heading(direction);
    float phase = rl_gerstner_phase(uv, time, heading, wavelength, speed);
    float2 slope = heading * (saturate(steepness) * rl_any_cos_float(phase));
    return rl_water_normal(
        float3(-slope.x, 1.0f - saturate(steepness) * rl_any_sin_float(phase), -slope.y)
    );
}

// One wave of a sea, with the parameters of gerstner_offset.
struct RlGerstnerWave {
    // The x and z of the way that it travels, at any length.
    float2 direction;
    // The distance from a crest to the next.
    float wavelength;
    // In [0, 1]: from flat water to sharp crests. Those of a sea should add up to less than 1.
    float steepness;
    // How fast its crests move. In deep water that is sqrt(9.8 wavelength / 2 pi) m/s.
    float speed;
};

// The default RlGerstnerWave.
inline RlGerstnerWave rl_default_gerstner_wave() {
    return RlGerstnerWave{float2(1.0f, 0.0f), 10.0f, 0.5f, 4.0f};
}

// How far a sea moves the water that rests at uv: the sum of gerstner_offset for the first count of
// its waves.
//
// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses add
// up to more than 1.
inline float3 rl_waves_offset(float2 uv, float time, array<RlGerstnerWave, 8> waves, uint count) {
    float3 offset = float3(0.0f);
    for (uint i = 0u; i < min(count, 8u); i++) {
        RlGerstnerWave wave = waves[i];
        offset += rl_gerstner_offset(
            uv,
            time,
            wave.direction,
            wave.wavelength,
            wave.steepness,
            wave.speed
        );
    }
    return offset;
}

// The normal of a sea, at the point that waves_offset has moved from uv.
//
// Normals do not add up, so this is the cross product of the summed tangents.
inline float3 rl_waves_normal(float2 uv, float time, array<RlGerstnerWave, 8> waves, uint count) {
    float3 tangent_x = float3(1.0f, 0.0f, 0.0f);
    float3 tangent_z = float3(0.0f, 0.0f, 1.0f);
    for (uint i = 0u; i < min(count, 8u); i++) {
        RlGerstnerWave wave = waves[i];
        float2 heading = rl_gerstner_heading(wave.direction);
        float phase = rl_gerstner_phase(uv, time, heading, wave.wavelength, wave.speed);
        float2 along = -heading * rl_any_sin_float(phase);
        // How the wave's offset changes along its heading.
        float3 change = saturate(wave.steepness)
            * float3(along.x, rl_any_cos_float(phase), along.y);
        tangent_x += heading.x * change;
        tangent_z += heading.y * change;
    }
    return rl_water_normal(cross(tangent_z, tangent_x));
}

// The resting point of the water that a sea has carried to the x and z of position.
//
// Pass it to waves_normal to tilt a boat. Each of up to 16 iterations multiplies its error by the
// sum of the steepnesses or less, and 4 are usually enough.
inline float2 rl_waves_uv(
    float2 position,
    float time,
    array<RlGerstnerWave, 8> waves,
    uint count,
    uint iterations
) {
    float2 uv = position;
    for (uint i = 0u; i < min(iterations, 16u); i++) {
        float3 offset = rl_waves_offset(uv, time, waves, count);
        uv = position - offset.xz;
    }
    return uv;
}

// The height of a sea at the x and z of position, for buoyancy.
//
// Waves move water sideways too, so this is the height of waves_offset at waves_uv. If the
// steepnesses add up to S < 1 and the radii to A, its error is at most A S^(iterations + 1). For a
// steeper sea it only stays within A of 0.
inline float rl_waves_height(
    float2 position,
    float time,
    array<RlGerstnerWave, 8> waves,
    uint count,
    uint iterations
) {
    float2 uv = rl_waves_uv(position, time, waves, count, iterations);
    return rl_waves_offset(uv, time, waves, count).y;
}
