//! The namespaces of Metal and HLSL.

use super::Parser;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Name, Using, unqualified};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The namespaces of the languages' own libraries, whose names are known without them.
const LIBRARIES: [&str; 8] = ["metal", "fast", "precise", "simd", "std", "hlsl", "vk", "dx"];

impl Parser<'_> {
    /// A name such as `a::b::f`, without the namespace of the language's own library.
    pub(super) fn path(&mut self) -> Result<Name> {
        while self.is_at_library() {
            self.go_to(self.at + 2);
        }
        let mut path: Vec<Name> = self.eat("::").then(Name::default).into_iter().collect();
        path.push(self.word()?);
        while self.eat("::") {
            path.push(self.word()?);
        }
        Ok(if path.len() == 1 { path.remove(0) } else { path.join("::").into() })
    }

    /// Whether the likes of `metal::` come next.
    pub(super) fn is_at_library(&self) -> bool {
        let is_known = !self.is_wgsl() && LIBRARIES.contains(&self.text(0)) && self.text(1) == "::";
        is_known && self.namespace_named(self.text(0)).is_none()
    }

    /// A name as it is declared in the current namespace.
    pub(super) fn qualified(&self, name: Name) -> Name {
        if self.namespace.is_empty() { name } else { format!("{}{name}", self.namespace).into() }
    }

    /// The whole path of the namespace that `path` names here, if one has been declared.
    fn namespace_named(&self, path: &str) -> Option<Name> {
        let mut all = self.parsed.meanings_of(&self.namespace, path).into_iter().flatten();
        all.find(|whole| self.namespaces.contains(whole))
    }

    /// Parses `namespace a { … }`, whose brace is `open` tokens ahead.
    pub(super) fn namespace_item(&mut self, open: usize) {
        let (place, end) =
            (self.place(), self.past_group(open).map_or(self.end, |past| self.at + past));
        let is_inline = self.text(0) == "inline";
        let names = self.tokens[self.at + 1 + usize::from(is_inline)..self.at + open].iter();
        let outer = self.namespace.clone();
        for name in names.filter(|token| token.is_word()) {
            let whole = self.qualified(name.text.clone());
            if is_inline {
                self.add_using(Using::Namespace(whole.clone()));
            }
            self.namespace = format!("{whole}::");
            self.namespaces.insert(whole);
        }
        self.go_to(self.at + open + 1);
        let items = |parser: &mut Self| {
            parser.c_items();
            Ok(())
        };
        if let Err(error) = self.up_to(end, |parser| parser.nested(items)) {
            self.declare("namespace".into(), place, Definition::Broken(error));
        }
        self.namespace = outer;
    }

    /// Parses `using namespace a`, `using a::f` or `namespace b = a`.
    pub(super) fn using_item(&mut self) -> Result<()> {
        let is_alias = self.text(0) == "namespace";
        self.advance();
        let alias = if is_alias { Some(self.word()?) } else { None };
        let is_namespace = self.eat("namespace") || self.eat("=");
        let path = self.path()?;
        let using = match (alias, path.rsplit_once("::").filter(|_| !is_namespace)) {
            (Some(alias), _) => self.namespace_named(&path).map(|whole| Using::Alias(alias, whole)),
            (None, None) => self.namespace_named(&path).map(Using::Namespace),
            (None, Some((owner, name))) => self.namespace_named(owner).map(|whole| {
                Using::Alias(unqualified(&path).into(), format!("{whole}::{name}").into())
            }),
        };
        using.into_iter().for_each(|using| self.add_using(using));
        Ok(())
    }

    fn add_using(&mut self, using: Using) {
        self.parsed.usings.entry(self.namespace.clone()).or_default().push(using);
    }
}

impl super::Parsed {
    /// The whole paths that `path` may stand for inside `namespace`, which is empty or ends in `::`.
    /// Each list is for one namespace from there outwards, and hides those after it.
    pub fn meanings_of(&self, namespace: &str, path: &str) -> Vec<Vec<Name>> {
        let ends = namespace.rmatch_indices("::").map(|(at, _)| at + 2).chain([0]);
        let within = |end: usize| -> Vec<Name> {
            let usings = self.usings.get(&namespace[..end]).into_iter().flatten();
            let used = usings.filter_map(|using| match using {
                Using::Namespace(other) => Some(format!("{other}::{path}")),
                Using::Alias(name, whole) => {
                    let rest = path.strip_prefix(&**name)?;
                    (rest.is_empty() || rest.starts_with("::")).then(|| format!("{whole}{rest}"))
                }
            });
            let own: String = format!("{}{path}", &namespace[..end]);
            [own].into_iter().chain(used).map(Name::from).collect()
        };
        ends.map(within).collect()
    }
}
