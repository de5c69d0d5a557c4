//! `rimlight shader`.

use crate::Outcome;
use crate::arguments::among;
use crate::lookup::{Lookup, Named};
use crate::precision::{Choice, PrecisionName, Safety};
use rimlight::catalog::{self, Error, Family};
use rimlight::shaders::{self, Language, Printer};
use std::io::Write;

/// The one `--language` that is no shader language.
const RUST: &str = "rust";

/// Print functions, and what they call, as shader code or as Rust
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight shader --language glsl rim bands
  rimlight shader --language glsl shade_mtoon --precision mixed --domain light_color=0:8
  rimlight shader --language hlsl toon.gdshader:toon_rim")]
pub struct Args {
    /// wgsl, glsl, hlsl, godot, metal, or rust for the source of a `shader!`
    #[arg(long, short)]
    language: String,
    /// The functions to print, or files for all of theirs [default: the whole library]
    #[arg(value_name = "FUNCTION|FILE")]
    functions: Vec<String>,
    /// Also print every function of these families, such as rim or microfacet
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,
    /// What each name starts with [default: rl_, or nothing if all are from files]
    #[arg(long)]
    prefix: Option<String>,
    /// Which floats are halves
    #[arg(long, default_value = "declared", value_parser = among([PrecisionName::Declared, PrecisionName::Mixed]))]
    precision: PrecisionName,
    #[command(flatten)]
    safety: Safety,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        self.lookup.precision = Choice::new(self.precision, self.safety.clone())?;
        let text = if self.language == RUST { self.rust()? } else { self.shader()? };
        out.write_all(text.as_bytes())?;
        Ok(true)
    }

    fn rust(&self) -> Result<String, Error> {
        if self.prefix.is_some() {
            return Err(Error::new("Rust takes no prefix: put the functions in a module"));
        }
        if self.precision == PrecisionName::Mixed {
            return Err(Error::new("Rust has no halves: choose a shader language"));
        }
        shaders::rust(self.lookup.all(&self.names()?)?)
    }

    fn shader(&self) -> Result<String, Error> {
        let names = self.names()?;
        let language: Language = self.language.parse().map_err(|_| {
            let known = Language::ALL.iter().map(Language::to_string).chain([RUST.into()]);
            catalog::nearest("language", &self.language, known)
        })?;
        let is_ours = |name: &String| matches!(Named::of(name), Named::Ours(_));
        let usual = if names.is_empty() || names.iter().any(is_ours) { "rl_" } else { "" };
        let printer = Printer::new(language).prefix(self.prefix.as_deref().unwrap_or(usual));
        if names.is_empty() {
            let all = Family::all().iter().flat_map(Family::members);
            return printer.library_with(&self.lookup.precision.apply(all.cloned().collect())?);
        }
        printer.print(self.lookup.all(&names)?)
    }

    /// The functions that were named, and those of the named families.
    fn names(&self) -> Result<Vec<String>, Error> {
        let mut names = self.functions.clone();
        for family in &self.families {
            names.extend(Family::find(family)?.members().map(|own| own.name().into()));
        }
        Ok(names)
    }
}
