// says: For 1.0: `v.lift(1.0)`
use rimlight::math::*;

shader!(
    pub fn tinted<V: Vector>(x: V) -> V {
        V::new(x.x(), 0.0, 1.0)
    }
);
