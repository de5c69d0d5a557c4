//! The `setup` of `docs/bevy.md`, word for word.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use rimlight::Cel;
use rimlight_bevy::materials::CelShaded;

pub fn run(world: &mut World) {
    let (_, setup) = include_str!("../../../../docs/bevy.md").split_once("fn setup(").unwrap();
    let (setup, _) = setup.split_once("```").unwrap();
    assert!(include_str!("recipe.rs").ends_with(setup), "docs/bevy.md has another `setup`");
    world.run_system_cached(self::setup).unwrap();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let eye = Transform::from_xyz(0.0, 3.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::Linear, eye));
    let lamp = PointLight { shadow_maps_enabled: true, ..default() };
    commands.spawn((lamp, Transform::from_xyz(-6.0, 6.0, 3.0)));

    let cel = Cel { smoothness: 0.6, edge_diffuse: 0.05, ..default() };
    commands.spawn((
        Mesh3d(assets.add(Sphere::new(1.0).mesh().uv(128, 64))),
        MeshMaterial3d(assets.add(CelShaded { albedo: LinearRgba::rgb(0.8, 0.35, 0.15), cel })),
        Transform::from_xyz(-2.0, 1.0, 0.0),
    ));

    commands.spawn(WorldAssetRoot(assets.load("avatar.vrm#Scene0")));
}
