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
mod input;
mod integer;
mod interface;
mod ledger;
mod loops;
mod matrix;
mod memory;
mod operator;
mod outside;
mod statement;
mod texture;
mod value;
mod writes;

use super::effort::{Effort, Result, Walk};
use crate::ir::module::{Expr, Local, Module, Scalar, Ty};
use crate::ir::{Builder, Place, Program};
use call::Helpers;
use flow::{Jumps, State};
use memory::Memory;
use outside::Inputs;
use std::collections::HashMap;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;
use value::Value;

pub use input::{Answers, Declarations, Input};
pub use interface::result_name;

/// A program, and what each scalar or vector that it takes is.
pub struct Flattened {
    pub program: Arc<Program>,
    pub inputs: Vec<(Scalar, Input)>,
    /// Each result's type, with the parameter or the global that it is left in, unless it is returned.
    pub outputs: Vec<(Ty, Input)>,
    pub answers: Answers,
}

/// What is being flattened.
#[derive(Clone, Copy)]
struct Subject<'a> {
    module: &'a Module,
    /// There are none for a function that may touch nothing but its arguments.
    declarations: Option<&'a dyn Declarations>,
    /// Whether nodes get their places. Those in a formula would mean nothing to a user.
    has_places: bool,
    /// Whether it is a constant expression, which a compiler computes with all 32 bits.
    is_constant: bool,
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
    /// Whether it is a call of an engine's function, all of which happens at the place of the call.
    is_stand_in: bool,
}

/// Runs a function on symbols, and so makes its program.
struct Executor<'a> {
    subject: Subject<'a>,
    effort: &'a mut Effort,
    helpers: &'a mut Helpers,
    graph: Builder,
    frame: Frame<'a>,
    place: Place,
    /// For each of [`State::locals`], its number in its function.
    numbers: Vec<usize>,
    state: State,
    /// Whether the code at hand can be reached.
    is_live: bool,
    /// The jumps that have not yet landed.
    jumps: Vec<Jumps>,
    /// What each global held when the function began.
    initial: HashMap<usize, Value>,
    /// The globals that are written, in order.
    written: Vec<usize>,
    inputs: Inputs,
    memory: Memory,
    /// The calls within calls that the program makes.
    call_depth: usize,
    /// How many loops are open whose rounds are counted at run time.
    open_loops: usize,
}

/// The program of a module's last function.
pub fn function(
    module: &Module,
    declarations: &dyn Declarations,
    effort: &mut Effort,
    has_places: bool,
) -> Result<Flattened> {
    let (routine, recorder) = (module.root(), input::Recorder(declarations, Default::default()));
    let declarations: &dyn Declarations = &recorder;
    let subject =
        Subject { module, declarations: Some(declarations), has_places, is_constant: false };
    let mut helpers = Helpers::new();
    let mut executor =
        Executor::new(subject, effort, &mut helpers, &routine.locals, &routine.place);
    let (result, outputs) = executor.whole_function(routine, declarations)?;
    let program = executor.program(routine, &result)?;
    Ok(Flattened { program, inputs: executor.inputs.leaves, outputs, answers: recorder.1.take() })
}

/// The scalars of an expression among these locals, if they depend on constants alone.
pub fn constants(
    module: &Module,
    locals: &[Local],
    effort: &mut Effort,
    expr: &Expr,
) -> Option<Vec<f64>> {
    let (subject, mut helpers) = (
        Subject { module, declarations: None, has_places: false, is_constant: true },
        Helpers::new(),
    );
    let mut executor = Executor::new(subject, effort, &mut helpers, locals, &expr.place);
    let value = executor.evaluate(expr).ok()?;
    let scalars = executor.scalars(&value).ok()?;
    scalars.iter().map(|scalar| executor.graph.known(scalar.id())).collect()
}

impl<'a> Frame<'a> {
    fn new(locals: &'a [Local], call: Option<Arc<Place>>, depth: usize) -> Self {
        Self { locals, slots: vec![None; locals.len()], call, depth, is_stand_in: false }
    }
}

impl Walk for Executor<'_> {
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

impl<'a> Executor<'a> {
    fn new(
        subject: Subject<'a>,
        effort: &'a mut Effort,
        helpers: &'a mut Helpers,
        locals: &'a [Local],
        place: &Place,
    ) -> Self {
        let mut executor = Self {
            subject,
            effort,
            helpers,
            graph: Builder::default(),
            frame: Frame::new(locals, None, 0),
            place: place.clone(),
            numbers: Vec::new(),
            state: State::default(),
            is_live: true,
            jumps: Vec::new(),
            initial: HashMap::new(),
            written: Vec::new(),
            inputs: Inputs::default(),
            memory: Memory::default(),
            call_depth: 0,
            open_loops: 0,
        };
        executor.at(place);
        executor
    }

    /// Moves to a place in the function that is being run.
    fn at(&mut self, place: &Place) {
        self.place = match &self.frame.call {
            Some(call) if self.frame.is_stand_in => Place::clone(call),
            call => Place { call: call.clone(), ..place.clone() },
        };
        if self.subject.has_places {
            self.graph.at(self.place.clone());
        }
    }

    /// Fails in a function that is being tried as a program of its own, which may not use uniforms, write
    /// globals, discard, or loop at run time. Its caller then drops the error and inlines it. In any other
    /// function it gives the declarations of the inputs.
    fn require_inlining(&self) -> Result<&'a dyn Declarations> {
        self.subject.declarations.ok_or_else(|| self.error("this function has to be inlined"))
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
        let height = self.numbers.len();
        let done = work(self);
        self.numbers.drain(height..).for_each(|local| self.frame.slots[local] = None);
        self.state.locals.truncate(height);
        done
    }

    /// Brings a local into scope.
    fn bind(&mut self, local: usize, value: Value) {
        self.frame.slots[local] = Some(self.numbers.len());
        self.numbers.push(local);
        self.state.locals.push(value);
    }
}
