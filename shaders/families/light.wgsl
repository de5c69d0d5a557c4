// (1 cm)^2. Closer than that, an inverse square stops growing.
const RL_MIN_DISTANCE_SQUARED: f32 = 1e-4;

// The physical falloff, 1 / distance^2, which stops growing within 0.01.
fn rl_attenuation_inverse_square(distance: f32) -> f32 {
    let d = max(distance, 0.0);
    return 1.0 / max(d * d, RL_MIN_DISTANCE_SQUARED);
}

// Fixed-function OpenGL's falloff: 1 / (constant + linear d + quadratic d^2), at most 1e4.
fn rl_attenuation_polynomial(distance: f32, constant: f32, linear: f32, quadratic: f32) -> f32 {
    let d = max(distance, 0.0);
    return 1.0 / max(constant + linear * d + quadratic * d * d, RL_MIN_DISTANCE_SQUARED);
}

// The floor under a width that divides. The largest arguments over it stay finite.
const RL_MIN_WIDTH: f32 = 1e-24;

// Internal: 1 - (d / range)^4 inside the range, and exactly 0 from it on.
fn rl_range_window(d: f32, range: f32) -> f32 {
    let ratio = min(d * (1.0 / max(range, RL_MIN_WIDTH)), 1.0);
    let squared = ratio * ratio;
    return select(0.0, 1.0 - squared * squared, d < range);
}

// Bevy's and Filament's falloff: (1 - (d / range)^4)^2 / d^2, and 0 from the range on.
fn rl_attenuation_windowed(distance: f32, range: f32) -> f32 {
    let d = max(distance, 0.0);
    let window = rl_range_window(d, range);
    return window * window / max(d * d, RL_MIN_DISTANCE_SQUARED);
}

// glTF states no floor. This one, (0.1 mm)^2, keeps its numbers wherever a scene can tell.
const RL_GLTF_MIN_DISTANCE_SQUARED: f32 = 1e-8;

// The falloff of glTF's KHR_lights_punctual: (1 - (d / range)^4) / d^2, and 0 from the range on.
// For a light with no range pass UNLIMITED_RANGE, 1e12.
//
// This is the specification's curve. three.js, Bevy and Babylon.js draw a glTF light with the
// window squared, as in attenuation_windowed.
fn rl_attenuation_gltf(distance: f32, range: f32) -> f32 {
    let d = max(distance, 0.0);
    return rl_range_window(d, range) / max(d * d, RL_GLTF_MIN_DISTANCE_SQUARED);
}

// URP's floor under a distance, 2^-7.
const RL_URP_MIN_DISTANCE: f32 = 0.0078125;

// The reach of a light whose range is 0 or less. Even a negative distance is past it.
const RL_NOWHERE: f32 = -1e12;

// Unity URP's falloff. It is attenuation_windowed but for its floors, within 0.01 of the light.
//
// This is URP's default mode since Unity 2022. Before 2022.2, mobile and Switch builds faded
// another way.
fn rl_attenuation_urp(distance: f32, range: f32) -> f32 {
    let d = max(distance, RL_URP_MIN_DISTANCE);
    let squared = d * d;
    let scale = 1.0 / max(range * range, RL_MIN_DISTANCE_SQUARED);
    let reach = select(RL_NOWHERE, range, range > 0.0);
    let ratio = select(1.0, squared * scale, distance < reach);
    let window = 1.0 - ratio * ratio;
    return window * window / squared;
}

// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// three.js's ceiling on a falloff.
const RL_THREEJS_MAX: f32 = 100.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// three.js's falloff: (1 - (d / range)^4)^2 * min(d^-decay, 100). Its usual decay is 2.
//
// In three.js alone, a range of 0 is unlimited. The decay may be negative.
fn rl_attenuation_threejs(distance: f32, range: f32, decay: f32) -> f32 {
    let d = max(distance, 0.0);
    let window = select(1.0, rl_range_window(d, range), range > 0.0);
    let power = rl_clamped_pow(d, abs(decay));
    let falloff = select(1.0 / max(power, RL_MIN_WIDTH), power, decay < 0.0);
    return window * window * min(falloff, RL_THREEJS_MAX);
}

// Godot's floor under the logarithm of a distance.
const RL_GODOT_MIN_DISTANCE: f32 = 1e-4;

// The ceiling of every falloff, so that a product with a colour stays finite.
const RL_MAX_ATTENUATION: f32 = 1e12;

