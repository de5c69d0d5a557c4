//! Runs the largest kernels at every level on a thread with a stack of 512 KiB.

use rimlight::batch::{self, Level};
use rimlight::glam::Vec3;
use rimlight::*;
use std::time::Instant;

fn shade() {
    let (normals, mut colors) = (vec![Vec3::Z; 1000], vec![Vec3::NAN; 1000]);
    let surface = Surface { position: Vec3::ZERO, normal: &normals, view: Vec3::Z };
    // Godot's falloff and cone have powers, which take the most stack. This one adds no light.
    let falloff = Falloff::Godot { range: 9.0, decay: 1.5 };
    let cone = Cone::Godot { half_degrees: 45.0, decay: 1.5 };
    let lamp = [
        Light::point(Vec3::Z, Vec3::ONE, Falloff::Urp { range: 9.0 }),
        Light::spot(Vec3::Z, Vec3::NEG_Z, Vec3::ZERO, falloff, cone),
    ];
    let (lights, black) = (Lights::new(&lamp), Vec3::ZERO);

    let combine = Combine::BandThenSum;
    batch::cel_surface(surface, Vec3::ONE, black, lights, Cel::DEFAULT, combine, &mut colors)
        .unwrap();
    assert_eq!(colors[999], Vec3::splat(1.5));
    batch::mtoon_surface(surface, black, black, lights, MtoonMaterial::DEFAULT, &mut colors)
        .unwrap();
    assert!(colors[999].abs_diff_eq(Vec3::ONE, 1e-3));
    let toon = ThreePoint::DEFAULT;
    batch::shade_three_point(&normals, Vec3::Z, 0.0, 0.0, 0.0, 0.0, toon, &mut colors).unwrap();
    assert_eq!(colors[999], toon.albedo * toon.shadow_color);

    let start = Instant::now();
    batch::rim(&normals, Vec3::X, 3.3, &mut [0.0; 1000]).unwrap();
    println!("{}: ok; 1,000 rims took {:.1?}", Level::current(), start.elapsed());
}

fn main() {
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    let every_level = || Level::available().for_each(|level| level.limit(shade));
    thread.spawn(every_level).unwrap().join().unwrap();
}
