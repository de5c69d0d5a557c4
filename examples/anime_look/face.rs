//! The face's two textures, which an artist would paint: its colours and its shadow map.

use crate::srgb;
use rimlight::glam::{Vec2, Vec3, vec2};
use rimlight::{band, hatch, linearstep, smoothstep};

/// The middle of the eye at +x.
const EYE: Vec2 = vec2(0.42, -0.36);

/// The colour at a point of the face seen from the front, where a pixel is `pixel` wide.
pub fn color(at: Vec2, pixel: f32) -> Vec3 {
    let mirrored = vec2(at.x.abs(), at.y);
    let inside = |distance: f32| band(-distance, 0.0, pixel);
    let mut color = srgb(0xffe9dc);
    let mut paint = |digits: u32, share: f32| color = color.lerp(srgb(digits), share);

    let cheek = ((mirrored - vec2(0.52, -0.66)) / vec2(0.25, 0.13)).length();
    paint(0xff9d9d, 0.55 * smoothstep(1.0, 0.1, cheek));
    paint(0xf2788a, 0.6 * hatch(at * 22.0, 0.3 * smoothstep(0.6, 0.3, cheek), 1.1, 44.0 * pixel));
    paint(
        0xd98f86,
        inside(stroke(at, [vec2(0.005, -0.6), vec2(0.02, -0.64), vec2(0.0, -0.655)], 0.008)),
    );

    let mouth =
        ellipse(at - vec2(0.0, -0.8), vec2(0.105, 0.125)).max(at.y + 0.815 - 1.6 * at.x * at.x);
    paint(0x8f3546, inside(mouth - 0.009));
    paint(0xc9485f, inside(mouth));
    paint(0xff9a9e, inside(mouth.max(ellipse(at - vec2(0.0, -0.935), vec2(0.1, 0.075)))));

    let eye = mirrored - EYE;
    let under_lid = (eye - vec2(0.02, -0.24)).length() - 0.42;
    let opening = ellipse(eye - vec2(0.01, 0.02), vec2(0.245, 0.225)).max(under_lid);
    let (iris, open) = (eye + vec2(0.015, 0.005), inside(opening));
    let iris_edge = ellipse(iris, vec2(0.155, 0.2));
    paint(0xffffff, open);
    paint(0xc5c3e6, open * inside(-under_lid - 0.075));
    paint(0x12345c, open * inside(iris_edge));
    paint(0x1fa8c9, open * inside(iris_edge + 0.014) * linearstep(0.13, -0.1, iris.y));
    paint(
        0x9cf7e2,
        open * inside((iris_edge + 0.028).max(-ellipse(iris - vec2(0.0, 0.06), vec2(0.18, 0.16)))),
    );
    paint(0x0d2248, open * inside(ellipse(iris - vec2(0.0, 0.02), vec2(0.062, 0.092))));

    let lashes = [
        stroke(eye, [vec2(-0.235, 0.07), vec2(0.0, 0.3), vec2(0.31, 0.06)], 0.034),
        stroke(eye, [vec2(0.17, 0.15), vec2(0.3, 0.08), vec2(0.225, -0.08)], 0.022),
        stroke(eye, [vec2(0.12, 0.16), vec2(0.25, 0.13), vec2(0.33, 0.17)], 0.018),
        stroke(eye, [vec2(-0.07, -0.205), vec2(0.05, -0.225), vec2(0.15, -0.175)], 0.008),
    ];
    paint(0x40203a, inside(lashes.into_iter().fold(1.0, f32::min)));
    paint(
        0xcf8a86,
        inside(stroke(eye, [vec2(-0.16, 0.215), vec2(0.0, 0.3), vec2(0.18, 0.235)], 0.007)),
    );
    paint(
        0xa84a6e,
        inside(stroke(eye, [vec2(-0.2, 0.4), vec2(0.02, 0.5), vec2(0.26, 0.39)], 0.014)),
    );

    // The glints are on the same side of both eyes.
    let glints = at - vec2((EYE.x - 0.015).copysign(at.x), EYE.y);
    paint(0xffffff, inside(ellipse(glints - vec2(-0.065, 0.075), vec2(0.052, 0.058))));
    paint(0xffffff, inside(ellipse(glints - vec2(0.075, -0.085), Vec2::splat(0.023))));
    color
}

/// How long a point stays lit as a light goes round the +x side of the head, from 0 to 1.
pub fn shadow_map(at: Vec2) -> f32 {
    // The edge sweeps across as on an egg, but it bends around the far cheek.
    let half_width = 0.95 - 0.5 * smoothstep(-0.4, -1.4, at.y);
    let cheek = 0.1 * smoothstep(0.3, 0.0, (at.y + 0.66).abs()) * smoothstep(0.0, -0.4, at.x);
    let sweep = 0.5 + 0.5 * at.x / half_width + cheek;
    // The nose's shadow is a small triangle that grows from its ridge.
    let from_nose = (0.012 - at.x) * 4.0 + ((at.y + 0.63) * 2.2).max((at.y + 0.63) * -6.0);
    sweep.min(from_nose.max(at.x * 30.0)).clamp(0.01, 0.99)
}

/// About how far a point is outside an ellipse around the origin.
fn ellipse(at: Vec2, radii: Vec2) -> f32 {
    ((at / radii).length() - 1.0) * radii.min_element()
}

/// How far a point is outside a brush stroke along a Bézier curve, which is pointed at both ends.
fn stroke(at: Vec2, [start, control, end]: [Vec2; 3], half_width: f32) -> f32 {
    const PIECES: u8 = 10;

    let beside = at.distance(at.clamp(start.min(control).min(end), start.max(control).max(end)));
    if beside > 0.1 {
        return beside;
    }
    let curve = |t: f32| start.lerp(control, t).lerp(control.lerp(end, t), t);
    let distance = |piece: u8| -> f32 {
        let time = |share: f32| (f32::from(piece) + share) / f32::from(PIECES);
        let (from, to) = (curve(time(0.0)), curve(time(1.0)));
        let share = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let pressure = (4.0 * time(share) * (1.0 - time(share))).sqrt();
        at.distance(from.lerp(to, share)) - half_width * pressure
    };
    // Rust 1.95's optimiser drops the last pieces from a fold with `f32::min`; compare LLVM's bug 209159.
    (0..PIECES).map(distance).min_by(f32::total_cmp).unwrap_or(beside)
}
