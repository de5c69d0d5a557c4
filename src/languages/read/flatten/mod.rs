//! A [`Module`] to a [`Program`], by running its function on symbols instead of numbers.
//!
//! Both arms of a branch are run, and a loop with a constant bound is unrolled. Variables, matrices,
//! arrays and references exist only here: what is left is numbers, their vectors, selects, and the
//! loops whose rounds are counted at run time.

mod access;
mod builtin;
mod call;
mod expression;
mod flow;
mod integer;
mod interface;
mod loops;
mod matrix;
mod operator;
mod outside;
mod statement;
mod texture;
mod value;

use super::effort::{Effort, Walk};
use super::meaning::{Meaning, Meanings, Members};
use super::source::Result;
use crate::ir::module::{Expr, Local, Module, Name, Scalar};
use crate::ir::{Builder, Place, Program};
use call::Helpers;
use flow::{Jumps, State};
use outside::Intake;
use std::collections::HashMap;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;
use value::Value;

/// A program, and what each scalar or vector that it takes is.
pub struct Flattened {
    pub program: Arc<Program>,
    pub inputs: Vec<(Scalar, Meaning)>,
}

/// What is being flattened.
#[derive(Clone, Copy)]
struct Subject<'a> {
    module: &'a Module,
    /// There are none for a function that may touch nothing but its arguments.
    meanings: Option<(&'a Meanings, &'a Members)>,
    /// Whether its places mean anything to a user.
    has_places: bool,
}

/// A call that is being run.
struct Frame<'a> {
    locals: &'a [Local],
    /// Where each of its locals is in [`State::locals`], while it is in scope.
    slots: Vec<Option<usize>>,
    /// Where it was called, if it is inlined.
    call: Option<Arc<Place>>,
    /// How many calls it is inside.
    depth: usize,
}

/// One program in the making.
struct Flattener<'a> {
    subject: Subject<'a>,
    effort: &'a mut Effort,
    helpers: &'a mut Helpers,
    graph: Builder,
    frame: Frame<'a>,
    place: Place,
    /// For each of [`State::locals`], its name and its number in its function.
    names: Vec<(Name, usize)>,
    state: State,
    /// Whether the code at hand can be reached.
    is_live: bool,
    /// The jumps that have not yet landed.
    jumps: Vec<Jumps>,
    /// What each global held when the function began.
    initial: HashMap<usize, Value>,
    /// The globals that are written, in order.
    written: Vec<usize>,
    inputs: Intake,
    /// The calls within calls that the program makes.
    call_depth: usize,
    /// How many loops are open whose rounds are counted at run time.
    open_loops: usize,
}

/// The program of a module's last function.
pub fn function(
    module: &Module,
    meanings: &Meanings,
    members: &Members,
    effort: &mut Effort,
    has_places: bool,
) -> Result<Flattened> {
    let routine = &module.functions[module.functions.len() - 1];
    let subject = Subject { module, meanings: Some((meanings, members)), has_places };
    let mut helpers = Helpers::new();
    let mut flattener =
        Flattener::new(subject, effort, &mut helpers, &routine.locals, &routine.place);
    let result = flattener.whole_function(routine, meanings)?;
    let program = flattener.graph.finish(&routine.name, &routine.doc, result);
    Ok(Flattened { program, inputs: flattener.inputs.meanings })
}

/// The scalars of an expression among these locals, if they depend on constants alone.
pub fn constants(
    module: &Module,
    locals: &[Local],
    effort: &mut Effort,
    expr: &Expr,
) -> Option<Vec<f64>> {
    let (subject, mut helpers) =
        (Subject { module, meanings: None, has_places: false }, Helpers::new());
    let mut flattener = Flattener::new(subject, effort, &mut helpers, locals, &expr.place);
    let value = flattener.evaluate(expr).ok()?;
    let scalars = flattener.scalars(&value).ok()?;
    scalars.iter().map(|scalar| flattener.graph.known(scalar.id())).collect()
}

impl<'a> Frame<'a> {
    fn new(locals: &'a [Local], call: Option<Arc<Place>>, depth: usize) -> Self {
        Self { locals, slots: vec![None; locals.len()], call, depth }
    }
}

impl Walk for Flattener<'_> {
    fn effort(&mut self) -> &mut Effort {
        self.effort
    }

    fn place(&self) -> &Place {
        &self.place
    }

    fn operations(&self) -> usize {
        self.graph.size
    }
}

impl<'a> Flattener<'a> {
    fn new(
        subject: Subject<'a>,
        effort: &'a mut Effort,
        helpers: &'a mut Helpers,
        locals: &'a [Local],
        place: &Place,
    ) -> Self {
        let mut flattener = Self {
            subject,
            effort,
            helpers,
            graph: Builder::default(),
            frame: Frame::new(locals, None, 0),
            place: place.clone(),
            names: Vec::new(),
            state: State::default(),
            is_live: true,
            jumps: Vec::new(),
            initial: HashMap::new(),
            written: Vec::new(),
            inputs: Intake::default(),
            call_depth: 0,
            open_loops: 0,
        };
        flattener.at(place);
        flattener
    }

    /// Moves to a place in the function that is being run.
    fn at(&mut self, place: &Place) {
        self.place = Place { call: self.frame.call.clone(), ..place.clone() };
        if self.subject.has_places {
            self.graph.at(self.place.clone());
        }
    }

    /// What is said of the inputs. It fails in a function that is to be called, which may not use uniforms,
    /// write globals, discard, or loop at run time. Its caller drops the error and inlines it instead.
    fn require_inlining(&self) -> Result<(&'a Meanings, &'a Members)> {
        self.subject.meanings.ok_or_else(|| self.error("this function has to be inlined"))
    }

    /// Does something in another function, or in none.
    fn in_frame<T>(
        &mut self,
        frame: Frame<'a>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.check_call_depth(frame.depth)?;
        self.spend(frame.locals.len() / 16)?;
        let (outer, place) = (core::mem::replace(&mut self.frame, frame), self.place.clone());
        let done = self.scoped(work);
        self.frame = outer;
        self.at(&place);
        done
    }

    /// Does something, and then forgets the locals that it declared.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let height = self.names.len();
        let done = work(self);
        self.names.drain(height..).for_each(|(_, local)| self.frame.slots[local] = None);
        self.state.locals.truncate(height);
        done
    }

    /// Brings a local into scope.
    fn bind(&mut self, local: usize, value: Value) {
        self.frame.slots[local] = Some(self.names.len());
        self.names.push((self.frame.locals[local].name.clone(), local));
        self.state.locals.push(value);
    }
}
