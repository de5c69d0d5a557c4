//! Expressions, and the order in which they are evaluated.
//!
//! Operands stay in place unless one writes what another touches. Then each goes into a variable in
//! its turn, since only WGSL fixes the order.

use super::fold::{Known, fold};
use super::function::Writer;
use super::plan::{Variable, has_call};
use super::types::is_kept;
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::Place;
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty};
use crate::languages::print::expression::{Expression, Precedence};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// A printed expression.
#[derive(Clone, Debug)]
pub struct Value {
    pub text: Expression,
    pub ty: Ty,
    /// Its value, if it is made of constants alone.
    pub known: Option<Known>,
}

impl Value {
    pub fn new(text: Expression, ty: &Ty) -> Self {
        Self { text, ty: ty.clone(), known: None }
    }

    pub fn scalar(&self) -> Scalar {
        self.ty.scalar().unwrap_or_default()
    }

    /// Whether it is a number, a variable or a part of one, and so may be written twice.
    pub fn is_simple(&self) -> bool {
        let is_simple = |text: &Expression| matches!(text, Expression::Atom(own) if !own.trim_start_matches("(*").contains([' ', '(']));
        match &self.text {
            Expression::Prefix(_, operand) => is_simple(operand),
            text => is_simple(text),
        }
    }

    /// Whether it is a constant whose scalars all pass a test.
    pub fn is(&self, test: impl Fn(f64) -> bool) -> bool {
        self.known.as_ref().is_some_and(|all| all.iter().all(|x| test(*x)))
    }

    /// Some of a vector's components.
    pub fn swizzle(&self, components: &[usize]) -> Self {
        if components.iter().copied().eq(0..self.ty.size()) {
            return self.clone();
        }
        let letters: String = components.iter().map(|&at| ['x', 'y', 'z', 'w'][at]).collect();
        Self {
            text: self.text.clone().member(&letters),
            ty: Ty::Number(self.scalar(), components.len()),
            known: self.known.as_ref().map(|all| components.iter().map(|&at| all[at]).collect()),
        }
    }

    /// Its component, vector or element. A scalar serves for all of them.
    pub fn part(&self, index: usize) -> Self {
        match self.ty {
            Ty::Number(_, 1) => self.clone(),
            Ty::Number(..) => self.swizzle(&[index]),
            _ => Self::new(
                self.text.clone().index(&Expression::atom(index.to_string())),
                &self.ty.part(0),
            ),
        }
    }
}

/// The opposite of a scalar bool.
pub fn negation(condition: Expression) -> Expression {
    match condition {
        Expression::Prefix(operator, operand) if operator == "!" => operand.unbracketed(),
        Expression::Chain(Precedence::Comparison, mut chain)
            if ["==", "!="].contains(&chain[1].0) =>
        {
            chain[1].0 = if chain[1].0 == "==" { "!=" } else { "==" };
            Expression::Chain(Precedence::Comparison, chain)
        }
        other => Expression::prefix("!", other),
    }
}

/// The operand of a conversion from one kind of float to the other.
pub fn other_float(expression: &Expr) -> Option<&Expr> {
    let Kind::Convert(from) = &expression.kind else { return None };
    [expression, from]
        .iter()
        .all(|own| own.ty.scalar().is_some_and(Scalar::is_float))
        .then_some(from)
}

/// The half that an expression makes a float of.
pub fn widened(expression: &Expr) -> Option<&Expr> {
    other_float(expression).filter(|from| from.ty.scalar() == Some(Scalar::F16))
}

impl<'a> Writer<'a> {
    /// An expression that can stand anywhere.
    pub(super) fn value(&mut self, expression: &'a Expr) -> Value {
        let value = self.listed(expression);
        self.unlisted(value)
    }

    /// One that is assigned, passed or returned, where HLSL converts floats by itself.
    pub(super) fn stored(&mut self, expression: &'a Expr) -> Value {
        let value = self.initializer(expression);
        self.unlisted(value)
    }

