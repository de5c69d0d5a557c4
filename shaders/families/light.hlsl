// (1 cm)^2. Closer than that, an inverse square stops growing.
static const float RL_MIN_DISTANCE_SQUARED = 1e-4;

// The physical falloff, 1 / distance^2, which stops growing within 0.01.
float rl_attenuation_inverse_square(float distance) {
    float d = max(distance, 0.0);
    return 1.0 / max(d * d, RL_MIN_DISTANCE_SQUARED);
}

// Fixed-function OpenGL's falloff: 1 / (constant + linear d + quadratic d^2), at most 1e4.
float rl_attenuation_polynomial(float distance, float constant, float linear_, float quadratic) {
    float d = max(distance, 0.0);
    return 1.0 / max(constant + linear_ * d + quadratic * d * d, RL_MIN_DISTANCE_SQUARED);
}

// The floor under a width that divides. The largest arguments over it stay finite.
static const float RL_MIN_WIDTH = 1e-24;

// Internal: 1 - (d / range)^4 inside the range, and exactly 0 from it on.
float rl_range_window(float d, float range) {
    float ratio = min(d * (1.0 / max(range, RL_MIN_WIDTH)), 1.0);
    float squared = ratio * ratio;
    return d < range ? 1.0 - squared * squared : 0.0;
}

// Bevy's and Filament's falloff: (1 - (d / range)^4)^2 / d^2, and 0 from the range on.
float rl_attenuation_windowed(float distance, float range) {
    float d = max(distance, 0.0);
    float window = rl_range_window(d, range);
    return window * window / max(d * d, RL_MIN_DISTANCE_SQUARED);
}

// glTF states no floor. This one, (0.1 mm)^2, keeps its numbers wherever a scene can tell.
static const float RL_GLTF_MIN_DISTANCE_SQUARED = 1e-8;

// The falloff of glTF's KHR_lights_punctual: (1 - (d / range)^4) / d^2, and 0 from the range on.
// For a light with no range pass UNLIMITED_RANGE, 1e12.
//
// This is the specification's curve. three.js, Bevy and Babylon.js draw a glTF light with the
// window squared, as in attenuation_windowed.
float rl_attenuation_gltf(float distance, float range) {
    float d = max(distance, 0.0);
    return rl_range_window(d, range) / max(d * d, RL_GLTF_MIN_DISTANCE_SQUARED);
}

// URP's floor under a distance, 2^-7.
static const float RL_URP_MIN_DISTANCE = 0.0078125;

// The reach of a light whose range is 0 or less. Even a negative distance is past it.
static const float RL_NOWHERE = -1e12;

// Unity URP's falloff. It is attenuation_windowed but for its floors, within 0.01 of the light.
//
// This is URP's default mode since Unity 2022. Before 2022.2, mobile and Switch builds faded
// another way.
float rl_attenuation_urp(float distance, float range) {
    float d = max(distance, RL_URP_MIN_DISTANCE);
    float squared = d * d;
    float scale = 1.0 / max(range * range, RL_MIN_DISTANCE_SQUARED);
    float reach = range > 0.0 ? range : RL_NOWHERE;
    float ratio = distance < reach ? squared * scale : 1.0;
    float window = 1.0 - ratio * ratio;
    return window * window / squared;
}

// The smallest normal float. A GPU may take a smaller one for 0.
static const float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
static const float RL_MAX_EXPONENT = 120.0;

// three.js's ceiling on a falloff.
static const float RL_THREEJS_MAX = 100.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// three.js's falloff: (1 - (d / range)^4)^2 * min(d^-decay, 100). Its usual decay is 2.
//
// In three.js alone, a range of 0 is unlimited. The decay may be negative.
float rl_attenuation_threejs(float distance, float range, float decay) {
    float d = max(distance, 0.0);
    float window = range > 0.0 ? rl_range_window(d, range) : 1.0;
    float power = rl_clamped_pow(d, abs(decay));
    float falloff = decay < 0.0 ? power : 1.0 / max(power, RL_MIN_WIDTH);
    return window * window * min(falloff, RL_THREEJS_MAX);
}

// Godot's floor under the logarithm of a distance.
static const float RL_GODOT_MIN_DISTANCE = 1e-4;

