//! A file with all that it can name: its includes, its imports and its engine's built-ins.

use super::engines::Host;
use super::meaning::{Meaning, Members};
use super::source::{self, Result};
use super::syntax::{Definition, Import, Name};
use super::token::Piece;
use super::unit::Unit;
use super::{Reader, limits, search};
use crate::catalog::{Derivation, Error, Function};
use crate::ir::module::Ty;
use crate::ir::{Language, Place, SourceFile};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

/// An item of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId {
    pub module: usize,
    pub index: usize,
}

#[derive(Debug)]
pub struct Library {
    /// The first is the file that was opened.
    pub modules: Vec<Arc<Unit>>,
    /// What a Unity shader's `Properties` says of each uniform.
    pub properties: HashMap<Name, Meaning>,
    /// What reading functions has found wrong with the `rimlight:` comments beside variables.
    pub bad_comments: Vec<Error>,
    /// How the engine computes each built-in that has been read, if it does.
    pub derivations: HashMap<ItemId, Option<Derivation>>,
    /// The structs and aliases that have been resolved.
    pub types: HashMap<ItemId, Ty>,
    pub members: Members,
    reader: Reader,
    pub host: Host,
    /// The modules of built-ins, the one that takes precedence first.
    engines: Vec<usize>,
    /// The modules of the user's stand-ins, in WGSL.
    stand_ins: Vec<usize>,
    /// The module of each path, as seen from each module.
    paths: HashMap<(usize, Vec<Name>), Result<Option<usize>>>,
    files: HashMap<PathBuf, usize>,
    /// What [`Self::is_written_elsewhere`] has found.
    written_elsewhere: HashMap<ItemId, bool>,
    /// The function that each program's name belongs to.
    names: HashMap<String, ItemId>,
    /// The errors that a longer text may cure: those of [`Self::undefined`], and the preprocessor's doubts.
    lacking: HashSet<String>,
}

impl Library {
    /// Parses the pieces of text that make up `source`, or one of its passes.
    pub fn new(
        source: &Arc<SourceFile>,
        pieces: &[Piece],
        properties: &HashMap<Name, Meaning>,
        language: Language,
        reader: &Reader,
    ) -> Result<Self> {
        let host = Host::of(source, language);
        let mut root = Unit::new(source, pieces, language, host, reader)?;
        let own = root
            .functions()
            .map(|(index, item)| (root.flat_name(item), ItemId { module: 0, index }));
        let names = own.collect();
        let engines = host.declarations(&root).into_iter().map(|text| text.unit(&root.macros));
        let engines: Vec<Arc<Unit>> = engines.collect::<Result<_>>()?;
        engines.iter().for_each(|engine| root.note_written_by(engine));
        let lacking = root.macros.doubts.errors().map(ToString::to_string).collect();
        let mut library = Self {
            modules: [Arc::new(root)].into_iter().chain(engines.iter().cloned()).collect(),
            properties: properties.clone(),
            bad_comments: Vec::new(),
            derivations: HashMap::new(),
            types: HashMap::new(),
            members: Members::default(),
            reader: reader.clone(),
            engines: (1..=engines.len()).collect(),
            host,
            stand_ins: Vec::new(),
            paths: HashMap::new(),
            files: [(search::identity(Path::new(&source.path)), 0)].into(),
            written_elsewhere: HashMap::new(),
            names,
            lacking,
        };
        if language == Language::Wgsl {
            for stand_in in reader.stand_ins_for(source, language)? {
                let module = library.load(Path::new(&stand_in.path))?;
                library.stand_ins.push(module);
            }
        }
        Ok(library)
    }

    /// The items that `name` means in a module, inside its item of the number `user` if there is one:
    /// several if it is overloaded.
    pub fn find(&mut self, module: usize, user: Option<usize>, name: &str) -> Result<Vec<ItemId>> {
        let (own, home) = (self.own(module, name.trim_start_matches("::")), &self.modules[module]);
        if home.language == Language::Wgsl && own.is_empty() {
            let found = self.follow(module, name.split("::").map(Name::from).collect())?;
            return Ok(if found.is_empty() { self.in_stand_ins(module, name) } else { found });
        }
        let inside = user.map_or("", |user| &home.parsed.items[user].name);
        if name.starts_with("::") || !inside.contains("::") && home.parsed.usings.is_empty() {
            return Ok(own);
        }
        let items = |paths: Vec<Name>| -> Vec<ItemId> {
            paths.iter().flat_map(|path| self.own(module, path)).collect()
        };
        let levels = home.parsed.meanings_of(&format!("{inside}::"), name).into_iter().map(items);
        // A declaration hides others only from there on.
        let is_earlier = |id: &ItemId| {
            let first = home
                .parsed
                .prototypes
                .get(&home.item(*id).name)
                .map_or(id.index, |&at| at.min(id.index));
            user.is_none_or(|user| first <= user)
        };
        let found = levels.filter(|items| !items.is_empty());
        Ok(found.min_by_key(|items| !items.iter().any(is_earlier)).unwrap_or_default())
    }

