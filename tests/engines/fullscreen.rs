//! Runs a fragment shader, with its derivatives, on every pixel of a picture.

use crate::vulkan::{self, GPU};
use rimlight::glam::Vec4;
use wgpu::ShaderSource;

/// The pixels, row by row. The width is a multiple of 16.
pub fn draw(fragment: ShaderSource, width: u32, height: u32) -> Vec<Vec4> {
    let device = &GPU.0;
    let triangle = "@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(f32(i & 1) * 4.0 - 1.0, f32(i & 2) * 2.0 - 1.0, 0.0, 1.0);
    }";
    let format = wgpu::TextureFormat::Rgba32Float;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &vulkan::module(ShaderSource::Wgsl(triangle.into())),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &vulkan::module(fragment),
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let floats = vulkan::read(16 * u64::from(width * height), |encoder, buffer| {
        let view = &target.create_view(&Default::default());
        let ops = Default::default();
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let color_attachments = &[Some(color)];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * width), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, size);
    });
    floats.chunks(4).map(Vec4::from_slice).collect()
}
