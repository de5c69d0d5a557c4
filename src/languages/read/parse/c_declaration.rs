//! Declarations in GLSL, HLSL, Godot's language and Metal.

use super::Parser;
use crate::ir::Language;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Declared, Expr, ExprForm, Hint, Name, Routine, Storage, TypeName,
};
use std::format;
use std::vec::Vec;

/// The qualifiers that give a variable its storage. The first row that has one of a declaration's wins.
const STORAGES: [(&str, Storage); 7] = [
    ("rayPayloadEXT rayPayloadInEXT callableDataEXT", Storage::Payload),
    ("inout", Storage::InOut),
    ("out", Storage::Out),
    ("const constexpr constant", Storage::Const),
    ("buffer device threadgroup shared groupshared taskPayloadSharedEXT", Storage::Shared),
    ("uniform varying attribute in hitAttributeEXT callableDataInEXT", Storage::Uniform),
    ("static", Storage::Private),
];

/// The qualifiers and the type that the variables of one declaration share.
pub(super) struct Specifiers {
    pub comment: Name,
    pub storage: Storage,
    pub ty: TypeName,
}

/// The type that `unsigned` makes of the likes of `int2`.
pub(super) fn unsigned(ty: TypeName) -> TypeName {
    match ty {
        TypeName::Named(name, None) => TypeName::Named(format!("u{name}").into(), None),
        ty => ty,
    }
}

/// The values of the quoted labels of Godot's `hint_enum`. A label such as `"Fast:60"` has its own, and any
/// other has one more than the label before it.
fn enum_values(labels: &[&str]) -> impl Iterator<Item = i64> + Clone {
    labels.iter().scan(-1_i64, |last, label| {
        let own =
            label.trim_matches('"').rsplit_once(':').and_then(|own| own.1.trim().parse().ok());
        *last = own.unwrap_or(last.saturating_add(1));
        Some(*last)
    })
}

