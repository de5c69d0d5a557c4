//! Keeps resolving and flattening within the limits, and gives their errors a place.

use super::module::Ty;
use super::{Error, Place, limits};
use core::fmt::Display;
use std::format;
use std::vec::Vec;

pub type Result<T> = core::result::Result<T, Error>;

/// What reading one function has taken so far.
#[derive(Debug, Default)]
pub struct Effort {
    /// The steps taken.
    pub work: usize,
    /// The expressions, statements and types that are open.
    open: usize,
    /// Whether it is spent on a formula, which the compiler has accepted already.
    is_unlimited: bool,
    /// Whether a loop stays one if unrolling it makes many operations and no new parameters.
    pub keeps_loops: bool,
}

impl Effort {
    pub fn unlimited() -> Self {
        Self { is_unlimited: true, ..Self::default() }
    }

    /// For a program that is only run, which is quicker where it can leave a loop early.
    pub fn keeping_loops() -> Self {
        Self { keeps_loops: true, ..Self::default() }
    }

    /// Whether something has grown past its limit.
    pub fn exceeds(&self, count: usize, limit: usize) -> bool {
        count > limit && !self.is_unlimited
    }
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
        self.place().error(cause)
    }

    fn refuse<T>(&self, cause: impl Display) -> Result<T> {
        Err(self.error(cause))
    }

    /// Counts steps against the limits. With 0 it only checks them.
    fn spend(&mut self, work: usize) -> Result<()> {
        let (operations, effort) = (self.operations(), self.effort());
        effort.work = effort.work.saturating_add(work);
        let (limit, what) = if effort.exceeds(operations, limits::OPERATIONS) {
            (limits::OPERATIONS, "operations")
        } else if effort.exceeds(effort.work, limits::WORK) {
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
        let effort = self.effort();
        if effort.exceeds(effort.open + 1, limits::OPEN) {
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

    fn check_call_depth(&mut self, depth: usize) -> Result<()> {
        let limit = limits::CALL_DEPTH;
        if self.effort().exceeds(depth, limit) {
            return self.refuse(format!("calls and definitions nest past the limit of {limit}"));
        }
        Ok(())
    }

    /// How many parts a type has, if they are few enough to go through.
    fn count(&mut self, ty: &Ty) -> Result<usize> {
        match (ty, ty.count()) {
            (Ty::Missing(error), _) => Err(error.clone()),
            (_, None) => self.refuse(format!("{ty} cannot be used here")),
            _ if self.effort().exceeds(ty.size(), limits::SCALARS) => self.refuse(format!(
                "this value is larger than the limit of {} numbers",
                limits::SCALARS
            )),
            (_, Some(count)) => Ok(count),
        }
    }
}