    /// One for a declaration, which also takes HLSL's lists.
    pub(super) fn initializer(&mut self, expression: &'a Expr) -> Value {
        let own = other_float(expression).filter(|_| self.target == Hlsl);
        Value { ty: expression.ty.clone(), ..self.listed(own.unwrap_or(expression)) }
    }

    /// Puts one of HLSL's lists into a variable.
    pub(super) fn unlisted(&mut self, value: Value) -> Value {
        let is_list = matches!(&value.text, Expression::List(open, ..) if open == "{");
        if is_list { self.keep(value, "result") } else { value }
    }

    /// Puts a value into a new variable, where it is evaluated now and is no constant.
    pub(super) fn keep(&mut self, value: Value, hint: &str) -> Value {
        if matches!(value.ty, Ty::Void | Ty::Texture(_) | Ty::Sampler | Ty::Array(_, None)) {
            return value;
        }
        let name = self.new_name(hint);
        self.bind(&name, value, false)
    }

    /// An integer, in a variable if a compiler could see that it `is_wrong` as a divisor, a count or
    /// an index, which it would refuse even where it is never reached. naga also sees into `let`s
    /// and constructors.
    pub(super) fn hidden(
        &mut self,
        value: Value,
        hint: &str,
        is_wrong: impl Fn(f64) -> bool,
    ) -> Value {
        let has_wrong = |all: &Known| all.iter().any(|x| is_wrong(*x));
        let shows = |text: &Expression| {
            let word = text.flat();
            self.lets.get(&word).is_some_and(has_wrong)
                || word.trim_end_matches('u').parse().is_ok_and(&is_wrong)
        };
        let is_seen = match (&value.known, &value.text) {
            (Some(known), _) => has_wrong(known),
            (_, Expression::List(open, parts, _)) if open.starts_with("vec") => {
                parts.iter().any(shows)
            }
            (_, text) => shows(text),
        };
        if !is_seen {
            return value;
        }
        let name = self.new_name(hint);
        self.bind(&name, value, true)
    }

    /// A value that may be written more than once.
    pub(super) fn shared(&mut self, value: Value) -> Value {
        if value.is_simple() { value } else { self.keep(value, "value") }
    }

    /// A value of type `ty`, each part of which `of` makes from that part of the operands.
    pub(super) fn by_parts(
        &mut self,
        ty: &Ty,
        operands: Vec<Value>,
        of: impl Fn(&mut Self, Vec<Value>) -> Value,
    ) -> Value {
        if matches!(ty, Ty::Number(_, 1)) {
            return of(self, operands);
        }
        let operands: Vec<Value> = operands.into_iter().map(|own| self.shared(own)).collect();
        let part = |at: usize| of(self, operands.iter().map(|own| own.part(at)).collect());
        let parts = (0..ty.count().unwrap_or(0)).map(part).collect();
        self.construct(ty, parts)
    }

    /// A call of a function or a constructor.
    pub(super) fn apply(&mut self, name: &str, mut arguments: Vec<Expression>) -> Expression {
        self.mention(name);
        // WGSL would take `a < b, c > d` for a template's list.
        let has = |own: &Expression, sign| {
            matches!(own, Expression::Chain(..)) && own.flat().contains(sign)
        };
        if self.target == Wgsl
            && arguments.len() > 1
            && let Some(last) = arguments.iter().rposition(|own| has(own, " >"))
        {
            for own in arguments[..last].iter_mut().filter(|own| has(own, " < ")) {
                *own = Expression::call("", [own.clone()].into());
            }
        }
        Expression::call(name, arguments)
    }

    /// [`Self::apply`] for values, with a result of type `ty`.
    pub(super) fn applied(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = Value>,
        ty: &Ty,
    ) -> Value {
        Value::new(self.apply(name, arguments.into_iter().map(|own| own.text).collect()), ty)
    }

    pub(super) fn variable(&mut self, variable: Variable) -> Value {
        let ty = self.variable_ty(variable);
        if let Variable::Global(number) = variable
            && let Some(known) = &self.plan.constants[number]
        {
            let name = self.names.constant(self.variable_name(variable));
            self.mention(&name);
            return Value {
                text: Expression::Atom(name),
                ty: ty.clone(),
                known: Some(known.clone()),
            };
        }
        // Only a sampler that the target has no use for is missing.
        let own = self.variables.get(&variable).cloned();
        let (text, known) = own.unwrap_or((Expression::atom(""), None));
        Value { text, ty: ty.clone(), known }
    }

