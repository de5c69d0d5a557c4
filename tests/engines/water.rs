//! A game's water from one source, both ways: the GPU runs the text with a real uniform, and the CPU
//! floats buoys on the same sea.

#[path = "../data/shaders/water.rs"]
mod ported;

use crate::{game, vulkan};
use rimlight::buffer::Layout;
use rimlight::catalog::{Function, Target};
use rimlight::glam::{Vec2, Vec3, vec3};
use rimlight::math::internal::Decompose;
use rimlight::read::Reader;
use rimlight::shaders::{Language, Printer};
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

const WGSL: &str = include_str!("../../examples/one_source/src/water.wgsl");
const TIME: f32 = 600.0;

/// Buoys on a circle of 200 m.
fn buoys() -> Vec<Vec3> {
    (0..256).map(|at| Vec2::from_angle(at as f32) * 200.0).map(|at| vec3(at.x, 0.0, at.y)).collect()
}

/// What the GPU finds for each buoy. `text` binds the sea, and the two expressions use `position`.
fn on_gpu(text: &str, [height, foam]: [&str; 2], sea: &[u8]) -> Vec<[f32; 2]> {
    let text = format!(
        "{text}
        @group(0) @binding(1) var<storage, read_write> buoys: array<vec2f>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
            let position = vec3f(buoys[id.x].x, 0.0, buoys[id.x].y);
            buoys[id.x] = vec2f({height}, {foam});
        }}"
    );
    let device = &vulkan::GPU.0;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &vulkan::module(wgpu::ShaderSource::Wgsl(text.into())),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let points: Vec<f32> = buoys().iter().flat_map(|at| [at.x, at.z]).collect();
    let usage = Usage::UNIFORM | Usage::STORAGE | Usage::COPY_SRC;
    let buffers = [sea, bytemuck::cast_slice(&points)].map(|contents| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    });
    vulkan::compute(&pipeline, &buffers, buoys().len() as u32).as_chunks().0.to_vec()
}

/// Requires both processors' heights to lie in a narrow bound, and their foam to be equal. Where a shader's
/// own reduction of an angle wraps, the bound spans a whole wave, and `wraps` buoys may lie there.
fn assert_agree(
    sea_level: &Function,
    wraps: usize,
    cpu: impl Fn(Vec3) -> [f32; 2],
    gpu: &[[f32; 2]],
) {
    let (sea, mut wide) = (game::weather(), 0);
    for (buoy, [height, foam]) in buoys().into_iter().zip(gpu) {
        let row = rimlight::catalog::row((buoy, TIME, sea));
        let (bound, own) = (sea_level.bounds_exact(Target::Gpu, &row).unwrap()[0], cpu(buoy));
        assert!(
            [own[0], *height].iter().all(|&own| bound.contains(own.into())),
            "{own:?} and {height} in {bound}"
        );
        assert_eq!(own[1], *foam);
        assert!((own[0] - height).abs() < 0.002, "{own:?} and {height}");
        wide += usize::from(bound.width() >= 0.02);
    }
    assert!(wide <= wraps, "{wide}");
}

#[test]
fn from_rust() {
    let (functions, sea) =
        ([Function::of::<game::sea_level>(), Function::of::<game::foam>()], game::weather());
    let text = Printer::new(Language::Wgsl).print(&functions).unwrap()
        + "@group(0) @binding(0) var<uniform> sea: RlSeaStd140;";
    let calls = [
        "rl_sea_level(position, 600.0, rl_sea_from_std140(sea))",
        "rl_foam(position, rl_sea_from_std140(sea))",
    ];
    let gpu = on_gpu(&text, calls, &Layout::Uniform.bytes(&[sea]));
    assert_agree(
        &functions[0],
        0,
        |buoy| [game::sea_level(buoy, TIME, sea), game::foam(buoy, sea)],
        &gpu,
    );
}

#[test]
fn from_wgsl() {
    let file = Reader::new().parse("water.wgsl", WGSL).unwrap();
    let read = ["sea_level", "foam"].map(|name| file.function(name).unwrap());
    let stale = "run `rimlight shader --language rust water.wgsl:sea_level water.wgsl:foam`";
    assert!(
        rimlight::shaders::rust(&read).unwrap() == include_str!("../data/shaders/water.rs"),
        "{stale}"
    );

    let sea: ported::Sea = Decompose::build(0, |at| game::weather().component(at));
    let gpu = on_gpu(
        WGSL,
        ["sea_level(position, 600.0)", "foam(position)"],
        &Layout::Uniform.bytes(&[sea]),
    );
    let cpu = |buoy| [ported::sea_level(buoy, TIME, sea), ported::foam(buoy, sea)];
    assert_agree(&Function::of::<ported::sea_level>(), 8, cpu, &gpu);
}
