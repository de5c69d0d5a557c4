// The floor under a width that divides. The largest arguments over it stay finite.
const highp float RL_MIN_WIDTH = 1e-24;

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
highp float rl_linearstep(highp float edge0, highp float edge1, highp float x) {
    highp float width = abs(edge1 - edge0);
    highp float past = (x - edge0) * (edge1 >= edge0 ? 1.0 : -1.0);
    highp float ramp = clamp(past / max(width, RL_MIN_WIDTH), 0.0, 1.0);
    return past > width ? 1.0 : ramp;
}

// Fog that grows evenly from start to end, as in Bevy and URP: linearstep of the distance.
//
// Like every fog it is a share, for mix(color, fog_color, share).
highp float rl_fog_linear(highp float distance, highp float start, highp float end) {
    return rl_linearstep(start, end, max(distance, 0.0));
}

// Internal: the share of light that an optical depth stops, by Beer and Lambert's law.
highp float rl_fog_opacity(highp float depth) {
    return clamp(1.0 - exp(-depth), 0.0, 1.0);
}

// Fog of one density everywhere: 1 - exp(-density * distance), as in Bevy, URP and Godot.
highp float rl_fog_exponential(highp float distance, highp float density) {
    return rl_fog_opacity(max(density, 0.0) * max(distance, 0.0));
}

// Fog that is clear nearby and soon thick: 1 - exp(-(density * distance)^2).
//
// It is Bevy's and URP's, and three.js's FogExp2.
highp float rl_fog_exponential_squared(highp float distance, highp float density) {
    highp float depth = max(density, 0.0) * max(distance, 0.0);
    return rl_fog_opacity(depth * depth);
}

// Far below height 0, fog stops getting denser at e to this power, where it is still finite.
const highp float RL_FOG_MAX_EXPONENT = 40.0;

// Internal: the mean of exp(-x) for x from 0 to k, which is (1 - exp(-k)) / k.
highp float rl_fog_mean_decay(highp float k) {
    // The quotient cancels below 1/4, where Taylor's series is within 5e-8.
    highp float x = min(k, 0.25);
    highp float high = 0.041666668 - x * (0.008333334 - x * 0.0013888889);
    highp float series = 1.0 - x * (0.5 - x * (0.16666667 - x * high));
    return k < 0.25 ? series : rl_fog_opacity(max(k, 0.25)) / max(k, 0.25);
}

// Fog that lies low: density * exp(-falloff * height), integrated along the ray from the eye.
//
// direction_y is the upward part of that ray's unit vector, which is -view.y. A falloff of 0 gives
// fog_exponential. Godot's and three.js's height fogs do not integrate, and differ.
highp float rl_fog_height(
    highp float distance,
    highp float eye_height,
    highp float direction_y,
    highp float density,
    highp float falloff
) {
    highp float path = max(distance, 0.0);
    highp float thinning = max(falloff, 0.0);
    highp float rise = min(max(direction_y, -1.0), 1.0) * path;
    highp float lowest = eye_height + min(rise, 0.0);
    highp float densest = max(density, 0.0) * exp(min(-thinning * lowest, RL_FOG_MAX_EXPONENT));
    return rl_fog_opacity(path * densest * rl_fog_mean_decay(thinning * abs(rise)));
}

// How much light haze scatters by an angle: the phase function of Henyey and Greenstein 1941.
//
// cos_angle is -dot(light, view). anisotropy, in [-0.99, 0.99], is positive for a glow round the
// light. The integral over the sphere is 1.
highp float rl_henyey_greenstein(highp float cos_angle, highp float anisotropy) {
    highp float c = min(max(cos_angle, -1.0), 1.0);
    highp float g = min(max(anisotropy, -0.99), 0.99);
    highp float forwards = 1.0 - g * c;
    // 1 + g^2 - 2 g c, in a form that does not cancel at the peak.
    highp float d = forwards * forwards + g * g * (1.0 - c) * (1.0 + c);
    return (1.0 - g) * (1.0 + g) / (12.566371 * d * sqrt(d));
}

// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// The floor under an attenuation distance, which divides.
const highp float RL_MIN_ATTENUATION_DISTANCE = 1e-12;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// What is left of white light after distance in tinted glass or water, as in KHR_materials_volume.
//
// It has attenuation_color after attenuation_distance. If that is 0 or less, the medium is clear,
// as in Khronos's renderer.
highp vec3 rl_transmittance(
    highp float distance,
    highp vec3 attenuation_color,
    highp float attenuation_distance
) {
    highp float depth = distance / max(attenuation_distance, RL_MIN_ATTENUATION_DISTANCE);
    highp float value = attenuation_distance > 0.0 ? depth : 0.0;
    return vec3(
        rl_clamped_pow(clamp(attenuation_color.x, 0.0, 1.0), value),
        rl_clamped_pow(clamp(attenuation_color.y, 0.0, 1.0), value),
        rl_clamped_pow(clamp(attenuation_color.z, 0.0, 1.0), value)
    );
}
