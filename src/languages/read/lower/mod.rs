//! Syntax trees to programs, by running a function on symbols instead of numbers.
//!
//! Loops are unrolled and both arms of a branch are run. Variables, matrices, arrays, integers and
//! pointers exist only here: what is left in the program is floats, their vectors, and selects.

mod access;
mod arithmetic;
mod builtin;
mod call;
mod composed;
mod construct;
mod convert;
mod expression;
mod flow;
mod graph;
mod hints;
mod integer;
mod interface;
mod matrix;
mod names;
mod outside;
mod statement;
mod texture;
mod types;
mod value;

use super::library::{ItemId, Library};
use super::limits;
use super::module::Module;
use super::source::{Result, fault};
use super::syntax::Name;
use super::ty::Ty;
use crate::catalog::Error;
use crate::ir::Language;
use crate::ir::Place;
use core::fmt::Display;
use flow::{Departure, State};
use graph::Graph;
use outside::Intake;
use std::collections::HashMap;
use std::format;
use std::sync::Arc;
use std::vec::Vec;
use value::Lowered;

pub use interface::function;

/// What is shared with the functions that are read as programs of their own along the way.
#[derive(Default)]
struct Effort {
    /// The steps taken.
    work: usize,
    /// The expressions, statements and types that are open.
    open: usize,
    /// The functions, constants and types that are being read, outermost first.
    under_way: Vec<ItemId>,
    /// The name of the function that was asked for, if an engine's built-ins depend on it.
    stage: Option<&'static str>,
}

/// Where names are looked up.
#[derive(Clone)]
struct CallFrame {
    /// The function or other item that is being read.
    item: ItemId,
    module: Arc<Module>,
    /// The first of the locals that it can see.
    base: usize,
    /// What it returns.
    result: Ty,
}

/// One program in the making.
struct Lowering<'a> {
    library: &'a mut Library,
    effort: &'a mut Effort,
    graph: Graph,
    frame: CallFrame,
    /// The line that errors and new nodes belong to.
    place: Place,
    /// The name of each local, and the locals of each name.
    names: Vec<Name>,
    slots: HashMap<Name, Vec<usize>>,
    state: State,
    /// Whether the code at hand can be reached.
    is_live: bool,
    /// The jumps that have not yet landed.
    departures: Vec<Departure>,
    /// What each global held when the function began.
    initial: HashMap<ItemId, Lowered>,
    /// The globals that are written, in order.
    written: Vec<ItemId>,
    inputs: Intake,
    purpose: Purpose,
    /// The calls within calls that the program makes.
    call_depth: usize,
}

/// Why a function is read.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// It was asked for, and is where a shader starts: private globals have their first values.
    EntryPoint,
    /// It was asked for, and is any other function.
    Function,
    /// It is to be called, so it may touch nothing but its arguments.
    Helper,
}

impl<'a> Lowering<'a> {
    fn new(
        library: &'a mut Library,
        effort: &'a mut Effort,
        item: ItemId,
        purpose: Purpose,
    ) -> Self {
        let module = library.modules[item.module].clone();
        let place = module.item(item).place.clone();
        let mut graph = Graph::default();
        if !module.is_engine {
            graph.at(&place);
        }
        Self {
            library,
            effort,
            graph,
            frame: CallFrame { item, module, base: 0, result: Ty::Void },
            place,
            names: Vec::new(),
            slots: HashMap::new(),
            state: State::default(),
            is_live: true,
            departures: Vec::new(),
            initial: HashMap::new(),
            written: Vec::new(),
            inputs: Intake::default(),
            purpose,
            call_depth: 0,
        }
    }

    fn language(&self) -> Language {
        self.frame.module.language
    }

    /// Whether the language turns any number into any other without being asked.
    fn is_lenient(&self) -> bool {
        matches!(self.language(), Language::Hlsl | Language::Metal)
    }

    /// Moves to a line, unless that is one of an engine's built-ins.
    fn at(&mut self, place: &Place) {
        if !self.frame.module.is_engine {
            self.place = place.clone();
            self.graph.at(place);
        }
    }

    fn error(&self, cause: impl Display) -> Error {
        fault(&self.place, cause)
    }

    fn refuse<T>(&self, cause: impl Display) -> Result<T> {
        Err(self.error(cause))
    }

    /// Fails for a [`Purpose::Helper`], which may not use uniforms, write globals or discard. Its
    /// caller drops the error and inlines it instead.
    fn touch_outside(&self) -> Result<()> {
        if self.purpose == Purpose::Helper {
            self.refuse("this function has to be inlined")
        } else {
            Ok(())
        }
    }

    /// Counts steps against the limits. With 0 it only checks them.
    fn spend(&mut self, work: usize) -> Result<()> {
        self.effort.work = self.effort.work.saturating_add(work);
        let (limit, what) = if self.graph.size > limits::OPERATIONS {
            (limits::OPERATIONS, "operations")
        } else if self.effort.work > limits::WORK {
            (limits::WORK, "steps")
        } else {
            return Ok(());
        };
        self.refuse(format!(
            "with its loops and calls unrolled, the function passes the limit of {limit} {what}"
        ))
    }

    /// Does something that may recurse, within the limit on nesting.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        if self.effort.open == limits::OPEN {
            return self.refuse(format!(
                "with its callers, this nests past the limit of {}",
                limits::OPEN
            ));
        }
        self.effort.open += 1;
        let done = work(self);
        self.effort.open -= 1;
        done
    }

    fn check_call_depth(&self, depth: usize) -> Result<()> {
        let limit = limits::CALL_DEPTH;
        if depth > limit {
            return self.refuse(format!("calls and definitions nest past the limit of {limit}"));
        }
        Ok(())
    }

    /// Reads the item `id`, which must not need itself.
    fn within<T>(&mut self, id: ItemId, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let module = &self.library.modules[id.module];
        if self.effort.under_way.contains(&id) {
            return self.refuse(format!("`{}` depends on itself", module.item(id).name));
        }
        self.check_call_depth(self.effort.under_way.len())?;
        self.effort.under_way.push(id);
        let done = self.seen_from(id, work);
        self.effort.under_way.pop();
        done
    }

    /// Does something as the item `id` sees the world: in its module, and without the caller's locals.
    fn seen_from<T>(&mut self, id: ItemId, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let module = self.library.modules[id.module].clone();
        let frame = CallFrame {
            item: id,
            module: module.clone(),
            base: self.names.len(),
            result: Ty::Void,
        };
        let (frame, place) = (core::mem::replace(&mut self.frame, frame), self.place.clone());
        self.at(&module.item(id).place);
        let done = self.scoped(work);
        self.frame = frame;
        self.at(&place);
        done
    }

    /// Does something, and then forgets the locals that it declared.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let height = self.names.len();
        let done = work(self);
        for name in self.names.drain(height..) {
            self.slots.entry(name).or_default().pop();
        }
        self.state.locals.truncate(height);
        done
    }

    /// Declares a local, and gives its slot.
    fn bind(&mut self, name: &Name, value: Lowered) -> usize {
        self.slots.entry(name.clone()).or_default().push(self.names.len());
        self.names.push(name.clone());
        self.state.locals.push(value);
        self.names.len() - 1
    }

    /// Does `work` for each item, and stops at the first error.
    fn each<A, T>(
        &mut self,
        items: impl IntoIterator<Item = A>,
        mut work: impl FnMut(&mut Self, A) -> Result<T>,
    ) -> Result<Vec<T>> {
        let step = |item: A| -> Result<T> {
            self.spend(1)?;
            work(self, item)
        };
        items.into_iter().map(step).collect()
    }
}
