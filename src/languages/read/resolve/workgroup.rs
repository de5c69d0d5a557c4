//! What the size of a workgroup says of an invocation's place in it.

use super::Resolver;
use crate::catalog::{Domain, Source};
use crate::ir::module::Ty;
use crate::languages::read::meaning::Meaning;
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
        let is_flat = |name: &str| match &*name.to_ascii_lowercase() {
            "local_invocation_id" | "sv_groupthreadid" | "gl_localinvocationid" => Some(false),
            "local_invocation_index" | "sv_groupindex" | "gl_localinvocationindex" => Some(true),
            _ => None,
        };
        let is_flat =
            names.into_iter().find_map(is_flat).filter(|_| meaning.source != Source::Comment);
        let Some((is_flat, sizes)) = is_flat.and_then(|own| Some((own, self.workgroup_size()?)))
        else {
            return meaning;
        };
        let ends = if is_flat { &[sizes.iter().product()][..] } else { &sizes[..ty.size().min(3)] };
        let ranges = ends.iter().map(|end| 0.0..=end - 1.0).collect();
        meaning.state(Domain::of_ranges(ranges), Source::Engine);
        meaning
    }

    fn workgroup_size(&mut self) -> Option<[f32; 3]> {
        let id = *self.under_way.first()?;
        let unit = self.library.modules[id.module].clone();
        let name = match unit.language.is_glsl() {
            true => "gl_WorkGroupSize".into(),
            false => format!("{}{WORKGROUP_SIZE}", unqualified(&unit.item(id).name)),
        };
        let sizes = self.seen_from(id, |this| Ok(this.numbers(|this| this.variable(&name))));
        sizes.ok()?.filter(|all| all.iter().all(|&size| size >= 1.0))?.try_into().ok()
    }
}
