//! What runs along a plot, and the arguments at each point of it.

use super::preview::Preview;
use super::stage::{self, COSINES, Feed, LIT};
use super::subject::{INTENSITY, Subject, struct_columns};
use crate::catalog::binding::Supply;
use crate::catalog::{Error, Kind, Parameter, Role, nearest};
use core::ops::Range;
use glam::Vec3;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Where the light stands, in degrees, when it must be apart from the normal and the view.
pub const LIGHT_ANGLE: f64 = -45.0;

/// How a point of the axis becomes arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    /// It is this column.
    Column(usize),
    /// It is every channel of a colour.
    Grey,
    /// It is an angle in degrees, whose cosine is the parameter.
    Cosine,
    /// It is an angle in degrees, by which the parameter turns from +z towards +x.
    Turn,
    /// It is the cosine of such an angle.
    Dot,
}

/// Where one number of a row of arguments comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The subject's own value.
    Held(f32),
    /// The stage, whatever the subject has.
    Staged(Feed),
    /// The point of the axis.
    Along,
    /// A component of the direction that the point stands for.
    Moved(usize),
}

/// One of a subject's axes.
#[derive(Clone, Debug)]
pub struct Axis<'a> {
    subject: Subject<'a>,
    parameter: &'a Parameter,
    motion: Motion,
    /// The direction that turns along a second axis, if any does.
    other: Option<&'a Parameter>,
}

impl<'a> Axis<'a> {
    /// The axis named by `over`, or the natural one. For a polar plot's `lobe` that is the view, if
    /// the function has a light.
    pub fn new(subject: &Subject<'a>, over: Option<&str>, lobe: bool) -> Result<Self, Error> {
        let function = subject.function;
        let free = |role: Role| subject.free().find(|own| own.role == role);
        let axis = |parameter, motion| {
            Ok(Self { subject: subject.clone(), parameter, motion, other: None })
        };
        let plain = |parameter: &Parameter| match parameter.kind {
            Kind::Direction => Motion::Turn,
            _ => Motion::Column(parameter.columns.start),
        };
        let Some(name) = over else {
            let view = free(Role::View).filter(|_| lobe && function.playing(Role::Light).is_some());
            let parameter = view.or_else(|| stage::natural(subject)).ok_or_else(|| {
                let name = function.name();
                Error::new(format!("every parameter of `{name}` has a value: leave one to vary"))
            })?;
            let motion = match parameter.kind {
                _ if COSINES.contains(&parameter.role) => Motion::Cosine,
                Kind::Color if parameter.columns.len() == 3 => Motion::Grey,
                _ => plain(parameter),
            };
            return axis(parameter, motion);
        };
        let mut known = Vec::new();
        for parameter in function.parameters() {
            if parameter.name == name && subject.is_given(name) {
                return Err(Error::new(format!("`{name}` is the axis, and cannot have a value")));
            } else if parameter.name == name {
                return axis(parameter, plain(parameter));
            }
            let names = parameter.column_names();
            if let Some(index) = names.iter().position(|column| column == name) {
                return axis(parameter, Motion::Column(parameter.columns.start + index));
            }
            known.extend(super::distinct(names.into_iter().chain([parameter.name.clone()])));
        }
        Err(Error::new(format!("{}: {}", function.name(), nearest("axis", name, known))))
    }

    /// The same axis with an angle's cosine in place of the angle, which is what a shader has.
    pub fn by_cosine(self) -> Self {
        let motion = match self.motion {
            Motion::Cosine => Motion::Column(self.parameter.columns.start),
            Motion::Turn => Motion::Dot,
            other => other,
        };
        Self { motion, ..self }
    }

    pub fn is_angle(&self) -> bool {
        matches!(self.motion, Motion::Cosine | Motion::Turn)
    }

    /// Whether its parameter spans orders of magnitude, and so suits a log axis.
    pub fn is_scale(&self) -> bool {
        self.parameter.kind == Kind::Scale && *self.parameter.range.start() > 0.0
    }

    /// Whether it is a distance or a position, along which a light has a pole.
    pub fn is_length(&self) -> bool {
        self.parameter.role == Role::Distance || self.parameter.kind == Kind::Position
    }

    /// Whether a direction turns along the axis.
    pub fn turns(&self) -> bool {
        matches!(self.motion, Motion::Turn | Motion::Dot)
    }

    /// Whether the light is at [`LIGHT_ANGLE`], and not along +z with the other directions.
    pub fn has_light_aside(&self) -> bool {
        let has = |role: Role| self.subject.function.playing(role).is_some();
        let lit = |own: &Parameter| LIT.contains(&own.role);
        let apart = self.turns()
            && [Some(self.parameter), self.other]
                .iter()
                .flatten()
                .all(|own| own.role != Role::Light);
        apart && has(Role::Normal) && has(Role::View) && self.subject.free().any(lit)
    }

