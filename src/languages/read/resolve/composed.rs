//! The built-ins that a module lacks, made of those that it has.

use super::Resolver;
use super::term::Term;
use crate::ir::Op;
use crate::ir::effort::Walk;
use crate::ir::module::{Binary, Kind, Member, Name, Scalar, Ty};
use crate::languages::read::source::Result;
use core::f32::consts::{LOG2_10, LOG10_2, PI};
use std::boxed::Box;
use std::format;
use std::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Composed {
    Reciprocal,
    /// HLSL's, which also takes integers.
    MultiplyAdd,
    Log10,
    Exp10,
    Ldexp,
    /// HLSL's ambient, diffuse and specular terms.
    Lit,
    /// HLSL's distance vector.
    Dst,
    /// `x - y`, or 0 if that is negative.
    PositiveDifference,
    /// A function of an angle that is given in half turns.
    OfHalfTurns(Op),
    Median,
    /// Rounds a tie away from 0.
    RoundAway,
    LengthSquared,
    DistanceSquared,
    /// The least or the greatest of three.
    OfThree(Op),
    IsNan,
    IsInfinite,
    IsFinite,
}

impl Composed {
    pub fn arity(self) -> usize {
        match self {
            Self::MultiplyAdd | Self::OfThree(_) | Self::Lit | Self::Median => 3,
            Self::Dst | Self::PositiveDifference | Self::Ldexp | Self::DistanceSquared => 2,
            _ => 1,
        }
    }

    /// Whether it uses an operand more than once.
    fn repeats(self) -> bool {
        matches!(
            self,
            Self::Lit
                | Self::Dst
                | Self::Median
                | Self::RoundAway
                | Self::LengthSquared
                | Self::IsNan
        )
    }
}

