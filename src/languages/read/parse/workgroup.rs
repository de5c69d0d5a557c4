//! The size of a compute shader's workgroups, which becomes a constant of the file.

use super::Parser;
use crate::ir::{Language, Place};
use crate::languages::read::syntax::{
    Declared, Definition, Expr, ExprForm, Name, Storage, TypeName, WORKGROUP_SIZE,
};
use core::ops::Range;
use std::format;
use std::vec::Vec;

impl Parser<'_> {
    /// Declares the size that `@workgroup_size` or `[numthreads]` gives a function, if these tokens have one.
    pub(super) fn workgroup_attribute(&mut self, function: &str, tokens: Range<usize>) {
        let is_it = |&at: &usize| {
            let own = &self.tokens[at].text;
            &**own == "workgroup_size" || own.eq_ignore_ascii_case("numthreads")
        };
        let Some(at) = { tokens }.find(is_it) else { return };
        let before = self.at;
        self.go_to(at + 2);
        if let Ok(sizes) = self.list(")", Self::expression) {
            let name = format!("{function}{WORKGROUP_SIZE}").into();
            self.declare_size(name, self.tokens[at].place.clone(), sizes);
        }
        self.go_to(before);
    }

    /// Notes what GLSL's layouts say of the whole shader.
    pub(super) fn glsl_layouts(&mut self) {
        if self.language != Language::Glsl {
            return;
        }
        let mut sizes: [Option<Expr>; 3] = Default::default();
        let mut is_constant = true;
        for at in 1..self.tokens.len() {
            self.go_to(at);
            let (name, before) = (self.text(0), &*self.tokens[at - 1].text);
            if self.text(1) != "=" || !["(", ","].contains(&before) {
                continue;
            }
            self.shares_outputs |= ["vertices", "max_primitives"].contains(&name);
            if let Some(axis) = name.strip_prefix("local_size_") {
                self.go_to(at + 2);
                match (["x", "y", "z"].iter().position(|own| *own == axis), self.expression()) {
                    (Some(axis), Ok(size)) => sizes[axis] = Some(size),
                    _ => is_constant = false,
                }
            }
        }
        self.go_to(0);
        let first = sizes.iter().flatten().next().filter(|_| is_constant);
        if let Some(place) = first.map(|size| size.place.clone()) {
            let sizes = sizes.map(|size| size.unwrap_or_else(|| Expr::int(place.clone(), 1)));
            self.declare_size("gl_WorkGroupSize".into(), place, sizes.into());
        }
    }

    fn declare_size(&mut self, name: Name, place: Place, mut sizes: Vec<Expr>) {
        let vector = match self.language {
            Language::Wgsl => "vec3u",
            Language::Glsl => "uvec3",
            _ => "uint3",
        };
        let ty = TypeName::Named(vector.into(), None);
        sizes.resize(3, Expr::int(place.clone(), 1));
        let value = Some(Expr { place: place.clone(), form: ExprForm::Call(ty.clone(), sizes) });
        let size =
            Declared { value, ..Declared::new(name.clone(), place.clone(), Storage::Const, ty) };
        self.declare(name, place, Definition::Variable(size));
    }
}
