//! `band_pixel`: the one function of the shader files that is not in the catalog, since it needs a
//! fragment shader's derivatives. It can be listed and printed, but not evaluated.

use rimlight::catalog::Family;

pub const NAME: &str = "band_pixel";

/// The function of the catalog that it calls.
pub const CALLEE: &str = "band";

pub const DOC: &str = "\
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
