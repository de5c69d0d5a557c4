//! Long functions, which SIMD compiles once, for one or two vectors, instead of inlining them into every batch.

use super::value::varying;
use super::{Formula, Real, Value};

/// The scalars of a call's arguments, and how many of them have been set.
pub struct Arguments<R, const IN: usize>(pub [R; IN], pub usize);

impl<R: Real, const IN: usize> Arguments<R, IN> {
    /// Sets the next argument.
    #[inline(always)]
    pub fn push<T: Value<Scalar = R>>(&mut self, argument: T) {
        argument.visit(self.1, &mut &mut self.0[..]);
        self.1 += T::LEN;
    }

    /// What `F`, which has this `body`, gives for them. The body must not know any argument
    /// to be uniform, or it would round one way for interleaved vectors and another for a single one.
    #[inline(always)]
    pub fn call<F: Formula, T: Value<Scalar = R>, const OUT: usize>(
        self,
        body: impl FnOnce() -> T,
    ) -> T {
        if const { R::IS_INTERLEAVED } {
            let results = R::op_each_vector::<F, IN, OUT>(self.0);
            T::build(
                0,
                #[inline(always)]
                |at| results[at],
            )
        } else {
            varying(self.0[0].op_outlined(body))
        }
    }
}
