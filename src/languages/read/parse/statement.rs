//! Statements.

use super::Parser;
use crate::ir::Language;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Action, Case, Exit, Expr, ExprForm, Loop, Name, Statement, TypeName, Unary,
};
use std::boxed::Box;
use std::vec;
use std::vec::Vec;

/// Whether a statement is a call of a name such as `SET_UP`.
fn is_macro_call(action: &Action) -> bool {
    let Action::Evaluate(Expr { form: ExprForm::Call(TypeName::Named(name, _), _), .. }) = action
    else {
        return false;
    };
    name.contains('_') && !name.contains(char::is_lowercase)
}

impl Parser<'_> {
    /// A function's statements, in their braces.
    pub(super) fn function_body(&mut self) -> Result<Vec<Statement>> {
        self.is_in_body = true;
        let (open, body) = (self.at, self.block());
        self.is_in_body = false;
        self.check_doubts(open).and(body)
    }

    /// Statements in braces.
    fn block(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        let outer = self.precisions.len();
        let statements = self.statements(&["}"]);
        self.precisions.truncate(outer);
        let statements = statements?;
        self.expect("}")?;
        Ok(statements)
    }

    /// The statements before one of `ends`.
    fn statements(&mut self, ends: &[&str]) -> Result<Vec<Statement>> {
        let mut all = Vec::new();
        let mut is_settled = false;
        while self.peek(0).is_some() && !ends.contains(&self.text(0)) {
            let comment = self.comment();
            let condition = self.attributes(&mut is_settled)?;
            let statement = self.statement(comment)?;
            match (condition, statement.action) {
                (Some(false), _) => {}
                // The braces after an `@if` only say how far it reaches.
                (Some(true), Action::Block(inner)) => all.extend(inner),
                (_, action) => all.push(Statement { action, ..statement }),
            }
        }
        Ok(all)
    }

    /// What an `if` or a loop governs.
    fn body(&mut self) -> Result<Vec<Statement>> {
        let comment = self.comment();
        self.attributes(&mut false)?;
        Ok(match self.statement(comment)? {
            Statement { action: Action::Block(inner), .. } => inner,
            single => vec![single],
        })
    }

    fn statement(&mut self, comment: Name) -> Result<Statement> {
        let place = self.place();
        Ok(Statement { place, comment, action: self.nested(Self::action)? })
    }

    fn action(&mut self) -> Result<Action> {
        let keyword = self.text(0);
        let parse: fn(&mut Self) -> Result<Action> = match keyword {
            "{" => return Ok(Action::Block(self.block()?)),
            ";" => |_| Ok(Action::Block(Vec::new())),
            "if" => Self::conditional,
            "for" => Self::for_loop,
            "while" => Self::while_loop,
            "do" if !self.is_wgsl() => Self::do_loop,
            "loop" if self.is_wgsl() => Self::endless_loop,
            "switch" => Self::switch,
            "return" => |parser| parser.leave(Exit::Return),
            "break" => |parser| parser.leave(Exit::Break),
            "continue" => |parser| parser.leave(Exit::Continue),
            "discard" => |parser| parser.leave(Exit::Discard),
            "using" if !self.is_wgsl() && self.text(2) != "=" => {
                self.using_item()?;
                |_| Ok(Action::Block(Vec::new()))
            }
            "precision" if !self.is_wgsl() && self.text(3) == ";" => {
                self.note_precision();
                self.go_to(self.at + 3);
                |_| Ok(Action::Block(Vec::new()))
            }
            "struct" if !self.is_wgsl() && self.past_group(2).is_some() => {
                return Ok(Action::Declare(self.inner_struct()));
            }
            "typedef" | "using" | "enum"
                if self.language == Language::Metal
                    || keyword == "typedef" && self.language == Language::Hlsl =>
            {
                let outline = self.outline();
                self.declare_inner(|parser| match outline.brace {
                    Some(open) => parser.block_item(open),
                    None => parser.up_to(parser.at + outline.end, Self::simple_item),
                });
                return Ok(Action::Block(Vec::new()));
            }
            // These only print, or check something while compiling.
            "printf" | "debugPrintfEXT" | "static_assert" if self.text(1) == "(" => |parser| {
                parser.skip();
                Ok(Action::Block(Vec::new()))
            },
            "demote" | "terminateInvocation" if self.text(1) == ";" => {
                |parser| parser.leave(Exit::Discard)
            }
            "ignoreIntersectionEXT" | "terminateRayEXT" => |parser| parser.leave(Exit::Return),
            "const_assert" => |parser| parser.expression().map(|_| Action::Block(Vec::new())),
            _ => {
                let action = self.simple()?;
                // A macro that is not defined may have brought its own semicolon.
                if !self.eat(";") && !is_macro_call(&action) {
                    self.expect(";")?;
                }
                return Ok(action);
            }
        };
        self.advance();
        parse(self)
    }

    /// A declaration or an expression, without its semicolon.
    fn simple(&mut self) -> Result<Action> {
        if self.is_wgsl() {
            if ["let", "var", "const"].contains(&self.text(0)) {
                return Ok(Action::Declare(vec![self.wgsl_variable()?]));
            }
            if self.text(0) == "_" && self.text(1) == "=" {
                self.go_to(self.at + 2);
            }
        } else if self.declares_at(0) {
            return Ok(Action::Declare(self.c_variables()?));
        }
        Ok(Action::Evaluate(self.sequence()?))
    }

    /// A statement that is part of a `for`, unless `end` comes at once.
    fn clause(&mut self, end: &str) -> Result<Vec<Statement>> {
        let (place, comment) = (self.place(), Name::default());
        let action = if self.text(0) == end { None } else { Some(self.simple()?) };
        self.expect(end)?;
        Ok(action.map(|action| Statement { place, comment, action }).into_iter().collect())
    }

    /// The condition of an `if`, a `while` or a `switch`.
    fn condition(&mut self) -> Result<Expr> {
        if self.is_wgsl() {
            return self.expression();
        }
        self.expect("(")?;
        let condition = self.sequence()?;
        self.expect(")")?;
        Ok(condition)
    }

    fn conditional(&mut self) -> Result<Action> {
        let (condition, yes) = (self.condition()?, self.body()?);
        Ok(Action::If(condition, yes, if self.eat("else") { self.body()? } else { Vec::new() }))
    }

    fn leave(&mut self, exit: Exit) -> Result<Action> {
        let action = if exit == Exit::Break && self.eat("if") {
            let (place, condition) = (self.place(), self.expression()?);
            let action = Action::Leave(exit, None);
            Action::If(
                condition,
                vec![Statement { place, comment: Name::default(), action }],
                Vec::new(),
            )
        } else if exit == Exit::Return && self.text(0) != ";" {
            Action::Leave(exit, Some(self.sequence()?))
        } else {
            Action::Leave(exit, None)
        };
        self.expect(";")?;
        Ok(action)
    }

    fn for_loop(&mut self) -> Result<Action> {
        self.expect("(")?;
        let start = self.clause(";")?;
        let condition = if self.text(0) == ";" { None } else { Some(self.sequence()?) };
        self.expect(";")?;
        let step = self.clause(")")?;
        Ok(Action::Loop(Box::new(Loop {
            start,
            condition,
            step,
            body: self.body()?,
            step_sees_body: false,
        })))
    }

    fn while_loop(&mut self) -> Result<Action> {
        let (condition, body) = (Some(self.condition()?), self.body()?);
        Ok(Action::Loop(Box::new(Loop { condition, body, ..Loop::default() })))
    }

    fn do_loop(&mut self) -> Result<Action> {
        let body = self.body()?;
        self.expect("while")?;
        let (place, condition) = (self.place(), self.condition()?);
        self.expect(";")?;
        let at =
            |action: Action| Statement { place: place.clone(), comment: Name::default(), action };
        let form = ExprForm::Unary(Unary::Not, Box::new(condition));
        let leave = vec![at(Action::Leave(Exit::Break, None))];
        let test = Action::If(Expr { place: place.clone(), form }, leave, Vec::new());
        Ok(Action::Loop(Box::new(Loop { body, step: vec![at(test)], ..Loop::default() })))
    }

    /// WGSL's `loop`.
    fn endless_loop(&mut self) -> Result<Action> {
        self.expect("{")?;
        let body = self.statements(&["}", "continuing"])?;
        let step = if self.eat("continuing") { self.block()? } else { Vec::new() };
        self.expect("}")?;
        Ok(Action::Loop(Box::new(Loop {
            step_sees_body: !step.is_empty(),
            body,
            step,
            ..Loop::default()
        })))
    }

    fn switch(&mut self) -> Result<Action> {
        let subject = self.condition()?;
        self.expect("{")?;
        let mut cases: Vec<Case> = Vec::new();
        let mut is_settled = false;
        while !self.eat("}") {
            let is_wanted = self.attributes(&mut is_settled)? != Some(false);
            // In C, labels with nothing between them share a body.
            let shared = cases.pop_if(|last| last.body.is_empty() && !self.is_wgsl());
            let mut case = shared.unwrap_or_default();
            if self.text(0) != "default" {
                self.expect("case")?;
            }
            while ![":", "{"].contains(&self.text(0)) {
                if self.eat("default") {
                    case.is_default = true;
                } else {
                    case.labels.push(self.expression()?);
                }
                self.eat(",");
            }
            self.eat(":");
            case.body = match self.is_wgsl() {
                true => self.block()?,
                false => self.statements(&["case", "default", "}"])?,
            };
            cases.extend(is_wanted.then_some(case));
        }
        Ok(Action::Switch(subject, cases))
    }
}