    /// Operands, which `print` prints, such that they are evaluated from left to right.
    pub(super) fn in_order(
        &mut self,
        operands: &[&'a Expr],
        mut print: impl FnMut(&mut Self, &'a Expr) -> Value,
    ) -> Vec<Value> {
        let interfere = self.plan.interfere(operands);
        let each = operands.iter().enumerate().map(|(number, operand)| {
            let value = print(self, operand);
            let is_kept = interfere && number + 1 < operands.len() && value.known.is_none();
            if is_kept { self.keep(value, "value") } else { value }
        });
        each.collect()
    }

    /// The operands of arithmetic. GLSL and HLSL widen a half by themselves, beside a float.
    fn operands(&mut self, operands: &[&'a Expr]) -> Vec<Value> {
        if matches!(self.target, Wgsl | Metal) {
            return self.in_order(operands, Self::value);
        }
        let is_float = |own: &&Expr| {
            own.ty.scalar() == Some(Scalar::F32)
                && widened(own).is_none()
                && !matches!(own.kind, Kind::Number(_))
        };
        let mut has_float = operands.iter().any(is_float);
        self.in_order(operands, |this, operand| match widened(operand) {
            Some(half) if has_float => Value { ty: operand.ty.clone(), ..this.value(half) },
            Some(_) => {
                let value = this.value(operand);
                has_float = true;
                if this.target == Hlsl || value.known.is_some() {
                    value
                } else {
                    this.keep(value, "wide")
                }
            }
            None => this.value(operand),
        })
    }

    /// An expression, which in HLSL may be a list.
    fn listed(&mut self, expression: &'a Expr) -> Value {
        let (ty, inner) = (&expression.ty, expression.operands());
        self.place = &expression.place;
        let mut operands = match (&expression.kind, ty) {
            (Kind::Number(value), _) => {
                return self.number(ty.scalar().unwrap_or_default(), *value);
            }
            (Kind::Zero, _) => return self.zero(ty),
            (Kind::Local(number), _) => return self.variable(Variable::Local(*number)),
            (Kind::Global(number), _) => return self.variable(Variable::Global(*number)),
            (Kind::Call(callee, arguments), _) => return self.call(*callee, arguments),
            (Kind::Lookup(lookup), _) => return self.lookup(lookup, ty),
            (Kind::Choice(all), _) => return self.choice(all, ty),
            (Kind::Binary(operator @ (Binary::And | Binary::Or), a, b), Ty::Number(_, 1)) => {
                return self.logic(*operator == Binary::And, a, b);
            }
            (Kind::Construct(_), Ty::Array(..) | Ty::Struct(_)) => {
                let known = inner.iter().copied().filter(|own| is_kept(&own.ty));
                self.in_order(&known.collect::<Vec<&Expr>>(), Self::initializer)
            }
            (Kind::Construct(parts), Ty::Number(..)) if parts.len() > 1 => {
                self.in_order(&inner, Self::component)
            }
            // A select may be written for each component, where a scalar need not be repeated first.
            (Kind::Builtin(Builtin::Select, _), Ty::Number(..)) => {
                let unrepeated = inner.iter().map(|&own| match &own.kind {
                    Kind::Construct(parts)
                        if parts.len() == 1 && own.ty.scalar() != Some(Scalar::Bool) =>
                    {
                        &parts[0]
                    }
                    _ => own,
                });
                self.in_order(&unrepeated.collect::<Vec<&Expr>>(), Self::value)
            }
            (Kind::Binary(..) | Kind::Builtin(..), _) => self.operands(&inner),
            _ => self.in_order(&inner, Self::value),
        };
        self.place = &expression.place;
        let all: Option<Vec<Known>> = operands.iter().map(|own| own.known.clone()).collect();
        let folded = all.as_ref().and_then(|all| fold(expression, self.source, all));
        let computes = matches!(expression.kind, Kind::Binary(..) | Kind::Builtin(..));
        let is_number = |own: &&Expr| matches!(own.kind, Kind::Number(_));
        match &folded {
            // Compilers refuse a constant that overflows, or take it in more than 32 bits.
            Some((known, true))
                if self.target != self.source || !computes || self.target == Wgsl =>
            {
                return self.literal(ty, known);
            }
            Some((known, _))
                if matches!(expression.kind, Kind::Convert(_)) && inner.iter().all(is_number) =>
            {
                return self.literal(ty, known);
            }
            // WGSL refuses an expression of constants that is undefined, but not one of variables.
            None if all.is_some()
                && computes
                && self.target == Wgsl
                && !matches!(expression.kind, Kind::Builtin(Builtin::Inverse, _)) =>
            {
                operands[0] = self.keep(operands[0].clone(), "value");
            }
            _ => {}
        }
        Value { known: folded.map(|own| own.0), ..self.combine(expression, operands) }
    }

    /// A part of a vector, of which GLSL and HLSL make a float by themselves.
    fn component(&mut self, expression: &'a Expr) -> Value {
        let is_float = expression.ty.scalar().is_some_and(Scalar::is_float);
        match &expression.kind {
            Kind::Convert(from)
                if is_float
                    && matches!(self.target, Glsl | Hlsl)
                    && !matches!(from.kind, Kind::Number(_)) =>
            {
                self.value(from)
            }
            _ => self.value(expression),
        }
    }

    /// An expression from its printed operands.
    fn combine(&mut self, expression: &'a Expr, mut operands: Vec<Value>) -> Value {
        let ty = &expression.ty;
        match &expression.kind {
            Kind::Construct(_) if matches!(ty, Ty::Texture(_)) => {
                self.refuse(
                    "needs a texture as a parameter here, and not one that is put together",
                );
                operands.remove(0)
            }
            Kind::Construct(_) if operands.len() > 1 || !matches!(ty, Ty::Number(..)) => {
                self.construct(ty, operands)
            }
            Kind::Construct(_) => self.splat(operands.remove(0), ty.size()),
            Kind::Swizzle(whole, _) if whole.ty.size() == 1 => {
                self.splat(operands.remove(0), ty.size())
            }
            Kind::Swizzle(_, components) => {
                self.swizzle_as_written(&operands[0], components, &expression.place)
            }
            Kind::Member(_, index) => self.member(operands.remove(0), *index),
            Kind::Index(..) => self.index(operands.remove(0), operands.remove(0)),
            Kind::Convert(_) => self.convert(operands.remove(0), ty),
            Kind::Unary(operator, _) => self.unary(*operator, operands.remove(0)),
            Kind::Binary(operator, ..) => {
                self.binary(*operator, operands.remove(0), operands.remove(0), ty)
            }
            Kind::Builtin(Builtin::Select, all) => {
                // Both values are evaluated, which a `?` would not do.
                for (value, own) in operands.iter_mut().zip(all).skip(1) {
                    if self.target != Wgsl && self.has_effect(own) {
                        *value = self.shared(value.clone());
                    }
                }
                self.select(operands, ty)
            }
            Kind::Builtin(builtin, _) => self.builtin(*builtin, operands, ty),
            _ => unreachable!("the others have no operands, or evaluate them in their own way"),
        }
    }

    pub(super) fn swizzle_as_written(
        &mut self,
        whole: &Value,
        components: &[usize],
        place: &Place,
    ) -> Value {
        let value = whole.swizzle(components);
        if components.iter().copied().eq(0..whole.ty.size()) {
            return value;
        }
        let letters = self.text.originals.letters(place, components);
        Value { text: whole.text.clone().member(&letters), ..value }
    }

    pub(super) fn member(&mut self, whole: Value, index: usize) -> Value {
        let ty = whole.ty.part(index);
        if let Ty::Missing(_) = ty {
            self.ty(&ty);
        } else if !is_kept(&ty) {
            let (owner, name) = (&whole.ty, whole.ty.part_name(index));
            self.refuse(&format!("cannot pass {owner} with its `{name}`, which is {ty}"));
        }
        Value::new(whole.text.member(&self.names.member(&whole.ty.part_name(index))), &ty)
    }

    pub(super) fn index(&mut self, mut whole: Value, index: Value) -> Value {
        let count = whole.ty.count().map_or(f64::INFINITY, |count| count as f64);
        let index = self.hidden(index, "index", |at| !(0.0..count).contains(&at));
        if self.target == Godot && !matches!(whole.text, Expression::Atom(_)) {
            whole = self.keep(whole, "value");
        }
        Value::new(whole.text.index(&index.text), &whole.ty.part(0))
    }

    fn has_effect(&self, expression: &Expr) -> bool {
        has_call(expression) && self.plan.usage_of(expression).has_effect()
    }

    /// Whether it matters that an expression is skipped: it writes, discards or may not end.
    fn must_be_skipped(&self, expression: &Expr) -> bool {
        self.has_effect(expression)
            || (has_call(expression) && self.plan.usage_of(expression).loops)
    }

    /// `a && b`, or else `a || b`. HLSL evaluated both sides before 2021.
    fn logic(&mut self, is_and: bool, a: &'a Expr, b: &'a Expr) -> Value {
        let first = self.value(a);
        let (second, before) = self.capture(|this| this.value(b));
        if before.is_empty() && !(self.target == Hlsl && self.must_be_skipped(b)) {
            let known = match (&first.known, second.known) {
                (Some(own), Some(other)) => {
                    Some(if (own[0] == 1.0) == is_and { other } else { own.clone() })
                }
                _ => None,
            };
            let sign = if is_and { "&&" } else { "||" };
            let text = Expression::binary(first.text, sign, Precedence::Logic, second.text);
            return Value { text, ty: Ty::BOOL, known };
        }
        let name = self.new_name("holds");
        let result = self.bind(&name, first, true);
        let inner = [before, self.capture(|this| this.set(&result, second)).1].concat();
        let test = if is_and { result.text.clone() } else { negation(result.text.clone()) };
        self.branch(test, inner, Vec::new());
        result
    }

    fn choice(&mut self, [condition, yes, no]: &'a [Expr; 3], ty: &Ty) -> Value {
        if matches!(ty, Ty::Texture(_) | Ty::Sampler) {
            self.refuse("cannot choose between textures or samplers");
        }
        let is_eager = matches!(self.target, Wgsl | Hlsl);
        let has_operator = match self.target {
            Metal => *ty != Ty::Void,
            Wgsl => matches!(ty, Ty::Number(..)),
            _ => matches!(ty, Ty::Number(..) | Ty::Matrix(..)),
        };
        let is_inline =
            has_operator && !(is_eager && [yes, no].iter().any(|arm| self.must_be_skipped(arm)));
        let (test, arms) = if is_inline && self.target == Wgsl {
            let mut all = self.in_order(&[condition, yes, no], Self::value);
            (all.remove(0), [0, 0].map(|at| (all.remove(at), Vec::new())))
        } else {
            (self.value(condition), [yes, no].map(|arm| self.capture(|this| this.value(arm))))
        };
        if is_inline && arms.iter().all(|arm| arm.1.is_empty()) {
            let [(yes, _), (no, _)] = arms;
            let known = match (&test.known, &yes.known, &no.known) {
                (Some(test), Some(yes), Some(no)) => {
                    Some(if test[0] == 1.0 { yes } else { no }.clone())
                }
                _ => None,
            };
            return Value { known, ..self.select([test, yes, no].into(), ty) };
        }
        let result = match ty {
            Ty::Void => Value::new(Expression::atom(""), ty),
            _ => {
                let name = self.new_name("chosen");
                self.unset(&name, ty)
            }
        };
        let [yes, no] = arms.map(|(value, before)| {
            let ((), last) = self.capture(|this| match ty {
                Ty::Void if value.is_simple() => {}
                Ty::Void => this.line("", value.text, ";"),
                _ => this.set(&result, value),
            });
            [before, last].concat()
        });
        self.branch(test.text, yes, no);
        result
    }
}
