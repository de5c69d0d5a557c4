//! Integer arguments, which are read exactly.

use std::ops::RangeInclusive;

/// The value of `0xff` or `-0x10`, if the text has that form.
pub fn hexadecimal(text: &str) -> Option<f64> {
    let (sign, rest) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let digits =
        rest.strip_prefix("0x").or(rest.strip_prefix("0X")).filter(|own| !own.is_empty())?;
    let append = |value: f64, digit: char| Some(16.0 * value + f64::from(digit.to_digit(16)?));
    digits.chars().try_fold(0.0, append).map(|value| sign * value)
}

/// The number that `text` was read as, if it is one of these integers.
pub fn fitted(text: &str, number: f64, integers: &RangeInclusive<i64>) -> Result<f64, String> {
    let (least, greatest) = (*integers.start(), *integers.end());
    let kind = if least < 0 { "a signed" } else { "an unsigned" };
    if number.fract() != 0.0 {
        Err(format!("{text} is not a whole number, and the parameter is {kind} integer"))
    } else if !integers.contains(&(number as i64)) {
        Err(format!("{text} does not fit {kind} integer, which is from {least} to {greatest}"))
    } else {
        // An integer has no negative 0.
        Ok(number + 0.0)
    }
}
