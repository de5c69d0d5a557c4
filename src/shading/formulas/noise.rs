//! MaterialX's noises, which three.js's nodes have too. Each has one cell per unit.

use super::hash::{hash_fraction, lookup3, lookup3_2d, lookup3_rgb};
use crate::math::*;

shader!(
    /// The last float below 2^31. Beyond it, a noise is constant along that axis.
    const NOISE_MAX: Constant = 2_147_483_520.0;

    /// The same on the negative side.
    const NOISE_MIN: Constant = -2_147_483_520.0;

    /// One random number in [0, 1) for each unit square.
    ///
    /// It is MaterialX's within 2^-24, and the same on every back end.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, noise_cell_2d};
    /// assert_eq!(noise_cell_2d(Vec2::new(3.1, 0.2)), noise_cell_2d(Vec2::new(3.9, 0.7)));
    /// ```
    pub fn noise_cell_2d<V: Vector2>(uv: V) -> V::Scalar {
        let point = clamp(uv, NOISE_MIN, NOISE_MAX);
        hash_fraction(lookup3_2d(to_int(floor(point))))
    }

    /// One random number in [0, 1) for each unit cube.
    ///
    /// It is MaterialX's within 2^-24, and the same on every back end.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, noise_cell};
    /// assert_ne!(noise_cell(Vec3::splat(0.5)), noise_cell(Vec3::splat(-0.5)));
    /// ```
    pub fn noise_cell<V: Vector>(position: V) -> V::Scalar {
        let point = clamp(position, NOISE_MIN, NOISE_MAX);
        hash_fraction(lookup3(to_int(floor(point))))
    }

    /// Smooth hills and hollows over a plane: Perlin's gradient noise, as in MaterialX.
    ///
    /// It stays within 1 of 0, and is 0 where both coordinates are whole.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, noise_perlin_2d};
    /// assert_eq!(noise_perlin_2d(Vec2::new(3.0, -2.0)), 0.0);
    /// assert_ne!(noise_perlin_2d(Vec2::new(3.3, -2.4)), 0.0);
    /// ```
    #[inline(never)]
    pub fn noise_perlin_2d<V: Vector2>(uv: V) -> V::Scalar {
        let point = clamp(uv, NOISE_MIN, NOISE_MAX);
        let cell = to_int(floor(point));
        let offset = fract(point);
        let low = perlin_edge_2d(cell, offset);
        let high = perlin_edge_2d(Int2::new(cell.x(), cell.y() + 1), offset - uv.lift2(0.0, 1.0));
        0.6616 * mix(low, high, perlin_fade(offset.y()))
    }

    /// Smooth lumps in space: Perlin's gradient noise, as in MaterialX.
    ///
    /// It stays within 1.018 of 0, and is 0 where all coordinates are whole.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, noise_perlin};
    /// let (here, near) = (Vec3::new(0.3, 0.4, 0.6), Vec3::new(0.301, 0.4, 0.6));
    /// assert!((noise_perlin(here) - noise_perlin(near)).abs() < 0.004);
    /// ```
    pub fn noise_perlin<V: Vector>(position: V) -> V::Scalar {
        perlin_cube(clamp(position, NOISE_MIN, NOISE_MAX))
    }

    /// Cells over a plane: the distance to the nearest of points that are scattered one to a square.
    ///
    /// This is Worley's noise, as in MaterialX. `jitter` moves each point from its square's centre,
    /// and is usually in [0, 1]. The result is then below 1.415, and rarely above 1.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, noise_worley_2d};
    /// assert_eq!(noise_worley_2d(Vec2::new(7.5, 0.25), 0.0), 0.25);
    /// ```
    #[inline(never)]
    pub fn noise_worley_2d<V: Vector2>(uv: V, jitter: V::Scalar) -> V::Scalar {
        let point = clamp(uv, NOISE_MIN, NOISE_MAX);
        let cell = to_int(floor(point));
        let to_centre = 0.5 - fract(point);
        /// The square of MaterialX's largest result.
        let mut nearest = uv.lift(1e6);
        for y in up_to(3) {
            for x in up_to(3) {
                let across = to_int(Uint2::new(x, y)) - 1;
                let neighbour = cell + across;
                let first = hash_fraction(lookup3(Int3::new(neighbour.x(), neighbour.y(), 0)));
                let second = hash_fraction(lookup3(Int3::new(neighbour.x(), neighbour.y(), 1)));
                let shift = V::new(first, second) - 0.5;
                let to_point = V::from_integers(across) + to_centre + jitter * shift;
                nearest = min(nearest, dot(to_point, to_point));
            }
        }
        root(nearest)
    }

    /// Cells in space: the distance to the nearest of points that are scattered one to a cube.
    ///
    /// This is Worley's noise, as in MaterialX. `jitter` moves each point from its cube's centre,
    /// and is usually in [0, 1]. The result is then below 1.733, and rarely above 1.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, noise_worley};
    /// assert_eq!(noise_worley(Vec3::splat(-3.5), 0.0), 0.0);
    /// ```
    #[inline(never)]
    pub fn noise_worley<V: Vector>(position: V, jitter: V::Scalar) -> V::Scalar {
        let point = clamp(position, NOISE_MIN, NOISE_MAX);
        let cell = to_int(floor(point));
        let to_centre = 0.5 - fract(point);
        /// The square of MaterialX's largest result.
        let mut nearest = position.lift(1e6);
        for z in up_to(3) {
            for y in up_to(3) {
                for x in up_to(3) {
                    let across = to_int(Uint3::new(x, y, z)) - 1;
                    let shift = worley_shift::<V>(cell + across);
                    let to_point = V::from_integers(across) + to_centre + jitter * shift;
                    nearest = min(nearest, dot(to_point, to_point));
                }
            }
        }
        root(nearest)
    }

    /// Clouds and terrain: the sum of up to 8 `octaves` of `noise_perlin`, as in MaterialX.
    ///
    /// Each octave is `lacunarity` times as fine as the one before, and `diminish` times as strong.
    /// They are usually 2 and 0.5. The sum is not normalised. Back ends may round the finer
    /// octaves' positions apart, unless the lacunarity is a power of two.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, noise_fractal, noise_perlin};
    /// let at = Vec3::new(0.3, 0.4, 0.6);
    /// assert_eq!(noise_fractal(at, 2, 2.0, 0.5), noise_perlin(at) + 0.5 * noise_perlin(2.0 * at));
    /// ```
    pub fn noise_fractal<V: Vector>(
        position: V,
        octaves: Uint<V::Scalar>,
        lacunarity: V::Scalar,
        diminish: V::Scalar,
    ) -> V::Scalar {
        /// Eight such factors stay finite.
        let gain = clamp(diminish, -1e4, 1e4);
        let mut point = clamp(position, NOISE_MIN, NOISE_MAX);
        let mut amplitude = position.lift(1.0);
        let mut sum = position.lift(0.0);
        for _ in up_to(octaves, 8) {
            sum = mul_add(amplitude, perlin_cube(point), sum);
            amplitude *= gain;
            point = clamp(point * lacunarity, NOISE_MIN, NOISE_MAX);
        }
        sum
    }

    /// Internal: 6 t^5 - 15 t^4 + 10 t^3, whose slope and curvature are 0 at both ends.
    fn perlin_fade<R: Real>(t: R) -> R {
        t * t * t * mul_add(t, mul_add(t, 6.0, -15.0), 10.0)
    }

    /// Internal: u + v, with the signs that a hash's two lowest bits choose.
    fn perlin_sum<R: Real>(hash: Uint<R>, u: R, v: R) -> R {
        let first = select(equal(hash & 1, 1), -u, u);
        select(equal(hash & 2, 2), first - v, first + v)
    }

    /// Internal: the height of a corner's slope, one of 8, at an offset from that corner.
    fn perlin_corner_2d<V: Vector2>(corner: Int2<V::Scalar>, offset: V) -> V::Scalar {
        let hash = lookup3_2d(corner);
        let uv = select(equal(hash & 4, 0), offset, V::new(offset.y(), offset.x()));
        perlin_sum(hash, uv.x(), 2.0 * uv.y())
    }

    /// Internal: the blend of a corner and the next one along x.
    fn perlin_edge_2d<V: Vector2>(corner: Int2<V::Scalar>, offset: V) -> V::Scalar {
        let next = Int2::new(corner.x() + 1, corner.y());
        let low = perlin_corner_2d(corner, offset);
        let high = perlin_corner_2d(next, offset - offset.lift2(1.0, 0.0));
        mix(low, high, perlin_fade(offset.x()))
    }

    /// Internal: the height of a corner's slope, one of 12, at an offset from that corner.
    fn perlin_corner<V: Vector>(corner: Int3<V::Scalar>, offset: V) -> V::Scalar {
        let hash = lookup3(corner);
        let u = select(equal(hash & 8, 0), offset.x(), offset.y());
        let x_or_z = select(equal(hash & 13, 12), offset.x(), offset.z());
        perlin_sum(hash, u, select(equal(hash & 12, 0), offset.y(), x_or_z))
    }

    /// Internal: the blend of a corner and the next one along x.
    fn perlin_edge<V: Vector>(corner: Int3<V::Scalar>, offset: V) -> V::Scalar {
        let next = Int3::new(corner.x() + 1, corner.y(), corner.z());
        let low = perlin_corner(corner, offset);
        let high = perlin_corner(next, offset - offset.lift3(1.0, 0.0, 0.0));
        mix(low, high, perlin_fade(offset.x()))
    }

    /// Internal: the blend of an edge and the next one along y.
    fn perlin_face<V: Vector>(corner: Int3<V::Scalar>, offset: V) -> V::Scalar {
        let next = Int3::new(corner.x(), corner.y() + 1, corner.z());
        let low = perlin_edge(corner, offset);
        let high = perlin_edge(next, offset - offset.lift3(0.0, 1.0, 0.0));
        mix(low, high, perlin_fade(offset.y()))
    }

    /// Internal: the blend of a face and the next one along z, at a point whose cell fits an integer.
    #[inline(never)]
    fn perlin_cube<V: Vector>(point: V) -> V::Scalar {
        let cell = to_int(floor(point));
        let offset = fract(point);
        let next = Int3::new(cell.x(), cell.y(), cell.z() + 1);
        let low = perlin_face(cell, offset);
        let high = perlin_face(next, offset - offset.lift3(0.0, 0.0, 1.0));
        0.982 * mix(low, high, perlin_fade(offset.z()))
    }

    /// Internal: where a cell's point lies from its centre, by up to 0.5 on each axis.
    fn worley_shift<V: Vector>(cell: Int3<V::Scalar>) -> V {
        let hash = lookup3_rgb(cell);
        V::new(hash_fraction(hash.x()), hash_fraction(hash.y()), hash_fraction(hash.z())) - 0.5
    }
);
