//! Conditions, includes and macros: C's, and the dialect that Bevy put over WGSL.

mod condition;
mod doubts;
mod include;
mod macros;
mod pragma;

use super::engines::EngineFile;
use super::meaning::Meaning;
use super::source::{self, Result};
use super::syntax::Name;
use super::token::{Class, Piece, Token, Tokenized, tokenize};
use super::{Reader, search};
use crate::catalog::comment;
use crate::ir::{Language, Place};
use doubts::Doubt;
use include::Included;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

pub use condition::holds;
pub use macros::Macros;
pub use pragma::{is_none, macro_of};

/// A file with its includes, ready to be parsed.
#[derive(Debug, Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    pub macros: Macros,
    /// The includes that were read.
    pub included: Vec<PathBuf>,
    /// The includes that were not found.
    pub missing: Vec<String>,
    /// The functions that Unity's `#pragma fragment` and its kin name, each with its stage's word.
    pub entry_points: BTreeMap<Name, Token>,
    /// The functions that a surface shader's lighting model consists of, unless it is Unity's own.
    pub lighting: Vec<(Name, Token)>,
    /// The sets of keywords of which Unity defines one.
    pub keyword_sets: Vec<Vec<Name>>,
    /// What `#pragma parameter` says of each uniform.
    pub parameters: HashMap<Name, Meaning>,
    /// Where there are `rimlight:` comments that apply to nothing.
    pub strays: Vec<Place>,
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
    /// The macros that its conditions have tested and that nothing defines.
    undefined: Vec<Name>,
    /// The directive of the current arm, until that is found to have code.
    arm: Option<Place>,
    /// Why it is not known which arm the compiler takes, if it is not.
    doubt: Option<Doubt>,
}

#[derive(Debug)]
pub struct Preprocessor {
    language: Language,
    reader: Reader,
    done: Preprocessed,
    /// Text that is active, and whose macros are not yet expanded.
    waiting: Vec<Token>,
    /// What each file's `#include`s have found.
    found: HashMap<(String, String), Option<Included>>,
    files: HashMap<PathBuf, Arc<Tokenized>>,
    /// The files being included, outermost first.
    open: Vec<PathBuf>,
    once: HashSet<PathBuf>,
    includes: usize,
    /// The first of the user's own includes that was not found. It may define any macro.
    lost_include: Option<String>,
    /// The doubt about the current line.
    doubt: Option<Doubt>,
}

impl Preprocessor {
    pub fn new(language: Language, reader: &Reader) -> Result<Self> {
        let mut new = Self {
            language,
            reader: reader.clone(),
            done: Preprocessed::default(),
            waiting: Vec::new(),
            found: HashMap::new(),
            files: HashMap::new(),
            open: Vec::new(),
            once: HashSet::new(),
            includes: 0,
            lost_include: None,
            doubt: None,
        };
        pragma::predefined(language)
            .iter()
            .try_for_each(|(name, value)| new.define(name, value))?;
        for name in ["__VERSION__", "CURRENT_RENDERER"].map(Name::from) {
            new.done.macros.assume(&name, core::slice::from_ref(&name));
        }
        Ok(new)
    }

    /// Defines a macro as a compiler's `-D` does. With no value it is 1.
    pub fn define(&mut self, name: &str, value: &str) -> Result<()> {
        let text = format!("{name} {}", if value.is_empty() { "1" } else { value });
        let source = source::from_text(Path::new(&format!("the definition of {name}")), &text)?;
        self.done.macros.define(&tokenize(&Piece::whole(&source), self.language)?.tokens);
        Ok(())
    }

    /// Defines the first of some keywords, of which the user could have chosen another.
    pub fn choose_first(&mut self, keywords: &[Name]) -> Result<()> {
        let (name, value) = macro_of(&keywords[0]);
        self.define(name, value)?;
        self.done.macros.assume(&name.into(), &keywords[1..]);
        Ok(())
    }

    /// Adds a file, or a part of one, to the text.
    pub fn add(&mut self, piece: &Piece) -> Result<()> {
        let Tokenized { tokens, strays } = tokenize(piece, self.language)?;
        self.done.strays.extend(strays);
        self.run(search::identity(Path::new(&piece.place.source.path)), &tokens)
    }

    /// [`Self::add`], but only its macros are kept.
    pub fn add_macros(&mut self, piece: &Piece) -> Result<()> {
        let len = self.done.tokens.len();
        self.add(piece).map(|()| self.done.tokens.truncate(len))
    }

    /// Adds what an engine supplies.
    pub fn add_engine_file(&mut self, text: &EngineFile) -> Result<()> {
        self.run(PathBuf::new(), text.tokens())
    }

    pub fn finish(self) -> Preprocessed {
        self.done
    }

