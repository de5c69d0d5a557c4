//! `rl_band_pixel`, drawn. That it is harmless in a compute shader, the other tests show.

use crate::tools;
use crate::vulkan::{self, GLSLANG, GLSLANG_HLSL, GPU};
use rimlight::shaders::{GLSL, HLSL, WGSL};
use wgpu::ShaderSource;

/// The one pixel whose centre, 20.5, is less than half a pixel from 20.25, where 3x = 60.75.
const EDGE: usize = 20;

/// Draws a row of `rl_band_pixel(3.0 * x, 60.75)`.
fn check(fragment: ShaderSource) {
    let device = &GPU.0;
    let triangle = "@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(f32(i & 1) * 4.0 - 1.0, f32(i & 2) * 2.0 - 1.0, 0.0, 1.0);
    }";
    let format = wgpu::TextureFormat::R32Float;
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
    let size = wgpu::Extent3d { width: 64, ..Default::default() };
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
    let row = vulkan::read(4 * u64::from(size.width), |encoder, buffer| {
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
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout: Default::default() };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, size);
    });
    assert_edge(&row);
}

/// Checks `rl_band_pixel(3.0 * x, 60.75)` at the centres of a line of pixels.
pub fn assert_edge(row: &[f32]) {
    assert!(row[..EDGE].iter().all(|&x| x == 0.0), "{row:?}");
    assert!((row[EDGE] - rimlight::band(61.5, 60.75, 3.0)).abs() < 1e-5, "{row:?}");
    assert!(row[EDGE + 1..].iter().all(|&x| x == 1.0), "{row:?}");
}

#[test]
fn in_wgsl() {
    let main = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) f32 {
        return rl_band_pixel(3.0 * at.x, 60.75);
    }";
    check(ShaderSource::Wgsl(format!("{WGSL}{main}").into()));
}

#[test]
fn in_glsl() {
    let main = "layout(location = 0) out float result;
        void main() { result = rl_band_pixel(3.0 * gl_FragCoord.x, 60.75); }";
    let text = format!("#version 450\n#define RL_FRAGMENT\n{GLSL}{main}\n");
    check(wgpu::util::make_spirv(&tools::spirv(GLSLANG, "shader.frag", &text)));
}

#[test]
fn in_hlsl() {
    let main = "float main(float4 at : SV_Position) : SV_Target {
        return rl_band_pixel(3.0 * at.x, 60.75);
    }";
    let text = format!("#define RL_FRAGMENT\n{HLSL}{main}\n");
    check(wgpu::util::make_spirv(&tools::spirv(GLSLANG_HLSL, "shader.frag", &text)));
}
