//! Runs functions on a GPU, through wgpu.

use crate::catalog::{Backend, Error, Function, Target};
use crate::shaders::{Language, Printer, WGSL};
use core::fmt;
use pollster::block_on;
use std::collections::HashMap;
use std::format;
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError, mpsc};
use std::vec::Vec;
use wgpu::util::DeviceExt;

const WORKGROUP: usize = 64;

/// A GPU on Vulkan, Metal or DirectX, as a [`Backend`].
///
/// It runs rimlight's functions from the very text of [`WGSL`], and yours as they are printed.
/// The environment variables `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` choose among several.
///
/// ```no_run
/// use rimlight::{catalog, check::Check, gpu::Gpu};
///
/// Check::new(catalog::find("rim")?).assert(&[&Gpu::new()?]);
/// # Ok::<(), catalog::Error>(())
/// ```
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    adapter: String,
    /// By their source.
    pipelines: Mutex<HashMap<String, wgpu::ComputePipeline>>,
}

impl Gpu {
    /// Opens the fastest adapter.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn new() -> Result<Self, Error> {
        let missing = |why: &dyn fmt::Display| -> Error {
            Error::new(format!(
                "no GPU adapter: {why}. On Debian, mesa-vulkan-drivers and libvulkan1 give one in \
                 software"
            ))
        };
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let adapter = block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY))
            .into_iter()
            .filter(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted))
            .min_by_key(|adapter| match adapter.get_info().device_type {
                wgpu::DeviceType::DiscreteGpu => 0,
                wgpu::DeviceType::Cpu => 2,
                _ => 1,
            })
            .ok_or_else(|| missing(&"none was found on Vulkan, Metal or DirectX"))?;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor::default()))
            .map_err(|error| missing(&error))?;
        let info = adapter.get_info();
        let adapter = format!("{} on {:?}", info.name, info.backend);
        Ok(Self { device, queue, adapter, pipelines: Mutex::default() })
    }

    /// The adapter's name and its API.
    #[must_use]
    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    /// A back end that runs the function `name` of your own WGSL, in place of the one it is given.
    ///
    /// The two must have the same parameters. `source` has no bindings in group 0.
    ///
    /// ```no_run
    /// use rimlight::{catalog, check::Check, gpu::Gpu};
    ///
    /// let source = "fn diffuse(n: vec3f, l: vec3f) -> f32 { return saturate(dot(n, l)); }";
    /// Check::new(catalog::find("lambert")?).assert(&[&Gpu::new()?.wgsl(source, "diffuse")]);
    /// # Ok::<(), catalog::Error>(())
    /// ```
    #[must_use]
    pub fn wgsl<'a>(&'a self, source: &'a str, name: &'a str) -> impl Backend + 'a {
        HandWritten { gpu: self, source, name }
    }

    fn run(
        &self,
        source: &str,
        name: &str,
        function: &Function,
        rows: &[f32],
    ) -> Result<Vec<f64>, Error> {
        let mut results = Vec::with_capacity(function.count_rows(rows)? * function.outputs());
        let pipeline = self.pipeline(source, name, function)?;
        let limits = self.device.limits();
        let row_bytes = size_of::<f32>() * function.inputs().max(function.outputs());
        let most_rows = (limits.max_storage_buffer_binding_size as usize / row_bytes)
            .min(limits.max_compute_workgroups_per_dimension as usize * WORKGROUP);
        for chunk in rows.chunks(most_rows * function.inputs()) {
            self.dispatch(&pipeline, function, chunk, &mut results)
                .map_err(|why| Error::new(format!("the GPU failed: {why}")))?;
        }
        Ok(results)
    }

    fn pipeline(
        &self,
        source: &str,
        name: &str,
        function: &Function,
    ) -> Result<wgpu::ComputePipeline, Error> {
        let (inputs, outputs) = (function.inputs(), function.outputs());
        let call = Printer::new(Language::Wgsl).call_as(
            name,
            function,
            |index| format!("rimlight_inputs[rimlight_id.x * {inputs} + {index}]"),
            |index| format!("rimlight_outputs[rimlight_id.x * {outputs} + {index}]"),
        );
        // The source comes first, so that an error's line number is the user's own.
        let text = format!(
            "{source}\n\
             @group(0) @binding(0) var<storage, read> rimlight_inputs: array<f32>;\n\
             @group(0) @binding(1) var<storage, read_write> rimlight_outputs: array<f32>;\n\
             @compute @workgroup_size({WORKGROUP})\n\
             fn rimlight_main(@builtin(global_invocation_id) rimlight_id: vec3u) {{\n\
             if rimlight_id.x * {inputs} >= arrayLength(&rimlight_inputs) {{ return; }}\n\
             {call}}}\n"
        );
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pipeline) = pipelines.get(&text) {
            return Ok(pipeline.clone());
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(text.as_str().into()),
        });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: Some("rimlight_main"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
        if let Some(error) = block_on(scope.pop()) {
            let messages = block_on(module.get_compilation_info()).messages;
            let why = messages.first().map_or(error.to_string(), |first| first.message.clone());
            return Err(Error::new(format!(
                "the shader does not compile. It must be valid WGSL, with no bindings, and define \
                 `{name}` with the parameters of `{}`.\n{why}",
                function.name()
            )));
        }
        Ok(pipelines.entry(text).or_insert(pipeline).clone())
    }

    fn dispatch(
        &self,
        pipeline: &wgpu::ComputePipeline,
        function: &Function,
        rows: &[f32],
        results: &mut Vec<f64>,
    ) -> Result<(), std::boxed::Box<dyn core::error::Error>> {
        use wgpu::BufferUsages as Usage;

        let count = rows.len() / function.inputs();
        let size = (count * function.outputs() * size_of::<f32>()) as u64;
        let inputs = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(rows),
            usage: Usage::STORAGE,
        });
        let [outputs, readback] =
            [Usage::STORAGE | Usage::COPY_SRC, Usage::MAP_READ | Usage::COPY_DST].map(|usage| {
                let descriptor =
                    wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
                self.device.create_buffer(&descriptor)
            });
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: inputs.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: outputs.as_entire_binding() },
            ],
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP) as u32, 1, 1);
        }
        encoder.copy_buffer_to_buffer(&outputs, 0, &readback, 0, size);
        self.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        readback.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.recv()??;
        let bytes = readback.get_mapped_range(..)?;
        results.extend(bytemuck::cast_slice::<u8, f32>(&bytes).iter().map(|&x| f64::from(x)));
        Ok(())
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").field("adapter", &self.adapter).finish_non_exhaustive()
    }
}

impl Backend for Gpu {
    fn name(&self) -> &str {
        "gpu"
    }

    fn target(&self) -> Target {
        Target::Gpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let name = format!("rl_{}", function.name());
        if function.is_built_in() {
            return self.run(WGSL, &name, function, rows);
        }
        self.run(&Printer::new(Language::Wgsl).print([function])?, &name, function, rows)
    }
}

struct HandWritten<'a> {
    gpu: &'a Gpu,
    source: &'a str,
    name: &'a str,
}

impl Backend for HandWritten<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn target(&self) -> Target {
        Target::Gpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        self.gpu.run(self.source, self.name, function, rows)
    }
}
