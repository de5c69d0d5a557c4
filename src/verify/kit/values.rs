//! Strategies for rows of arguments, materials and lights, in the catalog's usual ranges.

use super::shrink::{directions, numbers, strategy, upright};
use crate::catalog::{self, Function, Kind, Parameter};
use crate::ir::random::Random;
use crate::math::Value;
use crate::verify::check::samples;
use crate::{
    Cel, GodotToon, Light, LilToon, MetallicRoughness, MtoonMaterial, Phong, Roystan, ThreePoint,
    Uts,
};
use core::fmt::Debug;
use core::ops::RangeInclusive;
use glam::Vec3;
use proptest::prelude::{BoxedStrategy, Strategy};
use proptest::prop_oneof;
use std::vec::Vec;

/// Rows of arguments in the function's usual ranges, aimed at its highlights and edges.
///
/// These are the samples of a [`Check`](crate::check::Check). Narrow or widen them with
/// [`Function::range`], and print one with [`Function::format_row`].
pub fn row(function: &Function) -> BoxedStrategy<Vec<f32>> {
    let (function, parameters) = (function.clone(), function.parameters().to_vec());
    strategy(move |random| samples::usual(&function, random), move |row| simpler(&parameters, row))
}

/// Rows in which the scene stands upright, or one parameter is simpler.
fn simpler(parameters: &[Parameter], row: &[f32]) -> Vec<Vec<f32>> {
    let mut rows: Vec<Vec<f32>> = turned_upright(parameters, row).into_iter().collect();
    let mut offer = |first: usize, value: &[f32]| {
        let mut row = row.to_vec();
        row[first..first + value.len()].copy_from_slice(value);
        rows.push(row);
    };
    for Parameter { kind, columns, range, default, .. } in parameters {
        if *kind == Kind::Direction {
            for direction in directions(Vec3::from_slice(&row[columns.clone()])) {
                offer(columns.start, &direction.to_array());
            }
            continue;
        }
        for (index, column) in columns.clone().enumerate() {
            for number in numbers(row[column], default.as_ref().map(|all| all[index]), range) {
                offer(column, &[number]);
            }
        }
    }
    rows
}

/// The row with its first direction along +z, unless it is already.
fn turned_upright(parameters: &[Parameter], row: &[f32]) -> Option<Vec<f32>> {
    let places = parameters.iter().filter(|own| own.kind == Kind::Direction);
    let mut vectors = places.clone().map(|own| Vec3::from_slice(&row[own.columns.clone()]));
    let turn = upright(vectors.next().filter(|&first| first != Vec3::Z)?, vectors.next()?);
    let mut row = row.to_vec();
    for parameter in places {
        let value = &mut row[parameter.columns.clone()];
        turn(Vec3::from_slice(value)).write_to_slice(value);
    }
    Some(row)
}

/// The struct that a function of the catalog takes last.
fn last_argument<T: Value<Scalar = f32> + Debug + 'static>(name: &str) -> BoxedStrategy<T> {
    argument_before(name, 0)
}

/// The struct that a function of the catalog takes before its last `columns` numbers.
fn argument_before<T: Value<Scalar = f32> + Debug + 'static>(
    name: &str,
    columns: usize,
) -> BoxedStrategy<T> {
    let function = catalog::find(name).expect("the names in this file are in the catalog");
    let first = function.inputs() - columns - T::LEN;
    let parameters = function.parameters();
    let from = |column: usize| parameters.partition_point(|own| own.columns.start < column);
    let fields = &parameters[from(first)..from(first + T::LEN)];
    let draw = move |random: &mut Random| -> Vec<f32> {
        let mut row = function.example_row();
        fields.iter().for_each(|field| samples::usual_value(field, random, &mut row));
        row
    };
    let rows = strategy(draw, move |row| simpler(fields, row));
    rows.prop_map(move |row| T::build(first, |column| row[column])).boxed()
}

/// Lights of every kind, falloff and cone, within 10 of the origin on each axis.
pub fn light() -> BoxedStrategy<Light> {
    prop_oneof![
        1 => last_argument("directional_light").prop_map(Light::Directional),
        3 => last_argument("point_light").prop_map(Light::Point),
        2 => last_argument("spot_light").prop_map(Light::Spot),
    ]
    .boxed()
}

/// Cel materials. Like all materials, they shrink towards the default.
pub fn cel() -> BoxedStrategy<Cel> {
    last_argument("shade_cel")
}

/// MToon materials, with a rim and an emission.
pub fn mtoon() -> BoxedStrategy<MtoonMaterial> {
    const CHANNEL: RangeInclusive<f32> = 0.0..=1.0;

    let channel = || strategy(|random| random.between(0.0, 1.0), |&x| numbers(x, None, &CHANNEL));
    let emission = [channel(), channel(), channel()].prop_map(Vec3::from);
    (last_argument("shade_mtoon"), last_argument("mtoon_rim"), emission)
        .prop_map(|(shading, rim, emission)| MtoonMaterial { shading, rim, emission })
        .boxed()
}

/// Phong materials.
pub fn phong() -> BoxedStrategy<Phong> {
    last_argument("shade_phong")
}

/// Materials of Roystan's toon shader.
pub fn roystan() -> BoxedStrategy<Roystan> {
    last_argument("shade_roystan")
}

/// Materials of GDQuest's toon shader.
pub fn three_point() -> BoxedStrategy<ThreePoint> {
    last_argument("shade_three_point")
}

/// Materials of Godot's toon modes.
pub fn godot_toon() -> BoxedStrategy<GodotToon> {
    last_argument("shade_godot_toon")
}

/// Materials of the Unity Toon Shader.
pub fn uts() -> BoxedStrategy<Uts> {
    last_argument("shade_uts")
}

/// lilToon materials.
pub fn liltoon() -> BoxedStrategy<LilToon> {
    argument_before("shade_liltoon", 1)
}

/// glTF materials.
pub fn metallic_roughness() -> BoxedStrategy<MetallicRoughness> {
    last_argument("shade_gltf")
}
