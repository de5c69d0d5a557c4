//! What `#pragma`, `#version` and `#extension` say, and the macros that a language starts with.

use super::Preprocessor;
use crate::catalog::binding::Declaration;
use crate::catalog::{Domain, Source};
use crate::ir::Language;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::shaderlab::numbers;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Name;
use crate::languages::read::token::Token;
use std::format;
use std::vec::Vec;

/// The words after `#pragma` with which Unity names an entry point.
const STAGES: [&str; 7] = ["vertex", "fragment", "surface", "geometry", "hull", "domain", "kernel"];

/// Unity's short forms for sets of keywords, with the keywords that exclude each other in each set.
const SHORT_FORMS: [(&str, &[&str]); 9] = [
    ("multi_compile_fwdbase", &["DIRECTIONAL"]),
    ("multi_compile_fwdbase", &["_", "SHADOWS_SCREEN"]),
    ("multi_compile_fwdbase", &["_", "VERTEXLIGHT_ON", "LIGHTMAP_ON"]),
    (
        "multi_compile_fwdadd",
        &["POINT", "DIRECTIONAL", "SPOT", "POINT_COOKIE", "DIRECTIONAL_COOKIE"],
    ),
    ("multi_compile_shadowcaster", &["SHADOWS_DEPTH", "SHADOWS_CUBE"]),
    ("multi_compile_fog", &["_", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"]),
    ("multi_compile_instancing", &["_", "INSTANCING_ON"]),
    ("multi_compile_particles", &["_", "SOFTPARTICLES_ON"]),
    ("multi_compile_prepassfinal", &["_", "UNITY_HDR_ON"]),
];

/// Whether a keyword is Unity's `_`, which stands for none of its set.
pub fn is_none(keyword: &str) -> bool {
    keyword.chars().all(|letter| letter == '_')
}

/// The name and the value of the macro that a keyword defines. It may be written as `QUALITY=2`.
pub fn macro_of(keyword: &str) -> (&str, &str) {
    keyword.split_once('=').unwrap_or((keyword, ""))
}

/// The macros that a language's compiler defines. Godot is taken to draw with Forward+.
pub fn predefined(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        // The last is RetroArch's, whose shaders then declare their parameters as uniforms.
        Language::Glsl => &[("__VERSION__", "110"), ("__FILE__", "0"), ("PARAMETER_UNIFORM", "1")],
        Language::Godot => &[
            ("RENDERER_COMPATIBILITY", "0"),
            ("RENDERER_MOBILE", "1"),
            ("RENDERER_FORWARD_PLUS", "2"),
            ("CURRENT_RENDERER", "2"),
        ],
        Language::Metal => &[("__METAL_VERSION__", "300"), ("__attribute__(all)", " ")],
        Language::Hlsl => &[("__attribute__(all)", " ")],
        Language::Wgsl => &[],
    }
}

impl Preprocessor {
    pub(super) fn pragma(&mut self, words: &[Token]) {
        let Some((first, rest)) = words.split_first() else { return };
        let names = || -> Vec<Name> { rest.iter().map(|word| word.text.clone()).collect() };
        let short_forms = SHORT_FORMS.iter().filter(|(name, _)| first.text.starts_with(name));
        self.done
            .keyword_sets
            .extend(short_forms.map(|own| own.1.iter().copied().map(Name::from).collect()));
        match (&*first.text, rest) {
            ("once", []) => self.once.extend(self.open.last().cloned()),
            ("surface", [entry, options @ ..]) => self.surface(first, entry, options),
            (stage, [entry, ..]) if STAGES.contains(&stage) => {
                self.done.entry_points.insert(entry.text.clone(), first.clone());
            }
            // libretro's: a name, a label, a default, the ends and a step.
            ("parameter", [name, label, values @ ..]) => {
                if let [default, a, b, ref step @ ..] = numbers(values)[..] {
                    let mut meaning =
                        Meaning { default: Some([default].into()), ..Meaning::default() };
                    meaning.state(Domain::Range(a.min(b)..=a.max(b)), Source::File);
                    let step = step.first().map(|step| format!(" {step:?}")).unwrap_or_default();
                    let around = [
                        format!("#pragma parameter {} {} ", name.text, label.text),
                        format!(" {a:?} {b:?}{step}"),
                    ];
                    meaning.declaration =
                        Some(Declaration { around: Some(around), ..Declaration::default() }.into());
                    self.done.parameters.insert(name.text.clone(), meaning);
                }
            }
            // A feature with one keyword may be off.
            (kind, [only]) if kind.starts_with("shader_feature") => {
                self.done.keyword_sets.push(["_".into(), only.text.clone()].into());
            }
            (kind, [_, ..]) if kind.starts_with("shader_feature") || is_multi_compile(kind) => {
                self.done.keyword_sets.push(names());
            }
            _ => {}
        }
    }

    /// Notes the functions that `#pragma surface surf Toon vertex:bend` has Unity call.
    fn surface(&mut self, stage: &Token, entry: &Token, options: &[Token]) {
        const HOOKS: [&str; 5] =
            ["vertex", "finalcolor", "finalgbuffer", "finalprepass", "tessellate"];

        self.done.entry_points.insert(entry.text.clone(), stage.clone());
        for option in options.windows(3).filter(|own| HOOKS.contains(&&*own[0].text)) {
            if option[1].is(":") {
                self.done.entry_points.insert(option[2].text.clone(), option[0].clone());
            }
        }
        let Some(model) = options.first() else { return };
        for part in ["", "_GI", "_Deferred", "_PrePass"] {
            let name = format!("Lighting{}{part}", model.text);
            self.done.lighting.push((name.into(), stage.replaced(stage.class, "lighting")));
        }
    }

    pub(super) fn version(&mut self, number: &Token, profile: Option<&Token>) -> Result<()> {
        let version: u32 = number.text.parse().unwrap_or(0);
        let is_es = version == 100 || profile.is_some_and(|word| word.is("es"));
        let is_compatible = profile.is_some_and(|word| word.is("compatibility"));
        let macros = [
            ("GL_ES", is_es),
            ("GL_es_profile", is_es && version >= 300),
            ("GL_core_profile", !is_es && version >= 150),
            ("GL_compatibility_profile", is_compatible),
            // GLSL ES 1.00 leaves it to the GPU.
            ("GL_FRAGMENT_PRECISION_HIGH", version >= 130),
        ];
        self.define("__VERSION__", &number.text)?;
        macros.iter().filter(|own| own.1).try_for_each(|(name, _)| self.define(name, ""))
    }
}

/// Whether it is `multi_compile`, perhaps for one stage or one material, and no short form.
fn is_multi_compile(kind: &str) -> bool {
    const SUFFIXES: [&str; 3] = ["", "local", "raytracing"];

    let is_suffix = |word: &str| SUFFIXES.contains(&word) || STAGES.contains(&word);
    kind.strip_prefix("multi_compile").is_some_and(|rest| rest.split('_').all(is_suffix))
}
