//! Reads functions from shader files: WGSL and WESL, GLSL, HLSL, Godot's language and Metal.
//!
//! What comes out is a [`Function`] like any other, to evaluate, check, plot or print in another
//! language. Files are read as they are, and what a function does not need cannot stop it.
//!
//! ```
//! use rimlight::catalog::{Backend, Scalar};
//! use rimlight::read::Reader;
//!
//! let text = "
//!     uniform float width = 2.0;
//!     float rim(float n_dot_v) { return pow(1.0 - n_dot_v, width); }
//! ";
//! let rim = Reader::new().parse("toon.glsl", text)?.function("rim")?;
//! assert_eq!(rim.parameter("width")?.default, Some(vec![2.0]));
//! assert!((Scalar.evaluate(&rim, &[0.5, 2.0])?[0] - 0.25).abs() < 1e-6);
//! # Ok::<(), rimlight::catalog::Error>(())
//! ```

mod engines;
mod library;
mod limits;
mod lower;
mod parse;
mod preprocess;
mod search;
mod setting;
mod shaderlab;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
mod ty;

use crate::catalog::{Error, Function, nearest};
use crate::program::SourceFile;
use crate::shaders::Language;
use library::{ItemId, Library, Module};
use setting::Setting;
use std::path::Path;
use std::string::{String, ToString};
use std::sync::{Arc, Mutex, PoisonError};
use std::vec::Vec;
use std::{format, thread};
use syntax::{Definition, Item};

/// How to read shader files.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    language: Option<Language>,
    defines: Vec<(String, String)>,
}

impl Reader {
    /// A reader that tells a file's language by its ending, and defines nothing.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every file as this language, whatever its ending.
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Defines a macro, as a compiler's `-D NAME=VALUE` does, or sets a feature of WESL's `@if`. An
    /// empty value is 1.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Reads a file, and the includes that are there.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or its language is not known, if its comments or `#if`s do not
    /// close, or if it passes a limit. A fault inside a function is only that function's error.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<ShaderFile, Error> {
        self.read(source::load(path.as_ref())?)
    }

    /// Reads text as if it were the file `file_name`, beside which its includes are looked for.
    ///
    /// # Errors
    ///
    /// As [`Self::open`].
    pub fn parse(&self, file_name: impl AsRef<Path>, text: &str) -> Result<ShaderFile, Error> {
        self.read(source::from_text(file_name.as_ref(), text)?)
    }

    fn read(&self, source: Arc<SourceFile>) -> Result<ShaderFile, Error> {
        let language = self.language.or_else(|| source::language_in(&source));
        let language = language.ok_or_else(|| {
            let choices = "wgsl, glsl, hlsl, godot or metal";
            Error::new(format!(
                "{}: the ending does not tell the language; say whether it is {choices}",
                source.path
            ))
        })?;
        let library = on_large_stack(|| Library::new(&source, None, language, &self.defines))?;
        Ok(ShaderFile {
            root: library.modules[0].clone(),
            defines: self.defines.clone(),
            library: Mutex::new(library),
            settings: Mutex::new(None),
        })
    }
}

/// A shader file, whose functions are read when they are asked for.
pub struct ShaderFile {
    root: Arc<Module>,
    defines: Vec<(String, String)>,
    library: Mutex<Library>,
    /// The longer texts that it is part of, once a function has lacked a name.
    settings: Mutex<Option<Vec<Setting>>>,
}

impl ShaderFile {
    /// The language that it is read as.
    #[must_use]
    pub fn language(&self) -> Language {
        self.root.language
    }

    /// The functions that the file itself defines or names as a Unity shader's entry points, in
    /// order, each as [`Self::function`] takes it: `NAME`, or `NAME@LINE` if it is overloaded.
    #[must_use]
    pub fn names(&self) -> Vec<String> {
        let own = self.root.functions().filter(|(_, item)| is_own(&self.root, item));
        own.map(|(index, _)| selector(&self.root, index)).collect()
    }

