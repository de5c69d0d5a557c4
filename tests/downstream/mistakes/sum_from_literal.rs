// says: `let mut sum = x.lift(0.0);`
use rimlight::math::*;

shader!(
    pub fn thrice<R: Real>(x: R) -> R {
        let mut sum = 0.0;
        for _ in 0..3 {
            sum += x;
        }
        x * sum
    }
);
