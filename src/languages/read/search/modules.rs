//! Finding the modules of WGSL and WESL.

use super::{cargo, entries, file_in, folders, identity, include, package_root, text};
use crate::languages::read::cache::lock;
use crate::languages::read::limits;
use crate::languages::read::syntax::Name;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Mutex;
use std::vec::Vec;
use std::{format, vec};

/// For each folder tree that has been searched, the file of each `#define_import_path`.
#[derive(Default)]
pub struct Modules(Mutex<HashMap<PathBuf, HashMap<String, PathBuf>>>);

impl Modules {
    /// The file of the module that `path` names in the file `from`.
    pub fn find(&self, from: &Path, path: &[Name], include_paths: &[PathBuf]) -> Option<PathBuf> {
        let (first, rest) = path.split_first()?;
        let folders = folders(from);
        match &**first {
            "package" => {
                folders.iter().chain(include_paths).find_map(|folder| module_in(folder, rest))
            }
            "super" => {
                let levels = rest.iter().take_while(|name| &***name == "super").count();
                module_in(folders.get(levels)?, &rest[levels..])
            }
            quoted if quoted.starts_with('"') && rest.is_empty() => {
                let name = quoted.trim_matches('"');
                let asset = || file_in(&[package_root(&folders)?.join("assets")], &[name.into()]);
                include(from, name, include_paths).or_else(asset)
            }
            package => {
                let own = package_root(&folders).or(folders.first())?;
                let near = packages(package, own, &[&folders, include_paths].concat());
                let trees = [own].into_iter().chain(&near).chain(include_paths);
                let beside = || {
                    let mut roots = folders[..1].iter().chain(include_paths);
                    roots.find_map(|root| module_in(root, path))
                };
                let dependency = || {
                    let crates = cargo::sources(&folders, package, &cargo::home()?);
                    self.declared(&crates, path).or_else(|| module_of(&crates, rest))
                };
                self.declared(trees, path)
                    .or_else(beside)
                    .or_else(|| module_of(&near, rest))
                    .or_else(|| self.declared(cargo::workspace(&folders), path))
                    .or_else(dependency)
            }
        }
    }

    /// The file that declares itself to be the module `path`, in the first tree that has one.
    fn declared<'a>(
        &self,
        trees: impl IntoIterator<Item = &'a PathBuf>,
        path: &[Name],
    ) -> Option<PathBuf> {
        let mut searched = lock(&self.0);
        let name = path.join("::");
        trees.into_iter().find_map(|tree| {
            let declared = searched.entry(tree.clone()).or_insert_with(|| {
                let files = wgsl_files(tree).into_iter().rev();
                files.filter_map(|file| Some((import_path(&file)?, file))).collect()
            });
            declared.get(&name).cloned()
        })
    }
}

/// The file of the module at `path` within one of some packages.
fn module_of(packages: &[PathBuf], path: &[Name]) -> Option<PathBuf> {
    let mut roots = packages.iter().flat_map(|root| [root.clone(), root.join("src")]);
    roots.find_map(|root| module_in(&root, path))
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
    while let Some(folder) = queue.pop_front().filter(|_| left > 0) {
        for path in entries(&folder).into_iter().take(left) {
            left -= 1;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_skipped = name.starts_with('.') || name == "target" || name == "node_modules";
            if name.ends_with(".wgsl") && path.is_file() {
                files.push(path);
            } else if !is_skipped && path.symlink_metadata().is_ok_and(|own| own.is_dir()) {
                queue.push_back(path);
            }
        }
    }
    files
}

/// What a file's `#define_import_path` says.
fn import_path(file: &Path) -> Option<String> {
    let text = text(file)?;
    let rest =
        text.lines().find_map(|line| line.trim_start().strip_prefix("#define_import_path"))?;
    Some(rest.split_whitespace().next()?.into())
}
