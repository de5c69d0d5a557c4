//! Conditions, includes and macros: C's, and the dialect that Bevy put over WGSL.

mod condition;
mod macros;

use super::source::{self, Result, fault};
use super::syntax::Name;
use super::token::{Class, Token, tokenize};
use super::{limits, search, shaderlab};
use crate::program::{Place, SourceFile};
use crate::shaders::Language;
use std::collections::{HashMap, HashSet};
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// The words after `#pragma` with which Unity names an entry point.
const STAGES: [&str; 7] = ["vertex", "fragment", "surface", "geometry", "hull", "domain", "kernel"];

pub use condition::holds;
pub use macros::Macros;

/// A file with its includes, ready to be parsed.
#[derive(Debug, Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    pub macros: Macros,
    /// The includes that were not found.
    pub missing: Vec<String>,
    /// The functions that Unity's `#pragma fragment` and its kin name.
    pub entry_points: HashSet<Name>,
    /// Names that look like functions' in text that a condition left out, with that condition.
    pub left_out: HashMap<Name, Place>,
}

/// An `#if` whose `#endif` is still to come.
struct Branch {
    /// The directive that began the current arm.
    place: Place,
    is_active: bool,
    /// Whether no later arm can be active.
    is_settled: bool,
}

/// A file that has been included.
#[derive(Debug)]
struct Included {
    /// Its path with links resolved, which tells it from others.
    identity: PathBuf,
    tokens: Vec<Token>,
}

#[derive(Debug)]
pub struct Preprocessor {
    language: Language,
    done: Preprocessed,
    /// Text that is active, and whose macros are not yet expanded.
    waiting: Vec<Token>,
    /// What each file's `#include`s have found.
    found: HashMap<(String, String), Option<Arc<Included>>>,
    files: HashMap<PathBuf, Arc<Included>>,
    /// The files being included, outermost first.
    open: Vec<PathBuf>,
    once: HashSet<PathBuf>,
    includes: usize,
}

