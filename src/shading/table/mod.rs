//! The one list of rimlight's functions. The batch calls, the catalog, the families, the playground's
//! glossary and the tests that run on every function are made from it.
//!
//! An entry has the function's signature and its budget: the widest that its bound may be in the
//! usual ranges, set at about twice the widest in a million samples. Then come calls of `Function`'s
//! methods, for whatever the parameters' names do not already say. After the arrow stand its
//! invariants, as calls of `kit::Property`. A name in brackets starts a family.

#[macro_use]
mod basics;
#[macro_use]
mod lights;
#[macro_use]
mod models;
#[macro_use]
mod scene;
#[macro_use]
mod stylized;
#[macro_use]
mod terms;

/// Calls a macro with each part of the table in turn.
macro_rules! with_table {
    ($make:ident) => {
        with_basics!($make);
        with_terms!($make);
        with_stylized!($make);
        with_lights!($make);
        with_scene!($make);
        with_models!($make);
    };
}
