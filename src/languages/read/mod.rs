//! Reads functions from shader files: WGSL and WESL, GLSL, HLSL, Godot's language and Metal.
//!
//! What comes out is a [`Function`](crate::catalog::Function) like any other, to evaluate, check,
//! plot or print in another language. Files are read as they are, and what a function does not need
//! cannot stop it.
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

mod binding;
mod build;
mod cache;
mod context;
mod engines;
mod file;
mod function;
mod input_meanings;
mod library;
mod limits;
mod meaning;
mod parse;
mod preprocess;
mod resolve;
mod scene;
mod search;
mod shaderlab;
mod source;
mod stages;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
mod type_names;
mod unit;

use crate::catalog::Error;
use crate::ir::{Language, SourceFile};
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

#[doc(hidden)]
pub use file::Listing;
pub use file::ShaderFile;
#[cfg(feature = "plot")]
pub(crate) use file::{Engine, Omitted, Pipeline, Stage};

/// How to read shader files.
///
/// A reader and its clones share what they learn of includes, so use one for a whole project. Files are
/// always read as they are now, but a new `#define_import_path` needs a new reader.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    language: Option<Language>,
    defines: Vec<(String, String)>,
    keyword_sets: Vec<Vec<syntax::Name>>,
    include_paths: Vec<PathBuf>,
    stand_ins: Vec<PathBuf>,
    cache: Arc<cache::Cache>,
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

    /// Adds a set of macros of which one is defined, as Unity's `#pragma multi_compile` does. Each is a name
    /// or `NAME=VALUE`, and `_` stands for none. A file is read with the first, or with none if the set has
    /// `_`, and its [variants](ShaderFile::variants) with the others. A [define](Self::define) settles its set.
    #[must_use]
    pub fn keywords(mut self, set: &[impl AsRef<str>]) -> Self {
        self.keyword_sets
            .extend((!set.is_empty()).then(|| set.iter().map(|own| own.as_ref().into()).collect()));
        self
    }

    /// Whether it knows the language of a file of this name. A Godot scene must also have a shader built in, or
    /// be so damaged that it may have one.
    #[doc(hidden)]
    #[must_use]
    pub fn reads(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        if scene::is_scene(path) {
            let built_in = source::load(path).and_then(|own| scene::BuiltIn::of(&own));
            return !built_in.is_ok_and(|own| own.is_empty());
        }
        self.language.or(source::language_of(path)).is_some()
    }

    /// Also looks for includes and imports in this folder, as a compiler's `-I` does. It may be a Unity
    /// package, or a folder of them.
    #[must_use]
    pub fn include_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_paths.push(folder.into());
        self
    }

    /// Reads this file of declarations and macros before every shader of its language, to supply what
    /// the shaders' host does. A shader's own definitions win over it, and it wins over rimlight's.
    ///
    /// If it cannot be read, that is the error of every file that is opened.
    #[must_use]
    pub fn stand_in(mut self, file: impl Into<PathBuf>) -> Self {
        self.stand_ins.push(file.into());
        self
    }

    /// Reads a file, and the includes that are there.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or its language is not known, if its comments or `#if`s do not
    /// close, or if it passes a limit. A fault inside a function is only that function's error, and so
    /// is an `#error` or a missing include that it depends on.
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
        ShaderFile::new(&source, self.language_of(&source)?, self)
    }

    fn language_of(&self, source: &Arc<SourceFile>) -> Result<Language, Error> {
        if scene::is_scene(&source.path) {
            return Ok(Language::Godot);
        }
        self.language.or_else(|| source::language_in(source)).ok_or_else(|| {
            let choices = "wgsl, glsl, hlsl, godot or metal";
            Error::new(format!(
                "{}: the ending does not tell the language; say whether it is {choices}",
                source.path
            ))
        })
    }

    /// The user's stand-ins for a file in this language. A file does not stand in for itself.
    fn stand_ins_for(
        &self,
        file: &SourceFile,
        language: Language,
    ) -> Result<Vec<Arc<SourceFile>>, Error> {
        let mut all = Vec::new();
        for path in &self.stand_ins {
            let source = source::load(path)?;
            if self.language_of(&source)? == language && !search::is_same(path, &file.path) {
                all.push(source);
            }
        }
        Ok(all)
    }
}
