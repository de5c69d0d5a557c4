//! Parts of a value: swizzles, members and elements.

use super::function::Writer;
use super::types::is_kept;
use super::value::Value;
use crate::ir::Language::Godot;
use crate::ir::Place;
use crate::ir::module::Ty;
use crate::languages::print::expression::Expression;
use std::format;

impl Writer<'_> {
    pub(super) fn swizzle_as_written(
        &mut self,
        whole: &Value,
        components: &[usize],
        place: &Place,
    ) -> Value {
        let value = whole.swizzle(components);
        if components.iter().copied().eq(0..whole.ty.size()) {
            return value;
        }
        let letters = self.text.originals.letters(place, components);
        Value { text: whole.text.clone().member(&letters), ..value }
    }

    pub(super) fn member(&mut self, whole: Value, index: usize) -> Value {
        let ty = whole.ty.part(index);
        if let Ty::Missing(_) = ty {
            self.ty(&ty);
        } else if !is_kept(&ty) {
            let (owner, name) = (&whole.ty, whole.ty.part_name(index));
            self.refuse(&format!("cannot pass {owner} with its `{name}`, which is {ty}"));
        }
        Value::new(whole.text.member(&self.names.member(&whole.ty.part_name(index))), &ty)
    }

    pub(super) fn index(&mut self, mut whole: Value, index: Value) -> Value {
        let count = whole.ty.count().map_or(f64::INFINITY, |count| count as f64);
        let index = self.opaque(index, "index", |at| !(0.0..count).contains(&at));
        if self.target == Godot && !matches!(whole.text, Expression::Atom(_)) {
            whole = self.temporary(whole, "value");
        }
        Value::new(whole.text.index(&index.text), &whole.ty.part(0))
    }
}
