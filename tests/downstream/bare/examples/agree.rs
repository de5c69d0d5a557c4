//! Batches without rimlight's feature `std`, where x86-64 has a back end of its own, against the
//! scalar calls.

use rimlight::glam::{Vec3, vec3};
use rimlight::*;

fn main() {
    let direction =
        |turn: f32| vec3(turn.sin(), (1.7 * turn).cos(), (0.3 * turn).cos()).normalize();
    let all: Vec<Vec3> = (0..301).map(|index| direction(index as f32)).collect();
    let (cone, view) = (Cone::Godot { half_degrees: 50.0, decay: 1.5 }, Vec3::Z);
    let falloff = Falloff::Godot { range: 3.5, decay: 1.5 };
    let lamps = [
        Light::directional(vec3(1.0, -2.0, -1.0), Vec3::X),
        Light::spot(Vec3::Z * 3.0, Vec3::NEG_Z, Vec3::ONE, falloff, cone),
    ];
    let (gray, cel, way) = (Vec3::splat(0.5), Cel::DEFAULT, Combine::BandThenSum);
    for normals in (0..20).chain([301]).map(|len| &all[..len]) {
        let (mut rims, mut steps) = (vec![f32::NAN; normals.len()], vec![f32::NAN; normals.len()]);
        let mut colors = vec![Vec3::NAN; normals.len()];
        batch::rim(normals, view, 3.3, &mut rims[..]).unwrap();
        batch::bands(&rims[..], 4.0, 0.5, &mut steps[..]).unwrap();
        let (surface, lights) =
            (Surface { position: normals, normal: normals, view }, Lights::new(&lamps));
        batch::cel_surface(surface, gray, gray, lights, cel, way, &mut colors[..]).unwrap();
        for (at, &normal) in normals.iter().enumerate() {
            assert!((rims[at] - rim(normal, view, 3.3)).abs() < 2e-6, "rim {at}");
            assert!((steps[at] - bands(rims[at], 4.0, 0.5)).abs() < 2e-6, "bands {at}");
            let surface = Surface { position: normal, normal, view };
            let color = cel_surface(surface, gray, gray, Lights::new(&lamps), cel, way);
            // The narrow edge of the highlight magnifies rounding several hundred times.
            assert!(colors[at].abs_diff_eq(color, 2e-3), "cel {at}: {}, not {color}", colors[at]);
        }
    }
    println!("{}: ok", batch::Level::current());
}
