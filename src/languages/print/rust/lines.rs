//! Statements as text, before they are indented and wrapped.

use crate::ir::module::Name;
use crate::languages::print::expression::{Expression, filled};
use std::format;
use std::string::String;
use std::vec::Vec;

/// `shader!` recurses for each statement that it names, so those past this many go into a block.
const MOST_NAMED: usize = 64;

pub struct Line {
    pub comment: Name,
    /// What stands before the value, such as `let x = `.
    pub start: String,
    pub value: Expression,
    /// The body, if it is a loop.
    pub body: Option<Vec<Line>>,
}

impl Line {
    /// Whether `shader!` hands a doc comment on this statement to the shader.
    fn takes_doc(&self) -> bool {
        self.body.is_none() && !self.start.contains(['.', '['])
    }

    /// How much of the recursion limit it takes.
    fn weight(&self) -> usize {
        if self.start.starts_with("let ") { 1 } else { 3 }
    }
}

/// Statements, and then any final expression with its comment. `named` is how much of the recursion limit
/// is spent.
pub fn text(
    lines: &[Line],
    last: Option<(&str, &Expression)>,
    depth: usize,
    mut named: usize,
) -> String {
    let (mut text, mut inner) = (String::new(), depth);
    for (number, line) in lines.iter().enumerate() {
        // Only `shader!` knows a loop over `up_to`.
        if named >= MOST_NAMED
            && inner == depth
            && lines[number..].iter().all(|own| own.body.is_none())
        {
            text += &Expression::atom("{").statement(depth, "", "");
            inner += 1;
        }
        named += line.weight();
        text += &filled(
            &line.comment,
            inner,
            if inner == depth && line.takes_doc() { "///" } else { "//" },
        );
        text +=
            &line.value.statement(inner, &line.start, if line.body.is_some() { " {" } else { ";" });
        if let Some(body) = &line.body {
            text += &format!("{}{}", self::text(body, None, inner + 1, named), closing(inner));
        }
    }
    text.extend(
        last.map(|(comment, value)| filled(comment, inner, "//") + &value.statement(inner, "", "")),
    );
    if inner == depth { text } else { text + &closing(depth) }
}

fn closing(depth: usize) -> String {
    Expression::atom("}").statement(depth, "", "")
}
