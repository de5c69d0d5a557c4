//! Finds what each pixel sees.

use super::mesh::Mesh;
use glam::{DVec2, DVec3, Vec3};
use std::vec;
use std::vec::Vec;

/// The samples in a pixel.
pub const SAMPLES: usize = 8;

/// Where a sample is, from the pixel's top left. No two share a row or a column.
pub fn offset(sample: usize) -> DVec2 {
    (DVec2::new(sample as f64, (3 * sample % SAMPLES) as f64) + 0.5) / SAMPLES as f64
}

/// A camera on the z axis that looks at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// One over its distance: 0 is orthographic.
    pub nearness: f64,
    /// The pixels that a unit at the origin spans.
    pub scale: f64,
}

/// The point of a triangle that a sample sees.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub triangle: u32,
    /// The share of each corner.
    pub weights: Vec3,
    z: f32,
}

impl Hit {
    /// Blends a value of the triangle's vertices.
    pub fn blend(&self, mesh: &Mesh, value: impl Fn(usize) -> Vec3) -> Vec3 {
        let [a, b, c] = mesh.triangles[self.triangle as usize];
        value(a) * self.weights.x + value(b) * self.weights.y + value(c) * self.weights.z
    }
}

/// The nearest hit at one `offset` in each pixel, row by row.
pub fn trace(mesh: &Mesh, camera: Camera, size: (u32, u32), offset: DVec2) -> Vec<Option<Hit>> {
    let page = DVec2::new(size.0.into(), size.1.into());
    // On the page, where the samples are at whole numbers, and one over the depth.
    let project = |position: DVec3| -> (DVec2, f64) {
        let closeness = 1.0 / (1.0 - position.z * camera.nearness);
        let flat = DVec2::new(position.x, -position.y) * closeness * camera.scale;
        (flat + page / 2.0 - offset, closeness)
    };
    let projected: Vec<_> = mesh.vertices.iter().map(|v| project(v.position.as_dvec3())).collect();

    let mut hits: Vec<Option<Hit>> = vec![None; size.0 as usize * size.1 as usize];
    for (triangle, &[i, j, k]) in mesh.triangles.iter().enumerate() {
        let ((a, near_a), (b, near_b), (c, near_c)) = (projected[i], projected[j], projected[k]);
        let faces_away = (c - a).perp_dot(b - a) <= 0.0;
        if faces_away {
            continue;
        }
        let first = a.min(b).min(c).ceil().max(DVec2::ZERO);
        let last = a.max(b).max(c).floor().min(page - 1.0);
        let depths = [i, j, k].map(|corner| mesh.vertices[corner].position.z);
        for y in first.y as i32..last.y as i32 + 1 {
            for x in first.x as i32..last.x as i32 + 1 {
                // Two triangles get the same number for the edge they share, so none leaks.
                let point = DVec2::new(x.into(), y.into());
                let (a, b, c) = (a - point, b - point, c - point);
                let areas = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
                if areas.min_element() < 0.0 {
                    continue;
                }
                let weights = areas * DVec3::new(near_a, near_b, near_c);
                let weights = (weights / weights.element_sum()).as_vec3();
                let z = weights.dot(depths.into());
                let hit = &mut hits[y as usize * size.0 as usize + x as usize];
                if z > hit.map_or(f32::NEG_INFINITY, |hit| hit.z) {
                    *hit = Some(Hit { triangle: triangle as u32, weights, z });
                }
            }
        }
    }
    hits
}