    /// `light at -45°`, if the light stands aside.
    pub fn light_note(&self) -> Option<String> {
        self.has_light_aside().then(|| format!("light at {LIGHT_ANGLE}°"))
    }

    /// The function's directions, but for the one along the axis.
    fn directions(&self) -> impl Iterator<Item = &'a Parameter> {
        let all = self.subject.function.parameters().iter();
        let users =
            all.filter(|own| own.supply == Supply::ByRole || self.subject.is_given(&own.name));
        users.filter(|own| own.kind == Kind::Direction && own.name != self.parameter.name)
    }

    /// The whole range, before flat ends are trimmed.
    pub fn range(&self) -> (f64, f64) {
        // By way of its digits, so that 0.1 does not become 0.10000000149.
        let decimal = |x: &f32| format!("{x}").parse().unwrap_or(f64::NAN);
        let lopsided = || self.directions().any(|own| self.subject.is_given(&own.name));
        if let Some(pixels) = self.pixels() {
            return (0.0, pixels.into());
        }
        match self.motion {
            Motion::Column(_) | Motion::Grey => {
                (decimal(self.parameter.range.start()), decimal(self.parameter.range.end()))
            }
            Motion::Cosine => (0.0, 90.0),
            Motion::Turn if self.has_light_aside() || lopsided() || self.other.is_some() => {
                (-90.0, 90.0)
            }
            Motion::Turn => (0.0, 180.0),
            Motion::Dot => (-1.0, 1.0),
        }
    }

    /// The width or the height of a shader's picture, if the axis is a fragment's x or y in pixels.
    fn pixels(&self) -> Option<u32> {
        let (function, Motion::Column(at)) = (self.subject.function, self.motion) else {
            return None;
        };
        let names = &function.showing.as_ref()?.pixel_coordinates;
        let size = names.contains(&self.parameter.name).then(|| Preview::new(function).size)?;
        [size.0, size.1].get(at - self.parameter.columns.start).copied()
    }

    pub fn label(&self) -> String {
        let name = &self.parameter.name;
        let aside = |own: &Parameter| {
            own.role == Role::Tangent || own.role == Role::Light && self.has_light_aside()
        };
        let along_z = self
            .directions()
            .find(|p| !aside(p) && Some(*p) != self.other && !self.subject.is_given(&p.name));
        let other = along_z.map_or("+z", |parameter| &parameter.name);
        match self.motion {
            Motion::Column(at) => {
                self.parameter.column_names().swap_remove(at - self.parameter.columns.start)
            }
            Motion::Grey => format!("{name} (a grey)"),
            Motion::Cosine => format!("acos({name}) (degrees)"),
            Motion::Turn => format!("angle between {name} and {other} (degrees)"),
            Motion::Dot => format!("dot({name}, {other})"),
        }
    }

    /// The name and the setting of each thing that is held still, unless it is not read. A struct's
    /// fields that are at their defaults come last.
    pub fn settings(&self) -> Vec<(&'a str, String)> {
        let Self { subject, parameter: own, .. } = self;
        let read = subject.read_parameters();
        let held = subject.function.parameters().iter().filter(|parameter| {
            let staged =
                parameter.kind == Kind::Direction || stage::supplies(subject.function, parameter);
            let hidden = self.turns() && staged || !read.contains(parameter);
            parameter.name != own.name && (subject.is_given(&parameter.name) || !hidden)
        });
        let (usual, held): (Vec<&Parameter>, Vec<&Parameter>) = held.partition(|own| {
            let is_field = struct_columns(subject.function, own).is_some();
            is_field
                && !subject.is_given(&own.name)
                && own.default.as_deref() == subject.value(&own.name)
        });
        let light = self.light_note().map(|note| ("light", note));
        let intensity =
            Subject::is_intensity(subject.function, INTENSITY) && subject.is_given(INTENSITY);
        let names = held
            .into_iter()
            .chain(usual)
            .map(|own| own.name.as_str())
            .chain(intensity.then_some(INTENSITY));
        let settings = names.map(|name| (name, subject.setting(name)));
        light
            .into_iter()
            .chain(self.vector_note().map(|note| (self.name(), note)))
            .chain(settings)
            .collect()
    }

    /// `surface = (x, 0, 2)`, if only one component of a vector runs along it.
    pub fn vector_note(&self) -> Option<String> {
        let (Motion::Column(at), own) = (self.motion, self.parameter) else { return None };
        let part = |(column, letter): (usize, char)| match column == at {
            true => letter.into(),
            false => format!("{}", self.subject.row[column]),
        };
        let parts: Vec<String> = own.columns.clone().zip("xyzw".chars()).map(part).collect();
        (parts.len() > 1).then(|| format!("{} = ({})", own.name, parts.join(", ")))
    }

    /// The name of the parameter along the axis.
    pub fn name(&self) -> &'a str {
        &self.parameter.name
    }

    /// Where each number of a row of arguments comes from.
    pub fn sources(&self) -> Vec<Source> {
        let Self { subject, parameter, motion, .. } = self;
        let mut sources: Vec<Source> = subject.row.iter().copied().map(Source::Held).collect();
        if self.turns() {
            for (source, feed) in sources.iter_mut().zip(stage::feeds(subject)) {
                if matches!(feed, Feed::Signal { .. }) {
                    *source = Source::Staged(feed);
                }
            }
            let normal = |axis: usize, scale: f32| Feed::Signal {
                index: stage::signal("normal").start + axis,
                scale,
                offset: 0.0,
            };
            for own in self.directions().filter(|own| !subject.is_given(&own.name)) {
                let feeds = match own.role {
                    // In the plane of the turn. Across it, a strand's highlight would hardly change.
                    Role::Tangent => [normal(2, 1.0), Feed::Fixed(0.0), normal(0, -1.0)],
                    _ if stage::supplies(subject.function, own) => continue,
                    _ => [0.0, 0.0, 1.0].map(Feed::Fixed),
                };
                sources[own.columns.clone()].copy_from_slice(&feeds.map(Source::Staged));
            }
        }
        let own = parameter.columns.clone();
        if parameter.supply == Supply::Computed && !subject.is_given(&parameter.name) {
            sources.splice(own.clone(), parameter.example.iter().copied().map(Source::Held));
        }
        match *motion {
            Motion::Column(at) => sources[at] = Source::Along,
            Motion::Grey => sources[own].fill(Source::Along),
            Motion::Cosine => sources[own.start] = Source::Moved(2),
            Motion::Turn | Motion::Dot => {
                sources[own].copy_from_slice(&[0, 1, 2].map(Source::Moved))
            }
        }
        sources
    }

    /// The normal, the light and the view, or `None` for the one that moves.
    pub fn still_directions(&self) -> [Option<Vec3>; 3] {
        let light = if self.has_light_aside() { turned(LIGHT_ANGLE) } else { Vec3::Z };
        [(Role::Normal, Vec3::Z), (Role::Light, light), (Role::View, Vec3::Z)].map(
            |(role, usual)| {
                let still = self.subject.given_direction(role).unwrap_or(usual);
                (role != self.parameter.role).then_some(still)
            },
        )
    }

    /// The columns that it sets.
    pub fn columns(&self) -> Range<usize> {
        match self.motion {
            Motion::Column(at) => at..at + 1,
            _ => self.parameter.columns.clone(),
        }
    }

    /// The same axis where another moves too.
    pub fn beside(self, other: &Self) -> Self {
        Self { other: other.turns().then_some(other.parameter), ..self }
    }

    /// The feed of each column at a point, and the normal, the light and the view there.
    pub fn at(&self, x: f64) -> (Vec<Feed>, [Vec3; 3]) {
        let moved = match self.motion {
            Motion::Dot => Vec3::new((1.0 - x * x).max(0.0).sqrt() as f32, 0.0, x as f32),
            _ => turned(x),
        };
        let feed = |source: Source| match source {
            Source::Held(value) => Feed::Fixed(value),
            Source::Staged(feed) => feed,
            Source::Along => Feed::Fixed(x as f32),
            Source::Moved(axis) => Feed::Fixed(moved[axis]),
        };
        (
            self.sources().into_iter().map(feed).collect(),
            self.still_directions().map(|still| still.unwrap_or(moved)),
        )
    }

    /// A row of arguments for each point.
    pub fn rows(&self, points: &[f64]) -> Vec<f32> {
        let mut rows = Vec::new();
        for (feeds, [normal, light, view]) in points.iter().map(|&x| self.at(x)) {
            stage::push_row(&mut rows, &feeds, [normal, normal, light, view]);
        }
        rows
    }
}

/// The unit vector this many degrees from +z towards +x. Right angles are exact.
pub fn turned(degrees: f64) -> Vec3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let exact = |x: f64| if x.abs() < 1e-15 { 0.0 } else { x as f32 };
    Vec3::new(exact(sin), 0.0, exact(cos))
}
