//! How `shader!` expands a function.

/// A function, and the type that names it.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_function {
    (
        [$($cfg:tt)*] [$(#[$($attribute:tt)*])*]
        $vis:vis $name:ident<$T:ident: $bound:ident>(
            $($(#[$literal:ident])? $parameter:ident: $ty:ty),+ $(,)?
        ) -> $output:ty {
            $($body:tt)*
        }
    ) => {
        $($cfg)*
        $(#[$($attribute)*])*
        #[inline(always)]
        #[must_use]
        // The compiler quotes the next line when an operator does not apply.
        $vis fn $name<$T: $bound>( // For `%` write `modulo(x, y)`, and for a `Vec3` write `v.lift3(x, y, z)`.
            $($parameter: $crate::__shader_function!(@type $($literal)?: $ty)),+
        ) -> $output {
            #[allow(unused_imports)]
            use $crate::math::internal::{Event, Local, Methods as _, Primitives, Unnamed as _};
            $crate::__shader_scan!($($body)*);
            let context = $crate::__shader_function!(@context $([$($literal)?] $parameter)+);
            $($(let $parameter = $crate::__shader_function!(@$literal $parameter, context);)?)+
            Local::observe(context, Event::Enter(<$name as $crate::math::Formula>::SIGNATURE));
            $(let $parameter = Local::observe($parameter, Event::Parameter);)+
            let result: $output = Primitives::op_call(
                context,
                #[inline(always)]
                || $crate::__shader_body!($($body)*),
            );
            Local::observe(result, Event::Leave)
        }

        $($cfg)*
        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        $vis enum $name {}

        $($cfg)*
        #[allow(type_alias_bounds, deprecated, non_snake_case)]
        const _: () = {
            use $crate::math::internal::{Field, Decompose, Return, Signature, Source};
            type Plain = $crate::__shader!(@over $bound $crate::math::internal::Vec3);
            type __Arguments<$T: $bound> = ($($ty,)+);
            type __Output<$T: $bound> = $output;

            const fn __signature<$T: $bound>() -> Signature {
                Signature {
                    name: stringify!($name),
                    location: concat!(file!(), ":", line!()),
                    doc: concat!($($crate::__shader!(@doc $($attribute)*)),*),
                    parameters: const {
                        &[$(Field {
                            name: stringify!($parameter),
                            doc: "",
                            ty: <$ty as Decompose<<$T as $crate::math::Value>::Scalar>>::TYPE,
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
                result.give::<$output>($name::<$T>($($parameter),+));
            }

            impl $crate::math::Formula for $name {
                type Arguments = __Arguments<Plain>;
                type Output = __Output<Plain>;
                type OutputOver<V: $crate::math::Vector> = __Output<$crate::__shader!(@over $bound V)>;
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
    };

    // A parameter's declared type.
    (@type literal: $ty:ty) => { impl $crate::math::Operand<$ty> };
    (@type: $ty:ty) => { $ty };
    (@literal $parameter:ident, $context:ident) => {
        $crate::math::Operand::resolve($parameter, $context)
    };

    // The first parameter that is no literal says which back end is running.
    (@context [] $parameter:ident $($rest:tt)*) => { $crate::math::internal::context($parameter) };
    (@context [literal] $parameter:ident $($rest:tt)*) => { $crate::__shader_function!(@context $($rest)*) };

    ($($other:tt)*) => {
        compile_error!(
            "a shading function's parameter is `name: Type`, with no `mut` or pattern: write \
             `let mut name = name;` in the body"
        );
    };
}

/// A function's body, with each variable and comment shown to the tracer.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_body {
    ($(#[doc = $note:literal])* let $name:ident $(: $ty:ty)? = $value:expr; $($rest:tt)*) => {{
        let $name $(: $ty)? = $crate::math::internal::Local::observe(
            $value,
            $crate::math::internal::Event::Let(stringify!($name), concat!($($note, "\n"),*)),
        );
        $crate::__shader_body!($($rest)*)
    }};
    ($(#[doc = $note:literal])* let mut $name:ident $(: $ty:ty)? = $value:expr; $($rest:tt)*) => {{
        let $name $(: $ty)? = $value;
        let mut $name = $crate::__shader_body!(@name $name $($note)*);
        $crate::__shader_body!($($rest)*)
    }};
    ($(#[doc = $note:literal])* let ($first:ident, $($name:ident),+ $(,)?) = $value:expr; $($rest:tt)*) => {{
        let ($first, $($name),+) = $value;
        let $first = $crate::__shader_body!(@name $first $($note)*);
        $(let $name = $crate::__shader_body!(@name $name);)+
        $crate::__shader_body!($($rest)*)
    }};
    ($(#[doc = $note:literal])* let $pattern:pat = $value:expr; $($rest:tt)*) => {{
        let $pattern = $value;
        $crate::__shader_body!($($rest)*)
    }};

    ($(#[doc = $note:literal])* for $index:tt in $low:tt..$high:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $index, $low..$high, { $($inner)* } $($rest)*)
    };
    ($(#[doc = $note:literal])* for $index:tt in $low:tt..=$high:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $index, $low..=$high, { $($inner)* } $($rest)*)
    };
    ($(#[doc = $note:literal])* for $index:tt in $all:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $index, $all, { $($inner)* } $($rest)*)
    };
    (@loop $index:tt, $all:expr, { $($inner:tt)* } $($rest:tt)*) => {{
        for $index in $all {
            $crate::__shader_body!($($inner)*)
        }
        $crate::__shader_body!($($rest)*)
    }};

    ($(#[doc = $note:literal])* $name:ident = $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign [$($note)*] $name = $value; $($rest)*)
    };
    ($(#[doc = $note:literal])* $name:ident += $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate [$($note)*] $name += $value; $($rest)*)
    };
    ($(#[doc = $note:literal])* $name:ident -= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate [$($note)*] $name -= $value; $($rest)*)
    };
    ($(#[doc = $note:literal])* $name:ident *= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate [$($note)*] $name *= $value; $($rest)*)
    };
    ($(#[doc = $note:literal])* $name:ident /= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate [$($note)*] $name /= $value; $($rest)*)
    };
    (@accumulate $notes:tt $name:ident $operator:tt $value:expr; $($rest:tt)*) => {{
        let value = $crate::math::internal::accumulated(&$name, $value);
        $crate::__shader_body!(@assign $notes $name $operator value; $($rest)*)
    }};
    (@assign [$($note:literal)*] $name:ident $operator:tt $value:expr; $($rest:tt)*) => {{
        $name $operator $value;
        #[allow(unused_assignments)]
        {
            $name = $crate::__shader_body!(@name $name $($note)*);
        }
        $crate::__shader_body!($($rest)*)
    }};

    // Names a variable for the tracer, unless it is no shading value but, say, a counter.
    (@name $name:ident $($note:literal)*) => {
        $crate::math::internal::Variable($name)
            .named($crate::math::internal::Event::Let(stringify!($name), concat!($($note, "\n"),*)))
    };

    ($(#[doc = $note:literal])+ $first:ident $($rest:tt)*) => {
        $crate::math::internal::Local::observe(
            { $first $($rest)* },
            $crate::math::internal::Event::Remark(concat!($($note, "\n"),*)),
        )
    };
    ($($rest:tt)*) => {{ $($rest)* }};
}

/// Scans a body in pairs of neighbouring tokens. It refuses what cannot run on SIMD lanes or be
/// traced.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_scan {
    (@pairs [$($token:tt)*] [$($next:tt)*]) => { $($crate::__shader_scan!(@pair $token $next);)* };

    (@pair if $next:tt) => { $crate::__shader_scan!(@branch) };
    (@pair match $next:tt) => { $crate::__shader_scan!(@branch) };
    (@pair return $next:tt) => { $crate::__shader_scan!(@branch) };
    (@pair while $next:tt) => {
        compile_error!("a shading function loops a fixed number of times: write `for _ in 0..8`")
    };
    (@pair f64 $next:tt) => { compile_error!("a shading function computes in f32: leave out the `f64`") };
    (@pair ($($inner:tt)*) $next:tt) => { $crate::__shader_scan!($($inner)*); };
    (@pair {$($inner:tt)*} $next:tt) => { $crate::__shader_scan!($($inner)*); };
    (@pair select ($left:ident $(($($call:tt)*))? < $($rest:tt)*)) => { $crate::__shader_scan!(@compare) };
    (@pair select ($left:ident $(($($call:tt)*))? > $($rest:tt)*)) => { $crate::__shader_scan!(@compare) };
    (@pair select ($left:ident $(($($call:tt)*))? <= $($rest:tt)*)) => { $crate::__shader_scan!(@compare) };
    (@pair select ($left:ident $(($($call:tt)*))? >= $($rest:tt)*)) => { $crate::__shader_scan!(@compare) };
    (@pair select ($left:ident $(($($call:tt)*))? == $($rest:tt)*)) => { $crate::__shader_scan!(@compare) };
    (@pair $token:tt $next:tt) => {};

    (@branch) => {
        compile_error!(
            "a shading function cannot branch, since SIMD lanes may disagree: \
             write `select(less(a, b), yes, no)`"
        )
    };
    (@compare) => {
        compile_error!(
            "shading values are compared by `less(a, b)`, `greater`, `at_most`, `at_least` and \
             `equal`, joined by `&`, `|` and `!`"
        )
    };

    () => {};
    ($first:tt $($rest:tt)*) => { $crate::__shader_scan!(@pairs [$first $($rest)*] [$($rest)* ;]); };
}
