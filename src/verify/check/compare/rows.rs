//! The samples of a comparison, in which paired parameters have the same values.

use super::Compare;
use super::arrays::Arrays;
use super::lookups::Lookups;
use crate::catalog::{Domain, Error, Function, Kind, Parameter};
use crate::ir::random::Random;
use crate::verify::check::samples;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// For each parameter of each function, the value at which it is held still.
type Held = [Vec<Option<Vec<f32>>>; 2];

/// The function with one parameter's usual values changed, if those can be sampled.
fn sampled_over(function: &Function, index: usize, domain: &Domain) -> Option<Function> {
    let own = &function.parameters()[index];
    match domain {
        Domain::Range(range) if (range.end() - range.start()).is_finite() => {
            let kind = if own.kind == Kind::Direction { Kind::Position } else { own.kind };
            Some(function.clone().kind(&own.name, kind).range(&own.name, range.clone()))
        }
        Domain::Unit if own.columns.len() == 3 => {
            Some(function.clone().kind(&own.name, Kind::Direction))
        }
        _ => None,
    }
}

impl Compare<'_> {
    /// The samples, as rows of each function. What is looked up has yet to get its partner's values.
    pub(super) fn rows(
        &self,
        lookups: &Lookups<'_>,
        arrays: &Arrays<'_>,
    ) -> Result<[Vec<f32>; 2], Error> {
        // The side whose usual ranges are sampled.
        let leader = usize::from(
            self.functions[1].original().is_built_in()
                && !self.functions[0].original().is_built_in(),
        );
        let mut sampled = self.functions.map(Function::clone);
        for (side, index, model) in arrays.models(leader) {
            let name = &self.functions[side].parameters()[index].name;
            sampled[side] =
                sampled[side].clone().kind(name, model.kind).range(name, model.range.clone());
        }
        // At first, a parameter with no partner is held at its default.
        let mut held: Held = self
            .functions
            .map(|function| function.parameters().iter().map(|own| own.default.clone()).collect());
        self.pairs.iter().for_each(|pair| (0..2).for_each(|side| held[side][pair[side]] = None));
        for (name, domain) in &self.domains {
            let side = usize::from(self.functions[0].position(name).is_err());
            let index = self.functions[side].position(name)?;
            let fitted = domain.clone().fitted(&self.functions[side].parameters()[index])?;
            // What is said of an element at any index holds for every element.
            let named = arrays.elements(side, index).unwrap_or_else(|| vec![(side, index)]);
            for (side, index) in named {
                let pair = self.pair_of(side, index);
                if let Domain::Value(value) = &fitted {
                    held[side][index] = Some(value.clone());
                    pair.iter()
                        .for_each(|pair| held[1 - side][pair[1 - side]] = Some(value.clone()));
                    continue;
                }
                if pair.is_none() && !arrays.is_spare(side, index) {
                    return Err(Error::new(format!(
                        "`{name}` has no partner in the other function, so it cannot vary: map it \
                         to one, or give it one value"
                    )));
                }
                let (side, index) = pair.map_or((side, index), |pair| (leader, pair[leader]));
                sampled[side] = sampled_over(&sampled[side], index, &fitted).ok_or_else(|| {
                    Error::new(format!(
                        "`{name}` cannot be sampled over {domain}: give it one value"
                    ))
                })?;
            }
        }
        // What is looked up needs no partner yet, and without one it gets values of its own. So does a
        // part of a uniform that only one function takes.
        let mut unpaired: Vec<(usize, &Parameter)> = Vec::new();
        for (side, function) in sampled.iter().enumerate() {
            for (index, own) in function.parameters().iter().enumerate() {
                let is_free = held[side][index].is_none() && self.pair_of(side, index).is_none();
                let needs_none = lookups.covers(side, index)
                    || arrays.is_spare(side, index)
                    || arrays.elements(side, index).is_some();
                if is_free && needs_none {
                    held[side][index] = Some(own.example.clone());
                    unpaired.push((side, own));
                }
            }
        }
        self.check_complete(&held)?;

        let (mut random, mut rows) = (Random::new(0), [Vec::new(), Vec::new()]);
        for _ in 0..self.samples {
            let sample = samples::usual(&sampled[leader], &mut random);
            for (side, rows) in rows.iter_mut().enumerate() {
                for (index, held) in held[side].iter().enumerate() {
                    let pair = self.pair_of(side, index);
                    let shared =
                        pair.map(|pair| &sample[self.parameters(pair)[leader].columns.clone()]);
                    rows.extend_from_slice(held.as_deref().or(shared).unwrap_or_default());
                }
            }
            for &(side, own) in &unpaired {
                let start = rows[side].len() - self.functions[side].inputs();
                samples::usual_value(own, &mut random, &mut rows[side][start..]);
            }
        }
        Ok(rows)
    }

    /// Refuses parameters that are neither paired nor held at a value.
    fn check_complete(&self, held: &Held) -> Result<(), Error> {
        let mut missing: Vec<String> = Vec::new();
        for (side, function) in self.functions.iter().enumerate() {
            let is_free = |index: &usize| {
                held[side][*index].is_none() && self.pair_of(side, *index).is_none()
            };
            let name = |index: usize| {
                format!("`{}` of `{}`", function.parameters()[index].name, function.name())
            };
            missing.extend((0..held[side].len()).filter(is_free).map(name));
        }
        if missing.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!(
            "nothing is paired with {}: map it to a parameter of the other, or give it a value",
            missing.join(", ")
        )))
    }
}
