// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
float rl_linearstep(float p_edge0, float p_edge1, float p_x) {
    float p_width = abs(p_edge1 - p_edge0);
    float p_past = (p_x - p_edge0) * (p_edge1 >= p_edge0 ? 1.0 : -1.0);
    float p_ramp = clamp(p_past / max(p_width, RL_MIN_WIDTH), 0.0, 1.0);
    return p_past > p_width ? 1.0 : p_ramp;
}

// Fog that grows evenly from start to end, as in Bevy and URP: linearstep of the distance.
//
// Like every fog it is a share, for mix(color, fog_color, share).
float rl_fog_linear(float p_distance, float p_start, float p_end) {
    return rl_linearstep(p_start, p_end, max(p_distance, 0.0));
}

// Internal: the share of light that an optical depth stops, by Beer and Lambert's law.
float rl_fog_opacity(float p_depth) {
    return clamp(1.0 - exp(-p_depth), 0.0, 1.0);
}

// Fog of one density everywhere: 1 - exp(-density * distance), as in Bevy, URP and Godot.
float rl_fog_exponential(float p_distance, float p_density) {
    return rl_fog_opacity(max(p_density, 0.0) * max(p_distance, 0.0));
}

// Fog that is clear nearby and soon thick: 1 - exp(-(density * distance)^2).
//
// It is Bevy's and URP's, and three.js's FogExp2.
float rl_fog_exponential_squared(float p_distance, float p_density) {
    float p_depth = max(p_density, 0.0) * max(p_distance, 0.0);
    return rl_fog_opacity(p_depth * p_depth);
}

// Far below height 0, fog stops getting denser at e to this power, where it is still finite.
const float RL_FOG_MAX_EXPONENT = 40.0;

// Internal: the mean of exp(-x) for x from 0 to k, which is (1 - exp(-k)) / k.
float rl_fog_mean_decay(float p_k) {
    // The quotient cancels below 1/4, where Taylor's series is within 5e-8.
    float p_x = min(p_k, 0.25);
    float p_high = 0.041666668 - p_x * (0.008333334 - p_x * 0.0013888889);
    float p_series = 1.0 - p_x * (0.5 - p_x * (0.16666667 - p_x * p_high));
    return p_k < 0.25 ? p_series : rl_fog_opacity(max(p_k, 0.25)) / max(p_k, 0.25);
}

// Fog that lies low: density * exp(-falloff * height), integrated along the ray from the eye.
//
// direction_y is the upward part of that ray's unit vector, which is -view.y. A falloff of 0 gives
// fog_exponential. Godot's and three.js's height fogs do not integrate, and differ.
float rl_fog_height(
    float p_distance,
    float p_eye_height,
    float p_direction_y,
    float p_density,
    float p_falloff
) {
    float p_path = max(p_distance, 0.0);
    float p_thinning = max(p_falloff, 0.0);
    float p_rise = min(max(p_direction_y, -1.0), 1.0) * p_path;
    float p_lowest = p_eye_height + min(p_rise, 0.0);
    float p_densest = max(p_density, 0.0) * exp(min(-p_thinning * p_lowest, RL_FOG_MAX_EXPONENT));
    return rl_fog_opacity(p_path * p_densest * rl_fog_mean_decay(p_thinning * abs(p_rise)));
}

// How much light haze scatters by an angle: the phase function of Henyey and Greenstein 1941.
//
// cos_angle is -dot(light, view). anisotropy, in [-0.99, 0.99], is positive for a glow round the
// light. The integral over the sphere is 1.
float rl_henyey_greenstein(float p_cos_angle, float p_anisotropy) {
    float p_c = min(max(p_cos_angle, -1.0), 1.0);
    float p_g = min(max(p_anisotropy, -0.99), 0.99);
    float p_forwards = 1.0 - p_g * p_c;
    // 1 + g^2 - 2 g c, in a form that does not cancel at the peak.
    float p_d = p_forwards * p_forwards + p_g * p_g * (1.0 - p_c) * (1.0 + p_c);
    return (1.0 - p_g) * (1.0 + p_g) / (12.566371 * p_d * sqrt(p_d));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// The floor under an attenuation distance, which divides.
const float RL_MIN_ATTENUATION_DISTANCE = 1e-12;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// What is left of white light after distance in tinted glass or water, as in KHR_materials_volume.
//
// It has attenuation_color after attenuation_distance. If that is 0 or less, the medium is clear,
// as in Khronos's renderer.
vec3 rl_transmittance(float p_distance, vec3 p_attenuation_color, float p_attenuation_distance) {
    float p_depth = p_distance / max(p_attenuation_distance, RL_MIN_ATTENUATION_DISTANCE);
    float p_value = p_attenuation_distance > 0.0 ? p_depth : 0.0;
    return vec3(
        rl_clamped_pow(clamp(p_attenuation_color.x, 0.0, 1.0), p_value),
        rl_clamped_pow(clamp(p_attenuation_color.y, 0.0, 1.0), p_value),
        rl_clamped_pow(clamp(p_attenuation_color.z, 0.0, 1.0), p_value)
    );
}
