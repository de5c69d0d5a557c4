//! The built-ins that a program has no operation for, made of those that it has.

use super::Lowering;
use super::value::Lowered;
use crate::ir::{Id, Op};
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Expr, ExprForm, TypeName};
use crate::languages::read::ty::{Member, Ty};
use core::f32::consts::{LOG2_10, LOG10_2, PI};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Composed {
    Radians,
    Degrees,
    Reciprocal,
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
    CopySign,
    FaceForward,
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
            Self::MultiplyAdd | Self::FaceForward | Self::OfThree(_) => 3,
            Self::Lit | Self::Median => 3,
            Self::Dst | Self::PositiveDifference => 2,
            Self::Ldexp | Self::CopySign | Self::DistanceSquared => 2,
            _ => 1,
        }
    }
}

/// `a` and `b`, if these are the bits `(bits(a) & 0x7fffffff) | (bits(b) & 0x80000000)`: the usual
/// way to write `copysign` in a language that has none.
pub fn sign_copy(bits: &Expr) -> Option<[&Expr; 2]> {
    fn masked(side: &Expr, mask: i64) -> Option<&Expr> {
        let ExprForm::Binary(Binary::BitAnd, cast, constant) = &side.form else { return None };
        let ExprForm::Call(TypeName::Named(name, _), float) = &cast.form else { return None };
        let is_cast = ["bitcast", "asuint", "as_type", "floatBitsToUint"].contains(&&**name);
        let is_mask = matches!(constant.form, ExprForm::Int { value, .. } if value == mask);
        float.first().filter(|_| is_cast && is_mask)
    }

    let ExprForm::Binary(Binary::BitOr, size, sign) = &bits.form else { return None };
    Some([masked(size, 0x7fff_ffff)?, masked(sign, 0x8000_0000)?])
}

/// An operand in `formula!`: a node, or a constant.
trait NodeOrNumber {
    fn node(self, lowering: &mut Lowering<'_>) -> Id;
}

impl NodeOrNumber for Id {
    fn node(self, _: &mut Lowering<'_>) -> Id {
        self
    }
}

impl NodeOrNumber for f32 {
    fn node(self, lowering: &mut Lowering<'_>) -> Id {
        lowering.graph.constant(self)
    }
}

/// Adds the operations of an expression such as `(Div 1.0 (Exp x))` to the graph.
macro_rules! formula {
    ($this:ident, ($op:ident $($operand:tt)+)) => {{
        let operands = [$(formula!($this, $operand)),+];
        $this.graph.op(Op::$op, &operands)
    }};
    ($this:ident, $operand:expr) => {
        NodeOrNumber::node($operand, $this)
    };
}

impl Lowering<'_> {
    pub(super) fn composed(&mut self, composed: Composed, operands: &[Lowered]) -> Result<Lowered> {
        const DEGREE: f32 = 1f32.to_radians();

        let (ids, len) = self.floats(operands)?;
        let [x, y, z] = [0, 1, 2].map(|index| ids[index.min(ids.len() - 1)]);
        let id = match composed {
            Composed::Radians => formula!(self, (Mul x DEGREE)),
            Composed::Degrees => formula!(self, (Div x DEGREE)),
            Composed::Reciprocal => formula!(self, (Div 1.0 x)),
            Composed::MultiplyAdd => formula!(self, (Add (Mul x y) z)),
            Composed::Log10 => formula!(self, (Mul (Log2 x) LOG10_2)),
            Composed::Exp10 => formula!(self, (Exp2 (Mul x LOG2_10))),
            Composed::Ldexp => formula!(self, (Mul x (Exp2 y))),
            Composed::Lit | Composed::Dst
                if len != if composed == Composed::Lit { 1 } else { 4 } =>
            {
                return self.refuse("`lit` takes scalars, and `dst` vectors of four");
            }
            Composed::Lit => {
                let is_dark = formula!(self, (Or (Less x 0.0) (Less y 0.0)));
                let specular = formula!(self, (Select is_dark 0.0 (GpuPow y z)));
                let (one, diffuse) = (self.graph.constant(1.0), formula!(self, (Max x 0.0)));
                return Ok(Lowered::Float(self.graph.vector(&[one, diffuse, specular, one]), 4));
            }
            Composed::Dst => {
                let [a, b] = [0, 1].map(|index| self.cast(operands[index].clone(), &Ty::VEC4));
                let [a, b] = [self.float(a?)?, self.float(b?)?];
                let [a_y, a_z, b_y, b_w] =
                    [(a, 1), (a, 2), (b, 1), (b, 3)].map(|(of, at)| self.graph.part(of, at));
                let (one, distance) = (self.graph.constant(1.0), formula!(self, (Mul a_y b_y)));
                self.graph.vector(&[one, distance, a_z, b_w])
            }
            Composed::PositiveDifference => formula!(self, (Max (Sub x y) 0.0)),
            Composed::OfHalfTurns(op) => {
                let angle = formula!(self, (Mul x PI));
                self.graph.op(op, &[angle])
            }
            Composed::Median => formula!(self, (Max (Min x y) (Min (Max x y) z))),
            Composed::RoundAway => {
                formula!(self, (Add (Trunc x) (Trunc (Mul 2.0 (Sub x (Trunc x))))))
            }
            Composed::CopySign => formula!(self, (Mul (Abs x) (Sub (Mul 2.0 (Step 0.0 y)) 1.0))),
            Composed::FaceForward => {
                let facing = formula!(self, (Select (Less (Dot z y) 0.0) x (Neg x)));
                return Ok(Lowered::Float(facing, len.min(operands[0].ty().size())));
            }
            Composed::LengthSquared => return Ok(Lowered::Float(formula!(self, (Dot x x)), 1)),
            Composed::DistanceSquared => {
                let between = formula!(self, (Sub x y));
                return Ok(Lowered::Float(formula!(self, (Dot between between)), 1));
            }
            Composed::OfThree(op) => {
                let first = self.graph.op(op, &[x, y]);
                self.graph.op(op, &[first, z])
            }
            Composed::IsNan => {
                return self.elementwise(Binary::Unequal, operands[0].clone(), operands[0].clone());
            }
            Composed::IsInfinite | Composed::IsFinite => {
                let test =
                    if composed == Composed::IsFinite { Binary::AtMost } else { Binary::Greater };
                let (size, largest) = (formula!(self, (Abs x)), self.number(f32::MAX));
                return self.elementwise(test, Lowered::Float(size, len), largest);
            }
        };
        Ok(Lowered::Float(id, len))
    }

    /// Splits a number at its point. WGSL returns both parts, and the others write the whole one.
    pub(super) fn modf(&mut self, x: &Lowered, target: Option<&Expr>) -> Result<Lowered> {
        let whole = self.apply(Op::Trunc, core::slice::from_ref(x))?;
        let fraction = self.apply(Op::Sub, &[x.clone(), whole.clone()])?;
        if let Some(target) = target {
            return self.write_to(target, whole).map(|()| fraction);
        }
        let member = |name: &str| Member {
            name: name.into(),
            doc: "".into(),
            ty: whole.ty(),
            meaning: Meaning::default(),
        };
        let ty = Ty::structure("Modf".into(), [member("fract"), member("whole")].into());
        Ok(Lowered::group(ty, [fraction, whole].into()))
    }
}