// The ceiling of every falloff, so that a product with a colour stays finite.
static const float RL_MAX_ATTENUATION = 1e12;

// Godot 4's falloff: (1 - (d / range)^4)^2 * d^-decay, and 0 from the range on.
//
// The decay is the light's "attenuation", usually 1, and may be negative. Results stop at 1e12.
float rl_attenuation_godot(float distance, float range, float decay) {
    float window = rl_range_window(max(distance, 0.0), range);
    float exponent = -decay * log2(max(distance, RL_GODOT_MIN_DISTANCE));
    // A steep decay would overflow, and turn black.
    float falloff = exp2(min(exponent, RL_MAX_EXPONENT));
    return min(window * window * falloff, RL_MAX_ATTENUATION);
}

// Godot 3's falloff: (1 - d / range)^decay, and 0 from the range on, even at decay 0.
float rl_attenuation_godot3(float distance, float range, float decay) {
    float d = max(distance, 0.0);
    // An infinite range would be divided by itself.
    float end = min(range, 1e12);
    float remaining = saturate((end - d) / max(end, RL_MIN_WIDTH));
    return d < end ? rl_clamped_pow(remaining, decay) : 0.0;
}

// three.js's falloff with useLegacyLights, the default in r150: (1 - d / range)^decay.
//
// Its usual decay is 2. If the range or the decay is 0 or less, the result is 1 at every distance,
// beyond the range too. That mode also multiplies intensities by pi.
float rl_attenuation_threejs_legacy(float distance, float range, float decay) {
    bool fades = range > 0.0 && decay > 0.0;
    return fades ? rl_attenuation_godot3(distance, range, decay) : 1.0;
}

// The smallest normal half float, 2^-14, which is URP's floor.
static const float RL_URP_MIN_DISTANCE_SQUARED = 6.1035156e-5;

// The Quadratic falloff of Unity URP, its match for the Built-in pipeline: 1 / (1 + 25 x), with x =
// (d / range)^2.
//
// It is at most 1, and fades from 0.8 of the range to 0 at the range.
float rl_attenuation_unity_quadratic(float distance, float range) {
    float d = max(distance, 0.0);
    float d_squared = max(d * d, RL_URP_MIN_DISTANCE_SQUARED);
    float x = saturate(d_squared * (1.0 / max(range * range, RL_MIN_DISTANCE_SQUARED)));
    float fade = saturate((1.0 - x) * 2.7777777);
    return d < range ? fade / (1.0 + 25.0 * x) : 0.0;
}

// The narrowest penumbra of glTF and URP, in cosines.
static const float RL_GLTF_MIN_PENUMBRA = 0.001;

// The cone of glTF and Unity URP: a squared ramp from the outer angle to the inner.
//
// cos_angle is between the axis and the direction from the light to the surface. The other two are
// cosines of half-angles.
//
// The ramp is at least 0.001 wide in cosines, so a cone with a half-angle below 2.56 degrees is dim
// even on its axis: 0.023 at 1 degree.
float rl_spot_gltf(float cos_angle, float cos_inner, float cos_outer) {
    float scale = 1.0 / max(cos_inner - cos_outer, RL_GLTF_MIN_PENUMBRA);
    // The max keeps a compiler from multiplying this out, which cancels in a narrow ramp.
    float ramp = min(max(cos_angle - cos_outer, 0.0) * scale, 1.0);
    return ramp * ramp;
}

// The narrowest penumbra of Bevy.
static const float RL_BEVY_MIN_PENUMBRA = 1e-4;

