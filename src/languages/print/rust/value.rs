//! Printed values, their parts, and how they are put together.
//!
//! A bool is a mask while it is computed with, and a float of 0 or 1 in a parameter, a result, a field,
//! an element or a vector.

use super::function::Writer;
use super::generic::{Generic, fields, integer_type, is_square, is_tuple};
use super::items::number;
use super::name;
use crate::ir::module::{Member, Scalar, Ty};
use crate::languages::print::expression::{Expression, Precedence};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

#[derive(Clone)]
pub struct Value {
    pub text: Expression,
    pub ty: Ty,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    /// It is on the function's back end.
    Lifted,
    /// It is a plain `f32`, `i32` or `u32`.
    Literal,
    /// It is a `Constant`.
    Named,
    /// It is a mask that holds everywhere, or nowhere.
    Truth(bool),
    /// It is a vector of bools that was just made of these masks.
    Masks(Vec<Value>),
}

impl Value {
    pub fn new(text: Expression, ty: &Ty) -> Self {
        Self { text, ty: ty.clone(), form: Form::Lifted }
    }

    pub fn variable(name: &str, ty: &Ty) -> Self {
        Self::new(Expression::atom(name), ty)
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>, ty: &Ty) -> Self {
        Self::new(Expression::call(name, arguments.into_iter().map(|own| own.text).collect()), ty)
    }

    pub fn method(self, name: &str, arguments: impl IntoIterator<Item = Self>, ty: &Ty) -> Self {
        Self::call(&self.text.member(name).flat(), arguments, ty)
    }

    pub fn literal(scalar: Scalar, value: f64) -> Self {
        Self { text: number(scalar, value), ty: Ty::Number(scalar, 1), form: Form::Literal }
    }

    pub fn scalar(&self) -> Scalar {
        self.ty.scalar().unwrap_or_default()
    }

    pub fn is_lifted(&self) -> bool {
        !matches!(self.form, Form::Literal | Form::Named)
    }

    /// A `Constant` as its number, and anything else as it is.
    pub fn unnamed(self) -> Self {
        match self.form {
            Form::Named => Self { form: Form::Literal, ..self.clone().method("get", [], &self.ty) },
            _ => self,
        }
    }

    /// The value as a parameter or a field holds it, where a mask is a float.
    pub fn stored(self) -> Self {
        let [one, zero] = [1.0, 0.0].map(|value| Self::literal(Scalar::F32, value));
        if self.ty == Ty::BOOL { Self::call("select", [self, one, zero], &Ty::FLOAT) } else { self }
    }

    /// The value that a parameter or a field of this type holds.
    pub fn loaded(text: Expression, ty: &Ty) -> Self {
        let stored = Self::new(text, ty);
        if *ty == Ty::BOOL {
            Self::call("greater", [stored, Self::literal(Scalar::F32, 0.5)], ty)
        } else {
            stored
        }
    }

    pub fn negated(self) -> Self {
        match self.text {
            Expression::Prefix(operator, operand) if operator == "!" => {
                Self::new(operand.unbracketed(), &Ty::BOOL)
            }
            text => Self::new(Expression::prefix("!", text), &Ty::BOOL),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(Expression::binary(self.text, "&", Precedence::Logic, other.text), &Ty::BOOL)
    }

    pub fn or(self, other: Self) -> Self {
        Self::new(Expression::binary(self.text, "|", Precedence::Logic, other.text), &Ty::BOOL)
    }

    /// Its components, columns or elements as an array.
    pub fn array(self) -> Self {
        match &self.ty {
            Ty::Number(..) => self.clone().method("to_array", [], &self.ty),
            ty if is_square(ty) => self.clone().method("columns", [], ty),
            _ => self,
        }
    }

    /// Its part of this number. A scalar serves for all of them.
    pub fn part(&self, index: usize) -> Self {
        let text = match (&self.form, &self.ty) {
            (Form::Masks(all), _) => return all[index].clone(),
            (_, Ty::Number(_, 1)) => return self.clone(),
            (_, Ty::Number(..)) => {
                self.text.clone().member(&format!("{}()", &"xyzw"[index..=index]))
            }
            (_, Ty::Struct(_)) => self.text.clone().member(&name(&self.ty.part_name(index))),
            _ => self.clone().array().text.index(&Expression::atom(format!("{index}"))),
        };
        Self::loaded(text, &self.ty.part(index))
    }
}

impl Writer<'_> {
    /// A value on the function's back end.
    pub(super) fn lifted(&mut self, value: Value) -> Value {
        let method = match value.scalar() {
            _ if value.is_lifted() => return value,
            Scalar::I32 => "lift_int",
            Scalar::U32 => "lift_uint",
            _ => "lift",
        };
        self.anchor().method(method, [value.clone().unnamed()], &value.ty)
    }

    /// Operands of which one at least is on the function's back end.
    pub(super) fn anchored(&mut self, mut operands: Vec<Value>) -> Vec<Value> {
        if !operands.iter().any(Value::is_lifted) {
            operands[0] = self.lifted(operands[0].clone());
        }
        operands
    }

    /// The mask that holds everywhere, or nowhere.
    pub(super) fn truth(&self, holds: bool) -> Value {
        let text = format!("{}.lift_mask({holds})", self.anchor);
        Value { form: Form::Truth(holds), ..Value::variable(&text, &Ty::BOOL) }
    }

