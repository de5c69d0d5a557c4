//! Turning a value into another type.

use super::Lowering;
use super::value::{Lowered, Outside, Whole};
use crate::ir::Language;
use crate::ir::{Id, Op};
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::ty::{Element, Ty};
use std::vec::Vec;
use std::{format, vec};

/// The [distance](Lowering::distance) from an integer to a float.
pub const INTEGER_TO_FLOAT: usize = 2;

impl Lowering<'_> {
    /// How far a value must be changed to be assigned or passed as another type, if it can be. The
    /// numbers only rank overloads: another element is nearest, then a scalar that fills, then a cut.
    pub(super) fn distance(&self, from: &Ty, to: &Ty) -> Option<usize> {
        let cuts = self.language() == Language::Hlsl;
        match (from, to) {
            _ if from == to => Some(0),
            (Ty::Number(from, len), Ty::Number(to, wanted)) => {
                let kind = match (from, to) {
                    _ if from == to => 0,
                    (Element::Int, Element::Uint) | (Element::Uint, Element::Int) => 1,
                    (Element::Int | Element::Uint, Element::Float) => INTEGER_TO_FLOAT,
                    _ => self.is_lenient().then_some(4)?,
                };
                let shape = match len {
                    _ if len == wanted => 0,
                    1 => self.is_lenient().then_some(16)?,
                    _ => (cuts && len > wanted).then_some(64)?,
                };
                Some(kind + shape)
            }
            (Ty::Number(_, 1), Ty::Matrix(..)) => cuts.then_some(32),
            (Ty::Matrix(count, len), Ty::Matrix(fewer, shorter)) => {
                (cuts && count >= fewer && len >= shorter).then_some(64)
            }
            (Ty::Array(from, len), Ty::Array(to, wanted))
                if len == wanted || len.is_none() || wanted.is_none() =>
            {
                self.distance(from, to)
            }
            (Ty::Pointer(_), Ty::Pointer(_)) => Some(0),
            (Ty::Texture(_) | Ty::Sampler, Ty::Texture(_) | Ty::Sampler) => Some(1),
            (Ty::Missing(_), _) | (_, Ty::Missing(_)) => Some(256),
            _ => None,
        }
    }

    /// Converts a value as an assignment does.
    pub(super) fn convert(&mut self, value: Lowered, ty: &Ty) -> Result<Lowered> {
        match (value.ty(), ty) {
            (from, _) if from == *ty => Ok(value),
            (Ty::Missing(error), _) => Err(error),
            (_, Ty::Missing(error)) => Err(error.clone()),
            (from, _) if self.distance(&from, ty).is_none() => {
                self.refuse(format!("expected {ty}, but found {from}"))
            }
            (Ty::Array(from, Some(len)), Ty::Array(to, _)) if from != *to => {
                let parts = self.parts(&value)?;
                Ok(Lowered::group(
                    Ty::Array(to.clone(), Some(len)),
                    self.each(parts, |this, part| this.convert(part, to))?,
                ))
            }
            (_, Ty::Number(..) | Ty::Matrix(..)) => self.cast(value, ty),
            _ => Ok(value),
        }
    }

    /// Converts a value as HLSL's `(type) value` does: a scalar fills, and anything larger is cut.
    pub(super) fn cast(&mut self, value: Lowered, ty: &Ty) -> Result<Lowered> {
        let value = self.force(value)?;
        match (value.ty(), ty) {
            (from, _) if from == *ty => Ok(value),
            (Ty::Number(_, 1), Ty::Number(scalar, len)) => {
                let value = self.scalar_as(value, *scalar)?;
                self.assemble(ty.clone(), vec![value; *len])
            }
            (Ty::Number(_, 1), Ty::Matrix(..) | Ty::Array(..) | Ty::Struct(_)) => {
                self.part_by_part(ty, |this, _, part| this.cast(value.clone(), part))
            }
            (Ty::Matrix(count, _), Ty::Matrix(fewer, _)) if count >= *fewer => {
                self.part_by_part(ty, |this, index, part| {
                    let vector = this.part(&value, index);
                    this.cast(vector, part)
                })
            }
            (from @ (Ty::Number(..) | Ty::Matrix(..)), Ty::Number(..) | Ty::Matrix(..))
                if from.size() >= ty.size() =>
            {
                let scalars = self.scalars(&value)?;
                self.fill(ty, &mut scalars.into_iter())
            }
            (from, _) => self.refuse(format!("cannot convert {from} to {ty}")),
        }
    }

    /// A value whose parts `make` gives, from their numbers and types.
    pub(super) fn part_by_part(
        &mut self,
        ty: &Ty,
        mut make: impl FnMut(&mut Self, usize, &Ty) -> Result<Lowered>,
    ) -> Result<Lowered> {
        let count = self.count(ty)?;
        let parts = self.each(0..count, |this, index| make(this, index, &ty.part(index)))?;
        self.assemble(ty.clone(), parts)
    }

    /// A value of the type `ty` from the next of these scalars.
    pub(super) fn fill(
        &mut self,
        ty: &Ty,
        scalars: &mut dyn Iterator<Item = Lowered>,
    ) -> Result<Lowered> {
        let Ty::Number(scalar, 1) = ty else {
            return self.part_by_part(ty, |this, _, part| this.fill(part, scalars));
        };
        let next = scalars.next().ok_or_else(|| self.error("there are too few values here"))?;
        self.scalar_as(next, *scalar)
    }

    /// The value of a variable that was given none. Members that hold no numbers stay empty.
    pub(super) fn zero(&mut self, ty: &Ty) -> Result<Lowered> {
        match ty {
            Ty::Void => Ok(Lowered::Void),
            Ty::Number(..) => self.cast(Lowered::int(0), ty),
            Ty::Struct(_) => self.part_by_part(ty, |this, index, part| match part.count() {
                Some(_) => this.zero(part),
                None => Ok(Outside::new(
                    part.clone(),
                    "unset".into(),
                    &ty.part_name(index),
                    Meaning::default(),
                )
                .into()),
            }),
            _ => self.part_by_part(ty, |this, _, part| this.zero(part)),
        }
    }

    /// Converts a scalar. A float is truncated to an integer, and any number but 0 is true.
    pub(super) fn scalar_as(&mut self, value: Lowered, to: Element) -> Result<Lowered> {
        Ok(match (self.force(value)?, to) {
            (value @ Lowered::Bool(_), Element::Bool)
            | (value @ Lowered::Float(_, 1), Element::Float) => value,
            (Lowered::Bool(mask), _) => {
                let whole = self.select(mask, &Lowered::int(1), &Lowered::int(0))?;
                self.scalar_as(whole, to)?
            }
            (value @ (Lowered::Float(_, 1) | Lowered::Int(..)), Element::Bool) => {
                let number = self.float(value)?;
                let is_zero = self.graph.by(Op::Equal, number, 0.0);
                Lowered::Bool(self.graph.op(Op::Not, &[is_zero]))
            }
            (Lowered::Int(whole, _), Element::Float) => Lowered::Float(self.nearly(whole), 1),
            (Lowered::Int(Whole::Known(value), Element::Uint), Element::Int) => {
                Lowered::int((value as i32).into())
            }
            (Lowered::Int(Whole::Known(value), _), _) => self.wrapped(value, to),
            (Lowered::Int(whole, _), _) => Lowered::Int(whole, to),
            (Lowered::Float(id, 1), _) => match self.graph.known(id) {
                Some(known) if to == Element::Uint => self.wrapped((known as u32).into(), to),
                Some(known) => self.wrapped((known as i32).into(), to),
                None => {
                    // WGSL promises 0 for a negative number, and the others promise nothing.
                    let id = if to == Element::Uint { self.graph.by(Op::Max, id, 0.0) } else { id };
                    Lowered::Int(Whole::Node(self.graph.op(Op::Trunc, &[id])), to)
                }
            },
            (other, _) => {
                return self.refuse(format!("expected a scalar, but found {}", other.ty()));
            }
        })
    }

    /// The node of a scalar or a vector, as floats.
    pub(super) fn float(&mut self, value: Lowered) -> Result<Id> {
        match self.force(value)? {
            Lowered::Float(id, _) => Ok(id),
            value => {
                let (_, len) = self.shape(&value)?;
                let value = self.cast(value, &Ty::Number(Element::Float, len))?;
                self.float(value)
            }
        }
    }

    /// The node of a condition.
    pub(super) fn mask(&mut self, value: Lowered) -> Result<Id> {
        let value = self.force(value)?;
        match self.convert(value, &Ty::BOOL)? {
            Lowered::Bool(mask) => Ok(mask),
            other => self.refuse(format!("expected a bool, but found {}", other.ty())),
        }
    }

    /// An index or a length.
    pub(super) fn whole(&mut self, value: Lowered) -> Result<Whole> {
        match self.force(value)? {
            Lowered::Int(whole, _) => Ok(whole),
            other => {
                let converted = self.convert(other, &Ty::Number(Element::Int, 1))?;
                self.whole(converted)
            }
        }
    }

    /// What a scalar or a vector is made of, and its length.
    pub(super) fn shape(&self, value: &Lowered) -> Result<(Element, usize)> {
        match value.ty() {
            Ty::Number(scalar, len) => Ok((scalar, len)),
            Ty::Missing(error) => Err(error),
            other => self.refuse(format!("expected a scalar or a vector, but found {other}")),
        }
    }

    /// The scalar type and the length that operands have in common. HLSL cuts longer vectors.
    pub(super) fn common(&self, operands: &[Lowered]) -> Result<(Element, usize)> {
        let (mut common, mut shortest) = (Element::Bool, 1);
        for operand in operands {
            let (scalar, len) = self.shape(operand)?;
            if len > 1 && shortest > 1 && len != shortest && self.language() != Language::Hlsl {
                return self.refuse(format!("vectors of {shortest} and {len} do not go together"));
            }
            common = common.max(scalar);
            shortest =
                if len == 1 || shortest == 1 { len.max(shortest) } else { len.min(shortest) };
        }
        Ok((common, shortest))
    }

    /// The nodes of operands as floats, and the length of those that are vectors.
    pub(super) fn floats(&mut self, operands: &[Lowered]) -> Result<(Vec<Id>, usize)> {
        let (_, len) = self.common(operands)?;
        let ids = self.each(operands, |this, operand| {
            let ty = Ty::Number(Element::Float, len.min(operand.ty().size()));
            let operand = this.cast(operand.clone(), &ty)?;
            this.float(operand)
        })?;
        Ok((ids, len))
    }

    /// The vector of what `work` makes of each component of the operands.
    pub(super) fn per_component(
        &mut self,
        operands: &[Lowered],
        mut work: impl FnMut(&mut Self, Vec<Lowered>) -> Result<Lowered>,
    ) -> Result<Lowered> {
        let (_, len) = self.common(operands)?;
        let operands = self.each(operands.iter().cloned(), Self::force)?;
        let parts = self.each(0..len, |this, index| {
            let components = operands.iter().map(|operand| this.part(operand, index)).collect();
            work(this, components)
        })?;
        let (scalar, _) = self.shape(&parts[0])?;
        self.assemble(Ty::Number(scalar, len), parts)
    }
}
