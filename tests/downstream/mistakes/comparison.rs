// says: compared by `less(a, b)`
use rimlight::math::*;

shader!(
    pub fn hard<R: Real>(x: R) -> R {
        select(x < 0.5, 0.0, 1.0)
    }
);
