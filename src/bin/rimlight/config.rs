//! `rimlight.toml`, which says how to read and audit the shaders in its folder and below.

use crate::arguments::split_pair;
use crate::audit::Kind;
use crate::precision::PrecisionName;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rimlight::catalog::Error;
use rimlight::read::Reader;
use rimlight::shaders::Language;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

const FILE_NAME: &str = "rimlight.toml";

/// The top level of the file, or one of its `[[files]]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Table {
    /// Patterns for the files that it is about. With none it is about all.
    paths: Vec<String>,
    include: Vec<PathBuf>,
    stand_ins: Vec<PathBuf>,
    pub defines: Vec<String>,
    variants: Vec<Keywords>,
    read_as: Option<String>,
    pub precision: Option<PrecisionName>,
    ranges: BTreeMap<String, toml::Value>,
    // Only the top level may have the rest.
    exclude: Vec<String>,
    baseline: Option<PathBuf>,
    pub allow: Vec<Kind>,
    pub deny: Vec<Kind>,
    files: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "write a macro that may be on or off, or a list of macros of which one is on"
)]
enum Keywords {
    Switch(String),
    OneOf(Vec<String>),
}

/// One `rimlight.toml`.
pub struct Config {
    pub path: PathBuf,
    folder: PathBuf,
    /// The file's own table, and then its `[[files]]`, each with the files that it is about.
    tables: Vec<(Table, Option<Gitignore>)>,
    excluded: Gitignore,
}

/// The nearest `rimlight.toml` above each folder that has been asked about.
#[derive(Default)]
pub struct Configs(Mutex<HashMap<PathBuf, Nearest>>);

/// The configuration that is nearest to a folder, if there is one.
type Nearest = Result<Option<Arc<Config>>, Error>;

/// A path that is the same for the same file, whether that exists or not.
pub fn identity(path: impl AsRef<Path>) -> PathBuf {
    let path = Path::new(".").join(path);
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

/// A path from the current folder, if it lies there.
pub fn shortened(path: &Path) -> PathBuf {
    let here = env::current_dir().map(identity).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).into()
}

impl Configs {
    /// The configuration of a file or a folder.
    pub fn of(&self, path: impl AsRef<Path>) -> Nearest {
        let path = identity(path);
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        self.of_folder(folder)
    }

    /// The configurations of these files, each once.
    pub fn of_all(
        &self,
        files: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Vec<Arc<Config>>, Error> {
        let mut all: Vec<Arc<Config>> = Vec::new();
        for file in files {
            all.extend(self.of(file)?.filter(|own| all.iter().all(|other| other.path != own.path)));
        }
        Ok(all)
    }

    fn of_folder(&self, folder: &Path) -> Nearest {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known().get(folder) {
            return found.clone();
        }
        let found = match (folder.join(FILE_NAME).is_file(), folder.parent()) {
            (true, _) => Config::load(folder).map(|own| Some(own.into())),
            (false, Some(above)) => self.of_folder(above),
            (false, None) => Ok(None),
        };
        known().entry(folder.into()).or_insert(found).clone()
    }
}

fn matcher(folder: &Path, patterns: &[String]) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(folder);
    for pattern in patterns {
        // A pattern that starts with `./` is anchored, as one with a slash at its start is.
        let own = pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
        builder.add_line(None, if own == "." || own == "/" { "*" } else { &own })?;
    }
    builder.build()
}

impl Config {
    fn load(folder: &Path) -> Result<Self, Error> {
        let path = shortened(&folder.join(FILE_NAME));
        let named = |why: String| Error::new(format!("{}: {why}", path.display()));
        let text = fs::read_to_string(&path).map_err(|why| named(why.to_string()))?;
        let mut top_level: Table = toml::from_str(&text).map_err(|why| {
            let before = &text[..why.span().map_or(0, |span| span.start)];
            Error::new(format!(
                "{}:{}: {}",
                path.display(),
                before.matches('\n').count() + 1,
                why.message()
            ))
        })?;
        let matcher =
            |patterns: &[String]| matcher(folder, patterns).map_err(|why| named(why.to_string()));
        let (excluded, parts) =
            (matcher(&top_level.exclude)?, std::mem::take(&mut top_level.files));
        if parts.iter().any(Table::is_unfit_for_files) {
            let why = "each `[[files]]` needs `paths`, and cannot have `exclude`, `baseline`, `allow` or `deny`";
            return Err(named(why.into()));
        }
        let mut tables = Vec::new();
        for table in [top_level].into_iter().chain(parts) {
            table.language().map_err(|why| named(why.to_string()))?;
            if let Some(missing) =
                table.include.iter().chain(&table.stand_ins).find(|own| !folder.join(own).exists())
            {
                return Err(named(format!("there is no {}", missing.display())));
            }
            let files = (!table.paths.is_empty()).then(|| matcher(&table.paths)).transpose()?;
            tables.push((table, files));
        }
        Ok(Self { path: path.clone(), folder: folder.into(), tables, excluded })
    }

