//! The variants of a file: its passes with the combinations of their keywords that are worth reading.

use super::{Pass, ShaderFile};
use crate::ir::Language;
use crate::languages::read::cache::lock;
use crate::languages::read::preprocess::{is_none, macro_of};
use crate::languages::read::source::Result;
use crate::languages::read::stages::STAGE_MACROS;
use crate::languages::read::syntax::Name;
use crate::languages::read::unit::Unit;
use std::collections::BTreeSet;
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
    /// [`Reader::keywords`](crate::read::Reader::keywords).
    /// One whose code no such combination has is also switched on alone. A GLSL file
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
}

/// For each set, the keywords that are off when nothing is chosen.
fn choices(unit: &Unit) -> Vec<Vec<Name>> {
    let off = |set: &Vec<Name>| -> Vec<Name> {
        let named = set.iter().filter(|own| !is_none(own)).cloned();
        named.skip(usize::from(!set.iter().any(|own| is_none(own)))).collect()
    };
    let mut all: Vec<Vec<Name>> = Vec::new();
    for set in unit.keyword_sets.iter().map(off) {
        if !set.is_empty() && !all.contains(&set) {
            all.push(set);
        }
    }
    all
}

/// Combinations in which each of the [`choices`] is on at least once.
fn covering(choices: &[Vec<Name>]) -> Vec<Vec<Name>> {
    let rounds = 0..choices.iter().map(Vec::len).max().unwrap_or(0);
    rounds.map(|round| choices.iter().map(|set| set[round % set.len()].clone()).collect()).collect()
}

/// The macros that switch on each stage, if a GLSL file holds both and neither is defined.
fn stage_macros(unit: &Unit) -> Option<[&'static str; 2]> {
    let is_unmet = |name: &&str| unit.macros.unmet.iter().any(|own| &*own.1 == *name);
    STAGE_MACROS
        .into_iter()
        .find(|both| unit.language == Language::Glsl && both.iter().all(is_unmet))
}
