// says: a batch takes at most 16 parameters
use rimlight::math::*;

shader! {
    pub fn sum<R: Real>(
        a: R, b: R, c: R, d: R, e: R, f: R, g: R, h: R, i: R, j: R, k: R, l: R, m: R, n: R, o: R, p: R, q: R
    ) -> R {
        a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q
    }
}

pub fn all(x: f32, out: &mut [f32]) {
    rimlight::batch::apply::<sum>((x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x), out)
        .unwrap();
}
