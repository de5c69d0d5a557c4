//! The values of constant expressions.
//!
//! A port keeps its arithmetic as it is written. The values only tell where a guard is needless,
//! and which expressions a compiler would refuse.

use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty, Unary};
use crate::ir::{Interval, Language, Op};
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// The scalars of a value, in order.
pub type Known = Arc<[f64]>;

/// The largest i32 and u32 that an f32 holds, where WGSL's conversions stop.
pub const LARGEST_INT: f64 = 2_147_483_520.0;
pub const LARGEST_UINT: f64 = 4_294_967_040.0;

/// The value of an expression of numbers and of the globals that are `constants`, if it is defined.
pub fn constant(expression: &Expr, source: Language, constants: &[Option<Known>]) -> Option<Known> {
    if let Kind::Global(number) = expression.kind {
        return constants.get(number)?.clone();
    }
    let operands = expression.operands().into_iter().map(|own| constant(own, source, constants));
    let operands: Vec<Known> = operands.collect::<Option<_>>()?;
    Some(fold(expression, source, &operands)?.0)
}

/// An expression's value from those of its operands, and whether an integer wrapped or saturated.
pub fn fold(expression: &Expr, source: Language, operands: &[Known]) -> Option<(Known, bool)> {
    let (ty, inner) = (&expression.ty, expression.operands());
    let scalar = ty.scalar().unwrap_or_default();
    let part =
        |whole: &Known, start: usize| Some((whole.get(start..start + ty.size())?.into(), false));
    let mut overflows = false;
    let values: Vec<f64> = match (&expression.kind, operands) {
        (Kind::Number(value), _) => vec![*value],
        (Kind::Zero, _) if ty.is_data() => vec![0.0; ty.size()],
        (Kind::Swizzle(_, components), [whole]) => components.iter().map(|&at| whole[at]).collect(),
        (Kind::Member(owner, index), [whole]) => {
            return part(whole, (0..*index).map(|earlier| owner.ty.part(earlier).size()).sum());
        }
        (Kind::Index(..), [whole, index]) if index[0] >= 0.0 => {
            return part(whole, index[0] as usize * ty.size());
        }
        (Kind::Construct(_), [only]) if only.len() == 1 => vec![only[0]; ty.size()],
        (Kind::Construct(_), _) => operands.concat(),
        (Kind::Choice(_), [condition, yes, no]) => {
            if condition[0] == 1.0 { yes } else { no }.to_vec()
        }
        (Kind::Convert(from), _) => each(operands, |[x, ..]| {
            let is_float = from.ty.scalar().is_none_or(Scalar::is_float);
            let (low, high) = match scalar {
                Scalar::Bool => return Some((x != 0.0).into()),
                Scalar::I32 if is_float => (f64::from(i32::MIN), LARGEST_INT),
                Scalar::U32 if is_float => (0.0, LARGEST_UINT),
                Scalar::I32 | Scalar::U32 => {
                    return Some(wrapped(x as i128, scalar, &mut overflows));
                }
                _ => return Some(x),
            };
            overflows |= !(low..=high).contains(&x);
            Some(x.clamp(low, high).trunc())
        })?,
        (Kind::Unary(operator, _), _) => each(operands, |[x, ..]| {
            Some(match operator {
                Unary::Not => 1.0 - x,
                Unary::Negate if scalar.is_float() => -x,
                Unary::Negate => wrapped(-(x as i128), scalar, &mut overflows),
                Unary::Complement => wrapped(!(x as i128), scalar, &mut false),
            })
        })?,
        (Kind::Binary(operator, ..), _) => {
            each(operands, |[a, b, _]| match inner[0].ty.scalar()? {
                own if own.is_integer() && !operator.compares() => {
                    let exact = integer(*operator, a as i128, b as i128, source)?;
                    overflows |=
                        matches!(operator, Binary::ShiftLeft | Binary::ShiftRight) && b > 31.0;
                    Some(wrapped(exact, own, &mut overflows))
                }
                _ => float(*operator, a, b),
            })?
        }
        (Kind::Builtin(Builtin::Product, _), [a, b]) => {
            let inside = inner[0].ty.count()?;
            let rows = a.len() / inside;
            let element = |at: usize| -> f64 {
                (0..inside).map(|k| a[k * rows + at % rows] * b[at / rows * inside + k]).sum()
            };
            (0..ty.size()).map(element).collect()
        }
        (Kind::Builtin(Builtin::Transpose, _), [matrix]) => {
            let (count, len) = (ty.count()?, ty.part(0).size());
            (0..ty.size()).map(|at| matrix[at % len * count + at / len]).collect()
        }
        (Kind::Builtin(builtin, _), _) => function(*builtin, operands)?,
        _ => return None,
    };
    let is_float = matches!(ty.scalar(), Some(Scalar::F16 | Scalar::F32));
    let rounded = |x: f64| if is_float { f64::from(x as f32) } else { x };
    let values: Known = values.into_iter().map(rounded).collect();
    let fits = values.len() == ty.size() && values.iter().all(|x| x.is_finite());
    (fits && *ty != Ty::Void).then_some((values, overflows))
}