// Godot 4's falloff: (1 - (d / range)^4)^2 * d^-decay, and 0 from the range on.
//
// The decay is the light's "attenuation", usually 1, and may be negative. Results stop at 1e12.
fn rl_attenuation_godot(distance: f32, range: f32, decay: f32) -> f32 {
    let window = rl_range_window(max(distance, 0.0), range);
    let exponent = -decay * log2(max(distance, RL_GODOT_MIN_DISTANCE));
    // A steep decay would overflow, and turn black.
    let falloff = exp2(min(exponent, RL_MAX_EXPONENT));
    return min(window * window * falloff, RL_MAX_ATTENUATION);
}

// Godot 3's falloff: (1 - d / range)^decay, and 0 from the range on, even at decay 0.
fn rl_attenuation_godot3(distance: f32, range: f32, decay: f32) -> f32 {
    let d = max(distance, 0.0);
    // An infinite range would be divided by itself.
    let end = min(range, 1e12);
    let remaining = saturate((end - d) / max(end, RL_MIN_WIDTH));
    return select(0.0, rl_clamped_pow(remaining, decay), d < end);
}

// three.js's falloff with useLegacyLights, the default in r150: (1 - d / range)^decay.
//
// Its usual decay is 2. If the range or the decay is 0 or less, the result is 1 at every distance,
// beyond the range too. That mode also multiplies intensities by pi.
fn rl_attenuation_threejs_legacy(distance: f32, range: f32, decay: f32) -> f32 {
    let fades = range > 0.0 && decay > 0.0;
    return select(1.0, rl_attenuation_godot3(distance, range, decay), fades);
}

// The smallest normal half float, 2^-14, which is URP's floor.
const RL_URP_MIN_DISTANCE_SQUARED: f32 = 6.1035156e-5;

// The Quadratic falloff of Unity URP, its match for the Built-in pipeline: 1 / (1 + 25 x), with x =
// (d / range)^2.
//
// It is at most 1, and fades from 0.8 of the range to 0 at the range.
fn rl_attenuation_unity_quadratic(distance: f32, range: f32) -> f32 {
    let d = max(distance, 0.0);
    let d_squared = max(d * d, RL_URP_MIN_DISTANCE_SQUARED);
    let x = saturate(d_squared * (1.0 / max(range * range, RL_MIN_DISTANCE_SQUARED)));
    let fade = saturate((1.0 - x) * 2.7777777);
    return select(0.0, fade / (1.0 + 25.0 * x), d < range);
}

// The narrowest penumbra of glTF and URP, in cosines.
const RL_GLTF_MIN_PENUMBRA: f32 = 0.001;

// The cone of glTF and Unity URP: a squared ramp from the outer angle to the inner.
//
// cos_angle is between the axis and the direction from the light to the surface. The other two are
// cosines of half-angles.
//
// The ramp is at least 0.001 wide in cosines, so a cone with a half-angle below 2.56 degrees is dim
// even on its axis: 0.023 at 1 degree.
fn rl_spot_gltf(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32 {
    let scale = 1.0 / max(cos_inner - cos_outer, RL_GLTF_MIN_PENUMBRA);
    // The max keeps a compiler from multiplying this out, which cancels in a narrow ramp.
    let ramp = min(max(cos_angle - cos_outer, 0.0) * scale, 1.0);
    return ramp * ramp;
}

// The narrowest penumbra of Bevy.
const RL_BEVY_MIN_PENUMBRA: f32 = 1e-4;

// Bevy's cone: spot_gltf, but its edge can be ten times as sharp.
fn rl_spot_bevy(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32 {
    let scale = 1.0 / max(cos_inner - cos_outer, RL_BEVY_MIN_PENUMBRA);
    let ramp = saturate((cos_angle - cos_outer) * scale);
    return ramp * ramp;
}

// A straight ramp from 0 at edge0 to 1 at edge1, level outside them.
//
// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped at 0
// and banded from 0 stays dark.
fn rl_linearstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    let width = abs(edge1 - edge0);
    let past = (x - edge0) * select(-1.0, 1.0, edge1 >= edge0);
    let ramp = saturate(past / max(width, RL_MIN_WIDTH));
    return select(ramp, 1.0, past > width);
}

// Internal: the S curve on [0, 1].
fn rl_hermite(t: f32) -> f32 {
    return t * t * (3.0 - 2.0 * t);
}

// An S-shaped ramp from 0 at edge0 to 1 at edge1: t^2 (3 - 2t) of linearstep.
//
// Unlike a GPU's own, it is defined for equal and reversed edges.
fn rl_smoothstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    return rl_hermite(rl_linearstep(edge0, edge1, x));
}

