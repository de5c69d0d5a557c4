//! Statements as text, before they are indented and wrapped.

use crate::ir::module::Name;
use crate::languages::print::expression::{Expression, filled};
use std::format;
use std::string::String;
use std::vec::Vec;

/// How deeply `shader!` may recurse for a function's attributes, parameters and statements. The compiler
/// stops at 128, and the macro needs some levels of its own.
pub const MOST_DEPTH: usize = 96;

pub struct Line {
    pub comment: Name,
    /// What stands before the value, such as `let x = `.
    pub start: String,
    pub value: Expression,
    /// The body, if it is a loop.
    pub body: Option<Vec<Line>>,
}

/// The names in some code, and its numbers.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn has_name(value: &Expression, name: &str) -> bool {
    words(&value.flat()).any(|word| word == name)
}

impl Line {
    /// The variable that it declares.
    fn declared(&self) -> Option<&str> {
        self.start.strip_prefix("let ")?.split(' ').rev().nth(2)
    }

    pub fn is_constant(&self) -> bool {
        self.declared().is_some() && !self.is_mutable()
    }

    fn is_mutable(&self) -> bool {
        self.start.starts_with("let mut ")
    }

    fn inner(&self) -> &[Self] {
        self.body.as_deref().unwrap_or_default()
    }

    pub fn mentions(&self, name: &str) -> bool {
        words(&self.start).any(|word| word == name)
            || has_name(&self.value, name)
            || self.inner().iter().any(|own| own.mentions(name))
    }

    fn writes(&self, name: &str) -> bool {
        words(&self.start).next() == Some(name) || self.inner().iter().any(|own| own.writes(name))
    }

    /// Shortens `flag = flag | mask` to `flag = mask`, for a flag that holds nowhere yet.
    fn drop_flag(&mut self, flag: &str) {
        if let Expression::Chain(_, chain) = &self.value
            && let [(_, old), ("|", mask)] = &chain[..]
            && self.start == format!("{flag} = ")
            && old.flat() == flag
        {
            self.value = mask.clone().unbracketed();
        }
    }

    /// Whether `shader!` hands a doc comment on this statement to the shader.
    fn takes_doc(&self) -> bool {
        self.body.is_none() && !self.start.contains(['.', '['])
    }

    /// How much deeper `shader!` has recursed after it.
    fn depth(&self) -> usize {
        if self.declared().is_some() { 1 } else { 3 }
    }
}

/// How deeply `shader!` recurses for some statements. A loop recurses for each mutable variable too.
fn depth(lines: &[Line], mut mutable: usize) -> usize {
    let (mut spent, mut deepest) = (0, 0);
    for line in lines {
        (spent, mutable) = (spent + line.depth(), mutable + usize::from(line.is_mutable()));
        let inner = line.body.as_ref().map_or(0, |body| 2 + mutable.max(depth(body, mutable)));
        deepest = deepest.max(spent + inner);
    }
    deepest
}

/// Two comments as one.
pub fn joined(first: &str, second: &str) -> Name {
    format!("{first}\n{second}").trim().into()
}

/// Declares each variable where it gets the first value that is read, and as mutable only if that changes.
pub fn tidy(lines: &mut Vec<Line>) {
    lines.iter_mut().filter_map(|line| line.body.as_mut()).for_each(tidy);
    let mut at = 0;
    while let Some((line, later)) = lines[at..].split_first_mut() {
        if let Some(name) = line.declared().filter(|_| line.is_mutable()) {
            let mut next = later.iter_mut().find(|own| own.mentions(name));
            if let Some(next) = &mut next
                && line.value.flat().ends_with(".lift_mask(false)")
                && matches!(line.value, Expression::Atom(_))
            {
                next.drop_flag(name);
            }
            let overwrites =
                |own: &&mut Line| own.start == format!("{name} = ") && !has_name(&own.value, name);
            if let Some(next) = next.filter(overwrites) {
                (next.start, next.comment) =
                    (line.start.clone(), joined(&line.comment, &next.comment));
                lines.remove(at);
                continue;
            }
            if !later.iter().any(|own| own.writes(name)) {
                line.start = format!("let {name} = ");
            }
        }
        at += 1;
    }
}

/// The final expression with its comment. If the last statement only gives it a name, it replaces that.
pub fn ending(lines: &mut Vec<Line>, comment: Name, value: Expression) -> (Name, Expression) {
    match lines.pop_if(|line| line.declared() == Some(&value.flat())) {
        Some(line) => ending(lines, joined(&line.comment, &comment), line.value),
        None => (comment, value),
    }
}

/// A function's body as text.
#[derive(Default)]
pub struct Body {
    pub text: String,
    /// Whether some statements are in a block, which `shader!` passes on as it is.
    pub has_blocks: bool,
}

impl Body {
    /// `spent` is how deeply `shader!` has recursed before the body.
    pub fn new(lines: &[Line], (comment, last): &(Name, Expression), spent: usize) -> Self {
        let mut body = Self { has_blocks: spent + depth(lines, 0) > MOST_DEPTH, ..Self::default() };
        body.statements(lines, Some(last), 2);
        body.text += &(filled(comment, 2, "//") + &last.statement(2, "", ""));
        body
    }

    fn add(&mut self, code: &str, indent: usize) {
        self.text += &Expression::atom(code).statement(indent, "", "");
    }

    fn statements(&mut self, mut lines: &[Line], last: Option<&Expression>, indent: usize) {
        while let [line, later @ ..] = lines {
            // Only `shader!` knows a loop over `up_to`, so none can be in a block.
            let (run, rest) =
                lines.split_at(lines.iter().take_while(|own| own.body.is_none()).count());
            if self.has_blocks && run.len() > 2 {
                let is_needed = |name: &str| {
                    rest.iter().any(|own| own.mentions(name))
                        || last.is_some_and(|own| has_name(own, name))
                };
                self.block(run, is_needed, rest, indent);
                lines = rest;
            } else {
                self.line(line, if line.takes_doc() { "///" } else { "//" }, indent);
                lines = later;
            }
        }
    }

    fn line(&mut self, line: &Line, marker: &str, indent: usize) {
        let end = if line.body.is_some() { " {" } else { ";" };
        self.text += &(filled(&line.comment, indent, marker)
            + &line.value.statement(indent, &line.start, end));
        if let Some(body) = &line.body {
            self.statements(body, None, indent + 1);
            self.add("}", indent);
        }
    }

    /// Some statements as one, which gives the variables that the `rest` needs.
    fn block(
        &mut self,
        run: &[Line],
        is_needed: impl Fn(&str) -> bool,
        rest: &[Line],
        indent: usize,
    ) {
        let names: Vec<&str> =
            run.iter().filter_map(Line::declared).filter(|own| is_needed(own)).collect();
        let all =
            if let [only] = names[..] { only.into() } else { format!("({})", names.join(", ")) };
        self.add(&if names.is_empty() { "{".into() } else { format!("let {all} = {{") }, indent);
        run.iter().for_each(|line| self.line(line, "//", indent + 1));
        if !names.is_empty() {
            self.add(&all, indent + 1);
        }
        self.add("};", indent);
        for name in names.iter().filter(|name| rest.iter().any(|own| own.writes(name))) {
            self.add(&format!("let mut {name} = {name};"), indent);
        }
    }
}