    /// The engine's declaration at this path, which stands in for what a missing file declares.
    pub fn built_in(&self, path: &str) -> Option<ItemId> {
        self.engines.iter().find_map(|&module| self.own(module, path).pop())
    }

    /// Whether the engine's declaration `id` may take the place of a name in a module. What WGSL imports
    /// from a package that is not Bevy's can only be one of the constants that mean the same everywhere.
    pub fn may_stand_in(&self, id: ItemId, module: usize, name: &str) -> bool {
        if self.modules[module].language != Language::Wgsl {
            return true;
        }
        let path = self.whole_path(module, name);
        path.len() == 1 || path[0].starts_with("bevy_") || self.engines.last() == Some(&id.module)
    }

    /// The engine's functions that a call of this name in a module may mean.
    pub fn built_in_functions(&self, module: usize, name: &str) -> Vec<ItemId> {
        let (unit, path) = (&self.modules[module], self.whole_path(module, name));
        let is_bevys = |path: &[Name]| path[0].starts_with("bevy_");
        let is_imported = match &path[..] {
            [_] => unit.parsed.imports.iter().any(|own| own.may_be_whole && is_bevys(&own.path)),
            _ => is_bevys(&path),
        };
        if unit.language == Language::Wgsl && !is_imported {
            return Vec::new();
        }
        let is_function = |id: &ItemId| {
            matches!(self.modules[id.module].item(*id).definition, Definition::Function(_))
        };
        let all = self.engines.iter().flat_map(|&engine| self.own(engine, &path[path.len() - 1]));
        all.filter(is_function).collect()
    }

