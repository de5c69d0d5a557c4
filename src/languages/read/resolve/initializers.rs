//! The values that a file starts a struct with, which become its `DEFAULT` in a port to Rust.

use super::Resolver;
use super::term::Term;
use crate::ir::effort::{Effort, Walk};
use crate::ir::module::Ty;
use crate::languages::read::library::{ItemId, Library};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, Storage};
use std::format;
use std::vec::Vec;

/// Gives each struct that has been resolved its [`initializers`](crate::ir::module::Structure::initializers).
pub fn note_initializers(library: &mut Library) {
    for (id, ty) in library.types.clone() {
        let unit = library.modules[id.module].clone();
        if let (Ty::Struct(structure), Definition::Struct(_, members), false) =
            (&ty, &unit.item(id).definition, unit.is_engine)
        {
            let find =
                || Resolver::new(library, &mut Effort::default(), id).initializers(&ty, members);
            structure.initializers.get_or_init(find);
        }
    }
}

impl Resolver<'_> {
    /// The scalars of each member: those that the struct's uniforms agree on, or else those that its
    /// default constructor or the member's declaration gives.
    fn initializers(&mut self, ty: &Ty, members: &[Declared]) -> Result<Vec<Option<Vec<f64>>>> {
        let uniforms = self.initialized_uniforms(ty);
        let constructed =
            self.has_default_constructor(ty).then(|| self.construct_by_call(ty, Vec::new()));
        let constructed = constructed.transpose()?;
        self.each(members.iter().enumerate(), |this, (index, member)| {
            let mut of = |whole: &Term| this.constants_of(&this.part(whole.clone(), index));
            let given: Vec<Vec<f64>> = uniforms.iter().filter_map(&mut of).collect();
            if !given.is_empty() && given.iter().all(|own| *own == given[0]) {
                return Ok(given.into_iter().next());
            }
            if let Some(whole) = &constructed {
                return Ok(of(whole));
            }
            let Some(value) = &member.value else { return Ok(None) };
            let value = this.expression_as(value, &ty.part(index)).ok();
            let cause = || format!("the initializer of `{}` is not a constant", member.name);
            let scalars = value.and_then(|own| this.constants_of(&own));
            scalars.map(Some).ok_or_else(|| member.place.error(cause()))
        })
    }

    /// The values that the file's uniforms of this type are declared with.
    fn initialized_uniforms(&mut self, ty: &Ty) -> Vec<Term> {
        let (unit, module) = (self.frame.unit.clone(), self.frame.item.module);
        let values = unit.parsed.items.iter().enumerate().filter_map(|(index, item)| {
            let Definition::Variable(variable) = &item.definition else { return None };
            // In HLSL a plain global is a uniform.
            let is_uniform = variable.storage == Storage::Uniform
                || variable.storage == Storage::Plain && !unit.language.is_glsl();
            let value = variable.value.as_ref().filter(|_| is_uniform)?;
            let of_type = |this: &mut Self| {
                (this.declared_type(variable) == *ty)
                    .then(|| this.expression_as(value, ty))
                    .transpose()
            };
            self.in_scope_of(ItemId { module, index }, of_type).ok()?
        });
        values.collect()
    }
}
