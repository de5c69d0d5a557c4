//! The numbers in `PointLight::falloff` and `SpotLight::cone`. Users store them.

pub const INVERSE_SQUARE: f32 = 0.0;
pub const POLYNOMIAL: f32 = 1.0;
pub const WINDOWED: f32 = 2.0;
pub const GLTF: f32 = 3.0;
pub const URP: f32 = 4.0;
pub const THREEJS: f32 = 5.0;
pub const GODOT: f32 = 6.0;
pub const GODOT3: f32 = 7.0;
pub const THREEJS_LEGACY: f32 = 8.0;
pub const UNITY_QUADRATIC: f32 = 9.0;

pub const CONE_GLTF: f32 = 0.0;
pub const CONE_BEVY: f32 = 1.0;
pub const CONE_THREEJS: f32 = 2.0;
pub const CONE_GODOT: f32 = 3.0;
pub const CONE_OPENGL: f32 = 4.0;
pub const CONE_GODOT3: f32 = 5.0;

/// The falloffs, as files and the command line name them.
#[cfg(any(feature = "catalog", feature = "serde"))]
pub const FALLOFFS: &[(&str, f32)] = &[
    ("inverse_square", INVERSE_SQUARE),
    ("polynomial", POLYNOMIAL),
    ("windowed", WINDOWED),
    ("gltf", GLTF),
    ("urp", URP),
    ("threejs", THREEJS),
    ("godot", GODOT),
    ("godot3", GODOT3),
    ("threejs_legacy", THREEJS_LEGACY),
    ("unity_quadratic", UNITY_QUADRATIC),
];

/// The cones, as files and the command line name them.
#[cfg(any(feature = "catalog", feature = "serde"))]
pub const CONES: &[(&str, f32)] = &[
    ("gltf", CONE_GLTF),
    ("urp", CONE_GLTF),
    ("bevy", CONE_BEVY),
    ("threejs", CONE_THREEJS),
    ("godot", CONE_GODOT),
    ("opengl", CONE_OPENGL),
    ("godot3", CONE_GODOT3),
];
