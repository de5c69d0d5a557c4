// says: for a `Vec3` write `v.lift3(x, y, z)`
use rimlight::math::*;

shader!(
    pub fn tinted<V: Vector>(x: V) -> V {
        x * rimlight::glam::Vec3::ONE
    }
);
