//! What a formula can take or return, seen as a flat run of scalars.

use super::Real;

/// A scalar, a vector, a struct from [`shader!`](super::shader), or a tuple of up to four of those.
/// Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading value",
    note = "use `f32`, `glam::Vec3` or `glam::Vec3A`, by value; for `f64` see `rimlight::reference`",
    note = "declare a struct of your own inside `rimlight::shader!( … )`"
)]
pub trait Value: Decompose<Self::Scalar> {
    /// The type of one component: `f32`, unless the formula is running as SIMD or being traced.
    type Scalar: Real;

    /// A constant on the same back end as `self`, for a parameter that takes no literal.
    ///
    /// ```
    /// use rimlight::{math::*, rim};
    ///
    /// fn thin_rim<V: Vector>(normal: V, view: V) -> V::Scalar {
    ///     rim(normal, view, normal.lift(8.0))
    /// }
    /// # assert_eq!(thin_rim(rimlight::glam::Vec3::Z, rimlight::glam::Vec3::X), 1.0);
    /// ```
    #[inline(always)]
    fn lift(self, constant: f32) -> Self::Scalar {
        super::real::Primitives::op_constant(self.first_component(), constant)
    }
}

/// How a value comes apart into scalars of type `R`, and goes back together.
pub trait Decompose<R: Copy>: Copy {
    /// The type as a shader sees it.
    const TYPE: Type;
    /// The number of scalars.
    const LEN: usize = Self::TYPE.scalars();
    /// The same shape in `f32` and `glam::Vec3`.
    type Plain;

    /// Assembles a value from the components numbered `first` onwards.
    fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self;

    /// Hands over each component, numbered `first` onwards.
    fn visit(self, first: usize, sink: &mut impl Sink<R>);

    /// Component 0.
    fn first_component(self) -> R;

    /// The elements' components as one run of floats, if they lie in memory like that.
    #[inline(always)]
    fn as_floats(_elements: &[Self]) -> Option<&[R]> {
        None
    }

    /// The same, to write to.
    #[inline(always)]
    fn as_floats_mut(_elements: &mut [Self]) -> Option<&mut [R]> {
        None
    }

    /// One component. With a constant index this compiles to a field access.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn component(self, index: usize) -> R {
        let found = self.first_component();
        let mut pick = Pick { index, found };
        self.visit(0, &mut pick);
        pick.found
    }
}

/// Takes the components of a value.
pub trait Sink<R> {
    /// Takes one component.
    fn put(&mut self, index: usize, component: R);
}

impl<R> Sink<R> for &mut [R] {
    #[inline(always)]
    fn put(&mut self, index: usize, component: R) {
        self[index] = component;
    }
}

struct Pick<R> {
    index: usize,
    found: R,
}

impl<R> Sink<R> for Pick<R> {
    #[inline(always)]
    fn put(&mut self, index: usize, component: R) {
        if index == self.index {
            self.found = component;
        }
    }
}

/// The type of a value in a shader.
#[derive(Clone, Copy, Debug)]
pub enum Type {
    /// The result of a comparison.
    Mask,
    /// One float.
    Scalar,
    /// Two to four floats.
    Vector(usize),
    /// Named fields.
    Struct(&'static Struct),
}

impl Type {
    /// The number of scalars in a value of this type.
    pub const fn scalars(self) -> usize {
        match self {
            Self::Mask | Self::Scalar => 1,
            Self::Vector(len) => len,
            Self::Struct(layout) => {
                let (mut total, mut index) = (0, 0);
                while index < layout.fields.len() {
                    total += layout.fields[index].ty.scalars();
                    index += 1;
                }
                total
            }
        }
    }
}

/// A struct's declaration.
#[derive(Debug)]
pub struct Struct {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its fields, in order.
    pub fields: &'static [Field],
    /// Gives a component of its default value, if it has one.
    pub default: Option<fn(usize) -> f32>,
}

/// A struct's field, or a function's parameter.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its type.
    pub ty: Type,
}
