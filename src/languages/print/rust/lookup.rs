//! What the caller supplies: a look-up for each texture and buffer, a value for each derivative, and
//! whether the call is reached.

use super::function::Writer;
use super::value::Value;
use crate::ir::Language;
use crate::ir::module::{Along, Expr, Grain, Kind, Lookup, Scalar, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::spelling::{portable, snake_case};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A texture or a buffer's array: a variable, and the names of the members that lead from there.
type Source = (Variable, Vec<String>);

/// What a supplied parameter stands for.
#[derive(Clone, PartialEq)]
enum Subject {
    /// A texture or a buffer, and what is asked of it. That is empty for a plain sample and for an element.
    Resource(Source, String),
    /// One derivative, with the name of its function. Each has a parameter of its own.
    Derivative(String),
    /// Whether the shader makes this call.
    IsReached,
}

/// A parameter that the shader's function does not have.
#[derive(Clone)]
pub struct Supplied {
    name: String,
    subject: Subject,
    /// The types of its coordinates. With none it is a value, and no look-up.
    coordinates: Vec<Ty>,
    found: Ty,
}

impl Supplied {
    pub fn is_lookup(&self) -> bool {
        !self.coordinates.is_empty()
    }

    pub fn is_derivative(&self) -> bool {
        matches!(self.subject, Subject::Derivative(_))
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
    /// The parameter for something, which is added the first time.
    fn supply(&mut self, subject: Subject, coordinates: Vec<Ty>, found: &Ty) -> Value {
        let ty = if coordinates.is_empty() { found } else { &Ty::Void };
        let is_same = |own: &&Supplied| {
            !own.is_derivative()
                && (&own.subject, &own.coordinates, &own.found) == (&subject, &coordinates, found)
        };
        if let Some(known) = self.supplied.iter().find(is_same) {
            return Value::variable(&known.name, ty);
        }
        let name = self.name(&match &subject {
            Subject::Resource((variable, members), query) => {
                let of = members.last().map_or(self.declared(*variable).0, |last| last);
                if query.is_empty() { of.into() } else { format!("{of}_{query}") }
            }
            Subject::Derivative(name) => name.clone(),
            Subject::IsReached => "is_reached".into(),
        });
        let value = Value::variable(&name, ty);
        self.supplied.push(Supplied { name, subject, coordinates, found: found.clone() });
        value
    }

    /// The mask that holds where the shader calls this function.
    pub(super) fn is_reached(&mut self) -> Value {
        Value::loaded(self.supply(Subject::IsReached, Vec::new(), &Ty::BOOL).text, &Ty::BOOL)
    }

    /// The argument for something that a callee is supplied with.
    pub(super) fn pass_on(&mut self, supplied: &Supplied, arguments: &[Expr]) -> Value {
        let subject = match supplied.subject.clone() {
            Subject::Resource((Variable::Local(number), members), query) => {
                let Some((variable, outer)) = source(&arguments[number]) else {
                    return self.refuse("this chooses among textures or buffers", &Ty::Void);
                };
                Subject::Resource((variable, [outer, members].concat()), query)
            }
            Subject::IsReached => {
                let unreached = self.unreached().into_iter().reduce(Value::or);
                return unreached
                    .map_or(Value::literal(Scalar::F32, 1.0), |own| own.negated().stored());
            }
            other => other,
        };
        self.supply(subject, supplied.coordinates.clone(), &supplied.found)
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
        let supplied = self.supply(Subject::Resource(source, query.into()), types, found);
        let values = self.in_order(coordinates);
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
        self.supply(Subject::Derivative(query), Vec::new(), ty)
    }
}
