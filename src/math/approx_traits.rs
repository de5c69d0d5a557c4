//! approx's traits for the structs of [`shader!`](crate::shader). Not part of the stable API.
//!
//! There are two macros, since a `cfg` inside one would test the features of the user's crate.

#[cfg(not(feature = "approx"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_approx {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "approx")]
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_approx {
    ([$($generics:tt)*] $ty:ty where $T:ty: PartialEq) => {
        $crate::__shader_approx!([$($generics)*] $ty, $crate::math::internal::agree, $T);
    };
    // `$agree` takes two values and a test for each pair of their floats.
    ([$($generics:tt)*] $ty:ty, $agree:path, $T:ty) => {
        const _: () = {
            use $crate::math::internal::approx::{AbsDiffEq, RelativeEq, UlpsEq};

            impl<$($generics)*> AbsDiffEq for $ty where $T: PartialEq {
                type Epsilon = f32;

                fn default_epsilon() -> f32 {
                    f32::default_epsilon()
                }

                fn abs_diff_eq(&self, other: &Self, epsilon: f32) -> bool {
                    $agree(*self, *other, |a, b| a.abs_diff_eq(b, epsilon))
                }
            }

            impl<$($generics)*> RelativeEq for $ty where $T: PartialEq {
                fn default_max_relative() -> f32 {
                    f32::default_max_relative()
                }

                fn relative_eq(&self, other: &Self, epsilon: f32, max_relative: f32) -> bool {
                    $agree(*self, *other, |a, b| a.relative_eq(b, epsilon, max_relative))
                }
            }

            impl<$($generics)*> UlpsEq for $ty where $T: PartialEq {
                fn default_max_ulps() -> u32 {
                    f32::default_max_ulps()
                }

                fn ulps_eq(&self, other: &Self, epsilon: f32, max_ulps: u32) -> bool {
                    $agree(*self, *other, |a, b| a.ulps_eq(b, epsilon, max_ulps))
                }
            }
        };
    };
}
