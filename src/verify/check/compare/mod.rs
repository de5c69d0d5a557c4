//! Whether two functions are the same.

mod arrays;
mod lookups;
mod rows;

use crate::catalog::{Bound, Domain, Error, Function, Parameter, Reference, Scalar, Target};
use arrays::Arrays;
use lookups::Lookups;
use std::format;
use std::string::String;
use std::vec::Vec;

pub use lookups::Lookup;

/// A comparison of two functions on the samples of a [`Check`](super::Check).
///
/// Parameters are paired by [`Self::map`], then by name, then by role. One without a partner keeps
/// its default. The samples come from the usual ranges of the first function, or of the second if
/// only that is one of rimlight's.
///
/// The samples of a texture, derivatives and the elements of a buffer are paired by their coordinates,
/// and the functions differ if those do. Where one function indexes a uniform array and the other takes
/// the whole array, as a port does, the first gets the element at its index. Integer results must be
/// equal, whatever the tolerance.
///
/// ```
/// use rimlight::{catalog, check::Compare};
///
/// let (lambert, half) = (catalog::find("lambert")?, catalog::find("half_lambert")?);
/// let difference = Compare::new(lambert, half).run()?;
/// assert!(!difference.same && (difference.largest - 0.25).abs() < 1e-3);
/// # Ok::<(), catalog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Compare<'a> {
    functions: [&'a Function; 2],
    /// Pairs of parameters' numbers.
    pairs: Vec<[usize; 2]>,
    domains: Vec<(String, Domain)>,
    tolerance: Option<f64>,
    samples: usize,
}

/// What a [`Compare`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Whether every difference is within the tolerance, or without one, within the two bounds.
    pub same: bool,
    /// The largest difference that is not allowed. If all are allowed, the largest that is not at a
    /// jump.
    pub largest: f64,
    /// Each function's arguments there.
    pub rows: [Vec<f32>; 2],
    /// Each function's results there.
    pub results: [Vec<f64>; 2],
    /// The names of the parameters that were paired.
    pub pairs: Vec<[String; 2]>,
    /// The number of samples that were compared.
    pub compared: usize,
    /// For each function, the number of samples left out since it has no bound there: it is
    /// undefined, or so unstable that rounding might make it so.
    pub undefined: [usize; 2],
    /// What each function looks up in [`Self::rows`], if they differ in where they do.
    pub lookups: Option<[Lookup; 2]>,
}

/// The share of the samples that may be excused for differing at a jump, where both results may be
/// right. Without this limit a hash, which jumps everywhere, would be the same as any function.
const MOST_AT_JUMPS: f64 = 0.05;

/// With no tolerance, results at a jump differ if they are further apart than this.
const VISIBLE: f64 = 1e-3;

/// How far apart the two results of a sample are. The fields are in the order that ranks gaps.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Gap {
    /// Whether that is more than is allowed.
    is_beyond: bool,
    size: f64,
    /// The sample's number.
    at: usize,
}

impl Gap {
    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

/// A name without what a port changes: capitals, underscores, and the `p_` of Godot's files.
fn plain(name: &str) -> String {
    name.trim_start_matches("p_").replace('_', "").to_lowercase()
}

impl<'a> Compare<'a> {
    /// A comparison on 10,000 samples.
    #[must_use]
    pub fn new(first: &'a Function, second: &'a Function) -> Self {
        Self {
            functions: [first, second],
            pairs: Vec::new(),
            domains: Vec::new(),
            tolerance: None,
            samples: 10_000,
        }
    }

    /// Pairs a parameter of one function with a parameter of the other, in either order.
    ///
    /// # Errors
    ///
    /// If there are no such parameters, they differ in size, or one is paired already.
    pub fn map(mut self, one: &str, other: &str) -> Result<Self, Error> {
        let [first, second] = self.functions;
        let find = |a: &str, b: &str| -> Result<[usize; 2], Error> {
            Ok([first.position(a)?, second.position(b)?])
        };
        let pair = find(one, other).or_else(|why| find(other, one).map_err(|_| why))?;
        if !self.can_pair(pair) {
            return Err(Error::new(format!(
                "`{one}` and `{other}` differ in size, or one is mapped twice"
            )));
        }
        self.pairs.push(pair);
        Ok(self)
    }

