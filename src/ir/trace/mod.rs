//! Makes a [`Module`] of a formula, by running it on symbols that record what is done to them.

mod routine;
mod symbol;
mod tape;
mod types;
mod variables;

use super::Language;
use super::module::{Module, Ty};
use crate::math::Formula;
use crate::math::internal::{Decompose, Flat, Triple};
use core::cell::RefCell;
use symbol::Symbol;
use tape::{Form, Tape};

/// The module that `F` is.
pub fn trace<F: Formula>() -> Module {
    let tape: RefCell<Tape> = RefCell::default();
    let zero = Symbol::record(&tape, Ty::FLOAT, Form::Bits(0), &[]);
    let mut results = std::vec![zero; F::Output::LEN];
    F::call::<Triple<Symbol<'_>>>(Flat(0, |_| zero), results.as_mut_slice());
    let module = Module {
        language: Language::Wgsl,
        is_formula: true,
        functions: [].into(),
        globals: [].into(),
        unportable: None,
        stores: false,
    };
    routine::complete(module, &tape.borrow())
}
