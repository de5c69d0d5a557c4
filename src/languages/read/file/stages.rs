//! Reading the stages that run before a function.

use super::{Candidate, ShaderFile, candidate};
use crate::catalog::Function;
use crate::ir::Language;
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::{Reader, stages};
use std::path::{Path, PathBuf};
use std::vec::Vec;

impl ShaderFile {
    /// The stages whose results a function reads, earliest first, for [`Audit::after`](crate::audit::Audit::after).
    /// There are none unless all of them can be read.
    ///
    /// They are a pass's `#pragma vertex`, Godot's `vertex()` and `fragment()`, the file's own vertex shaders,
    /// or those of the file beside it that is named like it, as `water.vert` is like `water.frag`.
    #[must_use]
    pub fn earlier_stages(&self, selector: &str) -> Vec<Function> {
        let stages = self.select(selector).and_then(|own| self.stages_before(&own));
        stages.unwrap_or_default()
    }

    pub(super) fn stages_before(&self, own: &Candidate) -> Result<Vec<Function>> {
        let root = &self.passes[own.pass].root;
        if own.id.module != 0 || !root.starts_at(root.item(own.id)) {
            return Ok(Vec::new());
        }
        let beside = stages::earlier(root, own.id.index);
        if !beside.is_empty() || root.language == Language::Godot {
            let read =
                |index| self.read(&candidate(own.pass, root, root, ItemId { module: 0, index }));
            return beside.into_iter().map(read).collect();
        }
        let Some((file, reader)) = self.vertex_source(&root.source.path) else {
            return Ok(Vec::new());
        };
        let file = reader.open(file)?;
        let vertices = file.candidates(|root, item| {
            item.routine().is_some_and(|own| own.is_vertex || root.names_entry_point(&item.name))
        });
        vertices.iter().map(|own| file.read(own)).collect()
    }

    /// The file that has the vertex stage for this one, and how to read it.
    fn vertex_source(&self, path: &str) -> Option<(PathBuf, Reader)> {
        let mut reader = self.reader.clone();
        let source = &self.passes[0].root.source;
        let mut both = stages::STAGE_MACROS.into_iter().filter(|own| source.text.contains(own[0]));
        let switched = both.find_map(|[vertex, fragment]| {
            Some((vertex, reader.defines.iter().position(|own| own.0 == fragment)?))
        });
        let Some((vertex, at)) = switched else {
            return Some((stages::vertex_file(Path::new(path))?, reader));
        };
        reader.defines[at].0 = vertex.into();
        Some((path.into(), reader))
    }
}
