//! Turns recordings into a module's functions. It never folds or reorders.

use super::tape::{Form, Id, Node, Recording, Tape};
use super::variables::{Variables, owner, runs};
use crate::ir::module::{
    Action, Binary, Builtin, Exit, Expr, Global, Kind, Local, Loop, Module, Passing, Routine,
    Start, Statement, Ty,
};
use crate::ir::{Op, Place, SourceFile, prose};
use core::mem::{replace, take};
use std::boxed::Box;
use std::collections::HashMap;
use std::string::String;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// A module that is being filled.
struct Unit<'a> {
    tape: &'a Tape,
    module: Module,
    /// The number of each recording's function.
    functions: HashMap<usize, usize>,
    /// The scalars of each global.
    constants: Vec<Vec<u32>>,
}

/// One function that is being written.
struct Writer<'a, 'b> {
    unit: &'b mut Unit<'a>,
    nodes: &'a [Node],
    variables: Variables,
    place: Place,
    locals: Vec<Local>,
    /// The local that holds each node, once it has one.
    holders: Vec<Option<usize>>,
    /// For each name of a loop's variable, the node that it stands for now.
    current: HashMap<&'static str, Id>,
    /// The variables of the loop that is about to start.
    carried: Vec<Id>,
    statements: Vec<Statement>,
}

/// The module with the function that was recorded last, and all that it needs.
pub fn complete(module: Module, tape: &Tape) -> Module {
    let mut unit = Unit { tape, module, functions: HashMap::new(), constants: Vec::new() };
    unit.function(tape.latest);
    unit.module
}

impl Unit<'_> {
    /// The number of a recording's function, which is added the first time.
    fn function(&mut self, recording: usize) -> usize {
        if let Some(&known) = self.functions.get(&recording) {
            return known;
        }
        let routine = self.routine(recording);
        self.module.functions.push(routine);
        *self.functions.entry(recording).or_insert(self.module.functions.len() - 1)
    }

    fn routine(&mut self, number: usize) -> Routine {
        let recording @ Recording { signature, nodes, parameters, .. } =
            &self.tape.recordings[number];
        for node in nodes {
            if let Form::Call(callee) = node.form {
                self.function(callee);
            }
        }
        let (path, line) = signature.location;
        let place =
            Place::new(&Arc::new(SourceFile { path: path.into(), text: String::new() }), line);
        let names = signature.parameters.iter().map(|parameter| parameter.name);
        let mut writer = Writer {
            unit: self,
            nodes,
            variables: Variables::of(recording),
            place: place.clone(),
            locals: names.zip(parameters).map(|(name, ty)| local(name, ty)).collect(),
            holders: vec![None; nodes.len()],
            current: HashMap::new(),
            carried: Vec::new(),
            statements: Vec::new(),
        };
        writer.write_from(0);
        writer.give(recording.result, recording.remark);
        Routine {
            name: signature.name.trim_start_matches("r#").into(),
            doc: signature.doc.into(),
            place,
            locals: writer.locals,
            parameters: vec![Passing::Value; parameters.len()],
            result: nodes[recording.result].ty.clone(),
            body: writer.statements,
            implements: recording.implements,
            is_stand_in: false,
            typing: None,
        }
    }
}

fn local(name: &str, ty: &Ty) -> Local {
    Local {
        name: name.trim_start_matches("r#").into(),
        ty: ty.clone(),
        is_written: false,
        constant: None,
        domain: None,
    }
}

impl Writer<'_, '_> {
    fn statement(&self, comment: &str, action: Action) -> Statement {
        Statement {
            place: self.place.clone(),
            comment: prose(comment).join(" ").trim().into(),
            action,
        }
    }

    fn add(&mut self, comment: &str, action: Action) {
        self.statements.push(self.statement(comment, action));
    }

    fn expr(&self, ty: &Ty, kind: Kind) -> Expr {
        Expr::new(ty.clone(), self.place.clone(), kind)
    }

    fn variable(&self, local: usize) -> Expr {
        self.expr(&self.locals[local].ty, Kind::Local(local))
    }

