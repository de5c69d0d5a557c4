//! Expressions, which every language writes alike.

use super::Parser;
use super::number::{has_64_bits, literal};
use crate::ir::{Language, Place};
use crate::languages::read::limits;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Binary, Expr, ExprForm, LIBRARY, Name, TypeName, Unary, unqualified,
};
use crate::languages::read::token::{Class, INFINITY};
use crate::languages::read::type_names;
use std::boxed::Box;
use std::format;
use std::vec;
use std::vec::Vec;

/// The precedence of `+`.
const SUM: u8 = 10;

/// The operator of this spelling, and its precedence.
fn operator(text: &str) -> Option<(Binary, u8)> {
    Some(match text {
        "||" => (Binary::Or, 1),
        "^^" => (Binary::Unequal, 2),
        "&&" => (Binary::And, 3),
        "|" => (Binary::BitOr, 4),
        "^" => (Binary::BitXor, 5),
        "&" => (Binary::BitAnd, 6),
        "==" => (Binary::Equal, 7),
        "!=" => (Binary::Unequal, 7),
        "<" => (Binary::Less, 8),
        "<=" => (Binary::AtMost, 8),
        ">" => (Binary::Greater, 8),
        ">=" => (Binary::AtLeast, 8),
        "<<" => (Binary::ShiftLeft, 9),
        ">>" => (Binary::ShiftRight, 9),
        "+" => (Binary::Add, SUM),
        "-" => (Binary::Sub, SUM),
        "*" => (Binary::Mul, 11),
        "/" => (Binary::Div, 11),
        "%" => (Binary::Rem, 11),
        _ => return None,
    })
}

