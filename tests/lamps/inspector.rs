//! The brightness of a white matte surface, from an inspector's numbers by the f64 reference.

use rimlight::glam::DVec3;
use rimlight::lamp::{Engine, Lamp, LampType, Mismatch};
use rimlight::reference as f;
use std::f64::consts::PI;

fn stated(lamp: &Lamp, names: &[&str]) -> Option<f64> {
    let found = lamp.settings().into_iter().find(|(name, _)| names.contains(name));
    found.map(|(_, value)| value.into())
}

/// The surface faces the lamp, from this far away and this many degrees off its axis.
pub fn white(lamp: &Lamp, distance: f64, degrees: f64) -> DVec3 {
    let is_srgb = matches!(
        lamp.engine(),
        Engine::Bevy | Engine::Godot | Engine::Godot3 | Engine::Urp | Engine::UnityQuadratic
    );
    let color = DVec3::from(lamp.color().map(f64::from));
    let color = if is_srgb { color.map(f::srgb_to_linear) } else { color } * strength(lamp);
    match lamp.lamp_type() {
        LampType::Sun => color,
        LampType::Point => color * falloff(lamp, distance),
        _ => color * falloff(lamp, distance) * cone(lamp, degrees.to_radians().cos()),
    }
}

fn strength(lamp: &Lamp) -> f64 {
    let get = |name| stated(lamp, &[name]);
    let watts = || get("strength").unwrap_or_else(|| get("power").unwrap() / (4.0 * PI));
    let radiometric = || watts() * get("exposure").unwrap_or(0.0).exp2() / PI;
    match lamp.engine() {
        Engine::Gltf | Engine::ThreeJs => get("intensity").unwrap() / PI,
        Engine::Bevy => {
            let lux = get("illuminance").unwrap_or_else(|| get("intensity").unwrap() / (4.0 * PI));
            lux * (-get("ev100").unwrap_or(9.7)).exp2() / 1.2 / PI
        }
        Engine::Godot | Engine::Godot3 => get("light_energy").unwrap(),
        Engine::OpenGl => 1.0,
        Engine::Blender => 683.0 * radiometric(),
        Engine::Cycles => radiometric(),
        _ => get("intensity").unwrap(),
    }
}

fn falloff(lamp: &Lamp, d: f64) -> f64 {
    let names = ["range", "distance", "omni_range", "spot_range", "custom_distance"];
    let range = stated(lamp, &names).unwrap_or(1e12);
    let decay = || stated(lamp, &["decay", "omni_attenuation", "spot_attenuation"]).unwrap();
    let gl = |term| stated(lamp, &[&format!("GL_{term}_ATTENUATION")]).unwrap();
    match lamp.engine() {
        Engine::Gltf | Engine::Blender => f::attenuation_gltf(d, range),
        Engine::Bevy => f::attenuation_windowed(d, range),
        Engine::ThreeJs => f::attenuation_threejs(d, range, decay()),
        Engine::ThreeJsLegacy => f::attenuation_threejs_legacy(d, range, decay()),
        Engine::Godot => f::attenuation_godot(d, range, decay()),
        Engine::Godot3 => f::attenuation_godot3(d, range, decay()),
        Engine::Urp => f::attenuation_urp(d, range),
        Engine::UnityQuadratic => f::attenuation_unity_quadratic(d, range),
        Engine::OpenGl => {
            f::attenuation_polynomial(d, gl("CONSTANT"), gl("LINEAR"), gl("QUADRATIC"))
        }
        Engine::Cycles => 1.0 / (d * d),
        other => panic!("{other} has no falloff here"),
    }
}

fn cone(lamp: &Lamp, c: f64) -> f64 {
    let get = |name| stated(lamp, &[name]).unwrap();
    let cos = |name, share: f64| (share * get(name)).to_radians().cos();
    let godot = || (cos("spot_angle", 1.0), get("spot_angle_attenuation"));
    match lamp.engine() {
        Engine::Gltf => f::spot_gltf(c, get("innerConeAngle").cos(), get("outerConeAngle").cos()),
        Engine::Bevy => f::spot_bevy(c, get("inner_angle").cos(), get("outer_angle").cos()),
        Engine::ThreeJs | Engine::ThreeJsLegacy => {
            f::spot_threejs(c, (get("angle") * (1.0 - get("penumbra"))).cos(), get("angle").cos())
        }
        Engine::Godot => f::spot_godot(c, godot().0, godot().1),
        Engine::Godot3 => f::spot_godot3(c, godot().0, godot().1),
        Engine::Urp | Engine::UnityQuadratic => {
            f::spot_gltf(c, cos("innerSpotAngle", 0.5), cos("spotAngle", 0.5))
        }
        Engine::OpenGl => f::spot_opengl(c, cos("GL_SPOT_CUTOFF", 1.0), get("GL_SPOT_EXPONENT")),
        Engine::Blender => {
            f::spot_gltf(c, cos("spot_size", 0.5 - 0.5 * get("spot_blend")), cos("spot_size", 0.5))
        }
        Engine::Cycles => {
            let outer = cos("spot_size", 0.5);
            f::smoothstep(outer, outer + (1.0 - outer) * get("spot_blend"), c)
        }
        other => panic!("{other} has no cone here"),
    }
}

/// The typical and the worst difference in levels, over what `stated` covers.
pub fn measure(lamps: [&Lamp; 2], stated: &Mismatch, is_cone: bool) -> (f64, f64) {
    let (low, high) = (f64::from(*stated.over.start()), f64::from(*stated.over.end()));
    let [old, new] = lamps.map(|lamp| -> Vec<f64> {
        let places = (0..1000).map(|index| low + (high - low) * (f64::from(index) + 0.5) / 1000.0);
        let share = |degrees: f64| cone(lamp, degrees.to_radians().cos()) / cone(lamp, 1.0);
        places.map(|x| if is_cone { share(x) } else { white(lamp, x, 0.0).max_element() }).collect()
    });
    let peak = old.iter().copied().fold(0.0, f64::max);
    let level = |brightness: &f64| 255.0 * f::linear_to_srgb(brightness / peak);
    let gaps = || old.iter().zip(&new).map(|(old, new)| (level(old) - level(new)).abs());
    ((gaps().map(|gap| gap * gap).sum::<f64>() / 1000.0).sqrt(), gaps().fold(0.0, f64::max))
}
