//! Calls of the wrappers for Unity's Shader Graph, as its Custom Function node makes them.

use crate::harness::Call;
use rimlight::catalog::{self, Function};

pub const MAX_HALF: f32 = 65504.0;

/// The functions that have wrappers. A port cannot hold an integer result.
pub fn wrapped() -> impl Iterator<Item = &'static Function> {
    catalog::all().iter().filter(|function| !function.integer_outputs().contains(&true))
}

/// The wrapper takes the catalog's flattened parameters in order, then an `out` for each result.
/// `precision` is `float` or `half`.
pub fn call<'a>(function: &'a Function, precision: &str) -> Call<'a> {
    let size = |length: usize| if length == 1 { String::new() } else { length.to_string() };
    let mut arguments = Vec::new();
    for parameter in function.parameters() {
        let parts = Vec::from_iter(parameter.columns.clone().map(|at| format!("given({at})")));
        let size = size(parts.len());
        arguments.push(format!("({precision}{size})float{size}({})", parts.join(", ")));
    }
    let outputs = function.output_names();
    let ports =
        outputs.chunk_by(|_, next| [".y", ".z", ".w"].iter().any(|end| next.ends_with(end)));
    let (mut declarations, mut results) = (String::new(), Vec::new());
    for (number, port) in ports.enumerate() {
        declarations += &format!("{precision}{} port{number};\n", size(port.len()));
        arguments.push(format!("port{number}"));
        let parts = if port.len() == 1 { &[""] } else { &[".x", ".y", ".z", ".w"][..port.len()] };
        results.extend(parts.iter().map(|part| format!("port{number}{part}")));
    }
    let (name, arguments) = (function.name(), arguments.join(", "));
    let mut statements = format!("{declarations}rl_{name}_{precision}({arguments});\n");
    statements
        .extend(results.iter().enumerate().map(|(at, own)| format!("found[{at}] = {own};\n")));
    Call { function, statements }
}

/// The `_half` wrapper's results, but the `_float` wrapper's where it rightly held one to the range
/// of a half. Every result can then be checked against the function's bounds.
pub fn half_call_unheld(function: &Function) -> Call<'_> {
    let [wide, half] = ["float", "half"].map(|precision| call(function, precision).statements);
    let count = function.outputs();
    let statements = format!(
        "float wide[{count}];
        {{ {wide} }}
        for (int kept = 0; kept < {count}; kept++) wide[kept] = found[kept];
        {{ {half} }}
        for (int at = 0; at < {count}; at++) {{
            bool beyond = abs(wide[at]) > {MAX_HALF:?};
            if (beyond) found[at] = found[at] == sign(wide[at]) * {MAX_HALF:?} ? wide[at] : 0.0;
        }}\n"
    );
    Call { function, statements }
}
