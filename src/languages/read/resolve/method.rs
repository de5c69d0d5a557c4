//! Calls of methods.

use super::Resolver;
use super::routine::routine_of;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Kind, Scalar, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Expr, THIS, unqualified};
use crate::languages::read::type_names::RAW_WORD;
use std::format;
use std::sync::Arc;
use std::vec::Vec;

impl Resolver<'_> {
    /// A call such as `ray.at(t)`, `ramp.Sample(state, uv)` or `weights.length()`.
    pub(super) fn method(
        &mut self,
        receiver: &Expr,
        name: &str,
        arguments: &[Expr],
    ) -> Result<Term> {
        let place = self.place.clone();
        let whole = match self.undeclared_texture(receiver, name)? {
            Some(texture) => texture,
            None => self.expression(receiver)?,
        };
        self.place = place;
        let is_pointer =
            self.language() == Language::Metal && matches!(whole.ty, Ty::Array(_, None));
        let whole = if is_pointer { self.first_element(whole)? } else { whole };
        match (whole.ty.clone(), name, arguments) {
            (Ty::Texture(_) | Ty::Sampler, ..) if Self::looks_up(name) => {
                Ok(Term { narrow: whole.narrow, ..self.look_up_method(whole, name, arguments)? })
            }
            (Ty::Texture(format), ..) => {
                let values = self.variables(arguments)?;
                self.texture_method(whole, format, name, values)
            }
            (Ty::Array(element, None), ..) => {
                let (is_raw, values) =
                    (Arc::ptr_eq(&element, &RAW_WORD), self.variables(arguments)?);
                self.buffer_method(whole, is_raw, name, values)
            }
            (
                Ty::Array(_, Some(count)) | Ty::Number(_, count) | Ty::Matrix(_, count, _),
                "length" | "size",
                [],
            ) => {
                if self.has_effects(&whole) {
                    self.saved("unused", whole)?;
                }
                Ok(self.number(Scalar::I32, count as f64))
            }
            (ty @ Ty::Struct(_), ..) if ty.struct_name() == Some("RayQuery") => {
                self.ray_query_method(name, arguments)
            }
            (ty @ Ty::Struct(_), ..) => {
                let (methods, mark) = (self.methods_of(&ty, name), self.frame.statements.len());
                let marked = self.marked(arguments)?;
                self.call_one_of(&methods, name, Some((whole, mark)), marked)
            }
            (Ty::Missing(error), ..) => Err(error),
            (ty, ..) => self.refuse(format!("the method `{name}` of {ty} is not read")),
        }
    }

    /// The arguments of a built-in method, of which any may be a variable that it writes.
    fn variables(&mut self, arguments: &[Expr]) -> Result<Vec<Term>> {
        let marked = self.marked(arguments)?;
        let is_variable: Vec<bool> = marked.iter().map(|own| own.0.variable().is_some()).collect();
        let last = marked.len().saturating_sub(1);
        Ok(self.in_order(marked, |at| at == last && is_variable[at]))
    }

    fn ray_query_method(&mut self, name: &str, arguments: &[Expr]) -> Result<Term> {
        let ty = match name.trim_start_matches("Committed").trim_start_matches("Candidate") {
            "TraceRayInline" | "Abort" | "CommitNonOpaqueTriangleHit" => Ty::Void,
            "Proceed" | "TriangleFrontFace" => Ty::BOOL,
            "RayT" | "TriangleRayT" => Ty::FLOAT,
            "TriangleBarycentrics" => Ty::Number(Scalar::F32, 2),
            "Status" | "Type" | "InstanceID" | "InstanceIndex" | "GeometryIndex"
            | "PrimitiveIndex" => Ty::Number(Scalar::U32, 1),
            _ => return self.refuse(format!("the method `{name}` of a ray query is not read")),
        };
        let values = self.operands(arguments)?;
        Ok(self.opaque("ray", ty, values))
    }

    pub(super) fn declaration_of_struct(&self, ty: &Ty) -> Option<ItemId> {
        let is_struct = |id: ItemId| {
            matches!(self.library.modules[id.module].item(id).definition, Definition::Struct(..))
        };
        self.library.types.iter().find(|&(&id, own)| own == ty && is_struct(id)).map(|own| *own.0)
    }

    /// A struct's methods of this name, or for [`THIS`] its constructors.
    fn methods_of(&self, ty: &Ty, name: &str) -> Vec<ItemId> {
        let Some(id) = self.declaration_of_struct(ty) else { return Vec::new() };
        let unit = &self.library.modules[id.module];
        let owner = &unit.item(id).name;
        let name = if name == THIS { unqualified(owner) } else { name };
        unit.named(&format!("{owner}::{name}"))
            .iter()
            .map(|&index| ItemId { index, ..id })
            .collect()
    }

    /// The constructors that a file gives a type.
    pub(super) fn constructors_of(&self, ty: &Ty) -> Vec<ItemId> {
        let may_have = self.language() == Language::Metal && matches!(ty, Ty::Struct(_));
        if may_have { self.methods_of(ty, THIS) } else { Vec::new() }
    }

    pub(super) fn has_default_constructor(&self, ty: &Ty) -> bool {
        self.constructors_of(ty).into_iter().any(|id| {
            let routine = routine_of(&self.library.modules[id.module], id);
            routine.is_ok_and(|own| own.parameters.iter().all(|own| own.value.is_some()))
        })
    }

    /// The value that the declaration of a struct in Metal gives its member of this number, if it gives one.
    fn initializer(&mut self, ty: &Ty, index: usize) -> Result<Option<Term>> {
        let may_have = self.language() == Language::Metal && matches!(ty, Ty::Struct(_));
        let Some(id) = may_have.then(|| self.declaration_of_struct(ty)).flatten() else {
            return Ok(None);
        };
        let unit = self.library.modules[id.module].clone();
        let Definition::Struct(_, members) = &unit.item(id).definition else { return Ok(None) };
        let value = members[index].value.as_ref();
        value
            .map(|value| self.in_scope_of(id, |this| this.expression_as(value, &ty.part(index))))
            .transpose()
    }

    /// What a part is that a list in braces leaves out.
    pub(super) fn left_out(&mut self, ty: &Ty, index: usize) -> Result<Term> {
        match (self.initializer(ty, index)?, ty.part(index)) {
            (Some(value), _) => Ok(value),
            (None, part @ Ty::Struct(_)) if part.is_data() => self.list(&[], &part),
            (None, part) => Ok(self.term(part, Kind::Zero)),
        }
    }

    /// Gives the members of a new struct in Metal the values that their declarations have.
    pub(super) fn initialize(&mut self, variable: &Term) -> Result<()> {
        let (Language::Metal, Ty::Struct(structure)) = (self.language(), &variable.ty) else {
            return Ok(());
        };
        let each = self.each(0..structure.members.len(), |this, index| {
            let member = this.part(variable.clone(), index);
            match this.initializer(&variable.ty, index)? {
                Some(value) => this.assign(None, member, value),
                None => this.initialize(&member),
            }
        });
        each.map(drop)
    }

    /// What one of a struct's own constructors makes of some values.
    pub(super) fn construct_by_call(&mut self, ty: &Ty, values: Vec<Term>) -> Result<Term> {
        let marked = values.into_iter().map(|own| (own, self.frame.statements.len())).collect();
        self.call_one_of(
            &self.constructors_of(ty),
            ty.struct_name().unwrap_or_default(),
            None,
            marked,
        )
    }
}
