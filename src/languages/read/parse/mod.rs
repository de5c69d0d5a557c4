//! Tokens to syntax trees.
//!
//! A file is first cut into items by its brackets, and each is parsed alone. An item that cannot be
//! parsed keeps its error for whoever needs it.

mod c_declaration;
mod c_items;
mod c_structs;
mod comments;
mod expression;
mod namespace;
mod number;
mod precision;
mod statement;
mod templates;
mod types;
mod wgsl_items;
mod workgroup;

use super::limits;
use super::preprocess::Macros;
use super::resolve::writes_argument;
use super::source::Result;
use super::syntax::{Definition, Expr, Import, Item, Name, Storage, Using, unqualified};
use super::token::{Class, Token};
use crate::catalog::Error;
use crate::ir::{Language, Place};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec;
use std::vec::Vec;

/// What a file declares.
#[derive(Debug, Default)]
pub struct Parsed {
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
    /// The stage of each function that the file names as an entry point, and where it does.
    pub entry_points: BTreeMap<Name, (Name, Place)>,
    /// How many items come before each function's prototype.
    pub prototypes: HashMap<Name, usize>,
    /// What each namespace uses of others. A key is empty, or ends in `::`.
    pub usings: HashMap<String, Vec<Using>>,
    /// The names that anything in the file may assign to, in whichever scope.
    pub written: HashSet<Name>,
    /// Each function that is given a variable, the argument's position, and that variable.
    pub passed: Vec<(Name, usize, Name)>,
    /// How often each name is used other than to set it or to add to it, in whichever scope.
    pub reads: HashMap<Name, usize>,
    /// What is wrong with the `rimlight:` comments.
    pub bad_comments: Vec<Error>,
    /// The functions of each of GLSL's `subroutine` types, in order.
    pub subroutines: HashMap<Name, Vec<Name>>,
    /// What Godot's `shader_type` says.
    pub shader_type: Option<Name>,
    /// The words of Godot's `render_mode`.
    pub render_modes: Vec<Name>,
    /// The globals that are declared `in`, `attribute` or `varying`.
    pub varyings: HashSet<Name>,
    /// The functions that an `@if` left out, with that condition.
    pub left_out: HashMap<Name, Place>,
}

/// Parses a whole file. `macros` has the features that WESL's `@if` tests.
pub fn file(tokens: &[Token], language: Language, macros: &mut Macros) -> Result<Parsed> {
    let Some(last) = tokens.last() else { return Ok(Parsed::default()) };
    let mut parser = Parser::new(tokens, &last.place, language, macros);
    match language {
        Language::Wgsl => parser.wgsl_items()?,
        _ => {
            parser.glsl_layouts();
            parser.c_items();
        }
    }
    parser.find_strays();
    let mut parsed = parser.parsed;
    let writes = |item: &&Item| -> bool {
        let Some(routine) = item.routine() else { return false };
        routine.parameters.iter().any(|it| matches!(it.storage, Storage::Out | Storage::InOut))
    };
    let writers: HashSet<&str> =
        parsed.items.iter().filter(writes).map(|it| unqualified(&it.name)).collect();
    let changed = parsed.passed.iter().filter(|(callee, position, _)| {
        writers.contains(unqualified(callee)) || writes_argument(callee, *position, language)
    });
    parsed.written.extend(changed.map(|(.., variable)| unqualified(variable).into()));
    Ok(parsed)
}

/// Parses tokens that are one expression. `place` is where they would be if there are none.
pub fn expression(tokens: &[Token], place: &Place) -> Result<Expr> {
    let mut macros = Macros::default();
    let mut parser = Parser::new(tokens, place, Language::Glsl, &mut macros);
    let expression = parser.expression()?;
    if parser.peek(0).is_some() { Err(parser.unexpected("an operator")) } else { Ok(expression) }
}

/// A position in some tokens.
struct Parser<'a> {
    tokens: &'a [Token],
    /// For each opening bracket, where it closes.
    closing_brackets: Vec<Option<usize>>,
    at: usize,
    /// The bytes already taken from the current token, when `>>` closes two lists.
    taken: usize,
    /// Where the current item ends.
    end: usize,
    last_place: &'a Place,
    language: Language,
    macros: &'a mut Macros,
    /// How many calls of [`Self::nested`] are open.
    depth: usize,
    /// The height of the tallest expression parsed since this was last reset.
    height: usize,
    parsed: Parsed,
    /// The namespace that is open, which is empty or ends in `::`, and all that have been.
    namespace: String,
    namespaces: HashSet<Name>,
    /// The token at which the current declaration starts.
    declaration: usize,
    is_in_body: bool,
    is_in_parameters: bool,
    /// The types that the `precision` statements in scope name, and whether each is below `highp`.
    precisions: Vec<(Name, bool)>,
    starts_with_highp_int: bool,
    /// The names of the functions that are templates.
    templates: HashSet<Name>,
    /// The paths of the structs so far, and of their static methods.
    structs: HashSet<Name>,
    static_methods: HashSet<Name>,
    /// Whether all the invocations of a patch or a mesh write the same outputs.
    shares_outputs: bool,
    /// The tokens whose comments have been taken: whole, or for the variable of this name.
    claimed: HashSet<(usize, Option<Name>)>,
}

