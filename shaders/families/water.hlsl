// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
static const float RL_TINY_SQUARE = 1e-34;

// The floor under a wavelength, which divides.
static const float RL_MIN_WAVELENGTH = 1e-4;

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
RlGerstnerWave rl_default_gerstner_wave() {
    RlGerstnerWave result = {float2(1.0, 0.0), 10.0, 0.5, 4.0};
    return result;
}

// Internal: what follows from a wave's parameters, for all points and times.
struct RlGerstnerOrbit {
    // The wave's direction at a length of 1, or zero for zero.
    float2 heading;
    // The heading, times the radians for each unit of distance.
    float2 wave_vector;
    // Radians for each unit of time.
    float frequency;
    // In [0, 1].
    float steepness;
    // Of the circle that each point goes round.
    float radius;
};

// Internal: the orbit of a wave.
RlGerstnerOrbit rl_gerstner_orbit(RlGerstnerWave wave) {
    // The clamp keeps a short direction's huge scale out of the products that follow.
    float2 heading = min(
        max(
            wave.direction * rsqrt(dot(wave.direction, wave.direction) + RL_TINY_SQUARE),
            (float2)(-1.0)
        ),
        (float2)1.0
    );
    float wavelength = max(wave.wavelength, RL_MIN_WAVELENGTH);
    float steepness = saturate(wave.steepness);
    float wavenumber = 6.2831855 / wavelength;
    RlGerstnerOrbit result = {
        heading,
        wavenumber * heading,
        wavenumber * wave.speed,
        steepness,
        steepness * wavelength * 0.15915494
    };
    return result;
}

// Internal: the angle of a point of the water on its circle, in radians.
float rl_orbit_phase(float2 uv, float time, RlGerstnerOrbit orbit) {
    return dot(orbit.wave_vector, uv) - orbit.frequency * time;
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
float rl_any_sin_float(float angle) {
    return sin(6.2831855 * (frac(angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: a cosine, without the whole turns that GPUs promise nothing for.
float rl_any_cos_float(float angle) {
    return cos(6.2831855 * (frac(angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: offset plus the way from the centre of that circle to the point.
float3 rl_add_orbit(float3 offset, float2 uv, float time, RlGerstnerOrbit orbit) {
    float phase = rl_orbit_phase(uv, time, orbit);
    float sine = rl_any_sin_float(phase);
    float cosine = rl_any_cos_float(phase);
    float3 axes = orbit.radius * float3(orbit.heading.x, 1.0, orbit.heading.y);
    return axes * float3(cosine, sine, cosine) + offset;
}

// How far one wave moves the water that rests at uv. Add it to (uv.x, 0, uv.y).
//
// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round an
// upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the whole
// plane.
float3 rl_gerstner_offset(
    float2 uv,
    float time,
    float2 direction,
    float wavelength,
    float steepness,
    float speed
) {
    RlGerstnerWave result = {direction, wavelength, steepness, speed};
    RlGerstnerOrbit orbit = rl_gerstner_orbit(result);
    return rl_add_orbit((float3)0.0, uv, time, orbit);
}

// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded one.
static const float RL_MIN_WATER_NORMAL_Y = 1e-4;

// Internal: a vector raised above the horizon, and normalised.
float3 rl_water_normal(float3 vector_) {
    // No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
    float3 raised = max(vector_, float3(-1000.0, RL_MIN_WATER_NORMAL_Y, -1000.0));
    return raised * rsqrt(dot(raised, raised) + RL_TINY_SQUARE);
}

// The normal of one wave, at the point that gerstner_offset has moved from uv.
float3 rl_gerstner_normal(
    float2 uv,
    float time,
    float2 direction,
    float wavelength,
    float steepness,
    float speed
) {
    RlGerstnerWave result = {direction, wavelength, steepness, speed};
    RlGerstnerOrbit orbit = rl_gerstner_orbit(result);
    float phase = rl_orbit_phase(uv, time, orbit);
    float sine = rl_any_sin_float(phase);
    float cosine = rl_any_cos_float(phase);
    float2 slope = orbit.heading * (orbit.steepness * cosine);
    return rl_water_normal(float3(-slope.x, 1.0 - orbit.steepness * sine, -slope.y));
}

// How far a sea moves the water that rests at uv: the sum of gerstner_offset for the first count of
// its waves.
//
// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses add
// up to more than 1.
float3 rl_waves_offset(float2 uv, float time, RlGerstnerWave waves[8], uint count) {
    float3 offset = (float3)0.0;
    for (uint i = 0u; i < min(count, 8u); i++) {
        offset = rl_add_orbit(offset, uv, time, rl_gerstner_orbit(waves[i]));
    }
    return offset;
}

// The normal of a sea, at the point that waves_offset has moved from uv.
//
// Normals do not add up, so this is the cross product of the summed tangents.
float3 rl_waves_normal(float2 uv, float time, RlGerstnerWave waves[8], uint count) {
    float3 tangent_x = float3(1.0, 0.0, 0.0);
    float3 tangent_z = float3(0.0, 0.0, 1.0);
    for (uint i = 0u; i < min(count, 8u); i++) {
        RlGerstnerOrbit orbit = rl_gerstner_orbit(waves[i]);
        float phase = rl_orbit_phase(uv, time, orbit);
        float sine = rl_any_sin_float(phase);
        float cosine = rl_any_cos_float(phase);
        float2 along = -orbit.heading * sine;
        // How the wave's offset changes along its heading.
        float3 change = orbit.steepness * float3(along.x, cosine, along.y);
        tangent_x += orbit.heading.x * change;
        tangent_z += orbit.heading.y * change;
    }
    return rl_water_normal(cross(tangent_z, tangent_x));
}

// The resting point of the water that a sea has carried to the x and z of position.
//
// Pass it to waves_normal to tilt a boat. Each of up to 16 iterations multiplies its error by the
// sum of the steepnesses or less, and 4 are usually enough.
float2 rl_waves_uv(
    float2 position,
    float time,
    RlGerstnerWave waves[8],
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
float rl_waves_height(
    float2 position,
    float time,
    RlGerstnerWave waves[8],
    uint count,
    uint iterations
) {
    float2 uv = rl_waves_uv(position, time, waves, count, iterations);
    return rl_waves_offset(uv, time, waves, count).y;
}
