//! Literals.

use crate::ir::Language;
use crate::ir::module::Scalar;
use crate::languages::read::syntax::ExprForm;

/// Whether a number's suffix makes it a `double` or an integer of 64 bits. HLSL's `1L` has 32.
pub fn has_64_bits(text: &str, language: Language) -> bool {
    let text = text.to_ascii_lowercase();
    let is_float = !text.starts_with("0x") && text.contains(['.', 'e']);
    let longs = text.matches('l').count();
    let is_long = ["l", "lu", "lf", "li"].iter().any(|suffix| text.ends_with(suffix));
    is_long && (language != Language::Hlsl || is_float || longs > 1)
}

/// The value of a number's token, if it is well formed.
pub fn literal(text: &str, language: Language) -> Option<ExprForm> {
    let text = text.to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix("0x") {
        return if digits.contains(['.', 'p']) { hex_float(digits) } else { integer(digits, 16) };
    }
    if text.contains(['.', 'e', 'f', 'h']) {
        let (digits, suffix) = (text.trim_end_matches(['f', 'h']), float_suffix(&text));
        // By way of an f64 a few decimals would round to the wrong f32, but WGSL goes that way.
        let value = match (language, suffix) {
            (Language::Wgsl, None) => digits.parse().ok()?,
            _ => digits.parse::<f32>().ok()?.into(),
        };
        return Some(ExprForm::Float(value, suffix));
    }
    integer(&text, if text.starts_with('0') && language != Language::Wgsl { 8 } else { 10 })
}

fn integer(text: &str, radix: u32) -> Option<ExprForm> {
    let digits = text.trim_end_matches(['u', 'i', 'l']);
    let value = i64::from_str_radix(digits, radix).ok()?;
    let suffix = if text.contains('u') {
        Some(Scalar::U32)
    } else {
        text.contains('i').then_some(Scalar::I32)
    };
    Some(ExprForm::Int(value, suffix))
}

fn float_suffix(text: &str) -> Option<Scalar> {
    if text.contains('h') { Some(Scalar::F16) } else { text.ends_with('f').then_some(Scalar::F32) }
}

/// The likes of `1.8p-3`, after the `0x`.
fn hex_float(text: &str) -> Option<ExprForm> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let suffix = float_suffix(exponent);
    let exponent: i32 = exponent.trim_end_matches(['f', 'h']).parse().ok()?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut value: f64 = 0.0;
    for digit in whole.chars().chain(fraction.chars()) {
        value = value * 16.0 + f64::from(digit.to_digit(16)?);
    }
    Some(ExprForm::Float(
        value * libm::exp2(f64::from(exponent) - 4.0 * fraction.len() as f64),
        suffix,
    ))
}