    /// Sets the values of a parameter of either function, and so of its partner.
    #[must_use]
    pub fn given(mut self, name: &str, domain: Domain) -> Self {
        self.domains.push((name.into(), domain));
        self
    }

    /// Allows this absolute difference, in place of the two functions' bounds.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Sets the number of samples.
    #[must_use]
    pub fn samples(self, samples: usize) -> Self {
        Self { samples, ..self }
    }

    fn parameters(&self, pair: [usize; 2]) -> [&'a Parameter; 2] {
        [0, 1].map(|side| &self.functions[side].parameters()[pair[side]])
    }

    /// The pair that a parameter of the first function (`side` 0) or of the second is in.
    fn pair_of(&self, side: usize, index: usize) -> Option<[usize; 2]> {
        self.pairs.iter().copied().find(|pair| pair[side] == index)
    }

    fn can_pair(&self, pair: [usize; 2]) -> bool {
        let [a, b] = self.parameters(pair);
        a.columns.len() == b.columns.len()
            && self.pairs.iter().all(|taken| taken[0] != pair[0] && taken[1] != pair[1])
    }

    /// Pairs the parameters that are `alike`, unless one of them is also like a third. The names and
    /// roles of an array's elements do not count.
    fn pair_by(&mut self, arrays: &Arrays<'_>, alike: impl Fn(&Parameter, &Parameter) -> bool) {
        let [first, second] = self.functions.map(|function| function.parameters().len());
        let all = (0..first).flat_map(|a| (0..second).map(move |b| [a, b]));
        let fitting: Vec<[usize; 2]> = all
            .filter(|&[a, b]| !arrays.covers(0, a) && !arrays.covers(1, b))
            .filter(|&pair| {
                self.can_pair(pair) && alike(self.parameters(pair)[0], self.parameters(pair)[1])
            })
            .collect();
        let is_alone = |pair: &&[usize; 2]| {
            fitting.iter().all(|other| other == *pair || other[0] != pair[0] && other[1] != pair[1])
        };
        self.pairs.extend(fitting.iter().filter(is_alone));
    }

    /// Runs the comparison.
    ///
    /// # Errors
    ///
    /// If the tolerance is negative or NaN, the results differ in size, a parameter has neither a
    /// partner nor a value, or no sample could be compared.
    pub fn run(mut self) -> Result<Difference, Error> {
        if let Some(tolerance) = self.tolerance.filter(|own| !(0.0..).contains(own)) {
            return Err(Error::new(format!("the tolerance must be 0 or more, not {tolerance}")));
        }
        if self.samples == 0 {
            return Err(Error::new("a comparison needs at least one sample"));
        }
        let [first, second] = self.functions;
        if let Some(own) = self.functions.iter().find(|own| own.module().stores) {
            let why = "its results show only its last stores or vertices";
            return Err(Error::new(format!("`{}` cannot be compared: {why}", own.name())));
        }
        if first.outputs() != second.outputs() {
            let [a, b] = self
                .functions
                .map(|own| format!("`{}` gives {}", own.name(), own.output_names().join(",")));
            return Err(Error::new(format!("the results differ in size: {a}, and {b}")));
        }
        let arrays = Arrays::new(self.functions, &self.pairs)?;
        for &pair in arrays.pairs() {
            if self.can_pair(pair) {
                self.pairs.push(pair);
            }
        }
        self.pair_by(&arrays, |a, b| plain(&a.name) == plain(&b.name));
        // A parameter with a value of its own is nobody's partner by role.
        let mut valued: Vec<String> = self
            .domains
            .iter()
            .filter(|own| matches!(own.1, Domain::Value(_)))
            .map(|own| own.0.clone())
            .collect();
        // Nor is one that gets its partner by its coordinates, or that needs none.
        let lookups = Lookups::new(self.functions, &self.pairs);
        for (side, function) in self.functions.iter().enumerate() {
            let covered = function
                .parameters()
                .iter()
                .enumerate()
                .filter(|own| lookups.covers(side, own.0) || arrays.is_spare(side, own.0));
            valued.extend(covered.map(|own| own.1.name.clone()));
        }
        self.pair_by(&arrays, |a, b| {
            a.role == b.role && !valued.contains(&a.name) && !valued.contains(&b.name)
        });
        let mut lookups = Lookups::new(self.functions, &self.pairs);
        let mut rows = self.rows(&lookups, &arrays)?;
        // A texture's coordinates may depend on an element, and an index on a texture's sample.
        arrays.fill(&mut rows)?;
        lookups.link(&mut rows);
        if lookups.pairs().next().is_some() {
            arrays.fill(&mut rows)?;
        }
        self.pairs.retain(|pair| !(lookups.covers(0, pair[0]) && lookups.covers(1, pair[1])));
        self.pairs.extend(lookups.pairs());
        self.pairs.sort_unstable();
        self.judge(&rows, &lookups)
    }

