// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const float RL_TINY_SQUARE = 1e-10 * 1e-10 * 1e-10 * 1e-4;

// The floor under a wavelength, which divides.
const float RL_MIN_WAVELENGTH = 1e-4;

// One wave of a sea, with the parameters of gerstner_offset.
struct RlGerstnerWave {
    // The x and z of the way that it travels, at any length.
    vec2 direction;
    // The distance from a crest to the next.
    float wavelength;
    // In [0, 1]: from flat water to sharp crests. Those of a sea should add up to less than 1.
    float steepness;
    // How fast its crests move. In deep water that is sqrt(9.8 wavelength / 2 pi) m/s.
    float speed;
};

// The default RlGerstnerWave.
RlGerstnerWave rl_default_gerstner_wave() {
    return RlGerstnerWave(vec2(1.0, 0.0), 10.0, 0.5, 4.0);
}

// Internal: what follows from a wave's parameters, for all points and times.
struct RlGerstnerOrbit {
    // The wave's direction at a length of 1, or zero for zero.
    vec2 heading;
    // The heading, times the radians for each unit of distance.
    vec2 wave_vector;
    // Radians for each unit of time.
    float frequency;
    // In [0, 1].
    float steepness;
    // Of the circle that each point goes round.
    float radius;
};

// Internal: the orbit of a wave.
RlGerstnerOrbit rl_gerstner_orbit(RlGerstnerWave p_wave) {
    // The clamp keeps a short direction's huge scale out of the products that follow.
    vec2 p_heading = min(
        max(
            p_wave.direction
                * inversesqrt(dot(p_wave.direction, p_wave.direction) + RL_TINY_SQUARE),
            vec2(-1.0)
        ),
        vec2(1.0)
    );
    float p_wavelength = max(p_wave.wavelength, RL_MIN_WAVELENGTH);
    float p_steepness = clamp(p_wave.steepness, 0.0, 1.0);
    float p_wavenumber = 6.2831855 / p_wavelength;
    return RlGerstnerOrbit(
        p_heading,
        p_wavenumber * p_heading,
        p_wavenumber * p_wave.speed,
        p_steepness,
        p_steepness * p_wavelength * 0.15915494
    );
}

