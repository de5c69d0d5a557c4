//! Constructors, and lists in braces.

use super::Lowering;
use super::value::{Lowered, Outside};
use crate::ir::Language;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Expr, ExprForm, TypeName};
use crate::languages::read::ty::{Element, Ty};
use std::format;
use std::vec::Vec;

impl Lowering<'_> {
    /// A call of a type. WGSL's `vec3(…)` and `array(…)` take their element from the arguments.
    pub(super) fn constructor(
        &mut self,
        callee: &TypeName,
        arguments: Vec<Lowered>,
    ) -> Result<Lowered> {
        let ty = match (callee, arguments.first()) {
            (TypeName::Named(name, None), Some(first)) if &**name == "array" => {
                let has_floats = |ty: &Ty| matches!(ty, Ty::Number(Element::Float, _));
                let element =
                    arguments.iter().map(Lowered::ty).find(has_floats).unwrap_or(first.ty());
                self.array_of(element, Some(arguments.len()))?
            }
            (TypeName::Named(name, None), Some(_))
                if self.language() == Language::Wgsl
                    && ["vec2", "vec3", "vec4"].contains(&&**name) =>
            {
                let shapes = self.each(&arguments, |this, argument| this.shape(argument))?;
                let scalar =
                    shapes.iter().map(|(scalar, _)| *scalar).max().unwrap_or(Element::Float);
                Ty::Number(scalar, self.ty(callee)?.size())
            }
            _ => self.ty(callee)?,
        };
        self.construct(&ty, arguments)
    }

    fn construct(&mut self, ty: &Ty, arguments: Vec<Lowered>) -> Result<Lowered> {
        let only = if let [only] = arguments.as_slice() { Some(only.ty()) } else { None };
        match (ty, only) {
            _ if arguments.is_empty() => self.zero(ty),
            // Vulkan's `sampler2D(texture, sampler)`.
            (Ty::Texture(_), _) => Ok(match &arguments[..] {
                [Lowered::Outside(texture), Lowered::Outside(sampler)] => {
                    let key = format!("{} with {}", texture.key, sampler.key);
                    Outside { key, ..Outside::clone(texture) }.into()
                }
                _ => arguments[0].clone(),
            }),
            (Ty::Array(element, None), _) => {
                self.construct(&Ty::Array(element.clone(), Some(arguments.len())), arguments)
            }
            (Ty::Struct(_), Some(only)) if only == *ty => Ok(arguments[0].clone()),
            (Ty::Array(..) | Ty::Struct(_), _) => {
                if ty.count() != Some(arguments.len()) {
                    return self
                        .refuse(format!("{ty} cannot be made from {} values", arguments.len()));
                }
                self.part_by_part(ty, |this, index, part| {
                    this.convert(arguments[index].clone(), part)
                })
            }
            (Ty::Matrix(..), Some(Ty::Number(_, 1))) if self.language() != Language::Hlsl => {
                self.diagonal(ty, &arguments[0])
            }
            (Ty::Matrix(..), Some(Ty::Matrix(..))) => self.resized(ty, &arguments[0]),
            (_, Some(_)) => self.cast(arguments[0].clone(), ty),
            (Ty::Matrix(count, _), _)
                if arguments.len() == *count
                    && arguments.iter().all(|it| it.ty() == ty.part(0)) =>
            {
                Ok(Lowered::group(ty.clone(), arguments))
            }
            _ => self.gather(ty, &arguments),
        }
    }

    /// A value from the scalars of others, of which only the last may have some to spare.
    fn gather(&mut self, ty: &Ty, arguments: &[Lowered]) -> Result<Lowered> {
        let scalars = self.each(arguments, Self::scalars)?;
        let (given, last) =
            (scalars.iter().map(Vec::len).sum(), scalars.last().map_or(0, Vec::len));
        if !(ty.size()..ty.size() + last).contains(&given) {
            return self.refuse(format!("{ty} cannot be made from {given} numbers"));
        }
        self.fill(ty, &mut scalars.into_iter().flatten())
    }

    /// `{a, b}` as a value of the type `ty`.
    pub(super) fn list(&mut self, items: &[Expr], ty: &Ty) -> Result<Lowered> {
        let is_nested = items.iter().any(|item| matches!(item.form, ExprForm::List(_)));
        if is_nested {
            let parts = self.each(items.iter().enumerate(), |this, (index, item)| {
                let index = index.min(ty.count().unwrap_or(usize::MAX).saturating_sub(1));
                let part = if ty.count() == Some(0) { Ty::Void } else { ty.part(index) };
                this.evaluate_as(item, &part)
            })?;
            return self.construct(ty, parts);
        }
        let mut values = self.each(items, Self::evaluate)?;
        let given = values.iter().map(|value| value.ty().size()).fold(0, usize::saturating_add);
        match ty {
            // HLSL takes the scalars in order, however they are grouped.
            Ty::Array(element, None) if self.language() == Language::Hlsl => {
                self.gather(&Ty::Array(element.clone(), Some(given / element.size())), &values)
            }
            Ty::Array(..) | Ty::Struct(_)
                if self.language() == Language::Hlsl && ty.size() == given =>
            {
                self.gather(ty, &values)
            }
            // C++ fills what is left with zeros.
            Ty::Array(_, Some(_)) | Ty::Struct(_) if self.language() == Language::Metal => {
                let missing = values.len()..self.count(ty)?;
                values.extend(self.each(missing, |this, index| this.zero(&ty.part(index)))?);
                self.construct(ty, values)
            }
            _ => self.construct(ty, values),
        }
    }
}
