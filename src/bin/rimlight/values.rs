//! A parameter's value as people write it: numbers, a name, or a colour such as `#ff8000`.

use crate::integers;
use rimlight::catalog::{self, Error, Function, Kind, Parameter};
use rimlight::reference;
use std::str::FromStr;

/// The names that stand for numbers in one parameter: a light's falloffs or cones, or a bool's two values.
#[derive(Clone, Copy)]
pub struct Names(&'static [(&'static str, f32)]);

impl Names {
    pub fn of(parameter: &Parameter) -> Self {
        Self(if parameter.is_bool() {
            &[("false", 0.0), ("true", 1.0)]
        } else {
            parameter.choices()
        })
    }

    /// The number that a word stands for. It is `None` if there are no names, or the word looks like none.
    pub fn read(self, word: &str) -> Option<Result<f32, Error>> {
        if self.0.is_empty()
            || !word.starts_with(char::is_alphabetic)
            || word.parse::<f32>().is_ok()
        {
            return None;
        }
        let found = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        let unknown = || catalog::nearest("name", word, self.0.iter().map(|(known, _)| known));
        Some(found.map(|&(_, number)| number).ok_or_else(unknown))
    }
}

/// Reads each of the words between commas, and names the parameter in an error.
fn each_word<T>(
    parameter: &Parameter,
    text: &str,
    read: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let all: Result<Vec<T>, Error> = text.split(',').map(str::trim).map(read).collect();
    all.map_err(|why| about(parameter, &why))
}

fn about(parameter: &Parameter, why: &Error) -> Error {
    Error::new(format!("`{}`: {why}", parameter.name))
}

/// The components that `text` gives a parameter, however many they are.
pub fn components(parameter: &Parameter, text: &str) -> Result<Vec<f32>, Error> {
    if parameter.kind == Kind::Color && text.trim().starts_with('#') {
        let linear = color(text.trim()).map_err(|why| about(parameter, &why))?;
        let encoded = linear.map(|x| reference::linear_to_srgb(x.into()) as f32);
        let opaque = (parameter.columns.len() == 4).then_some(1.0);
        return Ok(if parameter.is_srgb() { encoded } else { linear }
            .into_iter()
            .chain(opaque)
            .collect());
    }
    let names = Names::of(parameter);
    each_word(parameter, text, |word| names.read(word).unwrap_or_else(|| number(word)))
}

/// [`components`] in f64, which holds every 32-bit integer.
pub fn exact_components(parameter: &Parameter, text: &str) -> Result<Vec<f64>, Error> {
    let Some(all) = parameter.integers() else {
        return Ok(components(parameter, text)?.into_iter().map(f64::from).collect());
    };
    let names = Names::of(parameter);
    each_word(parameter, text, |word| {
        let value = match names.read(word) {
            Some(named) => named?.into(),
            None => integers::hexadecimal(word).map_or_else(|| number(word), Ok)?,
        };
        integers::fitted(word, value, &all).map_err(Error::new)
    })
}

/// How a parameter is given a value, for a message: `power=NUMBER`, or `uv=X,Y`.
pub fn form(parameter: &Parameter) -> String {
    let value = ["NUMBER", "X,Y", "X,Y,Z", "X,Y,Z,W"][parameter.columns.len() - 1];
    format!("{}={value}", parameter.name)
}

/// Reads `R,G,B` as linear, and `#RRGGBB` as sRGB. The result is linear.
pub fn color(text: &str) -> Result<[f32; 3], Error> {
    let Some(digits) = text.strip_prefix('#') else { return vector(text) };
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let packed = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).ok_or_else(|| {
        Error::new(format!("{text:?} is not a colour: write six hexadecimal digits, as in #ff8000"))
    })?;
    let [_, channels @ ..] = packed.to_be_bytes();
    Ok(channels.map(|byte| reference::srgb_to_linear(f64::from(byte) / 255.0) as f32))
}

/// Reads `X,Y,Z`.
pub fn vector(text: &str) -> Result<[f32; 3], Error> {
    numbers(text)?.try_into().map_err(|_| Error::new("write three numbers, with commas"))
}

/// Reads numbers with commas between them.
pub fn numbers(text: &str) -> Result<Vec<f32>, Error> {
    text.split(',').map(str::trim).map(number).collect()
}

fn number<T: FromStr>(word: &str) -> Result<T, Error> {
    word.parse().map_err(|_| Error::new(format!("{word:?} is not a number")))
}

pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or("write a finite number that is 0 or more, such as 1e-4")
}

/// A function's row of results as [`listed`] has it, but with all the digits of an integer.
pub fn results(function: &Function, results: &[f64]) -> String {
    let digits = |(&result, is_integer): (&f64, bool)| match is_integer {
        true => result.to_string(),
        false => listed(&[result]),
    };
    results.iter().zip(function.integer_outputs()).map(digits).collect::<Vec<String>>().join(",")
}

/// Numbers with commas between them, to the digits of an f32.
pub fn listed(results: &[f64]) -> String {
    let each = results.iter().map(|&result| format!("{:?}", result as f32));
    each.map(|text| text.trim_end_matches(".0").into()).collect::<Vec<String>>().join(",")
}
