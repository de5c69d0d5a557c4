//! Which stage of a pipeline comes before a function, and which of its results the function reads.
//!
//! The two ends of a varying are paired by *links*: its struct and its member, its location or its
//! semantic, and its name.

use super::input_meanings::InputMeanings;
use super::syntax::{Declared, ExprForm, Hint, Name, Routine, TypeName};
use super::unit::Unit;
use crate::catalog::CLIP_POSITION;
use crate::ir::Language;
use crate::ir::flatten::{Declarations, Input};
use crate::ir::module::{Module, Ty};
use core::ops::Range;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The built-ins that Godot hands from one stage of a spatial shader to the next as they were written.
/// The other types of shader hand on only `UV`.
const HANDED_ON: [&str; 8] =
    ["UV", "UV2", "COLOR", "ALBEDO", "ALPHA", "METALLIC", "ROUGHNESS", "BACKLIGHT"];

/// The words in a file's name for the fragment stage, for the vertex stage, and for those between them.
const FILE_WORDS: [(&str, &str, &[&str]); 9] = [
    ("frag", "vert", &["geom", "tese"]),
    ("fragment", "vertex", &["geometry"]),
    ("Frag", "Vert", &["Geom"]),
    ("Fragment", "Vertex", &["Geometry"]),
    ("fs", "vs", &["gs", "tes"]),
    ("fsh", "vsh", &["gsh"]),
    ("fp", "vp", &["gp"]),
    ("glslf", "glslv", &["glslg"]),
    ("PS", "VS", &["GS", "DS"]),
];

/// The macros with which one GLSL file holds both stages, the vertex stage's first.
pub const STAGE_MACROS: [[&str; 2]; 3] =
    [["VERTEX", "FRAGMENT"], ["VERTEX_SHADER", "FRAGMENT_SHADER"], ["VERTEX", "PIXEL"]];

/// The link of a variable that has a location or a semantic.
pub fn link(language: Language, variable: &Declared) -> Option<String> {
    variable.hints.iter().find_map(|Hint { name, arguments }| {
        match (language, &**name, &arguments[..]) {
            (_, "location", [number]) => match number.form {
                ExprForm::Int(number, _) => Some(format!("location {number}")),
                _ => None,
            },
            (Language::Wgsl | Language::Metal, "position", []) => Some(CLIP_POSITION.into()),
            (Language::Hlsl, semantic, []) => Some(match &*semantic.to_ascii_uppercase() {
                "SV_POSITION" | "POSITION" | "POSITION0" => CLIP_POSITION.into(),
                numbered if numbered.ends_with(char::is_numeric) => numbered.into(),
                first => format!("{first}0"),
            }),
            _ => None,
        }
    })
}

/// Finds the links of a module's inputs and results.
pub struct Links<'a> {
    pub module: &'a Module,
    pub meanings: &'a InputMeanings<'a>,
    pub shader_type: &'a Option<Name>,
}

impl Links<'_> {
    /// The links of something that the function reads. The rasteriser makes its own position.
    pub fn of_input(&self, input: &Input, is_fragment: bool) -> Vec<String> {
        let follows = match self.module.language {
            Language::Godot => ["fragment", "light"].contains(&&*self.module.root().name),
            Language::Glsl => true,
            _ => is_fragment,
        };
        let is_own =
            |link: &String| link == CLIP_POSITION || link.starts_with("SV_") || link == "VFACE0";
        self.of(input).filter(|all| follows && !all.iter().any(is_own)).unwrap_or_default()
    }

    /// Each link of each scalar and vector in the results, with its columns.
    pub fn of_results(&self, results: &[(Ty, Input)]) -> Vec<(String, Range<usize>)> {
        let (mut all, mut start) = (Vec::new(), 0);
        for (ty, whole) in results {
            for leaf in ty.leaves() {
                let part = leaf.accesses.iter().fold(whole.clone(), |whole, access| {
                    Input::Part(whole.into(), access.whole.clone(), access.index)
                });
                let columns = start + leaf.columns.start..start + leaf.columns.end;
                all.extend(
                    self.of(&part).into_iter().flatten().map(|link| (link, columns.clone())),
                );
            }
            start += ty.size();
        }
        all
    }

    /// The links of a value, unless no stage can hand it on. What is returned is [`Input::Unknown`].
    fn of(&self, input: &Input) -> Option<Vec<String>> {
        let own = || self.meanings.of(input).link.into_iter();
        Some(match input {
            Input::Unknown => Vec::new(),
            Input::Parameter(number) if !self.meanings.is_buffer(*number) => own().collect(),
            Input::Global(number) if self.module.language.is_glsl() => {
                let name = &*self.module.globals[*number].name;
                let is_spatial = self.shader_type.as_deref() == Some("spatial");
                match self.meanings.is_built_in(*number) {
                    true if name == "gl_Position" => vec![CLIP_POSITION.into()],
                    true if self.module.language == Language::Godot => {
                        let handed_on = &HANDED_ON[..if is_spatial { HANDED_ON.len() } else { 1 }];
                        handed_on.contains(&name).then(|| vec![name.into()])?
                    }
                    _ => own().chain([name.into()]).collect(),
                }
            }
            Input::Part(whole, ty, index) => {
                let (outer, part) = (self.of(whole)?.into_iter(), ty.part_name(*index));
                let member = ty.struct_name().map(|name| format!("{name}.{part}"));
                let own = own().filter(|_| member.is_some());
                member
                    .clone()
                    .into_iter()
                    .chain(own)
                    .chain(outer.map(|link| format!("{link}.{part}")))
                    .collect()
            }
            _ => return None,
        })
    }
}

