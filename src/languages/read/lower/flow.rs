//! Branches and jumps, as selects.
//!
//! A jump sets its variables aside, and the code after it runs on as if the jump had not been taken.
//! Where the jumps land, their variables are merged back under the conditions that led to them.

use super::Lowering;
use super::graph::hash_of;
use super::value::{Lowered, Outside, Whole};
use crate::ir::{Id, Op};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Exit;
use crate::languages::read::ty::Ty;
use core::mem::{replace, take};
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::vec::Vec;

/// The values of the variables at one point of a function.
#[derive(Clone, Default)]
pub struct State {
    pub locals: Vec<Lowered>,
    /// The globals that have been written.
    pub globals: BTreeMap<ItemId, Lowered>,
    /// What a `return` is returning.
    pub returned: Lowered,
}

/// A way in which code may be left early.
pub enum Departure {
    Jump(Exit, State),
    /// A condition, and the departures where it holds and where it does not.
    Branch(Id, Vec<Self>, Vec<Self>),
    /// Code at whose end the jumps of one kind have landed, and which others leave.
    Region(Exit, Vec<Self>),
}

impl Departure {
    /// Whether it has a jump of none of the kinds in `landed`.
    fn escapes(&self, landed: &[Exit]) -> bool {
        match self {
            Self::Jump(exit, _) => !landed.contains(exit),
            Self::Branch(_, yes, no) => yes.iter().chain(no).any(|inner| inner.escapes(landed)),
            Self::Region(exit, all) => {
                let landed = [landed, &[*exit]].concat();
                all.iter().any(|inner| inner.escapes(&landed))
            }
        }
    }
}

/// The jumps that are being merged.
struct Landing<'a> {
    exit: Exit,
    /// What such a jump brings along.
    brought: &'a dyn Fn(&State) -> State,
}

/// For each kind of jump that lands in a region on the way, what the variables come to from there.
type Onward<'a> = [Option<&'a Option<State>>; 4];

