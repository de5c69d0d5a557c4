//! The character's meshes. The head is about 2 wide, has its middle at the origin, and faces +z.

use crate::mesh::{Material, Mesh, spline};
use rimlight::glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use rimlight::{linearstep, smoothstep};
use std::f32::consts::PI;

/// Sections from the top down: the height, half the width, and z at the front and at the back.
const HEAD: [Vec4; 9] = [
    vec4(1.05, 0.0, 0.0, 0.0),
    vec4(0.9, 0.48, 0.48, -0.5),
    vec4(0.5, 0.84, 0.8, -0.9),
    vec4(0.0, 0.93, 0.88, -1.0),
    vec4(-0.45, 0.89, 0.87, -0.8),
    vec4(-0.78, 0.73, 0.85, -0.45),
    vec4(-1.02, 0.41, 0.81, 0.05),
    vec4(-1.17, 0.11, 0.75, 0.52),
    vec4(-1.19, 0.0, 0.68, 0.68),
];

const BODY: [Vec4; 9] = [
    vec4(-0.6, 0.28, 0.3, -0.3),
    vec4(-1.1, 0.255, 0.24, -0.3),
    vec4(-1.42, 0.28, 0.23, -0.34),
    vec4(-1.62, 0.52, 0.28, -0.42),
    vec4(-1.8, 1.0, 0.38, -0.5),
    vec4(-2.02, 1.28, 0.5, -0.55),
    vec4(-2.45, 1.42, 0.64, -0.6),
    vec4(-3.0, 1.48, 0.72, -0.6),
    vec4(-3.6, 1.5, 0.7, -0.6),
];

/// The line that hair falls along, from the crown: its distance from the axis, and its height.
const FALL: [Vec2; 9] = [
    vec2(0.0, 1.2),
    vec2(0.52, 1.11),
    vec2(0.9, 0.76),
    vec2(1.05, 0.27),
    vec2(1.05, -0.25),
    vec2(1.02, -0.75),
    vec2(1.03, -1.25),
    vec2(1.14, -1.75),
    vec2(1.3, -2.3),
];

/// The locks on the front: where each starts and ends around the head in degrees, half its width
/// in degrees, how far down [`FALL`] it reaches, and how far it lies above the others.
const FRINGE: [[f32; 5]; 15] = [
    [2.0, -4.0, 12.0, 0.505, 0.07],
    [-14.0, -20.0, 11.0, 0.455, 0.02],
    [17.0, 15.0, 10.0, 0.465, 0.02],
    [-29.0, -37.0, 11.0, 0.475, 0.06],
    [31.0, 36.0, 11.0, 0.47, 0.06],
    [-44.0, -51.0, 10.0, 0.55, 0.01],
    [45.0, 51.0, 10.0, 0.56, 0.01],
    [-64.0, -47.0, 11.0, 0.79, 0.08],
    [64.0, 47.0, 11.0, 0.8, 0.08],
    [-80.0, -66.0, 12.0, 0.84, 0.03],
    [80.0, 66.0, 12.0, 0.82, 0.03],
    [-7.0, -12.0, 4.0, 0.47, 0.0],
    [9.0, 6.0, 4.0, 0.47, 0.0],
    [-72.0, -80.0, 5.0, 0.7, 0.14],
    [72.0, 82.0, 5.0, 0.66, 0.14],
];

