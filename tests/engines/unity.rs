//! What can be checked for Unity without it: the HLSL in DXC, and the manual's recipe for URP
//! against `urp.hlsl`, a stand-in for URP's headers.

use crate::harness::Call;
use crate::{shader_graph, tools, vulkan};
use rimlight::glam::{Vec3, vec3};
use rimlight::shaders::{HLSL, Language, Printer};
use rimlight::{Cel, catalog, shade_cel_physical};
use std::process::Command;
use tempfile::TempDir;

/// The keywords for Forward, for Forward+ since Unity 6.1, and for Forward+ before it.
const PATHS: [&str; 3] = ["_ADDITIONAL_LIGHTS", "_CLUSTER_LIGHT_LOOP", "_FORWARD_PLUS"];

/// Each light's direction, colour, attenuation and shadow. Every one adds something.
const LIGHTS: [(Vec3, Vec3, f32, f32); 5] = [
    (vec3(0.0, 0.6, 0.8), vec3(1.0, 0.5, 0.25), 1.0, 0.0625),
    (vec3(0.6, 0.0, 0.8), vec3(0.0, 0.5, 0.0), 1.0, 1.0),
    (vec3(-0.8, 0.0, 0.6), vec3(0.0, 0.0, 0.25), 1.0, 1.0),
    (vec3(0.0, 0.0, 1.0), vec3(8.0, 0.0, 0.0), 0.03125, 1.0),
    (vec3(0.0, -0.6, 0.8), vec3(2.0, 2.0, 4.0), 0.25, 0.5),
];

fn recipe() -> &'static str {
    tools::code_block(include_str!("../../docs/unity.md"), "hlsl")
}

/// A folder with the library, the stand-ins where URP has its headers, and `shader.hlsl`.
fn project(shader: &str) -> TempDir {
    let lights = LIGHTS.map(|(direction, color, attenuation, shadow)| {
        let [direction, color] =
            [direction, color].map(|v| format!("half3({}, {}, {})", v.x, v.y, v.z));
        format!("{{ {direction}, {color}, {attenuation}, {shadow} }}")
    });
    let urp = format!("#define LIGHTS {}\n{}", lights.join(", "), include_str!("urp.hlsl"));
    let headers = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";
    tools::folder(&[
        (&format!("{headers}/Core.hlsl"), &urp),
        (&format!("{headers}/Lighting.hlsl"), &urp),
        ("rimlight.hlsl", HLSL),
        ("shader.hlsl", shader),
    ])
}

/// What a recipe gives at the middle of the screen, as glslang compiles it.
fn lighting(recipe: &str, keyword: &str, normal: Vec3) -> Vec3 {
    let statements = "float3 normal = float3(given(0), given(1), given(2));
        float3 sum = CelLighting(float4(256.0, 256.0, 0.5, 1.0), float3(1.0, 2.0, 3.0), normal);
        found[0] = sum.x; found[1] = sum.y; found[2] = sum.z;\n";
    // This lends the call its shape: a vector in, and a vector out.
    let function = catalog::find("safe_normalize").unwrap();
    let calls = [Call { function, statements: statements.into() }];
    let project = project("");
    let includes = format!("-I{}", project.path().display());
    let shader = vulkan::hlsl(&format!("#define {keyword}\n{recipe}"), &calls);
    let run =
        vulkan::load_compiled(&[vulkan::GLSLANG_HLSL, &[&includes]].concat(), &shader, &calls);
    Vec3::from_slice(&run(0, &normal.to_array()).unwrap())
}

#[test]
fn the_recipe_counts_each_light_once_in_forward_and_forward_plus() {
    let normal = vec3(0.1, 0.2, 1.5);
    let added = LIGHTS.map(|(light, color, attenuation, shadow)| {
        let normal = normal.normalize();
        shade_cel_physical(normal, light, Vec3::Z, color, attenuation, shadow, Cel::DEFAULT)
    });
    assert!(added.iter().all(|color| color.max_element() > 0.1));
    let is_right = |recipe: &str| {
        PATHS.map(|keyword| lighting(recipe, keyword, normal).abs_diff_eq(added.iter().sum(), 1e-4))
    };
    assert_eq!(is_right(recipe()), [true; 3]);

    // Mistakes that Forward forgives and Forward+ does not.
    let plain_loop = "for (uint lightIndex = 0; lightIndex < count; lightIndex++) {";
    let counted = tools::planted(recipe(), "LIGHT_LOOP_BEGIN(count)", plain_loop);
    for mistaken in [
        tools::planted(&counted, "LIGHT_LOOP_END", "}"),
        tools::planted(recipe(), "USE_CLUSTER_LIGHT_LOOP || USE_FORWARD_PLUS", "0"),
        tools::planted(recipe(), "GetNormalizedScreenSpaceUV(positionCS)", "0"),
    ] {
        assert_eq!(is_right(&mistaken), [true, false, false]);
    }
}

