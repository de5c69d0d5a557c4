//! Prints one function as Rust.

use super::generic::Generic;
use super::{allow, doc, has_capitals, literal, name};
use crate::ir::{Form, Id, Node, Op, Program, Type};
use crate::languages::print::body::{free_name, variables};
use crate::languages::print::expression::Precedence::{Logic, Product, Sum};
use crate::languages::print::expression::{Expression, filled};
use crate::languages::print::operations::operator;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// `shader!` recurses for each `let` that it names, so those past this many go into a block.
const MOST_NAMED: usize = 64;

struct RustBody<'a> {
    program: &'a Program,
    generic: Generic,
    /// The parameters' names, then the locals' so far.
    names: Vec<String>,
    /// Which of those names each node has.
    named: Vec<Option<usize>>,
}

/// The function with its comment. `globals` are the names of all functions and constants.
pub fn function(program: &Program, globals: &[String]) -> String {
    let generic = Generic::of_program(program);
    let mut body =
        RustBody { program, generic, names: Vec::new(), named: vec![None; program.nodes.len()] };
    // `shader!` needs a parameter, since constants take their back end from one.
    let unused = [(String::from("unused"), Type::Scalar)];
    let declared = if program.parameters.is_empty() { &unused } else { &program.parameters[..] };
    let declare = |(own, ty): &(String, Type)| {
        Expression::atom(format!("{}: {}", body.declare(own, globals), generic.ty(*ty)))
    };
    let parameters: Vec<Expression> = declared.iter().map(declare).collect();

    let (mut statements, mut depth) = (String::new(), 2);
    let variables = variables(program, |_| false, |node| body.repeats_operands(node));
    for (number, (id, own, note, value)) in variables.into_iter().enumerate() {
        if number == MOST_NAMED {
            (statements, depth) = (statements + "        {\n", 3);
        }
        let value = body.typed(value);
        statements += &filled(note, depth, if depth == 2 { "///" } else { "//" });
        statements +=
            &value.statement(depth, &format!("let {} = ", body.declare(own, globals)), ";");
        body.named[id] = Some(body.names.len() - 1);
    }
    statements += &(filled(&program.remark, depth, "//")
        + &body.typed(program.result()).statement(depth, "", ""));
    statements += if depth == 2 { "" } else { "        }\n" };

    let own = name(&program.name);
    let lints = [
        ("non_snake_case", has_capitals(&body.names) || has_capitals(core::slice::from_ref(&own))),
        ("clippy::let_and_return", body.named[program.result()].is_some()),
        ("clippy::too_many_arguments", parameters.len() > 7),
    ];
    let header = Expression::call(format!("pub fn {own}<{}>", generic.declaration()), parameters);
    let header = header.statement(1, "", &format!(" -> {} {{", generic.ty(program.output())));
    format!("{}{}{header}{statements}    }}\n", doc(&program.doc, 1), allow(&lints))
}

