//! Turning a value into another type.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Kind, Scalar, Ty};
use crate::languages::read::source::Result;
use std::vec::Vec;
use std::{format, vec};

/// The [distance](Resolver::distance) from an integer to any float.
pub const INTEGER_TO_FLOAT: usize = 4;

impl Resolver<'_> {
    /// How far a value must be changed to be assigned or passed as another type, if it can be. The
    /// numbers only rank overloads: another scalar is nearest, then a scalar that fills, then a cut.
    pub(super) fn distance(&self, from: &Ty, to: &Ty) -> Option<usize> {
        let cuts = self.language() == Language::Hlsl;
        let scalars = || self.scalar_distance(from.scalar()?, to.scalar()?);
        match (from, to) {
            _ if from == to => Some(0),
            (Ty::Number(_, len), Ty::Number(_, wanted)) => {
                let shape = match len {
                    _ if len == wanted => 0,
                    1 => self.converts_implicitly().then_some(32)?,
                    _ => (cuts && len > wanted).then_some(128)?,
                };
                Some(scalars()? + shape)
            }
            (Ty::Number(_, 1), Ty::Matrix(..)) => cuts.then_some(64),
            (Ty::Matrix(..), Ty::Matrix(scalar, ..)) if from.of(*scalar) == *to => scalars(),
            (Ty::Matrix(_, count, len), Ty::Matrix(_, fewer, shorter)) => {
                (cuts && count >= fewer && len >= shorter).then_some(128)
            }
            (Ty::Array(from, len), Ty::Array(to, wanted))
                if len == wanted || len.is_none() || wanted.is_none() =>
            {
                self.distance(from, to)
            }
            (Ty::Texture(from), Ty::Texture(to)) => Some(
                usize::from((from.is_cube, from.dimensions) != (to.is_cube, to.dimensions)) + 1,
            ),
            (Ty::Texture(_) | Ty::Sampler, Ty::Texture(_) | Ty::Sampler) => Some(1),
            (Ty::Missing(_), _) | (_, Ty::Missing(_)) => Some(512),
            _ => None,
        }
    }

    fn scalar_distance(&self, from: Scalar, to: Scalar) -> Option<usize> {
        use Scalar::{F16, F32, I32, U32};

        match (from, to) {
            _ if from == to => Some(0),
            // GLSL's precision is no part of a signature.
            (F16, F32) | (F32, F16) if self.language().is_glsl() => Some(0),
            (F16, F32) | (I32, U32) | (U32, I32) => Some(1),
            (F32, F16) => Some(2),
            (I32 | U32, F32) => Some(INTEGER_TO_FLOAT - 1),
            (I32 | U32, F16) => Some(INTEGER_TO_FLOAT),
            _ => self.converts_implicitly().then_some(8),
        }
    }

    /// Converts a value as an assignment does.
    pub(super) fn convert(&mut self, term: Term, ty: &Ty) -> Result<Term> {
        match (&term.ty.clone(), ty) {
            (from, _) if from == ty => Ok(self.materialized(term)),
            (Ty::Missing(error), _) | (_, Ty::Missing(error)) => Err(error.clone()),
            (from, _) if self.distance(from, ty).is_none() => {
                self.refuse(format!("expected {ty}, but found {from}"))
            }
            (Ty::Array(from, Some(len)), Ty::Array(to, _)) if from != to => {
                let (ty, is_listed) =
                    (Ty::Array(to.clone(), Some(*len)), matches!(term.kind, Kind::Construct(_)));
                if !is_listed
                    && from.scalar().is_some_and(Scalar::is_float)
                    && from.of(Scalar::F32) == to.of(Scalar::F32)
                    && to.scalar().is_some_and(Scalar::is_float)
                {
                    return Ok(self.term(ty, Kind::Convert(term.boxed())));
                }
                let parts = self.parts(term)?;
                let parts = self.each(parts, |this, part| this.convert(part, to))?;
                Ok(self.made_of(ty, parts, Kind::Construct))
            }
            (_, Ty::Number(..) | Ty::Matrix(..)) => self.cast(term, ty),
            _ => Ok(term),
        }
    }

    /// Converts a value as HLSL's `(type) value` does: a scalar fills, and anything larger is cut.
    pub(super) fn cast(&mut self, term: Term, ty: &Ty) -> Result<Term> {
        match (&term.ty.clone(), ty) {
            (from, _) if from == ty => Ok(self.materialized(term)),
            (Ty::Number(_, from), &Ty::Number(scalar, len)) if *from >= len => {
                let cut = self.swizzled(term, (0..len).collect());
                Ok(self.with_scalar(cut, scalar))
            }
            (Ty::Number(_, 1), &Ty::Number(scalar, len)) => {
                let term = self.with_scalar(term, scalar);
                Ok(self.swizzled(term, vec![0; len]))
            }
            (Ty::Number(_, 1), _)
                if matches!(term.kind, Kind::Number(0.0)) && ty.count().is_some() =>
            {
                Ok(self.term(ty.clone(), Kind::Zero))
            }
            (Ty::Number(_, 1), Ty::Matrix(..) | Ty::Array(..) | Ty::Struct(_)) => {
                let term = self.reusable(term)?;
                self.part_by_part(ty, |this, _, part| this.cast(term.clone(), part))
            }
            (from @ Ty::Matrix(..), &Ty::Matrix(scalar, ..)) if from.of(scalar) == *ty => {
                Ok(self.with_scalar(term, scalar))
            }
            (Ty::Matrix(_, count, _), Ty::Matrix(_, fewer, _)) if count >= fewer => {
                let vectors = self.parts(term)?;
                self.part_by_part(ty, |this, index, part| this.cast(vectors[index].clone(), part))
            }
            (from @ (Ty::Number(..) | Ty::Matrix(..)), Ty::Number(..) | Ty::Matrix(..))
                if from.size() >= ty.size() =>
            {
                let scalars = self.scalars(term)?;
                self.fill(ty, &mut scalars.into_iter())
            }
            (Ty::Missing(error), _) => Err(error.clone()),
            (from, _) => self.refuse(format!("cannot convert {from} to {ty}")),
        }
    }

    /// Components of a scalar or a vector.
    pub(super) fn swizzled(&self, term: Term, picked: Vec<usize>) -> Term {
        let ty = Ty::Number(term.ty.scalar().unwrap_or_default(), picked.len());
        let exact = term.exact.as_ref().map(|all| picked.iter().map(|&at| all[at]).collect());
        let is_abstract = term.is_abstract;
        let kind = match term.ty.size() {
            len if picked.iter().copied().eq(0..len) => return Term { is_pointer: false, ..term },
            1 => Kind::Construct([term.expr].into()),
            _ => Kind::Swizzle(term.boxed(), picked),
        };
        Term { is_abstract, exact, ..self.term(ty, kind) }
    }

    /// A value's component, vector, element or member of this number, which it must have.
    pub(super) fn part(&self, whole: Term, index: usize) -> Term {
        let (ty, is_abstract) = (whole.ty.part(index), whole.is_abstract);
        let kind = match whole.ty {
            Ty::Number(..) => return self.swizzled(whole, [index].into()),
            Ty::Struct(_) => Kind::Member(whole.boxed(), index),
            _ => Kind::Index(whole.boxed(), self.number(Scalar::I32, index as f64).boxed()),
        };
        Term { is_abstract, ..self.term(ty, kind) }
    }

    /// All of a value's parts.
    pub(super) fn parts(&mut self, whole: Term) -> Result<Vec<Term>> {
        let count = self.count(&whole.ty)?;
        if let Kind::Construct(parts) = &whole.kind
            && parts.len() == count
            && whole.exact.is_none()
        {
            let part =
                |own: &_| Term { is_abstract: whole.is_abstract, ..Term::from(Clone::clone(own)) };
            return Ok(parts.iter().map(part).collect());
        }
        let whole = if whole.ty.size() > 1 { self.reusable(whole)? } else { whole };
        self.each(0..count, |this, index| Ok(this.part(whole.clone(), index)))
    }

    /// Every scalar in a value, in order.
    pub(super) fn scalars(&mut self, whole: Term) -> Result<Vec<Term>> {
        let (is_vector, parts) = (matches!(whole.ty, Ty::Number(..)), self.parts(whole)?);
        if is_vector { Ok(parts) } else { Ok(self.each(parts, Self::scalars)?.concat()) }
    }

    /// A value whose parts `make` gives, from their numbers and types.
    pub(super) fn part_by_part(
        &mut self,
        ty: &Ty,
        mut make: impl FnMut(&mut Self, usize, &Ty) -> Result<Term>,
    ) -> Result<Term> {
        let count = self.count(ty)?;
        let mut parts = self.each(0..count, |this, index| make(this, index, &ty.part(index)))?;
        Ok(match ty {
            Ty::Number(_, 1) => parts.remove(0),
            _ => self.made_of(ty.clone(), parts, Kind::Construct),
        })
    }

    /// A value of the type `ty` from the next of these scalars.
    pub(super) fn fill(
        &mut self,
        ty: &Ty,
        scalars: &mut dyn Iterator<Item = Term>,
    ) -> Result<Term> {
        let Ty::Number(scalar, 1) = ty else {
            return self.part_by_part(ty, |this, _, part| this.fill(part, scalars));
        };
        let next = scalars.next().ok_or_else(|| self.error("there are too few values here"))?;
        Ok(self.with_scalar(next, *scalar))
    }

    /// What a scalar or a vector is made of, and its length.
    pub(super) fn shape(&self, term: &Term) -> Result<(Scalar, usize)> {
        match &term.ty {
            Ty::Number(scalar, len) => Ok((*scalar, *len)),
            Ty::Missing(error) => Err(error.clone()),
            other => self.refuse(format!("expected a scalar or a vector, but found {other}")),
        }
    }

    /// The length that scalars and vectors have in common. HLSL cuts longer vectors.
    pub(super) fn common_len(&self, operands: &[Term]) -> Result<usize> {
        let mut shortest = 1;
        for operand in operands {
            let (_, len) = self.shape(operand)?;
            if len > 1 && shortest > 1 && len != shortest && self.language() != Language::Hlsl {
                return self.refuse(format!("vectors of {shortest} and {len} do not go together"));
            }
            shortest =
                if len == 1 || shortest == 1 { len.max(shortest) } else { len.min(shortest) };
        }
        Ok(shortest)
    }

    /// Scalars and vectors as the operands of one operation, and its type. They are made of their
    /// [`common_scalar`], and the vectors have one length.
    pub(super) fn unified(
        &mut self,
        operands: Vec<Term>,
        least: Scalar,
    ) -> Result<(Vec<Term>, Ty)> {
        let (scalar, len) = (common_scalar(&operands, least), self.common_len(&operands)?);
        let operands = self.each(operands, |this, operand| {
            let ty = Ty::Number(scalar, len.min(operand.ty.size()));
            this.cast(operand, &ty)
        })?;
        Ok((operands, Ty::Number(scalar, len)))
    }
}

/// What an operation on these operands is done in. It is no less than `least`, where F32 stands for any
/// float: an operand that is a half makes it one, unless another has more precision of its own.
pub fn common_scalar(operands: &[Term], least: Scalar) -> Scalar {
    let scalars = |only_concrete: bool| {
        let counted = operands.iter().filter(move |own| !(only_concrete && own.is_abstract));
        counted.filter_map(|own| own.ty.scalar())
    };
    match scalars(true).max() {
        Some(Scalar::F16) => Scalar::F16,
        _ => scalars(false).fold(least, Scalar::max),
    }
}
