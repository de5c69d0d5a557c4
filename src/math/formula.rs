//! What [`shader!`](super::shader) records about a function, for the back ends to run it by.

use super::shape::Field;
use super::{Mask, Real, Value, Vector};

/// A function defined with [`shader!`](super::shader), named as a type.
///
/// Rust cannot pass a generic function as a value, so the macro also declares a type of the same
/// name, as in `batch::apply::<toon>(..)` and `Function::of::<toon>()`. Only the macro implements
/// this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading function",
    note = "define the function inside `rimlight::shader!( … )`"
)]
pub trait Formula {
    /// The parameters' types as a tuple, in `f32` and `glam::Vec3`.
    type Arguments;
    /// The result's type, in `f32` and `glam::Vec3`.
    type Output: Value<Scalar = f32>;

    /// The result's type on the back end with this vector.
    #[doc(hidden)]
    type OutputOver<V: Vector>: Value<Scalar = V::Scalar>;

    #[doc(hidden)]
    const SIGNATURE: &'static Signature;

    #[doc(hidden)]
    fn call<V: Vector>(arguments: impl Source<V::Scalar>, result: impl Return<V::Scalar>);
}

/// A function's declaration.
#[derive(Debug)]
pub struct Signature {
    /// Its name in Rust.
    pub name: &'static str,
    /// The file and the line where it is defined.
    pub location: (&'static str, u32),
    /// Its doc comment.
    pub doc: &'static str,
    /// Its parameters.
    pub parameters: &'static [Field],
}

impl Signature {
    /// The number of scalars in its parameters.
    pub const fn inputs(&self) -> usize {
        let (mut count, mut at) = (0, 0);
        while at < self.parameters.len() {
            count += self.parameters[at].shape.scalars();
            at += 1;
        }
        count
    }
}

/// Supplies a function's arguments, one after another.
pub trait Source<R> {
    /// What supplies the arguments after the first.
    type Rest: Source<R>;

    /// The first argument, and the rest.
    fn next<T: Value<Scalar = R>>(self) -> (T, Self::Rest);
}

/// Takes a function's result.
pub trait Return<R> {
    /// Takes the result.
    fn give<T: Value<Scalar = R>>(self, result: T);
}

/// Arguments as one run of scalars: the number of the next, and a way to get each.
pub struct Flat<F>(pub usize, pub F);

impl<R: Real, F: Fn(usize) -> R + Copy> Source<R> for Flat<F> {
    type Rest = Self;

    #[inline(always)]
    fn next<T: Value<Scalar = R>>(self) -> (T, Self) {
        (T::build(self.0, self.1), Self(self.0 + T::LEN, self.1))
    }
}

impl<R: Real> Return<R> for &mut [R] {
    #[inline(always)]
    fn give<T: Value<Scalar = R>>(mut self, result: T) {
        result.visit(0, &mut self);
    }
}

/// A place in a formula's source.
#[derive(Clone, Copy)]
pub enum Event {
    /// The start of a function.
    Enter(&'static Signature),
    /// Its next parameter.
    Parameter,
    /// A `let`, with its name and comment.
    Let(&'static str, &'static str),
    /// The comment on the final expression.
    Remark(&'static str),
    /// Its result.
    Leave,
    /// A constant that has no name.
    Literal,
    /// A [`Constant`](super::Constant), with its name and comment.
    Constant(&'static str, &'static str),
    /// A variable of this name, before a loop that may change it.
    Carry(&'static str),
    /// The count of a loop that starts here, with the name of its counter and its most rounds.
    Loop(&'static str, u32),
    /// The mask that ends the loop before a round.
    Until,
    /// The next variable, which has this name, at the end of a round.
    Next(&'static str),
    /// The counter at the end of a round.
    End,
    /// A variable of the loop that has just ended.
    Last,
}

impl Event {
    /// The start of `F`. A signature that is named outside a generic function is worked out in every build.
    #[inline(always)]
    pub fn enter<F: Formula>() -> Self {
        Self::Enter(F::SIGNATURE)
    }
}

/// What a `let` in a formula can hold.
#[diagnostic::on_unimplemented(
    message = "a shading function cannot hold a `{Self}`",
    note = "a `let` holds a scalar, a vector, a struct, a tuple or a mask; write numbers as `f32`, such as `2.0`",
    note = "in place of `a < b`, write `less(a, b)` and pass that to `select`"
)]
pub trait Local {
    /// Tells the tracer where this value stands.
    fn observe(self, event: Event) -> Self;
}

impl<T: Value> Local for T {
    #[inline(always)]
    fn observe(self, event: Event) -> T {
        super::real::Primitives::op_observe(event, self)
    }
}

impl<R: Real> Local for Mask<R> {
    #[inline(always)]
    fn observe(self, event: Event) -> Self {
        let bits = R::op_observe_mask(event, self.bits);
        Self { bits, ..self }
    }
}

/// A variable of a formula, which gets its name if it is [`Local`].
pub struct Variable<T>(pub T);

impl<T: Local> Variable<T> {
    /// Tells the tracer the name.
    #[inline(always)]
    pub fn named(self, event: Event) -> T {
        self.0.observe(event)
    }
}

/// The `named` of a [`Variable`] that is not [`Local`]. The inherent method wins where it applies.
pub trait Unnamed<T> {
    /// The value as it is.
    fn named(self, event: Event) -> T;
}

impl<T> Unnamed<T> for Variable<T> {
    #[inline(always)]
    fn named(self, _event: Event) -> T {
        self.0
    }
}
