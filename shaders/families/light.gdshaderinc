// (1 cm)^2. Closer than that, an inverse square stops growing.
const float RL_MIN_DISTANCE_SQUARED = 1e-4;

// The physical falloff, 1 / distance^2, which stops growing within 0.01.
float rl_attenuation_inverse_square(float p_distance) {
    float p_d = max(p_distance, 0.0);
    return 1.0 / max(p_d * p_d, RL_MIN_DISTANCE_SQUARED);
}

// Fixed-function OpenGL's falloff: 1 / (constant + linear d + quadratic d^2), at most 1e4.
float rl_attenuation_polynomial(
    float p_distance,
    float p_constant,
    float p_linear,
    float p_quadratic
) {
    float p_d = max(p_distance, 0.0);
    return 1.0
        / max(p_constant + p_linear * p_d + p_quadratic * p_d * p_d, RL_MIN_DISTANCE_SQUARED);
}

// The floor under a width that divides. The largest arguments over it stay finite.
const float RL_MIN_WIDTH = 1e-10 * 1e-10 * 1e-4;

// Internal: 1 - (d / range)^4 inside the range, and exactly 0 from it on.
float rl_range_window(float p_d, float p_range) {
    float p_ratio = min(p_d * (1.0 / max(p_range, RL_MIN_WIDTH)), 1.0);
    float p_squared = p_ratio * p_ratio;
    return p_d < p_range ? 1.0 - p_squared * p_squared : 0.0;
}

// Bevy's and Filament's falloff: (1 - (d / range)^4)^2 / d^2, and 0 from the range on.
float rl_attenuation_windowed(float p_distance, float p_range) {
    float p_d = max(p_distance, 0.0);
    float p_window = rl_range_window(p_d, p_range);
    return p_window * p_window / max(p_d * p_d, RL_MIN_DISTANCE_SQUARED);
}

// glTF states no floor. This one, (0.1 mm)^2, keeps its numbers wherever a scene can tell.
const float RL_GLTF_MIN_DISTANCE_SQUARED = 1e-8;

// The falloff of glTF's KHR_lights_punctual: (1 - (d / range)^4) / d^2, and 0 from the range on.
// For a light with no range pass UNLIMITED_RANGE, 1e12.
//
// This is the specification's curve. three.js, Bevy and Babylon.js draw a glTF light with the
// window squared, as in attenuation_windowed.
float rl_attenuation_gltf(float p_distance, float p_range) {
    float p_d = max(p_distance, 0.0);
    return rl_range_window(p_d, p_range) / max(p_d * p_d, RL_GLTF_MIN_DISTANCE_SQUARED);
}

// URP's floor under a distance, 2^-7.
const float RL_URP_MIN_DISTANCE = 0.0078125;

// The reach of a light whose range is 0 or less. Even a negative distance is past it.
const float RL_NOWHERE = -1e12;

// Unity URP's falloff. It is attenuation_windowed but for its floors, within 0.01 of the light.
//
// This is URP's default mode since Unity 2022. Before 2022.2, mobile and Switch builds faded
// another way.
float rl_attenuation_urp(float p_distance, float p_range) {
    float p_d = max(p_distance, RL_URP_MIN_DISTANCE);
    float p_squared = p_d * p_d;
    float p_scale = 1.0 / max(p_range * p_range, RL_MIN_DISTANCE_SQUARED);
    float p_reach = p_range > 0.0 ? p_range : RL_NOWHERE;
    float p_ratio = p_distance < p_reach ? p_squared * p_scale : 1.0;
    float p_window = 1.0 - p_ratio * p_ratio;
    return p_window * p_window / p_squared;
}

// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// three.js's ceiling on a falloff.
const float RL_THREEJS_MAX = 100.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// three.js's falloff: (1 - (d / range)^4)^2 * min(d^-decay, 100). Its usual decay is 2.
//
// In three.js alone, a range of 0 is unlimited. The decay may be negative.
float rl_attenuation_threejs(float p_distance, float p_range, float p_decay) {
    float p_d = max(p_distance, 0.0);
    float p_window = p_range > 0.0 ? rl_range_window(p_d, p_range) : 1.0;
    float p_power = rl_clamped_pow(p_d, abs(p_decay));
    float p_falloff = p_decay < 0.0 ? p_power : 1.0 / max(p_power, RL_MIN_WIDTH);
    return p_window * p_window * min(p_falloff, RL_THREEJS_MAX);
}

// Godot's floor under the logarithm of a distance.
const float RL_GODOT_MIN_DISTANCE = 1e-4;

// The ceiling of every falloff, so that a product with a colour stays finite.
const float RL_MAX_ATTENUATION = 1e12;

