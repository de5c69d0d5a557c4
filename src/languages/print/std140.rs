//! The form that a struct has in a WGSL uniform.
//!
//! `Layout::Uniform` starts each struct at a multiple of 16 bytes, as GLSL's `std140` does. WGSL
//! gives a struct one layout in every buffer. Where that is another one, naga refuses the uniform,
//! but Dawn accepts it and reads the wrong bytes. Attributes on the struct itself would move its
//! fields in storage buffers too, so it gets a padded twin.

use super::expression::{Expression, comment};
use super::spelling::{Spelling, snake_case, struct_name};
use crate::math::internal::{Field, Type};
use crate::math::packing::Packing;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Adds the twin of a struct that needs one and the function that converts it, after those of the
/// structs in it. What `items` has already is not added again.
pub(super) fn declare(spelling: &Spelling, ty: Type, items: &mut Vec<String>) {
    let (Type::Struct(layout), Some((twin, convert))) = (ty, names(spelling, ty)) else { return };
    let (mut fields, mut values) = (String::new(), Vec::new());
    for (index, Field { name, ty, .. }) in layout.fields.iter().enumerate() {
        declare(spelling, *ty, items);
        let name = spelling.field(name);
        let value = Expression::atom(format!("padded.{name}"));
        let (field_type, value) = match names(spelling, *ty) {
            Some((twin, convert)) => (twin, Expression::call(convert, std::vec![value])),
            None => (spelling.ty(*ty), value),
        };
        // On the first field, the attribute rounds the whole struct's size up.
        let is_aligned = index == 0 || matches!(ty, Type::Struct(_));
        let attribute = if is_aligned { "@align(16) " } else { "" };
        fields += &format!("    {attribute}{name}: {field_type},\n");
        values.push(value);
    }
    let plain = spelling.ty(ty);
    let doc = format!("{plain} as a uniform buffer holds it. Declare this one in a var<uniform>.");
    let text = format!(
        "{}struct {twin} {{\n{fields}}}\n\n{}{}{}}}\n",
        comment(&doc, 0),
        comment(&format!("The {plain} that a uniform holds."), 0),
        spelling.header(&convert, &[format!("padded: {twin}")], Some(ty)),
        spelling.construct(ty, values).statement(1, "return ", ";"),
    );
    if !items.contains(&text) {
        items.push(text);
    }
}

/// `RlCelStd140` and `rl_cel_from_std140`, if the type is a struct that needs a twin.
fn names(spelling: &Spelling, ty: Type) -> Option<(String, String)> {
    let Type::Struct(layout) = ty else { return None };
    let convert = format!("{}_from_std140", snake_case(&struct_name(layout)));
    Packing::differ_for(ty).then(|| (spelling.ty(ty) + "Std140", spelling.function(&convert)))
}
