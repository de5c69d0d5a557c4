//! A printed expression with its type, and the variables and calls that are made of such values.

use super::function::Writer;
use crate::ir::Language::Wgsl;
use crate::ir::module::{Expr, Scalar, Ty};
use crate::languages::print::expression::{Expression, Precedence};
use crate::languages::print::fold::Known;
use crate::languages::print::plan::Variable;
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

    /// Whether it is a number, a variable or a part of one, and so may be printed twice.
    pub fn is_simple(&self) -> bool {
        let is_simple = |text: &Expression| match text {
            Expression::Atom(own) => !own.trim_start_matches("(*").contains([' ', '(']),
            _ => false,
        };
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

/// The half that an expression makes a float of.
pub fn widened(expression: &Expr) -> Option<&Expr> {
    expression.other_float().filter(|from| from.ty.scalar() == Some(Scalar::F16))
}

impl Writer<'_> {
    /// Puts an initializer list, `{a, b}`, into a variable, since only a declaration can have one.
    pub(super) fn without_initializer_list(&mut self, value: Value) -> Value {
        let is_list = matches!(&value.text, Expression::List(open, ..) if open == "{");
        if is_list { self.temporary(value, "result") } else { value }
    }

    /// Puts a value into a new variable, where it is evaluated now and is no constant.
    pub(super) fn temporary(&mut self, value: Value, hint: &str) -> Value {
        if matches!(value.ty, Ty::Void | Ty::Texture(_) | Ty::Sampler | Ty::Array(_, None)) {
            return value;
        }
        let name = self.new_name(hint);
        self.bind(&name, value, false)
    }

    /// Hides an integer in a mutable variable if it is a constant that `is_wrong` as a divisor, a count or
    /// an index. A compiler refuses such a constant even where it is never reached, and naga also sees
    /// into `let`s and constructors.
    pub(super) fn opaque(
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

    /// The value in a form that may be printed more than once: itself, or a temporary.
    pub(super) fn reusable(&mut self, value: Value) -> Value {
        if value.is_simple() { value } else { self.temporary(value, "value") }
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
        let operands: Vec<Value> = operands.into_iter().map(|own| self.reusable(own)).collect();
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
}
