//! Random statements. Every loop ends within a few rounds.

use super::generator::{Generator, Helper, Variable};
use super::syntax::Scalar::{Int, Uint};
use super::syntax::{BOOL, INT, Shape, Syntax, Ty};

impl Generator {
    pub fn statement(&mut self) {
        self.budget = self.budget.saturating_sub(1);
        self.add_hazard();
        let may_nest = self.budget > 0;
        match self.dice.below(20) {
            0 | 1 => {
                let shape = self.any_shape();
                self.declare(shape);
            }
            2..=4 if may_nest => self.branch(),
            5..=8 if may_nest && self.loops < 2 => self.repeat(),
            9 if may_nest => self.switch(),
            10 | 11 => {
                let condition = self.expression(BOOL, 2);
                self.line(format!("if ({condition}) {{"));
                self.jump();
                self.line("}");
            }
            12..=14 if self.has_effects => self.call(),
            15 | 16 if self.syntax == Syntax::Glsl => self.side_effects(),
            _ => self.assign(),
        }
    }

    pub fn declare(&mut self, shape: Shape) {
        let (name, value) = (self.name("v"), self.stored(&shape));
        match self.syntax == Syntax::Wgsl && self.dice.one_in(8) {
            true => self.line(format!("var {};", self.syntax.typed(&name, &shape))),
            false => self.line(self.syntax.variable(&name, &shape, &value)),
        }
        self.add_local(&name, shape, true);
    }

    pub fn give_result(&mut self) {
        let value = self.bounded(self.result, 2);
        self.line(format!("return {value};"));
    }

    fn jump(&mut self) {
        match self.dice.below(5) {
            0 | 1 if self.loops > 0 => self.line("break;"),
            2 | 3 if self.loops > 0 => self.line("continue;"),
            _ => {
                self.record(self.scope.len().saturating_sub(3));
                self.give_result();
            }
        }
    }

    /// A few statements, whose variables end with them.
    fn block(&mut self) {
        let height = self.scope.len();
        for _ in 0..=self.dice.below(3).min(self.budget) {
            self.statement();
        }
        self.record(height);
        self.scope.truncate(height);
    }

    fn assign(&mut self) {
        let has_effects = self.has_effects;
        let may_write = |own: &Variable| own.is_writable && (has_effects || !own.is_global);
        let wholes: Vec<Variable> =
            self.scope.iter().filter(|own| may_write(own)).cloned().collect();
        if self.dice.one_in(8) {
            let whole = self.dice.pick(&wholes);
            let value = self.stored(&whole.shape);
            return self.line(format!("{} = {value};", whole.name));
        }
        let (mut target, mut ty) = self.place(|own, _| may_write(own)).expect("a local");
        if ty.1 > 1 && self.dice.one_in(2) {
            (target, ty) = match self.syntax == Syntax::Glsl && self.dice.one_in(2) {
                true => (format!("{target}.{}", ["yx", "zx", "wy"][ty.1 - 2]), Ty(ty.0, 2)),
                false => (format!("{target}[{}]", self.index(ty.1)), Ty(ty.0, 1)),
            };
        }
        let is_integer = matches!(ty.0, Int | Uint);
        let line = match (self.dice.below(5), is_integer.then(|| self.operation(ty, 2))) {
            (0, Some(_)) if ty.1 == 1 => format!("{target}{};", self.dice.pick(&["++", "--"])),
            (1..=3, Some((operator, operand)))
                if (operator, ty.0, self.syntax) != ("%", Int, Syntax::Glsl) =>
            {
                format!("{target} {operator}= {operand};")
            }
            _ => format!("{target} = {};", self.stored(&Shape::Plain(ty))),
        };
        self.line(line);
    }

    fn branch(&mut self) {
        let condition = self.expression(BOOL, 2);
        self.line(format!("if ({condition}) {{"));
        self.block();
        if self.dice.one_in(5) {
            self.jump();
        }
        if self.dice.one_in(4) {
            let condition = self.expression(BOOL, 1);
            self.line(format!("}} else if ({condition}) {{"));
            self.block();
        }
        if self.dice.one_in(2) {
            self.line("} else {");
            self.block();
        }
        self.line("}");
    }

    fn switch(&mut self) {
        let ty = Ty(self.dice.pick(&[Int, Uint]), 1);
        let (subject, default) = (self.masked(ty, 1, 7), self.dice.below(3));
        self.line(format!("switch ({subject}) {{"));
        for case in 0..3 {
            let [first, second] = [case, case + 4].map(|own| self.syntax.number(ty, own as i32));
            let wgsl = format!("case {first}, {second}: {{");
            self.line(match case == default {
                true => "default: {".into(),
                false => self.syntax.either(wgsl, format!("case {first}: case {second}: {{")),
            });
            if self.dice.one_in(5) {
                let condition = self.expression(BOOL, 1);
                self.line(format!("if ({condition}) {{ break; }}"));
            }
            self.block();
            // Without the `break`, GLSL falls through to the next case.
            let breaks = self.syntax == Syntax::Glsl && !self.dice.one_in(3);
            self.line(if breaks { "break; }" } else { "}" });
        }
        self.line("}");
    }

