//! The functions by what they are for, in the families of `rimlight list`.
//!
//! Each family has its functions, and the structs that those take or give. They are the same items
//! as at the crate's root, so either path will do.
//!
//! ```
//! use rimlight::{families::rim::*, glam::Vec3};
//!
//! assert_eq!(rim_two_sided(Vec3::Z, Vec3::X, 3.0), rimlight::rim(Vec3::Z, Vec3::X, 3.0));
//! ```

/// Exports one of the table's types, if it is a struct of rimlight's.
macro_rules! export_struct {
    (f32) => {};
    (Vec2) => {};
    (Vec3) => {};
    (Vec4) => {};
    (Uint) => {};
    ([$element:ident; $len:literal]) => {
        export_struct!($element);
    };
    ($name:ident) => {
        #[doc(inline)]
        pub use crate::$name;
    };
}

macro_rules! families {
    ($([$family:ident: $summary:literal] $(
        $name:ident($($parameter:ident: $ty:tt),+) -> $output:tt,
        $budget:literal $(, $describe:ident $details:tt)* => $invariants:tt;
    )+)*) => {
        $(
            #[doc = concat!($summary, ".")]
            #[allow(unused_imports, reason = "most types are no structs, and a struct may repeat")]
            pub mod $family {
                /// The functions without the hidden types of the same names, which rustdoc would list if they
                /// were exported along with them. A private type shadows each.
                #[allow(dead_code, hidden_glob_reexports, non_camel_case_types, reason = "they only shadow")]
                mod functions {
                    pub use crate::*;
                    $(enum $name {})+
                }

                #[doc(inline)]
                pub use functions::{$($name),+};

                $(
                    #[doc(hidden)]
                    #[allow(non_camel_case_types, reason = "it is named like its function")]
                    pub type $name = crate::$name;
                )+

                // A name can be imported twice only through globs, so each type gets a module.
                mod types {$(
                    pub mod $name {
                        $(pub mod $parameter { export_struct!($ty); })+
                        pub mod result { export_struct!($output); }
                    }
                )+}

                $(
                    $(#[doc(inline)] pub use types::$name::$parameter::*;)+
                    #[doc(inline)]
                    pub use types::$name::result::*;
                )+
            }
        )*
    };
}

with_table!(families);
