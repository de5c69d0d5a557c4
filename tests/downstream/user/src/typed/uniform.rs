//! Every typed batch call, with one value for each argument after the first.
//!
//! Each row is a batch of its own, in which its neighbours fill the first argument's slice.

use rimlight::LengthError;

/// The widest interleaved register, a single vector, and a ragged end.
pub const BATCH: usize = 128 + 16 + 3;

/// Columns that `F` takes one row of.
pub trait Uniform<'a, F, O> {
    fn pass(&'a self, row: usize, call: F, out: &'a mut [O]);
}

/// A function of one parameter gets that as one value.
impl<'a, F, O: 'a, A: Copy> Uniform<'a, F, O> for (Vec<A>,)
where
    F: Fn(A, &'a mut [O]) -> Result<(), LengthError>,
{
    fn pass(&'a self, row: usize, call: F, out: &'a mut [O]) {
        call(self.0[row], out).unwrap();
    }
}

macro_rules! uniform {
    (0 A $($field:tt $T:ident)+) => {
        impl<'a, F, O: 'a, A: 'a, $($T: Copy),+> Uniform<'a, F, O> for (Vec<A>, $(Vec<$T>,)+)
        where
            F: Fn(&'a [A], $($T,)+ &'a mut [O]) -> Result<(), LengthError>,
        {
            fn pass(&'a self, row: usize, call: F, out: &'a mut [O]) {
                call(&self.0, $(self.$field[row],)+ out).unwrap();
            }
        }
    };
}

tuples!(uniform);

macro_rules! uniform_call {
    ($name:ident) => {{
        use rimlight::math::Formula;
        use $crate::typed::{Arguments, Call, components, uniform::*, unwritten};

        fn call(rows: &[f32]) -> Vec<f32> {
            type Own = <rimlight::$name as Formula>::Arguments;
            let mut results: Vec<f32> = Vec::new();
            for rows in rows.chunks(BATCH * Own::WIDTH) {
                let (columns, len) = (Own::columns(rows), rows.len() / Own::WIDTH);
                for row in 0..len {
                    let mut out: Vec<<rimlight::$name as Formula>::Output> = unwritten(len);
                    columns.pass(row, rimlight::batch::$name, &mut out);
                    results.extend(components(out[row]));
                }
            }
            results
        }
        call as Call
    }};
}
