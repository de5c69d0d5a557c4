//! Carrying lamps between engines.

mod inspector;

use Engine::*;
use LampType::{Point, Spot, Sun};
use inspector::{measure, white};
use rimlight::glam::Vec3;
use rimlight::lamp::{Engine, Fit, Lamp, LampType};
use std::f32::consts::{FRAC_PI_2, PI};

type Settings<'a> = &'a [(&'a str, f32)];

fn lamp(engine: Engine, settings: Settings) -> Lamp {
    let names: Vec<&str> = settings.iter().map(|own| own.0).collect();
    Lamp::new(engine, LampType::having(engine, &names).unwrap(), settings).unwrap()
}

fn orange(engine: Engine, lamp_type: LampType) -> Lamp {
    Lamp::new(engine, lamp_type, &[]).unwrap().with_color([1.0, 0.5, 0.25]).unwrap()
}

fn holding<'a>(held: Settings<'a>) -> Fit<'a> {
    let mut fit = Fit::default();
    fit.held = held;
    fit
}

#[track_caller]
fn assert_settings(lamp: &Lamp, wanted: Settings) {
    let found = lamp.settings();
    let is_near =
        |(a, b): (&(&str, f32), &(&str, f32))| a.0 == b.0 && (a.1 - b.1).abs() <= 1e-4 * b.1.abs();
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(is_near), "{found:?}");
}

#[track_caller]
fn assert_equally_bright(old: &Lamp, new: &Lamp) {
    for (distance, degrees) in
        [(0.3, 0.0), (1.0, 5.0), (2.5, 13.0), (4.5, 20.0), (7.0, 40.0), (30.0, 0.0)]
    {
        let [a, b] = [old, new].map(|lamp| white(lamp, distance, degrees));
        assert!(a.abs_diff_eq(b, 2e-4 * a.max_element()), "{old:?} {new:?} at {distance}: {a} {b}");
    }
}

#[test]
fn known_lamps_get_their_known_numbers() {
    let carried = |old: &Lamp, to| old.carry(to).unwrap().lamp;
    let urp = lamp(Urp, &[("range", 8.0), ("intensity", 3.0)]);
    let godot = [("omni_range", 8.0), ("omni_attenuation", 2.0), ("light_energy", 3.0)];
    assert_eq!(carried(&urp, Godot).settings(), godot);
    assert_settings(
        &carried(&urp, ThreeJs),
        &[("distance", 8.0), ("decay", 2.0), ("intensity", 9.4248)],
    );
    assert_settings(
        &carried(&lamp(Blender, &[("power", 200.0)]), Gltf),
        &[("intensity", 10_870.3)],
    );
    let sun = lamp(Blender, &[("strength", 2.0), ("exposure", 1.0)]);
    assert_settings(&carried(&sun, Gltf), &[("intensity", 2732.0)]);
    // Bevy's default exposure is meant to make its default lamp look like Blender's 1000 W.
    let bevy = carried(&lamp(Cycles, &[("power", 1000.0)]), Bevy).settings();
    assert!(bevy[1].0 == "intensity" && (bevy[1].1 / 1e6 - 1.0).abs() < 0.01, "{bevy:?}");
    assert_settings(
        &lamp(Urp, &[("spotAngle", 30.0)]),
        &Lamp::new(Urp, Spot, &[]).unwrap().settings(),
    );
}

#[test]
fn a_lamp_gives_the_light_that_its_inspector_states() {
    for (&engine, lamp_type) in
        Engine::ALL.iter().flat_map(|own| [Sun, Point, Spot].map(|t| (own, t)))
    {
        let lamp = orange(engine, lamp_type);
        let light = lamp.light(Vec3::X, Vec3::NEG_Y);
        for (distance, degrees) in
            [(0.5_f32, 0_f32), (2.0, 13.0), (4.0, 21.5), (3.0, 40.0), (1.0, 100.0)]
        {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let found =
                rimlight::illumination(Vec3::X + Vec3::new(0.0, -cos, sin) * distance, &[light]);
            let wanted = white(&lamp, distance.into(), degrees.into()).as_vec3();
            assert!(found.abs_diff_eq(wanted, 1e-4 * wanted.x), "{lamp:?}: {found} {wanted}");
        }
    }
}

