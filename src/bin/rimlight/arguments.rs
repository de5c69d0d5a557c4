//! What several commands take: `name=value` pairs, domains, and a back end.

use crate::values;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::audit::Domain;
use rimlight::catalog::{Backend, Error, Function, Parameter, Reference, Scalar, Simd};
use rimlight::gpu::Gpu;

/// Reads the name of one of these, for a command that has no use for the others.
pub fn among<T: ValueEnum + Send + Sync + 'static, const N: usize>(
    choices: [T; N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().filter_map(T::to_possible_value))
        .try_map(|name| T::from_str(&name, false))
}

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

/// The two sides of `NAME=VALUE`. Without an `=`, the value is empty.
pub fn split_pair(pair: &str) -> (&str, &str) {
    pair.split_once('=').unwrap_or((pair, ""))
}

/// Reads `LOW:HIGH`, `unit`, or a value in any of its forms.
pub fn domain(parameter: &Parameter, text: &str) -> Result<Domain, Error> {
    let named =
        |why: Error| values::components(parameter, text).map(Domain::Value).map_err(|_| why);
    text.parse().or_else(named)
}

/// A word, in quotes if a shell would need them.
pub fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "_-+=.,:/@".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Refuses `name=value` pairs of which two have the same name.
pub fn check_distinct(pairs: &[String]) -> Result<(), Error> {
    let names: Vec<&str> = pairs.iter().map(|pair| split_pair(pair).0).collect();
    let twice = (0..names.len()).find(|&at| names[..at].contains(&names[at]));
    twice.map_or(Ok(()), |at| Err(Error::new(format!("`{}` is given twice", names[at]))))
}

/// A row of arguments with the values that `name=value` pairs give, and `None` for the rest.
pub fn assignments(function: &Function, pairs: &[String]) -> Result<Vec<Option<f64>>, Error> {
    check_distinct(pairs)?;
    let mut row: Vec<Option<f64>> = vec![None; function.inputs()];
    for pair in pairs {
        let (name, value) = split_pair(pair);
        let parameter = function.parameter(name)?;
        let slots = &mut row[parameter.columns.clone()];
        let is_empty = value.trim().is_empty();
        let numbers =
            if is_empty { Vec::new() } else { values::exact_components(parameter, value)? };
        if numbers.len() != slots.len() {
            let form = values::form(parameter);
            let cause = if is_empty { "has no value" } else { "has the wrong length" };
            return Err(Error::new(format!("`{name}` {cause}: write {form}")));
        }
        slots.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = Some(number));
    }
    Ok(row)
}