// Godot 4's falloff: (1 - (d / range)^4)^2 * d^-decay, and 0 from the range on.
//
// The decay is the light's "attenuation", usually 1, and may be negative. Results stop at 1e12.
float rl_attenuation_godot(float p_distance, float p_range, float p_decay) {
    float p_window = rl_range_window(max(p_distance, 0.0), p_range);
    float p_exponent = -p_decay * log2(max(p_distance, RL_GODOT_MIN_DISTANCE));
    // A steep decay would overflow, and turn black.
    float p_falloff = exp2(min(p_exponent, RL_MAX_EXPONENT));
    return min(p_window * p_window * p_falloff, RL_MAX_ATTENUATION);
}

// Godot 3's falloff: (1 - d / range)^decay, and 0 from the range on, even at decay 0.
float rl_attenuation_godot3(float p_distance, float p_range, float p_decay) {
    float p_d = max(p_distance, 0.0);
    // An infinite range would be divided by itself.
    float p_end = min(p_range, 1e12);
    float p_remaining = clamp((p_end - p_d) / max(p_end, RL_MIN_WIDTH), 0.0, 1.0);
    return p_d < p_end ? rl_clamped_pow(p_remaining, p_decay) : 0.0;
}

// three.js's falloff with useLegacyLights, the default in r150: (1 - d / range)^decay.
//
// Its usual decay is 2. If the range or the decay is 0 or less, the result is 1 at every distance,
// beyond the range too. That mode also multiplies intensities by pi.
float rl_attenuation_threejs_legacy(float p_distance, float p_range, float p_decay) {
    bool p_fades = p_range > 0.0 && p_decay > 0.0;
    return p_fades ? rl_attenuation_godot3(p_distance, p_range, p_decay) : 1.0;
}

// The smallest normal half float, 2^-14, which is URP's floor.
const float RL_URP_MIN_DISTANCE_SQUARED = 6.1035156e-5;

// The Quadratic falloff of Unity URP, its match for the Built-in pipeline: 1 / (1 + 25 x), with x =
// (d / range)^2.
//
// It is at most 1, and fades from 0.8 of the range to 0 at the range.
float rl_attenuation_unity_quadratic(float p_distance, float p_range) {
    float p_d = max(p_distance, 0.0);
    float p_d_squared = max(p_d * p_d, RL_URP_MIN_DISTANCE_SQUARED);
    float p_x = clamp(
        p_d_squared * (1.0 / max(p_range * p_range, RL_MIN_DISTANCE_SQUARED)),
        0.0,
        1.0
    );
    float p_fade = clamp((1.0 - p_x) * 2.7777777, 0.0, 1.0);
    return p_d < p_range ? p_fade / (1.0 + 25.0 * p_x) : 0.0;
}

// The narrowest penumbra of glTF and URP, in cosines.
const float RL_GLTF_MIN_PENUMBRA = 0.001;

// The cone of glTF and Unity URP: a squared ramp from the outer angle to the inner.
//
// cos_angle is between the axis and the direction from the light to the surface. The other two are
// cosines of half-angles.
//
// The ramp is at least 0.001 wide in cosines, so a cone with a half-angle below 2.56 degrees is dim
// even on its axis: 0.023 at 1 degree.
float rl_spot_gltf(float p_cos_angle, float p_cos_inner, float p_cos_outer) {
    float p_scale = 1.0 / max(p_cos_inner - p_cos_outer, RL_GLTF_MIN_PENUMBRA);
    // The max keeps a compiler from multiplying this out, which cancels in a narrow ramp.
    float p_ramp = min(max(p_cos_angle - p_cos_outer, 0.0) * p_scale, 1.0);
    return p_ramp * p_ramp;
}

// The narrowest penumbra of Bevy.
const float RL_BEVY_MIN_PENUMBRA = 1e-4;

// Bevy's cone: spot_gltf, but its edge can be ten times as sharp.
float rl_spot_bevy(float p_cos_angle, float p_cos_inner, float p_cos_outer) {
    float p_scale = 1.0 / max(p_cos_inner - p_cos_outer, RL_BEVY_MIN_PENUMBRA);
    float p_ramp = clamp((p_cos_angle - p_cos_outer) * p_scale, 0.0, 1.0);
    return p_ramp * p_ramp;
}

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

