//! What a picture shows: a function, and the values that it is given.

use super::reads::reads;
use crate::catalog::Target;
use crate::catalog::binding::{Supply, UNSET};
use crate::catalog::{Backend, Error, Function, Kind, Parameter, Role};
use crate::ir::module::Ty;
use core::ops::Range;
use glam::DVec3;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

/// What a falloff takes in a picture, besides its own parameters.
pub(crate) const INTENSITY: &str = "intensity";

/// A function to draw, with values for any of its parameters.
///
/// The others come from the picture, such as `normal`, or have their
/// [`example`](Parameter::example). Once one field of a material or a light is set, its other fields
/// have their defaults.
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
    /// What multiplies a falloff.
    intensity: Option<f32>,
    label: Option<String>,
}

impl<'a> Subject<'a> {
    /// The function, with nothing set.
    #[must_use]
    pub fn new(function: &'a Function) -> Self {
        Self { function, row: function.example_row(), given: vec![], intensity: None, label: None }
    }

    /// Holds a parameter at a value. A direction is normalised.
    ///
    /// A falloff, which is a number that depends on a distance, also takes an `intensity` that
    /// multiplies it.
    ///
    /// # Errors
    ///
    /// If there is no such parameter, or the value has the wrong length, is not finite, or is a
    /// direction of length 0.
    pub fn set(mut self, name: &str, value: &[f32]) -> Result<Self, Error> {
        if Self::is_intensity(self.function, name) {
            check(name, value, 1)?;
            return Ok(Self { intensity: Some(value[0]), ..self });
        }
        let parameter = self.function.parameter(name)?;
        check(name, value, parameter.columns.len())?;
        let fields = struct_columns(self.function, parameter).unwrap_or_default();
        let others = self.free().filter(|other| fields.contains(&other.columns.start));
        for other in others.collect::<Vec<&Parameter>>() {
            let default = other.default.as_ref().unwrap_or(&other.example);
            self.row[other.columns.clone()].copy_from_slice(default);
        }
        let slots = &mut self.row[parameter.columns.clone()];
        slots.copy_from_slice(value);
        if parameter.kind == Kind::Direction {
            unit_vector(name, glam::Vec3::from_slice(value))?.write_to_slice(slots);
        }
        self.given.push(&parameter.name);
        Ok(self)
    }

    /// Whether [`Self::set`] takes this name for a falloff's intensity.
    #[must_use]
    pub fn is_intensity(function: &Function, name: &str) -> bool {
        let is_falloff = function.outputs() == 1 && function.playing(Role::Distance).is_some();
        name == INTENSITY && is_falloff && function.parameter(name).is_err()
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

    /// The [label](Self::label) of each subject, or else what tells it from the others.
    #[must_use]
    pub fn labels(subjects: &[Self]) -> Vec<String> {
        let label = |subject: &Self| -> String {
            let name = subject.function.name();
            let own = subject.names().filter(|name| subject.differs(name, subjects));
            let is_another_result =
                |other: &Self| other.function.name() == name && other.result() != subject.result();
            let result = subject.result().filter(|_| subjects.iter().any(is_another_result));
            let own = own.map(|name| subject.setting(name));
            let own: Vec<String> = result.map(String::from).into_iter().chain(own).collect();
            match subjects.iter().all(|other| other.function.name() == name) {
                _ if own.is_empty() => name.into(),
                true => own.join(", "),
                false => format!("{name}, {}", own.join(", ")),
            }
        };
        subjects.iter().map(|own| own.label.clone().unwrap_or_else(|| label(own))).collect()
    }

    /// The one result of a shader that it shows.
    fn result(&self) -> Option<&str> {
        self.function.showing.as_ref()?.result.as_deref()
    }

    /// The values of these parameters and any intensity, as the command line takes them.
    pub(crate) fn pairs(&self, parameters: &[&Parameter]) -> Vec<String> {
        let number = |x: &f32| if x.abs() < 1e6 { format!("{x}") } else { format!("{x:e}") };
        let pair = |parameter: &&Parameter| -> String {
            let value = &self.row[parameter.columns.clone()];
            let choice = parameter.choices().iter().find(|(_, number)| *number == value[0]);
            let numbers = value.iter().map(number).collect::<Vec<String>>().join(",");
            format!("{}={}", parameter.name, choice.map_or(numbers.as_str(), |own| own.0))
        };
        let intensity = self.intensity.map(|own| format!("{INTENSITY}={}", number(&own)));
        parameters.iter().map(pair).chain(intensity).collect()
    }

    /// The parameters that its result depends on, with the falloff and the cone that it has.
    pub(crate) fn read_parameters(&self) -> Vec<&'a Parameter> {
        self.read_by(&[self.function])
    }

