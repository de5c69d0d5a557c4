#include <metal_stdlib>
using namespace metal;

// The floor under a width that divides. The largest arguments over it stay finite.
constant float RL_MIN_WIDTH = 1e-24f;

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
inline float rl_linearstep(float edge0, float edge1, float x) {
    float width = abs(edge1 - edge0);
    float past = (x - edge0) * (edge1 >= edge0 ? 1.0f : -1.0f);
    float ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return past > width ? 1.0f : ramp;
}

// Fog that grows evenly from start to end, as in Bevy and URP: linearstep of the distance.
//
// Like every fog it is a share, for mix(color, fog_color, share).
inline float rl_fog_linear(float distance, float start, float end) {
    return rl_linearstep(start, end, max(distance, 0.0f));
}

// Internal: the share of light that an optical depth stops, by Beer and Lambert's law.
inline float rl_fog_opacity(float depth) {
    return saturate(1.0f - exp(-depth));
}

// Fog of one density everywhere: 1 - exp(-density * distance), as in Bevy, URP and Godot.
inline float rl_fog_exponential(float distance, float density) {
    return rl_fog_opacity(max(density, 0.0f) * max(distance, 0.0f));
}

// Fog that is clear nearby and soon thick: 1 - exp(-(density * distance)^2).
//
// It is Bevy's and URP's, and three.js's FogExp2.
inline float rl_fog_exponential_squared(float distance, float density) {
    float depth = max(density, 0.0f) * max(distance, 0.0f);
    return rl_fog_opacity(depth * depth);
}

// Far below height 0, fog stops getting denser at e to this power, where it is still finite.
constant float RL_FOG_MAX_EXPONENT = 40.0f;

// Internal: the mean of exp(-x) for x from 0 to k, which is (1 - exp(-k)) / k.
inline float rl_fog_mean_decay(float k) {
    // The quotient cancels below 1/4, where Taylor's series is within 5e-8.
    float x = min(k, 0.25f);
    float high = 0.041666668f - x * (0.008333334f - x * 0.0013888889f);
    float series = 1.0f - x * (0.5f - x * (0.16666667f - x * high));
    return k < 0.25f ? series : rl_fog_opacity(max(k, 0.25f)) / max(k, 0.25f);
}

// Fog that lies low: density * exp(-falloff * height), integrated along the ray from the eye.
//
// direction_y is the upward part of that ray's unit vector, which is -view.y. A falloff of 0 gives
// fog_exponential. Godot's and three.js's height fogs do not integrate, and differ.
inline float rl_fog_height(
    float distance,
    float eye_height,
    float direction_y,
    float density,
    float falloff
) {
    float path = max(distance, 0.0f);
    float thinning = max(falloff, 0.0f);
    float rise = min(max(direction_y, -1.0f), 1.0f) * path;
    float lowest = eye_height + min(rise, 0.0f);
    float densest = max(density, 0.0f) * exp(min(-thinning * lowest, RL_FOG_MAX_EXPONENT));
    return rl_fog_opacity(path * densest * rl_fog_mean_decay(thinning * abs(rise)));
}

// How much light haze scatters by an angle: the phase function of Henyey and Greenstein 1941.
//
// cos_angle is -dot(light, view). anisotropy, in [-0.99, 0.99], is positive for a glow round the
// light. The integral over the sphere is 1.
inline float rl_henyey_greenstein(float cos_angle, float anisotropy) {
    float c = min(max(cos_angle, -1.0f), 1.0f);
    float g = min(max(anisotropy, -0.99f), 0.99f);
    float forwards = 1.0f - g * c;
    // 1 + g^2 - 2 g c, in a form that does not cancel at the peak.
    float d = forwards * forwards + g * g * (1.0f - c) * (1.0f + c);
    return (1.0f - g) * (1.0f + g) / (12.566371f * d * sqrt(d));
}

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// The floor under an attenuation distance, which divides.
constant float RL_MIN_ATTENUATION_DISTANCE = 1e-12f;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// What is left of white light after distance in tinted glass or water, as in KHR_materials_volume.
//
// It has attenuation_color after attenuation_distance. If that is 0 or less, the medium is clear,
// as in Khronos's renderer.
inline float3 rl_transmittance(
    float distance,
    float3 attenuation_color,
    float attenuation_distance
) {
    float depth = distance / max(attenuation_distance, RL_MIN_ATTENUATION_DISTANCE);
    float value = attenuation_distance > 0.0f ? depth : 0.0f;
    return float3(
        rl_clamped_pow(saturate(attenuation_color.x), value),
        rl_clamped_pow(saturate(attenuation_color.y), value),
        rl_clamped_pow(saturate(attenuation_color.z), value)
    );
}
