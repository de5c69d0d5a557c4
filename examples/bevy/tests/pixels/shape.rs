//! The true shapes that the scene's meshes stand for.

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;

#[derive(Clone, Copy)]
pub enum Shape {
    Ball { centre: Vec3, radius: f32 },
    Floor { centre: Vec3, half_size: Vec2 },
}

impl Shape {
    pub fn new(bounds: &Aabb, at: &GlobalTransform) -> Self {
        let (centre, half_size) = (at.translation(), bounds.half_extents);
        if half_size.y < 1e-3 {
            Self::Floor { centre, half_size: half_size.xz() }
        } else {
            Self::Ball { centre, radius: half_size.y }
        }
    }

    /// How far along the ray it is first met, and its normal there.
    pub fn hit(self, ray: Ray3d) -> Option<(f32, Vec3)> {
        match self {
            Self::Ball { centre, radius } => {
                let nearest = (centre - ray.origin).dot(*ray.direction);
                let miss_squared = ray.get_point(nearest).distance_squared(centre);
                let distance = nearest - (radius * radius - miss_squared).sqrt();
                (distance > 0.0).then(|| (distance, (ray.get_point(distance) - centre).normalize()))
            }
            Self::Floor { centre, half_size } => {
                let distance = (centre.y - ray.origin.y) / ray.direction.y;
                let inside = (ray.get_point(distance) - centre).xz().abs().cmple(half_size).all();
                (distance > 0.0 && inside).then_some((distance, Vec3::Y))
            }
        }
    }

    /// How deep the line from `position` to a light goes into the shape; below 0 if it misses.
    pub fn shadow_depth(self, position: Vec3, to_light: Vec3) -> f32 {
        match self {
            Self::Ball { centre, radius } => {
                let along = (centre - position).dot(to_light);
                let depth = radius - (position + along * to_light).distance(centre);
                // A ball that is behind `position` hides nothing, and less so the farther behind.
                if along < 0.0 { -depth.abs() } else { depth }
            }
            // Every light is above the floor.
            Self::Floor { .. } => f32::NEG_INFINITY,
        }
    }
}