    /// The same for any of these functions, which take the subject's row.
    pub(crate) fn read_by(&self, functions: &[&Function]) -> Vec<&'a Parameter> {
        let chosen = self.function.parameters().iter().filter(|own| !own.choices().is_empty());
        let chosen = chosen.map(|own| (own.columns.start, self.row[own.columns.start]));
        let chosen: Vec<(usize, f32)> = chosen.chain(self.unset()).collect();
        let read = |own: &&Function| reads(own.steps(Target::Cpu), 0..own.outputs(), &chosen);
        let read: Vec<Vec<bool>> = functions.iter().map(read).collect();
        let is_read = |own: &&Parameter| {
            read.iter()
                .filter_map(|all| all.get(own.columns.clone()))
                .any(|own| own.contains(&true))
        };
        let is_users = |own: &&Parameter| own.supply == Supply::ByRole || self.is_given(&own.name);
        self.function.parameters().iter().filter(is_users).filter(is_read).collect()
    }

    /// The first column of each parameter that the function computes itself, and what stands for no value there.
    pub(crate) fn unset(&self) -> impl Iterator<Item = (usize, f32)> {
        let computed =
            self.function.parameters().iter().filter(|own| own.supply == Supply::Computed);
        computed.filter(|own| !self.is_given(&own.name)).map(|own| (own.columns.start, UNSET))
    }

    /// Sentences on what was chosen for a [shader](crate::preview): which result it has, and what its textures hold.
    #[doc(hidden)]
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        let Some(showing) = &self.function.showing else { return Vec::new() };
        let textures = showing.textures.iter().filter(|(name, _)| !self.is_given(name));
        let textures: Vec<String> =
            textures.map(|(name, holds)| format!("`{name}` is {holds}")).collect();
        let textures = Some(textures.join(", ")).filter(|all| !all.is_empty());
        textures.into_iter().chain(showing.notes.clone()).collect()
    }

    /// What multiplies its results.
    pub(crate) fn intensity(&self) -> f64 {
        self.intensity.unwrap_or(1.0).into()
    }

    /// Its results for these rows of arguments.
    pub(crate) fn evaluate(&self, backend: &dyn Backend, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let results = self.function.evaluate_on(backend, rows)?;
        Ok(results.into_iter().map(|result| result * self.intensity()).collect())
    }

    /// Its parameters' names, and `intensity` if it takes one.
    fn names(&self) -> impl Iterator<Item = &'a str> {
        let parameters = self.function.parameters().iter().map(|own| own.name.as_str());
        parameters.chain(Self::is_intensity(self.function, INTENSITY).then_some(INTENSITY))
    }

    /// Whether another of `subjects` has another value for this name: the same function for a
    /// parameter, and any falloff for the intensity.
    fn differs(&self, name: &str, subjects: &[Self]) -> bool {
        let is_twin = |other: &&Self| match Self::is_intensity(self.function, name) {
            true => Self::is_intensity(other.function, name),
            false => {
                (other.function.name(), other.result()) == (self.function.name(), self.result())
            }
        };
        subjects.iter().filter(is_twin).any(|twin| twin.value(name) != self.value(name))
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.given.contains(&name) || name == INTENSITY && self.intensity.is_some()
    }

    /// The parameters that were not set, but for those that a shader's engine supplies.
    pub(crate) fn free(&self) -> impl Iterator<Item = &'a Parameter> {
        let all = self.function.parameters().iter();
        all.filter(|own| own.supply == Supply::ByRole && !self.is_given(&own.name))
    }

    /// A parameter's value, if the function has one of this name.
    pub(crate) fn value(&self, name: &str) -> Option<&[f32]> {
        if Self::is_intensity(self.function, name) {
            return Some(self.intensity.as_ref().map_or(&[1.0], core::slice::from_ref));
        }
        Some(&self.row[self.function.parameter(name).ok()?.columns.clone()])
    }

    /// The direction that the parameter with this role was set to, if any.
    pub(crate) fn given_direction(&self, role: Role) -> Option<glam::Vec3> {
        let parameter = self.function.playing(role).filter(|own| self.is_given(&own.name))?;
        Some(glam::Vec3::from_slice(&self.row[parameter.columns.clone()]))
    }

    /// `power = 3`, or `albedo = (1, 0, 0)`.
    pub(crate) fn setting(&self, name: &str) -> String {
        match self.numbers(name).as_slice() {
            [number] => format!("{name} = {number}"),
            numbers => format!("{name} = ({})", numbers.join(", ")),
        }
    }

    fn numbers(&self, name: &str) -> Vec<String> {
        self.value(name).unwrap_or_default().iter().map(f32::to_string).collect()
    }
}

impl<'a> From<&'a Function> for Subject<'a> {
    fn from(function: &'a Function) -> Self {
        Self::new(function)
    }
}

/// Refuses a value that is not `len` finite numbers.
fn check(name: &str, value: &[f32], len: usize) -> Result<(), Error> {
    let wanted = if len == 1 { "a finite number" } else { "a finite vector" };
    let why = || Error::new(format!("`{name}` takes {wanted}, not {value:?}"));
    (value.len() == len && value.iter().all(|x| x.is_finite())).then_some(()).ok_or_else(why)
}

/// The columns of the struct that a parameter is a field of, if it is one.
pub(crate) fn struct_columns(function: &Function, parameter: &Parameter) -> Option<Range<usize>> {
    let mut end = 0;
    function.program().parameters.iter().find_map(|(_, ty)| {
        let columns = end..end + ty.size();
        end = columns.end;
        let holds = matches!(ty, Ty::Struct(_)) && columns.contains(&parameter.columns.start);
        holds.then_some(columns)
    })
}

/// The unit vector along a direction that the user calls `name`.
pub(crate) fn unit_vector(name: &str, direction: glam::Vec3) -> Result<glam::Vec3, Error> {
    let unit = DVec3::try_normalize(direction.as_dvec3()).map(|unit| unit.as_vec3());
    unit.ok_or_else(|| Error::new(format!("`{name}` is a direction, which {direction} is not")))
}
