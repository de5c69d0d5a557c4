//! Cutting GLSL, HLSL, Godot's language and Metal into items.

use super::Parser;
use crate::catalog::Error;
use crate::ir::Language;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, TypeName};
use crate::languages::read::token::{Class, Token};
use crate::languages::read::type_names;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Where an item's parts are, as distances ahead.
#[derive(Default)]
pub(super) struct Outline {
    /// The name before the first bracket, if it is a function or a function's prototype.
    pub function: Option<usize>,
    /// The `{` of a body or of a list of members.
    pub brace: Option<usize>,
    /// The token after the `;`, or the `{`.
    pub end: usize,
}

impl Parser<'_> {
    pub(super) fn c_items(&mut self) {
        while self.peek(0).is_some() {
            self.note_subroutine();
            self.skip_macro_calls();
            if self.eat("}") || self.eat(";") {
                continue;
            }
            let outline = self.outline();
            let end = self.at + outline.end;
            let is_varying = outline.function.is_none()
                && (0..outline.end)
                    .any(|at| ["in", "attribute", "varying"].contains(&self.text(at)));
            let earlier = self.parsed.items.len();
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
                ("render_mode", ..) => {
                    let words =
                        self.tokens[self.at..].iter().take(outline.end).filter(|own| own.is_word());
                    self.parsed.render_modes.extend(words.skip(1).map(|own| own.text.clone()));
                    self.go_to(end);
                }
                ("group_uniforms" | "stencil_mode", ..) => self.go_to(end),
                ("subroutine", Some(name), None) => {
                    let number = Definition::Alias(TypeName::Named("uint".into(), None));
                    self.declare(self.text(name).into(), self.place(), number);
                    self.go_to(end);
                }
                (_, Some(name), Some(open)) => self.function_item(name, open),
                (_, Some(name), None) => {
                    let whole = self.qualified(self.text(name).into());
                    self.parsed.prototypes.entry(whole).or_insert(self.parsed.items.len());
                    self.go_to(end);
                }
                (_, None, Some(open)) => self.block_item(open),
                (_, None, None) => self.up_to(end, Self::simple_item),
            }
            let declared = self.parsed.items.iter().skip(earlier).filter(|_| is_varying);
            self.parsed.varyings.extend(declared.map(|item| item.name.clone()));
        }
    }

    /// Notes the types of GLSL's `subroutine(A, B) float f() {…}`, if that comes next.
    fn note_subroutine(&mut self) {
        let is_marked = self.text(0) == "subroutine" && self.text(1) == "(";
        let Some(past) = self.past_group(1).filter(|_| is_marked) else { return };
        let types = &self.tokens[self.at + 2..self.at + past];
        self.go_to(self.at + past);
        let Some(function) = self.outline().function.map(|name| self.text(name)) else { return };
        for ty in types.iter().filter(|own| own.is_word()) {
            self.parsed.subroutines.entry(ty.text.clone()).or_default().push(function.into());
        }
    }

    pub(super) fn outline(&self) -> Outline {
        let mut outline =
            Outline { end: self.template_head_len().unwrap_or(0), ..Outline::default() };
        let mut has_value = false;
        loop {
            let at = outline.end;
            match self.text(at) {
                "" | ";" | "}" => return Outline { end: at + 1, ..outline },
                "{" if !has_value => return Outline { brace: Some(at), end: at + 1, ..outline },
                "=" => has_value = true,
                "<" if !has_value => {
                    if let Some(close) = self.annotations_end(at) {
                        (outline.end, has_value) = (close + 1, self.text(close) == ">=");
                        continue;
                    }
                }
                "(" if at >= 1 && !has_value && outline.function.is_none() => {
                    let is_hint = at >= 2 && [":", ","].contains(&self.text(at - 2))
                        || self.text(at - 1) == "layout";
                    has_value = !is_hint && self.starts_value(at + 1);
                    outline.function =
                        (self.is_word(at - 1) && !is_hint && !has_value).then(|| at - 1);
                }
                "operator" if outline.function.is_none() && self.text(at + 2) == "(" => {
                    outline.function = Some(at);
                    outline.end += 2;
                    continue;
                }
                _ => {}
            }
            outline.end = self.past_group(at).unwrap_or(at + 1);
        }
    }

    /// Whether what is `ahead` can only be an argument, as in Metal's `constant float3 up(0, 1, 0);`.
    fn starts_value(&self, ahead: usize) -> bool {
        let is_number = self.peek(ahead).is_some_and(|token| token.class == Class::Number);
        let is_made = type_names::built_in(self.text(ahead), self.language).is_some()
            && self.text(ahead + 1) == "(";
        self.language == Language::Metal && (is_number || is_made || self.text(ahead) == "-")
    }

    pub(super) fn unclosed(&self) -> Error {
        self.place().error("this `{` is never closed")
    }

    pub(super) fn function_item(&mut self, name: usize, open: usize) {
        // It may be defined outside its namespace, as in `float a::f() {…}`.
        let owners = (1..name).rev().step_by(2).take_while(|&at| self.text(at) == "::").count();
        let path: String = (name - 2 * owners..=name).map(|at| self.text(at)).collect();
        let (name, open) = (&self.tokens[self.at + name], self.at + open);
        self.claim_comment(self.at);
        self.workgroup_attribute(&path, self.at..open);
        if self.template_head_len().is_some() {
            self.templates.insert(name.text.clone());
        }
        let routine = match self.closing_brackets[open] {
            // What it says with `using` holds inside it, as if it were a namespace.
            Some(close) => {
                let whole = format!("{}{path}", self.namespace);
                let outside = core::mem::replace(&mut self.namespace, format!("{whole}::"));
                let routine = self.up_to(close + 1, |parser| parser.c_function(&whole, open));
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

    /// Notes the entry points of an effect's `technique`, as in `PixelShader = compile ps_3_0 f();`.
    fn technique(&mut self, open: usize) {
        let end = self.past_group(open).map_or(self.end, |past| self.at + past);
        for statement in self.tokens[self.at + open..end].split(|token| token.is(";")) {
            let is_stage = |pair: &[Token]| {
                pair[0].text.ends_with("Shader") && (pair[1].is("=") || pair[1].is("("))
            };
            let Some(at) = statement.windows(2).position(is_stage) else { continue };
            // Direct3D 10 has `SetPixelShader(CompileShader(ps_4_0, f()))`.
            let compiled = statement.iter().position(|token| token.is("CompileShader"));
            if compiled.is_none() && statement[at + 1].is("(") {
                continue;
            }
            let value = statement.iter().skip(compiled.unwrap_or(at) + 2);
            let value = value.take_while(|token| !token.is("(") && !token.is("<"));
            // ReShade's own vertex shader only covers the screen.
            if let Some(name) =
                value.last().filter(|name| !name.is("NULL") && !name.is("PostProcessVS"))
            {
                let stage =
                    if statement[at].text.ends_with("PixelShader") { "fragment" } else { "other" };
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

    /// Variables or another name for a type.
    pub(super) fn simple_item(&mut self) {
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
            self.eat("struct");
            let aliases = self.c_variables()?;
            self.declare_aliases(aliases);
        } else if !self.is_declared_elsewhere() {
            let variables = self.c_variables()?;
            self.expect(";")?;
            self.declare_all(variables);
        }
        Ok(())
    }

    /// Whether the item only announces or qualifies something that has another declaration.
    fn is_declared_elsewhere(&self) -> bool {
        self.text(0) == "struct" && self.text(2) == ";"
            || self.text(0) == "invariant" && [";", ","].contains(&self.text(2))
            || self.text(0) == "layout" && self.text(2) == "buffer_reference"
    }

    pub(super) fn declare_all(&mut self, variables: Vec<Declared>) {
        for variable in variables {
            self.declare(
                variable.name.clone(),
                variable.place.clone(),
                Definition::Variable(variable),
            );
        }
    }

    pub(super) fn declare_aliases(&mut self, aliases: Vec<Declared>) {
        for Declared { name, place, ty, .. } in aliases {
            // `typedef struct A {…} A` adds nothing.
            if let Some(ty) = ty.filter(|ty| !matches!(ty, TypeName::Named(own, _) if *own == name))
            {
                self.declare(name, place, Definition::Alias(ty));
            }
        }
    }
}
