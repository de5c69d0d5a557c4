// says: write `for _ in 0..8`
use rimlight::math::*;

shader!(
    pub fn halved<R: Real>(x: R) -> R {
        while x > 1.0 {}
        x
    }
);