    pub fn top_level(&self) -> &Table {
        &self.tables[0].0
    }

    pub fn baseline(&self) -> Option<PathBuf> {
        self.top_level().baseline.as_ref().map(|own| shortened(&self.folder.join(own)))
    }

    fn matches(&self, patterns: &Gitignore, file: &Path) -> bool {
        let file = identity(file);
        let Ok(inside) = file.strip_prefix(&self.folder) else { return false };
        patterns.matched_path_or_any_parents(inside, false).is_ignore()
    }

    /// Whether a walk through a folder audits this file.
    pub fn covers(&self, file: &Path) -> bool {
        self.tables[0].1.as_ref().is_none_or(|own| self.matches(own, file))
            && !self.matches(&self.excluded, file)
    }

    /// The first of its top level's `paths` that takes none of these shaders.
    pub fn idle_path(&self, shaders: &[PathBuf]) -> Option<&String> {
        let is_idle = |pattern: &&String| {
            let alone = matcher(&self.folder, std::slice::from_ref(pattern));
            !pattern.starts_with('!')
                && alone.is_ok_and(|alone| !shaders.iter().any(|own| self.matches(&alone, own)))
        };
        self.top_level().paths.iter().find(is_idle)
    }

    /// Whether the configuration is in this folder or below, so that a walk meets all the files that it covers.
    pub fn lies_in(&self, folder: &Path) -> bool {
        self.folder.starts_with(identity(folder))
    }

    /// The tables that apply to a file. A later one wins.
    pub fn tables(&self, file: &Path) -> impl DoubleEndedIterator<Item = &Table> {
        let parts = self.tables[1..]
            .iter()
            .filter(move |own| own.1.as_ref().is_some_and(|own| self.matches(own, file)));
        [self.top_level()].into_iter().chain(parts.map(|own| &own.0))
    }

    /// The names that any of its tables gives a range.
    pub fn ranged(&self) -> impl Iterator<Item = &String> {
        self.tables.iter().flat_map(|own| own.0.ranges.keys())
    }

    /// Gives a reader the settings for a file.
    pub fn apply(&self, mut reader: Reader, file: &Path) -> Result<Reader, Error> {
        let path = |own: &PathBuf| shortened(&self.folder.join(own));
        for table in self.tables(file) {
            reader = table.include.iter().map(path).fold(reader, Reader::include_path);
            reader = table.stand_ins.iter().map(path).fold(reader, Reader::stand_in);
            reader = table.language()?.into_iter().fold(reader, Reader::language);
            let defines = table.defines.iter().map(|define| split_pair(define));
            reader = defines.fold(reader, |reader, (name, value)| reader.define(name, value));
            reader = table.variants.iter().fold(reader, |reader, set| match set {
                Keywords::Switch(name) => reader.keywords(&["_", name]),
                Keywords::OneOf(names) => reader.keywords(names),
            });
        }
        Ok(reader)
    }
}

impl Table {
    fn language(&self) -> Result<Option<Language>, Error> {
        self.read_as.as_deref().map(str::parse).transpose()
    }

    fn is_unfit_for_files(&self) -> bool {
        let lens = [self.exclude.len(), self.allow.len(), self.deny.len(), self.files.len()];
        self.paths.is_empty() || self.baseline.is_some() || lens != [0; 4]
    }

    /// Each range as a name and the text of a domain. A number or a list of numbers is one value.
    pub fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        fn text(value: &toml::Value) -> String {
            match value {
                toml::Value::String(text) => text.clone(),
                toml::Value::Integer(number) => number.to_string(),
                toml::Value::Float(number) => number.to_string(),
                toml::Value::Boolean(holds) => u8::from(*holds).to_string(),
                toml::Value::Array(all) => all.iter().map(text).collect::<Vec<String>>().join(","),
                other => other.type_str().into(),
            }
        }
        self.ranges.iter().map(|(name, value)| (name.clone(), text(value)))
    }
}
