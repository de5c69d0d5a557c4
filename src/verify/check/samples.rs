//! The rows that a check runs on. Uniform samples miss highlights and edges, so some are aimed.

use crate::catalog::{Backend, Function, Kind, Parameter, Role, Scalar, Target};
use crate::ir::random::Random;
use core::ops::Range;
use glam::Vec3;
use std::vec::Vec;

const AXES: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];

/// The columns of the first parameter that has this role.
pub(crate) fn columns(function: &Function, role: Role) -> Option<Range<usize>> {
    function.playing(role).map(|parameter| parameter.columns.clone())
}

/// A row that is spread evenly over the usual ranges, and aimed at nothing.
pub(super) fn even(function: &Function, random: &mut Random) -> Vec<f32> {
    let mut row = std::vec![0.0; function.inputs()];
    for parameter in function.parameters() {
        match &mut row[parameter.columns.clone()] {
            value if parameter.kind == Kind::Direction => random.direction().write_to_slice(value),
            value => value.fill_with(|| even_number(parameter, random)),
        }
    }
    row
}

fn even_number(parameter: &Parameter, random: &mut Random) -> f32 {
    let (low, high) = parameter.range.clone().into_inner();
    match parameter.kind {
        Kind::Whole => random.between(low - 0.5, high + 0.5).round().clamp(low, high),
        Kind::Scale if low > 0.0 => random.scale(low, high),
        _ => random.between(low, high),
    }
}

/// A row in the usual ranges.
pub(crate) fn usual(function: &Function, random: &mut Random) -> Vec<f32> {
    let mut row = std::vec![0.0; function.inputs()];
    for parameter in function.parameters() {
        usual_value(parameter, random, &mut row);
    }
    aim(function, random, &mut row);
    if random.below(4) == 0 {
        relate(function, random, &mut row);
    }
    if random.below(8) == 0 {
        seek_edge(function, random, &mut row);
    }
    row
}

/// Fills a parameter's columns from its usual range, and now and then at or near an end of it.
pub(crate) fn usual_value(parameter: &Parameter, random: &mut Random, row: &mut [f32]) {
    let (low, high) = parameter.range.clone().into_inner();
    let value = &mut row[parameter.columns.clone()];
    if parameter.kind == Kind::Direction {
        let direction = if random.below(32) == 0 { random.pick(&AXES) } else { random.direction() };
        return direction.write_to_slice(value);
    }
    value.fill_with(|| match (parameter.kind, random.below(32)) {
        (_, 0) => low,
        (_, 1) => high,
        (Kind::Whole | Kind::Scale, _) => even_number(parameter, random),
        (_, 2) => low + (high - low) * random.scale(1e-6, 0.1),
        (_, 3) => high - (high - low) * random.scale(1e-6, 0.1),
        _ => random.between(low, high),
    });
}

/// Moves the light and the view to where shading is delicate, in half of the samples.
fn aim(function: &Function, random: &mut Random, row: &mut [f32]) {
    let places = [Role::Normal, Role::Light, Role::View].map(|role| columns(function, role));
    let [normal, mut light, mut view] =
        places.clone().map(|at| at.map_or(Vec3::Z, |at| Vec3::from_slice(&row[at])));
    let mut grazing = |direction: Vec3| -> Vec3 {
        let lift = random.scale(1e-6, 0.2) * random.pick(&[1.0, -1.0]);
        (normal.cross(direction).normalize_or(normal.any_orthonormal_vector()) + normal * lift)
            .normalize()
    };
    let (grazing_light, grazing_view) = (grazing(light), grazing(view));
    match random.below(16) {
        0 => view = normal,
        1 => view = random.near(normal),
        2 => view = grazing_view,
        3 => light = grazing_light,
        4 => view = random.near(-light),
        5..=7 => {
            light *= light.dot(normal).signum();
            view = random.near(-light.reflect(normal));
        }
        _ => {}
    }
    for (at, direction) in places.into_iter().zip([normal, light, view]) {
        at.into_iter().for_each(|at| direction.write_to_slice(&mut row[at]));
    }
}

