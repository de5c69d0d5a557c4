//! The rules by which a picture supplies a function's parameters, and reads its result.
//!
//! Plots, previews and the playground all follow them. They go by roles and kinds alone.

use super::signals::{BULB_DISTANCE, Signals, stage};
use super::subject::Subject;
use crate::catalog::binding::Supply;
use crate::catalog::{Backend, Error, Function, Kind, Parameter, Role, Scalar};
use crate::math::Formula;
use crate::math::internal::{Decompose, Flat};
use core::ops::Range;
use glam::{Vec2, Vec3};
use std::format;
use std::string::String;
use std::sync::LazyLock;
use std::vec::Vec;

/// The usual direction towards the light: the upper left, in front.
pub const LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);

/// How far the eye is from the middle of a shape, where it is not infinitely far.
pub const CAMERA_DISTANCE: f32 = 5.0;

/// The roles whose signals move with the light.
pub const LIT: &[Role] = &[Role::Light, Role::Diffuse, Role::Fill, Role::Kick, Role::Highlight];

/// The roles whose signals are the cosine of an angle.
pub const COSINES: &[Role] = &[Role::ViewCosine, Role::LightCosine, Role::HalfwayCosine];

/// What a colour's curves are called.
pub const CHANNEL_NAMES: [&str; 3] = ["red", "green", "blue"];

/// [`stage`] as a function, which the playground prints as GLSL.
pub static STAGE: LazyLock<Function> = LazyLock::new(Function::of::<stage>);

/// Where one number of a row of arguments comes from.
#[derive(Clone, Copy, Debug)]
pub enum Feed {
    /// It is the same everywhere.
    Fixed(f32),
    /// `offset + scale * signals[index]`.
    Signal { index: usize, scale: f32, offset: f32 },
}

/// The name of the signal that a role takes, if any.
fn signal_name(function: &Function, role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Normal | Role::Mapped => "normal",
        Role::Light => "light",
        Role::View => "view",
        Role::Halfway => "halfway",
        Role::Tangent => "tangent",
        Role::Beam => "direction",
        Role::Position if function.playing(Role::Surface).is_some() => "bulb",
        Role::Position | Role::Surface => "surface",
        Role::Camera => "camera",
        Role::Uv => "uv",
        Role::Probe => "probe",
        Role::ViewCosine => "cos_theta",
        Role::LightCosine => "cos_angle",
        Role::HalfwayCosine => "cosine",
        Role::Distance => "distance",
        Role::Diffuse | Role::Input => "diffuse",
        Role::Fill => "fill",
        Role::Kick => "kick",
        Role::Highlight => "highlight",
        Role::Rim => "value",
        _ => return None,
    })
}

/// The places of one field of [`Signals`] among all its numbers.
pub fn signal(name: &str) -> Range<usize> {
    let mut leaves = STAGE.program().output.leaves().into_iter();
    leaves.find(|leaf| leaf.accesses[0].name() == name).expect("`Signals` has the field").columns
}

/// The signals that a role takes, if they are as many as the parameter has components.
fn signals(function: &Function, parameter: &Parameter, role: Role) -> Option<Range<usize>> {
    Some(signal(signal_name(function, role)?)).filter(|own| own.len() == parameter.columns.len())
}

/// Whether the stage supplies a parameter.
pub fn supplies(function: &Function, parameter: &Parameter) -> bool {
    signals(function, parameter, parameter.role).is_some()
}

/// Whether a role's signal is the same all over a shape.
fn is_uniform(function: &Function, role: Role) -> bool {
    matches!(signal_name(function, role), Some("view" | "light" | "halfway" | "direction" | "bulb"))
}

/// Whether the stage supplies a parameter, with values that differ over a shape.
fn varies(function: &Function, parameter: &Parameter) -> bool {
    supplies(function, parameter) && !is_uniform(function, parameter.role)
}

/// The parameter, of those not set, that a function is most naturally drawn over.
pub fn natural<'a>(subject: &Subject<'a>) -> Option<&'a Parameter> {
    let is_flat = subject.function.showing.as_ref().is_some_and(|own| own.flat.is_some());
    subject.free().min_by_key(|parameter| match (parameter.role, parameter.kind) {
        (Role::Surface, _) if is_flat => -1,
        (Role::Normal, _) => 0,
        (role, Kind::Direction) if !is_uniform(subject.function, role) => 1,
        _ if varies(subject.function, parameter) => 1,
        (Role::Time, _) => 2,
        (_, Kind::Color | Kind::Whole) => 4,
        _ => 3,
    })
}

/// The feed of each column: its signal, unless it was set.
pub fn feeds(subject: &Subject) -> Vec<Feed> {
    let mut feeds: Vec<Feed> = subject.row.iter().copied().map(Feed::Fixed).collect();
    subject.free().for_each(|own| connect(&mut feeds, subject.function, own, own.role));
    feeds
}

/// [`feeds`] for a shape. If nothing would vary over it, the natural parameter does.
pub fn shape_feeds(subject: &Subject) -> Vec<Feed> {
    let mut feeds = feeds(subject);
    match stand_in(subject) {
        Some((parameter, Role::Color)) => {
            let brightest = parameter.example.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            for (column, channel) in parameter.columns.clone().zip(&parameter.example) {
                let scale = channel / brightest * parameter.range.end();
                feeds[column] = Feed::Signal { index: signal("diffuse").start, scale, offset: 0.0 };
            }
        }
        Some((parameter, role)) => connect(&mut feeds, subject.function, parameter, role),
        None => {}
    }
    feeds
}

