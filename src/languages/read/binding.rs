//! How a file declares each of a function's parameters and results.

use super::input_meanings::InputMeanings;
use super::syntax::{Declared, Name};
use crate::catalog::binding::{Binding, Declaration, Supplier};
use crate::ir::Language;
use crate::ir::flatten::{Declarations, Input};
use crate::ir::module::{Module, Scalar, Ty};
use core::ops::Range;
use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

pub struct Bindings<'a> {
    pub module: &'a Module,
    pub meanings: &'a InputMeanings<'a>,
    /// The globals that come from a mesh or from an earlier stage.
    pub varyings: &'a HashSet<Name>,
}

impl Bindings<'_> {
    pub fn of(&self, input: &Input, scalar: Scalar) -> Binding {
        let meaning = self.meanings.of(input);
        let named = |supplier: Supplier, name: &str| Binding {
            supplier,
            path: name.into(),
            aliases: meaning.link.iter().cloned().collect(),
            member: name.into(),
            column: None,
            scalar,
            declaration: meaning.declaration.clone(),
        };
        match input {
            Input::Unknown => named(Supplier::Caller, ""),
            Input::Derivative(along) => named(Supplier::Derivative(*along), ""),
            Input::Parameter(number) => {
                let is_buffer = self.meanings.is_buffer(*number);
                let supplier = if is_buffer { Supplier::Material } else { Supplier::Caller };
                named(supplier, &self.module.root().locals[*number].name)
            }
            Input::Global(number) => {
                let name = &self.module.globals[*number].name;
                match meaning.built_in {
                    Some(_) => named(Supplier::Engine, name),
                    None if self.varyings.contains(name) => named(Supplier::Varying, name),
                    None => named(Supplier::Material, name),
                }
            }
            Input::Element(array) => Binding { declaration: None, ..self.of(array, scalar) },
            Input::Lookup(texture, format, asked, _) => {
                Binding { supplier: Supplier::Texture(*format, *asked), ..self.of(texture, scalar) }
            }
            Input::Part(whole, ty, index) => {
                let (whole, part) =
                    (Binding { declaration: None, ..self.of(whole, scalar) }, ty.part_name(*index));
                let path = format!("{}_{part}", whole.path);
                match ty {
                    Ty::Matrix(..) => Binding { column: Some(*index), ..whole },
                    Ty::Struct(owner) => {
                        let aliases = [format!("{}_{part}", owner.name)]
                            .into_iter()
                            .chain(meaning.link)
                            .collect();
                        Binding { path, aliases, member: part, ..whole }
                    }
                    _ => Binding { path, aliases: [whole.path.clone()].into(), ..whole },
                }
            }
        }
    }

    /// The name and the columns of each scalar and vector in the results. What is returned is `value`.
    pub fn of_results(&self, results: &[(Ty, Input)]) -> Vec<(String, Range<usize>)> {
        let (mut all, mut start) = (Vec::new(), 0);
        for (ty, input) in results {
            let variable = self.of(input, Scalar::F32).path;
            for leaf in ty.leaves() {
                let name = leaf.member_name(if variable.is_empty() { "value" } else { &variable });
                all.push((name, start + leaf.columns.start..start + leaf.columns.end));
            }
            start += ty.size();
        }
        all
    }
}

/// The declaration of a uniform of this type.
pub fn declaration(language: Language, variable: &Declared, ty: &Ty) -> Declaration {
    let hints = variable.hints.iter().map(|hint| hint.name.to_lowercase()).collect();
    let (Ty::Number(scalar, len), Language::Godot | Language::Glsl | Language::Hlsl) =
        (ty, language)
    else {
        return Declaration { hints, ..Declaration::default() };
    };
    let [in_glsl, in_hlsl] = match scalar {
        Scalar::Bool => ["bvec", "bool"],
        Scalar::I32 => ["ivec", "int"],
        Scalar::U32 => ["uvec", "uint"],
        Scalar::F16 | Scalar::F32 => ["vec", "float"],
    };
    let constructor = format!("{}{len}", if language.is_glsl() { in_glsl } else { in_hlsl });
    let plain =
        || format!("uniform {} {}", if *len == 1 { in_hlsl } else { &constructor }, variable.name);
    let head = head(variable).map_or_else(plain, String::from);
    Declaration { around: Some([head + " = ", ";".into()]), constructor, is_srgb: false, hints }
}

/// The text of a declaration up to its default, if that starts its line and declares nothing else.
fn head(variable: &Declared) -> Option<&str> {
    let source = &variable.place.source.text;
    let lines = source.split_inclusive('\n').take((variable.place.line as usize).saturating_sub(1));
    let text = source[lines.map(str::len).sum()..].trim_start();
    let (mut depth, mut is_quoted) = (0, false);
    let (end, last) = text.char_indices().find(|&(_, letter)| {
        is_quoted ^= letter == '"';
        depth += i32::from(!is_quoted)
            * (i32::from("(<".contains(letter)) - i32::from(")>".contains(letter)));
        !is_quoted && depth == 0 && "=;,".contains(letter)
    })?;
    let head = text[..end].trim_end();
    let mut words = head.split(|c: char| !c.is_alphanumeric() && c != '_');
    (last != ',' && words.any(|word| *word == *variable.name)).then_some(head)
}

/// A default that is written in sRGB as the shader gets it. Alpha is not decoded.
pub fn decoded(mut color: Vec<f32>) -> Vec<f32> {
    for channel in color.iter_mut().take(3) {
        *channel = crate::reference::srgb_to_linear((*channel).into()) as f32;
    }
    color
}
