//! The items, imports and attributes of WGSL and WESL.

use super::Parser;
use crate::languages::read::limits;
use crate::languages::read::preprocess::holds;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, Hint, Import, Name, Routine, Storage};
use crate::languages::read::token::Class;
use std::vec::Vec;

impl Parser<'_> {
    /// Passes the likes of `@group(0)` and `[unroll]`. If WESL's `@if`, `@elif` or `@else` is among
    /// them, it says whether what follows is wanted. `is_settled` carries, from one neighbour to the
    /// next, whether an earlier arm was.
    pub(super) fn attributes(&mut self, is_settled: &mut bool) -> Result<Option<bool>> {
        let mut is_wanted = None;
        while !self.is_wgsl() && self.text(0) == "[" {
            self.skip();
        }
        while self.is_wgsl() && self.text(0) == "@" && self.is_word(1) {
            let name = &self.tokens[self.at + 1];
            self.go_to(self.at + 2);
            let start = self.at;
            if self.text(0) == "(" && !name.is("else") {
                self.skip();
            }
            if ["if", "elif", "else"].contains(&&*name.text) {
                *is_settled &= !name.is("if");
                let condition = &self.tokens[start..self.at];
                let is_on =
                    !*is_settled && (name.is("else") || holds(self.macros, name, condition)?);
                *is_settled |= is_on;
                // An `@else` may be left out for a feature that this condition finds undefined.
                let undefined = self.macros.undefined_in(condition);
                self.macros.note_arm(&name.place, false, &undefined);
                is_wanted = Some(is_on);
            }
        }
        Ok(is_wanted)
    }

    pub(super) fn wgsl_items(&mut self) -> Result<()> {
        let mut is_settled = false;
        while self.peek(0).is_some() {
            let (comment, place) = (self.comment(), self.place());
            self.declaration = self.at;
            let is_wanted = self.attributes(&mut is_settled)? != Some(false);
            let (items, imports) = (self.parsed.items.len(), self.parsed.imports.len());
            self.wgsl_item(comment)?;
            if !is_wanted {
                let left_out = self.parsed.items.drain(items..);
                self.parsed.left_out.extend(left_out.map(|item| (item.name, place.clone())));
                self.parsed.imports.truncate(imports);
            }
        }
        Ok(())
    }

    fn wgsl_item(&mut self, comment: Name) -> Result<()> {
        match self.text(0) {
            "{" => {
                let end = self.at + self.past_group(0).unwrap_or(1);
                self.advance();
                self.up_to(end, |parser| parser.nested(Self::wgsl_items))?;
            }
            "import" => {
                self.advance();
                let count = self.parsed.imports.len();
                // A faulty import brings in nothing, and a function that needs it will say so.
                if self.import(Vec::new()).is_ok()
                    && self.text(0) != ";"
                    && self.parsed.imports.len() == count + 1
                {
                    self.bare_import();
                }
            }
            "fn" | "struct" | "alias" | "var" | "const" | "override" | "let" => {
                self.named_item(comment)
            }
            _ => self.advance(),
        }
        Ok(())
    }

    fn named_item(&mut self, comment: Name) {
        let keyword = self.text(0);
        let end = self.item_end();
        let skipped = if self.text(1) == "<" {
            (self.at..end).find(|&at| self.tokens[at].is(">"))
        } else {
            None
        };
        let name =
            self.tokens[..end].get(skipped.unwrap_or(self.at) + 1).filter(|name| name.is_word());
        if let ("fn", Some(name)) = (keyword, name) {
            self.workgroup_attribute(&name.text, self.declaration..self.at);
        }
        let definition = self.up_to(end, |parser| match keyword {
            "fn" => Ok(Definition::Function(parser.wgsl_function(comment))),
            "struct" => {
                parser.go_to(parser.at + 2);
                parser.expect("{")?;
                Ok(Definition::Struct(comment, parser.wgsl_members("}")?))
            }
            "alias" => {
                parser.go_to(parser.at + 2);
                parser.expect("=")?;
                Ok(Definition::Alias(parser.type_name()?))
            }
            _ => {
                let variable = Declared { comment, ..parser.wgsl_variable()? };
                parser.expect(";")?;
                Ok(Definition::Variable(variable))
            }
        });
        if let Some(name) = name {
            self.declare(
                name.text.clone(),
                name.place.clone(),
                definition.unwrap_or_else(Definition::Broken),
            );
        }
    }

    /// Where the current item ends: after its semicolon or its braces, or at the next `fn`.
    fn item_end(&self) -> usize {
        let mut ahead = 1;
        let mut is_unclosed = false;
        loop {
            match (self.text(ahead), self.past_group(ahead)) {
                ("" | "fn" | "struct", _) => return self.at + ahead,
                (";", _) if !is_unclosed => return self.at + ahead + 1,
                ("{", Some(after)) if !is_unclosed => return self.at + after,
                ("{", None) => is_unclosed = true,
                _ => {}
            }
            ahead += 1;
        }
    }

    fn wgsl_function(&mut self, doc: Name) -> Result<Routine> {
        self.claim_comment(self.declaration);
        let has = |stage| self.tokens[self.declaration..self.at].iter().any(|own| own.is(stage));
        let (is_fragment, is_vertex) = (has("fragment"), has("vertex"));
        let is_entry_point = is_fragment || is_vertex || has("compute");
        self.go_to(self.at + 2);
        self.expect("(")?;
        let parameters = self.wgsl_members(")")?;
        let mut result = None;
        if self.eat("->") {
            self.attributes(&mut false)?;
            result = Some(self.type_name()?);
        }
        let is_unclosed = self.text(0) == "{" && self.past_group(0).is_none();
        let body = if is_unclosed { Err(self.unclosed()) } else { self.function_body() };
        Ok(Routine {
            doc,
            generics: Vec::new(),
            parameters,
            result,
            body,
            is_fragment,
            is_vertex,
            is_entry_point,
        })
    }

    /// A struct's members or a function's parameters, up to and with `close`.
    fn wgsl_members(&mut self, close: &str) -> Result<Vec<Declared>> {
        let mut members = Vec::new();
        let mut is_settled = false;
        while !self.eat(close) {
            let comment = self.comment();
            self.declaration = self.at;
            let is_wanted = self.attributes(&mut is_settled)? != Some(false);
            let attributes = self.tokens[self.declaration..self.at].windows(3);
            let built_in = attributes.filter(|tokens| tokens[0].is("builtin"));
            let built_in =
                built_in.map(|own| Hint { name: own[2].text.clone(), arguments: Vec::new() });
            let hints = built_in.chain(self.location(self.at)).collect();
            let (at, place, name) = (self.at, self.place(), self.word()?);
            let domain = self.claim_domain(at);
            self.expect(":")?;
            let (ty, storage) = (Some(self.type_name()?), Storage::Plain);
            let member = Declared { name, place, comment, storage, ty, value: None, hints, domain };
            members.extend(is_wanted.then_some(member));
            if !self.eat(",") && !self.eat(";") && self.text(0) != close {
                return Err(self.unexpected("`,`"));
            }
        }
        Ok(members)
    }

    /// A declaration from its keyword on, without its semicolon.
    pub(super) fn wgsl_variable(&mut self) -> Result<Declared> {
        let (comment, keyword) = (self.comment(), self.word()?);
        let space = if self.eat("<") { self.list(">", Self::word)? } else { Vec::new() };
        let storage = match (&*keyword, space.first().map(|space| &**space)) {
            ("let", _) if self.is_in_body => Storage::Plain,
            ("let" | "const", _) => Storage::Const,
            (_, Some("private")) => Storage::Private,
            ("var", None | Some("function")) => Storage::Plain,
            (_, Some("storage" | "workgroup" | "task_payload")) => Storage::Shared,
            _ => Storage::Uniform,
        };
        let (at, place, name) = (self.at, self.place(), self.word()?);
        let domain =
            if ["let", "const"].contains(&&*keyword) { None } else { self.claim_domain(at) };
        let ty = if self.eat(":") { Some(self.type_name()?) } else { None };
        let value = if self.eat("=") { Some(self.expression()?) } else { None };
        Ok(Declared { name, place, comment, storage, ty, value, hints: Vec::new(), domain })
    }

    /// Finishes Bevy's `#import a::b`. In Bevy 0.11 the names of items could follow on the line.
    fn bare_import(&mut self) {
        let Some(last) = self.parsed.imports.last_mut() else { return };
        last.may_be_whole = true;
        let path = last.path.clone();
        while let Some(token) = self.peek(0).filter(|token| !token.starts_line) {
            if token.is_word() {
                self.import(path.clone()).ok();
            }
            if self.peek(0).is_some_and(|next| !next.starts_line) {
                self.advance();
            }
        }
    }

    /// The rest of an import whose path starts with `path`.
    fn import(&mut self, mut path: Vec<Name>) -> Result<()> {
        loop {
            if self.eat("{") {
                self.list("}", |parser| parser.nested(|parser| parser.import(path.clone())))?;
                return Ok(());
            }
            let is_part = |class: Class| matches!(class, Class::Word | Class::Quoted);
            let part =
                self.peek(0).filter(|token| is_part(token.class) && path.len() < limits::PATH);
            path.push(part.ok_or_else(|| self.unexpected("a name"))?.text.clone());
            self.advance();
            if !self.eat("::") {
                break;
            }
        }
        let name = if self.eat("as") { self.word()? } else { path[path.len() - 1].clone() };
        self.parsed.imports.push(Import { name, path, may_be_whole: false });
        Ok(())
    }
}