/// Turns one direction parallel, opposite or perpendicular to another, or to the halfway vector:
/// exactly, or nearly.
pub(crate) fn relate(function: &Function, random: &mut Random, row: &mut [f32]) {
    let directions = function.parameters().iter().filter(|own| own.kind == Kind::Direction);
    let mut places: Vec<Range<usize>> = directions.map(|own| own.columns.clone()).collect();
    if places.len() < 2 {
        return;
    }
    let moved = places.swap_remove(random.below(places.len()));
    let read = |at: Range<usize>| Vec3::from_slice(&row[at]);
    let mut others: Vec<Vec3> = places.into_iter().map(read).collect();
    let [light, view] = [Role::Light, Role::View].map(|role| columns(function, role));
    if let Some((light, view)) = light.zip(view).filter(|(l, v)| *l != moved && *v != moved) {
        others.extend((read(light) + read(view)).try_normalize());
    }
    let other = random.pick(&others);
    let across = other.cross(read(moved.clone())).normalize_or(other.any_orthonormal_vector());
    let aim = random.pick(&[other, -other, across]);
    let direction = if random.below(2) == 0 { aim } else { random.near(aim) };
    direction.write_to_slice(&mut row[moved]);
}

/// Moves one parameter towards where the function changes fastest, by bisection. That finds
/// bands, ranges and cones without knowing the function.
fn seek_edge(function: &Function, random: &mut Random, row: &mut [f32]) {
    let parameter = &function.parameters()[random.below(function.parameters().len())];
    // A loop that does not end would be run to its limit dozens of times for each sample.
    if parameter.kind == Kind::Whole || !function.steps(Target::Cpu).loops.is_empty() {
        return;
    }
    let evaluate = |row: &[f32]| -> (Vec<f32>, f64) {
        (row.to_vec(), Scalar.evaluate(function, row).into_iter().flatten().sum())
    };
    let mut one = evaluate(row);
    usual_value(parameter, random, row);
    let mut other = evaluate(row);
    for _ in 0..2 + random.below(24) {
        let columns = parameter.columns.clone();
        columns.clone().for_each(|at| row[at] = one.0[at].midpoint(other.0[at]));
        if parameter.kind == Kind::Direction {
            let value = &mut row[columns];
            Vec3::from_slice(value).normalize_or(Vec3::Z).write_to_slice(value);
        }
        let middle = evaluate(row);
        let towards_one = (middle.1 - one.1).abs() > (middle.1 - other.1).abs();
        *(if towards_one { &mut other } else { &mut one }) = middle;
    }
}

/// A row of usual and extreme values, within the limits of the promise of finite results.
pub(super) fn extreme(function: &Function, random: &mut Random) -> Vec<f32> {
    #[rustfmt::skip]
    const SPECIAL: [f32; 14] = [
        0.0, 0.0, 1.0, 1.0, 1e-45, 1e-39, f32::MIN_POSITIVE, 1e-30, 1e-19, 1e-7, 0.5, 2.0,
        1.0 - f32::EPSILON / 2.0, 1.0 + f32::EPSILON,
    ];
    let mut row = usual(function, random);
    let share = random.pick(&[2, 4, 8]);
    for (index, parameter) in function.parameters().iter().enumerate() {
        if random.below(8) >= share {
            continue;
        }
        let limit = parameter.limit();
        let special = |random: &mut Random| -> f32 {
            let magnitude = match random.below(8) {
                0 | 1 => limit,
                2 => random.scale(1e-38, limit),
                _ => random.pick(&SPECIAL),
            };
            magnitude * random.pick(&[1.0, 1.0, -1.0])
        };
        let earlier = &function.parameters()[random.below(index + 1)];
        let copied: Vec<f32> = row[earlier.columns.clone()].to_vec();
        let value = &mut row[parameter.columns.clone()];
        match random.below(4) {
            0 if copied.len() == value.len() => {
                let sign = random.pick(&[1.0, 1.0, -1.0]);
                for (component, copied) in value.iter_mut().zip(copied) {
                    *component = (sign * copied).clamp(-limit, limit);
                }
            }
            1 => value.fill(special(random)),
            _ => value.fill_with(|| special(random)),
        }
    }
    row
}
