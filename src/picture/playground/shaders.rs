//! The page's GLSL. `gpu.js` joins what all functions share with what each has.
//!
//! The `.glsl` files here are templates for `format!`, so their own braces are doubled.

use crate::catalog::binding::{SceneInput, Supply};
use crate::catalog::{Error, Function, Target};
use crate::ir::module::Scalar;
use crate::languages::print::steps::{GLSL_BIT_FUNCTIONS, StepPrinter, TEXEL, UNFINISHED};
use crate::languages::print::{GLSL, Language, Printer};
use crate::picture::axis::{Axis, Source};
use crate::picture::image::BACKGROUND;
use crate::picture::preview::{Preview, Scene};
use crate::picture::stage::{self, Feed, STAGE};
use crate::picture::subject::{INTENSITY, Subject};
use glam::Vec3;
use serde_json::{Value, json};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The start of every shader, and the end of every picture's.
pub fn shared() -> Result<Value, Error> {
    let printer = Printer::new(Language::Glsl).prefix("scene_");
    let point = |index: usize| format!("point[{}][{}]", index / 3, index % 3);
    let background = BACKGROUND.map(|byte| crate::srgb_to_linear(f32::from(byte) / 255.0));
    let start = format!(
        include_str!("start.glsl"),
        library = GLSL,
        stage = printer.print([&*STAGE])?,
        signals = STAGE.outputs(),
        call_stage = printer.call(&STAGE, point, |index| format!("signals[{index}]")),
    );
    let picture = format!(include_str!("picture.glsl"), background = vector(background.into()),);
    Ok(json!({ "start": start, "picture": picture }))
}

/// What a function's two shaders start with, its colour at a point of the shape as
/// `Preview::render` has it, and its results at a point of the axis as a `Plot` has them. The `tuned`
/// columns are uniforms, four to a vector.
pub fn own(preview: &Preview, axis: &Axis, tuned: &[usize]) -> Result<Value, Error> {
    let (function, feeds) = (preview.subject.function, preview.feeds());
    let (black, white) = preview.shown_levels()?.into_inner();
    let held = |column: usize, value: f32| match tuned.iter().position(|&own| own == column) {
        Some(at) => format!("sliders[{}][{}]", at / 4, at % 4),
        None => staged(Feed::Fixed(value)),
    };
    let (inputs, outputs) = (function.inputs(), function.outputs());
    let mut start =
        format!("uniform vec4 sliders[{}];\nfloat r[{outputs}];\n", tuned.len() / 4 + 1);
    let mut printer = Printer::new(Language::Glsl);
    let has_steps = !function.is_printable();
    if has_steps {
        start += &texel(function.program().images.len());
        start += &steps(function);
    } else if !function.is_built_in() {
        printer = printer.prefix("own_");
        start += &printer.print([function])?;
    }
    let call = |input: &dyn Fn(usize) -> String| {
        if !has_steps {
            return printer.call(function, input, |at| format!("r[{at}]"));
        }
        let row: Vec<String> = (0..inputs).map(input).collect();
        format!("    own_steps(float[]({}));\n", row.join(", "))
    };
    let value = match outputs {
        1 if Subject::is_intensity(function, INTENSITY) => {
            format!("vec3(r[0] * {})", held(inputs, 1.0))
        }
        1 => "vec3(r[0])".into(),
        2 => format!("vec3(r[0], r[1], {black:?})"),
        _ => String::from("vec3(r[0], r[1], r[2])"),
    };
    let arriving = "vec3(r[3], r[4], r[5]) * r[6]";

    let shown = match stage::is_light(function) {
        true => format!("{arriving} * max(dot({value}, normal), 0.0)"),
        false => value.clone(),
    };
    let decoding = if stage::is_srgb(function) { "scene_decoded" } else { "" };
    let picture = format!(
        "{}vec3 shade(vec3 normal) {{\n{}    return {decoding}(({shown} - ({black:?})) / {:?});\n}}\n",
        camera(preview),
        call(&|column| match (of_face(function, column), feeds[column]) {
            (Some(variable), _) => variable,
            (None, Feed::Fixed(value)) => held(column, value),
            (None, signal) => staged(signal),
        }),
        white - black,
    );

    let sources = axis.sources();
    let [normal, light, view] =
        axis.still_directions().map(|still| still.map_or("moved".into(), vector));
    let curve = format!(
        include_str!("curve.glsl"),
        point = [normal.as_str(), &normal, &light, &view].join(", "),
        call = call(&|column| match sources[column] {
            Source::Held(value) => held(column, value),
            Source::Staged(feed) => staged(feed),
            Source::Along => "along.x".into(),
            Source::Moved(axis) => format!("moved[{axis}]"),
        }),
        value = if stage::is_lamp(function) { arriving } else { &value },
    );
    Ok(json!({ "start": start, "picture": picture, "curve": curve }))
}

