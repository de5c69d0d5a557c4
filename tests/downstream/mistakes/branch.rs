// says: write `select(less(a, b), yes, no)`
use rimlight::math::*;

shader!(
    pub fn hard<R: Real>(x: R) -> R {
        if x > 0.5 { x } else { -x }
    }
);
