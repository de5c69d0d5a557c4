//! Batches over meshes as people hold them: arrays, RGBA and interleaved vertices.

use crate::batch::{at_every_level, directions};
use rimlight::batch::{self, field, field_mut, in_place};
use rimlight::glam::{Vec3, Vec4};
use rimlight::*;

/// Neither `Copy` nor plain data, which a vertex need not be.
#[derive(Clone, Debug, PartialEq)]
struct Vertex {
    bone: u8,
    position: [f32; 3],
    normal: Vec3,
    color: [f32; 4],
    uv: [f32; 2],
}

/// Up to more than two of `in_place`'s runs.
const LENGTHS: [usize; 7] = [0, 1, 5, 17, 301, 513, 1204];

fn mesh(len: usize) -> Vec<Vertex> {
    let vertex = |(index, normal): (usize, Vec3)| Vertex {
        bone: index as u8,
        position: (normal * (1.0 + index as f32 * 1e-3)).into(),
        normal,
        color: [-1.0, -1.0, -1.0, index as f32],
        uv: [-1.0; 2],
    };
    directions(0.9).into_iter().cycle().take(len).enumerate().map(vertex).collect()
}

fn columns(mesh: &[Vertex]) -> (Vec<Vec3>, Vec<Vec3>) {
    mesh.iter().map(|vertex| (Vec3::from(vertex.position), vertex.normal)).unzip()
}

/// The mesh with these colours, and nothing else changed.
fn painted(mesh: &[Vertex], colors: &[Vec3]) -> Vec<Vertex> {
    let paint = |(old, color): (&Vertex, &Vec3)| Vertex {
        color: color.extend(old.color[3]).into(),
        ..old.clone()
    };
    mesh.iter().zip(colors).map(paint).collect()
}

/// Tries a batch call in every form, against the same call on slices of `Vec3`.
macro_rules! in_every_form {
    (|$position:ident, $normal:ident, $len:ident, $out:ident| $call:expr) => {
        at_every_level(|| {
            for $len in LENGTHS {
                macro_rules! shade {
                    ($from:expr, $to:expr) => {{
                        let (($position, $normal), $out) = ($from, $to);
                        $call
                    }};
                }
                let old = mesh($len);
                let (positions, normals) = columns(&old);
                let mut colors = vec![Vec3::NAN; $len];
                shade!((&positions, &normals), &mut colors).unwrap();
                assert!($len < 300 || colors[..].windows(2).filter(|c| c[0] != c[1]).count() > 50);
                let new = painted(&old, &colors);

                let arrays = |all: &[Vec3]| all.iter().map(Vec3::to_array).collect::<Vec<_>>();
                let mut rgb = vec![[f32::NAN; 3]; $len];
                shade!((&arrays(&positions), &arrays(&normals)[..]), &mut rgb).unwrap();
                assert_eq!(rgb, arrays(&colors));

                let fields = (field(&old, |v| v.position), field(&old, |v| v.normal));
                let mut rgba: Vec<[f32; 4]> = old.iter().map(|v| v.color).collect();
                shade!(fields, &mut rgba).unwrap();
                assert!(rgba.iter().eq(new.iter().map(|v| &v.color)));

                let mut own = old.clone();
                shade!(fields, field_mut(&mut own, |v| &mut v.color)).unwrap();
                assert_eq!(own, new);

                let mut own = old.clone();
                in_place(
                    &mut own,
                    |v| &mut v.color,
                    |mesh, out| shade!((field(mesh, |v| v.position), &normals), out),
                )
                .unwrap();
                assert_eq!(own, new);
            }
        })
    };
}

#[test]
fn a_formula_gives_the_same_bits_in_every_form() {
    in_every_form!(|position, normal, len, out| batch::offset_normal(normal, position, out));
}

#[test]
fn the_surfaces_give_the_same_bits_in_every_form() {
    let lamp = Light::point(Vec3::splat(2.0), Vec3::ONE, Falloff::Urp { range: 5.0 });
    let lamps = [lamp, Light::directional(Vec3::NEG_X, Vec3::new(0.2, 0.4, 0.6))];
    let shadow: Vec<f32> = (0..1204).map(|index| (index % 7) as f32 / 50.0).collect();
    let (view, gray, way) = (Vec3::Z, Vec3::splat(0.5), Combine::BandThenSum);
    in_every_form!(|position, normal, len, out| {
        let shadows = [None, Some(&shadow[..len])];
        let lights = Lights::with_shadows(&lamps, &shadows).unwrap();
        let surface = Surface { position, normal, view };
        batch::cel_surface(surface, gray, gray, lights, Cel::DEFAULT, way, out)
    });
    in_every_form!(|position, normal, len, out| {
        let (surface, skin) = (Surface { position, normal, view }, MtoonMaterial::DEFAULT);
        batch::mtoon_surface(surface, gray, gray, Lights::new(&lamps), skin, out)
    });
}

#[test]
fn pairs_and_vec4_are_written_too() {
    let mut own = mesh(20);
    let (_, normals) = columns(&own);
    batch::matcap_uv(&normals, [0.0, 0.0, 1.0], field_mut(&mut own, |v| &mut v.uv)).unwrap();
    assert!(own.iter().all(|v| matcap_uv(v.normal, Vec3::Z).abs_diff_eq(v.uv.into(), 1e-6)));

    let mut colors = [Vec4::splat(7.0); 20];
    batch::face_forward(Vec3::Z, Vec3::Z, &mut colors).unwrap();
    assert_eq!(colors, [Vec3::Z.extend(7.0); 20]);
}

#[test]
fn a_wrong_length_leaves_the_vertices_alone() {
    for len in [0, 1204] {
        let (mut own, other) = (mesh(len), mesh(600));
        let error = in_place(
            &mut own,
            |v| &mut v.color,
            |_, out| batch::safe_normalize(field(&other, |v| v.normal), out),
        );
        let wanted = format!("`vector` has 600 elements, but `out` has {len}");
        assert_eq!(error.unwrap_err().to_string(), wanted);
        assert_eq!(own, mesh(len));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_write_a_field() {
    let (old, mut own) = (mesh(40_000), mesh(40_000));
    let (_, normals) = columns(&old);
    let out = batch::Parallel(field_mut(&mut own, |v| &mut v.color));
    batch::face_forward(field(&old, |v| v.normal), Vec3::Z, out).unwrap();
    let turned: Vec<Vec3> = normals.iter().map(|&n| face_forward(n, Vec3::Z)).collect();
    assert_eq!(own, painted(&old, &turned));
}