impl Parser<'_> {
    /// How far ahead the token after the type at `ahead` is, if a type can be there.
    fn past_type(&self, mut ahead: usize) -> Option<usize> {
        if !self.is_word(ahead) {
            return None;
        }
        while self.text(ahead + 1) == "::" {
            ahead += 2;
        }
        ahead += 1;
        if self.is_template(self.text(ahead - 1), ahead) {
            ahead = self.past_angles(ahead)?;
        }
        while self.text(ahead) == "[" {
            ahead = self.past_group(ahead)?;
        }
        Some(ahead)
    }

    /// Whether a type and then a name start at `ahead`.
    pub(super) fn declares_at(&self, ahead: usize) -> bool {
        let Some(after) = self.past_type(ahead) else { return false };
        let is_indirect =
            self.language == Language::Metal && ["&", "*"].contains(&self.text(after));
        self.is_word(after + usize::from(is_indirect))
    }

    /// Passes the qualifiers before a type. Any word is one if a type and a name follow it, so an
    /// engine's own need not be known.
    pub(super) fn qualifiers(&mut self, is_done: impl Fn(&Self) -> bool) -> Storage {
        let mut words: Vec<&str> = Vec::new();
        loop {
            if self.text(0) == "layout" && self.text(1) == "(" {
                self.advance();
            } else if self.is_word(0) && self.text(1) != "const" && is_done(self) {
                break;
            } else if self.is_word(0) {
                words.push(self.text(0));
            } else if self.text(0) != "[" {
                break;
            }
            self.skip();
        }
        let has = |any: &str| any.split(' ').any(|word| words.contains(&word));
        let is_of_mesh = self.language == Language::Hlsl && has("vertices indices primitives");
        if has("out") && (is_of_mesh || self.shares_outputs && !self.is_in_parameters) {
            Storage::Shared
        } else if has("in") && has("out") {
            Storage::InOut
        } else {
            STORAGES.into_iter().find(|own| has(own.0)).map_or(Storage::Plain, |own| own.1)
        }
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let comment = self.comment();
        self.declaration = self.at;
        // In `float const x` the type comes first.
        let is_reversed = self.text(1) == "const" && !self.declares_at(2);
        let storage = match is_reversed {
            true => Storage::Const,
            false => self.qualifiers(|parser| !parser.declares_at(1) && parser.text(1) != "layout"),
        };
        let qualifiers = &self.tokens[self.declaration..self.at];
        let mut ty = self.type_name_with(qualifiers)?;
        let is_specialized = qualifiers.iter().any(|token| token.is("constant_id"));
        let storage = if is_specialized && !self.must_be_constant(self.text(0)) {
            Storage::Uniform
        } else {
            storage
        };
        if qualifiers.iter().any(|token| token.is("unsigned")) {
            ty = unsigned(ty);
        }
        self.eat("const");
        Ok(Specifiers { comment, storage, ty })
    }

    /// Whether the specialization constant of this name, which comes next, is used where only a constant will do.
    fn must_be_constant(&self, name: &str) -> bool {
        let statements = self
            .tokens
            .get(self.at + 1..)
            .unwrap_or_default()
            .split(|own| [";", "{", "}"].contains(&&*own.text));
        statements.filter_map(|all| Some(&all[..all.iter().position(|own| own.is(name))?])).any(
            |before| {
                let count = |text: &str| before.iter().filter(|own| own.is(text)).count();
                count("[") > count("]")
                    || ["const", "layout", "case"].iter().any(|word| count(word) > 0)
            },
        )
    }

    /// One variable, from its name on.
    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Result<Declared> {
        let (mut ty, mut storage) = (specifiers.ty.clone(), specifiers.storage);
        if self.eat("&") && matches!(storage, Storage::Plain | Storage::Shared) {
            storage = Storage::InOut;
        } else if self.eat("*") {
            ty = match storage {
                Storage::Plain => TypeName::Pointer(ty.into()),
                _ => TypeName::Array(ty.into(), None),
            };
            while ["const", "__restrict", "restrict"].contains(&self.text(0)) && self.is_word(1) {
                self.advance();
            }
        }
        let is_unnamed = self.is_in_parameters && [",", ")"].contains(&self.text(0));
        let (at, place) = (self.at, self.place());
        let name = if is_unnamed { "unnamed".into() } else { self.word()? };
        let ty = self.dimensions(ty)?;
        let mut hints = self.hints()?;
        hints.extend(self.location(at));
        // Metal may have an attribute before the length.
        let ty = self.dimensions(ty)?;
        if self.text(0) == "=" && self.text(1) == "sampler_state" {
            self.go_to(self.at + 2);
            self.skip();
        }
        let value = if self.eat("=") || (self.text(0) == "{" && self.language == Language::Metal) {
            Some(self.expression()?)
        } else if self.language == Language::Metal && self.eat("(") {
            let form = ExprForm::Call(ty.clone(), self.list(")", Self::expression)?);
            Some(Expr { place: place.clone(), form })
        } else {
            None
        };
        if value.is_some() {
            self.check_doubts(at)?;
        }
        let is_constant = storage == Storage::Const && value.is_some();
        Ok(Declared {
            domain: if is_constant { None } else { self.claim_domain(at) },
            name,
            place,
            comment: specifiers.comment.clone(),
            storage,
            ty: Some(ty),
            value,
            hints,
        })
    }

    /// The hint for a varying's `@location(1)` or `layout(location = 1)`, if its name is the token `at`.
    pub(super) fn location(&self, at: usize) -> Option<Hint> {
        let before = self.tokens.get(self.declaration..at)?;
        let is_uniform = before.iter().any(|token| token.is("uniform"));
        let number = &before.windows(3).find(|own| own[0].is("location") && !is_uniform)?[2];
        let arguments = [Expr::int(number.place.clone(), number.text.parse().ok()?)].into();
        Some(Hint { name: "location".into(), arguments })
    }

    /// Godot's hints, HLSL's semantics and annotations, and Metal's `[[attributes]]`.
    fn hints(&mut self) -> Result<Vec<Hint>> {
        let mut hints = Vec::new();
        while self.text(0) == "[" && self.text(1) == "[" {
            hints.push(Hint { name: self.text(2).into(), arguments: Vec::new() });
            self.skip();
        }
        while self.eat(":")
            || (self.language == Language::Godot && !hints.is_empty() && self.eat(","))
        {
            let name = self.word()?;
            let mut arguments = Vec::new();
            if &*name == "hint_enum" && self.eat("(") {
                let labels = self.list(")", |parser| {
                    let label = parser.text(0);
                    parser.advance();
                    Ok(label)
                })?;
                hints.extend(self.range_of(enum_values(&labels)));
            } else if self.eat("(") {
                arguments = self.list(")", Self::expression)?;
            }
            hints.push(Hint { name, arguments });
        }
        if let Some(close) = self.annotations_end(0) {
            hints.extend(self.up_to(self.at + close, Self::annotations));
            // The `>` may be the start of a `>=`.
            if !self.eat(">") {
                self.taken += 1;
            }
        }
        Ok(hints)
    }

    /// The hint for a number that takes one of these values, if there are any.
    fn range_of(&self, values: impl Iterator<Item = i64> + Clone) -> Option<Hint> {
        let ends = [values.clone().min()?, values.max()?].map(|end| Expr::int(self.place(), end));
        Some(Hint { name: "hint_range".into(), arguments: ends.into() })
    }

    /// How far ahead the `>` is, if HLSL's annotations start at `ahead`. Unlike a type's brackets they
    /// are empty, end with a semicolon, or have no name after them.
    pub(super) fn annotations_end(&self, ahead: usize) -> Option<usize> {
        if self.language != Language::Hlsl || self.text(ahead) != "<" {
            return None;
        }
        let close = (ahead + 1..).find(|&at| ["", "<", ">", ">="].contains(&self.text(at)))?;
        let is_closed = self.text(close).starts_with('>');
        let ends_declarator =
            self.text(close) == ">=" || ["=", ";"].contains(&self.text(close + 1));
        let are_annotations = close == ahead + 1 || self.text(close - 1) == ";" || ends_declarator;
        (is_closed && are_annotations).then_some(close)
    }

    /// The annotations whose values are expressions, such as `ui_min = 0.0;`, and ReShade's list of labels.
    fn annotations(&mut self) -> Vec<Hint> {
        let mut hints = Vec::new();
        while self.peek(0).is_some() {
            let name = self.text(0);
            self.advance();
            if name == "ui_items" && self.eat("=") {
                let texts =
                    (0..).map(|ahead| self.text(ahead)).take_while(|own| own.starts_with('"'));
                let count: usize = texts.map(|text| text.matches("\\0").count()).sum();
                hints.extend(self.range_of(0..count as i64));
            } else if self.eat("=")
                && let Ok(value) = self.expression()
            {
                hints.push(Hint { name: name.into(), arguments: [value].into() });
            }
        }
        hints
    }

    /// The variables of one declaration, without its semicolon.
    pub(super) fn c_variables(&mut self) -> Result<Vec<Declared>> {
        let specifiers = self.specifiers()?;
        self.declarators(&specifiers)
    }

    pub(super) fn declarators(&mut self, specifiers: &Specifiers) -> Result<Vec<Declared>> {
        let mut all: Vec<Declared> = [self.declarator(specifiers)?].into();
        while self.eat(",") {
            all.push(self.declarator(specifiers)?);
        }
        Ok(all)
    }

    /// A function's parameters, in their brackets.
    pub(super) fn c_parameters(&mut self) -> Result<Vec<Declared>> {
        self.expect("(")?;
        if self.text(0) == "void" && self.text(1) == ")" {
            self.advance();
        }
        self.is_in_parameters = true;
        let parameters = self.list(")", |parser| {
            let specifiers = parser.specifiers()?;
            parser.declarator(&specifiers)
        });
        self.is_in_parameters = false;
        parameters
    }

    /// Parses the function of this whole path, whose body starts at the token `open`.
    pub(super) fn c_function(&mut self, path: &str, open: usize) -> Result<Routine> {
        let (comment, generics) = (self.comment(), self.generics()?);
        if let Some(owner) = self.owner_of(path).filter(|_| self.is_constructor(path)) {
            return self.constructor(owner, open);
        }
        let is_metal_fragment = self.language == Language::Metal && self.text(0) == "fragment";
        let is_vertex = self.language == Language::Metal && self.text(0) == "vertex";
        let is_entry_point = self.language == Language::Metal
            && ["vertex", "fragment", "kernel"].contains(&self.text(0));
        let Specifiers { comment: doc, ty, .. } = Specifiers { comment, ..self.specifiers()? };
        let this = self.owner_of(path).map(|owner| self.this(owner, Storage::InOut));
        self.path()?;
        let parameters = this.into_iter().chain(self.c_parameters()?).collect();
        let semantic = if self.eat(":") { self.text(0).to_ascii_uppercase() } else { "".into() };
        let is_fragment = is_metal_fragment || semantic.starts_with("SV_TARGET");
        self.go_to(open);
        let is_void = matches!(&ty, TypeName::Named(name, _) if &**name == "void");
        Ok(Routine {
            doc,
            generics,
            parameters,
            result: (!is_void).then_some(ty),
            body: self.function_body(),
            is_fragment,
            is_vertex,
            is_entry_point,
        })
    }

    /// Passes the likes of `UNITY_FOG_COORDS(1)`, which need no semicolon.
    pub(super) fn skip_macro_calls(&mut self) {
        while self.is_word(0) && self.text(0) != "layout" && self.text(1) == "(" {
            let after = self.past_group(1).filter(|&after| !["{", ":"].contains(&self.text(after)));
            let Some(after) = after else { return };
            self.go_to(self.at + after);
        }
    }

    /// Passes a semicolon or a block, and all before it.
    pub(super) fn skip_declaration(&mut self) {
        while self.peek(0).is_some() {
            let is_last = [";", "{"].contains(&self.text(0));
            self.skip();
            if is_last {
                return;
            }
        }
    }
}
