//! What a point of a shape offers to a function.

use crate::math::*;
use crate::shading::formulas::geometry::{halfway, halfway_cosine, safe_normalize};
use crate::shading::formulas::{diffuse::lambert, specular::blinn_phong};

/// How far the bulb is from the middle of a shape of radius 1. An inverse square then peaks at 1.
pub const BULB_DISTANCE: f32 = 2.0;

shader! {
    /// What a point of a shape offers. `stage.rs` says which signal each role takes.
    pub struct Signals<V: Vector> {
        /// The unit normal.
        pub normal: V,
        /// Towards the eye.
        pub view: V,
        /// Towards the light.
        pub light: V,
        /// Between the light and the view.
        pub halfway: V,
        /// Along the surface, from the top of the picture downwards, as hair falls.
        pub tangent: V,
        /// Where the point is in the picture, from 0 to 1 across the shape.
        pub uv: V::Vec2,
        /// What the normal sees of a sky that is white straight up, and black straight down.
        pub probe: V,
        /// The way that the light travels.
        pub direction: V,
        /// Where the point is.
        pub surface: V,
        /// Where a local light is.
        pub bulb: V,
        /// A point along the view.
        pub camera: V,
        /// From the point to the bulb.
        pub distance: V::Scalar,
        /// Between the normal and the view, as for a mirror.
        pub cos_theta: V::Scalar,
        /// Between the normal and the light, as if a spot light shone from inside.
        pub cos_angle: V::Scalar,
        /// Between the normal and the halfway vector.
        pub cosine: V::Scalar,
        /// A rim of power 1.
        pub value: V::Scalar,
        /// The diffuse term.
        pub diffuse: V::Scalar,
        /// The diffuse term of a light in front, on the other side.
        pub fill: V::Scalar,
        /// The diffuse term of a light behind, on the other side.
        pub kick: V::Scalar,
        /// The light's highlight.
        pub highlight: V::Scalar,
    }
}

shader!(
    /// The signals at a point. It is a formula so that the playground can have it as GLSL.
    pub(crate) fn stage<V: Vector>(surface: V, normal: V, light: V, view: V) -> Signals<V> {
        let bulb = light * BULB_DISTANCE;
        let fill_light = safe_normalize(V::new(-light.x(), -0.7 * light.y(), light.lift(0.3)));
        let kick_light = safe_normalize(V::new(-light.x(), 0.2 * light.y(), light.lift(-0.42)));
        Signals {
            normal,
            view,
            light,
            halfway: halfway(light, view),
            tangent: safe_normalize(normal * normal.y() - normal.lift3(0.0, 1.0, 0.0)),
            uv: 0.5 * surface.truncate() + 0.5,
            probe: V::splat(0.5 * normal.y() + 0.5),
            direction: -light,
            surface,
            bulb,
            camera: surface + view * 5.0,
            distance: sqrt(dot(bulb - surface, bulb - surface)),
            cos_theta: dot(normal, view),
            cos_angle: dot(normal, light),
            cosine: halfway_cosine(normal, light, view),
            value: 1.0 - saturate(dot(normal, view)),
            diffuse: lambert(normal, light),
            fill: lambert(normal, fill_light),
            kick: lambert(normal, kick_light),
            highlight: blinn_phong(normal, light, view, light.lift(50.0)),
        }
    }
);
