//! The types that a call gives a template.

use super::Resolver;
use super::term::Term;
use crate::ir::module::Ty;
use crate::languages::read::syntax::{Name, Routine, TypeName};
use crate::languages::read::type_names;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// What the type parameter `generic` must be for a value of the type `ty` to suit `written`.
fn deduced(generic: &str, written: &TypeName, ty: &Ty) -> Option<Ty> {
    match (written, ty) {
        (TypeName::Named(name, None), _) if &**name == generic => Some(ty.clone()),
        (TypeName::Named(name, None), Ty::Number(scalar, _) | Ty::Matrix(scalar, ..)) => {
            type_names::shaped(*scalar, name.strip_prefix(generic)?).map(|_| Ty::Number(*scalar, 1))
        }
        (TypeName::Named(_, Some(element)), Ty::Texture(format)) => {
            deduced(generic, element, &Ty::Number(format.scalar, 1))
        }
        (TypeName::Pointer(target), _) => deduced(generic, target, ty),
        (TypeName::Array(written, _), Ty::Array(element, _)) => deduced(generic, written, element),
        _ => None,
    }
}

/// What each of a function's type parameters stands for in a call, unless one is left open. The first may
/// be `given` in angle brackets.
pub(super) fn instance(
    routine: &Routine,
    given: Option<&Ty>,
    arguments: &[&Term],
) -> Option<Vec<(Name, Ty)>> {
    let stands_for = |(number, generic): (usize, &Name)| {
        let pairs = routine.parameters.iter().zip(arguments);
        let found = pairs.filter_map(|(parameter, argument)| {
            Some((argument.is_abstract, deduced(generic, parameter.ty.as_ref()?, &argument.ty)?))
        });
        // A literal takes the type of the other arguments.
        let found = found.min_by_key(|own| own.0).map(|own| own.1);
        Some((generic.clone(), given.filter(|_| number == 0).cloned().or(found)?))
    };
    routine.generics.iter().enumerate().map(stands_for).collect()
}

/// A word for a type, by which the functions that one template gives are told apart.
pub(super) fn type_word(ty: &Ty) -> String {
    match ty {
        Ty::Number(scalar, 1) => format!("{scalar:?}").to_lowercase(),
        Ty::Number(_, count) | Ty::Matrix(_, count, _) | Ty::Array(_, Some(count)) => {
            format!("{}x{count}", type_word(&ty.part(0)))
        }
        Ty::Struct(structure) => structure.name.to_string(),
        Ty::Texture(format) => format!("texture_{}", type_word(&Ty::Number(format.scalar, 1))),
        _ => "other".into(),
    }
}

impl Resolver<'_> {
    /// The type that a name stands for in the current template: `T`, or the `T3` that `vec<T, 3>` is parsed to.
    pub(super) fn generic_type(&self, name: &str) -> Option<Ty> {
        let mut generics = self.frame.generics.iter();
        let exact = generics.clone().find(|own| &*own.0 == name).map(|own| own.1.clone());
        exact.or_else(|| {
            generics.find_map(|(generic, ty)| {
                type_names::shaped(ty.scalar()?, name.strip_prefix(&**generic)?)
            })
        })
    }
}
