//! The rules by which a picture supplies a function's parameters, and reads its result.
//!
//! Plots, previews and the playground all follow them. They go by names and kinds alone.

use super::signals::{Signals, stage};
use crate::catalog::{Backend, Error, Function, Kind, Parameter, Scalar};
use crate::math::Formula;
use crate::math::internal::{Flat, Layout, Type};
use crate::plot::Subject;
use glam::Vec3;
use std::format;
use std::string::String;
use std::sync::LazyLock;
use std::vec::Vec;

/// From the upper left, in front.
pub const LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);

/// The signals that are the same all over a shape.
const UNIFORM: &[&str] = &["view", "light", "direction", "bulb"];

/// The signals that move with the light.
pub const LIT: &[&str] = &["light", "key", "exposure", "fill", "kick", "highlight"];

/// The signals that are the cosine of an angle.
pub const COSINES: &[&str] = &["cos_theta", "cos_angle", "cosine"];

/// [`stage`], for the printer.
pub static STAGE: LazyLock<Function> = LazyLock::new(Function::of::<stage>);

/// Where one number of a row of arguments comes from.
#[derive(Clone, Copy, Debug)]
pub enum Feed {
    /// It is the same everywhere.
    Fixed(f32),
    /// `offset + scale * signals[index]`.
    Signal { index: usize, scale: f32, offset: f32 },
}

/// The index of the signal for each column of a parameter, if `name` has one of that shape.
fn columns(name: &str, parameter: &Parameter) -> Option<Vec<usize>> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| STAGE.output_names());
    let index = |column: &String| -> Option<usize> {
        let wanted = format!("result.{name}{}", &column[parameter.name.len()..]);
        NAMES.iter().position(|known| *known == wanted)
    };
    parameter.column_names().iter().map(index).collect()
}

/// The name of the signal that a parameter takes, if any.
pub fn signal<'a>(function: &Function, parameter: &'a Parameter) -> Option<&'a str> {
    let name = match parameter.name.as_str() {
        "position" if function.parameter("surface").is_ok() => "bulb",
        "position" => "surface",
        name => name,
    };
    (parameter.kind != Kind::Color && columns(name, parameter).is_some()).then_some(name)
}

fn varies(function: &Function, parameter: &Parameter) -> bool {
    signal(function, parameter).is_some_and(|name| !UNIFORM.contains(&name))
}

/// The parameter, of those not set, that a function is most naturally drawn over.
pub fn natural<'a>(subject: &Subject<'a>) -> Option<&'a Parameter> {
    subject.free().min_by_key(|parameter| match (parameter.name.as_str(), parameter.kind) {
        ("normal", Kind::Direction) => 0,
        (_, Kind::Direction) if !UNIFORM.contains(&parameter.name.as_str()) => 1,
        _ if varies(subject.function, parameter) => 1,
        ("time", _) => 2,
        (_, Kind::Color | Kind::Whole) => 4,
        _ => 3,
    })
}

/// The feed of each column: its signal, unless it was set.
pub fn feeds(subject: &Subject) -> Vec<Feed> {
    let mut feeds: Vec<Feed> = subject.row.iter().copied().map(Feed::Fixed).collect();
    for parameter in subject.free() {
        if let Some(name) = signal(subject.function, parameter) {
            connect(&mut feeds, parameter, name);
        }
    }
    feeds
}

/// [`feeds`] for a shape. If nothing would vary over it, the natural parameter does.
pub fn shape_feeds(subject: &Subject) -> Vec<Feed> {
    let function = subject.function;
    let mut feeds = feeds(subject);
    let flat = !is_light(function) && !function.parameters().iter().any(|p| varies(function, p));
    if let Some(parameter) = natural(subject).filter(|_| flat) {
        connect(&mut feeds, parameter, if parameter.columns.len() == 1 { "x" } else { "normal" });
    }
    feeds
}

fn connect(feeds: &mut [Feed], parameter: &Parameter, name: &str) {
    let (low, high) = if name == "x" { parameter.range.clone().into_inner() } else { (0.0, 1.0) };
    for (column, index) in
        parameter.columns.clone().zip(columns(name, parameter).unwrap_or_default())
    {
        feeds[column] = Feed::Signal { index, scale: high - low, offset: low };
    }
}

/// Adds the row of arguments for a point, given as its surface, normal, light and view.
pub fn push_row(rows: &mut Vec<f32>, feeds: &[Feed], point: [Vec3; 4]) {
    let mut signals = [0.0; Signals::<Vec3>::LEN];
    let point = point.map(|vector| vector.to_array());
    let point = point.as_flattened();
    stage::call::<Vec3>(Flat(0, |index: usize| point[index]), &mut signals[..]);
    rows.extend(feeds.iter().map(|feed| match *feed {
        Feed::Fixed(value) => value,
        Feed::Signal { index, scale, offset } => offset + scale * signals[index],
    }));
}

/// Whether the result is an [`Incident`](crate::Incident), which is shown on a white surface.
pub fn is_light(function: &Function) -> bool {
    matches!(function.signature().output, Type::Struct(layout) if layout.name == "Incident")
}

/// Whether the result is a colour, and not a vector.
pub fn is_color(function: &Function) -> bool {
    function.outputs() == 3 && function.parameters().iter().any(|own| own.kind == Kind::Color)
}

/// The results that are shown as black and as white.
///
/// They are 0 and 1, widened to whole numbers if a result that is no colour passes them. Only the
/// function's examples count, so that setting a parameter never changes the scale.
pub fn levels(function: &Function) -> Result<(f64, f64), Error> {
    /// A result this little past a whole number is taken for rounding.
    const SLACK: f64 = 0.01;

    if is_light(function) || is_color(function) {
        return Ok((0.0, 1.0));
    }
    let (feeds, mut rows) = (shape_feeds(&function.into()), Vec::new());
    let grid = (-16..=16).flat_map(|x| (-16..=16).map(move |y| (x as f32 / 16.0, y as f32 / 16.0)));
    for (x, y) in grid.filter(|(x, y)| x * x + y * y < 1.0) {
        let normal = Vec3::new(x, y, (1.0 - x * x - y * y).sqrt());
        push_row(&mut rows, &feeds, [normal, normal, LIGHT, Vec3::Z]);
    }
    let results = Scalar.evaluate(function, &rows)?.into_iter().filter(|x| x.is_finite());
    Ok(results.fold((0.0, 1.0), |(low, high), x| {
        let below = (x + SLACK).floor();
        (if below < low { below } else { low }, (x - SLACK).ceil().max(high))
    }))
}
