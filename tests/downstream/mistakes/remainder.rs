// says: For `%` write `modulo(x, y)`
use rimlight::math::*;

shader!(
    pub fn tinted<V: Vector>(x: V) -> V {
        x % 2.0
    }
);