    /// Reads the function `NAME`, or the overload `NAME@LINE`. It may be one that the file includes
    /// or imports.
    ///
    /// # Errors
    ///
    /// If there is no such function or more than one, or if it is unreadable. The error has the
    /// file, the line and the cause.
    pub fn function(&self, selector: &str) -> Result<Function, Error> {
        on_large_stack(|| {
            let mut library = self.library.lock().unwrap_or_else(PoisonError::into_inner);
            let id = select(&mut library, selector)?;
            let alone = lower::function(&mut library, id);
            if !library.lacks_name(&alone) {
                return alone;
            }
            let item = library.modules[id.module].item(id);
            let mut settings = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
            let mut settings = settings.get_or_insert_with(|| Setting::all(&self.root)).iter_mut();
            settings
                .find_map(|setting| setting.read(item, self.language(), &self.defines))
                .unwrap_or(alone)
        })
    }
}

impl core::fmt::Debug for ShaderFile {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("ShaderFile");
        fields.field("path", &self.root.source.path).field("language", &self.language());
        fields.finish_non_exhaustive()
    }
}

/// Runs `work` on a stack that the limits on nesting are sure to fit, whatever the caller's is.
fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(limits::STACK).spawn_scoped(scope, &work) {
            Ok(running) => running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // WebAssembly has no threads.
            Err(_) => work(),
        }
    })
}

/// Whether the file defines it, or takes it from an include as an entry point.
fn is_own(module: &Module, item: &Item) -> bool {
    Arc::ptr_eq(&item.place.source, &module.source) || module.entry_points.contains(&item.name)
}

/// The shortest text that names a function.
fn selector(module: &Module, index: usize) -> String {
    let item = &module.parsed.items[index];
    let is_overloaded = module.named(&item.name).iter().any(|&other| {
        let rival = &module.parsed.items[other];
        let is_function = matches!(rival.definition, Definition::Function(_));
        other != index && is_function && is_own(module, rival)
    });
    if is_overloaded { format!("{}@{}", item.name, item.place.line) } else { item.name.to_string() }
}

/// The function that a selector names. The file's own come before those that it includes.
fn select(library: &mut Library, selector: &str) -> Result<ItemId, Error> {
    let root = library.modules[0].clone();
    let path = &root.source.path;
    let (name, line) =
        selector.split_once('@').map_or((selector, None), |(name, line)| (name, Some(line)));
    let mut all = library.find(0, name)?;
    let item = |id: &ItemId| -> &Item { library.modules[id.module].item(*id) };
    all.retain(|id| matches!(item(id).definition, Definition::Function(_)));
    let is_at = |id: &ItemId| line.is_none_or(|line| line.parse() == Ok(item(id).place.line));
    let mut chosen: Vec<ItemId> = all.iter().copied().filter(is_at).collect();
    if chosen.iter().any(|id| is_own(&root, item(id))) {
        chosen.retain(|id| is_own(&root, item(id)));
    }
    let listed = |ids: &[ItemId]| -> String {
        let each = ids.iter().map(|id| format!("`{name}@{}`", item(id).place.line));
        each.collect::<Vec<String>>().join(", ")
    };
    let cause = match (chosen.as_slice(), root.parsed.left_out.get(name)) {
        ([only], _) => return Ok(*only),
        // Overloads that share a line cannot be told apart.
        ([first, ..], _) if line.is_some() => return Ok(*first),
        ([_, ..], _) => format!("`{name}` is overloaded: choose one of {}", listed(&chosen)),
        ([], _) if !all.is_empty() => {
            format!("there is no `{selector}`, but there is {}", listed(&all))
        }
        ([], Some(condition)) => {
            return Err(source::fault(
                condition,
                format!("this condition leaves out `{name}`; a define may bring it in"),
            ));
        }
        ([], None) => {
            nearest("function", name, root.functions().map(|(_, item)| &item.name)).to_string()
        }
    };
    Err(Error::new(format!("{path}: {cause}")))
}