impl RustBody<'_> {
    fn declare(&mut self, own: &str, globals: &[String]) -> String {
        let free = free_name(own, name, |own| self.names.contains(own) || globals.contains(own));
        self.names.push(free.clone());
        free
    }

    fn node(&self, id: Id) -> &Node {
        &self.program.nodes[id]
    }

    /// Whether an operation is written out in a form that has an operand twice.
    fn repeats_operands(&self, node: &Node) -> bool {
        match node.form {
            Form::Op(Op::Trunc | Op::Rem) => true,
            Form::Op(Op::Mix) => self.is_per_channel(node),
            _ => false,
        }
    }

    /// Whether a mix has a share for each channel, which `mix` does not take.
    fn is_per_channel(&self, mix: &Node) -> bool {
        mix.ty != Type::Scalar && self.node(mix.operands[2]).form != Form::Splat
    }

    /// The scalar that a splat repeats, and else the node itself.
    fn unsplat(&self, id: Id) -> Id {
        if self.node(id).form == Form::Splat { self.node(id).operands[0] } else { id }
    }

    /// A node where a literal may stand, or a scalar for a vector.
    fn loose(&self, id: Id) -> Expression {
        let id = self.unsplat(id);
        match self.node(id).form {
            Form::Constant(value) if self.node(id).ty == Type::Scalar => literal(value),
            Form::Named(constant) => Expression::atom(constant.name),
            _ => self.typed(id),
        }
    }

    /// A number as a shading scalar, on the back end of the first parameter.
    fn lifted(&self, number: Expression) -> Expression {
        Expression::call(format!("{}.lift", self.names[0]), vec![number])
    }

    /// A node as a value of its own type.
    fn typed(&self, id: Id) -> Expression {
        if let Some(number) = self.named[id] {
            return Expression::atom(&self.names[number]);
        }
        let node @ Node { ty, form, operands, .. } = self.node(id);
        let all = || -> Vec<Expression> { operands.iter().map(|&id| self.typed(id)).collect() };
        match form {
            Form::Constant(value) if *ty == Type::Mask => {
                Expression::call("equal", vec![self.lifted(literal(*value)), literal(1.0)])
            }
            Form::Constant(value) => self.lifted(literal(*value)),
            Form::Named(constant) => {
                self.lifted(Expression::atom(format!("{}.get()", constant.name)))
            }
            Form::Parameter(number) => Expression::atom(&self.names[*number]),
            Form::Let(..) => unreachable!("a `let` is named before it is used"),
            Form::Part(index) => self.typed(operands[0]).member(&match self.node(operands[0]).ty {
                Type::Struct(layout) if layout.name.is_empty() => format!("{index}"),
                Type::Struct(layout) => name(layout.fields[*index].name),
                vector => format!("{}()", vector.parts()[*index].name),
            }),
            Form::Construct => self.construct(*ty, all()),
            Form::Splat => Expression::call(format!("{}::splat", self.generic.ty(*ty)), all()),
            Form::Call(callee) => {
                let types = callee.parameters.iter().map(|parameter| parameter.1);
                let path = self.path(&callee.name, Generic::of_program(callee), types);
                Expression::call(
                    path,
                    if operands.is_empty() { vec![self.lifted(literal(0.0))] } else { all() },
                )
            }
            Form::Op(op) => self.operation(*op, node),
            Form::Integer(_) | Form::Sample(_) | Form::Carried | Form::Loop | Form::Last => {
                unreachable!("only plain programs are printed")
            }
        }
    }

    /// A function's or a struct's name, with its type argument unless one of `given` tells that.
    fn path(&self, own: &str, generic: Generic, mut given: impl Iterator<Item = Type>) -> String {
        match given.any(|ty| generic.is_told_by(ty)) {
            true => name(own),
            false => format!("{}::<{}>", name(own), self.generic.ty(generic.argument())),
        }
    }

    fn construct(&self, ty: Type, parts: Vec<Expression>) -> Expression {
        match ty {
            Type::Struct(layout) if layout.name.is_empty() => Expression::call("", parts),
            Type::Struct(layout) => {
                let path = self.path(
                    layout.name,
                    Generic::of_type(ty),
                    layout.fields.iter().map(|field| field.ty),
                );
                let fields =
                    layout.fields.iter().zip(parts).map(|(field, value)| match name(field.name) {
                        own if own == value.flat() => value,
                        own => Expression::Prefix(own + ": ", value.into()),
                    });
                Expression::List(path + " { ", fields.collect(), " }")
            }
            _ => Expression::call(format!("{}::new", self.generic.ty(ty)), parts),
        }
    }

    /// `a` and `b` around an operator. One of them keeps the result's type.
    fn binary(&self, op: Op, a: Id, b: Id) -> Expression {
        let (sign, level) = operator(op).expect("it is arithmetic");
        let is_loose = |id: Id| self.unsplat(id) != id || self.node(id).form.number().is_some();
        // A named constant is written bare only on the right; on the left it is lifted.
        let stays = is_loose(b) || matches!(self.node(self.unsplat(a)).form, Form::Named(_));
        Expression::binary(
            if stays { self.typed(a) } else { self.loose(a) },
            sign,
            level,
            self.loose(b),
        )
    }

    fn operation(&self, op: Op, node: &Node) -> Expression {
        use Op::*;

        let ids = &node.operands;
        let call = |name: &str, arguments: Vec<Expression>| Expression::call(name, arguments);
        let [typed, loose] =
            [Self::typed, Self::loose].map(|way| move |at: usize| way(self, ids[at]));
        // An arm of a choice is a literal only where the result is a scalar.
        let arm = |at: usize| {
            if node.ty == Type::Scalar && matches!(self.node(ids[at]).form, Form::Constant(_)) {
                loose(at)
            } else {
                typed(at)
            }
        };
        let truncated = |x: Expression| -> Expression {
            let whole = call("floor", vec![call("abs", vec![x.clone()])]);
            Expression::binary(call("sign", vec![x]), "*", Product, whole)
        };
        let own = match op {
            AtMost => "at_most".into(),
            AtLeast => "at_least".into(),
            InverseSqrt => "inverse_sqrt".into(),
            GpuPow => "pow".into(),
            Mod => "modulo".into(),
            StrictSmoothstep => "smoothstep".into(),
            StrictClamp => "clamp".into(),
            _ => format!("{op:?}").to_lowercase(),
        };
        match op {
            Add | Sub | Mul | Div => self.binary(op, ids[0], ids[1]),
            And | Or => {
                Expression::binary(typed(0), if op == And { "&" } else { "|" }, Logic, typed(1))
            }
            Neg | Not => Expression::prefix(if op == Neg { "-" } else { "!" }, typed(0)),
            Select | Case => call("select", vec![typed(0), arm(1), arm(2)]),
            Mix if self.is_per_channel(node) => {
                let span = self.binary(Sub, ids[1], ids[0]);
                Expression::binary(
                    typed(0),
                    "+",
                    Sum,
                    Expression::binary(span, "*", Product, typed(2)),
                )
            }
            Mix => call("mix", vec![arm(0), arm(1), self.typed(self.unsplat(ids[2]))]),
            Trunc => truncated(typed(0)),
            Rem => {
                let whole = truncated(self.binary(Div, ids[0], ids[1]));
                Expression::binary(
                    typed(0),
                    "-",
                    Sum,
                    Expression::binary(whole, "*", Product, loose(1)),
                )
            }
            Atan => call("atan2", vec![typed(0), literal(1.0)]),
            Step | Smoothstep | StrictSmoothstep => {
                let edges = (0..ids.len() - 1).map(loose);
                call(&own, edges.chain([typed(ids.len() - 1)]).collect())
            }
            Refract => call(&own, vec![typed(0), typed(1), loose(2)]),
            Dot | Cross | Distance | Reflect => call(&own, vec![typed(0), typed(1)]),
            _ => call(&own, [typed(0)].into_iter().chain((1..ids.len()).map(loose)).collect()),
        }
    }
}