// Internal: the angle of a point of the water on its circle, in radians.
float rl_orbit_phase(vec2 p_uv, float p_time, RlGerstnerOrbit p_orbit) {
    return dot(p_orbit.wave_vector, p_uv) - p_orbit.frequency * p_time;
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
float rl_any_sin_float(float p_angle) {
    return sin(6.2831855 * (fract(p_angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: a cosine, without the whole turns that GPUs promise nothing for.
float rl_any_cos_float(float p_angle) {
    return cos(6.2831855 * (fract(p_angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: offset plus the way from the centre of that circle to the point.
vec3 rl_add_orbit(vec3 p_offset, vec2 p_uv, float p_time, RlGerstnerOrbit p_orbit) {
    float p_phase = rl_orbit_phase(p_uv, p_time, p_orbit);
    float p_sine = rl_any_sin_float(p_phase);
    float p_cosine = rl_any_cos_float(p_phase);
    vec3 p_axes = p_orbit.radius * vec3(p_orbit.heading.x, 1.0, p_orbit.heading.y);
    return p_axes * vec3(p_cosine, p_sine, p_cosine) + p_offset;
}

// How far one wave moves the water that rests at uv. Add it to (uv.x, 0, uv.y).
//
// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round an
// upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the whole
// plane.
vec3 rl_gerstner_offset(
    vec2 p_uv,
    float p_time,
    vec2 p_direction,
    float p_wavelength,
    float p_steepness,
    float p_speed
) {
    RlGerstnerOrbit p_orbit = rl_gerstner_orbit(
        RlGerstnerWave(p_direction, p_wavelength, p_steepness, p_speed)
    );
    return rl_add_orbit(vec3(0.0), p_uv, p_time, p_orbit);
}

// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded one.
const float RL_MIN_WATER_NORMAL_Y = 1e-4;

// Internal: a vector raised above the horizon, and normalised.
vec3 rl_water_normal(vec3 p_vector) {
    // No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
    vec3 p_raised = max(p_vector, vec3(-1000.0, RL_MIN_WATER_NORMAL_Y, -1000.0));
    return p_raised * inversesqrt(dot(p_raised, p_raised) + RL_TINY_SQUARE);
}

// The normal of one wave, at the point that gerstner_offset has moved from uv.
vec3 rl_gerstner_normal(
    vec2 p_uv,
    float p_time,
    vec2 p_direction,
    float p_wavelength,
    float p_steepness,
    float p_speed
) {
    RlGerstnerOrbit p_orbit = rl_gerstner_orbit(
        RlGerstnerWave(p_direction, p_wavelength, p_steepness, p_speed)
    );
    float p_phase = rl_orbit_phase(p_uv, p_time, p_orbit);
    float p_sine = rl_any_sin_float(p_phase);
    float p_cosine = rl_any_cos_float(p_phase);
    vec2 p_slope = p_orbit.heading * (p_orbit.steepness * p_cosine);
    return rl_water_normal(vec3(-p_slope.x, 1.0 - p_orbit.steepness * p_sine, -p_slope.y));
}

// How far a sea moves the water that rests at uv: the sum of gerstner_offset for the first count of
// its waves.
//
// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses add
// up to more than 1.
vec3 rl_waves_offset(vec2 p_uv, float p_time, RlGerstnerWave p_waves[8], uint p_count) {
    vec3 p_offset = vec3(0.0);
    for (uint p_i = 0u; p_i < min(p_count, 8u); p_i++) {
        p_offset = rl_add_orbit(p_offset, p_uv, p_time, rl_gerstner_orbit(p_waves[p_i]));
    }
    return p_offset;
}

// The normal of a sea, at the point that waves_offset has moved from uv.
//
// Normals do not add up, so this is the cross product of the summed tangents.
vec3 rl_waves_normal(vec2 p_uv, float p_time, RlGerstnerWave p_waves[8], uint p_count) {
    vec3 p_tangent_x = vec3(1.0, 0.0, 0.0);
    vec3 p_tangent_z = vec3(0.0, 0.0, 1.0);
    for (uint p_i = 0u; p_i < min(p_count, 8u); p_i++) {
        RlGerstnerOrbit p_orbit = rl_gerstner_orbit(p_waves[p_i]);
        float p_phase = rl_orbit_phase(p_uv, p_time, p_orbit);
        float p_sine = rl_any_sin_float(p_phase);
        float p_cosine = rl_any_cos_float(p_phase);
        vec2 p_along = -p_orbit.heading * p_sine;
        // How the wave's offset changes along its heading.
        vec3 p_change = p_orbit.steepness * vec3(p_along.x, p_cosine, p_along.y);
        p_tangent_x += p_orbit.heading.x * p_change;
        p_tangent_z += p_orbit.heading.y * p_change;
    }
    return rl_water_normal(cross(p_tangent_z, p_tangent_x));
}

// The resting point of the water that a sea has carried to the x and z of position.
//
// Pass it to waves_normal to tilt a boat. Each of up to 16 iterations multiplies its error by the
// sum of the steepnesses or less, and 4 are usually enough.
vec2 rl_waves_uv(
    vec2 p_position,
    float p_time,
    RlGerstnerWave p_waves[8],
    uint p_count,
    uint p_iterations
) {
    vec2 p_uv = p_position;
    for (uint p_i = 0u; p_i < min(p_iterations, 16u); p_i++) {
        vec3 p_offset = rl_waves_offset(p_uv, p_time, p_waves, p_count);
        p_uv = p_position - p_offset.xz;
    }
    return p_uv;
}

// The height of a sea at the x and z of position, for buoyancy.
//
// Waves move water sideways too, so this is the height of waves_offset at waves_uv. If the
// steepnesses add up to S < 1 and the radii to A, its error is at most A S^(iterations + 1). For a
// steeper sea it only stays within A of 0.
float rl_waves_height(
    vec2 p_position,
    float p_time,
    RlGerstnerWave p_waves[8],
    uint p_count,
    uint p_iterations
) {
    vec2 p_uv = rl_waves_uv(p_position, p_time, p_waves, p_count, p_iterations);
    return rl_waves_offset(p_uv, p_time, p_waves, p_count).y;
}
