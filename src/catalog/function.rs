//! One function as data: how it is made, and what can be asked about it.

use super::binding::Showing;
use super::steps::Derived;
use super::{Error, Parameter, Precision, Role, nearest};
use crate::ir::effort::Effort;
use crate::ir::flatten::Answers;
use crate::ir::module::Module;
use crate::ir::{Location, Program, flatten, prose, trace};
use crate::math::Formula;
use crate::math::internal::Flat;
use core::ops::Range;
use glam::Vec3;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// The budget of a function that states none.
const DEFAULT_BUDGET: f64 = 1e-2;

/// A version in f64, from a row of arguments to a row of results.
#[derive(Clone, Copy, Debug)]
pub(super) enum Oracle {
    /// It takes each argument as an f32.
    Singles(fn(&[f32]) -> Vec<f64>),
    /// It takes any 32-bit integer exactly.
    Exact(fn(&[f64]) -> Vec<f64>),
}

/// A shading function as data: one of rimlight's, your own, or one from a shader file.
///
/// ```
/// use rimlight::catalog::Function;
/// use rimlight::math::*;
///
/// shader!(
///     fn fog<R: Real>(distance: R, density: R) -> R {
///         exp2(-max(density * distance, 0.0))
///     }
/// );
///
/// let fog = Function::of::<fog>().range("density", 0.0..=0.2).budget(1e-5);
/// assert_eq!(fog.parameters()[1].name, "density");
/// ```
#[derive(Clone, Debug)]
pub struct Function {
    module: Arc<Module>,
    program: Arc<Program>,
    answers: Arc<Answers>,
    /// What it was made from, if rimlight chose its precision.
    pub(crate) mixture: Option<Arc<Mixture>>,
    pub(crate) parameters: Vec<Parameter>,
    /// The columns of the results that a later stage reads, by each of their [links](super::Known::links).
    pub(crate) links: Vec<(String, Range<usize>)>,
    /// The name and the columns of each scalar and vector in the results, if it is from a shader file.
    #[cfg_attr(
        not(any(feature = "read", feature = "plot")),
        expect(dead_code, reason = "only shader files name them")
    )]
    pub(crate) results: Vec<(String, Range<usize>)>,
    /// What it shows, if it was made for a picture of a shader.
    pub(crate) showing: Option<Arc<Showing>>,
    pub(super) budget: f64,
    pub(super) reference: Option<Oracle>,
    pub(super) compiled: Option<Compiled>,
    /// The precision that it was given, if any.
    precision: Option<Precision>,
    pub(super) derived: Arc<Derived>,
}

/// The function in f32 that one in mixed precision was made from, and how far apart the two may be.
#[derive(Debug)]
pub(crate) struct Mixture {
    pub original: Function,
    pub tolerance: f64,
}

/// A formula's fast paths, from rows of arguments to rows of results. They hold an integer as its bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Compiled {
    /// One row.
    pub scalar: fn(&[f32], &mut [f32]),
    pub simd: fn(&[f32], &mut [f32]),
}

/// Making a function.
impl Function {
    /// Describes a function that was defined with [`shader!`](crate::shader).
    ///
    /// Each parameter's [`Role`] is guessed from its name: `normal`, `viewDir`, `n_dot_l`, `uv`.
    /// **A vector of three or four that has no such name is a colour**, until [`Self::role`] says
    /// otherwise. Scalars with a name that rimlight uses, such as `power` or `distance`, get the
    /// same usual range, and the rest range over [0, 1].
    #[must_use]
    pub fn of<F: Formula>() -> Self {
        let compiled = Compiled {
            scalar: |row, results| F::call::<Vec3>(Flat(0, |index| row[index]), results),
            simd: crate::cpu::simd::rows::evaluate::<F>,
        };
        Self { compiled: Some(compiled), ..Self::from_module(trace::<F>()) }
    }

    /// The function of a module that was not read from a file.
    pub(crate) fn from_module(module: Module) -> Self {
        let flattened = flatten::function(&module, &(), &mut Effort::unlimited(), false);
        let flattened = flattened.expect("such a module has only what can be flattened");
        Self::new(module, flattened.program, flattened.answers)
    }

