//! The library in mixed precision.

use crate::gles::GLES;
use crate::harness::{Call, Compiler};
use crate::suite::{assert_passed, reports};
use crate::{hosts, metal, tools, vulkan};
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::{self, Backend, Family, Function};
use rimlight::check::Check;
use rimlight::gpu::Gpu;
use rimlight::mixed::Mixed;
use rimlight::shaders::{Language, Printer, mixed};
use std::process::Command;
use std::sync::LazyLock;

const SAMPLES: usize = 1000;

static ALL: LazyLock<Vec<Mixed>> = LazyLock::new(|| {
    let all = Family::all().iter().flat_map(|own| own.functions.iter().chain(own.for_fragments));
    all.map(|function| Mixed::of(function).unwrap()).collect()
});

fn committed(language: Language) -> &'static str {
    match language {
        Language::Wgsl => mixed::WGSL,
        Language::Glsl => mixed::GLSL,
        Language::Hlsl => mixed::HLSL,
        Language::Godot => mixed::GODOT,
        _ => mixed::METAL,
    }
}

/// Those that have halves, and take no derivative.
fn with_halves() -> impl Iterator<Item = &'static Function> {
    let all = ALL.iter().filter(|own| own.halves > 0).map(|own| &own.function);
    all.filter(|own| own.name() != "band_pixel")
}

fn every_function(compiler: &Compiler, samples: usize) {
    let printer = Printer::new(compiler.language);
    let calls: Vec<Call> = with_halves().map(|function| Call::new(&printer, function)).collect();
    assert_passed(&reports(compiler, committed(compiler.language), &calls, samples));
}

#[test]
fn the_files_are_what_the_printer_prints() {
    for &language in Language::ALL {
        let printed = Printer::new(language).library_with(ALL.iter().map(|own| &own.function));
        let name = language.extension();
        assert!(
            printed.unwrap() == committed(language),
            "shaders/mixed/rimlight.{name} is stale: run shaders/generate"
        );
    }
}

#[test]
fn an_audit_proves_every_function() {
    for Mixed { function, is_proved, .. } in
        ALL.iter().filter(|own| own.function.name() != "band_pixel")
    {
        assert_eq!(
            (Audit::new(function).run(), *is_proved),
            (Verdict::Finite, true),
            "{}",
            function.name()
        );
    }
}

#[test]
fn half_of_the_models_arithmetic_is_in_halves() {
    let models = || ALL.iter().filter(|own| own.function.name().starts_with("shade_"));
    let sum = |count: fn(&Mixed) -> usize| models().map(count).sum::<usize>();
    let (halves, operations) = (sum(|own| own.halves), sum(|own| own.operations));
    assert!(2 * halves >= operations, "{halves} of {operations}");
}

#[test]
fn the_wgsl_passes_in_real_halves() {
    let gpu = Gpu::new().unwrap();
    let check = |function| Check::new(function).samples(SAMPLES).run(&[&gpu]).unwrap();
    assert_passed(&with_halves().map(check).collect::<Vec<_>>());
    let module = wgpu::naga::front::wgsl::parse_str(mixed::WGSL).unwrap();
    let (flags, capabilities) =
        (wgpu::naga::valid::ValidationFlags::all(), wgpu::naga::valid::Capabilities::all());
    wgpu::naga::valid::Validator::new(flags, capabilities).validate(&module).unwrap();
}

#[test]
fn the_glsl_passes_where_mediump_is_real() {
    let function = catalog::find("srgb_to_linear").unwrap();
    // Mesa would compute a single operation between two conversions in 32 bits.
    let statements = "mediump float x = given(0); found[0] = (x * x + x) * x;".into();
    let calls = [Call { function, statements }];
    let result = GLES.load("", &calls).evaluate(function, &[1.1]).unwrap()[0] as f32;
    let is_half = result.to_bits().trailing_zeros() >= 13;
    assert!(
        is_half && (result - 2.541).abs() < 0.01,
        "{result} is no half: set LIBGL_ALWAYS_SOFTWARE=1"
    );
    every_function(&GLES, SAMPLES);
}

#[test]
fn the_glsl_is_valid_on_every_phone() {
    let files = ["100", "300 es"].map(|version| {
        (
            format!("{}.frag", &version[..3]),
            format!("#version {version}\n{}void main() {{}}\n", mixed::GLSL),
        )
    });
    let folder = tools::folder(&files.each_ref().map(|(name, text)| (&**name, &**text)));
    tools::run(Command::new("glslangValidator").current_dir(&folder).args(files.map(|own| own.0)));
}

/// A desktop computes halves as f32, and only the guards differ.
#[test]
fn the_hlsl_and_the_metal_pass_where_a_half_has_32_bits() {
    every_function(&vulkan::HLSL, SAMPLES / 4);
    every_function(&metal::CLANG, SAMPLES / 4);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn godot_runs_its_file() {
    every_function(&hosts::GODOT_FORWARD, SAMPLES / 4);
}
