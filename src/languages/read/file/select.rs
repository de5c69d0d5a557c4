//! Selectors, such as `ramp@12@pass2`, which tell apart the functions of one name.

use super::{Candidate, Pass, ShaderFile, candidate};
use crate::catalog::{Error, nearest};
use crate::languages::read::cache::lock;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, unqualified};
use crate::languages::read::unit::Unit;
use crate::languages::stack::on_large_stack;
use std::collections::HashMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

impl ShaderFile {
    /// The distinct functions among those that share a name and a line: what tells each apart, and the
    /// candidates that are it.
    pub(super) fn tags<'a>(&self, group: &'a [Candidate]) -> Vec<(String, Vec<&'a Candidate>)> {
        let mut distinct: Vec<(Vec<&Candidate>, _)> = Vec::new();
        for own in group {
            let read = (group.len() > 1).then(|| self.read(own).map(|read| read.program().clone()));
            let outcome = (&own.place.source.path, read);
            match distinct.iter_mut().find(|other| other.1 == outcome) {
                Some((same, _)) => same.push(own),
                None => distinct.push(([own].into(), outcome)),
            }
        }
        let passes_differ = distinct.iter().any(|(same, _)| same[0].pass != group[0].pass);
        let tag = |own: &Candidate| -> String {
            let pass = passes_differ.then(|| format!("@pass{}", self.passes[own.pass].number));
            let overload = (own.overload > 1).then(|| format!("@overload{}", own.overload));
            pass.into_iter().chain(overload).collect()
        };
        distinct.into_iter().map(|(same, _)| (tag(same[0]), same)).collect()
    }

    /// The functions of this name in any pass. A namespace may be left out.
    fn named(&self, name: &str) -> Result<Vec<Candidate>> {
        let mut all = Vec::new();
        for (pass, Pass { root, library, .. }) in self.passes.iter().map(|own| &**own).enumerate() {
            for id in on_large_stack(|| lock(library).find(0, None, name))? {
                let module = lock(library).modules[id.module].clone();
                let is_function = matches!(module.item(id).definition, Definition::Function(_));
                all.extend(is_function.then(|| candidate(pass, root, &module, id)));
            }
        }
        Ok(if all.is_empty() {
            self.candidates(|_, item| unqualified(&item.name) == name)
        } else {
            all
        })
    }

    /// The function that a selector names. The file's own come before those that it includes.
    pub(super) fn select(&self, selector: &str) -> Result<Candidate> {
        let name = selector.split('@').next().unwrap_or_default();
        let all = self.named(name)?;
        let fits = |own: &Candidate, tag: &str| -> bool {
            let number = |start: &str| tag.strip_prefix(start)?.parse::<usize>().ok();
            number("") == Some(own.place.line as usize)
                || number("pass") == Some(self.passes[own.pass].number)
                || number("overload") == Some(own.overload)
        };
        let mut chosen = all.clone();
        chosen.retain(|own| selector.split('@').skip(1).all(|tag| fits(own, tag)));
        if chosen.iter().any(|own| own.is_own) {
            chosen.retain(|own| own.is_own);
        }
        let listed = |candidates: Vec<Candidate>| -> Vec<String> {
            let selectors = |group: Vec<Candidate>| -> Vec<String> {
                let Candidate { name, place, .. } = &group[0];
                self.tags(&group)
                    .iter()
                    .map(|(tag, _)| format!("`{name}@{}{tag}`", place.line))
                    .collect()
            };
            by_line(candidates).into_iter().flat_map(selectors).collect()
        };
        // With no tag for it, the first overload on a line is meant.
        let first = chosen.iter().map(|own| own.overload).min();
        chosen.retain(|own| Some(own.overload) == first);
        let (choices, root) = (listed(chosen.clone()), &self.passes[0].root);
        let left_out = self.roots().find_map(|root| root.parsed.left_out.get(name));
        let cause = match (choices.len(), left_out) {
            (1, _) => return Ok(chosen.swap_remove(0)),
            (2.., _) => format!("`{name}` is overloaded: choose one of {}", choices.join(", ")),
            _ if !all.is_empty() => {
                format!("there is no `{selector}`, but there is {}", listed(all).join(", "))
            }
            (_, Some(condition)) => {
                let cause = format!("this condition leaves out `{name}`; a define may bring it in");
                return Err(condition.error(cause));
            }
            (_, None) => {
                let known = self.roots().flat_map(Unit::functions).map(|(_, item)| &item.name);
                nearest("function", name, known).to_string()
            }
        };
        Err(Error::new(format!("{}: {cause}", root.source.path)))
    }
}

/// The functions in groups that share a name and a line, in order.
pub(super) fn by_line(all: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    let (mut groups, mut numbers): (Vec<Vec<Candidate>>, _) = (Vec::new(), HashMap::new());
    for own in all {
        let number = *numbers.entry((own.name.clone(), own.place.line)).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(own);
    }
    groups
}
