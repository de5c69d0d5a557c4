//! The factors that old versions of UniVRM wrote in sRGB, where glTF has linear ones.

use crate::srgb_to_linear;
use glam::Vec3;

/// How a file states a colour.
#[derive(Clone, Copy)]
pub enum Encoding {
    Linear,
    Srgb,
}

impl Encoding {
    pub fn decode(self, color: Vec3) -> Vec3 {
        // Unity continues the sRGB curve above 1 with a power of 2.2.
        let unity = |x: f32| if x < 1.0 { srgb_to_linear(x) } else { libm::powf(x, 2.2) };
        match self {
            Self::Linear => color,
            Self::Srgb => color.map(unity),
        }
    }
}

/// How a file states the colours of glTF's own materials.
#[derive(Clone, Copy)]
pub struct Encodings {
    pub base_color: Encoding,
    pub emission: Encoding,
}

impl Encodings {
    /// Those of the exporter that the file's extension `VRM` names.
    pub fn of(exporter: Option<&str>) -> Self {
        let version = exporter.and_then(univrm_version);
        let linear_since = |fixed: (u32, u32)| match version {
            Some(version) if version < fixed => Encoding::Srgb,
            _ => Encoding::Linear,
        };
        Self { base_color: linear_since((0, 54)), emission: linear_since((0, 107)) }
    }
}

/// The major and the minor version in a name such as `UniVRM-0.99.0`.
fn univrm_version(exporter: &str) -> Option<(u32, u32)> {
    let mut numbers = exporter.strip_prefix("UniVRM-")?.split(|c: char| !c.is_ascii_digit());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
