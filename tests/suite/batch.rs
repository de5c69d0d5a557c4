//! How a batch reads and writes: layouts, lengths, levels and threads.

use rimlight::batch::{self, Level};
use rimlight::glam::{Vec2, Vec3, Vec3A};
use rimlight::*;

/// Past two of the widest registers, and ragged at every level.
const LEN: usize = 301;

pub fn directions(seed: f32) -> Vec<Vec3> {
    let direction = |i: f32| Vec3::new((i * seed).sin(), (i * 1.7).cos(), (i * 0.3 + seed).sin());
    (0..LEN).map(|i| direction(i as f32).normalize()).collect()
}

fn planes(vectors: &[Vec3]) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|axis| vectors.iter().map(|v| v[axis]).collect())
}

fn rims(normals: &[Vec3], power: f32) -> Vec<f32> {
    let mut out = vec![f32::NAN; normals.len()];
    batch::rim(normals, Vec3::Z, power, &mut out).unwrap();
    out
}

pub fn at_every_level(test: impl Fn()) {
    for level in Level::available() {
        level.limit(|| {
            assert_eq!(Level::current(), level);
            test();
        });
    }
}

#[test]
fn a_result_depends_on_neither_position_nor_length() {
    let normals = directions(0.9);
    at_every_level(|| {
        for power in [3.3, 3.0] {
            let all = rims(&normals, power);
            for start in 0..=LEN {
                assert_eq!(rims(&normals[start..], power), all[start..]);
            }
        }
    });
}

#[test]
fn every_layout_gives_the_same_bits() {
    let (lights, views) = (directions(0.9), directions(2.3));
    let padded: Vec<Vec3A> = lights.iter().map(|&light| light.into()).collect();
    let [x, y, z] = planes(&lights);
    at_every_level(|| {
        for len in [0, 1, 3, 7, 16, 33, LEN] {
            let mut packed = vec![Vec3::NAN; len];
            batch::halfway(&lights[..len], &views[..len], &mut packed).unwrap();
            for i in 0..len {
                assert!(packed[i].abs_diff_eq(halfway(lights[i], views[i]), 1e-6), "element {i}");
            }

            let mut wide = vec![Vec3A::NAN; len];
            batch::halfway([&x[..len], &y[..len], &z[..len]], &views[..len], &mut wide).unwrap();
            assert!(wide.iter().map(|&v| Vec3::from(v)).eq(packed.iter().copied()));

            let mut planar = planes(&vec![Vec3::NAN; len]);
            let out = planar.each_mut().map(Vec::as_mut_slice);
            batch::halfway(&padded[..len], &views[..len], out).unwrap();
            assert_eq!(planar, planes(&packed));
        }
    });
}

#[test]
fn structs_and_pairs_go_in_and_come_out() {
    let normals = directions(0.9);
    let suns: Vec<_> =
        normals.iter().map(|&v| DirectionalLight { direction: v, color: v * v }).collect();
    at_every_level(|| {
        let (mut incident, mut uv) = (vec![Incident::DEFAULT; LEN], vec![Vec2::NAN; LEN]);
        batch::directional_light(&suns, &mut incident).unwrap();
        batch::matcap_uv(&normals, Vec3::Z, &mut uv).unwrap();
        for i in 0..LEN {
            assert!(incident[i].direction.abs_diff_eq(-normals[i], 1e-6));
            assert_eq!((incident[i].color, incident[i].attenuation), (suns[i].color, 1.0));
            assert!(uv[i].abs_diff_eq(normals[i].truncate() * 0.495 + 0.5, 1e-6));
        }
    });
}

