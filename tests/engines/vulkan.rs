//! Runs WGSL, and the SPIR-V that is made of GLSL and HLSL, in a compute shader through wgpu.

use crate::harness::{Call, Compiler, Run, branches, most_outputs};
use crate::tools;
use pollster::block_on;
use rimlight::catalog::Error;
use rimlight::shaders::Language;
use std::io::Write;
use std::sync::LazyLock;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages as Usage, ShaderSource};

pub const GLSLANG: &[&str] = &["glslangValidator", "-V"];
pub const GLSLANG_HLSL: &[&str] = &["glslangValidator", "-V", "-D", "-e", "main"];

pub const WGSL: Compiler = Compiler {
    name: "wgsl",
    language: Language::Wgsl,
    compile: |library, calls| {
        in_parts(calls, |part| load(ShaderSource::Wgsl(wgsl(library, part).into()), part))
    },
};

pub const GLSL: Compiler = Compiler {
    name: "glsl",
    language: Language::Glsl,
    compile: |library, calls| {
        in_parts(calls, |part| load_compiled(GLSLANG, &glsl(library, part), part))
    },
};

pub const HLSL: Compiler = Compiler {
    name: "hlsl",
    language: Language::Hlsl,
    compile: |library, calls| {
        in_parts(calls, |part| load_compiled(GLSLANG_HLSL, &hlsl(library, part), part))
    },
};

/// The time that Mesa's software renderer takes to compile a shader grows much faster than its length.
const CALLS_PER_SHADER: usize = 16;

pub const WORKGROUP: usize = 64;

/// The adapter that `WGPU_ADAPTER_NAME` names, or else the fastest.
pub static GPU: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY);
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let fastest = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = block_on(wgpu::util::initialize_adapter_from_env(&instance, None))
        .or_else(|_| block_on(instance.request_adapter(&fastest)))
        .expect("a GPU, or Debian's mesa-vulkan-drivers and libvulkan1");
    let info = adapter.get_info();
    #[allow(clippy::explicit_write, reason = "`eprintln!` would show only if a test fails")]
    writeln!(std::io::stderr(), "adapter: {} on {:?}", info.name, info.backend).unwrap();
    let required_features = adapter.features() & wgpu::Features::PASSTHROUGH_SHADERS;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    block_on(adapter.request_device(&descriptor)).unwrap()
});

/// What a compute shader reads: the call's number, the lengths of a row of arguments and of
/// results, and then the rows, padded to whole workgroups.
pub fn job(calls: &[Call], which: usize, rows: &[f32]) -> Vec<f32> {
    let (inputs, outputs) = (calls[which].function.inputs(), calls[which].function.outputs());
    let mut job = [&[which, inputs, outputs].map(|number| number as f32), rows].concat();
    job.resize(3 + rows.len().next_multiple_of(WORKGROUP * inputs), 0.0);
    job
}

pub fn wgsl(library: &str, calls: &[Call]) -> String {
    format!(
        "{library}
        @group(0) @binding(0) var<storage, read_write> job: array<f32>;
        @group(0) @binding(1) var<storage, read_write> results: array<f32>;
        var<private> row: i32;
        fn given(i: i32) -> f32 {{ return job[3 + row * i32(job[1]) + i]; }}
        @compute @workgroup_size({WORKGROUP})
        fn main(@builtin(global_invocation_id) id: vec3u) {{
            row = i32(id.x);
            let which = i32(job[0]);
            var found: array<f32, {}>;
            {}
            for (var i = 0; i < i32(job[2]); i++) {{ results[row * i32(job[2]) + i] = found[i]; }}
        }}",
        most_outputs(calls),
        branches(calls)
    )
}

/// The compute shader of GLSL and HLSL, which differ only in what they declare.
fn c_like(main: &str, calls: &[Call]) -> String {
    format!(
        "#define given(i) job[3 + row * int(job[1]) + i]
        {main}
            int which = int(job[0]);
            float found[{}];
            {}
            for (int i = 0; i < int(job[2]); i++) {{ results[row * int(job[2]) + i] = found[i]; }}
        }}\n",
        most_outputs(calls),
        branches(calls)
    )
}

