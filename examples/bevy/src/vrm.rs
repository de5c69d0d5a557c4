//! Loads `.vrm` files: the meshes and textures by Bevy's glTF loader, and MToon by rimlight's.

use crate::materials::{MtoonLighting, MtoonShaded};
use bevy::asset::{AssetLoader, LoadContext, io::Reader};
use bevy::gltf::extensions::{
    ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers,
};
use bevy::gltf::{
    DefaultGltfImageSampler, GltfLoader, GltfLoaderSettings, GltfMaterial, GltfPlugin, gltf,
};
use bevy::image::CompressedImageFormats;
use bevy::pbr::gltf::standard_material_from_gltf_material;
use bevy::prelude::*;
use rimlight::gltf::{Document, Model};
use rimlight::{MtoonMaterial, convert};
use std::sync::Arc;

/// Lets the `AssetServer` load a `.vrm` as it does a `.glb`. It goes after `materials::plugin`.
pub fn plugin(app: &mut App) {
    let handlers = app.world().resource::<GltfExtensionHandlers>().0.clone();
    app.register_asset_loader(VrmLoader(GltfExtensionHandlers(handlers)));
}

/// Holds the app's own glTF handlers, one of which gives each mesh a `StandardMaterial`.
#[derive(TypePath)]
struct VrmLoader(GltfExtensionHandlers);

impl AssetLoader for VrmLoader {
    type Asset = Gltf;
    type Settings = GltfLoaderSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &GltfLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Gltf> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let document = Document::from_bytes(&bytes)?;

        let mut handlers = self.0.0.read().await.clone();
        handlers.push(Box::new(MtoonHandler { document, shade_indices: vec![], textures: vec![] }));
        let loader = GltfLoader {
            extensions: Arc::new(handlers.into()),
            supported_compressed_formats: CompressedImageFormats::NONE,
            default_sampler: DefaultGltfImageSampler::new(&GltfPlugin::default().default_sampler)
                .get_internal(),
            custom_vertex_attributes: default(),
            default_convert_coordinates: default(),
            default_skinned_mesh_bounds_policy: default(),
            default_mesh_compression: GltfPlugin::default().mesh_compression,
        };
        Ok(GltfLoader::load_gltf(&loader, &bytes, context, settings).await?)
    }

    fn extensions(&self) -> &[&str] {
        &["vrm"]
    }
}

/// Puts an `MtoonShaded` in place of the `StandardMaterial`, where the file has MToon.
#[derive(Clone)]
struct MtoonHandler {
    document: Document,
    /// For each material, which of `textures` multiplies its shade colour.
    shade_indices: Vec<Option<usize>>,
    textures: Vec<Handle<Image>>,
}

impl MtoonHandler {
    fn mtoon(&self, material: &gltf::Material) -> Option<MtoonLighting> {
        let index = material.index()?;
        let Model::Mtoon { material, .. } = self.document.materials[index].model else {
            return None;
        };
        let mtoon: MtoonMaterial<Vec3> = convert(material);
        let shade_texture = self.shade_indices[index].and_then(|index| self.textures.get(index));
        Some(MtoonLighting { mtoon, shade_texture: shade_texture.cloned() })
    }
}

impl GltfExtensionHandler for MtoonHandler {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(&mut self, _: &mut LoadContext, file: &gltf::Gltf, _: &GltfLoaderSettings) {
        self.shade_indices = file.materials().map(|own| shade_index(file, &own)).collect();
    }

    fn on_texture(&mut self, _: &gltf::Texture, texture: Handle<Image>) {
        self.textures.push(texture);
    }

    fn on_material(
        &mut self,
        context: &mut LoadContext,
        material: &gltf::Material,
        _: Handle<GltfMaterial>,
        fallback: &GltfMaterial,
        label: &str,
    ) {
        let Some(extension) = self.mtoon(material) else { return };
        let base = StandardMaterial {
            // The lit colour has this factor already.
            base_color: Color::WHITE.with_alpha(fallback.base_color.alpha()),
            // A VRM says that it is unlit, for readers that lack MToon.
            unlit: false,
            ..standard_material_from_gltf_material(fallback)
        };
        context.add_labeled_asset(format!("{label}/mtoon"), MtoonShaded { base, extension });
    }

    fn on_spawn_mesh_and_material(
        &mut self,
        context: &mut LoadContext,
        _: &gltf::Primitive,
        _: &gltf::Mesh,
        material: &gltf::Material,
        mesh: &mut EntityWorldMut,
        label: &str,
    ) {
        if self.mtoon(material).is_some() {
            let mtoon = context.get_label_handle::<MtoonShaded>(format!("{label}/mtoon"));
            mesh.remove::<MeshMaterial3d<StandardMaterial>>().insert(MeshMaterial3d(mtoon));
        }
    }
}

/// The number of a material's shade texture, in VRM 1.0 or 0.x.
fn shade_index(file: &gltf::Gltf, material: &gltf::Material) -> Option<usize> {
    let index = match material.extension_value("VRMC_materials_mtoon") {
        Some(mtoon) => &mtoon["shadeMultiplyTexture"]["index"],
        None => {
            let properties =
                &file.extension_value("VRM")?["materialProperties"][material.index()?];
            &properties["textureProperties"]["_ShadeTexture"]
        }
    };
    index.as_u64()?.try_into().ok()
}
