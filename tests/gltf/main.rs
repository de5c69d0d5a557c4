//! Reading glTF and VRM files.

mod bad_input;

use rimlight::glam::Vec3;
use rimlight::gltf::{Document, LightType, Model};
use rimlight::{MetallicRoughness, Mtoon, MtoonMaterial, MtoonRim};
use std::f32::consts::PI;

fn path(name: &str) -> String {
    format!("{}/tests/data/gltf/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn open(name: &str) -> Document {
    Document::open(path(name)).unwrap()
}

/// An MToon material, and its `gi_equalization`.
#[track_caller]
fn mtoon(file: &Document, index: usize) -> (MtoonMaterial, f32) {
    match file.materials[index].model {
        Model::Mtoon { material, gi_equalization, .. } => (material, gi_equalization),
        other => panic!("{other:?}"),
    }
}

/// Asserts that a material of VRM 0.x is one of 1.0, but for its `rim_lighting_mix`.
#[track_caller]
fn assert_converted((old, old_gi): (MtoonMaterial, f32), (new, new_gi): (MtoonMaterial, f32)) {
    let numbers = |own: MtoonMaterial, gi: f32| {
        [own.shading.shading_shift, own.shading.shading_toony, own.rim.power, own.rim.lift, gi]
    };
    let colors = |own: MtoonMaterial| {
        [own.shading.lit_color, own.shading.shade_color, own.rim.rim_color, own.emission]
    };
    for (old, new) in numbers(old, old_gi).into_iter().zip(numbers(new, new_gi)) {
        assert!((old - new).abs() < 1e-6, "{old} {new}");
    }
    for (old, new) in colors(old).into_iter().zip(colors(new)) {
        assert!(old.abs_diff_eq(new, 1e-5), "{old} {new}");
    }
}

#[test]
fn materials_have_their_factors_and_name_their_textures() {
    let file = open("stage.gltf");
    let skin = MtoonMaterial {
        shading: Mtoon {
            lit_color: Vec3::new(1.0, 0.75, 0.5),
            shade_color: Vec3::new(0.5, 0.25, 0.125),
            shading_shift: -0.25,
            shading_toony: 0.5,
        },
        rim: MtoonRim {
            rim_color: Vec3::new(0.0, 0.5, 1.0),
            power: 2.0,
            lift: 0.125,
            rim_mask: Vec3::ONE,
            rim_lighting_mix: 0.25,
        },
        emission: Vec3::X * 0.25,
    };
    assert_eq!([mtoon(&file, 0), mtoon(&file, 1)], [(skin, 0.75), (MtoonMaterial::DEFAULT, 0.9)]);
    assert!(file.materials[0].textures.is_empty());
    assert_eq!(file.materials[1].textures, ["baseColorTexture", "shadeMultiplyTexture"]);
    let metal =
        MetallicRoughness { base_color: Vec3::new(1.0, 0.5, 0.25), metallic: 1.0, roughness: 0.5 };
    assert!(
        matches!(file.materials[2].model, Model::MetallicRoughness { material, .. } if material == metal)
    );
    assert_eq!(file.materials[4].name, "");
    assert!(
        matches!(file.materials[4].model, Model::Unlit { base_color, .. } if base_color == Vec3::Y)
    );
}

#[test]
fn vrm0_is_converted_as_three_vrm_converts_it() {
    let (old, new) = (open("old.gltf"), open("old-by-three-vrm.gltf"));
    for index in 0..3 {
        let [old, new] = [&old, &new].map(|file| mtoon(file, index));
        assert_converted(old, new);
        assert_eq!(old.0.rim.rim_lighting_mix, new.0.rim.rim_lighting_mix);
    }
    assert_eq!(old.materials[1].textures, ["_SphereAdd"]);
    let Model::Unlit { base_color, .. } = old.materials[3].model else { panic!("not unlit") };
    assert!((base_color.x - 0.2176).abs() < 1e-3);
    assert_eq!(old.materials[4], new.materials[4]);
}

#[test]
fn the_index_the_specular_and_the_clearcoat_are_read() {
    let layers = |extensions: &str| {
        let text = format!(
            r#"{{"asset": {{"version": "2.0"}}, "materials": [{{"extensions": {{{extensions}}}}}]}}"#
        );
        let material = Document::from_bytes(text.as_bytes())?.materials.remove(0);
        assert_eq!(material.ignored_extensions, [""; 0]);
        let Model::MetallicRoughness { layers, .. } = material.model else {
            panic!("another model")
        };
        Ok::<_, rimlight::gltf::Error>(layers)
    };
    let all = r#""KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.125}"#;
    let specular_color = Vec3::new(2.0, 1.0, 0.0);
    let stated = rimlight::GltfLayers {
        ior: 1.25,
        specular: 0.5,
        specular_color,
        clearcoat: 0.75,
        clearcoat_roughness: 0.125,
    };
    assert_eq!(layers(all).unwrap(), stated);
    assert_eq!(layers(r#""KHR_materials_clearcoat": {}"#).unwrap(), Default::default());
    let wrong = layers(r#""KHR_materials_ior": {"ior": "glass"}"#).unwrap_err().to_string();
    assert!(wrong.contains("KHR_materials_ior.ior"), "{wrong}");
}

#[test]
fn specular_glossiness_is_a_dielectric_with_that_reflectance() {
    let file = br#"{"asset": {"version": "2.0"}, "materials": [{"extensions": {
        "KHR_materials_pbrSpecularGlossiness": {
            "diffuseFactor": [0.5, 0.25, 0, 1], "specularFactor": [0.125, 0.25, 0.5], "glossinessFactor": 0.75
        },
        "KHR_materials_clearcoat": {"clearcoatFactor": 1}
    }}]}"#;
    let read = Document::from_bytes(file).unwrap().materials.remove(0);
    let Model::MetallicRoughness { material, layers, .. } = read.model else { panic!("{read:?}") };
    let base_color = Vec3::new(0.5, 0.25, 0.0);
    assert_eq!(material, MetallicRoughness { base_color, metallic: 0.0, roughness: 0.25 });
    let reflectance = rimlight::f0_from_ior(layers.ior) * layers.specular * layers.specular_color;
    assert_eq!((reflectance, layers.clearcoat), (Vec3::new(0.125, 0.25, 0.5), 0.0));
    assert_eq!(read.ignored_extensions, ["KHR_materials_clearcoat"]);
}

