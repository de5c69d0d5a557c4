// says: write one of them as `x.lift(0.5)`
use rimlight::math::*;

shader!(
    pub fn raised<V: Vector>(position: V) -> V {
        position + V::new(0.0, 1.0, 0.0)
    }
);
