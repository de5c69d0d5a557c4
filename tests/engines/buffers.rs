//! Buffers' bytes, read back by the GPU one field at a time.

use crate::harness::committed;
use crate::{tools, vulkan};
use rimlight::buffer::Layout;
use rimlight::math::internal::Type;
use rimlight::math::{Value, Vector, shader};
use rimlight::shaders::Language;
use rimlight::*;
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

/// The elements of each array.
const COUNT: usize = 3;

shader!(
    /// Every kind of field, each where it needs padding.
    struct Awkward<V: Vector> {
        first: V::Scalar,
        material: Cel<V::Scalar>,
        behind: V::Scalar,
        uv: V::Vec2,
        color: V,
        snug: V::Scalar,
        lone: V::Scalar,
        quad: V::Vec4,
        lamp: PointLight<V>,
        last: V::Vec2,
    }
);

/// `Awkward` in a shader. `ALIGNED` is what WGSL asks for in a uniform.
const AWKWARD_WGSL: &str = "struct RlAwkward { first: f32, ALIGNED material: RlCel,
    ALIGNED behind: f32, uv: vec2f, color: vec3f, snug: f32, lone: f32, quad: vec4f,
    lamp: RlPointLight, last: vec2f }";
const AWKWARD_GLSL: &str = "struct RlAwkward { float first; RlCel material; float behind; vec2 uv;
    vec3 color; float snug; float lone; vec4 quad; RlPointLight lamp; vec2 last; };";

/// Values whose numbers count up from 1.
fn numbered<T: Value<Scalar = f32>>() -> [T; COUNT] {
    std::array::from_fn(|element| T::build(element * T::LEN + 1, |number| number as f32))
}

/// An expression for each number in `value`.
fn paths(value: String, ty: Type) -> Vec<String> {
    match ty {
        Type::Struct(own) => {
            own.fields.iter().flat_map(|f| paths(format!("{value}.{}", f.name), f.ty)).collect()
        }
        Type::Vector(len) => (0..len).map(|at| format!("{value}[{at}]")).collect(),
        _ => vec![value],
    }
}

/// A shader that copies each number of an array of `ty` to its results.
fn copier(ty: Type, language: Language, layout: Layout) -> wgpu::ShaderModule {
    let Type::Struct(own) = ty else { panic!("{ty:?}") };
    let (name, library, uniform) = (own.name, committed(language), layout == Layout::Uniform);
    let numbers = (0..COUNT).flat_map(|at| paths(format!("given[{at}].value"), ty));
    let copies: String =
        numbers.enumerate().map(|(at, path)| format!("results[{at}] = {path};\n")).collect();
    if language == Language::Wgsl {
        let (space, aligned) = if uniform { ("uniform", "@align(16)") } else { ("storage", "") };
        let awkward = AWKWARD_WGSL.replace("ALIGNED", aligned);
        let text = format!(
            "{library} {awkward}
            struct Element {{ {aligned} value: Rl{name} }}
            @group(0) @binding(0) var<{space}> given: array<Element, {COUNT}>;
            @group(0) @binding(1) var<storage, read_write> results: array<f32>;
            @compute @workgroup_size(1) fn main() {{ {copies} }}"
        );
        return vulkan::module(wgpu::ShaderSource::Wgsl(text.into()));
    }
    let block = if uniform { "std140) uniform" } else { "std430) readonly buffer" };
    let text = format!(
        "#version 450\n{library} {AWKWARD_GLSL}
        struct Element {{ Rl{name} value; }};
        layout(binding = 0, {block} Given {{ Element given[{COUNT}]; }};
        layout(binding = 1) buffer Results {{ float results[]; }};
        layout(local_size_x = 1) in;
        void main() {{ {copies} }}\n"
    );
    vulkan::module(wgpu::util::make_spirv(&tools::spirv(vulkan::GLSLANG, "shader.comp", &text)))
}

/// The numbers that a shader with this layout finds in `bytes`.
fn found(ty: Type, language: Language, layout: Layout, bytes: &[u8]) -> Vec<f32> {
    let device = &vulkan::GPU.0;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &copier(ty, language, layout),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let usage = Usage::UNIFORM | Usage::STORAGE | Usage::COPY_SRC;
    let buffers = [bytes, &vec![0; 4 * COUNT * ty.scalars()]].map(|contents| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    });
    vulkan::compute(&pipeline, &buffers, 1)
}

