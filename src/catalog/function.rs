//! One function, with all the ways to run it.

use super::parameter::leaves;
use super::{Bound, Error, Kind, Parameter, Target, nearest};
use crate::bounds::Steps;
use crate::math::Formula;
use crate::math::internal::{Flat, Signature};
use crate::program::{Tape, prose, trace};
use core::ops::RangeInclusive;
use glam::Vec3;
use std::format;
use std::string::String;
use std::sync::OnceLock;
use std::vec::Vec;

/// The budget of a function that states none.
const DEFAULT_BUDGET: f64 = 1e-2;

type RowFunction = fn(&[f32]) -> Vec<f64>;

/// A shading function as data: one of rimlight's, or your own.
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
    signature: &'static Signature,
    parameters: Vec<Parameter>,
    budget: f64,
    pub(super) scalar: fn(&[f32], &mut [f32]),
    pub(super) simd: fn(&[f32], &mut [f32]),
    pub(super) reference: Option<RowFunction>,
    trace: fn(&Tape) -> usize,
    /// For the CPU and the GPU.
    steps: [OnceLock<Steps>; 2],
}

/// Describing a function.
///
/// The methods that take a parameter's name panic if the function has no such parameter.
impl Function {
    /// Describes a function that was defined with [`shader!`](crate::shader).
    ///
    /// Vectors named `normal`, `light`, `view`, `direction` or `up`, or `n`, `l` or `v`, are
    /// directions; `position`, `surface` and `camera` are positions; and **any other vector is a
    /// colour** until [`Self::kind`] says otherwise. Scalars with a name that rimlight uses, such
    /// as `power` or `distance`, get the same usual range, and the rest range over [0, 1].
    #[must_use]
    pub fn of<F: Formula>() -> Self {
        Self {
            signature: F::SIGNATURE,
            parameters: Parameter::flatten(F::SIGNATURE.parameters),
            budget: DEFAULT_BUDGET,
            scalar: |row, results| F::call::<Vec3>(Flat(0, |index| row[index]), results),
            simd: crate::simd::rows::evaluate::<F>,
            reference: None,
            trace: trace::<F>,
            steps: Default::default(),
        }
    }

    #[track_caller]
    fn edit(mut self, name: &str, change: impl FnOnce(&mut Parameter)) -> Self {
        match self.position(name) {
            Ok(index) => change(&mut self.parameters[index]),
            Err(error) => panic!("{}: {error}", self.name()),
        }
        self
    }

    /// Sets a parameter's usual range. An example outside it moves to the middle.
    #[must_use]
    #[track_caller]
    pub fn range(self, name: &str, range: RangeInclusive<f32>) -> Self {
        let (low, high) = range.clone().into_inner();
        assert!(low <= high && (high - low).is_finite(), "`{name}` cannot range over {range:?}");
        self.edit(name, |parameter| {
            if parameter.default.is_none() && !parameter.example.iter().all(|x| range.contains(x)) {
                parameter.example.fill(low.midpoint(high));
            }
            parameter.range = range;
        })
    }

    /// Sets what a parameter stands for.
    #[must_use]
    #[track_caller]
    pub fn kind(self, name: &str, kind: Kind) -> Self {
        self.edit(name, |parameter| {
            let len = parameter.columns.len();
            assert!(kind != Kind::Direction || len == 3, "`{name}` is no vector");
            if kind == Kind::Direction {
                (parameter.range, parameter.example) = (-1.0..=1.0, Vec3::Z.to_array().into());
            }
            parameter.kind = kind;
        })
    }

