//! The anime look, made of rimlight's parts. A shader has each of them behind `rl_`.

use crate::mesh::{Material, Point};
use crate::raster::{EYE, Fragment, Seen};
use crate::{face, srgb};
use rimlight::glam::{Quat, Vec2, Vec3, vec2, vec3};
use rimlight::*;

/// A time of day.
pub struct Lighting {
    /// Towards the sun or the moon.
    pub direction: Vec3,
    pub color: Vec3,
    pub rim_color: Vec3,
    /// The sky's colours at the top and at the bottom.
    pub sky: [Vec3; 2],
    /// The colour of the disc behind the head.
    pub halo: Vec3,
}

/// The colour on the screen, still linear, of a character whose head is turned by `head`.
pub fn shade(seen: Seen, head: Quat, lighting: &Lighting) -> Vec3 {
    let color = match seen {
        Seen::Sky(at, pixel) => sky(at, pixel, lighting),
        Seen::Outline(material) => lighting.color * ink(material),
        Seen::Surface(material, fragment) => {
            let lit = match material {
                Material::Face => skin(&fragment, head, lighting),
                Material::Hair => hair(&fragment, head, lighting),
                Material::Body => uniform(&fragment, lighting),
                Material::Ribbon => {
                    let tones = [0xf0445a, 0xbd2c58, 0x862255].map(srgb);
                    two_shades(&fragment, |point| point.normal, tones, 1.0, lighting)
                }
            };
            lit + lighting.rim_color * rim_light(&fragment, lighting)
        }
    };
    // The curve takes off the 0.04 that it expects every surface to reflect.
    tonemap_neutral(color + 0.03)
}

/// An outline is a dark shade of what it surrounds.
fn ink(material: Material) -> Vec3 {
    srgb(match material {
        Material::Face => 0x8a4a4c,
        Material::Hair => 0x742a5c,
        Material::Body => 0x4a3a58,
        Material::Ribbon => 0x5e2040,
    })
}

/// A lit tone and two shades. Each edge is a pixel wide, since its feather is the `fwidth`.
fn two_shades(
    fragment: &Fragment,
    normal: impl Fn(&Point) -> Vec3,
    [base_color, first_shade_color, second_shade_color]: [Vec3; 3],
    shadow: f32,
    lighting: &Lighting,
) -> Vec3 {
    let feather = fragment.fwidth(|point| 0.5 * normal(point).dot(lighting.direction));
    let material = Uts {
        base_color: first_shade_color.lerp(base_color, shadow),
        first_shade_color,
        second_shade_color,
        base_step: 0.6,
        base_feather: feather,
        shade_step: 0.27,
        shade_feather: feather,
        ..Uts::DEFAULT
    };
    shade_uts(normal(&fragment.point), lighting.direction, lighting.color, 1.0, material)
}

/// 0 where something nearer lies up to `reach` towards the light in the depth buffer, else 1.
fn cast_shadow(fragment: &Fragment, reach: f32, gap: f32, lighting: &Lighting) -> f32 {
    let towards_light = vec2(0.6 * lighting.direction.x, 1.0) * reach;
    1.0 - fragment.probe(towards_light, |own, there| depth_rim(there, own, gap, 0.0))
}

/// The face takes its shadow from a map, which keeps the shape clean from every side.
fn skin(fragment: &Fragment, head: Quat, lighting: &Lighting) -> Vec3 {
    let at = fragment.point.rest.truncate();
    let (left, right) = (vec2(-1.0, 1.0), vec2(1.0, 1.0));
    let [forward, side] = [Vec3::Z, Vec3::X].map(|axis| head * axis);
    let used = if side.dot(lighting.direction) > 0.0 { right } else { left };
    let softness = fragment.fwidth(|point| face::shadow_map(point.rest.truncate() * used));
    let [from_left, from_right] = [left, right].map(|mirror| face::shadow_map(at * mirror));
    let lit = face_shadow(from_left, from_right, forward, side, lighting.direction, softness)
        * cast_shadow(fragment, 0.035, 0.12, lighting);
    let albedo = face::color(at, fragment.fwidth(|point| point.rest.y) * 1.3);
    albedo * lighting.color * srgb(0xe3b4c6).lerp(Vec3::ONE, lit)
}

