// says: write whole numbers as `2.0`
use rimlight::math::*;

shader!(
    pub fn square<R: Real>(x: R) -> R {
        pow(x, 2)
    }
);
