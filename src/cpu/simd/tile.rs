//! A register's lanes in memory, for work that is done in several short loops.

use super::lanes::Lanes;
use super::register::{MAX_NATIVE_WIDTH, Pair, Register};
use super::run::{Job, align_stack};
use crate::math::Value;
use crate::math::internal::{Decompose, Sink, Triple};

/// The most lanes in a tile.
pub const MAX_TILE: usize = 4 * MAX_NATIVE_WIDTH;

/// Runs a block in a function of its own, with the instruction set of `R`. It takes what it names by value,
/// so that the optimiser can keep that in registers.
macro_rules! vectorised {
    ($token:expr, $work:expr) => {
        R::outline(
            $token,
            #[inline(always)]
            move || {
                $crate::cpu::simd::run::align_stack();
                $work
            },
        )
    };
}

/// Gives a block a frame of its own in a debug build. Unoptimised, no two values share their place on the stack,
/// so blocks that follow each other would add up.
macro_rules! in_own_frame {
    ($token:expr, $work:expr) => {{
        #[cfg(debug_assertions)]
        let done = R::outline(
            $token,
            #[inline(always)]
            || $work,
        );
        #[cfg(not(debug_assertions))]
        let done = $work;
        done
    }};
}

pub(crate) use {in_own_frame, vectorised};

/// A value of `N` scalars for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile<const N: usize = 1>(pub [[f32; MAX_TILE]; N]);

impl<const N: usize> Tile<N> {
    pub const ZERO: Self = Self([[0.0; _]; _]);

    /// The value, as a type of that many scalars.
    #[inline(always)]
    pub fn get<R: Register, T: Value<Scalar = Lanes<R>>>(&self, token: R::Token) -> T {
        const { assert!(T::LEN == N) };
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(R::load(token, &self.0[index])),
        )
    }

    #[inline(always)]
    pub fn set<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, value: T) {
        const { assert!(T::LEN == N) };
        value.visit(0, self);
    }
}

/// A tile of vectors whose components lie anywhere, such as in a batch's own planes.
#[derive(Clone, Copy)]
pub struct Planes<'a>(pub [&'a [f32; MAX_TILE]; 3]);

impl Planes<'_> {
    #[inline(always)]
    pub fn get<R: Register>(self, token: R::Token) -> Triple<Lanes<R>> {
        Triple::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(R::load(token, self.0[index])),
        )
    }
}

impl Tile<3> {
    #[inline(always)]
    pub fn planes(&self) -> Planes<'_> {
        Planes([&self.0[0], &self.0[1], &self.0[2]])
    }
}

impl<R: Register, const N: usize> Sink<Lanes<R>> for Tile<N> {
    #[inline(always)]
    fn put(&mut self, index: usize, lanes: Lanes<R>) {
        lanes.register.store(&mut self.0[index]);
    }
}

/// Work on tiles, which is compiled once for each instruction set.
pub trait TileJob {
    /// Does it with tiles of one `R`. This must be `#[inline(always)]`.
    fn run<R: Register>(self, token: R::Token);
}

/// The [`Job`] of a [`TileJob`].
pub struct Tiled<J>(pub J);

impl<J: TileJob> Job for Tiled<J> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        align_stack();
        if const { vectors(R::WIDTH) == 1 } {
            self.0.run::<R>(token);
        } else if const { vectors(R::WIDTH) == 2 } {
            self.0.run::<Pair<R>>(token);
        } else {
            self.0.run::<Pair<Pair<R>>>(token);
        }
    }
}

/// How many vectors of this width make a tile.
pub const fn vectors(width: usize) -> usize {
    match width {
        // Few CPUs are left with only SSE2, so more of it is not worth the time to compile.
        4 if cfg!(target_arch = "x86_64") => 2,
        // Unoptimised, 16 lanes are as many as the stack allows.
        _ if cfg!(debug_assertions) => 16 / width,
        _ => 4,
    }
}
