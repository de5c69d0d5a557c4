// The game's water. The renderer compiles this file, and the simulation calls its Rust port.

struct Wave {
    // The unit vector along which it travels.
    heading: vec2f,
    // From one crest to the next, in metres.
    wavelength: f32,
    // From the level water to a crest, in metres.
    amplitude: f32,
}

const TAU: f32 = 6.2831855;
const GRAVITY: f32 = 9.81;

// How far one wave lifts the water.
// rimlight: wavelength=0.1:100 time=0:3600
fn swell(wave: Wave, point: vec2f, time: f32) -> f32 {
    let number = TAU / wave.wavelength;
    // In deep water, long waves travel faster.
    let phase = number * dot(wave.heading, point) - sqrt(GRAVITY * number) * time;
    return wave.amplitude * sin(phase);
}

// The height of the sea above a point of the map.
// rimlight: point=-1000:1000 time=0:3600
fn sea_level(point: vec2f, time: f32) -> f32 {
    let long = swell(Wave(vec2f(1.0, 0.0), 24.0, 0.6), point, time);
    let short = swell(Wave(vec2f(0.6, 0.8), 5.0, 0.15), point, time);
    return long + short;
}
