// says: computes in f32
use rimlight::math::*;

shader!(
    pub fn turn<R: Real>(x: R) -> R {
        x * std::f64::consts::PI
    }
);
