//! What `tests/platforms` asks of each platform. In wasm, node calls these.
#![cfg(feature = "catalog")]

use rimlight::batch::{self, Level};
use rimlight::catalog::{self, Backend, Scalar, Simd};
use rimlight::check::Check;
use rimlight::glam::Vec3;

/// The number of functions that fail their check, and of interleaved results that differ from a
/// single vector's.
#[unsafe(no_mangle)]
pub extern "C" fn failures() -> usize {
    let check = |function| Check::new(function).samples(2000).run(&[&Scalar, &Simd]).unwrap();
    let normals: Vec<Vec3> = (0..300).map(|i| Vec3::new(9.0, 0.0, i as f32).normalize()).collect();
    let rims = |normals: &[Vec3]| -> Vec<f32> {
        let mut out = vec![f32::NAN; normals.len()];
        batch::rim(normals, Vec3::Z, 3.3, &mut out).unwrap();
        out
    };
    let differing = rims(&normals).into_iter().zip(normals.chunks(1).flat_map(rims));
    catalog::all().iter().map(check).filter(|report| !report.passed()).count()
        + differing.filter(|(together, alone)| together != alone).count()
}

/// A hash of the bits that every scalar function gives on fixed arguments.
#[unsafe(no_mangle)]
pub extern "C" fn fingerprint() -> i32 {
    let (mut state, mut hash): (u32, i32) = (1, 0);
    for function in catalog::all() {
        let number = |_| -> f32 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let unit = (state >> 8) as f32 / (1 << 24) as f32;
            [unit, unit, 3.0 * unit - 1.0, (8.0 * unit).floor()][(state >> 6) as usize % 4]
        };
        let rows: Vec<f32> = (0..2000 * function.inputs()).map(number).collect();
        for result in Scalar.evaluate(function, &rows).unwrap() {
            hash = hash.wrapping_mul(31).wrapping_add((result as f32).to_bits().cast_signed());
        }
    }
    hash
}

/// Whether batches run on wasm's SIMD.
#[unsafe(no_mangle)]
pub extern "C" fn is_wasm_simd() -> bool {
    Level::current() == Level::Wasm
}
