//! A file with all that it can name: its includes, its imports and its engine's built-ins.

use super::parse::{self, Parsed};
use super::preprocess::Preprocessor;
use super::shaderlab::{self, MaterialProperty};
use super::source::{self, Result, fault};
use super::syntax::{Definition, Item, Name};
use super::ty::Ty;
use super::{engines, limits, search};
use crate::catalog::Error;
use crate::program::{Place, Program, SourceFile};
use crate::shaders::Language;
use std::collections::{HashMap, HashSet};
use std::format;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

/// One namespace: a file with its includes.
#[derive(Debug)]
pub struct Module {
    pub source: Arc<SourceFile>,
    pub language: Language,
    /// Whether it declares an engine's built-ins, and so is no file of the user's.
    pub is_engine: bool,
    pub parsed: Parsed,
    /// The names of the functions that a `#pragma` makes entry points.
    pub entry_points: HashSet<Name>,
    /// The items of each name, in order.
    by_name: HashMap<Name, Vec<usize>>,
    /// The import of each name.
    imports: HashMap<Name, usize>,
    /// The includes that were not found.
    missing: Vec<String>,
}

/// An item of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId {
    pub module: usize,
    pub index: usize,
}

/// A function that is a program of its own.
#[derive(Clone, Debug)]
pub struct Helper {
    pub program: Arc<Program>,
    /// How deeply its calls nest.
    pub depth: usize,
}

#[derive(Debug)]
pub struct Library {
    /// The first is the file that was opened.
    pub modules: Vec<Arc<Module>>,
    pub properties: HashMap<Name, MaterialProperty>,
    /// The structs and aliases that have been resolved.
    pub types: HashMap<ItemId, Ty>,
    /// The functions that have been tried as programs of their own. `None` means that it is inlined.
    pub helpers: HashMap<ItemId, Option<Helper>>,
    defines: Vec<(String, String)>,
    /// The modules of built-ins, the one that takes precedence first.
    engines: Vec<usize>,
    search: search::Modules,
    /// The module of each path, as seen from each module.
    paths: HashMap<(usize, Vec<Name>), Result<Option<usize>>>,
    files: HashMap<PathBuf, usize>,
    /// The function that each program's name belongs to.
    names: HashMap<String, ItemId>,
    /// The errors that [`Self::undefined`] has made, by which [`Self::lacks_name`] knows them.
    lacking: HashSet<String>,
}

impl Module {
    /// Parses `source`, after `before` if there is such a file.
    fn new(
        source: &Arc<SourceFile>,
        before: Option<&Arc<SourceFile>>,
        language: Language,
        defines: &[(String, String)],
    ) -> Result<Self> {
        let mut preprocessor = Preprocessor::new(language);
        if language == Language::Hlsl {
            preprocessor.add(&engines::unity_macros())?;
        }
        defines.iter().try_for_each(|(name, value)| preprocessor.define(name, value))?;
        before.into_iter().chain([source]).try_for_each(|source| preprocessor.add(source))?;
        let mut text = preprocessor.finish();
        let mut parsed = parse::file(&text.tokens, language, &mut text.macros)?;
        parsed.left_out.extend(text.left_out);
        let mut by_name: HashMap<Name, Vec<usize>> = HashMap::new();
        for (index, item) in parsed.items.iter().enumerate() {
            by_name.entry(item.name.clone()).or_default().push(index);
        }
        let imports = parsed.imports.iter().map(|import| import.name.clone()).zip(0..).collect();
        let (source, missing, entry_points) = (source.clone(), text.missing, text.entry_points);
        Ok(Self {
            source,
            language,
            is_engine: false,
            parsed,
            entry_points,
            by_name,
            imports,
            missing,
        })
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.parsed.items[id.index]
    }

    /// The positions of the items of this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The functions, with their positions.
    pub fn functions(&self) -> impl Iterator<Item = (usize, &Item)> {
        let items = self.parsed.items.iter().enumerate();
        items.filter(|(_, item)| matches!(item.definition, Definition::Function(_)))
    }

    /// The whole path that a name stands for, once its first part is looked up in the imports.
    fn imported(&self, path: &[Name]) -> Option<Vec<Name>> {
        Some([&self.parsed.imports[*self.imports.get(&path[0])?].path, &path[1..]].concat())
    }
}

impl Library {
    /// Parses `source`, after `before` if there is such a file.
    pub fn new(
        source: &Arc<SourceFile>,
        before: Option<&Arc<SourceFile>>,
        language: Language,
        defines: &[(String, String)],
    ) -> Result<Self> {
        let root = Module::new(source, before, language, defines)?;
        let own = root
            .functions()
            .map(|(index, item)| (String::from(&*item.name), ItemId { module: 0, index }));
        let names = own.collect();
        let engines = engines::declarations(language, root.parsed.shader_type.as_deref());
        let mut modules = Vec::from([Arc::new(root)]);
        for engine in &engines {
            let module = Module::new(engine, None, Language::Godot, &[])?;
            modules.push(Arc::new(Module { is_engine: true, ..module }));
        }
        Ok(Self {
            modules,
            properties: shaderlab::properties(source),
            types: HashMap::new(),
            helpers: HashMap::new(),
            defines: defines.into(),
            engines: (1..=engines.len()).collect(),
            search: search::Modules::default(),
            paths: HashMap::new(),
            files: [(search::identity(Path::new(&source.path)), 0)].into(),
            names,
            lacking: HashSet::new(),
        })
    }

    /// The items that `name` means in a module: several if it is overloaded.
    pub fn find(&mut self, module: usize, name: &str) -> Result<Vec<ItemId>> {
        let own = self.own(module, name);
        if !own.is_empty() || self.modules[module].language != Language::Wgsl {
            return Ok(own);
        }
        self.follow(module, name.split("::").map(Name::from).collect())
    }

    /// The engine's built-in of this name, which stands in for what a missing file declares.
    pub fn built_in(&self, name: &str) -> Option<ItemId> {
        let name = name.rsplit("::").next()?;
        self.engines.iter().find_map(|&module| self.own(module, name).pop())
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
            let file = self.search.find(Path::new(&self.modules[from].source.path), path);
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
        let module = Module::new(&source::load(file)?, None, Language::Wgsl, &self.defines)?;
        self.modules.push(Arc::new(module));
        self.files.insert(identity, self.modules.len() - 1);
        Ok(self.modules.len() - 1)
    }

    /// The error for a name that is not defined in a module. `what` is such as "the type ".
    pub fn undefined(&mut self, module: usize, what: &str, name: &str, place: &Place) -> Error {
        let own = self.modules[module].clone();
        let path: Vec<Name> = name.split("::").map(Name::from).collect();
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
        let error = fault(place, format!("{what}`{last}` is not defined{why}"));
        self.lacking.insert(error.to_string());
        error
    }

    /// Whether reading a function failed for a name that is not defined.
    pub fn lacks_name<T>(&self, outcome: &Result<T>) -> bool {
        outcome.as_ref().is_err_and(|error| self.lacking.contains(&error.to_string()))
    }

    /// A name for a function's own program that no other function has.
    pub fn program_name(&mut self, id: ItemId) -> String {
        let module = &self.modules[id.module];
        let name = &module.item(id).name;
        let overloads = module.named(name);
        let plain = (overloads.len() == 1).then(|| String::from(&**name));
        let first = overloads.partition_point(|&index| index < id.index) + 1;
        let mut names = plain.into_iter().chain((first..).map(|number| format!("{name}_{number}")));
        names.find(|name| *self.names.entry(name.clone()).or_insert(id) == id).unwrap_or_default()
    }
}
