//! Branches and jumps, as selects.
//!
//! A jump sets its variables aside, and the code after it runs on as if the jump had not been taken.
//! Where the jumps land, their variables are merged back under the conditions that led to them.

use super::Executor;
use super::ledger::Ledger;
use super::value::{Outside, Value};
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Exit, Scalar, Ty};
use crate::ir::{Id, Op, hash_of};
use core::mem::{replace, take};
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::vec::Vec;

/// The values of the variables at one point of a function.
#[derive(Clone, Default)]
pub struct State {
    pub locals: Vec<Value>,
    /// The globals that have been written.
    pub globals: BTreeMap<usize, Value>,
    pub ledger: Ledger,
    /// What a `return` is returning.
    pub returned: Value,
    /// The mask that holds where the point is reached, unless it always is.
    pub reached: Option<Id>,
}

/// The ways in which a piece of code may be left early.
pub enum Jumps {
    One(Exit, State),
    /// A condition, and the jumps where it holds and where it does not.
    Branch(Id, Vec<Self>, Vec<Self>),
    /// Code at whose end the jumps of one kind have landed, and which others leave.
    Region(Exit, Vec<Self>),
}

impl Jumps {
    /// Whether it has a jump of none of the kinds in `landed`.
    fn escapes(&self, landed: &[Exit]) -> bool {
        match self {
            Self::One(exit, _) => !landed.contains(exit),
            Self::Branch(_, yes, no) => yes.iter().chain(no).any(|inner| inner.escapes(landed)),
            Self::Region(exit, all) => {
                let landed = [landed, &[*exit]].concat();
                all.iter().any(|inner| inner.escapes(&landed))
            }
        }
    }
}

impl State {
    /// A state that has nothing but one value.
    pub fn of(returned: Value) -> Self {
        Self { returned, ..Self::default() }
    }

    /// The same, once only so many locals are in scope.
    pub fn within(&self, height: usize) -> Self {
        Self { locals: self.locals.iter().take(height).cloned().collect(), ..self.clone() }
    }
}

/// What a jump of some kind brings to where it lands, if it does land there.
pub type Landing<'a> = &'a dyn Fn(Exit, &State) -> Option<State>;

/// For each kind of jump that lands in a region on the way, what the variables come to from there.
type Onward<'a> = [Option<&'a Option<State>>; 4];

