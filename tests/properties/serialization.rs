//! Users keep these types in files. The `saved*.json` must go on loading: change nothing in them.

use rimlight::glam::Vec3;
use rimlight::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_str};
use std::fmt::Debug;

const COLOR: Vec3 = Vec3::new(1.0, 0.5, 0.25);

/// Requires that the entry `name` loads as `value`, and that `value` is saved as that entry.
#[track_caller]
fn assert_saved<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: T) {
    let files = [
        include_str!("../compatibility/0.1.0/saved.json"),
        include_str!("saved_production.json"),
        include_str!("saved_scene.json"),
    ];
    let files = files.map(|text| from_str::<Value>(text).unwrap());
    let saved = files.iter().find_map(|file| file.get(name)).unwrap();
    assert_eq!(T::deserialize(saved).unwrap(), value);
    assert_eq!(&from_str::<Value>(&serde_json::to_string(&value).unwrap()).unwrap(), saved);
}

#[test]
fn saved_lights_load() {
    let (range, decay, inner_angle, outer_angle) = (8.0, 1.5, 0.25, 0.5);
    let (godot, all_round) =
        (Falloff::Godot { range, decay }, Cone::Godot { half_degrees: 180.0, decay: 2.0 });
    let position = Vec3::new(1.0, 2.0, 3.0);
    let lights = [
        Light::directional(Vec3::NEG_Y, COLOR),
        Light::point(position, COLOR, godot),
        Light::spot(position, Vec3::NEG_Y, COLOR, godot, all_round),
    ];
    let falloffs = [
        Falloff::InverseSquare,
        Falloff::Polynomial { constant: 1.0, linear: 2.0, quadratic: 3.0 },
        Falloff::Windowed { range },
        Falloff::Gltf { range },
        Falloff::Urp { range },
        Falloff::ThreeJs { range, decay },
        godot,
        Falloff::Godot3 { range, decay },
    ];
    let cones = [
        Cone::Gltf { inner_angle, outer_angle },
        Cone::Urp { inner_degrees: 20.0, outer_degrees: 30.0 },
        Cone::Bevy { inner_angle, outer_angle },
        Cone::ThreeJs { angle: 0.5, penumbra: 0.25 },
        all_round,
    ];
    assert_saved("Light", lights);
    assert_saved("Falloff", falloffs);
    assert_saved("Cone", cones);
    assert_saved(
        "Incident",
        Incident { direction: Vec3::new(0.6, 0.0, 0.8), color: COLOR, attenuation: 0.5 },
    );
    // A saved light has the numbers of its falloff and its cone.
    let bulbs = falloffs.map(|falloff| PointLight::new(position, COLOR, falloff));
    assert_eq!(bulbs.map(|bulb| bulb.falloff), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
    assert_eq!(
        cones.map(|cone| SpotLight::new(bulbs[0], Vec3::X, cone).cone),
        [0.0, 0.0, 1.0, 2.0, 3.0]
    );
}

/// This pins the defaults too, which a file that leaves fields out relies on.
#[test]
fn saved_materials_and_ramps_load() {
    assert_saved("Phong", Phong { albedo: COLOR, ..Phong::DEFAULT });
    assert_saved("Cel", Cel { smoothness: 0.75, ..Cel::DEFAULT });
    assert_saved("MtoonMaterial", MtoonMaterial { emission: COLOR, ..MtoonMaterial::DEFAULT });
    assert_saved("Roystan", Roystan { albedo: COLOR, ..Roystan::DEFAULT });
    assert_saved("ThreePoint", ThreePoint { albedo: COLOR, ..ThreePoint::DEFAULT });
    assert_saved(
        "Combine",
        [Combine::BandThenSum, Combine::SumThenBand, Combine::StrongestThenBand],
    );
    let stops = [(0.0, Segment::Constant), (0.5, Segment::Linear), (1.0, Segment::Smooth)];
    assert_saved("Stop", stops.map(|(position, segment)| Stop::new(position, COLOR, segment)));
}

#[test]
fn saved_production_materials_and_lights_load() {
    assert_saved(
        "MetallicRoughness",
        MetallicRoughness { base_color: COLOR, ..MetallicRoughness::DEFAULT },
    );
    assert_saved("GodotToon", GodotToon { albedo: COLOR, ..GodotToon::DEFAULT });
    assert_saved("Uts", Uts { base_color: COLOR, ..Uts::DEFAULT });
    assert_saved("LilToon", LilToon { albedo: COLOR, ..LilToon::DEFAULT });

    let falloffs =
        [Falloff::ThreeJsLegacy { range: 8.0, decay: 1.5 }, Falloff::UnityQuadratic { range: 8.0 }];
    let cones = [
        Cone::OpenGl { half_degrees: 30.0, exponent: 4.0 },
        Cone::Godot3 { half_degrees: 30.0, decay: 2.0 },
    ];
    assert_saved("legacy falloffs", falloffs);
    assert_saved("legacy cones", cones);
    let bulbs = falloffs.map(|falloff| PointLight::new(Vec3::ZERO, COLOR, falloff));
    assert_eq!(bulbs.map(|bulb| bulb.falloff), [8.0, 9.0]);
    assert_eq!(cones.map(|cone| SpotLight::new(bulbs[0], Vec3::X, cone).cone), [4.0, 5.0]);
}

#[test]
fn fields_that_are_left_out_have_their_defaults() -> serde_json::Result<()> {
    assert_eq!(from_str::<Cel>("{}")?, Cel::DEFAULT);
    let rim = MtoonRim { lift: 0.5, ..MtoonRim::DEFAULT };
    assert_eq!(
        from_str::<MtoonMaterial>(r#"{"rim": {"lift": 0.5}}"#)?,
        MtoonMaterial { rim, ..MtoonMaterial::DEFAULT }
    );
    assert_eq!(from_str::<Light>(r#"{"spot": {}}"#)?, Light::Spot(SpotLight::DEFAULT));
    let stop = from_str::<Stop>(r#"{"position": 1, "color": [1, 0.5, 0.25]}"#)?;
    assert_eq!(stop, Stop::new(1.0, COLOR, Segment::Linear));
    Ok(())
}

#[test]
fn a_misspelt_or_missing_name_is_an_error() {
    #[track_caller]
    fn refused<T: DeserializeOwned + Debug>(json: &str, why: &str) {
        let message = from_str::<T>(json).unwrap_err().to_string();
        assert!(message.starts_with(why), "{message}");
    }
    refused::<Cel>(r#"{"smothness": 1}"#, "unknown field `smothness`");
    refused::<MtoonMaterial>(r#"{"rim": {"pwr": 1}}"#, "unknown field `pwr`");
    refused::<Light>(r#"{"spot": {"bulb": {"rang": 1}}}"#, "unknown field `rang`");
    refused::<Light>(r#"{"area": {}}"#, "unknown variant `area`");
    refused::<Falloff>(r#"{"urp": {"range": 1, "decay": 2}}"#, "unknown field `decay`");
    refused::<Cone>(r#"{"godot": { "half_degrees": 1}}"#, "missing field `decay`");
    refused::<Cone>(r#"{"godot": {"angle": 1}}"#, "unknown field `angle`");
    refused::<Stop>(r#"{"position": 1, "colour": [0, 0, 0]}"#, "unknown field `colour`");
}

#[test]
fn saved_probes_waves_layers_and_oklab_stops_load() {
    assert_saved("LightProbe", LightProbe { sh3: COLOR, ..LightProbe::DEFAULT });
    assert_saved("GerstnerWave", GerstnerWave { speed: -2.0, ..GerstnerWave::DEFAULT });
    assert_saved("GltfLayers", GltfLayers { specular_color: COLOR, ..GltfLayers::DEFAULT });
    assert_saved("Oklab stop", Stop::new(0.5, COLOR, Segment::Oklab));
}
