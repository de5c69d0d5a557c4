//! What the tests share.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rimlight::batch::Level;
use rimlight::catalog::{self, Backend, Function, Reference, Scalar, Simd, Target};
use rimlight::glam::Vec3;

/// The same cases on every run.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

pub fn draw<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded());
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

pub fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..=reach).prop_map(Vec3::from)
}

pub fn color() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(0.0..=1.0f32).prop_map(Vec3::from)
}

pub fn find(name: &str) -> &'static Function {
    catalog::find(name).unwrap()
}

pub fn numbers(text: &str) -> Vec<f32> {
    text.split(',').map(|number| number.trim().parse().unwrap()).collect()
}

/// Overwrites arguments, given as `normal=0,0,1 power=3`. One number fills a vector.
pub fn set(function: &Function, row: &mut [f32], arguments: &str) {
    for argument in arguments.split_whitespace() {
        let (name, value) = argument.split_once('=').unwrap();
        let places = &mut row[function.parameter(name).unwrap().columns.clone()];
        places.iter_mut().zip(numbers(value).iter().cycle()).for_each(|(place, x)| *place = *x);
    }
}

/// The results of the reference, of the scalar function and of SIMD at each level, by name.
pub fn everywhere(function: &Function, rows: &[f32]) -> Vec<(String, Vec<f64>)> {
    let on = |backend: &dyn Backend| -> Vec<f64> { backend.evaluate(function, rows).unwrap() };
    let levels = Level::available().map(|level| (level.to_string(), level.limit(|| on(&Simd))));
    [("reference".into(), on(&Reference)), ("scalar".into(), on(&Scalar))]
        .into_iter()
        .chain(levels)
        .collect()
}

/// How far the CPU's result may be from the exact one, in its widest component.
pub fn slack(name: &str, row: &[f32]) -> f32 {
    let bounds = find(name).bounds(Target::Cpu, row).unwrap();
    bounds.iter().map(|bound| bound.width() as f32).fold(0.0, f32::max)
}
