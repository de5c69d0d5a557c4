//! The materials of VRM 0.x, which are the properties of Unity's shaders, in MToon 1.0's terms.
//! They are converted as three-vrm converts them.

use super::json::Field;
use super::{Error, Material, Model};
use crate::{Mtoon, MtoonMaterial, MtoonRim};
use crate::{mtoon_shift_from_vrm0, mtoon_toony_from_vrm0, pow};
use glam::Vec3;
use std::string::String;
use std::vec::Vec;

/// What three-vrm and Blender's VRM add-on take for the sRGB curve.
const GAMMA: f32 = 2.2;

/// The default `_ShadeColor` of Unity's MToon shader.
const SHADE_COLOR: Vec3 = Vec3::new(0.97, 0.81, 0.86);

/// The material that an entry of `materialProperties` describes, unless it leaves that to glTF's.
pub fn material(properties: &Field, name: Option<&str>) -> Result<Option<Material>, Error> {
    let model = match properties.get("shader")?.text()?.unwrap_or_default() {
        "VRM/MToon" => mtoon(properties)?,
        shader if shader.starts_with("VRM/Unlit") => {
            Model::Unlit { base_color: color(properties, "_Color", Vec3::ONE)? }
        }
        _ => return Ok(None),
    };
    Ok(Some(Material {
        name: name.or(properties.name()?).unwrap_or_default().into(),
        model,
        textures: properties.get("textureProperties")?.keys()?.map(String::from).collect(),
        ignored_extensions: Vec::new(),
    }))
}

fn mtoon(properties: &Field) -> Result<Model, Error> {
    let floats = properties.get("floatProperties")?;
    let (shift, toony) = (floats.number("_ShadeShift", 0.0)?, floats.number("_ShadeToony", 0.9)?);
    let shading = Mtoon {
        lit_color: color(properties, "_Color", Vec3::ONE)?,
        shade_color: color(properties, "_ShadeColor", SHADE_COLOR)?,
        shading_shift: mtoon_shift_from_vrm0(shift, toony),
        shading_toony: mtoon_toony_from_vrm0(shift, toony),
    };
    let rim = MtoonRim {
        rim_color: color(properties, "_RimColor", Vec3::ZERO)?,
        power: floats.number("_RimFresnelPower", 1.0)?,
        lift: floats.number("_RimLift", 0.0)?,
        rim_mask: Vec3::ONE,
        rim_lighting_mix: floats.number("_RimLightingMix", 0.0)?,
    };
    let emission = color(properties, "_EmissionColor", Vec3::ZERO)?;
    Ok(Model::Mtoon {
        material: MtoonMaterial { shading, rim, emission },
        gi_equalization: 1.0 - floats.number("_IndirectLightIntensity", 0.1)?,
        is_vrm0: true,
    })
}

/// A colour of the file, made linear.
fn color(properties: &Field, key: &str, default: Vec3) -> Result<Vec3, Error> {
    let vectors = properties.get("vectorProperties")?;
    let color = vectors.color(key, default)?.map(|channel| pow(channel, GAMMA));
    if !color.is_finite() {
        return Err(vectors.get(key)?.wrong("a colour that is finite when linear"));
    }
    Ok(color)
}
