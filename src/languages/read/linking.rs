//! Metal links the files of a target, so a function that one only declares may be defined in another.

use super::parse::Parsed;
use super::source;
use super::syntax::unqualified;
use super::unit::Unit;
use super::{limits, search};
use crate::ir::{Language, SourceFile};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

/// The Metal files beside a module that seem to define what it only declares.
pub fn definers(module: &Unit) -> Vec<Arc<SourceFile>> {
    let (path, Parsed { prototypes, .. }) = (Path::new(&module.source.path), &module.parsed);
    let wanted: Vec<&str> = prototypes
        .keys()
        .filter(|name| module.named(name).is_empty())
        .map(|name| unqualified(name))
        .collect();
    let folder = search::identity(path).parent().map(fs::read_dir);
    let (Language::Metal, false, Some(Ok(entries))) = (module.language, wanted.is_empty(), folder)
    else {
        return Vec::new();
    };
    let is_other = |other: &PathBuf| {
        source::language_of(other) == Some(Language::Metal)
            && search::identity(other) != search::identity(path)
    };
    let mut others: Vec<PathBuf> =
        entries.flatten().take(limits::NEIGHBOURS).map(|own| own.path()).filter(is_other).collect();
    others.sort();
    let loaded = others.iter().filter_map(|other| source::load(other).ok());
    loaded.filter(|other| wanted.iter().any(|name| defines(&other.text, name))).collect()
}

/// Whether a text has the name, then brackets, and then a body.
fn defines(text: &str, name: &str) -> bool {
    text.split(name).skip(1).any(|rest| {
        let head = rest.split_inclusive([';', '{']).next().unwrap_or_default();
        head.trim_start().starts_with('(')
            && head.ends_with('{')
            && head.matches('(').count() == head.matches(')').count()
    })
}
