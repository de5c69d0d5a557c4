//! Runs the ports that the build script has written.

#![deny(warnings)]
#![allow(
    clippy::all,
    reason = "a random program multiplies by 0, and assigns a variable to itself"
)]

use rimlight::glam::Vec3;
use rimlight::math::{Formula, internal::Flat};

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

/// Whether a port gives these two unsigned integers for each row.
///
/// The globals that a program writes are further arguments and results of its port, so the call is untyped.
fn check<F: Formula>(original: &str, rows: &[([f64; 4], [f64; 2])]) -> bool {
    rows.iter().all(|&(row @ [n, a, u, x], expected)| {
        let words = [n as u32, (a as i32).cast_unsigned(), u as u32, (x as f32).to_bits()];
        let argument = |at: usize| f32::from_bits(words.get(at).copied().unwrap_or(0));
        let mut results = [0.0; 256];
        F::call::<Vec3>(Flat(0, argument), &mut results[..]);
        let found = [0, 1].map(|at| f64::from(results[at].to_bits()));
        if found != expected {
            eprintln!("{original} gives {expected:?} at {row:?}, and its port {found:?}");
        }
        found == expected
    })
}

fn main() {
    let outcomes = outcomes();
    assert!(!outcomes.contains(&false), "a port differs from its original");
    println!("{} ports agree with their originals", outcomes.len());
}