    fn run(&mut self, identity: PathBuf, tokens: &[Token]) -> Result<()> {
        self.open.push(identity);
        let mut branches: Vec<Branch> = Vec::new();
        let of_file = self.doubt.clone();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            // An include guard is taken to be defined nowhere else.
            if let ([_, directive, guard], [outer @ .., branch]) = (line, &mut branches[..])
                && directive.is("define")
                && branch.is_active
                && branch.undefined == [guard.text.clone()]
            {
                branch.doubt = outer.last().and_then(|own| own.doubt.clone());
            }
            self.doubt = branches.last().and_then(|own| own.doubt.clone()).or(of_file.clone());
            self.note_doubt(line, branches.last().is_none_or(|own| own.is_active))?;
            let inactive = branches.last().filter(|branch| !branch.is_active);
            self.done.macros.spend(if inactive.is_some() { 1 } else { line.len() }, &line[0])?;
            match (line, inactive) {
                ([hash, name, rest @ ..], _) if hash.is("#") && name.is_word() => {
                    let is_active = inactive.is_none();
                    match (self.branch(&mut branches, name, rest)?, is_active) {
                        (true, _) => {}
                        (false, true) if name.is("error") => {
                            self.error(name, rest, branches.last_mut())
                        }
                        (false, true) => self.directive(name, rest)?,
                        (false, false) => self.leave_out(&[], &mut branches),
                    }
                    if is_active && hash.comment.as_deref().is_some_and(comment::states_domains) {
                        self.done.strays.push(hash.place.clone());
                    }
                }
                // A lone `#`, or a mark such as `# 7 "a.glsl"` that a C preprocessor has left.
                ([hash, ..], _) if hash.is("#") && self.language != Language::Wgsl => {}
                (_, None) => self.waiting.extend_from_slice(line),
                (_, Some(_)) => self.leave_out(line, &mut branches),
            }
        }
        if let Some(branch) = branches.last() {
            return Err(branch.place.error("this condition has no `#endif`"));
        }
        self.open.pop();
        self.doubt = of_file;
        self.flush()
    }

    /// Remembers the macros for want of which a line is left out, and the name in one such as
    /// `float f(…` or `fn f(…`.
    fn leave_out(&mut self, line: &[Token], branches: &mut [Branch]) {
        let outermost = branches.partition_point(|branch| branch.is_active);
        let Some(branch) = branches.get_mut(outermost) else { return };
        if let Some(arm) = branch.arm.take() {
            self.done.macros.note_arm(&arm, false, &branch.undefined);
        }
        let words = line.iter().take_while(|token| token.is_word()).count();
        if words >= 2 && !line[0].is("return") && line.get(words).is_some_and(|next| next.is("(")) {
            let name = line[words - 1].text.clone();
            self.done.left_out.entry(name).or_insert_with(|| branch.place.clone());
        }
    }

    /// Obeys `#if` and its kin, and says whether the directive was one of them.
    fn branch(&mut self, branches: &mut Vec<Branch>, name: &Token, rest: &[Token]) -> Result<bool> {
        let unmatched = || name.place.error(format!("this `#{}` has no `#if`", name.text));
        let is_wgsl = self.language == Language::Wgsl;
        let (test, rest) = match (&*name.text, rest) {
            ("if" | "ifdef" | "ifndef", _) => {
                let is_settled = branches.last().is_some_and(|outer| !outer.is_active);
                branches.push(Branch {
                    place: name.place.clone(),
                    doubt: branches.last().and_then(|outer| outer.doubt.clone()),
                    is_active: false,
                    is_settled,
                    undefined: Vec::new(),
                    arm: None,
                });
                (&*name.text, rest)
            }
            ("elif" | "elifdef" | "elifndef", _) => (&name.text[2..], rest),
            // Bevy has `#else ifdef`, but C ignores whatever follows `#else`.
            ("else", [test, rest @ ..]) if is_wgsl && test.text.starts_with("if") => {
                (&*test.text, rest)
            }
            ("else", _) => ("else", rest),
            ("endif", _) => return branches.pop().map(|_| true).ok_or_else(unmatched),
            _ => return Ok(false),
        };
        let branch = branches.last_mut().ok_or_else(unmatched)?;
        if branch.is_active || !branch.is_settled {
            branch.place = name.place.clone();
        }
        if test != "else" {
            let tested = if test == "if" { rest } else { &rest[..rest.len().min(1)] };
            branch.undefined.extend(self.done.macros.undefined_in(tested));
            if !branch.is_settled && branch.doubt.is_none() {
                branch.doubt = self.doubt_about(name, tested);
            }
        }
        let macros = &mut self.done.macros;
        branch.is_active = !branch.is_settled
            && match (test, rest.first()) {
                ("else", _) => true,
                ("ifdef", Some(tested)) => macros.is_defined(&tested.text),
                ("ifndef", Some(tested)) => !macros.is_defined(&tested.text),
                _ => holds(macros, name, rest)?,
            };
        branch.is_settled |= branch.is_active;
        branch.arm = Some(name.place.clone());
        if branch.is_active {
            macros.note_arm(&name.place, true, &[]);
        }
        Ok(true)
    }

    /// Obeys any other directive.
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
            ("line", [.., last]) => {
                let [line, file] = condition::line_and_file(&mut self.done.macros, rest)?;
                line.into_iter().for_each(|next| self.done.macros.renumber(&last.place, next));
                file.map_or(Ok(()), |file| self.define("__FILE__", &format!("{file}")))?;
            }
            ("pragma", _) => self.pragma(rest),
            ("version", [number, profile @ ..]) => self.version(number, profile.first())?,
            ("extension", [extension, _, use_of_it]) if !use_of_it.is("disable") => {
                self.define(&extension.text, "")?;
            }
            _ => {}
        }
        Ok(())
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
