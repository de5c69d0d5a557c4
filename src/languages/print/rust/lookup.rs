//! What the caller supplies: a look-up for each texture and buffer, and a value for each derivative.

use super::function::Writer;
use super::value::Value;
use crate::ir::Language;
use crate::ir::module::{Along, Expr, Grain, Kind, Lookup, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::spelling::{portable, snake_case};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A texture or a buffer's array: a variable, and the names of the members that lead from there.
type Source = (Variable, Vec<String>);

/// A parameter that the shader's function does not have.
#[derive(Clone)]
pub struct Supplied {
    name: String,
    /// What it is of. A derivative is of nothing, and each has a parameter of its own.
    source: Option<Source>,
    /// What is asked of that, which ends its name. It is empty for a plain sample and for an element.
    query: String,
    /// The types of its coordinates. With none it is a value, and no look-up.
    coordinates: Vec<Ty>,
    found: Ty,
}

impl Supplied {
    pub fn is_lookup(&self) -> bool {
        !self.coordinates.is_empty()
    }

    /// Its declaration.
    pub fn parameter(&self, writer: &mut Writer<'_>) -> String {
        let (name, found) = (&self.name, writer.ty(&self.found));
        match &self.coordinates.iter().map(|ty| writer.ty(ty)).collect::<Vec<String>>()[..] {
            [] => format!("{name}: {found}"),
            [only] => format!("{name}: impl Lookup<{only}, {found}>"),
            all => format!("{name}: impl Lookup<({}), {found}>", all.join(", ")),
        }
    }
}

fn source(expression: &Expr) -> Option<Source> {
    match &expression.kind {
        Kind::Local(_) | Kind::Global(_) => Some((Variable::of(expression)?, Vec::new())),
        Kind::Member(whole, index) => {
            let (variable, mut members) = source(whole)?;
            members.push(whole.ty.part_name(*index));
            Some((variable, members))
        }
        // GLSL for Vulkan joins a texture with its sampler.
        Kind::Construct(parts) => source(parts.first()?),
        _ => None,
    }
}

impl<'a> Writer<'a> {
    /// The parameter for something, which is added the first time. Its name in `wanted` is not used.
    fn supply(&mut self, wanted: Supplied) -> Value {
        let is_same = |own: &&Supplied| {
            own.source.is_some()
                && (&own.source, &own.query, &own.coordinates, &own.found)
                    == (&wanted.source, &wanted.query, &wanted.coordinates, &wanted.found)
        };
        let ty = if wanted.is_lookup() { Ty::Void } else { wanted.found.clone() };
        if let Some(known) = self.supplied.iter().find(is_same) {
            return Value::variable(&known.name, &ty);
        }
        let of = wanted.source.as_ref().map(|(variable, members)| {
            members.last().map_or(self.declared(*variable).0, |last| last)
        });
        let words: Vec<&str> =
            of.into_iter().chain([&*wanted.query]).filter(|word| !word.is_empty()).collect();
        let name = self.name(&words.join("_"));
        self.supplied.push(Supplied { name: name.clone(), ..wanted });
        Value::variable(&name, &ty)
    }

    /// The argument for something that a callee is supplied with.
    pub(super) fn pass_on(&mut self, supplied: &Supplied, arguments: &[Expr]) -> Value {
        let source = match supplied.source.clone() {
            Some((Variable::Local(number), members)) => match source(&arguments[number]) {
                Some((variable, outer)) => Some((variable, [outer, members].concat())),
                None => return self.refuse("this chooses among textures or buffers", &Ty::Void),
            },
            global => global,
        };
        self.supply(Supplied { source, ..supplied.clone() })
    }

    /// What a texture or a buffer has at some coordinates.
    pub(super) fn look_up(
        &mut self,
        of: &Expr,
        query: &str,
        coordinates: &[&'a Expr],
        found: &Ty,
    ) -> Value {
        let Some(source) = source(of) else {
            return self.refuse("this chooses among textures or buffers", found);
        };
        let types = coordinates.iter().map(|own| own.ty.clone()).collect();
        let wanted = Supplied {
            name: String::new(),
            source: Some(source),
            query: query.into(),
            coordinates: types,
            found: found.clone(),
        };
        let (supplied, values) = (self.supply(wanted), self.in_order(coordinates));
        let mut all: Vec<Expression> =
            values.into_iter().map(|own| self.lifted(own).stored().text).collect();
        let at = match all.len() {
            0 => return supplied,
            1 => all.remove(0),
            _ => Expression::call("", all),
        };
        Value::loaded(supplied.method("at", [Value::new(at, &Ty::Void)], found).text, found)
    }

    pub(super) fn sample(&mut self, lookup: &'a Lookup, ty: &Ty) -> Value {
        let query = lookup.query.name();
        let query =
            portable(&snake_case(query.strip_prefix("sample").unwrap_or(query)).replace(' ', "_"));
        let is_plain = lookup.query.name() == "sample";
        self.look_up(
            &lookup.texture,
            if is_plain { "" } else { &query },
            &lookup.query.operands(),
            ty,
        )
    }

    /// A derivative, whose parameter has the name that the language has for it.
    pub(super) fn derivative(&mut self, along: Along, grain: Grain, ty: &Ty) -> Value {
        let query = along
            .name(grain, self.plan.module.language)
            .or(along.name(grain, Language::Wgsl))
            .unwrap_or_default();
        self.supply(Supplied {
            name: String::new(),
            source: None,
            query,
            coordinates: Vec::new(),
            found: ty.clone(),
        })
    }
}
