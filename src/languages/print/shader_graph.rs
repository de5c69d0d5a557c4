//! The HLSL functions that the Custom Function node of Unity's Shader Graph calls.
//!
//! The node adds `_float` or `_half` to a name, by its precision. It has no structs, and takes
//! results as `out` parameters.

use super::expression::{Expression, comment};
use super::spelling::Spelling;
use crate::catalog::Function;
use crate::math::internal::Type;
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
    ty: Type,
}

/// Both wrappers of each function.
pub(super) fn wrappers(spelling: &Spelling, functions: &[Function]) -> String {
    let mut text =
        String::from("\n// Wrappers for the Custom Function node of Unity's Shader Graph.\n");
    text.extend(functions.iter().map(|function| float_wrapper(spelling, function)));
    text += "\n";
    text += &comment(
        "The same for a node of half precision. They compute in 32 bits, and hold each result to \
         the range of a half.",
        0,
    );
    text.extend(functions.iter().map(|function| half_wrapper(spelling, function)));
    text
}

fn input_ports(spelling: &Spelling, parameter: &str, ty: Type) -> Vec<Port> {
    let ports = ty.leaves().into_iter().map(|(path, ty)| {
        let place = spelling.member(&spelling.variable(parameter), &path);
        Port { name: place.rsplit('.').next().unwrap_or(&place).into(), place, ty }
    });
    ports.collect()
}

fn output_ports(spelling: &Spelling, ty: Type) -> Vec<Port> {
    let ports = ty.leaves().into_iter().map(|(path, ty)| {
        let place = spelling.member("result", &path);
        Port { name: place.replace('.', "_"), place, ty }
    });
    ports.collect()
}

fn float_wrapper(spelling: &Spelling, function: &Function) -> String {
    let (program, name) = (function.program(), spelling.function(function.name()));
    let (mut parameters, mut arguments, mut body) = (Vec::new(), Vec::new(), String::new());
    for (parameter, ty) in &program.parameters {
        let (variable, ports) =
            (spelling.variable(parameter), input_ports(spelling, parameter, *ty));
        parameters.extend(ports.iter().map(|port| spelling.typed(&port.name, port.ty)));
        if matches!(ty, Type::Struct(_)) {
            body += &format!("    {};\n", spelling.typed(&variable, *ty));
            body.extend(ports.iter().map(|port| format!("    {} = {};\n", port.place, port.name)));
        }
        arguments.push(Expression::atom(variable));
    }
    let (call, ports) =
        (Expression::call(&name, arguments), output_ports(spelling, program.output()));
    parameters
        .extend(ports.iter().map(|port| format!("out {}", spelling.typed(&port.name, port.ty))));
    if matches!(program.output(), Type::Struct(_)) {
        body += &call.statement(1, &spelling.binding("result", program.output()), ";");
        body.extend(ports.iter().map(|port| format!("    {} = {};\n", port.name, port.place)));
    } else {
        body += &call.statement(1, "result = ", ";");
    }
    format!("\n{}{body}}}\n", spelling.header(&format!("{name}_float"), &parameters, None))
}

/// Calls the `_float` wrapper, which widens the arguments.
fn half_wrapper(spelling: &Spelling, function: &Function) -> String {
    let (program, name) = (function.program(), spelling.function(function.name()));
    let half = |ty: Type| spelling.ty(ty).replace("float", "half");
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for (parameter, ty) in &program.parameters {
        for port in input_ports(spelling, parameter, *ty) {
            parameters.push(format!("{} {}", half(port.ty), port.name));
            arguments.push(Expression::atom(port.name));
        }
    }
    let (mut declarations, mut narrowings) = (String::new(), String::new());
    for Port { name, ty, .. } in output_ports(spelling, program.output()) {
        let (wide, half) = (format!("wide_{name}"), half(ty));
        parameters.push(format!("out {half} {name}"));
        declarations += &format!("    {};\n", spelling.typed(&wide, ty));
        narrowings +=
            &format!("    {name} = ({half})clamp({wide}, -{MAX_HALF:?}, {MAX_HALF:?});\n");
        arguments.push(Expression::atom(wide));
    }
    let call = Expression::call(format!("{name}_float"), arguments).statement(1, "", ";");
    let header = spelling.header(&format!("{name}_half"), &parameters, None);
    format!("\n{header}{declarations}{call}{narrowings}}}\n")
}
