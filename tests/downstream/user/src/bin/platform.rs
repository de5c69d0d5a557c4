//! Prints the SIMD level, the number of failures and the fingerprint.

fn main() {
    let level = rimlight::batch::Level::current();
    println!("{level} {} {}", user::failures(), user::fingerprint());
}
