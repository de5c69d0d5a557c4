//! Metal's integers of 8 and 16 bits. A module holds them in 32, and wraps whatever becomes one.

use super::Resolver;
use super::composed::{Operand, formula};
use super::term::Term;
use crate::ir::Language;
use crate::ir::module::{Binary, Kind, Scalar, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, TypeName};
use crate::languages::read::type_names;

/// How many bits such an integer has.
pub type Narrow = Option<u32>;

impl Resolver<'_> {
    /// The bits of the integers in a type, an array of them or a texture of them, if they are fewer than 32.
    pub(super) fn narrow_of(&mut self, written: Option<&TypeName>) -> Narrow {
        match written.filter(|_| self.language() == Language::Metal)? {
            TypeName::Named(name, None)
                if type_names::built_in(name, Language::Metal).is_some() =>
            {
                [("short", 16), ("char", 8)]
                    .into_iter()
                    .find(|own| name.contains(own.0))
                    .map(|own| own.1)
            }
            TypeName::Named(name, None) => {
                let id = self.declaration_of_type(name).ok()??;
                let unit = self.library.modules[id.module].clone();
                let Definition::Alias(ty) = &unit.item(id).definition else { return None };
                self.within(id, |this| Ok(this.narrow_of(Some(ty)))).ok()?
            }
            TypeName::Named(_, Some(inner))
            | TypeName::Array(inner, _)
            | TypeName::Pointer(inner)
            | TypeName::Half(inner) => self.narrow_of(Some(inner)),
        }
    }

    /// The same for a type that is written in another item.
    pub(super) fn narrow_in(&mut self, id: ItemId, written: Option<&TypeName>) -> Narrow {
        let written = written.filter(|_| self.language() == Language::Metal)?;
        self.in_scope_of(id, |this| Ok(this.narrow_of(Some(written)))).ok()?
    }

    /// The same for a member of a struct.
    pub(super) fn narrow_member(&mut self, whole: &Ty, index: usize) -> Narrow {
        let id =
            (self.language() == Language::Metal).then(|| self.declaration_of_struct(whole))??;
        let unit = self.library.modules[id.module].clone();
        let Definition::Struct(_, members) = &unit.item(id).definition else { return None };
        self.narrow_in(id, members[index].ty.as_ref())
    }

    /// Wraps integers to so many bits. Anything else stays as it is.
    pub(super) fn narrowed(&mut self, term: Term, narrow: Narrow) -> Result<Term> {
        let (Some(bits), Ty::Number(scalar @ (Scalar::I32 | Scalar::U32), _)) = (narrow, &term.ty)
        else {
            return Ok(Term { narrow: narrow.filter(|_| term.ty.scalar().is_none()), ..term });
        };
        let (mask, spare) = ((1_u32 << bits) - 1, 32 - bits);
        let fits =
            matches!(term.kind, Kind::Number(own) if (0.0..=f64::from(mask / 2)).contains(&own));
        let cut = match scalar {
            _ if fits => term,
            Scalar::U32 => formula!(self, [term BitAnd mask]),
            _ => formula!(self, [[term ShiftLeft spare] ShiftRight spare]),
        };
        Ok(Term { narrow, ..cut })
    }

    /// What an operator makes of its operands. A narrow scalar becomes an `int` first, but a vector stays narrow.
    pub(super) fn promoting<const N: usize>(
        &mut self,
        operands: [Term; N],
        operator: impl FnOnce(&mut Self, [Term; N]) -> Result<Term>,
    ) -> Result<Term> {
        let narrow = operands
            .iter()
            .find(|own| own.ty.size() > 1)
            .and_then(|own| Some((own.narrow?, own.ty.scalar()?)));
        let operands = operands.map(|own| match (narrow, own.ty.scalar()) {
            (Some((_, scalar)), Some(Scalar::I32 | Scalar::U32)) => self.with_scalar(own, scalar),
            (None, Some(Scalar::U32)) if own.narrow.is_some() => self.with_scalar(own, Scalar::I32),
            _ => own,
        });
        let result = operator(self, operands)?;
        self.narrowed(result, narrow.map(|own| own.0))
    }
}
