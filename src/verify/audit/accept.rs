//! The obligations that a `rimlight: accept` excuses.

use crate::catalog::comment;
use crate::ir::{Obligation, Place, SourceFile};
use core::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// Whether each line that has been asked about is accepted.
#[derive(Default)]
pub(super) struct Accepted(RefCell<HashMap<(*const SourceFile, u32), bool>>);

impl Accepted {
    pub fn has(&self, obligation: &Obligation) -> bool {
        obligation.origin.place.as_ref().is_some_and(|place| {
            let line = (Arc::as_ptr(&place.source), place.line);
            *self.0.borrow_mut().entry(line).or_insert_with(|| accepts(place))
        })
    }
}

/// Whether a line has `rimlight: accept`, or the line above has it and no code.
fn accepts(Place { source, line, .. }: &Place) -> bool {
    let text = |number: u32| source.text.lines().nth((number as usize).checked_sub(1)?);
    let is_comment = |line: &&str| ["//", "/*"].iter().any(|it| line.trim_start().starts_with(it));
    let mut lines = text(*line).into_iter().chain(text(line.saturating_sub(1)).filter(is_comment));
    lines.any(comment::accepts)
}
