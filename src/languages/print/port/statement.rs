//! Declarations, branches and jumps.

use super::function::Writer;
use super::lines::Line;
use super::value::Value;
use crate::ir::Language::{Metal, Wgsl};
use crate::ir::module::{Action, Exit, Expr, Kind, Scalar, Statement, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::unwrapped;
use std::format;
use std::string::String;
use std::vec::Vec;

/// An array of more elements than this is cleared by a loop, and not by a list of zeros.
const LONGEST_LIST: usize = 8;

impl<'a> Writer<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Statement]) {
        let mut last_line = u32::MAX;
        for statement in unwrapped(statements) {
            let place = &statement.place;
            if place.line > last_line && self.text.originals.starts_paragraph(place) {
                self.lines.push(Line::Blank);
            }
            last_line = place.line;
            self.statement(statement);
        }
    }

    pub(super) fn block(&mut self, statements: &'a [Statement]) -> Vec<Line> {
        self.scoped(|this| this.statements(statements))
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) {
        self.place = &statement.place;
        if !statement.comment.is_empty() {
            self.lines.push(Line::Comment(statement.comment.clone()));
        }
        match &statement.action {
            Action::Declare(local, value) => self.declare_local(*local, value.as_ref()),
            Action::Assign(target, operator, value) => self.assign(target, *operator, value),
            Action::Evaluate(expression) => self.evaluate(expression),
            // Braces that hide no variable say nothing.
            Action::Block(inner)
                if !inner.iter().any(|own| matches!(own.action, Action::Declare(..))) =>
            {
                self.statements(inner);
            }
            Action::Block(inner) => {
                let inner = self.block(inner);
                self.lines.push(Line::plain("{", ""));
                self.close(inner);
            }
            Action::If(condition, yes, no) => {
                let condition = self.value(condition).text;
                let (yes, no) = (self.block(yes), self.block(no));
                self.branch(condition, yes, no);
            }
            Action::Loop(own) => {
                let outer = self.continue_flag.take();
                self.write_loop(own);
                self.continue_flag = outer;
            }
            Action::Switch(subject, cases) => self.switch(subject, cases),
            Action::Leave(exit, value) => self.leave(*exit, value.as_ref()),
        }
    }

    /// Opens a block with a keyword and a value, which WGSL does not put in brackets.
    pub(super) fn open(&mut self, keyword: &str, value: Expression) {
        match self.target {
            Wgsl => self.line(format!("{keyword} "), value, " {"),
            _ => self.line(format!("{keyword} ("), value, ") {"),
        }
    }

    pub(super) fn branch(&mut self, condition: Expression, yes: Vec<Line>, mut no: Vec<Line>) {
        self.open("if", condition);
        if no.is_empty() {
            return self.close(yes);
        }
        self.lines.push(Line::Nested(yes));
        let start = usize::from(matches!(no[0], Line::Comment(_)));
        let goes_on = |line: &Line| match line {
            Line::Code(before, ..) => before.starts_with('}'),
            Line::Nested(_) => true,
            Line::Comment(_) | Line::Blank => false,
        };
        match &mut no[start..] {
            [Line::Code(before, ..), rest @ ..]
                if before.starts_with("if ") && rest.iter().all(goes_on) =>
            {
                before.insert_str(0, "} else ");
                let comments: Vec<Line> = no.drain(..start).collect();
                no.insert(1, Line::Nested(comments));
                self.lines.extend(no);
            }
            _ => {
                self.lines.push(Line::plain("} else {", ""));
                self.close(no);
            }
        }
    }

    fn evaluate(&mut self, expression: &'a Expr) {
        let value = self.value(expression);
        match (&expression.kind, self.target) {
            _ if value.is_simple() => {}
            (Kind::Call(..), _) => self.line("", value.text, ";"),
            (_, Wgsl) => self.line("_ = ", value.text, ";"),
            _ => drop(self.temporary(value, "unused")),
        }
    }

    pub(super) fn leave(&mut self, exit: Exit, value: Option<&'a Expr>) {
        let word = match (exit, value) {
            (Exit::Continue, _) => match self.continue_flag.clone() {
                Some(flag) => {
                    self.raise(&flag);
                    "break"
                }
                None => "continue",
            },
            (Exit::Break, _) => "break",
            (Exit::Discard, _) if self.target == Metal => "discard_fragment()",
            (Exit::Discard, _) => "discard",
            (Exit::Return, None) => "return",
            (Exit::Return, Some(value)) if value.ty == Ty::Void => {
                self.evaluate(value);
                "return"
            }
            (Exit::Return, Some(value)) => {
                let value = self.stored(value);
                let Some(name) = &self.array_result else {
                    return self.line("return ", value.text, ";");
                };
                self.line(format!("{name} = "), value.text, ";");
                "return"
            }
        };
        self.lines.push(Line::plain(word, ";"));
    }

    fn declare_local(&mut self, number: usize, value: Option<&'a Expr>) {
        let (local, variable) = (&self.routine.locals[number], Variable::Local(number));
        let value = value.or(local.constant.as_ref());
        if self.hoisted.remove(&number) {
            let target = self.variable(variable);
            match value.map(|value| self.stored(value)) {
                Some(value) => self.set(&target, value),
                None if self.source == Wgsl => self.clear(&target),
                None => {}
            }
            return;
        }
        if let Some(value) = value.filter(|_| local.constant.is_some())
            && let Some(Value { text, known, .. }) = self.constant_expression(value)
        {
            let name = self.name(&local.name);
            let head = self.constant_head(&name, &local.ty);
            self.line(format!("const {head} = "), text, ";");
            self.variables.insert(variable, (Expression::Atom(name), known));
            return;
        }
        let value = value.map(|value| self.initializer(value));
        self.declare(variable, value, self.source == Wgsl);
    }

    /// Declares a local of a block ahead of it, where other blocks can see it too.
    pub(super) fn hoist(&mut self, number: usize) {
        if !self.hoisted.contains(&number) {
            self.declare(Variable::Local(number), None, false);
            self.hoisted.insert(number);
        }
    }

    /// Declares a variable of the shader. With no value it is 0 if `is_zeroed`, and else unset.
    pub(super) fn declare(&mut self, variable: Variable, value: Option<Value>, is_zeroed: bool) {
        let (original, ty) = (self.variable_name(variable), self.variable_ty(variable));
        if matches!(ty, Ty::Texture(_) | Ty::Sampler) {
            self.refuse(&format!("needs {ty} as a parameter here, but `{original}` is a variable"));
        }
        let name = self.name(original);
        let is_cleared = value.is_none() && is_zeroed && self.target != Wgsl;
        let is_long = matches!(ty, Ty::Array(_, Some(len)) if *len > LONGEST_LIST);
        match value.or_else(|| (is_cleared && !is_long).then(|| self.zero(ty))) {
            Some(value) => {
                self.bind(&name, Value { ty: ty.clone(), ..value }, self.is_written(variable));
            }
            None => {
                let unset = self.unset(&name, ty);
                if is_cleared {
                    self.clear(&unset);
                }
            }
        }
        self.variables.insert(variable, (Expression::Atom(name), None));
    }

    /// Declares a variable with a value.
    pub(super) fn bind(&mut self, name: &str, value: Value, is_written: bool) -> Value {
        if self.target == Wgsl
            && !is_written
            && let Some(known) = value.known.or_else(|| self.lets.get(&value.text.flat()).cloned())
        {
            self.lets.insert(name.into(), known);
        }
        let start = match self.target {
            Wgsl => format!("{} {name}", if is_written { "var" } else { "let" }),
            _ => self.typed(name, &value.ty),
        };
        self.line(start + " = ", value.text, ";");
        Value::new(Expression::atom(name), &value.ty)
    }

    /// Declares a variable with no value.
    pub(super) fn unset(&mut self, name: &str, ty: &Ty) -> Value {
        let start = if self.target == Wgsl { "var " } else { "" };
        let typed = self.typed(name, ty);
        self.lines.push(Line::plain(format!("{start}{typed}"), ";"));
        Value::new(Expression::atom(name), ty)
    }

    /// Declares a bool that starts as false, and gives its name.
    pub(super) fn flag(&mut self, hint: &str) -> String {
        let (name, no) = (self.new_name(hint), self.number(Scalar::Bool, 0.0));
        self.bind(&name, no, true);
        name
    }

    pub(super) fn raise(&mut self, flag: &str) {
        self.lines.push(Line::plain(format!("{flag} = true"), ";"));
    }

    pub(super) fn set(&mut self, target: &Value, value: Value) {
        self.line(target.text.flat() + " = ", value.text, ";");
    }

    fn clear(&mut self, target: &Value) {
        let (Ty::Array(element, Some(len)), false) = (&target.ty, self.target == Wgsl) else {
            let zero = self.zero(&target.ty);
            let zero = self.without_initializer_list(zero);
            return self.set(target, zero);
        };
        let lines = self.scoped(|this| {
            let index = this.new_name("i");
            let typed = this.typed(&index, &Ty::Number(Scalar::I32, 1));
            let own = Value::new(target.text.clone().index(&Expression::atom(&index)), element);
            let inner = this.scoped(|this| this.clear(&own));
            this.lines
                .push(Line::plain(format!("for ({typed} = 0; {index} < {len}; {index}++)"), " {"));
            this.close(inner);
        });
        self.lines.extend(lines);
    }
}