impl Preprocessor {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            done: Preprocessed::default(),
            waiting: Vec::new(),
            found: HashMap::new(),
            files: HashMap::new(),
            open: Vec::new(),
            once: HashSet::new(),
            includes: 0,
        }
    }

    /// Defines a macro as a compiler's `-D` does. With no value it is 1.
    pub fn define(&mut self, name: &str, value: &str) -> Result<()> {
        let text = format!("{name} {}", if value.is_empty() { "1" } else { value });
        let source = source::from_text(Path::new(&format!("the definition of {name}")), &text)?;
        self.done.macros.define(&tokenize(&source, &source.text, self.language)?);
        Ok(())
    }

    /// Adds a file to the text.
    pub fn add(&mut self, source: &Arc<SourceFile>) -> Result<()> {
        let is_hlsl = self.language == Language::Hlsl;
        let programs = is_hlsl.then(|| shaderlab::programs(&source.text)).flatten();
        let tokens = tokenize(source, programs.as_ref().unwrap_or(&source.text), self.language)?;
        self.run(&Included { identity: search::identity(Path::new(&source.path)), tokens })
    }

    pub fn finish(self) -> Preprocessed {
        self.done
    }

    fn run(&mut self, file: &Included) -> Result<()> {
        self.open.push(file.identity.clone());
        let mut branches: Vec<Branch> = Vec::new();
        for line in file.tokens.chunk_by(|_, next| !next.starts_line) {
            let inactive = branches.last().filter(|branch| !branch.is_active);
            self.done.macros.spend(if inactive.is_some() { 1 } else { line.len() }, &line[0])?;
            match (line, inactive) {
                ([hash, name, rest @ ..], _) if hash.is("#") && name.is_word() => {
                    let is_active = inactive.is_none();
                    if !self.branch(&mut branches, name, rest)? && is_active {
                        self.directive(name, rest)?;
                    }
                }
                // A lone `#`, or a mark such as `# 7 "a.glsl"` that a C preprocessor has left.
                ([hash, ..], _) if hash.is("#") && self.language != Language::Wgsl => {}
                (_, None) => self.waiting.extend_from_slice(line),
                (_, Some(branch)) => self.leave_out(line, branch),
            }
        }
        if let Some(branch) = branches.last() {
            return Err(fault(&branch.place, "this condition has no `#endif`"));
        }
        self.open.pop();
        self.flush()
    }

    /// Remembers the name in a line such as `float f(…` or `fn f(…`.
    fn leave_out(&mut self, line: &[Token], branch: &Branch) {
        let words = line.iter().take_while(|token| token.is_word()).count();
        if words >= 2 && !line[0].is("return") && line.get(words).is_some_and(|next| next.is("(")) {
            let name = line[words - 1].text.clone();
            self.done.left_out.entry(name).or_insert_with(|| branch.place.clone());
        }
    }

    /// Obeys `#if` and its kin, and says whether the directive was one of them.
    fn branch(&mut self, branches: &mut Vec<Branch>, name: &Token, rest: &[Token]) -> Result<bool> {
        let unmatched = || fault(&name.place, format!("this `#{}` has no `#if`", name.text));
        let (test, rest) = match (&*name.text, rest) {
            ("if" | "ifdef" | "ifndef", _) => {
                let outer = branches.last().filter(|outer| !outer.is_active);
                let place = outer.map_or(&name.place, |outer| &outer.place).clone();
                branches.push(Branch { place, is_active: false, is_settled: outer.is_some() });
                (&*name.text, rest)
            }
            ("elif" | "elifdef" | "elifndef", _) => (&name.text[2..], rest),
            ("else", [test, rest @ ..]) if test.text.starts_with("if") => (&*test.text, rest),
            ("else", _) => ("else", rest),
            ("endif", _) => return branches.pop().map(|_| true).ok_or_else(unmatched),
            _ => return Ok(false),
        };
        let branch = branches.last_mut().ok_or_else(unmatched)?;
        let macros = &mut self.done.macros;
        if branch.is_active || !branch.is_settled {
            branch.place = name.place.clone();
        }
        branch.is_active = !branch.is_settled
            && match (test, rest.first()) {
                ("else", _) => true,
                ("ifdef", Some(tested)) => macros.is_defined(&tested.text),
                ("ifndef", Some(tested)) => !macros.is_defined(&tested.text),
                _ => holds(macros, name, rest)?,
            };
        branch.is_settled |= branch.is_active;
        Ok(true)
    }

    /// Obeys any other directive. Even `#error` is passed over, since it mostly complains of an
    /// engine's missing macros.
    fn directive(&mut self, name: &Token, rest: &[Token]) -> Result<()> {
        if self.language == Language::Wgsl && name.is("import") {
            // Its list may go on over more lines, so the parser takes it as WESL's `import`.
            self.waiting.push(Token { starts_line: true, ..name.clone() });
            self.waiting.extend_from_slice(rest);
            return Ok(());
        }
        self.flush()?;
        match (&*name.text, rest) {
            ("define", [only]) if self.language == Language::Wgsl => self.define(&only.text, "")?,
            ("define", _) => self.done.macros.define(rest),
            ("undef", [undefined, ..]) => self.done.macros.undefine(&undefined.text),
            ("include" | "include_with_pragmas" | "import", _) => self.include(name, rest)?,
            ("pragma", [word]) if word.is("once") => self.once.extend(self.open.last().cloned()),
            ("pragma", [stage, entry, ..]) if STAGES.contains(&&*stage.text) => {
                self.done.entry_points.insert(entry.text.clone());
            }
            ("version", [number, profile @ ..]) => {
                self.define("__VERSION__", &number.text)?;
                if number.is("100") || profile.iter().any(|word| word.is("es")) {
                    self.define("GL_ES", "")?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn include(&mut self, directive: &Token, rest: &[Token]) -> Result<()> {
        let is_macro = rest.first().is_some_and(Token::is_word);
        let rest = if is_macro { self.done.macros.expand(rest.into())? } else { rest.into() };
        let written: String = rest.iter().map(|token| &*token.text).collect();
        let Some(file) = self.find(&directive.place, written.trim_matches(['"', '<', '>', ';']))?
        else {
            return Ok(());
        };
        // Libraries such as LYGIA include each other in circles, outside their guards.
        if self.open.contains(&file.identity) || self.once.contains(&file.identity) {
            return Ok(());
        }
        self.includes += 1;
        let refuse = |cause: String| Err(fault(&directive.place, cause));
        if self.open.len() > limits::INCLUDE_DEPTH {
            return refuse(format!("includes nest past the limit of {}", limits::INCLUDE_DEPTH));
        }
        if self.includes > limits::INCLUDES {
            return refuse(format!(
                "there are more includes than the limit of {}",
                limits::INCLUDES
            ));
        }
        self.run(&file)
    }

    fn find(&mut self, place: &Place, name: &str) -> Result<Option<Arc<Included>>> {
        let key = (place.source.path.clone(), name.into());
        if let Some(known) = self.found.get(&key) {
            return Ok(known.clone());
        }
        let mut file = None;
        if let Some(path) = search::include(Path::new(&place.source.path), name) {
            let identity = search::identity(&path);
            if !self.files.contains_key(&identity) {
                let source = source::load(&path).map_err(|error| fault(place, error))?;
                let tokens = tokenize(&source, &source.text, self.language)?;
                if let Some(first) = tokens.first() {
                    self.done.macros.spend(tokens.len(), first)?;
                }
                self.files.insert(
                    identity.clone(),
                    Arc::new(Included { identity: identity.clone(), tokens }),
                );
            }
            file = self.files.get(&identity).cloned();
        } else if name != "metal_stdlib" {
            self.done.missing.push(name.into());
        }
        self.found.insert(key, file.clone());
        Ok(file)
    }

    /// Expands the waiting text, before the macros change.
    fn flush(&mut self) -> Result<()> {
        let waiting = core::mem::take(&mut self.waiting);
        let expanded = match self.language {
            Language::Wgsl => self.substitute(&waiting)?,
            _ => self.done.macros.expand(waiting)?,
        };
        self.done.tokens.extend(expanded);
        Ok(())
    }

    /// WGSL has no macros, but Bevy fills in `#NAME`, `#{NAME}` and WESL's `constants::NAME`.
    fn substitute(&mut self, mut tokens: &[Token]) -> Result<Vec<Token>> {
        let mut output: Vec<Token> = Vec::with_capacity(tokens.len());
        while let Some((first, rest)) = tokens.split_first() {
            let is_import = output.last().is_some_and(|last| last.is("import") || last.is("::"));
            let (name, rest) = match rest {
                [open, name, _, rest @ ..] if first.is("#") && open.is("{") => (name, rest),
                [name, rest @ ..] if first.is("#") => (name, rest),
                [colons, name, rest @ ..]
                    if first.is("constants")
                        && colons.is("::")
                        && !is_import
                        && self.done.macros.is_defined(&name.text) =>
                {
                    (name, rest)
                }
                _ => {
                    output.push(first.clone());
                    tokens = rest;
                    continue;
                }
            };
            let value = self.done.macros.expand([name.clone()].into())?;
            let has_suffix = rest.first().is_some_and(|next| next.is_word() && !next.spaced);
            match value.as_slice() {
                [number] if has_suffix && number.class == Class::Number => {
                    let text = format!("{}{}", number.text, rest[0].text);
                    output.push(number.replaced(Class::Number, &text));
                }
                _ => output.extend(value),
            }
            tokens = &rest[usize::from(has_suffix)..];
        }
        Ok(output)
    }
}
