//! Integers that may have fewer than 32 bits, which a module holds in 32 all the same.
//!
//! Whatever becomes one of Metal's is wrapped. What becomes a `mediump int` or a `min16int` is only marked
//! as [short](Expr::is_short), since the GPU chooses.

use super::Resolver;
use super::composed::{Operand, formula};
use super::term::Term;
use crate::ir::Language;
use crate::ir::module::{Binary, Expr, Kind, Scalar, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, TypeName};
use crate::languages::read::type_names;
use std::vec::Vec;

/// How many bits such an integer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Exact(u32),
    /// 16 or more.
    Relaxed,
}

pub type Narrow = Option<Width>;

/// Whether an operand counts for the precision of an operation, as literals and bools do not.
fn has_precision(expr: &Expr) -> bool {
    match expr.kind {
        _ if expr.ty.scalar() == Some(Scalar::Bool) => false,
        Kind::Local(_) | Kind::Global(_) | Kind::Call(..) | Kind::Lookup(_) => true,
        _ => expr.operands().into_iter().any(has_precision),
    }
}

/// The width of an operation that has the highest precision of its operands, if that is a relaxed one.
fn relaxed_by<'t>(
    operands: impl Iterator<Item = &'t Term> + Clone,
    is_low: fn(&Term) -> bool,
) -> Narrow {
    let is_relaxed =
        operands.clone().any(is_low) && { operands }.all(|own| is_low(own) || !has_precision(own));
    is_relaxed.then_some(Width::Relaxed)
}

/// [`Width::Relaxed`], if an operator or a built-in has that for these operands.
pub fn relaxed<'t>(operands: impl IntoIterator<Item = &'t Term, IntoIter: Clone>) -> Narrow {
    relaxed_by(operands.into_iter(), |own| own.narrow == Some(Width::Relaxed))
}

/// The same for one of GLSL's constructors, which also takes its precision from floats.
pub fn relaxed_constructor(arguments: &[Term]) -> Narrow {
    relaxed_by(arguments.iter(), |own| {
        own.narrow == Some(Width::Relaxed) || own.ty.scalar() == Some(Scalar::F16)
    })
}

/// Marks the literals in a relaxed operation as short. That is needless where the lowest bits of the result
/// follow from those of the operands, as in a sum.
pub fn shorten_literals(operation: &mut Expr) {
    use Binary::{Div, Rem, ShiftRight};

    let operands = match &mut operation.kind {
        Kind::Binary(operator, a, b)
            if operator.compares() || matches!(operator, Div | Rem | ShiftRight) =>
        {
            [&mut **a, b].into()
        }
        Kind::Builtin(_, all) => all.iter_mut().collect(),
        _ => Vec::new(),
    };
    for operand in operands {
        operand.is_short |=
            operand.ty.scalar().is_some_and(Scalar::is_integer) && !has_precision(operand);
    }
}

impl Resolver<'_> {
    /// The bits of the integers in a type, an array of them or a texture of them, if they may be fewer than 32.
    pub(super) fn narrow_of(&mut self, written: Option<&TypeName>) -> Narrow {
        let language = self.language();
        match written? {
            TypeName::Short(_) => Some(Width::Relaxed),
            TypeName::Named(_, None) if !matches!(language, Language::Metal | Language::Hlsl) => {
                None
            }
            TypeName::Named(name, None) if type_names::built_in(name, language).is_some() => {
                match language {
                    Language::Metal if name.contains("short") => Some(Width::Exact(16)),
                    Language::Metal if name.contains("char") => Some(Width::Exact(8)),
                    _ => (name.starts_with("min16") && name.contains("int"))
                        .then_some(Width::Relaxed),
                }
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
        let written = written.filter(|_| self.language() != Language::Wgsl)?;
        self.in_scope_of(id, |this| Ok(this.narrow_of(Some(written)))).ok()?
    }

    /// The same for a member of a struct.
    pub(super) fn narrow_member(&mut self, whole: &Ty, index: usize) -> Narrow {
        let has_floats = whole.part(index).element().is_some_and(Scalar::is_float);
        let id = (!has_floats).then(|| self.declaration_of_struct(whole))??;
        let unit = self.library.modules[id.module].clone();
        let Definition::Struct(_, members) = &unit.item(id).definition else { return None };
        self.narrow_in(id, members[index].ty.as_ref())
    }

    /// Wraps integers to so many bits, or marks them as short. Anything else stays as it is.
    pub(super) fn narrowed(&mut self, mut term: Term, narrow: Narrow) -> Result<Term> {
        if narrow == Some(Width::Relaxed) && term.ty.element().is_some_and(Scalar::is_integer) {
            term.expr.is_short |= term.narrow != narrow && term.ty.is_data();
            return Ok(Term { narrow, ..term });
        }
        let (Some(Width::Exact(bits)), Ty::Number(scalar @ (Scalar::I32 | Scalar::U32), _)) =
            (narrow, &term.ty)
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

    /// What an operator makes of its operands. In Metal a narrow scalar becomes an `int` first, but a vector
    /// stays narrow.
    pub(super) fn promoting<const N: usize>(
        &mut self,
        operands: [Term; N],
        operator: impl FnOnce(&mut Self, [Term; N]) -> Result<Term>,
    ) -> Result<Term> {
        if self.language() != Language::Metal {
            let (narrow, mut result) = (relaxed(&operands), operator(self, operands)?);
            if narrow.is_some() {
                shorten_literals(&mut result.expr);
            }
            return self.narrowed(result, narrow);
        }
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
