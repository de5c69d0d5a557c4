//! What several commands take: `name=value` pairs, a list of functions, and a back end.

use crate::values;
use clap::ValueEnum;
use rimlight::catalog::{self, Backend, Error, Function, Reference, Scalar, Simd};
use rimlight::gpu::Gpu;

/// A back end, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BackendName {
    /// The independent version in f64
    Reference,
    /// The scalar function, in f32
    Scalar,
    /// SIMD, at the CPU's best level
    Simd,
    /// The WGSL, on a GPU
    Gpu,
}

impl BackendName {
    pub fn open(self) -> Result<Box<dyn Backend>, Error> {
        Ok(match self {
            Self::Reference => Box::new(Reference),
            Self::Scalar => Box::new(Scalar),
            Self::Simd => Box::new(Simd),
            Self::Gpu => Box::new(Gpu::new()?),
        })
    }
}

/// The functions of these names, or all if there are none.
pub fn functions(names: &[String]) -> Result<Vec<&'static Function>, Error> {
    if names.is_empty() {
        return Ok(catalog::all().iter().collect());
    }
    names.iter().map(|name| catalog::find(name)).collect()
}

/// A row of arguments with the values that `name=value` pairs give, and `None` for the rest.
pub fn assignments(function: &Function, pairs: &[String]) -> Result<Vec<Option<f32>>, Error> {
    let mut row: Vec<Option<f32>> = vec![None; function.inputs()];
    for pair in pairs {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let parameter = function.parameter(name)?;
        let slots = &mut row[parameter.columns.clone()];
        if slots[0].is_some() {
            return Err(Error::new(format!("`{name}` is given twice")));
        }
        let is_empty = value.trim().is_empty();
        let numbers = if is_empty { Vec::new() } else { values::components(parameter, value)? };
        if numbers.len() != slots.len() {
            let form = if slots.len() == 1 { "NUMBER" } else { "X,Y,Z" };
            let cause = if is_empty { "has no value" } else { "has the wrong length" };
            return Err(Error::new(format!("`{name}` {cause}: write {name}={form}")));
        }
        slots.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = Some(number));
    }
    Ok(row)
}
