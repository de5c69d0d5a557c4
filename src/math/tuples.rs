//! Tuples of two to four values, as results.

use super::shape::{Field, Shape, Struct};
use super::value::{Decompose, Sink};
use super::{Real, Value};

macro_rules! tuples {
    ($(($($Rest:ident $index:tt),+))*) => {$(
        impl<R: Real, A: Value<Scalar = R>, $($Rest: Value<Scalar = R>),+> Value for (A, $($Rest),+) {
            type Scalar = R;
        }

        #[allow(unused_assignments, reason = "the last member's length is not needed")]
        impl<R: Copy, A: Decompose<R>, $($Rest: Decompose<R>),+> Decompose<R> for (A, $($Rest),+) {
            const SHAPE: Shape = Shape::Struct(&Struct {
                name: "",
                doc: "",
                fields: &[
                    Field { name: "0", doc: "", shape: A::SHAPE },
                    $(Field { name: stringify!($index), doc: "", shape: $Rest::SHAPE }),+
                ],
                default: None,
            });
            type Plain = (A::Plain, $($Rest::Plain),+);

            #[inline(always)]
            fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self {
                let mut next = first + A::LEN;
                (A::build(first, component), $({
                    next += $Rest::LEN;
                    $Rest::build(next - $Rest::LEN, component)
                }),+)
            }

            #[inline(always)]
            fn visit(self, first: usize, sink: &mut impl Sink<R>) {
                self.0.visit(first, sink);
                let mut next = first + A::LEN;
                $(
                    self.$index.visit(next, sink);
                    next += $Rest::LEN;
                )+
            }

            #[inline(always)]
            fn first_component(self) -> R {
                self.0.first_component()
            }
        }
    )*};
}

tuples!((B 1) (B 1, C 2) (B 1, C 2, D 3));