pub fn glsl(library: &str, calls: &[Call]) -> String {
    let main = format!(
        "layout(binding = 0) buffer Job {{ float job[]; }};
        layout(binding = 1) buffer Results {{ float results[]; }};
        layout(local_size_x = {WORKGROUP}) in;
        void main() {{ int row = int(gl_GlobalInvocationID.x);"
    );
    format!("#version 450\n{library}\n{}", c_like(&main, calls))
}

pub fn hlsl(library: &str, calls: &[Call]) -> String {
    let main = format!(
        "[[vk::binding(0)]] RWStructuredBuffer<float> job;
        [[vk::binding(1)]] RWStructuredBuffer<float> results;
        [numthreads({WORKGROUP}, 1, 1)]
        void main(uint3 id : SV_DispatchThreadID) {{ int row = int(id.x);"
    );
    format!("{library}\n{}", c_like(&main, calls))
}

pub fn module(source: ShaderSource) -> wgpu::ShaderModule {
    let scope = GPU.0.push_error_scope(wgpu::ErrorFilter::Validation);
    let module = GPU.0.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let failed = block_on(scope.pop()).is_some();
    assert!(!failed, "{:#?}", block_on(module.get_compilation_info()).messages);
    module
}

/// Spreads the calls over several shaders.
fn in_parts<'a>(calls: &'a [Call], load: impl Fn(&'a [Call]) -> Run<'a>) -> Run<'a> {
    let parts: Vec<Run> = calls.chunks(CALLS_PER_SHADER).map(load).collect();
    Box::new(move |which, rows| parts[which / CALLS_PER_SHADER](which % CALLS_PER_SHADER, rows))
}

/// Loads the SPIR-V that `compiler` makes of `text`.
pub fn load_compiled<'a>(compiler: &[&str], text: &str, calls: &'a [Call]) -> Run<'a> {
    load(wgpu::util::make_spirv(&tools::spirv(compiler, "shader.comp", text)), calls)
}

pub fn load<'a>(source: ShaderSource, calls: &'a [Call]) -> Run<'a> {
    load_module(&module(source), None, calls)
}

pub fn load_module<'a>(
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
    calls: &'a [Call],
) -> Run<'a> {
    let device = &GPU.0;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout,
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    Box::new(move |which, rows| -> Result<Vec<f32>, Error> {
        let function = calls[which].function;
        let count = function.count_rows(rows)?;
        let blank = vec![f32::NAN; count.next_multiple_of(WORKGROUP) * function.outputs()];
        let buffers = [job(calls, which, rows), blank].map(|numbers| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&numbers),
                usage: Usage::STORAGE | Usage::COPY_SRC,
            })
        });
        let mut results = compute(&pipeline, &buffers, count.div_ceil(WORKGROUP) as u32);
        results.truncate(count * function.outputs());
        Ok(results)
    })
}

/// Runs a pipeline on its two buffers, and reads the second.
pub fn compute(
    pipeline: &wgpu::ComputePipeline,
    buffers: &[wgpu::Buffer; 2],
    workgroups: u32,
) -> Vec<f32> {
    let entries = [0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: buffers[binding as usize].as_entire_binding(),
    });
    let layout = &pipeline.get_bind_group_layout(0);
    let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
    read(buffers[1].size(), |encoder, readback| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &GPU.0.create_bind_group(&group), &[]);
        pass.dispatch_workgroups(workgroups, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&buffers[1], 0, readback, 0, None);
    })
}

/// Submits commands that fill a buffer of `size` bytes, and reads it.
pub fn read(size: u64, fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<f32> {
    let (device, queue) = &*GPU;
    let usage = Usage::MAP_READ | Usage::COPY_DST;
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    let readback = device.create_buffer(&descriptor);
    let mut encoder = device.create_command_encoder(&Default::default());
    fill(&mut encoder, &readback);
    queue.submit([encoder.finish()]);
    // Another test's thread may be the one that polls the mapping to its end.
    let (sender, mapped) = std::sync::mpsc::channel();
    readback.map_async(wgpu::MapMode::Read, .., move |outcome| sender.send(outcome).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    tools::floats(&readback.get_mapped_range(..).unwrap())
}