    /// Sets a parameter's typical value. One number serves for every component.
    #[must_use]
    #[track_caller]
    pub fn example(self, name: &str, value: &[f32]) -> Self {
        self.edit(name, |parameter| {
            let len = parameter.columns.len();
            assert!([1, len].contains(&value.len()), "`{name}` has {len} components");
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
    pub fn budget(self, budget: f64) -> Self {
        Self { budget, ..self }
    }

    /// Adds an independent version in f64, from a row of arguments to a row of results.
    #[must_use]
    pub fn reference(self, reference: fn(&[f32]) -> Vec<f64>) -> Self {
        Self { reference: Some(reference), ..self }
    }
}

/// Asking about a function.
impl Function {
    /// Its name.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// Its doc comment, up to any heading or example.
    #[must_use]
    pub fn doc(&self) -> String {
        prose(self.signature.doc).join("\n").trim_end().into()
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

    fn position(&self, name: &str) -> Result<usize, Error> {
        let names = || self.parameters.iter().map(|parameter| &parameter.name);
        names().position(|own| own == name).ok_or_else(|| nearest("parameter", name, names()))
    }

    /// The length of a row of arguments.
    #[must_use]
    pub fn inputs(&self) -> usize {
        self.parameters.last().map_or(0, |last| last.columns.end)
    }

    /// The length of a row of results.
    #[must_use]
    pub fn outputs(&self) -> usize {
        self.signature.output.scalars()
    }

    /// The names of a row of results: `result`, or `result.x`, `result.y` and so on.
    #[must_use]
    pub fn output_names(&self) -> Vec<String> {
        let leaves = leaves("result", "", self.signature.output).into_iter();
        leaves.flat_map(|(leaf, name)| Parameter { name, ..leaf }.column_names()).collect()
    }

    /// A row of each parameter's typical value.
    #[must_use]
    pub fn example_row(&self) -> Vec<f32> {
        self.parameters.iter().flat_map(|parameter| parameter.example.clone()).collect()
    }

    /// A row as the command line takes it: `normal=0,0,1 power=3`.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[must_use]
    pub fn format_row(&self, row: &[f32]) -> String {
        let format = |parameter: &Parameter| -> String {
            let numbers = row[parameter.columns.clone()].iter().map(|x| format!("{x:?}"));
            let numbers: Vec<String> = numbers.map(|x| x.trim_end_matches(".0").into()).collect();
            format!("{}={}", parameter.name, numbers.join(","))
        };
        self.parameters.iter().map(format).collect::<Vec<String>>().join(" ")
    }

    /// How wide a bound may be in the usual ranges: see [`Self::budget`].
    #[must_use]
    pub fn max_width(&self) -> f64 {
        self.budget
    }

    /// Whether it has a version in f64.
    #[must_use]
    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// The interval in which each component of the result lies, for one row of arguments.
    ///
    /// # Errors
    ///
    /// If the row has the wrong length, or the function might overflow or evaluate something that
    /// is undefined, such as `sqrt(-1)`, even on the unused side of a select.
    pub fn bounds(&self, target: Target, row: &[f32]) -> Result<Vec<Bound>, Error> {
        if row.len() != self.inputs() {
            return Err(self.wrong_len(row.len()));
        }
        let steps = self.steps[usize::from(target == Target::Gpu)].get_or_init(|| {
            let tape = Tape::default();
            let definition = self.trace(&tape);
            Steps::new(&tape.finish(), definition, target)
        });
        steps.bounds(row).map_err(Error::new)
    }

    /// The number of rows in `rows`.
    ///
    /// # Errors
    ///
    /// If the last is not whole.
    pub fn count_rows(&self, rows: &[f32]) -> Result<usize, Error> {
        let whole = rows.len().is_multiple_of(self.inputs());
        whole.then(|| rows.len() / self.inputs()).ok_or_else(|| self.wrong_len(rows.len()))
    }

    fn wrong_len(&self, len: usize) -> Error {
        let (name, inputs) = (self.name(), self.inputs());
        Error::new(format!("`{name}` takes {inputs} numbers a row, but got {len}"))
    }

    pub(crate) fn scalar_row(&self, row: &[f32]) -> Vec<f32> {
        let mut results = std::vec![0.0; self.outputs()];
        (self.scalar)(row, &mut results);
        results
    }

    /// Whether it is one of rimlight's own.
    pub(crate) fn is_built_in(&self) -> bool {
        super::all().iter().any(|known| known.signature.is(self.signature))
    }

    pub(crate) fn signature(&self) -> &'static Signature {
        self.signature
    }

    pub(crate) fn trace(&self, tape: &Tape) -> usize {
        (self.trace)(tape)
    }
}
