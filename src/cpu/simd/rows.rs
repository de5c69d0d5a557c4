//! A batch over rows of numbers, for callers that choose the function at run time.

use super::lanes::Lanes;
use super::level::Level;
use super::register::{MAX_NATIVE_WIDTH, Register};
use super::run::{Interleave, Kernel, run};
use super::span::{Destination, Span};
use crate::LengthError;
use crate::math::internal::{Decompose, Flat, Return, Sink, Triple};
use crate::math::{Formula, Value};
use core::marker::PhantomData;

/// Computes a row of `results` from each row of `arguments`.
pub fn evaluate<F: Formula>(arguments: &[f32], results: &mut [f32]) {
    let width = F::SIGNATURE.inputs();
    let kernel = Rows::<F> { arguments, width, formula: PhantomData };
    run(Level::current(), &kernel, 0, Results(results, F::Output::LEN));
}

struct Rows<'a, F> {
    arguments: &'a [f32],
    width: usize,
    formula: PhantomData<fn() -> F>,
}

impl<F> Clone for Rows<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Rows<'_, F> {}

impl<F: Formula> Kernel for Rows<'_, F> {
    // The catalog compiles every formula, and gathering the rows bounds the speed anyway.
    const INTERLEAVE: Interleave = Interleave::None;

    fn part(self, start: usize, len: usize) -> impl Kernel {
        Self { arguments: &self.arguments[start * self.width..][..len * self.width], ..self }
    }

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        let rows = &self.arguments[span.start * self.width..][..span.len * self.width];
        let arguments = Flat(
            0,
            #[inline(always)]
            |index| Lanes::varying(R::load(span.token, &column(rows, self.width, index))),
        );
        F::call::<Triple<Lanes<R>>>(arguments, out);
    }
}

#[inline(never)]
fn column(rows: &[f32], width: usize, index: usize) -> [f32; MAX_NATIVE_WIDTH] {
    core::array::from_fn(|lane| *rows.get(lane * width + index).unwrap_or(&rows[index]))
}

/// The rows, and the length of each.
struct Results<'a>(&'a mut [f32], usize);

impl Destination for Results<'_> {
    type Plain = ();

    fn elements(&self) -> Result<usize, LengthError> {
        Ok(self.0.len() / self.1)
    }

    fn split(self, len: usize) -> (Self, Self) {
        let (low, high) = self.0.split_at_mut(len * self.1);
        (Self(low, self.1), Self(high, self.1))
    }

    fn reserve<R: Register>(&mut self, _: Span<R>) {}

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        let rows = &mut self.0[span.start * self.1..][..span.len * self.1];
        results.visit(0, &mut Results(rows, self.1));
    }
}

impl<R: Register> Sink<Lanes<R>> for Results<'_> {
    #[inline(always)]
    fn put(&mut self, index: usize, lanes: Lanes<R>) {
        let mut column = [0.0; MAX_NATIVE_WIDTH];
        lanes.register.store(&mut column);
        self.set_column(index, column);
    }
}

impl Results<'_> {
    #[inline(never)]
    fn set_column(&mut self, index: usize, column: [f32; MAX_NATIVE_WIDTH]) {
        for (row, lane) in self.0.chunks_exact_mut(self.1).zip(column) {
            row[index] = lane;
        }
    }
}
