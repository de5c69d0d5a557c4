//! Statements as text, before they are indented and wrapped.

use crate::catalog::comment::{MARK, states_domains};
use crate::ir::module::Name;
use crate::languages::print::expression::{self, Expression};
use std::string::String;
use std::vec::Vec;

#[derive(Clone, Debug)]
pub enum Line {
    Blank,
    Comment(Name),
    /// What stands before an expression, the expression, and what follows it.
    Code(String, Expression, &'static str),
    /// Lines one level further in.
    Nested(Vec<Line>),
}

impl Line {
    pub fn plain(text: impl Into<String>, end: &'static str) -> Self {
        Self::Code(text.into(), Expression::atom(""), end)
    }

    /// Its text without the semicolon, if it is a statement that can stand in the head of a `for`.
    pub fn clause(&self) -> Option<String> {
        match self {
            Self::Code(before, value, ";") => Some(before.clone() + &value.flat()),
            _ => None,
        }
    }
}

pub fn text(lines: &[Line], depth: usize) -> String {
    let each = lines.iter().map(|line| match line {
        Line::Blank => "\n".into(),
        Line::Comment(note) => comment(note, depth),
        Line::Code(before, value, after) => value.statement(depth, before, after),
        Line::Nested(inner) => text(inner, depth + 1),
    });
    each.collect()
}

/// A comment, line for line. Any domains are left out, since those are printed with the port's names.
pub fn comment(note: &str, depth: usize) -> String {
    let kept = note.lines().map(|line| match line.rsplit_once(MARK) {
        Some((prose, _)) if states_domains(line) => prose,
        _ => line,
    });
    // The printer of docs would take these marks for the start of a heading or an example.
    kept.map(|line| expression::comment(line.trim_start_matches(['#', '`', ' ']), depth)).collect()
}
