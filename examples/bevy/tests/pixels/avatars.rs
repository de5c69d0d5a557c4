//! VRM files: their materials reach Bevy's meshes, and are drawn as the CPU draws them.

use crate::bench::Bench;
use crate::cpu::{Object, Paint};
use crate::recipe;
use crate::shape::Shape;
use bevy::prelude::*;
use rimlight::{Mtoon, MtoonMaterial, MtoonRim};
use std::fs;

/// Blender's exports of one plane with one material, whose lit texture is black.
const VRM1: &[u8] = include_bytes!("../../../../tests/data/gltf/avatar1.vrm");
const VRM0: &[u8] = include_bytes!("../../../../tests/data/gltf/avatar0.vrm");

pub fn compare_the_recipe(bench: &mut Bench) {
    // As tests/data/gltf/blender.py sets it.
    let skin = MtoonMaterial {
        shading: Mtoon {
            lit_color: Vec3::ZERO,
            shade_color: vec3(0.5, 0.2, 0.3),
            shading_shift: -0.025,
            shading_toony: 0.675,
        },
        rim: MtoonRim {
            rim_color: vec3(0.25, 0.5, 1.0),
            power: 3.0,
            lift: 0.125,
            rim_lighting_mix: 0.5,
            ..default()
        },
        emission: vec3(0.1, 0.0, 0.2),
    };
    despawn_all::<Transform>(bench.world());
    fs::write(bench.assets.join("avatar.vrm"), VRM1).unwrap();
    recipe::run(bench.world());
    let world = bench.world();
    let avatar = world.query::<&WorldAssetRoot>().single(world).unwrap().0.clone();
    bench.gpu.wait_for(&avatar).unwrap();
    assert_paint(&floors(bench, "recipe"), skin);

    show(bench, "old.vrm", VRM0).unwrap();
    // Blender wrote 0 for `_RimLightingMix`.
    let rim = MtoonRim { rim_lighting_mix: 0.0, ..skin.rim };
    assert_paint(&floors(bench, "vrm0"), MtoonMaterial { rim, ..skin });
}

/// Each texture is one texel of pure channels, which it lets through.
pub fn compare_tiles(bench: &mut Bench) {
    despawn_all::<Mesh3d>(bench.world());
    show(bench, "tiles.vrm", include_bytes!("tiles.gltf")).unwrap();
    let tiles = floors(bench, "tiles");

    let colors = tiles.iter().map(|tile| match tile.paint {
        Paint::Mtoon(own) => Some([own.shading.lit_color, own.shading.shade_color, own.emission]),
        _ => None,
    });
    let textured = [vec3(0.5, 0.5, 0.0), vec3(0.0, 0.25, 0.25), vec3(0.125, 0.0, 0.125)];
    let old = [vec3(1.0, 1.0, 0.0), vec3(0.0, 1.0, 1.0), Vec3::ZERO];
    let plain = [vec3(0.25, 0.5, 0.75), Vec3::splat(0.25), Vec3::ZERO];
    let expected = [Some(textured), Some(old), Some(plain), Some(plain), Some(plain), None];
    assert_eq!(colors.collect::<Vec<_>>(), expected);
    let opacities: Vec<f32> = tiles.iter().map(|tile| tile.opacity).collect();
    assert_eq!(opacities, [1.0, 1.0, 1.0, 0.5, 0.0, 1.0]);
}

pub fn refuse_a_cut_off_file(bench: &mut Bench) {
    let error = show(bench, "cut.vrm", &VRM1[..VRM1.len() / 2]).unwrap_err();
    assert!(error.contains("cut.vrm") && error.contains("cut off"), "{error}");
}

/// Puts a file's scene in the place of the last one.
fn show(bench: &mut Bench, name: &str, bytes: &[u8]) -> Result<(), String> {
    despawn_all::<WorldAssetRoot>(bench.world());
    fs::write(bench.assets.join(name), bytes).unwrap();
    let scene = bench.world().load_asset(format!("{name}#Scene0"));
    bench.world().spawn(WorldAssetRoot(scene.clone()));
    bench.gpu.wait_for(&scene)
}

/// Compares the world, and gives its flat objects, row by row.
fn floors(bench: &mut Bench, name: &str) -> Vec<Object> {
    let (_, cpu) = bench.compare(name);
    let placed = cpu.objects.into_iter().filter_map(|object| match object.shape {
        Shape::Floor { centre, .. } => Some((centre.zx().as_ivec2().to_array(), object)),
        Shape::Ball { .. } => None,
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, object)| object).collect()
}

/// There is one object, and it has this material but for the rounding of a file's numbers.
fn assert_paint(objects: &[Object], expected: MtoonMaterial<Vec3>) {
    let [Object { paint: Paint::Mtoon(found), .. }] = *objects else { panic!("not one MToon") };
    let [ours, theirs] = [found, expected].map(|MtoonMaterial { shading, rim, emission }| {
        let blend = vec3(shading.shading_shift, shading.shading_toony, 0.0);
        let curve = vec3(rim.power, rim.lift, rim.rim_lighting_mix);
        [shading.lit_color, shading.shade_color, blend, rim.rim_color, curve, emission]
    });
    assert!(ours.iter().zip(theirs).all(|(a, b)| a.abs_diff_eq(b, 1e-5)), "{found:?}");
}

fn despawn_all<Kind: Component>(world: &mut World) {
    let all: Vec<Entity> = world.query_filtered::<Entity, With<Kind>>().iter(world).collect();
    for entity in all {
        // A child has gone with its parent.
        world.try_despawn(entity).ok();
    }
}
