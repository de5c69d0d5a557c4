//! A batch call for each function of the table.

use super::{Input, Output, apply};
use crate::math::Uint;
use crate::*;
use glam::{Vec2, Vec3, Vec4};

macro_rules! batch_calls {
    ($([$family:ident: $summary:literal] $(
        $name:ident($($parameter:ident: $ty:ty),+) -> $output:ty,
        $budget:literal $(, $describe:ident $details:tt)* => $invariants:tt;
    )+)*) => {
        $($(
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "())")]
            /// for each element.
            ///
            /// # Errors
            ///
            /// If a slice is not as long as `out`, which is then left as it was.
            #[inline]
            #[allow(clippy::too_many_arguments, reason = "the formula's own, and `out`")]
            pub fn $name(
                $($parameter: impl Input<$ty>,)+
                out: impl Output<$output>,
            ) -> Result<(), LengthError> {
                apply::<crate::$name>(($($parameter,)+), out)
            }
        )+)*
    };
}

with_table!(batch_calls);
