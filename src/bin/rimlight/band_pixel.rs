//! `band_pixel`: the one function of the shader files that is not in the catalog, since it needs a
//! fragment shader's derivatives. It can be listed and printed, but not evaluated.

use rimlight::catalog::{self, Error, Family};
use rimlight::shaders::Printer;

const NAME: &str = "band_pixel";

/// The function of the catalog that it calls.
const CALLEE: &str = "band";

const DOC: &str = "\
A `band` whose edge is one pixel wide, in fragment shaders only.

band_pixel(x, threshold) is band(x, threshold, fwidth(x)). Outside WGSL, define RL_FRAGMENT
before it. A CPU has no derivatives, so there use `band` with the change of x in a pixel.";

/// The name and the comment of each of a family's functions, with `band_pixel` after `band`.
pub fn with_family(family: &Family) -> impl Iterator<Item = (&'static str, String)> {
    family.functions.iter().flat_map(|function| {
        let by_pixel = (function.name() == CALLEE).then(|| (NAME, DOC.into()));
        [(function.name(), function.doc())].into_iter().chain(by_pixel)
    })
}

/// What `list` says of it, if this is its name.
pub fn description(name: &str) -> Option<String> {
    (name == NAME).then(|| format!("{NAME}\n\n{DOC}"))
}

/// Refuses to evaluate it, with the catalog's reason.
pub fn refuse_on_cpu(name: &str) -> Result<(), Error> {
    if name == NAME { catalog::find(name).map(drop) } else { Ok(()) }
}

/// Refuses to print it as Rust.
pub fn refuse_in_rust(names: &[String]) -> Result<(), Error> {
    if names.iter().any(|name| name == NAME) {
        return Err(Error::new("Rust has no derivatives, and so no `band_pixel`: use `band`"));
    }
    Ok(())
}

/// The names with its callee in its place, so that the catalog has them all.
pub fn with_callee(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| if name == NAME { CALLEE } else { name }.into()).collect()
}

/// What follows the printed functions of these names: its code, if it is among them.
pub fn appendix(names: &[&str], printer: &Printer) -> String {
    if names.contains(&NAME) { format!("\n{}", printer.pixel_band()) } else { String::new() }
}
