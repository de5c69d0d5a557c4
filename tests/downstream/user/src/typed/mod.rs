//! Programs that run one typed batch call on rows of numbers, for `tests/downstream/main.rs`.
//!
//! There is one for each part of the table, since compiling all the calls at once takes 20 GB.
//! With no arguments a program lists its functions. Given a function, `slices` or `uniform`, and a
//! SIMD level, it reads rows of arguments from standard input and writes rows of results, both as
//! f32 in the machine's order.
#![allow(unused_macros, reason = "a program uses one part of the table")]

#[macro_use]
#[path = "../../../../../src/shading/table/mod.rs"]
mod table;

use rimlight::batch::Level;
use rimlight::math::internal::Decompose;
use std::io::{self, Read, Write};

/// From rows of arguments to rows of results.
pub type Call = fn(&[f32]) -> Vec<f32>;

/// Expands a part of the table to each function's name, with its two calls.
macro_rules! calls {
    ($([$family:ident: $summary:literal] $(
        $name:ident $parameters:tt -> $output:ty,
        $budget:literal $(, $describe:ident $details:tt)* => $invariants:tt;
    )+)*) => { [$($((stringify!($name), [slices_call!($name), uniform_call!($name)])),+),*] };
}

/// Calls `$each!` with a field and a type's name for each element of tuples of 2 to 12.
macro_rules! tuples {
    ($each:ident) => { tuples!($each [0 A] 1 B 2 C 3 D 4 E 5 G 6 H 7 I 8 J 9 K 10 L 11 M); };
    ($each:ident [$($done:tt)*]) => {};
    ($each:ident [$($done:tt)*] $field:tt $T:ident $($rest:tt)*) => {
        $each!($($done)* $field $T);
        tuples!($each [$($done)* $field $T] $($rest)*);
    };
}

#[macro_use]
pub mod slices;
#[macro_use]
pub mod uniform;

/// A function's parameters, as a tuple of their types.
pub trait Arguments {
    /// A `Vec` for each.
    type Columns;
    /// The numbers in a row.
    const WIDTH: usize;

    fn columns(rows: &[f32]) -> Self::Columns;
}

macro_rules! arguments {
    ($($field:tt $T:ident)+) => {
        impl<$($T: Decompose<f32>),+> Arguments for ($($T,)+) {
            type Columns = ($(Vec<$T>,)+);
            const WIDTH: usize = 0 $(+ $T::LEN)+;

            fn columns(rows: &[f32]) -> Self::Columns {
                let mut first = 0;
                ($(column::<$T>(rows, Self::WIDTH, &mut first),)+)
            }
        }
    };
}

arguments!(0 A);
tuples!(arguments);

/// The values that start at `first` in each row. It moves `first` past them.
fn column<T: Decompose<f32>>(rows: &[f32], width: usize, first: &mut usize) -> Vec<T> {
    let values = rows.chunks_exact(width).map(|row| T::build(*first, |at| row[at])).collect();
    *first += T::LEN;
    values
}

/// Results that no bound contains, so that one which is never written is noticed.
pub fn unwritten<T: Decompose<f32>>(len: usize) -> Vec<T> {
    vec![T::build(0, |_| f32::NAN); len]
}

pub fn components<T: Decompose<f32>>(value: T) -> impl Iterator<Item = f32> {
    (0..T::LEN).map(move |index| value.component(index))
}

pub fn serve(calls: &[(&str, [Call; 2])]) -> io::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [name, form, level] = &words[..] else {
        return calls.iter().try_for_each(|(name, _)| writeln!(io::stdout(), "{name}"));
    };
    let (_, [slices, uniform]) =
        calls.iter().find(|(own, _)| own == name).expect("a listed function");
    let call = if form == "slices" { slices } else { uniform };
    let level = Level::available().find(|own| own.to_string() == *level).expect("a level");

    let mut bytes: Vec<u8> = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let rows: Vec<f32> = bytes.as_chunks().0.iter().map(|&own| f32::from_ne_bytes(own)).collect();
    let results = level.limit(|| call(&rows));
    io::stdout().write_all(&results.into_iter().flat_map(f32::to_ne_bytes).collect::<Vec<u8>>())
}
