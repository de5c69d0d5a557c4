//! Starts the programs that the tests need. One that is missing fails the test.

use std::fs;
use std::path::{Path, PathBuf};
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
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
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

/// Where a test leaves the picture of this name.
pub fn picture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))
}

/// The bytes of a picture's pixels, which have three channels or four.
pub fn read_png(path: &Path) -> Vec<u8> {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (crate::draw::SIZE, crate::draw::SIZE));
    pixels
}

/// The one block of code in this language on a page of the manual.
pub fn code_block<'a>(page: &'a str, language: &str) -> &'a str {
    let fence = format!("```{language}\n");
    assert_eq!(page.matches(&fence).count(), 1, "blocks of {language}");
    page.split_once(&fence).unwrap().1.split_once("```").unwrap().0
}

/// The text with a mistake planted in it, in the one place that has `from`.
#[track_caller]
pub fn planted(text: &str, from: &str, to: &str) -> String {
    assert_eq!(text.matches(from).count(), 1, "places that have {from}");
    text.replace(from, to)
}