/// Every mesh, with the head turned by `head` and the shoulders following it a little.
pub fn meshes(head: Quat) -> Vec<Mesh> {
    let neck = vec3(0.0, -1.1, 0.0);
    let back = (0..13).map(|index| -> [f32; 5] {
        let (start, odd) = (88.0 + 184.0 / 12.0 * index as f32, (index % 2) as f32);
        [start, start + 0.06 * (start - 180.0), 15.0, 1.0 - 0.05 * odd, 0.06 - 0.06 * odd]
    });
    let scalp = |t: f32, angle: f32| on_hair(0.33 * t, angle, -0.03);
    // A sheet under the locks at the back, so that no sky shows between them.
    let sheet =
        |t: f32, angle: f32| on_hair(0.95 * t, PI + 1.4 * angle.sin(), 0.01 * angle.cos() - 0.04);
    let cowlick =
        [vec3(0.0, 1.1, 0.2), vec3(0.0, 1.38, 0.25), vec3(0.22, 1.53, 0.3), vec3(0.52, 1.4, 0.3)];
    let mut on_head = vec![
        loft(Material::Face, &HEAD),
        Mesh::tube(Material::Hair, scalp, |_| 1.0),
        Mesh::tube(Material::Hair, sheet, |_| 0.0),
        strip(Material::Hair, &cowlick, &[0.03, 0.06, 0.055, 0.0]),
    ];
    on_head.extend(FRINGE.into_iter().chain(back).map(lock));
    on_head.extend(bow(vec3(0.72, 0.74, 0.8), 0.7, Quat::from_rotation_z(-0.6)));

    let mut on_body = vec![loft(Material::Body, &BODY)];
    on_body.extend(bow(vec3(0.0, -2.3, 0.72), 0.95, Quat::IDENTITY));
    let shoulders = Quat::IDENTITY.slerp(head, 0.4);
    let on_body = on_body.into_iter().map(|mesh| mesh.turned(shoulders, neck));
    on_head.into_iter().map(|mesh| mesh.turned(head, neck)).chain(on_body).collect()
}

fn loft(material: Material, sections: &[Vec4]) -> Mesh {
    let shape = |t: f32, angle: f32| -> Vec3 {
        let [y, half_width, front, back] = spline(sections, t).to_array();
        vec3(half_width * angle.sin(), y, 0.5 * (front + back + (front - back) * angle.cos()))
    };
    Mesh::tube(material, shape, |_| 0.85)
}

/// The point `lift` above the hair, at a place along [`FALL`] and an angle from the front.
fn on_hair(fall: f32, angle: f32, lift: f32) -> Vec3 {
    let outwards = (spline(&FALL, fall + 0.01) - spline(&FALL, fall - 0.01)).perp().normalize();
    let profile = spline(&FALL, fall) + lift * outwards;
    vec3(profile.x * angle.sin(), profile.y, profile.x * angle.cos() - 0.03)
}

fn lock([start, end, half_width, length, layer]: [f32; 5]) -> Mesh {
    let shape = |t: f32, angle: f32| -> Vec3 {
        let taper = 1.0 - linearstep(0.5, 1.0, t).powf(2.6);
        let bearing = start + (end - start) * t.powi(3) + half_width * taper * angle.sin();
        let lift = layer * smoothstep(0.0, 0.5, t) + 0.022 * taper * angle.cos();
        on_hair(length * t, bearing.to_radians(), lift)
    };
    // The line thins towards the tip, as a pen's does.
    Mesh::tube(Material::Hair, shape, |t| 0.15 + 0.7 * smoothstep(1.0, 0.9, t))
}

/// A flat strip that faces +z, along a path and with half its width at evenly spaced places.
fn strip(material: Material, path: &[Vec3], half_widths: &[f32]) -> Mesh {
    let shape = |t: f32, angle: f32| -> Vec3 {
        let across = Vec3::Z.cross(spline(path, t + 0.01) - spline(path, t - 0.01)).normalize();
        let section = across * angle.sin() + 0.45 * Vec3::Z * angle.cos();
        spline(path, t) + spline(half_widths, t) * section
    };
    Mesh::tube(material, shape, |_| 0.9)
}

/// A knot, two loops and two tails.
fn bow(knot: Vec3, size: f32, turn: Quat) -> Vec<Mesh> {
    let piece = |path: &[Vec3], half_widths: &[f32]| -> Mesh {
        let path: Vec<Vec3> = path.iter().map(|&point| knot + size * (turn * point)).collect();
        let half_widths: Vec<f32> = half_widths.iter().map(|width| size * width).collect();
        strip(Material::Ribbon, &path, &half_widths)
    };
    let middle = [0.11, 0.085, -0.085, -0.11].map(|y| vec3(0.0, y, 0.12));
    let mut pieces = vec![piece(&middle, &[0.0, 0.08, 0.08, 0.0])];
    for side in [-1.0, 1.0] {
        let wing = [0.0, 0.22, 0.44, 0.52].map(|x| vec3(side * x, 0.14 * x, 0.04));
        let tail = [0.0, 0.2, 0.42, 0.58].map(|y| vec3(side * 0.5 * y, -y, -0.02));
        pieces.extend([
            piece(&wing, &[0.04, 0.15, 0.19, 0.0]),
            piece(&tail, &[0.03, 0.08, 0.11, 0.0]),
        ]);
    }
    pieces
}
