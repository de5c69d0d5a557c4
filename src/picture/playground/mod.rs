//! A page on which to tune functions by eye.
//!
//! Rust describes the functions as JSON, with their shaders, and the scripts build the page from
//! that. `data.js` has the JSON's types.

mod controls;
mod decimal;
mod entry;
mod finding;
mod shaders;

use crate::catalog::{self, Error, Family, Function};
use crate::picture::{image::BACKGROUND, stage, surfaces::surfaces, within};
use decimal::{decimal, decimals};
use serde_json::{Value, json};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// The page's scripts, in order. They share one scope, and the last starts the page.
const SCRIPTS: &[&str] = &[
    include_str!("data.js"),
    include_str!("dom.js"),
    include_str!("values.js"),
    include_str!("look.js"),
    include_str!("address.js"),
    include_str!("gpu.js"),
    include_str!("textures.js"),
    include_str!("scales.js"),
    include_str!("curve.js"),
    include_str!("trouble.js"),
    include_str!("fields.js"),
    include_str!("controls.js"),
    include_str!("chooser.js"),
    include_str!("commands.js"),
    include_str!("code.js"),
    include_str!("declarations.js"),
    include_str!("export.js"),
    include_str!("main.js"),
];

/// How a command names a function, in words that are quoted for a shell.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// Its name, or `FILE:NAME`.
    pub word: String,
    /// The options that it is read with, each with its value.
    pub options: Vec<String>,
}

/// One self-contained HTML page that draws any of these functions on a sphere or a plane and as a curve, with
/// WebGL 2.
///
/// It opens with the first. It has a control for each parameter that the function reads, and one
/// light, and keeps them in its address. The catalog's functions run from the very text of
/// [`GLSL`](crate::shaders::GLSL), and others as they are printed.
///
/// ```
/// use rimlight::{catalog, preview::playground};
///
/// let page = playground([catalog::find("rim")?, catalog::find("shade_cel")?])?;
/// assert!(page.starts_with("<!doctype html>"));
/// # Ok::<(), catalog::Error>(())
/// ```
///
/// # Errors
///
/// If there are no functions or over 1000, or one cannot be printed.
pub fn playground<'a>(functions: impl IntoIterator<Item = &'a Function>) -> Result<String, Error> {
    playground_with_commands(functions.into_iter().map(|function| {
        // The command line has only rimlight's functions, as rimlight describes them.
        let is_same = |known: &Function| {
            known.program() == function.program() && known.parameters() == function.parameters()
        };
        let is_known = catalog::all().iter().chain(surfaces()).any(is_same);
        let invocation = Invocation { word: function.name().into(), options: Vec::new() };
        (function, is_known.then_some(invocation))
    }))
}

/// [`playground`], for a caller that knows how the command line names each function. The page
/// offers commands such as `rimlight preview` only for a function that has an [`Invocation`].
///
/// # Errors
///
/// As [`playground`].
pub fn playground_with_commands<'a>(
    functions: impl IntoIterator<Item = (&'a Function, Option<Invocation>)>,
) -> Result<String, Error> {
    let functions: Vec<(&Function, Option<Invocation>)> = functions.into_iter().collect();
    within("the number of functions", functions.len(), 1..=1000)?;
    let (mut entries, mut images) = (Vec::new(), Vec::new());
    for (index, (function, invocation)) in functions.iter().enumerate() {
        let name = function.name();
        let id = match functions[..index].iter().filter(|(own, _)| own.name() == name).count() {
            0 => name.into(),
            earlier => format!("{name}-{}", earlier + 1),
        };
        entries.push(entry::entry(function, &id, invocation.as_ref(), &mut images)?);
    }
    let ours = Family::all().iter().map(|family| (family.name, family.summary));
    let families = [entry::OWN_FAMILY, entry::SURFACE_FAMILY].into_iter().chain(ours);
    let family = |(name, summary): (&str, &str)| json!({ "name": name, "summary": summary });
    let data = json!({
        "families": families.map(family).collect::<Value>(),
        "light": decimals(&stage::LIGHT.to_array()),
        "azimuth": decimal(stage::LIGHT.x.atan2(stage::LIGHT.z).to_degrees().round()),
        "elevation": decimal(stage::LIGHT.y.asin().to_degrees().round()),
        "shaders": shaders::shared()?,
        "images": images,
        "functions": entries,
    });
    let [red, green, blue] = BACKGROUND;
    Ok(format!(
        include_str!("page.html"),
        background = format_args!("rgb({red} {green} {blue})"),
        style = include_str!("page.css"),
        // With no `<`, no text can end the script or start a comment.
        data = data.to_string().replace('<', "\\u003c"),
        scripts = SCRIPTS.join("\n"),
    ))
}
