// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of 1e-12
// up it is lost in rounding.
const RL_TINY_SQUARE: f32 = 1e-34;

// The floor under a wavelength, which divides.
const RL_MIN_WAVELENGTH: f32 = 1e-4;

// One wave of a sea, with the parameters of gerstner_offset.
struct RlGerstnerWave {
    // The x and z of the way that it travels, at any length.
    direction: vec2f,
    // The distance from a crest to the next.
    wavelength: f32,
    // In [0, 1]: from flat water to sharp crests. Those of a sea should add up to less than 1.
    steepness: f32,
    // How fast its crests move. In deep water that is sqrt(9.8 wavelength / 2 pi) m/s.
    speed: f32,
}

// The default RlGerstnerWave.
fn rl_default_gerstner_wave() -> RlGerstnerWave {
    return RlGerstnerWave(vec2f(1.0, 0.0), 10.0, 0.5, 4.0);
}

// RlGerstnerWave as a uniform buffer holds it. Declare this one in a var<uniform>.
struct RlGerstnerWaveStd140 {
    @align(16) direction: vec2f,
    wavelength: f32,
    steepness: f32,
    speed: f32,
}

// The RlGerstnerWave that a uniform holds.
fn rl_gerstner_wave_from_std140(padded: RlGerstnerWaveStd140) -> RlGerstnerWave {
    return RlGerstnerWave(padded.direction, padded.wavelength, padded.steepness, padded.speed);
}

// Internal: what follows from a wave's parameters, for all points and times.
struct RlGerstnerOrbit {
    // The wave's direction at a length of 1, or zero for zero.
    heading: vec2f,
    // The heading, times the radians for each unit of distance.
    wave_vector: vec2f,
    // Radians for each unit of time.
    frequency: f32,
    // In [0, 1].
    steepness: f32,
    // Of the circle that each point goes round.
    radius: f32,
}

// Internal: the orbit of a wave.
fn rl_gerstner_orbit(wave: RlGerstnerWave) -> RlGerstnerOrbit {
    // The clamp keeps a short direction's huge scale out of the products that follow.
    let heading = min(
        max(
            wave.direction * inverseSqrt(dot(wave.direction, wave.direction) + RL_TINY_SQUARE),
            vec2f(-1.0)
        ),
        vec2f(1.0)
    );
    let wavelength = max(wave.wavelength, RL_MIN_WAVELENGTH);
    let steepness = saturate(wave.steepness);
    let wavenumber = 6.2831855 / wavelength;
    return RlGerstnerOrbit(
        heading,
        wavenumber * heading,
        wavenumber * wave.speed,
        steepness,
        steepness * wavelength * 0.15915494
    );
}

// Internal: the angle of a point of the water on its circle, in radians.
fn rl_orbit_phase(uv: vec2f, time: f32, orbit: RlGerstnerOrbit) -> f32 {
    return dot(orbit.wave_vector, uv) - orbit.frequency * time;
}