impl Parser<'_> {
    /// An expression, in which a comma is an operator.
    pub(super) fn sequence(&mut self) -> Result<Expr> {
        let place = self.place();
        let mut all = vec![self.expression()?];
        while self.eat(",") {
            all.push(self.expression()?);
        }
        Ok(if all.len() == 1 {
            all.remove(0)
        } else {
            Expr { place, form: ExprForm::Sequence(all) }
        })
    }

    /// An expression that ends at a comma.
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let left = parser.binary(0)?;
            let (place, text) = (parser.place(), parser.text(0));
            let form = if parser.eat("?") {
                let yes = parser.sequence()?;
                parser.expect(":")?;
                ExprForm::Conditional(Box::new([left, yes, parser.expression()?]))
            } else if let Some(before) = text.strip_suffix('=') {
                parser.advance();
                parser.note_written(&left);
                let operator = operator(before).map(|(operator, _)| operator);
                if let (Some(name), None | Some(Binary::Add | Binary::Sub)) =
                    (left.root(), operator)
                {
                    // The target was counted as a read when it was parsed.
                    let reads = parser.parsed.reads.entry(name.clone());
                    reads.and_modify(|count| *count = count.saturating_sub(1));
                }
                ExprForm::Assign(operator, Box::new(left), Box::new(parser.expression()?))
            } else {
                return Ok(left);
            };
            Ok(Expr { place, form })
        })
    }

    /// An expression that ends at a `>`.
    pub(super) fn sum(&mut self) -> Result<Expr> {
        self.nested(|parser| parser.binary(SUM))
    }

    /// A chain of operators of at least this precedence.
    fn binary(&mut self, precedence: u8) -> Result<Expr> {
        let outer = core::mem::take(&mut self.height);
        let mut left = self.unary()?;
        while let Some((operator, own)) =
            operator(self.text(0)).filter(|(_, own)| *own >= precedence)
        {
            let place = self.place();
            self.advance();
            let right = self.binary(own + 1)?;
            left = self.link(place, ExprForm::Binary(operator, Box::new(left), Box::new(right)))?;
        }
        self.height = self.height.max(outer);
        Ok(left)
    }

    /// One more link of a chain. Chains are parsed by loops, but whatever walks them recurses.
    fn link(&mut self, place: Place, form: ExprForm) -> Result<Expr> {
        self.height += 1;
        if self.height > limits::CHAIN {
            let cause = format!("this chain of operators passes the limit of {}", limits::CHAIN);
            return Err(place.error(cause));
        }
        Ok(Expr { place, form })
    }

    fn note_written(&mut self, target: &Expr) {
        self.parsed.written.extend(target.root().map(|name| unqualified(name).into()));
    }

    fn note_passed<'e>(&mut self, callee: &Name, arguments: impl Iterator<Item = &'e Expr>) {
        let variables = arguments.enumerate().filter_map(|(at, own)| Some((at, own.root()?)));
        self.parsed
            .passed
            .extend(variables.map(|(at, variable)| (callee.clone(), at, variable.clone())));
    }

    fn unary(&mut self) -> Result<Expr> {
        let (place, text) = (self.place(), self.text(0));
        if self.is_cast() {
            self.advance();
            let ty = self.type_name()?;
            self.expect(")")?;
            let form = ExprForm::Cast(ty, Box::new(self.nested(Self::unary)?));
            return Ok(Expr { place, form });
        }
        if !["+", "-", "!", "~", "&", "*", "++", "--"].contains(&text) {
            return self.postfix();
        }
        self.advance();
        let operand = Box::new(self.nested(Self::unary)?);
        if ["&", "++", "--"].contains(&text) {
            self.note_written(&operand);
        }
        let one = || Box::new(Expr::int(place.clone(), 1));
        let form = match text {
            "-" => ExprForm::Unary(Unary::Negate, operand),
            "!" => ExprForm::Unary(Unary::Not, operand),
            "~" => ExprForm::Unary(Unary::Complement, operand),
            "&" => ExprForm::Unary(Unary::AddressOf, operand),
            "*" => ExprForm::Unary(Unary::Dereference, operand),
            "++" => ExprForm::Assign(Some(Binary::Add), operand, one()),
            "--" => ExprForm::Assign(Some(Binary::Sub), operand, one()),
            _ => return Ok(*operand),
        };
        Ok(Expr { place, form })
    }

    /// Whether the likes of `(float3) x` come next, rather than a name in brackets.
    fn is_cast(&self) -> bool {
        let has_casts = matches!(self.language, Language::Hlsl | Language::Metal);
        let mut last = 1 + usize::from(self.text(1) == "unsigned" && self.is_word(2));
        while self.text(last + 1) == "::" {
            last += 2;
        }
        if !(has_casts && self.text(0) == "(" && self.is_word(last) && self.text(last + 1) == ")") {
            return false;
        }
        match self.text(last + 2) {
            "-" | "+" => type_names::built_in(self.text(last), self.language).is_some(),
            "(" | "!" | "~" => true,
            _ => self
                .peek(last + 2)
                .is_some_and(|next| matches!(next.class, Class::Word | Class::Number)),
        }
    }

    fn postfix(&mut self) -> Result<Expr> {
        let mut whole = self.primary()?;
        loop {
            let (place, text) = (self.place(), self.text(0));
            let form = if self.eat(".") || self.eat("->") {
                let name = self.word()?;
                let mut arguments = Vec::new();
                // `bytes.Load<T>(at)` is taken as `bytes.Load(at, T())`.
                if ["Load", "Store"].contains(&&*name) && self.eat("<") {
                    let form = ExprForm::Call(self.type_name()?, Vec::new());
                    arguments
                        .extend((&*name == "Load").then(|| Expr { place: place.clone(), form }));
                    self.expect(">")?;
                }
                if self.eat("(") {
                    arguments.splice(..0, self.list(")", Self::expression)?);
                    self.note_passed(&name, [&whole].into_iter().chain(&arguments));
                    ExprForm::Method(Box::new(whole), name, arguments)
                } else {
                    ExprForm::Member(Box::new(whole), name)
                }
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                ExprForm::Index(Box::new(whole), Box::new(index))
            } else if self.eat("++") || self.eat("--") {
                self.note_written(&whole);
                ExprForm::Postfix(
                    if text == "++" { Binary::Add } else { Binary::Sub },
                    Box::new(whole),
                )
            } else {
                return Ok(whole);
            };
            whole = self.link(place, form)?;
        }
    }

    fn primary(&mut self) -> Result<Expr> {
        let (place, text) = (self.place(), self.text(0));
        let form = if self.eat("(") {
            let inner = self.sequence()?;
            self.expect(")")?;
            return Ok(inner);
        } else if !self.is_wgsl() && self.eat("{") {
            ExprForm::List(self.list("}", Self::expression)?)
        } else if self.language == Language::Metal && text == "." && self.text(2) == "=" {
            self.advance();
            let name = self.word()?;
            self.advance();
            ExprForm::Designated(name, Box::new(self.expression()?))
        } else if self.eat(INFINITY) {
            let bits = Expr::int(place.clone(), f32::INFINITY.to_bits().into());
            ExprForm::Call(TypeName::Named("asfloat".into(), None), vec![bits])
        } else if self.eat("true") || self.eat("false") {
            ExprForm::Bool(text == "true")
        } else if self.peek(0).is_some_and(|token| token.class == Class::Number) {
            self.advance();
            if has_64_bits(text, self.language) {
                return Err(
                    place.error(format!("`{text:.40}` has 64 bits, and such numbers are not read"))
                );
            }
            literal(text, self.language)
                .ok_or_else(|| place.error(format!("`{text:.40}` is not a number")))?
        } else if self.is_word(0) || text == "::" {
            self.named()?
        } else {
            return Err(self.unexpected("a value"));
        };
        Ok(Expr { place, form })
    }

    /// A variable, a call or a constructor.
    fn named(&mut self) -> Result<ExprForm> {
        let (is_of_library, name) = (self.is_at_library(), self.path()?);
        let mut ahead = 0;
        while let Some(after) = self.past_group(ahead).filter(|_| self.text(ahead) == "[") {
            ahead = after;
        }
        let makes_array = ahead > 0 && self.text(ahead) == "(";
        let callee = if self.is_template(&name, 0) {
            self.template(name)?
        } else if makes_array {
            self.dimensions(TypeName::Named(name, None))?
        } else if self.text(0) == "(" && is_of_library {
            TypeName::Named(format!("{LIBRARY}{name}").into(), None)
        } else if self.text(0) == "(" || (self.language == Language::Metal && self.text(0) == "{") {
            TypeName::Named(name, None)
        } else {
            *self.parsed.reads.entry(name.clone()).or_default() += 1;
            return Ok(ExprForm::Name(name));
        };
        if !self.is_wgsl() && self.text(0) == "{" {
            return Ok(ExprForm::Cast(callee, Box::new(self.primary()?)));
        }
        self.expect("(")?;
        let arguments: Vec<Expr> = self.list(")", Self::expression)?;
        if let TypeName::Named(name, _) = &callee {
            self.note_passed(name, arguments.iter());
        }
        Ok(ExprForm::Call(callee, arguments))
    }
}
