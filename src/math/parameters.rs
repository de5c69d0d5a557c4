//! The macro that makes a struct usable in formulas.

/// Declares a struct that formulas can take or return, and that shaders get as a real struct.
///
/// Each field has its default after `=`. The struct is generic like a formula, and defaults to
/// `f32` or `Vec3`. A field's `#[load = "path"]` names the function that serde loads it with.
macro_rules! parameters {
    // serde takes its bounds as text, so each kind of struct has them spelled out.
    ($(#[doc = $doc:literal])* pub struct $name:ident<$R:ident: Real> $fields:tt) => {
        $crate::math::parameters! {
            "R: serde::Serialize",
            "R: serde::Deserialize<'de>, Cel<R>: Default",
            [] f32,
            $(#[doc = $doc])* $name<$R: Real = f32> $fields
        }
    };
    ($(#[doc = $doc:literal])* pub struct $name:ident<$V:ident: Vector> $fields:tt) => {
        $crate::math::parameters! {
            "V: serde::Serialize + Vector<Scalar = f32>",
            "V: serde::Deserialize<'de> + Vector<Scalar = f32>",
            [$V: Vector<Scalar = f32>] $V,
            $(#[doc = $doc])* $name<$V: Vector = glam::Vec3> $fields
        }
    };
    (
        $serialize:literal,
        $deserialize:literal,
        [$($generics:tt)*] $concrete:ty,
        $(#[doc = $doc:literal])*
        $name:ident<$T:ident: $bound:ident = $plain:ty> {$(
            $(#[doc = $field_doc:literal])*
            $(#[load = $load:literal])?
            pub $field:ident: $ty:ty = $default:expr,
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(
                default,
                deny_unknown_fields,
                bound(
                    serialize = $serialize,
                    deserialize = $deserialize,
                ),
            )
        )]
        pub struct $name<$T: $bound = $plain> {$(
            $(#[doc = $field_doc])*
            $(#[cfg_attr(feature = "serde", serde(deserialize_with = $load))])?
            pub $field: $ty,
        )*}

        impl $name {
            /// The default, for use in a `const`.
            pub const DEFAULT: Self = Self { $($field: $default),* };

            /// The default in `f32` and `Vec3`. For other vectors use `Default::default()`.
            #[must_use]
            #[allow(clippy::should_implement_trait, reason = "this one needs no annotation")]
            pub const fn default() -> Self {
                Self::DEFAULT
            }
        }

        // Deriving these would ask them of SIMD lanes too.
        impl<$($generics)*> core::fmt::Debug for $name<$concrete> where $concrete: core::fmt::Debug {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }

        impl<$($generics)*> PartialEq for $name<$concrete> where $concrete: PartialEq {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl<$($generics)*> Default for $name<$concrete> {
            fn default() -> Self {
                $crate::math::internal::Layout::build(0, |index| {
                    $crate::math::internal::Layout::component($name::DEFAULT, index)
                })
            }
        }

        impl<$T: $bound> $crate::math::Value for $name<$T> {
            type Scalar = <$T as $crate::math::Value>::Scalar;
        }

        const _: () = {
            use $crate::math::Value;
            use $crate::math::internal::{Field, Layout, Sink, Struct, Type};

            #[allow(unused_assignments, reason = "the last field's length is not needed")]
            impl<$T: $bound> Layout<<$T as Value>::Scalar> for $name<$T> {
                const TYPE: Type = Type::Struct(&Struct {
                    name: stringify!($name),
                    doc: concat!($($doc, "\n"),*),
                    fields: &[$(Field {
                        name: stringify!($field),
                        doc: concat!($($field_doc, "\n"),*),
                        ty: <$ty as Layout<_>>::TYPE,
                    }),*],
                    default: |index| $name::DEFAULT.component(index),
                });
                type Plain = $name;

                #[inline(always)]
                fn build(
                    mut first: usize,
                    component: impl Fn(usize) -> <$T as Value>::Scalar + Copy,
                ) -> Self {
                    $(
                        let $field = <$ty as Layout<_>>::build(first, component);
                        first += <$ty as Layout<_>>::LEN;
                    )*
                    Self { $($field),* }
                }

                #[inline(always)]
                fn visit(self, mut first: usize, sink: &mut impl Sink<<$T as Value>::Scalar>) {
                    $(
                        self.$field.visit(first, sink);
                        first += <$ty as Layout<_>>::LEN;
                    )*
                }

                #[inline(always)]
                fn first_component(self) -> <$T as Value>::Scalar {
                    ($(self.$field,)*).0.first_component()
                }
            }
        };
    };
}

pub(crate) use parameters;
