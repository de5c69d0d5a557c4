//! The kit's strategies reach what they aim at, and shrink to simple values.

use crate::support::{draw, find, seeded};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use rimlight::catalog::{self, Kind};
use rimlight::glam::Vec3;
use rimlight::kit::{self, Geometry};
use rimlight::{Cel, Light, MtoonMaterial, Phong, Roystan, ThreePoint, blinn_phong};

/// What the first value that is `bad` shrinks to, from each of several seeds.
fn shrunk<S: Strategy>(strategy: S, bad: impl Fn(&S::Value) -> bool) -> Vec<S::Value> {
    let from = |seed: u64| -> S::Value {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..seeded() });
        match runner
            .run(&strategy, |value| if bad(&value) { Err(TestCaseError::fail("")) } else { Ok(()) })
        {
            Err(TestError::Fail(_, value)) => value,
            other => panic!("nothing bad was found: {other:?}"),
        }
    };
    (0..20).map(from).collect()
}

#[track_caller]
fn shrinks_to<S: Strategy<Value: PartialEq>>(
    strategy: S,
    bad: impl Fn(&S::Value) -> bool,
    simple: S::Value,
) {
    shrunk(strategy, bad).iter().for_each(|value| assert_eq!(*value, simple));
}

fn vectors(at: Geometry) -> [Vec3; 3] {
    [at.normal, at.light, at.view]
}

fn is_unit(vector: Vec3) -> bool {
    (vector.length() - 1.0).abs() <= 2.0 * f32::EPSILON
}

/// The share of geometries for which `holds`.
fn share(strategy: BoxedStrategy<Geometry>, holds: impl Fn(&Geometry) -> bool) -> f32 {
    let all = draw(strategy, 1000);
    assert!(all.iter().flat_map(|&at| vectors(at)).all(is_unit));
    all.into_iter().filter(holds).count() as f32 / 1000.0
}

#[test]
fn each_geometry_meets_what_uniform_ones_miss() {
    type Aim = fn(&Geometry) -> bool;
    let aims: [(BoxedStrategy<Geometry>, Aim); 5] = [
        (kit::grazing(), |at| at.normal.dot(at.view).abs() < 1e-3),
        (kit::grazing(), |at| at.normal.dot(at.light).abs() < 1e-3),
        (kit::in_highlight(), |at| blinn_phong(at.normal, at.light, at.view, 2048.0) > 0.5),
        (kit::on_band_edge(0.0), |at| at.normal.dot(at.light).abs() < 1e-5),
        (kit::nearly_opposite(), |at| (at.light + at.view).length() < 1e-3),
    ];
    for (aimed, holds) in aims {
        assert!(share(kit::uniform(), holds) < 0.01);
        assert!(share(kit::geometry(), holds) > 0.04);
        assert!(share(aimed, holds) > 0.3);
    }
}

#[test]
fn a_bands_edge_is_met_from_both_sides() {
    for side in [-1.0, 1.0] {
        let beside =
            |at: &Geometry| (0.0..0.01).contains(&(side * (at.normal.dot(at.light) - 0.3)));
        assert!(share(kit::on_band_edge(0.3), beside) > 0.4);
    }
    assert!(share(kit::on_band_edge(-1.0), |at| at.normal.dot(at.light) < -0.98) == 1.0);
}

#[test]
#[should_panic(expected = "the threshold is a cosine")]
fn an_edge_that_no_cosine_has_is_refused() {
    let _ = kit::on_band_edge(f32::NAN);
}

#[test]
fn unit_vectors_shrink_to_axes_or_short_decimals() {
    shrinks_to(kit::unit_vector(), |_| true, Vec3::Z);
    shrinks_to(kit::unit_vector(), |unit| unit.y < -0.5, Vec3::NEG_Y);
    shrinks_to(kit::unit_vector(), |unit| unit.x > 0.1 && unit.z > 0.1, Vec3::new(0.6, 0.0, 0.8));
    for unit in shrunk(kit::unit_vector(), |unit| unit.min_element() > 0.2) {
        let short = unit.to_array().iter().filter(|x| x.to_string().len() <= 4).count();
        assert!(is_unit(unit) && short >= 2, "{unit}");
    }
}

