//! Loops. One is unrolled while constants count its rounds and it fits the limits, and else
//! becomes a [`Form::Loop`].

use super::Executor;
use super::flow::{Jumps, State};
use super::ledger::Record;
use super::value::{Root, Value};
use super::writes::Writes;
use crate::ir::effort::{Result, Walk};
use crate::ir::limits;
use crate::ir::module::{
    Action, Binary, Builtin, Exit, Expr, Kind, Loop, Scalar, Statement, Ty, Unary,
};
use crate::ir::{Form, Id, Op, hash_of};
use core::cell::RefCell;
use core::mem::{replace, take};
use std::collections::BTreeSet;
use std::vec::Vec;

/// A condition, and the value with which it ends a loop.
type Test<'e> = (&'e Expr, bool);

/// Variables that refer to textures or memory, with what each refers to.
type Handles = Vec<(Root, Value)>;

/// Adds the parts of a condition each of which ends a loop by itself, if it is `ending`.
fn add_tests<'e>(condition: &'e Expr, ending: bool, tests: &mut Vec<Test<'e>>) {
    match (&condition.kind, ending) {
        (Kind::Unary(Unary::Not, inner), _) => add_tests(inner, !ending, tests),
        (Kind::Binary(Binary::And, a, b), false) | (Kind::Binary(Binary::Or, a, b), true) => {
            [a, b].into_iter().for_each(|side| add_tests(side, ending, tests));
        }
        _ => tests.push((condition, ending)),
    }
}

/// The conditions that each round of a loop tests, and each of which can end it.
fn tests(own: &Loop) -> Vec<Test<'_>> {
    let mut tests = Vec::new();
    own.condition.iter().for_each(|condition| add_tests(condition, false, &mut tests));
    for statement in own.body.iter().chain(&own.step) {
        let Action::If(condition, yes, no) = &statement.action else { continue };
        for (arm, ending) in [(yes, true), (no, false)] {
            if arm.last().is_some_and(
                |last| matches!(last.action, Action::Leave(exit, _) if exit != Exit::Continue),
            ) {
                add_tests(condition, ending, &mut tests);
            }
        }
    }
    tests
}

/// How things stand before a loop's first round: the variables, the globals that have been read, and how
/// many there are of all else that a round adds to.
struct Checkpoint {
    state: State,
    globals: BTreeSet<usize>,
    jumps: usize,
    written: usize,
    inputs: usize,
    parameters: usize,
    size: usize,
}

