//! Finding the crates that a Rust project depends on, for their shaders.

use super::{entries, text};
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{env, format};

/// Where Cargo keeps what it downloads.
pub fn home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))
}

/// The nearest of some folders that is the top of a workspace.
pub fn workspace(folders: &[PathBuf]) -> Option<&PathBuf> {
    let is_top = |manifest: String| manifest.lines().any(|line| line.starts_with("[workspace"));
    folders.iter().find(|folder| text(&folder.join("Cargo.toml")).is_some_and(is_top))
}

/// The unpacked crates that may have the modules of `package`, in the versions that the nearest
/// `Cargo.lock` in `folders` names.
pub fn sources(folders: &[PathBuf], package: &str, home: &Path) -> Vec<PathBuf> {
    let lock =
        folders.iter().find_map(|folder| text(&folder.join("Cargo.lock"))).unwrap_or_default();
    // Since Bevy 0.17, the modules of `bevy_sprite` and `bevy_ui` are in crates that end in `_render`.
    let names = [package.into(), format!("{package}_render")];
    let unpacked = |entry: &str| -> Option<String> {
        let field = |key: &str| -> Option<&str> {
            entry.lines().find_map(|line| line.strip_prefix(key)?.split('"').nth(1))
        };
        let (name, version) = (field("name =")?, field("version =")?);
        names.contains(&name.replace('-', "_")).then(|| format!("{name}-{version}"))
    };
    let registries = entries(&home.join("registry/src"));
    let crates = lock.split("[[package]]").filter_map(unpacked);
    let all = crates.flat_map(|name| registries.iter().map(move |own| own.join(&name)));
    all.filter(|folder| folder.is_dir()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn a_crate_is_found_in_the_version_that_is_locked() {
        let folder = tempfile::tempdir().unwrap();
        let (top, registry) = (folder.path(), folder.path().join("registry/src/index"));
        for name in ["my-noise-0.1.0", "my-noise-0.2.0", "other-0.2.0"] {
            fs::create_dir_all(registry.join(name)).unwrap();
        }
        let lock = "version = 4\n[[package]]\nname = \"my-noise\"\nversion = \"0.1.0\"\n\
            [[package]]\nname = \"other\"\nversion = \"0.2.0\"\n";
        fs::write(top.join("Cargo.lock"), lock).unwrap();
        let found = super::sources(&[top.join("assets"), top.into()], "my_noise", top);
        assert_eq!(found, [registry.join("my-noise-0.1.0")]);
    }
}
