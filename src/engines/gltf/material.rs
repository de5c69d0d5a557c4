//! glTF's materials, and `VRMC_materials_mtoon`.

use super::json::Root;
use super::model::{Material, Model};
use super::univrm::{Encoding, Encodings};
use super::values::{Color, Name, Number, Object, objects};
use super::{Error, vrm0};
use crate::{GltfLayers, MetallicRoughness, Mtoon, MtoonMaterial, MtoonRim};
use glam::Vec3;
use serde_json::Value;
use std::format;
use std::string::String;
use std::vec::Vec;

const MTOON: &str = "VRMC_materials_mtoon";
const UNLIT: &str = "KHR_materials_unlit";
const IOR: &str = "KHR_materials_ior";
const SPECULAR: &str = "KHR_materials_specular";
const CLEARCOAT: &str = "KHR_materials_clearcoat";
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const EMISSIVE_MULTIPLIER: &str = "VRMC_materials_hdr_emissiveMultiplier";

objects! {
    /// What a material has besides its factors.
    struct Stated {
        name: Name,
        extensions: Object,
        pbr_metallic_roughness: Extensible,
    }

    struct Extensible {
        extensions: Object,
    }

    struct MetalFactors {
        metallic_factor: Number,
        roughness_factor: Number,
    }

    struct GlossFactors {
        diffuse_factor: Color,
        specular_factor: Color,
        glossiness_factor: Number,
    }

    struct MtoonFactors {
        shade_color_factor: Color,
        shading_shift_factor: Number,
        shading_toony_factor: Number,
        parametric_rim_color_factor: Color,
        parametric_rim_fresnel_power_factor: Number,
        parametric_rim_lift_factor: Number,
        rim_lighting_mix_factor: Number,
        gi_equalization_factor: Number,
    }
}

pub(super) fn read(root: &Root) -> Result<Vec<Material>, Error> {
    let encodings =
        Encodings::of(root.read::<Option<String>>("extensions.VRM.exporterVersion")?.as_deref());
    // VRM 0.x keeps its own account of each material, in the same order.
    let mut twins = root.items("extensions.VRM.materialProperties")?;
    let read = |place: String| -> Result<Material, Error> {
        let (stated, twin): (Stated, _) = (root.read(&place)?, twins.next());
        if let Some(twin) = twin.filter(|_| !stated.has_extension(MTOON))
            && let Some(old) = vrm0::material(root, &twin)?
        {
            let ignored_extensions = stated.ignored_extensions(old.model);
            return Ok(Material { name: stated.name.or(&old.name), ignored_extensions, ..old });
        }
        let (model, textures) = (model(root, &place, &stated, encodings)?, stated.textures());
        let ignored_extensions = stated.ignored_extensions(model);
        Ok(Material { name: stated.name.0, model, textures, ignored_extensions })
    };
    root.items("materials")?.map(read).collect()
}

fn model(root: &Root, place: &str, stated: &Stated, encodings: Encodings) -> Result<Model, Error> {
    let pbr = format!("{place}.pbrMetallicRoughness");
    let factor = format!("{pbr}.baseColorFactor");
    let base_color = encodings.base_color.decode(root.read::<Color>(&factor)?.or(Vec3::ONE));
    if !base_color.is_finite() {
        return Err(root.wrong(&factor, "a colour that is finite when linear"));
    }
    let emission = emission(root, place, encodings.emission)?;
    // MToon comes first: its materials name the unlit extension too, for readers that lack it.
    if stated.has_extension(MTOON) {
        let mtoon: MtoonFactors = root.read(&format!("{place}.extensions.{MTOON}"))?;
        let MtoonMaterial { shading, rim, .. } = MtoonMaterial::DEFAULT;
        let shading = Mtoon {
            lit_color: base_color,
            shade_color: mtoon.shade_color_factor.or(shading.shade_color),
            shading_shift: mtoon.shading_shift_factor.or(shading.shading_shift),
            shading_toony: mtoon.shading_toony_factor.or(shading.shading_toony),
        };
        let rim = MtoonRim {
            rim_color: mtoon.parametric_rim_color_factor.or(rim.rim_color),
            power: mtoon.parametric_rim_fresnel_power_factor.or(rim.power),
            lift: mtoon.parametric_rim_lift_factor.or(rim.lift),
            rim_lighting_mix: mtoon.rim_lighting_mix_factor.or(rim.rim_lighting_mix),
            ..rim
        };
        let material = MtoonMaterial { shading, rim, emission };
        let gi_equalization = mtoon.gi_equalization_factor.or(0.9);
        Ok(Model::Mtoon { material, gi_equalization, is_vrm0: false })
    } else if stated.has_extension(UNLIT) {
        Ok(Model::Unlit { base_color })
    } else if stated.has_extension(SPECULAR_GLOSSINESS) {
        let gloss: GlossFactors =
            root.read(&format!("{place}.extensions.{SPECULAR_GLOSSINESS}"))?;
        let material = MetallicRoughness {
            base_color: gloss.diffuse_factor.or(Vec3::ONE),
            metallic: 0.0,
            roughness: 1.0 - gloss.glossiness_factor.or(1.0),
        };
        // An index of 0 reflects everything head-on, so the specular colour alone is the reflectance.
        let specular_color = gloss.specular_factor.or(Vec3::ONE);
        let layers = GltfLayers { ior: 0.0, specular_color, ..GltfLayers::DEFAULT };
        Ok(Model::MetallicRoughness { material, layers, emission })
    } else {
        let pbr: MetalFactors = root.read(&pbr)?;
        let (metallic, roughness) = (pbr.metallic_factor.or(1.0), pbr.roughness_factor.or(1.0));
        let material = MetallicRoughness { base_color, metallic, roughness };
        Ok(Model::MetallicRoughness { material, layers: layers(root, place)?, emission })
    }
}

