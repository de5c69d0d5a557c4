//! Finding the files that includes and imports name.

mod cargo;
mod modules;
mod unity;

use super::limits;
use super::source::{self, language_of};
use crate::ir::Language;
use std::format;
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::string::String;
use std::vec::Vec;

pub use modules::Modules;

/// The files that mark the top folder of a package.
const MANIFESTS: [&str; 3] = ["Cargo.toml", "wesl.toml", "package.json"];

/// A path that is the same for the same file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Whether two paths name one file.
pub fn is_same(a: impl AsRef<Path>, b: impl AsRef<Path>) -> bool {
    identity(a.as_ref()) == identity(b.as_ref())
}

/// The text of a file, if it is there and can be read.
fn text(file: &Path) -> Option<String> {
    Some(source::load(file.is_file().then_some(file)?).ok()?.text.clone())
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

/// The paths in a folder, sorted by name. Only [`limits::SEARCHED`] of them are taken.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut all: Vec<PathBuf> =
        all.take(limits::SEARCHED).map(|entry| folder.join(entry.file_name())).collect();
    all.sort();
    all
}

/// The nearest of some folders that is the top of a package.
fn package_root(folders: &[PathBuf]) -> Option<&PathBuf> {
    folders.iter().find(|folder| MANIFESTS.iter().any(|name| folder.join(name).is_file()))
}

/// The files of a language in the folder of `file` and in the one above, and within a package also
/// in the folders beside it.
pub fn neighbours(file: &Path, language: Language) -> Vec<PathBuf> {
    let folders = folders(file);
    let mut near: Vec<PathBuf> = folders.iter().take(2).cloned().collect();
    if let [own, above, ..] = folders.as_slice()
        && package_root(&folders[1..]).is_some()
    {
        let is_beside = |path: &PathBuf| path.is_dir() && !is_same(path, own);
        near.extend(entries(above).into_iter().filter(is_beside));
    }
    let all = near.iter().flat_map(|folder| entries(folder)).take(limits::SEARCHED);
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
    if is_same(&tidy, path) { tidy } else { path.into() }
}

/// The file that `#include "name"` or `#include <name>` means in the file `from`.
///
/// It is beside `from` or in one of `include_paths`, perhaps with an ending added as for three.js's
/// chunks. A name with a folder in it, such as Unity's `Assets/…`, may also start from any folder above.
pub fn include(from: &Path, name: &str, include_paths: &[PathBuf]) -> Option<PathBuf> {
    let (name, above) = (name.replace('\\', "/"), folders(from));
    if let Some((package, file)) = unity::package(&name, &above, include_paths) {
        return file_in(&[package], &[file.into()]);
    }
    let resource = name.strip_prefix("res://");
    let is_godots = |folder: &PathBuf| folder.join("project.godot").is_file();
    let starts = match resource.and_then(|_| above.iter().position(is_godots)) {
        Some(project) => &above[project..=project],
        None if name.contains('/') && !name.starts_with('.') => &above[..],
        None => &above[..above.len().min(1)],
    };
    let name = resource.unwrap_or(&name);
    let ending = from.extension().unwrap_or_default().to_string_lossy();
    let names = [
        name.into(),
        name.trim_start_matches('/').into(),
        format!("{name}.{ending}"),
        format!("{name}.glsl"),
    ];
    let (beside, further) = starts.split_at(starts.len().min(1));
    file_in(&[beside, include_paths, further].concat(), &names)
}

/// Whether an include in the file `from` names a Unity package that is there, whether or not the file is.
pub fn has_package(from: &Path, name: &str, include_paths: &[PathBuf]) -> bool {
    unity::package(name, &folders(from), include_paths).is_some()
}

/// The file in the first folder that has one of these names, or else the first name in any letter case.
fn file_in(folders: &[PathBuf], names: &[String]) -> Option<PathBuf> {
    let exact = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let loose = folders.iter().filter_map(|folder| in_any_case(folder, &names[0]));
    exact.chain(loose).find(|path| path.is_file()).map(|path| tidied(&path))
}

/// What `name` means in a folder on Windows, where letter case does not count.
fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    name.split('/').try_fold(PathBuf::from(folder), |folder, part| {
        if part.is_empty() || folder.join(part).exists() {
            return Some(folder.join(part));
        }
        let is_it =
            |path: &PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(part));
        entries(&folder).into_iter().find(is_it)
    })
}
