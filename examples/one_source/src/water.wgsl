// The game's water. The renderer compiles this file, and the simulation calls its Rust port.

// One train of waves.
struct Wave {
    // The unit vector along which it travels.
    heading: vec2f,
    // From one crest to the next, in metres.
    wavelength: f32,
    // From the level water to a crest, in metres.
    amplitude: f32,
}

// All that the weather decides.
struct Sea {
    waves: array<Wave, 8>,
    // From the world to the frame in which the waves are given.
    from_world: mat4x4f,
    // How many of the waves there are.
    count: u32,
    // Changes the pattern of the foam.
    seed: u32,
}

@group(0) @binding(0) var<uniform> sea: Sea;

// The radians in a turn.
const TAU: f32 = 6.2831855;
// In metres per second squared.
const GRAVITY: f32 = 9.81;

// How far one wave lifts the water.
fn swell(wave: Wave, point: vec2f, time: f32) -> f32 {
    let number = TAU / max(wave.wavelength, 0.01);
    // In deep water, long waves travel faster.
    let phase = number * dot(wave.heading, point) - sqrt(GRAVITY * number) * time;
    // A GPU promises its sine only within half a turn of 0.
    return wave.amplitude * sin(phase - TAU * round(phase / TAU));
}

// The height of the sea at a position in the world.
fn sea_level(position: vec3f, time: f32) -> f32 {
    let point = (sea.from_world * vec4f(position, 1.0)).xz;
    var height = 0.0;
    for (var i = 0u; i < min(sea.count, 8u); i++) {
        height += swell(sea.waves[i], point, time);
    }
    return height;
}

// Stirs the bits of a key. It is O'Neill's PCG.
fn hash(key: u32) -> u32 {
    let state = key * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// How white the foam is, from 0 to 1. It is the same within each quarter of a metre.
fn foam(position: vec3f) -> f32 {
    let cell = vec2u(vec2i(floor(position.xz * 4.0)));
    return f32(hash(cell.x ^ hash(cell.y + sea.seed)) >> 8u) * 5.9604645e-8;
}
