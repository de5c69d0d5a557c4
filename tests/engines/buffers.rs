//! Buffers' bytes, read back by the GPU one field at a time.

use crate::harness::committed;
use crate::{tools, vulkan};
use rimlight::buffer::Layout;
use rimlight::catalog::Function;
use rimlight::math::internal::{Number, Shape};
use rimlight::math::{Uint, Uint2, Uint3, Value, Vector, shader};
use rimlight::shaders::{Language, Printer};
use rimlight::*;
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

/// The elements of each array.
const COUNT: usize = 3;

shader!(
    struct Pair<R: Real> {
        low: R,
        high: R,
    }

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
        turn: V::Mat2,
        flag: Uint<V::Scalar>,
        weights: [V::Scalar; 3],
        cells: [Uint2<V::Scalar>; 2],
        frame: V::Mat3,
        pairs: [Pair<V::Scalar>; 2],
        turns: [V::Mat2; 2],
        cell: Uint3<V::Scalar>,
        view: V::Mat4,
        colors: [V; 2],
        last: V::Vec2,
    }
);

shader!(
    /// The example of docs/buffers.md. A `vec3f` leaves room that a uniform must not use.
    struct Paint<V: Vector> {
        albedo: V,
        material: Cel<V::Scalar>,
    }

    /// Makes the printer declare these structs.
    fn carrier<V: Vector>(awkward: Awkward<V>, paint: Paint<V>) -> V {
        awkward.color + paint.albedo
    }
);

/// The printed code that declares a struct.
fn declarations(name: &str, language: Language) -> String {
    match name {
        "Awkward" | "Paint" => Printer::new(language).print([&Function::of::<carrier>()]).unwrap(),
        _ => committed(language).into(),
    }
}

/// Values whose numbers count up from 1.
fn numbered<T: Value<Scalar = f32>>() -> [T; COUNT] {
    std::array::from_fn(|element| T::build(element * T::LEN + 1, |number| number as f32))
}

/// An expression for each number in `value`.
fn paths(value: String, ty: Shape) -> Vec<String> {
    match ty {
        Shape::Struct(own) => {
            own.fields.iter().flat_map(|f| paths(format!("{value}.{}", f.name), f.shape)).collect()
        }
        Shape::Vector(Number::Float, 1) => vec![value],
        // An integer has the bits of the float that it is numbered with.
        Shape::Vector(_, 1) => vec![format!("from_bits({value})")],
        _ => (0..ty.count()).flat_map(|at| paths(format!("{value}[{at}]"), ty.part(at))).collect(),
    }
}

/// Statements that copy each number of an array of `ty` to `results`.
fn copies(ty: Shape, element: impl Fn(usize) -> String) -> String {
    let numbers = (0..COUNT).flat_map(|at| paths(element(at), ty));
    numbers.enumerate().map(|(at, path)| format!("results[{at}] = {path};\n")).collect()
}

/// WGSL that copies an array of `ty`, with the printed twin in a uniform if there is one.
fn wgsl_copier(ty: Shape, layout: Layout) -> String {
    let Shape::Struct(own) = ty else { panic!("{ty:?}") };
    let (library, uniform) = (declarations(own.name, Language::Wgsl), layout == Layout::Uniform);
    let (plain, twin) = (format!("Rl{}", own.name), format!("Rl{}Std140", own.name));
    let header = library.lines().find(|line| line.contains(&format!("(padded: {twin})")));
    let (element, convert) = match header.filter(|_| uniform) {
        Some(header) => (twin, header.split([' ', '(']).nth(1).unwrap()),
        None => (plain, ""),
    };
    let space = if uniform { "uniform" } else { "storage" };
    let copies = copies(ty, |at| format!("{convert}(given[{at}])"));
    format!(
        "{library}
        @group(0) @binding(0) var<{space}> given: array<{element}, {COUNT}>;
        @group(0) @binding(1) var<storage, read_write> results: array<f32>;
        fn from_bits(bits: u32) -> f32 {{ return bitcast<f32>(bits); }}
        @compute @workgroup_size(1) fn main() {{ {copies} }}"
    )
}

