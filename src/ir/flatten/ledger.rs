//! A function's side effects, as hidden variables that branches merge and loops carry like any other.

use super::Executor;
use super::value::Value;
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Name, Scalar, Ty};
use crate::ir::{Id, Op};
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::rc::Rc;
use std::vec::Vec;

/// The records that have been set. Any other is 0.
pub type Ledger = Rc<BTreeMap<Record, Value>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    /// A float that is always 0. It depends on every value that counts as evaluated without being a
    /// result, such as a stored one, so that an audit covers those.
    Evaluated,
    /// How often the shared variable of this number has changed in a way that is not followed.
    Clock(usize),
    /// The result of this number among those that describe the stores.
    Result(usize),
    /// Whether the store of this number has been made, and can still be read back.
    Made(usize),
}

impl Executor<'_> {
    pub(super) fn recorded(&mut self, record: Record) -> Result<Value> {
        if let Some(known) = self.state.ledger.get(&record) {
            return Ok(known.clone());
        }
        let ty = match record {
            Record::Evaluated => Ty::FLOAT,
            Record::Clock(_) => Ty::Number(Scalar::U32, 1),
            Record::Result(number) => self.memory.results[number].1.clone(),
            Record::Made(_) => Ty::BOOL,
        };
        self.zero(&ty, false)
    }

    pub(super) fn record(&mut self, record: Record, value: Value) -> Result<()> {
        self.require_inlining()?;
        self.spend(self.state.ledger.len() / 16)?;
        if !matches!(record, Record::Made(_)) {
            self.memory.touched.insert(record);
        }
        Rc::make_mut(&mut self.state.ledger).insert(record, value);
        Ok(())
    }

    /// Adds 1 to a record.
    pub(super) fn tick(&mut self, record: Record) -> Result<()> {
        let before = self.recorded(record)?;
        let after = self.by(Op::Add, &before, 1.0);
        self.record(record, after)
    }

    /// The records where two paths meet.
    pub(super) fn merge_ledgers(&mut self, mask: Id, yes: &Ledger, no: &Ledger) -> Result<Ledger> {
        if Rc::ptr_eq(yes, no) {
            return Ok(no.clone());
        }
        let records: BTreeSet<Record> = yes.keys().chain(no.keys()).copied().collect();
        self.spend(records.len() / 4)?;
        let mut merged = BTreeMap::new();
        for record in records {
            let (yes, no) = match (yes.get(&record), no.get(&record)) {
                (Some(yes), Some(no)) => (yes.clone(), no.clone()),
                (Some(yes), None) => (yes.clone(), self.zero(&yes.ty(), false)?),
                (None, Some(no)) => (self.zero(&no.ty(), false)?, no.clone()),
                (None, None) => continue,
            };
            merged.insert(record, self.select(mask, &yes, &no)?);
        }
        Ok(Rc::new(merged))
    }

    /// Makes a value count as evaluated here. Of one from outside that is only its indices.
    pub(super) fn keep(&mut self, value: &Value) -> Result<()> {
        let ids: Vec<Id> = match value {
            Value::Node(id, _, len) => (0..*len).map(|at| self.graph.part(*id, at)).collect(),
            Value::Group(_, parts) => return self.each(parts.iter(), Self::keep).map(drop),
            Value::Outside(outside) => outside.indices.clone(),
            Value::Void | Value::Reference(_) => Vec::new(),
        };
        let mut evaluated = self.recorded(Record::Evaluated)?.id();
        for id in ids {
            if self.graph.constants(id).is_none() && !self.graph.is_unset(id) {
                evaluated = self.graph.op(Op::After, Scalar::F32, &[evaluated, id]);
            }
        }
        self.record(Record::Evaluated, Value::Node(evaluated, Scalar::F32, 1))
    }

    fn result_named(&mut self, name: &str, ty: Ty) -> Record {
        let (results, wanted) = (&mut self.memory.results, (Name::from(name), ty));
        Record::Result(results.iter().position(|own| *own == wanted).unwrap_or_else(|| {
            results.push(wanted);
            results.len() - 1
        }))
    }

    /// Makes a value count as evaluated, and the result of this name until another takes its place.
    pub(super) fn report(&mut self, name: &str, value: Value) -> Result<()> {
        let value = self.forced_throughout(value)?;
        self.keep(&value)?;
        if !value.ty().is_data() {
            return Ok(());
        }
        let record = self.result_named(name, value.ty());
        self.record(record, value)
    }

    /// Adds 1 to the result `NAME_count`.
    pub(super) fn report_one_more(&mut self, name: &str) -> Result<()> {
        let record = self.result_named(&format!("{name}_count"), Ty::Number(Scalar::U32, 1));
        self.tick(record)
    }

    /// The results that describe the stores so far.
    pub(super) fn reported(&self) -> Vec<(Name, Value)> {
        let result = |(record, value): (&Record, &Value)| match *record {
            Record::Result(number) => Some((self.memory.results[number].0.clone(), value.clone())),
            _ => None,
        };
        self.state.ledger.iter().filter_map(result).collect()
    }
}
