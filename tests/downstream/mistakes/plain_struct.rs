// says: a shading struct has one type parameter
rimlight::shader!(
    pub struct Skin {
        pub gloss: f32,
    }
);
