//! The example's pixels against the CPU's. The pictures are left in `target/tmp/bevy`.

mod avatars;
mod bench;
mod compare;
mod cpu;
mod gpu;
mod recipe;
mod shape;

use bench::Bench;
use bevy::asset::RenderAssetUsages;
use bevy::camera::Exposure;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::NotShadowReceiver;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use compare::Tally;
use cpu::{Cpu, Paint};
use gpu::camera;
use rimlight_bevy::materials::{CelShaded, MtoonShaded};

type Change = fn(&mut World);
type IsLight = Or<(With<DirectionalLight>, With<PointLight>, With<SpotLight>)>;

/// One test, since a process has one Bevy app, and its shaders take long to compile.
#[test]
fn bevy_draws_the_cpus_values() {
    let mut bench = Bench::new();
    bench.compare("example");
    compare_only::<DirectionalLight>(&mut bench, "sun");
    compare_only::<PointLight>(&mut bench, "default-lamp");
    bench.plant_fault("banded-falloff", "shaders/cel.wesl", "shade_cel_physical", "shade_cel");
    bench.plant_fault("too-bright", "shaders/mtoon.wesl", "vec4f(color,", "vec4f(1.04 * color,");
    compare_only::<SpotLight>(&mut bench, "spot");

    // Each of these adds to the world that the last one left.
    let changes: [(&str, Change); 5] = [
        ("many-lights", add_lights),
        ("textures", add_textures),
        ("not-shadow-receiver", stop_receiving_shadows),
        ("standard-material", paint_with_bevys_material),
        ("exposure-fog-tonemapping", grade_the_camera),
    ];
    for (name, change) in changes {
        change(bench.world());
        bench.compare(name);
    }

    avatars::compare_the_recipe(&mut bench);
    avatars::compare_tiles(&mut bench);
    avatars::refuse_a_cut_off_file(&mut bench);
    assert!(bench.failures.is_empty(), "pixels are wrong:\n{}", bench.failures.join("\n"));
}

/// Compares the world under only the lights of one kind, without shadows and then with them.
fn compare_only<Kind: Component>(bench: &mut Bench, name: &str) {
    let world = bench.world();
    let mut lights = world.query_filtered::<(&mut Visibility, Has<Kind>), IsLight>();
    for (mut visibility, is_of_kind) in lights.iter_mut(world) {
        *visibility = if is_of_kind { Visibility::Visible } else { Visibility::Hidden };
    }
    set_shadows(bench.world(), false);
    bench.compare(name);
    set_shadows(bench.world(), true);
    let (picture, cpu) = bench.compare(&format!("{name}-shadows"));
    if !shadows_show(&picture, &cpu) {
        bench.failures.push(format!("{name}: a material shows no shadow"));
    }
}

/// Whether the comparison would notice if either material lost its shadows.
fn shadows_show(picture: &Image, cpu: &Cpu) -> bool {
    [true, false].into_iter().all(|on_cel| {
        let mut cpu = cpu.clone();
        for object in &mut cpu.objects {
            object.receives_shadows = matches!(object.paint, Paint::Cel(..)) != on_cel;
        }
        Tally::new(picture, &cpu).wrong.len() > 100
    })
}

fn set_shadows(world: &mut World, enabled: bool) {
    for mut sun in world.query::<&mut DirectionalLight>().iter_mut(world) {
        sun.shadow_maps_enabled = enabled;
    }
    for mut lamp in world.query::<&mut PointLight>().iter_mut(world) {
        lamp.shadow_maps_enabled = enabled;
    }
    for mut spot in world.query::<&mut SpotLight>().iter_mut(world) {
        spot.shadow_maps_enabled = enabled;
    }
}

/// Two suns, and lamps of short range, so that the clusters have lists of different lengths.
fn add_lights(world: &mut World) {
    for direction in [vec3(1.0, -1.0, 0.0), vec3(-0.3, -1.0, -1.0)] {
        let sun = DirectionalLight { illuminance: 200.0, ..default() };
        world.spawn((sun, Transform::default().looking_to(direction, Vec3::Y)));
    }
    for (x, hue) in [(-3.0, 0.0), (0.0, 120.0), (3.0, 240.0)] {
        let color = Color::hsl(hue, 1.0, 0.6);
        let lamp = PointLight { color, intensity: 15_000.0, range: 2.5, ..default() };
        world.spawn((lamp, Transform::from_xyz(x, 0.8, 1.5)));
    }
    let upwards = SpotLight { intensity: 50_000.0, range: 5.0, outer_angle: 0.3, ..default() };
    world.spawn((
        upwards,
        Transform::from_xyz(0.0, 0.1, 3.0).looking_at(vec3(1.7, 1.2, 0.0), Vec3::Y),
    ));
}

fn add_textures(world: &mut World) {
    let [lit, shade] = [[255, 220, 160, 255], [140, 200, 150, 255]].map(|texel: [u8; 4]| {
        let (size, format) = (Extent3d::default(), TextureFormat::Rgba8UnormSrgb);
        let usage = RenderAssetUsages::all();
        world.add_asset(Image::new_fill(size, TextureDimension::D2, &texel, format, usage))
    });
    for (_, material) in world.resource_mut::<Assets<MtoonShaded>>().iter_mut() {
        material.base.base_color_texture = Some(lit.clone());
        material.extension.shade_texture = Some(shade.clone());
    }
}

fn with_material<M: Material>(world: &mut World) -> Vec<Entity> {
    world.query_filtered::<Entity, With<MeshMaterial3d<M>>>().iter(world).collect()
}

fn stop_receiving_shadows(world: &mut World) {
    for mesh in with_material::<MtoonShaded>(world) {
        world.entity_mut(mesh).insert(NotShadowReceiver);
    }
}

/// Shows that `lights.rs` has Bevy's own brightness, and does not just share a mistake with
/// `lights.wesl`.
fn paint_with_bevys_material(world: &mut World) {
    let matte = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let matte = MeshMaterial3d(world.add_asset::<StandardMaterial>(matte));
    for mesh in with_material::<CelShaded>(world) {
        world.entity_mut(mesh).remove::<MeshMaterial3d<CelShaded>>().insert(matte.clone());
    }
}

fn grade_the_camera(world: &mut World) {
    let fog = DistanceFog {
        color: Color::srgb(0.3, 0.4, 0.5),
        falloff: FogFalloff::Linear { start: 6.0, end: 16.0 },
        ..default()
    };
    camera(world).insert((Exposure { ev100: 8.0 }, fog, Tonemapping::Reinhard));
}
