//! The GPU benchmarks, with the data on the device. A software adapter says nothing of speed.

mod precision;

use pollster::block_on;
use std::time::Instant;
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

/// The elements in one row of a dispatch. `kernels.wgsl` has the same number.
const ROW: u64 = 1 << 20;

/// Each kernel, and how many `vec4f` it reads and writes for an element.
const KERNELS: [(&str, u64); 7] = [
    ("copy", 2),
    ("rim", 3),
    ("blinn_phong", 3),
    ("schlick", 2),
    ("spot", 2),
    ("cel", 4),
    ("cel_unguarded", 4),
];

struct Bench {
    device: wgpu::Device,
    queue: wgpu::Queue,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    bindings: wgpu::BindGroup,
    results: wgpu::Buffer,
    rows: u64,
}

/// The `Scene` of `kernels.wgsl`.
fn scene() -> Vec<f32> {
    let lamp = |k: u8| -> [f32; 8] {
        let (sin, cos) = f32::from(k).sin_cos();
        [2.5 * cos, 0.3 * f32::from(k) - 1.0, 2.5 * sin, 8.0, 0.3, 0.3, 0.3, 0.0]
    };
    let sun_and_power = [-0.48, 0.6, 0.64, 3.3];
    let cel = [0.46, 0.55, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1, 0.0, 0.0, 0.0];
    (0..8).flat_map(lamp).chain(sun_and_power).chain(cel).collect()
}

impl Bench {
    fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = block_on(instance.request_adapter(&options)).expect("a GPU adapter");
        let (info, required_limits) = (adapter.get_info(), adapter.limits());
        let rows = if info.device_type == wgpu::DeviceType::Cpu { 1 } else { 32 };
        let rows = rows.min(required_limits.max_storage_buffer_binding_size / (16 * ROW));
        println!("{}, driver {}, {} elements", info.name, info.driver_info, rows * ROW);
        let required_features = adapter.features() & wgpu::Features::SHADER_F16;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&descriptor)).unwrap();

        let module = module(&device, "", "");
        let arrays =
            [(); 4].map(|()| buffer(&device, 16 * ROW * rows, Usage::STORAGE | Usage::COPY_SRC));
        let uniforms = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&scene()),
            usage: Usage::UNIFORM,
        });
        let entry = |binding: u32| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: match binding {
                    4 => wgpu::BufferBindingType::Uniform,
                    _ => wgpu::BufferBindingType::Storage { read_only: false },
                },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[0, 1, 2, 3, 4].map(entry),
        });
        let entries: Vec<wgpu::BindGroupEntry<'_>> = (0..)
            .zip(arrays.iter().chain([&uniforms]))
            .map(|(binding, own)| wgpu::BindGroupEntry {
                binding,
                resource: own.as_entire_binding(),
            })
            .collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &group, entries: &entries };
        let bindings = device.create_bind_group(&descriptor);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&group)],
            ..Default::default()
        });
        Self { device, queue, module, layout, bindings, results: arrays[3].clone(), rows }
    }

    fn pipeline(&self, name: &str) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            module: &self.module,
            entry_point: Some(name),
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// The seconds that one of `repeats` dispatches takes.
    fn time(&self, pipeline: &wgpu::ComputePipeline, repeats: u64) -> f64 {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        (0..repeats).for_each(|_| pass.dispatch_workgroups(ROW as u32 / 256, self.rows as u32, 1));
        drop(pass);
        let commands = encoder.finish();
        let start = Instant::now();
        self.queue.submit([commands]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        start.elapsed().as_secs_f64() / repeats as f64
    }

    /// The first results of a kernel.
    fn sample(&self, name: &str) -> Vec<f32> {
        self.time(&self.pipeline(name), 1);
        let readback = buffer(&self.device, ROW, Usage::MAP_READ | Usage::COPY_DST);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&self.results, 0, &readback, 0, ROW);
        self.queue.submit([encoder.finish()]);
        readback.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        bytemuck::cast_slice(&readback.get_mapped_range(..).unwrap()).to_vec()
    }
}

/// The library and the kernels, between two other texts.
fn module(device: &wgpu::Device, before: &str, after: &str) -> wgpu::ShaderModule {
    let source = [before, rimlight::shaders::WGSL, include_str!("kernels.wgsl"), after].concat();
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

fn buffer(device: &wgpu::Device, size: u64, usage: Usage) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn main() {
    let mut bench = Bench::new();
    bench.sample("fill");
    for (ours, theirs) in bench.sample("cel").into_iter().zip(bench.sample("cel_unguarded")) {
        assert!((ours - theirs).abs() < 5e-3, "the two cel shaders differ: {ours}, {theirs}");
    }

    let pipelines = KERNELS.map(|(name, _)| bench.pipeline(name));
    let rounds = [(); 9].map(|()| pipelines.each_ref().map(|own| bench.time(own, 2 * bench.rows)));
    let median = |kernel: usize| -> f64 {
        let mut times = rounds.map(|round| round[kernel]);
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    let bandwidth = |k: usize| (16 * KERNELS[k].1 * ROW * bench.rows) as f64 / median(k);
    for (k, (name, _)) in KERNELS.iter().enumerate() {
        let (ms, rate, share) = (1e3 * median(k), 1e-9 * bandwidth(k), bandwidth(k) / bandwidth(0));
        println!("{name:14} {ms:7.3} ms {rate:7.0} GB/s {share:5.2} of a copy's bandwidth");
    }
    println!("cel takes {:.2} times as long as the unguarded shader", median(5) / median(6));
    precision::run(&mut bench);
}
