//! Reading a file that is only a part of a shader, in a context that it was written for.
//!
//! A three.js chunk, a Shadertoy tab or one of a library's inner files uses names that it neither
//! defines nor includes. They come from a `common.glsl` that is put first, from a file that includes
//! it, or in Metal from another file that it is linked with.

use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::shaderlab::Programs;
use super::source::{self, Result};
use super::syntax::{Item, Name, unqualified};
use super::token::Piece;
use super::unit::Unit;
use super::{Reader, function, limits, search};
use crate::catalog::Function;
use crate::ir::{Language, SourceFile};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

/// How many of the files that include a file are tried.
const INCLUDERS: usize = 8;

/// A longer text that a file is part of.
#[derive(Debug)]
pub struct Context {
    main: Arc<SourceFile>,
    /// The text of `main` or of one of its passes, after whatever is put first.
    pieces: Vec<Piece>,
    properties: HashMap<Name, Meaning>,
    /// The text once it has been parsed, if it can be.
    library: Option<Option<Library>>,
}

impl Context {
    /// The files of its text, if that has been parsed.
    pub fn modules(&self) -> &[Arc<Unit>] {
        self.library.as_ref().and_then(Option::as_ref).map_or(&[], |library| &library.modules)
    }

    /// The contexts of a file, in the order to try them.
    pub fn all(module: &Unit) -> Vec<Self> {
        let path = Path::new(&module.source.path);
        if module.language == Language::Wgsl || !path.is_file() {
            return Vec::new();
        }
        let common =
            search::include(path, "common", &[]).filter(|_| module.language == Language::Glsl);
        let common = common.filter(|own| !search::is_same(own, path));
        let common = common.and_then(|own| source::load(&own).ok());
        let linked = linked_files(module);
        let first = (common.is_some() || !linked.is_empty()).then(|| {
            let texts = common.iter().chain([&module.source]).chain(&linked);
            let passes = [texts.map(Piece::whole).collect()].into();
            (module.source.clone(), Programs { passes, ..Programs::default() })
        });
        let includers = includers(path, module.language).into_iter();
        let includers = includers.filter_map(|includer| {
            Some((includer.clone(), Programs::of(&includer, module.language).ok()?))
        });
        let contexts = first.into_iter().chain(includers).flat_map(
            |(main, Programs { passes, properties, .. })| {
                let context = move |pieces| Self {
                    main: main.clone(),
                    pieces,
                    properties: properties.clone(),
                    library: None,
                };
                passes.into_iter().map(context)
            },
        );
        contexts.collect()
    }

    /// Reads a function of the file here, unless here too it lacks a name.
    pub fn read(
        &mut self,
        item: &Item,
        language: Language,
        reader: &Reader,
    ) -> Option<Result<Function>> {
        let parse =
            || Library::new(&self.main, &self.pieces, &self.properties, language, reader).ok();
        let library = self.library.get_or_insert_with(parse).as_mut()?;
        let (index, _) = library.modules[0].functions().find(|(_, own)| {
            own.name == item.name
                && own.place.line == item.place.line
                && search::is_same(&own.place.source.path, &item.place.source.path)
        })?;
        let function = function::read(library, ItemId { module: 0, index });
        (!library.lacks_name(&function)).then_some(function)
    }
}

/// The nearby files that include `file`, and then those that include them.
fn includers(file: &Path, language: Language) -> Vec<Arc<SourceFile>> {
    let neighbours = search::neighbours(file, language).into_iter();
    let loaded = neighbours.filter_map(|path| source::load(&path).ok());
    let mut others: Vec<Arc<SourceFile>> =
        loaded.filter(|other| other.text.contains("#include")).collect();
    let mut found: Vec<Arc<SourceFile>> =
        others.extract_if(.., |other| includes(other, file)).collect();
    for next in 0..INCLUDERS {
        let Some(includer) = found.get(next).cloned() else { break };
        found.extend(others.extract_if(.., |other| includes(other, Path::new(&includer.path))));
    }
    found.truncate(INCLUDERS);
    found
}

/// Whether `includer` has a line that includes `file`.
fn includes(includer: &SourceFile, file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let lines = includer.text.lines().filter_map(|line| line.trim_start().strip_prefix("#include"));
    let names = lines.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
    let mut found = names
        .filter(|name| name.contains(&*stem))
        .filter_map(|name| search::include(Path::new(&includer.path), name, &[]));
    found.any(|found| search::is_same(found, file))
}

/// The Metal files beside a module that seem to define the functions that it only declares.
fn linked_files(module: &Unit) -> Vec<Arc<SourceFile>> {
    let undefined = module.parsed.prototypes.keys().filter(|name| module.named(name).is_empty());
    let wanted: Vec<&str> = undefined.map(|name| unqualified(name)).collect();
    if module.language != Language::Metal || wanted.is_empty() {
        return Vec::new();
    }
    let path = search::identity(Path::new(&module.source.path));
    let is_other = |other: &PathBuf| {
        source::language_of(other) == Some(Language::Metal) && !search::is_same(other, &path)
    };
    let others = path.parent().into_iter().flat_map(search::entries).filter(is_other);
    let loaded = others.take(limits::NEIGHBOURS).filter_map(|other| source::load(&other).ok());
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
