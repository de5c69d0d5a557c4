//! A file as an engine compiles it: in variants, and as the stages of a pipeline.

use super::{Candidate, Pass, ShaderFile, candidate, lock};
use crate::catalog::Function;
use crate::ir::Language;
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Name};
use crate::languages::read::variants::{choices, covering, macro_of, stage_macros};
use crate::languages::read::{Reader, stages};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// How many keywords of one pass are tried alone.
const MOST_ALONE: usize = 16;

impl ShaderFile {
    /// Each pass by itself, with enough combinations of its keywords that each is both on and off.
    ///
    /// The keywords are those of Unity's `#pragma multi_compile` and `shader_feature`, and of
    /// [`Reader::keywords`]. One whose code no such combination has is also switched on alone. A GLSL file
    /// that holds both stages has a variant for each.
    ///
    /// A variant that cannot be parsed is an error in its place.
    pub fn variants(&self) -> &[Result<Self>] {
        self.variants
            .get_or_init(|| self.passes.iter().flat_map(|pass| self.variants_of(pass)).collect())
    }

    /// The macros that it has as a [variant](Self::variants), beyond those of the file itself.
    #[must_use]
    pub fn keywords(&self) -> &[String] {
        &self.keywords
    }

    fn variants_of(&self, pass: &Arc<Pass>) -> Vec<Result<Self>> {
        let choices = choices(&pass.root);
        let mut combinations = covering(&choices);
        if let Some(stages) = stage_macros(&pass.root) {
            let staged =
                |others: Vec<Name>| stages.map(|own| [&[own.into()], &others[..]].concat());
            combinations = [Vec::new()].into_iter().chain(combinations).flat_map(staged).collect();
        }
        let mut all = vec![Ok(Self::of(vec![pass.clone()], self.reader.clone()))];
        all.extend(combinations.iter().map(|keywords| self.variant(pass, keywords)));

        let taken = |variant: &Result<Self>| {
            variant
                .iter()
                .flat_map(|own| own.passes[0].root.macros.taken.clone())
                .collect::<Vec<_>>()
        };
        let mut read: BTreeSet<_> = all.iter().flat_map(taken).collect();
        let unread = pass.root.macros.unmet.iter().filter(|(arm, _)| !read.contains(arm));
        let wanted: BTreeSet<&Name> = unread.map(|(_, name)| name).collect();
        let keywords =
            choices.iter().flatten().filter(|own| choices.len() > 1 && wanted.contains(own));
        for keyword in keywords.take(MOST_ALONE) {
            let (variant, before) =
                (self.variant(pass, core::slice::from_ref(keyword)), read.len());
            read.extend(taken(&variant));
            all.extend((variant.is_err() || read.len() > before).then_some(variant));
        }
        all
    }

    fn variant(&self, pass: &Pass, keywords: &[Name]) -> Result<Self> {
        let macros = keywords.iter().map(|own| macro_of(own));
        let reader =
            macros.fold(self.reader.clone(), |reader, (name, value)| reader.define(name, value));
        let Pass { number, pieces, root, library } = pass;
        let properties = lock(library).properties.clone();
        let pass =
            Pass::new(&root.source, *number, pieces.clone(), root.language, &reader, &properties)?;
        Ok(Self {
            keywords: keywords.iter().map(Name::to_string).collect(),
            ..Self::of(vec![pass], reader)
        })
    }

    /// The stages whose results a function reads, earliest first, for [`Audit::after`](crate::audit::Audit::after).
    /// There are none unless all of them can be read.
    ///
    /// They are a pass's `#pragma vertex`, Godot's `vertex()` and `fragment()`, the file's own vertex shaders,
    /// or those of the file beside it that is named like it, as `water.vert` is like `water.frag`.
    #[must_use]
    pub fn earlier_stages(&self, selector: &str) -> Vec<Function> {
        let stages = self.select(selector).and_then(|own| self.stages_before(&own));
        stages.unwrap_or_default()
    }

    pub(super) fn stages_before(&self, own: &Candidate) -> Result<Vec<Function>> {
        let root = &self.passes[own.pass].root;
        if own.id.module != 0 || !root.starts_at(root.item(own.id)) {
            return Ok(Vec::new());
        }
        let beside = stages::earlier(root, own.id.index);
        if !beside.is_empty() || root.language == Language::Godot {
            let read =
                |index| self.read(&candidate(own.pass, root, root, ItemId { module: 0, index }));
            return beside.into_iter().map(read).collect();
        }
        let Some((file, reader)) = self.vertex_source(&root.source.path) else {
            return Ok(Vec::new());
        };
        let file = reader.open(file)?;
        let vertices = file.candidates(|root, item| match &item.definition {
            Definition::Function(Ok(routine)) => {
                routine.is_vertex || root.is_entry_point(&item.name)
            }
            _ => false,
        });
        vertices.iter().map(|own| file.read(own)).collect()
    }

    /// The file that has the vertex stage for this one, and how to read it.
    fn vertex_source(&self, path: &str) -> Option<(PathBuf, Reader)> {
        let mut reader = self.reader.clone();
        let source = &self.passes[0].root.source;
        let mut both = stages::STAGE_MACROS.into_iter().filter(|own| source.text.contains(own[0]));
        let switched = both.find_map(|[vertex, fragment]| {
            Some((vertex, reader.defines.iter().position(|own| own.0 == fragment)?))
        });
        let Some((vertex, at)) = switched else {
            return Some((stages::vertex_file(Path::new(path))?, reader));
        };
        reader.defines[at].0 = vertex.into();
        Some((path.into(), reader))
    }

    /// The words in a function's text. If it cannot be read, what it calls is among them.
    #[must_use]
    pub fn words_in(&self, selector: &str) -> BTreeSet<String> {
        let Ok(Candidate { pass, place, .. }) = self.select(selector) else {
            return BTreeSet::new();
        };
        let others = self.passes[pass].root.parsed.items.iter().map(|item| &item.place);
        let later =
            others.filter(|own| Arc::ptr_eq(&own.source, &place.source) && own.line > place.line);
        let end = later.map(|own| own.line).min().unwrap_or(u32::MAX);
        let lines = place.source.text.lines().zip(1..end).skip(place.line as usize - 1);
        let code = lines.map(|(line, _)| line.split("//").next().unwrap_or_default());
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .map(String::from)
            .collect()
    }
}
