//! Whatever builds a light gives the same light. `tests/cli` has the command line's part.

use crate::support::{everywhere, find, set};
use approx::assert_relative_eq;
use rimlight::glam::{Vec3, vec3};
use rimlight::*;

const CONES: [Cone; 6] = [
    Cone::Gltf { inner_angle: 0.2, outer_angle: 0.8 },
    Cone::Bevy { inner_angle: 0.2, outer_angle: 0.8 },
    Cone::ThreeJs { angle: 0.8, penumbra: 0.75 },
    Cone::Godot { half_degrees: 45.0, decay: 2.0 },
    Cone::OpenGl { half_degrees: 45.0, exponent: 4.0 },
    Cone::Godot3 { half_degrees: 45.0, decay: 2.0 },
];

fn ranged(range: f32) -> [Falloff; 8] {
    let decay = 2.0;
    [
        Falloff::Windowed { range },
        Falloff::Gltf { range },
        Falloff::Urp { range },
        Falloff::ThreeJs { range, decay },
        Falloff::Godot { range, decay },
        Falloff::Godot3 { range, decay },
        Falloff::ThreeJsLegacy { range, decay },
        Falloff::UnityQuadratic { range },
    ]
}

fn bulb(falloff: Falloff) -> PointLight {
    PointLight::new(Vec3::ZERO, Vec3::ONE, falloff)
}

/// The level at a distance of 1, this many degrees from straight down.
fn level(light: impl Into<Light>, degrees: f32) -> f32 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    light.into().level(vec3(sin, -cos, 0.0))
}

#[test]
fn the_length_of_a_spots_direction_does_not_matter() {
    for cone in CONES {
        let built = SpotLight::new(bulb(Falloff::InverseSquare), Vec3::NEG_Y, cone);
        assert!((0.1..0.9).contains(&level(built, 30.0)), "{cone:?}");
        for length in [5.0, 0.01, 1e6] {
            let literal = SpotLight { direction: Vec3::NEG_Y * length, ..built };
            assert_eq!(level(literal, 60.0), 0.0);
            for degrees in [0.0, 30.0] {
                assert_relative_eq!(level(literal, degrees), level(built, degrees), epsilon = 1e-6);
            }
        }
    }
}

#[test]
fn an_infinite_range_is_the_unlimited_one() {
    for (infinite, unlimited) in ranged(f32::INFINITY).into_iter().zip(ranged(UNLIMITED_RANGE)) {
        assert_eq!(bulb(infinite), bulb(unlimited));
        let literal = Light::Point(PointLight { range: f32::INFINITY, ..bulb(unlimited) });
        let built = Light::Point(bulb(unlimited));
        assert!(built.level(Vec3::X * 2.0) >= 0.25, "{built:?}");
        for distance in [0.0, 2.0, 5e11, 2e12] {
            assert_eq!(literal.level(Vec3::X * distance), built.level(Vec3::X * distance));
        }
        assert_eq!(literal.reach(0.01), built.reach(0.01));
    }
}