impl<'a> Parser<'a> {
    fn new(
        tokens: &'a [Token],
        last: &'a Place,
        language: Language,
        macros: &'a mut Macros,
    ) -> Self {
        Self {
            tokens,
            closing_brackets: closing_brackets(tokens),
            at: 0,
            taken: 0,
            end: tokens.len(),
            last_place: last,
            language,
            macros,
            depth: 0,
            height: 0,
            parsed: Parsed::default(),
            namespace: String::new(),
            namespaces: HashSet::new(),
            declaration: 0,
            is_in_body: false,
            is_in_parameters: false,
            precisions: Vec::new(),
            starts_with_highp_int: language == Language::Glsl
                && precision::starts_with_highp_int(tokens, &last.source.path),
            templates: HashSet::new(),
            structs: HashSet::new(),
            static_methods: HashSet::new(),
            shares_outputs: false,
            claimed: HashSet::new(),
        }
    }

    fn is_wgsl(&self) -> bool {
        self.language == Language::Wgsl
    }

    fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens[..self.end].get(self.at + ahead)
    }

    /// The text of a token to come, or nothing past the end.
    fn text(&self, ahead: usize) -> &'a str {
        let taken = if ahead == 0 { self.taken } else { 0 };
        self.peek(ahead).map_or("", |token| &token.text[taken..])
    }

    fn is_word(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(Token::is_word)
    }

    fn place(&self) -> Place {
        let token = self.peek(0).or(self.tokens[..self.end].last());
        token.map_or(self.last_place, |token| &token.place).clone()
    }

    /// The comment that belongs to the current token's line.
    fn comment(&self) -> Name {
        self.peek(0).and_then(|token| token.comment.clone()).unwrap_or_default()
    }

    fn advance(&mut self) {
        self.go_to(self.at + 1);
    }

    fn go_to(&mut self, at: usize) {
        (self.at, self.taken) = (at, 0);
    }

    fn eat(&mut self, text: &str) -> bool {
        let matches = self.text(0) == text;
        if matches {
            self.advance();
        }
        matches
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn word(&mut self) -> Result<Name> {
        let word = self.peek(0).filter(|token| token.is_word());
        let word = word.ok_or_else(|| self.unexpected("a name"))?;
        self.advance();
        Ok(word.text.clone())
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let cause = match self.peek(0) {
            Some(token) if token.class == Class::Fault => format!("{}", token.text),
            Some(_) => {
                format!("expected {wanted}, but found `{:.40}`", self.text(0).escape_debug())
            }
            None => format!("expected {wanted}, but the text ends"),
        };
        // What is missing at the end of a line is that line's fault.
        let before = self.at.checked_sub(1).and_then(|at| self.tokens.get(at));
        let before = before.filter(|_| ["`;`", "`)`", "`]`"].contains(&wanted));
        before.map_or_else(|| self.place(), |token| token.place.clone()).error(cause)
    }

    /// How far ahead the token after the bracketed group at `ahead` is, if that group closes.
    fn past_group(&self, ahead: usize) -> Option<usize> {
        let close = (*self.closing_brackets.get(self.at + ahead)?)?;
        (close < self.end).then(|| close + 1 - self.at)
    }

    /// Passes a bracketed group, or one token of any other kind.
    fn skip(&mut self) {
        self.go_to(self.at + self.past_group(0).unwrap_or(1));
    }

    /// Parses something that may contain more of its kind.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            let cause = format!("this nests past the limit of {}", limits::NESTING);
            return Err(self.place().error(cause));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses the tokens up to `end` alone, and goes on from there whatever happens.
    fn up_to<T>(&mut self, end: usize, parse: impl FnOnce(&mut Self) -> T) -> T {
        let end = end.min(self.end);
        let outer = core::mem::replace(&mut self.end, end);
        let parsed = parse(self);
        self.end = outer;
        self.go_to(end);
        parsed
    }

    /// Parses things between commas, up to and with `close`.
    fn list<T>(&mut self, close: &str, parse: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        while !self.eat(close) {
            all.push(parse(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(all)
    }

    /// Fails if the preprocessor is in doubt about a line from the token `first` to the last one parsed.
    fn check_doubts(&self, first: usize) -> Result<()> {
        match self.tokens.get(first..self.at.min(self.end)) {
            Some(all @ [.., last]) => self.macros.doubts.check(&all[0].place, &last.place),
            _ => Ok(()),
        }
    }

    fn declare(&mut self, name: Name, place: Place, definition: Definition) {
        let name = self.qualified(name);
        self.parsed.items.push(Item { name, place, definition });
    }
}

/// Where each opening bracket closes. A stray `(` or `[` cannot upset the braces.
fn closing_brackets(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut closing_brackets = vec![None; tokens.len()];
    let mut open: Vec<usize> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let opener = match &*token.text {
            "(" | "[" | "{" => {
                open.push(at);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        while opener == "{" && open.pop_if(|&mut last| !tokens[last].is("{")).is_some() {}
        if let Some(start) = open.pop_if(|&mut last| tokens[last].is(opener)) {
            closing_brackets[start] = Some(at);
        }
    }
    closing_brackets
}
