//! The GPU back end, and faults planted in its shader. `tests/engines` runs every function.

use rimlight::catalog::{self, Backend, Function, Kind, Target};
use rimlight::check::Check;
use rimlight::gpu::Gpu;
use rimlight::math::*;
use rimlight::shaders::{Language, Printer, WGSL};
use std::sync::LazyLock;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

#[test]
fn every_planted_fault_is_caught() {
    let faults = [
        ("fresnel_schlick_exp2", "6.98316", "6.99014"),
        ("matcap_uv", "0.495 * dot(up", "0.495495 * dot(up"),
        ("srgb_to_linear", "12.92,", "12.93292,"),
        ("outline", "0.47,", "0.47047,"),
        ("attenuation_inverse_square", "SQUARED: f32 = 1e-4", "SQUARED: f32 = 1.001e-4"),
        ("gooch", "mix(cool, warm,", "mix(warm, cool,"),
        ("spot_threejs", "max(cos_inner, cos_outer)", "min(cos_inner, cos_outer)"),
        ("spot_threejs", "max(cos_inner, cos_outer)", "cos_inner"),
        ("lambert", "return saturate(dot(normal, light));", "return dot(normal, light);"),
        ("wrap_lambert", "saturate(wrap)", "wrap"),
        ("fresnel_schlick", "saturate(1.0 - cos_theta)", "1.0 - cos_theta"),
        ("rim", "return rl_clamped_pow(", "return pow("),
        ("specular_lobe", "return rl_clamped_pow(", "return pow("),
    ];
    for (name, right, wrong) in faults {
        let function = catalog::find(name).unwrap();
        let text = Printer::new(Language::Wgsl).print([function]).unwrap();
        let entry = format!("rl_{name}");
        let run = |text: &str| Check::new(function).samples(4000).run(&[&GPU.wgsl(text, &entry)]);
        assert!(run(&text).unwrap().passed(), "{name} fails with no fault");

        let report = run(&text.replace(right, wrong)).unwrap();
        assert!(!report.passed(), "`{wrong}` for `{right}` in {name} went unnoticed");
        assert!(report.failures[0].reproduction.contains(&format!("{name} ")), "{report}");
    }
}

/// A driver folds constants with other code than it runs, and WGSL refuses a constant expression
/// that is not finite. So each function is also called on literals.
#[test]
fn extreme_constants_compile_and_stay_within_the_bounds() {
    shader!(
        fn pick<R: Real>(index: R) -> R {
            index
        }
    );
    let mut outside = Vec::new();
    for function in catalog::all() {
        let patterns: [fn(usize, f32) -> f32; 7] = [
            |_, _| 0.0,
            |_, _| 1.0,
            |_, _| 1e-40,
            |_, limit| limit,
            |_, limit| -limit,
            |index, limit| if index % 2 == 0 { limit } else { 0.0 },
            |index, limit| if index % 2 == 0 { -1.0 } else { limit },
        ];
        let (mut calls, mut bounds) = (String::new(), Vec::new());
        for pattern in patterns {
            let mut row = vec![0.0; function.inputs()];
            for (index, parameter) in function.parameters().iter().enumerate() {
                let code = parameter.kind == Kind::Whole && parameter.default.is_some();
                let value = if code { 3.0 } else { pattern(index, parameter.limit()) };
                row[parameter.columns.clone()].fill(value);
            }
            let (input, output) =
                (|i| format!("{:?}", row[i]), |i| format!("all[{}]", bounds.len() + i));
            calls +=
                &format!("{{\n{}}}\n", Printer::new(Language::Wgsl).call(function, input, output));
            bounds.extend(function.bounds(Target::Gpu, &row).unwrap());
        }
        let (library, len) =
            (Printer::new(Language::Wgsl).print([function]).unwrap(), bounds.len());
        let source = format!(
            "{library}fn pick(index: f32) -> f32 {{\n\
             var all: array<f32, {len}>;\n{calls}return all[u32(index)];\n}}"
        );
        let indices: Vec<f32> = (0..len).map(|index| index as f32).collect();
        let results =
            GPU.wgsl(&source, "pick").evaluate(&Function::of::<pick>(), &indices).unwrap();
        for (index, (result, bound)) in results.iter().zip(bounds).enumerate() {
            // An integer has come through a float too.
            if !(bound.low..=bound.high).contains(&(*result as f32)) {
                outside.push(format!("{} {index}: {result:e}, not {bound}", function.name()));
            }
        }
    }
    assert!(outside.is_empty(), "{outside:#?}");
}

#[test]
fn more_rows_than_one_dispatch_holds_come_back_in_order() {
    let function = catalog::find("linearstep").unwrap();
    let count = 65_535 * 64 + 100;
    let rows: Vec<f32> = (0..count).flat_map(|i| [0.0, 8_388_608.0, i as f32]).collect();
    let results = GPU.evaluate(function, &rows).unwrap();
    assert_eq!(results.len(), count);
    let nearest_row = |result: &f64| (result * 8_388_608.0 / 16.0).round() as usize;
    assert!(results.iter().step_by(16).map(nearest_row).eq(0..count.div_ceil(16)));
    assert!(GPU.evaluate(function, &[]).unwrap().is_empty());
}

