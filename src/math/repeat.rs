//! The loop that `for i in up_to(count, MOST)` stands for.

use super::formula::{Event, Local};
use super::real::Primitives;
use super::value::Decompose;
use super::{Mask, Real, Uint, Value, at_least, choose, less, min};

/// What a loop can change from round to round.
#[diagnostic::on_unimplemented(
    message = "a loop over `up_to` cannot carry a `{Self}` from round to round",
    note = "each `let mut` above it must hold a shading value: write `let mut gain = x.lift(0.5);`, and not \
            a literal"
)]
pub trait Changing<R: Real>: Local + Copy {
    /// `yes` where the mask holds, and else `no`.
    fn chosen(mask: Mask<R>, yes: Self, no: Self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<R: Real, T: Value<Scalar = R>> Changing<R> for T {
    #[inline(always)]
    fn chosen(mask: Mask<R>, yes: T, no: T) -> T {
        choose(mask, yes, no)
    }
}

impl<R: Real> Changing<R> for Mask<R> {
    #[inline(always)]
    fn chosen(mask: Self, yes: Self, no: Self) -> Self {
        mask & yes | !mask & no
    }
}

/// A loop's variables: none, or a name, its value and the others.
pub trait Variables<R: Real>: Copy {
    /// Shows each to the tracer, in order.
    fn observed(self, event: fn(&'static str) -> Event) -> Self;
    /// See [`Changing::chosen`].
    fn chosen(mask: Mask<R>, yes: Self, no: Self) -> Self;
}

impl<R: Real> Variables<R> for () {
    fn observed(self, _event: fn(&'static str) -> Event) {}

    #[inline(always)]
    fn chosen(_mask: Mask<R>, (): (), (): ()) {}
}

impl<R: Real, T: Changing<R>, Others: Variables<R>> Variables<R> for (&'static str, T, Others) {
    fn observed(self, event: fn(&'static str) -> Event) -> Self {
        (self.0, self.1.observe(event(self.0)), self.2.observed(event))
    }

    #[inline(always)]
    fn chosen(mask: Mask<R>, yes: Self, no: Self) -> Self {
        (yes.0, T::chosen(mask, yes.1, no.1), Others::chosen(mask, yes.2, no.2))
    }
}

/// The variables after `count` rounds, or `most`, or before the first round for which `until` holds.
/// `counter` is the name of the round's number.
#[inline(always)]
pub fn repeat<R: Real, S: Variables<R>>(
    (counter, count, most): (&'static str, Uint<R>, u32),
    first: S,
    until: impl Fn(Uint<R>, S) -> Option<Mask<R>>,
    round: impl Fn(Uint<R>, S) -> S,
) -> S {
    if const { R::IS_TRACED } {
        let count = min(count, most);
        let carried = first.observed(Event::Carry);
        let number = count.observe(Event::Loop(counter, most));
        if let Some(ends) = until(number, carried) {
            ends.observe(Event::Until);
        }
        round(number, carried).observed(Event::Next);
        number.observe(Event::End);
        return carried.observed(|_| Event::Last);
    }
    let rounds: Option<u32> = count.first_component().op_uniform().map(f32::to_bits);
    // A mask that is not uniform keeps the variables so too, whatever the number of rounds.
    let count: Uint<R> = Decompose::build(
        0,
        #[inline(always)]
        |_| Primitives::op_varying(count.first_component()),
    );
    let mut goes_on = at_least(count, 0);
    let (mut variables, mut done) = (S::chosen(goes_on, first, first), 0);
    while done < rounds.unwrap_or(most).min(most) {
        let number = count.lift_uint(done);
        if rounds.is_none() {
            goes_on = goes_on & less(number, count);
        }
        if let Some(ends) = until(number, variables) {
            goes_on = goes_on & !ends;
        }
        if !goes_on.any() {
            break;
        }
        variables = S::chosen(goes_on, round(number, variables), variables);
        done += 1;
    }
    variables
}