#[test]
fn unequal_lengths_name_the_argument_and_leave_out_alone() {
    let mut out = [7.0; 3];
    let error = batch::rim(&[Vec3::Z; 3], Vec3::X, &[1.0; 2], &mut out).unwrap_err();
    assert_eq!(error.to_string(), "`power` has 2 elements, but `out` has 3");
    assert_eq!((error.argument, error.len, error.expected), ("power", 2, 3));

    let ragged = [&[0.0; 3][..], &[0.0; 3], &[0.0; 4]];
    let error = batch::lambert(Vec3::Z, ragged, &mut out).unwrap_err();
    assert_eq!(error.to_string(), "`light` has 4 elements, but `out` has 3");

    let ragged = [&mut out[..], &mut [0.0; 2], &mut [0.0; 3]];
    let error = batch::safe_normalize(Vec3::Z, ragged).unwrap_err();
    assert_eq!(error.to_string(), "`out[1]` has 2 elements, but `out[0]` has 3");
    assert_eq!(out, [7.0; 3]);
}

#[test]
fn a_nan_disturbs_no_other_element() {
    let normals = directions(0.9);
    at_every_level(|| {
        let clean = rims(&normals, 3.3);
        for bad in [Vec3::NAN, Vec3::INFINITY] {
            let spoiled: Vec<Vec3> =
                (0..LEN).map(|i| if i % 5 == 0 { bad } else { normals[i] }).collect();
            let results = rims(&spoiled, 3.3);
            assert!((0..LEN).filter(|i| i % 5 != 0).all(|i| results[i] == clean[i]));
        }
    });
}

#[test]
fn a_limit_ends_with_its_work_and_stops_at_the_baseline() {
    let (best, baseline) = (Level::current(), Level::available().next().unwrap());
    assert_eq!(Level::available().last(), Some(best));
    assert_eq!(Level::Portable.limit(Level::current), baseline);
    assert!(std::panic::catch_unwind(|| baseline.limit(|| panic!("on purpose"))).is_err());
    assert_eq!(Level::current(), best);
}

/// The lights reach only parts of the row, so they are skipped for some registers and not others.
#[test]
fn skipping_a_light_never_changes_a_result() {
    let positions: Vec<Vec3> = (0..LEN).map(|i| Vec3::X * i as f32).collect();
    let lamp = |x: f32| {
        Light::point(Vec3::new(x, 2.0, 1.0), Vec3::new(0.3, 0.7, 0.9), Falloff::Urp { range: 23.0 })
    };
    let lamps = [lamp(20.0), lamp(150.0), lamp(160.0)];
    let shade = |position: &[Vec3], combine| {
        let mut out = vec![Vec3::NAN; position.len()];
        let floor = Surface { position, normal: Vec3::Y, view: Vec3::new(0.96, 0.28, 0.0) };
        let (lights, ambient) = (Lights::new(&lamps), Vec3::splat(0.1));
        batch::cel_surface(floor, Vec3::ONE, ambient, lights, Cel::DEFAULT, combine, &mut out)
            .unwrap();
        out
    };
    at_every_level(|| {
        for combine in [Combine::BandThenSum, Combine::SumThenBand, Combine::StrongestThenBand] {
            let all = shade(&positions, combine);
            assert!(all[20] != all[80] && all[80] == Vec3::splat(0.1));
            for start in (0..LEN).step_by(7) {
                assert_eq!(shade(&positions[start..], combine), all[start..]);
            }
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_bits_at_the_callers_level() {
    let normals = directions(0.9).repeat(250);
    at_every_level(|| {
        let mut out = vec![f32::NAN; normals.len()];
        batch::rim(&normals[..], Vec3::Z, 3.3, batch::Parallel(&mut out)).unwrap();
        assert_eq!(out, rims(&normals, 3.3));

        let mut planar = planes(&normals);
        let out = batch::Parallel(planar.each_mut().map(Vec::as_mut_slice));
        batch::face_forward(&normals, Vec3::Z, out).unwrap();
        let turned: Vec<Vec3> = normals.iter().map(|&n| face_forward(n, Vec3::Z)).collect();
        assert_eq!(planar, planes(&turned));
    });
}
