//! Expressions while they are being resolved, and the temporaries that keep their order.

use super::Resolver;
use super::narrow::Narrow;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Builtin, Expr, Kind, Local, Name, Statement, Ty};
use crate::languages::read::source::Result;
use crate::languages::read::syntax;
use core::ops::Deref;
use std::boxed::Box;
use std::vec::Vec;

/// An expression, and what only its language knows of it.
#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    /// Whether it has no precision of its own, as a literal has not, and takes that of what it meets.
    pub is_abstract: bool,
    /// Its scalars, if it is one of WGSL's constants, which are computed in 64 bits.
    pub exact: Option<Vec<f64>>,
    /// Whether it is a pointer to what the expression names.
    pub is_pointer: bool,
    /// The bits of its integers, if they may be fewer than 32.
    pub narrow: Narrow,
}

impl Deref for Term {
    type Target = Expr;

    fn deref(&self) -> &Expr {
        &self.expr
    }
}

impl From<Expr> for Term {
    fn from(expr: Expr) -> Self {
        Self { expr, is_abstract: false, exact: None, is_pointer: false, narrow: None }
    }
}

impl Term {
    /// The same, with the precision that it has now.
    pub fn concrete(self) -> Self {
        Self { is_abstract: false, ..self }
    }

    pub fn boxed(self) -> Box<Expr> {
        Box::new(self.expr)
    }
}

/// Whether an expression is a literal, a variable, or a part of one that takes no work to find.
fn is_plain(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Number(_) | Kind::Zero | Kind::Local(_) | Kind::Global(_) => true,
        Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Convert(whole) => is_plain(whole),
        Kind::Index(whole, index) => is_plain(whole) && is_plain(index),
        _ => false,
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.operands().into_iter().map(size).sum::<usize>()
}

