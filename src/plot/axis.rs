//! What runs along a plot, and the arguments at each point of it.

use super::Subject;
use crate::catalog::{Error, Kind, Parameter, Role, nearest};
use crate::picture::stage::{self, COSINES, Feed, LIT};
use glam::Vec3;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// Where the light stands, in degrees, when it must be apart from the normal and the view.
pub const LIGHT_ANGLE: f64 = -45.0;

/// How a point of the axis becomes arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    /// It is this column.
    Column(usize),
    /// It is an angle in degrees, whose cosine is the parameter.
    Cosine,
    /// It is an angle in degrees, by which the parameter turns from +z towards +x.
    Turn,
    /// It is the cosine of such an angle.
    Dot,
}

/// One subject's horizontal axis.
#[derive(Clone, Debug)]
pub struct Axis<'a> {
    subject: Subject<'a>,
    parameter: &'a Parameter,
    motion: Motion,
}

impl<'a> Axis<'a> {
    /// The axis named by `over`, or the natural one. A `lobe` turns the view, if there is a light.
    pub fn new(subject: &Subject<'a>, over: Option<&str>, lobe: bool) -> Result<Self, Error> {
        let function = subject.function;
        let free = |role: Role| subject.free().find(|own| own.role == role);
        let axis = |parameter, motion| Ok(Self { subject: subject.clone(), parameter, motion });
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
            let cosine = COSINES.contains(&parameter.role);
            return axis(parameter, if cosine { Motion::Cosine } else { plain(parameter) });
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
            known.extend(names.into_iter().chain([parameter.name.clone()]));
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

    pub fn is_scale(&self) -> bool {
        self.parameter.kind == Kind::Scale && *self.parameter.range.start() > 0.0
    }

    /// Whether it is a distance or a position, along which a light has a pole.
    pub fn is_length(&self) -> bool {
        self.parameter.role == Role::Distance || self.parameter.kind == Kind::Position
    }

    fn turns(&self) -> bool {
        matches!(self.motion, Motion::Turn | Motion::Dot)
    }

    /// Whether the light is at [`LIGHT_ANGLE`], and not along +z with the other directions.
    pub fn has_light_aside(&self) -> bool {
        let has = |role: Role| self.subject.function.playing(role).is_some();
        let lit = |own: &Parameter| LIT.contains(&own.role);
        let apart = self.turns() && self.parameter.role != Role::Light;
        apart && has(Role::Normal) && has(Role::View) && self.subject.free().any(lit)
    }

    /// The other directions.
    fn directions(&self) -> impl Iterator<Item = &'a Parameter> {
        let all = self.subject.function.parameters().iter();
        all.filter(|own| own.kind == Kind::Direction && own.name != self.parameter.name)
    }

    /// The whole range, before flat ends are trimmed.
    pub fn range(&self) -> (f64, f64) {
        // By way of its digits, so that 0.1 does not become 0.10000000149.
        let decimal = |x: &f32| format!("{x}").parse().unwrap_or(f64::NAN);
        let lopsided = || self.directions().any(|own| self.subject.is_given(&own.name));
        match self.motion {
            Motion::Column(_) => {
                (decimal(self.parameter.range.start()), decimal(self.parameter.range.end()))
            }
            Motion::Cosine => (0.0, 90.0),
            Motion::Turn if self.has_light_aside() || lopsided() => (-90.0, 90.0),
            Motion::Turn => (0.0, 180.0),
            Motion::Dot => (-1.0, 1.0),
        }
    }

    pub fn label(&self) -> String {
        let name = &self.parameter.name;
        let aside = |own: &Parameter| own.role == Role::Light && self.has_light_aside();
        let along_z = self.directions().find(|p| !aside(p) && !self.subject.is_given(&p.name));
        let other = along_z.map_or("+z", |parameter| &parameter.name);
        match self.motion {
            Motion::Column(at) => {
                self.parameter.column_names().swap_remove(at - self.parameter.columns.start)
            }
            Motion::Cosine => format!("acos({name}) (degrees)"),
            Motion::Turn => format!("angle between {name} and {other} (degrees)"),
            Motion::Dot => format!("dot({name}, {other})"),
        }
    }

    /// The name and the setting of each thing that is held still, unless it is at its default.
    pub fn settings(&self) -> Vec<(&'a str, String)> {
        let Self { subject, parameter: own, .. } = self;
        let held = subject.function.parameters().iter().filter(|parameter| {
            let staged =
                parameter.kind == Kind::Direction || stage::supplies(subject.function, parameter);
            let usual = parameter.default.as_deref() == subject.value(&parameter.name);
            let hidden = usual || self.turns() && staged;
            parameter.name != own.name && (subject.is_given(&parameter.name) || !hidden)
        });
        let light = self.has_light_aside().then(|| ("light", format!("light at {LIGHT_ANGLE}°")));
        light.into_iter().chain(held.map(|p| (p.name.as_str(), subject.setting(p)))).collect()
    }

    /// A row of arguments for each point.
    pub fn rows(&self, points: &[f64]) -> Vec<f32> {
        let Self { subject, parameter, motion } = self;
        let mut feeds: Vec<Feed> = subject.row.iter().copied().map(Feed::Fixed).collect();
        if self.turns() {
            feeds = stage::feeds(subject);
            let unstaged = |own: &&Parameter| !stage::supplies(subject.function, own);
            for own in self.directions().filter(unstaged).filter(|p| !subject.is_given(&p.name)) {
                feeds[own.columns.clone()].copy_from_slice(&[0.0, 0.0, 1.0].map(Feed::Fixed));
            }
        }
        let light = if self.has_light_aside() { turned(LIGHT_ANGLE) } else { Vec3::Z };
        let still = [(Role::Normal, Vec3::Z), (Role::Light, light), (Role::View, Vec3::Z)]
            .map(|(role, usual)| (role, subject.given_direction(role).unwrap_or(usual)));

        let mut rows = Vec::new();
        for &x in points {
            let moved = match motion {
                Motion::Dot => Vec3::new((1.0 - x * x).max(0.0).sqrt() as f32, 0.0, x as f32),
                _ => turned(x),
            };
            let (first, values) = match *motion {
                Motion::Column(at) => (at, vec![x as f32]),
                Motion::Cosine => (parameter.columns.start, vec![moved.z]),
                Motion::Turn | Motion::Dot => (parameter.columns.start, moved.to_array().into()),
            };
            let [normal, light, view] =
                still.map(|(role, still)| if role == parameter.role { moved } else { still });
            let start = rows.len() + first;
            stage::push_row(&mut rows, &feeds, [normal, normal, light, view]);
            rows[start..][..values.len()].copy_from_slice(&values);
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
