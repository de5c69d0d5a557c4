// says: `glam::Vec3A`, by value
use rimlight::glam::Vec3;

pub fn lit(normal: &Vec3) {
    rimlight::lambert(normal, normal);
}
