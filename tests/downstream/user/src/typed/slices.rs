//! Every typed batch call, with a slice for each argument.

use rimlight::LengthError;

/// Columns that `F` takes as slices.
pub trait Slices<'a, F, O> {
    fn pass(&'a self, call: F, out: &'a mut [O]);
}

macro_rules! slices {
    ($($field:tt $T:ident)+) => {
        impl<'a, F, O: 'a, $($T: 'a),+> Slices<'a, F, O> for ($(Vec<$T>,)+)
        where
            F: Fn($(&'a [$T],)+ &'a mut [O]) -> Result<(), LengthError>,
        {
            fn pass(&'a self, call: F, out: &'a mut [O]) {
                call($(&self.$field,)+ out).unwrap();
            }
        }
    };
}

slices!(0 A);
tuples!(slices);

macro_rules! slices_call {
    ($name:ident) => {{
        use rimlight::math::Formula;
        use $crate::typed::{Arguments, Call, components, slices::*, unwritten};

        fn call(rows: &[f32]) -> Vec<f32> {
            type Own = <rimlight::$name as Formula>::Arguments;
            let mut out: Vec<<rimlight::$name as Formula>::Output> =
                unwritten(rows.len() / Own::WIDTH);
            Own::columns(rows).pass(rimlight::batch::$name, &mut out);
            out.into_iter().flat_map(components).collect()
        }
        call as Call
    }};
}
