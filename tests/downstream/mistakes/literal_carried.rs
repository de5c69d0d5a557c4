// says: write `let mut gain = x.lift(0.5);`
use rimlight::math::*;

shader!(
    pub fn halved<R: Real>(x: R, count: Uint<R>) -> R {
        let mut share = 1.0_f32;
        for _ in up_to(count, 8) {
            share *= 0.5;
        }
        x * share
    }
);
