//! The materials of VRM 0.x, which are the properties of Unity's shaders, in MToon 1.0's terms.
//! They are converted as three-vrm converts them.

use super::Error;
use super::json::Root;
use super::model::{Material, Model};
use super::values::{Color, Name, Number, Object, objects};
use crate::{Mtoon, MtoonMaterial, MtoonRim};
use crate::{mtoon_shift_from_vrm0, mtoon_toony_from_vrm0, pow};
use glam::Vec3;
use std::format;
use std::string::String;
use std::vec::Vec;

/// What three-vrm and Blender's VRM add-on take for the sRGB curve.
const GAMMA: f32 = 2.2;

/// The default `_ShadeColor` of Unity's MToon shader.
const SHADE_COLOR: Vec3 = Vec3::new(0.97, 0.81, 0.86);

objects! {
    struct Stated {
        name: Name,
        texture_properties: Object,
    }

    struct Floats {
        #[serde(rename = "_ShadeShift")]
        shade_shift: Number,
        #[serde(rename = "_ShadeToony")]
        shade_toony: Number,
        #[serde(rename = "_RimFresnelPower")]
        rim_fresnel_power: Number,
        #[serde(rename = "_RimLift")]
        rim_lift: Number,
        #[serde(rename = "_RimLightingMix")]
        rim_lighting_mix: Number,
        #[serde(rename = "_IndirectLightIntensity")]
        indirect_light_intensity: Number,
    }
}

/// The material that an entry of `materialProperties` describes, unless it leaves that to glTF's.
pub fn material(root: &Root, place: &str) -> Result<Option<Material>, Error> {
    let model = match root.read::<String>(&format!("{place}.shader"))?.as_str() {
        "VRM/MToon" => mtoon(root, place)?,
        shader if shader.starts_with("VRM/Unlit") => {
            Model::Unlit { base_color: color(root, place, "_Color", Vec3::ONE)? }
        }
        _ => return Ok(None),
    };
    let stated: Stated = root.read(place)?;
    let textures = stated.texture_properties.others.keys().cloned().collect();
    Ok(Some(Material { name: stated.name.0, model, textures, ignored_extensions: Vec::new() }))
}

fn mtoon(root: &Root, place: &str) -> Result<Model, Error> {
    let floats: Floats = root.read(&format!("{place}.floatProperties"))?;
    let (shift, toony) = (floats.shade_shift.or(0.0), floats.shade_toony.or(0.9));
    let shading = Mtoon {
        lit_color: color(root, place, "_Color", Vec3::ONE)?,
        shade_color: color(root, place, "_ShadeColor", SHADE_COLOR)?,
        shading_shift: mtoon_shift_from_vrm0(shift, toony),
        shading_toony: mtoon_toony_from_vrm0(shift, toony),
    };
    let rim = MtoonRim {
        rim_color: color(root, place, "_RimColor", Vec3::ZERO)?,
        power: floats.rim_fresnel_power.or(1.0),
        lift: floats.rim_lift.or(0.0),
        rim_mask: Vec3::ONE,
        rim_lighting_mix: floats.rim_lighting_mix.or(0.0),
    };
    let emission = color(root, place, "_EmissionColor", Vec3::ZERO)?;
    Ok(Model::Mtoon {
        material: MtoonMaterial { shading, rim, emission },
        gi_equalization: 1.0 - floats.indirect_light_intensity.or(0.1),
        is_vrm0: true,
    })
}

/// A colour of the file, made linear.
fn color(root: &Root, place: &str, key: &str, default: Vec3) -> Result<Vec3, Error> {
    let place = format!("{place}.vectorProperties.{key}");
    let color = root.read::<Color>(&place)?.or(default).map(|channel| pow(channel, GAMMA));
    if !color.is_finite() {
        return Err(root.wrong(&place, "a colour that is finite when linear"));
    }
    Ok(color)
}
