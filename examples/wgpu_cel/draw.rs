//! One draw call into a texture.

use super::scene::{Scene, Vertex};
use rimlight::{buffer::Layout, glam::Mat4};
use std::error::Error;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The picture's width and height. wgpu copies rows in multiples of 64 pixels.
pub const SIZE: u32 = 512;

/// The shader gives linear colours, and this format encodes them.
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// WGSL has no `#include`: the library goes in front.
pub fn shader() -> String {
    [rimlight::shaders::WGSL, include_str!("cel.wgsl")].concat()
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(shader().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let vertices = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[Some(vertices)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        // A convex mesh needs no depth buffer once its back is culled.
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// The picture as sRGB bytes with alpha, from the top row down.
pub fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    clip_from_world: Mat4,
    scene: Scene,
    mesh: &[Vertex],
) -> Result<Vec<u8>, Box<dyn Error>> {
    let buffer = |contents: &[u8], usage: BufferUsages| -> wgpu::Buffer {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let camera = buffer(bytemuck::bytes_of(&clip_from_world), BufferUsages::UNIFORM);
    let scene = buffer(&Layout::Uniform.bytes(&[scene]), BufferUsages::UNIFORM);
    let vertices = buffer(bytemuck::cast_slice(mesh), BufferUsages::VERTEX);
    let blank = vec![0; (4 * SIZE * SIZE) as usize];
    let pixels = buffer(&blank, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
    let pipeline = pipeline(device);
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: scene.as_entire_binding() },
        ],
    });
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE, height: SIZE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.set_vertex_buffer(0, vertices.slice(..));
    pass.draw(0..mesh.len().try_into()?, 0..1);
    drop(pass);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());

    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&pixels, wgpu::MapMode::Read, .., move |outcome| {
        drop(sender.send(outcome));
    });
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    mapped.recv()??;
    Ok(pixels.get_mapped_range(..)?.to_vec())
}
