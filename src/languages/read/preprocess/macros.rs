//! Macros and their expansion.

use super::doubts::Doubts;
use crate::ir::Place;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Name;
use crate::languages::read::token::{Class, Token, classify, too_many};
use crate::languages::read::{engines, limits};
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

const VARIADIC: &str = "__VA_ARGS__";

#[derive(Debug)]
struct Macro {
    /// The position of each parameter, if it is called with brackets.
    parameters: Option<HashMap<Name, usize>>,
    body: Vec<Token>,
    /// Whether rimlight supplies it in an engine's place, so that it gives way to any other.
    is_stand_in: bool,
}

/// What is still to be scanned.
enum Pending {
    Token(Token),
    /// The end of this macro's expansion, after which it may be expanded again.
    End(Name),
}

/// An arm of a condition: the path of its file, and the line of its directive.
pub type Arm = (String, u32);

/// The macros that are defined.
#[derive(Debug, Default)]
pub struct Macros {
    table: HashMap<Name, Arc<Macro>>,
    /// Those that are being expanded.
    active: HashSet<Name>,
    /// The tokens that count against [`limits::TOKENS`] so far.
    handled: usize,
    /// For each macro that only the reader has chosen, what the user could define in its place.
    assumed: HashMap<Name, Vec<Name>>,
    /// What `#line` has added to `__LINE__` in each file. Messages keep the true lines.
    line_offsets: HashMap<String, i64>,
    /// The arms of conditions that were left out, each with a macro that nothing defined.
    pub unmet: Vec<(Arm, Name)>,
    /// The arms that were read.
    pub taken: HashSet<Arm>,
    pub doubts: Doubts,
}

impl Macros {
    /// Defines a macro from what follows `#define`.
    pub fn define(&mut self, line: &[Token]) {
        let Some((name, mut body)) = line.split_first() else { return };
        let is_stand_in = engines::contains(&name.place);
        if is_stand_in && self.table.get(&name.text).is_some_and(|own| !own.is_stand_in) {
            return;
        }
        let mut parameters = None;
        if body.first().is_some_and(|open| open.is("(") && !open.spaced) {
            let Some(close) = body.iter().position(|token| token.is(")")) else { return };
            let names = body[1..close].iter().filter(|token| !token.is(","));
            let names =
                names.map(|name| if name.is("...") { VARIADIC.into() } else { name.text.clone() });
            parameters = Some(names.zip(0..).collect());
            body = &body[close + 1..];
        }
        self.assumed.remove(&name.text);
        let defined = Macro { parameters, body: body.into(), is_stand_in };
        self.table.insert(name.text.clone(), Arc::new(defined));
    }

    pub fn undefine(&mut self, name: &str) {
        self.table.remove(name);
    }

    /// Makes `__LINE__` this number on the line after a directive.
    pub fn renumber(&mut self, directive: &Place, next: i64) {
        let offset = next.saturating_sub(i64::from(directive.line) + 1);
        self.line_offsets.insert(directive.source.path.clone(), offset);
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.table.get(name).is_some_and(|own| matches!(&own.body[..], [only] if only.is(value)))
    }

    /// A stand-in with parameters does not count, so that a file's own behind an `#ifndef` wins.
    pub fn is_defined(&self, name: &str) -> bool {
        self.table.get(name).is_some_and(|own| !own.is_stand_in || own.parameters.is_none())
    }

    /// Notes that the reader has chosen a macro, where the user could define one of `others`.
    pub fn assume(&mut self, name: &Name, others: &[Name]) {
        self.assumed.insert(name.clone(), others.into());
    }

    /// The macros that a condition depends on, and that neither the text nor the user defines.
    pub fn undefined_in(&self, condition: &[Token]) -> Vec<Name> {
        let is_keyword = |token: &Token| ["defined", "true", "false"].contains(&&*token.text);
        let open = |name: &Token| match self.assumed.get(&name.text) {
            Some(others) => others.clone(),
            None if self.is_defined(&name.text) => Vec::new(),
            None => vec![name.text.clone()],
        };
        condition
            .iter()
            .filter(|token| token.is_word() && !is_keyword(token))
            .flat_map(open)
            .collect()
    }

    /// Notes that an arm is read, or that it is left out while these macros are undefined.
    pub fn note_arm(&mut self, directive: &Place, is_taken: bool, undefined: &[Name]) {
        /// More macros than any real chain of conditions tests.
        const MOST: usize = 64;

        if engines::contains(directive) {
            return;
        }
        let arm = || (directive.source.path.clone(), directive.line);
        self.taken.extend(is_taken.then(arm));
        let left_out = undefined.iter().take(MOST).filter(|_| !is_taken);
        self.unmet.extend(left_out.map(|name| (arm(), name.clone())));
    }

    /// Counts `count` tokens against the limit.
    pub fn spend(&mut self, count: usize, at: &Token) -> Result<()> {
        self.handled += count;
        if self.handled > limits::TOKENS { Err(too_many(&at.place)) } else { Ok(()) }
    }