    /// The value in a form that may be printed more than once: itself, or a temporary.
    pub(super) fn reusable(&mut self, value: Value, hint: &str) -> Value {
        let is_short = matches!(&value.text, Expression::Atom(text) if !text.contains([' ', '(']));
        if is_short || !matches!(value.form, Form::Lifted) {
            value
        } else {
            self.temporary(value, hint)
        }
    }

    pub(super) fn zero(&mut self, ty: &Ty) -> Value {
        match *ty {
            Ty::Number(Scalar::Bool, 1) => self.truth(false),
            Ty::Number(scalar, len) => self.splat(Value::literal(scalar, 0.0), len),
            Ty::Array(ref element, Some(len)) => {
                let zero = self.zero(element);
                Value::variable(&format!("[{}; {len}]", self.lifted(zero).stored().text.flat()), ty)
            }
            _ => self.by_parts(ty, Vec::new(), |this, _, part| this.zero(part)),
        }
    }

    /// A vector with a scalar in each of its components. Anything else stays as it is.
    pub(super) fn splat(&mut self, value: Value, len: usize) -> Value {
        let (Ty::Number(scalar, 1), 2..) = (&value.ty, len) else { return value };
        let ty = Ty::Number(*scalar, len);
        let value = if value.is_lifted() { value.stored() } else { self.lifted(value) };
        Value::call(&(self.vector_path(&ty) + "::splat"), [value], &ty)
    }

    /// What stands before `::new`.
    fn vector_path(&mut self, ty: &Ty) -> String {
        match *ty {
            Ty::Number(scalar, len) if scalar.is_integer() => integer_type(scalar, len),
            _ => self.ty(ty),
        }
    }

    /// A value of type `ty`, each part of which `of` makes from that part of the operands.
    pub(super) fn by_parts(
        &mut self,
        ty: &Ty,
        operands: Vec<Value>,
        of: impl Fn(&mut Self, Vec<Value>, &Ty) -> Value,
    ) -> Value {
        let operands: Vec<Value> =
            operands.into_iter().map(|own| self.reusable(own, "value")).collect();
        let numbers: Vec<usize> = match ty {
            Ty::Struct(structure) => fields(structure).map(|own| own.0).collect(),
            _ => (0..ty.count().unwrap_or(0)).collect(),
        };
        let part =
            |at: usize| of(self, operands.iter().map(|own| own.part(at)).collect(), &ty.part(at));
        let parts = numbers.into_iter().map(part).collect();
        self.construct(ty, parts)
    }

    /// A value from its components, columns, elements or fields.
    pub(super) fn construct(&mut self, ty: &Ty, mut parts: Vec<Value>) -> Value {
        match ty {
            Ty::Number(_, 1) => return parts.remove(0),
            Ty::Number(scalar, _) => {
                let form =
                    if *scalar == Scalar::Bool { Form::Masks(parts.clone()) } else { Form::Lifted };
                let parts = self.anchored(parts.into_iter().map(Value::stored).collect());
                return Value { form, ..Value::call(&(self.vector_path(ty) + "::new"), parts, ty) };
            }
            _ => {}
        }
        let parts: Vec<Expression> =
            parts.into_iter().map(|part| self.lifted(part).stored().text).collect();
        let text = match ty {
            Ty::Struct(own) if is_tuple(own) => Expression::call("", parts),
            Ty::Struct(own) => {
                let field =
                    |((_, field), value): ((_, &Member), Expression)| match name(&field.name) {
                        own if own == value.flat() => value,
                        own => Expression::Prefix(own + ": ", value.into()),
                    };
                Expression::List(
                    self.struct_path(ty) + " { ",
                    fields(own).zip(parts).map(field).collect(),
                    " }",
                )
            }
            _ if is_square(ty) => Expression::call(
                self.ty(ty) + "::from_columns",
                vec![Expression::List("[".into(), parts, "]")],
            ),
            _ => Expression::List("[".into(), parts, "]"),
        };
        Value::new(text, ty)
    }

    /// A struct's name, with its type argument unless that is inferred from a field.
    pub(super) fn struct_path(&mut self, ty: &Ty) -> String {
        let (whole, generic) = (self.ty(ty), Generic::of_type(ty));
        match (0..ty.count().unwrap_or(0)).any(|at| generic.is_inferred_from(&ty.part(at))) {
            true => whole.split('<').next().unwrap_or_default().into(),
            false => whole.replacen('<', "::<", 1),
        }
    }

    /// `yes` where the mask holds, and else `no`.
    pub(super) fn select(&mut self, mask: Value, yes: Value, no: Value) -> Value {
        let ty = if yes.ty.size() < no.ty.size() { no.ty.clone() } else { yes.ty.clone() };
        match ty {
            Ty::Number(Scalar::Bool, 1) => match (&yes.form, &no.form) {
                (Form::Truth(true), _) => mask.or(no),
                (Form::Truth(false), _) => mask.negated().and(no),
                (_, Form::Truth(true)) => mask.negated().or(yes),
                (_, Form::Truth(false)) => mask.and(yes),
                _ => {
                    let mask = self.reusable(mask, "holds");
                    mask.clone().and(yes).or(mask.negated().and(no))
                }
            },
            Ty::Number(scalar, _) if scalar.is_integer() => {
                Value::call("select", [mask].into_iter().chain(self.anchored(vec![yes, no])), &ty)
            }
            Ty::Number(..) => Value::call("select", [mask, yes, no], &ty),
            _ => Value::call("choose", [mask, yes, no], &ty),
        }
    }
}
