// says: write the free function
use rimlight::math::*;

shader!(
    pub fn lit<V: Vector>(normal: V, light: V) -> V::Scalar {
        normal.dot(light).max(0.0)
    }
);
