// says: put a literal or a scalar second
use rimlight::math::*;

pub fn positive<R: Real>(x: R) -> R {
    x * max(0.0, x)
}
