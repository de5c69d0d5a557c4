//! Values that show something, for what a shader's file gives no default.

use crate::catalog::binding::{Supplier, Supply};
use crate::catalog::names::says;
use crate::catalog::{Backend, Function, Kind, Parameter, Role, Simd};
use crate::ir::module::Scalar;
use crate::ir::random::Random;
use crate::picture::stage::{self, Feed};
use glam::Vec3;
use std::string::String;
use std::vec;
use std::vec::Vec;

/// Colours that differ from each other in hue and in brightness.
const PALETTE: [[f32; 3]; 6] = [
    [0.95, 0.6, 0.25],
    [0.2, 0.45, 0.8],
    [0.9, 0.9, 0.75],
    [0.45, 0.1, 0.3],
    [0.25, 0.7, 0.35],
    [0.08, 0.1, 0.2],
];

/// The words in the name of a light's colour.
const LAMP: &str = "light lights lamp sun";

/// How many other rows of values are tried.
const TRIES: usize = 24;

/// The parameter with a first guess at its example, which differs from those of the `earlier` ones if it is a colour.
pub fn with_example(mut parameter: Parameter, earlier: &[Parameter]) -> Parameter {
    let Some(binding) = parameter.binding.clone().filter(|_| parameter.default.is_none()) else {
        return parameter;
    };
    let (name, len) = (&*binding.path, parameter.columns.len());
    let is_switch = binding.scalar == Scalar::Bool;
    let is_number = binding.supplier == Supplier::Engine && parameter.kind == Kind::Whole;
    let is_uniform = binding.supplier == Supplier::Material && !says(name, "color colour");
    let may_be_one = is_uniform && parameter.range.contains(&1.0);
    let grey = |level: f32| vec![level, level, level, 1.0];
    let mut example = match parameter.kind {
        _ if is_switch && says(name, "enabled") && says(name, "lights") => vec![1.0; len],
        _ if is_switch || is_number && says(name, "id index") => vec![0.0; len],
        _ if binding.supplier == Supplier::Engine || parameter.role == Role::Matrix => {
            return parameter;
        }
        _ if name.ends_with("_ST") => vec![1.0, 1.0, 0.0, 0.0],
        _ if may_be_one && says(name, "scale tiling") => vec![1.0; len],
        _ if may_be_one && len == 1 && says(name, "alpha opacity intensity exposure") => vec![1.0],
        _ if is_uniform && parameter.range.contains(&0.0) && says(name, "offset") => vec![0.0; len],
        Kind::Color if says(name, "ambient") => grey(0.15),
        Kind::Color if says(name, LAMP) || says(name, "specular tint modulate") => grey(1.0),
        Kind::Color if len > 2 && *parameter.range.start() == 0.0 => {
            let has_one =
                |own: &&Parameter| PALETTE.iter().any(|color| own.example.starts_with(color));
            let taken =
                earlier.iter().filter(|own| own.supply == Supply::ByRole).filter(has_one).count();
            [&PALETTE[taken % PALETTE.len()][..], &[1.0]].concat()
        }
        _ => return parameter,
    };
    example.resize(len, 0.0);
    parameter.example = example;
    parameter
}

/// The function with other examples, if its own make the picture dim, or much of it NaN, or all of it one colour.
pub fn showing_something(function: Function) -> Function {
    brightened(varied(function))
}

/// A lamp of the shader's own may fade with its distance, and then needs a stronger colour.
fn brightened(mut function: Function) -> Function {
    /// What nine tenths of a dim picture stay under, and how many times at most the lamps are made four times as strong.
    const DIM: f64 = 0.25;
    const RAISES: usize = 3;

    let is_lamp = |own: &&Parameter| {
        let is_named = own
            .binding
            .as_ref()
            .is_some_and(|own| own.supplier == Supplier::Material && says(&own.path, LAMP));
        is_named
            && own.kind == Kind::Color
            && own.default.is_none()
            && own.example.starts_with(&[1.0; 3])
    };
    let lamps: Vec<String> =
        function.parameters().iter().filter(is_lamp).map(|own| own.name.clone()).collect();
    for _ in (0..RAISES).filter(|_| !lamps.is_empty()) {
        let mut results = sampled(&function, &stage::shape_feeds(&(&function).into()));
        results.sort_by(f64::total_cmp);
        if results.get(results.len() * 9 / 10).is_none_or(|&bright| bright > DIM) {
            break;
        }
        for lamp in &lamps {
            function = function.edit(lamp, |own| {
                own.example[..3].iter_mut().for_each(|channel| *channel *= 4.0);
                own.range = 0.0..=own.range.end().max(own.example[0]);
            });
        }
    }
    function
}

