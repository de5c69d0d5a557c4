//! Runs the binary, and asserts on what it did.

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::thread;

pub const BACKENDS: [&str; 4] = ["reference", "scalar", "simd", "gpu"];

/// The binary with these arguments, which are split at spaces, and with all three streams piped.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rimlight"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Mesa complains on standard error without it.
        command.env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    }
    command
}

pub fn rimlight(arguments: &str) -> Run {
    feed(&mut command(arguments), b"")
}

/// `rimlight eval` on a table from standard input.
pub fn eval(arguments: &str, table: impl AsRef<[u8]>) -> Run {
    feed(&mut command(&format!("eval {arguments} --input -")), table.as_ref())
}

pub fn feed(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The write fails when the binary refuses the input before its end.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|own| String::from_utf8(own).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Run {
    /// Asserts the exit status, and that standard error has this text.
    #[track_caller]
    pub fn ends(self, status: i32, message: &str) -> Self {
        let as_wanted = self.status == Some(status) && self.err.contains(message);
        assert!(
            as_wanted,
            "wanted status {status} and {message:?}: {:?} {}",
            self.status, self.err
        );
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, "")
    }

    /// Asserts exit status 2, with one line that has this text.
    #[track_caller]
    pub fn refuses(self, message: &str) -> Self {
        assert!(self.err.starts_with("error: ") && self.err.lines().count() == 1, "{self:?}");
        self.ends(2, message)
    }

    pub fn header(&self) -> &str {
        self.out.lines().next().unwrap()
    }

    /// The numbers under the header, row after row.
    pub fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(&self) -> Vec<T> {
        let cells = self.out.lines().skip(1).flat_map(|row| row.split(','));
        cells.map(|cell| cell.parse().unwrap()).collect()
    }
}
