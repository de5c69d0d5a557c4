//! Where a batch puts its results.

use super::input::Span;
use super::lanes::Lanes;
use super::level::Level;
use super::register::{MAX_WIDTH, Register};
use super::run::{Kernel, run};
use crate::LengthError;
use crate::math::Value;
use crate::math::internal::{Layout, Return, Sink};
use glam::Vec3;

/// The `out` of a batch whose results are `T`. Its length is the batch's. Sealed.
///
/// It is a mutable slice, a mutable reference to an array or a `Vec`, or for vectors
/// `[&mut [f32]; 3]`, which is the fastest.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a batch output of `{T}`",
    note = "pass `&mut [{T}]`, or for vectors `[&mut [f32]; 3]`"
)]
pub trait Output<T>: Fill<Plain = T> {}

impl<F: Fill> Output<F::Plain> for F {}

/// How an [`Output`] is filled.
pub trait Fill: Sized {
    /// The type of an element, in `f32` and `Vec3`.
    type Plain;

    /// The number of elements.
    fn elements(&self) -> Result<usize, LengthError>;

    /// Runs `kernel` for every element.
    fn fill(self, kernel: impl Kernel);
}

/// An output that one thread writes to.
pub trait Target: Send + Sized {
    /// The type of an element, in `f32` and `Vec3`.
    type Plain;

    /// The number of elements.
    fn elements(&self) -> Result<usize, LengthError>;

    /// The first `len` elements, and the rest.
    fn split(self, len: usize) -> (Self, Self);

    /// Writes the span's results. `T` has the shape of `Plain`.
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T);
}

impl<R: Register, O: Target> Return<Lanes<R>> for (&mut O, Span<R>) {
    #[inline(always)]
    fn give<T: Value<Scalar = Lanes<R>>>(self, results: T) {
        self.0.store(self.1, results);
    }
}

impl<R: Register> Span<R> {
    /// Sets the span's elements. `T` has the shape of `E`.
    #[inline(always)]
    pub fn store<E: Value<Scalar = f32>, T: Value<Scalar = Lanes<R>>>(self, from: T, to: &mut [E]) {
        let to = &mut to[self.start..][..self.len];
        if const { E::LEN == 1 }
            && !self.is_short()
            && let Some(floats) = E::as_floats_mut(to)
        {
            return from.component(0).register.store(floats);
        }
        if const { E::LEN == 3 }
            && !self.is_short()
            && let Some(floats) = E::as_floats_mut(to)
        {
            let (x, y, z) = (from.component(0), from.component(1), from.component(2));
            return R::store3([x.register, y.register, z.register], floats);
        }
        from.visit(0, &mut Scatter(to));
    }
}

/// Elements that are written one component at a time.
struct Scatter<'a, E>(&'a mut [E]);

impl<R: Register, E: Value<Scalar = f32>> Sink<Lanes<R>> for Scatter<'_, E> {
    #[inline(always)]
    fn put(&mut self, index: usize, from: Lanes<R>) {
        let mut lanes = [0.0; MAX_WIDTH];
        from.register.store(&mut lanes);
        for (element, &lane) in self.0.iter_mut().zip(&lanes[..R::WIDTH]) {
            let old = *element;
            *element = E::build(0, |at| if at == index { lane } else { old.component(at) });
        }
    }
}

/// One slice for each component.
struct Planes<'a, 'b, R: Register>(&'a mut [&'b mut [f32]; 3], Span<R>);

impl<R: Register> Sink<Lanes<R>> for Planes<'_, '_, R> {
    #[inline(always)]
    fn put(&mut self, index: usize, lanes: Lanes<R>) {
        self.1.store(lanes, self.0[index]);
    }
}

impl<E: Value<Scalar = f32> + Send> Target for &mut [E] {
    type Plain = <E as Layout<f32>>::Plain;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Ok(self.len())
    }

    fn split(self, len: usize) -> (Self, Self) {
        self.split_at_mut(len)
    }

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        span.store(results, self);
    }
}

impl Target for [&mut [f32]; 3] {
    type Plain = Vec3;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        let len = self[0].len();
        LengthError::check("out[1]", self[1].len(), "out[0]", len)?;
        LengthError::check("out[2]", self[2].len(), "out[0]", len)?;
        Ok(len)
    }

    fn split(self, len: usize) -> (Self, Self) {
        let [x, y, z] = self.map(|plane| plane.split_at_mut(len));
        ([x.0, y.0, z.0], [x.1, y.1, z.1])
    }

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        results.visit(0, &mut Planes(self, span));
    }
}

/// What a caller can hand over as a [`Target`].
pub trait IntoTarget {
    /// The target.
    type Target: Target;

    /// The number of elements.
    fn elements(&self) -> Result<usize, LengthError>;

    /// Converts.
    fn into_target(self) -> Self::Target;
}

impl<T: Target> IntoTarget for T {
    type Target = T;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Target::elements(self)
    }

    #[inline(always)]
    fn into_target(self) -> T {
        self
    }
}

/// Lets a reference to a container stand for its slice.
macro_rules! like_slice {
    ([$($generics:tt)*] $container:ty) => {
        impl<'a, E: Value<Scalar = f32> + Send, $($generics)*> IntoTarget for &'a mut $container {
            type Target = &'a mut [E];

            #[inline(always)]
            fn elements(&self) -> Result<usize, LengthError> {
                Ok(self.len())
            }

            #[inline(always)]
            fn into_target(self) -> &'a mut [E] {
                self
            }
        }
    };
}

like_slice!([const N: usize] [E; N]);
#[cfg(feature = "std")]
like_slice!([] std::vec::Vec<E>);

impl<O: IntoTarget> Fill for O {
    type Plain = <O::Target as Target>::Plain;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        IntoTarget::elements(self)
    }

    #[inline(always)]
    fn fill(self, kernel: impl Kernel) {
        run(Level::current(), &kernel, 0, self.into_target());
    }
}

/// An `out` that rayon's threads fill together, with the same bits as one thread would.
///
/// ```
/// use rimlight::{batch, glam::Vec3};
///
/// let (normals, mut out) = (vec![Vec3::X; 100_000], vec![0.0; 100_000]);
/// batch::rim(&normals, Vec3::Z, 3.0, batch::Parallel(&mut out))?;
/// assert!(out.iter().all(|&rim| rim == 1.0));
/// # Ok::<(), rimlight::LengthError>(())
/// ```
#[cfg(feature = "rayon")]
#[derive(Debug)]
pub struct Parallel<O>(pub O);

#[cfg(feature = "rayon")]
impl<O: IntoTarget> Fill for Parallel<O> {
    type Plain = <O::Target as Target>::Plain;

    fn elements(&self) -> Result<usize, LengthError> {
        self.0.elements()
    }

    fn fill(self, kernel: impl Kernel) {
        /// Some microseconds of work for the cheapest formula, and a whole number of vectors.
        const GRAIN: usize = 16_384;

        fn share(level: Level, kernel: &impl Kernel, start: usize, out: impl Target) {
            let grains = Target::elements(&out).map_or(0, |len| len.div_ceil(GRAIN));
            if grains <= 1 {
                return run(level, kernel, start, out);
            }
            let middle = grains / 2 * GRAIN;
            let (low, high) = out.split(middle);
            rayon::join(
                || share(level, kernel, start, low),
                || share(level, kernel, start + middle, high),
            );
        }

        share(Level::current(), &kernel, 0, self.0.into_target());
    }
}
