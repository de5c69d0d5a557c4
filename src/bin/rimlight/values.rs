//! A parameter's value as people write it: numbers, a name, or a colour such as `#ff8000`.

use crate::integers;
use rimlight::catalog::{self, Error, Function, Kind, Parameter};
use rimlight::reference;

/// The names that stand for numbers in one parameter.
#[derive(Clone, Copy)]
pub struct Names(&'static [(&'static str, f32)]);

impl Names {
    /// Those of a light's falloff or cone. Other parameters have none.
    pub fn of(parameter: &Parameter) -> Option<Self> {
        Some(Self(parameter.choices())).filter(|names| !names.0.is_empty())
    }

    pub fn number(self, name: &str) -> Result<f32, Error> {
        let found = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let unknown = || catalog::nearest("name", name, self.0.iter().map(|(known, _)| known));
        found.map(|&(_, number)| number).ok_or_else(unknown)
    }
}

/// The components that `text` gives a parameter, however many they are.
pub fn components(parameter: &Parameter, text: &str) -> Result<Vec<f32>, Error> {
    let text = text.trim();
    let read = match Names::of(parameter) {
        Some(names) if text.starts_with(char::is_alphabetic) && text.parse::<f32>().is_err() => {
            names.number(text).map(|number| vec![number])
        }
        _ if parameter.kind == Kind::Color && text.starts_with('#') => color(text).map(|linear| {
            let encoded = linear.map(|x| reference::linear_to_srgb(x.into()) as f32);
            let opaque = (parameter.columns.len() == 4).then_some(1.0);
            (if parameter.is_srgb() { encoded } else { linear }).into_iter().chain(opaque).collect()
        }),
        _ => numbers(text),
    };
    read.map_err(|why| Error::new(format!("`{}`: {why}", parameter.name)))
}

/// [`components`], with an integer's exact.
pub fn exact_components(parameter: &Parameter, text: &str) -> Result<Vec<f64>, Error> {
    let Some(all) = parameter.integers() else {
        return Ok(components(parameter, text)?.into_iter().map(f64::from).collect());
    };
    let integer = |text: &str| -> Result<f64, String> {
        let named = || Some(Names::of(parameter)?.number(text).ok()?.into());
        let number = integers::hexadecimal(text).or(text.parse().ok()).or_else(named);
        integers::fitted(text, number.ok_or(format!("{text:?} is not a number"))?, &all)
    };
    let read: Result<Vec<f64>, String> = text.split(',').map(str::trim).map(integer).collect();
    read.map_err(|why| Error::new(format!("`{}`: {why}", parameter.name)))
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
    let bad = |number: &str| Error::new(format!("{number:?} is not a number"));
    text.split(',').map(str::trim).map(|number| number.parse().map_err(|_| bad(number))).collect()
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