    /// A function that has no compiled code, and so is interpreted.
    pub(crate) fn new(module: Module, program: Arc<Program>, answers: Answers) -> Self {
        let mut parameters = Parameter::flatten(&program.parameters, module.is_formula);
        if parameters.is_empty() {
            // A constant gets a dummy parameter, since rows of no numbers could not be counted.
            let unused = Parameter::guessed("unused", "The function is a constant.", 0, 1);
            parameters.push(Parameter { default: Some(unused.example.clone()), ..unused });
        }
        Self {
            module: module.into(),
            program,
            answers: answers.into(),
            mixture: None,
            parameters,
            links: Vec::new(),
            results: Vec::new(),
            showing: None,
            budget: DEFAULT_BUDGET,
            reference: None,
            compiled: None,
            precision: None,
            derived: Arc::default(),
        }
    }

    /// The function of a [retyped](crate::ir::retype) module, computed as that declares. There is none if
    /// halves change what it reads, as they may where a constant decides a branch.
    pub(crate) fn retyped(&self, module: Module, is_numbered: bool) -> Option<Self> {
        let has_places = is_numbered || self.program.nodes.iter().any(|node| node.place.is_some());
        let flattened =
            flatten::function(&module, &*self.answers, &mut Effort::default(), has_places);
        let program = flattened.ok()?.program;
        let shapes = |own: &Program| -> Vec<(String, usize)> {
            own.parameters.iter().map(|(name, ty)| (name.clone(), ty.size())).collect()
        };
        if shapes(&program) != shapes(&self.program) || program.output.size() != self.outputs() {
            return None;
        }
        let mut function = Self { module: module.into(), program, compiled: None, ..self.clone() };
        for parameter in function.parameters.iter_mut().filter(|own| own.format.is_float()) {
            let format = function.program.formats.get(parameter.columns.start);
            parameter.format = format.copied().filter(|own| own.is_float()).unwrap_or_default();
        }
        Some(function.with_precision(Precision::Declared))
    }

    /// Its program for a picture, in which long loops stay loops. With `coverage` it has one more result
    /// after its own, which is 0 where the fragment is discarded, and else 1.
    #[cfg(all(feature = "read", feature = "plot"))]
    pub(crate) fn program_to_draw(&self, coverage: bool) -> Result<Arc<Program>, Error> {
        let answers = Answers::clone(&self.answers);
        let answers = if coverage { answers.with_coverage() } else { answers };
        let flattened =
            |mut effort: Effort| flatten::function(&self.module, &answers, &mut effort, true);
        // A loop that samples or picks from a uniform array has other parameters unless it is unrolled.
        match flattened(Effort::keeping_loops()) {
            Ok(own) if own.program.parameters == self.program.parameters => Ok(own.program),
            _ => Ok(flattened(Effort::default())?.program),
        }
    }

    /// A function with its name, its comment and its precision, that computes something else.
    #[cfg(all(feature = "read", feature = "plot"))]
    pub(crate) fn with_program(&self, program: Arc<Program>, parameters: Vec<Parameter>) -> Self {
        let (links, results, derived) = Default::default();
        Self { program, parameters, links, results, derived, mixture: None, ..self.clone() }
    }

    /// The same function, marked as the picture of a shader.
    #[cfg(all(feature = "read", feature = "plot"))]
    pub(crate) fn showing(self, showing: Showing) -> Self {
        Self { showing: Some(showing.into()), derived: Arc::default(), ..self }
    }

    /// The same function with its floats in this precision: its arguments, constants and steps.
    ///
    /// In half precision the CPU computes as a GPU would, and has a GPU's bounds. The reference
    /// stays in f64.
    #[must_use]
    pub fn with_precision(self, precision: Precision) -> Self {
        Self { precision: Some(precision), derived: Arc::default(), ..self }
    }
}

/// Asking about a function.
impl Function {
    /// Its name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// Its doc comment, up to any heading or example.
    #[must_use]
    pub fn doc(&self) -> String {
        prose(&self.module.root().doc).join("\n").trim_end().into()
    }

    /// Its parameters in order, with structs flattened.
    #[must_use]
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The parameter of this name.
    ///
    /// # Errors
    ///
    /// If there is none. The error has the nearest name.
    pub fn parameter(&self, name: &str) -> Result<&Parameter, Error> {
        Ok(&self.parameters[self.position(name)?])
    }

