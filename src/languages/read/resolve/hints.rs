//! What hints, comments and the engine say of a declared variable.

use super::Resolver;
use super::term::Term;
use crate::catalog::{Domain, Role, Source};
use crate::ir::Language;
use crate::ir::module::{Member, Scalar, Ty};
use crate::languages::read::engines::Host;
use crate::languages::read::library::ItemId;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, Expr, Hint, Storage};
use crate::languages::read::{binding, search, stages};
use core::ops::RangeInclusive;
use std::path::Path;
use std::vec::Vec;
use std::{format, vec};

/// Godot's hints for a colour or a texture that is in sRGB.
const SRGB_HINTS: [&str; 3] = ["source_color", "hint_color", "hint_albedo"];

/// The range between each pair of ends. One number serves for every component, and the largest f32
/// for no end.
fn between(lows: &[f32], highs: &[f32]) -> Vec<RangeInclusive<f32>> {
    let end = |ends: &[f32], at: usize| match ends[at % ends.len()] {
        end if end.abs() == f32::MAX => end * f32::INFINITY,
        end => end,
    };
    let range = |at: usize| {
        let (a, b) = (end(lows, at), end(highs, at));
        a.min(b)..=a.max(b)
    };
    (0..lows.len().max(highs.len())).map(range).collect()
}

/// Whether what an engine says of a value of one type holds for one that a file declares as another.
fn suits(declared: &Ty, engines: &Ty) -> bool {
    match (declared, engines) {
        (Ty::Number(_, len), Ty::Number(_, most)) => len <= most,
        (Ty::Array(declared, _), Ty::Array(engines, _)) => {
            declared.of(Scalar::F32) == engines.of(Scalar::F32)
        }
        (Ty::Texture(_), Ty::Texture(_)) => true,
        _ => declared.of(Scalar::F32) == engines.of(Scalar::F32),
    }
}

/// Whether a file is in the sources of one of Bevy's own crates.
fn is_in_bevy(file: &Path) -> bool {
    const CRATES: [&str; 3] = ["bevy_render", "bevy_pbr", "bevy_core_pipeline"];

    let is_crate = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        CRATES.contains(&name.split('-').next().unwrap_or_default())
    };
    search::identity(file).ancestors().any(is_crate)
}

