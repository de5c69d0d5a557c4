//! Runs functions on a GPU, through wgpu.

mod adapter;
mod kernel;

use crate::catalog::{Backend, Error, Function, Target};
use crate::languages::print::{Language, Printer, WGSL};
use adapter::{choose_adapter, describe};
use core::fmt;
use kernel::WORKGROUP;
use pollster::block_on;
use std::collections::HashMap;
use std::format;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError, mpsc};
use std::vec::Vec;

/// A GPU on Vulkan, Metal or DirectX, as a [`Backend`].
///
/// It runs rimlight's functions from the very text of [`WGSL`], and your formulas as they are printed.
/// For a function from a shader file it runs rimlight's translation: the steps that the CPU runs.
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
    /// The arguments' buffer and the results', which are all that a shader is given.
    bindings: wgpu::BindGroupLayout,
    /// The pipelines that have been compiled, by their WGSL.
    pipelines: Mutex<HashMap<String, wgpu::ComputePipeline>>,
}

impl Gpu {
    /// Opens the fastest adapter.
    ///
    /// # Errors
    ///
    /// If there is none, or the environment variables rule out every one.
    pub fn new() -> Result<Self, Error> {
        let adapter = choose_adapter()?;
        Self::open(&adapter, &adapter.limits())
    }

    /// Opens an adapter with WebGPU's default limits, or with the `offered` ones that are lower.
    fn open(adapter: &wgpu::Adapter, offered: &wgpu::Limits) -> Result<Self, Error> {
        let name = describe(adapter);
        let mut wanted = wgpu::DeviceDescriptor::default();
        wanted.required_limits = wanted.required_limits.or_worse_values_from(offered);
        // A user's WGSL may declare bindings in any group, and wgpu holds even unused ones to this
        // limit.
        wanted.required_limits.max_bind_groups = offered.max_bind_groups;
        wanted.required_features = adapter.features() & wgpu::Features::SHADER_F16;
        let (device, queue) = block_on(adapter.request_device(&wanted))
            .map_err(|why| Error::new(format!("the GPU adapter {name} does not open: {why}")))?;
        let buffer = |binding: u32, read_only: bool| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let entries = &[buffer(0, true), buffer(1, false)];
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries };
        let bindings = attempt(&device, || device.create_bind_group_layout(&descriptor))?;
        Ok(Self { device, queue, adapter: name, bindings, pipelines: Mutex::default() })
    }

    /// The adapter's name and its API.
    #[must_use]
    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    /// A back end that runs the function `name` of your own WGSL, in place of the one it is given.
    ///
    /// The two must have the same parameters: an integer is an `i32` or a `u32`, and a float is an
    /// `f16` where the function's precision makes it a half. `source` may have bindings and entry
    /// points of its own, but it is an error if the function uses a binding, since nothing is bound to it.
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

    /// Runs a function as rimlight prints it.
    fn run_own(
        &self,
        function: &Function,
        rows: &[impl Copy + Into<f64>],
    ) -> Result<Vec<f64>, Error> {
        if !function.program().images.is_empty() {
            return Err(Error::new("the gpu back end cannot sample an image: use simd"));
        }
        let text = if !function.is_printable() {
            kernel::of_steps(function)
        } else if function.is_built_in() {
            kernel::of_call(function, WGSL, None)?
        } else {
            kernel::of_call(function, &Printer::new(Language::Wgsl).print([function])?, None)?
        };
        self.run(text, function.name(), function, rows)
    }

    /// Runs a [`kernel`] on each row. `name` is the function that it calls, for messages.
    fn run(
        &self,
        text: String,
        name: &str,
        function: &Function,
        rows: &[impl Copy + Into<f64>],
    ) -> Result<Vec<f64>, Error> {
        let mut results = Vec::with_capacity(function.rows_in(rows.len())? * function.outputs());
        let pipeline = self.pipeline(text, name, function)?;
        let limits = self.device.limits();
        let row_bytes = size_of::<u32>() * function.inputs().max(kernel::result_words(function));
        let most_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let most_rows = (most_bytes as usize / row_bytes)
            .min(limits.max_compute_workgroups_per_dimension as usize * WORKGROUP);
        for chunk in rows.chunks(most_rows * function.inputs()) {
            let words = kernel::encode(function, chunk);
            let readback = attempt(&self.device, || self.dispatch(&pipeline, function, &words))?;
            let words = attempt(&self.device, || self.read(&readback))?.map_err(failed)?;
            kernel::decode(function, chunk, &words, &mut results)?;
        }
        Ok(results)
    }

    fn pipeline(
        &self,
        text: String,
        name: &str,
        function: &Function,
    ) -> Result<wgpu::ComputePipeline, Error> {
        if function.has_halves() && !self.device.features().contains(wgpu::Features::SHADER_F16) {
            return Err(Error::new(format!("{} cannot compute in half precision", self.adapter)));
        }
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pipeline) = pipelines.get(&text) {
            return Ok(pipeline.clone());
        }
        let (module, module_error) = catch(&self.device, || {
            let source = wgpu::ShaderSource::Wgsl(text.as_str().into());
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let (pipeline, pipeline_error) = catch(&self.device, || self.link(&module));
        match module_error.or(pipeline_error) {
            None => Ok(pipelines.entry(text).or_insert(pipeline).clone()),
            Some(error @ wgpu::Error::Validation { .. }) => {
                let messages = block_on(module.get_compilation_info()).messages;
                let why = messages.first().map_or(error.to_string(), |first| first.message.clone());
                Err(Error::new(format!(
                    "the shader does not compile. It must be valid WGSL, and define `{name}` with \
                     the parameters of `{}` and with no use of a binding.\n{why}",
                    function.name()
                )))
            }
            Some(error) => Err(failed(error)),
        }
    }

    /// The layout is stated, so a binding of the source's own is refused here if it is used.
    fn link(&self, module: &wgpu::ShaderModule) -> wgpu::ComputePipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        });
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module,
            entry_point: Some("rimlight_main"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    }

    /// Starts the work, and gives the buffer that its results are copied to.
    fn dispatch(
        &self,
        pipeline: &wgpu::ComputePipeline,
        function: &Function,
        rows: &[u32],
    ) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;

        let count = rows.len() / function.inputs();
        let size = (count * kernel::result_words(function) * size_of::<u32>()) as u64;
        let buffer = |size: u64, usage: Usage| -> wgpu::Buffer {
            let descriptor =
                wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            self.device.create_buffer(&descriptor)
        };
        let inputs = buffer(size_of_val(rows) as u64, Usage::STORAGE | Usage::COPY_DST);
        let outputs = buffer(size, Usage::STORAGE | Usage::COPY_SRC);
        let readback = buffer(size, Usage::MAP_READ | Usage::COPY_DST);
        self.queue.write_buffer(&inputs, 0, bytemuck::cast_slice(rows));
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bindings,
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
        readback
    }

    /// Waits for the work, and gives its results.
    fn read(
        &self,
        readback: &wgpu::Buffer,
    ) -> Result<Vec<u32>, std::boxed::Box<dyn core::error::Error>> {
        let (sender, mapped) = mpsc::channel();
        readback.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        // No error scope covers the wait: wgpu panics if the device fails during it.
        let wait = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        catch_unwind(wait).map_err(|_| "the device was lost, or ran out of memory")??;
        mapped.recv()??;
        let bytes = readback.get_mapped_range(..)?;
        Ok(bytemuck::cast_slice(&bytes).to_vec())
    }
}

