//! glTF's materials, and `VRMC_materials_mtoon`.

use super::json::{Field, Root};
use super::univrm::{Encoding, Encodings};
use super::{Error, vrm0};
use crate::{MetallicRoughness, Mtoon, MtoonMaterial, MtoonRim};
use glam::Vec3;
use std::string::String;
use std::vec::Vec;

const MTOON: &str = "VRMC_materials_mtoon";
const UNLIT: &str = "KHR_materials_unlit";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const EMISSIVE_MULTIPLIER: &str = "VRMC_materials_hdr_emissiveMultiplier";

/// A material of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name, which may be empty, or the same as another's.
    pub name: String,
    /// Its factors, with linear colours.
    pub model: Model,
    /// The textures that it has and that were not read, as the file names their slots:
    /// `baseColorTexture`, or `_MainTex` in VRM 0.x.
    pub textures: Vec<String>,
    /// The extensions that it has and that are not applied to [`model`](Self::model), such as
    /// `KHR_materials_specular`.
    pub ignored_extensions: Vec<String>,
}

/// How a material is shaded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Model {
    /// MToon, in the terms of its version 1.0.
    #[non_exhaustive]
    Mtoon {
        /// For [`mtoon_surface`](crate::mtoon_surface).
        material: MtoonMaterial,
        /// For [`mtoon_ambient`](crate::mtoon_ambient()).
        gi_equalization: f32,
        /// Whether it was converted from VRM 0.x.
        is_vrm0: bool,
    },
    /// glTF's own model, without its extensions.
    #[non_exhaustive]
    MetallicRoughness {
        /// For [`shade_gltf`](crate::shade_gltf()).
        material: MetallicRoughness,
        /// The colour that it gives off.
        emission: Vec3,
    },
    /// One colour, whatever the light.
    #[non_exhaustive]
    Unlit {
        /// The colour that it shows.
        base_color: Vec3,
    },
}

pub(super) fn read(root: &Root) -> Result<Vec<Material>, Error> {
    let vrm = root.get("extensions")?.get("VRM")?;
    let encodings = Encodings::of(&vrm)?;
    // VRM 0.x keeps its own account of each material, in the same order.
    let mut twins = vrm.get("materialProperties")?.items()?;
    let read = |material: Field| -> Result<Material, Error> {
        let (name, twin) = (material.name()?, twins.next());
        let (mtoon, ignored_extensions) =
            (material.extension(MTOON)?, ignored_extensions(&material)?);
        if let Some(twin) = twin.filter(|_| !mtoon.is_there())
            && let Some(old) = vrm0::material(&twin, name)?
        {
            return Ok(Material { ignored_extensions, ..old });
        }
        let (name, model) = (name.unwrap_or_default().into(), model(&material, &mtoon, encodings)?);
        Ok(Material { name, model, textures: textures(&material)?, ignored_extensions })
    };
    root.get("materials")?.items()?.map(read).collect()
}

fn model(material: &Field, mtoon: &Field, encodings: Encodings) -> Result<Model, Error> {
    let pbr = material.get("pbrMetallicRoughness")?;
    let base_color = encodings.base_color.decode(pbr.color("baseColorFactor", Vec3::ONE)?);
    if !base_color.is_finite() {
        return Err(pbr.get("baseColorFactor")?.wrong("a colour that is finite when linear"));
    }
    let emission = emission(material, encodings.emission)?;
    // MToon comes first: its materials name the unlit extension too, for readers that lack it.
    if mtoon.is_there() {
        let MtoonMaterial { shading, rim, .. } = MtoonMaterial::DEFAULT;
        let shading = Mtoon {
            lit_color: base_color,
            shade_color: mtoon.color("shadeColorFactor", shading.shade_color)?,
            shading_shift: mtoon.number("shadingShiftFactor", shading.shading_shift)?,
            shading_toony: mtoon.number("shadingToonyFactor", shading.shading_toony)?,
        };
        let rim = MtoonRim {
            rim_color: mtoon.color("parametricRimColorFactor", rim.rim_color)?,
            power: mtoon.number("parametricRimFresnelPowerFactor", rim.power)?,
            lift: mtoon.number("parametricRimLiftFactor", rim.lift)?,
            rim_lighting_mix: mtoon.number("rimLightingMixFactor", rim.rim_lighting_mix)?,
            ..rim
        };
        let material = MtoonMaterial { shading, rim, emission };
        let gi_equalization = mtoon.number("giEqualizationFactor", 0.9)?;
        Ok(Model::Mtoon { material, gi_equalization, is_vrm0: false })
    } else if material.extension(UNLIT)?.is_there() {
        Ok(Model::Unlit { base_color })
    } else {
        let metallic = pbr.number("metallicFactor", 1.0)?;
        let roughness = pbr.number("roughnessFactor", 1.0)?;
        let material = MetallicRoughness { base_color, metallic, roughness };
        Ok(Model::MetallicRoughness { material, emission })
    }
}

fn emission(material: &Field, encoding: Encoding) -> Result<Vec3, Error> {
    let vrm = material.extension(EMISSIVE_MULTIPLIER)?;
    let khronos = material.extension(EMISSIVE_STRENGTH)?;
    // Khronos's extension has taken the place of VRM's.
    let strength = khronos.number("emissiveStrength", vrm.number("emissiveMultiplier", 1.0)?)?;
    let emission = encoding.decode(material.color("emissiveFactor", Vec3::ZERO)? * strength);
    let overflows = || material.error("has an emission that overflows");
    emission.is_finite().then_some(emission).ok_or_else(overflows)
}

fn ignored_extensions(material: &Field) -> Result<Vec<String>, Error> {
    let own = material.get("extensions")?.keys()?;
    let of_pbr = material.get("pbrMetallicRoughness")?.get("extensions")?.keys()?;
    let applied = [MTOON, UNLIT, EMISSIVE_STRENGTH, EMISSIVE_MULTIPLIER];
    Ok(own.filter(|name| !applied.contains(name)).chain(of_pbr).map(String::from).collect())
}

/// The slots of the material and of its extensions that hold a texture.
fn textures(material: &Field) -> Result<Vec<String>, Error> {
    let mut keys: Vec<&str> = material.get("pbrMetallicRoughness")?.keys()?.collect();
    keys.extend(material.keys()?);
    for name in material.get("extensions")?.keys()? {
        // An extension that is not read may have any form.
        keys.extend(material.extension(name)?.keys().into_iter().flatten());
    }
    Ok(keys.into_iter().filter(|key| key.ends_with("Texture")).map(String::from).collect())
}
