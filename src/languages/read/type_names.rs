//! The types that each language has, by their names.

use crate::ir::Language;
use crate::ir::module::Scalar::{self, Bool, F16, F32, I32, U32};
use crate::ir::module::{Texture, Ty};
use std::sync::{Arc, LazyLock};

/// The element of a buffer that is addressed in bytes. `Arc::ptr_eq` tells it from any other `uint`.
pub static RAW_WORD: LazyLock<Arc<Ty>> = LazyLock::new(|| Arc::new(Ty::Number(U32, 1)));

/// The type that a language has under this name.
pub fn built_in(name: &str, language: Language) -> Option<Ty> {
    let number = match language {
        Language::Wgsl => wgsl_number(name),
        Language::Glsl | Language::Godot => glsl_number(name),
        Language::Hlsl if name == "matrix" => Some(Ty::Matrix(F32, 4, 4)),
        Language::Hlsl if name == "vector" => Some(Ty::Number(F32, 4)),
        Language::Hlsl if name.ends_with("ByteAddressBuffer") => {
            Some(Ty::Array(RAW_WORD.clone(), None))
        }
        Language::Hlsl if name == "Buffer" => Some(Ty::Array(Ty::Number(F32, 4).into(), None)),
        Language::Hlsl => hlsl_number(name),
        Language::Metal => {
            let prefixes = ["simd_", "vector_", "matrix_", "packed_", "atomic_"];
            let name = prefixes.iter().fold(name, |rest, own| rest.trim_start_matches(own));
            let byte = |(start, scalar)| shaped(scalar, name.strip_prefix::<&str>(start)?);
            hlsl_number(name).or_else(|| [("char", I32), ("uchar", U32)].into_iter().find_map(byte))
        }
    };
    let samplers = [
        "sampler",
        "sampler_comparison",
        "SamplerState",
        "SamplerComparisonState",
        "UnitySamplerState",
    ];
    let sampler = samplers.contains(&name).then_some(Ty::Sampler);
    number.or(sampler).or_else(|| texture(name, language).map(Ty::Texture))
}

/// Whether one of the [built-in](built_in) types has floats of 64 bits. It is parsed, but not computed with.
pub fn is_double(name: &str) -> bool {
    name.contains("double") || ["dvec", "dmat", "f64"].iter().any(|start| name.starts_with(start))
}

/// What the texels of one of WGSL's storage formats are made of.
pub fn texel_scalar(format: &str) -> Option<Scalar> {
    [("uint", U32), ("sint", I32)].into_iter().find(|own| format.ends_with(own.0)).map(|own| own.1)
}

fn texture(name: &str, language: Language) -> Option<Texture> {
    if language == Language::Metal && name == "SwiftUI::Layer" {
        return Some(Texture { scalar: F16, ..Texture::PLAIN });
    }
    let kinds: &[&str] = match language {
        Language::Glsl => &["sampler", "texture", "image", "subpassinput"],
        Language::Hlsl => &["sampler", "texture", "subpassinput", "storage"],
        _ => &["sampler", "texture", "depth"],
    };
    let name = name.to_ascii_lowercase();
    let is_kind = |rest: &str| kinds.iter().any(|kind| rest.starts_with(kind));
    let (scalar, rest) = match name.split_at_checked(1)? {
        ("i", rest) if is_kind(rest) => (I32, rest),
        ("u", rest) if is_kind(rest) => (U32, rest),
        _ if name.ends_with("_half") => (F16, &*name),
        _ => {
            let prefixes = ["rw", "rasterizerordered", "unity"];
            (F32, prefixes.iter().fold(&*name, |rest, own| rest.trim_start_matches(own)))
        }
    };
    let shape = match kinds.iter().find_map(|it| rest.strip_prefix(it))? {
        "" | "ms" if rest.starts_with("subpass") || name == "storage" => "2d",
        "buffer" | "_buffer" => "1d",
        shape => shape,
    };
    let shapes = ["1d", "2d", "3d", "cube", "external"];
    let is_wgsl = |known: &&str| shape.starts_with('_') && shape.contains(*known);
    let found = shapes.iter().find(|known| shape.starts_with(**known) || is_wgsl(known))?;
    let is_depth = name.contains("shadow") || name.contains("depth");
    Some(Texture {
        scalar,
        channels: if is_depth { 1 } else { 4 },
        dimensions: found.trim_end_matches('d').parse().unwrap_or(2),
        is_cube: *found == "cube",
        is_array: shape.contains("array"),
        is_depth,
    })
}

/// The scalar, vector or matrix for a suffix such as nothing, `3` or `3x4`.
pub fn shaped(scalar: Scalar, suffix: &str) -> Option<Ty> {
    match *suffix.as_bytes() {
        [] => Some(Ty::Number(scalar, 1)),
        [len @ b'1'..=b'4'] => Some(Ty::Number(scalar, usize::from(len - b'0'))),
        [count @ b'2'..=b'4', b'x', len @ b'2'..=b'4'] => {
            Some(Ty::Matrix(scalar, usize::from(count - b'0'), usize::from(len - b'0')))
        }
        _ => None,
    }
}

fn wgsl_number(name: &str) -> Option<Ty> {
    let scalars =
        [("f32", F32), ("f64", F32), ("f16", F16), ("i32", I32), ("u32", U32), ("bool", Bool)];
    if let Some(&(_, scalar)) = scalars.iter().find(|own| own.0 == name) {
        return Some(Ty::Number(scalar, 1));
    }
    let rest = name.strip_prefix("vec").or(name.strip_prefix("mat"))?;
    let suffix = rest.strip_suffix(['f', 'h', 'i', 'u']).unwrap_or(rest);
    let scalar = match &rest[suffix.len()..] {
        "i" => I32,
        "u" => U32,
        "h" => F16,
        _ => F32,
    };
    shaped(scalar, Some(suffix).filter(|it| it.len() == if name.starts_with('v') { 1 } else { 3 })?)
}

fn glsl_number(name: &str) -> Option<Ty> {
    let (prefix, suffix) = match name {
        "float" | "double" => ("", ""),
        "float16_t" => ("f16", ""),
        "int" | "uint" | "bool" => (&name[..1], ""),
        "atomic_uint" | "uint32_t" => ("u", ""),
        "int32_t" => ("i", ""),
        _ => name.split_once("vec").or(name.split_once("mat")).filter(|it| !it.1.is_empty())?,
    };
    let scalar = match prefix {
        "" | "d" => F32,
        "f16" => F16,
        "i" => I32,
        "u" => U32,
        "b" => Bool,
        _ => return None,
    };
    Some(match shaped(scalar, suffix)? {
        Ty::Number(_, len @ 2..) if name.contains("mat") => Ty::Matrix(scalar, len, len),
        ty => ty,
    })
}

fn hlsl_number(name: &str) -> Option<Ty> {
    let families: [(&[&str], Scalar); 5] = [
        (&["float", "double", "float32_t"], F32),
        (&["half", "fixed", "real", "min16float", "min10float", "float16_t", "MaterialFloat"], F16),
        (&["int", "int32_t", "short", "min16int"], I32),
        (&["uint", "uint32_t", "unsigned", "size_t", "ushort", "min16uint", "dword"], U32),
        (&["bool"], Bool),
    ];
    families.into_iter().find_map(|(names, scalar)| {
        names.iter().find_map(|known| shaped(scalar, name.strip_prefix(known)?))
    })
}