/// The variable of `start.glsl` for a column that differs between the two sides of the sphere.
fn of_face(function: &Function, column: usize) -> Option<String> {
    let own = function.parameters().iter().find(|own| own.columns.contains(&column))?;
    match own.supply {
        Supply::Scene(SceneInput::Facing) => Some("scene_facing".into()),
        Supply::Scene(SceneInput::Backdrop) => {
            Some(format!("scene_backdrop[{}]", column - own.columns.start))
        }
        _ => None,
    }
}

/// The constants that `picture.glsl` needs. `UNIT` is the share of the picture's height that a unit spans, and
/// `FACINGS` has the sides of the shape that are drawn, from back to front.
fn camera(preview: &Preview) -> String {
    let offsets: Vec<String> =
        preview.offsets().iter().map(|at| format!("vec2({:?}, {:?})", at.x, at.y)).collect();
    let facings: Vec<String> =
        preview.facings().iter().rev().map(|own| format!("{own:?}")).collect();
    let camera = preview.camera();
    format!(
        "const float UNIT = {:?}, NEARNESS = {:?};\nconst bool IS_PLANE = {};\n\
         const vec2 OFFSETS[{}] = vec2[]({});\nconst float FACINGS[{}] = float[]({});\n",
        camera.scale / f64::from(preview.size.1),
        camera.nearness,
        preview.scene == Scene::Plane,
        offsets.len(),
        offsets.join(", "),
        facings.len(),
        facings.join(", "),
    )
}

/// The samplers of so many images, and the function by which steps sample them.
fn texel(images: usize) -> String {
    let samplers: String =
        (0..images).map(|at| format!("uniform highp sampler2D image{at};\n")).collect();
    let cases: String = (0..images)
        .map(|at| format!("channel / 4 == {at} ? textureLod(image{at}, uv, 0.0)[channel % 4] : "))
        .collect();
    format!("{samplers}float {TEXEL}(int channel, vec2 uv) {{ return {cases}0.0; }}\n")
}

/// `own_steps`, which sets `r` from a row of arguments. A loop that is cut short makes it NaN.
fn steps(function: &Function) -> String {
    let printer = StepPrinter(Language::Glsl);
    let input = |index: usize, format: Scalar| match format.is_integer() {
        true => printer.to_integer(&format!("row[{index}]"), format),
        false => printer.convert(&format!("row[{index}]"), Scalar::F32, format),
    };
    let nan = printer.float_of(&format!("{}u", f32::NAN.to_bits()));
    let output = |index: usize, value: &str, _| {
        format!("r[{index}] = {UNFINISHED} ? {nan} : float({value});")
    };
    let statements = printer.statements(function.steps(Target::Gpu), input, output);
    format!(
        "{GLSL_BIT_FUNCTIONS}void own_steps(float row[{}]) {{\n{statements}}}\n",
        function.inputs()
    )
}

/// A feed as a GLSL expression.
fn staged(feed: Feed) -> String {
    match feed {
        Feed::Fixed(value) => format!("({value:?})"),
        Feed::Signal { index, scale, offset } => {
            format!("({offset:?} + {scale:?} * signals[{index}])")
        }
    }
}

fn vector(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x:?}, {y:?}, {z:?})")
}
