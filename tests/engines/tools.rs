//! Starts the programs that the tests need. One that is missing fails the test.

use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Runs a command that must succeed, and gives its standard output.
#[track_caller]
pub fn run(command: &mut Command) -> Vec<u8> {
    let name = command.get_program().display().to_string();
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {name}: {error}"));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{name} failed:\n{out}{err}");
    output.stdout
}

/// A new folder with these files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The SPIR-V that a compiler makes of one file. `command` is its name and its options.
pub fn spirv(command: &[&str], file: &str, text: &str) -> Vec<u8> {
    let folder = folder(&[(file, text)]);
    let mut compiler = Command::new(command[0]);
    run(compiler.current_dir(&folder).args(&command[1..]).args([file, "-o", "shader.spv"]));
    fs::read(folder.path().join("shader.spv")).unwrap()
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytemuck::pod_collect_to_vec(bytes)
}
