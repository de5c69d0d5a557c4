//! Finds what each pixel sees.

use super::mesh::Mesh;
use crate::catalog::Error;
use crate::catalog::binding::Faces;
use glam::{BVec4, DVec2, DVec3, DVec4, Vec3};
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

/// The camera's near plane, as a share of its distance.
const NEAR: f64 = 0.01;

/// How many triangles a sample may be tested against, and how many it may keep, on average. A picture has the
/// allowance of so many pixels at least. Only a vertex stage that scatters its vertices gets near these limits.
const MOST_TESTS: usize = 256;
const MOST_HITS: usize = 16;
const LEAST_PIXELS: usize = 512 * 512;

/// The point of a triangle that a sample sees.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Counted row by row.
    pub pixel: u32,
    pub triangle: u32,
    /// The share of each corner.
    pub weights: Vec3,
    pub is_front: bool,
    z: f32,
}

/// A mesh as the camera sees it at one sample of each pixel.
pub struct Raster<'a> {
    mesh: &'a Mesh,
    camera: Camera,
    size: (u32, u32),
    corners: Vec<Corner>,
}

/// A vertex in the picture.
#[derive(Clone, Copy)]
struct Corner {
    /// From the top left, with the samples at whole numbers.
    at: DVec2,
    /// The camera's distance over the vertex's depth. It is negative behind the camera.
    closeness: f64,
    /// Which of the four sides of the view it is beyond.
    outside: BVec4,
}

impl<'a> Raster<'a> {
    pub fn new(mesh: &'a Mesh, camera: Camera, size: (u32, u32), offset: DVec2) -> Self {
        let half = DVec2::new(size.0.into(), size.1.into()) / 2.0;
        let corner = |position: DVec3| -> Corner {
            let depth = 1.0 - position.z * camera.nearness;
            let (flat, closeness) = (DVec2::new(position.x, -position.y), 1.0 / depth);
            let sides = DVec4::from((flat, -flat)) * camera.scale;
            let outside = sides.cmpgt(DVec4::from((half, half)) * depth);
            Corner { at: flat * closeness * camera.scale + half - offset, closeness, outside }
        };
        let corners = mesh.vertices.iter().map(|own| corner(own.drawn().as_dvec3())).collect();
        Self { mesh, camera, size, corners }
    }

    /// The hits on these faces, pixel by pixel and nearest first. Of an opaque surface only the nearest is kept.
    pub fn hits(&self, faces: Faces, is_opaque: bool) -> Result<Vec<Hit>, Error> {
        let (width, pixels) = (self.size.0, self.size.0 as usize * self.size.1 as usize);
        let (mut hits, mut tests): (Vec<Hit>, usize) = (Vec::new(), 0);
        let mut nearest: Vec<Option<Hit>> = vec![None; if is_opaque { pixels } else { 0 }];
        for (triangle, indices) in (0..).zip(&self.mesh.triangles) {
            let corners = indices.map(|index| self.corners[index]);
            let [a, b, c] = corners.map(|own| own.at);
            let winding = (c - a).perp_dot(b - a);
            let behind = corners.iter().filter(|own| own.closeness < 0.0).count();
            // A corner behind the camera is projected to the other side.
            let is_front = (winding > 0.0) == (behind % 2 == 0);
            let is_culled = faces == if is_front { Faces::Back } else { Faces::Front };
            let is_outside = (corners[0].outside & corners[1].outside & corners[2].outside).any();
            if is_culled || is_outside || behind == 3 || !winding.is_normal() {
                continue;
            }
            let (mut first, mut last) =
                (DVec2::ZERO, DVec2::new(width.into(), self.size.1.into()) - 1.0);
            if behind == 0 {
                (first, last) =
                    (a.min(b).min(c).ceil().max(first), a.max(b).max(c).floor().min(last));
            }
            let depths = Vec3::from(indices.map(|index| self.mesh.vertices[index].drawn().z));
            for y in first.y as i32..=last.y as i32 {
                for x in first.x as i32..=last.x as i32 {
                    tests += 1;
                    let shares =
                        shares(&corners, DVec2::new(x.into(), y.into())) * winding.signum();
                    if !is_inside(&corners, shares, winding) {
                        continue;
                    }
                    let weights = (shares / shares.element_sum()).as_vec3();
                    let (pixel, z) = (y as u32 * width + x as u32, weights.dot(depths));
                    let hit = Hit { pixel, triangle, weights, is_front, z };
                    match nearest.get_mut(pixel as usize) {
                        _ if 1.0 - f64::from(z) * self.camera.nearness < NEAR => {}
                        Some(old) if old.is_some_and(|old| old.z >= z) => {}
                        Some(old) => *old = Some(hit),
                        None => hits.push(hit),
                    }
                }
            }
            if (tests / MOST_TESTS).max(hits.len() / MOST_HITS) > pixels.max(LEAST_PIXELS) {
                return Err(Error::new(
                    "the vertex stage piles up too many triangles to draw: give it other values, \
                     or the shape fewer segments",
                ));
            }
        }
        hits.sort_by(|a, b| a.pixel.cmp(&b.pixel).then(b.z.total_cmp(&a.z)));
        hits.extend(nearest.into_iter().flatten());
        Ok(hits)
    }

    /// How a hit's weights change towards the pixel on its right, and towards the one above it.
    pub fn steps(&self, hit: &Hit) -> [Vec3; 2] {
        let corners = self.mesh.triangles[hit.triangle as usize].map(|index| self.corners[index]);
        let at = DVec2::new((hit.pixel % self.size.0).into(), (hit.pixel / self.size.0).into());
        [DVec2::X, DVec2::NEG_Y].map(|step| {
            let shares = shares(&corners, at + step);
            (shares / shares.element_sum()).as_vec3() - hit.weights
        })
    }
}

/// The perspective-correct weights of a triangle's corners at a point, times a common factor.
fn shares(corners: &[Corner; 3], point: DVec2) -> DVec3 {
    // Two triangles get the same area for the edge that they share, so no sample leaks between them.
    let [a, b, c] = corners.map(|own| own.at - point);
    let areas = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
    areas * DVec3::from(corners.map(|own| own.closeness))
}

/// Whether a point with these shares is in a triangle. One on an edge belongs to just one of the two triangles
/// there, so that it is not blended twice.
fn is_inside(corners: &[Corner; 3], shares: DVec3, winding: f64) -> bool {
    let owns_edge = |opposite: usize| {
        let edge = corners[(opposite + 1) % 3].at - corners[(opposite + 2) % 3].at;
        (edge.y * winding, edge.x * winding) > (0.0, 0.0)
    };
    (0..3).all(|corner| shares[corner] > 0.0 || shares[corner] == 0.0 && owns_edge(corner))
}
