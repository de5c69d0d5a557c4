//! What the words of an audit name.

use super::Kind;
use crate::config::{Config, Table, identity};
use crate::lookup::{self, Lookup, Named};
use ignore::{DirEntry, WalkBuilder};
use rimlight::catalog::{self, Error, Function};
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How a function was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    /// By its name, so that it is judged alone.
    Function,
    File,
    /// As one of many: in a folder, or in the whole catalog.
    Folder,
}

pub enum Target {
    Ours(&'static Function, Asked),
    /// A file, and the function that is named in it.
    File(String, Option<String>, Asked),
}

/// What an audit is asked about.
#[derive(Default)]
pub struct Targets {
    pub all: Vec<Target>,
    /// Unity's node graphs in the folders that were walked.
    graphs: Vec<PathBuf>,
    /// Godot's binary scenes and resources there, which may have shaders built in.
    resources: Vec<PathBuf>,
}

/// The configuration of the first word that names a path. It says what fails the audit.
pub fn config(lookup: &Lookup, words: &[&String]) -> Result<Option<Arc<Config>>, Error> {
    let first = words.iter().find_map(|word| Named::of(word).path());
    first.map_or(Ok(None), |path| lookup.configs.of(path))
}

/// Refuses a shader whose own configuration would judge it otherwise than that of the whole audit does.
pub fn check_configs(
    lookup: &Lookup,
    targets: &[Target],
    whole: Option<&Config>,
    has_baseline_option: bool,
) -> Result<(), Error> {
    let whole = whole.map(|own| (own.top_level(), own.baseline()));
    let files = targets.iter().filter_map(|own| match own {
        Target::File(path, ..) => Some(path),
        Target::Ours(..) => None,
    });
    for config in lookup.configs.of_all(files)? {
        let (table, baseline) = (config.top_level(), config.baseline());
        let is_shared = |list: fn(&Table) -> &Vec<Kind>| {
            list(table).iter().all(|kind| whole.iter().any(|own| list(own.0).contains(kind)))
        };
        let has_own_baseline = baseline.is_some() && whole.iter().all(|own| own.1 != baseline);
        let keys = [
            ("allow", !is_shared(|own| &own.allow)),
            ("deny", !is_shared(|own| &own.deny)),
            ("baseline", has_own_baseline && !has_baseline_option),
        ];
        if let Some((key, _)) = keys.iter().find(|own| own.1) {
            return Err(Error::new(format!(
                "{}: `{key}` holds for a whole audit, so audit this folder by itself, or move the key to the \
                 rimlight.toml of all that is audited",
                config.path.display()
            )));
        }
    }
    Ok(())
}

/// What the words name, and all of rimlight's functions if there are none.
pub fn named(lookup: &Lookup, words: &[&String]) -> Result<Targets, Error> {
    let mut targets = Targets::default();
    if words.is_empty() {
        targets.all.extend(catalog::all().iter().map(|own| Target::Ours(own, Asked::Folder)));
    }
    for word in words {
        let target = match Named::of(word) {
            Named::Ours(name) => Target::Ours(lookup::ours(name)?, Asked::Function),
            Named::InFile(path, name) => {
                Target::File(path.into(), Some(name.into()), Asked::Function)
            }
            Named::File(path) if Path::new(path).is_dir() => {
                targets.walk(lookup, path)?;
                continue;
            }
            Named::File(path) => Target::File(path.into(), None, Asked::File),
        };
        targets.all.push(target);
    }
    let mut seen = HashSet::new();
    targets.all.retain(|own| match own {
        Target::File(path, name, _) => seen.insert((identity(path), name.clone())),
        Target::Ours(..) => true,
    });
    Ok(targets)
}

/// Whether a folder holds what a tool has fetched or built, which is no part of the project.
fn is_generated(entry: &DirEntry) -> bool {
    let is_beside = |name: &str| entry.path().with_file_name(name).exists();
    entry.depth() > 0
        && match entry.file_name().to_str() {
            Some("node_modules") => true,
            Some("Library" | "Temp") => is_beside("ProjectSettings"),
            Some("target") => is_beside("Cargo.toml"),
            _ => false,
        }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
}

/// Whether a file has one of these endings, and is in Godot's binary format, plain or compressed.
fn is_godot_binary(path: &Path, endings: &[&str]) -> bool {
    let mut magic = [0; 4];
    ends_in(path, endings)
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"RSRC" | b"RSCC")
}

impl Targets {
    /// Adds the shaders in a folder and below that are neither hidden, ignored by git nor excluded.
    fn walk(&mut self, lookup: &Lookup, folder: &str) -> Result<(), Error> {
        let mut walker = WalkBuilder::new(folder);
        // A user's own list of ignored files would make the verdict differ from CI's.
        walker
            .require_git(false)
            .git_global(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|own| !is_generated(own));
        let (known, mut shaders) = (self.all.len(), Vec::<PathBuf>::new());
        for entry in walker.build() {
            let entry = entry.map_err(|why| Error::new(why.to_string()))?;
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            // Godot's models have the ending of GLSL's mesh shaders.
            if !path.is_file() || is_godot_binary(path, &["mesh"]) {
                continue;
            }
            // `--read-as` is for the shaders, and does not make every file one.
            let config = lookup.configs.of(path)?;
            let plain = rimlight::read::Reader::new();
            let reader = config.iter().try_fold(plain, |reader, own| own.apply(reader, path))?;
            let is_covered = config.is_none_or(|own| own.covers(path));
            if reader.reads(path) {
                shaders.push(path.into());
                let target = || Target::File(path.to_string_lossy().into(), None, Asked::Folder);
                self.all.extend(is_covered.then(target));
            } else if is_covered && ends_in(path, &["shadergraph", "shadersubgraph", "vfx"]) {
                self.graphs.push(path.into());
            } else if is_covered && is_godot_binary(path, &["res", "scn", "material"]) {
                self.resources.push(path.into());
            }
        }
        let configs = lookup.configs.of_all(&shaders)?;
        for config in configs.iter().filter(|own| own.lies_in(folder.as_ref())) {
            if let Some(pattern) = config.idle_path(&shaders) {
                let path = config.path.display();
                return Err(Error::new(format!(
                    "{path}: `{pattern}` in `paths` matches no shader"
                )));
            }
        }
        if self.all.len() == known {
            let none = format!("{folder} has no shader file that is not ignored or excluded");
            return Err(Error::new([vec![none], self.notes()].concat().join("\n")));
        }
        Ok(())
    }

    /// Says which files may hold shaders, and cannot be read.
    pub fn notes(&self) -> Vec<String> {
        let kinds = [
            (&self.graphs, "a node graph is not audited; save its generated code as a shader file"),
            (
                &self.resources,
                "a shader that is built into a binary resource is not audited; save it as a .gdshader",
            ),
        ];
        let note = |(paths, why): (&Vec<PathBuf>, &str)| match &paths[..] {
            [] => None,
            [only] => Some(format!("{}: {why}", only.display())),
            [first, rest @ ..] => {
                Some(format!("{} and {} more: {why}", first.display(), rest.len()))
            }
        };
        kinds.into_iter().filter_map(note).collect()
    }
}
