//! Structs with their methods, interface blocks and enums, in the languages that are like C.

use super::Parser;
use super::c_declaration::Specifiers;
use super::c_items::Outline;
use crate::ir::Language;
use crate::ir::module::Ty;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Action, Binary, Declared, Definition, Exit, Expr, ExprForm, Name, Routine, Statement, Storage,
    THIS, TypeName, unqualified,
};
use crate::languages::read::token::Token;
use crate::languages::read::type_names;
use std::boxed::Box;
use std::format;
use std::vec::Vec;

impl Parser<'_> {
    /// A struct or an interface block, whose brace is `open` tokens ahead, with any variables after it.
    pub(super) fn block_item(&mut self, open: usize) {
        let (comment, place, open) = (self.comment(), self.place(), self.at + open);
        let before = &self.tokens[self.at..open];
        let has = |word: &str| -> bool { before.iter().any(|token| token.is(word)) };
        if has("enum") {
            return self.enum_item(open);
        }
        if let Some(state) = self.state_block(before) {
            self.go_to(open);
            self.skip();
            return self.declare_all([state].into());
        }
        let is_template = self.template_head_len().is_some();
        let keyword = before.iter().rposition(|token| token.is("struct") || token.is("class"));
        let is_tagged = before.last().is_some_and(|last| !last.is("struct")) && !has(":");
        let tag = keyword.filter(|_| !is_tagged).map_or(before.last(), |at| before.get(at + 1));
        let name: Name =
            tag.map_or_else(|| format!("struct_{open}").into(), |tag| tag.text.clone());
        let storage = self.up_to(open, |parser| parser.qualifiers(|_| false));
        let members = match self.c_members(&name) {
            Ok(_) if keyword.is_none() && storage == Storage::Plain => return,
            Ok(_) if is_template || keyword.is_some() && has(":") => {
                let cause = format!("`{name}` is a template or has a base, and is not read");
                return self.declare(name, place.clone(), Definition::Broken(place.error(cause)));
            }
            Ok(members) => members,
            Err(error) => {
                self.advance();
                return self.declare(name, place, Definition::Broken(error));
            }
        };
        if keyword.is_none() && has("buffer_reference") {
            // The block's name is that of a pointer to it.
            let target: Name = format!("{name}Block").into();
            let pointer = TypeName::Array(TypeName::Named(target.clone(), None).into(), None);
            self.declare(target, place.clone(), Definition::Struct(comment, members));
            return self.declare(name, place, Definition::Alias(pointer));
        }
        let specifiers = Specifiers { comment, storage, ty: TypeName::Named(name.clone(), None) };
        let is_followed = self.is_word(0) && !self.declares_at(0);
        let after = if is_followed {
            self.declarators(&specifiers).unwrap_or_default()
        } else {
            Vec::new()
        };
        let shared = |member: Declared| match keyword {
            None => Declared { storage, ..member },
            Some(_) => member,
        };
        let members: Vec<Declared> = members.into_iter().map(shared).collect();
        if keyword.is_none() && after.is_empty() {
            return self.declare_all(members);
        }
        self.declare(name, place, Definition::Struct(specifiers.comment, members));
        if has("typedef") { self.declare_aliases(after) } else { self.declare_all(after) }
    }

    /// The sampler or texture that these tokens declare, if its state follows in braces, as in an effect.
    fn state_block(&self, before: &[Token]) -> Option<Declared> {
        let is_state = |pair: &&[Token]| {
            let ty = type_names::built_in(&pair[0].text, self.language);
            matches!(ty, Some(Ty::Sampler | Ty::Texture(_))) && pair[1].is_word()
        };
        let pair = before.windows(2).find(is_state).filter(|_| self.language == Language::Hlsl)?;
        let ty = TypeName::Named(pair[0].text.clone(), None);
        Some(Declared::new(pair[1].text.clone(), pair[1].place.clone(), Storage::Uniform, ty))
    }

    /// The members of `owner`, in braces. Macros that are not defined are passed over. Its methods, types
    /// and static members become items in a namespace of its name.
    fn c_members(&mut self, owner: &Name) -> Result<Vec<Declared>> {
        let end = self.at + self.past_group(0).ok_or_else(|| self.unclosed())?;
        self.advance();
        let path = self.qualified(owner.clone());
        let outside = core::mem::replace(&mut self.namespace, format!("{path}::"));
        self.structs.insert(path);
        let mut members = Vec::new();
        let done = self.up_to(end - 1, |parser| {
            parser.nested(|parser| {
                while parser.peek(0).is_some() {
                    members.extend(parser.c_member(owner));
                }
                Ok(())
            })
        });
        self.namespace = outside;
        self.advance();
        done.map(|()| members)
    }

    /// Passes one declaration in a struct, and gives the members that it has.
    fn c_member(&mut self, owner: &str) -> Vec<Declared> {
        if ["public", "private", "protected"].contains(&self.text(0)) && self.text(1) == ":" {
            self.go_to(self.at + 2);
        }
        if self.text(0) != owner {
            self.skip_macro_calls();
        }
        let (start, outline) = (self.at, self.outline());
        let is_static = (0..outline.end).any(|ahead| self.text(ahead) == "static");
        if let (true, Some(name)) = (is_static, outline.function) {
            self.static_methods.insert(self.qualified(self.text(name).into()));
        }
        match outline {
            Outline { function: Some(name), brace: Some(open), .. } => {
                self.function_item(name, open)
            }
            Outline { brace: Some(open), .. } if self.text(0) == "enum" => {
                self.enum_item(start + open)
            }
            Outline { brace: None, function: None, end }
                if is_static || ["using", "typedef"].contains(&self.text(0)) =>
            {
                self.up_to(start + end, Self::simple_item);
            }
            Outline { brace: Some(2), .. } if self.text(0) == "struct" => {
                return self.inner_struct();
            }
            _ => match self.c_variables() {
                Ok(variables) if self.eat(";") => return variables,
                _ => {
                    self.go_to(start);
                    self.skip_declaration();
                }
            },
        }
        Vec::new()
    }

    /// Declares a struct that is inside a struct or a function, and gives the variables after it.
    pub(super) fn inner_struct(&mut self) -> Vec<Declared> {
        let (comment, place, name): (_, _, Name) =
            (self.comment(), self.place(), self.text(1).into());
        self.go_to(self.at + 2);
        let members = self.c_members(&name).map(|members| Definition::Struct(comment, members));
        self.declare_inner(|parser| {
            parser.declare(name.clone(), place, members.unwrap_or_else(Definition::Broken));
        });
        let ty = TypeName::Named(name, None);
        let specifiers = Specifiers { comment: Name::default(), storage: Storage::Plain, ty };
        let variables = self.is_word(0).then(|| self.declarators(&specifiers).unwrap_or_default());
        self.eat(";");
        variables.unwrap_or_default()
    }

    /// Declares items inside a function, whose names are then looked up there first.
    pub(super) fn declare_inner(&mut self, declare: impl FnOnce(&mut Self)) {
        self.parsed.usings.entry(self.namespace.clone()).or_default();
        declare(self);
    }

    /// An enum whose brace is the token `open`. It is an integer, and its names are constants.
    pub(super) fn enum_item(&mut self, open: usize) {
        let (place, before) = (self.place(), &self.tokens[self.at..open]);
        let has = |word: &str| -> bool { before.iter().any(|token| token.is(word)) };
        let mut halves = before.split(|token| token.is(":"));
        let keywords = ["enum", "class", "struct"];
        let tag = halves.next().and_then(<[_]>::last).filter(|own| !keywords.contains(&&*own.text));
        let is_unsigned = halves.flatten().any(|own| own.text.starts_with('u'));
        let ty = TypeName::Named(if is_unsigned { "uint" } else { "int" }.into(), None);
        self.go_to(open);
        let end = self.at + self.past_group(0).unwrap_or(1);
        self.advance();
        let entries = self.up_to(end, |parser| {
            parser.list("}", |parser| {
                let (place, name) = (parser.place(), parser.word()?);
                Ok((place, name, parser.eat("=").then(|| parser.expression()).transpose()?))
            })
        });
        let alias = has("typedef").then(|| self.word().ok()).flatten();
        let names: Vec<Name> = tag.map(|own| own.text.clone()).into_iter().chain(alias).collect();
        for name in &names {
            let definition = entries.as_ref().map(|_| Definition::Alias(ty.clone()));
            let definition = definition.unwrap_or_else(|error| Definition::Broken(error.clone()));
            self.declare(name.clone(), place.clone(), definition);
        }
        let mut prefixes: Vec<_> = names.iter().map(|name| format!("{name}::")).collect();
        prefixes.extend((!has("class") && !has("struct")).then(Default::default));
        let (mut base, mut offset) = (Expr::int(place, 0), 0);
        for (place, name, value) in entries.unwrap_or_default() {
            if let Some(value) = value {
                (base, offset) = (value, 0);
            }
            let [a, b] = [base.clone(), Expr::int(place.clone(), offset)].map(Box::new);
            let value =
                Some(Expr { place: place.clone(), form: ExprForm::Binary(Binary::Add, a, b) });
            let constant = Declared::new(name.clone(), place.clone(), Storage::Const, ty.clone());
            for prefix in &prefixes {
                let constant =
                    Definition::Variable(Declared { value: value.clone(), ..constant.clone() });
                self.declare(format!("{prefix}{name}").into(), place.clone(), constant);
            }
            offset += 1;
        }
    }

    /// The struct that the function of this whole path is a method or a constructor of, unless it is static.
    pub(super) fn owner_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let (owner, _) = path.rsplit_once("::")?;
        (self.structs.contains(owner) && !self.static_methods.contains(path)).then_some(owner)
    }

    /// The variable [`THIS`] of a struct.
    pub(super) fn this(&self, owner: &str, storage: Storage) -> Declared {
        let ty = TypeName::Named(format!("::{owner}").into(), None);
        Declared::new(THIS.into(), self.place(), storage, ty)
    }

    /// A constructor, whose body is at the token `open`, as a function that returns its struct.
    pub(super) fn constructor(&mut self, owner: &str, open: usize) -> Result<Routine> {
        let (doc, place, this) = (self.comment(), self.place(), self.this(owner, Storage::Plain));
        while self.peek(0).is_some() && self.text(0) != "(" {
            self.advance();
        }
        let (parameters, result) = (self.c_parameters()?, this.ty.clone());
        let at = |form: ExprForm| Expr { place: place.clone(), form };
        let mut actions: Vec<Action> = [Action::Declare([this].into())].into();
        self.eat("thread");
        while self.eat(":") || self.eat(",") {
            let member = at(ExprForm::Member(at(ExprForm::Name(THIS.into())).into(), self.word()?));
            self.expect("(")?;
            let mut values = self.list(")", Self::expression)?;
            let value =
                if values.len() == 1 { values.remove(0) } else { at(ExprForm::List(values)) };
            actions.push(Action::Evaluate(at(ExprForm::Assign(None, member.into(), value.into()))));
        }
        self.go_to(open);
        actions.push(Action::Block(self.function_body()?));
        actions.push(Action::Leave(Exit::Return, Some(at(ExprForm::Name(THIS.into())))));
        let statement =
            |action| Statement { place: place.clone(), comment: Name::default(), action };
        let body = Ok(actions.into_iter().map(statement).collect());
        Ok(Routine {
            doc,
            generics: Vec::new(),
            parameters,
            result,
            body,
            is_fragment: false,
            is_vertex: false,
            is_entry_point: false,
        })
    }

    /// Whether the function of this whole path is a constructor.
    pub(super) fn is_constructor(&self, path: &str) -> bool {
        self.language == Language::Metal
            && self.owner_of(path).is_some_and(|owner| unqualified(owner) == unqualified(path))
    }
}
