//! How `shader!` expands a function's signature.
//!
//! A scalar parameter takes any operand, so that it may be a literal. The compiler must still find the
//! back end. It does so from the first parameter that is no scalar. If all are scalars of a `Real`, each
//! gets a type parameter of its own name, and those that are no literals tell it.

/// A function, and the type that names it.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_function {
    // A type stays as its tokens, by which the next rules know a scalar. Only a look-up has two words.
    (
        $cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: $bound:ident>($(
            $(#[$literal:ident])? $parameter:ident:
                $first:tt $($lookup:ident)? $(:: $path:ident)* $(<$($argument:ty),+>)?
        ),+ $(,)?) -> $output:ty { $($body:tt)* }
    ) => {
        $crate::__shader_function! {
            @anchor $bound [$($($lookup)?)+]
            [$(($parameter $($literal)?: $first $($lookup)? $(:: $path)* $(<$($argument),+>)?))+]
            {
                $cfgs $attributes $vis $name<$T: $bound>
                [$(($parameter $($literal)?: $first $($lookup)? $(:: $path)* $(<$($argument),+>)?))+]
                -> $output { $($body)* }
            }
        }
    };
    // A longer type is one token, and counts as no scalar.
    (
        $cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: $bound:ident>(
            $($(#[$literal:ident])? $parameter:ident: $ty:ty),+ $(,)?
        ) -> $output:ty { $($body:tt)* }
    ) => {
        $crate::__shader_function! {
            $cfgs $attributes $vis $name<$T: $bound>($($(#[$literal])? $parameter: $ty),+) -> $output { $($body)* }
        }
    };

    // Finds the parameter that says which back end is running.
    (@anchor Real [] [($only:ident: $R:ident)] { $cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: Real> [$one:tt] $($rest:tt)* }) => {
        $crate::__shader_function! { @first [] { $cfgs $attributes $vis $name<$T: Real> [$one] $($rest)* } }
    };
    (@anchor Real [] [$(($parameter:ident $($literal:ident)?: $R:ident))*] $function:tt) => {
        $crate::__shader_function! { @scalars $function }
    };
    (@anchor $bound:ident $lookups:tt [] $function:tt) => {
        $crate::__shader_function! { @first $lookups $function }
    };
    (@anchor $bound:ident $lookups:tt [($parameter:ident $($literal:ident)?: $($ty:tt)+) $($others:tt)*] $function:tt) => {
        $crate::__shader_function! {
            @is_scalar $bound $($literal)? [$($ty)+]
            { $crate::__shader_function! { @anchor $bound $lookups [$($others)*] $function } }
            { $crate::__shader_function! { @anchored $lookups $parameter $function } }
        }
    };
    (@is_scalar $bound:ident literal $ty:tt { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar Real [$R:ident] { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar $bound:ident [$V:ident::Scalar] { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar $bound:ident [Int<$R:ty>] { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar $bound:ident [Uint<$R:ty>] { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar $bound:ident [impl $($lookup:tt)+] { $($yes:tt)* } $no:tt) => { $($yes)* };
    (@is_scalar $bound:ident $ty:tt $yes:tt { $($no:tt)* }) => { $($no)* };

    // With nothing but scalars, the first keeps its type.
    (@first $lookups:tt {
        $cfgs:tt $attributes:tt $vis:vis $name:ident<$T:ident: $bound:ident>
        [($first:ident $($literal:ident)?: $ty:ty) $($others:tt)*] $($rest:tt)*
    }) => {
        $crate::__shader_function! {
            @anchored $lookups $first { $cfgs $attributes $vis $name<$T: $bound> [($first: $ty) $($others)*] $($rest)* }
        }
    };
    (@anchored $lookups:tt $anchor:ident {
        [$($cfg:tt)*] $attributes:tt $vis:vis $name:ident<$T:ident: $bound:ident>
        [$(($parameter:ident $($literal:ident)?: $($ty:tt)+))+] -> $output:ty { $($body:tt)* }
    }) => {
        $crate::__shader_definition! {
            $lookups [$($cfg)*] $attributes $vis $name for $name<$T: $bound>
            [$($parameter: $crate::__shader_function!(@type $bound $($literal)? [$($ty)+]),)+]
            [$($parameter [$bound $($literal)? [$($ty)+]])+] $anchor => $output { $($body)* }
        }
        $crate::__shader_formula! {
            $lookups [$($cfg)*] $attributes $vis $name<$T: $bound> [::<$crate::__shader!(@over $bound V)>]
            [$($parameter: $($ty)+,)+] -> $output
        }
    };
    // The documentation shows operands, and not a type parameter for each.
    (@scalars {
        [$($cfg:tt)*] [$($attribute:tt)*] $vis:vis $name:ident<$T:ident: Real>
        [$(($parameter:ident $($literal:ident)?: $ty:ty))+] -> $output:ty { $($body:tt)* }
    }) => {
        #[cfg(doc)]
        $($cfg)*
        $($attribute)*
        $vis fn $name<$T: Real>($($parameter: impl $crate::math::Operand<$ty>),+) -> $output {
            unreachable!()
        }

        #[cfg(not(doc))]
        $($cfg)*
        $($attribute)*
        #[allow(non_camel_case_types)]
        // Unoptimised, each call would keep stack slots of its own for the operands.
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[must_use]
        $vis fn $name<$T: Real, $($parameter: $crate::math::Operand<$ty>),+>($($parameter: $parameter),+) -> $output
        where
            $crate::__shader!(@and_type $($parameter)+): $crate::math::internal::Operands<$T>,
        {
            // The body stands apart, since the compiler would take that bound for those of its calls.
            $crate::__shader_definition! {
                [] [] [] __lifted for $name<$T: Real> [$($parameter: $ty,)+] [$($parameter [Real [($ty)]])+]
                ($($parameter,)+).0 => $output { $($body)* }
            }
            let context: $T = $crate::math::internal::Operands::context($crate::__shader!(@and $($parameter)+));
            __lifted::<$T>($($crate::math::internal::resolved($parameter, context)),+)
        }

        $crate::__shader_formula! {
            [] [$($cfg)*] [$($attribute)*] $vis $name<$T: Real> [] [$($parameter: $ty,)+] -> $output
        }
    };

    // A parameter's declared type.
    (@type $bound:ident [impl $($lookup:tt)+]) => { impl $($lookup)+ };
    (@type $bound:ident $($literal:ident)? [$($ty:tt)+]) => {
        $crate::__shader_function! {
            @is_scalar $bound $($literal)? [$($ty)+] { impl $crate::math::Operand<$($ty)+> } { $($ty)+ }
        }
    };
    ($($other:tt)*) => {
        compile_error!(
            "a shading function's parameter is `name: Type`, with no `mut` or pattern: write \
             `let mut name = name;` in the body"
        );
    };
}

/// The function itself. One that takes a look-up is no function of its own to the tracer.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_definition {
    (
        $lookups:tt [$($cfg:tt)*] [$($attribute:tt)*] $vis:vis $function:ident for $name:ident<$T:ident: $bound:ident>
        [$($declaration:tt)+] [$($parameter:ident $kind:tt)*] $anchor:expr => $output:ty { $($body:tt)* }
    ) => {
        $($cfg)*
        $($attribute)*
        #[inline(always)]
        #[must_use]
        #[allow(unused_assignments, reason = "naming a variable for the tracer assigns to it")]
        // The compiler quotes the next line when an operator does not apply.
        $vis fn $function<$T: $bound>( // For `%` write `modulo(x, y)`, and for a `Vec3` write `v.lift3(x, y, z)`.
            $($declaration)+
        ) -> $output {
            #[allow(unused_imports)]
            use $crate::math::internal::{BackEnd, Event, Local, Methods as _, Primitives, Unnamed as _};
            $crate::__shader_scan!($($body)*);
            let context = BackEnd::like($anchor);
            $($crate::__shader_definition!(@resolve $parameter $kind context);)*
            $crate::__shader_definition!(@traced $lookups {
                Local::observe(context, Event::enter::<$name>());
                $(let $parameter = Local::observe($parameter, Event::Parameter);)*
            });
            let result: $output = Primitives::op_call(
                context,
                #[inline(always)]
                || $crate::__shader_definition!(@body $lookups $name($($parameter)*) context $($body)*),
            );
            $crate::__shader_definition!(@traced $lookups {
                let result = Local::observe(result, Event::Leave);
            });
            result
        }
    };
    (@resolve $parameter:ident [$bound:ident [impl $($lookup:tt)+]] $context:ident) => {};
    (@resolve $parameter:ident [$bound:ident $($literal:ident)? [$($ty:tt)+]] $context:ident) => {
        $crate::__shader_function! {
            @is_scalar $bound $($literal)? [$($ty)+]
            { let $parameter: $($ty)+ = $crate::math::internal::resolved($parameter, $context); } {}
        }
    };
    // The body of a function that is marked `#[inline(never)]`.
    (@body [] $name:ident($($parameter:ident)*) $context:ident @shared $($body:tt)*) => {{
        const __IN: usize = <$name as $crate::math::Formula>::SIGNATURE.inputs();
        const __OUT: usize = <<$name as $crate::math::Formula>::Output as $crate::math::internal::Decompose<f32>>::LEN;
        let mut arguments = $crate::math::internal::Arguments([$context; __IN], 0);
        $(arguments.push($parameter);)*
        arguments.call::<$name, _, __OUT>(
            #[inline(always)]
            move || {
                $(let $parameter = $crate::math::internal::varying($parameter);)*
                $crate::__shader_body!([$context] $($body)*)
            },
        )
    }};
    (@body $lookups:tt $name:ident $parameters:tt $context:ident @shared $($body:tt)*) => {
        $crate::__shader_body!([$context] $($body)*)
    };
    (@body $lookups:tt $name:ident $parameters:tt $context:ident $($body:tt)*) => {
        $crate::__shader_body!([$context] $($body)*)
    };
    (@traced [] { $($statement:tt)* }) => { $($statement)* };
    (@traced $lookups:tt $statements:tt) => {};
}

/// The type that names a function, unless that takes a look-up.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_formula {
    (
        [] [$($cfg:tt)*] [$(#[$($attribute:tt)*])*] $vis:vis $name:ident<$T:ident: $bound:ident>
        [$($turbofish:tt)*] [$($parameter:ident: $ty:ty,)+] -> $output:ty
    ) => {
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

            impl $crate::math::Formula for $name {
                type Arguments = __Arguments<Plain>;
                type Output = __Output<Plain>;
                type OutputOver<V: $crate::math::Vector> = __Output<$crate::__shader!(@over $bound V)>;
                const SIGNATURE: &'static Signature = &Signature {
                    name: stringify!($name),
                    location: (file!(), line!()),
                    doc: concat!($($crate::__shader!(@doc $($attribute)*)),*),
                    parameters: &[$({
                        type __Parameter<$T: $bound> = $ty;
                        Field { name: stringify!($parameter), doc: "", shape: <__Parameter<Plain> as Decompose<f32>>::SHAPE }
                    }),+],
                };

                #[inline(always)]
                fn call<V: $crate::math::Vector>(
                    arguments: impl Source<V::Scalar>,
                    result: impl Return<V::Scalar>,
                ) {
                    $(let ($parameter, arguments) = arguments.next();)+
                    let (($($parameter,)+), _): (__Arguments<$crate::__shader!(@over $bound V)>, _) = (($($parameter,)+), arguments);
                    result.give::<Self::OutputOver<V>>($name $($turbofish)*($($parameter),+));
                }
            }
        };
    };
    ($($with_lookups:tt)*) => {};
}
