//! What a reader keeps from one file to the next.

use super::search::Modules;
use super::source::Result;
use super::token::{Piece, Tokenized, tokenize};
use crate::ir::{Language, SourceFile};
use core::fmt;
use std::collections::HashMap;
use std::string::String;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Locks a cache even after a panic, so that one function's panic does not stop the others being read.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An include's text when it was last read, and its tokens.
type Known = (Arc<SourceFile>, Arc<Tokenized>);

#[derive(Default)]
pub struct Cache {
    pub modules: Modules,
    includes: Mutex<HashMap<(String, Language), Known>>,
}

impl Cache {
    /// The tokens of a whole file, which are made again only if its text has changed.
    pub fn tokens(&self, source: &Arc<SourceFile>, language: Language) -> Result<Arc<Tokenized>> {
        let key = (source.path.clone(), language);
        let known = lock(&self.includes).get(&key).cloned();
        if let Some((_, tokens)) = known.filter(|(own, _)| own.text == source.text) {
            return Ok(tokens);
        }
        let tokens = Arc::new(tokenize(&Piece::whole(source), language)?);
        lock(&self.includes).insert(key, (source.clone(), tokens.clone()));
        Ok(tokens)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}