/// [`shape_feeds`] for a plane that reaches so far from the middle of the picture. A uv spans it, and a
/// number that would follow the normal runs from its left edge to its right.
pub fn plane_feeds(subject: &Subject, reach: Vec2) -> Vec<Feed> {
    let (uv, across) = (signal("uv"), signal("distance").end);
    let spanning = |feed: Feed| match feed {
        Feed::Signal { index, scale, offset } if uv.contains(&index) || index >= across => {
            let axis = usize::from(index == uv.start + 1);
            let index = signal("surface").start + axis;
            Feed::Signal { index, scale: 0.5 * scale / reach[axis], offset: offset + 0.5 * scale }
        }
        other => other,
    };
    shape_feeds(subject).into_iter().map(spanning).collect()
}

/// The parameter that varies over a shape only because nothing else would, and the role that it
/// is then fed in.
fn stand_in<'a>(subject: &Subject<'a>) -> Option<(&'a Parameter, Role)> {
    let function = subject.function;
    let flat = !is_light(function) && !function.parameters().iter().any(|p| varies(function, p));
    let parameter = natural(subject).filter(|_| flat)?;
    let role = match (parameter.columns.len(), parameter.kind) {
        (1, _) => Role::Input,
        (2, _) => Role::Uv,
        (3, Kind::Color) => Role::Color,
        (3, _) => Role::Normal,
        _ => return None,
    };
    Some((parameter, role))
}

/// A sentence on what varies over a shape, if the parameter's name does not tell.
pub fn remark(subject: &Subject, is_plane: bool) -> Option<String> {
    let unclear = |own: &&Parameter| matches!(own.role, Role::Input | Role::Probe | Role::Distance);
    let by_role = || subject.free().find(unclear).map(|own| (own, own.role));
    let (Parameter { name, range, .. }, role) = stand_in(subject).or_else(by_role)?;
    let (low, high) = (range.start(), range.end());
    Some(match role {
        Role::Input | Role::Color if is_plane => {
            format!("`{name}` runs from {low} on the left to {high} on the right")
        }
        Role::Input => format!("`{name}` runs from {low} in the shade to {high} facing the light"),
        Role::Color => format!("`{name}` runs from black in the shade to {high} facing the light"),
        Role::Uv => format!("`{name}` runs from {low} to {high} across the shape"),
        Role::Probe => format!("`{name}` runs from black facing down to white facing up"),
        Role::Distance => format!("`{name}` is to a bulb {BULB_DISTANCE} from the shape's middle"),
        _ => format!("`{name}` is the normal"),
    })
}

/// Feeds a parameter as if it had this role. An input and a uv are stretched over its usual range.
fn connect(feeds: &mut [Feed], function: &Function, parameter: &Parameter, role: Role) {
    let stretched = matches!(role, Role::Input | Role::Uv);
    let (low, high) = if stretched { parameter.range.clone().into_inner() } else { (0.0, 1.0) };
    let signals = signals(function, parameter, role).unwrap_or_default();
    for (column, index) in parameter.columns.clone().zip(signals) {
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
    function.program().output.struct_name() == Some("Incident")
}

/// Whether it is a light with a place, so that how much of it arrives says more than from where.
pub fn is_lamp(function: &Function) -> bool {
    is_light(function) && function.parameters().iter().any(|own| own.kind == Kind::Position)
}

/// What a plot draws of one row of results: all of it, or the colour that arrives of a lamp.
pub fn plotted(function: &Function, result: &[f64]) -> Vec<f64> {
    match *result {
        [_, _, _, red, green, blue, attenuation] if is_lamp(function) => {
            [red, green, blue].map(|channel| channel * attenuation).into()
        }
        _ => result.into(),
    }
}

/// Whether the result is a colour, and not a vector.
pub fn is_color(function: &Function) -> bool {
    if function.showing.as_ref().is_some_and(|own| own.is_picture) {
        return true;
    }
    let parameters =
        || function.parameters().iter().filter(|own| !matches!(own.supply, Supply::Scene(_)));
    let is_palette = parameters().all(|own| own.columns.len() == 1);
    function.outputs() == 3 && (is_palette || parameters().any(|own| own.kind == Kind::Color))
}

/// Whether the result is sRGB, and so is decoded before it is shown.
pub fn is_srgb(function: &Function) -> bool {
    function.showing.as_ref().is_some_and(|own| own.is_srgb)
}

/// Normals that are spread evenly over the picture of a sphere.
pub fn ball() -> impl Iterator<Item = Vec3> {
    let grid = (-16..=16).flat_map(|x| (-16..=16).map(move |y| (x as f32 / 16.0, y as f32 / 16.0)));
    grid.filter(|(x, y)| x * x + y * y < 1.0)
        .map(|(x, y)| Vec3::new(x, y, (1.0 - x * x - y * y).sqrt()))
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
    for normal in ball() {
        push_row(&mut rows, &feeds, [normal, normal, LIGHT, Vec3::Z]);
    }
    let results = Scalar.evaluate(function, &rows)?.into_iter().filter(|x| x.is_finite());
    Ok(results.fold((0.0, 1.0), |(low, high), x| {
        let below = (x + SLACK).floor();
        (if below < low { below } else { low }, (x - SLACK).ceil().max(high))
    }))
}
