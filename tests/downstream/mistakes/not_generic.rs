// says: in place of `Vec3` and `f32`
rimlight::shader!(
    pub fn double(x: f32) -> f32 {
        2.0 * x
    }
);
