//! Reading a fragment of a shader in a setting that it was written for.
//!
//! A three.js chunk, a Shadertoy tab or one of a library's inner files uses names that it neither
//! defines nor includes. They come from a `common.glsl` that is put first, or from the file that
//! includes the fragment.

use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::shaderlab::Programs;
use super::source::{self, Result};
use super::syntax::{Item, Name};
use super::token::Piece;
use super::unit::Unit;
use super::{Reader, function, linking, search};
use crate::catalog::Function;
use crate::ir::Language;
use crate::ir::SourceFile;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

/// How many of the files that include a fragment are tried.
const HOSTS: usize = 8;

/// A longer text that a file is part of.
#[derive(Debug)]
pub struct Setting {
    main: Arc<SourceFile>,
    /// The text of `main` or of one of its passes, after whatever is put first.
    pieces: Vec<Piece>,
    properties: HashMap<Name, Meaning>,
    /// The text once it has been parsed, if it can be.
    library: Option<Option<Library>>,
}

impl Setting {
    /// The files of its text, if that has been parsed.
    pub fn modules(&self) -> &[Arc<Unit>] {
        self.library.as_ref().and_then(Option::as_ref).map_or(&[], |library| &library.modules)
    }

    /// The settings of a file, in the order to try them.
    pub fn all(module: &Unit) -> Vec<Self> {
        let path = Path::new(&module.source.path);
        if module.language == Language::Wgsl || !path.is_file() {
            return Vec::new();
        }
        let is_other = |other: &PathBuf| search::identity(other) != search::identity(path);
        let common =
            search::include(path, "common", &[]).filter(|_| module.language == Language::Glsl);
        let common = common.filter(is_other).and_then(|common| source::load(&common).ok());
        let linked = linking::definers(module);
        let first = (common.is_some() || !linked.is_empty()).then(|| {
            let texts = common.iter().chain([&module.source]).chain(&linked);
            let passes = [texts.map(Piece::whole).collect()].into();
            (module.source.clone(), Programs { passes, ..Programs::default() })
        });
        let hosts = hosts(path, module.language).into_iter();
        let hosts = hosts
            .filter_map(|host| Some((host.clone(), Programs::of(&host, module.language).ok()?)));
        let settings = first.into_iter().chain(hosts).flat_map(
            |(main, Programs { passes, properties, .. })| {
                let setting = move |pieces| Self {
                    main: main.clone(),
                    pieces,
                    properties: properties.clone(),
                    library: None,
                };
                passes.into_iter().map(setting)
            },
        );
        settings.collect()
    }

    /// Reads a function of the file here, unless here too it lacks a name.
    pub fn read(
        &mut self,
        item: &Item,
        language: Language,
        reader: &Reader,
    ) -> Option<Result<Function>> {
        let parse = || {
            let mut library = Library::new(&self.main, &self.pieces, language, reader).ok()?;
            library.properties = self.properties.clone();
            Some(library)
        };
        let library = self.library.get_or_insert_with(parse).as_mut()?;
        let file = |item: &Item| search::identity(Path::new(&item.place.source.path));
        let (index, _) = library.modules[0].functions().find(|(_, own)| {
            own.name == item.name && own.place.line == item.place.line && file(own) == file(item)
        })?;
        let function = function::read(library, ItemId { module: 0, index });
        (!library.lacks_name(&function)).then_some(function)
    }
}

/// The nearby files that include `file`, and then those that include them.
fn hosts(file: &Path, language: Language) -> Vec<Arc<SourceFile>> {
    let neighbours = search::neighbours(file, language).into_iter();
    let loaded = neighbours.filter_map(|path| source::load(&path).ok());
    let mut others: Vec<Arc<SourceFile>> =
        loaded.filter(|other| other.text.contains("#include")).collect();
    let mut found: Vec<Arc<SourceFile>> =
        others.extract_if(.., |other| includes(other, file)).collect();
    for next in 0..HOSTS {
        let Some(host) = found.get(next).cloned() else { break };
        found.extend(others.extract_if(.., |other| includes(other, Path::new(&host.path))));
    }
    found.truncate(HOSTS);
    found
}

/// Whether `host` has a line that includes `file`.
fn includes(host: &SourceFile, file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let lines = host.text.lines().filter_map(|line| line.trim_start().strip_prefix("#include"));
    let names = lines.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
    let mut found = names
        .filter(|name| name.contains(&*stem))
        .filter_map(|name| search::include(Path::new(&host.path), name, &[]));
    found.any(|found| search::identity(&found) == search::identity(file))
}
