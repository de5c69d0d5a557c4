//! A page on which to tune functions by eye.

use super::BACKGROUND;
use super::raster::{self, SAMPLES};
use super::render::FILL;
use crate::catalog::{Error, Function, Kind, Parameter};
use crate::picture::stage::{self, Feed, STAGE};
use crate::picture::within;
use crate::shaders::{GLSL, Language, Printer};
use std::format;
use std::string::String;
use std::vec::Vec;

/// One self-contained HTML page that draws any of these functions on a sphere, with WebGL 2.
///
/// It has a slider for each parameter, and one light. rimlight's functions run from the very text
/// of [`GLSL`], and yours as they are printed.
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
    let functions: Vec<&Function> = functions.into_iter().collect();
    within("the number of functions", functions.len(), 1..=1000)?;
    let templates: String = functions.iter().map(|own| template(own)).collect::<Result<_, _>>()?;
    let option = |function: &&Function| format!("<option>{}</option>", escape(function.name()));
    let light = stage::LIGHT;
    let [red, green, blue] = BACKGROUND;
    Ok(format!(
        include_str!("playground.html"),
        style = include_str!("playground.css"),
        script = include_str!("playground.js"),
        background = format_args!("rgb({red} {green} {blue})"),
        options = functions.iter().map(option).collect::<String>(),
        azimuth = light.x.atan2(light.z).to_degrees().round(),
        elevation = light.y.asin().to_degrees().round(),
        library = escape(&library()?),
        templates = templates,
    ))
}

/// What every function's shader starts with.
fn library() -> Result<String, Error> {
    let printer = Printer::new(Language::Glsl).prefix("scene_");
    let point = |index: usize| format!("point[{}][{}]", index / 3, index % 3);
    let offsets =
        (0..SAMPLES).map(raster::offset).map(|at| format!("vec2({:?}, {:?})", at.x, at.y));
    let [red, green, blue] = BACKGROUND.map(|byte| crate::srgb_to_linear(f32::from(byte) / 255.0));
    Ok(format!(
        include_str!("playground.frag"),
        library = GLSL,
        stage = printer.print([&*STAGE])?,
        signals = STAGE.outputs(),
        call_stage = printer.call(&STAGE, point, |index| format!("signals[{index}]")),
        samples = SAMPLES,
        offsets = offsets.collect::<Vec<String>>().join(", "),
        fill = FILL,
        background = format_args!("vec3({red:?}, {green:?}, {blue:?})"),
    ))
}

/// A function's description, sliders and shader.
fn template(function: &Function) -> Result<String, Error> {
    let feeds = stage::shape_feeds(&function.into());
    let is_fixed = |own: &&Parameter| matches!(feeds[own.columns.start], Feed::Fixed(_));
    let sliders: String = function.parameters().iter().filter(is_fixed).map(sliders).collect();
    let doc = function.doc();
    let summary = escape(doc.split("\n\n").next().unwrap_or_default());
    // Each second piece is between backticks.
    let code = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.into(),
        _ => format!("<code>{piece}</code>"),
    };
    Ok(format!(
        "<template{}><p>{}</p>\n{sliders}<pre hidden>{}</pre></template>\n",
        if function.is_built_in() { " data-built-in" } else { "" },
        summary.split('`').enumerate().map(code).collect::<String>(),
        escape(&shader(function, &feeds)?),
    ))
}

fn sliders(parameter: &Parameter) -> String {
    let (low, high) = parameter.range.clone().into_inner();
    let step = if parameter.kind == Kind::Whole { "1" } else { "any" };
    let log = if parameter.kind == Kind::Scale && low > 0.0 { " data-log" } else { "" };
    let columns = parameter.columns.clone().zip(parameter.column_names()).zip(&parameter.example);
    let slider = |((column, name), value): ((usize, String), &f32)| -> String {
        let name = escape(&name);
        format!(
            "<span><input type=range min=0 max=1 step=any aria-label=\"{name}\">\
             <input type=number min={low} max={high} step={step} value={value} \
             data-column={column}{log} aria-label=\"{name}\"></span>"
        )
    };
    format!(
        "<div class=row data-name=\"{name}\"{} title=\"{}\"><code>{name}</code>{}</div>\n",
        if parameter.kind == Kind::Direction { " data-unit" } else { "" },
        escape(parameter.doc),
        columns.map(slider).collect::<String>(),
        name = escape(&parameter.name),
    )
}

/// The GLSL that gives the function's colour at a point, as `Preview::render` does.
fn shader(function: &Function, feeds: &[Feed]) -> Result<String, Error> {
    let mut printer = Printer::new(Language::Glsl);
    let mut own = String::new();
    if !function.is_built_in() {
        printer = printer.prefix("own_");
        own = printer.print([function])?;
    }
    let input = |column: usize| match feeds[column] {
        Feed::Fixed(_) => format!("sliders[{column}]"),
        Feed::Signal { index, scale, offset } => {
            format!("({offset:?} + {scale:?} * signals[{index}])")
        }
    };
    let call = printer.call(function, input, |index| format!("r[{index}]"));
    let (black, white) = stage::levels(function)?;
    let value = match function.outputs() {
        1 => "vec3(r[0])".into(),
        2 => format!("vec3(r[0], r[1], {black:?})"),
        _ if stage::is_light(function) => {
            "vec3(r[3], r[4], r[5]) * r[6] * max(dot(vec3(r[0], r[1], r[2]), normal), 0.0)".into()
        }
        _ => String::from("vec3(r[0], r[1], r[2])"),
    };
    Ok(format!(
        "{own}uniform float sliders[{}];\n\
         vec3 shade(vec3 normal) {{\n    float r[{}];\n{call}    \
         return ({value} - ({black:?})) / {:?};\n}}\n",
        function.inputs(),
        function.outputs(),
        white - black,
    ))
}

/// Text that stays text in HTML, between tags or in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
