//! Checks every typed batch call of a release build against the bounds, at every SIMD level. Only
//! a release build has the widest registers.
//!
//! The calls are in programs of their own, which `tests/downstream/run` builds. The catalog stays on this
//! side, since an optimised build of it would take minutes more.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rimlight::batch::Level;
use rimlight::catalog::{self, Backend, Error, Function, Target};
use rimlight::check::Check;
use rimlight::kit;
use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The calls of one form, `slices` or `uniform`, at one level.
struct Program {
    form: &'static str,
    level: Level,
    name: String,
}

/// The program that has each function.
static PATHS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let folder = PathBuf::from(std::env::var_os("RIMLIGHT_RELEASE").expect("the programs' folder"));
    let mut paths = HashMap::new();
    for part in ["basics", "terms", "stylized", "lights", "scene", "models"] {
        let path = folder.join(format!("table_{part}"));
        let names = String::from_utf8(Command::new(&path).output().unwrap().stdout).unwrap();
        paths.extend(names.lines().map(|name| (name.to_owned(), path.clone())));
    }
    paths
});

impl Backend for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let mut command = Command::new(&PATHS[function.name()]);
        command.args([function.name(), self.form, &self.level.to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // The table's integers are all unsigned, and travel as their bits.
        let integers = function
            .parameters()
            .iter()
            .flat_map(|own| own.columns.clone().map(|_| own.integers().is_some()))
            .cycle();
        let bits = |(&x, is_integer): (&f32, bool)| if is_integer { x as u32 } else { x.to_bits() };
        let bytes: Vec<u8> =
            rows.iter().zip(integers).map(bits).flat_map(u32::to_ne_bytes).collect();
        child.stdin.take().unwrap().write_all(&bytes).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{command:?} failed");
        let value = |(&bytes, is_integer): (&[u8; 4], bool)| -> f64 {
            if is_integer {
                u32::from_ne_bytes(bytes).into()
            } else {
                f32::from_ne_bytes(bytes).into()
            }
        };
        Ok(output
            .stdout
            .as_chunks()
            .0
            .iter()
            .zip(function.integer_outputs().into_iter().cycle())
            .map(value)
            .collect())
    }
}

fn programs() -> Vec<Program> {
    let at_every_level = |form: &'static str| {
        Level::available().map(move |level| Program {
            form,
            level,
            name: format!("{form} on {level}"),
        })
    };
    ["slices", "uniform"].into_iter().flat_map(at_every_level).collect()
}

#[test]
#[ignore = "run by tests/downstream/run"]
fn every_call_keeps_to_its_bounds() {
    let programs = programs();
    let backends: Vec<&dyn Backend> = programs.iter().map(|own| own as &dyn Backend).collect();
    for function in catalog::all() {
        Check::new(function).samples(3000).assert(&backends);
    }
}

/// A uniform exponent that is a small whole number has code of its own, which random samples miss.
#[test]
#[ignore = "run by tests/downstream/run"]
fn every_call_keeps_to_its_bounds_on_whole_numbers() {
    let (programs, mut runner) = (programs(), TestRunner::deterministic());
    for function in catalog::all() {
        let (usual, mut rows) = (kit::row(function), Vec::new());
        for index in 0..300 {
            let mut row = usual.new_tree(&mut runner).unwrap().current();
            let scalars = function.parameters().iter().filter(|own| own.columns.len() == 1);
            for parameter in scalars.filter(|own| *own.range.end() > 2.0) {
                row[parameter.columns.start] = ((index + parameter.columns.start) % 10) as f32;
            }
            rows.push(row);
        }
        let bounds = |row: &Vec<f32>| function.bounds(Target::Cpu, row).unwrap();
        let bounds: Vec<catalog::Bound> = rows.iter().flat_map(bounds).collect();
        for program in &programs {
            let results = program.evaluate(function, &rows.concat()).unwrap();
            assert_eq!(results.len(), bounds.len());
            for (index, (&result, bound)) in results.iter().zip(&bounds).enumerate() {
                assert!(
                    bound.contains(result),
                    "{} {}: {} gives {result}, outside {bound}",
                    function.name(),
                    function.format_row(&rows[index / function.outputs()]),
                    program.name
                );
            }
        }
    }
}