#[test]
fn every_falloff_takes_an_infinite_range_on_every_back_end() {
    let names = "windowed gltf urp threejs godot godot3 threejs_legacy unity_quadratic";
    for (code, name) in (2..).zip(names.split(' ')) {
        let wanted = if code >= 7 { 1.0 } else { 0.25 };
        let decay = if (5..=8).contains(&code) { "decay=2" } else { "" };
        for (function, arguments) in [
            (find(&format!("attenuation_{name}")), format!("distance=2 range=inf {decay}")),
            (find("point_light"), format!("surface=0,0,2 falloff={code} range=inf {decay}")),
        ] {
            let mut row = function.example_row();
            set(function, &mut row, &arguments);
            for (backend, results) in everywhere(function, &row) {
                let got = results[results.len() - 1];
                assert!((got - wanted).abs() < 1e-6, "{name} {arguments}: {backend} gives {got}");
            }
        }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;
    use serde_json::{from_str, to_string};

    #[test]
    fn a_loaded_spot_is_the_constructed_one() {
        let json = r#"{"spot": {"bulb": {"falloff": "inverse_square"}, "direction": [0, -5, 0]}}"#;
        let loaded: Light = from_str(json).unwrap();
        let cone = Cone::Gltf { inner_angle: 0.0, outer_angle: 45_f32.to_radians() };
        let built = SpotLight::new(bulb(Falloff::InverseSquare), Vec3::NEG_Y * 5.0, cone);
        assert_eq!(level(loaded, 60.0), 0.0);
        assert_relative_eq!(level(loaded, 30.0), level(built, 30.0), epsilon = 1e-6);
    }

    #[test]
    fn a_null_range_loads_as_unlimited() {
        for (infinite, unlimited) in ranged(f32::INFINITY).into_iter().zip(ranged(UNLIMITED_RANGE))
        {
            let json = to_string(&infinite).unwrap();
            assert!(json.contains(r#""range":null"#), "{json}");
            assert_eq!(from_str::<Falloff>(&json).unwrap(), unlimited);

            let literal = PointLight { range: f32::INFINITY, ..bulb(unlimited) };
            let loaded: PointLight = from_str(&to_string(&literal).unwrap()).unwrap();
            assert_eq!(loaded, bulb(unlimited));
        }
    }

    #[test]
    fn falloffs_and_cones_load_by_name_and_are_saved_as_numbers() {
        let falloffs = "inverse_square polynomial windowed gltf urp threejs godot godot3 \
                        threejs_legacy unity_quadratic";
        for (code, name) in (0_u8..).zip(falloffs.split(' ')) {
            for text in [format!("{name:?}"), format!("{code}"), format!("{code}.0")] {
                let light: PointLight = from_str(&format!(r#"{{"falloff": {text}}}"#)).unwrap();
                assert_eq!(light, PointLight { falloff: code.into(), ..PointLight::DEFAULT });
                assert!(to_string(&light).unwrap().contains(&format!(r#""falloff":{code}.0"#)));
            }
        }
        for (code, name) in [
            (0.0, "gltf"),
            (0.0, "urp"),
            (1.0, "bevy"),
            (2.0, "threejs"),
            (3.0, "godot"),
            (4.0, "opengl"),
            (5.0, "godot3"),
        ] {
            let light: SpotLight = from_str(&format!(r#"{{"cone": {name:?}}}"#)).unwrap();
            assert_eq!(light, SpotLight { cone: code, ..SpotLight::DEFAULT });
        }
    }

    #[test]
    fn what_is_neither_a_number_nor_a_name_is_refused() {
        for (json, why) in [
            (r#"{"cone": "unreal"}"#, "expected a number or one of `gltf`, `urp`, `bevy`"),
            (r#"{"cone": null}"#, "invalid type: null"),
            (r#"{"bulb": {"falloff": "bevy"}}"#, "\"bevy\", expected a number or one of `inverse"),
            (r#"{"bulb": {"range": "far"}}"#, "expected a number or null"),
            (r#"{"bulb": {"decay": null}}"#, "invalid type: null"),
        ] {
            let message = from_str::<SpotLight>(json).unwrap_err().to_string();
            assert!(message.contains(why), "{message}");
        }
    }

    /// postcard does not say what its bytes hold. It has had a variant's index and then each f32,
    /// in order, since 0.1.0.
    #[test]
    fn a_binary_format_keeps_its_bytes() {
        #[track_caller]
        fn assert_bytes<T>(value: T, variant: u8, numbers: &[f32])
        where
            T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
        {
            let fields = numbers.iter().flat_map(|number| number.to_le_bytes());
            let bytes: Vec<u8> = [variant].into_iter().chain(fields).collect();
            assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
            assert_eq!(postcard::to_slice(&value, &mut [0; 128]).unwrap(), bytes);
        }
        for range in [8.0, f32::INFINITY] {
            assert_bytes(Falloff::Godot { range, decay: 1.5 }, 6, &[range, 1.5]);
            let bulb = PointLight { position: Vec3::X, falloff: 6.0, range, ..PointLight::DEFAULT };
            let numbers = [1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 6.0, range, 2.0, 1.0, 0.0, 0.0];
            assert_bytes(Light::Point(bulb), 1, &numbers);
            let direction = vec3(0.0, -5.0, 0.0);
            let spot =
                SpotLight { bulb, direction, cone: 3.0, cos_outer: 0.5, ..SpotLight::DEFAULT };
            let rest = [0.0, -5.0, 0.0, 3.0, 1.0, 0.5, 1.0];
            assert_bytes(Light::Spot(spot), 2, &[&numbers[..], &rest].concat());
        }
    }
}
