// says: write `for _ in up_to(64).until(is_done)`
use rimlight::math::*;

shader!(
    pub fn halved<R: Real>(x: R) -> R {
        while x > 1.0 {}
        x
    }
);
