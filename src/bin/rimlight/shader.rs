//! `rimlight shader`.

use crate::{Outcome, arguments};
use rimlight::catalog::Family;
use rimlight::shaders::{Language, Printer};
use std::io::Write;

/// The one function of the shader files that is not in the catalog.
pub const BAND_PIXEL: &str = "band_pixel";

pub const BAND_PIXEL_DOC: &str = "\
A `band` whose edge is one pixel wide, in fragment shaders only.

band_pixel(x, threshold) is band(x, threshold, fwidth(x)). Outside WGSL, define RL_FRAGMENT
before it. A CPU has no derivatives, so there use `band` with the change of x in a pixel.";

/// Print functions, and what they call, as shader code
#[derive(clap::Args)]
pub struct Args {
    /// wgsl, glsl, hlsl, godot or metal
    #[arg(long, short)]
    language: String,
    /// The functions to print [default: the whole library]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    /// Also print every function of these families, such as rim or microfacet
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,
    /// What each name starts with
    #[arg(long, default_value = "rl_")]
    prefix: String,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let printer = Printer::new(self.language.parse::<Language>()?).prefix(&self.prefix);
        let mut names = self.functions;
        for family in &self.families {
            let members = Family::find(family)?.functions.iter().map(|own| own.name());
            let members = members.map(|name| if name == "band" { BAND_PIXEL } else { name });
            names.extend(members.map(String::from));
        }
        let by_pixel = names.iter().any(|name| name == BAND_PIXEL);
        names.iter_mut().filter(|name| *name == BAND_PIXEL).for_each(|name| *name = "band".into());
        let text = match names.as_slice() {
            [] => printer.library()?,
            names => printer.print(arguments::functions(names)?)?,
        };
        let text = if by_pixel { text + "\n" + &printer.pixel_band() } else { text };
        out.write_all(text.as_bytes())?;
        Ok(true)
    }
}
