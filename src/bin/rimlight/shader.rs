//! `rimlight shader`.

use crate::Outcome;
use crate::lookup::{Lookup, Named};
use rimlight::shaders::{self, Language, Printer};
use std::io::Write;

/// Print functions, and what they call, as shader code or as Rust
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight shader --language glsl rim bands
  rimlight shader --language hlsl toon.gdshader:toon_rim")]
pub struct Args {
    /// wgsl, glsl, hlsl, godot, metal, or rust for the source of a `shader!`
    #[arg(long, short)]
    language: String,
    /// The functions to print, or files for all of theirs [default: the whole library]
    #[arg(value_name = "FUNCTION|FILE")]
    functions: Vec<String>,
    /// What each name starts with [default: rl_, or nothing if all are from files]
    #[arg(long)]
    prefix: Option<String>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let names = &self.functions;
        let text = if self.language == "rust" {
            if self.prefix.is_some() {
                return Err("Rust takes no prefix: put the functions in a module".into());
            }
            shaders::rust(self.lookup.all(names)?)?
        } else {
            let is_ours = |name: &String| matches!(Named::of(name), Named::Ours(_));
            let usual = if names.is_empty() || names.iter().any(is_ours) { "rl_" } else { "" };
            let printer = Printer::new(self.language.parse::<Language>()?)
                .prefix(self.prefix.as_deref().unwrap_or(usual));
            if names.is_empty() {
                printer.library()?
            } else {
                printer.print(self.lookup.all(names)?)?
            }
        };
        out.write_all(text.as_bytes())?;
        Ok(true)
    }
}
