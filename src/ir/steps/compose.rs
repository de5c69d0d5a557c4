//! The composed operations, as the shading languages define them in primitives.

use super::DotProduct;
use crate::ir::{Detail, Flattener, Op, Slot};
use core::f32::consts::{LOG2_E, TAU};
use std::vec;
use std::vec::Vec;

/// The slots of a scalar or a vector.
type Slots = Vec<Slot>;

impl Flattener<'_> {
    /// Any operation, on scalars and vectors.
    pub fn operation(&mut self, op: Op, operands: &[Slots]) -> Slots {
        use Op::*;

        match (op, operands) {
            (Clamp, [x, low, high]) => {
                let raised = self.each(Max, &[x, low]);
                self.each(Min, &[&raised, high])
            }
            (Step, [edge, x]) => {
                let (past, one, zero) =
                    (self.each(AtLeast, &[x, edge]), self.lift(1.0), self.lift(0.0));
                self.each(Select, &[&past, &one, &zero])
            }
            (Mod | Rem, [x, y]) => {
                let quotient = self.each(Div, &[x, y]);
                let whole = self.each(if op == Mod { Floor } else { Trunc }, &[&quotient]);
                self.minus_product(x, y, &whole)
            }
            (Exp, [x]) => {
                let log2_e = self.lift(LOG2_E);
                let exponent = self.each(Mul, &[x, &log2_e]);
                self.each(Exp2, &[&exponent])
            }
            (AnySin | AnyCos, [x]) if self.how.detail == Detail::Operations => {
                self.each(if op == AnySin { Sin } else { Cos }, &[x])
            }
            (AnySin | AnyCos, [x]) => {
                let per_radian = self.lift(TAU.recip());
                let turns = self.each(Mul, &[x, &per_radian]);
                self.each(if op == AnySin { SinOfTurns } else { CosOfTurns }, &[&turns])
            }
            (Tan, [x]) => {
                let (sin, cos) = (self.each(Sin, &[x]), self.each(Cos, &[x]));
                self.each(Div, &[&sin, &cos])
            }
            (Atan, [x]) => {
                let one = self.lift(1.0);
                self.each(Atan2, &[x, &one])
            }
            (Dot, [a, b]) => self.dot(a, b),
            (Cross, [a, b]) => {
                let turned =
                    |v: &Slots, by: usize| -> Slots { (0..3).map(|i| v[(i + by) % 3]).collect() };
                let forwards = self.each(Mul, &[&turned(a, 1), &turned(b, 2)]);
                self.minus_product(&forwards, &turned(a, 2), &turned(b, 1))
            }
            (Length, [a]) if a.len() == 1 => self.each(Abs, &[a]),
            (Length, [a]) => {
                let square = self.dot(a, a);
                self.each(Sqrt, &[&square])
            }
            (Distance, [a, b]) => {
                let between = self.each(Sub, &[a, b]);
                self.operation(Length, &[between])
            }
            (Normalize, [a]) => {
                let square = self.dot(a, a);
                let scale = self.each(InverseSqrt, &[&square]);
                self.each(Mul, &[a, &scale])
            }
            (Reflect, [incident, normal]) => {
                let (cosine, two) = (self.dot(normal, incident), self.lift(2.0));
                let twice = self.each(Mul, &[&two, &cosine]);
                self.minus_product(incident, &twice, normal)
            }
            (Refract, [incident, normal, eta]) => self.refract(incident, normal, eta),
            _ => self.each(op, &operands.iter().collect::<Vec<&Slots>>()),
        }
    }

    /// A primitive for each component. A scalar serves for all of them.
    fn each(&mut self, op: Op, operands: &[&Slots]) -> Slots {
        let len = operands.iter().map(|slots| slots.len()).max().unwrap_or(0);
        let component = |at: usize| -> Slot {
            self.primitive(op, &operands.iter().map(|all| all[at % all.len()]).collect::<Slots>())
        };
        (0..len).map(component).collect()
    }

    fn lift(&mut self, constant: f32) -> Slots {
        vec![self.constant(constant.into())]
    }

    /// `a - b * c`.
    fn minus_product(&mut self, a: &Slots, b: &Slots, c: &Slots) -> Slots {
        let product = self.each(Op::Mul, &[b, c]);
        self.each(Op::Sub, &[a, &product])
    }

    fn dot(&mut self, a: &Slots, b: &Slots) -> Slots {
        let products = self.each(Op::Mul, &[a, b]).into_iter();
        let slot = products.reduce(|sum, product| self.primitive(Op::Add, &[sum, product]));
        let slot = slot.expect("a vector has components");
        self.steps.dots.push(DotProduct { slot, vectors: [a.clone(), b.clone()] });
        vec![slot]
    }

    /// k = 1 − η²(1 − (n·i)²); zero for k < 0, and else ηi − (η n·i + √k)n.
    fn refract(&mut self, incident: &Slots, normal: &Slots, eta: &Slots) -> Slots {
        use Op::{Add, Less, Max, Mul, Select, Sqrt};

        let (cosine, one, zero) = (self.dot(normal, incident), self.lift(1.0), self.lift(0.0));
        let sin_squared = self.minus_product(&one, &cosine, &cosine);
        let eta_squared = self.each(Mul, &[eta, eta]);
        let k = self.minus_product(&one, &eta_squared, &sin_squared);
        let floored = self.each(Max, &[&k, &zero]);
        let (root, scaled) = (self.each(Sqrt, &[&floored]), self.each(Mul, &[eta, &cosine]));
        let (inwards, along) =
            (self.each(Add, &[&scaled, &root]), self.each(Mul, &[eta, incident]));
        let bent = self.minus_product(&along, &inwards, normal);
        let reflected = self.each(Less, &[&k, &zero]);
        self.each(Select, &[&reflected, &zero, &bent])
    }
}