// Internal: a sine, without the whole turns that GPUs promise nothing for.
fn rl_any_sin_float(angle: f32) -> f32 {
    return sin(6.2831855 * (fract(angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: a cosine, without the whole turns that GPUs promise nothing for.
fn rl_any_cos_float(angle: f32) -> f32 {
    return cos(6.2831855 * (fract(angle * 0.15915494 + 0.5) - 0.5));
}

// Internal: offset plus the way from the centre of that circle to the point.
fn rl_add_orbit(offset: vec3f, uv: vec2f, time: f32, orbit: RlGerstnerOrbit) -> vec3f {
    let phase = rl_orbit_phase(uv, time, orbit);
    let sine = rl_any_sin_float(phase);
    let cosine = rl_any_cos_float(phase);
    let axes = orbit.radius * vec3f(orbit.heading.x, 1.0, orbit.heading.y);
    return axes * vec3f(cosine, sine, cosine) + offset;
}

// How far one wave moves the water that rests at uv. Add it to (uv.x, 0, uv.y).
//
// This is Gerstner's wave, with the parameters of Jasper Flick's "Waves". Each point goes round an
// upright circle, whose radius is steepness * wavelength / 2 pi. A zero direction bobs the whole
// plane.
fn rl_gerstner_offset(
    uv: vec2f,
    time: f32,
    direction: vec2f,
    wavelength: f32,
    steepness: f32,
    speed: f32
) -> vec3f {
    let orbit = rl_gerstner_orbit(RlGerstnerWave(direction, wavelength, steepness, speed));
    return rl_add_orbit(vec3f(0.0), uv, time, orbit);
}

// Keeps the water's normal from vanishing on a sharp crest, and from pointing down on a folded one.
const RL_MIN_WATER_NORMAL_Y: f32 = 1e-4;

// Internal: a vector raised above the horizon, and normalised.
fn rl_water_normal(vector: vec3f) -> vec3f {
    // No sea reaches the other two floors. They keep a compiler from multiplying the squares out.
    let raised = max(vector, vec3f(-1000.0, RL_MIN_WATER_NORMAL_Y, -1000.0));
    return raised * inverseSqrt(dot(raised, raised) + RL_TINY_SQUARE);
}

// The normal of one wave, at the point that gerstner_offset has moved from uv.
fn rl_gerstner_normal(
    uv: vec2f,
    time: f32,
    direction: vec2f,
    wavelength: f32,
    steepness: f32,
    speed: f32
) -> vec3f {
    let orbit = rl_gerstner_orbit(RlGerstnerWave(direction, wavelength, steepness, speed));
    let phase = rl_orbit_phase(uv, time, orbit);
    let sine = rl_any_sin_float(phase);
    let cosine = rl_any_cos_float(phase);
    let slope = orbit.heading * (orbit.steepness * cosine);
    return rl_water_normal(vec3f(-slope.x, 1.0 - orbit.steepness * sine, -slope.y));
}

// How far a sea moves the water that rests at uv: the sum of gerstner_offset for the first count of
// its waves.
//
// The other waves have no effect, whatever they hold. Crests can fold over if the steepnesses add
// up to more than 1.
fn rl_waves_offset(uv: vec2f, time: f32, waves: array<RlGerstnerWave, 8>, count: u32) -> vec3f {
    var offset = vec3f(0.0);
    for (var i = 0u; i < min(count, 8u); i++) {
        offset = rl_add_orbit(offset, uv, time, rl_gerstner_orbit(waves[i]));
    }
    return offset;
}

// The normal of a sea, at the point that waves_offset has moved from uv.
//
// Normals do not add up, so this is the cross product of the summed tangents.
fn rl_waves_normal(uv: vec2f, time: f32, waves: array<RlGerstnerWave, 8>, count: u32) -> vec3f {
    var tangent_x = vec3f(1.0, 0.0, 0.0);
    var tangent_z = vec3f(0.0, 0.0, 1.0);
    for (var i = 0u; i < min(count, 8u); i++) {
        let orbit = rl_gerstner_orbit(waves[i]);
        let phase = rl_orbit_phase(uv, time, orbit);
        let sine = rl_any_sin_float(phase);
        let cosine = rl_any_cos_float(phase);
        let along = -orbit.heading * sine;
        // How the wave's offset changes along its heading.
        let change = orbit.steepness * vec3f(along.x, cosine, along.y);
        tangent_x += orbit.heading.x * change;
        tangent_z += orbit.heading.y * change;
    }
    return rl_water_normal(cross(tangent_z, tangent_x));
}

// The resting point of the water that a sea has carried to the x and z of position.
//
// Pass it to waves_normal to tilt a boat. Each of up to 16 iterations multiplies its error by the
// sum of the steepnesses or less, and 4 are usually enough.
fn rl_waves_uv(
    position: vec2f,
    time: f32,
    waves: array<RlGerstnerWave, 8>,
    count: u32,
    iterations: u32
) -> vec2f {
    var uv = position;
    for (var i = 0u; i < min(iterations, 16u); i++) {
        let offset = rl_waves_offset(uv, time, waves, count);
        uv = position - offset.xz;
    }
    return uv;
}

// The height of a sea at the x and z of position, for buoyancy.
//
// Waves move water sideways too, so this is the height of waves_offset at waves_uv. If the
// steepnesses add up to S < 1 and the radii to A, its error is at most A S^(iterations + 1). For a
// steeper sea it only stays within A of 0.
fn rl_waves_height(
    position: vec2f,
    time: f32,
    waves: array<RlGerstnerWave, 8>,
    count: u32,
    iterations: u32
) -> f32 {
    let uv = rl_waves_uv(position, time, waves, count, iterations);
    return rl_waves_offset(uv, time, waves, count).y;
}