// Internal: the S curve on [0, 1].
float rl_hermite(float p_t) {
    return p_t * p_t * (3.0 - 2.0 * p_t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
float rl_smoothstep(float p_edge0, float p_edge1, float p_x) {
    return rl_hermite(rl_linearstep(p_edge0, p_edge1, p_x));
}

// three.js's cone: a smoothstep. Its inner angle is the outer angle * (1 - penumbra).
//
// An inner angle beyond the outer gives a hard edge at the outer.
float rl_spot_threejs(float p_cos_angle, float p_cos_inner, float p_cos_outer) {
    return rl_smoothstep(p_cos_outer, max(p_cos_inner, p_cos_outer), p_cos_angle);
}

// Godot's floor under the power, which keeps its cone from peaking at 1.
const float RL_GODOT_MIN_OFF_AXIS = 1e-4;

// Godot 4's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^(1 / decay).
//
// The decay is the light's "angle attenuation", usually 1; 0 is a hard cone. A cone of angle 0
// gives 0. On the axis the result stays just short of 1.
float rl_spot_godot(float p_cos_angle, float p_cos_outer, float p_decay) {
    bool p_inside = p_cos_angle > p_cos_outer && p_cos_outer < 1.0;
    float p_opening = max(1.0 - p_cos_outer, RL_MIN_WIDTH);
    float p_off_axis = min(max((1.0 - p_cos_angle) / p_opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    float p_fade = rl_clamped_pow(p_off_axis, 1.0 / max(p_decay, RL_MIN_WIDTH));
    return p_inside ? clamp(1.0 - p_fade, 0.0, 1.0) : 0.0;
}

// Fixed-function OpenGL's cone: cos_angle^exponent, with a hard edge at the cutoff.
//
// A cosine of -1, OpenGL's default of 180 degrees, is no cone: the result is 1 all round. OpenGL
// accepts other cutoffs only to 90 degrees, and exponents to 128.
float rl_spot_opengl(float p_cos_angle, float p_cos_cutoff, float p_exponent) {
    float p_beam = p_cos_angle >= p_cos_cutoff
        ? rl_clamped_pow(clamp(p_cos_angle, 0.0, 1.0), max(p_exponent, 0.0))
        : 0.0;
    return p_cos_cutoff <= -1.0 ? 1.0 : p_beam;
}

// Godot 3's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^decay.
//
// The decay is usually 1. Godot 4 inverts it: here 0 is dark, and a large one is a hard cone. A
// cone of angle 0 gives 0.
float rl_spot_godot3(float p_cos_angle, float p_cos_outer, float p_decay) {
    bool p_inside = p_cos_angle > p_cos_outer && p_cos_outer < 1.0;
    float p_opening = max(1.0 - p_cos_outer, RL_MIN_WIDTH);
    float p_off_axis = min(max((1.0 - p_cos_angle) / p_opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    return p_inside ? clamp(1.0 - rl_clamped_pow(p_off_axis, p_decay), 0.0, 1.0) : 0.0;
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
vec3 rl_safe_normalize(vec3 p_vector) {
    return p_vector * inversesqrt(dot(p_vector, p_vector) + RL_TINY_SQUARE);
}

// A light so far away that it is the same everywhere, like the sun.
struct RlDirectionalLight {
    // The way that the light travels. It need not be a unit vector.
    vec3 direction;
    // Its colour times its intensity.
    vec3 color;
};

// The default RlDirectionalLight.
RlDirectionalLight rl_default_directional_light() {
    return RlDirectionalLight(vec3(0.0, 0.0, -1.0), vec3(1.0));
}

// The light that arrives at a point, in the terms that the shading models take.
struct RlIncident {
    // The unit vector from the surface to the light.
    vec3 direction;
    // The light's colour times its intensity.
    vec3 color;
    // The falloff times the cone. It exceeds 1 near the light.
    float attenuation;
};

// The default RlIncident.
RlIncident rl_default_incident() {
    return RlIncident(vec3(0.0, 0.0, 1.0), vec3(1.0), 1.0);
}

// What a directional light sends to any point.
RlIncident rl_directional_light(RlDirectionalLight p_light) {
    return RlIncident(-rl_safe_normalize(p_light.direction), p_light.color, 1.0);
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const float RL_MIN_SQUARE = 1e-10 * 1e-10 * 1e-10;

// A light that shines from a point in all directions.
struct RlPointLight {
    // Where it is.
    vec3 position;
    // Its colour times its intensity.
    vec3 color;
    // Which attenuation function it has: 0 inverse_square, 1 polynomial, 2 windowed, 3 gltf, 4 urp,
    // 5 threejs, 6 godot, 7 godot3, 8 threejs_legacy or 9 unity_quadratic. With any other number
    // the light is off.
    float falloff;
    // The range, for falloffs 2 to 9. Above 1e12, even if infinite, it counts as 1e12.
    float range;
    // The decay, for falloffs 5 to 8.
    float decay;
    // The constant, linear and quadratic coefficients, for falloff 1.
    vec3 polynomial;
};

// The default RlPointLight.
RlPointLight rl_default_point_light() {
    return RlPointLight(vec3(0.0), vec3(1.0), 3.0, 1e12, 2.0, vec3(1.0, 0.0, 0.0));
}

// Internal: the light's falloff at a distance.
float rl_light_falloff(float p_distance, RlPointLight p_light) {
    float p_range = min(p_light.range, 1e12);
    if (p_light.falloff == 0.0) {
        return rl_attenuation_inverse_square(p_distance);
    }
    if (p_light.falloff == 1.0) {
        return rl_attenuation_polynomial(
            p_distance,
            p_light.polynomial.x,
            p_light.polynomial.y,
            p_light.polynomial.z
        );
    }
    if (p_light.falloff == 2.0) {
        return rl_attenuation_windowed(p_distance, p_range);
    }
    if (p_light.falloff == 3.0) {
        return rl_attenuation_gltf(p_distance, p_range);
    }
    if (p_light.falloff == 4.0) {
        return rl_attenuation_urp(p_distance, p_range);
    }
    if (p_light.falloff == 5.0) {
        return rl_attenuation_threejs(p_distance, p_range, p_light.decay);
    }
    if (p_light.falloff == 6.0) {
        return rl_attenuation_godot(p_distance, p_range, p_light.decay);
    }
    if (p_light.falloff == 7.0) {
        return rl_attenuation_godot3(p_distance, p_range, p_light.decay);
    }
    if (p_light.falloff == 8.0) {
        return rl_attenuation_threejs_legacy(p_distance, p_range, p_light.decay);
    }
    if (p_light.falloff == 9.0) {
        return rl_attenuation_unity_quadratic(p_distance, p_range);
    }
    return 0.0;
}

// What a point light sends to surface. At the light itself the direction is zero.
RlIncident rl_point_light(vec3 p_surface, RlPointLight p_light) {
    vec3 p_to_light = p_light.position - p_surface;
    float p_distance = sqrt(max(dot(p_to_light, p_to_light), RL_MIN_SQUARE));
    return RlIncident(
        p_to_light * (1.0 / p_distance),
        p_light.color,
        rl_light_falloff(p_distance, p_light)
    );
}

// A point light narrowed to a cone.
struct RlSpotLight {
    // Its position, colour and falloff.
    RlPointLight bulb;
    // Its axis, the way that the light travels. It need not be a unit vector.
    vec3 direction;
    // Which spot function it has: 0 gltf, 1 bevy, 2 threejs, 3 godot, 4 opengl or 5 godot3. With
    // any other number the light is off.
    float cone;
    // The cosine of the inner half-angle, for cones 0 to 2.
    float cos_inner;
    // The cosine of the outer half-angle, which for cone 4 is the cutoff.
    float cos_outer;
    // The decay for cones 3 and 5, and the exponent for cone 4.
    float cone_decay;
};

// The default RlSpotLight.
RlSpotLight rl_default_spot_light() {
    return RlSpotLight(
        RlPointLight(vec3(0.0), vec3(1.0), 3.0, 1e12, 2.0, vec3(1.0, 0.0, 0.0)),
        vec3(0.0, 0.0, -1.0),
        0.0,
        1.0,
        0.70710677,
        1.0
    );
}

// Internal: the light's cone, at the cosine of an angle from its axis.
float rl_cone_at(float p_cos_angle, RlSpotLight p_light) {
    if (p_light.cone == 0.0) {
        return rl_spot_gltf(p_cos_angle, p_light.cos_inner, p_light.cos_outer);
    }
    if (p_light.cone == 1.0) {
        return rl_spot_bevy(p_cos_angle, p_light.cos_inner, p_light.cos_outer);
    }
    if (p_light.cone == 2.0) {
        return rl_spot_threejs(p_cos_angle, p_light.cos_inner, p_light.cos_outer);
    }
    if (p_light.cone == 3.0) {
        return rl_spot_godot(p_cos_angle, p_light.cos_outer, p_light.cone_decay);
    }
    if (p_light.cone == 4.0) {
        return rl_spot_opengl(p_cos_angle, p_light.cos_outer, p_light.cone_decay);
    }
    if (p_light.cone == 5.0) {
        return rl_spot_godot3(p_cos_angle, p_light.cos_outer, p_light.cone_decay);
    }
    return 0.0;
}

// Internal: the light's cone, seen from a surface.
float rl_light_cone(vec3 p_to_light, RlSpotLight p_light) {
    return rl_cone_at(-dot(p_to_light, rl_safe_normalize(p_light.direction)), p_light);
}

// What a spot light sends to surface.
RlIncident rl_spot_light(vec3 p_surface, RlSpotLight p_light) {
    RlIncident p_bulb = rl_point_light(p_surface, p_light.bulb);
    float p_cone = rl_light_cone(p_bulb.direction, p_light);
    return RlIncident(p_bulb.direction, p_bulb.color, p_bulb.attenuation * p_cone);
}
