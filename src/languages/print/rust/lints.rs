//! The attribute that allows what the compiler or Clippy would find in a shader's own names and numbers.

use core::f64::consts;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The numbers that Clippy knows.
const CONSTANTS: [f64; 19] = {
    use consts::*;
    [
        E,
        FRAC_1_PI,
        FRAC_1_SQRT_2,
        FRAC_2_PI,
        FRAC_2_SQRT_PI,
        FRAC_PI_2,
        FRAC_PI_3,
        FRAC_PI_4,
        FRAC_PI_6,
        FRAC_PI_8,
        LN_2,
        LN_10,
        LOG2_10,
        LOG2_E,
        LOG10_2,
        LOG10_E,
        PI,
        SQRT_2,
        TAU,
    ]
};

/// An attribute that allows the lints that apply.
pub fn allow(lints: &[(&str, bool)]) -> String {
    let applying: Vec<&str> = lints.iter().filter(|lint| lint.1).map(|lint| lint.0).collect();
    if applying.is_empty() {
        String::new()
    } else {
        format!("    #[allow({})]\n", applying.join(", "))
    }
}

pub fn has_capitals(name: &str) -> bool {
    name.contains(char::is_uppercase) || name.contains("__")
}

/// The lint for a number such as 3.14159, and whether some code has one.
pub fn approximation(code: &str) -> (&'static str, bool) {
    let is_constant = |number: &str| {
        let decimals = number.split_once('.').map_or(0, |parts| parts.1.len());
        let is_like = |constant: &f64| {
            format!("{constant}").starts_with(number) || format!("{constant:.decimals$}") == number
        };
        decimals >= 2 && CONSTANTS.iter().any(is_like)
    };
    let mut numbers = code.split(|c: char| !c.is_ascii_digit() && c != '.');
    ("clippy::approx_constant", numbers.any(is_constant))
}
