//! What the name of a type means.

use super::Resolver;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Member, Scalar, Texture, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::limits;
use crate::languages::read::meaning::{Invocation, Meaning};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, Expr, TypeName, unqualified};
use crate::languages::read::type_names;
use std::format;
use std::vec::Vec;

fn declares_type(definition: &Definition) -> bool {
    matches!(definition, Definition::Struct(..) | Definition::Alias(_))
}

impl Resolver<'_> {
    pub(super) fn is_type(&mut self, name: &str) -> Result<bool> {
        let is_built_in = name == "array" || type_names::built_in(name, self.language()).is_some();
        Ok(is_built_in
            || self.generic_type(name).is_some()
            || self.declaration_of_type(name)?.is_some())
    }

    pub(super) fn declaration_of_type(&mut self, name: &str) -> Result<Option<ItemId>> {
        self.item(name, declares_type)
    }

    pub(super) fn ty(&mut self, written: &TypeName) -> Result<Ty> {
        self.nested(|this| match written {
            TypeName::Named(name, element) => this.named_type(name, element.as_deref()),
            // What is passed or bound by a pointer has the type of its target.
            TypeName::Pointer(target) => Ok(this.type_or_missing(target)),
            TypeName::Short(integers) => this.ty(integers),
            TypeName::Half(floats) => Ok(match this.ty(floats)? {
                Ty::Texture(texture) => Ty::Texture(Texture { scalar: Scalar::F16, ..texture }),
                ty => ty.of(Scalar::F16),
            }),
            TypeName::Array(element, len) => {
                let len = len.as_deref().map(|len| this.length(len)).transpose()?;
                let element = this.ty(element)?;
                this.array_of(element, len)
            }
        })
    }

    /// A type whose faults wait until a value of it is used. An array from outside needs no length.
    pub(super) fn type_or_missing(&mut self, written: &TypeName) -> Ty {
        let ty = match written {
            TypeName::Array(element, len) => {
                let len = len.as_deref().and_then(|len| self.length(len).ok());
                let element = self.type_or_missing(element);
                self.array_of(element, len)
            }
            _ => self.ty(written),
        };
        ty.unwrap_or_else(Ty::Missing)
    }

    /// The type of a member, a parameter or a global.
    pub(super) fn declared_type(&mut self, variable: &Declared) -> Ty {
        self.at(&variable.place);
        variable.ty.as_ref().map_or(Ty::Void, |ty| self.type_or_missing(ty))
    }

    pub(super) fn array_of(&self, element: Ty, len: Option<usize>) -> Result<Ty> {
        self.shallow(Ty::Array(element.into(), len))
    }

    fn shallow(&self, ty: Ty) -> Result<Ty> {
        if ty.depth() > limits::CALL_DEPTH {
            return self.refuse(format!("types nest past the limit of {}", limits::CALL_DEPTH));
        }
        Ok(ty)
    }

    fn length(&mut self, len: &Expr) -> Result<usize> {
        let len = self.speculatively(|this| {
            let len = this.expression_as(len, &Ty::INT)?;
            Ok(this.constants_of(&len))
        })?;
        match len.as_deref() {
            Some(&[len]) if len >= 1.0 => Ok(len as usize),
            _ => self.refuse("an array's length must be a positive constant"),
        }
    }

    fn named_type(&mut self, name: &str, element: Option<&TypeName>) -> Result<Ty> {
        if let Some(ty) = self.generic_type(name) {
            return Ok(ty);
        }
        let mut built_in = type_names::built_in(name, self.language());
        if let (Some(Ty::Texture(texture)), Some(TypeName::Named(format, _))) =
            (&mut built_in, element)
            && name.starts_with("texture_storage")
        {
            texture.scalar = type_names::texel_scalar(format).unwrap_or(Scalar::F32);
        }
        // A user's own `texture2DInfo` or `real` is not the language's.
        let may_be_own =
            !matches!(built_in, Some(Ty::Number(..) | Ty::Matrix(..))) || name.starts_with("real");
        if may_be_own && let Some(id) = self.item(name, declares_type)? {
            return self.declared(id);
        }
        if built_in.is_some() && type_names::is_double(name) {
            return self.refuse(format!("`{name}` has 64 bits, and such numbers are not read"));
        }
        let element = element.map(|element| self.type_or_missing(element));
        match (built_in, element) {
            (Some(ty @ (Ty::Number(..) | Ty::Matrix(..))), Some(Ty::Number(scalar, 1))) => {
                Ok(ty.of(scalar))
            }
            (Some(Ty::Number(..) | Ty::Matrix(..)), Some(Ty::Missing(error))) => Err(error),
            (Some(Ty::Texture(texture)), Some(Ty::Number(scalar, len))) => {
                let channels =
                    if self.language() == Language::Hlsl { len } else { texture.channels };
                Ok(Ty::Texture(Texture { scalar, channels, ..texture }))
            }
            // A module has only matrices of floats, so this can be indexed and copied but not multiplied.
            (Some(Ty::Matrix(scalar, count, len)), _) if !scalar.is_float() => {
                self.array_of(Ty::Number(scalar, len), Some(count))
            }
            (Some(ty), _) => Ok(ty),
            (None, _) => {
                Err(self.library.undefined(self.frame.item.module, "the type ", name, &self.place))
            }
        }
    }

    /// The type that a struct or an alias declares.
    pub(super) fn declared(&mut self, id: ItemId) -> Result<Ty> {
        if let Some(known) = self.library.types.get(&id) {
            return Ok(known.clone());
        }
        let unit = self.library.modules[id.module].clone();
        let item = unit.item(id);
        let ty = self.within(id, |this| match &item.definition {
            Definition::Struct(doc, members) => {
                let members = this.each(members, |this, member| {
                    let ty = this.declared_type(member);
                    let invocation =
                        member.hints.iter().find_map(|hint| Invocation::named(&hint.name));
                    let meaning = Meaning { invocation, ..this.meaning(member, &ty) };
                    Ok((
                        Member { name: member.name.clone(), doc: member.comment.clone(), ty },
                        meaning,
                    ))
                })?;
                let (members, mut meanings): (Vec<Member>, Vec<_>) = members.into_iter().unzip();
                this.adopt_members(unqualified(&item.name), &members, &mut meanings);
                this.spend(0)?;
                let ty =
                    this.shallow(Ty::structure(unit.flat_name(item).into(), doc.clone(), members))?;
                if let Ty::Struct(structure) = &ty {
                    this.library.members.insert(structure, meanings);
                }
                Ok(ty)
            }
            Definition::Alias(ty) => this.ty(ty),
            Definition::Broken(error) => Err(error.clone()),
            _ => this.refuse(format!("`{}` is not a type", item.name)),
        })?;
        self.library.types.insert(id, ty.clone());
        Ok(ty)
    }
}