/// Does `work`, and gives the error that wgpu would otherwise panic with. A lack of memory or an
/// internal error comes first, since it also makes what follows invalid.
fn catch<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};

    let scopes = [Validation, Internal, OutOfMemory].map(|kind| device.push_error_scope(kind));
    let result = work();
    let errors: Vec<wgpu::Error> =
        scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
    (result, errors.into_iter().next())
}

/// [`catch`], for work whose result is of no use after an error.
fn attempt<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    let (result, error) = catch(device, work);
    error.map_or(Ok(result), |why| Err(failed(why)))
}

fn failed(why: impl fmt::Display) -> Error {
    Error::new(format!("the GPU failed: {why}"))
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
        self.run_own(function, rows)
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        function.check_exact(rows)?;
        self.run_own(function, rows)
    }
}

/// The back end of [`Gpu::wgsl`].
struct HandWritten<'a> {
    gpu: &'a Gpu,
    source: &'a str,
    name: &'a str,
}

impl HandWritten<'_> {
    fn run(&self, function: &Function, rows: &[impl Copy + Into<f64>]) -> Result<Vec<f64>, Error> {
        let text = kernel::of_call(function, self.source, Some(self.name))?;
        self.gpu.run(text, self.name, function, rows)
    }
}

impl Backend for HandWritten<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn target(&self) -> Target {
        Target::Gpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        self.run(function, rows)
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        function.check_exact(rows)?;
        self.run(function, rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lack_of_memory_is_caught() {
        let Gpu { device, .. } = Gpu::new().unwrap();
        // 128 GiB each, and within every limit.
        let huge = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 2048, height: 2048, depth_or_array_layers: 2048 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D3,
            format: wgpu::TextureFormat::Rgba32Float,
            usage: wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let (_, error) = catch(&device, || [(); 4].map(|()| device.create_texture(&huge)));
        assert!(matches!(error, Some(wgpu::Error::OutOfMemory { .. })), "{error:?}");
    }

    #[test]
    fn a_small_adapter_is_asked_for_no_more_than_it_has() {
        let small = wgpu::Limits { max_buffer_size: 4096, ..wgpu::Limits::downlevel_defaults() };
        let gpu = Gpu::open(&choose_adapter().unwrap(), &small).unwrap();
        assert!(gpu.device.limits().check_limits(&small));
        let rim = crate::catalog::find("rim").unwrap();
        let one = gpu.evaluate(rim, &rim.example_row()).unwrap();
        assert_eq!(gpu.evaluate(rim, &rim.example_row().repeat(1000)).unwrap(), one.repeat(1000));
    }

    #[test]
    fn a_lost_device_is_an_error() {
        let gpu = Gpu::new().unwrap();
        let [compiled, fresh] = ["rim", "lambert"].map(|name| crate::catalog::find(name).unwrap());
        gpu.evaluate(compiled, &compiled.example_row()).unwrap();
        gpu.device.destroy();
        for function in [compiled, fresh] {
            let error = gpu.evaluate(function, &function.example_row()).unwrap_err().to_string();
            assert!(error.starts_with("the GPU failed: "), "{error}");
        }
    }
}