/// A shader that copies each number of an array of `ty` to its results.
fn copier(ty: Shape, language: Language, layout: Layout) -> wgpu::ShaderModule {
    if language == Language::Wgsl {
        return vulkan::module(wgpu::ShaderSource::Wgsl(wgsl_copier(ty, layout).into()));
    }
    let Shape::Struct(own) = ty else { panic!("{ty:?}") };
    let (name, uniform) = (own.name, layout == Layout::Uniform);
    let (library, copies) = (declarations(name, language), copies(ty, |at| format!("given[{at}]")));
    let block = if uniform { "std140) uniform" } else { "std430) readonly buffer" };
    // naga cannot load a `mat2` of std140, whose layout is defined as that of its two columns.
    let columns = if uniform { "#define mat2 vec2[2]" } else { "" };
    let text = format!(
        "#version 450\n{columns}\n{library}
        layout(binding = 0, {block} Given {{ Rl{name} given[{COUNT}]; }};
        layout(binding = 1) buffer Results {{ float results[]; }};
        layout(local_size_x = 1) in;
        float from_bits(uint bits) {{ return uintBitsToFloat(bits); }}
        void main() {{ {copies} }}\n"
    );
    vulkan::module(wgpu::util::make_spirv(&tools::spirv(vulkan::GLSLANG, "shader.comp", &text)))
}

/// The numbers that a shader with this layout finds in `bytes`.
fn found(ty: Shape, language: Language, layout: Layout, bytes: &[u8]) -> Vec<f32> {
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

fn counting(ty: Shape) -> Vec<f32> {
    (1..=COUNT * ty.scalars()).map(|number| number as f32).collect()
}

/// Requires `find` to give every number of every struct back, from its bytes in both layouts.
fn check_every_struct(find: impl Fn(Shape, Layout, &[u8]) -> Vec<f32>) {
    macro_rules! checked {
        ($($name:ident)*) => { vec![$({
            for layout in [Layout::Uniform, Layout::Storage] {
                let (ty, bytes) = (type_of::<$name>(), layout.bytes(&numbered::<$name>()));
                assert_eq!(find(ty, layout, &bytes), counting(ty), "{}, {layout:?}", stringify!($name));
            }
            stringify!($name)
        }),*] };
    }
    let mut checked = checked!(DirectionalLight Incident PointLight SpotLight Phong Cel ThreePoint Mtoon MtoonRim Roystan GodotToon Uts LilToon MetallicRoughness GltfLayers GerstnerWave LightProbe Awkward Paint);
    let mut all =
        [crate::harness::public_structs(Language::Wgsl), vec!["Awkward", "Paint"]].concat();
    checked.sort();
    all.sort();
    assert_eq!(checked, all);
}

#[test]
fn the_gpu_finds_every_number_of_every_struct() {
    for language in [Language::Wgsl, Language::Glsl] {
        check_every_struct(|ty, layout, bytes| found(ty, language, layout, bytes));
    }
}

mod webgpu {
    use super::*;
    use crate::hosts::{Host, chromium};

    /// Unlike naga, Dawn accepts a uniform that lacks its padding.
    #[test]
    #[ignore = "run by tests/engines/hosts/run"]
    fn dawn_finds_every_number_of_every_struct() {
        let host = Host::start(chromium().arg("webgpu"));
        let one_result = catalog::find("pow").unwrap();
        check_every_struct(|ty, layout, bytes| {
            let (shader, count) = (wgsl_copier(ty, layout), COUNT * ty.scalars());
            host.ask(&shader, one_result, count, &tools::floats(bytes)).unwrap()
        });
    }
}

#[test]
fn the_manual_shows_the_printed_twin() {
    let (_, shown) = include_str!("../../docs/buffers.md").split_once("```wgsl\n").unwrap();
    assert!(declarations("Paint", Language::Wgsl).contains(shown.split_once("```").unwrap().0));
}

#[test]
fn the_other_layout_gives_other_numbers() {
    let (ty, bytes) = (type_of::<Awkward>(), Layout::Uniform.bytes(&numbered::<Awkward>()));
    assert_ne!(found(ty, Language::Wgsl, Layout::Storage, &bytes), counting(ty));
}

fn type_of<T: Value<Scalar = f32>>() -> Shape {
    T::SHAPE
}

#[test]
fn write_gives_the_same_bytes_or_leaves_them() {
    let values = numbered::<Awkward>();
    let mut bytes = [7; COUNT * Layout::Uniform.size::<Awkward>()];
    let error = Layout::Uniform.write(&values[1..], &mut bytes).unwrap_err();
    assert_eq!(error.to_string(), "`out` has 1776 elements, but `Layout::bytes(values)` has 1184");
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
