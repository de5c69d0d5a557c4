//! `shader!`, and how it takes its items apart.

/// Defines shading functions that run as scalars, as SIMD and as shader code, and the structs and
/// constants that they use.
///
/// A function is an ordinary one with one type parameter, bound by [`Real`](crate::math::Real),
/// [`Vector`](crate::math::Vector), [`Vector2`](crate::math::Vector2) or
/// [`Vector4`](crate::math::Vector4). The macro keeps its name, doc comment, parameter names, `let`
/// names and `///` comments for the shader printer, and declares the
/// [`Formula`](crate::math::Formula) of the same name.
///
/// ```
/// use rimlight::{band, glam::Vec3, lambert, math::*};
///
/// shader!(
///     /// Two tones.
///     pub struct Tones<V: Vector> {
///         /// The colour in the shade.
///         pub dark: V = Vec3::ZERO,
///         /// The colour in the light.
///         pub bright: V = Vec3::ONE,
///     }
///
///     /// Two tones, split by a soft edge.
///     pub fn two_tone<V: Vector>(normal: V, light: V, tones: Tones<V>) -> V {
///         /// The edge is halfway into the light.
///         let lit = band(lambert(normal, light), 0.5, 0.1);
///         mix(tones.dark, tones.bright, lit)
///     }
/// );
///
/// assert_eq!(two_tone(Vec3::Z, Vec3::Z, Tones::DEFAULT), Vec3::ONE);
/// ```
///
/// A struct is generic like a function. A field's default follows `=`, and is zero if it is left
/// out. The struct is `Copy`, `Debug`, `PartialEq` and `Default`, and has a `DEFAULT`. A `const` of
/// the type [`Constant`](crate::math::Constant) keeps its name in a shader.
///
/// Any scalar parameter also takes a literal, as long as some argument says which back end is running.
/// A vector does so if it is marked `#[literal]`. Other attributes are passed on.
///
/// A batch inlines all the functions that it calls. Mark one of several hundred operations
/// `#[inline(never)]`, as the noises are, and it compiles several times as quickly. Such a function no
/// longer gains from an argument that is the same for all elements.
///
/// A `for` over a constant range is unrolled. One over `up_to(count, MOST)` stays a loop. Its count is a
/// [`Uint`](crate::math::Uint) that may differ from point to point, and it never has more rounds than
/// the constant `MOST`. `up_to(MOST)` has just that many, and `.until(mask)` behind either ends the loop
/// before the first round for which the mask holds. Each `let mut` above such a loop must hold a shading
/// value, and not a literal.
///
/// ```
/// use rimlight::math::*;
///
/// shader!(
///     /// The sum of the first few terms.
///     fn total<R: Real>(terms: [R; 4], count: Uint<R>) -> R {
///         let mut sum = count.lift(0.0);
///         for i in up_to(count, 4) {
///             sum += terms.at(i);
///         }
///         sum
///     }
/// );
///
/// assert_eq!(total([1.0, 2.0, 4.0, 8.0], 3), 7.0);
/// ```
///
/// There are no branches: compare with [`less`](crate::math::less) and its siblings, and choose with
/// [`select`](crate::math::select).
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
    // The usual block, of functions with only doc comments, expands at once. The other rules take
    // one item at a time, and so meet the recursion limit in a long block.
    ($(
        $(#[doc = $doc:literal])*
        $vis:vis fn $name:ident<$T:ident: $bound:ident>($($parameters:tt)+) -> $output:ty {
            $($body:tt)*
        }
    )*) => {$(
        $crate::__shader_function! {
            [] [$(#[doc = $doc])*] $vis $name<$T: $bound>($($parameters)+) -> $output { $($body)* }
        }
    )*};
    (
        $(#[$($attribute:tt)*])*
        $vis:vis fn $name:ident<$T:ident: $bound:ident>($($parameters:tt)+) -> $output:ty {
            $($body:tt)*
        }
        $($rest:tt)*
    ) => {
        $crate::__shader! {
            @attributes __shader_function [] [] [$([$($attribute)*])*]
            $vis $name<$T: $bound>($($parameters)+) -> $output { $($body)* }
        }
        $crate::shader! { $($rest)* }
    };
    (
        $(#[$($attribute:tt)*])*
        $vis:vis struct $name:ident<$T:ident: $bound:ident> { $($fields:tt)+ }
        $($rest:tt)*
    ) => {
        $crate::__shader! {
            @attributes __shader_struct [] [] [$([$($attribute)*])*]
            $vis $name<$T: $bound> { $($fields)+ }
        }
        $crate::shader! { $($rest)* }
    };
    ($(#[$($attribute:tt)*])* $vis:vis const $name:ident: Constant $(<$ty:ty>)? = $value:expr; $($rest:tt)*) => {
        $(#[$($attribute)*])*
        $vis const $name: $crate::math::Constant $(<$ty>)? = $crate::math::Constant::declare(
            stringify!($name),
            concat!($($crate::__shader!(@doc $($attribute)*)),*),
            $value,
        );
        $crate::shader! { $($rest)* }
    };
    ($(#[$attribute:meta])* $vis:vis const $name:ident: $ty:ty = $value:expr; $($rest:tt)*) => {
        $(#[$attribute])*
        $vis const $name: $ty = $value;
        $crate::shader! { $($rest)* }
    };
    ($(#[$attribute:meta])* $vis:vis struct $($other:tt)*) => {
        compile_error!(
            "a shading struct has one type parameter and named fields: write \
             `struct Name<V: Vector> { tint: V, power: V::Scalar }` in place of `Vec3` and `f32`, \
             or `struct Name<R: Real> { power: R }` if it holds no vector"
        );
    };
    ($(#[$attribute:meta])* $vis:vis fn $($other:tt)*) => {
        compile_error!(
            "a shading function has one type parameter, some parameters and a result: write \
             `fn name<V: Vector>(normal: V, power: V::Scalar) -> V` in place of `Vec3` and `f32`, \
             with `V::Vec2` and `V::Vec4` for the other sizes; `<V: Vector2>` or `<V: Vector4>` if \
             it takes no `Vec3`; or `fn name<R: Real>(x: R) -> R` if it takes no vector"
        );
    };
    ($($other:tt)*) => {
        compile_error!("`shader!` holds only `fn`, `struct` and `const`: move anything else out of it");
    };
}

/// The steps that the items of [`shader!`] share.
#[doc(hidden)]
#[macro_export]
macro_rules! __shader {
    // Sorts an item's attributes into the `cfg`s, which all that is generated for it needs, and the
    // rest. What the item gets anyway is dropped.
    (@attributes $next:ident $cfgs:tt $kept:tt [] $($item:tt)*) => {
        $crate::$next! { $cfgs $kept $($item)* }
    };
    (@attributes $next:ident [$($cfgs:tt)*] $kept:tt [[cfg $cfg:tt] $($rest:tt)*] $($item:tt)*) => {
        $crate::__shader! { @attributes $next [$($cfgs)* #[cfg $cfg]] $kept [$($rest)*] $($item)* }
    };
    (
        @attributes $next:ident $cfgs:tt $kept:tt
        [[derive($($first:ident)::+ $(, $($others:tt)*)?)] $($rest:tt)*] $($item:tt)*
    ) => {
        $crate::__shader! {
            @attributes $next $cfgs $kept [[@ $($first)::+] [derive($($($others)*)?)] $($rest)*] $($item)*
        }
    };
    (
        @attributes $next:ident $cfgs:tt $kept:tt [[inline(never)] $($rest:tt)*]
        $vis:vis $name:ident<$T:ident: $bound:ident> $parameters:tt -> $output:ty { $($body:tt)* }
    ) => {
        $crate::__shader! {
            @attributes $next $cfgs $kept [$($rest)*] $vis $name<$T: $bound> $parameters -> $output { @shared $($body)* }
        }
    };
    (@attributes $next:ident $cfgs:tt $kept:tt [$first:tt $($rest:tt)*] $($item:tt)*) => {
        $crate::__shader! { @keep $first $kept $next $cfgs [$($rest)*] $($item)* }
    };
    (@keep [inline $($how:tt)?] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [must_use] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [derive()] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ Clone] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ Copy] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ Debug] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ Default] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ PartialEq] $($rest:tt)*) => { $crate::__shader! { @keep [] $($rest)* } };
    (@keep [@ $($derive:tt)+] $($rest:tt)*) => { $crate::__shader! { @keep [derive($($derive)+)] $($rest)* } };
    (@keep [$($($attribute:tt)+)?] [$($kept:tt)*] $next:ident $cfgs:tt $($rest:tt)*) => {
        $crate::__shader! { @attributes $next $cfgs [$($kept)* $(#[$($attribute)+])?] $($rest)* }
    };

    // Operands as one value that says which back end they are on, and its type.
    (@and $only:ident) => { $only };
    (@and $first:ident $($rest:ident)+) => {
        $crate::math::internal::And($first, $crate::__shader!(@and $($rest)+))
    };
    (@and_type $only:ident) => { $only };
    (@and_type $first:ident $($rest:ident)+) => {
        $crate::math::internal::And<$first, $crate::__shader!(@and_type $($rest)+)>
    };
    // An attribute's line of a doc comment.
    (@doc doc = $line:expr) => { concat!($line, "\n") };
    (@doc $($other:tt)*) => { "" };

    // An item's type parameter on the back end whose vector of three is given.
    (@over Real $vector:ty) => { <$vector as $crate::math::Value>::Scalar };
    (@over Vector2 $vector:ty) => { <$vector as $crate::math::Vector>::Vec2 };
    (@over Vector $vector:ty) => { $vector };
    (@over Vector4 $vector:ty) => { <$vector as $crate::math::Vector>::Vec4 };
    (@over $other:ident $vector:ty) => {
        compile_error!("the type parameter's bound is `Real`, `Vector2`, `Vector` or `Vector4`")
    };
}
