//! Saying more about a function than its declaration does.

use super::function::Oracle;
use super::{Domain, Function, Kind, Known, Parameter, Role, Source, glossary};
use core::ops::RangeInclusive;
use glam::Vec3;
use std::vec::Vec;

/// Describing a function.
///
/// The methods that take a parameter's name panic if the function has no such parameter.
impl Function {
    #[track_caller]
    pub(crate) fn edit(mut self, name: &str, change: impl FnOnce(&mut Parameter)) -> Self {
        match self.position(name) {
            Ok(index) => change(&mut self.parameters[index]),
            Err(error) => panic!("{}: {error}", self.name()),
        }
        self
    }

    /// Sets a parameter's usual range. An example outside it moves to the middle. An audit takes
    /// the range for a fact.
    ///
    /// # Panics
    ///
    /// Also if the range is empty or not finite.
    #[must_use]
    #[track_caller]
    pub fn range(self, name: &str, range: RangeInclusive<f32>) -> Self {
        let (low, high) = range.clone().into_inner();
        assert!(low <= high && (high - low).is_finite(), "`{name}` cannot range over {range:?}");
        self.edit(name, |parameter| {
            if parameter.default.is_none() && !parameter.example.iter().all(|x| range.contains(x)) {
                parameter.example.fill(low.midpoint(high));
            }
            if parameter.kind != Kind::Direction {
                parameter.known = Some(Known::fact(Domain::Range(range.clone()), Source::Given));
            }
            parameter.range = range;
        })
    }

    /// Sets what a parameter stands for.
    ///
    /// # Panics
    ///
    /// Also if a direction would not have three components.
    #[must_use]
    #[track_caller]
    pub fn kind(self, name: &str, kind: Kind) -> Self {
        self.edit(name, |parameter| {
            let len = parameter.columns.len();
            assert!(
                kind != Kind::Direction || len == 3,
                "`{name}` is no vector of three, so it cannot be a direction"
            );
            if kind == Kind::Direction {
                (parameter.range, parameter.example) = (-1.0..=1.0, Vec3::Z.to_array().into());
            }
            if kind == Kind::Direction || parameter.kind == Kind::Direction {
                let unit = Known::fact(Domain::Unit, Source::Given);
                parameter.known = (kind == Kind::Direction).then_some(unit);
            }
            parameter.kind = kind;
            if !parameter.role.refines(kind) {
                parameter.role = Role::plain(kind);
            }
        })
    }

    /// Sets what a parameter is to the function, and with that its kind and its usual values.
    ///
    /// # Panics
    ///
    /// Also if the role does not [fit](Role::fits) the parameter.
    #[must_use]
    #[track_caller]
    pub fn role(self, name: &str, role: Role) -> Self {
        self.edit(name, |parameter| {
            let len = parameter.columns.len();
            assert!(role.fits(len), "`{name}` has {len} components, and cannot be a {role}");
            parameter.role = role;
            parameter.set_usual(role.usual());
            if parameter.kind == Kind::Direction {
                parameter.known = Some(Known::fact(Domain::Unit, Source::Given));
            }
        })
    }

    /// Sets a parameter's typical value. One number serves for every component.
    ///
    /// # Panics
    ///
    /// Also if `value` has neither one number nor one for each component.
    #[must_use]
    #[track_caller]
    pub fn example(self, name: &str, value: &[f32]) -> Self {
        self.edit(name, |parameter| {
            let len = parameter.columns.len();
            let given = value.len();
            assert!([1, len].contains(&given), "`{name}` has {len} components, not {given}");
            parameter.example = value.iter().copied().cycle().take(len).collect();
        })
    }

    /// Sets a parameter's default, and its typical value with it.
    #[must_use]
    #[track_caller]
    pub fn default_value(self, name: &str, value: &[f32]) -> Self {
        let function = self.example(name, value);
        function.edit(name, |parameter| parameter.default = Some(parameter.example.clone()))
    }

    /// Sets how wide a bound may be in the usual ranges: absolutely for results up to 1, and
    /// relatively above. It is 0.01 at first.
    #[must_use]
    pub fn budget(mut self, budget: f64) -> Self {
        self.budget = budget;
        self
    }

    /// Adds an independent version in f64, from a row of arguments to a row of results.
    #[must_use]
    pub fn reference(mut self, reference: fn(&[f32]) -> Vec<f64>) -> Self {
        self.reference = Some(Oracle::Singles(reference));
        self
    }

    /// [`Self::reference`] for rows that hold each integer exactly.
    pub(crate) fn exact_reference(mut self, reference: fn(&[f64]) -> Vec<f64>) -> Self {
        self.reference = Some(Oracle::Exact(reference));
        self
    }

    /// Sets the line that says what a parameter does.
    #[track_caller]
    pub(crate) fn line(self, name: &str, line: &str) -> Self {
        self.edit(name, |parameter| parameter.doc = line.into())
    }

    /// Describes each parameter that has no line yet, if its name is a common one.
    pub(crate) fn with_glossary(mut self) -> Self {
        for parameter in self.parameters.iter_mut().filter(|own| own.doc.is_empty()) {
            parameter.doc = glossary::line(&parameter.name).into();
        }
        self
    }
}
