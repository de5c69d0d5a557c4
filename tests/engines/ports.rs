//! The ports of tests/data/ports, in other people's compilers.

use crate::harness::{Call, Compiler};
use crate::{tools, vulkan};
use rimlight::catalog::{Backend, Function, Kind, Scalar};
use rimlight::gpu::Gpu;
use rimlight::read::Reader;
use rimlight::shaders::{Language, Printer};
use std::process::Command;

const FILES: [(&str, &str); 5] = [
    ("every.glsl", include_str!("../data/ports/every.glsl")),
    ("every.wgsl", include_str!("../data/ports/every.wgsl")),
    ("every.hlsl", include_str!("../data/ports/every.hlsl")),
    ("every.metal", include_str!("../data/ports/every.metal")),
    ("every.gdshader", include_str!("../data/ports/every.gdshader")),
];

/// The functions of each file.
fn files() -> [Vec<Function>; 5] {
    FILES.map(|(name, text)| {
        let file = Reader::new().parse(name, text).unwrap();
        file.names().iter().map(|name| file.function(name).unwrap()).collect()
    })
}

/// The port of each file.
fn ports(language: Language) -> [String; 5] {
    files().map(|functions| Printer::new(language).prefix("").print(&functions).unwrap())
}

/// Runs a compiler on one file. Its port is shown if that fails.
fn compile(command: &str, file: &str, text: &str) {
    println!("{text}");
    let folder = tools::folder(&[(file, text), ("metal_stdlib", include_str!("metal_stdlib"))]);
    let mut words = command.split(' ');
    tools::run(Command::new(words.next().unwrap()).current_dir(&folder).args(words).arg(file));
}

#[test]
fn naga_takes_the_wgsl() {
    let (gpu, probe) = (Gpu::new().unwrap(), "fn probe(x: f32) -> f32 { return x; }");
    let function = Reader::new().parse("probe.wgsl", probe).unwrap().function("probe").unwrap();
    for port in ports(Language::Wgsl) {
        let found = gpu.wgsl(&(port + probe), "probe").evaluate(&function, &[2.0]);
        assert_eq!(found.unwrap(), [2.0]);
    }
}

#[test]
fn glslang_takes_the_glsl_as_3_30_and_as_es_3_00() {
    for port in ports(Language::Glsl) {
        for version in ["330 core", "300 es"] {
            let text = format!("#version {version}\n{port}\nvoid main() {{}}\n");
            compile("glslangValidator", "port.frag", &text);
        }
    }
}

#[test]
fn glslang_takes_the_hlsl() {
    for port in ports(Language::Hlsl) {
        compile("glslangValidator -V -D -e main", "port.frag", &(port + "void main() {}\n"));
    }
}

#[test]
fn clang_takes_the_metal() {
    for port in ports(Language::Metal) {
        compile("clang -std=c++14 -fsyntax-only -Wdouble-promotion -Werror -I.", "port.cpp", &port);
    }
}

/// Runs each port that takes only numbers, through `Printer::call`, and compares it with the original.
/// The functions in `left_out` are those that the compiler gets wrong.
fn assert_same_values(compiler: &Compiler, left_out: &[&str]) {
    let (printer, mut compared) = (Printer::new(compiler.language), 0);
    let can_be_called =
        |own: &Function| printer.try_call(own, |_| "x".into(), |_| "y".into()).is_ok();
    for functions in files() {
        let functions = functions.into_iter().filter(|own| !left_out.contains(&own.name()));
        let functions: Vec<Function> = functions.filter(can_be_called).collect();
        let calls: Vec<Call> = functions.iter().map(|own| Call::new(&printer, own)).collect();
        let backend = compiler.load(&printer.print(&functions).unwrap(), &calls);
        for function in &functions {
            for round in 0..22 {
                let mut row = Vec::new();
                for parameter in function.parameters() {
                    row.extend(parameter.columns.clone().map(|at| {
                        let step = ((3 * at + round * (1 + at)) % 11) as f32;
                        match parameter.kind {
                            Kind::Whole if parameter.name == "u" => step,
                            Kind::Whole => step - 3.0,
                            _ => step * 0.27 - 0.93,
                        }
                    }));
                }
                let (found, expected) = (
                    backend.evaluate(function, &row).unwrap(),
                    Scalar.evaluate(function, &row).unwrap(),
                );
                let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 2e-3 * b.abs().max(1.0);
                assert!(
                    found.len() == expected.len() && found.iter().zip(&expected).all(is_near),
                    "`{}` gives {found:?} for {row:?}, and not {expected:?}",
                    function.name()
                );
            }
            compared += 1;
        }
    }
    assert!(compared >= 25, "only {compared} functions could be called");
}

#[test]
fn the_wgsl_gives_the_same_values() {
    assert_same_values(&vulkan::WGSL, &[]);
}

#[test]
fn the_glsl_gives_the_same_values() {
    // naga refuses SPIR-V with a constant NaN or divisor of 0, and loses a default's fall-through.
    assert_same_values(&vulkan::GLSL, &["never", "unreached", "branches", "long_fall"]);
}

#[test]
fn the_hlsl_gives_the_same_values() {
    // The same constants, and glslang's `%` and `fmod` floor where HLSL's truncate.
    let left_out =
        ["never", "unreached", "division", "choices", "halves", "whole_numbers", "references"];
    assert_same_values(&vulkan::HLSL, &left_out);
}

/// Clang stops the program at any signed overflow.
#[test]
fn a_signed_integer_wraps_in_metal() {
    let text = "fn f(a: i32, b: i32) -> i32 {
        var h = a * 1103515245 + b;
        h -= b << 7u;
        h ^= -a;
        for (var i = 2147483645; i != -2147483646; i++) { h += i; }
        for (var i = 0; i < 4; i++) { h ^= i * 1000000000; }
        return h + dot(vec2(a, b), vec2(b, 3));
    }";
    let function = Reader::new().parse("wraps.wgsl", text).unwrap().function("f").unwrap();
    let mut main = Printer::new(Language::Metal).print([&function]).unwrap() + "int main() {\n";
    for [a, b] in [[i32::MIN, -1], [i32::MAX, i32::MAX], [-5, 1 << 30], [3, 4]] {
        let expected = Scalar.evaluate_exact(&function, &[a.into(), b.into()]).unwrap()[0];
        main += &format!("if (rl_f(int({a}), int({b})) != {expected}) return 1;\n");
    }
    let main = main + "}\n";
    let folder =
        tools::folder(&[("main.cpp", &main), ("metal_stdlib", include_str!("metal_stdlib"))]);
    let options =
        "-std=c++14 -fsanitize=signed-integer-overflow,shift -fsanitize-trap=all -I. main.cpp";
    tools::run(Command::new("clang").current_dir(&folder).args(options.split(' ')).arg("-lm"));
    tools::run(&mut Command::new(folder.path().join("a.out")));
}
