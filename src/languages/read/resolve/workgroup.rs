//! What the size of a workgroup says of an invocation's place in it.

use super::Resolver;
use crate::ir::module::Ty;
use crate::languages::read::meaning::{Invocation, Meaning};
use crate::languages::read::syntax::{WORKGROUP_SIZE, unqualified};
use std::format;

impl Resolver<'_> {
    /// Narrows a built-in of one of these names to the workgroup of the function that was asked for.
    pub(super) fn within_workgroup<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
        ty: &Ty,
        mut meaning: Meaning,
    ) -> Meaning {
        if let Some(invocation) = names.into_iter().find_map(Invocation::named)
            && let Some(sizes) = self.workgroup_size()
        {
            invocation.narrow(&mut meaning, sizes, ty.size());
        }
        meaning
    }

    /// Notes that workgroup's size for a parameter's members. Functions with different workgroups may share
    /// a struct, so the members' own meanings cannot hold it.
    pub(super) fn note_workgroup(&mut self, ty: &Ty) {
        if matches!(ty, Ty::Struct(_)) {
            self.meanings.workgroup = self.workgroup_size();
        }
    }

    fn workgroup_size(&mut self) -> Option<[f32; 3]> {
        let id = *self.in_progress.first()?;
        let unit = self.library.modules[id.module].clone();
        let name = match unit.language.is_glsl() {
            true => "gl_WorkGroupSize".into(),
            false => format!("{}{WORKGROUP_SIZE}", unqualified(&unit.item(id).name)),
        };
        let sizes = self.in_scope_of(id, |this| Ok(this.numbers(|this| this.variable(&name))));
        sizes.ok()?.filter(|all| all.iter().all(|&size| size >= 1.0))?.try_into().ok()
    }
}