impl Executor<'_> {
    /// Runs a loop, inside the region where its `break`s land.
    pub(super) fn repeat(&mut self, own: &Loop) -> Result<()> {
        let (place, tests) = (self.place.clone(), tests(own));
        self.run(&own.start)?;
        let (mut rounds, mut counters) = (0, std::vec![None; tests.len()]);
        let start = self.checkpoint()?;
        let mut first_inputs = None;
        while self.is_live && self.is_counted(&tests, &mut counters)? {
            let is_kept = self.effort.keeps_loops
                && rounds > 1
                && first_inputs == Some(self.inputs.leaves.len())
                && self.graph.size > start.size + limits::UNROLLED_TO_RUN;
            if rounds > limits::UNROLLED || self.is_near_limits() || is_kept {
                self.rewind(start);
                break;
            }
            self.round(own)?;
            first_inputs.get_or_insert(self.inputs.leaves.len());
            rounds += 1;
        }
        self.at(&place);
        if self.is_live { self.repeat_at_run_time(own) } else { Ok(()) }
    }

    fn checkpoint(&mut self) -> Result<Checkpoint> {
        Ok(Checkpoint {
            state: self.snapshot()?,
            globals: self.initial.keys().copied().collect(),
            jumps: self.jumps.len(),
            written: self.written.len(),
            inputs: self.inputs.leaves.len(),
            parameters: self.graph.parameter_count(),
            size: self.graph.size,
        })
    }

    /// Takes back the rounds of a loop that has turned out too long to unroll.
    fn rewind(&mut self, start: Checkpoint) {
        (self.state, self.graph.size) = (start.state, start.size);
        self.initial.retain(|number, _| start.globals.contains(number));
        self.jumps.truncate(start.jumps);
        self.written.truncate(start.written);
        self.inputs.truncate(start.inputs);
        self.graph.keep_parameters(start.parameters);
    }

    /// Whether so much has been unrolled that what is left of the limits must go to the rest of the function.
    fn is_near_limits(&self) -> bool {
        let used = [
            (self.graph.size, limits::OPERATIONS),
            (self.effort.work, limits::WORK),
            (self.inputs.leaves.len(), limits::PARAMETERS),
        ];
        used.iter().any(|(used, limit)| 5 * used > 4 * limit)
    }

    /// Whether the next round can be unrolled, because constants count the rounds. They do if a test
    /// of a counter is a constant, if a test always ends the loop, or if every test is a constant and no
    /// jump has left the loop. `counters` has the values that each test last read: a test whose values
    /// have not changed is no test of a counter.
    fn is_counted(
        &mut self,
        tests: &[Test<'_>],
        counters: &mut [Option<Vec<f64>>],
    ) -> Result<bool> {
        let (locals, globals) = (self.frame.locals, &self.subject.module.globals);
        let has_counter = |test: &Expr| {
            test.has(&|part| match part.kind {
                Kind::Local(number) => locals[number].is_written,
                Kind::Global(number) => globals[number].is_written,
                _ => false,
            })
        };
        let mut is_decided = self.jumps.is_empty();
        for (&(test, ending), last) in tests.iter().zip(counters) {
            let value = self.known_now(test);
            if value == Some(ending) && !has_counter(test) {
                return Ok(true);
            }
            if value.is_some() && has_counter(test) {
                let mut now = Vec::new();
                self.aside(|this| this.add_constants(test, &mut now))?;
                if last.replace(now) != *last {
                    return Ok(true);
                }
            }
            is_decided &= value.is_some();
        }
        Ok(is_decided)
    }

    /// Adds the constants that an expression now reads from variables.
    fn add_constants(&mut self, expr: &Expr, constants: &mut Vec<f64>) -> Result<()> {
        if expr.variable().is_some() {
            if let Ok(Value::Node(id, ..)) = self.lazy(expr) {
                constants.extend(self.graph.constants(id).into_iter().flatten());
            }
            return Ok(());
        }
        let mut operands = expr.operands().into_iter();
        operands.try_for_each(|operand| self.nested(|this| this.add_constants(operand, constants)))
    }

    /// A test's value, if that is a constant at this point.
    fn known_now(&mut self, test: &Expr) -> Option<bool> {
        // A test that surely varies is not evaluated, since its samples would become parameters.
        let varies = test.has(&|part| match part.kind {
            Kind::Local(number) => {
                match self.frame.slots[number].map(|slot| &self.state.locals[slot]) {
                    Some(Value::Node(id, ..)) => self.graph.constants(*id).is_none(),
                    own => own.is_none(),
                }
            }
            Kind::Lookup(_) | Kind::Builtin(Builtin::Effect(_), _) => true,
            _ => false,
        });
        let mask = (!varies).then(|| self.aside(|this| this.evaluate(test)))?;
        self.graph.holds(mask.ok()?.id())
    }

    fn round(&mut self, own: &Loop) -> Result<()> {
        if let Some(condition) = &own.condition {
            let mask = self.evaluate(condition)?.id();
            self.branch(
                mask,
                |this, holds| if holds { Ok(()) } else { this.jump(Exit::Break, Value::Void) },
            )?;
        }
        // WGSL's `continuing` sees what the body declares before any `continue`.
        let is_shared = |statement: &&Statement| own.step_sees_body && !statement.may_continue();
        let (shared, rest) = own.body.split_at(own.body.iter().take_while(is_shared).count());
        self.spend(1)?;
        self.scoped(|this| {
            this.run(shared)?;
            this.region(Exit::Continue, |this| this.run(rest))?;
            this.run(&own.step)
        })
    }

    /// Which records a loop sets is known only once it has been run, so it is run until it carries them all.
    fn repeat_at_run_time(&mut self, own: &Loop) -> Result<()> {
        self.require_inlining()?;
        let (place, mut outer) = (self.place.clone(), take(&mut self.memory.touched));
        let calls: Vec<(u32, u32)> = place.with_calls().map(|own| (own.line, own.column)).collect();
        let key = hash_of((core::ptr::from_ref(own), calls));
        loop {
            let start = self.checkpoint()?;
            let records = self.memory.carried.get(&key).cloned().unwrap_or_default();
            self.repeat_carrying(own, &records)?;
            if self.memory.touched.is_subset(&records) {
                self.memory.touched.append(&mut outer);
                return Ok(());
            }
            self.memory.carried.insert(key, &records | &self.memory.touched);
            self.rewind(start);
            self.is_live = true;
            self.at(&place);
        }
    }

    /// Forgets what is in the memory that a loop with these records stores to.
    fn forget_stores(&mut self, records: &BTreeSet<Record>) -> Result<()> {
        records.iter().try_for_each(|record| match *record {
            Record::Clock(variable) => self.forget(variable),
            _ => Ok(()),
        })
    }

    /// Runs one round on variables that stand for those of any round, and leaves as the last one does.
    fn repeat_carrying(&mut self, own: &Loop, records: &BTreeSet<Record>) -> Result<()> {
        let (place, (mut roots, handles)) = (self.place.clone(), self.written_in(own)?);
        roots.extend(records.iter().copied().map(Root::Record));
        let firsts = self.values_of(&roots)?;
        let carried = self.with_nodes(&firsts, |this, id, scalar| {
            this.graph.node(scalar, Form::Carried, &[id])
        })?;
        roots.iter().zip(&carried).try_for_each(|(&root, value)| self.set(root, value.clone()))?;

        let (entry, outer) = (self.state.clone(), take(&mut self.jumps));
        self.open_loops += 1;
        self.forget_stores(records)?;
        self.round(own)?;
        self.open_loops -= 1;
        self.at(&place);
        let (jumps, goes_on) = (replace(&mut self.jumps, outer), self.is_live);
        if goes_on {
            self.check_unmoved(&handles)?;
        }
        let nexts = if goes_on { self.values_of(&roots)? } else { carried.clone() };
        let again = self.mask_of(&jumps, goes_on.then_some(true), |_| false)?;
        let again = entry.reached.map_or(again, |reached| self.reach(Op::And, &[reached, again]));

        let height = entry.locals.len();
        let Some(exit) = self.land(&jumps, None, &|_, state| Some(state.within(height)))? else {
            return self.refuse("this loop never ends");
        };
        self.state = exit;
        self.check_unmoved(&handles)?;
        let (mut results, returned) = (self.values_of(&roots)?, take(&mut self.state.returned));
        results.push(self.forced_throughout(returned)?);
        for kind in [Exit::Discard, Exit::Return] {
            results.push(Value::bool(self.mask_of(&jumps, None, |exit| exit == kind)?));
        }

        let pairs = self.nodes(&carried)?.into_iter().zip(self.nodes(&nexts)?);
        let operands: Vec<Id> =
            [again].into_iter().chain(pairs.flat_map(<[Id; 2]>::from)).collect();
        let end = self.graph.node(Scalar::Bool, Form::Loop, &operands);
        let mut results =
            self.with_nodes(&results, |this, id, scalar| match this.graph.constants(id) {
                Some(_) => id,
                None => this.graph.node(scalar, Form::Last, &[id, end]),
            })?;
        let [returned, discards, returns] = [(); 3].map(|()| results.remove(roots.len()));

        (self.state, self.is_live) = (entry, true);
        roots.iter().zip(results).try_for_each(|(&root, value)| self.set(root, value))?;
        self.forget_stores(records)?;
        for (mask, exit, value) in
            [(discards, Exit::Discard, Value::Void), (returns, Exit::Return, returned)]
        {
            self.branch(
                mask.id(),
                |this, holds| if holds { this.jump(exit, value.clone()) } else { Ok(()) },
            )?;
        }
        Ok(())
    }

    /// The variables that are there before a loop, and that it may write: those that it carries, and the
    /// textures and memory, which it only writes through.
    fn written_in(&mut self, own: &Loop) -> Result<(Vec<Root>, Handles)> {
        let Writes { locals, globals, .. } = Writes::of(self.subject.module, own);
        let root = |slot: usize| match &self.state.locals[slot] {
            Value::Reference(target) => target.root,
            _ => Root::Local(slot),
        };
        let locals = locals.into_iter().filter_map(|local| self.frame.slots[local]).map(root);
        let roots: BTreeSet<Root> = locals.chain(globals.into_iter().map(Root::Global)).collect();
        let mut all = (Vec::new(), Vec::new());
        for root in roots {
            let value = self.read_root(root)?;
            match value.in_memory().is_some() || matches!(value.ty(), Ty::Texture(_) | Ty::Sampler)
            {
                true => all.1.push((root, value)),
                false => all.0.push(root),
            }
        }
        Ok(all)
    }

    /// Fails if one of some textures or buffers has been replaced by another.
    fn check_unmoved(&mut self, handles: &Handles) -> Result<()> {
        handles.iter().try_for_each(|(root, first)| match self.read_root(*root)?.is(first) {
            true => Ok(()),
            false => {
                self.refuse("a texture or a buffer that changes from round to round is not read")
            }
        })
    }

    fn values_of(&mut self, roots: &[Root]) -> Result<Vec<Value>> {
        self.each(roots, |this, &root| {
            let value = this.read_root(root)?;
            this.forced_throughout(value)
        })
    }

    /// A value in which every number is a node.
    pub(super) fn forced_throughout(&mut self, value: Value) -> Result<Value> {
        match self.force(value)? {
            whole @ (Value::Group(..) | Value::Outside(_)) if whole.ty().count().is_some() => {
                let parts = self.lazy_parts(&whole)?;
                Ok(Value::group(whole.ty(), self.each(parts, Self::forced_throughout)?))
            }
            other => Ok(other),
        }
    }

    /// Values with what `new` gives in place of each node. It adds no other nodes.
    fn with_nodes(
        &mut self,
        values: &[Value],
        new: impl Copy + Fn(&mut Self, Id, Scalar) -> Id,
    ) -> Result<Vec<Value>> {
        self.each(values, |this, value| {
            Ok(match value {
                &Value::Node(id, scalar, len) => Value::Node(new(this, id, scalar), scalar, len),
                Value::Group(ty, parts) => Value::group(ty.clone(), this.with_nodes(parts, new)?),
                other => other.clone(),
            })
        })
    }

    fn nodes(&mut self, values: &[Value]) -> Result<Vec<Id>> {
        let all = RefCell::new(Vec::new());
        self.with_nodes(values, |_, id, _| {
            all.borrow_mut().push(id);
            id
        })?;
        Ok(all.into_inner())
    }

    /// The mask that is `holds` of the kind of jump that is taken, and `otherwise` where none is.
    fn mask_of(
        &mut self,
        jumps: &[Jumps],
        otherwise: Option<bool>,
        holds: impl Fn(Exit) -> bool,
    ) -> Result<Id> {
        let truths = [false, true].map(|truth| State::of(Value::bool(self.graph.truth(truth))));
        let state = |truth: bool| truths[usize::from(truth)].clone();
        let landed = self.land(jumps, otherwise.map(state), &|exit, _| Some(state(holds(exit))))?;
        Ok(landed.unwrap_or(state(false)).returned.id())
    }
}