impl Resolver<'_> {
    /// What a declaration's comment, hints and value say.
    pub(super) fn meaning(&mut self, variable: &Declared, ty: &Ty) -> Meaning {
        let is_engine = self.frame.unit.is_engine;
        let source = if is_engine { Source::Engine } else { Source::File };
        let (mut meaning, mut semantic) = (Meaning::default(), Meaning::default());
        let (mut lowest, mut highest) = (None, None);
        for Hint { name, arguments } in &variable.hints {
            let is_length = name.ends_with("_length");
            match (&**name, arguments.as_slice()) {
                ("hint_range" | "hint_length", _) => {
                    meaning.possible = self.ends(arguments, is_length)
                }
                ("ui_min" | "UIMin" | "uimin" | "min", [end]) => lowest = self.constants(end),
                ("ui_max" | "UIMax" | "uimax" | "max", [end]) => highest = self.constants(end),
                (hint, _) if SRGB_HINTS.contains(&hint) => meaning.role = Some(Role::Color),
                (_, []) if !is_engine => semantic = self.of_semantic(name, ty).unwrap_or(semantic),
                _ if !is_engine => {}
                ("usually" | "usual_length", _) => meaning.usual = self.ends(arguments, is_length),
                ("unit", _) => meaning.possible = Some(Domain::Unit),
                ("whole", _) => meaning.is_integer = true,
                ("example", [value]) => meaning.example = self.constants(value),
                (role, _) => meaning.role = role.parse().ok().or(meaning.role),
            }
        }
        meaning.link = stages::link(self.language(), variable);
        if lowest.is_some() || highest.is_some() {
            let (lows, highs) =
                (lowest.unwrap_or(vec![f32::MIN]), highest.unwrap_or(vec![f32::MAX]));
            meaning.possible = Some(Domain::Components(between(&lows, &highs)));
        }
        if meaning.says_values() {
            meaning.source = source;
        }
        if let Some(domain) = &variable.domain {
            meaning.state(domain.clone(), Source::Comment);
        }
        if let Some(value) = &variable.value {
            let default = self.numbers(|this| this.expression_as(value, ty));
            meaning.default = default.filter(|all| all.len() == ty.size());
        }
        // libretro's parameters are uniforms, or members of a block of them.
        let parameter = self.frame.unit.parameters.get(&variable.name).filter(|_| ty.size() == 1);
        let is_argument =
            matches!(self.frame.unit.item(self.frame.item).definition, Definition::Function(_));
        meaning.or(parameter
            .filter(|_| variable.storage == Storage::Uniform && !is_argument)
            .cloned()
            .unwrap_or(semantic))
    }

    /// The meaning of a parameter of the function that was asked for.
    pub(super) fn meaning_of_parameter(&mut self, parameter: &Declared, ty: &Ty) -> Meaning {
        // Shadertoy gives `mainImage` the pixel, under whatever name.
        let pixel = self.built_in("fragCoord").filter(|_| self.stage == Some("mainImage"));
        let pixel = pixel.and_then(|id| self.of_engine(id, ty));
        let meaning = self.meaning(parameter, ty).or(pixel.unwrap_or_default());
        self.note_workgroup(ty);
        self.within_workgroup(parameter.hints.iter().map(|hint| &*hint.name), ty, meaning)
    }

    /// The meaning of a uniform or a varying. Declaring a built-in does not change what it holds.
    pub(super) fn meaning_of_global(
        &mut self,
        id: ItemId,
        variable: &Declared,
        ty: &Ty,
    ) -> Meaning {
        let (name, own) = (&variable.name, self.meaning(variable, ty));
        if self.frame.unit.is_engine {
            let name = name.starts_with("gl_").then_some(&**name);
            return self.within_workgroup(name, ty, Meaning { built_in: Some(id), ..own });
        }
        let len = if let Ty::Texture(texture) = ty { texture.channels } else { ty.size() };
        let property = self.library.properties.get(name).cloned().unwrap_or_default().cut(len);
        let mut written = binding::declaration(self.language(), variable, ty);
        let is_in_2d = self.library.modules[0].parsed.shader_type.as_deref() == Some("canvas_item");
        written.is_srgb = !is_in_2d && SRGB_HINTS.iter().any(|hint| written.has(hint));
        // Unity ignores the value that a uniform is declared with.
        written.around.take_if(|_| self.library.host == Host::Unity);
        let declaration =
            property.declaration.clone().or(own.declaration.clone()).unwrap_or(written.into());
        let default = property.default.clone().or(own.default.clone());
        let default = if declaration.is_srgb { default.map(binding::decoded) } else { default };
        let declared =
            self.library.built_in(&format!("declared::{name}")).or_else(|| self.built_in(name));
        let mut engines = declared.and_then(|id| self.of_engine(id, ty)).unwrap_or_default();
        // Each of Unity's textures has a size of its own, so these are not one built-in.
        if declared.is_none() && name.ends_with("_TexelSize") {
            let size =
                self.library.built_in("declared::_TexelSize").and_then(|id| self.of_engine(id, ty));
            engines = Meaning { built_in: None, ..size.unwrap_or_default() };
        }
        // A name such as `normal` may well be the file's own.
        let engines = if name.contains(char::is_uppercase) { engines } else { engines.guessed() };
        Meaning { default, declaration: Some(declaration), ..own.or(property).or(engines) }
    }

    /// Gives a struct's members what the engine says of those of its own struct of that name.
    pub(super) fn adopt_members(
        &mut self,
        name: &str,
        members: &[Member],
        meanings: &mut [Meaning],
    ) {
        let declared = self.library.built_in(&format!("declared::{name}"));
        let id = declared.or(self.library.built_in(name)).filter(|_| !self.frame.unit.is_engine);
        let Some(Ok(Ty::Struct(engines))) = id.map(|id| self.declared(id)) else { return };
        let is_bevys = is_in_bevy(Path::new(&self.frame.unit.source.path));
        for (member, meaning) in members.iter().zip(meanings) {
            let same = engines.members.iter().position(|own| {
                own.name == member.name && own.ty.of(Scalar::F32) == member.ty.of(Scalar::F32)
            });
            let Some(engines) = same.map(|at| self.library.members.get(&engines, at)) else {
                continue;
            };
            let engines = if is_bevys { engines } else { engines.guessed() };
            *meaning = core::mem::take(meaning).or(engines);
        }
    }

    /// What the engine says of whatever has this semantic, attribute or hint.
    fn of_semantic(&mut self, name: &str, ty: &Ty) -> Option<Meaning> {
        let is_hlsl = self.language() == Language::Hlsl;
        let name = if is_hlsl { name.to_ascii_uppercase() } else { name.into() };
        let meaning = self.of_engine(self.library.built_in(&format!("semantic::{name}"))?, ty)?;
        // Before the fragment stage a position is in clip space.
        Some(Meaning { needs_fragment: ["SV_POSITION", "position"].contains(&&*name), ..meaning })
    }

    /// What the engine's uniform `id` says of a value of the type `ty`.
    pub(super) fn of_engine(&mut self, id: ItemId, ty: &Ty) -> Option<Meaning> {
        let unit = self.library.modules[id.module].clone();
        let Definition::Variable(variable) = &unit.item(id).definition else { return None };
        let meaning = |this: &mut Self| {
            let engines = this.declared_type(variable);
            let is_input = variable.storage == Storage::Uniform && suits(ty, &engines);
            Ok(is_input.then(|| this.meaning_of_global(id, variable, &engines)))
        };
        let meaning = self.in_scope_of(id, meaning).ok()??;
        Some(if let Ty::Number(_, len) = ty { meaning.cut(*len) } else { meaning })
    }

    /// The domain between a hint's first two arguments.
    fn ends(&mut self, arguments: &[Expr], is_length: bool) -> Option<Domain> {
        let [low, high, ..] = arguments else { return None };
        let mut ranges = between(&self.constants(low)?, &self.constants(high)?);
        Some(match (is_length, ranges.len()) {
            (true, _) => Domain::Length(ranges.remove(0)),
            (false, 1) => Domain::Range(ranges.remove(0)),
            (false, _) => Domain::Components(ranges),
        })
    }

    /// The scalars of an expression, if they are constants.
    fn constants(&mut self, expression: &Expr) -> Option<Vec<f32>> {
        self.numbers(|this| this.expression(expression))
    }

    pub(super) fn numbers(
        &mut self,
        resolve: impl FnOnce(&mut Self) -> Result<Term>,
    ) -> Option<Vec<f32>> {
        let numbers = self.speculatively(|this| {
            let term = resolve(this)?;
            let term = this.materialized(term);
            Ok(this.constants_of(&term))
        });
        Some(numbers.ok()??.into_iter().map(|x| x as f32).collect())
    }
}
