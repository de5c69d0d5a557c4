//! A formula, or a function of a shader file, as it was written, with every name resolved and every value typed.
//!
//! Nothing is implicit here. Each conversion is a node, an overload has been chosen, and only a call or an
//! [`Effect`] can have a side effect inside an expression. Operands are evaluated from left to right.

mod expression;
mod leaf;
mod ty;

use super::{Error, Language, Op, Place};
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

pub use expression::{
    Along, Asked, Binary, Builtin, Effect, Expr, Grain, Kind, Level, Lookup, Packing, Query, Unary,
};
pub use leaf::{Access, Leaf};
pub use ty::{Member, Scalar, Structure, Texture, Ty};

pub type Name = Arc<str>;

/// One function, with the functions and the globals that it needs.
#[derive(Debug)]
pub struct Module {
    /// Whose rules hold where the languages differ: for an integer's division, remainder and shifts,
    /// for a float's conversion to an integer, and for a variable that is given no value.
    pub language: Language,
    /// Whether it was traced from Rust. Its comments are then doc comments, and it has WGSL's rules.
    pub is_formula: bool,
    /// Each comes after those that it calls, and the one that was asked for comes last.
    pub functions: Vec<Routine>,
    /// Each comes after those that its value needs.
    pub globals: Vec<Global>,
    /// Why it cannot be printed, if it has an [`Effect`], a store or a look-up that belongs to its host.
    pub unportable: Option<Error>,
    /// Whether it stores to memory or emits vertices, so that its results show only part of what it does.
    pub stores: bool,
}

#[derive(Debug)]
pub struct Routine {
    /// Overloads and functions of different namespaces have different names here.
    pub name: Name,
    pub doc: Name,
    pub place: Place,
    /// Its parameters, and then every variable of its body. Names may repeat.
    pub locals: Vec<Local>,
    /// How each parameter is passed.
    pub parameters: Vec<Passing>,
    pub result: Ty,
    pub body: Vec<Statement>,
    /// The operation that it implements for a GPU, if the CPU has its own way to that.
    pub implements: Option<Op>,
    /// Whether rimlight supplies it in place of an engine's, so that its own lines mean nothing to a user.
    pub is_stand_in: bool,
    /// If rimlight chose the formats of its floats, a hash of that choice, here and in all that it calls.
    pub typing: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Ty,
    /// Whether it or a part of it is assigned to, or is passed other than by value.
    pub is_written: bool,
    /// Its value, if it is declared as a constant.
    pub constant: Option<Expr>,
    /// The domain that a comment states for it, if it is a parameter.
    pub domain: Option<Name>,
}

/// The argument of all but a [`Self::Value`] is a variable or a part of one, of the parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    /// It starts unset, and is copied back.
    Out,
    /// It is copied in, and copied back.
    InOut,
    /// It is the argument itself, as WGSL's pointers and Metal's references are.
    Reference,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    pub comment: Name,
    pub place: Place,
    pub ty: Ty,
    pub start: Start,
    /// The domain that a comment states for it, if it is an input.
    pub domain: Option<Name>,
    /// Whether one of the module's functions writes it.
    pub is_written: bool,
    /// Whether what is written to it is among the results, and not only the shader's own business.
    pub is_result: bool,
    /// Whether it is memory that invocations share, so that to write it is to store.
    pub is_shared: bool,
}

/// What a global holds when the function that was asked for begins.
#[derive(Clone, Debug)]
pub enum Start {
    /// Something from outside: a uniform, a varying, a texture, or what other functions have left.
    Input,
    /// A value, which may depend on inputs. A global that is not written is then a constant.
    Value(Expr),
    Zero,
    Unset,
}

#[derive(Debug)]
pub struct Statement {
    pub place: Place,
    pub comment: Name,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    /// A local of this number begins. With no value it is 0 in WGSL, and unset in the others.
    Declare(usize, Option<Expr>),
    /// `target = value`, or `target += value` and its kin, which read the target first. The target is
    /// a variable or a part of one, and the result of the operator has its type.
    Assign(Expr, Option<Binary>, Expr),
    /// A call or an [`Effect`], for what it writes.
    Evaluate(Expr),
    Block(Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(Box<Loop>),
    /// A case falls through to the next, unless it leaves.
    Switch(Expr, Vec<Case>),
    Leave(Exit, Option<Expr>),
}

/// A statement that jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Continue,
    Break,
    Return,
    Discard,
}

/// Any kind of loop. That of `do … while (c)` has the step `if (!c) break;`.
#[derive(Debug, Default)]
pub struct Loop {
    pub start: Vec<Statement>,
    /// What must hold before each round.
    pub condition: Option<Expr>,
    pub body: Vec<Statement>,
    /// What follows each round, even after a `continue`. It may `break`.
    pub step: Vec<Statement>,
    /// Whether `step` can use the variables that the body declares before its first `continue`, as
    /// WGSL's `continuing` can.
    pub step_sees_body: bool,
}

#[derive(Debug)]
pub struct Case {
    /// Constants of the subject's type.
    pub labels: Vec<Expr>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

impl Module {
    /// Fails with the cause if it cannot be printed in any language.
    pub fn check_portable(&self) -> Result<(), Error> {
        self.unportable.clone().map_or(Ok(()), Err)
    }

    /// Whether it may discard its fragment.
    pub fn discards(&self) -> bool {
        fn discards(statement: &Statement) -> bool {
            matches!(statement.action, Action::Leave(Exit::Discard, _))
                || statement.blocks().into_iter().flatten().any(discards)
        }

        self.functions.iter().flat_map(|routine| &routine.body).any(discards)
    }

    /// The function that was asked for.
    pub fn root(&self) -> &Routine {
        &self.functions[self.functions.len() - 1]
    }
}

impl Statement {
    /// The lists of statements directly inside it.
    pub fn blocks(&self) -> Vec<&[Self]> {
        match &self.action {
            Action::Block(all) => [&all[..]].into(),
            Action::If(_, yes, no) => [&yes[..], no].into(),
            Action::Loop(own) => [&own.start[..], &own.body, &own.step].into(),
            Action::Switch(_, cases) => cases.iter().map(|case| &case.body[..]).collect(),
            _ => Vec::new(),
        }
    }

    /// The expressions directly in it.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.action {
            Action::Declare(_, value) | Action::Leave(_, value) => value.iter().collect(),
            Action::Assign(target, _, value) => [target, value].into(),
            Action::Evaluate(own) | Action::If(own, ..) => [own].into(),
            Action::Switch(subject, cases) => {
                [subject].into_iter().chain(cases.iter().flat_map(|case| &case.labels)).collect()
            }
            Action::Loop(own) => own.condition.iter().collect(),
            Action::Block(_) => Vec::new(),
        }
    }

    /// Whether it holds a `continue` of the loop that it is in.
    pub fn may_continue(&self) -> bool {
        match &self.action {
            Action::Leave(exit, _) => *exit == Exit::Continue,
            Action::Loop(_) => false,
            _ => self.blocks().into_iter().flatten().any(Self::may_continue),
        }
    }
}
