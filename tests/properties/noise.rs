//! What the hashes and the noises promise beyond their ranges.

use crate::support::{draw, everywhere, find, vector};
use rimlight::catalog::{Backend, Reference, Scalar, Simd};
use rimlight::glam::{Vec3, vec3};
use rimlight::*;
use std::collections::HashSet;

#[test]
fn every_back_end_hashes_all_32_bits_alike() {
    let values = [0.0, 16_777_217.0, 2_147_483_649.0, 4_294_967_295.0];
    for name in ["hash_pcg", "random"] {
        let exact = Reference.evaluate_exact(find(name), &values).unwrap();
        assert_eq!(Scalar.evaluate_exact(find(name), &values).unwrap(), exact);
        assert_eq!(Simd.evaluate_exact(find(name), &values).unwrap(), exact);
    }
    let (seeds, mut hashes): ([u32; 2], [u32; 2]) = ([0, u32::MAX], [0; 2]);
    batch::hash_pcg(&seeds, &mut hashes).unwrap();
    assert_eq!(hashes, seeds.map(reference::hash_pcg));
}

#[test]
fn random_numbers_are_spread_evenly_and_hashes_do_not_collide() {
    let hashes: HashSet<u32> = (0..100_000_u32).map(|seed| hash_pcg(seed).get()).collect();
    assert_eq!(hashes.len(), 100_000);
    let mut tenths = [0_u32; 10];
    (0..100_000_u32).for_each(|seed| tenths[(10.0 * random(seed)) as usize] += 1);
    // That is four standard deviations.
    assert!(tenths.iter().all(|count| count.abs_diff(10_000) < 380), "{tenths:?}");
}

#[test]
fn cells_are_told_apart_up_to_the_last_integer_and_constant_beyond() {
    let last = 2_147_483_520.0;
    for x in [-1e12, -last, -16_777_216.0, 8_388_608.0, last, 1e12] {
        for name in ["noise_cell", "noise_perlin", "noise_worley"] {
            let results = everywhere(find(name), &[x, 0.25, 0.625, 1.0][..find(name).inputs()]);
            for (backend, result) in &results {
                assert!((result[0] - results[0].1[0]).abs() < 1e-6, "{name} at {x} on {backend}");
            }
        }
    }
    let at = |x: f32| noise_perlin(vec3(x, 0.25, 0.625));
    assert_eq!([at(1e12), at(-1e12)], [at(last), at(-last)]);
    assert_ne!(at(last), at(last.next_down()));
}

#[test]
fn no_noise_jumps_between_two_cells() {
    type Noise = fn(Vec3) -> f32;
    let noises: [(&str, Noise); 5] = [
        ("perlin", noise_perlin),
        ("perlin_2d", |at| noise_perlin_2d(at.truncate())),
        ("fractal", |at| noise_fractal(at, 4, 2.0, 0.5)),
        // Up to this jitter, the nearest point is always in a cell that is looked at.
        ("worley", |at| noise_worley(at, 0.5)),
        ("worley_2d", |at| noise_worley_2d(at.truncate(), 0.5)),
    ];
    for point in draw(vector(20.0), 2000) {
        for (name, noise) in noises {
            for axis in Vec3::AXES {
                let on_face = point + axis * (point.round() - point);
                let step = noise(on_face + 1e-4 * axis) - noise(on_face - 1e-4 * axis);
                assert!(step.abs() < 2e-3, "{name} moves by {step} at {on_face}");
            }
        }
    }
}

#[test]
fn perlins_noise_is_zero_at_corners_and_uses_most_of_its_range() {
    let points = draw(vector(100.0), 20_000);
    assert!(points.iter().all(|point| noise_perlin(point.round()) == 0.0));
    let values: Vec<f32> = points.into_iter().map(noise_perlin).collect();
    assert!(values.iter().any(|&x| x > 0.75) && values.iter().any(|&x| x < -0.75));
    assert!((values.iter().sum::<f32>() / 20_000.0).abs() < 0.01);
}

#[test]
fn octaves_stop_at_eight() {
    let sum = |octaves: u32| noise_fractal(vec3(0.3, 0.4, 0.6), octaves, 2.0, 0.9);
    assert_eq!([sum(0), sum(u32::MAX)], [0.0, sum(8)]);
    assert_ne!(sum(7), sum(8));
}
