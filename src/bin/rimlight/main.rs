//! The command line.

mod animation;
mod arguments;
mod audit;
mod bake;
mod compare;
mod config;
mod drawn;
mod eval;
mod integers;
mod light;
mod list;
mod lookup;
mod material;
mod picture;
mod playground;
mod plot;
mod precision;
mod preview;
mod shader;
mod streams;
mod subjects;
mod values;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Whether a command's checks passed, or why it could not run.
type Outcome = Result<bool, Box<dyn Error>>;

/// Shading math that is the same on the CPU and the GPU.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 success, 1 a check failed, 2 bad input.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Eval(eval::Args),
    Audit(audit::Args),
    Compare(compare::Args),
    Verify(verify::Args),
    Shader(shader::Args),
    Light(light::Args),
    Plot(plot::Args),
    Preview(preview::Args),
    Bake(bake::Args),
    Playground(playground::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, out: &mut impl Write) -> Outcome {
    let passed = match command {
        Command::List(args) => args.run(out)?,
        Command::Eval(args) => args.run(out)?,
        Command::Audit(args) => args.run(out)?,
        Command::Compare(args) => args.run(out)?,
        Command::Verify(args) => args.run(out)?,
        Command::Shader(args) => args.run(out)?,
        Command::Light(args) => args.run(out)?,
        Command::Plot(args) => args.run(out)?,
        Command::Preview(args) => args.run(out)?,
        Command::Bake(args) => args.run(out)?,
        Command::Playground(args) => args.run()?,
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it does not get standard output.
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rimlight", &mut script);
            out.write_all(&script)?;
            true
        }
    };
    match out.flush() {
        // A closed pipe must not turn a failed check into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(passed),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command, &mut BufWriter::new(io::stdout().lock())) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
            _ => {
                streams::say(format_args!("error: {error}"));
                ExitCode::from(2)
            }
        },
    }
}
