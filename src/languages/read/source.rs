//! A file's text, and errors that point into it.

use super::limits;
use super::scene::is_scene;
use super::token::{Piece, Token, tokenize};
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
pub fn language_in(file: &Arc<SourceFile>) -> Option<Language> {
    let (path, by_ending) = (file.path.to_ascii_lowercase(), language_of(Path::new(&file.path))?);
    let may_be_hlsl = by_ending == Language::Glsl && !path.ends_with(".glsl");
    if !may_be_hlsl && !path.ends_with(".shader") {
        return Some(by_ending);
    }
    // Comments do not count. If one is never closed, reading the file will say so.
    let tokens = tokenize(&Piece::whole(file), by_ending).unwrap_or_default().tokens;
    let has =
        |test: fn(&Token, &Token) -> bool| tokens.windows(2).any(|own| test(&own[0], &own[1]));
    let is_hlsl = |a: &Token, b: &Token| match &*a.text {
        ":" => b.text.starts_with("SV_"),
        "[" => a.starts_line && (b.is("numthreads") || b.is("shader")),
        "cbuffer" => a.starts_line && b.is_word(),
        _ => false,
    };
    Some(match may_be_hlsl {
        true if has(is_hlsl) && !has(|a, b| a.is("#") && b.is("version")) => Language::Hlsl,
        false if has(|a, b| a.is("shader_type") && a.starts_line && b.is_word()) => Language::Godot,
        _ => by_ending,
    })
}

/// Reads a file, in UTF-8 or in UTF-16 with a byte order mark.
pub fn load(path: &Path) -> Result<Arc<SourceFile>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(size_limit(path) as u64 + 1).read_to_end(&mut bytes))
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

fn size_limit(path: &Path) -> usize {
    if is_scene(path) { limits::SCENE_SIZE } else { limits::FILE_SIZE }
}

fn check_size(path: &Path, len: usize) -> Result<()> {
    if len > size_limit(path) {
        let (path, limit) = (path.display(), size_limit(path) >> 20);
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