impl Lowering<'_> {
    /// A copy of the variables.
    pub(super) fn snapshot(&mut self) -> Result<State> {
        self.spend((self.state.locals.len() + self.state.globals.len()) / 4)?;
        Ok(self.state.clone())
    }

    /// Runs `arm` with true for where `mask` holds, and with false for where it does not.
    pub(super) fn fork<T>(
        &mut self,
        mask: Id,
        mut arm: impl FnMut(&mut Self, bool) -> Result<T>,
    ) -> Result<[T; 2]> {
        let (before, was_live, place) = (self.snapshot()?, self.is_live, self.place.clone());
        let outer = take(&mut self.departures);
        let yes = arm(self, true)?;
        let state = replace(&mut self.state, before);
        let (is_live, departures) =
            (replace(&mut self.is_live, was_live), take(&mut self.departures));
        let no = arm(self, false)?;
        let others = replace(&mut self.departures, outer);
        if !(departures.is_empty() && others.is_empty()) {
            self.departures.push(Departure::Branch(mask, departures, others));
        }
        self.at(&place);
        if is_live {
            let other = self.is_live.then(|| take(&mut self.state));
            self.state = self.merge(mask, Some(state), other)?.unwrap_or_default();
            self.is_live = true;
        }
        Ok([yes, no])
    }

    pub(super) fn jump(&mut self, exit: Exit, returned: Lowered) -> Result<()> {
        if replace(&mut self.is_live, false) {
            let state = State { returned, ..self.snapshot()? };
            self.departures.push(Departure::Jump(exit, state));
        }
        Ok(())
    }

    /// Runs code at whose end the jumps of one kind land.
    pub(super) fn region(
        &mut self,
        exit: Exit,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (outer, height) = (take(&mut self.departures), self.names.len());
        self.scoped(body)?;
        let inner = replace(&mut self.departures, outer);
        if inner.is_empty() {
            return Ok(());
        }
        let brought = |state: &State| -> State {
            let mut state = state.clone();
            state.locals.truncate(height);
            state
        };
        let rest = self.is_live.then(|| self.state.clone());
        if let Some(state) =
            self.land(&inner, rest, &Landing { exit, brought: &brought }, [None; 4])?
        {
            (self.state, self.is_live) = (state, true);
        }
        let region = Departure::Region(exit, inner);
        if region.escapes(&[]) {
            self.departures.push(region);
        }
        Ok(())
    }

    /// `kept`, but `discarded` wherever the fragment is discarded.
    pub(super) fn unless_discarded(
        &mut self,
        kept: Lowered,
        discarded: &Lowered,
    ) -> Result<Lowered> {
        let departures = take(&mut self.departures);
        let state = |returned: Lowered| State { returned, ..State::default() };
        let landing = Landing { exit: Exit::Discard, brought: &|_| state(discarded.clone()) };
        let landed = self.land(&departures, Some(state(kept)), &landing, [None; 4])?;
        Ok(landed.unwrap_or_default().returned)
    }

    /// The variables where the jumps land, if `rest` is what they are when none is taken. There are
    /// none for a path that never gets there.
    fn land(
        &mut self,
        departures: &[Departure],
        mut rest: Option<State>,
        landing: &Landing<'_>,
        onward: Onward<'_>,
    ) -> Result<Option<State>> {
        for departure in departures.iter().rev() {
            self.spend(1 + self.names.len() / 4)?;
            rest = match departure {
                Departure::Jump(exit, state) => match onward[*exit as usize] {
                    Some(later) => later.clone(),
                    None => (*exit == landing.exit).then(|| (landing.brought)(state)),
                },
                Departure::Branch(mask, yes, no) => {
                    let yes = self.land(yes, rest.clone(), landing, onward)?;
                    let no = self.land(no, rest, landing, onward)?;
                    self.merge(*mask, yes, no)?
                }
                Departure::Region(exit, inner) => {
                    let mut onward: Onward<'_> = onward;
                    onward[*exit as usize] = Some(&rest);
                    self.land(inner, rest.clone(), landing, onward)?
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
        for (slot, (yes, no)) in yes.locals.iter().zip(&mut no.locals).enumerate() {
            if !yes.is(no) {
                let (value, name) = (self.select(mask, yes, no)?, self.names[slot].clone());
                *no = self.name(value, &name, "")?;
            }
        }
        let written: BTreeSet<ItemId> =
            yes.globals.keys().chain(no.globals.keys()).copied().collect();
        for id in written {
            let [yes, other] =
                [&yes, &no].map(|state| state.globals.get(&id).or(self.initial.get(&id)).cloned());
            no.globals.insert(
                id,
                self.select(mask, &yes.unwrap_or_default(), &other.unwrap_or_default())?,
            );
        }
        no.returned = self.select(mask, &yes.returned, &no.returned)?;
        Ok(Some(no))
    }

    /// One of two values of the same type.
    pub(super) fn select(&mut self, mask: Id, yes: &Lowered, no: &Lowered) -> Result<Lowered> {
        match self.graph.holds(mask) {
            Some(false) => return Ok(no.clone()),
            None if !yes.is(no) => {}
            _ => return Ok(yes.clone()),
        }
        Ok(match (self.force(yes.clone())?, self.force(no.clone())?) {
            (Lowered::Float(yes, len), Lowered::Float(no, other)) if len == other => {
                Lowered::Float(self.graph.op(Op::Select, &[mask, yes, no]), len)
            }
            (Lowered::Bool(yes), Lowered::Bool(no)) => {
                Lowered::Bool(self.graph.select_mask(mask, yes, no))
            }
            (Lowered::Int(yes, scalar), Lowered::Int(no, _)) => {
                let operands = [mask, self.exactly(yes)?, self.exactly(no)?];
                Lowered::Int(Whole::Node(self.graph.op(Op::Select, &operands)), scalar)
            }
            (Lowered::Outside(yes), Lowered::Outside(no))
                if matches!(yes.ty, Ty::Texture(_) | Ty::Sampler) =>
            {
                // A sample may be anything, so a choice of textures is as good as one more texture.
                let choice = (&yes.key, self.graph.fingerprint(mask), &no.key);
                let key = format!("choice {}", hash_of(choice));
                Outside { key, ..(*yes).clone() }.into()
            }
            (yes, no) if yes.ty() == no.ty() && yes.ty().count().is_some() => {
                let pairs = self.lazy_parts(&yes)?.into_iter().zip(self.lazy_parts(&no)?);
                Lowered::group(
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