#[test]
fn cycles_is_what_blender_renders() {
    let rows: Vec<&str> = include_str!("../data/gltf/cycles.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let (lamp_type, numbers) = row.split_once(',').unwrap();
        let numbers: Vec<f32> = numbers.split(',').map(|own| own.parse().unwrap()).collect();
        let [power, distance, degrees, wanted] = numbers[..] else { panic!("{row}") };
        let lamp = match lamp_type {
            "sun" => lamp(Cycles, &[("strength", power)]),
            "point" => lamp(Cycles, &[("power", power)]),
            _ => lamp(Cycles, &[("power", power), ("spot_size", 60.0), ("spot_blend", 0.5)]),
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let found = lamp.light(Vec3::ZERO, Vec3::Z).level(Vec3::new(sin, 0.0, cos) * distance);
        assert!((found - wanted).abs() <= 2e-3 * wanted, "{row}: {found}");
    }
}

#[test]
fn a_sun_is_equally_bright_in_every_engine() {
    for (&from, &to) in Engine::ALL.iter().flat_map(|a| Engine::ALL.iter().map(move |b| (a, b))) {
        let old = orange(from, Sun);
        let carried = old.carry(to).unwrap();
        assert!(carried.is_exact);
        assert_equally_bright(&old, &carried.lamp);
        assert_equally_bright(&old, &carried.lamp.carry(from).unwrap().lamp);
    }
}

#[test]
fn lamps_of_one_curve_match_exactly_and_come_back() {
    let godot3 = [("spot_attenuation", 2.5), ("spot_angle", 25.0), ("spot_angle_attenuation", 2.0)];
    let families: [(Lamp, &[Engine]); 9] = [
        (orange(Urp, Point), &[Bevy, ThreeJs, Godot]),
        (orange(Urp, Spot), &[Bevy]),
        (lamp(Godot, &[("omni_attenuation", -0.5)]), &[ThreeJs]),
        (lamp(Godot3, &[]), &[ThreeJsLegacy]),
        (lamp(Godot3, &godot3), &[Godot3]),
        (lamp(Gltf, &[("intensity", 40.0)]), &[ThreeJs, OpenGl, Blender, Cycles]),
        (lamp(Gltf, &[("range", 6.0), ("innerConeAngle", 0.2)]), &[Blender]),
        (lamp(ThreeJs, &[("angle", 0.4), ("penumbra", 0.5)]), &[Cycles]),
        (lamp(ThreeJsLegacy, &[("angle", 0.3)]), &[ThreeJs, OpenGl]),
    ];
    for (old, engines) in families {
        for &engine in engines {
            let there = old.carry(engine).unwrap();
            let back = there.lamp.carry(old.engine()).unwrap();
            assert!(there.is_exact && back.is_exact, "{old:?}: {there:?} {back:?}");
            assert_equally_bright(&old, &there.lamp);
            assert_equally_bright(&old, &back.lamp);
            if old.engine() != ThreeJsLegacy {
                assert_settings(&back.lamp, &old.settings());
            }
        }
    }
    let cone = lamp(Godot3, &godot3).carry(Godot).unwrap();
    assert_eq!(cone.lamp.settings()[3..], [("spot_angle", 25.0), ("spot_angle_attenuation", 0.5)]);
}

#[test]
fn every_pair_of_engines_states_its_true_mismatch_with_valid_settings() {
    for (&from, &to) in Engine::ALL.iter().flat_map(|a| Engine::ALL.iter().map(move |b| (a, b))) {
        let old = orange(from, Spot);
        let carried = old.carry(to).unwrap();
        let new = Lamp::new(to, Spot, &carried.lamp.settings()).unwrap();
        let new = new.with_color(carried.lamp.color()).unwrap();
        for (stated, is_cone) in
            [(carried.by_distance.unwrap(), false), (carried.by_angle.unwrap(), true)]
        {
            let (typical, worst) = measure([&old, &new], &stated, is_cone);
            let is_true = (typical - f64::from(stated.typical)).abs() < 0.05
                && (worst - f64::from(stated.worst)).abs() < 0.2;
            assert!(is_true, "{from} to {to}: {stated:?}, and truly {typical} {worst}");
            assert!(!carried.is_exact || worst < 0.1, "{from} to {to}");
        }
        assert!(carried.is_exact || from != to, "{from}");
    }
}

/// No lamp on a grid of settings is closer than the fit, but for what rounding its digits costs.
#[test]
fn a_fit_is_the_closest() {
    let steps = |low: f32, high: f32| (0..=8).map(move |at| low + (high - low) * at as f32 / 8.0);
    let godot = lamp(Godot, &[("spot_angle", 30.0)]);
    let urp = lamp(Urp, &[("range", 8.0), ("spotAngle", 60.0)]);
    let cases = [
        (godot, Urp, [("range", 4.0, 10.0), ("intensity", 0.6, 1.8)]),
        (godot, UnityQuadratic, [("range", 4.2, 5.4), ("intensity", 1.8, 3.0)]),
        (urp, Gltf, [("range", 6.5, 8.0), ("intensity", 2.8, 3.4)]),
        (urp, Godot3, [("spot_attenuation", 6.0, 18.0), ("light_energy", 0.8, 3.2)]),
        (godot, Bevy, [("inner_angle", 0.0, 0.48), ("outer_angle", 0.5, 0.62)]),
        (urp, ThreeJs, [("angle", 0.49, 0.55), ("penumbra", 0.1, 0.7)]),
        (urp, Godot, [("spot_angle", 26.0, 32.0), ("spot_angle_attenuation", 0.1, 0.7)]),
        (godot, OpenGl, [("GL_SPOT_CUTOFF", 26.0, 32.0), ("GL_SPOT_EXPONENT", 0.0, 24.0)]),
    ];
    for (index, (old, to, [a, b])) in cases.into_iter().enumerate() {
        let (carried, is_cone) = (old.carry(to).unwrap(), index >= 4);
        let stated = if is_cone { carried.by_angle } else { carried.by_distance }.unwrap();
        assert!(!carried.is_exact);
        for (x, y) in steps(a.1, a.2).flat_map(|x| steps(b.1, b.2).map(move |y| (x, y))) {
            let mut settings = carried.lamp.settings();
            settings.retain(|own| own.0 != a.0 && own.0 != b.0);
            settings.extend([(a.0, x), (b.0, y)]);
            let (typical, _) =
                measure([&old, &Lamp::new(to, Spot, &settings).unwrap()], &stated, is_cone);
            assert!(
                f64::from(stated.typical) < 1.01 * typical,
                "{settings:?}: {typical}, {stated:?}"
            );
        }
    }
}

#[test]
fn a_fit_does_not_depend_on_the_intensity() {
    let fit = |energy| lamp(Godot, &[("light_energy", energy)]).carry(Urp).unwrap().lamp.settings();
    let [off, dim, bright] = [0.0, 1.0, 1024.0].map(fit);
    assert_eq!(off, [dim[0], ("intensity", 0.0)]);
    assert_eq!(bright, [dim[0], ("intensity", 1024.0 * dim[1].1)]);
}

#[test]
fn an_added_range_cuts_off_nothing_that_can_be_seen() {
    for intensity in [0.01, 20.0, 5000.0] {
        let old = lamp(ThreeJs, &[("intensity", intensity)]);
        let carried = old.carry(Urp).unwrap();
        let range = f64::from(carried.added_range.unwrap());
        assert!(!carried.is_exact && carried.by_distance.unwrap().worst < 0.5);
        for distance in (1..=40).map(|step| range * f64::from(step) / 20.0) {
            let level =
                |lamp| 255.0 * rimlight::reference::linear_to_srgb(white(lamp, distance, 0.0).x);
            assert!((level(&old) - level(&carried.lamp)).abs() < 0.6, "{intensity} at {distance}");
        }
    }
}

#[test]
fn held_settings_stay_and_chosen_distances_count() {
    let old = lamp(Godot, &[]);
    let held = old.carry_with(Urp, &holding(&[("range", 5.0)])).unwrap();
    assert_eq!(held.lamp.settings()[0], ("range", 5.0));

    let urp = orange(Urp, Point);
    let bevy = urp.carry_with(Bevy, &holding(&[("ev100", 15.0)])).unwrap().lamp;
    assert_eq!(bevy.settings()[2], ("ev100", 15.0));
    assert_equally_bright(&urp, &bevy);

    let mut fit = Fit::default();
    fit.distances = Some(2.0..=3.0);
    let (near, usual) = (old.carry_with(Urp, &fit).unwrap(), old.carry(Urp).unwrap());
    let stated = near.by_distance.unwrap();
    assert_eq!(stated.over, 2.0..=3.0);
    assert!(4.0 * f64::from(stated.typical) < measure([&old, &usual.lamp], &stated, false).0);
}

#[test]
fn a_bright_colour_moves_into_the_intensity() {
    let old = lamp(OpenGl, &[]).with_color([4.0, 2.0, 0.0]).unwrap();
    let new = old.carry(ThreeJs).unwrap().lamp;
    assert_eq!(new.color(), [1.0, 0.5, 0.0]);
    assert_equally_bright(&old, &new);
}

#[test]
fn lamps_at_their_limits_get_valid_settings() {
    let all = [
        lamp(Godot, &[("spot_range", 0.01), ("spot_attenuation", 10.0), ("spot_angle", 180.0)]),
        lamp(Godot, &[("omni_range", 1e6), ("omni_attenuation", 0.0)]),
        lamp(
            Godot,
            &[("spot_attenuation", -10.0), ("spot_angle_attenuation", 0.0), ("spot_angle", 0.3)],
        ),
        lamp(ThreeJs, &[("decay", -2.0), ("angle", FRAC_PI_2), ("penumbra", 1.0)]),
        lamp(Godot3, &[("omni_attenuation", 128.0)]),
        lamp(Godot3, &[("omni_attenuation", 200.0)]),
        lamp(Godot, &[("omni_attenuation", 12.0)]),
        lamp(ThreeJs, &[("decay", 12.0)]),
        lamp(OpenGl, &[("GL_CONSTANT_ATTENUATION", 0.0)]),
    ];
    for (old, &to) in all.iter().flat_map(|old| Engine::ALL.iter().map(move |to| (old, to))) {
        let carried = old.carry(to).unwrap_or_else(|why| panic!("{old:?} to {to}: {why}"));
        let new = Lamp::new(to, old.lamp_type(), &carried.lamp.settings()).unwrap();
        new.with_color(carried.lamp.color()).unwrap();
        let mut mismatches = carried.by_distance.iter().chain(&carried.by_angle);
        assert!(mismatches.all(|own| own.typical.is_finite()), "{old:?}: {carried:?}");
    }
}

#[test]
fn a_decay_may_pass_the_end_of_godots_slider() {
    let steep = lamp(Godot, &[("omni_range", 20.0), ("omni_attenuation", 12.0)]);
    let carried = steep.carry(ThreeJs).unwrap();
    assert!(carried.is_exact);
    assert_settings(&carried.lamp, &[("distance", 20.0), ("decay", 12.0), ("intensity", PI)]);

    let cone = |decay| {
        let old = lamp(Godot, &[("spot_attenuation", decay), ("spot_angle", 30.0)]);
        old.carry(Urp).unwrap().by_angle
    };
    assert_eq!([cone(-20.0), cone(20.0)], [cone(1.0), cone(1.0)]);

    // At 0.5 m both are far past 1e12, where a `Light` stops.
    let held = holding(&[("omni_range", 5.0), ("omni_attenuation", 61.0)]);
    let steeper = lamp(Godot, &[("omni_attenuation", 60.0)]).carry_with(Godot, &held).unwrap();
    assert!((steeper.lamp.settings()[2].1 - 0.52).abs() < 0.03, "{steeper:?}");

    let error = lamp(Godot, &[("omni_attenuation", 500.0)]).carry(Urp).unwrap_err().to_string();
    assert!(error.contains("too steep to compare"), "{error}");
    let error = lamp(ThreeJs, &[("decay", 1e6)]).carry(Godot).unwrap_err().to_string();
    assert!(error.contains("the threejs lamp gives no light"), "{error}");
}

#[test]
fn bad_settings_get_their_cause() {
    let cases: [(Engine, LampType, Settings, &str); 7] = [
        (Urp, Point, &[("rnage", 1.0)], "urp: unknown setting `rnage`; the nearest is `range`"),
        (Urp, Sun, &[("range", 1.0)], "urp: `range` is for a point light, not a sun"),
        (Urp, Point, &[("range", 1.0), ("Range", 2.0)], "`range` is given twice"),
        (Urp, Point, &[("range", 0.0)], "`range` must be from 0.01 to 1000000, not 0"),
        (Urp, Point, &[("intensity", f32::NAN)], "`intensity` must be from 0 to 1e30, not NaN"),
        (
            Gltf,
            Spot,
            &[("innerConeAngle", 1.0)],
            "`innerConeAngle` is 1, wider than `outerConeAngle`",
        ),
        (
            ThreeJs,
            Spot,
            &[("angle", 30.0)],
            "`angle` must be from 0.005 to 1.570796 radians, not 30",
        ),
    ];
    for (engine, lamp_type, settings, cause) in cases {
        let error = Lamp::new(engine, lamp_type, settings).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    let why = |old: Lamp, to, held| old.carry_with(to, &holding(held)).unwrap_err().to_string();
    assert!(
        why(lamp(Godot3, &[("spot_angle_attenuation", 0.0)]), Urp, &[]).contains("gives no light")
    );
    assert!(why(lamp(Urp, &[]), Bevy, &[("range", 0.5)]).contains("the bevy lamp gives no light"));
    assert!(why(lamp(Urp, &[]), Bevy, &[("intensity", 1.0)]).contains("cannot be held"));
    assert!(why(lamp(Urp, &[("intensity", 1e30)]), Bevy, &[]).contains("too bright for bevy"));
}
