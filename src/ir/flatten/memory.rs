//! Memory that invocations share: buffers, storage textures and workgroup variables.
//!
//! Such a variable stays a [`Value::Outside`]. A store is noted beside it, and a load gives the last store
//! whose indices equal its own, or else a parameter. Once the memory may have changed in any other way, its
//! stores are forgotten and its loads are new parameters.

use super::Executor;
use super::input::Input;
use super::ledger::{Ledger, Record};
use super::value::{Address, Location, Outside, Selector, Value};
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Effect, Expr, Name, Scalar, Ty};
use crate::ir::{Id, Op};
use std::collections::{BTreeSet, HashMap};
use std::format;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

/// What the numbers in the [`Record`]s stand for, on all paths together.
#[derive(Default)]
pub struct Memory {
    /// The key of each variable that any path has written.
    variables: Vec<String>,
    stores: Vec<Rc<Store>>,
    pub results: Vec<(Name, Ty)>,
    /// The records that the innermost run-time loop has to carry, as far as it has been run.
    pub touched: BTreeSet<Record>,
    /// The same for each loop that has been run, by a hash of the loop and the calls that lead to it.
    pub carried: HashMap<u64, BTreeSet<Record>>,
    /// Whether any path has emitted a vertex.
    pub emits: bool,
}

struct Store {
    variable: usize,
    steps: Vec<Selector>,
    value: Value,
}

impl Memory {
    fn find(&self, key: &str) -> Option<usize> {
        self.variables.iter().position(|own| own == key)
    }

    fn number(&mut self, key: &str) -> usize {
        self.find(key).unwrap_or_else(|| {
            self.variables.push(key.into());
            self.variables.len() - 1
        })
    }
}

