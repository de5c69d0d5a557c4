//! A file's text, and errors that point into it.

use super::limits;
use crate::catalog::Error;
use crate::ir::{Language, Place, SourceFile};
use std::format;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::string::ToString;
use std::sync::Arc;
use std::vec::Vec;

pub type Result<T> = core::result::Result<T, Error>;

/// The error for a `rimlight:` comment, on this line or just above, that applies to nothing.
pub fn stray(place: &Place) -> Error {
    let cause = "this `rimlight:` comment applies to nothing: put domains beside a function, or \
        beside the declaration that they name, and `accept` on its line or just above it";
    let above = place.source.text.lines().zip(1..=place.line);
    let line = above.filter(|(text, _)| text.contains("rimlight:")).last();
    Place { line: line.map_or(place.line, |own| own.1), ..place.clone() }.error(cause)
}

/// The language that a file's ending stands for.
pub fn language_of(path: &Path) -> Option<Language> {
    let ending = path.extension()?.to_str()?.to_ascii_lowercase();
    Some(match ending.as_str() {
        "wgsl" | "wesl" => Language::Wgsl,
        "glsl" | "frag" | "vert" | "geom" | "comp" | "tesc" | "tese" | "fs" | "vs" | "fsh"
        | "vsh" | "fp" | "vp" | "glslf" | "glslv" | "glslinc" | "gs" | "gsh" | "csh" | "tcs"
        | "tes" | "mesh" | "task" | "rgen" | "rchit" | "rahit" | "rmiss" | "rint" | "rcall" => {
            Language::Glsl
        }
        "hlsl" | "hlsli" | "cginc" | "cg" | "shader" | "compute" | "fx" | "fxh" | "ush" | "usf" => {
            Language::Hlsl
        }
        "gdshader" | "gdshaderinc" => Language::Godot,
        "metal" | "msl" => Language::Metal,
        _ => return None,
    })
}

/// The language of a file. Its text decides where languages share an ending: Unity and Godot 3 have
/// `shader`, and both GLSL and HLSL name files after stages.
pub fn language_in(file: &SourceFile) -> Option<Language> {
    let (path, language) = (file.path.to_ascii_lowercase(), language_of(Path::new(&file.path)));
    let lines = || file.text.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let starts = |word: &str| lines().any(|line| line.starts_with(word));
    let is_hlsl = |line: &str| {
        let has_semantic = line.split(':').skip(1).any(|own| own.trim_start().starts_with("SV_"));
        has_semantic
            || ["[numthreads", "[shader(", "cbuffer "].iter().any(|own| line.starts_with(own))
    };
    match language? {
        Language::Hlsl if path.ends_with(".shader") && starts("shader_type") => {
            Some(Language::Godot)
        }
        Language::Glsl
            if !path.ends_with(".glsl") && !starts("#version") && lines().any(is_hlsl) =>
        {
            Some(Language::Hlsl)
        }
        language => Some(language),
    }
}

/// Reads a file, in UTF-8 or in UTF-16 with a byte order mark.
pub fn load(path: &Path) -> Result<Arc<SourceFile>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_SIZE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
    check_size(path, bytes.len())?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(cleaned(path, &text))
}

/// Takes text as if it were the file at `path`.
pub fn from_text(path: &Path, text: &str) -> Result<Arc<SourceFile>> {
    check_size(path, text.len())?;
    Ok(cleaned(path, text))
}

fn check_size(path: &Path, len: usize) -> Result<()> {
    if len > limits::FILE_SIZE {
        let (path, limit) = (path.display(), limits::FILE_SIZE >> 20);
        return Err(Error::new(format!(
            "{path}: the file is larger than the limit of {limit} MiB"
        )));
    }
    Ok(())
}

/// The text with no byte order mark and with `\n` ending each line.
fn cleaned(path: &Path, text: &str) -> Arc<SourceFile> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Arc::new(SourceFile { path: path.display().to_string(), text })
}