/// Tries random values for the numbers that have no default, and keeps those with the best picture.
fn varied(mut function: Function) -> Function {
    let feeds = stage::shape_feeds(&(&function).into());
    let is_free = |own: &Parameter| {
        let is_files = own.binding.as_ref().is_some_and(|own| own.supplier != Supplier::Engine);
        let is_plain =
            !matches!(own.kind, Kind::Color | Kind::Direction) && own.role != Role::Matrix;
        is_files
            && is_plain
            && own.default.is_none()
            && own.supply == Supply::ByRole
            && matches!(feeds[own.columns.start], Feed::Fixed(_))
    };
    let free: Vec<Parameter> =
        function.parameters().iter().filter(|own| is_free(own)).cloned().collect();
    if free.is_empty() {
        return function;
    }
    let (mut random, mut best) = (Random::new(0), (merit(&function, &feeds), feeds.clone()));
    for _ in 0..TRIES {
        if best.0 >= 1.0 {
            break;
        }
        let mut other = feeds.clone();
        for own in &free {
            // Two digits make a number that is easy to type.
            let mut pick = || {
                Feed::Fixed(match random.between(*own.range.start(), *own.range.end()) {
                    x if own.kind == Kind::Whole => x.round(),
                    x => std::format!("{x:.1e}").parse().unwrap_or(x),
                })
            };
            other[own.columns.clone()].fill_with(&mut pick);
        }
        best = Some((merit(&function, &other), other)).filter(|own| own.0 > best.0).unwrap_or(best);
    }
    for own in &free {
        let value = best.1[own.columns.clone()]
            .iter()
            .filter_map(|feed| if let Feed::Fixed(x) = feed { Some(*x) } else { None });
        function = function.edit(&own.name, |own| own.example = value.collect());
    }
    function
}

/// The results at some points of the picture. There are none if a loop does not end.
fn sampled(function: &Function, feeds: &[Feed]) -> Vec<f64> {
    let is_flat = function.showing.as_ref().is_some_and(|own| own.flat.is_some());
    let mut rows = Vec::new();
    for normal in stage::ball() {
        let (surface, normal) =
            if is_flat { (normal.with_z(0.0), Vec3::Z) } else { (normal, normal) };
        let view = (Vec3::Z * stage::CAMERA_DISTANCE - surface).normalize();
        stage::push_row(&mut rows, feeds, [surface, normal, stage::LIGHT, view]);
    }
    Simd.evaluate(function, &rows).unwrap_or_default()
}

/// Up to 1 for a picture that is a number nearly everywhere, and is not all one colour.
fn merit(function: &Function, feeds: &[Feed]) -> f64 {
    /// The least difference that is plain to see, and the share of a picture that may be NaN.
    const CONTRAST: f64 = 0.02;
    const NAN_SHARE: f64 = 0.02;

    let results = sampled(function, feeds);
    let finite: Vec<&[f64]> = results
        .chunks(function.outputs())
        .filter(|row| row.iter().all(|x| x.is_finite()))
        .collect();
    let differences = finite.iter().flat_map(|row| row.iter().zip(finite[0]).take(3));
    let contrast = differences
        .map(|(a, b)| (a.clamp(-1.0, 1.0) - b.clamp(-1.0, 1.0)).abs())
        .fold(0.0, f64::max);
    let share = (finite.len() * function.outputs()) as f64 / results.len().max(1) as f64;
    (share + NAN_SHARE).min(1.0) * if contrast > CONTRAST { 1.0 } else { 0.5 }
}