#[test]
fn geometries_shrink_within_their_kind() {
    let (x, z) = (Vec3::X, Vec3::Z);
    shrinks_to(kit::geometry().prop_map(vectors), |_| true, [z, z, z]);
    shrinks_to(kit::geometry().prop_map(vectors), |[n, l, _]| n.dot(*l) < -0.5, [z, -z, z]);
    shrinks_to(kit::in_highlight().prop_map(vectors), |_| true, [z, z, z]);
    shrinks_to(kit::nearly_opposite().prop_map(vectors), |_| true, [z, z, -z]);
    shrinks_to(kit::on_band_edge(0.0).prop_map(vectors), |_| true, [z, x, z]);
    for at in shrunk(kit::grazing(), |_| true) {
        assert!([[z, x, z], [z, z, x]].contains(&vectors(at)), "{at:?}");
    }
}

#[test]
fn every_part_of_a_tuple_shrinks() {
    let both = (kit::unit_vector(), kit::unit_vector());
    shrinks_to(both, |(a, b)| a.x > 0.5 && b.y > 0.5, (Vec3::X, Vec3::Y));
}

#[test]
fn materials_shrink_to_the_default_but_for_what_matters() {
    shrinks_to(kit::cel(), |cel| cel.edge_shadow > 0.6, Cel { edge_shadow: 1.0, ..Cel::DEFAULT });
    shrinks_to(kit::mtoon(), |_| true, MtoonMaterial::DEFAULT);
    shrinks_to(kit::phong(), |_| true, Phong::DEFAULT);
    shrinks_to(kit::roystan(), |_| true, Roystan::DEFAULT);
    shrinks_to(kit::three_point(), |_| true, ThreePoint::DEFAULT);
}

#[test]
fn lights_come_in_every_kind_and_shrink_to_a_sun() {
    let kind = |light: Light| match light {
        Light::Point(bulb) => (1, bulb.falloff as u8, 0),
        Light::Spot(spot) => (2, spot.bulb.falloff as u8, spot.cone as u8),
        _ => (0, 0, 0),
    };
    let kinds: std::collections::HashSet<_> =
        draw(kit::light(), 2000).into_iter().map(kind).collect();
    assert_eq!(kinds.len(), 1 + 10 + 10 * 6);
    shrinks_to(kit::light(), |_| true, Light::directional(Vec3::Z, Vec3::ONE));
}

#[test]
fn rows_shrink_to_round_numbers() {
    shrinks_to(
        kit::row(find("rim")),
        |row| row[6] > 15.0,
        vec![0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 16.0],
    );
    shrinks_to(kit::row(find("posterize")), |row| (0.61..0.79).contains(&row[0]), vec![0.7, 1.0]);
}

#[test]
fn rows_keep_to_each_parameters_range_and_kind() {
    for function in catalog::all() {
        let rows = kit::row(function);
        let simplest = TestRunner::new(seeded()).run(&rows, |_| Err(TestCaseError::fail("")));
        let Err(TestError::Fail(_, simplest)) = simplest else { unreachable!() };
        for row in draw(rows, 50).into_iter().chain([simplest]) {
            for parameter in function.parameters() {
                let value = &row[parameter.columns.clone()];
                let usual = match parameter.kind {
                    Kind::Direction => is_unit(Vec3::from_slice(value)),
                    Kind::Whole if value[0].fract() != 0.0 => false,
                    _ => value.iter().all(|x| parameter.range.contains(x)),
                };
                assert!(usual, "{} {}", function.name(), function.format_row(&row));
            }
        }
    }
}
