//! The lines whose meaning the preprocessor cannot know.
//!
//! A missing include or an `#error` does not stop the whole file, since most functions do not depend on it.
//! Those that do would get a wrong value, so their lines are marked here, and the parser refuses them.

use super::{Branch, Preprocessor, macro_of};
use crate::catalog::Error;
use crate::ir::Place;
use crate::languages::read::engines;
use crate::languages::read::source::Result;
use crate::languages::read::stages::STAGE_MACROS;
use crate::languages::read::syntax::Name;
use crate::languages::read::token::Token;
use std::collections::{BTreeMap, HashMap};
use std::format;
use std::string::String;
use std::sync::Arc;

/// The prefixes of the macros that compilers and engines define, and so no include of a user's does.
const RESERVED: [&str; 5] = ["__", "GL_", "SHADER_API_", "SHADER_STAGE_", "UNITY_"];

/// Why some code cannot be read.
pub type Doubt = Arc<Error>;

#[derive(Debug, Default)]
pub struct Doubts {
    /// The macros that a doubtful line defines or undefines, and those that an `#error` asks for.
    pub macros: HashMap<Name, Doubt>,
    /// The doubtful lines of each file.
    lines: HashMap<String, BTreeMap<u32, Doubt>>,
}

impl Doubts {
    pub fn mark(&mut self, place: &Place, doubt: &Doubt) {
        let lines = self.lines.entry(place.source.path.clone()).or_default();
        lines.entry(place.line).or_insert_with(|| doubt.clone());
    }

    /// Fails if a line from `first` to `last` is doubtful.
    pub fn check(&self, first: &Place, last: &Place) -> Result<()> {
        let lines = self.lines.get(&first.source.path);
        let found = lines.and_then(|all| all.range(first.line..=last.line.max(first.line)).next());
        found.map_or(Ok(()), |(_, doubt)| Err(Error::clone(doubt)))
    }

    /// Every error that [`Self::check`] may give.
    pub fn errors(&self) -> impl Iterator<Item = &Doubt> {
        self.lines.values().flat_map(BTreeMap::values)
    }
}

impl Preprocessor {
    /// Gives the current doubt to a line, and to the macro that it defines or undefines, even in an arm
    /// that is left out. A line that is read and not in doubt settles its macro.
    pub(super) fn note_doubt(&mut self, line: &[Token], is_active: bool) -> Result<()> {
        if let [hash, directive, name, ..] = line
            && hash.is("#")
            && (directive.is("define") || directive.is("undef"))
            && (is_active || self.doubt.is_some())
            && !engines::contains(&name.place)
        {
            // The text so far keeps the doubts that its macros had.
            if self.doubt.is_some() || self.done.macros.doubts.macros.contains_key(&name.text) {
                self.flush()?;
            }
            let macros = &mut self.done.macros.doubts.macros;
            match &self.doubt {
                Some(doubt) => macros.insert(name.text.clone(), doubt.clone()),
                None => macros.remove(&name.text),
            };
        }
        if let Some(doubt) = self.doubt.as_ref().filter(|_| !engines::contains(&line[0].place)) {
            self.done.macros.doubts.mark(&line[0].place, doubt);
        }
        Ok(())
    }

    /// The doubt about a condition, if it tests a doubtful macro or one that a missing include may define.
    pub(super) fn doubt_about(&self, directive: &Token, condition: &[Token]) -> Option<Doubt> {
        let macros = &self.done.macros;
        let by_include = || {
            let file = self.lost_include.as_ref()?;
            let mut undefined = macros.undefined_in(condition).into_iter();
            let name =
                undefined.find(|name| !macros.is_defined(name) && !self.is_of_build(name))?;
            let cause = format!(
                "this condition tests `{name}`, which may be in {file}, which was not found"
            );
            Some(directive.place.error(cause).into())
        };
        let by_macro = condition.iter().find_map(|own| macros.doubts.macros.get(&own.text));
        by_macro.cloned().or_else(by_include).filter(|_| !engines::contains(&directive.place))
    }

    /// Notes an `#error` that is reached. It casts doubt on the rest of its arm, and on the macros that its
    /// condition finds undefined.
    pub(super) fn error(
        &mut self,
        directive: &Token,
        words: &[Token],
        branch: Option<&mut Branch>,
    ) {
        let spaced = |word: &Token| format!("{}{}", if word.spaced { " " } else { "" }, word.text);
        let message: String = words.iter().map(spaced).collect();
        let doubt =
            Doubt::new(directive.place.error(format!("this is reached: #error{message:.200}")));
        self.done.macros.doubts.mark(&directive.place, &doubt);
        let Some(branch) = branch else { return };
        for name in branch.undefined.iter().filter(|_| branch.doubt.is_none()) {
            if !self.is_of_build(name) && !self.done.macros.is_defined(name) {
                self.done.macros.doubts.macros.insert(name.clone(), doubt.clone());
            }
        }
        branch.doubt.get_or_insert(doubt);
    }

    /// Notes that an include was not found. Nothing can stand in for a part of a function or of a value.
    ///
    /// It may also define macros, unless it is an engine's, is in the angle brackets of a library such as
    /// three.js's chunks, or the user gives stand-ins.
    pub(super) fn note_lost(&mut self, place: &Place, name: &str, is_in_angles: bool) {
        let doubt = place.error(format!("the include {name} was not found")).into();
        self.done.macros.doubts.mark(place, &doubt);
        if !is_in_angles && self.reader.stand_ins.is_empty() && !engines::is_engine_include(name) {
            self.lost_include.get_or_insert_with(|| name.into());
        }
    }

    /// Whether a macro is one that the build sets, such as a keyword or a stage's.
    fn is_of_build(&self, name: &str) -> bool {
        let mut keywords = self.done.keyword_sets.iter().chain(&self.reader.keyword_sets).flatten();
        RESERVED.iter().any(|start| name.starts_with(start))
            || STAGE_MACROS.as_flattened().contains(&name)
            || keywords.any(|own| macro_of(own).0 == name)
    }
}