fn layers(root: &Root, place: &str) -> Result<GltfLayers, Error> {
    let at = |extension: &str, key: &str| format!("{place}.extensions.{extension}.{key}");
    let number = |extension: &str, key: &str| root.read::<Number>(&at(extension, key));
    let plain = GltfLayers::DEFAULT;
    Ok(GltfLayers {
        ior: number(IOR, "ior")?.or(plain.ior),
        specular: number(SPECULAR, "specularFactor")?.or(plain.specular),
        specular_color: root
            .read::<Color>(&at(SPECULAR, "specularColorFactor"))?
            .or(plain.specular_color),
        clearcoat: number(CLEARCOAT, "clearcoatFactor")?.or(plain.clearcoat),
        clearcoat_roughness: number(CLEARCOAT, "clearcoatRoughnessFactor")?
            .or(plain.clearcoat_roughness),
    })
}

fn emission(root: &Root, place: &str, encoding: Encoding) -> Result<Vec3, Error> {
    let number =
        |extension, key| root.read::<Number>(&format!("{place}.extensions.{extension}.{key}"));
    let vrm = number(EMISSIVE_MULTIPLIER, "emissiveMultiplier")?;
    // Khronos's extension has taken the place of VRM's.
    let strength = number(EMISSIVE_STRENGTH, "emissiveStrength")?.or(vrm.or(1.0));
    let color: Color = root.read(&format!("{place}.emissiveFactor"))?;
    let emission = encoding.decode(color.or(Vec3::ZERO) * strength);
    let overflows = || Error::new(format!("`{place}` has an emission that overflows"));
    emission.is_finite().then_some(emission).ok_or_else(overflows)
}

impl Stated {
    fn has_extension(&self, name: &str) -> bool {
        self.extensions.others.contains_key(name)
    }

    fn ignored_extensions(&self, model: Model) -> Vec<String> {
        let mut applied = Vec::from([MTOON, UNLIT, EMISSIVE_STRENGTH, EMISSIVE_MULTIPLIER]);
        match (model, self.has_extension(SPECULAR_GLOSSINESS)) {
            (Model::MetallicRoughness { .. }, true) => applied.push(SPECULAR_GLOSSINESS),
            (Model::MetallicRoughness { .. }, false) => applied.extend([IOR, SPECULAR, CLEARCOAT]),
            _ => {}
        }
        let own = self.extensions.others.keys().filter(|name| !applied.contains(&name.as_str()));
        own.chain(self.pbr_metallic_roughness.extensions.others.keys()).cloned().collect()
    }

    /// The slots of the material and of its extensions that hold a texture.
    fn textures(&self) -> Vec<String> {
        // An extension that is not read may have any form.
        let extensions = self.extensions.others.values().filter_map(Value::as_object);
        let objects =
            [&self.pbr_metallic_roughness.others, &self.others].into_iter().chain(extensions);
        objects.flat_map(|own| own.keys()).filter(|key| key.ends_with("Texture")).cloned().collect()
    }
}
