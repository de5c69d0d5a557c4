//! Following `#include`.

use super::Preprocessor;
use crate::ir::Place;
use crate::languages::read::source::{self, Result};
use crate::languages::read::token::{Token, Tokenized};
use crate::languages::read::{engines, limits, search};
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;

/// A file that has been included.
#[derive(Clone, Debug)]
pub struct Included {
    /// Its path with links resolved, which tells it from others.
    identity: PathBuf,
    text: Arc<Tokenized>,
}

impl Preprocessor {
    pub(super) fn include(&mut self, directive: &Token, rest: &[Token]) -> Result<()> {
        let is_macro = rest.first().is_some_and(Token::is_word);
        let rest = if is_macro { self.done.macros.expand(rest.into())? } else { rest.into() };
        let written: String = rest.iter().map(|token| &*token.text).collect();
        let name = written.trim_matches(['"', '<', '>', ';']);
        let Some(file) = self.find(&directive.place, name)? else {
            self.note_lost(&directive.place, name, written.starts_with('<'));
            return self.stand_in_for(&directive.place, name);
        };
        // Libraries such as LYGIA include each other in circles, outside their guards.
        if self.open.contains(&file.identity) || self.once.contains(&file.identity) {
            return Ok(());
        }
        self.includes += 1;
        let refuse = |cause: String| Err(directive.place.error(cause));
        if self.open.len() > limits::INCLUDE_DEPTH {
            return refuse(format!("includes nest past the limit of {}", limits::INCLUDE_DEPTH));
        }
        if self.includes > limits::INCLUDES {
            return refuse(format!(
                "there are more includes than the limit of {}",
                limits::INCLUDES
            ));
        }
        self.run(file.identity, &file.text.tokens)
    }

    /// Reads what replaces a missing include, unless its package is there in a version that lacks it.
    fn stand_in_for(&mut self, place: &Place, name: &str) -> Result<()> {
        let (from, include_paths) = (Path::new(&place.source.path), &self.reader.include_paths);
        let mut texts = engines::in_place_of(name).peekable();
        if texts.peek().is_none() || search::has_package(from, name, include_paths) {
            return Ok(());
        }
        texts.try_for_each(|text| self.add_engine_file(text))
    }

    fn find(&mut self, place: &Place, name: &str) -> Result<Option<Included>> {
        let key = (place.source.path.clone(), name.into());
        if let Some(known) = self.found.get(&key) {
            return Ok(known.clone());
        }
        let path = search::include(Path::new(&place.source.path), name, &self.reader.include_paths);
        let file = path.map(|path| self.load(place, path)).transpose()?;
        if file.is_none()
            && !["metal_", "simd/", "SwiftUI/"].iter().any(|own| name.starts_with(own))
        {
            self.done.missing.push(name.into());
        }
        self.found.insert(key, file.clone());
        Ok(file)
    }

    fn load(&mut self, place: &Place, path: PathBuf) -> Result<Included> {
        let identity = search::identity(&path);
        if let Some(text) = self.files.get(&identity) {
            return Ok(Included { identity, text: text.clone() });
        }
        let source = source::load(&path).map_err(|error| place.error(error))?;
        let text = self.reader.cache.tokens(&source, self.language)?;
        self.done.included.push(path);
        self.done.strays.extend_from_slice(&text.strays);
        if let Some(first) = text.tokens.first() {
            self.done.macros.spend(text.tokens.len(), first)?;
        }
        self.files.insert(identity.clone(), text.clone());
        Ok(Included { identity, text })
    }
}
