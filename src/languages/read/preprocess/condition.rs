//! The conditions of `#if` and of WESL's `@if`.

use super::Macros;
use crate::languages::read::parse;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Expr, ExprForm, Unary};
use crate::languages::read::token::{Class, Token};
use std::vec::Vec;

/// Whether the condition in `tokens` holds. An empty one is an error at `directive`.
pub fn holds(macros: &mut Macros, directive: &Token, tokens: &[Token]) -> Result<bool> {
    // A macro may expand to `defined(…)`, so that is looked for twice.
    let answered = answer_defined(macros, tokens);
    let expanded = macros.expand(answered)?;
    let mut tokens = answer_defined(macros, &expanded);
    // Every number here has 64 bits, so the suffix of `201402L` says nothing.
    for number in tokens.iter_mut().filter(|own| own.class == Class::Number) {
        number.text = number.text.replace(['l', 'L'], "").into();
    }
    let condition = parse::expression(&tokens, &directive.place)?;
    Ok(value(&condition)? != 0)
}

/// The line and the file's number that a `#line` gives, if it does. Each is a number or is in brackets.
pub fn line_and_file(macros: &mut Macros, tokens: &[Token]) -> Result<[Option<i64>; 2]> {
    let (tokens, mut depth) = (macros.expand(tokens.into())?, 0);
    let mut operands = tokens.split_inclusive(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0 && (token.is(")") || token.class == Class::Number)
    });
    Ok([(); 2].map(|()| {
        let operand = operands.next()?;
        value(&parse::expression(operand, &operand[0].place).ok()?).ok()
    }))
}

/// The tokens with 1 or 0 for each `defined NAME` and `defined(NAME)`.
fn answer_defined(macros: &Macros, mut tokens: &[Token]) -> Vec<Token> {
    let mut answered = Vec::new();
    while let Some((first, rest)) = tokens.split_first() {
        let (name, rest) = match rest {
            [open, name, close, rest @ ..]
                if first.is("defined") && open.is("(") && close.is(")") =>
            {
                (Some(name), rest)
            }
            [name, rest @ ..] if first.is("defined") => (Some(name), rest),
            _ => (None, rest),
        };
        answered.push(match name {
            Some(name) if macros.is_defined(&name.text) => first.replaced(Class::Number, "1"),
            Some(_) => first.replaced(Class::Number, "0"),
            None => first.clone(),
        });
        tokens = rest;
    }
    answered
}

/// A name that is no macro is 0, and so is a call of one, whose file may be missing.
fn value(expression: &Expr) -> Result<i64> {
    let refuse = |cause: &str| expression.place.error(cause);
    Ok(match &expression.form {
        ExprForm::Int(value, _) => *value,
        ExprForm::Float(value, _) if value.fract() == 0.0 => *value as i64,
        ExprForm::Bool(truth) => (*truth).into(),
        ExprForm::Name(_) | ExprForm::Call(..) => 0,
        ExprForm::Unary(Unary::Negate, operand) => value(operand)?.wrapping_neg(),
        ExprForm::Unary(Unary::Not, operand) => (value(operand)? == 0).into(),
        ExprForm::Unary(Unary::Complement, operand) => !value(operand)?,
        ExprForm::Binary(operator, a, b) => match (operator, value(a)?) {
            (Binary::And, 0) => 0,
            (Binary::Or, a) if a != 0 => 1,
            (_, a) => operator
                .on_integers(a, value(b)?)
                .ok_or_else(|| refuse("this condition divides by 0"))?,
        },
        ExprForm::Conditional(parts) => value(&parts[if value(&parts[0])? != 0 { 1 } else { 2 }])?,
        _ => return Err(refuse("a preprocessor's condition can only compare whole numbers")),
    })
}
