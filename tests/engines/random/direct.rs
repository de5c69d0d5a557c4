//! Hands glslang's SPIR-V straight to the driver. wgpu would first translate it, and it refuses or
//! miscompiles about one random program in three.

use crate::harness::{Call, Compiler, Run};
use crate::tools;
use crate::vulkan::{self, GLSLANG, GLSLANG_HLSL, GPU};
use rimlight::shaders::Language;

pub const GLSL: Compiler = Compiler {
    name: "glsl",
    language: Language::Glsl,
    compile: |library, calls| load(GLSLANG, &vulkan::glsl(library, calls), calls),
};

pub const HLSL: Compiler = Compiler {
    name: "hlsl",
    language: Language::Hlsl,
    compile: |library, calls| load(GLSLANG_HLSL, &vulkan::hlsl(library, calls), calls),
};

fn load<'a>(compiler: &[&str], text: &str, calls: &'a [Call]) -> Run<'a> {
    let (device, spirv) = (&GPU.0, tools::spirv(compiler, "shader.comp", text));
    let main = wgpu::PassthroughShaderEntryPoint { name: "main".into(), workgroup_size: (0, 0, 0) };
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        entry_points: vec![main].into(),
        spirv: Some(wgpu::util::make_spirv_raw(&spirv)),
        ..Default::default()
    };
    // SAFETY: glslang made the module, which keeps within its two buffers and whose loops all end.
    #[expect(unsafe_code, reason = "wgpu cannot check what it does not translate")]
    let module = unsafe { device.create_shader_module_passthrough(descriptor) };
    let entries = [0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: false },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    });
    let buffers = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&device.create_bind_group_layout(&buffers))],
        ..Default::default()
    });
    vulkan::load_module(&module, Some(&layout), calls)
}
