//! A cel-shaded ball and an MToon ball, each on a floor of its own kind, under three lights.

use crate::materials::{CelShaded, MtoonLighting, MtoonShaded};
use bevy::camera::ScalingMode;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use rimlight::{Cel, Mtoon, MtoonMaterial, MtoonRim};

const CEL_BALL: Vec3 = vec3(-1.7, 1.0, 0.0);
const MTOON_BALL: Vec3 = vec3(1.7, 1.0, 0.0);

/// Spawns the camera, the lights and the things that they light.
pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.1, 0.11, 0.14)));
    app.add_systems(Startup, (spawn_camera, spawn_lights, spawn_cel, spawn_mtoon));
}

/// A projection that shows the balls about as large as the default perspective does.
pub fn orthographic() -> Projection {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 5.0 };
    OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }.into()
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera3d::default(),
        // A tone curve would shift the flat colours that the materials state.
        Tonemapping::None,
        DebandDither::Disabled,
        Transform::from_xyz(0.0, 4.2, 5.0).looking_at(vec3(0.0, 0.4, 0.0), Vec3::Y),
    ));
}

fn spawn_lights(mut commands: Commands) {
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.95, 0.85),
            illuminance: 800.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::default().looking_to(vec3(0.7, -1.0, -0.5), Vec3::Y),
    ));
    // Bevy's default lamp, 8 m from the cel-shaded ball.
    commands.spawn((
        PointLight { shadow_maps_enabled: true, ..default() },
        Transform::from_translation(CEL_BALL + 8.0 * vec3(0.6, 0.64, 0.48)),
    ));
    commands.spawn((
        SpotLight {
            color: Color::srgb(0.5, 0.7, 1.0),
            intensity: 600_000.0,
            inner_angle: 0.4,
            outer_angle: 0.5,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_xyz(0.0, 6.0, -3.0).looking_at(vec3(0.0, 0.0, 0.5), Vec3::Y),
    ));
}

fn spawn_cel(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<CelShaded>>,
) {
    let ball = CelShaded {
        albedo: LinearRgba::rgb(0.8, 0.35, 0.15),
        cel: Cel { smoothness: 0.6, edge_diffuse: 0.05, edge_rim: 0.5, ..default() },
    };
    let floor = CelShaded {
        albedo: LinearRgba::rgb(0.45, 0.5, 0.4),
        cel: Cel { smoothness: 0.0, ..default() },
    };
    for (shape, material) in ball_and_floor(CEL_BALL, &mut meshes).into_iter().zip([ball, floor]) {
        commands.spawn((shape, MeshMaterial3d(materials.add(material))));
    }
}

fn spawn_mtoon(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<MtoonShaded>>,
) {
    let ball = MtoonMaterial {
        shading: Mtoon {
            lit_color: vec3(0.8, 0.5, 0.4),
            shade_color: vec3(0.3, 0.08, 0.12),
            shading_shift: -0.2,
            shading_toony: 0.85,
        },
        rim: MtoonRim { rim_color: vec3(0.15, 0.3, 0.6), power: 3.0, lift: 0.05, ..default() },
        emission: vec3(0.02, 0.0, 0.01),
    };
    let floor = MtoonMaterial {
        shading: Mtoon {
            lit_color: vec3(0.45, 0.45, 0.55),
            shade_color: vec3(0.1, 0.08, 0.2),
            ..default()
        },
        ..default()
    };
    for (shape, mtoon) in ball_and_floor(MTOON_BALL, &mut meshes).into_iter().zip([ball, floor]) {
        let material =
            MtoonShaded { base: default(), extension: MtoonLighting { mtoon, ..default() } };
        commands.spawn((shape, MeshMaterial3d(materials.add(material))));
    }
}

fn ball_and_floor(centre: Vec3, meshes: &mut Assets<Mesh>) -> [(Mesh3d, Transform); 2] {
    let ball = meshes.add(Sphere::new(1.0).mesh().uv(128, 64));
    let floor = meshes.add(Plane3d::default().mesh().size(4.0, 7.0));
    [
        (Mesh3d(ball), Transform::from_translation(centre)),
        (Mesh3d(floor), Transform::from_xyz(2_f32.copysign(centre.x), 0.0, 0.0)),
    ]
}
