//! Finding the packages of a Unity project.

use super::{entries, text};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The folder of the package that `Packages/PACKAGE/…` names, and the rest of that name, for a file that
/// is in the folders `above`.
///
/// An include path may be the package, a folder of packages, or a project.
pub fn package<'a>(
    name: &'a str,
    above: &[PathBuf],
    include_paths: &[PathBuf],
) -> Option<(PathBuf, &'a str)> {
    let (start, rest) = name.split_once('/')?;
    let (package, file) =
        rest.split_once('/').filter(|_| start.eq_ignore_ascii_case("Packages"))?;
    let around = |folder: &PathBuf| match is_package(folder, package) {
        true => Some(folder.clone()),
        false => of_project(folder, package),
    };
    let given = |folder: &PathBuf| around(folder).or_else(|| among(folder, package));
    let root = above.iter().find_map(around).or_else(|| include_paths.iter().find_map(given))?;
    Some((root, file))
}

/// A package that a project embeds, names by its path, or has downloaded, in Unity's order.
fn of_project(project: &Path, package: &str) -> Option<PathBuf> {
    let embedded = project.join("Packages");
    let local = || {
        let manifest = json(&embedded.join("manifest.json"))?;
        let path = manifest["dependencies"][package].as_str()?.strip_prefix("file:")?;
        Some(embedded.join(path)).filter(|folder| folder.is_dir())
    };
    among(&embedded, package)
        .or_else(local)
        .or_else(|| among(&project.join("Library/PackageCache"), package))
}

/// The package within a folder: the one called `PACKAGE` or `PACKAGE@VERSION`, or any that says it is.
fn among(folder: &Path, package: &str) -> Option<PathBuf> {
    let mut paths = entries(folder).into_iter();
    let is_called = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split('@').next().is_some_and(|own| own.eq_ignore_ascii_case(package))
    };
    paths.clone().rfind(is_called).or_else(|| paths.find(|path| is_package(path, package)))
}

fn is_package(folder: &Path, package: &str) -> bool {
    json(&folder.join("package.json")).is_some_and(|manifest| manifest["name"] == package)
}

fn json(file: &Path) -> Option<Value> {
    serde_json::from_str(&text(file)?).ok()
}
