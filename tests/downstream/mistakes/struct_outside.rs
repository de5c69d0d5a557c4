// says: declare a struct of your own inside `rimlight::shader!
use rimlight::math::*;

#[derive(Clone, Copy)]
pub struct Skin<R> {
    pub gloss: R,
}

shader!(
    pub fn gloss<R: Real>(skin: Skin<R>) -> R {
        skin.gloss
    }
);