#[test]
fn extensions_that_are_not_applied_are_named() {
    let ignored = |file: &Document| -> Vec<String> {
        file.materials.iter().flat_map(|own| own.ignored_extensions.clone()).collect()
    };
    assert_eq!(ignored(&open("extension_dropped.gltf")), ["KHR_materials_sheen"]);
    assert_eq!(ignored(&open("avatar1.vrm")), [""; 0]);

    let mixed = br#"{
        "asset": {"version": "2.0"},
        "extensions": {"VRM": {"materialProperties": [{"shader": "VRM/MToon"}]}},
        "materials": [
            {"extensions": {"KHR_materials_unlit": {}, "on_vrm0": {}}},
            {"extensions": {"VRMC_materials_mtoon": {}, "KHR_materials_ior": {}}},
            {"extensions": {"KHR_materials_emissive_strength": {}, "a": {}, "b": 1}},
            {"pbrMetallicRoughness": {"extensions": {"on_pbr": {}}}}
        ]
    }"#;
    let found = ignored(&Document::from_bytes(mixed).unwrap());
    assert_eq!(found, ["on_vrm0", "KHR_materials_ior", "a", "b", "on_pbr"]);
}

#[test]
fn the_srgb_factors_of_old_univrm_are_decoded() {
    // The sRGB curve at 0.25, and Unity's power of 2.2 at 2.
    let (quarter, two) = (0.050876, 4.594793);
    for (exporter, strength, base_color, emission) in [
        ("UniVRM-0.53.0", 1, quarter, quarter),
        ("UniVRM-0.44", 1, quarter, quarter),
        ("UniVRM-0.54.0", 1, 0.25, quarter),
        ("UniVRM-0.106.9", 8, 0.25, two),
        ("UniVRM-0.107.0", 8, 0.25, 2.0),
        ("UniVRM-1.0.0", 1, 0.25, 0.25),
        ("another_exporter_0.9.0", 1, 0.25, 0.25),
    ] {
        let file = format!(
            r#"{{"asset": {{"version": "2.0"}},
            "extensions": {{"VRM": {{"exporterVersion": "{exporter}"}}}},
            "materials": [{{
                "pbrMetallicRoughness": {{"baseColorFactor": [0.25, 0.25, 0.25, 1]}},
                "emissiveFactor": [0.25, 0.25, 0.25],
                "extensions": {{"KHR_materials_emissive_strength": {{"emissiveStrength": {strength}}}}}
            }}]}}"#
        );
        let model = Document::from_bytes(file.as_bytes()).unwrap().materials[0].model;
        let Model::MetallicRoughness { material, emission: found, .. } = model else {
            panic!("{model:?}")
        };
        assert!(material.base_color.abs_diff_eq(Vec3::splat(base_color), 1e-6), "{exporter}");
        assert!(found.abs_diff_eq(Vec3::splat(emission), 1e-6), "{exporter}: {found}");
    }
}

