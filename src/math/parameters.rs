//! rimlight's own structs: those of [`shader!`](super::shader), which serde can save.

/// Declares a struct that loads with defaults for missing fields, and refuses unknown ones.
///
/// A field's `#[load = "path"]` names the function that serde loads it with.
macro_rules! parameters {
    // serde takes its bounds as text, so each kind of struct has them spelled out. `Cel` is the
    // only one that is generic over `Real`; a second would need a rule with its own name.
    ($(#[doc = $doc:literal])* pub struct $name:ident<R: Real> $fields:tt) => {
        $crate::math::parameters! {
            "R: serde::Serialize",
            "R: serde::Deserialize<'de>, Cel<R>: Default",
            $(#[doc = $doc])* $name<R: Real> $fields
        }
    };
    ($(#[doc = $doc:literal])* pub struct $name:ident<V: Vector2> $fields:tt) => {
        $crate::math::parameters! {
            "V: serde::Serialize + Vector2<Scalar = f32>",
            "V: serde::Deserialize<'de> + Vector2<Scalar = f32>",
            $(#[doc = $doc])* $name<V: Vector2> $fields
        }
    };
    ($(#[doc = $doc:literal])* pub struct $name:ident<V: Vector> $fields:tt) => {
        $crate::math::parameters! {
            "V: serde::Serialize + Vector<Scalar = f32>",
            "V: serde::Deserialize<'de> + Vector<Scalar = f32>",
            $(#[doc = $doc])* $name<V: Vector> $fields
        }
    };
    (
        $serialize:literal,
        $deserialize:literal,
        $(#[doc = $doc:literal])*
        $name:ident<$T:ident: $bound:ident> {$(
            $(#[doc = $field_doc:literal])*
            $(#[load = $load:literal])?
            pub $field:ident: $ty:ty = $default:expr,
        )*}
    ) => {
        $crate::math::shader! {
            $(#[doc = $doc])*
            #[cfg_attr(
                feature = "serde",
                derive(serde::Serialize, serde::Deserialize),
                serde(
                    default,
                    deny_unknown_fields,
                    bound(serialize = $serialize, deserialize = $deserialize),
                )
            )]
            pub struct $name<$T: $bound> {$(
                $(#[doc = $field_doc])*
                $(#[cfg_attr(feature = "serde", serde(deserialize_with = $load))])?
                pub $field: $ty = $default,
            )*}
        }
    };
}

pub(crate) use parameters;
