//! A stealth game's light meter: how visible is the player, and how far does each lamp give them
//! away?

use rimlight::glam::{Vec3, vec3};
use rimlight::{Cone, Falloff, Light, illumination};

/// Guards notice a player who is lit more than this.
const NOTICED: f32 = 0.3;

fn lights() -> [Light; 3] {
    // The numbers of the lamps in Godot's inspector: colour × energy, range and attenuation.
    let falloff = Falloff::Godot { range: 6.0, decay: 1.0 };
    let beam = Cone::Godot { half_degrees: 30.0, decay: 1.0 };
    [
        Light::directional(vec3(0.3, -1.0, 0.2), vec3(0.03, 0.04, 0.08)),
        Light::point(vec3(3.0, 2.0, 0.0), vec3(1.0, 0.8, 0.5) * 1.5, falloff),
        Light::spot(vec3(12.0, 4.0, 0.0), Vec3::NEG_Y, Vec3::splat(4.0), falloff, beam),
    ]
}

fn visibility(player: Vec3) -> f32 {
    illumination(player, &lights()).max_element()
}

fn main() {
    for step in 0..16 {
        let level = visibility(vec3(step as f32, 1.0, 0.0));
        let verdict = if level > NOTICED { "seen" } else { "hidden" };
        println!("x = {step:2}  {verdict:6}  {}", "#".repeat((20.0 * level) as usize));
    }
    for light in lights() {
        match light.reach(NOTICED) {
            Some(distance) => println!("gives you away within {distance:.1} m"),
            None => println!("too dim to give you away"),
        }
    }
}

#[test]
fn the_player_hides_between_the_lamps() {
    main();
    let seen = [3.0, 9.0, 12.0].map(|x| visibility(vec3(x, 1.0, 0.0)) > NOTICED);
    assert_eq!(seen, [true, false, true]);
}