impl Executor<'_> {
    /// A value that later stores do not change, though its parts are still read only when they are needed.
    pub(super) fn copied(&self, value: Value) -> Value {
        let Some((outside, address)) = value.in_memory().filter(|own| !own.0.ty.is_handle()) else {
            return value;
        };
        let address = Address { copied: Some(self.state.ledger.clone()), ..address.clone() };
        Outside { address: Some(address), ..outside.clone() }.into()
    }

    /// The memory that a location lies in, if it does, and how many of its steps lead there.
    pub(super) fn memory_at(&mut self, location: &Location) -> Result<Option<(Value, usize)>> {
        let mut value = self.read_root(location.root)?;
        for (taken, step) in location.steps.iter().enumerate() {
            if value.in_memory().is_some() {
                return Ok(Some((value, taken)));
            }
            let ty = value.ty();
            if ty.is_data() || ty.count().is_none() {
                return Ok(None);
            }
            value = self.step(&value, step)?;
        }
        let is_target = value.in_memory().is_some_and(|own| !own.0.ty.is_handle());
        Ok(is_target.then_some((value, location.steps.len())))
    }

    /// Stores a value in the part of some memory that `steps` lead to.
    pub(super) fn store(&mut self, whole: &Value, steps: &[Selector], value: Value) -> Result<()> {
        let Some((outside, address)) = whole.in_memory() else { return Ok(()) };
        // Each member of an outermost struct is a variable of its own.
        if address.steps.is_empty() && matches!(outside.ty, Ty::Struct(_)) {
            if let [Selector::Part(index), rest @ ..] = steps {
                return self.store(&outside.part(*index).into(), rest, value);
            }
            let members = self.lazy_parts(&value)?.into_iter().enumerate();
            let store = |this: &mut Self, (index, member)| {
                this.store(&outside.part(index).into(), &[], member)
            };
            return self.each(members, store).map(drop);
        }
        if value.ty().is_handle() {
            return self.refuse("a pointer that is stored in a buffer is not read");
        }
        let (value, variable) = (self.forced_throughout(value)?, self.memory.number(&address.key));
        self.keep(whole)?;
        self.report_store(outside, steps, value.clone())?;
        self.memory.touched.insert(Record::Clock(variable));
        let (steps, made) = ([&address.steps, steps].concat(), self.graph.truth(true));
        self.memory.stores.push(Rc::new(Store { variable, steps, value }));
        self.record(Record::Made(self.memory.stores.len() - 1), Value::bool(made))
    }

    /// Makes results of a store's value and indices, under the name of what it is stored in.
    fn report_store(&mut self, whole: &Outside, steps: &[Selector], value: Value) -> Result<()> {
        let (mut name, mut ty, mut indices) = (whole.path.clone(), whole.ty.clone(), Vec::new());
        for step in steps {
            let letter = |&at: &usize| char::from(b"xyzw"[at]);
            ty = match (step, &ty) {
                (&Selector::Part(index), Ty::Struct(_)) => {
                    name = format!("{name}_{}", ty.part_name(index));
                    ty.part(index)
                }
                (Selector::Swizzle(picked), _) => {
                    name = format!("{name}_{}", picked.iter().map(letter).collect::<String>());
                    ty
                }
                _ => {
                    indices.push(self.position(step)?);
                    ty.part(0)
                }
            };
        }
        self.report_all(&name, value, indices)
    }

    fn report_all(&mut self, name: &str, value: Value, indices: Vec<Value>) -> Result<()> {
        self.report(name, value)?;
        for (number, index) in (1..).zip(indices) {
            let suffix = if number == 1 { String::new() } else { format!("_{number}") };
            self.report(&format!("{name}_index{suffix}"), index)?;
        }
        self.report_one_more(name)
    }

    /// The number of the part that a step picks, as a U32.
    fn position(&mut self, step: &Selector) -> Result<Value> {
        match *step {
            Selector::Part(index) => Ok(self.number(Scalar::U32, index as f64)),
            Selector::Index(id, scalar) => self.convert(&Value::Node(id, scalar, 1), Scalar::U32),
            Selector::Swizzle(_) => unreachable!("a swizzle has no one position"),
        }
    }

    /// What a scalar or a vector in memory holds.
    pub(super) fn load(&mut self, outside: &Outside, address: &Address) -> Result<Value> {
        let ledger = address.copied.as_ref().unwrap_or(&self.state.ledger).clone();
        let (variable, depth) = (self.memory.find(&address.key), address.steps.len());
        let (mut overlapping, mut is_covered) = (Vec::new(), false);
        for (record, made) in ledger.iter().rev() {
            let (&Record::Made(number), false) = (record, is_covered) else { break };
            let store = self.memory.stores[number].clone();
            if Some(store.variable) != variable {
                continue;
            }
            let mask = self.overlap(made.id(), &store.steps, &address.steps)?;
            let holds = self.graph.holds(mask);
            is_covered = holds == Some(true) && store.steps.len() <= depth;
            overlapping.extend((holds != Some(false)).then_some((mask, store)));
        }
        let mut value = match is_covered {
            true => Value::Void,
            false => self.looked_up("element", &self.as_of(outside.clone(), address, &ledger))?,
        };
        for (mask, store) in overlapping.into_iter().rev() {
            let stored = match address.steps.get(store.steps.len()..) {
                Some(rest) => {
                    rest.iter().try_fold(store.value.clone(), |own, step| self.step(&own, step))?
                }
                None => self.replaced(&value, &store.steps[depth..], store.value.clone())?,
            };
            value = self.select(mask, &stored, &value)?;
        }
        Ok(value)
    }

    /// The mask that holds where `made` does and one path of steps is the start of the other.
    fn overlap(&mut self, made: Id, a: &[Selector], b: &[Selector]) -> Result<Id> {
        self.spend(1)?;
        let differ = |pair| matches!(pair, (&Selector::Part(a), &Selector::Part(b)) if a != b);
        if a.iter().zip(b).any(differ) {
            return Ok(self.graph.truth(false));
        }
        let mut mask = made;
        for (a, b) in a.iter().zip(b) {
            let (a, b) = (self.position(a)?.id(), self.position(b)?.id());
            if self.graph.fingerprint(a) != self.graph.fingerprint(b) {
                let is_equal = self.graph.op(Op::Equal, Scalar::Bool, &[a, b]);
                mask = self.graph.op(Op::And, Scalar::Bool, &[mask, is_equal]);
            }
        }
        Ok(mask)
    }

    /// Something in memory as a parameter of its own, if that has changed by the time of this ledger.
    /// What is declared of the variable then need not hold any more.
    pub(super) fn as_of(&self, found: Outside, address: &Address, ledger: &Ledger) -> Outside {
        let variable = self.memory.find(&address.key);
        let Some(clock) = variable.and_then(|own| ledger.get(&Record::Clock(own))) else {
            return found;
        };
        let (name, path) = (format!("{}_changed", found.name), format!("{}_changed", found.path));
        self.at_time(Outside { name, path, input: Input::Unknown, ..found }, clock.id())
    }

    /// The clock is one more coordinate, so that a proof lets the value differ between a loop's rounds.
    fn at_time(&self, mut found: Outside, clock: Id) -> Outside {
        found.key = format!("{} at {}", found.key, self.graph.fingerprint(clock));
        found.indices.push(clock);
        found
    }

    /// Takes the shared variable of this number to hold anything from here on.
    pub(super) fn forget(&mut self, variable: usize) -> Result<()> {
        self.tick(Record::Clock(variable))?;
        let stores = &self.memory.stores;
        Rc::make_mut(&mut self.state.ledger).retain(
            |record, _| !matches!(*record, Record::Made(own) if stores[own].variable == variable),
        );
        Ok(())
    }

    pub(super) fn effect(&mut self, effect: Effect, ty: &Ty, operands: &[Expr]) -> Result<Value> {
        self.require_inlining()?;
        let place = self.place.clone();
        let mut values = self.each(operands, Self::lazy)?;
        self.at(&place);
        self.each(&values, Self::keep)?;
        match effect {
            Effect::Store | Effect::Change => {
                let target = values.remove(0);
                let Some((outside, address)) = target.in_memory() else {
                    return self.refuse("expected a buffer, a texture or a workgroup's variable");
                };
                if effect == Effect::Store {
                    self.report_all(&outside.path, values.remove(0), values)?;
                }
                let variable = self.memory.number(&address.key);
                self.forget(variable)?;
            }
            // All invocations run this code, so they can have written only what some path has.
            Effect::Barrier => drop(self.each(0..self.memory.variables.len(), Self::forget)?),
            Effect::EmitVertex => {
                for (number, value) in self.state.globals.clone() {
                    let output = &self.subject.module.globals[number];
                    if output.is_result {
                        self.report(&output.name, value)?;
                    }
                }
                self.memory.emits = true;
                self.report_one_more("vertex")?;
            }
            Effect::Opaque(_) if *ty == Ty::Void => {}
            Effect::Opaque(name) => {
                let clock = Record::Clock(self.memory.number(&format!("{name}()")));
                self.tick(clock)?;
                let key = format!("{name}() at {place}:{}", place.column);
                let (value, now) =
                    (Outside::new(ty.clone(), key, name, Input::Unknown), self.recorded(clock)?);
                return Ok(self.at_time(value, now.id()).into());
            }
        }
        Ok(Value::Void)
    }
}
