//! The HLSL functions that the Custom Function node of Unity's Shader Graph calls.
//!
//! The node adds `_float` or `_half` to a name, by its precision. It has no structs, arrays or
//! integers, and takes results as `out` parameters.

use super::function::Writer;
use crate::ir::module::{Access, Leaf, Scalar, Ty};
use crate::languages::print::expression::Expression;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The largest finite half. A larger result would become infinite.
const MAX_HALF: f32 = 65504.0;

/// A port of the node: a parameter or a result, or one field of it.
struct Port {
    name: String,
    /// Where the wrapped call has it: `material.smoothness`.
    place: String,
    ty: Ty,
}

impl Writer<'_> {
    /// The ports of a variable. With `in_full`, and in an array, a port is named by its whole path.
    fn ports(&self, variable: &str, ty: &Ty, in_full: bool) -> Vec<Port> {
        let port = |leaf: Leaf| {
            let is_short = !in_full && leaf.first_numbered().is_none();
            let name = if is_short { leaf.member_name(variable) } else { leaf.path(variable) };
            let step = |access: &Access| match access.is_member() {
                true => format!(".{}", self.names.member(&access.name())),
                false => format!("[{}]", access.index),
            };
            Port {
                name: self.names.member(&name),
                place: self.names.member(variable)
                    + &leaf.accesses.iter().map(step).collect::<String>(),
                ty: Ty::Number(Scalar::F32, leaf.columns.len()),
            }
        };
        ty.leaves().into_iter().map(port).collect()
    }

    fn input_ports(&self, parameter: usize) -> Vec<Port> {
        let local = &self.routine.locals[parameter];
        self.ports(&local.name, &local.ty, false)
    }

    fn output_ports(&self) -> Vec<Port> {
        self.ports("result", &self.routine.result, true)
    }

    pub(in super::super) fn float_wrapper(&mut self) -> String {
        let (routine, name) = (self.routine, self.names.function(self.plan, self.function));
        let (mut parameters, mut arguments, mut body) = (Vec::new(), Vec::new(), String::new());
        for (number, local) in routine.locals[..routine.parameters.len()].iter().enumerate() {
            let (variable, ports) = (self.names.member(&local.name), self.input_ports(number));
            parameters.extend(ports.iter().map(|port| self.typed(&port.name, &port.ty)));
            if matches!(local.ty, Ty::Struct(_) | Ty::Array(..)) {
                body += &format!("    {};\n", self.typed(&variable, &local.ty));
                body.extend(
                    ports.iter().map(|port| format!("    {} = {};\n", port.place, port.name)),
                );
            }
            arguments.push(Expression::atom(match local.ty {
                Ty::Number(Scalar::U32, 1) => format!("(uint)max({variable}, 0.0)"),
                _ => variable,
            }));
        }
        let (call, ports) = (Expression::call(name, arguments), self.output_ports());
        parameters
            .extend(ports.iter().map(|port| format!("out {}", self.typed(&port.name, &port.ty))));
        if matches!(routine.result, Ty::Struct(_)) {
            body += &call.statement(1, &(self.typed("result", &routine.result) + " = "), ";");
            body.extend(ports.iter().map(|port| format!("    {} = {};\n", port.name, port.place)));
        } else {
            body += &call.statement(1, "result = ", ";");
        }
        format!("\n{}{body}}}\n", self.header(&format!("{name}_float"), parameters, &Ty::Void))
    }

    /// Calls the `_float` wrapper, which widens the arguments.
    pub(in super::super) fn half_wrapper(&mut self) -> String {
        let (names, name) = (self.names, self.names.function(self.plan, self.function));
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for port in (0..self.routine.parameters.len()).flat_map(|number| self.input_ports(number)) {
            parameters.push(format!("{} {}", names.half.floats(port.ty.size()), port.name));
            arguments.push(Expression::atom(port.name));
        }
        let (mut declarations, mut narrowings) = (String::new(), String::new());
        for Port { name, ty, .. } in self.output_ports() {
            let (wide, half) = (format!("wide_{name}"), names.half.floats(ty.size()));
            parameters.push(format!("out {half} {name}"));
            declarations += &format!("    {};\n", self.typed(&wide, &ty));
            narrowings +=
                &format!("    {name} = ({half})clamp({wide}, -{MAX_HALF:?}, {MAX_HALF:?});\n");
            arguments.push(Expression::atom(wide));
        }
        let call = Expression::call(format!("{name}_float"), arguments).statement(1, "", ";");
        let header = self.header(&format!("{name}_half"), parameters, &Ty::Void);
        format!("\n{header}{declarations}{call}{narrowings}}}\n")
    }
}
