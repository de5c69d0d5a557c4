//! Pointers into buffers. One is a buffer's array, or the address of one of its elements.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Binary, Kind, Scalar, Ty};
use crate::languages::read::source::Result;
use std::format;

impl Resolver<'_> {
    pub(super) fn first_element(&mut self, array: Term) -> Result<Term> {
        self.index(Term { is_pointer: false, ..array }, self.integer_literal(0, None))
    }

    /// Whether `Block(value)` makes one of GLSL's buffer references, and not an array of one struct.
    pub(super) fn is_buffer_reference(&self, target: &Ty, value: &Ty) -> bool {
        self.language() == Language::Glsl && matches!(target, Ty::Struct(_)) && target != value
    }

    /// The buffer at an address, as an element of an array that has one for each pair of words.
    pub(super) fn at_address(&mut self, pointer: &Ty, address: Term) -> Result<Term> {
        if address.ty.struct_name() != Some("uint64_t") && address.ty != Ty::Number(Scalar::U32, 2)
        {
            return self
                .refuse(format!("expected an address of 64 bits, but found {}", address.ty));
        }
        let target = pointer.part(0);
        let name = target.struct_name().unwrap_or_default();
        let all = Ty::Array(Ty::Array(pointer.clone().into(), None).into(), None);
        let all = self.implied(format!("every {name}"), name, all);
        self.mark_unportable("this makes a pointer from an address");
        self.parts(address)?.into_iter().try_fold(all, |whole, word| self.index(whole, word))
    }

    /// Whether a term is one of Metal's pointers, or an array that may stand for one.
    pub(super) fn is_address(&self, term: &Term) -> bool {
        self.language() == Language::Metal && (term.is_pointer || matches!(term.ty, Ty::Array(..)))
    }

    /// The address of the element that lies so many after the one that a pointer has.
    pub(super) fn moved(&mut self, pointer: Term, operator: Binary, offset: Term) -> Result<Term> {
        let narrow = pointer.narrow;
        let element = match pointer.expr.kind {
            _ if !pointer.is_pointer && operator == Binary::Add => self.index(pointer, offset)?,
            _ if pointer.is_pointer && matches!(offset.kind, Kind::Number(0.0)) => pointer,
            Kind::Index(array, index)
                if pointer.is_pointer && matches!(array.ty, Ty::Array(..)) =>
            {
                let index = self.binary(operator, (*index).into(), offset)?;
                self.index((*array).into(), index)?
            }
            _ => return self.refuse("only a pointer into an array can be moved"),
        };
        Ok(Term { is_pointer: true, narrow, ..element })
    }
}
