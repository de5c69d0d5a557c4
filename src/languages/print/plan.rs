//! What each function of a module reads and writes, and what each global becomes.

use super::fold::{Known, constant};
use super::walk::has_call;
use crate::ir::Place;
use crate::ir::module::{
    Action, Asked, Exit, Expr, Kind, Level, Lookup, Module, Passing, Query, Start, Statement, Ty,
};
use std::collections::HashSet;
use std::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(usize),
    Global(usize),
}

/// A texture and what it is sampled with, which is `None` if it has its own sampler.
#[derive(Clone)]
pub struct Sampling {
    pub texture: Variable,
    pub sampler: Option<Variable>,
    pub compares: bool,
    pub place: Place,
}

/// What some code does, with all that it calls.
#[derive(Default)]
pub struct Usage {
    /// The globals that it needs and that are no constants, in the order of their first use.
    pub globals: Vec<usize>,
    pub touched: HashSet<Variable>,
    pub written: HashSet<Variable>,
    pub discards: bool,
    pub loops: bool,
    pub samplings: Vec<Sampling>,
    /// The functions that it calls itself, each with whether the call is divergent: only some fragments
    /// may get to it.
    pub calls: Vec<(usize, bool)>,
    /// Whether the code that is being looked at is divergent.
    is_divergent: bool,
    has_returned: bool,
    /// If it takes derivatives itself: whether any of them is divergent.
    pub derives: Option<bool>,
}

pub struct Plan<'a> {
    pub module: &'a Module,
    pub usages: Vec<Usage>,
    /// The value of each global that stays a constant.
    pub constants: Vec<Option<Known>>,
    /// Whether each function takes a derivative in divergent code, or is called from such code and takes one.
    pub has_divergent_derivative: Vec<bool>,
}

impl Variable {
    /// The one that an expression is, or is a part of.
    pub fn of(expression: &Expr) -> Option<Self> {
        match *expression.variable()? {
            Kind::Local(number) => Some(Self::Local(number)),
            Kind::Global(number) => Some(Self::Global(number)),
            _ => None,
        }
    }
}

impl Usage {
    pub fn has_effect(&self) -> bool {
        self.discards || !self.written.is_empty()
    }

    fn sample(&mut self, new: Sampling) {
        let is_same = |own: &Sampling| (own.texture, own.sampler) == (new.texture, new.sampler);
        if !self.samplings.iter().any(is_same) {
            self.samplings.push(new);
        }
    }
}

/// Whether a look-up filters, and so needs a sampler where those are apart from textures.
pub fn filters(lookup: &Lookup) -> bool {
    lookup.sampler.is_some() || matches!(lookup.query, Query::Sample(..))
}

/// See [`Plan::has_divergent_derivative`]. Each function comes after those that it calls.
fn divergent_derivatives(usages: &[Usage]) -> Vec<bool> {
    let mut has_divergent_call = [false].repeat(usages.len());
    for (caller, usage) in usages.iter().enumerate().rev() {
        for &(callee, is_divergent) in &usage.calls {
            has_divergent_call[callee] |= is_divergent || has_divergent_call[caller];
        }
    }
    let each = usages.iter().zip(has_divergent_call);
    each.map(|(usage, by_call)| usage.derives.is_some_and(|own| own || by_call)).collect()
}

