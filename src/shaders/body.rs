//! Prints one traced function. It never folds or reorders.

use super::Language;
use super::expression::{Expression, Precedence, comment};
use super::language::Spelling;
use crate::catalog::Error;
use crate::math::internal::Type;
use crate::program::{Definition, Id, Kind, Op, Program, part_name};
use std::collections::{BTreeMap, HashMap};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

struct Body<'a> {
    spelling: &'a Spelling,
    program: &'a Program,
    /// The functions' names, which a variable may not hide.
    functions: &'a [String],
    /// The parameters' names, then the locals' so far.
    names: Vec<String>,
    /// Which of those names a node has.
    named: HashMap<Id, usize>,
}

/// The function with its comment. `functions` are the printed names of the program's functions.
pub(super) fn function(
    spelling: &Spelling,
    program: &Program,
    functions: &[String],
    definition: &Definition,
) -> Result<String, Error> {
    let signature = definition.signature;
    let mut body = Body { spelling, program, functions, names: Vec::new(), named: HashMap::new() };
    let declare = |field: &crate::math::internal::Field| -> String {
        spelling.typed(&body.declare(field.name), field.ty)
    };
    let parameters: Vec<String> = signature.parameters.iter().map(declare).collect();
    let mut text = comment(signature.doc, 0);
    text +=
        &spelling.header(&spelling.function(signature.name), &parameters, Some(signature.output));

    for (id, uses) in uses(program, definition.result) {
        let node = &program.nodes[id];
        let (name, note, value) = match node.kind {
            Kind::Constant(value) if !value.is_finite() => {
                let name = signature.name;
                return Err(Error::new(format!("`{name}` uses {value}, which no shader can hold")));
            }
            Kind::Let(name, note) => (name, note, node.operands[0]),
            Kind::Construct if spelling.needs_variable(node.ty) => ("result", "", id),
            // Only a helper outside `shader!` uses a value twice without naming it.
            Kind::Op(_) | Kind::Call(_) | Kind::Construct if uses > 1 => ("value", "", id),
            _ => continue,
        };
        let value = body.expression(value);
        text += &comment(note, 1);
        text += &value.statement(1, &spelling.binding(&body.declare(name), node.ty), ";");
        body.named.insert(id, body.names.len() - 1);
    }
    Ok(text + &comment(definition.remark, 1) + &body.result(definition.result) + "}\n")
}

/// The nodes that `result` depends on, in the order of the source, and how often each is used.
fn uses(program: &Program, result: Id) -> BTreeMap<Id, usize> {
    let (mut uses, mut pending) = (BTreeMap::new(), vec![result]);
    while let Some(id) = pending.pop() {
        let count = uses.entry(id).or_insert(0);
        *count += 1;
        if *count == 1 {
            pending.extend(&program.nodes[id].operands);
        }
    }
    uses
}

