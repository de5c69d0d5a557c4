//! Unity's `.shader` files: the HLSL inside them, and their materials' properties.

use super::syntax::Name;
use super::token::{Class, Token, tokenize};
use crate::program::SourceFile;
use crate::shaders::Language;
use core::ops::RangeInclusive;
use std::collections::HashMap;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

const STARTS: [&str; 4] = ["CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM", "HLSLINCLUDE"];
const ENDS: [&str; 2] = ["ENDCG", "ENDHLSL"];

/// An entry of `Properties`.
#[derive(Clone, Debug, Default)]
pub struct MaterialProperty {
    pub range: Option<RangeInclusive<f32>>,
    pub default: Vec<f32>,
    pub is_color: bool,
    pub is_whole: bool,
}

/// The text with all but its blocks of HLSL blanked, line for line, if it has such blocks.
pub fn programs(text: &str) -> Option<String> {
    let mut kept = String::new();
    let (mut is_inside, mut has_any) = (false, false);
    for mut line in text.lines() {
        if !is_inside && let Some((_, after)) = around(line, &STARTS) {
            (is_inside, has_any, line) = (true, true, after);
        }
        if is_inside {
            if let Some((before, _)) = around(line, &ENDS) {
                (is_inside, line) = (false, before);
            }
            kept.push_str(line);
        }
        kept.push('\n');
    }
    // In plain HLSL a comment may mention such a block.
    let is_shader = |line: &str| -> bool { line.trim_start().starts_with("Shader") };
    (has_any && text.lines().any(is_shader)).then_some(kept)
}

/// What comes before and after one of `keywords` in a line, outside a `//` comment.
fn around<'a>(line: &'a str, keywords: &[&str]) -> Option<(&'a str, &'a str)> {
    let code = line.split("//").next()?;
    let in_word = |c: char| -> bool { c.is_alphanumeric() || c == '_' || c == '"' };
    keywords.iter().find_map(|keyword| {
        let (before, after) = line.split_at(code.find(keyword)?);
        let after = &after[keyword.len()..];
        (!before.ends_with(in_word) && !after.starts_with(in_word)).then_some((before, after))
    })
}

/// The properties that are numbers, vectors or colours.
pub fn properties(source: &Arc<SourceFile>) -> HashMap<Name, MaterialProperty> {
    let mut all = HashMap::new();
    if programs(&source.text).is_none() {
        return all;
    }
    let tokens = tokenize(source, &source.text, Language::Hlsl).unwrap_or_default();
    let end = tokens.iter().position(|token| token.is("SubShader")).unwrap_or(tokens.len());
    let mut previous = 0;
    for at in 0..end {
        if let [name, open, label, comma, rest @ ..] = &tokens[at..end]
            && open.is("(")
            && label.class == Class::Quoted
            && comma.is(",")
        {
            all.extend(property(&tokens[previous..at], rest).map(|it| (name.text.clone(), it)));
            previous = at;
        }
    }
    all
}

/// A property, from the tokens since the previous one's name and those from its own type on.
fn property(before: &[Token], tokens: &[Token]) -> Option<MaterialProperty> {
    /// More tokens than `Range(-1, 1)) = (-1, -1, -1, -1)` has.
    const LONGEST: usize = 32;

    let tokens = &tokens[..tokens.len().min(LONGEST)];
    let equals = tokens.iter().position(|token| token.is("="))?;
    let value = &tokens[equals + 1..];
    let len = match value.first()? {
        first if first.is("(") => value.iter().position(|token| token.is(")"))?,
        first if first.is("-") => 2,
        _ => 1,
    };
    let has = |name: &str| -> bool {
        before.windows(2).any(|pair| pair[0].is("[") && pair[1].text.starts_with(name))
    };
    let kind = tokens[0].text.to_ascii_lowercase();
    let range = match numbers(&tokens[1..equals.max(1)])[..] {
        [low, high] if kind == "range" => Some(low.min(high)..=low.max(high)),
        _ => has("Toggle").then_some(0.0..=1.0),
    };
    let default = numbers(value.get(..len)?);
    (!default.is_empty()).then(|| MaterialProperty {
        range,
        default,
        is_color: kind == "color",
        is_whole: kind == "integer" || has("Toggle") || has("IntRange") || has("Enum"),
    })
}

/// The numbers among some tokens, with their signs.
fn numbers(tokens: &[Token]) -> Vec<f32> {
    let signed = |(at, token): (usize, &Token)| -> Option<f32> {
        let value: f32 = token.text.trim_end_matches('f').parse().ok()?;
        let is_negative = at > 0 && tokens[at - 1].is("-");
        value.is_finite().then_some(if is_negative { -value } else { value })
    };
    tokens.iter().enumerate().filter_map(signed).collect()
}
