//! A cel and an MToon material, whose uniforms are rimlight's own structs.

use bevy::asset::uuid_handle;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use rimlight::{Cel, MtoonMaterial};

const LIBRARY: Handle<Shader> = uuid_handle!("6f0c1d52-8b3e-4a77-9d15-c2e47a90b3f8");

/// Adds both materials, and lets any shader import from `rimlight::library`.
/// It goes after `DefaultPlugins`.
pub fn plugin(app: &mut App) {
    let library = Shader::from_wesl(rimlight::shaders::WGSL, "embedded://rimlight/library.wesl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&LIBRARY, library).expect("a UUID handle is never stale");
    app.add_plugins(MaterialPlugin::<CelShaded>::default());
    app.add_plugins(MaterialPlugin::<MtoonShaded>::default());
}

/// Draws albedo × (ambient + `rimlight::shade_cel_physical` for each light).
#[derive(Asset, AsBindGroup, Clone, Debug, Default, TypePath)]
pub struct CelShaded {
    #[uniform(0)]
    pub albedo: LinearRgba,
    #[uniform(0)]
    pub cel: Cel,
}

impl Material for CelShaded {
    fn fragment_shader() -> ShaderRef {
        "shaders/cel.wesl".into()
    }
}

/// Draws what `rimlight::mtoon_surface` computes.
///
/// Its `base` sets the alpha, the sides that are drawn and the normal map. The base's colour and
/// texture multiply the lit colour, and its `emissive_texture` multiplies the emission.
pub type MtoonShaded = ExtendedMaterial<StandardMaterial, MtoonLighting>;

/// What MToon has that a `StandardMaterial` has not, whose bindings are all below 100.
#[derive(Asset, AsBindGroup, Clone, Debug, Default, TypePath)]
pub struct MtoonLighting {
    #[uniform(100)]
    pub mtoon: MtoonMaterial<Vec3>,
    /// Multiplies the shade colour.
    #[texture(101)]
    #[sampler(102)]
    pub shade_texture: Option<Handle<Image>>,
}

impl MaterialExtension for MtoonLighting {
    fn fragment_shader() -> ShaderRef {
        "shaders/mtoon.wesl".into()
    }

    /// Order-independent transparency would need a part in the shader.
    fn enable_oit() -> bool {
        false
    }
}