impl Executor<'_> {
    /// A copy of the variables.
    pub(super) fn snapshot(&mut self) -> Result<State> {
        self.spend((self.state.locals.len() + self.state.globals.len()) / 4)?;
        Ok(self.state.clone())
    }

    /// Combines the masks that say where code is reached. Few programs keep the result, so it does not
    /// count against the limit on operations.
    pub(super) fn reach(&mut self, op: Op, masks: &[Id]) -> Id {
        let (size, mask) = (self.graph.size, self.graph.op(op, Scalar::Bool, masks));
        self.graph.size = size;
        mask
    }

    /// Runs `arm` with true for where `mask` holds, and with false for where it does not, or only once if
    /// a constant decides.
    pub(super) fn branch(
        &mut self,
        mask: Id,
        mut arm: impl FnMut(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        if let Some(holds) = self.graph.holds(mask) {
            return arm(self, holds);
        }
        let (before, was_live, place) = (self.snapshot()?, self.is_live, self.place.clone());
        let (outer, reached) = (take(&mut self.jumps), before.reached);
        let mut run = |this: &mut Self, holds: bool| -> Result<Vec<Jumps>> {
            let own = if holds { mask } else { this.reach(Op::Not, &[mask]) };
            this.state.reached =
                Some(reached.map_or(own, |outer| this.reach(Op::And, &[outer, own])));
            arm(this, holds).map(|()| take(&mut this.jumps))
        };
        let jumps = run(self, true)?;
        let (state, is_live) =
            (replace(&mut self.state, before), replace(&mut self.is_live, was_live));
        let others = run(self, false)?;
        self.jumps = outer;
        self.at(&place);
        if is_live {
            let other = self.is_live.then(|| take(&mut self.state));
            self.state = self.merge(mask, Some(state), other)?.unwrap_or_default();
            self.is_live = true;
        }
        match jumps.is_empty() && others.is_empty() {
            true => self.state.reached = reached,
            false => self.jumps.push(Jumps::Branch(mask, jumps, others)),
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, exit: Exit, returned: Value) -> Result<()> {
        if replace(&mut self.is_live, false) {
            let state = State { returned, ..self.snapshot()? };
            self.jumps.push(Jumps::One(exit, state));
        }
        Ok(())
    }

    /// Runs code at whose end the jumps of one kind land.
    pub(super) fn region(
        &mut self,
        exit: Exit,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (outer, height, reached) =
            (take(&mut self.jumps), self.numbers.len(), self.state.reached);
        self.scoped(body)?;
        let inner = replace(&mut self.jumps, outer);
        if inner.is_empty() {
            return Ok(());
        }
        let rest = self.is_live.then(|| self.state.clone());
        if let Some(state) =
            self.land(&inner, rest, &|own, state| (own == exit).then(|| state.within(height)))?
        {
            (self.state, self.is_live) = (state, true);
        }
        let region = Jumps::Region(exit, inner);
        match region.escapes(&[]) {
            true => self.jumps.push(region),
            false => self.state.reached = reached,
        }
        Ok(())
    }

    /// Does `work`, and then undoes its assignments and jumps, even if it fails.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = (self.snapshot()?, self.is_live, take(&mut self.jumps));
        let (written, done) = (self.written.len(), work(self));
        self.written.truncate(written);
        (self.state, self.is_live, self.jumps) = before;
        done
    }

    /// The variables where the jumps land, if `rest` is what they are when none is taken. There are
    /// none for a path that never gets there.
    pub(super) fn land(
        &mut self,
        jumps: &[Jumps],
        rest: Option<State>,
        landing: Landing<'_>,
    ) -> Result<Option<State>> {
        self.land_through(jumps, rest, landing, [None; 4])
    }

    fn land_through(
        &mut self,
        jumps: &[Jumps],
        mut rest: Option<State>,
        landing: Landing<'_>,
        onward: Onward<'_>,
    ) -> Result<Option<State>> {
        for jump in jumps.iter().rev() {
            self.spend(1 + self.numbers.len() / 4)?;
            rest = match jump {
                Jumps::One(exit, state) => {
                    onward[*exit as usize].cloned().unwrap_or_else(|| landing(*exit, state))
                }
                Jumps::Branch(mask, yes, no) => {
                    let yes = self.land_through(yes, rest.clone(), landing, onward)?;
                    let no = self.land_through(no, rest, landing, onward)?;
                    self.merge(*mask, yes, no)?
                }
                Jumps::Region(exit, inner) => {
                    let mut onward: Onward<'_> = onward;
                    onward[*exit as usize] = Some(&rest);
                    self.land_through(inner, rest.clone(), landing, onward)?
                }
            };
        }
        Ok(rest)
    }

    fn merge(&mut self, mask: Id, yes: Option<State>, no: Option<State>) -> Result<Option<State>> {
        let (yes, mut no) = match (yes, no) {
            (Some(yes), Some(no)) => (yes, no),
            (yes, no) => return Ok(yes.or(no)),
        };
        for (yes, no) in yes.locals.iter().zip(&mut no.locals) {
            *no = self.select(mask, yes, no)?;
        }
        let written: BTreeSet<usize> =
            yes.globals.keys().chain(no.globals.keys()).copied().collect();
        for number in written {
            let [yes, other] = [&yes, &no]
                .map(|state| state.globals.get(&number).or(self.initial.get(&number)).cloned());
            no.globals.insert(
                number,
                self.select(mask, &yes.unwrap_or_default(), &other.unwrap_or_default())?,
            );
        }
        no.ledger = self.merge_ledgers(mask, &yes.ledger, &no.ledger)?;
        no.returned = self.select(mask, &yes.returned, &no.returned)?;
        no.reached = yes
            .reached
            .zip(no.reached)
            .map(|(a, b)| if a == b { a } else { self.reach(Op::Or, &[a, b]) });
        Ok(Some(no))
    }

    /// One of two values of the same type. A path that has no value leaves the other.
    pub(super) fn select(&mut self, mask: Id, yes: &Value, no: &Value) -> Result<Value> {
        match (self.graph.holds(mask), yes, no) {
            (Some(false), ..) | (_, Value::Void, _) => return Ok(no.clone()),
            (Some(true), ..) | (_, _, Value::Void) => return Ok(yes.clone()),
            _ if yes.is(no) => return Ok(yes.clone()),
            _ => {}
        }
        Ok(match (self.force(yes.clone())?, self.force(no.clone())?) {
            (Value::Node(yes, scalar, len), Value::Node(no, ..)) => {
                Value::Node(self.graph.op(Op::Select, scalar, &[mask, yes, no]), scalar, len)
            }
            (Value::Outside(yes), Value::Outside(no))
                if matches!(yes.ty, Ty::Texture(_) | Ty::Sampler) =>
            {
                // A sample may be anything, so a choice of textures is as good as one more texture.
                let key = format!(
                    "choice {}",
                    hash_of((&yes.key, self.graph.fingerprint(mask), &no.key))
                );
                Outside { key, indices: [mask].into(), address: None, ..(*yes).clone() }.into()
            }
            (yes, no) if yes.ty() == no.ty() && yes.ty().count().is_some() => {
                let pairs = self.lazy_parts(&yes)?.into_iter().zip(self.lazy_parts(&no)?);
                Value::group(
                    yes.ty(),
                    self.each(pairs, |this, (yes, no)| this.select(mask, &yes, &no))?,
                )
            }
            (yes, no) => {
                return self.refuse(format!("cannot choose between {} and {}", yes.ty(), no.ty()));
            }
        })
    }
}
