//! What a GPU would do: multisampled triangles, each shaded once in a pixel, with derivatives.

use crate::mesh::{Material, Mesh, Point};
use rimlight::glam::{Vec2, Vec3, vec2, vec3};
use rimlight::hull_offset_screen;

/// The camera, which looks down −z.
pub const EYE: Vec3 = vec3(0.0, -0.45, 14.0);

/// 1 / tan(half the vertical field of view).
const PROJECTION_SCALE: f32 = 6.3;

/// The widest outline, as a share of half the picture's height.
const OUTLINE_WIDTH: f32 = 0.0068;

/// A pixel has this many samples along each side.
const GRID: u8 = 4;

/// The depth of the sky.
const FAR: f32 = 100.0;

struct Triangle {
    material: Material,
    is_outline: bool,
    points: [Point; 3],
    /// The corners in pixels, with their depths.
    corners: [Vec3; 3],
}

/// Which triangle each sample of a picture sees, and at what depth.
pub struct Frame {
    size: Vec2,
    triangles: Vec<Triangle>,
    samples: Vec<(f32, Option<u32>)>,
}

/// What a part of a pixel sees.
pub enum Seen<'a> {
    /// The sky at this place, from −1 at the bottom to 1 at the top, and the size of a pixel there.
    Sky(Vec2, f32),
    Outline(Material),
    Surface(Material, Fragment<'a>),
}

/// A point of a surface, with what a fragment shader knows of its neighbours.
pub struct Fragment<'a> {
    pub point: Point,
    /// The same triangle, a pixel to the right and a pixel down.
    beside: [Point; 2],
    pixel: Vec2,
    frame: &'a Frame,
}

impl Fragment<'_> {
    /// How much a quantity changes in a pixel.
    pub fn fwidth(&self, quantity: impl Fn(&Point) -> f32) -> f32 {
        let here = quantity(&self.point);
        self.beside.iter().map(|point| (quantity(point) - here).abs()).sum()
    }

    /// The mean of `compare(own depth, depth there)` over a pixel of the depth buffer, which lies
    /// `offset` away in halves of the picture's height.
    pub fn probe(&self, offset: Vec2, compare: impl Fn(f32, f32) -> f32) -> f32 {
        let there = self.pixel + offset * vec2(0.5, -0.5) * self.frame.size.y;
        let own = EYE.z - self.point.position.z;
        let results = samples_around(there).map(|at| compare(own, self.frame.sample(at).0));
        results.sum::<f32>() / f32::from(GRID * GRID)
    }
}

/// Where the samples of a square of one pixel are.
fn samples_around(middle: Vec2) -> impl Iterator<Item = Vec2> {
    (0..GRID * GRID)
        .map(move |index| middle - 0.5 + place((index % GRID).into(), (index / GRID).into()))
}

/// Where the sample in this column and row is, in pixels.
fn place(column: u16, row: u16) -> Vec2 {
    (vec2(column.into(), row.into()) + 0.5) / f32::from(GRID)
}

