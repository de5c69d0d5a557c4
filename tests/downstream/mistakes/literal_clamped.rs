// says: one argument decides the type
use rimlight::math::*;

pub fn nearest_to_half<R: Real>(low: R, high: R) -> R {
    low * clamp(0.5, low, high)
}