    pub(crate) fn position(&self, name: &str) -> Result<usize, Error> {
        let names = || self.parameters.iter().map(|parameter| &parameter.name);
        names().position(|own| own == name).ok_or_else(|| nearest("parameter", name, names()))
    }

    /// Each parameter's name in full: `sun_color` for the field `color` of the parameter `sun`.
    pub(crate) fn paths(&self) -> Vec<String> {
        let declared = self.program.parameters.iter();
        declared
            .flat_map(|(name, ty)| ty.leaves().into_iter().map(|leaf| leaf.path(name)))
            .collect()
    }

    /// The length of a row of arguments.
    #[must_use]
    pub fn inputs(&self) -> usize {
        self.parameters.last().map_or(0, |last| last.columns.end)
    }

    /// The length of a row of results.
    #[must_use]
    pub fn outputs(&self) -> usize {
        self.program.output.size()
    }

    /// The names of a row of results: `result`, or `result.x`, `result.y` and so on.
    #[must_use]
    pub fn output_names(&self) -> Vec<String> {
        self.program.output.column_names("result")
    }

    /// The columns of the results that a later stage reads under this link.
    pub(crate) fn output_linked(&self, link: &str) -> Option<Range<usize>> {
        self.links.iter().find(|own| own.0 == link).map(|own| own.1.clone())
    }

    /// Where each function that it calls is defined, also through others.
    #[doc(hidden)]
    #[must_use]
    pub fn callees(&self) -> Vec<Location> {
        let callees = self.module.functions.iter().rev().skip(1);
        callees.map(|routine| routine.place.location()).collect()
    }

    /// Whether it has the same operations as another, in the same places, with the same knowledge of its
    /// parameters. An audit then finds the same in both.
    #[doc(hidden)]
    #[must_use]
    pub fn is_same_as(&self, other: &Self) -> bool {
        let places = |own: &Self| -> Vec<_> {
            let all = own.program.nodes.iter().filter_map(|node| node.place.as_ref());
            all.map(|place| (place.line, place.column)).collect()
        };
        (&self.program, &self.parameters) == (&other.program, &other.parameters)
            && places(self) == places(other)
    }

    /// How wide a bound may be in the usual ranges: see [`Self::budget`].
    #[must_use]
    pub fn max_width(&self) -> f64 {
        self.budget
    }

    /// The precision that it computes in: single, unless it was given another.
    #[must_use]
    pub fn precision(&self) -> Precision {
        self.precision.unwrap_or_default()
    }

    /// The precision that it is audited in: as declared, unless it was given another.
    pub(crate) fn audited_precision(&self) -> Precision {
        self.precision.unwrap_or(Precision::Declared)
    }

    /// Whether any of its floats is computed as a half.
    pub(crate) fn has_halves(&self) -> bool {
        self.precision() == Precision::Half
            || self.precision() == Precision::Declared && self.program.declares_halves
    }

    /// Whether it has a version in f64. For a function from a shader file, that is the function
    /// itself, evaluated in f64.
    #[must_use]
    pub fn has_reference(&self) -> bool {
        self.reference.is_some() || self.compiled.is_none()
    }

    /// Its fast paths, which compute in f32.
    pub(super) fn fast_paths(&self) -> Option<Compiled> {
        self.compiled.filter(|_| !self.has_halves())
    }

    /// The first parameter that has this role.
    pub(crate) fn playing(&self, role: Role) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.role == role)
    }

    /// Whether it is one of rimlight's own.
    pub(crate) fn is_built_in(&self) -> bool {
        super::table::entry(self.name()).is_some_and(|known| known.program == self.program)
    }

    /// Whether a GPU can run its printed text on a row. That needs a formula that takes no derivative, in f32
    /// or in mixed precision. For any other function a GPU is given the steps.
    #[cfg(any(feature = "gpu", feature = "plot"))]
    pub(crate) fn is_printable(&self) -> bool {
        self.original().fast_paths().is_some()
    }

    /// The function that it was mixed from, and else itself.
    pub(crate) fn original(&self) -> &Self {
        self.mixture.as_ref().map_or(self, |own| &own.original)
    }

    /// Whether it was read from a shader file, and not written in Rust.
    pub(crate) fn is_from_file(&self) -> bool {
        !self.module.is_formula
    }

    pub(crate) fn module(&self) -> &Module {
        &self.module
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.program
    }
}
