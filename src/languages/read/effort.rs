//! Keeps resolving and flattening within the limits, and gives their errors a place.

use super::limits;
use super::source::{Result, fault};
use crate::catalog::Error;
use crate::ir::Place;
use crate::ir::module::Ty;
use core::fmt::Display;
use std::format;
use std::vec::Vec;

/// What reading one function has taken so far.
#[derive(Debug, Default)]
pub struct Effort {
    /// The steps taken.
    pub work: usize,
    /// The expressions, statements and types that are open.
    open: usize,
}

/// A walk through a function.
pub trait Walk: Sized {
    fn effort(&mut self) -> &mut Effort;

    /// Where it is, which errors belong to.
    fn place(&self) -> &Place;

    /// The operations that it has made.
    fn operations(&self) -> usize {
        0
    }

    fn error(&self, cause: impl Display) -> Error {
        fault(self.place(), cause)
    }

    fn refuse<T>(&self, cause: impl Display) -> Result<T> {
        Err(self.error(cause))
    }

    /// Counts steps against the limits. With 0 it only checks them.
    fn spend(&mut self, work: usize) -> Result<()> {
        self.effort().work = self.effort().work.saturating_add(work);
        let (limit, what) = if self.operations() > limits::OPERATIONS {
            (limits::OPERATIONS, "operations")
        } else if self.effort().work > limits::WORK {
            (limits::WORK, "steps")
        } else {
            return Ok(());
        };
        self.refuse(format!(
            "with its loops and calls unrolled, the function passes the limit of {limit} {what}"
        ))
    }

    /// Does something that may recurse, within the limit on nesting.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        if self.effort().open == limits::OPEN {
            let limit = limits::OPEN;
            return self.refuse(format!("with its callers, this nests past the limit of {limit}"));
        }
        self.effort().open += 1;
        let done = work(self);
        self.effort().open -= 1;
        done
    }

    /// Does `work` for each item, and stops at the first error.
    fn each<A, T>(
        &mut self,
        items: impl IntoIterator<Item = A>,
        mut work: impl FnMut(&mut Self, A) -> Result<T>,
    ) -> Result<Vec<T>> {
        let step = |item: A| -> Result<T> {
            self.spend(1)?;
            work(self, item)
        };
        items.into_iter().map(step).collect()
    }

    fn check_call_depth(&self, depth: usize) -> Result<()> {
        let limit = limits::CALL_DEPTH;
        if depth > limit {
            return self.refuse(format!("calls and definitions nest past the limit of {limit}"));
        }
        Ok(())
    }

    /// How many parts a type has, if they are few enough to go through.
    fn count(&self, ty: &Ty) -> Result<usize> {
        match (ty, ty.count()) {
            (Ty::Missing(error), _) => Err(error.clone()),
            (_, None) => self.refuse(format!("{ty} cannot be used here")),
            _ if ty.size() > limits::SCALARS => self.refuse(format!(
                "this value is larger than the limit of {} numbers",
                limits::SCALARS
            )),
            (_, Some(count)) => Ok(count),
        }
    }
}
