//! An engine's file, which is tokenized and parsed once for all the shaders that need it.

use crate::ir::{Language, Place, SourceFile};
use crate::languages::read::cache::lock;
use crate::languages::read::preprocess::Macros;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Name;
use crate::languages::read::token::{Piece, Token, tokenize};
use crate::languages::read::unit::Unit;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};
use std::vec::Vec;

const PATH: &str = "the engine's built-ins";

/// The macros that every file of declarations starts with.
pub static PRELUDE: EngineFile = EngineFile::new(Language::Godot, include_str!("prelude.txt"));

/// Some text as one of an engine's files.
pub fn source(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile { path: PATH.into(), text: text.into() })
}

/// Whether a place is in one of an engine's files.
pub fn contains(place: &Place) -> bool {
    place.source.path == PATH
}

pub struct EngineFile {
    pub language: Language,
    text: &'static str,
    tokens: OnceLock<Vec<Token>>,
    /// The words in its conditions.
    tested: OnceLock<BTreeSet<Name>>,
    /// What it declares, by which of those words are macros.
    units: Mutex<BTreeMap<Vec<Name>, Arc<Unit>>>,
}

impl EngineFile {
    pub const fn new(language: Language, text: &'static str) -> Self {
        Self {
            language,
            text,
            tokens: OnceLock::new(),
            tested: OnceLock::new(),
            units: Mutex::new(BTreeMap::new()),
        }
    }

    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| {
            let piece = Piece::whole(&source(self.text));
            tokenize(&piece, self.language).expect("its comments are closed").tokens
        })
    }

    /// What it declares for a shader that has these macros.
    pub fn unit(&self, macros: &Macros) -> Result<Arc<Unit>> {
        let tested = self.tested.get_or_init(|| {
            let lines = self.tokens().chunk_by(|_, next| !next.starts_line);
            let conditions = lines.filter(
                |line| matches!(line, [hash, name, ..] if hash.is("#") && name.text.contains("if")),
            );
            conditions.flatten().map(|token| token.text.clone()).collect()
        });
        let defined: Vec<Name> =
            tested.iter().filter(|name| macros.is_defined(name)).cloned().collect();
        let mut units = lock(&self.units);
        if let Some(known) = units.get(&defined) {
            return Ok(known.clone());
        }
        let unit = Arc::new(Unit::of_engine(self, &defined)?);
        units.insert(defined, unit.clone());
        Ok(unit)
    }
}