/// Each version of the language, and each meaning that Unity gives `half`.
const DIALECTS: [&str; 4] = [
    "-HV 2018",
    "-HV 2021",
    "-HV 2018 -enable-16bit-types",
    "-HV 2018 -Dhalf=min16float -Dhalf2=min16float2 -Dhalf3=min16float3 -Dhalf4=min16float4",
];

/// The validated DXIL as text, or DXC's messages. A warning is an error.
fn dxc(shader: &str, options: &str) -> Result<String, String> {
    let project = project(shader);
    let mut dxc = Command::new("dxc");
    dxc.current_dir(&project).args(["shader.hlsl", "-WX"]).args(options.split(' '));
    let output = dxc.output().expect("dxc is on the PATH");
    let [code, said] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    if output.status.success() { Ok(code) } else { Err(format!("{options}:\n{said}")) }
}

/// DXC ignores Vulkan's bindings with a warning.
fn compute_shader(library: &str, calls: &[Call]) -> String {
    vulkan::hlsl(library, calls).replace("[[vk::binding(0)]]", "").replace("[[vk::binding(1)]]", "")
}

fn wrapper_calls(precision: &str) -> Vec<Call<'static>> {
    shader_graph::wrapped().map(|function| shader_graph::call(function, precision)).collect()
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn dxc_compiles_every_function_and_wrapper() {
    let printer = Printer::new(Language::Hlsl);
    let plain = catalog::all().iter().map(|function| Call::new(&printer, function)).collect();
    for calls in [plain, wrapper_calls("float"), wrapper_calls("half")] {
        for dialect in DIALECTS {
            let code = dxc(&compute_shader(HLSL, &calls), &format!("-T cs_6_2 {dialect}"));
            let code = code.unwrap_or_else(|said| panic!("{said}"));
            assert!(code.lines().count() > 20 * calls.len(), "{code}");
        }
    }
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn dxc_refuses_a_planted_mistake() {
    let library = tools::planted(HLSL, "dot(right, normal) + 0.5", "normal + 0.5");
    let said = dxc(&compute_shader(&library, &wrapper_calls("float")), "-T cs_6_2").unwrap_err();
    assert!(said.contains("implicit truncation"), "{said}");
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn dxc_computes_the_half_wrappers_in_32_bits() {
    let arithmetic_in_half = |library: &str| -> Vec<String> {
        let shader = compute_shader(library, &wrapper_calls("half"));
        let code = dxc(&shader, "-T cs_6_2 -enable-16bit-types").unwrap();
        assert!(code.contains("fpext half") && code.contains("fptrunc float"));
        let signs = ["fadd", "fsub", "fmul", "fdiv", "call"];
        let computes = |line: &&str| {
            signs.iter().any(|sign| line.replace(" fast", "").contains(&format!("{sign} half")))
        };
        code.lines().filter(computes).map(String::from).collect()
    };
    assert_eq!(arithmetic_in_half(HLSL), [""; 0]);
    let narrow = tools::planted(HLSL, "dot(right, normal)", "dot((half3)right, (half3)normal)");
    assert_ne!(arithmetic_in_half(&narrow), [""; 0]);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn dxc_compiles_the_recipe() {
    let main = "float4 main(float4 clip : SV_Position, float3 world : WORLD, float3 normal : NORMAL)
        : SV_Target { return float4(CelLighting(clip, world, normal) * rl_band_pixel(world.x, 0.0), 1.0); }";
    let shader = format!("#define RL_FRAGMENT\n{}{main}", recipe());
    for keyword in PATHS {
        for dialect in DIALECTS {
            let code = dxc(&shader, &format!("-T ps_6_2 -D{keyword} {dialect}"));
            assert!(code.unwrap_or_else(|said| panic!("{said}")).contains("storeOutput"));
        }
    }
}