/// An operand in [`formula!`]: a term, or a literal.
pub trait Operand {
    fn term(&self, resolver: &Resolver<'_>) -> Term;
}

impl Operand for Term {
    fn term(&self, _: &Resolver<'_>) -> Term {
        self.clone()
    }
}

impl Operand for f32 {
    fn term(&self, resolver: &Resolver<'_>) -> Term {
        resolver.float(*self)
    }
}

impl Operand for u32 {
    fn term(&self, resolver: &Resolver<'_>) -> Term {
        resolver.number(Scalar::U32, (*self).into())
    }
}

/// The term of an expression such as `[1.0 Div (Exp x)]`, which has an operator in square brackets and an
/// operation in round ones.
macro_rules! formula {
    ($this:ident, [$a:tt $operator:ident $b:tt]) => {{
        let (a, b) = (formula!($this, $a), formula!($this, $b));
        $this.per_component(Binary::$operator, a, b)?
    }};
    ($this:ident, ($op:ident $($operand:tt)+)) => {{
        let operands = [$(formula!($this, $operand)),+];
        $this.operation(Op::$op, operands.into())?
    }};
    ($this:ident, $operand:expr) => {
        Operand::term(&$operand, $this)
    };
}

pub(super) use formula;

impl Resolver<'_> {
    pub(super) fn composed(&mut self, composed: Composed, operands: Vec<Term>) -> Result<Term> {
        let takes_integers =
            matches!(composed, Composed::MultiplyAdd | Composed::OfThree(_) | Composed::Median);
        let (mut operands, ty) =
            self.unified(operands, if takes_integers { Scalar::I32 } else { Scalar::F32 })?;
        if composed.repeats() {
            operands = self.each(operands, Self::reusable)?;
        }
        let [x, y, z] = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)].clone());
        let scalar = ty.scalar().unwrap_or_default();
        let one = self.number(scalar, 1.0);
        Ok(match composed {
            Composed::Reciprocal => formula!(self, [1.0 Div x]),
            Composed::MultiplyAdd => formula!(self, [[x Mul y] Add z]),
            Composed::Log10 => formula!(self, [(Log2 x) Mul LOG10_2]),
            Composed::Exp10 => formula!(self, (Exp2 [x Mul LOG2_10])),
            Composed::Ldexp => formula!(self, [x Mul (Exp2 y)]),
            Composed::Lit | Composed::Dst
                if ty.size() != if composed == Composed::Lit { 1 } else { 4 } =>
            {
                return self.refuse("`lit` takes scalars, and `dst` vectors of four");
            }
            Composed::Lit => {
                let arms = [
                    formula!(self, [[x Less 0.0] Or [y Less 0.0]]),
                    self.number(scalar, 0.0),
                    formula!(self, (GpuPow y z)),
                ];
                let specular = self.term(ty, Kind::Choice(Box::new(arms.map(|own| own.expr))));
                let parts = [one.clone(), formula!(self, (Max x 0.0)), specular, one];
                self.made_of(Ty::Number(scalar, 4), parts.into(), Kind::Construct)
            }
            Composed::Dst => {
                let (a, b) = (self.cast(x, &ty)?, self.cast(y, &ty)?);
                let [a_y, a_z, b_y, b_w] =
                    [(&a, 1), (&a, 2), (&b, 1), (&b, 3)].map(|(of, at)| self.part(of.clone(), at));
                let parts = [one, formula!(self, [a_y Mul b_y]), a_z, b_w];
                self.made_of(ty, parts.into(), Kind::Construct)
            }
            Composed::PositiveDifference => formula!(self, (Max [x Sub y] 0.0)),
            Composed::OfHalfTurns(op) => {
                let angle = formula!(self, [x Mul PI]);
                self.operation(op, [angle].into())?
            }
            Composed::Median => formula!(self, (Max (Min x y) (Min (Max x y) z))),
            Composed::RoundAway => {
                formula!(self, [(Trunc x) Add (Trunc [2.0 Mul [x Sub (Trunc x)]])])
            }
            Composed::LengthSquared => formula!(self, (Dot x x)),
            Composed::DistanceSquared => {
                let between = formula!(self, [x Sub y]);
                return self.composed(Composed::LengthSquared, [between].into());
            }
            Composed::OfThree(op) => {
                let first = self.operation(op, [x, y].into())?;
                self.operation(op, [first, z].into())?
            }
            Composed::IsNan => formula!(self, [x Unequal x]),
            Composed::IsInfinite | Composed::IsFinite => {
                let largest = self.float(f32::MAX).concrete();
                let test =
                    if composed == Composed::IsFinite { Binary::AtMost } else { Binary::Greater };
                let size = formula!(self, (Abs x));
                self.per_component(test, size, largest)?
            }
        })
    }

    /// Converts an operand to floats that can be used twice. With `is_written` they are saved, since an `out`
    /// argument may be the same variable.
    pub(super) fn reusable_floats(&mut self, x: Term, is_written: bool) -> Result<Term> {
        let (mut floats, _) = self.unified([x].into(), Scalar::F32)?;
        if is_written {
            self.saved("value", floats.remove(0))
        } else {
            self.reusable(floats.remove(0))
        }
    }

    /// Splits a number at its point.
    pub(super) fn modf(&mut self, x: Term, target: Option<Term>) -> Result<Term> {
        let x = self.reusable_floats(x, target.is_some())?;
        let parts = [formula!(self, [x Sub (Trunc x)]), formula!(self, (Trunc x))];
        self.split("Modf", "whole", parts, target)
    }

    /// Writes the sine and the cosine, or in Metal only the cosine, and gives the sine.
    pub(super) fn sincos(&mut self, x: Term, targets: &[Term]) -> Result<Term> {
        let x = self.reusable_floats(x, true)?;
        let (sine, cosine) = (formula!(self, (Sin x)), formula!(self, (Cos x)));
        for (target, value) in targets.iter().rev().zip([cosine, sine.clone()]).rev() {
            self.assign(None, target.clone(), value)?;
        }
        Ok(sine)
    }

    /// A fraction and a second part. WGSL returns both in a struct, and the others write the second.
    pub(super) fn split(
        &mut self,
        name: &str,
        second: &str,
        parts: [Term; 2],
        target: Option<Term>,
    ) -> Result<Term> {
        let [fraction, other] = parts;
        if let Some(target) = target {
            return self
                .assign(None, Term { is_pointer: false, ..target }, other)
                .map(|()| fraction);
        }
        Ok(self.built_in_struct(name, [("fract", fraction), (second, other)]))
    }

    /// A struct that one of WGSL's built-ins returns.
    pub(super) fn built_in_struct(&mut self, name: &str, members: [(&str, Term); 2]) -> Term {
        let is_same = |ty: &&Ty| {
            (0..)
                .zip(&members)
                .all(|(at, own)| ty.part(at) == own.1.ty && ty.part_name(at) == own.0)
        };
        let ty = self.built_in_structs.iter().find(is_same).cloned().unwrap_or_else(|| {
            let member = |(name, of): &(&str, Term)| Member {
                name: (*name).into(),
                doc: Name::default(),
                ty: of.ty.clone(),
            };
            let name = match self.built_in_structs.len() {
                0 => name.into(),
                count => format!("{name}{}", count + 1).into(),
            };
            let ty = Ty::structure(name, Name::default(), members.iter().map(member).collect());
            self.built_in_structs.push(ty.clone());
            ty
        });
        self.made_of(ty, members.map(|own| own.1).into(), Kind::Construct).concrete()
    }
}
