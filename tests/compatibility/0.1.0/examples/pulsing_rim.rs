//! The pulsing rim that marks an object the player can pick up: half a beat of it, on a ball in
//! the terminal.

use rimlight::glam::{Vec3, vec3};
use rimlight::{pulse, rim_glow};

const CAMERA: Vec3 = vec3(0.0, 0.0, 50.0);

/// What to add to the object's colour. The power passes 0 on every beat, and all of it flashes.
fn cue(position: Vec3, normal: Vec3, time: f32) -> Vec3 {
    rim_glow(vec3(1.0, 1.0, 0.7), position, normal, CAMERA, pulse(time, 5.0, 8.0), 1.0)
}

fn pixel(x: f32, y: f32, time: f32) -> char {
    let depth_squared = 1.0 - x * x - y * y;
    if depth_squared < 0.0 {
        return ' ';
    }
    let on_ball = vec3(x, y, depth_squared.sqrt());
    ['.', ':', '+', '*', '#', '@'][(5.0 * cue(on_ball, on_ball, time).x).round() as usize]
}

fn main() {
    for row in -6..=6 {
        let ball =
            |time: f32| (-13..=13).map(move |x| pixel(x as f32 / 12.5, row as f32 / 6.3, time));
        println!("{}", [0.0, 0.02, 0.1].into_iter().flat_map(ball).collect::<String>());
    }
}

#[test]
fn the_middle_flashes_on_the_beat_only() {
    main();
    assert_eq!([0.0, 0.3].map(|time| pixel(0.0, 0.0, time)), ['@', '.']);
}