impl Body<'_> {
    /// A name that is not taken yet. Rust can shadow a name, and shaders cannot.
    fn declare(&mut self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{}_{number}", name.trim_end_matches('_')));
        let free = core::iter::once(name.into())
            .chain(numbered)
            .map(|name| self.spelling.variable(&name))
            .find(|name| !self.names.contains(name) && !self.functions.contains(name))
            .expect("the numbers do not end");
        self.names.push(free.clone());
        free
    }

    /// The `return`, after an `if` for each case.
    fn result(&self, mut id: Id) -> String {
        let mut cases = String::new();
        while self.program.nodes[id].kind == Kind::Op(Op::Case) {
            let operands = &self.program.nodes[id].operands;
            let test = self.expression(operands[0]).statement(1, "if (", ") {");
            let arm = self.expression(operands[1]).statement(2, "return ", ";");
            cases = test + &arm + "    }\n" + &cases;
            id = operands[2];
        }
        cases + &self.expression(id).statement(1, "return ", ";")
    }

    fn expression(&self, id: Id) -> Expression {
        if let Some(&name) = self.named.get(&id) {
            return Expression::atom(&self.names[name]);
        }
        let (spelling, node) = (self.spelling, &self.program.nodes[id]);
        let operands = || node.operands.iter().map(|&id| self.expression(id)).collect();
        match node.kind {
            Kind::Constant(value) => spelling.literal(value),
            Kind::Parameter(number) => Expression::atom(&self.names[number]),
            Kind::Let(..) => unreachable!("a `let` is named before it is used"),
            Kind::Part(index) => {
                let owner = node.operands[0];
                let name = part_name(self.program.nodes[owner].ty, index);
                self.expression(owner).member(&spelling.field(name))
            }
            Kind::Construct => spelling.construct(node.ty, operands()),
            Kind::Splat => spelling.splat(node.ty, self.expression(node.operands[0])),
            Kind::Call(number) => {
                let name = self.program.definitions[number].signature.name;
                Expression::call(spelling.function(name), operands())
            }
            Kind::Op(op) => self.operation(op, &node.operands),
        }
    }

    /// The scalar itself for a splat, in the places where every language broadcasts it.
    fn broadcast(&self, id: Id) -> Expression {
        let node = &self.program.nodes[id];
        self.expression(if node.kind == Kind::Splat { node.operands[0] } else { id })
    }

    fn operation(&self, op: Op, ids: &[Id]) -> Expression {
        use Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
        use Precedence::{Comparison, Logic, Product, Sum};

        let at = |index: usize| self.expression(ids[index]);
        let call = |name: &str| Expression::call(name, (0..ids.len()).map(at).collect());
        let binary = |operator: &'static str, level: Precedence| -> Expression {
            let both_splats = ids.iter().all(|&id| self.program.nodes[id].kind == Kind::Splat);
            let left = if both_splats { at(0) } else { self.broadcast(ids[0]) };
            Expression::binary(left, operator, level, self.broadcast(ids[1]))
        };
        match (op, self.spelling.language) {
            (Op::Add, _) => binary("+", Sum),
            (Op::Sub, _) => binary("-", Sum),
            (Op::Mul, _) => binary("*", Product),
            (Op::Div, _) => binary("/", Product),
            (Op::Less, _) => binary("<", Comparison),
            (Op::AtMost, _) => binary("<=", Comparison),
            (Op::Greater, _) => binary(">", Comparison),
            (Op::AtLeast, _) => binary(">=", Comparison),
            (Op::Equal, _) => binary("==", Comparison),
            (Op::And, _) => binary("&&", Logic),
            (Op::Or, _) => binary("||", Logic),
            (Op::Neg, _) => Expression::prefix("-", at(0)),
            (Op::Not, _) => Expression::prefix("!", at(0)),
            (Op::Min, _) => call("min"),
            (Op::Max, _) => call("max"),
            (Op::Abs, _) => call("abs"),
            (Op::Floor, _) => call("floor"),
            (Op::Sqrt, _) => call("sqrt"),
            (Op::Exp2, _) => call("exp2"),
            (Op::Log2, _) => call("log2"),
            (Op::Sin, _) => call("sin"),
            (Op::Dot, _) => call("dot"),
            (Op::Cross, _) => call("cross"),
            (Op::Fract, Hlsl) => call("frac"),
            (Op::Fract, _) => call("fract"),
            (Op::InverseSqrt, Wgsl) => call("inverseSqrt"),
            (Op::InverseSqrt, Glsl | Godot) => call("inversesqrt"),
            (Op::InverseSqrt, Hlsl | Metal) => call("rsqrt"),
            (Op::Saturate, Glsl | Godot) => {
                let limits = [0.0, 1.0].map(|limit| self.spelling.literal(limit));
                Expression::call("clamp", [at(0)].into_iter().chain(limits).collect())
            }
            (Op::Saturate, _) => call("saturate"),
            (Op::Mix, language) => {
                let name = if language == Hlsl { "lerp" } else { "mix" };
                Expression::call(name, vec![at(0), at(1), self.broadcast(ids[2])])
            }
            (Op::Select | Op::Case, Wgsl) => Expression::call("select", vec![at(2), at(1), at(0)]),
            (Op::Select | Op::Case, _) => Expression::choice(at(0), at(1), at(2)),
        }
    }
}

/// A value of type `ty` from its scalars. Any variables that it needs go into `before`.
pub(super) fn assemble(
    spelling: &Spelling,
    (name, ty): (&str, Type),
    scalars: &mut dyn FnMut() -> Expression,
    before: &mut String,
) -> Expression {
    let types = crate::program::parts(ty).into_iter().enumerate();
    let parts =
        types.map(|(i, part)| assemble(spelling, (part_name(ty, i), part), scalars, before));
    let parts: Vec<Expression> = parts.collect();
    if parts.is_empty() {
        return scalars();
    }
    let mut value = spelling.construct(ty, parts);
    if spelling.needs_variable(ty) {
        let name = spelling.variable(name);
        *before += &value.statement(1, &spelling.binding(&name, ty), ";");
        value = Expression::atom(name);
    }
    value
}
