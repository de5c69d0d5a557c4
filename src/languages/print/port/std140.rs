//! The form that a struct has in a WGSL uniform.
//!
//! `Layout::Uniform` starts each struct at a multiple of 16 bytes, as GLSL's `std140` does. WGSL
//! gives a struct one layout in every buffer. Where that is another one, naga refuses the uniform,
//! but Dawn accepts it and reads the wrong bytes. Attributes on the struct itself would move its
//! fields in storage buffers too, so it gets a padded twin.

use super::function::Writer;
use super::lines::comment;
use super::value::Value;
use crate::ir::module::{Structure, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::spelling::snake_case;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Whether WGSL by itself starts a value of this type at a multiple of 16 bytes.
fn is_aligned(ty: &Ty) -> bool {
    match ty {
        Ty::Number(_, len) => *len > 2,
        Ty::Struct(own) => own.members.iter().any(|member| is_aligned(&member.ty)),
        _ => is_aligned(&ty.part(0)),
    }
}

/// Whether a uniform pads this type, or something in it, more than a storage buffer does.
pub fn is_padded(ty: &Ty) -> bool {
    match ty {
        Ty::Number(..) => false,
        Ty::Struct(own) => {
            !is_aligned(ty) || own.members.iter().any(|member| is_padded(&member.ty))
        }
        _ => !is_aligned(ty) || is_padded(&ty.part(0)),
    }
}

impl Writer<'_> {
    /// A type as a uniform has it. Short elements and columns become vectors of four.
    pub(super) fn padded_type(&mut self, ty: &Ty) -> String {
        let element = match (ty, ty.part(0)) {
            _ if !is_padded(ty) => return self.ty(ty),
            (Ty::Struct(structure), _) => return self.twin(ty, structure),
            (_, Ty::Number(scalar, _)) => self.ty(&Ty::Number(scalar, 4)),
            (_, element) => self.padded_type(&element),
        };
        format!("array<{element}, {}>", ty.count().unwrap_or(0))
    }

    /// The value of type `ty` that an expression of the padded type holds.
    fn unpadded(&mut self, padded: Expression, ty: &Ty) -> Value {
        match ty {
            _ if !is_padded(ty) => Value::new(padded, ty),
            Ty::Struct(structure) => {
                Value::new(Expression::call(self.converter(structure), [padded].into()), ty)
            }
            _ => {
                let element = ty.part(0);
                let parts = (0..ty.count().unwrap_or(0)).map(|index| {
                    let own = padded.clone().index(&Expression::atom(format!("{index}")));
                    match element {
                        Ty::Number(_, len) => Value::new(own.member(&"xy"[..len]), &element),
                        _ => self.unpadded(own, &element),
                    }
                });
                let parts = parts.collect();
                self.construct(ty, parts)
            }
        }
    }

    /// `rl_cel_from_std140` for `Cel`.
    fn converter(&self, structure: &Structure) -> String {
        self.names.helper(&format!("{}_from_std140", snake_case(&structure.name)))
    }

    /// The name of a struct's twin. The text gets that and the function that converts it.
    fn twin(&mut self, ty: &Ty, structure: &Structure) -> String {
        let (mut fields, mut values) = (String::new(), Vec::new());
        for (index, member) in structure.members.iter().enumerate() {
            // On the first field, the attribute rounds the whole struct's size up.
            let attribute =
                if index == 0 || matches!(member.ty, Ty::Struct(_)) { "@align(16) " } else { "" };
            let name = self.names.member(&member.name);
            fields += &format!("    {attribute}{name}: {},\n", self.padded_type(&member.ty));
            values.push(self.unpadded(Expression::atom("padded").member(&name), &member.ty));
        }
        let plain = self.ty(ty);
        let (twin, converter) = (format!("{plain}Std140"), self.converter(structure));
        let doc =
            format!("{plain} as a uniform buffer holds it. Declare this one in a var<uniform>.");
        let item = format!(
            "{}struct {twin} {{\n{fields}}}\n\n{}{}{}}}\n",
            comment(&doc, 0),
            comment(&format!("The {plain} that a uniform holds."), 0),
            self.header(&converter, [format!("padded: {twin}")].into(), ty),
            self.construct(ty, values).text.statement(1, "return ", ";"),
        );
        self.text.declare("structs", &twin, self.place, item);
        twin
    }
}
