//! Expressions in their new formats.

use super::{Edge, Part, Retyper, format_of};
use crate::ir::Op;
use crate::ir::module::{Binary, Builtin, Expr, Kind, Name, Passing, Scalar, Ty};
use std::format;
use std::vec::Vec;

/// An expression, and the float that has its format.
type Typed = (Expr, Option<usize>);

/// What people call an operation, and about how many it takes for each component.
fn described(kind: &Kind) -> (Name, usize) {
    let (name, work) = match kind {
        Kind::Binary(Binary::Add, ..) => ("sum", 1),
        Kind::Binary(Binary::Sub, ..) => ("difference", 1),
        Kind::Binary(Binary::Mul, ..) | Kind::Builtin(Builtin::Product, _) => ("product", 1),
        Kind::Binary(Binary::Div, ..) => ("quotient", 1),
        Kind::Binary(Binary::Rem, ..) => ("remainder", 3),
        Kind::Binary(..) => ("comparison", 1),
        Kind::Unary(..) => ("negation", 0),
        Kind::Convert(_) => ("conversion", 0),
        Kind::Builtin(Builtin::Op(op), _) => match op {
            Op::Dot => ("dot product", 2),
            Op::Cross => ("cross product", 3),
            Op::Mix => ("blend", 2),
            Op::Min => ("minimum", 1),
            Op::Max => ("maximum", 1),
            Op::Saturate | Op::Clamp | Op::StrictClamp => ("clamp", 1),
            Op::Sqrt => ("root", 1),
            Op::InverseSqrt => ("inverse root", 1),
            Op::Exp | Op::Exp2 | Op::GpuPow => ("power", 2),
            Op::Log | Op::Log2 => ("logarithm", 1),
            Op::Sin | Op::AnySin => ("sine", 2),
            Op::Cos | Op::AnyCos => ("cosine", 2),
            Op::Fract => ("fraction", 1),
            Op::Smoothstep | Op::StrictSmoothstep => ("smoothstep", 6),
            Op::Normalize => ("normalisation", 3),
            Op::Reflect | Op::Refract | Op::Length | Op::Distance => {
                return (format!("{op:?}").to_lowercase().into(), 3);
            }
            _ => return (format!("{op:?}").to_lowercase().into(), 1),
        },
        _ => ("operation", 1),
    };
    (name.into(), work)
}

/// Whether a constant in it may be a floor, a ceiling, or a term that keeps a sum off 0.
fn takes_guards(kind: &Kind) -> bool {
    use Op::{Clamp, Max, Min, StrictClamp};

    match kind {
        Kind::Binary(operator, ..) => operator.compares() || *operator == Binary::Add,
        _ => matches!(kind, Kind::Builtin(Builtin::Op(Min | Max | Clamp | StrictClamp), _)),
    }
}

/// Whether the language or the GPU decides the formats of its operands and of its result.
fn is_fixed(kind: &Kind) -> bool {
    use Builtin::{Bitcast, Derivative, Effect, Pack, Unpack};

    match kind {
        Kind::Builtin(Bitcast | Pack(_) | Unpack(_) | Derivative(..) | Effect(_), _) => true,
        _ => matches!(kind, Kind::Lookup(_) | Kind::Builtin(Builtin::Op(Op::QuantizeToHalf), _)),
    }
}

