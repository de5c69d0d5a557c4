//! Prints one function. It never folds or reorders.

use super::Language;
use super::expression::{Expression, comment};
use super::operations::{Spelled, built_ins, operation, repeats_operands};
use super::spelling::Spelling;
use crate::catalog::Error;
use crate::ir::{Form, Id, Node, Op, Precision, Program, Type};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// An expression that is nested more deeply than this gets a variable. Compilers have limits.
const DEEPEST: usize = 24;

struct Body<'a> {
    spelling: &'a Spelling,
    program: &'a Program,
    /// The names of the functions and constants, which a variable may not hide.
    globals: Vec<String>,
    /// The parameters' names, then the locals' so far.
    names: Vec<String>,
    /// Which of those names each node has.
    named: Vec<Option<usize>>,
}

/// The function with its comment. `globals` are the printed names of all functions and constants.
pub(super) fn function(
    spelling: &Spelling,
    program: &Program,
    globals: &[String],
) -> Result<String, Error> {
    let named = vec![None; program.nodes.len()];
    let types: Vec<String> = program.types().map(|ty| spelling.ty(ty)).collect();
    let globals = [globals, &built_ins(spelling, program), &types].concat();
    let mut body = Body { spelling, program, globals, names: Vec::new(), named };
    let declare = |(name, ty): &(String, Type)| spelling.typed(&body.declare(name), *ty);
    let parameters: Vec<String> = program.parameters.iter().map(declare).collect();
    let mut text = comment(&program.doc, 0);
    text +=
        &spelling.header(&spelling.function(&program.name), &parameters, Some(program.output()));

    check_constants(program, spelling.precision)?;
    for (id, name, note, value) in
        variables(program, |ty| spelling.needs_variable(ty), repeats_operands)
    {
        let value = body.expression(value);
        text += &comment(note, 1);
        text +=
            &value.statement(1, &spelling.binding(&body.declare(name), program.nodes[id].ty), ";");
        body.named[id] = Some(body.names.len() - 1);
    }
    Ok(text + &comment(&program.remark, 1) + &body.result() + "}\n")
}

/// Refuses a program with a constant that is NaN, or too large for this precision.
pub(super) fn check_constants(program: &Program, precision: Precision) -> Result<(), Error> {
    let mut numbers = program.nodes.iter().filter_map(|node| node.form.number());
    let unfit = numbers.find(|value| !(..=precision.max()).contains(&f64::from(value.abs())));
    let holder = if precision == Precision::Half { "half" } else { "shader" };
    let why = |value: f32| format!("`{}` uses {value:?}, which no {holder} can hold", program.name);
    unfit.map_or(Ok(()), |value| Err(Error::new(why(value))))
}

/// The nodes that get a variable, in order: each with its name, its comment and its value's node.
pub(super) fn variables(
    program: &Program,
    needs_variable: impl Fn(Type) -> bool,
    repeats_operands: impl Fn(&Node) -> bool,
) -> Vec<(Id, &str, &str, Id)> {
    let mut uses: Vec<usize> = vec![0; program.nodes.len()];
    for (id, node @ Node { form, operands, .. }) in program.nodes.iter().enumerate().rev() {
        let times = match form {
            // These get no variable, so each use writes their operand out.
            Form::Part(_) | Form::Splat => uses[id].max(1),
            _ if repeats_operands(node) => 2,
            _ => 1,
        };
        operands.iter().for_each(|&operand| uses[operand] += times);
    }
    let (mut depths, mut variables): (Vec<usize>, _) = (Vec::new(), Vec::new());
    for (id, node) in program.nodes.iter().enumerate() {
        let depth = 1 + node.operands.iter().map(|&operand| depths[operand]).max().unwrap_or(0);
        let variable = match &node.form {
            Form::Let(name, note) => Some((id, &**name, &**note, node.operands[0])),
            Form::Construct if needs_variable(node.ty) => Some((id, "result", "", id)),
            Form::Op(Op::Case) => None,
            Form::Op(_) | Form::Call(_) | Form::Construct if uses[id] > 1 || depth > DEEPEST => {
                Some((id, "value", "", id))
            }
            _ => None,
        };
        depths.push(if variable.is_some() { 0 } else { depth });
        variables.extend(variable);
    }
    variables
}

/// `name`, or that with a number, as `spell` has it and not yet `taken`. Shaders cannot shadow.
pub(super) fn free_name(
    name: &str,
    spell: impl Fn(&str) -> String,
    taken: impl Fn(&String) -> bool,
) -> String {
    let numbered = (2..).map(|number| format!("{}_{number}", name.trim_end_matches('_')));
    let mut names = core::iter::once(name.into()).chain(numbered).map(|name| spell(&name));
    names.find(|name| !taken(name)).expect("the numbers do not end")
}

