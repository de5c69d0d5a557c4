//! `shader!` and the macros that it expands through.

/// Defines shading functions that run as scalars, as SIMD and as shader code.
///
/// Each is an ordinary function with one type parameter, bound by [`Real`](crate::math::Real) or
/// [`Vector`](crate::math::Vector). The macro keeps its name, doc comment, parameter names, `let`
/// names and `///` comments for the shader printer, and declares the
/// [`Formula`](crate::math::Formula) of the same name.
///
/// ```
/// use rimlight::{band, glam::Vec3, lambert, math::*};
///
/// shader!(
///     /// Two tones, split by a soft edge.
///     pub fn two_tone<V: Vector>(normal: V, light: V, dark: V, bright: V) -> V {
///         /// The edge is halfway into the light.
///         let lit = band(lambert(normal, light), 0.5, 0.1);
///         mix(dark, bright, lit)
///     }
/// );
///
/// assert_eq!(two_tone(Vec3::Z, Vec3::Z, Vec3::ZERO, Vec3::ONE), Vec3::ONE);
/// ```
///
/// A parameter marked `#[literal]` also takes an `f32` literal in generic code.
///
/// There are no branches or loops: compare with [`less`](crate::math::less) and its siblings, and
/// choose with [`select`](crate::math::select).
///
/// ```compile_fail
/// # use rimlight::math::*;
/// shader!(
///     fn hard<R: Real>(x: R) -> R {
///         if true { x } else { -x }
///     }
/// );
/// ```
#[macro_export]
macro_rules! shader {
    ($(
        $(#[doc = $doc:literal])*
        $vis:vis fn $name:ident<$T:ident: $bound:ident>(
            $($(#[$literal:ident])? $parameter:ident: $ty:ty),+ $(,)?
        ) -> $output:ty {
            $($body:tt)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[inline(always)]
        #[must_use]
        $vis fn $name<$T: $bound>(
            $($parameter: $crate::__shader!(@type $($literal)?: $ty)),+
        ) -> $output {
            use $crate::math::internal::{Event, Local, Primitives};
            $($crate::__shader!(@refuse $body);)*
            let context = $crate::__shader!(@context $([$($literal)?] $parameter)+);
            $($(let $parameter = $crate::__shader!(@$literal $parameter, context);)?)+
            Local::observe(context, Event::Enter(<$name as $crate::math::Formula>::SIGNATURE));
            $(let $parameter = Local::observe($parameter, Event::Parameter);)+
            let result: $output = Primitives::op_call(
                context,
                #[inline(always)]
                || $crate::__shader!(@body $($body)*),
            );
            Local::observe(result, Event::Leave)
        }

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        $vis enum $name {}

        #[allow(type_alias_bounds)]
        const _: () = {
            use $crate::math::internal::{Field, Layout, Return, Signature, Source};
            type Plain = $crate::__shader!(@over $bound $crate::math::internal::Vec3);
            type Arguments<$T: $bound> = ($($ty,)+);
            type Output<$T: $bound> = $output;

            const fn __signature<$T: $bound>() -> Signature {
                Signature {
                    name: stringify!($name),
                    location: concat!(file!(), ":", line!()),
                    doc: concat!($($doc, "\n"),*),
                    parameters: const {
                        &[$(Field {
                            name: stringify!($parameter),
                            doc: "",
                            ty: <$ty as Layout<_>>::TYPE,
                        }),+]
                    },
                }
            }

            #[inline(always)]
            fn __call<$T: $bound>(
                arguments: impl Source<<$T as $crate::math::Value>::Scalar>,
                result: impl Return<<$T as $crate::math::Value>::Scalar>,
            ) {
                $(let ($parameter, arguments) = arguments.next::<$ty>();)+
                let _ = arguments;
                result.give::<$output>($name($($parameter),+));
            }

            impl $crate::math::Formula for $name {
                type Arguments = Arguments<Plain>;
                type Output = Output<Plain>;
                const SIGNATURE: &'static Signature = &__signature::<Plain>();

                #[inline(always)]
                fn call<V: $crate::math::Vector>(
                    arguments: impl Source<V::Scalar>,
                    result: impl Return<V::Scalar>,
                ) {
                    __call::<$crate::__shader!(@over $bound V)>(arguments, result);
                }
            }
        };
    )*};
    ($($other:tt)*) => {
        compile_error!(
            "a shading function has one type parameter, and no attributes but doc comments: write \
             `fn name<V: Vector>(normal: V, power: V::Scalar) -> V` in place of `Vec3` and `f32`, \
             or `fn name<R: Real>(x: R) -> R` if it takes no vector"
        );
    };
}

/// The steps of [`shader!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __shader {
    // A parameter's declared type.
    (@type literal: $ty:ty) => { impl $crate::math::Operand<$ty> };
    (@type: $ty:ty) => { $ty };
    (@literal $parameter:ident, $context:ident) => {
        $crate::math::Operand::resolve($parameter, $context)
    };

    // The first parameter that is no literal says which back end is running.
    (@context [] $parameter:ident $($rest:tt)*) => { $crate::math::internal::context($parameter) };
    (@context [literal] $parameter:ident $($rest:tt)*) => { $crate::__shader!(@context $($rest)*) };

    // The function's type parameter on the back end whose vector is given.
    (@over Vector $vector:ty) => { $vector };
    (@over Real $vector:ty) => { <$vector as $crate::math::Value>::Scalar };

    // The body, with each `let` and comment shown to the tracer.
    (@body $(#[doc = $note:literal])* let $name:ident $(: $ty:ty)? = $value:expr; $($rest:tt)*) => {{
        let $name $(: $ty)? = $crate::math::internal::Local::observe(
            $value,
            $crate::math::internal::Event::Let(stringify!($name), concat!($($note, "\n"),*)),
        );
        $crate::__shader!(@body $($rest)*)
    }};
    (@body $(#[doc = $note:literal])* let $pattern:pat = $value:expr; $($rest:tt)*) => {{
        let $pattern = $value;
        $crate::__shader!(@body $($rest)*)
    }};
    (@body $(#[doc = $note:literal])+ $first:ident $($rest:tt)*) => {
        $crate::math::internal::Local::observe(
            $first $($rest)*,
            $crate::math::internal::Event::Remark(concat!($($note, "\n"),*)),
        )
    };
    (@body $($rest:tt)*) => {{ $($rest)* }};

    // What cannot run on SIMD lanes or be traced.
    (@refuse if) => { $crate::__shader!(@branch) };
    (@refuse match) => { $crate::__shader!(@branch) };
    (@refuse while) => { $crate::__shader!(@branch) };
    (@refuse return) => { $crate::__shader!(@branch) };
    (@refuse f64) => { compile_error!("a shading function computes in f32: leave out the `f64`") };
    (@refuse ($($inner:tt)*)) => { $($crate::__shader!(@refuse $inner);)* };
    (@refuse {$($inner:tt)*}) => { $($crate::__shader!(@refuse $inner);)* };
    (@refuse $other:tt) => {};
    (@branch) => {
        compile_error!(
            "a shading function cannot branch, since SIMD lanes may disagree: \
             write `select(less(a, b), yes, no)`"
        )
    };
}