    /// What the user's stand-ins have for a name in a module, from whichever module it is imported.
    fn in_stand_ins(&self, module: usize, name: &str) -> Vec<ItemId> {
        let path = self.whole_path(module, name);
        let mut all = self.stand_ins.iter().rev().map(|&own| self.own(own, &path[path.len() - 1]));
        all.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The parts of the path that a name in a module stands for. There is at least one.
    fn whole_path(&self, module: usize, name: &str) -> Vec<Name> {
        let path: Vec<Name> = name.split("::").map(Name::from).collect();
        self.modules[module].imported(&path).unwrap_or(path)
    }

    fn own(&self, module: usize, name: &str) -> Vec<ItemId> {
        self.modules[module].named(name).iter().map(|&index| ItemId { module, index }).collect()
    }

    /// Follows a path through imports, and through the imports of the modules that it leads to.
    fn follow(&mut self, mut module: usize, mut path: Vec<Name>) -> Result<Vec<ItemId>> {
        for _ in 0..limits::INCLUDE_DEPTH {
            let whole = self.modules[module].imported(&path).unwrap_or(path);
            let Some((name, owner)) = whole.split_last() else { break };
            if owner.is_empty() {
                return self.find_in_whole_modules(module, name);
            }
            let Some(next) = self.module(module, owner)? else { break };
            let found = self.own(next, name);
            if !found.is_empty() {
                return Ok(found);
            }
            (module, path) = (next, [name.clone()].into());
        }
        Ok(Vec::new())
    }

    /// Up to Bevy 0.10, to import a module was to import all that it has.
    fn find_in_whole_modules(&mut self, module: usize, name: &str) -> Result<Vec<ItemId>> {
        let importer = self.modules[module].clone();
        for import in importer
            .parsed
            .imports
            .iter()
            .take(limits::NESTING)
            .filter(|import| import.may_be_whole)
        {
            if let Ok(Some(other)) = self.module(module, &import.path)
                && !self.modules[other].named(name).is_empty()
            {
                return Ok(self.own(other, name));
            }
        }
        Ok(Vec::new())
    }

    /// The module that `path` names in the module `from`, which is parsed when first needed.
    fn module(&mut self, from: usize, path: &[Name]) -> Result<Option<usize>> {
        let key = (from, path.to_vec());
        if !self.paths.contains_key(&key) {
            let importer = Path::new(&self.modules[from].source.path);
            let file = self.reader.cache.modules.find(importer, path, &self.reader.include_paths);
            let module = file.map(|file| self.load(&file)).transpose();
            self.paths.insert(key.clone(), module);
        }
        self.paths[&key].clone()
    }

    fn load(&mut self, file: &Path) -> Result<usize> {
        let identity = search::identity(file);
        if let Some(&known) = self.files.get(&identity) {
            return Ok(known);
        }
        let source = source::load(file)?;
        let pieces = [Piece::whole(&source)];
        let module = Unit::new(&source, &pieces, Language::Wgsl, self.host, &self.reader)?;
        self.modules.push(Arc::new(module));
        self.files.insert(identity, self.modules.len() - 1);
        Ok(self.modules.len() - 1)
    }

    /// Whether any module of WGSL writes the variable `id`: one that the opened file imports, however
    /// indirectly, or one near the variable's own file.
    pub fn is_written_elsewhere(&mut self, id: ItemId) -> bool {
        if let Some(&known) = self.written_elsewhere.get(&id) {
            return known;
        }
        let home = self.modules[id.module].clone();
        let (name, path) = (&home.item(id).name, Path::new(&home.source.path));
        let near = path.is_file().then(|| search::neighbours(path, Language::Wgsl));
        let mut modules = self.imported_by_root();
        for file in near.into_iter().flatten() {
            if source::load(&file).is_ok_and(|own| own.text.contains(&**name)) {
                modules.extend(self.load(&file));
            }
        }
        let is_written = modules.into_iter().any(|module| {
            let unit = self.modules[module].clone();
            unit.parsed.written.iter().any(|own| {
                own == name && unit.source.text.contains(&format!("::{name}"))
                    || self.find(module, None, own).is_ok_and(|found| found.contains(&id))
            })
        });
        self.written_elsewhere.insert(id, is_written);
        is_written
    }

    /// The opened file, the user's stand-ins, and the modules that those import in turn.
    fn imported_by_root(&mut self) -> BTreeSet<usize> {
        let (mut all, mut pending) = (BTreeSet::new(), [&[0], &self.stand_ins[..]].concat());
        while let Some(module) = pending.pop() {
            let unit = self.modules[module].clone();
            if !all.insert(module) {
                continue;
            }
            // A path names a module, or an item of one.
            for Import { path, .. } in &unit.parsed.imports {
                let paths = [&path[..], &path[..path.len() - 1]].into_iter();
                let found = paths.filter(|own| !own.is_empty()).map(|own| self.module(module, own));
                pending.extend(found.flatten().flatten());
            }
        }
        all
    }

    /// The error for a name that is not defined in a module. `what` is such as "the type ".
    pub fn undefined(&mut self, module: usize, what: &str, name: &str, place: &Place) -> Error {
        let own = self.modules[module].clone();
        let path: Vec<Name> = match own.language {
            Language::Wgsl => name.split("::").map(Name::from).collect(),
            _ => [name.into()].into(),
        };
        let whole = own.imported(&path).unwrap_or(path);
        let (last, owner) = (&whole[whole.len() - 1], &whole[..whole.len() - 1]);
        let home =
            if owner.is_empty() { Some(module) } else { self.module(module, owner).ok().flatten() };
        let left_out = home.and_then(|home| self.modules[home].parsed.left_out.get(last));
        let why = match (left_out, own.missing.as_slice()) {
            (Some(condition), _) => format!(": the condition at {condition} leaves it out"),
            _ if owner == [Name::from("constants")] => ": give it a value as a define".into(),
            _ if home.is_none() => format!(": the module `{}` was not found", owner.join("::")),
            (_, [only]) => format!(": it may be in {only}, which was not found"),
            (_, [first, rest @ ..]) => {
                format!(
                    ": it may be in {first} or in {} more includes that were not found",
                    rest.len()
                )
            }
            _ => String::new(),
        };
        let error = place.error(format!("{what}`{last}` is not defined{why}"));
        self.lacking.insert(error.to_string());
        error
    }

    /// Whether reading a function failed for a name that is not defined.
    pub fn lacks_name<T>(&self, outcome: &Result<T>) -> bool {
        outcome.as_ref().is_err_and(|error| self.lacking.contains(&error.to_string()))
    }

    /// Whether a function is better read as part of a file that includes this one: it lacks a name, or
    /// calls an engine's stand-in though this file includes none of the engine's.
    pub fn needs_context(&self, outcome: &Result<Function>) -> bool {
        let root = &self.modules[0];
        let is_partial = root.missing.is_empty() && root.parsed.entry_points.is_empty();
        let calls_stand_in =
            |own: &Function| own.module().functions.iter().any(|own| own.is_stand_in);
        self.lacks_name(outcome) || is_partial && outcome.as_ref().is_ok_and(calls_stand_in)
    }

    /// A name for a function's own program that no other function has.
    pub fn program_name(&mut self, id: ItemId) -> String {
        let module = &self.modules[id.module];
        let (name, overloads) =
            (module.flat_name(module.item(id)), module.named(&module.item(id).name));
        let plain = (overloads.len() == 1).then(|| name.clone());
        let first = overloads.partition_point(|&index| index < id.index) + 1;
        let mut names = plain.into_iter().chain((first..).map(|number| format!("{name}_{number}")));
        names.find(|name| *self.names.entry(name.clone()).or_insert(id) == id).unwrap_or_default()
    }
}
