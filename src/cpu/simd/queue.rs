//! A power for only the few lanes that need it.

use super::lanes::Lanes;
use super::register::Register;
use super::tile::MAX_TILE;
use crate::math::loose_pow;

/// The most registers that may be pushed before they are raised.
pub const DEPTH: usize = 8;

/// Chosen lanes of some registers, with no gaps between. They are pushed, raised, and popped in
/// the same order with the same masks.
#[repr(align(64))]
pub struct Queue([f32; DEPTH * MAX_TILE]);

/// How far a [`Queue`] has been written or read.
#[derive(Clone, Copy, Default)]
pub struct Cursor(usize);

impl Queue {
    pub const EMPTY: Self = Self([0.0; _]);

    #[inline(always)]
    pub fn push<R: Register>(&mut self, end: &mut Cursor, mask: R::Mask, lanes: Lanes<R>) {
        end.0 += lanes.register.store_where(mask, &mut self.0[end.0..]);
    }

    /// Raises what has been pushed to a uniform power.
    #[inline(always)]
    pub fn raise<R: Register>(&mut self, end: Cursor, exponent: Lanes<R>) {
        let token = exponent.register.token();
        for floats in self.0[..end.0.next_multiple_of(R::WIDTH)].chunks_exact_mut(R::WIDTH) {
            loose_pow(Lanes::varying(R::load(token, floats)), exponent).register.store(floats);
        }
    }

    /// The next results, with 0 where the mask does not hold.
    #[inline(always)]
    pub fn pop<R: Register>(&self, token: R::Token, at: &mut Cursor, mask: R::Mask) -> Lanes<R> {
        let (register, count) = R::load_where(token, mask, &self.0[at.0..]);
        at.0 += count;
        Lanes::varying(register)
    }
}
