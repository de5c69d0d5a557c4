//! What a picture shows: a function, and the values that it is given.

use crate::catalog::{Error, Function, Kind, Parameter, Role};
use glam::DVec3;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

/// A function to draw, with values for any of its parameters.
///
/// The others come from the picture, such as `normal`, or have their
/// [`example`](Parameter::example).
///
/// ```
/// use rimlight::{catalog, plot::Subject};
///
/// let rim = Subject::new(catalog::find("rim")?);
/// let sweep = [rim.clone().set("power", &[1.0])?, rim.set("power", &[4.0])?];
/// assert_eq!(Subject::labels(&sweep), ["power = 1", "power = 4"]);
/// # Ok::<(), catalog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subject<'a> {
    pub(crate) function: &'a Function,
    /// A row of arguments.
    pub(crate) row: Vec<f32>,
    /// The parameters that were set.
    given: Vec<&'a str>,
    label: Option<String>,
}

impl<'a> Subject<'a> {
    /// The function, with nothing set.
    #[must_use]
    pub fn new(function: &'a Function) -> Self {
        Self { function, row: function.example_row(), given: vec![], label: None }
    }

    /// Holds a parameter at a value. A direction is normalised.
    ///
    /// # Errors
    ///
    /// If there is no such parameter, or the value has the wrong length, is not finite, or is a
    /// direction of length 0.
    pub fn set(mut self, name: &str, value: &[f32]) -> Result<Self, Error> {
        let parameter = self.function.parameter(name)?;
        let slots = &mut self.row[parameter.columns.clone()];
        if value.len() != slots.len() || !value.iter().all(|x| x.is_finite()) {
            let wanted = if slots.len() == 1 { "a finite number" } else { "a finite vector" };
            return Err(Error::new(format!("`{name}` takes {wanted}, not {value:?}")));
        }
        slots.copy_from_slice(value);
        if parameter.kind == Kind::Direction {
            unit(name, glam::Vec3::from_slice(value))?.write_to_slice(slots);
        }
        self.given.push(&parameter.name);
        Ok(self)
    }

    /// Names it in a legend or a caption.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Its function.
    #[must_use]
    pub fn function(&self) -> &'a Function {
        self.function
    }

    /// A row of arguments: the values that were set, and examples for the rest.
    #[must_use]
    pub fn row(&self) -> &[f32] {
        &self.row
    }

    /// The label of each, or else what tells it from the others.
    #[must_use]
    #[doc(hidden)]
    pub fn labels(subjects: &[Self]) -> Vec<String> {
        let label = |subject: &Self| -> String {
            let name = subject.function.name();
            let parameters = subject.function.parameters().iter();
            let own = parameters.filter(|parameter| subject.differs(parameter, subjects));
            let own = own.map(|parameter| subject.setting(parameter)).collect::<Vec<_>>();
            match subjects.iter().all(|other| other.function.name() == name) {
                _ if own.is_empty() => name.into(),
                true => own.join(", "),
                false => format!("{name}, {}", own.join(", ")),
            }
        };
        subjects.iter().map(|own| own.label.clone().unwrap_or_else(|| label(own))).collect()
    }

    /// Whether another of `subjects` is the same function with another value for this parameter.
    fn differs(&self, parameter: &Parameter, subjects: &[Self]) -> bool {
        let mut twins = subjects.iter().filter(|own| own.function.name() == self.function.name());
        twins.any(|twin| twin.value(&parameter.name) != self.value(&parameter.name))
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.given.contains(&name)
    }

    /// The parameters that were not set.
    pub(crate) fn free(&self) -> impl Iterator<Item = &'a Parameter> {
        self.function.parameters().iter().filter(|parameter| !self.is_given(&parameter.name))
    }

    /// A parameter's value, if the function has one of this name.
    pub(crate) fn value(&self, name: &str) -> Option<&[f32]> {
        Some(&self.row[self.function.parameter(name).ok()?.columns.clone()])
    }

    /// The direction that the parameter with this role was set to, if any.
    pub(crate) fn given_direction(&self, role: Role) -> Option<glam::Vec3> {
        let parameter = self.function.playing(role).filter(|own| self.is_given(&own.name))?;
        Some(glam::Vec3::from_slice(&self.row[parameter.columns.clone()]))
    }

    /// `power = 3`, or `albedo = (1, 0, 0)`.
    pub(crate) fn setting(&self, parameter: &Parameter) -> String {
        let numbers = self.row[parameter.columns.clone()].iter().map(f32::to_string);
        match numbers.collect::<Vec<String>>().as_slice() {
            [number] => format!("{} = {number}", parameter.name),
            numbers => format!("{} = ({})", parameter.name, numbers.join(", ")),
        }
    }
}

impl<'a> From<&'a Function> for Subject<'a> {
    fn from(function: &'a Function) -> Self {
        Self::new(function)
    }
}

/// The unit vector along a direction that the user calls `name`.
pub(crate) fn unit(name: &str, direction: glam::Vec3) -> Result<glam::Vec3, Error> {
    let unit = DVec3::try_normalize(direction.as_dvec3()).map(|unit| unit.as_vec3());
    unit.ok_or_else(|| Error::new(format!("`{name}` is a direction, which {direction} is not")))
}
