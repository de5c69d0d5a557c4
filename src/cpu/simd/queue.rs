//! A costly function of three numbers, for only the few lanes that need it.

use super::lanes::Lanes;
use super::register::Register;
use super::tile::MAX_TILE;
use crate::math::Vector;
use crate::math::internal::Triple;

/// The most registers that may be pushed before they are mapped.
pub const DEPTH: usize = 8;

/// Chosen lanes of some registers, with no gaps between. They are pushed, mapped, and popped in
/// the same order with the same masks.
///
/// Each row lies within a page, since a store that straddles two is several times as slow.
#[repr(align(2048))]
pub struct Queue([[f32; DEPTH * MAX_TILE]; 3]);

/// How far a [`Queue`] has been written or read.
#[derive(Clone, Copy, Default)]
pub struct Cursor(usize);

impl Cursor {
    /// Its place, with the limit that spares a check of the bounds.
    #[inline(always)]
    fn at(self) -> usize {
        self.0.min((DEPTH - 1) * MAX_TILE)
    }
}

impl Queue {
    pub const EMPTY: Self = Self([[0.0; _]; _]);

    #[inline(always)]
    pub fn push<R: Register>(
        &mut self,
        end: &mut Cursor,
        mask: R::Mask,
        arguments: Triple<Lanes<R>>,
    ) {
        let ([x, y, z], at) = (&mut self.0, end.at());
        arguments.x().register.store_where(mask, &mut x[at..]);
        arguments.y().register.store_where(mask, &mut y[at..]);
        end.0 += arguments.z().register.store_where(mask, &mut z[at..]);
    }

    /// Replaces the arguments that have been pushed by their results.
    #[inline(always)]
    pub fn map<R: Register>(
        &mut self,
        token: R::Token,
        end: Cursor,
        function: &impl Fn(Triple<Lanes<R>>) -> Lanes<R>,
    ) {
        let ([x, y, z], mut done) = (&mut self.0, Cursor::default());
        while done.0 < end.0 {
            let at = done.at();
            let arguments = Triple([
                Lanes::varying(R::load(token, &x[at..])),
                Lanes::varying(R::load(token, &y[at..])),
                Lanes::varying(R::load(token, &z[at..])),
            ]);
            (*function)(arguments).register.store(&mut x[at..]);
            done.0 += R::WIDTH;
        }
    }

    /// The next results, with 0 where the mask does not hold.
    #[inline(always)]
    pub fn pop<R: Register>(&self, token: R::Token, next: &mut Cursor, mask: R::Mask) -> Lanes<R> {
        let (register, count) = R::load_where(token, mask, &self.0[0][next.at()..]);
        next.0 += count;
        Lanes::varying(register)
    }
}