/// A function of each component. A scalar serves for all of them.
fn each(operands: &[Known], mut of: impl FnMut([f64; 3]) -> Option<f64>) -> Option<Vec<f64>> {
    let len = operands.iter().map(|own| own.len()).max()?;
    let at = |own: usize, at: usize| operands.get(own).map_or(0.0, |own| own[at % own.len()]);
    (0..len).map(|index| of([0, 1, 2].map(|own| at(own, index)))).collect()
}

fn wrapped(exact: i128, scalar: Scalar, overflows: &mut bool) -> f64 {
    let value =
        if scalar == Scalar::I32 { f64::from(exact as i32) } else { f64::from(exact as u32) };
    *overflows |= value as i128 != exact;
    value
}

fn integer(operator: Binary, a: i128, b: i128, source: Language) -> Option<i128> {
    let wraps = matches!(source, Language::Wgsl | Language::Hlsl);
    let count = (wraps || (0..32).contains(&b)).then_some(b & 31);
    match operator {
        Binary::Add => Some(a + b),
        Binary::Sub => Some(a - b),
        Binary::Mul => Some(a * b),
        Binary::Div => a.checked_div(b),
        Binary::Rem => a.checked_rem(b),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::BitXor => Some(a ^ b),
        Binary::ShiftLeft => Some(a << count?),
        Binary::ShiftRight => Some(a >> count?),
        _ => None,
    }
}

fn float(operator: Binary, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Rem => a % b,
        Binary::Less => (a < b).into(),
        Binary::AtMost => (a <= b).into(),
        Binary::Greater => (a > b).into(),
        Binary::AtLeast => (a >= b).into(),
        Binary::Equal => (a == b).into(),
        Binary::Unequal => (a != b).into(),
        Binary::And => a.min(b),
        Binary::Or => a.max(b),
        _ => return None,
    })
}

fn function(builtin: Builtin, operands: &[Known]) -> Option<Vec<f64>> {
    use Op::{
        Abs, Acos, Acosh, Asin, Asinh, Atan2, Atanh, Ceil, Cos, Cosh, Exp2, Floor, Fract, GpuPow,
        InverseSqrt, Log, Log2, Max, Min, Mix, Round, Saturate, Sign, Sin, Sinh, Smoothstep, Sqrt,
        StrictClamp, StrictSmoothstep, Tanh, Trunc,
    };

    let all = |of: fn([f64; 3]) -> f64| each(operands, |own| Some(of(own)));
    let sum = |of: fn([f64; 3]) -> f64| Some(all(of)?.iter().sum::<f64>());
    let op = match builtin {
        Builtin::Op(op) => op,
        Builtin::Radians => return all(|[x, ..]| x.to_radians()),
        Builtin::Degrees => return all(|[x, ..]| x.to_degrees()),
        Builtin::MultiplyAdd => return all(|[a, b, c]| a * b + c),
        Builtin::Select => return all(|[mask, yes, no]| if mask == 1.0 { yes } else { no }),
        Builtin::All => return Some(vec![(!operands[0].contains(&0.0)).into()]),
        Builtin::Any => return Some(vec![operands[0].contains(&1.0).into()]),
        _ => return None,
    };
    match op {
        Op::Clamp => all(|[x, low, high]| x.max(low).min(high)),
        Op::Step => all(|[edge, x, _]| (x >= edge).into()),
        Op::Mod => all(|[x, y, _]| x - y * (x / y).floor()),
        Op::Rem => all(|[x, y, _]| x % y),
        Op::CopySign => all(|[x, y, _]| x.copysign(y)),
        Op::Exp => all(|[x, ..]| x.exp()),
        Op::Tan => all(|[x, ..]| x.tan()),
        Op::Atan => all(|[x, ..]| x.atan()),
        Op::Dot => Some(vec![sum(|[a, b, _]| a * b)?]),
        Op::Length | Op::Distance => Some(vec![sum(|[a, b, _]| (a - b) * (a - b))?.sqrt()]),
        Op::Normalize => {
            let length = sum(|[x, ..]| x * x)?.sqrt();
            each(operands, |[x, ..]| Some(x / length))
        }
        Op::Cross => {
            let term = |i: usize, j: usize| operands[0][i % 3] * operands[1][j % 3];
            Some((0..3).map(|at| term(at + 1, at + 2) - term(at + 2, at + 1)).collect())
        }
        Abs | Acos | Acosh | Asin | Asinh | Atan2 | Atanh | Ceil | Cos | Cosh | Exp2 | Floor
        | Fract | GpuPow | InverseSqrt | Log | Log2 | Max | Min | Mix | Round | Saturate | Sign
        | Sin | Sinh | Smoothstep | Sqrt | StrictClamp | StrictSmoothstep | Tanh | Trunc => {
            each(operands, |own| {
                op.fault(own.map(Interval::point)).is_none().then(|| op.value(own))
            })
        }
        _ => None,
    }
}
