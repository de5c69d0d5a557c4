//! Lookup textures, sampled on a GPU.

use crate::common::{Folder, Png, own_function, picture, text};
use pollster::block_on;
use rimlight::catalog::Scalar;
use rimlight::plot::Texture;
use rimlight::reference::{self, linear_to_srgb};
use wgpu::util::DeviceExt;

/// Few enough texels that a shift of half of one is far outside the tolerance.
const WIDTH: usize = 64;

/// Four samples to a texel, from the middle of the first to the middle of the last.
const SAMPLES: usize = 4 * (WIDTH - 1) + 1;

const SHADER: &str = "
@group(0) @binding(0) var table: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<storage, read_write> samples: array<vec4f>;
@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let u = (0.5 + f32(id.x) / 4.0) / f32(textureDimensions(table).x);
    samples[id.x] = textureSampleLevel(table, smoothly, vec2f(u, 0.5), 0.0);
}";

/// Loads a file as an engine would, going by what the file says, and samples it with filtering.
fn sample(png: &Png) -> Vec<[f32; 4]> {
    use wgpu::{BufferUsages as Usage, TextureFormat as Format};

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = block_on(instance.request_adapter(&Default::default())).expect("a GPU adapter");
    let required_features = wgpu::Features::TEXTURE_FORMAT_16BIT_NORM;
    let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).unwrap();

    let (format, bytes) = match (png.info.bit_depth, png.info.srgb) {
        (png::BitDepth::Eight, None) => (Format::Rgba8Unorm, 1),
        (png::BitDepth::Eight, Some(_)) => (Format::Rgba8UnormSrgb, 1),
        _ => (Format::Rgba16Unorm, 2),
    };
    let texels = png.frames[0].chunks(png.info.bytes_per_pixel());
    let channels = texels.flat_map(|texel| texel.chunks(bytes).cycle().take(4));
    let little_endian: Vec<u8> =
        channels.flat_map(|channel| channel.iter().rev().copied()).collect();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: png.info.width, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        device.create_texture_with_data(&queue, &descriptor, Default::default(), &little_endian);
    let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter,
        min_filter,
        ..Default::default()
    });
    let buffer = |usage: Usage| {
        let size = 16 * SAMPLES as u64;
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    };
    let (samples, copy) =
        (buffer(Usage::STORAGE | Usage::COPY_SRC), buffer(Usage::MAP_READ | Usage::COPY_DST));

    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let view = texture.create_view(&Default::default());
    let resources = [
        wgpu::BindingResource::TextureView(&view),
        wgpu::BindingResource::Sampler(&sampler),
        samples.as_entire_binding(),
    ];
    let entries =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let (layout, entries) = (&pipeline.get_bind_group_layout(0), &entries.collect::<Vec<_>>());
    let group =
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

    let mut commands = device.create_command_encoder(&Default::default());
    let mut pass = commands.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(SAMPLES as u32, 1, 1);
    drop(pass);
    commands.copy_buffer_to_buffer(&samples, 0, &copy, 0, None);
    queue.submit([commands.finish()]);
    copy.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    bytemuck::cast_slice(&copy.get_mapped_range(..).unwrap()).to_vec()
}

/// Bakes in each form that GPUs have a format for, and compares the samples with `law`.
///
/// `bend` is the most that its second derivative is, which bounds the error between texels.
fn compare(words: &str, bend: f64, law: impl Fn(f64) -> [f64; 3]) {
    // A step of sRGB is up to 2.3 steps of light.
    for (form, step) in [("", 1.0 / 255.0), ("--srgb", 2.3 / 255.0), ("--bits 16", 1.0 / 65_535.0)]
    {
        // Half a step is lost in the file, and a filter may round to a step of its own.
        let tolerance = 1.5 * step + bend / (8 * WIDTH * WIDTH) as f64;
        let png = picture(&format!("bake {words} --width {WIDTH} {form}"));
        for (index, got) in sample(&png).into_iter().enumerate() {
            let u = (0.5 + index as f64 / 4.0) / WIDTH as f64;
            for (got, wanted) in got.into_iter().zip(law(u)) {
                let error = (f64::from(got) - wanted).abs();
                assert!(error <= tolerance, "{words} {form}: {got} at {u}, not {wanted}");
            }
        }
    }
}

#[test]
fn a_gpu_reads_the_function_back() {
    compare("fresnel_schlick f0=0.04", 20.0, |u| [reference::fresnel_schlick(u, 0.04, 1.0); 3]);
    compare("half_lambert", 2.0, |u| [u * u; 3]);
    compare("rim power=3 --range 0:1", 6.0, |u| [(1.0 - u).powi(3); 3]);
}

#[test]
fn a_gpu_reads_a_ramp_back() {
    compare("--stop 0:1,0,0.5:smooth --stop 1:0,1,0.25", 6.0, |u| {
        let t = u * u * (3.0 - 2.0 * u);
        [1.0 - t, t, 0.5 - t / 4.0]
    });
}

#[test]
fn the_file_and_the_command_say_how_to_read_it() {
    let words = "bake attenuation_inverse_square --range 0:4 --levels 0:2 --width 4 --bits 16";
    let (file, said) = Folder::new().make("a.png", &format!("{words} --srgb"), &[]);
    let png = Png::new(&file);
    assert!(png.info.srgb.is_some() && said.contains("16-bit sRGB grey"), "{said}");
    assert!(
        said.contains("distance from 0 to 4") && said.contains("a result from 0 to 2"),
        "{said}"
    );
    assert_eq!(png.info.utf8_text[0].get_text().unwrap(), said.trim_end());
    let texel = |d: f64| (65_535.0 * linear_to_srgb((0.5 / (d * d)).min(1.0))).round() as u16;
    assert_eq!(png.frames[0], [0.5, 1.5, 2.5, 3.5].map(|d| texel(d).to_be_bytes()).concat());

    let linear = picture(words).info;
    assert_eq!((linear.srgb, linear.gama_chunk, png.info.gama_chunk), (None, None, None));
}

#[test]
fn colours_and_names_are_taken_as_eval_takes_them() {
    let stops = picture("bake --stop 0:#ff8000:constant --stop 0.5:#2080c0 --srgb --width 2");
    assert_eq!(stops.frames[0], [0xff, 0x80, 0x00, 0x20, 0x80, 0xc0]);
    let flat = picture("preview gooch cool=#2080c0 warm=#2080c0 --size 16");
    assert_eq!(flat.pixel(0, 8, 8), [0x20, 0x80, 0xc0]);
    let swept = picture(
        "preview shade_mtoon --sweep lit_color=#2080c0,#c08020 --size 16 --no-captions --light 0,0,1",
    );
    assert_eq!(swept.pixel(0, 8, 8), [0x20, 0x80, 0xc0]);

    let plot =
        |values: &str| text("csv", &format!("plot spot_light range=5 {values} --samples 9"), &[]);
    assert_eq!(plot("cone=godot --sweep falloff=urp,godot3"), plot("cone=3 --sweep falloff=4,7"));
}

#[test]
fn a_users_function_is_baked() {
    let baked = Texture::default().curve(&own_function(), &Scalar).unwrap();
    assert!(baked.description.contains("dot(normal, view)"), "{}", baked.description);
    let cosine: f64 = 2.0 * 255.5 / 256.0 - 1.0;
    let lit = (cosine.acos() + 45_f64.to_radians()).cos();
    let red = 255.0 * 0.95 * (lit + 1.0 - cosine) / 2.0;
    assert_eq!(Png::new(&baked.png).pixel(0, 255, 0)[0], red.round() as u8);
}