    /// Writes the statements of the nodes from `id` on, and gives the node that ends their loop.
    fn write_from(&mut self, mut id: Id) -> Id {
        while let Some(Node { form, operands, .. }) = self.nodes.get(id) {
            match *form {
                _ if !self.variables.has_statement[id] => {}
                Form::End => break,
                Form::Counter(name, _) => id = self.repeat(id, name),
                Form::Until => {
                    let (ends, leave) = (
                        self.value(operands[0]),
                        self.statement("", Action::Leave(Exit::Break, None)),
                    );
                    self.add("", Action::If(ends, vec![leave], Vec::new()));
                }
                Form::Last => {
                    self.holders[id] = self.holders[operands[0]];
                    self.current.insert(self.name(operands[0]), id);
                }
                Form::Let(name, comment) => self.bind(id, name, comment, operands[0]),
                Form::Carried(name) => {
                    self.bind(id, name, "", operands[0]);
                    self.carried.push(id);
                }
                _ => self.bind(id, "value", "", id),
            }
            id += 1;
        }
        id
    }

    fn name(&self, carried: Id) -> &'static str {
        let Form::Carried(name) = self.nodes[carried].form else {
            unreachable!("it is a loop's variable")
        };
        name
    }

    /// Gives a node a variable: the one that has its name, if a loop changes that and its value is no
    /// longer needed, or else a new one.
    fn bind(&mut self, id: Id, name: &'static str, comment: &str, value: Id) {
        let (value, ty) = (self.value(value), &self.nodes[id].ty);
        let is_carried = self.nodes.iter().any(|node| node.form == Form::Carried(name));
        let earlier = if is_carried { self.current.insert(name, id) } else { None };
        let is_free = |&own: &Id| self.variables.last_use[own] <= id && self.nodes[own].ty == *ty;
        self.holders[id] = earlier.filter(is_free).and_then(|own| self.holders[own]);
        if let Some(local) = self.holders[id] {
            return self.assign(local, comment, value);
        }
        self.holders[id] = Some(self.locals.len());
        self.add(comment, Action::Declare(self.locals.len(), Some(value)));
        self.locals.push(local(name, ty));
    }

    fn assign(&mut self, local: usize, comment: &str, value: Expr) {
        let is_target = |own: &Expr| matches!(own.kind, Kind::Local(number) if number == local);
        let (operator, value) = match value.kind {
            _ if is_target(&value) => return,
            Kind::Binary(operator, first, second) if is_target(&first) && value.ty != Ty::BOOL => {
                (Some(operator), *second)
            }
            _ => (None, value),
        };
        self.locals[local].is_written = true;
        self.add(comment, Action::Assign(self.variable(local), operator, value));
    }

    /// Writes the loop that starts at a counter, and gives the node that ends it.
    fn repeat(&mut self, counter: Id, name: &'static str) -> Id {
        let (Node { ty, operands, .. }, number) = (&self.nodes[counter], self.locals.len());
        self.locals
            .push(Local { is_written: true, ..local(if name == "_" { "i" } else { name }, ty) });
        self.holders[counter] = Some(number);
        let count = self.value(operands[0]);
        let (outer, current, carried) =
            (take(&mut self.statements), self.current.clone(), take(&mut self.carried));
        let end = self.write_from(counter + 1);
        for id in carried {
            let next = self.value(self.nodes[id].operands[1]);
            self.assign(self.holders[id].expect("it was bound before its loop"), "", next);
        }
        self.current = current;
        let [zero, one] = [0.0, 1.0].map(|value| self.expr(ty, Kind::Number(value)));
        let is_below = Kind::Binary(Binary::Less, self.variable(number).into(), count.into());
        let whole = Loop {
            start: vec![self.statement("", Action::Declare(number, Some(zero)))],
            condition: Some(self.expr(&Ty::BOOL, is_below)),
            body: replace(&mut self.statements, outer),
            step: vec![
                self.statement("", Action::Assign(self.variable(number), Some(Binary::Add), one)),
            ],
            step_sees_body: false,
        };
        self.add("", Action::Loop(whole.into()));
        end
    }

    /// The `return`, after an `if` for each case.
    fn give(&mut self, mut id: Id, mut remark: &str) {
        let mut cases = Vec::new();
        while let (Form::Case, &[mask, arm, otherwise]) =
            (self.nodes[id].form, &self.nodes[id].operands[..])
        {
            cases.push((mask, arm));
            id = otherwise;
        }
        for (mask, arm) in cases.into_iter().rev() {
            let (mask, arm) = (self.value(mask), self.value(arm));
            let arm = self.statement("", Action::Leave(Exit::Return, Some(arm)));
            self.add(take(&mut remark), Action::If(mask, vec![arm], Vec::new()));
        }
        let result = self.value(id);
        self.add(remark, Action::Leave(Exit::Return, Some(result)));
    }

    fn value(&mut self, id: Id) -> Expr {
        if let Some(local) = self.holders[id] {
            return self.variable(local);
        }
        let Node { ty, form, operands } = &self.nodes[id];
        let mut all: Vec<Expr> = runs(self.nodes, id).map(|run| self.swizzle(run)).collect();
        if all.len() == 1 && operands.len() > 1 {
            return all.remove(0);
        }
        let mut next = || Box::new(all.remove(0));
        let kind = match *form {
            Form::Bits(bits) => Kind::Number(ty.scalar().unwrap_or_default().of_bits(bits)),
            Form::Constant(name, comment) => {
                Kind::Global(self.constant(name, comment, operands[0], *next()))
            }
            Form::Parameter(number) => Kind::Local(number),
            Form::Part(index) => match self.nodes[operands[0]].ty {
                Ty::Number(..) => Kind::Swizzle(next(), vec![index]),
                Ty::Struct(_) => Kind::Member(next(), index),
                _ => Kind::Index(next(), self.expr(&Ty::INT, Kind::Number(index as f64)).into()),
            },
            Form::Construct | Form::Splat => Kind::Construct(all),
            Form::Call(callee) => Kind::Call(self.unit.function(callee), all),
            Form::Index => Kind::Index(next(), next()),
            Form::Convert => Kind::Convert(next()),
            Form::Unary(operator) => Kind::Unary(operator, next()),
            // Every language repeats a scalar beside a vector, and the share of a blend.
            Form::Binary(operator) => {
                let (first, second) = (*next(), unrepeated(*next()));
                let first = if second.ty.size() == ty.size() { unrepeated(first) } else { first };
                Kind::Binary(operator, first.into(), second.into())
            }
            Form::Builtin(mix @ Builtin::Op(Op::Mix)) => {
                Kind::Builtin(mix, vec![*next(), *next(), unrepeated(*next())])
            }
            Form::Builtin(builtin) => Kind::Builtin(builtin, all),
            Form::Case => Kind::Builtin(Builtin::Select, all),
            _ => unreachable!("{form:?} has a statement, which comes before its uses"),
        };
        self.expr(ty, kind)
    }

    /// The value of one of a node's [`runs`]: `v.zx` for two components of `v`, and `v` for all of them.
    fn swizzle(&mut self, run: &[Id]) -> Expr {
        let Some(owner) = owner(self.nodes, run[0]).filter(|_| run.len() > 1) else {
            return self.value(run[0]);
        };
        let index = |&part: &Id| match self.nodes[part].form {
            Form::Part(index) => index,
            _ => unreachable!("a run has only components"),
        };
        let (components, whole): (Vec<usize>, _) =
            (run.iter().map(index).collect(), self.value(owner));
        if components.iter().copied().eq(0..whole.ty.size()) {
            return whole;
        }
        let ty = Ty::Number(whole.ty.scalar().unwrap_or_default(), run.len());
        self.expr(&ty, Kind::Swizzle(whole.into(), components))
    }

    /// The number of a named constant, which is added the first time.
    fn constant(&mut self, name: &str, comment: &str, id: Id, value: Expr) -> usize {
        let (mut scalars, mut pending) = (Vec::new(), vec![id]);
        while let Some(id) = pending.pop() {
            pending.extend(&self.nodes[id].operands);
            scalars.extend(if let Form::Bits(bits) = self.nodes[id].form {
                Some(bits)
            } else {
                None
            });
        }
        let Unit { module, constants, .. } = self.unit;
        let is_same = |(global, own): (&Global, &Vec<u32>)| {
            (&*global.name, &global.ty, own) == (name, &value.ty, &scalars)
        };
        module.globals.iter().zip(&*constants).position(is_same).unwrap_or_else(|| {
            let (name, comment, place, ty) =
                (name.into(), comment.into(), self.place.clone(), value.ty.clone());
            let start = Start::Value(value);
            module.globals.push(Global {
                name,
                comment,
                place,
                ty,
                start,
                domain: None,
                is_written: false,
                is_result: false,
                is_shared: false,
            });
            constants.push(scalars);
            constants.len() - 1
        })
    }
}

/// The scalar that a vector repeats, and else the expression itself.
fn unrepeated(expression: Expr) -> Expr {
    match (&expression.ty, expression.kind) {
        (Ty::Number(..), Kind::Construct(mut parts)) if parts.len() == 1 => parts.remove(0),
        (_, kind) => Expr { kind, ..expression },
    }
}
