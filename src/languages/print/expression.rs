//! Expressions as text: where parentheses are needed, and where a long line breaks.

use std::boxed::Box;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The longest line.
const WIDTH: usize = 100;

const INDENT: usize = 4;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Choice,
    /// The languages rank these differently, so they get parentheses beside any other operator.
    Bits,
    Logic,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Atom(String),
    /// What opens the list, its items, and what closes it.
    List(String, Vec<Expression>, &'static str),
    /// Operands of one precedence from left to right, each after its operator.
    Chain(Precedence, Vec<(&'static str, Expression)>),
    Prefix(String, Box<Expression>),
}

impl Expression {
    pub fn atom(text: impl Into<String>) -> Self {
        Self::Atom(text.into())
    }

    pub fn call(name: impl Into<String>, arguments: Vec<Self>) -> Self {
        Self::List(name.into() + "(", arguments, ")")
    }

    pub fn prefix(operator: &str, operand: Self) -> Self {
        Self::Prefix(operator.into(), Box::new(operand.above(Precedence::Prefix)))
    }

    pub fn member(self, name: &str) -> Self {
        Self::Atom(format!("{}.{name}", self.above(Precedence::Prefix).flat()))
    }

    pub fn index(self, index: &Self) -> Self {
        Self::Atom(format!("{}[{}]", self.above(Precedence::Prefix).flat(), index.flat()))
    }

    /// Without the parentheses that an operator gave it.
    pub fn unbracketed(self) -> Self {
        match self {
            Self::List(open, mut items, _) if open == "(" && items.len() == 1 => items.remove(0),
            other => other,
        }
    }

    /// The right operand keeps its parentheses even where algebra would drop them, since floats
    /// round differently without. WGSL refuses to mix `&&` with `||`.
    pub fn binary(left: Self, operator: &'static str, level: Precedence, right: Self) -> Self {
        let goes_on = |earlier: &str| match level {
            Precedence::Comparison => false,
            Precedence::Bits | Precedence::Logic => {
                earlier == operator && !["<<", ">>"].contains(&operator)
            }
            _ => true,
        };
        let tightest = if level == Precedence::Bits { Precedence::Product } else { level };
        let mut chain = match left {
            Self::Chain(own, chain) if own == level && goes_on(chain[1].0) => chain,
            _ => vec![("", left.above(tightest))],
        };
        chain.push((operator, right.above(tightest)));
        Self::Chain(level, chain)
    }

    pub fn choice(mask: Self, yes: Self, no: Self) -> Self {
        let arms = [("", mask), ("?", yes), (":", no)];
        let level = Precedence::Choice;
        Self::Chain(level, arms.map(|(operator, arm)| (operator, arm.above(level))).into())
    }

    /// In parentheses, unless it binds more tightly than `level`.
    fn above(self, level: Precedence) -> Self {
        let own = match self {
            Self::Atom(_) | Self::List(..) => Precedence::Atom,
            Self::Prefix(..) => Precedence::Prefix,
            Self::Chain(own, _) => own,
        };
        if own > level { self } else { Self::call("", vec![self]) }
    }

    pub fn flat(&self) -> String {
        match self {
            Self::Atom(text) => text.clone(),
            Self::Prefix(operator, operand) => format!("{operator}{}", operand.flat()),
            Self::List(open, items, close) => {
                let items: Vec<String> = items.iter().map(Self::flat).collect();
                format!("{open}{}{close}", items.join(", "))
            }
            Self::Chain(_, chain) => {
                let rest =
                    chain[1..].iter().map(|(op, operand)| format!(" {op} {}", operand.flat()));
                chain[0].1.flat() + &rest.collect::<String>()
            }
        }
    }

    /// Whole lines: `before`, the expression, and `after`, indented by `depth` levels.
    pub fn statement(&self, depth: usize, before: &str, after: &str) -> String {
        let indent = " ".repeat(depth * INDENT);
        let line = format!("{indent}{before}{}{after}\n", self.flat());
        if line.len() <= WIDTH + 1 {
            return line;
        }
        match self {
            Self::Atom(_) => line,
            Self::List(_, items, _) if items.is_empty() => line,
            Self::Prefix(operator, operand) => {
                operand.statement(depth, &format!("{before}{operator}"), after)
            }
            Self::List(open, items, close) => {
                let last = items.len().saturating_sub(1);
                let lines = items.iter().enumerate().map(|(index, item)| {
                    item.statement(depth + 1, "", if index < last { "," } else { "" })
                });
                let lines: String = lines.collect();
                let (open, close) = (open.trim_end(), close.trim_start());
                format!("{indent}{before}{open}\n{lines}{indent}{close}{after}\n")
            }
            Self::Chain(_, chain) => {
                let rest = chain.iter().enumerate().skip(1).map(|(index, (operator, operand))| {
                    let end = if index == chain.len() - 1 { after } else { "" };
                    operand.statement(depth + 1, &format!("{operator} "), end)
                });
                chain[0].1.statement(depth, before, "") + &rest.collect::<String>()
            }
        }
    }
}

/// A doc comment as a shader's comment.
pub(super) fn comment(doc: &str, depth: usize) -> String {
    // A backslash at the end of a line would carry the comment on to the next, and GLSL ES 1.00 has
    // only ASCII.
    let text = crate::ir::prose(doc).join("\n").replace('`', "").replace('\\', "/");
    filled(&text.replace(|c: char| !c.is_ascii(), "?"), depth, "//")
}

/// The text before any heading or example, refilled into lines that start with `marker`.
pub(super) fn filled(doc: &str, depth: usize, marker: &str) -> String {
    let start = format!("{}{marker}", " ".repeat(depth * INDENT));
    let prose = crate::ir::prose(doc);
    let paragraphs = prose.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let filled = paragraphs.map(|lines| {
        let (mut text, mut line) = (String::new(), start.clone());
        for word in lines.iter().flat_map(|line| line.split_whitespace()) {
            if line.len() + 1 + word.len() > WIDTH {
                text += &(core::mem::replace(&mut line, start.clone()) + "\n");
            }
            line += &format!(" {word}");
        }
        text + &line + "\n"
    });
    filled.collect::<Vec<String>>().join(&format!("{start}\n"))
}