// Bevy's cone: spot_gltf, but its edge can be ten times as sharp.
float rl_spot_bevy(float cos_angle, float cos_inner, float cos_outer) {
    float scale = 1.0 / max(cos_inner - cos_outer, RL_BEVY_MIN_PENUMBRA);
    float ramp = saturate((cos_angle - cos_outer) * scale);
    return ramp * ramp;
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
float rl_linearstep(float edge0, float edge1, float x) {
    float width = abs(edge1 - edge0);
    float past = (x - edge0) * (edge1 >= edge0 ? 1.0 : -1.0);
    float ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return past > width ? 1.0 : ramp;
}

// Internal: the S curve on [0, 1].
float rl_hermite(float t) {
    return t * t * (3.0 - 2.0 * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
float rl_smoothstep(float edge0, float edge1, float x) {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// three.js's cone: a smoothstep. Its inner angle is the outer angle * (1 - penumbra).
//
// An inner angle beyond the outer gives a hard edge at the outer.
float rl_spot_threejs(float cos_angle, float cos_inner, float cos_outer) {
    return rl_smoothstep(cos_outer, max(cos_inner, cos_outer), cos_angle);
}

// Godot's floor under the power, which keeps its cone from peaking at 1.
static const float RL_GODOT_MIN_OFF_AXIS = 1e-4;

// Godot 4's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^(1 / decay).
//
// The decay is the light's "angle attenuation", usually 1; 0 is a hard cone. A cone of angle 0
// gives 0. On the axis the result stays just short of 1.
float rl_spot_godot(float cos_angle, float cos_outer, float decay) {
    bool inside = cos_angle > cos_outer && cos_outer < 1.0;
    float opening = max(1.0 - cos_outer, RL_MIN_WIDTH);
    float off_axis = min(max((1.0 - cos_angle) / opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    float fade = rl_clamped_pow(off_axis, 1.0 / max(decay, RL_MIN_WIDTH));
    return inside ? saturate(1.0 - fade) : 0.0;
}

// Fixed-function OpenGL's cone: cos_angle^exponent, with a hard edge at the cutoff.
//
// A cosine of -1, OpenGL's default of 180 degrees, is no cone: the result is 1 all round. OpenGL
// accepts other cutoffs only to 90 degrees, and exponents to 128.
float rl_spot_opengl(float cos_angle, float cos_cutoff, float exponent) {
    float beam = cos_angle >= cos_cutoff
        ? rl_clamped_pow(saturate(cos_angle), max(exponent, 0.0))
        : 0.0;
    return cos_cutoff <= -1.0 ? 1.0 : beam;
}

// Godot 3's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^decay.
//
// The decay is usually 1. Godot 4 inverts it: here 0 is dark, and a large one is a hard cone. A
// cone of angle 0 gives 0.
float rl_spot_godot3(float cos_angle, float cos_outer, float decay) {
    bool inside = cos_angle > cos_outer && cos_outer < 1.0;
    float opening = max(1.0 - cos_outer, RL_MIN_WIDTH);
    float off_axis = min(max((1.0 - cos_angle) / opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    return inside ? saturate(1.0 - rl_clamped_pow(off_axis, decay)) : 0.0;
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
static const float RL_TINY_SQUARE = 1e-34;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
float3 rl_safe_normalize(float3 vector_) {
    return vector_ * rsqrt(dot(vector_, vector_) + RL_TINY_SQUARE);
}

// A light so far away that it is the same everywhere, like the sun.
struct RlDirectionalLight {
    // The way that the light travels. It need not be a unit vector.
    float3 direction;
    // Its colour times its intensity.
    float3 color;
};

// The default RlDirectionalLight.
RlDirectionalLight rl_default_directional_light() {
    RlDirectionalLight result = {float3(0.0, 0.0, -1.0), (float3)1.0};
    return result;
}

// The light that arrives at a point, in the terms that the shading models take.
struct RlIncident {
    // The unit vector from the surface to the light.
    float3 direction;
    // The light's colour times its intensity.
    float3 color;
    // The falloff times the cone. It exceeds 1 near the light.
    float attenuation;
};

// The default RlIncident.
RlIncident rl_default_incident() {
    RlIncident result = {float3(0.0, 0.0, 1.0), (float3)1.0, 1.0};
    return result;
}

// What a directional light sends to any point.
RlIncident rl_directional_light(RlDirectionalLight light) {
    RlIncident result = {-rl_safe_normalize(light.direction), light.color, 1.0};
    return result;
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
static const float RL_MIN_SQUARE = 1e-30;

// A light that shines from a point in all directions.
struct RlPointLight {
    // Where it is.
    float3 position;
    // Its colour times its intensity.
    float3 color;
    // Which attenuation function it has: 0 inverse_square, 1 polynomial, 2 windowed, 3 gltf, 4 urp,
    // 5 threejs, 6 godot, 7 godot3, 8 threejs_legacy or 9 unity_quadratic. With any other number
    // the light is off.
    float falloff;
    // The range, for falloffs 2 to 9. Above 1e12, even if infinite, it counts as 1e12.
    float range;
    // The decay, for falloffs 5 to 8.
    float decay;
    // The constant, linear and quadratic coefficients, for falloff 1.
    float3 polynomial;
};

// The default RlPointLight.
RlPointLight rl_default_point_light() {
    RlPointLight result = {(float3)0.0, (float3)1.0, 3.0, 1e12, 2.0, float3(1.0, 0.0, 0.0)};
    return result;
}

// Internal: the light's falloff at a distance.
float rl_light_falloff(float distance, RlPointLight light) {
    float range = min(light.range, 1e12);
    if (light.falloff == 0.0) {
        return rl_attenuation_inverse_square(distance);
    }
    if (light.falloff == 1.0) {
        return rl_attenuation_polynomial(
            distance,
            light.polynomial.x,
            light.polynomial.y,
            light.polynomial.z
        );
    }
    if (light.falloff == 2.0) {
        return rl_attenuation_windowed(distance, range);
    }
    if (light.falloff == 3.0) {
        return rl_attenuation_gltf(distance, range);
    }
    if (light.falloff == 4.0) {
        return rl_attenuation_urp(distance, range);
    }
    if (light.falloff == 5.0) {
        return rl_attenuation_threejs(distance, range, light.decay);
    }
    if (light.falloff == 6.0) {
        return rl_attenuation_godot(distance, range, light.decay);
    }
    if (light.falloff == 7.0) {
        return rl_attenuation_godot3(distance, range, light.decay);
    }
    if (light.falloff == 8.0) {
        return rl_attenuation_threejs_legacy(distance, range, light.decay);
    }
    if (light.falloff == 9.0) {
        return rl_attenuation_unity_quadratic(distance, range);
    }
    return 0.0;
}

// What a point light sends to surface. At the light itself the direction is zero.
RlIncident rl_point_light(float3 surface, RlPointLight light) {
    float3 to_light = light.position - surface;
    float distance = sqrt(max(dot(to_light, to_light), RL_MIN_SQUARE));
    RlIncident result = {
        to_light * (1.0 / distance),
        light.color,
        rl_light_falloff(distance, light)
    };
    return result;
}

// A point light narrowed to a cone.
struct RlSpotLight {
    // Its position, colour and falloff.
    RlPointLight bulb;
    // Its axis, the way that the light travels. It need not be a unit vector.
    float3 direction;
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
    RlSpotLight result = {
        {(float3)0.0, (float3)1.0, 3.0, 1e12, 2.0, float3(1.0, 0.0, 0.0)},
        float3(0.0, 0.0, -1.0),
        0.0,
        1.0,
        0.70710677,
        1.0
    };
    return result;
}

// Internal: the light's cone, at the cosine of an angle from its axis.
float rl_cone_at(float cos_angle, RlSpotLight light) {
    if (light.cone == 0.0) {
        return rl_spot_gltf(cos_angle, light.cos_inner, light.cos_outer);
    }
    if (light.cone == 1.0) {
        return rl_spot_bevy(cos_angle, light.cos_inner, light.cos_outer);
    }
    if (light.cone == 2.0) {
        return rl_spot_threejs(cos_angle, light.cos_inner, light.cos_outer);
    }
    if (light.cone == 3.0) {
        return rl_spot_godot(cos_angle, light.cos_outer, light.cone_decay);
    }
    if (light.cone == 4.0) {
        return rl_spot_opengl(cos_angle, light.cos_outer, light.cone_decay);
    }
    if (light.cone == 5.0) {
        return rl_spot_godot3(cos_angle, light.cos_outer, light.cone_decay);
    }
    return 0.0;
}

// Internal: the light's cone, seen from a surface.
float rl_light_cone(float3 to_light, RlSpotLight light) {
    return rl_cone_at(-dot(to_light, rl_safe_normalize(light.direction)), light);
}

// What a spot light sends to surface.
RlIncident rl_spot_light(float3 surface, RlSpotLight light) {
    RlIncident bulb = rl_point_light(surface, light.bulb);
    float cone = rl_light_cone(bulb.direction, light);
    RlIncident result = {bulb.direction, bulb.color, bulb.attenuation * cone};
    return result;
}