    /// The tokens with every macro expanded. What a macro makes has the place of its call.
    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        self.expand_within(tokens, 0)
    }

    fn expand_within(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>> {
        let mut output: Vec<Token> = Vec::with_capacity(tokens.len());
        let mut pending: Vec<Pending> = tokens.into_iter().rev().map(Pending::Token).collect();
        // The line where the last call ended, which is what `__LINE__` gives in its macro.
        let mut call_end = 0;
        while let Some(mut token) = self.next(&mut pending) {
            if let Some(doubt) = self.doubts.macros.get(&token.text).cloned() {
                self.doubts.mark(&token.place, &doubt);
            }
            let found = self.table.get(&token.text).filter(|_| token.is_word() && !token.no_expand);
            let Some(found) = found.cloned() else {
                if token.is("__LINE__") {
                    let offset = self.line_offsets.get(&token.place.source.path).unwrap_or(&0);
                    let line = offset.saturating_add(token.place.line.max(call_end).into());
                    token = token.replaced(Class::Number, &format!("{line}"));
                }
                output.push(token);
                continue;
            };
            token.no_expand = self.active.contains(&token.text);
            if token.no_expand || (found.parameters.is_some() && !self.opens_call(&mut pending)) {
                output.push(token);
                continue;
            }
            if depth > limits::NESTING {
                let cause = format!("macro calls nest past the limit of {}", limits::NESTING);
                return Err(token.place.error(cause));
            }
            let mut arguments = Vec::new();
            if let Some(parameters) = &found.parameters {
                match self.arguments(&mut pending, parameters, &token)? {
                    Some((given, end)) => (arguments, call_end) = (given, end.max(call_end)),
                    None => {
                        let (name, count) = (&token.text, parameters.len());
                        let cause = format!("the macro `{name}` needs {count} arguments and a `)`");
                        output.push(token.replaced(Class::Fault, &cause));
                        continue;
                    }
                }
            }
            let mut made = self.substitute(&found, &arguments, &token, depth)?;
            if let Some(first) = made.first_mut() {
                first.comment = token.comment;
            }
            self.active.insert(token.text.clone());
            pending.push(Pending::End(token.text));
            pending.extend(made.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End(name) => self.active.remove(&name),
            };
        }
    }

    /// Takes a `(` if it comes next.
    fn opens_call(&mut self, pending: &mut Vec<Pending>) -> bool {
        let Some(next) = self.next(pending) else { return false };
        let opens = next.is("(");
        if !opens {
            pending.push(Pending::Token(next));
        }
        opens
    }

    /// Takes a call's arguments and its `)`, whose line it gives too. There are none if they do not suit `parameters`.
    fn arguments(
        &mut self,
        pending: &mut Vec<Pending>,
        parameters: &HashMap<Name, usize>,
        call: &Token,
    ) -> Result<Option<(Vec<Vec<Token>>, u32)>> {
        let rest = parameters.get(VARIADIC).copied();
        let mut arguments: Vec<Vec<Token>> = Vec::new();
        let mut current: Vec<Token> = Vec::new();
        let mut depth: usize = 0;
        while let Some(token) = self.next(pending) {
            self.spend(1, call)?;
            match &*token.text {
                ")" if depth == 0 => {
                    if !(current.is_empty() && parameters.is_empty()) {
                        arguments.push(current);
                    }
                    if rest == Some(arguments.len()) {
                        arguments.push(Vec::new());
                    }
                    let suits = arguments.len() == parameters.len();
                    return Ok(suits.then_some((arguments, token.place.line)));
                }
                "," if depth == 0 && rest != Some(arguments.len()) => {
                    arguments.push(core::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        Ok(None)
    }

    /// A macro's body with its arguments in place and its `##` applied.
    fn substitute(
        &mut self,
        called: &Macro,
        arguments: &[Vec<Token>],
        call: &Token,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let mut made: Vec<Token> = Vec::new();
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        // Whether the last piece of the body made a token, to which `##` can join the next.
        let mut joinable = false;
        for (at, token) in called.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let joins_last = at > 0 && called.body[at - 1].is("##");
            let joins_next = called.body.get(at + 1).is_some_and(|next| next.is("##"));
            let position = called.parameters.as_ref().and_then(|all| all.get(&token.text));
            let mut piece = match position.filter(|&&position| position < arguments.len()) {
                None => vec![Token { place: call.place.clone(), comment: None, ..token.clone() }],
                Some(&position) if joins_last || joins_next => arguments[position].clone(),
                Some(&position) => match &expanded[position] {
                    Some(tokens) => tokens.clone(),
                    None => {
                        let tokens = self.expand_within(arguments[position].clone(), depth + 1)?;
                        expanded[position].insert(tokens).clone()
                    }
                },
            };
            self.spend(piece.len().max(1), call)?;
            let is_empty = piece.is_empty();
            if joins_last
                && joinable
                && !is_empty
                && let Some(last) = made.last_mut()
            {
                let text = format!("{}{}", last.text, piece[0].text);
                self.spend(text.len(), call)?;
                let (class, len) = classify(&text, text.chars().next().unwrap_or(' '));
                if len == text.len() && len <= limits::TOKEN_SIZE {
                    *last = Token { no_expand: false, ..last.replaced(class, &text) };
                    piece.remove(0);
                }
            }
            joinable = !is_empty || (joins_last && joinable);
            made.append(&mut piece);
        }
        Ok(made)
    }
}
