//! A browser or an engine that stays open and runs one shader after another.

use crate::tools;
use rimlight::catalog::{Error, Function};
use std::cell::RefCell;
use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// The program gets a folder as its last argument. For each line `INPUTS OUTPUTS COUNT` that it
/// reads, it runs the folder's file `shader` on the f32 in `rows`, writes `results` and says
/// `done`. It ends with its input.
pub struct Host {
    child: Child,
    output: RefCell<BufReader<PipeReader>>,
    folder: TempDir,
}

impl Host {
    pub fn start(command: &mut Command) -> Self {
        let folder = tools::folder(&[]);
        let (reader, writer) = io::pipe().unwrap();
        command.current_dir(&folder).arg(folder.path()).stdin(Stdio::piped());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        // The command holds the pipe open, which would hide the program's end.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self { child, output: BufReader::new(reader).into(), folder }
    }

    pub fn ask(
        &self,
        shader: &str,
        function: &Function,
        count: usize,
        rows: &[f32],
    ) -> Result<Vec<f32>, Error> {
        let file = |name: &str| self.folder.path().join(name);
        fs::write(file("shader"), shader).unwrap();
        fs::write(file("rows"), bytemuck::cast_slice(rows)).unwrap();
        let line = format!("{} {} {count}\n", function.inputs(), function.outputs());
        let asked = self.child.stdin.as_ref().unwrap().write_all(line.as_bytes());

        let (mut output, mut said) = (self.output.borrow_mut(), String::new());
        while !said.ends_with("done\n") && output.read_line(&mut said).unwrap() > 0 {}
        // Godot goes on after a shader's error.
        if asked.is_err() || !said.ends_with("done\n") || said.contains("ERROR") {
            return Err(Error::new(format!("{} failed:\n{said}", function.name())));
        }
        print!("{}", said.trim_end_matches("done\n"));
        Ok(tools::floats(&fs::read(file("results")).unwrap()))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // This closes the program's input first.
        let _ = self.child.wait();
    }
}