fn type_name(ty: Option<&TypeName>) -> Option<&Name> {
    if let Some(TypeName::Named(name, _)) = ty { Some(name) } else { None }
}

/// The positions of the functions in a file that may come before the one at `index`, earliest first.
pub fn earlier(unit: &Unit, index: usize) -> Vec<usize> {
    let (item, stages) = (&unit.parsed.items[index], &unit.parsed.entry_points);
    let routines = || {
        let others = unit.functions().filter(|own| own.0 != index);
        others.filter_map(|(at, item)| Some((at, &*item.name, item.routine()?)))
    };
    let named = |names: &[&str]| -> Vec<usize> {
        names
            .iter()
            .flat_map(|name| routines().filter(move |own| own.1 == *name))
            .map(|own| own.0)
            .collect()
    };
    let Some(routine) = item.routine() else { return Vec::new() };
    let having = |stage: &str| -> Vec<&str> {
        stages.iter().filter(|own| &*own.1.0 == stage).map(|own| &**own.0).collect()
    };
    let feeds = |other: &Routine| {
        let result = type_name(other.result.as_ref());
        // A helper or another fragment shader may return the type of a parameter that has a semantic, too.
        let is_position = |own| link(unit.language, own).is_some_and(|own| own == CLIP_POSITION);
        let takes_a_position = other.parameters.iter().any(is_position);
        let takes_it = |own: &Declared| {
            type_name(own.ty.as_ref()) == result
                && (takes_a_position || link(unit.language, own).is_none())
        };
        result.is_some() && !other.is_fragment && routine.parameters.iter().any(takes_it)
    };
    match (unit.language, &*item.name) {
        (Language::Godot, "fragment") => named(&["vertex"]),
        (Language::Godot, "light") => named(&["vertex", "fragment"]),
        _ if !having("geometry").is_empty() || !having("domain").is_empty() => Vec::new(),
        (_, name) if having("fragment").contains(&name) && !having("vertex").is_empty() => {
            named(&having("vertex"))
        }
        _ if !routine.is_fragment => Vec::new(),
        // Plain HLSL does not say which function is a vertex shader.
        (Language::Hlsl, _) => routines().filter(|own| feeds(own.2)).map(|own| own.0).collect(),
        _ => routines().filter(|own| own.2.is_vertex).map(|own| own.0).collect(),
    }
}

/// The vertex shader that lies beside a fragment shader under the same name, unless a stage between them does.
pub fn vertex_file(fragment: &Path) -> Option<PathBuf> {
    files_beside(fragment).filter(|own| own.1.is_none()).map(|own| own.0)
}

/// The vertex shader that lies beside a fragment shader under the same name, and any geometry or
/// tessellation shader that does.
pub fn files_beside(fragment: &Path) -> Option<(PathBuf, Option<PathBuf>)> {
    let name = fragment.file_name()?.to_str()?;
    FILE_WORDS.iter().find_map(|&(word, vertex, between)| {
        let is_whole = |at: usize| {
            let is_joined =
                word.starts_with(char::is_lowercase) && name[..at].ends_with(char::is_alphabetic);
            !is_joined && !name[at + word.len()..].starts_with(char::is_lowercase)
        };
        let at = name.rmatch_indices(word).map(|own| own.0).find(|&at| is_whole(at))?;
        let with = |other: &str| {
            let file = [&name[..at], other, &name[at + word.len()..]].concat();
            Some(fragment.with_file_name(file)).filter(|own| own.is_file())
        };
        Some((with(vertex)?, between.iter().find_map(|own| with(own))))
    })
}