#[test]
fn an_avatar_from_blender_has_its_material_in_both_versions() {
    let (old, new) = (open("avatar0.vrm"), open("avatar1.vrm"));
    let (material, _) = mtoon(&new, 0);
    assert_eq!(material.shading.shade_color, Vec3::new(0.5, 0.2, 0.3));
    assert_eq!((material.shading.shading_shift, material.rim.power), (-0.025, 3.0));
    assert_eq!(material.emission, Vec3::new(0.1, 0.0, 0.2));
    // The add-on writes a `_RimLightingMix` of 0 for this material.
    assert_converted(mtoon(&old, 0), mtoon(&new, 0));
    assert!(matches!(old.materials[0].model, Model::Mtoon { is_vrm0: true, .. }));
    assert_eq!(
        [old, new].map(|file| file.materials[0].textures.join(",")),
        ["_MainTex", "baseColorTexture"]
    );
}

#[test]
fn lamps_from_blender_are_where_blender_has_them() {
    let (file, table) = (open("lamps.glb"), include_str!("../data/gltf/lamps.csv"));
    assert_eq!((file.lights.len(), table.lines().count()), (3, 4));
    for (light, row) in file.lights.iter().zip(table.lines().skip(1)) {
        let (name, numbers) = row.split_once(',').unwrap();
        let numbers: Vec<f32> = numbers.split(',').map(|own| own.parse().unwrap()).collect();
        assert!(light.name == name && light.is_in_scene);
        assert!(light.position.abs_diff_eq(Vec3::from_slice(&numbers), 1e-5), "{light:?}");
        assert!(light.direction.abs_diff_eq(Vec3::from_slice(&numbers[3..]), 1e-5), "{light:?}");
    }
    assert!((file.lights[0].intensity - rimlight::candela_from_blender_watts(200.0)).abs() < 0.01);
    assert_eq!(file.lights[1].light_type, LightType::Directional);
    assert_eq!(file.lights[2].range, Some(12.0));
}

#[test]
fn only_the_lights_of_the_scene_shine() {
    let file = open("stage.gltf");
    let names: Vec<(&str, bool)> =
        file.lights.iter().map(|own| (&*own.name, own.is_in_scene)).collect();
    assert_eq!(names, [("Key", true), ("Candle", true), ("Backstage", false), ("Spare", false)]);
    let [key, candle] = file.scene_lights()[..] else { panic!("{file:?}") };
    // The key is 3 above the origin and shines down. Its rig's scale leaves its range at 8.
    let wanted = 20.0 / PI * (1.0 - (3_f32 / 8.0).powi(4)) / 9.0;
    assert!((key.level(Vec3::ZERO) - wanted).abs() < 1e-5);
    assert_eq!(key.level(Vec3::X * 3.0 * 0.51_f32.tan()), 0.0);
    assert_eq!(candle.level(Vec3::new(4.0, 5.0, 8.0)), 0.25 / PI);
}
