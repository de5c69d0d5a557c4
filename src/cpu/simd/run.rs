//! The loop over a slice, compiled once for each instruction set.

use super::lanes::Lanes;
use super::level::Level;
use super::register::{Pair, Register};
use super::span::{Destination, Span};
use crate::math::internal::Return;

pub use super::cpu::dispatch;

/// The work of a batch: it loads a span of its inputs, and computes their results.
pub trait Kernel: Copy {
    /// How many vectors to interleave. The results do not depend on it, and the code's size and compile time grow with it.
    const INTERLEAVE: Interleave;

    /// The work for `len` elements from `start` on, which are then counted from 0. Once each input
    /// is known to be as long as the output, the loop needs no bounds checks.
    fn part(self, start: usize, len: usize) -> impl Kernel;

    /// Computes one span.
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>);
}

/// See [`Kernel::INTERLEAVE`].
pub enum Interleave {
    None,
    /// As many as make a [tile](super::tile).
    Tile,
    /// 4 or 8.
    UpTo(usize),
}

/// Work that is compiled once for each instruction set.
pub trait Job {
    /// Does it. This must be `#[inline(always)]`.
    fn run<R: Register>(self, token: R::Token);
}

/// Fills `out` with the results for the inputs from `start` on.
#[inline]
pub fn run<K: Kernel>(level: Level, kernel: &K, start: usize, out: impl Destination) {
    dispatch(level, Pass { kernel, start, out });
}

/// The arguments of [`run`].
struct Pass<'a, K, D> {
    kernel: &'a K,
    start: usize,
    out: D,
}

impl<K: Kernel, D: Destination> Job for Pass<'_, K, D> {
    #[inline(always)]
    fn run<R: Register>(mut self, token: R::Token) {
        align_stack();
        let len = Destination::elements(&self.out).unwrap_or(0);
        let (kernel, out) = (self.kernel.part(self.start, len), &mut self.out);
        let done = if const { interleave::<K>(R::WIDTH) == 8 } {
            whole_steps::<Pair<Pair<Pair<R>>>>(token, kernel, len, out)
        } else if const { interleave::<K>(R::WIDTH) == 4 } {
            whole_steps::<Pair<Pair<R>>>(token, kernel, len, out)
        } else if const { interleave::<K>(R::WIDTH) == 2 } {
            whole_steps::<Pair<R>>(token, kernel, len, out)
        } else {
            0
        };
        if done < len {
            self.finish::<R>(token, done);
        }
    }
}

impl<K: Kernel, D: Destination> Pass<'_, K, D> {
    /// Computes the elements from `done` on, one vector at a time. Inlined, its registers would be
    /// saved and restored by every call.
    #[cold]
    #[inline(never)]
    fn finish<R: Register>(mut self, token: R::Token, mut done: usize) {
        R::outline(
            token,
            #[inline(always)]
            move || {
                align_stack();
                let len = Destination::elements(&self.out).unwrap_or(0);
                let kernel = self.kernel.part(self.start, len);
                // The last vector overlaps the one before it.
                let count = R::WIDTH.min(len);
                while done < len {
                    step::<R>(token, kernel, done.min(len - count), count, &mut self.out);
                    done += count;
                }
            },
        );
    }
}

/// How many vectors of this width a kernel interleaves.
const fn interleave<K: Kernel>(width: usize) -> usize {
    match (K::INTERLEAVE, width) {
        (Interleave::None, _) => 1,
        (Interleave::Tile, _) => super::tile::vectors(width),
        // Unoptimised code gives every temporary its own stack slot, so debug builds stay narrow.
        (_, 16) if cfg!(debug_assertions) => 1,
        (Interleave::UpTo(most), 8) if cfg!(debug_assertions) => most / 2,
        (Interleave::UpTo(most), 8 | 16) => most,
        _ => 4,
    }
}

/// Computes as many whole registers as fit, and gives the number of elements done.
#[inline(always)]
fn whole_steps<R: Register>(
    token: R::Token,
    kernel: impl Kernel,
    len: usize,
    out: &mut impl Destination,
) -> usize {
    // In this form the optimiser sees that every step is within bounds.
    let Some(last) = len.checked_sub(R::WIDTH) else { return 0 };
    let mut done = 0;
    while done <= last {
        step::<R>(token, kernel, done, R::WIDTH, out);
        done += R::WIDTH;
    }
    done
}

#[inline(always)]
fn step<R: Register>(
    token: R::Token,
    kernel: impl Kernel,
    start: usize,
    len: usize,
    out: &mut impl Destination,
) {
    let span: Span<R> = Span { token, start, len };
    out.reserve(span);
    kernel.run(span, (out, span));
}

/// LLVM spills vectors to an unaligned frame unless some local needs alignment, and each spill
/// then straddles two cache lines.
#[inline(always)]
pub fn align_stack() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "only its address matters")] u8);

    let local = Aligned(0);
    core::hint::black_box(&local);
}
