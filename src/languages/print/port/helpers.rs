//! The small functions that a port gets where the target lacks something.
//!
//! `helpers.glsl` has most of them. Each is translated word for word, so it uses only what all the
//! targets that need it have in common.

use super::function::Writer;
use super::lines::comment;
use super::value::Value;
use crate::ir::Language::{Metal, Wgsl};
use crate::ir::Op;
use crate::ir::module::{Scalar, Ty};
use crate::languages::print::expression::Expression;
use core::mem::take;
use std::format;
use std::string::String;
use std::vec::Vec;

const HELPERS: &str = include_str!("helpers.glsl");

/// The names of the helpers' variables.
const VARIABLES: &str = "a adjugate b bits c cofactors count d m mask n offset s spare t u v x";

/// The comment, the first line and the body of the helper of this name.
fn find(name: &str) -> Option<(&'static str, &'static str, &'static str)> {
    HELPERS.split("\n\n").find_map(|helper| {
        let (doc, rest) = helper.split_once('\n')?;
        let (header, body) = rest.split_once(") {\n")?;
        (header.split([' ', '(']).nth(1) == Some(name)).then_some((doc, header, body))
    })
}

fn glsl_type(word: &str) -> Option<Ty> {
    let stem = word.trim_end_matches(['2', '3', '4']);
    Some(match (stem, word[stem.len()..].parse().ok()) {
        ("float", None) => Ty::FLOAT,
        ("int", None) => Ty::INT,
        ("uint", None) => Ty::Number(Scalar::U32, 1),
        ("vec", Some(len)) => Ty::Number(Scalar::F32, len),
        ("ivec", Some(len)) => Ty::Number(Scalar::I32, len),
        ("uvec", Some(len)) => Ty::Number(Scalar::U32, len),
        ("mat", Some(len)) => Ty::Matrix(Scalar::F32, len, len),
        _ => return None,
    })
}

impl Writer<'_> {
    /// A call of a function of `helpers.glsl`.
    pub(super) fn helper(&mut self, name: &str, arguments: Vec<Value>, ty: &Ty) -> Value {
        let name = self.define_helper(name);
        self.applied(&name, arguments, ty)
    }

    /// A call of a function for an operation, which `spell` writes out.
    pub(super) fn operation_helper(
        &mut self,
        op: Op,
        arguments: Vec<Value>,
        ty: &Ty,
        spell: impl Fn(&mut Self, Vec<Value>) -> Value,
    ) -> Value {
        let (stem, doc, names): (String, &str, &[&str]) = match op {
            Op::Mod => ("floored_mod".into(), "The remainder with the sign of y.", &["x", "y"]),
            Op::Rem => ("truncated_mod".into(), "The remainder with the sign of x.", &["x", "y"]),
            Op::AnySin => (
                "any_sin".into(),
                "Internal: a sine, without the whole turns that GPUs promise nothing for.",
                &["angle"],
            ),
            Op::AnyCos => (
                "any_cos".into(),
                "Internal: a cosine, without the whole turns that GPUs promise nothing for.",
                &["angle"],
            ),
            Op::Smoothstep => (
                "smooth_edge".into(),
                "A smoothstep whose edges may be reversed.",
                &["from", "to", "x"],
            ),
            _ => (format!("{op:?}").to_lowercase(), "", &["x", "y", "z"]),
        };
        // The name tells the forms apart, as WGSL and Godot have no overloads.
        let is_mixed = arguments.iter().any(|own| own.ty != *ty);
        let shapes: String =
            arguments.iter().map(|own| if own.ty.size() == 1 { 's' } else { 'v' }).collect();
        let name = match (ty.scalar(), ty.size()) {
            (Some(Scalar::F16), 1) => format!("{stem}_half"),
            (Some(Scalar::F16), len) => format!("{stem}_half{len}"),
            (_, 1) => format!("{stem}_float"),
            (_, len) => format!("{stem}_vec{len}"),
        };
        let name =
            self.define(&if is_mixed { format!("{name}_{shapes}") } else { name }, |this, name| {
                let (mut parameters, mut values) = (Vec::new(), Vec::new());
                for (name, argument) in
                    names.iter().map(|own| this.names.variable(own)).zip(&arguments)
                {
                    parameters.push(this.typed(&name, &argument.ty));
                    values.push(Value::new(Expression::Atom(name), &argument.ty));
                }
                let (header, result) = (this.header(name, parameters, ty), spell(this, values));
                format!(
                    "{}{header}{}}}\n",
                    comment(doc, 0),
                    result.text.statement(1, "return ", ";")
                )
            });
        self.applied(&name, arguments, ty)
    }

    /// The printed name of a helper. The first time, the text gets what `write` makes for that name.
    fn define(&mut self, name: &str, write: impl FnOnce(&mut Self, &str) -> String) -> String {
        let name = self.names.helper(name);
        self.helper_calls += 1;
        if !self.text.declared.contains_key(&name) {
            let words = take(&mut self.words);
            let item = write(self, &name);
            self.words = words;
            self.text.declare("functions", &name, self.place, item);
        }
        name
    }

    fn define_helper(&mut self, name: &str) -> String {
        let (doc, header, body) = find(name).expect("the helper is in the file");
        self.define(name, |this, name| {
            let (start, parameters) = header.split_once('(').expect("a function has parameters");
            let parameters =
                parameters.split(", ").filter_map(|own| this.helper_declaration(own)).collect();
            let result =
                start.split(' ').next().and_then(glsl_type).expect("a helper has a result");
            let mut item = format!("{doc}\n{}", this.header(name, parameters, &result));
            for line in body.lines() {
                let declaration = line.split_once(" = ").and_then(|(start, value)| {
                    Some((this.helper_declaration(start.trim_start())?, value))
                });
                item += &match declaration {
                    Some((start, value)) if this.target == Wgsl => {
                        let name = start.split(':').next().unwrap_or_default();
                        format!("    let {name} = {}\n", this.translate(value))
                    }
                    Some((start, value)) => format!("    {start} = {}\n", this.translate(value)),
                    None => this.translate(line) + "\n",
                };
            }
            item
        })
    }

    /// `TYPE name` as the target has it.
    fn helper_declaration(&mut self, text: &str) -> Option<String> {
        let (ty, name) = text.split_once(' ')?;
        Some(self.typed(&self.names.variable(name), &glsl_type(ty)?))
    }

    fn translate(&mut self, code: &str) -> String {
        let (mut text, mut rest) = (String::new(), code);
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        while let Some(start) = rest.find(is_part) {
            text += &rest[..start];
            rest = &rest[start..];
            let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
            let end = rest.find(|c| !(is_part(c) || (is_number && c == '.'))).unwrap_or(rest.len());
            let word = &rest[..end];
            text += &match glsl_type(word) {
                Some(ty) => self.ty(&ty),
                None if is_number && word.contains('.') && self.target == Metal => {
                    format!("{word}f")
                }
                None if !text.ends_with('.') && VARIABLES.split(' ').any(|own| own == word) => {
                    self.names.variable(word)
                }
                None if find(word).is_some() => self.define_helper(word),
                None => word.into(),
            };
            rest = &rest[end..];
        }
        text + rest
    }
}
