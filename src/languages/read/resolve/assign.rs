//! Assignments, which are statements in a module wherever they were written.

use super::Resolver;
use super::narrow::Width;
use super::term::Term;
use crate::ir::effort::Walk;
use crate::ir::module::{self, Action, Binary, Builtin, Kind};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Expr, ExprForm};

/// Whether a part of a variable is reached through a buffer's array.
fn lies_in_buffer(part: &module::Expr) -> bool {
    match &part.kind {
        Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Index(whole, _) => {
            whole.ty.is_handle() || lies_in_buffer(whole)
        }
        _ => false,
    }
}

impl Resolver<'_> {
    /// Resolves an expression whose value is not used.
    pub(super) fn effects_of(&mut self, expression: &Expr) -> Result<()> {
        self.at(&expression.place);
        let value = match &expression.form {
            ExprForm::Assign(operator, target, value) => {
                return self.assignment(*operator, target, value, false).map(drop);
            }
            ExprForm::Postfix(operator, target) => {
                let one = Expr::int(expression.place.clone(), 1);
                return self.assignment(Some(*operator), target, &one, false).map(drop);
            }
            ExprForm::Sequence(all) => {
                return self.nested(|this| this.each(all, Self::effects_of)).map(drop);
            }
            _ => self.expression(expression)?,
        };
        match value.kind {
            Kind::Call(..) | Kind::Builtin(Builtin::Effect(_), _) => {
                self.emit(Action::Evaluate(value.expr))
            }
            _ if self.has_effects(&value) => self.saved("unused", value).map(drop),
            _ => Ok(()),
        }
    }

    /// `target = value` or one of its kin. It gives the target, which is safe to read if `is_used`.
    pub(super) fn assignment(
        &mut self,
        operator: Option<Binary>,
        target: &Expr,
        value: &Expr,
        is_used: bool,
    ) -> Result<Term> {
        let place = self.place.clone();
        let target = self.expression(target)?;
        let target = if is_used { self.pinned(target, Self::varies)? } else { target };
        let mark = self.frame.statements.len();
        let value = match value.form {
            ExprForm::List(_) => self.expression_as(value, &target.ty)?,
            _ => self.expression(value)?,
        };
        self.place = place;
        let marked = [(target, mark), (value, self.frame.statements.len())];
        let mut both = self.in_order(marked.into(), |at| at == 0);
        let target = both.remove(0);
        self.assign(operator, target.clone(), both.remove(0)).map(|()| target)
    }

    /// Saves the indices of a variable's part that `vary`, so that it names the same part after later writes.
    pub(super) fn pinned(
        &mut self,
        mut part: Term,
        vary: fn(&Self, &module::Expr) -> bool,
    ) -> Result<Term> {
        let declarations = self.pin_indices(&mut part.expr, vary);
        declarations.into_iter().try_for_each(|declaration| self.emit(declaration.action))?;
        Ok(part)
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<Binary>,
        target: Term,
        value: Term,
    ) -> Result<()> {
        if target.is_pointer {
            return self.refuse("a pointer that is given another target is not read");
        }
        let Some(operator) = operator else {
            let value = self.convert(value, &target.ty)?;
            let value = self.narrowed(value, target.narrow)?;
            return self.store(target, None, value);
        };
        let mut target = self.pinned(target, Self::has_effects)?;
        // C++ evaluates the right side first.
        let value = if self.converts_implicitly() && self.has_effects(&value) {
            self.saved("value", value)?
        } else {
            value
        };
        let result =
            self.promoting([target.clone(), value], |this, [a, b]| this.binary(operator, a, b))?;
        match result.expr {
            module::Expr { kind: Kind::Binary(same, before, value), ty, .. }
                if same == operator
                    && !matches!(target.narrow, Some(Width::Exact(_)))
                    && ty == target.ty
                    && before.ty == ty
                    && target.variable().is_some() =>
            {
                target.expr.is_short = target.narrow.is_some();
                self.store(target, Some(operator), (*value).into())
            }
            expr => self.assign(None, target, expr.into()),
        }
    }

    fn store(&mut self, target: Term, operator: Option<Binary>, value: Term) -> Result<()> {
        // The elements that a swizzle picks from one of HLSL's matrices.
        if let Kind::Construct(elements) = &target.kind
            && elements.len() == target.ty.size()
        {
            let value = self.saved("value", value)?;
            return elements
                .iter()
                .zip(self.parts(value)?)
                .try_for_each(|(element, part)| self.store(element.clone().into(), None, part));
        }
        let Some(value) = self.store_texel(&target, value)? else { return Ok(()) };
        self.note_written(&target)?;
        self.emit(Action::Assign(target.expr, operator, value.expr))
    }

    /// Whether an expression is a part of a variable that invocations share.
    pub(super) fn is_shared(&self, part: &module::Expr) -> bool {
        matches!(part.variable(), Some(&Kind::Global(own)) if self.module.globals[own].is_shared)
    }

    /// Marks the variable that an expression names, or names a part of.
    pub(super) fn note_written(&mut self, target: &module::Expr) -> Result<()> {
        if self.is_shared(target) || lies_in_buffer(target) {
            self.note_store();
        }
        match target.variable() {
            Some(&Kind::Local(number)) => {
                self.frame.locals[number].is_written = true;
                self.frame.locals[number].constant = None;
                self.frame.has_effects |= self.frame.shared.contains(&number);
            }
            Some(&Kind::Global(number)) => {
                (self.module.globals[number].is_written, self.constants[number]) = (true, false);
                self.frame.has_effects = true;
            }
            _ => return self.refuse("only a variable or a part of one can be written"),
        }
        Ok(())
    }
}