    /// Evaluates both functions on their rows, and finds the sample where they differ most.
    fn judge(&self, rows: &[Vec<f32>; 2], lookups: &Lookups<'_>) -> Result<Difference, Error> {
        let evaluate = |side: usize| -> Result<Vec<f64>, Error> {
            let function = self.functions[side];
            function.evaluate_on(
                if function.has_reference() && !function.has_halves() {
                    &Reference
                } else {
                    &Scalar
                },
                &rows[side],
            )
        };
        let (results, outputs) = ([evaluate(0)?, evaluate(1)?], self.functions[0].outputs());
        let row = |side: usize, at: usize| {
            &rows[side][at * self.functions[side].inputs()..][..self.functions[side].inputs()]
        };
        let result = |side: usize, at: usize| &results[side][at * outputs..][..outputs];
        let integers = self.functions.map(Function::integer_outputs);
        let mixed: f64 =
            self.functions.iter().flat_map(|own| &own.mixture).map(|own| own.tolerance).sum();
        let (mut judged, mut at_jumps, mut undefined) = (Vec::new(), Vec::new(), [0; 2]);
        for at in 0..self.samples {
            let bounds = [0, 1].map(|side| -> Option<Vec<Bound>> {
                let finite = result(side, at).iter().all(|x| x.is_finite());
                let bounds =
                    self.functions[side].bounds(Target::Gpu, row(side, at)).ok().filter(|_| finite);
                undefined[side] += usize::from(bounds.is_none());
                bounds
            });
            let [Some(first), Some(second)] = bounds else { continue };
            let (mut worst, mut excused) = (Gap { at, ..Gap::default() }, None);
            for (index, (a, b)) in first.iter().zip(&second).enumerate() {
                let size = (result(0, at)[index] - result(1, at)[index]).abs();
                // Mixed precision also raises floors to suit halves, which no bound allows for.
                let apart =
                    a.is_apart_from(b) && size >= mixed * result(0, at)[index].abs().max(1.0);
                let is_exact = integers[0][index] && integers[1][index];
                let tolerance = if is_exact { Some(0.0) } else { self.tolerance };
                if apart || !(a.on_edge || b.on_edge) {
                    let is_beyond = tolerance.map_or(apart, |tolerance| size > tolerance);
                    worst = worst.max(Gap { is_beyond, size, at });
                } else if size > tolerance.unwrap_or(VISIBLE) {
                    excused = Some(Gap { is_beyond: true, size, at });
                }
            }
            judged.push(worst);
            at_jumps.extend(excused);
        }
        let compared = judged.len();
        if at_jumps.len() as f64 > MOST_AT_JUMPS * compared as f64 {
            judged.append(&mut at_jumps);
        }
        let none = "there is no sample for which both functions are defined: give their \
                    parameters other ranges";
        let mut worst = judged.into_iter().reduce(Gap::max).ok_or_else(|| Error::new(none))?;
        let lookups = lookups.mismatch(rows).map(|(at, both)| {
            let sizes = result(0, at).iter().zip(result(1, at)).map(|(a, b)| (a - b).abs());
            worst = Gap { is_beyond: true, size: sizes.fold(0.0, f64::max), at };
            both
        });
        let Gap { is_beyond, size: largest, at } = worst;
        Ok(Difference {
            same: !is_beyond,
            lookups,
            largest,
            rows: [0, 1].map(|side| row(side, at).to_vec()),
            results: [0, 1].map(|side| result(side, at).to_vec()),
            pairs: self
                .pairs
                .iter()
                .map(|&pair| self.parameters(pair).map(|own| own.name.clone()))
                .collect(),
            compared,
            undefined,
        })
    }
}