impl Body<'_> {
    fn declare(&mut self, name: &str) -> String {
        let taken = |name: &String| self.names.contains(name) || self.globals.contains(name);
        let free = free_name(name, |name| self.spelling.variable(name), taken);
        self.names.push(free.clone());
        free
    }

    /// The `return`, after an `if` for each case.
    fn result(&self) -> String {
        let (mut id, mut cases) = (self.program.result(), String::new());
        while self.program.nodes[id].form == Form::Op(Op::Case) {
            let operands = &self.program.nodes[id].operands;
            let test = self.expression(operands[0]).statement(1, "if (", ") {");
            let arm = self.expression(operands[1]).statement(2, "return ", ";");
            cases = test + &arm + "    }\n" + &cases;
            id = operands[2];
        }
        cases + &self.expression(id).statement(1, "return ", ";")
    }

    fn expression(&self, id: Id) -> Expression {
        if let Some(name) = self.named[id] {
            return Expression::atom(&self.names[name]);
        }
        let (spelling, nodes) = (self.spelling, &self.program.nodes);
        let Node { ty, form, operands, .. } = &nodes[id];
        let expressions = || operands.iter().map(|&id| self.expression(id)).collect();
        match form {
            Form::Constant(value) if *ty == Type::Mask => {
                Expression::atom(format!("{}", *value == 1.0))
            }
            Form::Constant(value) => spelling.literal(*value),
            Form::Named(constant) => Expression::atom(spelling.constant(constant.name)),
            Form::Parameter(number) => Expression::atom(&self.names[*number]),
            Form::Let(..) => unreachable!("a `let` is named before it is used"),
            Form::Integer(_) | Form::Sample(_) | Form::Carried | Form::Loop | Form::Last => {
                unreachable!("only plain programs are printed")
            }
            Form::Part(index) => {
                let name = nodes[operands[0]].ty.parts()[*index].name;
                self.expression(operands[0]).member(&spelling.field(name))
            }
            Form::Construct => {
                self.swizzle(id).unwrap_or_else(|| spelling.construct(*ty, expressions()))
            }
            Form::Splat => spelling.splat(*ty, self.expression(operands[0])),
            Form::Call(callee) => Expression::call(spelling.function(&callee.name), expressions()),
            Form::Op(op) => {
                let mut arguments: Vec<Spelled> =
                    operands.iter().map(|&id| self.argument(id)).collect();
                // wgpu does not fold these, and then finds that literals alone have no type.
                let is_unfolded = matches!(op, Op::Mix | Op::Smoothstep | Op::StrictSmoothstep);
                if spelling.language == Language::Wgsl && is_unfolded && self.is_literal(id) {
                    arguments[0].whole =
                        Expression::call(spelling.ty(*ty), vec![arguments[0].whole.clone()]);
                }
                operation(spelling, *op, *ty, &arguments)
            }
        }
    }

    /// Whether a scalar is written with literals alone.
    fn is_literal(&self, id: Id) -> bool {
        let Node { ty, form, operands, .. } = &self.program.nodes[id];
        let is_plain = matches!(form, Form::Constant(_) | Form::Op(_)) && self.named[id].is_none();
        is_plain && *ty == Type::Scalar && operands.iter().all(|&id| self.is_literal(id))
    }

    fn argument(&self, id: Id) -> Spelled {
        let node = &self.program.nodes[id];
        if node.form != Form::Splat {
            return Spelled { whole: self.expression(id), scalar: None };
        }
        let scalar = self.expression(node.operands[0]);
        Spelled { whole: self.spelling.splat(node.ty, scalar.clone()), scalar: Some(scalar) }
    }

    /// `v.zyx`, for a vector that is made of one other's components.
    fn swizzle(&self, id: Id) -> Option<Expression> {
        let nodes = &self.program.nodes;
        let &owner = nodes[nodes[id].operands[0]].operands.first()?;
        let letter = |&part: &Id| match (&nodes[part].form, nodes[owner].ty, nodes[id].ty) {
            (Form::Part(index), ty @ Type::Vector(_), Type::Vector(_))
                if nodes[part].operands == [owner] =>
            {
                Some(ty.parts()[*index].name)
            }
            _ => None,
        };
        let letters: String = nodes[id].operands.iter().map(letter).collect::<Option<_>>()?;
        Some(self.expression(owner).member(&letters))
    }
}

/// A value of type `ty` from its scalars. Any variables that it needs go into `before`, with names
/// that start with `name`.
pub(super) fn assemble(
    spelling: &Spelling,
    (name, ty): (&str, Type),
    scalars: &mut dyn FnMut() -> Expression,
    before: &mut String,
) -> Expression {
    ty.fold(|path, ty, parts: Vec<Expression>| {
        if parts.is_empty() {
            return scalars();
        }
        let value = spelling.construct(ty, parts);
        if !spelling.needs_variable(ty) {
            return value;
        }
        let taken = |name: &String| before.contains(&format!(" {name} = "));
        let name = free_name(
            path.last().map_or(name, |part| part.name),
            |name| spelling.variable(name),
            taken,
        );
        *before += &value.statement(1, &spelling.binding(&name, ty), ";");
        Expression::atom(name)
    })
}
