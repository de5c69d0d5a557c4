//! Bakes cel shading into a mesh's vertex colours, and prints it as an OBJ file:
//!
//!     cargo run --example bake_vertex_colors > hills.obj

use rimlight::glam::{Vec3, vec3};
use rimlight::{Cel, Combine, Falloff, LengthError, Light, Lights, Surface, batch, linear_to_srgb};

const SIDE: usize = 48;
const GRASS: Vec3 = vec3(0.25, 0.5, 0.15);
const AMBIENT: Vec3 = vec3(0.15, 0.18, 0.3);

/// A vertex of a height field, and its normal.
fn vertex(index: usize) -> (Vec3, Vec3) {
    let [x, z] = [index % SIDE, index / SIDE].map(|step| 0.2 * step as f32);
    let normal = vec3(-x.cos() * z.sin(), 1.0, -x.sin() * z.cos()).normalize();
    (vec3(x, x.sin() * z.sin(), z), normal)
}

fn bake(positions: &[Vec3], normals: &[Vec3]) -> Result<Vec<Vec3>, LengthError> {
    let lights = [
        Light::directional(vec3(1.0, -0.5, 0.3), vec3(1.0, 0.9, 0.7)),
        Light::point(vec3(5.0, 2.0, 5.0), vec3(1.0, 0.3, 0.1), Falloff::Urp { range: 4.0 }),
    ];
    // A bake has no camera, so there is no highlight and no rim: smoothness 0.
    let surface = Surface { position: positions, normal: normals, view: Vec3::Y };
    let matte = Cel { smoothness: 0.0, ..Cel::DEFAULT };
    let mut colors = vec![Vec3::ZERO; positions.len()];
    let (lights, combine) = (Lights::new(&lights), Combine::BandThenSum);
    batch::cel_surface(surface, GRASS, AMBIENT, lights, matte, combine, &mut colors)?;
    Ok(colors)
}

fn main() -> Result<(), LengthError> {
    let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = (0..SIDE * SIDE).map(vertex).unzip();
    for (p, color) in positions.iter().zip(bake(&positions, &normals)?) {
        let [r, g, b] = color.to_array().map(linear_to_srgb);
        println!("v {:.3} {:.3} {:.3} {r:.3} {g:.3} {b:.3}", p.x, p.y, p.z);
    }
    for corner in (1..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE != 0) {
        println!("f {corner} {} {} {}", corner + SIDE, corner + SIDE + 1, corner + 1);
    }
    Ok(())
}

#[test]
fn slopes_are_either_sunlit_or_ambient() {
    main().unwrap();
    let colors = bake(&[Vec3::ZERO; 2], &[Vec3::NEG_X, Vec3::X]).unwrap();
    assert_eq!(colors, [GRASS * (AMBIENT + vec3(1.0, 0.9, 0.7)), GRASS * AMBIENT]);
}
