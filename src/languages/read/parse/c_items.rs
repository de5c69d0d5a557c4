//! Cutting GLSL, HLSL, Godot's language and Metal into items.

use super::Parser;
use super::c_declaration::Head;
use crate::catalog::Error;
use crate::languages::read::source::{Result, fault};
use crate::languages::read::syntax::{Declared, Definition, Name, Storage, TypeName};
use crate::languages::read::token::Token;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Where an item's parts are, as distances ahead.
#[derive(Default)]
struct Outline {
    /// The name before the first bracket, if it is a function or a function's prototype.
    function: Option<usize>,
    /// The `{` of a body or of a list of members.
    brace: Option<usize>,
    /// The token after the `;`, or the `{`.
    end: usize,
}

impl Parser<'_> {
    pub(super) fn c_items(&mut self) {
        while self.peek(0).is_some() {
            self.skip_macro_calls();
            if self.eat("}") || self.eat(";") {
                continue;
            }
            let outline = self.outline();
            let end = self.at + outline.end;
            match (self.text(0), outline.function, outline.brace) {
                (first, _, Some(open)) if [first, self.text(1)].contains(&"namespace") => {
                    self.namespace_item(open);
                }
                // What a constant buffer holds counts as the file's own.
                ("cbuffer" | "tbuffer" | "extern", None, Some(_)) => self.go_to(end),
                (first, None, Some(open)) if first.starts_with("technique") => self.technique(open),
                ("shader_type", ..) => {
                    self.parsed.shader_type = Some(self.text(1).into());
                    self.go_to(end);
                }
                ("precision", ..) => {
                    self.note_precision();
                    self.go_to(end);
                }
                ("render_mode" | "group_uniforms", ..) => self.go_to(end),
                (_, Some(name), Some(open)) => self.function_item(name, open),
                (_, Some(name), None) => {
                    let whole = self.qualified(self.text(name).into());
                    self.parsed.prototypes.entry(whole).or_insert(self.parsed.items.len());
                    self.go_to(end);
                }
                (_, None, Some(open)) => self.block_item(open),
                (_, None, None) => self.up_to(end, Self::simple_item),
            }
        }
    }

    fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        let mut has_value = false;
        loop {
            let at = outline.end;
            match self.text(at) {
                "" | ";" | "}" => return Outline { end: at + 1, ..outline },
                "{" if !has_value => return Outline { brace: Some(at), end: at + 1, ..outline },
                "=" => has_value = true,
                "<" if !has_value && let Some(close) = self.annotations_end(at) => {
                    (outline.end, has_value) = (close + 1, self.text(close) == ">=");
                    continue;
                }
                "(" if at >= 2 && !has_value && outline.function.is_none() => {
                    let is_hint =
                        [":", ","].contains(&self.text(at - 2)) || self.text(at - 1) == "layout";
                    outline.function = (self.is_word(at - 1) && !is_hint).then(|| at - 1);
                }
                _ => {}
            }
            outline.end = self.past_group(at).unwrap_or(at + 1);
        }
    }

    pub(super) fn unclosed(&self) -> Error {
        fault(&self.place(), "this `{` is never closed")
    }

    fn function_item(&mut self, name: usize, open: usize) {
        // It may be defined outside its namespace, as in `float a::f() {…}`.
        let owners = (1..name).rev().step_by(2).take_while(|&at| self.text(at) == "::").count();
        let path: String = (name - 2 * owners..=name).map(|at| self.text(at)).collect();
        let (name, open) = (&self.tokens[self.at + name], self.at + open);
        self.claim_comment(self.at);
        let routine = match self.partners[open] {
            Some(close) if self.text(0) == "template" => {
                self.go_to(close + 1);
                Err(fault(
                    &name.place,
                    format!("`{}` is a template, and those are not read", name.text),
                ))
            }
            // What it says with `using` holds inside it, as if it were a namespace.
            Some(close) => {
                let inside = format!("{}{path}::", self.namespace);
                let outside = core::mem::replace(&mut self.namespace, inside);
                let routine = self.up_to(close + 1, |parser| parser.c_function(open));
                self.namespace = outside;
                routine
            }
            None => {
                self.go_to(open);
                let error = self.unclosed();
                while self.peek(0).is_some() && !self.starts_function() {
                    self.advance();
                }
                Err(error)
            }
        };
        self.declare(path.into(), name.place.clone(), Definition::Function(routine));
    }

    /// Declares the method that comes next, if one does, as a function that cannot be read.
    pub(super) fn refuse_method(&mut self, owner: &str) {
        if let Outline { function: Some(name), brace: Some(_), .. } = self.outline() {
            let Token { text, place, .. } = &self.tokens[self.at + name];
            let error = fault(place, format!("`{text}` is a method, and those are not read"));
            self.declare(
                format!("{owner}::{text}").into(),
                place.clone(),
                Definition::Function(Err(error)),
            );
        }
    }

    /// Notes the entry points of an effect's `technique`, as in `PixelShader = compile ps_3_0 f();`.
    fn technique(&mut self, open: usize) {
        let end = self.past_group(open).map_or(self.end, |past| self.at + past);
        for statement in self.tokens[self.at + open..end].split(|token| token.is(";")) {
            let is_stage = |pair: &[Token]| pair[0].text.ends_with("Shader") && pair[1].is("=");
            let Some(at) = statement.windows(2).position(is_stage) else { continue };
            let value =
                statement[at + 2..].iter().take_while(|token| !token.is("(") && !token.is("<"));
            // ReShade's own vertex shader only covers the screen.
            if let Some(name) =
                value.last().filter(|name| !name.is("NULL") && !name.is("PostProcessVS"))
            {
                let stage = if statement[at].is("PixelShader") { "fragment" } else { "other" };
                self.parsed
                    .entry_points
                    .insert(name.text.clone(), (stage.into(), name.place.clone()));
            }
        }
        self.go_to(end);
    }

    /// Whether the likes of `float f(…) {` come next, which no function's body can hold.
    fn starts_function(&self) -> bool {
        let is_head =
            self.is_word(0) && self.is_word(1) && self.text(0) != "else" && self.text(2) == "(";
        is_head && self.past_group(2).is_some_and(|after| self.text(after) == "{")
    }

    /// A struct or an interface block, with any variables after it.
    fn block_item(&mut self, open: usize) {
        let (comment, place, open) = (self.comment(), self.place(), self.at + open);
        let before = &self.tokens[self.at..open];
        let has = |word: &str| -> bool { before.iter().any(|token| token.is(word)) };
        let keyword = before.iter().position(|token| token.is("struct") || token.is("class"));
        let tag = keyword.map_or(before.last(), |at| before.get(at + 1));
        let name: Name =
            tag.map_or_else(|| format!("struct_{open}").into(), |tag| tag.text.clone());
        let storage = self.up_to(open, |parser| parser.qualifiers(|_| false));
        let members = match self.c_members(&name) {
            Ok(_) if has("enum") || (keyword.is_none() && storage == Storage::Plain) => return,
            Ok(members) => members,
            Err(error) => {
                self.advance();
                return self.declare(name, place, Definition::Broken(error));
            }
        };
        let head = Head { comment, storage, ty: TypeName::Named(name.clone(), None) };
        let is_followed = self.is_word(0) && !self.declares_at(0);
        let after =
            if is_followed { self.declarators(&head).unwrap_or_default() } else { Vec::new() };
        let shared = |member: Declared| match keyword {
            None => Declared { storage, ..member },
            Some(_) => member,
        };
        let members: Vec<Declared> = members.into_iter().map(shared).collect();
        if keyword.is_none() && after.is_empty() {
            return self.declare_all(members);
        }
        self.declare(name, place, Definition::Struct(head.comment, members));
        if has("typedef") { self.declare_aliases(after) } else { self.declare_all(after) }
    }

    /// Variables or another name for a type.
    fn simple_item(&mut self) {
        let start = self.at;
        let Err(error) = self.try_simple_item() else { return };
        // The fault belongs to whatever looks like a declared name.
        let names = self.tokens[start..self.end].windows(2).take_while(|pair| !pair[0].is("="));
        let is_declared = |pair: &&[Token]| -> bool {
            pair[0].is_word() && ["=", ";", ",", "[", ":"].contains(&&*pair[1].text)
        };
        for pair in names.filter(is_declared) {
            self.declare(
                pair[0].text.clone(),
                pair[0].place.clone(),
                Definition::Broken(error.clone()),
            );
        }
    }

    fn try_simple_item(&mut self) -> Result<()> {
        if self.text(0) == "using" && self.text(2) == "=" {
            self.advance();
            let (place, name) = (self.place(), self.word()?);
            self.advance();
            let ty = self.type_name()?;
            self.declare(name, place, Definition::Alias(ty));
        } else if ["using", "namespace"].contains(&self.text(0)) {
            self.using_item()?;
        } else if self.eat("typedef") {
            let aliases = self.c_variables()?;
            self.declare_aliases(aliases);
        } else if !(self.text(0) == "struct" && self.text(2) == ";") && self.text(0) != "invariant"
        {
            let variables = self.c_variables()?;
            self.expect(";")?;
            self.declare_all(variables);
        }
        Ok(())
    }

    fn declare_all(&mut self, variables: Vec<Declared>) {
        for variable in variables {
            self.declare(
                variable.name.clone(),
                variable.place.clone(),
                Definition::Variable(variable),
            );
        }
    }

    fn declare_aliases(&mut self, aliases: Vec<Declared>) {
        for Declared { name, place, ty, .. } in aliases {
            // `typedef struct A {…} A` adds nothing.
            if let Some(ty) = ty.filter(|ty| !matches!(ty, TypeName::Named(own, _) if *own == name))
            {
                self.declare(name, place, Definition::Alias(ty));
            }
        }
    }
}
