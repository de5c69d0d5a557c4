//! An f32 as the page's JSON should have it.

use std::string::ToString;
use std::vec::Vec;

/// The f64 that prints with the same digits. serde_json would widen 0.1 to 0.10000000149011612.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().expect("a float's text is a float")
}

pub fn decimals(numbers: &[f32]) -> Vec<f64> {
    numbers.iter().copied().map(decimal).collect()
}
