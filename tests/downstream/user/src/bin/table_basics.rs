//! The typed batch calls of one part of the table.

#[macro_use]
#[path = "../typed/mod.rs"]
mod typed;

fn main() -> std::io::Result<()> {
    typed::serve(&with_basics!(calls))
}
