//! `rimlight shader`.

use crate::{Outcome, arguments};
use rimlight::shaders::{Language, Printer};
use std::io::Write;

/// Print functions, and what they call, as shader code
#[derive(clap::Args)]
pub struct Args {
    /// wgsl, glsl, hlsl, godot or metal
    #[arg(long, short)]
    language: String,
    /// The functions to print [default: the whole library]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    /// What each name starts with
    #[arg(long, default_value = "rl_")]
    prefix: String,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let printer = Printer::new(self.language.parse::<Language>()?).prefix(&self.prefix);
        let text = match self.functions.as_slice() {
            [] => printer.library()?,
            names => printer.print(arguments::functions(names)?)?,
        };
        out.write_all(text.as_bytes())?;
        Ok(true)
    }
}
