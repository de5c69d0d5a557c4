//! Expressions.

use super::Resolver;
use super::narrow::relaxed;
use super::term::Term;
use crate::catalog::Error;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{self, Action, Kind, Scalar, Statement, Ty};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Expr, ExprForm, Unary};
use std::boxed::Box;
use std::format;
use std::vec::Vec;

/// The row and the column that the likes of `m01` or `12` name in one of HLSL's matrices.
fn element(text: &str) -> Option<[usize; 2]> {
    let (first, digits) = text.strip_prefix('m').map_or((b'1', text), |digits| (b'0', digits));
    let &[row, column] = digits.as_bytes() else { return None };
    Some([row.checked_sub(first)?, column.checked_sub(first)?].map(usize::from))
}

impl Resolver<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<Term> {
        self.at(&expression.place);
        self.nested(|this| this.form(expression))
    }

    /// An expression, converted as by an assignment.
    pub(super) fn expression_as(&mut self, expression: &Expr, ty: &Ty) -> Result<Term> {
        if let ExprForm::List(items) = &expression.form {
            return self.nested(|this| this.list(items, ty));
        }
        let term = self.expression(expression)?;
        self.convert(term, ty)
    }

    fn pair(&mut self, a: &Expr, b: &Expr) -> Result<(Term, Term)> {
        let mut both = self.operands([a, b])?;
        Ok((both.remove(0), both.remove(0)))
    }

    fn form(&mut self, Expr { place, form }: &Expr) -> Result<Term> {
        match form {
            ExprForm::Float(value, suffix) => self.float_literal(*value, *suffix),
            ExprForm::Int(value, suffix) => Ok(self.integer_literal(*value, *suffix)),
            ExprForm::Bool(truth) => Ok(self.number(Scalar::Bool, (*truth).into())),
            ExprForm::Name(name) => self.variable(name),
            ExprForm::Unary(operator, operand) => {
                let term = match (operator, &operand.form) {
                    (Unary::Negate, &ExprForm::Int(value, None)) => {
                        return Ok(self.integer_literal(-value, None));
                    }
                    (Unary::Negate, &ExprForm::Float(value, suffix)) => {
                        return self.float_literal(-value, suffix);
                    }
                    _ => self.expression(operand)?,
                };
                self.at(place);
                match operator {
                    Unary::Negate => {
                        self.promoting([term], |this, [own]| this.unary(module::Unary::Negate, own))
                    }
                    Unary::Not => self.unary(module::Unary::Not, term),
                    Unary::Complement => self.promoting([term], |this, [own]| {
                        this.unary(module::Unary::Complement, own)
                    }),
                    Unary::AddressOf => Ok(Term { is_pointer: true, ..term }),
                    Unary::Dereference if self.is_address(&term) && !term.is_pointer => {
                        self.first_element(term)
                    }
                    Unary::Dereference => Ok(Term { is_pointer: false, ..term }),
                }
            }
            ExprForm::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                self.logic(*operator, a, b)
            }
            ExprForm::Binary(operator, a, b) => {
                let (a, b) = self.pair(a, b)?;
                match operator {
                    Binary::Add | Binary::Sub if self.is_address(&a) => self.moved(a, *operator, b),
                    _ => self.promoting([a, b], |this, [a, b]| this.binary(*operator, a, b)),
                }
            }
            ExprForm::Assign(operator, target, value) => {
                self.assignment(*operator, target, value, true)
            }
            ExprForm::Postfix(operator, target) => {
                let target = self.expression(target)?;
                let target = self.pinned(target, Self::varies)?;
                let before = self.saved("before", target.clone())?;
                self.assign(Some(*operator), target, self.integer_literal(1, None)).map(|()| before)
            }
            ExprForm::Conditional(parts) => self.conditional(parts),
            ExprForm::Member(whole, name) => {
                let whole = self.expression(whole)?;
                let whole = if let Ty::Array(_, None) = whole.ty {
                    self.first_element(whole)?
                } else {
                    whole
                };
                self.member(whole, name)
            }
            ExprForm::Index(whole, index) => {
                let marked = self.marked([&**whole, index])?;
                let is_variable = marked[0].0.variable().is_some();
                let mut both = self.in_order(marked, |at| at == 0 && is_variable);
                let (whole, index) = (both.remove(0), both.remove(0));
                if self.is_address(&whole) && whole.is_pointer {
                    return Ok(Term {
                        is_pointer: false,
                        ..self.moved(whole, Binary::Add, index)?
                    });
                }
                self.index(whole, index)
            }
            ExprForm::Call(callee, arguments) => self.call(callee, arguments),
            ExprForm::Method(receiver, name, arguments) => self.method(receiver, name, arguments),
            ExprForm::Cast(ty, operand) => {
                let (narrow, ty) = (self.narrow_of(Some(ty)), self.ty(ty)?);
                if let ExprForm::List(_) = operand.form {
                    return Ok(Term { narrow, ..self.expression_as(operand, &ty)? });
                }
                let operand = self.expression(operand)?;
                let cast = self.cast(operand, &ty)?.concrete();
                self.narrowed(cast, narrow)
            }
            ExprForm::List(_) | ExprForm::Designated(..) => {
                self.refuse("a list in braces needs a declared type")
            }
            ExprForm::Sequence(all) => {
                let (last, earlier) = all.split_last().expect("a sequence has expressions");
                self.each(earlier, Self::effects_of)?;
                self.expression(last)
            }
        }
    }

    /// What stands for code that cannot be resolved, which matters only if it is reached.
    pub(super) fn unread(&self, error: Error) -> Term {
        self.term(Ty::Missing(error), Kind::Zero)
    }

    /// An expression that is evaluated only under a condition, and its side effects.
    fn conditionally(&mut self, expression: &Expr) -> Result<(Vec<Statement>, Term)> {
        let place = self.place.clone();
        let resolved = self.collecting(|this| this.expression(expression));
        self.place = place;
        self.spend(0)?;
        Ok(resolved.unwrap_or_else(|error| (Vec::new(), self.unread(error))))
    }

    /// `a && b` or `a || b`, whose second side counts only if the first does not decide.
    fn logic(&mut self, operator: Binary, a: &Expr, b: &Expr) -> Result<Term> {
        let place = self.place.clone();
        let a = self.expression(a)?;
        self.place = place;
        let (effects, b) = self.conditionally(b)?;
        if a.ty.size() > 1 || b.ty.size() > 1 {
            self.frame.statements.extend(effects);
            return self.binary(operator, a, b);
        }
        let a = self.convert(a, &Ty::BOOL)?;
        let b = if let Ty::Missing(_) = b.ty { b } else { self.convert(b, &Ty::BOOL)? };
        if effects.is_empty() {
            return Ok(self.operator_on(operator, Ty::BOOL, a, b));
        }
        let decided = (Vec::new(), self.number(Scalar::Bool, (operator == Binary::Or).into()));
        let arms =
            if operator == Binary::And { [(effects, b), decided] } else { [decided, (effects, b)] };
        self.branched(a, &Ty::BOOL, arms)
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3]) -> Result<Term> {
        let place = self.place.clone();
        let condition = self.expression(condition)?;
        self.place = place;
        if condition.ty.size() > 1 {
            let (yes, no) = self.pair(yes, no)?;
            return self.select(condition, yes, no);
        }
        let condition = self.convert(condition, &Ty::BOOL)?;
        let ((before_yes, yes), (before_no, no)) =
            (self.conditionally(yes)?, self.conditionally(no)?);
        let narrow = yes.narrow.filter(|_| yes.narrow == no.narrow).or(relaxed([&yes, &no]));
        let [yes, no] = match (&yes.ty, &no.ty) {
            (Ty::Missing(error), Ty::Missing(_)) => return Err(error.clone()),
            (Ty::Missing(_), _) | (_, Ty::Missing(_)) => {
                [yes, no].map(|arm| self.materialized(arm))
            }
            _ => self.arms(yes, no, 1)?,
        };
        let ty = if let Ty::Missing(_) = yes.ty { no.ty.clone() } else { yes.ty.clone() };
        if !(before_yes.is_empty() && before_no.is_empty()) || ty == Ty::Void {
            let chosen = self.branched(condition, &ty, [(before_yes, yes), (before_no, no)])?;
            return Ok(Term { narrow, ..chosen });
        }
        let is_abstract = self.is_abstract_choice(&condition, &yes, &no);
        let kind = Kind::Choice(Box::new([condition.expr, yes.expr, no.expr]));
        Ok(Term { is_abstract, narrow, ..self.term(ty, kind) })
    }

    /// A choice between values that have side effects, as an `if` that sets a temporary.
    fn branched(
        &mut self,
        condition: Term,
        ty: &Ty,
        arms: [(Vec<Statement>, Term); 2],
    ) -> Result<Term> {
        let mut chosen = self.void();
        if *ty != Ty::Void {
            let number;
            (number, chosen) = self.local("chosen", ty);
            self.frame.locals[number].is_written = true;
            self.emit(Action::Declare(number, Some(self.term(ty.clone(), Kind::Zero).expr)))?;
        }
        let [yes, no] = arms.map(|(mut statements, Term { expr, .. })| {
            let action = match (ty, &expr.kind) {
                (Ty::Void, Kind::Zero) if expr.ty == Ty::Void => return statements,
                (Ty::Void, _) => Action::Evaluate(expr),
                _ => Action::Assign(chosen.expr.clone(), None, expr),
            };
            statements.push(self.statement_of(action));
            statements
        });
        self.emit(Action::If(condition.expr, yes, no)).map(|()| chosen)
    }

    fn member(&mut self, whole: Term, name: &str) -> Result<Term> {
        let picked = |len: usize| -> Option<Vec<usize>> {
            let sets = ["xyzw", "rgba", "stpq"];
            sets.iter().find_map(|set| name.chars().map(|letter| set[..len].find(letter)).collect())
        };
        match whole.ty.clone() {
            Ty::Struct(structure) => {
                self.spend(structure.members.len() / 16)?;
                if let Some(index) = structure.members.iter().position(|own| &*own.name == name) {
                    return Ok(Term {
                        narrow: self.narrow_member(&whole.ty, index),
                        ..self.part(whole, index)
                    });
                }
            }
            // Shader Graph's `UnityTexture2D` wraps its texture.
            Ty::Texture(_) if name == "tex" => return Ok(whole),
            Ty::Texture(_) if name == "Length" => {
                return self.query("size".into(), whole, None, Vec::new());
            }
            Ty::Matrix(..) if name == "columns" && self.language() == Language::Metal => {
                return Ok(Term { is_pointer: false, ..whole });
            }
            Ty::Number(_, len) if name.len() <= 4 => {
                if let Some(picked) = picked(len) {
                    return Ok(Term { narrow: whole.narrow, ..self.swizzled(whole, picked) });
                }
            }
            Ty::Matrix(scalar, rows, len) if self.language() == Language::Hlsl => {
                let inside =
                    |text: &str| element(text).filter(|&[row, column]| row < rows && column < len);
                let elements: Option<Vec<[usize; 2]>> =
                    name.split('_').skip(1).map(inside).collect();
                if let Some(all) = elements.filter(|all| (1..=4).contains(&all.len())) {
                    let whole = if all.len() > 1 && whole.variable().is_none() {
                        self.reusable(whole)?
                    } else {
                        whole
                    };
                    return self.part_by_part(&Ty::Number(scalar, all.len()), |this, at, _| {
                        Ok(this.part(this.part(whole.clone(), all[at][0]), all[at][1]))
                    });
                }
            }
            Ty::Missing(error) => return Err(error),
            _ => {}
        }
        self.refuse(format!("{} has no member `{name}`", whole.ty))
    }

    pub(super) fn index(&mut self, whole: Term, index: Term) -> Result<Term> {
        match &whole.ty {
            Ty::Texture(_) => return self.texel(whole, index),
            Ty::Number(_, 2..) | Ty::Matrix(..) | Ty::Array(..) => {}
            Ty::Missing(error) => return Err(error.clone()),
            ty => return self.refuse(format!("{ty} cannot be indexed")),
        }
        let scalar = index.ty.scalar().filter(|own| own.is_integer()).unwrap_or(Scalar::I32);
        let index = self.convert(index, &Ty::Number(scalar, 1))?;
        if let Kind::Number(at) = index.kind
            && (at < 0.0 || whole.ty.count().is_some_and(|count| at >= count as f64))
        {
            return self.refuse(format!("{} has no element {at}", whole.ty));
        }
        let (ty, is_abstract) = (whole.ty.part(0), whole.is_abstract && self.is_constant(&index));
        Ok(Term {
            is_abstract,
            narrow: whole.narrow,
            ..self.term(ty, Kind::Index(whole.boxed(), index.boxed()))
        })
    }
}