impl Triangle {
    /// Each corner's share in a place, over its depth.
    fn weights(&self, at: Vec2) -> Vec3 {
        let [a, b, c] = self.corners.map(|corner| corner.truncate() - at);
        let areas = vec3(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
        areas / areas.element_sum() / Vec3::from(self.corners.map(|corner| corner.z))
    }

    fn point(&self, at: Vec2) -> Point {
        let (weights, [a, b, c]) = (self.weights(at), self.points);
        let [u, v, w] = (weights / weights.element_sum()).to_array();
        Point {
            position: u * a.position + v * b.position + w * c.position,
            rest: u * a.rest + v * b.rest + w * c.rest,
            normal: (u * a.normal + v * b.normal + w * c.normal).normalize_or_zero(),
            ..a
        }
    }
}

impl Frame {
    /// Draws each mesh twice: its front faces, and the back faces of its swollen hull.
    pub fn new(meshes: &[Mesh], size: Vec2) -> Self {
        let samples = vec![(FAR, None); (size * f32::from(GRID)).element_product() as usize];
        let mut frame = Self { size, triangles: Vec::new(), samples };
        for (mesh, is_outline) in meshes.iter().flat_map(|mesh| [(mesh, false), (mesh, true)]) {
            let project = |point: &Point| -> Vec3 {
                let width = if is_outline { OUTLINE_WIDTH * point.ink } else { 0.0 };
                let depth = EYE.z - point.position.z;
                let offset = hull_offset_screen(point.normal, width, depth, PROJECTION_SCALE);
                let seen = point.position + offset - EYE;
                let clip = seen.truncate() * PROJECTION_SCALE / -seen.z;
                (0.5 * size + clip * vec2(0.5, -0.5) * size.y).extend(-seen.z)
            };
            let projected: Vec<Vec3> = mesh.points.iter().map(project).collect();
            for indices in &mesh.triangles {
                let corners @ [a, b, c] = indices.map(|index| projected[index]);
                let facing = (c - a).cross(b - a).z;
                if facing != 0.0 && (facing < 0.0) == is_outline {
                    let points = indices.map(|index| mesh.points[index]);
                    frame.add(Triangle { material: mesh.material, is_outline, points, corners });
                }
            }
        }
        frame
    }

    fn add(&mut self, triangle: Triangle) {
        let [a, b, c] = triangle.corners.map(|corner| corner.truncate());
        let low = a.min(b).min(c) * f32::from(GRID);
        let high = (a.max(b).max(c).min(self.size) * f32::from(GRID)).ceil();
        for row in low.y as u16..high.y as u16 {
            for at in (low.x as u16..high.x as u16).map(|column| place(column, row)) {
                let (weights, index) = (triangle.weights(at), self.index(at));
                let depth = 1.0 / weights.element_sum();
                if weights.min_element() >= 0.0 && depth < self.samples[index].0 {
                    self.samples[index] = (depth, Some(self.triangles.len() as u32));
                }
            }
        }
        self.triangles.push(triangle);
    }

    /// The number of the sample that is nearest to a place.
    fn index(&self, at: Vec2) -> usize {
        let end = self.size * f32::from(GRID);
        let cell = (at * f32::from(GRID)).min(end - 1.0);
        cell.y as usize * end.x as usize + cell.x as usize
    }

    fn sample(&self, at: Vec2) -> (f32, Option<u32>) {
        self.samples[self.index(at)]
    }

    /// A pixel's colour: each triangle in it is shaded once, in the middle of what it covers.
    pub fn resolve(&self, pixel: Vec2, shade: impl Fn(Seen) -> Vec3) -> Vec3 {
        let mut samples: Vec<Vec2> = samples_around(pixel + 0.5).collect();
        samples.sort_by_key(|&at| self.sample(at).1);
        let color = |part: &[Vec2]| -> Vec3 {
            let middle = part.iter().sum::<Vec2>() / part.len() as f32;
            part.len() as f32 * shade(self.seen(self.sample(part[0]).1, middle))
        };
        let parts = samples.chunk_by(|&a, &b| self.sample(a).1 == self.sample(b).1);
        parts.map(color).sum::<Vec3>() / samples.len() as f32
    }

    fn seen(&self, triangle: Option<u32>, pixel: Vec2) -> Seen<'_> {
        let Some(triangle) = triangle.map(|index| &self.triangles[index as usize]) else {
            let unit = 2.0 / self.size.y;
            return Seen::Sky((pixel - 0.5 * self.size) * vec2(unit, -unit), unit);
        };
        if triangle.is_outline {
            return Seen::Outline(triangle.material);
        }
        let point = triangle.point(pixel);
        let beside = [Vec2::X, Vec2::Y].map(|step| triangle.point(pixel + step));
        Seen::Surface(triangle.material, Fragment { point, beside, pixel, frame: self })
    }
}