// three.js's cone: a smoothstep. Its inner angle is the outer angle * (1 - penumbra).
//
// An inner angle beyond the outer gives a hard edge at the outer.
fn rl_spot_threejs(cos_angle: f32, cos_inner: f32, cos_outer: f32) -> f32 {
    return rl_smoothstep(cos_outer, max(cos_inner, cos_outer), cos_angle);
}

// Godot's floor under the power, which keeps its cone from peaking at 1.
const RL_GODOT_MIN_OFF_AXIS: f32 = 1e-4;

// Godot 4's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^(1 / decay).
//
// The decay is the light's "angle attenuation", usually 1; 0 is a hard cone. A cone of angle 0
// gives 0. On the axis the result stays just short of 1.
fn rl_spot_godot(cos_angle: f32, cos_outer: f32, decay: f32) -> f32 {
    let inside = cos_angle > cos_outer && cos_outer < 1.0;
    let opening = max(1.0 - cos_outer, RL_MIN_WIDTH);
    let off_axis = min(max((1.0 - cos_angle) / opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    let fade = rl_clamped_pow(off_axis, 1.0 / max(decay, RL_MIN_WIDTH));
    return select(0.0, saturate(1.0 - fade), inside);
}

// Fixed-function OpenGL's cone: cos_angle^exponent, with a hard edge at the cutoff.
//
// A cosine of -1, OpenGL's default of 180 degrees, is no cone: the result is 1 all round. OpenGL
// accepts other cutoffs only to 90 degrees, and exponents to 128.
fn rl_spot_opengl(cos_angle: f32, cos_cutoff: f32, exponent: f32) -> f32 {
    let beam = select(
        0.0,
        rl_clamped_pow(saturate(cos_angle), max(exponent, 0.0)),
        cos_angle >= cos_cutoff
    );
    return select(beam, 1.0, cos_cutoff <= -1.0);
}

// Godot 3's cone: 1 - ((1 - cos_angle) / (1 - cos_outer))^decay.
//
// The decay is usually 1. Godot 4 inverts it: here 0 is dark, and a large one is a hard cone. A
// cone of angle 0 gives 0.
fn rl_spot_godot3(cos_angle: f32, cos_outer: f32, decay: f32) -> f32 {
    let inside = cos_angle > cos_outer && cos_outer < 1.0;
    let opening = max(1.0 - cos_outer, RL_MIN_WIDTH);
    let off_axis = min(max((1.0 - cos_angle) / opening, RL_GODOT_MIN_OFF_AXIS), 1.0);
    return select(0.0, saturate(1.0 - rl_clamped_pow(off_axis, decay)), inside);
}

// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// The unit vector along vector, or zero for zero, where a GPU's normalize gives NaN.
//
// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
fn rl_safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(dot(vector, vector) + RL_TINY_SQUARE);
}

// A light so far away that it is the same everywhere, like the sun.
struct RlDirectionalLight {
    // The way that the light travels. It need not be a unit vector.
    direction: vec3f,
    // Its colour times its intensity.
    color: vec3f,
}

// The default RlDirectionalLight.
fn rl_default_directional_light() -> RlDirectionalLight {
    return RlDirectionalLight(vec3f(0.0, 0.0, -1.0), vec3f(1.0));
}

// The light that arrives at a point, in the terms that the shading models take.
struct RlIncident {
    // The unit vector from the surface to the light.
    direction: vec3f,
    // The light's colour times its intensity.
    color: vec3f,
    // The falloff times the cone. It exceeds 1 near the light.
    attenuation: f32,
}

// The default RlIncident.
fn rl_default_incident() -> RlIncident {
    return RlIncident(vec3f(0.0, 0.0, 1.0), vec3f(1.0), 1.0);
}

// What a directional light sends to any point.
fn rl_directional_light(light: RlDirectionalLight) -> RlIncident {
    return RlIncident(-rl_safe_normalize(light.direction), light.color, 1.0);
}

// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root, 1e-15,
// vanishes beside any ordinary float.
const RL_MIN_SQUARE: f32 = 1e-30;

// A light that shines from a point in all directions.
struct RlPointLight {
    // Where it is.
    position: vec3f,
    // Its colour times its intensity.
    color: vec3f,
    // Which attenuation function it has: 0 inverse_square, 1 polynomial, 2 windowed, 3 gltf, 4 urp,
    // 5 threejs, 6 godot, 7 godot3, 8 threejs_legacy or 9 unity_quadratic. With any other number
    // the light is off.
    falloff: f32,
    // The range, for falloffs 2 to 9. Above 1e12, even if infinite, it counts as 1e12.
    range: f32,
    // The decay, for falloffs 5 to 8.
    decay: f32,
    // The constant, linear and quadratic coefficients, for falloff 1.
    polynomial: vec3f,
}

// The default RlPointLight.
fn rl_default_point_light() -> RlPointLight {
    return RlPointLight(vec3f(0.0), vec3f(1.0), 3.0, 1e12, 2.0, vec3f(1.0, 0.0, 0.0));
}

// Internal: the light's falloff at a distance.
fn rl_light_falloff(distance: f32, light: RlPointLight) -> f32 {
    let range = min(light.range, 1e12);
    if light.falloff == 0.0 {
        return rl_attenuation_inverse_square(distance);
    }
    if light.falloff == 1.0 {
        return rl_attenuation_polynomial(
            distance,
            light.polynomial.x,
            light.polynomial.y,
            light.polynomial.z
        );
    }
    if light.falloff == 2.0 {
        return rl_attenuation_windowed(distance, range);
    }
    if light.falloff == 3.0 {
        return rl_attenuation_gltf(distance, range);
    }
    if light.falloff == 4.0 {
        return rl_attenuation_urp(distance, range);
    }
    if light.falloff == 5.0 {
        return rl_attenuation_threejs(distance, range, light.decay);
    }
    if light.falloff == 6.0 {
        return rl_attenuation_godot(distance, range, light.decay);
    }
    if light.falloff == 7.0 {
        return rl_attenuation_godot3(distance, range, light.decay);
    }
    if light.falloff == 8.0 {
        return rl_attenuation_threejs_legacy(distance, range, light.decay);
    }
    if light.falloff == 9.0 {
        return rl_attenuation_unity_quadratic(distance, range);
    }
    return 0.0;
}

// What a point light sends to surface. At the light itself the direction is zero.
fn rl_point_light(surface: vec3f, light: RlPointLight) -> RlIncident {
    let to_light = light.position - surface;
    let distance = sqrt(max(dot(to_light, to_light), RL_MIN_SQUARE));
    return RlIncident(to_light * (1.0 / distance), light.color, rl_light_falloff(distance, light));
}

// A point light narrowed to a cone.
struct RlSpotLight {
    // Its position, colour and falloff.
    bulb: RlPointLight,
    // Its axis, the way that the light travels. It need not be a unit vector.
    direction: vec3f,
    // Which spot function it has: 0 gltf, 1 bevy, 2 threejs, 3 godot, 4 opengl or 5 godot3. With
    // any other number the light is off.
    cone: f32,
    // The cosine of the inner half-angle, for cones 0 to 2.
    cos_inner: f32,
    // The cosine of the outer half-angle, which for cone 4 is the cutoff.
    cos_outer: f32,
    // The decay for cones 3 and 5, and the exponent for cone 4.
    cone_decay: f32,
}

// The default RlSpotLight.
fn rl_default_spot_light() -> RlSpotLight {
    return RlSpotLight(
        RlPointLight(vec3f(0.0), vec3f(1.0), 3.0, 1e12, 2.0, vec3f(1.0, 0.0, 0.0)),
        vec3f(0.0, 0.0, -1.0),
        0.0,
        1.0,
        0.70710677,
        1.0
    );
}

// Internal: the light's cone, at the cosine of an angle from its axis.
fn rl_cone_at(cos_angle: f32, light: RlSpotLight) -> f32 {
    if light.cone == 0.0 {
        return rl_spot_gltf(cos_angle, light.cos_inner, light.cos_outer);
    }
    if light.cone == 1.0 {
        return rl_spot_bevy(cos_angle, light.cos_inner, light.cos_outer);
    }
    if light.cone == 2.0 {
        return rl_spot_threejs(cos_angle, light.cos_inner, light.cos_outer);
    }
    if light.cone == 3.0 {
        return rl_spot_godot(cos_angle, light.cos_outer, light.cone_decay);
    }
    if light.cone == 4.0 {
        return rl_spot_opengl(cos_angle, light.cos_outer, light.cone_decay);
    }
    if light.cone == 5.0 {
        return rl_spot_godot3(cos_angle, light.cos_outer, light.cone_decay);
    }
    return 0.0;
}

// Internal: the light's cone, seen from a surface.
fn rl_light_cone(to_light: vec3f, light: RlSpotLight) -> f32 {
    return rl_cone_at(-dot(to_light, rl_safe_normalize(light.direction)), light);
}

// What a spot light sends to surface.
fn rl_spot_light(surface: vec3f, light: RlSpotLight) -> RlIncident {
    let bulb = rl_point_light(surface, light.bulb);
    let cone = rl_light_cone(bulb.direction, light);
    return RlIncident(bulb.direction, bulb.color, bulb.attenuation * cone);
}
