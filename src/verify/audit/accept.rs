//! The obligations that a `rimlight: accept` excuses, and those whose fault is already listed.

use crate::catalog::comment;
use crate::ir::{Obligation, Op, Place, SourceFile};
use core::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// One operation in the text, however often it is evaluated. A formula has only its functions' names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Site {
    InFile(*const SourceFile, u32, u32, Option<Op>),
    InFormula(Arc<str>, Option<Op>),
}

impl Site {
    pub fn of(Obligation { origin, .. }: &Obligation) -> Self {
        match &origin.place {
            Some(Place { source, line, column, .. }) => {
                Self::InFile(Arc::as_ptr(source), *line, *column, origin.written)
            }
            None => Self::InFormula(origin.function.clone(), origin.written),
        }
    }
}

#[derive(Default)]
pub(super) struct Excused {
    /// Whether each line that has been asked about is accepted.
    lines: RefCell<HashMap<(*const SourceFile, u32), bool>>,
    /// The operations that are set aside so that the audit can look for more.
    pub listed: RefCell<HashSet<Site>>,
}

impl Excused {
    pub fn has(&self, obligation: &Obligation) -> bool {
        let listed = self.listed.borrow();
        self.is_accepted(obligation) || !listed.is_empty() && listed.contains(&Site::of(obligation))
    }

    /// Whether a comment accepts its line, or a call from another file, since a package cannot be edited.
    pub fn is_accepted(&self, Obligation { origin, .. }: &Obligation) -> bool {
        let Some(own) = &origin.place else { return false };
        let calls = origin.calls().filter(|call| !Arc::ptr_eq(&call.source, &own.source));
        [own].into_iter().chain(calls).any(|place| {
            let line = (Arc::as_ptr(&place.source), place.line);
            *self.lines.borrow_mut().entry(line).or_insert_with(|| accepts(place))
        })
    }
}

/// Whether a line has `rimlight: accept`, or the line above has it and no code.
pub(super) fn accepts(Place { source, line, .. }: &Place) -> bool {
    let mut lines = source.text.lines().skip((*line as usize).saturating_sub(2));
    let is_comment = |line: &&str| ["//", "/*"].iter().any(|it| line.trim_start().starts_with(it));
    let above = if *line > 1 { lines.next().filter(is_comment) } else { None };
    above.into_iter().chain(lines.next()).any(comment::accepts)
}
