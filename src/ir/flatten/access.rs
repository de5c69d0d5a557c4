//! Reading and writing variables and their parts.

use super::Executor;
use super::input::Input;
use super::value::{Location, Outside, Root, Selector, Value};
use crate::ir::effort::{Result, Walk};
use crate::ir::limits;
use crate::ir::module::{Expr, Kind, Scalar, Ty};
use crate::ir::{Id, Op};
use std::format;
use std::vec::Vec;

/// In a loop whose rounds are counted at run time, an array from outside that has no more numbers than
/// this is read element by element. Of any other, one parameter stands for the elements at an index.
const SMALL_ARRAY: usize = 256;

impl Executor<'_> {
    /// A value's component, vector, element or member of this number, which it must have. A scalar serves
    /// for all.
    pub(super) fn part(&mut self, whole: &Value, index: usize) -> Value {
        match whole {
            Value::Node(id, scalar, 2..) => Value::Node(self.graph.part(*id, index), *scalar, 1),
            Value::Group(_, parts) => parts[index].clone(),
            Value::Outside(outside) => outside.part(index).into(),
            scalar => scalar.clone(),
        }
    }

    /// All of a value's parts. Those from outside do not become parameters yet.
    pub(super) fn lazy_parts(&mut self, whole: &Value) -> Result<Vec<Value>> {
        let whole = self.force(whole.clone())?;
        let count = self.count(&whole.ty())?;
        self.each(0..count, |this, index| Ok(this.part(&whole, index)))
    }

    /// All of a value's parts. Scalars and vectors from outside become parameters.
    pub(super) fn parts(&mut self, whole: &Value) -> Result<Vec<Value>> {
        let parts = self.lazy_parts(whole)?;
        self.each(parts, Self::force)
    }

    /// Every scalar in a value, in order.
    pub(super) fn scalars(&mut self, value: &Value) -> Result<Vec<Value>> {
        let parts = self.parts(value)?;
        if let Ty::Number(..) = value.ty() {
            Ok(parts)
        } else {
            Ok(self.each(&parts, Self::scalars)?.concat())
        }
    }

    /// A value of the type `ty`, from parts of the right types.
    pub(super) fn assemble(&mut self, ty: Ty, mut parts: Vec<Value>) -> Value {
        match ty {
            Ty::Number(_, 1) => parts.remove(0),
            Ty::Number(scalar, len) if scalar != Scalar::Bool => {
                let ids: Vec<Id> = parts.iter().map(Value::id).collect();
                Value::Node(self.graph.vector(&ids), scalar, len)
            }
            _ => Value::group(ty, parts),
        }
    }

    /// A value whose parts `make` gives, from their numbers and types.
    pub(super) fn part_by_part(
        &mut self,
        ty: &Ty,
        mut make: impl FnMut(&mut Self, usize, &Ty) -> Result<Value>,
    ) -> Result<Value> {
        let count = self.count(ty)?;
        let parts = self.each(0..count, |this, index| make(this, index, &ty.part(index)))?;
        Ok(self.assemble(ty.clone(), parts))
    }

    /// The value that is 0 throughout, or with `is_unset` one that is undefined wherever it is used. Members
    /// that hold no numbers stay empty.
    pub(super) fn zero(&mut self, ty: &Ty, is_unset: bool) -> Result<Value> {
        match *ty {
            Ty::Void => Ok(Value::Void),
            Ty::Number(scalar, 1) => {
                let zero = self.graph.constant(scalar, 0.0);
                let (size, id) = (
                    self.graph.size,
                    if is_unset { self.graph.op(Op::Unset, scalar, &[zero]) } else { zero },
                );
                self.graph.size = size;
                Ok(Value::Node(id, scalar, 1))
            }
            Ty::Number(scalar, len) if !is_unset => {
                let zero = self.zero(&Ty::Number(scalar, 1), false)?;
                Ok(self.assemble(ty.clone(), std::vec![zero; len]))
            }
            _ => self.part_by_part(ty, |this, index, part| match (ty, part.count()) {
                (Ty::Struct(_), None) => Ok(Outside::new(
                    part.clone(),
                    "unset".into(),
                    &ty.part_name(index),
                    Input::Unknown,
                )
                .into()),
                _ => this.zero(part, is_unset),
            }),
        }
    }

    /// What picks the part of a value of the type `whole` at an index.
    pub(super) fn selector(&mut self, whole: &Ty, index: &Expr) -> Result<Selector> {
        let place = self.place.clone();
        let index = self.evaluate(index)?;
        self.at(&place);
        let (mut id, scalar) = (index.id(), index.scalar());
        let is_inside =
            |at: &f64| *at >= 0.0 && whole.count().is_none_or(|count| *at < count as f64);
        if let Some(known) = self.graph.known(id).filter(is_inside) {
            return Ok(Selector::Part(known as usize));
        }
        if let Some(count) = whole.count() {
            let last = self.graph.constant(scalar, (count as f64 - 1.0).min(i32::MAX.into()));
            id = self.graph.op(Op::Index, scalar, &[id, last]);
        }
        Ok(Selector::Index(id, scalar))
    }

    pub(super) fn step(&mut self, whole: &Value, step: &Selector) -> Result<Value> {
        let whole = self.force(whole.clone())?;
        let is_small = |ty: &Ty| self.open_loops > 0 && ty.is_data() && ty.size() <= SMALL_ARRAY;
        if let Value::Outside(outside) = &whole
            && let Ty::Missing(error) = &outside.ty
        {
            return Err(error.clone());
        }
        match (step, &whole) {
            (Selector::Part(index), _) => Ok(self.part(&whole, *index)),
            (Selector::Swizzle(picked), _) => {
                let parts = picked.iter().map(|&index| self.part(&whole, index)).collect();
                Ok(self.assemble(Ty::Number(whole.scalar(), picked.len()), parts))
            }
            (&Selector::Index(index, scalar), Value::Outside(array))
                if matches!(array.ty, Ty::Array(..))
                    && !self.require_inlining()?.has_default(&array.input)
                    && (array.address.as_ref().is_some_and(|own| own.is_stored)
                        || !is_small(&array.ty)) =>
            {
                Ok(self.any_element(array, index, scalar).into())
            }
            (&Selector::Index(index, scalar), _) => {
                let parts = self.lazy_parts(&whole)?;
                let chosen = self.element(&parts, 0, index, scalar)?;
                self.after(chosen, index)
            }
        }
    }

    /// The one of these parts, which have the numbers from `first` on, that an index picks.
    fn element(
        &mut self,
        parts: &[Value],
        first: usize,
        index: Id,
        scalar: Scalar,
    ) -> Result<Value> {
        if let [only] = parts {
            return Ok(only.clone());
        }
        self.spend(1)?;
        let (lower, upper) = parts.split_at(parts.len() / 2);
        let middle = self.graph.constant(scalar, (first + lower.len()) as f64);
        let is_lower = self.graph.op(Op::Less, Scalar::Bool, &[index, middle]);
        let yes = self.element(lower, first, index, scalar)?;
        let no = self.element(upper, first + lower.len(), index, scalar)?;
        self.select(is_lower, &yes, &no)
    }

    /// A value that needs an index, even where every element is the same.
    pub(super) fn after(&mut self, value: Value, index: Id) -> Result<Value> {
        Ok(match self.force(value)? {
            Value::Node(id, scalar, len) => {
                Value::Node(self.graph.op(Op::After, scalar, &[id, index]), scalar, len)
            }
            Value::Group(ty, parts) => Value::group(
                ty,
                self.each(parts.iter(), |this, part| this.after(part.clone(), index))?,
            ),
            other => other,
        })
    }

    /// The variable, or the part of one, that an expression names.
    pub(super) fn locate(&mut self, expr: &Expr) -> Result<Location> {
        if let Kind::Local(number) = expr.kind
            && let Some(slot) = self.frame.slots[number]
        {
            return Ok(match &self.state.locals[slot] {
                Value::Reference(target) => Location::clone(target),
                _ => Location { root: Root::Local(slot), steps: Vec::new() },
            });
        }
        let whole = match &expr.kind {
            Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Index(whole, _) => whole,
            Kind::Global(number) => {
                return Ok(Location { root: Root::Global(*number), steps: Vec::new() });
            }
            _ => return self.refuse("only a variable or a part of one can be written"),
        };
        let mut location = self.nested(|this| this.locate(whole))?;
        self.at(&expr.place);
        location.steps.push(self.last_step(expr)?);
        Ok(location)
    }

    /// What picks a swizzle, a member or an element from the expression inside it.
    pub(super) fn last_step(&mut self, expr: &Expr) -> Result<Selector> {
        match &expr.kind {
            Kind::Swizzle(_, picked) => Ok(Selector::Swizzle(picked.clone())),
            Kind::Member(_, index) => Ok(Selector::Part(*index)),
            Kind::Index(whole, index) => self.selector(&whole.ty, index),
            _ => unreachable!("this is no part"),
        }
    }

    pub(super) fn read_root(&mut self, root: Root) -> Result<Value> {
        match root {
            Root::Local(slot) => Ok(self.state.locals[slot].clone()),
            Root::Global(number) => {
                self.state.globals.get(&number).cloned().map_or_else(|| self.global(number), Ok)
            }
            Root::Record(record) => self.recorded(record),
        }
    }

    /// [`Self::read`], but a value from outside does not become a parameter yet.
    pub(super) fn read_lazily(&mut self, location: &Location) -> Result<Value> {
        let root = self.read_root(location.root)?;
        location.steps.iter().try_fold(root, |whole, step| self.step(&whole, step))
    }

    pub(super) fn read(&mut self, location: &Location) -> Result<Value> {
        let value = self.read_lazily(location)?;
        self.force(value)
    }

    pub(super) fn write(&mut self, location: &Location, value: Value) -> Result<()> {
        if let Some((memory, taken)) = self.memory_at(location)? {
            return self.store(&memory, &location.steps[taken..], value);
        }
        let before = self.read_root(location.root)?;
        let after = self.replaced(&before, &location.steps, value)?;
        self.set(location.root, after)
    }

    /// Gives a whole variable a value.
    pub(super) fn set(&mut self, root: Root, value: Value) -> Result<()> {
        match root {
            Root::Local(slot) => self.state.locals[slot] = value,
            Root::Record(record) => self.record(record, value)?,
            Root::Global(number) => {
                self.require_inlining()?;
                if !self.written.contains(&number) {
                    self.written.push(number);
                }
                if self.written.len() > limits::PARAMETERS {
                    let limit = limits::PARAMETERS;
                    return self.refuse(format!(
                        "the function writes more values than the limit of {limit}"
                    ));
                }
                self.state.globals.insert(number, value);
            }
        }
        Ok(())
    }

    /// `whole` with the part at `steps` replaced.
    pub(super) fn replaced(
        &mut self,
        whole: &Value,
        steps: &[Selector],
        value: Value,
    ) -> Result<Value> {
        let ty = whole.ty();
        let Some((step, rest)) = steps.split_first() else {
            return Ok(value);
        };
        let mut parts = self.lazy_parts(whole)?;
        let replace = |this: &mut Self, part: &Value| {
            this.nested(|this| this.replaced(part, rest, value.clone()))
        };
        match step {
            Selector::Part(index) => parts[*index] = replace(self, &parts[*index])?,
            Selector::Swizzle(picked) => {
                let before = if rest.is_empty() { Value::Void } else { self.step(whole, step)? };
                let after = replace(self, &before)?;
                picked.iter().zip(self.parts(&after)?).for_each(|(&index, new)| parts[index] = new);
            }
            &Selector::Index(index, scalar) => {
                for (number, own) in parts.iter_mut().enumerate() {
                    let (new, number) =
                        (replace(self, own)?, self.graph.constant(scalar, number as f64));
                    let is_here = self.graph.op(Op::Equal, Scalar::Bool, &[index, number]);
                    *own = self.select(is_here, &new, own)?;
                }
            }
        }
        Ok(self.assemble(ty, parts))
    }
}