impl<'a> Plan<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut plan = Self {
            module,
            usages: Vec::new(),
            constants: Vec::new(),
            has_divergent_derivative: Vec::new(),
        };
        for global in &module.globals {
            let value = match &global.start {
                _ if global.is_written => None,
                Start::Value(value) => constant(value, module.language, &plan.constants),
                Start::Zero if global.ty.is_data() => Some([0.0].repeat(global.ty.size()).into()),
                _ => None,
            };
            plan.constants.push(value);
        }
        for (number, routine) in module.functions.iter().enumerate() {
            let mut usage = Usage::default();
            plan.add_statements(&routine.body, &mut usage);
            if number == plan.root() {
                plan.add_first_values(&mut usage);
            }
            plan.usages.push(usage);
        }
        plan.has_divergent_derivative = divergent_derivatives(&plan.usages);
        plan
    }

    /// The number of the function that was asked for.
    pub fn root(&self) -> usize {
        self.module.functions.len() - 1
    }

    /// How a function gets a global that it needs. `None` if it declares it as a local.
    pub fn passing(&self, function: usize, global: usize) -> Option<Passing> {
        let is_written = self.usages[function].written.contains(&Variable::Global(global));
        let own = &self.module.globals[global];
        let is_shared = is_written && (function != self.root() || own.is_result);
        match (function != self.root() || matches!(own.start, Start::Input), is_shared) {
            (true, true) => Some(Passing::InOut),
            (true, false) => Some(Passing::Value),
            (false, true) => Some(Passing::Out),
            (false, false) => None,
        }
    }

    /// The name and the type of a variable that the function of this number sees.
    pub fn declaration(&self, function: usize, variable: Variable) -> (&'a str, &'a Ty) {
        match variable {
            Variable::Local(number) => {
                let local = &self.module.functions[function].locals[number];
                (&local.name, &local.ty)
            }
            Variable::Global(number) => {
                let global = &self.module.globals[number];
                (&global.name, &global.ty)
            }
        }
    }

    /// Whether evaluating an expression writes a variable or discards the fragment.
    pub fn has_effect(&self, expression: &Expr) -> bool {
        has_call(expression) && self.usage_of(expression).has_effect()
    }

    pub fn usage_of(&self, expression: &Expr) -> Usage {
        let mut usage = Usage::default();
        self.add(expression, &mut usage);
        usage
    }

    pub fn usage_of_all(&self, statements: &[Statement]) -> Usage {
        let mut usage = Usage::default();
        self.add_statements(statements, &mut usage);
        usage
    }

    /// Whether one of these writes a variable that another touches, so that their order matters.
    pub fn interfere(&self, all: &[&Expr]) -> bool {
        if all.len() < 2 || !all.iter().any(|own| has_call(own)) {
            return false;
        }
        let (mut touched, mut written) = (HashSet::new(), HashSet::new());
        all.iter().map(|own| self.usage_of(own)).any(|usage| {
            let clash =
                !usage.written.is_disjoint(&touched) || !usage.touched.is_disjoint(&written);
            touched.extend(usage.touched);
            written.extend(usage.written);
            clash
        })
    }

    /// Adds what the globals' initialisers need. Each needs only earlier globals.
    fn add_first_values(&self, usage: &mut Usage) {
        (usage.is_divergent, usage.has_returned) = (false, false);
        for (number, global) in self.module.globals.iter().enumerate().rev() {
            if let Start::Value(value) = &global.start
                && usage.touched.contains(&Variable::Global(number))
            {
                self.add(value, usage);
            }
        }
    }

    fn add_statements(&self, statements: &[Statement], usage: &mut Usage) {
        for statement in statements {
            let outer = usage.is_divergent;
            statement.expressions().into_iter().for_each(|own| self.add(own, usage));
            match &statement.action {
                Action::Assign(target, ..) => usage.written.extend(Variable::of(target)),
                Action::Leave(Exit::Discard, _) => usage.discards = true,
                Action::Leave(Exit::Return, _) => usage.has_returned = true,
                Action::Loop(_) => usage.loops = true,
                _ => {}
            }
            usage.is_divergent |= !matches!(statement.action, Action::Block(_));
            statement.blocks().into_iter().for_each(|block| self.add_statements(block, usage));
            usage.is_divergent = outer || usage.has_returned;
        }
    }

    fn touch(&self, variable: Variable, usage: &mut Usage) {
        match variable {
            Variable::Global(number) if self.constants[number].is_some() => {}
            Variable::Global(number) if usage.touched.insert(variable) => {
                usage.globals.push(number)
            }
            _ => drop(usage.touched.insert(variable)),
        }
    }

    fn add(&self, expression: &Expr, usage: &mut Usage) {
        use crate::ir::module::Binary::{And, Or};
        use crate::ir::module::Builtin::Derivative;

        let outer = usage.is_divergent;
        for operand in expression.operands() {
            self.add(operand, usage);
            usage.is_divergent |=
                matches!(expression.kind, Kind::Choice(_) | Kind::Binary(And | Or, ..));
        }
        usage.is_divergent = outer;
        let derives = match &expression.kind {
            Kind::Builtin(Derivative(..), _) => true,
            Kind::Lookup(own) => {
                matches!(own.query, Query::Sample(_, Level::Automatic | Level::Bias(_)))
            }
            _ => false,
        };
        if derives {
            usage.derives = Some(outer || usage.derives == Some(true));
        }
        match &expression.kind {
            Kind::Local(number) => self.touch(Variable::Local(*number), usage),
            Kind::Global(number) => self.touch(Variable::Global(*number), usage),
            Kind::Call(callee, arguments) => self.add_call(*callee, arguments, usage),
            Kind::Lookup(lookup) if filters(lookup) => {
                let compares =
                    matches!(Asked::by(lookup.query.name()), Asked::Texels { compares: true, .. });
                let sampler = lookup.sampler.as_ref().and_then(Variable::of);
                if let Some(texture) = Variable::of(&lookup.texture) {
                    usage.sample(Sampling {
                        texture,
                        sampler,
                        compares,
                        place: expression.place.clone(),
                    });
                }
            }
            _ => {}
        }
    }

    fn add_call(&self, callee: usize, arguments: &[Expr], usage: &mut Usage) {
        let inner = &self.usages[callee];
        usage.calls.push((callee, usage.is_divergent));
        usage.discards |= inner.discards;
        usage.loops |= inner.loops;
        for &number in &inner.globals {
            self.touch(Variable::Global(number), usage);
            usage.written.extend(inner.written.get(&Variable::Global(number)));
        }
        let passed = arguments.iter().zip(&self.module.functions[callee].parameters);
        let shared = passed.filter(|own| *own.1 != Passing::Value);
        usage.written.extend(shared.filter_map(|own| Variable::of(own.0)));
        let outer = |variable: Variable| match variable {
            Variable::Local(number) => Variable::of(arguments.get(number)?),
            global => Some(global),
        };
        for sampling in &inner.samplings {
            if let Some(texture) = outer(sampling.texture) {
                let sampler = sampling.sampler.and_then(outer);
                usage.sample(Sampling { texture, sampler, ..sampling.clone() });
            }
        }
    }
}
