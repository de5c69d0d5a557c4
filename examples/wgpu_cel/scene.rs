//! What is drawn. The Godot and three.js examples have the same scene.

use bytemuck::{Pod, Zeroable};
use rimlight::glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use rimlight::glam::{Mat4, Vec3, vec3};
use rimlight::math::{Vector, shader};
use rimlight::{Cel, Cone, DirectionalLight, Falloff, PointLight, SpotLight};
use std::f32::consts::{PI, TAU};

shader!(
    /// `Scene` of cel.wgsl.
    pub struct Scene<V: Vector> {
        camera: V,
        albedo: V,
        ambient: V,
        sun: DirectionalLight<V>,
        lamp: PointLight<V>,
        spot: SpotLight<V>,
        material: Cel<V::Scalar>,
    }
);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
}

pub const CAMERA: Vec3 = vec3(0.0, 0.0, 4.0);
pub const FIELD_OF_VIEW: f32 = 32_f32.to_radians();
pub const ALBEDO: Vec3 = vec3(0.8, 0.45, 0.25);
pub const AMBIENT: Vec3 = vec3(0.05, 0.05, 0.15);
pub const MATERIAL: Cel = Cel { smoothness: 0.6, ..Cel::DEFAULT };

/// A sun from the upper left, a cyan lamp at the lower right, and a red spot from the front.
pub fn lights(falloff: Falloff, cone: Cone) -> (DirectionalLight, PointLight, SpotLight) {
    let sun = DirectionalLight { direction: vec3(0.8, -0.6, 0.0), color: Vec3::splat(0.6) };
    let lamp = PointLight::new(vec3(2.0, -1.5, 0.5), vec3(0.0, 0.8, 0.8), falloff);
    let bulb = PointLight::new(vec3(0.0, -0.3, 3.0), vec3(0.25, 0.0, 0.0), falloff);
    (sun, lamp, SpotLight::new(bulb, Vec3::NEG_Z, cone))
}

pub const RANGE: f32 = 2.8;
pub const FALLOFF: Falloff = Falloff::Urp { range: RANGE };
pub const CONE: Cone = Cone::Urp { inner_degrees: 12.0, outer_degrees: 24.0 };

/// The matrix from the world to clip space.
pub fn camera() -> Mat4 {
    perspective(FIELD_OF_VIEW, 1.0, 0.1, 10.0) * look_at_mat4(CAMERA, Vec3::ZERO, Vec3::Y)
}

pub fn scene() -> Scene {
    let (sun, lamp, spot) = lights(FALLOFF, CONE);
    Scene { camera: CAMERA, albedo: ALBEDO, ambient: AMBIENT, sun, lamp, spot, material: MATERIAL }
}

/// The triangles of a unit sphere.
pub fn ball() -> Vec<Vertex> {
    const RINGS: u16 = 64;
    const SEGMENTS: u16 = 128;

    let vertex = |ring: u16, segment: u16| -> Vertex {
        let (radius, y) = (PI * f32::from(ring) / f32::from(RINGS)).sin_cos();
        let (x, z) = (TAU * f32::from(segment) / f32::from(SEGMENTS)).sin_cos();
        let position = [radius * x, y, radius * z];
        Vertex { position, normal: position }
    };
    let quads = (0..RINGS).flat_map(|ring| (0..SEGMENTS).map(move |segment| (ring, segment)));
    let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
    quads.flat_map(|(r, s)| corners.map(|(down, right)| vertex(r + down, s + right))).collect()
}
