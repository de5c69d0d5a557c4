//! Godot's scenes and resources in text form, which may have shaders built in.

use super::limits;
use super::source::Result;
use crate::ir::{Place, SourceFile};
use std::format;
use std::path::Path;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// The first line of a shader that is taken from a scene of Godot 3.
const GODOT_3: &str = "// Godot 3";

/// The shaders that are built into a scene or a resource.
#[derive(Debug, Default)]
pub struct BuiltIn {
    /// Each as a file of its own, with the scene's path, and on the lines that it has there.
    pub shaders: Vec<Arc<SourceFile>>,
    /// The visual shaders that are saved without the code that Godot makes from them.
    pub graphs: Vec<Place>,
}

pub fn is_scene(path: impl AsRef<Path>) -> bool {
    let ending = path.as_ref().extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("tscn") || ending.eq_ignore_ascii_case("tres")
}

/// Whether a shader in Godot's language is written for Godot 3.
pub fn is_for_godot_3(shader: &SourceFile) -> bool {
    shader.path.ends_with(".shader") || is_scene(&shader.path) && shader.text.starts_with(GODOT_3)
}

impl BuiltIn {
    pub fn of(scene: &Arc<SourceFile>) -> Result<Self> {
        let mut all = Self::default();
        let (mut header, mut class, mut rest) = ("", "", &scene.text[..]);
        let mut place = Place::new(scene, 1);
        while !rest.is_empty() {
            let len = statement_len(rest).ok_or_else(|| place.error("this string never ends"))?;
            let statement = &rest[..len];
            if statement.starts_with("[gd_") {
                header = statement;
            } else if statement.starts_with('[') {
                class = class_of(statement, header).unwrap_or_default();
                all.graphs.extend((class == "VisualShader").then(|| place.clone()));
            } else if let ("Shader" | "VisualShader", Some(code)) = (class, code_of(statement)) {
                all.check_room(code, &place)?;
                all.graphs.pop_if(|_| class == "VisualShader");
                let first = if header.contains(" format=2") { GODOT_3 } else { "" };
                let above = "\n".repeat(place.line as usize - 1);
                let indent = " ".repeat(statement.find('"').map_or(0, |at| at + 1));
                let text = [first, &above, &indent, &unescaped(code)].concat();
                all.shaders.push(Arc::new(SourceFile { path: scene.path.clone(), text }));
            }
            place.line += statement.matches('\n').count() as u32;
            rest = &rest[len..];
        }
        Ok(all)
    }

    /// Refuses one more shader if it passes a limit.
    fn check_room(&self, code: &str, place: &Place) -> Result<()> {
        let cause = if self.shaders.len() == limits::PASSES {
            format!("there are more shaders than the limit of {}", limits::PASSES)
        } else if code.len() > limits::FILE_SIZE {
            format!("the shader is larger than the limit of {} MiB", limits::FILE_SIZE >> 20)
        } else {
            return Ok(());
        };
        Err(place.error(cause))
    }

    pub fn is_empty(&self) -> bool {
        self.shaders.is_empty() && self.graphs.is_empty()
    }
}

/// The length of the first line, which goes on while a string does. There is none if the string never ends.
fn statement_len(text: &str) -> Option<usize> {
    let (is_comment, mut is_quoted, mut is_escaped) = (text.starts_with(';'), false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if !is_quoted => return Some(at + 1),
            b'"' if !is_escaped && !is_comment => is_quoted = !is_quoted,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (!is_quoted).then_some(text.len())
}

/// The class of the resource that a section defines. That of `[resource]` stands in the file's header.
fn class_of<'a>(section: &'a str, header: &'a str) -> Option<&'a str> {
    let attributes = match section.trim_end() {
        "[resource]" => header,
        own => own.strip_prefix("[sub_resource")?,
    };
    attributes.split_once(" type=\"")?.1.split('"').next()
}

/// What stands between the quotes of `code = "…"`.
fn code_of(statement: &str) -> Option<&str> {
    let value = statement.strip_prefix("code")?.trim_start().strip_prefix('=')?;
    value.trim().strip_prefix('"')?.strip_suffix('"')
}

fn unescaped(string: &str) -> String {
    let mut characters = string.chars();
    let next = || match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            'n' => '\n',
            't' | 'r' => '\t',
            other => other,
        }),
        plain => Some(plain),
    };
    core::iter::from_fn(next).collect()
}