#[test]
fn a_users_function_runs_as_printed() {
    Check::new(&Function::of::<crate::own_functions::two_tone>()).assert(&[&*GPU]);
}

#[test]
fn a_broken_shader_says_what_is_needed() {
    let rim = catalog::find("rim").unwrap();
    let error = |source: &str, name: &str| {
        GPU.wgsl(source, name).evaluate(rim, &rim.example_row()).unwrap_err().to_string()
    };
    let typo =
        error("fn edge(n: vec3f, v: vec3f, p: f32) -> f32 {\n    return dott(n, v);\n}", "edge");
    assert!(typo.contains("`dott`") && typo.contains(":2:"), "{typo}");
    for message in [error(WGSL, "missing"), error(WGSL, "rl_lambert")] {
        assert!(message.contains("with the parameters of `rim`"), "{message}");
    }
}

#[test]
fn a_source_may_have_bindings_that_the_function_does_not_use() {
    let lambert = catalog::find("lambert").unwrap();
    for (group, binding) in [(0, 0), (0, 1), (0, 2), (1, 0), (3, 7), (4, 0)] {
        let source = format!(
            "@group({group}) @binding({binding}) var<uniform> gain: f32;
            fn plain(n: vec3f, l: vec3f) -> f32 {{ return saturate(dot(n, l)); }}
            fn scaled(n: vec3f, l: vec3f) -> f32 {{ return gain * plain(n, l); }}
            @fragment fn main() -> @location(0) vec4f {{ return vec4f(scaled(vec3f(), vec3f())); }}"
        );
        Check::new(lambert).samples(100).assert(&[&GPU.wgsl(&source, "plain")]);
        let used = GPU.wgsl(&source, "scaled").evaluate(lambert, &lambert.example_row());
        let message = used.unwrap_err().to_string();
        assert!(message.contains("with no use of a binding"), "{message}");
    }
}

#[cfg(feature = "read")]
mod from_shader_files {
    use super::*;
    use rimlight::catalog::{Error, Precision, Scalar};
    use rimlight::read::Reader;

    const INTEGERS: &str = include_str!("../data/integers.wgsl");

    fn read(text: &str, name: &str) -> Function {
        Reader::new().parse("a.wgsl", text).unwrap().function(name).unwrap()
    }

    #[test]
    fn your_wgsl_takes_integers_and_fails_if_it_is_off_by_one() {
        let pcg = read(INTEGERS, "pcg");
        let results = GPU.wgsl(INTEGERS, "pcg").evaluate_exact(&pcg, &[4_294_967_295.0]);
        assert_eq!(results.unwrap(), [3_861_530_882.0]);

        let source = format!("{INTEGERS}fn wrong(seed: u32) -> u32 {{ return pcg(seed) ^ 1u; }}");
        let check = |name| Check::new(&pcg).samples(50).run(&[&GPU.wgsl(&source, name)]).unwrap();
        assert!(check("pcg").passed(), "{}", check("pcg"));
        assert_eq!(check("wrong").failed, 50 + 50 / 4);
    }

    #[test]
    fn your_wgsl_takes_halves_where_they_are_declared() {
        // The sum is what rounds, since NVIDIA's compiler drops a conversion to a half and straight back.
        let source = "fn sum(a: vec2h, b: f32) -> f32 { return f32(a.x + a.y) + b; }";
        let sum = read(&format!("enable f16; {source}"), "sum").with_precision(Precision::Declared);
        let results = GPU.wgsl(source, "sum").evaluate(&sum, &[2048.0, 0.5, 4096.25]);
        assert_eq!(results.unwrap(), [6144.25]);
    }

    #[test]
    fn a_back_end_of_floats_refuses_an_integer_that_they_lack() {
        struct Floats;

        impl Backend for Floats {
            fn name(&self) -> &str {
                "floats"
            }

            fn target(&self) -> Target {
                Target::Cpu
            }

            fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
                Scalar.evaluate(function, rows)
            }
        }
        let next = read(INTEGERS, "next");
        assert_eq!(Floats.evaluate_exact(&next, &[16_777_216.0]).unwrap(), [16_777_217.0]);
        let error = Floats.evaluate_exact(&next, &[16_777_217.0]).unwrap_err().to_string();
        assert!(error.contains("16777217 as an f32"), "{error}");
    }

    #[test]
    fn a_row_shows_the_integer_that_is_evaluated() {
        let same = read(INTEGERS, "same");
        for (given, evaluated) in
            [(5e9, 4_294_967_295_u32), (3e9, 3_000_000_000), (2.7, 2), (-1.0, 0)]
        {
            assert_eq!(same.format_row(&[given]), format!("seed={evaluated}"));
            assert_eq!(GPU.evaluate(&same, &[given]).unwrap(), [f64::from(evaluated)]);
        }
    }
}
