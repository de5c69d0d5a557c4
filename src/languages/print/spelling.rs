//! How each language spells things.

use super::expression::{Expression, Precedence};
use super::reserved;
use crate::ir::{Language, Precision};
use crate::ir::{as_written, meant};
use std::format;
use std::string::String;
use std::vec::Vec;

/// All that decides how something is spelled.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    pub language: Language,
    pub prefix: String,
    /// GLSL and Godot have no types for half precision.
    pub precision: Precision,
}

impl Spelling {
    /// The type of a float, or of a vector of so many.
    pub fn floats(&self, len: usize) -> String {
        let half = self.precision == Precision::Half;
        match (self.language, len) {
            (Language::Wgsl, 1) => if half { "f16" } else { "f32" }.into(),
            (Language::Wgsl, _) => format!("vec{len}{}", if half { "h" } else { "f" }),
            (Language::Hlsl | Language::Metal, 1) if half => "half".into(),
            (Language::Hlsl | Language::Metal, _) if half => format!("half{len}"),
            (_, 1) => "float".into(),
            (Language::Glsl | Language::Godot, _) => format!("vec{len}"),
            (Language::Hlsl | Language::Metal, _) => format!("float{len}"),
        }
    }

    /// What a struct's name starts with.
    pub fn camel_prefix(&self) -> String {
        let words = self.prefix.split('_').filter(|word| !word.is_empty());
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }

    /// A float, or a vector of so many with that in each component.
    pub fn filled(&self, len: usize, value: f32) -> Expression {
        match self.language {
            _ if len == 1 => self.literal(value),
            Language::Hlsl => {
                Expression::prefix(&format!("({})", self.floats(len)), self.literal(value))
            }
            _ => Expression::call(self.floats(len), std::vec![self.literal(value)]),
        }
    }

    /// The shortest digits that give this f32 back.
    pub fn literal(&self, value: f32) -> Expression {
        if value < 0.0 {
            return Expression::prefix("-", self.literal(-value));
        }
        // The shortest digits for the largest f32 are above it, which WGSL refuses.
        let plain = format!("{:?}", value.abs()).replace("3.4028235e38", "3.4028234e38");
        let round = plain.starts_with("0.000") || plain.ends_with("000000.0");
        let digits = match meant(value) {
            // The shortest digits of a large integer would end in zeros that it does not have.
            whole if whole != as_written(value) && (1.0..=u32::MAX.into()).contains(&whole) => {
                format!("{whole:?}")
            }
            _ if round => format!("{value:e}"),
            _ => plain,
        };
        match (self.language, digits.split_once("e-")) {
            // Its own digits, multiplied out, might be rounded to a subnormal and so become 0.
            (Language::Godot, _) if value == f32::MIN_POSITIVE => self.literal(1.1755e-38),
            // Godot keeps 14 decimals of a literal, but a product of larger ones survives.
            (Language::Godot, Some((mantissa, exponent))) => {
                let exponent: usize = exponent.parse().expect("an exponent is a number");
                if exponent + mantissa.len().saturating_sub(2) <= 14 {
                    return Expression::atom(&digits);
                }
                let steps = (0..exponent).step_by(10).map(|done| (exponent - done).min(10));
                let first = match mantissa {
                    "1" => None,
                    _ if mantissa.contains('.') => Some(mantissa.into()),
                    _ => Some(format!("{mantissa}.0")),
                };
                let factors = first.into_iter().chain(steps.map(|step| format!("1e-{step}")));
                let times = |left, right| Expression::binary(left, "*", Precedence::Product, right);
                factors.map(Expression::atom).reduce(times).expect("the exponent is above 0")
            }
            (Language::Metal, _) if self.precision == Precision::Half => {
                Expression::atom(digits + "h")
            }
            (Language::Wgsl, _) if self.precision == Precision::Half => {
                Expression::atom(format!("{:?}h", self.precision.nearest(value.abs().into())))
            }
            // Metal has no doubles, but the file is also valid C++, which has.
            (Language::Metal, _) => Expression::atom(digits + "f"),
            _ => Expression::atom(digits),
        }
    }
}

/// `name`, or that with a number if it is `taken`. Shaders cannot shadow.
pub(super) fn free(name: &str, taken: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{}_{number}", name.trim_end_matches('_')));
    let mut names = core::iter::once(name.into()).chain(numbered);
    names.find(|name| !taken(name)).expect("the numbers do not end")
}

/// `point_light` for `PointLight`.
pub(super) fn snake_case(name: &str) -> String {
    let letters = name.char_indices().map(|(at, letter)| match letter {
        'A'..='Z' if at > 0 => format!("_{}", letter.to_ascii_lowercase()),
        _ => letter.to_ascii_lowercase().into(),
    });
    letters.collect()
}

/// A Rust name as every language takes it: in ASCII, from a letter on, with single underscores
/// between its words.
pub(super) fn portable(name: &str) -> String {
    let escaped = name
        .trim_start_matches("r#")
        .chars()
        .map(|c| if c.is_ascii() { c.into() } else { format!("u{:x}", u32::from(c)) });
    let escaped: String = escaped.collect();
    let name = escaped.split('_').filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("_");
    if name.starts_with(char::is_alphabetic) && !reserved::is_reserved_start(&name) {
        name
    } else {
        format!("v{name}")
    }
}