    fn repeat(&mut self) {
        let (counter, shape, height) = (self.name("k"), Shape::Plain(INT), self.scope.len());
        let bound = match self.dice.below(5) {
            0 => self.dice.between(0, 3).to_string(),
            1 | 2 => self.masked(INT, 1, 3),
            _ => "n".into(),
        };
        let mut goes_on = format!("({counter} < {bound})");
        if self.dice.one_in(5) {
            goes_on = format!("({goes_on} && {})", self.expression(BOOL, 1));
        }
        let start = self.syntax.variable(&counter, &shape, "0");
        let (head, tail) = match (self.dice.below(5), self.syntax) {
            (0, _) => (format!("{start} while ({goes_on}) {{ {counter}++;"), "}".into()),
            (1, Syntax::Wgsl) => (
                format!("{start} loop {{"),
                format!("continuing {{ {counter}++; break if !{goes_on}; }} }}"),
            ),
            (1, Syntax::Glsl) => {
                (format!("{start} do {{ ++{counter};"), format!("}} while ({goes_on});"))
            }
            (2, _) => {
                let forever = self.syntax.either("loop", "for (;;)");
                let head =
                    format!("{start} {forever} {{ if (!{goes_on}) {{ break; }} {counter} += 1;");
                (head, "}".into())
            }
            (3, Syntax::Glsl) if self.dice.one_in(2) => {
                (format!("{start} while ({counter}++ < {bound}) {{"), "}".into())
            }
            _ => (format!("for ({start} {goes_on}; {counter}++) {{"), "}".into()),
        };
        self.line(head);
        self.add_local(&counter, shape, false);
        self.loops += 1;
        self.block();
        self.loops -= 1;
        self.scope.truncate(height);
        self.line(tail);
    }

    /// Calls a helper that has effects. Nothing else in the statement can see them.
    fn call(&mut self) {
        let helpers: Vec<Helper> =
            self.helpers.iter().filter(|own| own.written.is_some()).cloned().collect();
        if helpers.is_empty() {
            return self.assign();
        }
        let Helper { name, result, written } = self.dice.pick(&helpers);
        let (shape, _) = written.expect("it has effects");
        let is_fit = |own: &Variable| own.is_writable && !own.is_global;
        let part = self.place(|own, ty| is_fit(own) && Shape::Plain(ty) == shape);
        // naga panics on some pointers to an element or a member.
        let part =
            part.filter(|(text, _)| self.syntax == Syntax::Glsl || !text.contains(['[', '.']));
        let target = part.map(|(text, _)| text).unwrap_or_else(|| {
            self.declare(shape);
            self.scope[self.scope.len() - 1].name.clone()
        });
        let call = format!("{name}({}, {}{target})", self.arguments(), self.syntax.either("&", ""));
        let (own, shape) = (self.name("v"), Shape::Plain(result));
        self.line(self.syntax.variable(&own, &shape, &call));
        self.add_local(&own, shape, true);
    }

    /// An expression that changes a variable, in an order that GLSL defines.
    fn side_effects(&mut self) {
        let (t, own, shape) = (self.name("t"), self.name("v"), Shape::Plain(INT));
        let [first, b, c] = [(); 3].map(|()| self.expression(INT, 1));
        let condition = self.expression(BOOL, 1);
        self.line(format!("int {t} = {first};"));
        let value = match self.dice.below(8) {
            0 => format!("{condition} ? {t}++ : --{t}"),
            1 => format!("int({t}++ < {b} && ({t} += {c}) > 2)"),
            2 => format!("int({condition} || ({t} ^= {b}) < {c})"),
            3 => format!("({t} *= {b}, {t} -= {c}, {t} + 1)"),
            4 => format!("(--{t} > {b}) ? ({t} = {c}) : ({condition} ? {t}-- : {t})"),
            5 => format!("{b} - {t}++"),
            6 => {
                self.line(format!("ivec4 {own}s = ivec4({b}, {c}, 3, 4);"));
                self.add_local(&format!("{own}s"), Shape::Plain(Ty(Int, 4)), true);
                format!("{own}s[{t}++ & 3] += {c}")
            }
            _ => format!("{t} = {t} * 3 + {b}"),
        };
        self.line(format!("int {own} = {value};"));
        self.add_local(&t, shape.clone(), true);
        self.add_local(&own, shape, true);
    }
}