fn counting(ty: Type) -> Vec<f32> {
    (1..=COUNT * ty.scalars()).map(|number| number as f32).collect()
}

/// Checks one struct on the GPU, and gives its name.
fn check<T: Value<Scalar = f32>>() -> &'static str {
    let Type::Struct(own) = T::TYPE else { panic!() };
    for language in [Language::Wgsl, Language::Glsl] {
        for layout in [Layout::Uniform, Layout::Storage] {
            let found = found(T::TYPE, language, layout, &layout.bytes(&numbered::<T>()));
            assert_eq!(found, counting(T::TYPE), "{} in {language:?}, {layout:?}", own.name);
        }
    }
    own.name
}

#[test]
fn the_gpu_finds_every_number_of_every_struct() {
    macro_rules! checked {
        ($($name:ident)*) => { vec![$(check::<$name>()),*] };
    }
    let mut checked = checked!(DirectionalLight Incident PointLight SpotLight Phong Cel ThreePoint Mtoon MtoonRim Roystan GodotToon Uts LilToon MetallicRoughness);
    let lines = committed(Language::Wgsl).lines();
    let mut all: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("struct Rl")?.strip_suffix(" {")).collect();
    checked.sort();
    all.sort();
    assert_eq!(checked, all);
    check::<Awkward>();
}

#[test]
fn the_other_layout_gives_other_numbers() {
    let (ty, bytes) = (type_of::<Awkward>(), Layout::Uniform.bytes(&numbered::<Awkward>()));
    assert_ne!(found(ty, Language::Wgsl, Layout::Storage, &bytes), counting(ty));
}

fn type_of<T: Value<Scalar = f32>>() -> Type {
    T::TYPE
}

#[test]
fn write_gives_the_same_bytes_or_leaves_them() {
    let values = numbered::<Awkward>();
    let mut bytes = [7; COUNT * Layout::Uniform.size::<Awkward>()];
    let error = Layout::Uniform.write(&values[1..], &mut bytes).unwrap_err();
    assert_eq!(error.to_string(), "`out` has 624 elements, but `Layout::bytes(values)` has 416");
    assert!(bytes.iter().all(|&byte| byte == 7));
    Layout::Uniform.write(&values, &mut bytes).unwrap();
    assert_eq!(bytes[..], Layout::Uniform.bytes(&values));
}

#[cfg(feature = "encase")]
mod with_encase {
    use super::*;
    use encase::{ShaderType, StorageBuffer, UniformBuffer};

    #[test]
    fn the_gpu_finds_what_encase_writes_and_encase_reads_it_back() {
        let (ty, values) = (type_of::<Awkward>(), numbered::<Awkward>());
        let mut buffer = StorageBuffer::new(Vec::<u8>::new());
        buffer.write(&values).unwrap();
        assert_eq!(found(ty, Language::Wgsl, Layout::Storage, buffer.as_ref()), counting(ty));
        assert_eq!(buffer.create::<[Awkward; COUNT]>().unwrap(), values);
        let mut first = Awkward::DEFAULT;
        buffer.read(&mut first).unwrap();
        assert_eq!(first, values[0]);
    }

    #[test]
    fn a_material_is_a_field_of_a_derived_uniform() {
        #[derive(ShaderType)]
        struct Look {
            cel: Cel,
            skin: MtoonMaterial<glam_033::Vec3>,
        }

        let (cel, skin) = (numbered()[0], numbered()[1]);
        let mut buffer = UniformBuffer::new(Vec::<u8>::new());
        buffer.write(&Look { cel, skin }).unwrap();
        assert_eq!(buffer.into_inner(), Layout::Uniform.bytes(&[(cel, skin)]));
    }

    #[test]
    #[should_panic = "Awkward` cannot be a uniform"]
    fn a_struct_that_wgsl_refuses_as_a_uniform_is_refused() {
        <Awkward>::assert_uniform_compat();
    }
}
