// says: pass one `f32` for all elements, a slice of them
pub fn decode(values: &[f64], out: &mut [f32]) {
    rimlight::batch::srgb_to_linear(values, out).unwrap();
}
