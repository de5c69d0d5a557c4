//! The back ends and the ports give exactly what a program's own text gives on the GPU.

use super::dice::Dice;
use super::direct;
use super::generator::Program;
use super::run::{Evidence, Row, for_seeds, on_gpu, read};
use super::syntax::Syntax;
use crate::harness::{Call, Compiler};
use crate::{tools, vulkan};
use rimlight::audit::Audit;
use rimlight::catalog::{Backend, Function, Reference, Scalar, Simd};
use rimlight::shaders::{Language, Printer};
use std::process::Command;

const STATEMENTS: usize = 12;
const ROWS: usize = 61;

/// A random program, and what it gives on the GPU.
struct Sample {
    name: String,
    ending: &'static str,
    text: String,
    rows: Vec<Row>,
    halves: Vec<f64>,
    wholes: Vec<f64>,
}

impl Sample {
    fn new(syntax: Syntax, seed: u64) -> Self {
        let (text, mut dice) = (Program::new(syntax, seed, STATEMENTS).text(), Dice(!seed));
        let ending = syntax.either("wgsl", "glsl");
        let name = format!("{seed}.{ending}");
        let rows: Vec<Row> = (0..ROWS).map(|_| row(&mut dice)).collect();
        let found = {
            let _evidence = Evidence { name: name.clone(), text: &text };
            on_gpu(syntax, &text, "halves", &rows)
        };
        let halves: Vec<f64> = found.as_flattened().iter().map(|&half| half.into()).collect();
        let wholes = halves.chunks(2).map(|pair| pair[0] * 65536.0 + pair[1]).collect();
        Self { name, ending, text, rows, halves, wholes }
    }

    /// The globals that a function writes are further results, and in a port further arguments too.
    fn assert_gives(&self, who: &str, backend: &dyn Backend, function: &Function) {
        let is_whole = function.name() == "whole";
        let (expected, len) = if is_whole { (&self.wholes, 2) } else { (&self.halves, 4) };
        let padding = vec![0.0; function.inputs() - 4];
        let rows: Vec<f32> =
            self.rows.iter().flat_map(|row| [row, &padding[..]].concat()).collect();
        let found = backend.evaluate(function, &rows).unwrap();
        assert_eq!(found.len(), ROWS * function.outputs(), "{}: {who}", self.name);
        let pairs = found.chunks(function.outputs()).zip(expected.chunks(len));
        for (row, (found, expected)) in self.rows.iter().zip(pairs) {
            assert_eq!(&found[..len], expected, "{}: {who}, at {row:?}", self.name);
        }
    }

    fn check_back_ends(&self) {
        let _evidence = Evidence { name: self.name.clone(), text: &self.text };
        let function = read(self.ending, &self.text, "whole");
        for backend in [&Reference as &dyn Backend, &Scalar, &Simd] {
            self.assert_gives(backend.name(), backend, &function);
        }
        let audit = Audit::new(&function);
        for row in &self.rows[..4] {
            assert_eq!(audit.at(row), None, "{}: nothing in it is undefined", self.name);
        }
    }

    fn check_port(&self, language: Language, ending: &str, compiler: Option<&Compiler>) {
        let _evidence = Evidence { name: self.name.clone(), text: &self.text };
        let (functions, printer) =
            ([read(self.ending, &self.text, "halves")], Printer::new(language));
        let printer = printer.prefix("ported_");
        let port = printer.print(&functions).unwrap_or_else(|why| panic!("{}: {why}", self.name));
        let _evidence = Evidence { name: format!("{}.{ending}", self.name), text: &port };
        let read_back = read(ending, &port, "ported_halves");
        self.assert_gives(&format!("the {ending} port, read back"), &Scalar, &read_back);
        if let Some(compiler) = compiler {
            let calls = [Call::new(&printer, &functions[0])];
            let backend = compiler.load(&port, &calls);
            self.assert_gives(&format!("the {ending} port"), &backend, &functions[0]);
        }
        // The stand-in for Metal's library declares much that it does not define, so nothing can run.
        if language == Language::Metal {
            let files = [("port.cpp", &*port), ("metal_stdlib", include_str!("../metal_stdlib"))];
            let (folder, options) =
                (tools::folder(&files), "-std=c++14 -fsyntax-only -w -I. port.cpp");
            tools::run(Command::new("clang").current_dir(&folder).args(options.split(' ')));
        }
    }
}

/// Arguments that both an f32 and their own types hold.
fn row(dice: &mut Dice) -> Row {
    let signed = (dice.awkward_word() as i32 as f32).min(2_147_483_520.0);
    let unsigned = (dice.awkward_word() as f32).min(4_294_967_040.0);
    [dice.between(0, 4) as f32, signed, unsigned, dice.between(-24, 24) as f32 / 4.0]
}

/// Runs a test on programs in both languages, by turns.
fn for_samples(count: u64, test: impl Fn(&Sample) + Sync) {
    let varied = for_seeds(count, |seed| {
        let sample = Sample::new([Syntax::Wgsl, Syntax::Glsl][seed as usize % 2], seed);
        test(&sample);
        sample.wholes.chunks(2).any(|results| results != &sample.wholes[..2])
    });
    let constant = varied.iter().filter(|&&is_varied| !is_varied).count();
    assert!(constant <= varied.len().div_ceil(10), "{constant} programs ignore their arguments");
}

#[test]
fn the_back_ends_agree_with_the_text() {
    for_samples(40, Sample::check_back_ends);
}

#[test]
fn the_wgsl_port_agrees_with_the_text() {
    for_samples(10, |own| own.check_port(Language::Wgsl, "wgsl", Some(&vulkan::WGSL)));
}

#[test]
fn the_glsl_port_agrees_with_the_text() {
    for_samples(10, |own| own.check_port(Language::Glsl, "glsl", Some(&direct::GLSL)));
}

#[test]
fn the_hlsl_port_agrees_with_the_text() {
    for_samples(6, |own| own.check_port(Language::Hlsl, "hlsl", Some(&direct::HLSL)));
}

#[test]
fn the_metal_port_agrees_with_the_text() {
    for_samples(6, |own| own.check_port(Language::Metal, "metal", None));
}

#[test]
fn the_godot_port_agrees_with_the_text() {
    for_samples(6, |own| own.check_port(Language::Godot, "gdshaderinc", None));
}

#[test]
#[should_panic(expected = "reference, at")]
fn a_planted_mistake_fails() {
    let mut sample = Sample::new(Syntax::Glsl, 1);
    sample.text = sample.text.replace("* 31u", "* 33u");
    sample.check_back_ends();
}
