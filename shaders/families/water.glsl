// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const highp float RL_TINY_SQUARE = 1e-36;

// The floor under a wavelength, which divides.
const highp float RL_MIN_WAVELENGTH = 1e-4;

// Internal: a wave's direction at a length of 1, or zero for zero.
highp vec2 rl_gerstner_heading(highp vec2 direction) {
    // The clamp keeps a short direction's huge scale out of the products that follow.
    return min(
        max(direction * inversesqrt(dot(direction, direction) + RL_TINY_SQUARE), vec2(-1.0)),
        vec2(1.0)
    );
}

// Internal: the angle of a point of the water on its circle, in radians.
highp float rl_gerstner_phase(
    highp vec2 uv,
    highp float time,
    highp vec2 heading,
    highp float wavelength,
    highp float speed
) {
    highp float wavenumber = 6.2831855 / max(wavelength, RL_MIN_WAVELENGTH);
    return wavenumber * (dot(heading, uv) - speed * time);
}

// Internal: a cosine, without the whole turns that GPUs promise nothing for.
highp float rl_any_cos_float(highp float angle) {
    return cos(6.2831855 * (fract(angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
highp float rl_any_sin_float(highp float angle) {
    return sin(6.2831855 * (fract(angle * 0.15915494 + 0.5) - 0.5));
}

// How far one wave moves the water that rests at uv. Add it to (uv.x, 0, uv.y).
//
// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round an
// upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the whole
// plane.
highp vec3 rl_gerstner_offset(
    highp vec2 uv,
    highp float time,
    highp vec2 direction,
    highp float wavelength,
    highp float steepness,
    highp float speed
) {
    highp vec2 heading = rl_gerstner_heading(direction);
    highp float phase = rl_gerstner_phase(uv, time, heading, wavelength, speed);
    highp float radius = clamp(steepness, 0.0, 1.0)
        * max(wavelength, RL_MIN_WAVELENGTH)
        * 0.15915494;
    highp vec2 along = heading * rl_any_cos_float(phase);
    return radius * vec3(along.x, rl_any_sin_float(phase), along.y);
}

// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded one.
const highp float RL_MIN_WATER_NORMAL_Y = 1e-4;

// Internal: a vector raised above the horizon, and normalised.
highp vec3 rl_water_normal(highp vec3 vector) {
    // No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
    highp vec3 raised = max(vector, vec3(-1000.0, RL_MIN_WATER_NORMAL_Y, -1000.0));
    return raised * inversesqrt(dot(raised, raised) + RL_TINY_SQUARE);
}

// The normal of one wave, at the point that gerstner_offset has moved from uv.
highp vec3 rl_gerstner_normal(
    highp vec2 uv,
    highp float time,
    highp vec2 direction,
    highp float wavelength,
    highp float steepness,
    highp float speed
) {
    highp vec2 heading = rl_gerstner_heading(direction);
    highp float phase = rl_gerstner_phase(uv, time, heading, wavelength, speed);
    highp vec2 slope = heading * (clamp(steepness, 0.0, 1.0) * rl_any_cos_float(phase));
    return rl_water_normal(
        vec3(-slope.x, 1.0 - clamp(steepness, 0.0, 1.0) * rl_any_sin_float(phase), -slope.y)
    );
}

// One wave of a sea, with the parameters of gerstner_offset.
struct RlGerstnerWave {
    // The x and z of the way that it travels, at any length.
    highp vec2 direction;
    // The distance from a crest to the next.
    highp float wavelength;
    // In [0, 1]: from flat water to sharp crests. Those of a sea should add up to less than 1.
    highp float steepness;
    // How fast its crests move. In deep water that is sqrt(9.8 wavelength / 2 pi) m/s.
    highp float speed;
};

// The default RlGerstnerWave.
RlGerstnerWave rl_default_gerstner_wave() {
    return RlGerstnerWave(vec2(1.0, 0.0), 10.0, 0.5, 4.0);
}

// How far a sea moves the water that rests at uv: the sum of gerstner_offset for the first count of
// its waves.
//
// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses add
// up to more than 1.
highp vec3 rl_waves_offset(
    highp vec2 uv,
    highp float time,
    RlGerstnerWave waves[8],
    highp uint count
) {
    highp vec3 offset = vec3(0.0);
    for (highp uint i = 0u; i < min(count, 8u); i++) {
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
highp vec3 rl_waves_normal(
    highp vec2 uv,
    highp float time,
    RlGerstnerWave waves[8],
    highp uint count
) {
    highp vec3 tangent_x = vec3(1.0, 0.0, 0.0);
    highp vec3 tangent_z = vec3(0.0, 0.0, 1.0);
    for (highp uint i = 0u; i < min(count, 8u); i++) {
        RlGerstnerWave wave = waves[i];
        highp vec2 heading = rl_gerstner_heading(wave.direction);
        highp float phase = rl_gerstner_phase(uv, time, heading, wave.wavelength, wave.speed);
        highp vec2 along = -heading * rl_any_sin_float(phase);
        // How the wave's offset changes along its heading.
        highp vec3 change = clamp(wave.steepness, 0.0, 1.0)
            * vec3(along.x, rl_any_cos_float(phase), along.y);
        tangent_x += heading.x * change;
        tangent_z += heading.y * change;
    }
    return rl_water_normal(cross(tangent_z, tangent_x));
}

// The resting point of the water that a sea has carried to the x and z of position.
//
// Pass it to waves_normal to tilt a boat. Each of up to 16 iterations multiplies its error by the
// sum of the steepnesses or less, and 4 are usually enough.
highp vec2 rl_waves_uv(
    highp vec2 position,
    highp float time,
    RlGerstnerWave waves[8],
    highp uint count,
    highp uint iterations
) {
    highp vec2 uv = position;
    for (highp uint i = 0u; i < min(iterations, 16u); i++) {
        highp vec3 offset = rl_waves_offset(uv, time, waves, count);
        uv = position - offset.xz;
    }
    return uv;
}

// The height of a sea at the x and z of position, for buoyancy.
//
// Waves move water sideways too, so this is the height of waves_offset at waves_uv. If the
// steepnesses add up to S < 1 and the radii to A, its error is at most A S^(iterations + 1). For a
// steeper sea it only stays within A of 0.
highp float rl_waves_height(
    highp vec2 position,
    highp float time,
    RlGerstnerWave waves[8],
    highp uint count,
    highp uint iterations
) {
    highp vec2 uv = rl_waves_uv(position, time, waves, count, iterations);
    return rl_waves_offset(uv, time, waves, count).y;
}
