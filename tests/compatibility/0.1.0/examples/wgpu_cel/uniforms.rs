//! The shader's structs as bytes. In WGSL a `vec3f` starts at a multiple of 16 bytes, and so does
//! a struct in a uniform: hence the gaps. A test compares every offset with naga's.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

/// `Scene` of cel.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Scene {
    pub clip_from_world: [f32; 16],
    pub camera: [f32; 3],
    pub _gap0: f32,
    pub albedo: [f32; 3],
    pub _gap1: f32,
    pub ambient: [f32; 3],
    pub _gap2: f32,
    pub sun: RlDirectionalLight,
    pub lamp: RlPointLight,
    pub spot: RlSpotLight,
    pub material: RlCel,
    pub _gap3: [f32; 3],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RlDirectionalLight {
    pub direction: [f32; 3],
    _gap0: f32,
    pub color: [f32; 3],
    _gap1: f32,
}

impl From<rimlight::DirectionalLight> for RlDirectionalLight {
    fn from(light: rimlight::DirectionalLight) -> Self {
        Self { direction: light.direction.into(), color: light.color.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RlPointLight {
    pub position: [f32; 3],
    _gap0: f32,
    pub color: [f32; 3],
    pub falloff: f32,
    pub range: f32,
    pub decay: f32,
    _gap1: [f32; 2],
    pub polynomial: [f32; 3],
    _gap2: f32,
}

impl From<rimlight::PointLight> for RlPointLight {
    fn from(light: rimlight::PointLight) -> Self {
        Self {
            position: light.position.into(),
            color: light.color.into(),
            falloff: light.falloff,
            range: light.range,
            decay: light.decay,
            polynomial: light.polynomial.into(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RlSpotLight {
    pub bulb: RlPointLight,
    pub direction: [f32; 3],
    pub cone: f32,
    pub cos_inner: f32,
    pub cos_outer: f32,
    pub cone_decay: f32,
    _gap: f32,
}

impl From<rimlight::SpotLight> for RlSpotLight {
    fn from(light: rimlight::SpotLight) -> Self {
        Self {
            bulb: light.bulb.into(),
            direction: light.direction.into(),
            cone: light.cone,
            cos_inner: light.cos_inner,
            cos_outer: light.cos_outer,
            cone_decay: light.cone_decay,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RlCel {
    pub smoothness: f32,
    pub rim_threshold: f32,
    pub edge_diffuse: f32,
    pub edge_specular: f32,
    pub edge_specular_offset: f32,
    pub edge_attenuation: f32,
    pub edge_shadow: f32,
    pub edge_rim: f32,
    pub edge_rim_offset: f32,
}

impl From<rimlight::Cel> for RlCel {
    fn from(material: rimlight::Cel) -> Self {
        Self {
            smoothness: material.smoothness,
            rim_threshold: material.rim_threshold,
            edge_diffuse: material.edge_diffuse,
            edge_specular: material.edge_specular,
            edge_specular_offset: material.edge_specular_offset,
            edge_attenuation: material.edge_attenuation,
            edge_shadow: material.edge_shadow,
            edge_rim: material.edge_rim,
            edge_rim_offset: material.edge_rim_offset,
        }
    }
}
