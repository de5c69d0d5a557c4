// says: for `f64` see `rimlight::reference`
pub fn blend(x: f64) -> f64 {
    rimlight::fresnel_schlick(x, x, x)
}
