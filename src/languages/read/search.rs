//! Finding the files that includes and imports name.

use super::limits;
use super::source::language_of;
use super::syntax::Name;
use crate::ir::Language;
use std::collections::{HashMap, VecDeque};
use std::format;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};
use std::string::String;
use std::vec;
use std::vec::Vec;

/// The files that mark the top folder of a package.
const MANIFESTS: [&str; 3] = ["Cargo.toml", "wesl.toml", "package.json"];

/// A path that is the same for the same file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The folder of a file as it was named, and then each folder above.
fn folders(file: &Path) -> Vec<PathBuf> {
    let own = file.parent().map(PathBuf::from);
    let whole = path::absolute(file).map(|whole| tidied(&whole)).unwrap_or_default();
    let here = std::env::current_dir().ok().filter(|_| file.is_relative());
    let shortened = |folder: &Path| -> PathBuf {
        here.as_ref().and_then(|here| folder.strip_prefix(here).ok()).unwrap_or(folder).into()
    };
    own.into_iter().chain(whole.ancestors().skip(2).map(shortened)).collect()
}

/// The first `limit` entries of a folder, by name.
fn entries(folder: &Path, limit: usize) -> Vec<fs::DirEntry> {
    let all = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut all: Vec<fs::DirEntry> = all.take(limit).collect();
    all.sort_by_key(fs::DirEntry::file_name);
    all
}

/// The nearest of some folders that is the top of a package.
fn package_root(folders: &[PathBuf]) -> Option<&PathBuf> {
    folders.iter().find(|folder| MANIFESTS.iter().any(|name| folder.join(name).is_file()))
}

/// The files of a language in the folder of `file` and in the one above, and within a package also
/// in the folders beside it.
pub fn neighbours(file: &Path, language: Language) -> Vec<PathBuf> {
    let within = |folder: &PathBuf| -> Vec<PathBuf> {
        entries(folder, limits::SEARCHED)
            .iter()
            .map(|entry| folder.join(entry.file_name()))
            .collect()
    };
    let folders = folders(file);
    let mut near: Vec<PathBuf> = folders.iter().take(2).cloned().collect();
    if let [own, above, ..] = folders.as_slice()
        && package_root(&folders[1..]).is_some()
    {
        let is_beside = |path: &PathBuf| path.is_dir() && identity(path) != identity(own);
        near.extend(within(above).into_iter().filter(is_beside));
    }
    let all = near.iter().flat_map(within).take(limits::SEARCHED);
    all.filter(|path| language_of(path) == Some(language) && path.is_file())
        .take(limits::NEIGHBOURS)
        .collect()
}

/// The path without the likes of `a/..`, if it then names the same file.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(component);
        }
    }
    if identity(&tidy) == identity(path) { tidy } else { path.into() }
}

/// The file that `#include "name"` or `#include <name>` means in the file `from`.
///
/// It is beside `from`, perhaps with an ending added as for three.js's chunks. A name with a folder
/// in it, such as Godot's `res://…` and Unity's `Assets/…`, may also start from any folder above.
pub fn include(from: &Path, name: &str) -> Option<PathBuf> {
    let is_rooted = name.contains(['/', '\\']) && !name.starts_with('.');
    let name = name.trim_start_matches("res://").replace('\\', "/");
    let ending = from.extension().unwrap_or_default().to_string_lossy();
    let names = [
        name.clone(),
        name.trim_start_matches('/').into(),
        format!("{name}.{ending}"),
        format!("{name}.glsl"),
    ];
    let folders = folders(from).into_iter().take(if is_rooted { usize::MAX } else { 1 });
    let mut paths = folders.flat_map(|folder| names.clone().map(|name| folder.join(name)));
    paths.find(|path| path.is_file()).map(|path| tidied(&path))
}

/// Finds the modules of WGSL and WESL.
#[derive(Debug, Default)]
pub struct Modules {
    /// For each folder tree that has been searched, the file of each `#define_import_path`.
    declared: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl Modules {
    /// The file of the module that `path` names in the file `from`.
    pub fn find(&mut self, from: &Path, path: &[Name]) -> Option<PathBuf> {
        let (first, rest) = path.split_first()?;
        let folders = folders(from);
        match &**first {
            "package" => folders.iter().find_map(|folder| module_in(folder, rest)),
            "super" => {
                let levels = rest.iter().take_while(|name| &***name == "super").count();
                module_in(folders.get(levels)?, &rest[levels..])
            }
            quoted if quoted.starts_with('"') && rest.is_empty() => {
                include(from, quoted.trim_matches('"'))
            }
            package => {
                let own = package_root(&folders).or(folders.first())?;
                let others = packages(package, own, &folders);
                let roots = others.iter().flat_map(|root| [root.clone(), root.join("src")]);
                let by_path = module_in(&folders[0], path)
                    .or_else(|| roots.into_iter().find_map(|root| module_in(&root, rest)));
                let name = path.join("::");
                let mut trees = [own].into_iter().chain(&others);
                trees.find_map(|tree| self.declared_in(tree).get(&name).cloned()).or(by_path)
            }
        }
    }

    fn declared_in(&mut self, tree: &Path) -> &HashMap<String, PathBuf> {
        self.declared.entry(tree.into()).or_insert_with(|| {
            let files = wgsl_files(tree).into_iter().rev();
            files.filter_map(|file| Some((import_path(&file)?, file))).collect()
        })
    }
}

/// The folders that may hold another package: beside one of `folders`, perhaps with the version of
/// the package `own` after its name, as Cargo unpacks them.
fn packages(name: &str, own: &Path, folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut names: Vec<String> = vec![name.into()];
    let own = identity(own);
    let own = own.file_name().unwrap_or_default().to_string_lossy();
    names.extend(own.split_once('-').map(|(_, version)| format!("{name}-{version}")));
    let all = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    all.filter(|folder| folder.is_dir()).collect()
}

fn module_in(folder: &Path, path: &[Name]) -> Option<PathBuf> {
    let files = ["wesl", "wgsl"].map(|ending| folder.join(format!("{}.{ending}", path.join("/"))));
    files.into_iter().find(|file| file.is_file())
}

/// The WGSL files in a folder tree, nearest first.
fn wgsl_files(tree: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut queue: VecDeque<PathBuf> = [tree.into()].into();
    let mut left = limits::SEARCHED;
    while let Some(folder) = queue.pop_front() {
        let entries = entries(&folder, left);
        left -= entries.len();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = folder.join(&name);
            let is_skipped = name.starts_with('.') || name == "target" || name == "node_modules";
            if name.ends_with(".wgsl") && path.is_file() {
                files.push(path);
            } else if !is_skipped && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                queue.push_back(path);
            }
        }
    }
    files
}

/// What a file's `#define_import_path` says.
fn import_path(file: &Path) -> Option<String> {
    /// The directive opens a file, after its licence at most.
    const HEAD: u64 = 16 << 10;

    let mut bytes = Vec::new();
    File::open(file).ok()?.take(HEAD).read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let rest = lines.find_map(|line| line.trim_start().strip_prefix("#define_import_path"))?;
    Some(rest.split_whitespace().next()?.into())
}