fn hair(fragment: &Fragment, head: Quat, lighting: &Lighting) -> Vec3 {
    // Mostly the normal of the whole hairdo, so that the locks share one clean shadow.
    let round = |point: &Point| -> Vec3 {
        head * (point.rest * vec3(1.0, if point.rest.y > 0.0 { 1.0 } else { 0.2 }, 1.0)).normalize()
    };
    let point = &fragment.point;
    // The inside of the hair faces away from every light.
    let is_inside = point.normal.dot(round(point)) < -0.3;
    let normal = |point: &Point| -> Vec3 {
        if is_inside {
            -lighting.direction
        } else {
            offset_normal(round(point), 0.6 * point.normal)
        }
    };
    let tips = smoothstep(0.4, -1.8, point.rest.y);
    let tones = [(0xffb3c7, 0xffd2c2), (0xe07fae, 0xd98cc0), (0xa85a9e, 0x9563ad)];
    let tones = tones.map(|(root, tip)| srgb(root).lerp(srgb(tip), tips));
    let shadow = cast_shadow(fragment, 0.02, 0.14, lighting);
    let body = two_shades(fragment, normal, tones, shadow, lighting);

    let ring = |point: &Point| -> f32 {
        let (normal, view) = (round(point), (EYE - point.position).normalize());
        let bearing = point.rest.x.atan2(point.rest.z);
        let wave = |rate: f32| (rate * bearing).sin();
        let height = angel_ring_uv(normal, Vec3::Y, 0.5 + 0.5 * point.rest.y, 0.0, 0.3).y;
        let strand = normal.cross(normal.cross(head * Vec3::Y)).normalize_or_zero();
        let glint = kajiya_kay(strand, normal, lighting.direction, view, -0.2, 8.0);
        let spikes = (1.0 - wave(21.0).abs()) * (0.6 + 0.4 * wave(9.0));
        let jagged = 0.5 + (height - 0.79 + 0.004 * wave(23.0)) / (0.38 + 1.0 * spikes * spikes);
        let streak = 0.62 + 0.42 * wave(13.0);
        hair_band(jagged, streak, glint, 1.0, 0.6, 1.0)
    };
    let shine = band(ring(point), 0.25, fragment.fwidth(ring));
    body + shine * lighting.color * vec3(0.9, 0.95, 0.9)
}

/// A neck, and a white shirt with a sailor's collar.
fn uniform(fragment: &Fragment, lighting: &Lighting) -> Vec3 {
    let above = |edge: &dyn Fn(Vec3) -> f32| -> f32 {
        band(edge(fragment.point.rest), 0.0, fragment.fwidth(|point| edge(point.rest)))
    };
    let neckline = |inset: f32| above(&|at| at.y + 2.2 - 1.65 * at.x.abs() + inset);
    let collar =
        |inset: f32| above(&|at| (at.y + 2.45 - 0.45 * at.x.abs()).min(1.02 - at.x.abs()) - inset);
    let (white, navy) = ([0xffffff, 0xc3c6ea, 0x9697cc], [0x3d4c8f, 0x2c3370, 0x232558]);
    let layers = [
        (navy, collar(0.0)),
        (white, collar(0.07)),
        (navy, collar(0.11)),
        ([0x4a3a58; 3], neckline(0.03)),
        ([0xffe9dc, 0xe3a5ad, 0xcf8ca2], neckline(0.0)),
    ];
    let tones = layers.into_iter().fold(white.map(srgb), |under, (over, share)| {
        std::array::from_fn(|tone| under[tone].lerp(srgb(over[tone]), share))
    });
    let shadow = cast_shadow(fragment, 0.085, 0.3, lighting);
    let upright = |point: &Point| offset_normal(point.normal * vec3(1.0, 0.2, 1.0), 0.15 * Vec3::Y);
    two_shades(fragment, upright, tones, shadow, lighting)
}

/// A rim of even width on the light's side, wherever the depth buffer falls away.
fn rim_light(fragment: &Fragment, lighting: &Lighting) -> f32 {
    let towards_light = lighting.direction.truncate().normalize();
    fragment.probe(0.034 * towards_light, |own, there| depth_rim(own, there, 4.0, 0.0))
}

/// A gradient, with a disc that breaks up into printer's dots.
fn sky(at: Vec2, pixel: f32, lighting: &Lighting) -> Vec3 {
    const DOTS: f32 = 22.0;

    let [top, bottom] = lighting.sky;
    let glow = linearstep(1.0, 0.56, at.distance(vec2(0.0, 0.16)));
    let dots = halftone(at * DOTS, glow * glow, 0.785, 2.0 * DOTS * pixel);
    bottom.lerp(top, smoothstep(-1.0, 1.0, at.y)).lerp(lighting.halo, 0.7 * dots)
}