impl Retyper<'_> {
    /// An expression in the format of the float that takes it. `is_guarded` says whether a constant may
    /// be a guard there.
    pub(super) fn passed(&mut self, old: &Expr, to: Option<usize>, is_guarded: bool) -> Expr {
        let Some(to) = to.filter(|_| format_of(&old.ty).is_some()) else {
            return self.value(old).0;
        };
        if self.is_constant(old) {
            return self.constant(old, to, is_guarded);
        }
        // What stores a value converts it anyway.
        let inner = old.other_float().filter(|_| !self.flow.floats[to].computes());
        let value = self.value(inner.unwrap_or(old));
        self.converted(value, to)
    }

    pub(super) fn converted(&mut self, (value, from): Typed, to: usize) -> Expr {
        self.flow.edges.extend(from.map(|from| Edge { from, to, size: value.ty.size() }));
        let ty = value.ty.of(self.format(to));
        if ty == value.ty {
            return value;
        }
        Expr::new(ty, self.place(&value.place, Some(to)), Kind::Convert(value.into()))
    }

    /// Numbers an operation, if it takes or gives floats.
    pub(super) fn operation(&mut self, old: &Expr) -> Option<usize> {
        let all = old.operands().into_iter().chain([old]).map(|own| &own.ty);
        let widest = all.filter(|ty| format_of(ty).is_some()).max_by_key(|ty| ty.size())?;
        let (name, work) = described(&old.kind);
        let float = self.float(Part::Operation(name), widest, &old.place)?;
        self.flow.floats[float].work = work * widest.size();
        Some(float)
    }

    /// An expression in the format that it has by itself.
    pub(super) fn value(&mut self, old @ Expr { ty, place, kind, .. }: &Expr) -> Typed {
        let gives_floats = format_of(ty).is_some();
        let (float, operands): (Option<usize>, Vec<Expr>) = match kind {
            Kind::Local(number) => (self.signature.locals[*number], Vec::new()),
            Kind::Global(number) => {
                let float = self.globals[*number].1;
                self.typed.extend(float.map(|own| self.format(own) as u64));
                (float, Vec::new())
            }
            Kind::Number(_) | Kind::Zero => (self.float(Part::Constructor, ty, place), Vec::new()),
            Kind::Swizzle(..) | Kind::Index(..) => {
                let all: Vec<Typed> =
                    old.operands().into_iter().map(|own| self.value(own)).collect();
                (all[0].1, all.into_iter().map(|own| own.0).collect())
            }
            Kind::Member(whole, index) => {
                (self.member(&whole.ty, *index), [self.value(whole).0].into())
            }
            Kind::Construct(parts) if matches!(ty, Ty::Struct(_)) => {
                let part = |(index, part): (usize, &Expr)| {
                    let member = self.member(ty, index);
                    self.passed(part, member, false)
                };
                (None, parts.iter().enumerate().map(part).collect())
            }
            Kind::Call(callee, arguments) => self.call(*callee, arguments),
            Kind::Convert(from) if old.other_float().is_some() => {
                let value = self.value(from);
                let is_narrowed = format_of(ty) == Some(Scalar::F16);
                let cast = is_narrowed.then(|| self.float(Part::Cast, ty, place)).flatten();
                return match cast {
                    Some(cast) => (self.converted(value, cast), Some(cast)),
                    None => value,
                };
            }
            _ if is_fixed(kind) => {
                let taken = |own: &Expr| {
                    let float = self.float(Part::FixedOperand, &own.ty, place);
                    self.passed(own, float, false)
                };
                let operands = old.operands().into_iter().map(taken).collect();
                (self.float(Part::FixedResult, ty, place), operands)
            }
            _ => {
                let float = match kind {
                    Kind::Construct(_) => self.float(Part::Constructor, ty, place),
                    Kind::Choice(_) | Kind::Builtin(Builtin::Select, _) => {
                        self.float(Part::Choice, ty, place)
                    }
                    _ => self.operation(old),
                };
                let each = old.operands().into_iter();
                (float, each.map(|own| self.passed(own, float, takes_guards(kind))).collect())
            }
        };
        let (place, float) = (self.place(place, float), float.filter(|_| gives_floats));
        (Expr::new(self.ty(ty, float), place, kind.with_operands(operands)), float)
    }

    fn member(&mut self, whole: &Ty, index: usize) -> Option<usize> {
        let Ty::Struct(structure) = whole else { return None };
        self.structure(structure).1[index]
    }

    fn call(&mut self, callee: usize, arguments: &[Expr]) -> (Option<usize>, Vec<Expr>) {
        let (routine, signature) = &self.functions[callee];
        let result = signature.result;
        self.typed.extend(routine.typing);
        let argument = |(at, old): (usize, &Expr)| {
            let (routine, signature) = &self.functions[callee];
            let parameter = signature.locals[at];
            if routine.parameters[at] == Passing::Value {
                return self.passed(old, parameter, false);
            }
            let (argument, variable) = self.value(old);
            self.flow.ties.extend(variable.zip(parameter).map(<[usize; 2]>::from));
            argument
        };
        (result, arguments.iter().enumerate().map(argument).collect())
    }
}
