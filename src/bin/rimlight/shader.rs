//! `rimlight shader`.

use crate::Outcome;
use crate::lookup::{Lookup, Named};
use rimlight::catalog::{Error, Family};
use rimlight::shaders::{self, Language, Printer};
use std::io::Write;

/// The one function of the shader files that is not in the catalog.
pub const BAND_PIXEL: &str = "band_pixel";

pub const BAND_PIXEL_DOC: &str = "\
A `band` whose edge is one pixel wide, in fragment shaders only.

band_pixel(x, threshold) is band(x, threshold, fwidth(x)). Outside WGSL, define RL_FRAGMENT
before it. A CPU has no derivatives, so there use `band` with the change of x in a pixel.";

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
    /// Also print every function of these families, such as rim or microfacet
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,
    /// What each name starts with [default: rl_, or nothing if all are from files]
    #[arg(long)]
    prefix: Option<String>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (names, by_pixel) = self.names()?;
        let names = &names;
        let text = if self.language == "rust" {
            if self.prefix.is_some() {
                return Err("Rust takes no prefix: put the functions in a module".into());
            }
            if self.functions.iter().any(|name| name == BAND_PIXEL) {
                return Err("Rust has no derivatives, and so no `band_pixel`: use `band`".into());
            }
            shaders::rust(self.lookup.all(names)?)?
        } else {
            let is_ours = |name: &String| matches!(Named::of(name), Named::Ours(_));
            let usual = if names.is_empty() || names.iter().any(is_ours) { "rl_" } else { "" };
            let printer = Printer::new(self.language.parse::<Language>()?)
                .prefix(self.prefix.as_deref().unwrap_or(usual));
            if names.is_empty() {
                printer.library()?
            } else if by_pixel {
                printer.print(self.lookup.all(names)?)? + "\n" + &printer.pixel_band()
            } else {
                printer.print(self.lookup.all(names)?)?
            }
        };
        out.write_all(text.as_bytes())?;
        Ok(true)
    }

    /// The functions that were named or are in a named family, and whether `band_pixel` is among
    /// them. In the list `band`, which it calls, stands for it.
    fn names(&self) -> Result<(Vec<String>, bool), Error> {
        let mut names: Vec<&str> = self.functions.iter().map(String::as_str).collect();
        let mut by_pixel = names.contains(&BAND_PIXEL);
        for family in &self.families {
            let members = Family::find(family)?.functions.iter().map(|own| own.name());
            by_pixel |= members.clone().any(|name| name == "band");
            names.extend(members);
        }
        let traced = names.into_iter().map(|name| if name == BAND_PIXEL { "band" } else { name });
        Ok((traced.map(String::from).collect(), by_pixel))
    }
}
