//! Each top folder of `src` uses only those above it in ARCHITECTURE.md's table.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folders of the table under "Layers", from the top.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("ARCHITECTURE.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    let folder = |row: &str| Some(row.strip_prefix("| `")?.split_once("/` |")?.0.into());
    section.lines().filter_map(folder).collect()
}

/// The Rust files in a folder of `src` and below it, each by its path from `src` and with its text.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let src = Path::new(ROOT).join("src");
    let mut files = Vec::new();
    for entry in src.join(folder).read_dir().unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if src.join(&path).is_dir() {
            files.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push((path.clone(), fs::read_to_string(src.join(path)).unwrap()));
        }
    }
    files
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// The paths at the start of `rest`, and what follows them. `a::{b, c::*}` is two paths.
fn expand(rest: &[TokenTree]) -> (Vec<Vec<String>>, &[TokenTree]) {
    let is =
        |token: &TokenTree, mark| matches!(token, TokenTree::Punct(own) if own.as_char() == mark);
    match rest {
        [TokenTree::Ident(name), a, b, rest @ ..] if is(a, ':') && is(b, ':') => {
            let (mut paths, rest) = expand(rest);
            paths.iter_mut().for_each(|path| path.insert(0, name.to_string()));
            (paths, rest)
        }
        [TokenTree::Group(list), rest @ ..] => {
            let list = tokens(list.stream());
            let items = list.split(|token| is(token, ',')).filter(|item| !item.is_empty());
            (items.flat_map(|item| expand(item).0).collect(), rest)
        }
        [last, rest @ ..] if matches!(last, TokenTree::Ident(_)) || is(last, '*') => {
            (vec![vec![last.to_string()]], rest)
        }
        _ => (vec![vec![]], rest),
    }
}

/// Every path in some code, macros included, with the depth of the module that it is in.
fn paths(code: TokenStream, depth: usize, found: &mut Vec<(Vec<String>, usize)>) {
    let all = tokens(code);
    let mut rest = all.as_slice();
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (TokenTree::Ident(word), [_, TokenTree::Group(body), after @ ..]) if word == "mod" => {
                paths(body.stream(), depth + 1, found);
                after
            }
            (TokenTree::Ident(_), _) => {
                let (own, after) = expand(rest);
                found.extend(own.into_iter().map(|path| (path, depth)));
                after
            }
            (TokenTree::Group(group), _) => {
                paths(group.stream(), depth, found);
                after
            }
            _ => after,
        };
    }
}

/// What `crate::NAME` can be.
struct Root {
    layers: Vec<String>,
    /// The folder of each name: the folders themselves, what lib.rs names, and exported macros.
    names: BTreeMap<String, String>,
    /// The one folder that lib.rs takes whole modules from. Any other name is from there.
    globbed: String,
}

impl Root {
    fn read() -> Self {
        let layers = layers();
        let mut names: BTreeMap<_, _> =
            layers.iter().map(|own| (own.clone(), own.clone())).collect();
        let mut globbed = BTreeSet::new();
        let lib = fs::read_to_string(Path::new(ROOT).join("src/lib.rs")).unwrap();
        for item in lib.split("\npub use ").skip(1) {
            let item = tokens(item.split_once(';').unwrap().0.parse().unwrap());
            let (paths, rest) = expand(&item);
            for path in paths {
                // `rest` is empty, or `as NAME`.
                let name = rest.last().map_or(path[path.len() - 1].clone(), TokenTree::to_string);
                if name == "*" {
                    globbed.insert(path[0].clone());
                } else {
                    names.insert(name, path[0].clone());
                }
            }
        }
        for layer in &layers {
            for (_, text) in sources(Path::new(layer)) {
                for item in text.split("#[macro_export]").skip(1) {
                    let name = item.split_once("macro_rules! ").unwrap().1.split(' ').next();
                    names.insert(name.unwrap().into(), layer.clone());
                }
            }
        }
        assert_eq!(globbed.len(), 1, "lib.rs has a `*` from each of {globbed:?}");
        Self { layers, names, globbed: globbed.pop_first().unwrap() }
    }

    /// The names that a file takes from a folder below its own, as `NAME of FOLDER`.
    fn misplaced(&self, file: &Path, text: &str) -> BTreeSet<String> {
        let mut all = Vec::new();
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        paths(text.parse().unwrap(), depth, &mut all);

        let mut used = BTreeSet::new();
        for (path, depth) in &all {
            let ups = path.iter().take_while(|step| *step == "super").count();
            used.extend(match path[0].as_str() {
                "crate" => path.get(1),
                _ if ups == *depth => path.get(ups),
                _ => None,
            });
        }
        // After `use crate::*`, any path may start at the root.
        if used.iter().any(|name| *name == "*") {
            used.extend(
                all.iter().map(|(path, _)| &path[0]).filter(|own| self.names.contains_key(*own)),
            );
        }

        let own = self.layers.iter().position(|layer| file.starts_with(layer)).unwrap();
        let below = |name: &String| {
            let folder = self.names.get(name).unwrap_or(&self.globbed);
            self.layers[own + 1..].contains(folder).then(|| format!("{name} of {folder}"))
        };
        used.into_iter().filter_map(below).collect()
    }
}

#[test]
fn the_table_has_every_top_folder() {
    let entries = Path::new(ROOT).join("src").read_dir().unwrap();
    let mut found: Vec<_> =
        entries.map(|own| own.unwrap().file_name().into_string().unwrap()).collect();
    let mut listed = [layers(), vec!["front.md".into(), "lib.rs".into()]].concat();
    found.sort();
    listed.sort();
    assert_eq!(found, listed);
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let root = Root::read();
    let files: Vec<_> = root.layers.iter().flat_map(|layer| sources(Path::new(layer))).collect();
    assert!(files.len() > 200);
    let mut faults = Vec::new();
    for (file, text) in files {
        let names = root.misplaced(&file, &text);
        faults.extend(names.iter().map(|name| format!("src/{} uses {name}", file.display())));
    }
    assert!(faults.is_empty(), "against ARCHITECTURE.md's layers:\n{}", faults.join("\n"));
}

#[test]
fn an_import_from_below_is_found_however_it_is_written() {
    let root = Root::read();
    let found = |file: &str, text| Vec::from_iter(root.misplaced(Path::new(file), text)).join(", ");
    for (file, text, wanted) in [
        ("ir/a.rs", "use crate::catalog::Function;", "catalog of catalog"),
        ("ir/a.rs", "use crate::{math::{Real, Value}, cpu::simd};", "cpu of cpu"),
        ("cpu/a.rs", "fn f() { g(crate::shaders::WGSL) }", "shaders of languages"),
        ("cpu/a.rs", "use crate::*; use buffer::Layout;", "buffer of engines"),
        ("math/a.rs", "use crate::{LengthError, Cel};", "Cel of shading"),
        ("math/a.rs", "macro_rules! m { () => { $crate::audit::Audit } }", "audit of verify"),
        ("ir/mod.rs", "use super::verify;", "verify of verify"),
        ("ir/a.rs", "mod tests { use super::super::super::lamp; }", "lamp of engines"),
        ("ir/a.rs", "mod tests { use super::super::check; }", ""),
        ("ir/a.rs", "/// [crate::catalog]\nconst A: &str = \"crate::gpu\"; use crate::Cel;", ""),
    ] {
        assert_eq!(found(file, text), wanted, "{text}");
    }
}
