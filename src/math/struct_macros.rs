//! How `shader!` expands a struct.

/// The default of a field that states none: zero, or a struct's own default.
pub trait Blank {
    /// That value.
    const BLANK: Self;
}

impl Blank for f32 {
    const BLANK: Self = 0.0;
}

/// A struct that formulas can take or return, and that shaders get as a real struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_struct {
    // The type that the parameter defaults to, and the types that hold plain numbers.
    ($cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: Real> $fields:tt) => {
        $crate::__shader_struct! {
            $cfgs $attributes $vis $name<$T: $crate::math::Real = f32> $fields [] [type $T = f32;]
        }
    };
    ($cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: $bound:ident> $fields:tt) => {
        $crate::__shader_struct! {
            $cfgs $attributes $vis $name<$T: $bound = $crate::__shader_struct!(@plain $bound)> $fields
            [$T: $bound<Scalar = f32>] []
        }
    };
    (@plain Vector) => { $crate::glam::Vec3 };
    (@plain $bound:ident) => { $crate::__shader!(@over $bound $crate::glam::Vec3) };
    (@default $default:expr) => { $default };
    (@default) => { $crate::math::internal::Blank::BLANK };

    (
        [$($cfg:tt)*] [$(#[$($attribute:tt)*])*]
        $vis:vis $name:ident<$T:ident: $bound:path = $plain:ty> {$(
            $(#[$($field_attribute:tt)*])*
            $field_vis:vis $field:ident: $ty:ty $(= $default:expr)?
        ),+ $(,)?}
        [$($generics:tt)*] [$($alias:tt)*]
    ) => {
        $($cfg)*
        #[derive(Clone, Copy)]
        $(#[$($attribute)*])*
        $vis struct $name<$T: $bound = $plain> {$(
            $(#[$($field_attribute)*])*
            $field_vis $field: $ty,
        )+}

        $($cfg)*
        #[allow(deprecated, dead_code)]
        impl $name {
            /// The default, for use in a `const`.
            pub const DEFAULT: Self = Self {
                $($field: $crate::__shader_struct!(@default $($default)?)),+
            };

            /// The default in `f32` and glam's vectors. For others use `Default::default()`.
            #[must_use]
            #[allow(clippy::should_implement_trait, reason = "this one needs no annotation")]
            pub const fn default() -> Self {
                Self::DEFAULT
            }
        }

        // Deriving these would ask them of SIMD lanes too.
        $($cfg)*
        #[allow(deprecated, non_snake_case)]
        const _: () = {
            $($alias)*

            impl<$($generics)*> ::core::fmt::Debug for $name<$T> where $($ty: ::core::fmt::Debug),+ {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))+.finish()
                }
            }

            impl<$($generics)*> PartialEq for $name<$T> where $T: PartialEq {
                fn eq(&self, other: &Self) -> bool {
                    $crate::math::internal::agree(*self, *other, f32::eq)
                }
            }

            $crate::__shader_type!([$($generics)*] $name<$T>);
            $crate::__shader_approx!([$($generics)*] $name<$T> where $T: PartialEq);

            impl<$($generics)*> Default for $name<$T> {
                fn default() -> Self {
                    use $crate::math::internal::Decompose;
                    Decompose::build(0, |index| $name::DEFAULT.component(index))
                }
            }
        };

        $($cfg)*
        #[allow(deprecated, non_snake_case)]
        const _: () = {
            use $crate::math::internal as __internal;
            type __Scalar<T> = <T as $crate::math::Value>::Scalar;

            impl __internal::Blank for $name {
                const BLANK: Self = Self::DEFAULT;
            }

            impl<$T: $bound> $crate::math::Value for $name<$T> {
                type Scalar = __Scalar<$T>;
            }

            #[allow(unused_assignments, reason = "the last field's length is not needed")]
            impl<$T: $bound> __internal::Decompose<__Scalar<$T>> for $name<$T> {
                const SHAPE: __internal::Shape = __internal::Shape::Struct(&__internal::Struct {
                    name: stringify!($name),
                    doc: concat!($($crate::__shader!(@doc $($attribute)*)),*),
                    fields: &[$(__internal::Field {
                        name: stringify!($field),
                        doc: concat!($($crate::__shader!(@doc $($field_attribute)*)),*),
                        shape: <$ty as __internal::Decompose<__Scalar<$T>>>::SHAPE,
                    }),+],
                    default: Some(|index| $name::DEFAULT.component(index)),
                });
                type Plain = $name;

                #[inline(always)]
                fn build(mut first: usize, component: impl Fn(usize) -> __Scalar<$T> + Copy) -> Self {
                    // A variable cannot have a field's name, which may be that of a constant too.
                    Self {$($field: {
                        let field = <$ty as __internal::Decompose<__Scalar<$T>>>::build(first, component);
                        first += <$ty as __internal::Decompose<__Scalar<$T>>>::LEN;
                        field
                    }),+}
                }

                #[inline(always)]
                fn visit(self, mut first: usize, sink: &mut impl __internal::Sink<__Scalar<$T>>) {
                    $(
                        self.$field.visit(first, sink);
                        first += <$ty as __internal::Decompose<__Scalar<$T>>>::LEN;
                    )+
                }

                #[inline(always)]
                fn first_component(self) -> __Scalar<$T> {
                    ($(self.$field,)+).0.first_component()
                }

                #[cfg_attr(debug_assertions, inline)]
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn component(self, mut index: usize) -> __Scalar<$T> {
                    $(
                        if index < <$ty as __internal::Decompose<__Scalar<$T>>>::LEN {
                            return self.$field.component(index);
                        }
                        index -= <$ty as __internal::Decompose<__Scalar<$T>>>::LEN;
                    )+
                    self.first_component()
                }
            }
        };
    };
}
