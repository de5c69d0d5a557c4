//! Constructors, and lists in braces.

use super::Resolver;
use super::convert::common_scalar;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Kind, Scalar, Ty};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Expr, ExprForm, TypeName};
use std::format;
use std::vec::Vec;

impl Resolver<'_> {
    /// A call of a type. WGSL's `vec3(…)`, `mat2x2(…)` and `array(…)` take their scalar from the
    /// arguments, and GLSL's constructors their precision.
    pub(super) fn constructor(&mut self, callee: &TypeName, arguments: Vec<Term>) -> Result<Term> {
        let name = if let TypeName::Named(name, None) = callee { &**name } else { "" };
        if let ("array", Some(first)) = (name, arguments.first()) {
            let element = first.ty.of(common_scalar(&arguments, Scalar::Bool));
            let ty = self.array_of(element, Some(arguments.len()))?;
            return self.construct(&ty, arguments);
        }
        let ty = self.ty(callee)?;
        let is_open = self.language() == Language::Wgsl
            && (name.starts_with("vec") || name.starts_with("mat"))
            && name.ends_with(['2', '3', '4']);
        match ty {
            Ty::Number(..) if is_open => {
                let least = if arguments.is_empty() { Scalar::I32 } else { Scalar::Bool };
                self.construct(&ty.of(common_scalar(&arguments, least)), arguments)
            }
            Ty::Number(Scalar::F32, _) | Ty::Matrix(Scalar::F32, ..)
                if is_open || self.language().is_glsl() =>
            {
                let has_none =
                    |own: &Term| own.is_abstract || !own.ty.scalar().is_some_and(Scalar::is_float);
                let is_abstract = arguments.iter().all(has_none);
                let ty = ty.of(common_scalar(&arguments, Scalar::F32));
                Ok(Term { is_abstract, ..self.construct(&ty, arguments)? })
            }
            _ => Ok(Term { exact: None, ..self.construct(&ty, arguments)?.concrete() }),
        }
    }

    fn construct(&mut self, ty: &Ty, mut arguments: Vec<Term>) -> Result<Term> {
        let only = if let [only] = arguments.as_slice() { Some(only.ty.clone()) } else { None };
        match (ty, only) {
            (_, only) if only.as_ref() != Some(ty) && !self.constructors_of(ty).is_empty() => {
                self.construct_by_call(ty, arguments)
            }
            (Ty::Struct(_), _)
                if arguments.is_empty() && self.language() == Language::Metal && ty.is_data() =>
            {
                self.part_by_part(ty, |this, index, _| this.left_out(ty, index))
            }
            _ if arguments.is_empty() => Ok(self.made_of(ty.clone(), arguments, |_| Kind::Zero)),
            // Vulkan's `sampler2D(texture, sampler)`.
            (Ty::Texture(_), None) => {
                Ok(self.made_of(arguments[0].ty.clone(), arguments, Kind::Construct))
            }
            (Ty::Texture(_), _) => Ok(arguments.remove(0)),
            (Ty::Array(element, None), Some(only)) if self.is_buffer_reference(element, &only) => {
                self.at_address(ty, arguments.remove(0))
            }
            (Ty::Array(element, None), _) => {
                self.construct(&Ty::Array(element.clone(), Some(arguments.len())), arguments)
            }
            (Ty::Struct(_), Some(only)) if only == *ty => Ok(arguments.remove(0)),
            (Ty::Array(..) | Ty::Struct(_), _) if ty.count() != Some(arguments.len()) => {
                self.refuse(format!("{ty} cannot be made from {} values", arguments.len()))
            }
            (Ty::Array(..) | Ty::Struct(_), _) => self.part_by_part(ty, |this, index, part| {
                let value = this.convert(arguments[index].clone(), part)?;
                let narrow = matches!(ty, Ty::Struct(_)).then(|| this.narrow_member(ty, index));
                this.narrowed(value, narrow.flatten())
            }),
            (Ty::Matrix(..), Some(Ty::Number(_, 1))) if self.language() != Language::Hlsl => {
                self.diagonal(ty, arguments.remove(0))
            }
            (Ty::Matrix(..), Some(Ty::Matrix(..))) => self.resized(ty, arguments.remove(0)),
            (_, Some(_)) => self.cast(arguments.remove(0), ty),
            _ => self.gather(ty, arguments),
        }
    }

    /// A value from the scalars of others, of which only the last may have some to spare.
    fn gather(&mut self, ty: &Ty, arguments: Vec<Term>) -> Result<Term> {
        arguments.iter().try_for_each(|argument| self.count(&argument.ty).map(drop))?;
        let sizes = || arguments.iter().map(|argument| argument.ty.size());
        let (given, last) = (sizes().sum(), sizes().next_back().unwrap_or(0));
        if !(ty.size()..ty.size() + last).contains(&given) {
            return self.refuse(format!("{ty} cannot be made from {given} numbers"));
        }
        let are_vectors = arguments.iter().all(|argument| matches!(argument.ty, Ty::Number(..)));
        let are_parts = arguments.len() == self.count(ty)?
            && arguments
                .iter()
                .enumerate()
                .all(|(at, own)| own.ty.of(Scalar::F32) == ty.part(at).of(Scalar::F32));
        match *ty {
            Ty::Number(scalar, len) if are_vectors => {
                let mut left = len;
                let parts = self.each(arguments, |this, argument| {
                    let taken = left.min(argument.ty.size());
                    left -= taken;
                    this.cast(argument, &Ty::Number(scalar, taken))
                })?;
                let exact: Option<Vec<Vec<f64>>> =
                    parts.iter().map(|part| part.exact.clone()).collect();
                Ok(Term {
                    exact: exact.map(|all| all.concat()),
                    ..self.made_of(ty.clone(), parts, Kind::Construct)
                })
            }
            _ if are_parts => {
                self.part_by_part(ty, |this, index, part| this.cast(arguments[index].clone(), part))
            }
            _ => {
                let scalars = self.each(arguments, Self::scalars)?;
                self.fill(ty, &mut scalars.into_iter().flatten())
            }
        }
    }

    /// `{.a = x, .b = y}` as a struct, whose other members have their defaults.
    fn designated(&mut self, items: &[Expr], ty: &Ty) -> Result<Term> {
        let count = self.count(ty)?;
        let mut parts = self.each(0..count, |this, index| this.left_out(ty, index))?;
        for item in items {
            let ExprForm::Designated(name, value) = &item.form else {
                return self.refuse("a list that names some members must name all that it has");
            };
            let index = (0..parts.len()).find(|&at| ty.part_name(at) == **name);
            let index = index.ok_or_else(|| self.error(format!("{ty} has no member `{name}`")))?;
            let value = self.expression_as(value, &ty.part(index))?;
            parts[index] =
                if self.frame.result.is_some() { self.saved(name, value)? } else { value };
        }
        Ok(self.made_of(ty.clone(), parts, Kind::Construct).concrete())
    }

    /// `{a, b}` as a value of the type `ty`.
    pub(super) fn list(&mut self, items: &[Expr], ty: &Ty) -> Result<Term> {
        if items.iter().any(|item| matches!(item.form, ExprForm::Designated(..))) {
            return self.designated(items, ty);
        }
        let is_nested = items.iter().any(|item| matches!(item.form, ExprForm::List(_)));
        if is_nested {
            let parts = self.each(items.iter().enumerate(), |this, (index, item)| {
                let index = index.min(ty.count().unwrap_or(usize::MAX).saturating_sub(1));
                let part = if ty.count() == Some(0) { Ty::Void } else { ty.part(index) };
                this.expression_as(item, &part)
            })?;
            return self.construct(ty, parts).map(Term::concrete);
        }
        let mut values = self.operands(items)?;
        let given = values.iter().map(|value| value.ty.size()).fold(0, usize::saturating_add);
        let is_hlsl = self.language() == Language::Hlsl;
        let made = match ty {
            // HLSL takes the scalars in order, however they are grouped.
            Ty::Array(element, None) if is_hlsl => {
                self.gather(&Ty::Array(element.clone(), Some(given / element.size())), values)
            }
            Ty::Array(..) | Ty::Struct(_) if is_hlsl && ty.size() == given && ty.is_data() => {
                self.gather(ty, values)
            }
            // C++ fills what is left with defaults and zeros.
            Ty::Array(_, Some(_)) | Ty::Struct(_)
                if self.language() == Language::Metal
                    && (!values.is_empty() || matches!(ty, Ty::Struct(_)))
                    && self.constructors_of(ty).is_empty() =>
            {
                let missing = values.len()..self.count(ty)?;
                values.extend(self.each(missing, |this, index| this.left_out(ty, index))?);
                self.construct(ty, values)
            }
            _ => self.construct(ty, values),
        };
        made.map(Term::concrete)
    }
}