impl Resolver<'_> {
    pub(super) fn term(&self, ty: Ty, kind: Kind) -> Term {
        Expr::new(ty, self.place.clone(), kind).into()
    }

    /// What a function gives that returns nothing.
    pub(super) fn void(&self) -> Term {
        self.term(Ty::Void, Kind::Zero)
    }

    /// A term of these operands, which is abstract if they all are.
    pub(super) fn made_of(
        &self,
        ty: Ty,
        operands: Vec<Term>,
        kind: impl FnOnce(Vec<Expr>) -> Kind,
    ) -> Term {
        let is_abstract = operands.iter().all(|operand| operand.is_abstract);
        let operands = operands.into_iter().map(|operand| operand.expr).collect();
        Term { is_abstract, ..self.term(ty, kind(operands)) }
    }

    pub(super) fn built_in_call(&self, builtin: Builtin, ty: Ty, operands: Vec<Term>) -> Term {
        self.made_of(ty, operands, |operands| Kind::Builtin(builtin, operands))
    }

    /// Whether a language would take an expression for a constant.
    pub(super) fn is_constant(&self, expr: &Expr) -> bool {
        !expr.has(&|part| match &part.kind {
            Kind::Local(number) => self.frame.locals[*number].constant.is_none(),
            Kind::Global(number) => !self.constants[*number],
            Kind::Builtin(
                Builtin::Derivative(..) | Builtin::ArrayLength | Builtin::Effect(_),
                _,
            ) => true,
            Kind::Call(..) | Kind::Lookup(_) => true,
            _ => false,
        })
    }

    /// Whether an expression has an effect, or calls a function that writes anything.
    pub(super) fn has_effects(&self, expr: &Expr) -> bool {
        expr.has(&|part| match part.kind {
            Kind::Call(callee, _) => self.effects[callee],
            Kind::Builtin(builtin, _) => matches!(builtin, Builtin::Effect(_)),
            _ => false,
        })
    }

    /// A new local that no name stands for yet, and its number.
    pub(super) fn local(&mut self, name: &str, ty: &Ty) -> (usize, Term) {
        let (name, number) = (Name::from(name), self.frame.locals.len());
        self.frame.locals.push(Local {
            name,
            ty: ty.clone(),
            is_written: false,
            constant: None,
            domain: None,
        });
        (number, self.term(ty.clone(), Kind::Local(number)))
    }

    /// Replaces an expression by a new local, and gives the statement that declares that.
    fn temporary(&mut self, name: &str, expr: &mut Expr) -> Statement {
        let constant = self.is_constant(expr).then(|| expr.clone());
        let (number, local) = self.local(name, &expr.ty);
        self.frame.locals[number].constant = constant;
        self.statement_of(Action::Declare(number, Some(core::mem::replace(expr, local.expr))))
    }

    /// A term's value as it is now, whatever is written later.
    pub(super) fn saved(&mut self, name: &str, mut term: Term) -> Result<Term> {
        let declaration = self.temporary(name, &mut term.expr);
        self.emit(declaration.action).map(|()| term)
    }

    /// A term that may be used several times, and is still computed once.
    pub(super) fn reusable(&mut self, term: Term) -> Result<Term> {
        if self.frame.result.is_none() || !term.ty.is_data() {
            // No operation uses an operand more often than a matrix has elements.
            return self.spend(16 * size(&term)).map(|()| term);
        }
        if is_plain(&term) { Ok(term) } else { self.saved("value", term) }
    }

    /// Puts the indices in a variable's part into temporaries, if they `vary`.
    pub(super) fn pin_indices(
        &mut self,
        part: &mut Expr,
        vary: fn(&Self, &Expr) -> bool,
    ) -> Vec<Statement> {
        match &mut part.kind {
            Kind::Swizzle(whole, _) | Kind::Member(whole, _) => self.pin_indices(whole, vary),
            Kind::Index(whole, index) => {
                let mut declarations = self.pin_indices(whole, vary);
                if vary(self, index) {
                    declarations.push(self.temporary("index", index));
                }
                declarations
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn varies(&self, expr: &Expr) -> bool {
        !self.is_constant(expr)
    }

    /// Resolves expressions from left to right. Each comes with a mark: the number of statements in the
    /// block once it is resolved, which is where a temporary for it would go.
    pub(super) fn marked<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e syntax::Expr>,
    ) -> Result<Vec<(Term, usize)>> {
        let place = self.place.clone();
        let marked =
            self.each(all, |this, own| Ok((this.expression(own)?, this.frame.statements.len())));
        self.place = place;
        marked
    }

    /// The values of expressions that are evaluated from left to right.
    pub(super) fn operands<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e syntax::Expr>,
    ) -> Result<Vec<Term>> {
        let marked = self.marked(all)?;
        Ok(self.in_order(marked, |_| false))
    }

    /// Keeps [marked](Self::marked) terms from seeing the side effects of later ones. A term for which
    /// `is_variable` holds is to be written, so only its indices are saved.
    pub(super) fn in_order(
        &mut self,
        mut marked: Vec<(Term, usize)>,
        is_variable: impl Fn(usize) -> bool,
    ) -> Vec<Term> {
        // A temporary is no side effect, unless its value has one.
        let is_effect = |statement: &Statement| match &statement.action {
            Action::Declare(_, value) => value.as_ref().is_some_and(|own| self.has_effects(own)),
            _ => true,
        };
        let (first, end) = (marked.first().map_or(0, |own| own.1), self.frame.statements.len());
        let statements = &self.frame.statements[first.min(end)..];
        let last_effect = statements.iter().rposition(is_effect).map(|at| first + at);
        for (index, &mut (ref mut term, mark)) in marked.iter_mut().enumerate().rev() {
            let is_overtaken =
                last_effect.is_some_and(|at| at >= mark) || mark < end && self.has_effects(term);
            let declarations = match (is_overtaken, is_variable(index) || !term.ty.is_data()) {
                (true, true) => self.pin_indices(&mut term.expr, Self::varies),
                (true, false) if self.varies(term) => {
                    [self.temporary("value", &mut term.expr)].into()
                }
                _ => continue,
            };
            self.frame.statements.splice(mark..mark, declarations);
        }
        marked.into_iter().map(|(term, _)| term).collect()
    }
}
