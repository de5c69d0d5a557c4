//! Ports the water to Rust whenever its shader changes.

fn main() -> Result<(), rimlight::catalog::Error> {
    rimlight::read::Reader::new().build_rust("src/water.wgsl", &["sea_level", "foam"])
}
