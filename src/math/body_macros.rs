//! How `shader!` expands a function's body.

/// A function's body, with each variable and comment shown to the tracer. In front, in brackets, stand a
/// scalar of the back end and the mutable variables so far, which a loop over `up_to` carries.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_body {
    (@repeat [$context:ident $($scope:ident)*] $index:tt, $count:expr, $most:expr, [$($until:expr)?] $($inner:tt)*) => {
        $crate::math::internal::repeat(
            (stringify!($index), $crate::math::internal::resolved($count, $context), const { $most }),
            $crate::__shader_body!(@variables [$($scope)*]),
            #[inline(always)]
            |$index, variables| {
                $(let (_, $scope, variables) = variables;)*
                None $(.or(Some($until)))?
            },
            #[inline(always)]
            |$index, variables| {
                $(let (_, mut $scope, variables) = variables;)*
                let () = $crate::__shader_body!([$context $($scope)*] $($inner)*);
                $crate::__shader_body!(@variables [$($scope)*])
            },
        )
    };
    (@variables []) => { () };
    (@variables [$first:ident $($others:ident)*]) => {
        (stringify!($first), $first, $crate::__shader_body!(@variables [$($others)*]))
    };
    (@loop $scope:tt $index:tt, $all:expr, { $($inner:tt)* } $($rest:tt)*) => {{
        for $index in $all {
            $crate::__shader_body!($scope $($inner)*)
        }
        $crate::__shader_body!($scope $($rest)*)
    }};

    (@accumulate $scope:tt $notes:tt $name:ident $operator:tt $value:expr; $($rest:tt)*) => {{
        let value = $crate::math::internal::accumulated(&$name, $value);
        $crate::__shader_body!(@assign $scope $notes $name $operator value; $($rest)*)
    }};
    (@assign $scope:tt [$($note:literal)*] $name:ident $operator:tt $value:expr; $($rest:tt)*) => {{
        $name $operator $value;
        $name = $crate::__shader_body!(@name $name $($note)*);
        $crate::__shader_body!($scope $($rest)*)
    }};

    // Names a variable for the tracer, unless it is no shading value but, say, a counter.
    (@name $name:ident $($note:literal)*) => {
        $crate::math::internal::Variable($name)
            .named($crate::math::internal::Event::Let(stringify!($name), concat!($($note, "\n"),*)))
    };

    ($scope:tt $(#[doc = $note:literal])* let $name:ident $(: $ty:ty)? = $value:expr; $($rest:tt)*) => {{
        let $name $(: $ty)? = $crate::math::internal::Local::observe(
            $value,
            $crate::math::internal::Event::Let(stringify!($name), concat!($($note, "\n"),*)),
        );
        $crate::__shader_body!($scope $($rest)*)
    }};
    ([$($scope:ident)+] $(#[doc = $note:literal])* let mut $name:ident $(: $ty:ty)? = $value:expr; $($rest:tt)*) => {{
        let $name $(: $ty)? = $value;
        let mut $name = $crate::__shader_body!(@name $name $($note)*);
        $crate::__shader_body!([$($scope)+ $name] $($rest)*)
    }};
    ($scope:tt $(#[doc = $note:literal])* let ($first:ident, $($name:ident),+ $(,)?) = $value:expr; $($rest:tt)*) => {{
        let ($first, $($name),+) = $value;
        let $first = $crate::__shader_body!(@name $first $($note)*);
        $(let $name = $crate::__shader_body!(@name $name);)+
        $crate::__shader_body!($scope $($rest)*)
    }};
    ($scope:tt $(#[doc = $note:literal])* let $pattern:pat = $value:expr; $($rest:tt)*) => {{
        let $pattern = $value;
        $crate::__shader_body!($scope $($rest)*)
    }};

    ($scope:tt $(#[doc = $note:literal])* for $index:tt in up_to($most:expr) $($rest:tt)*) => {
        $crate::__shader_body!($scope for $index in up_to($most, $most) $($rest)*)
    };
    (
        [$context:ident $($variable:ident)*] $(#[doc = $note:literal])*
        for $index:tt in up_to($count:expr, $most:expr $(,)?) $(.until($until:expr $(,)?))? { $($inner:tt)* }
        $($rest:tt)*
    ) => {{
        #[allow(unused_variables, unused_mut)]
        let last = $crate::__shader_body!(@repeat [$context $($variable)*] $index, $count, $most, [$($until)?] $($inner)*);
        $(
            #[allow(unused_variables)]
            let (_, value, last) = last;
            $variable = value;
        )*
        let () = last;
        $crate::__shader_body!([$context $($variable)*] $($rest)*)
    }};
    ($scope:tt $(#[doc = $note:literal])* for $index:tt in $low:tt..$high:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $scope $index, $low..$high, { $($inner)* } $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* for $index:tt in $low:tt..=$high:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $scope $index, $low..=$high, { $($inner)* } $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* for $index:tt in $all:tt { $($inner:tt)* } $($rest:tt)*) => {
        $crate::__shader_body!(@loop $scope $index, $all, { $($inner)* } $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident = $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name = $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident += $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate $scope [$($note)*] $name += $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident -= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate $scope [$($note)*] $name -= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident *= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate $scope [$($note)*] $name *= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident /= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@accumulate $scope [$($note)*] $name /= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident %= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name %= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident &= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name &= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident |= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name |= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident ^= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name ^= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident <<= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name <<= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])* $name:ident >>= $value:expr; $($rest:tt)*) => {
        $crate::__shader_body!(@assign $scope [$($note)*] $name >>= $value; $($rest)*)
    };
    ($scope:tt $(#[doc = $note:literal])+ $first:ident $($rest:tt)*) => {
        $crate::math::internal::Local::observe(
            { $first $($rest)* },
            $crate::math::internal::Event::Remark(concat!($($note, "\n"),*)),
        )
    };
    ($scope:tt $statement:stmt; $($rest:tt)*) => {{
        $statement
        $crate::__shader_body!($scope $($rest)*)
    }};
    ($scope:tt $($rest:tt)*) => {{ $($rest)* }};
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
        compile_error!("a shading function states the most rounds of a loop: write `for _ in up_to(64).until(is_done)`")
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
